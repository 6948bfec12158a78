//! What is left to pay at least, which lets A* head for its goals.
//!
//! It is the distance on an empty map of the cheapest ground or, if they say more, what the
//! board's [landmarks](crate::board::Landmarks) say. Neither is ever too high, so A* stays exact.
//!
//! A link may be a short cut across that empty map. A walk that takes one still has to pay for the
//! last such link, and for the way on from its end. So the distance is capped at the least of those.

use super::Walker;
use crate::board::{LandmarkEstimate, Link, Travel, Way};
use crate::geometry::{CellIndex, Pos};
use crate::rules::Metric;

/// With more goals than this, measuring to each would take too long.
const MOST_GOALS: usize = 8;
/// So would looking at very many links that may be short cuts. The cap is then 0. This many are
/// always looked at, and more if a search with no estimate would take far longer than that.
const MOST_LINKS: usize = 256;

pub struct Estimate<'a> {
    index: CellIndex,
    metric: Metric,
    cheapest: u64,
    /// Every goal is within `radius` of one of these.
    pub(super) centres: &'a [Pos],
    radius: u64,
    cap: u64,
    landmarks: Option<LandmarkEstimate<'a>>,
    /// The estimate for the cell where the search begins.
    pub at_start: u64,
    /// Whether links leave it so little to say there that a search had better do without.
    pub is_blind: bool,
}

impl<'a> Estimate<'a> {
    /// The estimate for a search `from` a cell for the nearest of some open `goals`. Backward, it
    /// is of the walk that comes from those.
    pub fn new(walker: &Walker<'a>, from: Pos, goals: &'a [Pos], travel: Travel) -> Estimate<'a> {
        let Walker { board, prices, .. } = *walker;
        let metric = walker.metric();
        let (centres, others) = goals.split_at(if goals.len() > MOST_GOALS {
            1
        } else {
            goals.len()
        });
        let mut estimate = Estimate {
            index: board.cell_index(),
            metric,
            cheapest: prices.cheapest.into(),
            centres,
            radius: others
                .iter()
                .map(|&goal| metric.between(goal, centres[0]))
                .fold(0, u64::max),
            cap: 0,
            landmarks: None,
            at_start: 0,
            is_blind: false,
        };
        estimate.cap = estimate.cheapest_short_cut(walker, from, travel);
        // Landmarks take time to read, which is wasted if they know no more than the metric.
        estimate.landmarks = walker
            .landmarks
            .map(|landmarks| LandmarkEstimate::new(landmarks, board, goals, travel))
            .filter(|landmarks| landmarks.at(estimate.index.cell(from)) > estimate.at_pos(from));
        estimate.at_start = estimate.at_pos(from);
        estimate.is_blind =
            estimate.landmarks.is_none() && estimate.cap < estimate.on_empty_map(from) / 2;
        estimate
    }

    /// The least that a walk can cost from the last link that is a short cut.
    fn cheapest_short_cut(&self, walker: &Walker<'_>, start: Pos, travel: Travel) -> u64 {
        let prices = walker.prices;
        let links = walker.board.all_links().by_rate.iter();
        // Where every link counts as one step, its rate tells nothing.
        let counts_steps = prices.most_for_link < u32::MAX;
        let suspects = links.take_while(|link| link.rate < prices.cheapest || counts_steps);
        let steps = start.manhattan(self.centres[0]) * usize::from(walker.landmarks.is_none());
        let mut cap = u64::MAX;
        for (looked_at, &Link { from, to, cost, .. }) in suspects.enumerate() {
            if looked_at > MOST_LINKS
                && (looked_at > steps.saturating_mul(steps / 4)
                    || cap < self.on_empty_map(start) / 2)
            {
                return 0;
            }
            let [before, after] = travel
                .as_walked(from, to)
                .map(|cell| self.on_empty_map(self.index.pos(cell as usize)));
            let way = Way::Link { cost };
            let total = prices.add(after, prices.of_move(0, way, 0), way);
            if total < before {
                cap = cap.min(total);
            }
        }
        cap
    }

    /// The estimate for an open cell, with 32 fraction bits.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> u64 {
        self.at_both(cell, self.index.pos(cell))
    }

    /// The same by position.
    #[inline(always)]
    pub fn at_pos(&self, pos: Pos) -> u64 {
        self.at_both(self.index.cell(pos), pos)
    }

    #[inline(always)]
    fn at_both(&self, cell: usize, pos: Pos) -> u64 {
        let by_metric = self.on_empty_map(pos).min(self.cap);
        match &self.landmarks {
            Some(landmarks) => landmarks.at(cell).max(by_metric),
            None => by_metric,
        }
    }

    /// Writes the estimates of many `cells`, in loops that do nothing else.
    #[inline(never)]
    pub fn fill(&self, cells: impl Iterator<Item = usize> + Clone, estimates: &mut [u64]) {
        for (estimate, cell) in estimates.iter_mut().zip(cells.clone()) {
            *estimate = self.on_empty_map(self.index.pos(cell)).min(self.cap);
        }
        if let Some(landmarks) = &self.landmarks {
            landmarks.raise(cells, estimates);
        }
    }

    #[inline(always)]
    fn on_empty_map(&self, pos: Pos) -> u64 {
        let distance = match *self.centres {
            [centre] => self.metric.between(pos, centre),
            _ => self.distance_to_any(pos),
        };
        distance
            .saturating_sub(self.radius)
            .saturating_mul(self.cheapest)
    }

    fn distance_to_any(&self, pos: Pos) -> u64 {
        let distances = self
            .centres
            .iter()
            .map(|&centre| self.metric.between(pos, centre));
        distances.min().unwrap_or(0)
    }
}

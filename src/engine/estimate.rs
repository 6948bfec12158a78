//! What is left to pay at least, which lets A* head for its goals.
//!
//! It is the distance on an empty map of the cheapest ground or, if they say more, what the
//! board's [landmarks](crate::board::Landmarks) say. Neither falls by more than a move
//! costs, so A* stays exact.

use super::Walker;
use crate::board::LandmarkEstimate;
use crate::geometry::{CellIndex, Pos};
use crate::labels::Flow;
use crate::rules::Metric;

/// With more goals than this, measuring to each would take too long.
const MOST_GOALS: usize = 8;

pub struct Estimate<'a> {
    index: CellIndex,
    metric: Metric,
    cheapest: u64,
    /// Every goal is within `radius` of one of these.
    centres: &'a [Pos],
    radius: u64,
    landmarks: Option<LandmarkEstimate<'a>>,
}

impl<'a> Estimate<'a> {
    /// The estimate for a search `from` a cell for the nearest of some open `goals`.
    pub fn new(walker: &Walker<'a>, from: Pos, goals: &'a [Pos], flow: Flow) -> Estimate<'a> {
        let metric = walker.metric();
        let (centres, others) = goals.split_at(if goals.len() > MOST_GOALS {
            1
        } else {
            goals.len()
        });
        let mut estimate = Estimate {
            index: walker.board.cell_index(),
            metric,
            cheapest: walker.cheapest.into(),
            centres,
            radius: others
                .iter()
                .map(|&goal| metric.between(goal, centres[0]))
                .fold(0, u64::max),
            landmarks: None,
        };
        // Landmarks take time to read, which is wasted if they know no more than the metric.
        let start = estimate.index.cell(from);
        estimate.landmarks = walker
            .landmarks()
            .map(|landmarks| {
                LandmarkEstimate::new(landmarks, walker.board, goals, flow == Flow::ToGoals)
            })
            .filter(|landmarks| landmarks.at(start) > estimate.at(start));
        estimate
    }

    /// The estimate for an open cell, with 32 fraction bits.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> u64 {
        let pos = self.index.pos(cell);
        let distance = match *self.centres {
            [centre] => self.metric.between(pos, centre),
            _ => self.distance_to_any(pos),
        };
        let on_empty_map = distance
            .saturating_sub(self.radius)
            .saturating_mul(self.cheapest);
        match &self.landmarks {
            Some(landmarks) => landmarks.at(cell).max(on_empty_map),
            None => on_empty_map,
        }
    }

    /// Gets ready to be asked about these cells.
    pub fn prefetch(&self, cells: impl Iterator<Item = usize>) {
        if let Some(landmarks) = &self.landmarks {
            landmarks.prefetch(cells);
        }
    }

    fn distance_to_any(&self, pos: Pos) -> u64 {
        let distances = self
            .centres
            .iter()
            .map(|&centre| self.metric.between(pos, centre));
        distances.min().unwrap_or(0)
    }
}

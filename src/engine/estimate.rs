//! What is left to pay at least, which aims a search at its goals.
//!
//! An estimate never falls by more than a move costs, so A* stays exact with it.

use super::Walker;
use crate::grid::Pos;
use crate::grid::layout::{CellIndex, EntryCosts, GoalRange, Landmarks};
use crate::rules::Metric;

pub struct Estimate<'a> {
    index: CellIndex,
    metric: Metric,
    cheapest: u64,
    /// The first `box_count` cover the goals.
    boxes: [Rectangle; 4],
    box_count: usize,
    landmarks: Option<LandmarkBound<'a>>,
}

impl<'a> Estimate<'a> {
    /// The estimate for a walk `from` a cell to some open `goals`, of which there is at least one.
    ///
    /// Several goals are usually the sides of an obstacle. One box round them all would be
    /// nearer than any of them, so each side gets a box of its own.
    pub fn new(walker: &Walker<'a>, from: Pos, goals: &[Pos]) -> Estimate<'a> {
        let all = goals
            .iter()
            .fold(Rectangle::at(goals[0]), |all, &goal| all.including(goal));
        let mut sides: [Option<Rectangle>; 4] = [None; 4];
        for &goal in goals {
            let gaps = [
                goal.x - all.first.x,
                all.last.x - goal.x,
                goal.y - all.first.y,
                all.last.y - goal.y,
            ];
            let side = &mut sides[(0..4).min_by_key(|&side| gaps[side]).unwrap_or(0)];
            *side = Some(side.map_or(Rectangle::at(goal), |side| side.including(goal)));
        }
        sides.sort_unstable_by_key(Option::is_none);
        let mut estimate = Estimate {
            index: walker.board.cell_index(),
            metric: walker.metric(),
            cheapest: walker.cheapest.into(),
            boxes: sides.map(|side| side.unwrap_or(all)),
            box_count: sides.iter().flatten().count(),
            landmarks: None,
        };
        // Landmarks take time to read, which is wasted if they know no more than the boxes.
        let start = estimate.index.cell(from);
        let bound = walker
            .landmarks()
            .map(|landmarks| LandmarkBound::new(walker, landmarks, goals));
        estimate.landmarks = bound.filter(|bound| bound.at(start) > estimate.at(start));
        estimate
    }

    /// The estimate for an open cell, with 32 fraction bits.
    pub fn at(&self, cell: usize) -> u64 {
        let mut only = [(0, cell as u32)];
        self.add_to(&mut only);
        only[0].0
    }

    /// Adds to each cost the estimate for its cell. Each case has a loop of its own.
    #[inline]
    pub fn add_to(&self, costs: &mut [(u64, u32)]) {
        let to_box = |goals: &Rectangle, cell| {
            self.metric
                .across(goals.span(self.index.pos(cell)))
                .saturating_mul(self.cheapest)
        };
        let to_any = |cell| {
            self.boxes[..self.box_count]
                .iter()
                .fold(u64::MAX, |least, goals| least.min(to_box(goals, cell)))
        };
        if let Some(bound) = &self.landmarks {
            bound
                .landmarks
                .prefetch(costs.iter().map(|&(_, cell)| cell as usize));
        }
        match &self.landmarks {
            Some(landmarks) => add_each(costs, |cell| landmarks.at(cell).max(to_any(cell))),
            None if self.box_count == 1 => add_each(costs, |cell| to_box(&self.boxes[0], cell)),
            None => add_each(costs, to_any),
        }
    }
}

#[inline(always)]
fn add_each(costs: &mut [(u64, u32)], estimate: impl Fn(usize) -> u64) {
    for (cost, cell) in costs {
        *cost = cost.saturating_add(estimate(*cell as usize));
    }
}

/// The bound that a board's landmarks give for some goals.
pub struct LandmarkBound<'a> {
    landmarks: &'a Landmarks,
    goals: GoalRange,
    costs: Option<EntryCosts<'a>>,
}

impl<'a> LandmarkBound<'a> {
    pub fn new(walker: &Walker<'a>, landmarks: &'a Landmarks, goals: &[Pos]) -> LandmarkBound<'a> {
        let (board, index) = (walker.board, walker.board.cell_index());
        let goals = goals
            .iter()
            .map(|&goal| (index.cell(goal), board.cost_when_open(goal)));
        LandmarkBound {
            landmarks,
            goals: landmarks.range(goals),
            costs: board.terrain().map(|terrain| terrain.costs()),
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: usize) -> u64 {
        self.landmarks.bound(
            &self.goals,
            cell,
            self.costs.map_or(1, |costs| costs.get(cell)),
        )
    }
}

/// The cells from a top left one to a bottom right one.
#[derive(Clone, Copy)]
struct Rectangle {
    first: Pos,
    last: Pos,
}

impl Rectangle {
    fn at(pos: Pos) -> Rectangle {
        Rectangle {
            first: pos,
            last: pos,
        }
    }

    fn including(self, pos: Pos) -> Rectangle {
        Rectangle {
            first: Pos::new(self.first.x.min(pos.x), self.first.y.min(pos.y)),
            last: Pos::new(self.last.x.max(pos.x), self.last.y.max(pos.y)),
        }
    }

    /// How many columns and rows lie between `pos` and the nearest cell of the rectangle.
    #[inline(always)]
    fn span(&self, pos: Pos) -> (usize, usize) {
        let gap = |at: usize, first: usize, last: usize| at.max(first) - at.min(last);
        (
            gap(pos.x, self.first.x, self.last.x),
            gap(pos.y, self.first.y, self.last.y),
        )
    }
}

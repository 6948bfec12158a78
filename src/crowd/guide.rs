//! A unit's *guide*: the walk that it means to take.
//!
//! It stands in for a table of distances to the goal, and takes four bytes a step. It always begins
//! at the unit's own cell. When the unit is pushed off it, the step back is put in front.

use crate::engine::Graph;
use crate::geometry::{CellIndex, Pos};

/// This is empty if no way is known.
#[derive(Clone, Default)]
pub struct Guide {
    /// The numbers of its cells, with the unit's own last.
    cells: Vec<u32>,
    pub cost: u64,
    /// Whether a step back has been put in front since the last local search.
    pub has_step_back: bool,
    /// Its fewest steps since it was planned.
    fewest_steps: usize,
    /// How many steps have been added to its end since then.
    added_steps: usize,
}

/// A guide is planned again once one step in this many has been added to its end.
pub const STEPS_PER_ADDED_STEP: usize = 4;
/// So is one whose unit has been pushed back by two steps. A long guide is dear to plan again, so it
/// takes one more step for every so many of its own.
const STEPS_PER_SETBACK: usize = 32;

impl Guide {
    /// The guide through some `cells`, of which there is at least one, that `cost` so much to walk.
    pub fn new(cells: impl DoubleEndedIterator<Item = usize>, cost: u64) -> Guide {
        let cells = Vec::from_iter(cells.rev().map(|cell| cell as u32));
        Guide {
            fewest_steps: cells.len() - 1,
            cells,
            cost,
            ..Guide::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline]
    pub fn steps(&self) -> usize {
        self.cells.len().saturating_sub(1)
    }

    /// The cell so many `steps` along it.
    #[inline]
    pub fn ahead(&self, steps: usize) -> Option<usize> {
        Some(self.cells[self.cells.len().checked_sub(steps + 1)?] as usize)
    }

    /// Its cells in the order walked.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.cells.iter().rev().map(|&cell| cell as usize)
    }

    /// The cell that each of its moves leaves, and the one that it enters.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells().zip(self.cells().skip(1))
    }

    pub fn end(&self, index: CellIndex) -> Option<Pos> {
        Some(index.pos(*self.cells.first()? as usize))
    }

    /// Whether its unit has been pushed so far back that there may be a better way by now.
    pub fn is_set_back(&self) -> bool {
        self.steps() >= self.fewest_steps + 2 + self.steps() / STEPS_PER_SETBACK
    }

    /// Whether the steps that were added to its end have come to matter.
    pub fn has_long_tail(&self) -> bool {
        self.added_steps * STEPS_PER_ADDED_STEP > self.steps()
    }

    /// What its first so many `steps` cost, as far as they are legal.
    pub fn cost_of_first(&self, graph: &Graph<'_>, steps: usize) -> u64 {
        let moves = self.moves().take(steps);
        moves
            .map_while(|(from, to)| graph.cost(from, to))
            .fold(0, u64::saturating_add)
    }

    /// Keeps it only as far as its steps are still legal. Says whether it is whole, and no dearer than it was.
    pub fn check(&mut self, graph: &Graph<'_>) -> bool {
        let (mut lost_steps, mut cost) = (self.steps(), 0_u64);
        for step in self.moves().map_while(|(from, to)| graph.cost(from, to)) {
            lost_steps -= 1;
            cost = cost.saturating_add(step);
        }
        self.cells.drain(..lost_steps);
        cost <= std::mem::replace(&mut self.cost, cost) && lost_steps == 0
    }

    /// Keeps only its first so many `steps`.
    pub fn truncate(&mut self, graph: &Graph<'_>, steps: usize) {
        if steps < self.steps() {
            self.cells.drain(..self.steps() - steps);
            self.cost = self.cost_of_first(graph, steps);
        }
    }

    /// The same guide, gone on by a `tail` that begins at its end.
    pub fn extended(mut self, tail: &Guide) -> Guide {
        self.cells.splice(..1, tail.cells.iter().copied());
        self.cost = self.cost.saturating_add(tail.cost);
        self.fewest_steps += tail.steps();
        self.added_steps += tail.steps();
        self
    }

    /// Goes on to a new `goal` by one or two moves into open cells, and says whether it could. It saves a
    /// chaser a search in most ticks. A short guide is not extended, nor one that would pass the limit.
    pub fn reach_for(
        &mut self,
        graph: &Graph<'_>,
        goal: usize,
        is_open: impl Fn(usize) -> bool,
    ) -> bool {
        if self.steps() < 2 * STEPS_PER_ADDED_STEP {
            return false;
        }
        let (end, mut best) = (self.cells[0] as usize, None);
        graph.each(end, |next, first| {
            if next == goal {
                best = Some(Guide::new([end, goal].into_iter(), first));
            } else if best.is_none()
                && is_open(next)
                && let Some(second) = graph.cost(next, goal)
            {
                best = Some(Guide::new(
                    [end, next, goal].into_iter(),
                    first.saturating_add(second),
                ));
            }
        });
        let fits = |tail: &Guide| self.cost.saturating_add(tail.cost) <= graph.walker.max_cost().0;
        let tail = best.filter(|tail| fits(tail) && is_open(goal));
        tail.map(|tail| *self = std::mem::take(self).extended(&tail))
            .is_some()
    }

    /// Replaces its first so many `steps`, which cost `old_cost`, by the moves out of some `cells`.
    pub fn replace_first(&mut self, graph: &Graph<'_>, steps: usize, old_cost: u64, cells: &[u32]) {
        self.cells.truncate(self.cells.len() - steps);
        self.cells.extend(cells.iter().rev());
        let new_cost = self.cost_of_first(graph, cells.len());
        self.cost = self.cost.saturating_sub(old_cost).saturating_add(new_cost);
        // To go round another unit is not to be pushed back.
        self.fewest_steps += cells.len().saturating_sub(steps);
        self.has_step_back = false;
    }

    /// Takes note that the unit has moved `to` a cell. If no step leads back from there, it is emptied.
    pub fn follow(&mut self, graph: &Graph<'_>, to: usize) {
        let Some(from) = self.ahead(0).filter(|&from| from != to) else {
            return;
        };
        if self.ahead(1) == Some(to) {
            self.cells.pop();
            self.cost = self.cost.saturating_sub(graph.cost(from, to).unwrap_or(0));
            self.fewest_steps = self.fewest_steps.min(self.steps());
        } else if let Some(back) = graph.cost(to, from) {
            self.cells.push(to as u32);
            self.cost = self.cost.saturating_add(back);
            self.has_step_back = true;
        } else {
            *self = Guide::default();
        }
    }
}

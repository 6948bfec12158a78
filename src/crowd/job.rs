//! A search backward from some goals, in a table of its own: one that a tick's budget does not cover,
//! or one that serves many units.
//!
//! It is finished for the goals that it began with, and takes no note of edits. Otherwise a busy door or
//! a goal that moves would undo its work in every tick, and it would never end. What it then finds is
//! still a legal walk, though it may not be the cheapest, or may stop short.

use super::guide::Guide;
use crate::answer::Cause;
use crate::board::Travel;
use crate::engine::{Engines, Estimate, Frontier, Graph, POINT, Walker};
use crate::flow::{Label, downhill};
use crate::geometry::{CellIndex, Pos};
use crate::labels::{Labels, Style};
use crate::rules::Cost;

/// About the [work](crate::engine::Meter) of a whole field.
pub fn field_work(walker: &Walker<'_>) -> u64 {
    (POINT / 2 * walker.board.census().open_cells) as u64
}

#[derive(Clone, Default)]
pub struct Job {
    /// The open ones.
    pub goals: Vec<Pos>,
    labels: Labels,
    frontier: Frontier,
    /// If it serves one unit, it heads for that and stops there.
    is_shared: bool,
}

impl Job {
    pub fn begin(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        goals: &[Pos],
        is_shared: bool,
    ) {
        let index = walker.board.cell_index();
        self.goals = Vec::from_iter(
            goals
                .iter()
                .copied()
                .filter(|&pos| walker.board.is_passable(pos)),
        );
        self.is_shared = is_shared;
        self.frontier.reset(index);
        let seeds = Vec::from_iter(self.goals.iter().map(|&goal| walker.seed(goal, Cost::ZERO)));
        if is_shared
            && field_work(walker) <= engines.budget.work_left()
            && let Some(ending) = engines.fill_quickly(&mut self.labels, walker, &seeds)
        {
            self.frontier.met_limit = ending.met_limit;
            return;
        }
        self.labels.reset(index, Style::Costs);
        for seed in seeds {
            self.labels.set(seed.cell, 0, 0);
            self.frontier.cells.insert(seed.cell);
        }
    }

    pub fn fits(&self, index: CellIndex) -> bool {
        self.labels.index() == index
    }

    /// Goes on with the search, and gives the first so many steps of the way `from` an open cell.
    pub fn find_way(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        most_steps: usize,
    ) -> Result<Guide, Cause> {
        if !self.frontier.is_empty() {
            let aim = (!self.is_shared).then(|| {
                Estimate::new(
                    walker,
                    self.goals[0],
                    std::slice::from_ref(&from),
                    Travel::Backward,
                )
            });
            let outcome =
                engines.resume(&mut self.labels, walker, &mut self.frontier, aim.as_ref());
            outcome.map_err(|_| Cause::OverBudget)?;
        }
        let (graph, labels) = (Graph::new(walker), &self.labels);
        let (mut cell, mut cost) = (graph.index().cell(from), 0);
        if Label::of(labels, cell) == Label::NONE {
            return Err(walker.failure(self.frontier.met_limit));
        }
        let mut cells = vec![cell];
        while cells.len() <= most_steps
            && let Some(next) = downhill(&graph, labels, cell, Label::of(labels, cell))
        {
            cost = graph.add(cost, cell, next).unwrap_or(cost);
            cell = next.to;
            cells.push(cell);
        }
        engines.budget.charge(2 * POINT * cells.len());
        Ok(Guide::new(cells.into_iter(), cost))
    }
}

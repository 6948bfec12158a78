//! A search that is kept in a [`FlowField`]: one that a tick's budget does not cover, or one that
//! serves many units with the same goal.
//!
//! It is finished on the board, and for the goal, that it began with. Otherwise a busy door or a goal
//! that moves would undo its work in every tick, and it would never end.

use super::units::Want;
use crate::answer::{Cause, Path};
use crate::board::Board;
use crate::engine::{Engines, POINT, Walker};
use crate::flow::FlowField;
use crate::geometry::Pos;
use crate::rules::Rules;

#[derive(Clone)]
pub struct Job {
    rules: Rules,
    board: Board,
    flow: FlowField,
    pub want: Want,
    /// How many units at the front of the planner's queue it has yet to serve.
    pub units_left: usize,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    OnePath,
    Filling,
    Filled,
}

impl Job {
    /// A job that serves nobody, and holds no memory.
    pub fn none(rules: Rules) -> Job {
        Job {
            rules,
            board: Board::from_fn(0, 0, |_| false),
            flow: FlowField::new(rules, &[]),
            want: Want::Guide,
            units_left: 0,
            stage: Stage::OnePath,
        }
    }

    pub fn begin(&mut self, board: &Board, goal: Pos, want: Want, unit_count: usize) {
        if self.board.catch_up(board).is_err() {
            self.board = board.snapshot();
        }
        self.flow.set_goals(&[goal]);
        self.want = want;
        self.units_left = unit_count;
        self.stage = if unit_count > 1 {
            Stage::Filling
        } else {
            Stage::OnePath
        };
    }

    /// Goes on with the search, and extends a `path` of one cell by at least so many steps, or to the goal.
    pub fn find_path(
        &mut self,
        engines: &mut Engines,
        path: &mut Path,
        most_steps: usize,
    ) -> Result<(), Cause> {
        if !self.board.is_passable(path.start()) {
            return Err(Cause::NoPath);
        }
        match self.stage {
            Stage::OnePath => {
                let walker = Walker::new(&self.board, &self.rules);
                return self.flow.find_path(engines, &walker, path);
            }
            Stage::Filling if self.flow.update(engines, &self.board) => self.stage = Stage::Filled,
            Stage::Filling => return Err(Cause::OverBudget),
            Stage::Filled => {}
        }
        self.flow.get(path.start()).ok_or(Cause::NoPath)?;
        self.flow.follow(path, most_steps);
        _ = engines.budget.spend((POINT * path.steps()) as u64);
        Ok(())
    }
}

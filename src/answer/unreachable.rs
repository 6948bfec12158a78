use std::fmt;

use thiserror::Error;

use crate::board::Board;
use crate::geometry::Pos;

/// There is no path from one cell to another, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub struct Unreachable {
    /// Which leg of a trip failed, counted from 0. A plain path has only leg 0.
    /// For a stop that a tour's start cannot reach, it is that stop's index.
    pub leg: usize,
    /// Where that leg begins.
    pub from: Pos,
    /// Where it should have ended.
    pub to: Pos,
    /// Why it cannot be walked.
    pub cause: Cause,
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot get from {} to {}", self.from, self.to)?;
        if self.leg > 0 {
            write!(f, " on leg {}", self.leg)?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Why a goal is [`Unreachable`]. The start is checked before the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum Cause {
    /// This end is outside the map.
    #[error("{0} is off the map (x is the column and y the row, from 0)")]
    OffMap(Pos),
    /// This end is a wall. A wall cannot be reached even from itself.
    #[error("{0} is blocked")]
    Blocked(Pos),
    /// Both ends are open, but nothing joins them.
    #[error("no path joins them")]
    NoPath,
    /// There is no path within the limit. There may or may not be one beyond it.
    #[error("no path is within the cost limit")]
    OverLimit,
    /// The searcher's [budget](crate::Searcher::set_budget) ran out first. There may or may not be a path.
    #[error("the budget for work ran out")]
    OverBudget,
}

impl Cause {
    pub(crate) fn on_leg(self, leg: usize, from: Pos, to: Pos) -> Unreachable {
        Unreachable {
            leg,
            from,
            to,
            cause: self,
        }
    }
}

/// Checks that a walker can stand on both ends.
pub(crate) fn check_ends(board: &Board, from: Pos, to: Pos) -> Result<(), Cause> {
    match [from, to].into_iter().find(|&pos| !board.is_passable(pos)) {
        None => Ok(()),
        Some(pos) if board.contains(pos) => Err(Cause::Blocked(pos)),
        Some(pos) => Err(Cause::OffMap(pos)),
    }
}

/// Checks that a trip toward `stops`, which may be none, can begin at `from`.
pub(crate) fn check_start(board: &Board, from: Pos, stops: &[Pos]) -> Result<(), Unreachable> {
    check_ends(board, from, from)
        .map_err(|cause| cause.on_leg(0, from, *stops.first().unwrap_or(&from)))
}

//! The queries that move a crowd.

use super::Searcher;
use crate::board::Board;
use crate::crowd::{Crowd, Scratch};

impl Searcher {
    /// Makes one tick of a [`Crowd`]: each unit goes on with its move, begins a legal one, or stays.
    ///
    /// It gives `true` if no unit that is not held is [`Walking`](crate::Status::Walking) or in a move, so
    /// `while !searcher.advance(&board, &mut crowd) {}` always ends. It sees every order and every
    /// edit made since the last tick. Any searcher will do, and any map, even of another size.
    ///
    /// The moves are made whatever the [budget](Searcher::set_budget), and are paid for with what is
    /// left. Searches for paths are made as it allows, and a unit waits until its own is done,
    /// unless its old path leads nearer to its goal.
    pub fn advance(&mut self, map: &(impl AsRef<Board> + ?Sized), crowd: &mut Crowd) -> bool {
        self.advance_on(&[map.as_ref()], crowd)
    }

    /// As [`advance`](Searcher::advance), for units that walk differently: each moves, is pushed and plans on
    /// [its own](Crowd::set_board) of these `boards`, and all make way for each other.
    ///
    /// The boards have one size, and may differ in walls, costs and passages. Give them in the same order in
    /// every tick. The manual has [an example](crate::crowds#units-that-walk-differently).
    pub fn advance_on(&mut self, boards: &[&Board], crowd: &mut Crowd) -> bool {
        let scratch = Scratch {
            nearest: &mut self.nearest,
            path: &mut self.path,
            tick: &mut self.tick,
        };
        crowd.advance(&mut self.engines, scratch, boards)
    }
}

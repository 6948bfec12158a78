//! The query that moves a crowd.

use super::Searcher;
use crate::board::Board;
use crate::crowd::Crowd;

impl Searcher {
    /// Makes one tick of a [`Crowd`]: each unit makes one legal move, or stays.
    ///
    /// It gives `true` if no unit that is free to move is [`Walking`](crate::Status::Walking), so
    /// `while !searcher.advance(&board, &mut crowd) {}` always ends. It sees every order and every
    /// edit made since the last tick. Any searcher will do, and any map, even of another size.
    ///
    /// The moves are made whatever the [budget](Searcher::set_budget), and are paid for with what is
    /// left. Searches for paths are made as it allows, and a unit waits until its own is done,
    /// unless its old path leads nearer to its goal.
    pub fn advance(&mut self, map: &(impl AsRef<Board> + ?Sized), crowd: &mut Crowd) -> bool {
        crowd.advance(&mut self.engines, &mut self.tick, map.as_ref())
    }
}

//! The boards of one tick.

use std::sync::LazyLock;

use super::member::Member;
use crate::board::Board;
use crate::engine::{Graph, Walker};
use crate::geometry::CellIndex;
use crate::rules::Rules;

/// This stands in for a board that is missing. No unit can move on it, since it has no cells.
pub static NO_BOARD: LazyLock<Board> = LazyLock::new(|| Board::from_fn(0, 0, |_| false));

/// A walker for each of at least so many boards, and a last one for all the boards beyond.
pub fn walkers<'a>(boards: &[&'a Board], count: usize, rules: &'a Rules) -> Vec<Walker<'a>> {
    let fits = |board: &&Board| board.cell_index() == boards[0].cell_index();
    let board = |number: usize| {
        boards
            .get(number)
            .copied()
            .filter(fits)
            .unwrap_or(&NO_BOARD)
    };
    Vec::from_iter((0..=count.max(boards.len())).map(|number| Walker::new(board(number), rules)))
}

pub struct Boards<'a> {
    /// One for each of the [`walkers`].
    pub graphs: Vec<Graph<'a>>,
    pub index: CellIndex,
}

impl<'a> Boards<'a> {
    pub fn new(walkers: &'a [Walker<'a>]) -> Boards<'a> {
        Boards {
            graphs: walkers.iter().map(Graph::new).collect(),
            index: walkers[0].board.cell_index(),
        }
    }

    #[inline]
    pub fn of(&self, member: &Member) -> &Graph<'a> {
        &self.graphs[member.board.min(self.graphs.len() - 1)]
    }

    /// Whether a unit cannot be pushed, because it is held or stands on a wall of its board.
    #[inline]
    pub fn is_fixed(&self, member: &Member) -> bool {
        member.is_held || !self.of(member).walker.board.is_passable(member.pos)
    }
}

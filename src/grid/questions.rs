//! The questions that a [`Grid`] passes on to its [`Board`](super::Board).

use super::Grid;
use crate::geometry::{Moves, Pos};
use crate::sight::Sight;

impl<T> Grid<T> {
    /// See [`Board::contains`](super::Board::contains).
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.board().contains(pos)
    }

    /// See [`Board::is_passable`](super::Board::is_passable).
    #[inline]
    pub fn is_passable(&self, pos: Pos) -> bool {
        self.board().is_passable(pos)
    }

    /// See [`Board::neighbours`](super::Board::neighbours).
    #[inline]
    pub fn neighbours(&self, pos: Pos, moves: Moves) -> impl Iterator<Item = Pos> + Clone + use<T> {
        self.board().neighbours(pos, moves)
    }

    /// See [`Board::beside`](super::Board::beside).
    pub fn beside(&self, cells: &[Pos], moves: Moves) -> Vec<Pos> {
        self.board().beside(cells, moves)
    }

    /// See [`Board::edge`](super::Board::edge).
    pub fn edge(&self) -> Vec<Pos> {
        self.board().edge()
    }

    /// See [`Board::clamp`](super::Board::clamp).
    pub fn clamp(&self, x: isize, y: isize) -> Pos {
        self.board().clamp(x, y)
    }

    /// See [`Board::is_clear`](super::Board::is_clear).
    pub fn is_clear(&self, a: Pos, b: Pos) -> bool {
        self.board().is_clear(a, b)
    }

    /// See [`Board::sight`](super::Board::sight).
    pub fn sight(&self, moves: Moves) -> Sight<'_> {
        self.board().sight(moves)
    }

    /// See [`Board::can_see`](super::Board::can_see).
    pub fn can_see(&self, a: Pos, b: Pos) -> bool {
        self.board().can_see(a, b)
    }

    /// See [`Board::visible_from`](super::Board::visible_from).
    pub fn visible_from(&self, pos: Pos, radius: usize) -> Vec<Pos> {
        self.board().visible_from(pos, radius)
    }
}

//! Numbering a map's cells, for arrays with an entry a cell.

use std::ops::Range;

use super::{Direction, Pos};

/// Cells are numbered in reading order, with a border one cell wide all round,
/// so every real cell has eight neighbours. The numbers fit in a `u32`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct CellIndex {
    pub width: usize,
    pub height: usize,
}

impl CellIndex {
    #[inline]
    pub fn stride(self) -> usize {
        self.width + 2
    }

    /// The number of cells, with the border.
    #[inline]
    pub fn len(self) -> usize {
        self.stride() * (self.height + 2)
    }

    /// The numbers from the map's first cell to its last, with the border cells between rows.
    /// All of these have eight neighbours.
    #[inline]
    pub fn first_to_last(self) -> Range<usize> {
        let margin = self.stride() + 1;
        margin..(self.len() - margin).max(margin)
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    #[inline]
    pub fn cell(self, pos: Pos) -> usize {
        (pos.y + 1) * self.stride() + pos.x + 1
    }

    #[inline]
    pub fn pos(self, cell: usize) -> Pos {
        let (cell, stride) = (cell as u32, self.stride() as u32);
        Pos::new((cell % stride) as usize - 1, (cell / stride) as usize - 1)
    }

    /// Every cell of the map, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }

    /// What a step adds to a cell's number.
    #[inline]
    pub fn offset(self, direction: Direction) -> isize {
        let (dx, dy) = direction.delta();
        dy * self.stride() as isize + dx
    }

    #[inline]
    pub fn next(self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(self.offset(direction))
    }
}

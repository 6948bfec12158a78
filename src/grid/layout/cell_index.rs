//! Numbering a map's cells, for arrays with an entry a cell.

use crate::grid::Pos;
use crate::grid::direction::Direction;

/// Cells are numbered in reading order, with a border one cell wide all round,
/// so every real cell has eight neighbours. The numbers fit in a `u32`.
#[derive(Clone, Copy, Default)]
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

    /// Makes an array of zeros long enough for every cell. It is not filled, so
    /// the system commits only the pages that a search touches.
    pub fn fit<T: Copy + Default>(self, array: &mut Vec<T>) {
        if array.len() < self.len() {
            *array = vec![T::default(); self.len()];
        }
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

    /// What a step adds to a cell's number.
    #[inline]
    pub fn offset(self, direction: Direction) -> isize {
        let (dx, dy) = direction.delta();
        dy * self.stride() as isize + dx
    }

    #[inline]
    pub fn offsets(self) -> [isize; 8] {
        std::array::from_fn(|index| self.offset(Direction::new(index)))
    }

    #[inline]
    pub fn next(self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(self.offset(direction))
    }
}

//! A byte for each cell that says which passages touch it.
//!
//! Nearly every cell has no mark, and is served as on a plain board. Only the marked ones take a
//! slower way, so a passage costs time in its own neighbourhood alone.

use super::{Board, Travel};

/// Links lead out of the cell or, backward, into it.
pub const fn link_mark(travel: Travel) -> u8 {
    1 << travel as usize
}
pub const END_OF_LINK: u8 = link_mark(Travel::Forward) | link_mark(Travel::Backward);
pub const ON_SEAM: u8 = 0b100;
/// Some step out of the cell, or out of one of its neighbours, is forbidden.
pub const NEAR_FORBIDDEN: u8 = 0b1000;

impl Board {
    /// By cell number. It is empty if the board has never had a passage.
    #[inline]
    pub(crate) fn marks(&self) -> &[u8] {
        self.passages
            .as_ref()
            .map_or(&[], |passages| &passages.marks)
    }

    #[inline]
    pub(super) fn has_mark(&self, cell: usize, wanted: u8) -> bool {
        self.marks()
            .get(cell)
            .is_some_and(|marks| marks & wanted != 0)
    }

    /// The numbers of the cells that have any of the `wanted` marks, in reading order.
    pub(crate) fn marked_cells(&self, wanted: u8) -> impl Iterator<Item = usize> + Clone {
        /// The processor tests this many cells in a few instructions.
        const CHUNK: usize = 64;
        let chunks = self.marks().chunks(CHUNK).enumerate();
        chunks
            .filter(move |(_, marks)| marks.iter().fold(0, |all, marks| all | marks) & wanted != 0)
            .flat_map(|(chunk, marks)| (CHUNK * chunk..).take(marks.len()))
            .filter(move |&cell| self.has_mark(cell, wanted))
    }

    pub(super) fn set_mark(&mut self, cell: usize, mark: u8, is_set: bool) {
        let marks = &mut self.passages_mut().marks[cell];
        *marks = *marks & !mark | if is_set { mark } else { 0 };
        self.update_rough(std::iter::once(self.cell_index().pos(cell)));
    }
}

//! An array of costs that takes a byte for each, until one needs four.
//!
//! Either way, a cost is read as four bytes and then masked, so the engines' loops have no branch
//! on the width. Three spare bytes at the end let the last cost be read like the others.

use std::ops::Range;

use crate::scratch::with_len;

const SPARE_BYTES: usize = 3;

#[derive(Clone, Default)]
pub(crate) struct CostArray {
    bytes: Vec<u8>,
    /// The bytes that each cost takes: 1 or 4, or 0 if all cells share one.
    width: usize,
}

/// A view of the cost of each cell, by [`CellIndex`](super::CellIndex) number.
#[derive(Clone, Copy)]
pub(crate) struct CellCosts<'a> {
    bytes: &'a [u8],
    width: usize,
    mask: u32,
}

impl<'a> CellCosts<'a> {
    /// Every cell costs 1.
    pub const ONES: CellCosts<'static> = CellCosts::new(&[1, 0, 0, 0], 0);
    /// Every cell costs 0.
    pub const ZEROS: CellCosts<'static> = CellCosts::new(&[0; 4], 0);

    #[inline]
    const fn new(bytes: &'a [u8], width: usize) -> CellCosts<'a> {
        let mask = if width == 4 { u32::MAX } else { 0xff };
        CellCosts { bytes, width, mask }
    }

    /// Whether each cell has a cost of its own.
    #[inline]
    pub fn differ(self) -> bool {
        self.width > 0
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    #[inline(always)]
    pub fn get(self, cell: usize) -> u32 {
        // In 32 bits, the compiler can see that the end of the range does not overflow.
        let first = cell as u32 as usize * self.width as u8 as usize;
        let mut word = [0; 4];
        word.copy_from_slice(&self.bytes[first..first + 4]);
        u32::from_le_bytes(word) & self.mask
    }
}

impl CostArray {
    /// An array in which each of `len` cells costs 1.
    pub fn ones(len: usize) -> CostArray {
        CostArray {
            bytes: vec![1; len + SPARE_BYTES],
            width: 1,
        }
    }

    #[inline]
    pub fn view(&self) -> CellCosts<'_> {
        CellCosts::new(&self.bytes, self.width)
    }

    pub fn set(&mut self, cell: usize, cost: u32) {
        if self.width == 1 {
            if let Ok(byte) = u8::try_from(cost) {
                self.bytes[cell] = byte;
                return;
            }
            let words = self.bytes.iter().map(|&byte| [byte, 0, 0, 0]);
            self.bytes = Vec::from_iter(words).into_flattened();
            self.width = 4;
        }
        self.bytes[4 * cell..][..4].copy_from_slice(&cost.to_le_bytes());
    }

    /// Makes this a copy of `costs`, at least for some ranges of `cells`.
    pub fn copy_from(&mut self, costs: CellCosts<'_>, cells: impl Iterator<Item = Range<usize>>) {
        self.width = costs.width;
        let bytes = with_len(&mut self.bytes, costs.bytes.len());
        for cells in cells {
            let range = cells.start * costs.width..(cells.end - 1) * costs.width + 4;
            bytes[range.clone()].copy_from_slice(&costs.bytes[range]);
        }
    }
}

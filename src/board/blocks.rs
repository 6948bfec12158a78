//! The board as 8×8 blocks, one `u64` each.
//!
//! Bit `8 * y + x` of a block is its cell (x, y), so a shift by 1 moves every
//! cell sideways and a shift by 8 moves it up or down:
//!
//! ```text
//!  0  1  2 …  7
//!  8  9 10 … 15
//!  …
//! 56 57 58 … 63
//! ```
//!
//! Empty blocks surround the map, so every real block has four neighbours and
//! no search tests for the edge. One column serves as both left and right border.

use std::collections::TryReserveError;

use crate::geometry::Pos;

pub(crate) const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(crate) const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Blocks {
    pub words: Vec<u64>,
    /// Words from a block to the one below it.
    pub stride: usize,
}

/// Gives each cell of a map one number: its block times 64, plus its bit.
#[derive(Clone, Copy)]
pub(crate) struct BlockNumbering {
    stride: u32,
}

impl BlockNumbering {
    #[inline]
    pub fn number(self, pos: Pos) -> u32 {
        let (x, y) = (pos.x as u32, pos.y as u32);
        ((y / 8 + 1) * self.stride + x / 8) * 64 + (y % 8 * 8 + x % 8)
    }

    #[inline]
    pub fn pos(self, number: u32) -> Pos {
        let block = number / 64;
        let bit = number % 64;
        let x = block % self.stride * 8 + bit % 8;
        let y = (block / self.stride - 1) * 8 + bit / 8;
        Pos::new(x as usize, y as usize)
    }
}

impl Blocks {
    /// Blocks that are all wall.
    pub fn new(width: usize, height: usize) -> Blocks {
        let (stride, len) = shape(width, height);
        Blocks {
            words: vec![0; len],
            stride,
        }
    }

    /// Like [`Blocks::new`], for sizes that come from input.
    pub fn try_new(width: usize, height: usize) -> Result<Blocks, TryReserveError> {
        let (stride, len) = shape(width, height);
        let mut words = Vec::new();
        words.try_reserve_exact(len)?;
        words.resize(len, 0);
        Ok(Blocks { words, stride })
    }

    /// The block that holds a cell of the map, and the cell's bit in it.
    #[inline]
    pub fn locate(&self, pos: Pos) -> (usize, u64) {
        let block = (pos.y / 8 + 1) * self.stride + pos.x / 8;
        (block, 1 << (pos.y % 8 * 8 + pos.x % 8))
    }

    #[inline]
    pub fn numbering(&self) -> BlockNumbering {
        BlockNumbering {
            stride: self.stride as u32,
        }
    }

    /// Whether the cell is open that has this number in the [`numbering`](Blocks::numbering).
    #[inline]
    pub fn is_open(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> bool {
        self.read(&self.words, pos)
    }

    /// A cell's bit in other words that are laid out as these are.
    #[inline]
    pub fn read(&self, words: &[u64], pos: Pos) -> bool {
        let (block, bit) = self.locate(pos);
        words[block] & bit != 0
    }

    pub fn set(&mut self, pos: Pos, open: bool) {
        let (block, bit) = self.locate(pos);
        self.words[block] = self.words[block] & !bit | if open { bit } else { 0 };
    }

    /// The rows of real blocks, from the top.
    pub fn bands(&self) -> impl Iterator<Item = &[u64]> {
        let inner = &self.words[self.stride..self.words.len() - self.stride];
        inner
            .chunks_exact(self.stride)
            .map(|band| &band[..band.len() - 1])
    }

    /// Row `y`, eight cells at a time. The row below the map is all wall.
    pub fn row(&self, y: usize) -> impl Iterator<Item = u8> {
        let band = &self.words[(y / 8 + 1) * self.stride..][..self.stride - 1];
        band.iter().map(move |block| (block >> (y % 8 * 8)) as u8)
    }

    /// Fills a row of blocks from `tiles`, which are up to eight whole rows of a
    /// `width` that is not 0.
    #[inline]
    pub fn fill_band<T>(
        &mut self,
        band: usize,
        width: usize,
        tiles: &[T],
        is_open: impl Fn(&T) -> bool,
    ) {
        const STRIP: usize = 256;
        let words = &mut self.words[(band + 1) * self.stride..][..self.stride - 1];
        for (left, words) in (0..).step_by(STRIP).zip(words.chunks_mut(STRIP / 8)) {
            // A byte for each column compiles to vector code, where a bit for each cell would not.
            let mut columns = [0_u8; STRIP];
            for (y, row) in tiles.chunks_exact(width).enumerate() {
                for (column, tile) in columns.iter_mut().zip(&row[left..]) {
                    *column |= if is_open(tile) { 1 << (y % 8) } else { 0 };
                }
            }
            for (word, &columns) in words.iter_mut().zip(columns.as_chunks().0) {
                *word = transpose(u64::from_le_bytes(columns));
            }
        }
    }
}

/// The stride and the number of words for a map.
fn shape(width: usize, height: usize) -> (usize, usize) {
    let stride = width.div_ceil(8) + 1;
    (stride, stride * (height.div_ceil(8) + 2))
}

/// Swaps a block's rows and columns, by swapping the corners off the diagonal
/// in every 2×2, then 4×4, then 8×8 square.
#[inline]
pub(crate) fn transpose(mut block: u64) -> u64 {
    for (top_right, distance) in [
        (0x00aa_00aa_00aa_00aa, 7),
        (0x0000_cccc_0000_cccc, 14),
        (0xf0f0_f0f0, 28),
    ] {
        let differing = (block ^ block >> distance) & top_right;
        block ^= differing | differing << distance;
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transpose_moves_every_cell() {
        for (x, y) in (0..64).map(|cell| (cell % 8, cell / 8)) {
            assert_eq!(transpose(1 << (8 * y + x)), 1 << (8 * x + y));
        }
    }
}

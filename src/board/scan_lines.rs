//! The board as four strings of bits, one for each straight direction.
//!
//! In each string, the next bit is the next cell in that direction: rows for
//! east, columns for south, and both reversed for west and north. So one routine
//! scans in every direction. Each line ends in a wall, and an empty line lies on either
//! side of the map.

use super::{Blocks, transpose};
use crate::geometry::{CellIndex, Direction, Pos};

/// Empty bytes around each string, so that a window never reads past the end.
const MARGIN: usize = 8;

#[derive(Clone)]
pub(crate) struct ScanLines {
    bytes: Vec<u8>,
    strings: [Numbering; 4],
}

/// Where a string keeps cell (x, y): at bit `origin + x * per_x + y * per_y`.
#[derive(Clone, Copy)]
struct Numbering {
    origin: usize,
    per_x: isize,
    per_y: isize,
    line_bytes: usize,
}

/// The cells from one place on, lowest bit first, in its line and the two beside it.
/// The first [`Window::CELLS`] are valid.
pub(crate) struct Window {
    pub line: u64,
    pub sides: [u64; 2],
}

impl Window {
    /// Eight bytes hold this many bits, whichever bit of the first they start at.
    pub const CELLS: usize = 57;
}

impl ScanLines {
    pub fn new(blocks: &Blocks, index: CellIndex) -> ScanLines {
        let (row_bytes, column_bytes) = (index.width / 8 + 1, index.height / 8 + 1);
        let first_row = MARGIN + row_bytes;
        let first_column = first_row + (index.height + 1) * row_bytes + column_bytes;
        let mut bytes = vec![0; first_column + (index.width + 1) * column_bytes + MARGIN];
        for (block_y, band) in blocks.bands().enumerate() {
            for (block_x, &block) in band.iter().enumerate() {
                let (rows, columns) = (block.to_le_bytes(), transpose(block).to_le_bytes());
                for (y, row) in (block_y * 8..index.height).zip(rows) {
                    bytes[first_row + y * row_bytes + block_x] = row;
                }
                for (x, column) in (block_x * 8..index.width).zip(columns) {
                    bytes[first_column + x * column_bytes + block_y] = column;
                }
            }
        }
        let forward = bytes.len();
        bytes.extend_from_within(..);
        bytes[forward..].reverse();
        bytes[forward..]
            .iter_mut()
            .for_each(|byte| *byte = byte.reverse_bits());

        let east = Numbering {
            origin: first_row * 8,
            per_x: 1,
            per_y: row_bytes as isize * 8,
            line_bytes: row_bytes,
        };
        let south = Numbering {
            origin: first_column * 8,
            per_x: column_bytes as isize * 8,
            per_y: 1,
            line_bytes: column_bytes,
        };
        let reversed = |string: Numbering| Numbering {
            origin: bytes.len() * 8 - 1 - string.origin,
            per_x: -string.per_x,
            per_y: -string.per_y,
            ..string
        };
        let strings = [east, south, reversed(east), reversed(south)];
        ScanLines { bytes, strings }
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> bool {
        let bit = self.bit(Direction::East, pos);
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    pub fn set(&mut self, pos: Pos, open: bool) {
        for direction in Direction::FOUR {
            let bit = self.bit(direction, pos);
            let byte = &mut self.bytes[bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(open) << (bit % 8);
        }
    }

    /// Where the string for a straight `direction` keeps `pos`.
    #[inline]
    pub fn bit(&self, direction: Direction, pos: Pos) -> usize {
        let string = &self.strings[direction.index() % 4];
        string
            .origin
            .wrapping_add_signed(pos.x as isize * string.per_x + pos.y as isize * string.per_y)
    }

    /// The cells of one line from a `bit` on, as in a [`Window`].
    #[inline(always)]
    pub fn line(&self, bit: usize) -> u64 {
        self.word(bit / 8) >> (bit % 8)
    }

    #[inline(always)]
    pub fn window(&self, direction: Direction, bit: usize) -> Window {
        let line = self.strings[direction.index() % 4].line_bytes;
        Window {
            line: self.line(bit),
            sides: [bit / 8 - line, bit / 8 + line].map(|at| self.word(at) >> (bit % 8)),
        }
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        let word = self
            .bytes
            .get(at..at + 8)
            .and_then(|word| word.try_into().ok());
        u64::from_le_bytes(word.expect("the margins cover every window"))
    }
}

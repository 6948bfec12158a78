//! Listing the neighbours that have not been seen, in a loop that has no branch to mispredict.
//!
//! It gathers a cell's unseen neighbours into a set, looks up their offsets, writes four cells at
//! the end of the list, and lets the list grow by the size of the set.

use crate::board::MoveTable;
use crate::geometry::{CellIndex, Direction, Moves, STRAIGHT};
use crate::labels::Labels;
use crate::scratch::with_len;

/// A mark has every bit set, so that masking it gives its direction's bit of a set.
const SEEN: u8 = !0;
/// The number of members of each set of four.
const SET_SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// A byte for each cell, which is 0 between searches.
#[derive(Default)]
pub struct Marks {
    bytes: Vec<u8>,
    /// This stays true if a user's test of a goal panics.
    are_in_use: bool,
}

impl Marks {
    pub fn begin<'a>(&'a mut self, table: MoveTable<'a>, moves: Moves) -> Finder<'a> {
        if std::mem::replace(&mut self.are_in_use, true) {
            self.bytes.fill(0);
        }
        let index = table.index;
        let mut offsets = [[[0; 4]; 16]; 2];
        for (sets, directions) in offsets.iter_mut().zip(Direction::EIGHT.chunks(4)) {
            for set in 1..16_usize {
                // A set is its lowest member, and then the set of the others.
                let lowest = index.offset(directions[set.trailing_zeros() as usize]);
                let [a, b, c, _] = sets[set & (set - 1)];
                sets[set] = [lowest as u32, a, b, c];
            }
        }
        Finder {
            index,
            moves,
            exits: table.steps,
            marks: with_len(&mut self.bytes, index.len()),
            offsets,
        }
    }

    /// Wipes the marks of a search, which lie on the cells of its `table` and round them.
    pub fn clean(&mut self, table: &Labels) {
        let stride = table.index().stride();
        if let Some(band) = table.band() {
            self.bytes[band.start - stride - 1..band.end + stride + 1].fill(0);
        } else {
            for cell in table.cells() {
                for middle in [cell - stride, cell, cell + stride] {
                    self.bytes[middle - 1..middle + 2].fill(0);
                }
            }
        }
        self.are_in_use = false;
    }
}

pub struct Finder<'a> {
    index: CellIndex,
    moves: Moves,
    exits: &'a [u8],
    marks: &'a mut [u8],
    /// For each set of straight steps, and of diagonal ones, the offsets of its members.
    offsets: [[[u32; 4]; 16]; 2],
}

impl Finder<'_> {
    pub fn mark(&mut self, cell: usize) {
        self.marks[cell] = SEEN;
    }

    /// The neighbours of `cells` that had not been seen, which now are.
    pub fn neighbours_of<'list>(
        &mut self,
        cells: &[u32],
        list: &'list mut Vec<u32>,
    ) -> &'list mut [u32] {
        if list.len() < 8 * cells.len() {
            list.resize(8 * cells.len(), 0);
        }
        let count = match self.moves {
            Moves::Four => self.list_neighbours::<false>(cells, list),
            _ => self.list_neighbours::<true>(cells, list),
        };
        &mut list[..count]
    }

    #[inline(never)]
    fn list_neighbours<const HAS_DIAGONALS: bool>(
        &mut self,
        cells: &[u32],
        list: &mut [u32],
    ) -> usize {
        let index = self.index;
        let marks = &mut self.marks[..self.exits.len()];
        let mut count = 0;
        for &cell in cells {
            let exits = self.exits[cell as usize];
            let mut seen = 0;
            Direction::each_unrolled(
                if HAS_DIAGONALS { !0 } else { STRAIGHT },
                #[inline(always)]
                |direction| {
                    let mark = &mut marks[index.next(cell as usize, direction)];
                    seen |= *mark & direction.bit();
                    // A neighbour may be open and yet barred from here, and must then stay unmarked.
                    *mark |= SEEN * u8::from(exits & direction.bit() != 0);
                },
            );
            for half in 0..1 + usize::from(HAS_DIAGONALS) {
                let set = usize::from((exits & !seen) >> (4 * half) & 15);
                let members = self.offsets[half][set].map(|offset| cell.wrapping_add(offset));
                list[count..count + 4].copy_from_slice(&members);
                count += usize::from(SET_SIZES[set]);
            }
        }
        count
    }
}

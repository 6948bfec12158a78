//! The moves out of a batch of cells, which Dijkstra's search makes and a closure is asked about.
//!
//! A move is one byte: the index of its cell in the batch times 8, plus its direction.

use crate::geometry::Direction;

pub struct MoveList {
    bytes: [u8; 8 * MoveList::MOST_CELLS + 8],
    len: usize,
}

impl MoveList {
    pub const MOST_CELLS: usize = 32;

    pub fn new() -> MoveList {
        MoveList {
            bytes: [0; 8 * MoveList::MOST_CELLS + 8],
            len: 0,
        }
    }

    /// Lists the moves in each cell's set of directions. How many a set has cannot be predicted,
    /// so eight are always written at once, and the list grows by those that count.
    #[inline(always)]
    pub fn replace(&mut self, sets: impl Iterator<Item = u8>) {
        const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
        let mut len = 0;
        for (origin, set) in (0..).zip(sets) {
            let (members, size) = MEMBERS[usize::from(set)];
            let moves = u64::from_le_bytes(members) + 8 * origin * EVERY_BYTE;
            self.bytes[len..len + 8].copy_from_slice(&moves.to_le_bytes());
            len += size;
        }
        self.len = len;
    }

    /// Each move, as the index in the batch of the cell that it leaves, and its direction.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, Direction)> {
        let moves = self.bytes[..self.len].iter().map(|&byte| usize::from(byte));
        moves.map(|byte| (byte / 8, Direction::new(byte % 8)))
    }
}

/// For each set of directions, the indices of its members and how many they are. Diagonals come
/// last, so that A*, which takes the newest cells first, tries them first.
static MEMBERS: [([u8; 8], usize); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut set: usize = 1;
    while set < 256 {
        let highest = set.ilog2();
        let (mut members, size) = table[set ^ 1 << highest];
        members[size] = highest as u8;
        table[set] = (members, size + 1);
        set += 1;
    }
    table
};

//! A set of cells, for goals and sources.

use super::{CellIndex, Pos};

/// Cells by their [`CellIndex`] numbers. Emptying the set takes time in proportion to its
/// size, not to the map's area.
#[derive(Clone, Default)]
pub(crate) struct CellSet {
    bits: Vec<u64>,
    members: Vec<u32>,
}

impl CellSet {
    /// Empties the set, and makes room for the cells of a map.
    pub fn reset(&mut self, index: CellIndex) {
        if self.members.len() > self.bits.len() / 8 {
            self.bits.fill(0);
        } else {
            self.members
                .iter()
                .for_each(|&cell| self.bits[cell as usize / 64] = 0);
        }
        self.members.clear();
        if self.bits.len() * 64 < index.len() {
            self.bits = vec![0; index.len().div_ceil(64)];
        }
    }

    /// Makes this the set of those `positions` that are on the map. A cell may be listed twice.
    pub fn replace(&mut self, index: CellIndex, positions: impl Iterator<Item = Pos>) {
        self.reset(index);
        let bits = &mut self.bits[..];
        let cells = positions
            .filter(|&pos| index.contains(pos))
            .map(|pos| index.cell(pos));
        self.members.extend(cells.map(|cell| {
            bits[cell / 64] |= 1 << (cell % 64);
            cell as u32
        }));
    }

    /// A copy with room for the cells of one map, though this may have served a larger one.
    pub fn copy(&self, index: CellIndex) -> CellSet {
        CellSet {
            bits: self.bits[..index.len().div_ceil(64)].to_vec(),
            members: self.members.clone(),
        }
    }

    /// Adds a cell, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, cell: usize) -> bool {
        let is_new = !self.contains(cell);
        if is_new {
            self.bits[cell / 64] |= 1 << (cell % 64);
            self.members.push(cell as u32);
        }
        is_new
    }

    /// Takes out the cell that was added last.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let cell = self.members.pop()? as usize;
        self.bits[cell / 64] &= !(1 << (cell % 64));
        Some(cell)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.bits[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// The cells, in the order in which they were added.
    pub fn members(&self) -> &[u32] {
        &self.members
    }
}

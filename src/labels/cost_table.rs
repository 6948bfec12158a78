//! The cost of each cell that a search has reached.
//!
//! Costs here are bare `u64`s with 32 fraction bits, so that a total past [`Cost::MAX`] can be
//! formed and then refused. They are stored inverted, which makes 0 mean "not reached": a fresh
//! array needs no filling, and cleaning up takes time only for the cells that were reached.

use std::collections::HashMap;
use std::hint::select_unpredictable;
use std::ops::Range;

use crate::geometry::CellIndex;
use crate::hash::QuickHash;
use crate::rules::Cost;
use crate::scratch::with_len;

/// Stands for the cost of a cell that has not been reached.
pub const UNREACHED: u64 = u64::MAX;

/// A cell where a search begins, and the cost that it begins with.
#[derive(Clone, Copy)]
pub struct Seed {
    pub cell: usize,
    pub cost: Cost,
}

/// What an engine writes in a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Costs,
    /// It uses the bits of a cost that are outside `cost_bits` to break ties.
    WithTieBreaks {
        cost_bits: u64,
    },
    /// It also writes down which neighbours each cell is reached from, since nothing else can
    /// tell that where there is a closure or a free move.
    WithParents,
}

#[derive(Default)]
pub struct CostTable {
    index: CellIndex,
    has_parents: bool,
    cost_bits: u64,
    /// The first `count` are the cells reached.
    reached: Vec<u32>,
    count: usize,
    /// By [slot](CostTable::slot), the inverted costs and the sets of directions to the parents.
    inverted: Vec<u64>,
    parents: Vec<u8>,
    /// Only a copy of a table that covers little of its map has these.
    slots: Option<HashMap<u32, u32, QuickHash>>,
}

impl CostTable {
    /// Forgets the last search, and makes room for the next.
    pub fn reset(&mut self, index: CellIndex, style: Style) {
        if self.is_dense() {
            self.inverted[..self.index.len()].fill(0);
        } else {
            for &cell in &self.reached[..self.count] {
                self.inverted[cell as usize] = 0;
            }
        }
        self.index = index;
        self.has_parents = style == Style::WithParents;
        self.count = 0;
        self.cost_bits = match style {
            Style::WithTieBreaks { cost_bits } => cost_bits,
            Style::Costs | Style::WithParents => !0,
        };
        with_len(&mut self.reached, index.len());
        with_len(&mut self.inverted, index.len());
        if self.has_parents {
            with_len(&mut self.parents, index.len());
        }
    }

    #[inline]
    pub fn writer(&mut self) -> Writer<'_> {
        Writer {
            inverted: &mut self.inverted[..self.index.len()],
            parents: &mut self.parents,
            reached: &mut self.reached,
            count: self.count,
            table_count: &mut self.count,
        }
    }

    #[inline]
    pub fn index(&self) -> CellIndex {
        self.index
    }

    #[inline]
    pub fn has_parents(&self) -> bool {
        self.has_parents
    }

    /// Whether so much of the map was reached that it is quicker to treat a whole array than to
    /// pick those cells out of it.
    #[inline]
    pub fn is_dense(&self) -> bool {
        self.count > self.index.len() / 16
    }

    /// A range of cell numbers that has every cell reached, if those are not too thinly spread.
    pub fn band(&self) -> Option<Range<usize>> {
        /// Copying this many bytes in a row takes about as long as picking out one.
        const MOST_PER_CELL: usize = 64;
        if self.is_dense() {
            return Some(self.index.first_to_last());
        }
        // Processors compare signed numbers several at a time, and every cell's number fits in one.
        let cells = self.reached[..self.count].iter().map(|&cell| cell as i32);
        let (first, last) = cells.fold((i32::MAX, 0), |(first, last), cell| {
            (first.min(cell), last.max(cell))
        });
        let band = first as usize..last as usize + 1;
        (1..=MOST_PER_CELL * self.count)
            .contains(&band.len())
            .then_some(band)
    }

    /// The cells reached.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.reached[..self.count].iter().map(|&cell| cell as usize)
    }

    /// Where the arrays keep a cell. That is its own number, except in a small copy. There,
    /// slot 0 stands for every cell that was not reached.
    #[inline(always)]
    pub fn slot(&self, cell: usize) -> usize {
        match &self.slots {
            None => cell,
            Some(slots) => look_up(slots, cell),
        }
    }

    /// How long an array must be to have an entry for every slot.
    pub fn slot_count(&self) -> usize {
        self.slots
            .as_ref()
            .map_or(self.index.len(), |_| self.count + 1)
    }

    /// The cost of a cell, if it was reached.
    #[inline]
    pub fn get(&self, cell: usize) -> Option<u64> {
        let inverted = self.inverted[self.slot(cell)];
        (inverted != 0).then_some(!inverted & self.cost_bits)
    }

    /// The cost in a slot. If its cell was not reached, that is at least [`Cost::MAX`].
    #[inline(always)]
    pub fn cost_in(&self, slot: usize) -> u64 {
        !self.inverted[slot] & self.cost_bits
    }

    /// The directions of a reached cell's parents, in a table [with parents](Style::WithParents).
    #[inline]
    pub fn parents(&self, cell: usize) -> u8 {
        self.parents[self.slot(cell)]
    }

    /// A copy that takes time and memory for the cells reached, not for the map. If they are few,
    /// it packs them together, each with the parents that `parents_of` gives.
    pub fn copy(&self, parents_of: impl Fn(usize) -> u8) -> CostTable {
        let reached = self.reached[..self.count].to_vec();
        if self.is_dense() {
            return CostTable {
                reached,
                inverted: self.inverted[..self.index.len()].to_vec(),
                parents: self.parents[..self.index.len() * usize::from(self.has_parents)].to_vec(),
                slots: None,
                ..*self
            };
        }
        let inverted = self.cells().map(|cell| self.inverted[self.slot(cell)]);
        CostTable {
            has_parents: true,
            inverted: [0].into_iter().chain(inverted).collect(),
            parents: [0]
                .into_iter()
                .chain(self.cells().map(parents_of))
                .collect(),
            slots: Some(reached.iter().copied().zip(1..).collect()),
            reached,
            ..*self
        }
    }
}

/// This is kept out of the loops that call [`CostTable::slot`], which seldom need it.
#[inline(never)]
fn look_up(slots: &HashMap<u32, u32, QuickHash>, cell: usize) -> usize {
    slots.get(&(cell as u32)).map_or(0, |&slot| slot as usize)
}

/// An engine's access to a table. It keeps the count of cells in a register until it is dropped.
///
/// Whether a cell is new, or is improved, cannot be predicted. So these methods have no branch:
/// a cell is always written at the end of the list, and the list grows only if it is new.
pub struct Writer<'a> {
    inverted: &'a mut [u64],
    parents: &'a mut [u8],
    reached: &'a mut [u32],
    count: usize,
    table_count: &'a mut usize,
}

impl Writer<'_> {
    /// A writer of its own for an inner loop, which can then keep all of it in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Writer<'_> {
        Writer {
            inverted: self.inverted,
            parents: self.parents,
            reached: self.reached,
            count: self.count,
            table_count: &mut self.count,
        }
    }

    /// The number of cells on the map, with its border.
    #[inline]
    pub fn area(&self) -> usize {
        self.inverted.len()
    }

    /// How many cells have been reached.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// What was written for a cell, or [`UNREACHED`].
    #[inline(always)]
    pub fn cost(&self, cell: usize) -> u64 {
        !self.inverted[cell]
    }

    /// Writes the costs of some `cells` that are known not to have any.
    #[inline(always)]
    pub fn insert_all(&mut self, cells: &[u32], cost: impl Fn(u32) -> u64) {
        for &cell in cells {
            self.inverted[cell as usize] = !cost(cell);
        }
        self.reached[self.count..][..cells.len()].copy_from_slice(cells);
        self.count += cells.len();
    }

    /// Writes a cost, in place of any that the cell has.
    #[inline(always)]
    pub fn write(&mut self, cell: usize, cost: u64) {
        let known = std::mem::replace(&mut self.inverted[cell], !cost);
        self.reached[self.count] = cell as u32;
        self.count += usize::from(known == 0);
    }

    /// Writes a cost unless the cell has one as low, and says whether it did.
    #[inline(always)]
    pub fn improve(&mut self, cell: usize, cost: u64) -> bool {
        let known = self.cost(cell);
        self.write(cell, select_unpredictable(cost < known, cost, known));
        cost < known
    }

    /// As [`improve`](Writer::improve), for a move from the neighbours in the set `back`. A lower
    /// cost makes them the cell's only parents, and an equal one adds them if `keeps_ties`.
    #[inline(always)]
    pub fn improve_from(&mut self, cell: usize, cost: u64, back: u8, keeps_ties: bool) -> bool {
        let is_tie = keeps_ties & (cost == self.cost(cell));
        let parents = u32::from(self.parents[cell] | (back * u8::from(is_tie)));
        let is_improved = self.improve(cell, cost);
        self.parents[cell] = select_unpredictable(is_improved, back.into(), parents) as u8;
        is_improved
    }
}

impl Drop for Writer<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.table_count = self.count;
    }
}

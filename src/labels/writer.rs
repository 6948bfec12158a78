//! Writing in a table of [`Labels`](super::Labels).

use std::hint::select_unpredictable;

use super::{FarParents, Offer, Style};
use crate::geometry::Direction;

/// An engine's access to a table. It keeps the count of cells in a register until it is dropped.
///
/// Whether a cell is new, or is improved, cannot be predicted. So these methods have no branch:
/// a cell is always written at the end of the list, and the list grows only if it is new.
pub struct Writer<'a> {
    pub(super) inverted: &'a mut [u64],
    pub(super) parents: &'a mut [u8],
    pub(super) free_moves: &'a mut [u32],
    pub(super) reached: &'a mut [u32],
    pub(super) far: &'a mut FarParents,
    pub(super) count: usize,
    pub(super) table_count: &'a mut usize,
}

impl Writer<'_> {
    /// A writer of its own for an inner loop, which can then keep all of it in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Writer<'_> {
        Writer {
            inverted: self.inverted,
            parents: self.parents,
            free_moves: self.free_moves,
            reached: self.reached,
            far: self.far,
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

    /// What was written for a cell, or [`UNREACHED`](super::UNREACHED).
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

    /// As [`improve`](Writer::improve), for a step from a `parent`, with whatever else the table's
    /// `style` keeps. A loop that passes a constant has no branch on it.
    #[inline(always)]
    pub fn improve_by_step(
        &mut self,
        style: Style,
        cell: usize,
        cost: u64,
        direction: Direction,
        parent: usize,
        keeps_ties: bool,
    ) -> bool {
        match style {
            Style::WithParents => {
                self.improve_from(cell, cost, direction.opposite().bit(), keeps_ties)
            }
            Style::WithFreeMoves => self.improve_after(cell, cost, parent),
            _ => self.improve(cell, cost),
        }
    }

    /// Counts the free moves too. An equal cost is an improvement if it has fewer.
    #[inline(always)]
    fn improve_after(&mut self, cell: usize, cost: u64, parent: usize) -> bool {
        let free_moves = u32::from(cost == self.cost(parent)) * (self.free_moves[parent] + 1);
        let known = self.free_moves[cell];
        let has_fewer = (cost == self.cost(cell)) & (free_moves < known);
        let is_improved = self.improve(cell, cost) | has_fewer;
        self.free_moves[cell] = select_unpredictable(is_improved, free_moves, known);
        is_improved
    }

    /// Writes the parents too. A lower cost makes the neighbours in the set `back` the cell's only
    /// parents, and an equal one adds them if `keeps_ties`.
    #[inline(always)]
    fn improve_from(&mut self, cell: usize, cost: u64, back: u8, keeps_ties: bool) -> bool {
        let is_tie = keeps_ties & (cost == self.cost(cell));
        let parents = u32::from(self.parents[cell] | (back * u8::from(is_tie)));
        let is_improved = self.improve(cell, cost);
        self.parents[cell] = select_unpredictable(is_improved, back.into(), parents) as u8;
        is_improved
    }

    /// As [`improve`](Writer::improve), for a seed or a far move.
    pub fn accept(&mut self, offer: Offer, keeps_ties: bool) -> bool {
        if let Some(back) = offer.back.filter(|_| !self.free_moves.is_empty()) {
            return self.improve_after(offer.cell, offer.cost, back.to);
        }
        let is_tie = keeps_ties && offer.cost == self.cost(offer.cell);
        let is_improved = self.improve(offer.cell, offer.cost);
        if is_improved && let Some(parents) = self.parents.get_mut(offer.cell) {
            *parents = 0;
        }
        if is_improved || is_tie {
            self.far.note(offer);
        }
        is_improved
    }
}

impl Drop for Writer<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.table_count = self.count;
    }
}

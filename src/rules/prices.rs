//! What a move costs. This is the only place that says so.
//!
//! A move's *price* is the greatest of what the board, the closure and `min_cost` ask for it. Its
//! cost is that price times its length, which is √2 for an octile diagonal and otherwise 1. So what
//! the public API calls a cell's cost, or a closure's, is a price here.

use super::ONE;
use crate::board::{CellCosts, Way};
use crate::geometry::Direction;

/// A cost that is past every limit, and yet an improvement on a cell that has no cost.
const TOO_DEAR: u64 = u64::MAX - 2;

#[derive(Clone, Copy)]
pub struct Prices<'a> {
    pub cells: CellCosts<'a>,
    /// No step has a lower price.
    pub cheapest: u32,
    /// No move has, not even a link.
    pub min_cost: u32,
    /// A link's own cost is lowered to this.
    pub most_for_link: u32,
    /// The length of a diagonal step, with 32 fraction bits.
    pub diagonal: u64,
}

impl<'a> Prices<'a> {
    /// The price of a step into a cell, if no closure asks for more.
    #[inline(always)]
    pub fn of_cell(&self, cell: usize) -> u32 {
        self.cells.get(cell).max(self.cheapest)
    }

    /// The same for every cell, if the board's own bytes say it.
    #[inline]
    pub fn as_bytes(&self) -> Option<&'a [u8]> {
        (self.cells.width() == 1 && self.min_cost == 0).then_some(self.cells.bytes())
    }

    /// The price of a move into a cell, for which a closure has `asked` so much.
    #[inline(always)]
    pub fn of_move(&self, entered: usize, way: Way, asked: u32) -> u32 {
        asked.max(match way {
            Way::Step(_) => self.of_cell(entered),
            Way::Link { cost } => cost.max(self.min_cost).min(self.most_for_link),
        })
    }

    /// The cost of one step at this `price`. It may be past the greatest cost.
    #[inline(always)]
    pub fn of_step(&self, price: u32, direction: Direction) -> u64 {
        u64::from(price).saturating_mul(self.length(Way::Step(direction)))
    }

    /// The total after a move at this `price`, with 32 fraction bits. It may be past the greatest cost.
    #[inline(always)]
    pub fn add(&self, total: u64, price: u32, way: Way) -> u64 {
        add_move(total, price, self.length(way))
    }

    #[inline(always)]
    fn length(&self, way: Way) -> u64 {
        let is_diagonal = matches!(way, Way::Step(direction) if direction.is_diagonal());
        std::hint::select_unpredictable(is_diagonal, self.diagonal, ONE)
    }
}

/// The same for a move of a known `length`.
#[inline(always)]
pub fn add_move(total: u64, price: u32, length: u64) -> u64 {
    let cost = u64::from(price).checked_mul(length);
    cost.and_then(|cost| cost.checked_add(total))
        .unwrap_or_else(too_dear)
}

#[cold]
fn too_dear() -> u64 {
    TOO_DEAR
}

//! What a move costs. This is the only place that says so.
//!
//! A move's *price* is the greatest of what the board, the closure and `min_cost` ask for it. Its
//! cost is that price times its length, which is √2 for an octile diagonal and otherwise 1. So what
//! the public API calls a cell's cost, or a closure's, is a price here.

use super::ONE;
use crate::board::{CellCosts, Way};
use crate::geometry::Direction;

/// A cost that is past every limit, and yet an improvement on a cell that has not been reached.
const TOO_DEAR: u64 = u64::MAX - 1;

#[derive(Clone, Copy)]
pub struct Prices<'a> {
    pub cells: CellCosts<'a>,
    /// No step has a lower price.
    pub cheapest: u32,
    /// A link's own cost is brought within these.
    pub least_for_link: u32,
    pub most_for_link: u32,
    /// The length of a diagonal step, with 32 fraction bits.
    pub diagonal: u64,
}

impl Prices<'_> {
    /// The price of a step into a cell, if no closure asks for more.
    #[inline(always)]
    pub fn of_cell(&self, cell: usize) -> u32 {
        self.cells.get(cell).max(self.cheapest)
    }

    /// The price of a move into a cell, for which a closure has `asked` so much.
    #[inline(always)]
    pub fn of_move(&self, entered: usize, way: Way, asked: u32) -> u32 {
        asked.max(match way {
            Way::Step(_) => self.of_cell(entered),
            Way::Link { cost } => cost.max(self.least_for_link).min(self.most_for_link),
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
        let cost = u64::from(price).checked_mul(self.length(way));
        cost.and_then(|cost| cost.checked_add(total))
            .unwrap_or_else(too_dear)
    }

    #[inline(always)]
    fn length(&self, way: Way) -> u64 {
        let is_diagonal = matches!(way, Way::Step(direction) if direction.is_diagonal());
        std::hint::select_unpredictable(is_diagonal, self.diagonal, ONE)
    }
}

#[cold]
fn too_dear() -> u64 {
    TOO_DEAR
}

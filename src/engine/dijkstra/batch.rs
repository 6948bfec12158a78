//! Some cells to expand, and what the moves out of them lead to.

use std::hint::select_unpredictable;

use crate::answer::{EXPANDED, Flow};
use crate::engine::Walker;

/// The most cells that are expanded at once.
pub const BATCH: usize = 64;

pub struct Batch<'a> {
    pub walker: &'a Walker<'a>,
    /// The flow of a field, which needs the ties. Any other search runs forward and does not.
    pub field: Option<Flow>,
    /// Whether every total is far from overflowing.
    pub is_low: bool,
    pub cells: &'a [u32],
    pub labels: &'a mut [u64],
    pub arrivals: &'a mut Arrivals,
}

pub type Arrivals = [Arrival; 8 * BATCH];

/// A move that has improved a cell, or has tied with its best. It is one word, so that an
/// inner loop writes it with one store.
#[derive(Clone, Copy, Default)]
pub struct Arrival(u64);

impl Arrival {
    #[inline(always)]
    pub fn cell(self) -> usize {
        (self.0 >> 9) as usize
    }

    #[inline(always)]
    pub fn is_tie(self) -> bool {
        self.0 & 1 == 1
    }

    /// The set of the one direction that leads back.
    #[inline(always)]
    pub fn back(self) -> u8 {
        (self.0 >> 1) as u8
    }
}

/// A label that a move offers to a cell.
pub struct Offer {
    pub cell: usize,
    pub label: u64,
    /// The set of the one direction that leads back.
    pub back: u8,
    pub is_legal: bool,
}

impl Offer {
    /// Improves the cell's label if it can, and says whether the `arrival` is worth keeping.
    ///
    /// That cannot be predicted, so there is no branch: the arrival is always written, and the
    /// caller's list grows only if it counts.
    #[inline(always)]
    pub fn make<const KEEPS_TIES: bool>(self, labels: &mut [u64], arrival: &mut Arrival) -> bool {
        let (label, offer) = (&mut labels[self.cell], self.label);
        let known = select_unpredictable(self.is_legal, *label, u64::MAX);
        // A worse offer goes where the next line overwrites it. Writing the greater of the two
        // labels would be plainer, but is compiled to a branch.
        *select_unpredictable(offer > known, label, &mut arrival.0) = offer;
        let is_tie = KEEPS_TIES && offer <= known;
        arrival.0 = (((self.cell as u64) << 8) + u64::from(self.back)) * 2 + u64::from(is_tie);
        if KEEPS_TIES {
            offer >= known & !EXPANDED
        } else {
            offer > known
        }
    }
}

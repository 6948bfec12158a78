//! Some cells to expand, and the offers that their moves make to other cells.

use crate::answer::{CostTable, Flow, Label, Labels};
use crate::engine::Walker;

/// The most cells that are expanded at once.
pub const BATCH: usize = 64;

pub struct Batch<'a> {
    pub walker: &'a Walker<'a>,
    pub flow: Flow,
    /// A field keeps every parent of a cell. Any other search keeps one, so that none form a circle.
    pub keeps_ties: bool,
    /// Whether every total is below half of the greatest that a label can hold.
    pub is_low: bool,
    pub cells: &'a [u32],
    pub table: &'a mut CostTable,
    pub offers: &'a mut [Offer; 8 * BATCH],
}

/// A label that a move offers to a cell. It is two words, so that an inner loop writes it quickly.
#[derive(Clone, Copy, Default)]
pub struct Offer {
    label: u64,
    cell_and_back: u64,
}

impl Offer {
    #[inline(always)]
    pub fn label<L: Label>(self) -> L {
        L::from_word(self.label)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        (self.cell_and_back >> 8) as usize
    }

    /// The set of the one direction that leads back.
    #[inline(always)]
    pub fn back(self) -> u8 {
        self.cell_and_back as u8
    }
}

/// Keeps those offers of a batch that improve a cell, or tie with its best.
pub struct Sieve<'a, L> {
    pub labels: Labels<'a, L>,
    ties: L,
    kept: &'a mut [Offer; 8 * BATCH],
    pub count: usize,
}

impl<'a, L: Label> Sieve<'a, L> {
    #[inline(always)]
    pub fn new(batch: Batch<'a>) -> Sieve<'a, L> {
        Sieve {
            labels: L::all(batch.table),
            ties: L::ties(batch.keeps_ties),
            kept: batch.offers,
            count: 0,
        }
    }

    /// Whether an offer is kept cannot be predicted. So it is always written, and the list
    /// grows only if it counts.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, label: L, back: u8) {
        self.kept[self.count % (8 * BATCH)] = Offer {
            label: label.into(),
            cell_and_back: ((cell as u64) << 8) + u64::from(back),
        };
        self.count += usize::from(label | self.ties >= self.labels.costs[cell]);
    }
}

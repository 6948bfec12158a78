//! The labels of Dijkstra's search, in two widths.
//!
//! A label holds the complement of a cost, so that a greater label is a better one, and any is
//! better than 0, which means "not reached". A mark below it says that the cell has been expanded.
//!
//! ```text
//! u32    [ a whole cost: 23 bits ][ expanded ][ parents: 8 bits ]
//! u64    [ any cost: 63 bits ][ expanded ]    and the parents in an array of their own
//! ```
//!
//! A wide label can spare its last bit because 1 and √2 are both even in our fixed point.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Not};

use super::cost_table::{CostTable, Encoding};
use crate::rules::{Cost, ONE};

/// The wide label of a cost of 0.
pub const WIDE_ZERO: u64 = u64::MAX - 1;
const NARROW_FLAGS: u32 = 9;

/// A table's labels, and for wide ones the directions of each cell's parents.
pub struct Labels<'a, L> {
    pub costs: &'a mut [L],
    parents: &'a mut [u8],
}

pub trait Label:
    Copy + Ord + Default + Into<u64> + BitOr<Output = Self> + BitAnd<Output = Self> + Not<Output = Self>
{
    const ENCODING: Encoding;
    const EXPANDED: Self;
    /// The bits that are no part of the cost.
    const FLAGS: Self;
    const GREATEST_COST: Cost;
    /// A label that is past the greatest cost, but not 0.
    const OVERFLOW: Self;

    fn all(table: &mut CostTable) -> Labels<'_, Self>;
    fn new(cost: Cost) -> Self;
    fn from_word(word: u64) -> Self;
    fn cost(self) -> Cost;
    /// The label after a move that costs `price` times `unit`, which must not overflow.
    fn plus(self, price: u32, unit: u64) -> Self;
    fn parents(labels: &Labels<'_, Self>, cell: usize) -> u8;
    /// The bits to set in an offer so that it counts as good as a label of the same cost, or none.
    #[inline(always)]
    fn ties(keeps_ties: bool) -> Self {
        if keeps_ties {
            Self::FLAGS
        } else {
            Self::default()
        }
    }
    /// Offers a `label` to a cell, from the neighbour that lies `back`.
    ///
    /// A better offer replaces the cell's label and parents. An equal one adds a parent if `ties`
    /// is [`Label::FLAGS`], and not if it is 0. The outcome cannot be predicted, so there is no branch.
    fn offer(labels: &mut Labels<'_, Self>, cell: usize, label: Self, back: u8, ties: Self);
}

impl Label for u32 {
    const ENCODING: Encoding = Encoding::NarrowDirections;
    const EXPANDED: u32 = 1 << 8;
    const FLAGS: u32 = (1 << NARROW_FLAGS) - 1;
    const GREATEST_COST: Cost = Cost(((u32::MAX >> NARROW_FLAGS) as u64 - 2) * ONE);
    const OVERFLOW: u32 = 1 << NARROW_FLAGS;

    #[inline(always)]
    fn all(table: &mut CostTable) -> Labels<'_, u32> {
        Labels {
            costs: &mut table.narrow[..table.index.len()],
            parents: &mut [],
        }
    }

    #[inline(always)]
    fn new(cost: Cost) -> u32 {
        !cost.floor() << NARROW_FLAGS
    }

    #[inline(always)]
    fn from_word(word: u64) -> u32 {
        word as u32
    }

    #[inline(always)]
    fn cost(self) -> Cost {
        Cost::from(!self >> NARROW_FLAGS)
    }

    #[inline(always)]
    fn plus(self, price: u32, _: u64) -> u32 {
        self - (price << NARROW_FLAGS)
    }

    #[inline(always)]
    fn parents(labels: &Labels<'_, u32>, cell: usize) -> u8 {
        labels.costs[cell] as u8
    }

    #[inline(always)]
    fn offer(labels: &mut Labels<'_, u32>, cell: usize, label: u32, back: u8, ties: u32) {
        let known = labels.costs[cell];
        let better = select_unpredictable(label > known | ties, label, known);
        labels.costs[cell] =
            select_unpredictable(label | ties >= known, better | u32::from(back), known);
    }
}

impl Label for u64 {
    const ENCODING: Encoding = Encoding::Directions;
    const EXPANDED: u64 = 1;
    const FLAGS: u64 = 1;
    const GREATEST_COST: Cost = Cost::MAX;
    const OVERFLOW: u64 = 2;

    #[inline(always)]
    fn all(table: &mut CostTable) -> Labels<'_, u64> {
        let len = table.index.len();
        Labels {
            costs: &mut table.wide[..len],
            parents: &mut table.directions[..len],
        }
    }

    #[inline(always)]
    fn new(cost: Cost) -> u64 {
        WIDE_ZERO - cost.0
    }

    #[inline(always)]
    fn from_word(word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn cost(self) -> Cost {
        Cost(!self & WIDE_ZERO)
    }

    #[inline(always)]
    fn plus(self, price: u32, unit: u64) -> u64 {
        self - u64::from(price) * unit
    }

    #[inline(always)]
    fn parents(labels: &Labels<'_, u64>, cell: usize) -> u8 {
        labels.parents[cell]
    }

    #[inline(always)]
    fn offer(labels: &mut Labels<'_, u64>, cell: usize, label: u64, back: u8, ties: u64) {
        let (known, parents) = (labels.costs[cell], u32::from(labels.parents[cell]));
        let kept = select_unpredictable(label > known, 0, parents);
        let is_parent = label + ties > known & WIDE_ZERO;
        labels.parents[cell] =
            select_unpredictable(is_parent, kept | u32::from(back), parents) as u8;
        labels.costs[cell] = select_unpredictable(label | ties > known, label, known);
    }
}

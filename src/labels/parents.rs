//! A cell's *parents*: the cells that a cheapest walk to it can come through last.
//!
//! Most are next to it in the table, and are kept or worked out as a set of directions. Those at
//! the other end of a [far move](crate::board::MoveTable) are in a list.

use crate::board::{Move, Way};
use crate::geometry::{CellIndex, Direction};

/// A cost for a cell, which a search is given as a seed, or has come to by a far move.
#[derive(Clone, Copy)]
pub struct Offer {
    pub cell: usize,
    pub cost: u64,
    /// The move back to the cell that it comes from.
    pub back: Option<Move>,
}

#[derive(Clone, Copy)]
pub struct FarParent {
    pub cell: usize,
    cost: u64,
    pub back: Move,
}

#[derive(Clone, Default)]
pub struct FarParents(Vec<FarParent>);

impl FarParents {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn note(&mut self, Offer { cell, cost, back }: Offer) {
        self.0
            .extend(back.map(|back| FarParent { cell, cost, back }));
    }

    /// Drops the offers that were beaten later, and puts the rest in order.
    pub fn keep_cheapest(&mut self, final_cost: impl Fn(usize) -> u64) {
        self.0
            .retain(|parent| parent.cost == final_cost(parent.cell));
        self.0
            .sort_unstable_by_key(|parent| (parent.cell, parent.back.order()));
    }

    pub fn retain(&mut self, has_parents: impl Fn(usize) -> bool) {
        self.0.retain(|parent| has_parents(parent.cell));
    }

    #[inline]
    pub fn all(&self) -> &[FarParent] {
        &self.0
    }

    #[inline]
    pub fn of(&self, cell: usize) -> &[FarParent] {
        if self.0.is_empty() {
            return &[];
        }
        let rest = &self.0[self.0.partition_point(|parent| parent.cell < cell)..];
        &rest[..rest.iter().take_while(|parent| parent.cell == cell).count()]
    }
}

/// The moves back to a cell's parents, in the [documented order](Move::order).
#[derive(Clone, Copy)]
pub struct Parents<'a> {
    pub index: CellIndex,
    pub cell: usize,
    pub near: u8,
    pub far: &'a [FarParent],
}

impl Parents<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.near.count_ones() as usize + self.far.len()
    }
}

impl Iterator for Parents<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let near = Direction::each(self.near).next().map(|direction| Move {
            to: self.index.next(self.cell, direction),
            way: Way::Step(direction),
        });
        if let Some((far, rest)) = self.far.split_first()
            && near.is_none_or(|near| far.back.order() < near.order())
        {
            self.far = rest;
            return Some(far.back);
        }
        self.near &= self.near.wrapping_sub(1);
        near
    }
}

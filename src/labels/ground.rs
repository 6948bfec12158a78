//! What moves cost where no closure has a say, and so which neighbours a cell is reached from.
//!
//! A neighbour is a *parent* of a cell if its cost, plus the move between the two, is the cell's
//! cost. That can be tested at any time, so most searches do not write parents down.

use std::ops::Range;

use super::CostTable;
use crate::board::{CellCosts, CostArray};
use crate::geometry::{Direction, Moves, STRAIGHT};
use crate::rules::ONE;
use crate::scratch::with_len;

/// Whether the walks of a search lead away from the cells that it began at, or to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flow {
    #[default]
    FromSources,
    ToGoals,
}

impl Flow {
    /// Which cell a search pays for when it steps `from` one `to` another. A move pays for the cell
    /// that it enters, and a search from goals takes each move backward.
    pub fn paid_cell(self, from: usize, to: usize) -> usize {
        match self {
            Flow::FromSources => to,
            Flow::ToGoals => from,
        }
    }
}

/// A board as some rules see it, leaving out their closure.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub moves: Moves,
    /// The directions in which each cell can be left.
    pub exits: &'a [u8],
    pub costs: CellCosts<'a>,
    /// Whether every cell has the price `cheapest`.
    pub is_uniform: bool,
    /// Lower prices are raised to this.
    pub cheapest: u32,
    /// The length of a diagonal move, with 32 fraction bits.
    pub diagonal: u64,
}

impl Ground<'_> {
    /// The price of a move into a cell, which is what a straight one costs.
    #[inline(always)]
    pub fn price(&self, cell: usize) -> u32 {
        self.costs.get(cell).max(self.cheapest)
    }

    /// What a move costs at this price. It may be past the greatest cost.
    #[inline(always)]
    pub fn move_cost(&self, price: u32, direction: Direction) -> u64 {
        let length = if direction.is_diagonal() {
            self.diagonal
        } else {
            ONE
        };
        u64::from(price).saturating_mul(length)
    }

    /// The directions of the parents of a reached cell that is no source.
    #[inline(always)]
    pub fn parents(&self, table: &CostTable, flow: Flow, cell: usize) -> u8 {
        // A wall is never reached, so only a diagonal can be illegal and yet seem to fit.
        let straight = self.parents_among(STRAIGHT, table, flow, cell);
        if self.moves == Moves::Four {
            return straight;
        }
        straight | self.diagonal_parents(table, flow, cell)
    }

    /// The same for every cell of the map at once, which reads the arrays from end to end. What it
    /// writes for a source means nothing.
    #[inline(never)]
    pub fn list_parents(&self, table: &CostTable, flow: Flow, parents: &mut [u8]) {
        let cells = table.index().first_to_last();
        for (cell, parents) in cells.clone().zip(&mut parents[cells]) {
            if table.get(cell).is_some() {
                *parents = self.parents(table, flow, cell);
            }
        }
    }

    /// A set whose first member is the first parent. That is mostly a straight one, and then
    /// there is no need to look at the diagonals.
    #[inline(always)]
    pub fn first_parents(&self, table: &CostTable, flow: Flow, cell: usize) -> u8 {
        match self.parents_among(STRAIGHT, table, flow, cell) {
            0 => self.diagonal_parents(table, flow, cell),
            straight => straight,
        }
    }

    #[inline(always)]
    fn diagonal_parents(&self, table: &CostTable, flow: Flow, cell: usize) -> u8 {
        let index = table.index();
        let legal = if self.is_uniform {
            // An open cell beside the move is no dearer than this one, and so was reached. The
            // table can then stand in for the board, of which a field needs no copy.
            let reached =
                Direction::select(STRAIGHT, |to| table.get(index.next(cell, to)).is_some());
            self.moves.exits(index.pos(cell), reached | !STRAIGHT)
        } else {
            self.exits[cell]
        };
        legal & self.parents_among(!STRAIGHT, table, flow, cell)
    }

    #[inline(always)]
    fn parents_among(&self, directions: u8, table: &CostTable, flow: Flow, cell: usize) -> u8 {
        let here = table.cost_in(cell);
        let neighbour = |direction| table.index().next(cell, direction);
        let fits = |direction, price| {
            here.checked_sub(self.move_cost(price, direction))
                == Some(table.cost_in(neighbour(direction)))
        };
        // A move pays for the cell that it enters.
        match flow {
            Flow::FromSources => {
                let price = self.price(cell);
                Direction::select(directions, |direction| fits(direction, price))
            }
            Flow::ToGoals => Direction::select(directions, |direction| {
                fits(direction, self.price(neighbour(direction)))
            }),
        }
    }
}

/// The ground under the cells of a table, kept so that a later edit of the board changes nothing.
#[derive(Default)]
pub struct GroundCopy {
    moves: Moves,
    exits: Vec<u8>,
    costs: CostArray,
    is_uniform: bool,
    cheapest: u32,
    diagonal: u64,
}

impl GroundCopy {
    pub fn replace(&mut self, ground: Ground<'_>, table: &CostTable) {
        self.moves = ground.moves;
        self.cheapest = ground.cheapest;
        self.diagonal = ground.diagonal;
        self.is_uniform = ground.is_uniform;
        if ground.is_uniform {
            return;
        }
        match table.band() {
            Some(band) => self.copy_cells(ground, std::iter::once(band)),
            None => self.copy_cells(ground, table.cells().map(|cell| cell..cell + 1)),
        }
    }

    fn copy_cells(
        &mut self,
        ground: Ground<'_>,
        ranges: impl Iterator<Item = Range<usize>> + Clone,
    ) {
        self.costs.copy_from(ground.costs, ranges.clone());
        if ground.moves != Moves::Four {
            let exits = with_len(&mut self.exits, ground.exits.len());
            ranges.for_each(|cells| exits[cells.clone()].copy_from_slice(&ground.exits[cells]));
        }
    }

    #[inline(always)]
    pub fn get(&self) -> Ground<'_> {
        Ground {
            moves: self.moves,
            exits: &self.exits,
            costs: if self.is_uniform {
                CellCosts::ZEROS
            } else {
                self.costs.view()
            },
            is_uniform: self.is_uniform,
            cheapest: self.cheapest,
            diagonal: self.diagonal,
        }
    }
}

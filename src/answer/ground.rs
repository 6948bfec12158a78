//! What moves cost where no closure has a say, and so which neighbours a cell is reached from.
//!
//! A neighbour is a *parent* of a cell if its cost, plus the move between the two, is the cell's
//! cost. That can be tested at any time, so most searches do not write parents down.

use super::CostTable;
use crate::grid::layout::CellCosts;
use crate::grid::{Direction, Moves, STRAIGHT};
use crate::rules::ONE;
use crate::scratch::with_len;

/// Whether the walks of a search lead away from the cells that it began at, or to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flow {
    #[default]
    FromSources,
    ToGoals,
}

/// A board as some rules see it, leaving out their closure.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub moves: Moves,
    /// The directions in which each cell can be left.
    pub exits: &'a [u8],
    pub costs: CellCosts<'a>,
    /// Lower costs are raised to this.
    pub cheapest: u32,
    /// The length of a diagonal move, with 32 fraction bits.
    pub diagonal: u64,
}

impl Ground<'_> {
    /// The *price* of a cell: what a straight step into it costs.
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
        straight | self.exits[cell] & self.parents_among(!STRAIGHT, table, flow, cell)
    }

    /// A set whose first member is the first parent. That is mostly a straight one, and then
    /// there is no need to look at the diagonals.
    #[inline(always)]
    pub fn first_parents(&self, table: &CostTable, flow: Flow, cell: usize) -> u8 {
        match self.parents_among(STRAIGHT, table, flow, cell) {
            0 => self.exits[cell] & self.parents_among(!STRAIGHT, table, flow, cell),
            straight => straight,
        }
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
    width: CostWidth,
    bytes: Vec<u8>,
    words: Vec<u32>,
    cheapest: u32,
    diagonal: u64,
}

/// Which array of a [`GroundCopy`] has the costs.
#[derive(Clone, Copy, Default)]
enum CostWidth {
    #[default]
    Neither,
    Bytes,
    Words,
}

impl GroundCopy {
    pub fn replace(&mut self, ground: Ground<'_>, table: &CostTable) {
        self.moves = ground.moves;
        self.cheapest = ground.cheapest;
        self.diagonal = ground.diagonal;
        if ground.moves != Moves::Four {
            copy_reached(ground.exits, &mut self.exits, table);
        }
        self.width = match ground.costs {
            CellCosts::Same(_) => CostWidth::Neither,
            CellCosts::Bytes(costs) => {
                copy_reached(costs, &mut self.bytes, table);
                CostWidth::Bytes
            }
            CellCosts::Words(costs) => {
                copy_reached(costs, &mut self.words, table);
                CostWidth::Words
            }
        };
    }

    #[inline(always)]
    pub fn get(&self) -> Ground<'_> {
        Ground {
            moves: self.moves,
            exits: &self.exits,
            costs: match self.width {
                CostWidth::Neither => CellCosts::Same(self.cheapest),
                CostWidth::Bytes => CellCosts::Bytes(&self.bytes),
                CostWidth::Words => CellCosts::Words(&self.words),
            },
            cheapest: self.cheapest,
            diagonal: self.diagonal,
        }
    }
}

fn copy_reached<T: Copy + Default>(from: &[T], to: &mut Vec<T>, table: &CostTable) {
    let from = &from[..table.index().len()];
    let to = with_len(to, from.len());
    if table.is_dense() {
        to.copy_from_slice(from);
    } else {
        table.cells().for_each(|cell| to[cell] = from[cell]);
    }
}

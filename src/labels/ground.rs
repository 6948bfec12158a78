//! Working out a cell's parents from the costs alone.
//!
//! A neighbour is a parent if its cost, plus the step between the two, is the cell's cost. Where
//! no closure has a say and no step is free, that can be tested at any time. So most searches do
//! not write parents down.

use std::ops::Range;

use super::{Labels, Parents};
use crate::board::{CellCosts, CostArray, Travel};
use crate::geometry::{Direction, Moves, STRAIGHT};
use crate::rules::Prices;
use crate::scratch::with_len;

/// The board as a search saw it, leaving out the closure and far moves.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub moves: Moves,
    pub travel: Travel,
    pub prices: Prices<'a>,
    /// By cell, the directions from which the search can step into it. It is `None` where those
    /// follow from which cells were reached: see [`Ground::ways_in`].
    pub steps_back: Option<&'a [u8]>,
}

impl Ground<'_> {
    /// The parents of a reached cell. A seed that kept its cost may have some that tie with it.
    #[inline(always)]
    pub fn parents<'a>(&self, labels: &'a Labels, cell: usize) -> Parents<'a> {
        Parents {
            index: labels.index(),
            cell,
            near: self.near_parents(labels, cell),
            far: labels.far.of(cell),
        }
    }

    #[inline(always)]
    pub fn near_parents(&self, labels: &Labels, cell: usize) -> u8 {
        if labels.has_parents() {
            return labels.written_parents(cell);
        }
        let straight = self.parents_among(STRAIGHT, labels, cell);
        if self.moves == Moves::Four {
            return straight;
        }
        straight | self.parents_among(!STRAIGHT, labels, cell)
    }

    /// A set whose first member is the first near parent. That is mostly a straight one, and then
    /// there is no need to look at the diagonals.
    #[inline(always)]
    pub fn first_near_parents(&self, labels: &Labels, cell: usize) -> u8 {
        if labels.has_parents() {
            return labels.written_parents(cell);
        }
        match self.parents_among(STRAIGHT, labels, cell) {
            0 => self.parents_among(!STRAIGHT, labels, cell),
            straight => straight,
        }
    }

    #[inline(always)]
    fn parents_among(&self, directions: u8, labels: &Labels, cell: usize) -> u8 {
        let index = labels.index();
        let own_price = self.prices.of_cell(cell);
        let own_cost = labels.cost(cell);
        let fitting = Direction::select(
            directions,
            #[inline(always)]
            |direction| {
                let neighbour = index.next(cell, direction);
                let price = match self.travel {
                    Travel::Forward => own_price,
                    Travel::Backward => self.prices.of_cell(neighbour),
                };
                let step = self.prices.of_step(price, direction);
                // Neither test can be predicted, so both are made without a branch.
                (step <= own_cost) & (labels.cost(neighbour) == own_cost.wrapping_sub(step))
            },
        );
        fitting & self.ways_in(directions, labels, cell)
    }

    /// Which of some `directions` a legal step can come from, if the cell there was reached.
    ///
    /// Unless some are forbidden, every straight step between two reached cells is legal. If all cells also
    /// cost the same, an open cell beside a diagonal is no dearer than the cell that it leads to,
    /// and so was reached. The table can then stand in for the board, of which a field needs no copy.
    #[inline(always)]
    fn ways_in(&self, directions: u8, labels: &Labels, cell: usize) -> u8 {
        let index = labels.index();
        match self.steps_back {
            Some(steps) => steps[cell],
            None if directions == STRAIGHT => STRAIGHT,
            None => {
                let reached =
                    Direction::select(STRAIGHT, |to| labels.get(index.next(cell, to)).is_some());
                self.moves.exits(index.pos(cell), reached | !STRAIGHT)
            }
        }
    }
}

/// The ground under the cells of a table, kept so that a later edit of the board changes nothing.
#[derive(Default)]
pub struct GroundCopy {
    moves: Moves,
    travel: Travel,
    cheapest: u32,
    diagonal: u64,
    has_costs: bool,
    costs: CostArray,
    has_steps: bool,
    steps_back: Vec<u8>,
}

impl GroundCopy {
    pub fn replace(&mut self, ground: Ground<'_>, labels: &Labels) {
        self.moves = ground.moves;
        self.travel = ground.travel;
        self.cheapest = ground.prices.cheapest;
        self.diagonal = ground.prices.diagonal;
        self.has_costs = ground.prices.cells.differ() && !labels.has_parents();
        self.has_steps = ground.steps_back.is_some() && !labels.has_parents();
        if !self.has_costs && !self.has_steps {
            return;
        }
        match labels.band() {
            Some(band) => self.copy_cells(ground, std::iter::once(band)),
            None => self.copy_cells(ground, labels.cells().map(|cell| cell..cell + 1)),
        }
    }

    fn copy_cells(
        &mut self,
        ground: Ground<'_>,
        ranges: impl Iterator<Item = Range<usize>> + Clone,
    ) {
        if self.has_costs {
            self.costs.copy_from(ground.prices.cells, ranges.clone());
        }
        if let Some(steps) = ground.steps_back {
            let copy = with_len(&mut self.steps_back, steps.len());
            ranges.for_each(|cells| copy[cells.clone()].copy_from_slice(&steps[cells]));
        }
    }

    #[inline(always)]
    pub fn get(&self) -> Ground<'_> {
        Ground {
            moves: self.moves,
            travel: self.travel,
            prices: Prices {
                cells: if self.has_costs {
                    self.costs.view()
                } else {
                    CellCosts::ZEROS
                },
                cheapest: self.cheapest,
                min_cost: 0,
                most_for_link: 0,
                diagonal: self.diagonal,
            },
            steps_back: self.has_steps.then_some(&self.steps_back),
        }
    }
}

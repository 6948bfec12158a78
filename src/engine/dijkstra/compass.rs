//! The moves out of a batch of cells, at the prices of a board whose costs are bytes.
//!
//! A move pays for the cell that it enters, so a straight step from a cell's parent is cheaper
//! than any way round. Moves back to the parent and to its straight neighbours can therefore be
//! left out. What remains are the five directions that lie ahead, or three of four.
//!
//! ```text
//! ·  ↑  ↗        ↖  ↑  ↗
//! P  ●  →        ·  ●  →
//! ·  ↓  ↘        P  ·  ↘
//! ```

use std::hint::select_unpredictable;

use super::batch::{Batch, Sieve};
use crate::answer::{Flow, Label};
use crate::engine::Walker;
use crate::grid::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::grid::Moves;

const CLOCKWISE: [Direction; 8] = [
    East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast,
];

/// The walker's moves in clockwise order, twice over, so that those ahead are always one slice.
pub struct Compass<'a> {
    points: [Point; 16],
    /// By the direction of the parent, the first point that lies ahead.
    first_ahead: [u8; 8],
    costs: &'a [u8],
}

#[derive(Clone, Copy)]
struct Point {
    offset: isize,
    /// What the move costs for each 1 that the cell does.
    unit: u64,
    bit: u8,
    back: u8,
}

impl<'a> Compass<'a> {
    /// Gives `None` unless the board's bytes are the prices, and none of them is 0.
    pub fn new(walker: &Walker<'a>) -> Option<Compass<'a>> {
        let costs = walker
            .byte_costs()
            .filter(|_| walker.closure.is_none() && walker.cheapest > 0)?;
        let is_four_way = walker.moves == Moves::Four;
        let points = std::array::from_fn(|place| {
            let direction = CLOCKWISE[(place << usize::from(is_four_way)) % 8];
            Point {
                offset: walker.board.cell_index().offset(direction),
                unit: walker.unit(direction),
                bit: direction.bit(),
                back: direction.opposite().bit(),
            }
        });
        // That is a right angle clockwise of the parent.
        let first_ahead = if is_four_way {
            [1, 2, 3, 0, 0, 0, 0, 0]
        } else {
            [2, 4, 6, 0, 3, 5, 7, 1]
        };
        Some(Compass {
            points,
            first_ahead,
            costs,
        })
    }

    /// Makes the moves, and gives the number of offers kept. The totals must be low.
    pub fn relax<L: Label>(&self, batch: Batch<'_>) -> usize {
        match (batch.walker.moves, batch.flow) {
            (Moves::Four, Flow::FromSources) => self.relax_ahead::<L, 3>(batch, |_, to| to),
            (Moves::Four, Flow::ToGoals) => self.relax_ahead::<L, 3>(batch, |from, _| from),
            (_, Flow::FromSources) => self.relax_ahead::<L, 5>(batch, |_, to| to),
            (_, Flow::ToGoals) => self.relax_ahead::<L, 5>(batch, |from, _| from),
        }
    }

    /// Of the two cells of a step of the search, `paid_for` picks the one whose cost it pays.
    #[inline(never)]
    fn relax_ahead<L: Label, const AHEAD: usize>(
        &self,
        batch: Batch<'_>,
        paid_for: impl Fn(usize, usize) -> usize,
    ) -> usize {
        let (board, allowed, cells) = (batch.walker.board, batch.walker.moves.table(), batch.cells);
        let mut sieve = Sieve::<L>::new(batch);
        let len = sieve.labels.costs.len();
        let (costs, neighbour_sets) = (&self.costs[..len], &board.neighbour_sets()[..len]);
        for from in cells.iter().map(|&cell| cell as usize) {
            let (here, parents) = (
                sieve.labels.costs[from] & !L::FLAGS,
                L::parents(&sieve.labels, from),
            );
            let exits = allowed[usize::from(neighbour_sets[from])];
            let mut offer_to = |point: &Point| {
                // An illegal move stays where it is, and so changes nothing.
                let cell = from.wrapping_add_signed(select_unpredictable(
                    exits & point.bit != 0,
                    point.offset,
                    0,
                ));
                sieve.offer(
                    cell,
                    here.plus(costs[paid_for(from, cell)].into(), point.unit),
                    point.back,
                );
            };
            let first = usize::from(self.first_ahead[parents.trailing_zeros() as usize % 8]) % 8;
            self.points[first..first + AHEAD]
                .iter()
                .for_each(&mut offer_to);
            // A source has every direction for a parent.
            if parents == !0 {
                self.points[first + AHEAD..first + 2 * (AHEAD - 1)]
                    .iter()
                    .for_each(offer_to);
            }
        }
        sieve.count
    }
}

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

use super::batch::{Batch, Offer};
use crate::answer::{EXPANDED, Flow};
use crate::engine::Walker;
use crate::grid::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::grid::Moves;
use crate::rules::{ONE, SQRT_2};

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
                unit: if walker.is_octile && direction.is_diagonal() {
                    SQRT_2
                } else {
                    ONE
                },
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

    /// Makes the moves, and gives the number of arrivals. `parents` has the directions that
    /// each cell is reached from, or all of them for a source. The totals must be low.
    pub fn relax(&self, batch: Batch<'_>, parents: &[u8]) -> usize {
        match (batch.walker.moves, batch.field) {
            (Moves::Four, None) => self.relax_ahead::<3, false>(batch, parents, |_, to| to),
            (Moves::Four, Some(Flow::FromSources)) => {
                self.relax_ahead::<3, true>(batch, parents, |_, to| to)
            }
            (Moves::Four, Some(Flow::ToGoals)) => {
                self.relax_ahead::<3, true>(batch, parents, |from, _| from)
            }
            (_, None) => self.relax_ahead::<5, false>(batch, parents, |_, to| to),
            (_, Some(Flow::FromSources)) => self.relax_ahead::<5, true>(batch, parents, |_, to| to),
            (_, Some(Flow::ToGoals)) => self.relax_ahead::<5, true>(batch, parents, |from, _| from),
        }
    }

    /// A step of the search costs what the cell does that `paid_for` picks of its two.
    #[inline(never)]
    fn relax_ahead<const AHEAD: usize, const KEEPS_TIES: bool>(
        &self,
        batch: Batch<'_>,
        parents: &[u8],
        paid_for: impl Fn(usize, usize) -> usize,
    ) -> usize {
        let (board, allowed) = (batch.walker.board, batch.walker.moves.table());
        let len = board.cell_index().len();
        let (labels, costs) = (&mut batch.labels[..len], &self.costs[..len]);
        let (parents, neighbour_sets) = (&parents[..len], &board.neighbour_sets()[..len]);
        let mut count = 0;
        for from in batch.cells.iter().map(|&cell| cell as usize) {
            let (here, exits) = (
                labels[from] & !EXPANDED,
                allowed[usize::from(neighbour_sets[from])],
            );
            let mut offer_to = |point: &Point| {
                let cell = from.wrapping_add_signed(point.offset);
                let label = here - u64::from(costs[paid_for(from, cell)]) * point.unit;
                let offer = Offer {
                    cell,
                    label,
                    back: point.back,
                    is_legal: exits & point.bit != 0,
                };
                let arrival = &mut batch.arrivals[count % batch.arrivals.len()];
                count += usize::from(offer.make::<KEEPS_TIES>(labels, arrival));
            };
            let first =
                usize::from(self.first_ahead[parents[from].trailing_zeros() as usize % 8]) % 8;
            self.points[first..first + AHEAD]
                .iter()
                .for_each(&mut offer_to);
            if parents[from] == !0 {
                self.points[first + AHEAD..first + 2 * (AHEAD - 1)]
                    .iter()
                    .for_each(offer_to);
            }
        }
        count
    }
}

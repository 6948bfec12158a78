//! The moves out of a batch of cells, at the prices of a user's closure.
//!
//! This is the only part of any engine that is compiled again for each closure.

use super::batch::{Batch, Offer};
use crate::answer::{EXPANDED, Flow};
use crate::grid::{Direction, Pos};
use crate::rules::{ONE, SQRT_2};

/// A label that is past every limit, and not marked as expanded.
const LEAST_LABEL: u64 = 2;
/// A price below this cannot make a low total overflow.
const ORDINARY_PRICES: u32 = 1 << 30;

/// A user's cost closure.
pub trait Closure {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32>;

    /// Makes the moves, and gives the number of arrivals.
    fn relax(&self, batch: Batch<'_>) -> usize;
}

impl<F: Fn(Pos, Pos) -> Option<u32>> Closure for F {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32> {
        self(from, to)
    }

    fn relax(&self, batch: Batch<'_>) -> usize {
        let costs = batch.walker.entry_costs();
        let alone = |from: Spot, to: Spot| self(from.pos, to.pos);
        let on_terrain = |from, to: Spot| Some(alone(from, to)?.max(costs.get(to.cell)));
        match (batch.walker.board.terrain(), batch.field) {
            (None, None) => relax::<false>(batch, alone),
            (None, Some(Flow::FromSources)) => relax::<true>(batch, alone),
            (Some(_), None) => relax::<false>(batch, on_terrain),
            (Some(_), Some(Flow::FromSources)) => relax::<true>(batch, on_terrain),
            // A step of this search is the reverse of a move.
            (_, Some(Flow::ToGoals)) => relax::<true>(batch, |from, to| on_terrain(to, from)),
        }
    }
}

/// A cell, by its position and by its number.
#[derive(Clone, Copy)]
struct Spot {
    pos: Pos,
    cell: usize,
}

#[inline(never)]
fn relax<const KEEPS_TIES: bool>(
    batch: Batch<'_>,
    price: impl Fn(Spot, Spot) -> Option<u32>,
) -> usize {
    let (walker, index) = (batch.walker, batch.walker.board.cell_index());
    let labels = &mut batch.labels[..index.len()];
    let neighbour_sets = &walker.board.neighbour_sets()[..index.len()];
    let (allowed, cheapest) = (walker.moves.table(), walker.cheapest);
    let diagonal = if walker.is_octile { SQRT_2 } else { ONE };
    // This many prices, from the cheapest up, need neither raising nor a test for overflow.
    let ordinary = ORDINARY_PRICES.saturating_sub(cheapest) * u32::from(batch.is_low);
    let mut count = 0;
    for cell in batch.cells.iter().map(|&cell| cell as usize) {
        let from = Spot {
            pos: index.pos(cell),
            cell,
        };
        let here = labels[cell] & !EXPANDED;
        Direction::each_unrolled(
            allowed[usize::from(neighbour_sets[cell])],
            #[inline(always)]
            |direction| {
                let cell = index.next(cell, direction);
                let Some(price) = price(
                    from,
                    Spot {
                        pos: from.pos.step(direction),
                        cell,
                    },
                ) else {
                    return;
                };
                let unit = if direction.is_diagonal() {
                    diagonal
                } else {
                    ONE
                };
                let label = if price.wrapping_sub(cheapest) < ordinary {
                    here - u64::from(price) * unit
                } else {
                    label_with_care(here, price.max(cheapest), unit)
                };
                let offer = Offer {
                    cell,
                    label,
                    back: direction.opposite().bit(),
                    is_legal: true,
                };
                let arrival = &mut batch.arrivals[count % batch.arrivals.len()];
                count += usize::from(offer.make::<KEEPS_TIES>(labels, arrival));
            },
        );
    }
    count
}

/// The label after a move. If the total overflows, it is the least, so that it is listed and reported.
#[cold]
#[inline]
fn label_with_care(here: u64, price: u32, unit: u64) -> u64 {
    here.saturating_sub(u64::from(price).saturating_mul(unit))
        .max(LEAST_LABEL)
}

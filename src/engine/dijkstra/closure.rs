//! The moves out of a batch of cells, at the prices of a user's closure.
//!
//! This is the only part of any engine that is compiled again for each closure.

use super::batch::{Batch, Sieve};
use crate::answer::{Flow, Label};
use crate::grid::{Direction, Pos};
use crate::rules::{Cost, ONE};

/// A user's cost closure.
pub trait Closure {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32>;

    /// Makes the moves, and gives the number of offers kept.
    fn relax(&self, batch: Batch<'_>) -> usize;
}

impl<F: Fn(Pos, Pos) -> Option<u32>> Closure for F {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32> {
        self(from, to)
    }

    fn relax(&self, batch: Batch<'_>) -> usize {
        if batch.table.encoding == u32::ENCODING {
            relax::<u32>(self, batch)
        } else {
            relax::<u64>(self, batch)
        }
    }
}

fn relax<L: Label>(closure: &impl Fn(Pos, Pos) -> Option<u32>, batch: Batch<'_>) -> usize {
    let costs = batch.walker.entry_costs();
    let on_terrain =
        |from: Spot, to: Spot| Some(closure(from.pos, to.pos)?.max(costs.get(to.cell)));
    match (batch.flow, batch.walker.board.terrain()) {
        (Flow::FromSources, None) => relax_at::<L>(batch, |from, to| closure(from.pos, to.pos)),
        (Flow::FromSources, Some(_)) => relax_at::<L>(batch, on_terrain),
        // A step of this search is the reverse of a move.
        (Flow::ToGoals, _) => relax_at::<L>(batch, |from, to| on_terrain(to, from)),
    }
}

/// A cell, by its position and by its number.
#[derive(Clone, Copy)]
struct Spot {
    pos: Pos,
    cell: usize,
}

#[inline(never)]
fn relax_at<L: Label>(batch: Batch<'_>, price: impl Fn(Spot, Spot) -> Option<u32>) -> usize {
    let (walker, index, cells) = (batch.walker, batch.walker.board.cell_index(), batch.cells);
    let neighbour_sets = &walker.board.neighbour_sets()[..index.len()];
    let (allowed, cheapest) = (walker.moves.table(), walker.cheapest);
    let diagonal = walker.unit(Direction::SouthEast);
    // This many prices, from the cheapest up, need neither raising nor a test for overflow.
    let ordinary =
        (L::GREATEST_COST.floor() / 4).saturating_sub(cheapest) * u32::from(batch.is_low);
    let mut sieve = Sieve::<L>::new(batch);
    for cell in cells.iter().map(|&cell| cell as usize) {
        let (from, here) = (
            Spot {
                pos: index.pos(cell),
                cell,
            },
            sieve.labels.costs[cell] & !L::FLAGS,
        );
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
                    here.plus(price, unit)
                } else {
                    plus_with_care(here, price.max(cheapest), unit)
                };
                sieve.offer(cell, label, direction.opposite().bit());
            },
        );
    }
    sieve.count
}

#[cold]
#[inline]
fn plus_with_care<L: Label>(here: L, price: u32, unit: u64) -> L {
    let total = Cost(
        here.cost()
            .0
            .saturating_add(u64::from(price).saturating_mul(unit)),
    );
    if total <= L::GREATEST_COST {
        L::new(total)
    } else {
        L::OVERFLOW
    }
}

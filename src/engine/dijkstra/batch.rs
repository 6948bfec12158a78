//! Expanding a batch of cells: list the moves out of them, price those, and keep the good ones.
//!
//! A priced move is an *offer* to the cell that it enters. Whether an offer is any good cannot be
//! predicted, so no loop here branches on that. It writes every offer at the end of its list, and
//! lets the list grow only if the offer counts.

use std::hint::select_unpredictable;

use super::{Search, Visit};
use crate::board::{Travel, Way};
use crate::engine::move_list::MoveList;
use crate::geometry::{Direction, Pos};
use crate::rules::ONE;

pub const BATCH: usize = MoveList::MOST_CELLS;
pub const MOST_MOVES: usize = 8 * BATCH;

/// What the loops hand to each other.
pub struct Batch {
    moves: MoveList,
    positions: [Pos; BATCH],
    /// What the closure said of each move.
    answers: [Option<u32>; MOST_MOVES],
    pub offers: [Visit; MOST_MOVES],
    pub estimates: [u64; MOST_MOVES],
}

impl Batch {
    pub fn boxed() -> Box<Batch> {
        Box::new(Batch {
            moves: MoveList::new(),
            positions: [Pos::default(); BATCH],
            answers: [None; MOST_MOVES],
            offers: [Visit::default(); MOST_MOVES],
            estimates: [0; MOST_MOVES],
        })
    }
}

impl Search<'_> {
    /// Makes the steps out of some `visits`. It lists the offers that improved their cells, and
    /// gives their number.
    pub(super) fn expand(&mut self, visits: &[Visit]) -> usize {
        self.list_moves(visits);
        if !self.has_parents {
            let offers = self.list_offers::<false>(visits);
            return self.take_offers::<false>(offers);
        }
        self.ask_closure(visits);
        let offers = self.list_offers::<true>(visits);
        self.take_offers::<true>(offers)
    }

    fn ask_closure(&mut self, visits: &[Visit]) {
        let batch = &mut *self.batch;
        let Some(closure) = self.walker.closure else {
            return batch.answers[..batch.moves.iter().len()].fill(Some(0));
        };
        for (pos, visit) in batch.positions.iter_mut().zip(visits) {
            *pos = self.moves.index.pos(visit.cell());
        }
        closure.ask_all(
            &batch.positions,
            &batch.moves,
            self.moves.travel,
            &mut batch.answers,
        );
    }

    /// Lists the moves that are worth making. A stale visit has none.
    #[inline(never)]
    fn list_moves(&mut self, visits: &[Visit]) {
        let Search { moves, walker, .. } = *self;
        let labels = self.labels.reborrow();
        let mut expanded = 0;
        let mut unless_stale = |visit: &Visit, moves: u8| {
            let is_fresh = labels.cost(visit.cell()) == visit.cost;
            expanded += usize::from(is_fresh);
            // A choice between bytes would be compiled as a branch.
            select_unpredictable(is_fresh, u32::from(moves), 0) as u8
        };
        if let Some(pruning) = self.pruning {
            let pruning = pruning.for_cells(labels.area());
            let moves = |visit: &Visit| {
                unless_stale(visit, pruning.moves(visit.cell(), visit.arrival as usize))
            };
            self.batch.moves.replace(visits.iter().map(moves));
        } else {
            // Leave out the neighbours that even the cheapest move would be of no use to.
            // Unless ties are kept, an offer must be lower, if only by the last fraction bit.
            let least_gain = if self.has_parents && self.keeps_ties {
                0
            } else {
                1
            };
            let least_step = u64::from(walker.prices.cheapest) * ONE + least_gain;
            let useful = |visit: &Visit| {
                let cell = visit.cell();
                let least = visit.cost.saturating_add(least_step);
                let may_gain = |direction| labels.cost(moves.index.next(cell, direction)) >= least;
                unless_stale(
                    visit,
                    moves.steps[cell] & Direction::select(walker.moves.directions(), may_gain),
                )
            };
            self.batch.moves.replace(visits.iter().map(useful));
        }
        self.width.count_expanded(expanded);
    }

    /// Lists the offers that are of use to their cells as those are now, and gives their number.
    /// This loop only reads the table, so that it can wait for many cells' costs at once.
    #[inline(never)]
    fn list_offers<const WITH_PARENTS: bool>(&mut self, visits: &[Visit]) -> usize {
        let Batch {
            moves,
            answers,
            offers,
            ..
        } = self.batch;
        let labels = self.labels.reborrow();
        let prices = self.walker.prices;
        let is_forward = self.moves.travel == Travel::Forward;
        let tie = u64::from(WITH_PARENTS && self.keeps_ties);
        let mut count = 0;
        for ((origin, direction), answer) in moves.iter().zip(answers) {
            let Some(asked) = (if WITH_PARENTS { *answer } else { Some(0) }) else {
                continue;
            };
            let from = &visits[origin];
            let to = from
                .cell()
                .wrapping_add_signed(self.offsets[direction.index()]);
            let way = Way::Step(direction);
            let price = prices.of_move(if is_forward { to } else { from.cell() }, way, asked);
            let cost = prices.add(from.cost, price, way);
            offers[count % MOST_MOVES] = Visit::new(to, cost, direction.index());
            count += usize::from(cost < labels.cost(to).saturating_add(tie));
        }
        count
    }

    /// Writes the first `count` offers in the table. Two may be to one cell, so not all are kept.
    #[inline(never)]
    fn take_offers<const WITH_PARENTS: bool>(&mut self, count: usize) -> usize {
        let offers = &mut self.batch.offers;
        let mut labels = self.labels.reborrow();
        let limit = self.walker.max_cost().0;
        let mut kept = 0;
        for at in 0..count.min(MOST_MOVES) {
            let offer = offers[at];
            if offer.cost > limit {
                self.met_limit = true;
                continue;
            }
            offers[kept % MOST_MOVES] = offer;
            let back = Direction::new(offer.arrival as usize).opposite().bit();
            kept += usize::from(match WITH_PARENTS {
                true => labels.improve_from(offer.cell(), offer.cost, back, self.keeps_ties),
                false => labels.improve(offer.cell(), offer.cost),
            });
        }
        kept
    }
}

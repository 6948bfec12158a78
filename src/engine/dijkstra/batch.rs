//! Expanding a batch of cells: list the moves out of them, price those, and keep the good ones.
//!
//! A priced move is an *offer* to the cell that it enters. Whether an offer is any good cannot be
//! predicted, so no loop here branches on that. It writes every offer at the end of its list, and
//! lets the list grow only if the offer counts.

use std::hint::select_unpredictable;

use super::{Search, Visit};
use crate::engine::Pricing;
use crate::engine::move_list::MoveList;
use crate::geometry::{Direction, Pos};
use crate::labels::{Flow, UNREACHED};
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
}

impl Batch {
    pub fn boxed() -> Box<Batch> {
        Box::new(Batch {
            moves: MoveList::new(),
            positions: [Pos::default(); BATCH],
            answers: [None; MOST_MOVES],
            offers: [Visit::default(); MOST_MOVES],
        })
    }
}

impl Search<'_> {
    /// Makes the moves out of some `visits`. It lists the offers that improved their cells, and
    /// gives their number.
    pub(super) fn expand(&mut self, visits: &[Visit]) -> usize {
        let Search { ground, flow, .. } = *self;
        self.list_moves(visits);
        if self.walker.pricing == Pricing::Arbitrary {
            self.ask_closure(visits);
            return match self.walker.board.terrain() {
                None => self.make_moves_with_parents(visits, |_, _| ground.cheapest),
                Some(_) => self.make_moves_with_parents(visits, |from, to| {
                    ground.price(flow.paid_cell(from, to))
                }),
            };
        }
        let offers = match (self.bytes, flow) {
            (Some(bytes), Flow::FromSources) => {
                self.list_offers(visits, |_, to, length| u64::from(bytes[to]) * length)
            }
            _ => self.list_offers(visits, |from, to, length| {
                u64::from(ground.price(flow.paid_cell(from, to)))
                    .checked_mul(length)
                    .unwrap_or_else(past_any_limit)
            }),
        };
        self.take_offers(offers)
    }

    /// Lists the moves that are worth making. A stale visit has none.
    #[inline(never)]
    fn list_moves(&mut self, visits: &[Visit]) {
        let Search { index, ground, .. } = *self;
        let table = self.table.reborrow();
        let mut expanded = 0;
        let mut unless_stale = |visit: &Visit, moves: u8| {
            let is_fresh = table.cost(visit.cell()) == visit.cost;
            expanded += usize::from(is_fresh);
            // A choice between bytes would be compiled as a branch.
            select_unpredictable(is_fresh, u32::from(moves), 0) as u8
        };
        if let Some(pruning) = self.pruning {
            let pruning = pruning.for_cells(table.area());
            let moves = |visit: &Visit| {
                unless_stale(visit, pruning.moves(visit.cell(), visit.arrival as usize))
            };
            self.batch.moves.replace(visits.iter().map(moves));
        } else {
            // Leave out the neighbours that even the cheapest move would be of no use to.
            let least_step = u64::from(ground.cheapest) * ONE + u64::from(!self.keeps_ties);
            let moves = |visit: &Visit| {
                let cell = visit.cell();
                let least = visit.cost.saturating_add(least_step);
                let may_gain = |direction| table.cost(index.next(cell, direction)) >= least;
                let useful = Direction::select(ground.moves.directions(), may_gain);
                unless_stale(visit, ground.exits[cell] & useful)
            };
            self.batch.moves.replace(visits.iter().map(moves));
        }
        self.width.count_expanded(expanded);
    }

    /// Lists the offers that beat what their cells have now, and gives their number. This loop
    /// only reads the table, so that it can wait for many cells' costs at once.
    #[inline(never)]
    fn list_offers(
        &mut self,
        visits: &[Visit],
        move_cost: impl Fn(usize, usize, u64) -> u64,
    ) -> usize {
        let Search {
            offsets, lengths, ..
        } = *self;
        let Batch { moves, offers, .. } = self.batch;
        let table = self.table.reborrow();
        let mut count = 0;
        for (origin, direction) in moves.iter() {
            let from = &visits[origin];
            let to = from.cell().wrapping_add_signed(offsets[direction.index()]);
            let step = move_cost(from.cell(), to, lengths[direction.index()]);
            let cost = from.cost.checked_add(step).unwrap_or_else(past_any_limit);
            offers[count % MOST_MOVES] = Visit::new(to, cost, direction.index());
            count += usize::from(cost < table.cost(to));
        }
        count
    }

    /// Writes the first `count` offers in the table. Two may be to one cell, so not all are kept.
    #[inline(never)]
    fn take_offers(&mut self, count: usize) -> usize {
        let offers = &mut self.batch.offers;
        let mut table = self.table.reborrow();
        let limit = self.walker.max_cost().0;
        let mut kept = 0;
        for at in 0..count.min(MOST_MOVES) {
            let offer = offers[at];
            if offer.cost > limit {
                self.met_limit = true;
                continue;
            }
            offers[kept % MOST_MOVES] = offer;
            kept += usize::from(table.improve(offer.cell(), offer.cost));
        }
        kept
    }

    fn ask_closure(&mut self, visits: &[Visit]) {
        let batch = &mut *self.batch;
        let Some(closure) = self.walker.closure else {
            return batch.answers[..batch.moves.iter().len()].fill(Some(0));
        };
        for (pos, visit) in batch.positions.iter_mut().zip(visits) {
            *pos = self.index.pos(visit.cell());
        }
        closure.ask_all(
            &batch.positions,
            &batch.moves,
            self.flow,
            &mut batch.answers,
        );
    }

    /// Prices the moves by the closure's answers, and writes each cell's parents with its cost.
    #[inline(never)]
    fn make_moves_with_parents(
        &mut self,
        visits: &[Visit],
        floor: impl Fn(usize, usize) -> u32,
    ) -> usize {
        let Search {
            keeps_ties,
            offsets,
            lengths,
            ..
        } = *self;
        let batch = &mut *self.batch;
        let mut table = self.table.reborrow();
        let limit = self.walker.max_cost().0;
        let backs = Direction::EIGHT.map(|direction| direction.opposite().bit());
        let mut count = 0;
        for ((origin, direction), answer) in batch.moves.iter().zip(&batch.answers) {
            let Some(asked) = *answer else { continue };
            let from = &visits[origin];
            let to = from.cell().wrapping_add_signed(offsets[direction.index()]);
            let price = asked.max(floor(from.cell(), to));
            let step = u64::from(price).checked_mul(lengths[direction.index()]);
            let cost = step.and_then(|step| step.checked_add(from.cost));
            let Some(cost) = cost.filter(|&cost| cost <= limit) else {
                self.met_limit |= table.cost(to) == UNREACHED;
                continue;
            };
            batch.offers[count % MOST_MOVES] = Visit::new(to, cost, direction.index());
            let back = backs[direction.index()];
            count += usize::from(table.improve_from(to, cost, back, keeps_ties));
        }
        count
    }
}

/// A cost that is too great, and yet an improvement on a cell that has not been reached.
#[cold]
fn past_any_limit() -> u64 {
    UNREACHED - 1
}

//! Expanding a batch of cells: list the moves out of them, price those, and keep the good ones.
//!
//! A priced move is an *offer* to the cell that it enters. Whether an offer is any good cannot be
//! predicted, so no loop here branches on that. It writes every offer at the end of its list, and
//! lets the list grow only if the offer counts.

use std::hint::select_unpredictable;

use super::{Search, Visit};
use crate::board::Travel;
use crate::engine::move_list::MoveList;
use crate::engine::walker::{Closure, Walker};
use crate::geometry::{Direction, Pos};
use crate::labels::Style;
use crate::rules::{ONE, add_move};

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
    /// Makes the steps out of some `visits`, queues the cells that they improve, and gives the
    /// number of visits.
    pub(super) fn expand(&mut self, visits: &[Visit]) -> usize {
        self.list_moves(visits);
        let offers = self.price_moves(visits);
        let improved = match self.style {
            Style::WithParents => self.take_offers(offers, || Style::WithParents),
            Style::WithFreeMoves => self.take_offers(offers, || Style::WithFreeMoves),
            _ => self.take_offers(offers, || Style::Costs),
        };
        self.open.push_all(&self.batch.offers[..improved]);
        visits.len()
    }

    /// Lists the offers of the moves, and gives their number. The commonest kinds of price get a
    /// loop of their own, which is a fifth quicker.
    #[inline(always)]
    fn price_moves(&mut self, visits: &[Visit]) -> usize {
        let Walker {
            prices,
            closure,
            terrain,
            ..
        } = *self.walker;
        let travel = self.moves.travel;
        let is_plain = closure.is_none() && self.style == Style::Costs;
        if is_plain && terrain.is_none() {
            return self.list_offers::<false>(visits, |_, _, _| Some(prices.cheapest));
        }
        match (prices.as_bytes().filter(|_| is_plain), travel) {
            (Some(bytes), Travel::Forward) => {
                self.list_offers::<false>(visits, |_, to, _| Some(bytes[to].into()))
            }
            (Some(bytes), Travel::Backward) => {
                self.list_offers::<false>(visits, |from, _, _| Some(bytes[from].into()))
            }
            (None, _) => {
                self.ask(closure, visits);
                self.list_offers::<true>(visits, |from, to, asked| {
                    Some(asked?.max(prices.of_cell(travel.as_walked(from, to)[1])))
                })
            }
        }
    }

    /// Notes what the `closure` says of each move. If there is none, nothing is asked for any.
    fn ask(&mut self, closure: Option<&dyn Closure>, visits: &[Visit]) {
        let batch = &mut *self.batch;
        let Some(closure) = closure else {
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
        let counts_ties = self.style == Style::WithFreeMoves
            || self.style == Style::WithParents && self.keeps_ties;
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
            // Unless ties count, an offer must be lower, if only by the last fraction bit.
            let useful = |visit: &Visit| {
                let cell = visit.cell();
                let least = add_move(visit.cost, walker.prices.cheapest, ONE)
                    .saturating_add((!counts_ties).into());
                let may_gain = |direction| labels.cost(moves.index.next(cell, direction)) >= least;
                unless_stale(
                    visit,
                    moves.steps[cell] & Direction::select(walker.moves.directions(), may_gain),
                )
            };
            self.batch.moves.replace(visits.iter().map(useful));
        }
        self.open.count_expanded(expanded);
    }

    /// Lists the offers that are of use to their cells as those are now, and gives their number.
    /// This loop only reads the table, so that it can wait for many cells' costs at once.
    ///
    /// `price` takes the cells that a move leaves and enters, and the closure's answer.
    #[inline(never)]
    fn list_offers<const LISTS_TIES: bool>(
        &mut self,
        visits: &[Visit],
        price: impl Fn(usize, usize, Option<u32>) -> Option<u32>,
    ) -> usize {
        let Search {
            offsets,
            extra_lengths,
            ..
        } = *self;
        let Batch {
            moves,
            answers,
            offers,
            ..
        } = self.batch;
        let labels = self.labels.reborrow();
        let mut count = 0;
        for ((origin, direction), answer) in moves.iter().zip(answers) {
            let from = &visits[origin];
            let to = from.cell().wrapping_add_signed(offsets[direction.index()]);
            let Some(price) = price(from.cell(), to, *answer) else {
                continue;
            };
            let cost = add_move(
                from.cost,
                price,
                ONE + u64::from(extra_lengths[direction.index()]),
            );
            offers[count % MOST_MOVES] = Visit::new(to, cost, direction.index());
            let known = labels.cost(to);
            count += usize::from(if LISTS_TIES {
                cost <= known
            } else {
                cost < known
            });
        }
        count
    }

    /// Writes the first `count` offers in the table. Two may be to one cell, so not all are kept.
    /// The `style` comes as a closure, so that each gets a loop of its own.
    #[inline(never)]
    fn take_offers(&mut self, count: usize, style: impl Fn() -> Style) -> usize {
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
            let direction = Direction::new(offer.arrival as usize);
            let parent = offer
                .cell()
                .wrapping_add_signed(-self.offsets[direction.index()]);
            kept += usize::from(labels.improve_by_step(
                style(),
                offer.cell(),
                offer.cost,
                direction,
                parent,
                self.keeps_ties,
            ));
        }
        kept
    }
}

//! Expanding cells one at a time, when too few wait to make a batch.
//!
//! That is so in a corridor, where each cell improves just one other. The search then goes straight
//! on to that one, without the queue. It may get ahead of its turn, which is safe, since a cell
//! that is improved later is expanded again.

use super::{Search, Visit};
use crate::board::{Move, Way};
use crate::engine::Targets;
use crate::geometry::Direction;

/// Up to so many visits are expanded one at a time.
pub const FEW: usize = 3;
/// This bounds the work that going ahead can waste.
const LONGEST_RUN: usize = 32;

impl Search<'_> {
    /// Makes the steps out of a `visit`, and on along any corridor. It queues the cells at which it
    /// stops, and gives the number by which it went ahead.
    #[inline(never)]
    pub(super) fn follow(&mut self, mut visit: Visit, targets: Option<&Targets<'_, '_>>) -> usize {
        let Search {
            moves,
            keeps_ties,
            has_parents,
            offsets,
            ..
        } = *self;
        let walker = *self.walker;
        let offers = &mut self.batch.offers;
        let mut labels = self.labels.reborrow();
        if labels.cost(visit.cell()) != visit.cost {
            return 0;
        }
        let mut expanded = 0;
        let improved = loop {
            let from = visit;
            let mut improved = 0;
            for direction in Direction::each(moves.steps[from.cell()]) {
                let to = from.cell().wrapping_add_signed(offsets[direction.index()]);
                let step = Move {
                    to,
                    way: Way::Step(direction),
                };
                if labels.cost(to) >= from.cost
                    && let Some(offer) = walker.offer(from.cell(), from.cost, step, moves.travel)
                    && offer.cost <= labels.cost(to)
                {
                    let back = direction.opposite().bit();
                    if offer.cost > walker.max_cost().0 {
                        self.met_limit = true;
                    } else if match has_parents {
                        true => labels.improve_from(to, offer.cost, back, keeps_ties),
                        false => labels.improve(to, offer.cost),
                    } {
                        visit = Visit::new(to, offer.cost, direction.index());
                        offers[improved] = visit;
                        improved += 1;
                    }
                }
            }
            expanded += 1;
            // Targets and far moves are seen to when their cells leave the queue.
            if improved != 1
                || expanded == LONGEST_RUN
                || targets.is_some_and(|targets| targets.includes(visit.cell()))
                || moves.has_far_moves_at(visit.cell())
            {
                break improved;
            }
        };
        drop(labels);
        self.queue_offers(improved);
        self.width.count_expanded(expanded);
        expanded - 1
    }
}

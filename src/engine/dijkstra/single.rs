//! Making moves one at a time, where there are too few for a batch.
//!
//! Those are seeds, far moves, and the moves along a corridor. There each cell improves just one
//! other, and the search goes straight on to that one, without the open list. It may get ahead of
//! its turn, which is safe, since a cell that is improved later is expanded again.

use super::{FROM_NOWHERE, Search, Visit};
use crate::bits::ones;
use crate::board::{Move, Way};
use crate::engine::Targets;
use crate::geometry::Direction;
use crate::labels::Offer;

/// Up to so many visits are expanded one at a time.
pub const FEW: usize = 3;
/// This bounds the work that going ahead can waste.
const LONGEST_RUN: usize = 32;

impl Search<'_> {
    /// Writes and queues a seed or the end of a far move, unless its cell is as cheap already.
    pub(super) fn accept(&mut self, offer: Offer) {
        if offer.cost > self.walker.max_cost().0 {
            self.met_limit |= self.labels.cost(offer.cell) > offer.cost;
        } else if self.labels.accept(offer, self.keeps_ties) {
            self.open
                .push_all(&[Visit::new(offer.cell, offer.cost, FROM_NOWHERE)]);
        }
    }

    /// Makes the far moves of some `visits`, and gives their number.
    #[inline]
    pub(super) fn make_far_moves(&mut self, visits: &[Visit]) -> usize {
        let Search { moves, walker, .. } = *self;
        let mut count = 0;
        if !moves.has_far_moves() {
            return count;
        }
        for visit in visits {
            if moves.has_far_moves_at(visit.cell()) && self.labels.cost(visit.cell()) == visit.cost
            {
                moves.each_far_move(visit.cell(), |next| {
                    count += 1;
                    if self.labels.cost(next.to) >= visit.cost
                        && let Some(offer) =
                            walker.offer(visit.cell(), visit.cost, next, moves.travel)
                    {
                        self.accept(offer);
                    }
                });
            }
        }
        count
    }

    /// Makes the steps out of a `visit`, and on along any corridor. It queues the cells at which it
    /// stops, and gives the number that it expanded.
    ///
    /// It prunes no move. A* that is on course may then bend wherever it needs to.
    #[inline(never)]
    pub(super) fn expand_one(&mut self, visit: Visit, targets: Option<&Targets<'_, '_>>) -> usize {
        let Search {
            moves,
            style,
            keeps_ties,
            walker,
            ..
        } = *self;
        let offers = &mut self.batch.offers;
        let mut labels = self.labels.reborrow();
        let (mut cell, mut cost) = (visit.cell(), visit.cost);
        if labels.cost(cell) != cost {
            return 0;
        }
        let mut expanded = 0;
        let improved = loop {
            let mut improved = 0;
            for index in ones(moves.steps[cell]) {
                let to = cell.wrapping_add_signed(self.offsets[index]);
                let direction = Direction::EIGHT[index];
                let step = Move {
                    to,
                    way: Way::Step(direction),
                };
                if labels.cost(to) >= cost
                    && let Some(offer) = walker.offer(cell, cost, step, moves.travel)
                {
                    if offer.cost > walker.max_cost().0 {
                        self.met_limit |= labels.cost(to) > offer.cost;
                    } else if labels
                        .improve_by_step(style, to, offer.cost, direction, cell, keeps_ties)
                    {
                        offers[improved] = Visit::new(to, offer.cost, index);
                        improved += 1;
                    }
                }
            }
            expanded += 1;
            let next = offers[0].cell();
            // Targets and far moves are seen to when their cells leave the open list.
            if improved != 1
                || !has_at_most_two(moves.steps[next])
                || expanded == LONGEST_RUN
                || targets.is_some_and(|targets| targets.includes(next))
                || moves.has_far_moves_at(next)
            {
                break improved;
            }
            (cell, cost) = (next, offers[0].cost);
        };
        drop(labels);
        self.open.push_all(&self.batch.offers[..improved]);
        self.open.count_expanded(expanded);
        expanded
    }
}

/// Whether a set has no more than two members. Each `x & (x - 1)` takes one away.
#[inline]
fn has_at_most_two(set: u8) -> bool {
    let rest = set & set.wrapping_sub(1);
    rest & rest.wrapping_sub(1) == 0
}

//! Dijkstra's search over states of (a cell, the kinds held), for any rules.

use super::points::{Kinds, Points};
use super::rival::{Failure, Puzzle, Rival};
use crate::answer::Path;
use crate::engine::queue::Buckets;
use crate::engine::{UNREACHED, Walker};
use crate::explore::table::{Place, StateTable};
use crate::grid::Direction;
use crate::rules::{Cost, ONE};

const WORK_PER_STATE: u64 = 12;

#[derive(Default)]
pub struct CellSearch {
    table: StateTable<u32, Entry>,
    /// A bucket for each whole cost. A state that improves within its bucket is expanded again.
    queue: Buckets<(Place, u64)>,
    /// The cost and the slot of the cheapest finished walk so far.
    best: Option<(u64, u32)>,
    /// How many states have been expanded.
    expanded: u64,
    failure: Failure,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    cost: u64,
    /// The slot of the state before. The start has its own.
    parent: u32,
}

impl Default for Entry {
    fn default() -> Entry {
        Entry {
            cost: UNREACHED,
            parent: 0,
        }
    }
}

impl Rival for CellSearch {
    fn begin(&mut self, Puzzle { walker, points, .. }: Puzzle<'_>) {
        let (start, held) = (points.list[0], points.list[0].keys & points.wanted);
        self.table.reset();
        self.queue.reset(0);
        let place = self.table.place(
            walker.board.blocks().numbering().number(start.pos),
            held as u32,
        );
        self.table.values[place.slot as usize] = Entry {
            cost: 0,
            parent: place.slot,
        };
        self.queue.push(0, (place, 0));
        self.best = points.is_finish(&start, held).then_some((0, place.slot));
        (self.expanded, self.failure) = (
            0,
            Failure {
                found: held,
                overflowed: false,
            },
        );
    }

    fn advance(
        &mut self,
        Puzzle {
            walker,
            points,
            tuning,
        }: Puzzle<'_>,
        work: u64,
    ) -> bool {
        while let Some(bucket) = self.queue.lowest() {
            // Only a move that costs less than this could lead to a cheaper walk.
            if self.best.is_some_and(|(best, _)| {
                best.saturating_sub(bucket * ONE) <= u64::from(walker.cheapest) * ONE
            }) {
                break;
            }
            while let Some(&(place, cost)) = self.queue.items().last() {
                if self.expanded >= work / WORK_PER_STATE
                    || self.table.reached > tuning.most_key_states
                {
                    return false;
                }
                self.queue.items().pop();
                if { self.table.values[place.slot as usize].cost } == cost {
                    self.expand(walker, points, place, cost);
                }
            }
        }
        true
    }

    fn retrace(&self, Puzzle { walker, .. }: Puzzle<'_>, path: &mut Path) -> Result<(), Failure> {
        let (cost, last) = self.best.ok_or(self.failure)?;
        let numbering = walker.board.blocks().numbering();
        let states = self.table.trace(last, |entry| entry.parent);
        path.extend_reversed(states.map(|(cell, _)| numbering.pos(cell)));
        path.pay(Cost(cost));
        Ok(())
    }
}

impl CellSearch {
    /// Most moves lead to a state that the cheapest of moves could not improve. Those are
    /// dropped before their cost or their cell is looked at.
    #[inline]
    fn expand(&mut self, walker: &Walker<'_>, points: &Points, place: Place, cost: u64) {
        let (numbering, (cell, held)) = (walker.board.blocks().numbering(), self.table.at(place));
        let (pos, least) = (
            numbering.pos(cell),
            cost.saturating_add(u64::from(walker.cheapest) * ONE),
        );
        self.expanded += 1;
        Direction::each_unrolled(
            walker.exits(pos),
            #[inline(always)]
            |direction| {
                let to = pos.step(direction);
                let known = self.table.cached(numbering.number(to), held);
                if known.is_some_and(|next| {
                    self.table.values[next.slot as usize].cost < least.saturating_add(1)
                }) {
                    return;
                }
                let Some(step) = walker.move_cost(pos, direction) else {
                    return;
                };
                let (point, held) = (
                    points.on_cell(walker.board.cell_index().cell(to)),
                    Kinds::from(held),
                );
                if point.is_some_and(|point| point.doors & !held != 0) {
                    return;
                }
                let label = Entry {
                    cost: cost.saturating_add(step),
                    parent: place.slot,
                };
                if label.cost > walker.budget().0 {
                    self.failure.overflowed = true;
                    return;
                }
                let now_held = held | point.map_or(0, |point| point.keys & points.wanted);
                let next = known.filter(|_| now_held == held).unwrap_or_else(|| {
                    self.failure.found |= now_held;
                    self.table.place(numbering.number(to), now_held as u32)
                });
                self.improve(
                    next,
                    label,
                    point.is_some_and(|point| points.is_finish(point, now_held)),
                );
            },
        );
    }

    #[inline(always)]
    fn improve(&mut self, place: Place, offer: Entry, is_finish: bool) {
        let (label, cost) = (&mut self.table.values[place.slot as usize], offer.cost);
        if cost < label.cost {
            self.table.reached += usize::from(label.cost == UNREACHED);
            *label = offer;
            self.queue.push(cost / ONE, (place, cost));
            if is_finish && self.best.is_none_or(|best| cost < best.0) {
                self.best = Some((cost, place.slot));
            }
        }
    }
}

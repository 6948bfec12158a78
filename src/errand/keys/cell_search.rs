//! Dijkstra's search over states of (a cell, the kinds held), which can pause and go on.

use super::points::{Kinds, Points};
use crate::answer::Path;
use crate::engine::queue::Buckets;
use crate::engine::{UNREACHED, Walker};
use crate::explore::table::{Place, StateTable};
use crate::grid::Direction;
use crate::rules::{Cost, ONE};

#[derive(Default)]
pub struct CellSearch {
    table: StateTable<u32, Label>,
    /// A bucket for each whole cost. A state that improves within its bucket is expanded again.
    queue: Buckets<(Place, u64)>,
    /// The cost and the slot of the cheapest finished walk so far.
    best: Option<(u64, u32)>,
    /// How many states have been expanded.
    pub expanded: usize,
    /// Every kind that some state holds.
    pub found: Kinds,
    /// Whether a total past the budget was dropped.
    pub overflowed: bool,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Label {
    cost: u64,
    /// The slot of the state before. The start has its own.
    parent: u32,
}

impl Default for Label {
    fn default() -> Label {
        Label {
            cost: UNREACHED,
            parent: 0,
        }
    }
}

impl CellSearch {
    pub fn begin(&mut self, walker: &Walker<'_>, points: &Points) {
        let (start, held) = (points.list[0], points.list[0].keys & points.wanted);
        self.table.reset();
        self.queue.reset(0);
        let place = self
            .table
            .place(walker.board.blocks().number(start.pos), held as u32);
        self.table.values[place.slot as usize] = Label {
            cost: 0,
            parent: place.slot,
        };
        self.queue.push(0, (place, 0));
        self.best = points.is_finish(&start, held).then_some((0, place.slot));
        (self.expanded, self.found, self.overflowed) = (0, held, false);
    }

    /// Goes on until it has expanded `quota` states in all, or has stored more than
    /// `most_states`. It says whether it has finished.
    pub fn advance(
        &mut self,
        walker: &Walker<'_>,
        points: &Points,
        quota: usize,
        most_states: usize,
    ) -> bool {
        while let Some(bucket) = self.queue.lowest() {
            // Only a move that costs less than this could lead to a cheaper walk.
            if self.best.is_some_and(|(best, _)| {
                best.saturating_sub(bucket * ONE) <= u64::from(walker.cheapest) * ONE
            }) {
                break;
            }
            while let Some(&(place, cost)) = self.queue.items().last() {
                if self.expanded >= quota || self.table.reached > most_states {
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

    #[inline]
    fn expand(&mut self, walker: &Walker<'_>, points: &Points, place: Place, cost: u64) {
        let (blocks, (cell, held)) = (walker.board.blocks(), self.table.at(place));
        let (pos, held) = (blocks.pos(cell), Kinds::from(held));
        self.expanded += 1;
        Direction::each_unrolled(
            walker.exits(pos),
            #[inline(always)]
            |direction| {
                let (to, Some(step)) = (pos.step(direction), walker.move_cost(pos, direction))
                else {
                    return;
                };
                let (total, point) = (
                    cost.saturating_add(step),
                    points.find(to).map(|place| &points.list[place]),
                );
                if point.is_some_and(|point| point.doors & !held != 0) {
                    return;
                }
                if total > walker.budget().0 {
                    self.overflowed = true;
                    return;
                }
                let now_held = held | point.map_or(0, |point| point.keys & points.wanted);
                let next = if now_held == held {
                    self.table.place_near((place, cell), blocks.number(to))
                } else {
                    self.found |= now_held;
                    self.table.place(blocks.number(to), now_held as u32)
                };
                let label = &mut self.table.values[next.slot as usize];
                if total < label.cost {
                    self.table.reached += usize::from(label.cost == UNREACHED);
                    *label = Label {
                        cost: total,
                        parent: place.slot,
                    };
                    self.queue.push(total / ONE, (next, total));
                    if point.is_some_and(|point| points.is_finish(point, now_held))
                        && self.best.is_none_or(|best| total < best.0)
                    {
                        self.best = Some((total, next.slot));
                    }
                }
            },
        );
    }

    /// Extends `path`, which is the start alone, by the best walk of a finished search, if it found one.
    pub fn retrace(&self, walker: &Walker<'_>, path: &mut Path) -> Option<()> {
        let (cost, last) = self.best?;
        let parent = |&slot: &u32| {
            Some(self.table.values[slot as usize].parent).filter(|&parent| parent != slot)
        };
        let slots = std::iter::successors(Some(last), parent);
        path.extend_reversed(
            slots.map(|slot| walker.board.blocks().pos(self.table.at_slot(slot).0)),
        );
        path.pay(Cost(cost));
        Some(())
    }
}

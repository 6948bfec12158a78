//! The right of way, by which a unit gets out of a corridor.
//!
//! Pushing another unit along a corridor is mostly right, since it comes to a fork and steps aside. But
//! it is *trapped* if the pusher's own goal comes first, and its guide does not lead on past that:
//!
//! ```text
//! b . . A B a .      A heads for a, and B for b. A would push B beyond a, and B would push A back.
//! # . # # # # #      So B gets the right of way, and pushes A out to the fork. There the two can pass.
//! ```
//!
//! A unit with the right of way chooses before all others, the oldest grant first. It walks out along
//! the corridor, and one step past the fork. It loses the right if it cannot go on.

use super::boards::Boards;
use super::guide::Guide;
use super::member::RightOfWay;
use super::units::Units;
use crate::engine::Graph;

/// A tick may look at this many cells for each unit, besides every cell twice. A long queue would otherwise
/// take time for its length squared.
const LOOKS_PER_UNIT: usize = 64;

/// Grants the right of way to the units that some `walkers` would trap. Gives those that have it and are
/// ready, the oldest grant first, and the number of cells that it looked at.
pub fn grant(
    boards: &Boards<'_>,
    units: &mut Units,
    walkers: impl Iterator<Item = usize>,
    now: u64,
) -> (Vec<usize>, usize) {
    let looks = 2 * boards.index.len() + LOOKS_PER_UNIT * units.len();
    let (mut looks_left, mut holders) = (looks, Vec::new());
    for slot in walkers {
        holders.extend(units[slot].right_of_way.map(|_| slot));
        let mut corridors = Corridors {
            boards,
            units,
            looks_left: &mut looks_left,
        };
        if let Some((trapped, right)) = corridors.trapped_by(slot, now) {
            units[trapped].right_of_way = Some(right);
            units[trapped].next_turn = units[trapped].ready_in();
            holders.extend((!units[trapped].moves_in(now)).then_some(trapped));
        }
    }
    holders.sort_by_key(|&slot| units[slot].right_of_way.map(|right| right.since));
    (holders, looks - looks_left)
}

struct Corridors<'a> {
    boards: &'a Boards<'a>,
    units: &'a Units,
    looks_left: &'a mut usize,
}

/// What lies beyond a cell, for a unit that enters it.
#[derive(PartialEq)]
enum Onward {
    DeadEnd,
    Only(usize),
    Fork,
}

impl Corridors<'_> {
    /// The slot of a unit that the one in this `slot` would trap, and the right of way that it needs.
    fn trapped_by(&mut self, slot: usize, now: u64) -> Option<(usize, RightOfWay)> {
        let (boards, pusher) = (self.boards, &self.units[slot]);
        let guide = &pusher.errand.guide;
        let (here, next) = (guide.ahead(0)?, guide.ahead(1)?);
        let trapped = self.units.slot_at(boards.index.pos(next))?;
        let (other, graph) = (&self.units[trapped], boards.of(&self.units[trapped]));
        // Two of one gathering trade their errands instead.
        if pusher.right_of_way.or(other.right_of_way).is_some()
            || other.gathering() == pusher.gathering()
            || boards.is_fixed(other)
            || leads_on(&other.errand.guide, guide)
            || guide
                .moves()
                .any(|(from, to)| self.onward(graph, from, to) == Onward::Fork)
        {
            return None;
        }
        graph.cost(next, here)?;
        // It is enough that either can step aside there.
        let steps = [boards.of(pusher), graph]
            .into_iter()
            .find_map(|graph| self.steps_to_fork(graph, next, here))?;
        let behind = match self.onward(graph, here, next) {
            Onward::Only(cell) => cell,
            _ => next,
        };
        Some((
            trapped,
            RightOfWay {
                since: now,
                steps_left: steps + 1,
                behind,
            },
        ))
    }

    /// The steps `from` a cell to a fork, if the corridor that goes on by its neighbour `first` has one.
    fn steps_to_fork(&mut self, graph: &Graph<'_>, from: usize, first: usize) -> Option<usize> {
        let (mut last, mut cell) = (from, first);
        for steps in 1.. {
            match self.onward(graph, last, cell) {
                Onward::Fork if *self.looks_left > 0 => return Some(steps),
                Onward::Only(next) if next != from => (last, cell) = (cell, next),
                _ => break,
            }
        }
        None
    }

    /// Once no looks are left, every cell counts as a fork.
    fn onward(&mut self, graph: &Graph<'_>, from: usize, cell: usize) -> Onward {
        *self.looks_left = self.looks_left.saturating_sub(1);
        let mut onward = if *self.looks_left > 0 {
            Onward::DeadEnd
        } else {
            Onward::Fork
        };
        let unit_on = |cell| self.units.at(self.boards.index.pos(cell));
        let is_shut = |cell| unit_on(cell).is_some_and(|member| self.boards.is_fixed(member));
        graph.each(cell, |next, _| {
            if onward != Onward::Fork && next != from && !is_shut(next) {
                onward = if onward == Onward::DeadEnd {
                    Onward::Only(next)
                } else {
                    Onward::Fork
                };
            }
        });
        onward
    }
}

/// Whether the guide of a `pushed` unit leads on past the end of its `pusher`'s, and not back.
fn leads_on(pushed: &Guide, pusher: &Guide) -> bool {
    let to_end = pusher.steps() - 1;
    pushed.ahead(to_end) == pusher.ahead(to_end + 1)
        && pushed.steps() > to_end
        && pushed.ahead(1) != pusher.ahead(0)
}

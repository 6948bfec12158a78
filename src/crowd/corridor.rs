//! The corridor rule of LaCAM* (Okumura, 2023).
//!
//! Pushing another unit along a corridor is mostly right, since it comes to a fork and steps aside.
//! That fails if the pusher's own goal comes first, and the other has to get past it:
//!
//! ```text
//! b . . A B a .      A heads for a, and B for b. A would push B beyond a, and B would push A back.
//! # . # # # # #      So A backs out to the fork and draws B after it. There the two can pass.
//! ```

use super::guide::{Guide, Ways};
use super::units::Units;
use crate::board::Travel;
use crate::geometry::Pos;

pub struct Corridors<'a> {
    pub ways: &'a Ways<'a>,
    pub units: &'a Units,
    /// How many more cells this tick may look at. A long queue would otherwise take time for its
    /// length squared.
    pub looks_left: &'a mut usize,
}

/// What lies beyond a cell, for a unit that enters it.
#[derive(PartialEq)]
enum Onward {
    DeadEnd,
    Only(usize),
    Fork,
}

impl Corridors<'_> {
    /// The unit that the one in this `slot` must let pass, by backing away from its next cell.
    pub fn partner(&mut self, slot: usize) -> Option<usize> {
        let Corridors { ways, units, .. } = *self;
        let guide = &units[slot].errand.guide;
        let (here, next) = (guide.ahead(0)?, guide.ahead(1)?);
        if self.onward(here, next) == Onward::Fork {
            return None;
        }
        // Two with the same goal trade their errands instead.
        let rival_on = |pos: Pos| {
            let other = units.slot_at(pos);
            other.filter(|&other| !units[other].is_held && units[other].goal != units[slot].goal)
        };
        // The unit that would be trapped may stand behind others, which must then back out too.
        let mut partner = None;
        if self.ends_in_corridor(guide, 1) {
            let is_free =
                |&(_, pos): &(usize, Pos)| units.slot_at(pos).is_some() && !units.is_held_at(pos);
            let mut line = guide
                .positions(ways)
                .enumerate()
                .skip(1)
                .take_while(is_free);
            let is_trapped = |(steps, pos)| {
                rival_on(pos)
                    .is_some_and(|other| !goes_farther(&units[other].errand.guide, 0, guide, steps))
            };
            partner = units
                .slot_at(ways.index.pos(next))
                .filter(|_| line.any(is_trapped));
        }
        // One that follows this unit in may have to go deeper, and should go first.
        ways.each(here, Travel::Backward, |behind, _| {
            partner = partner.or_else(|| {
                rival_on(ways.index.pos(behind)).filter(|&other| {
                    let follower = &units[other].errand.guide;
                    let follows =
                        follower.ahead(1) == Some(here) && follower.ahead(2) == Some(next);
                    follows
                        && !goes_farther(guide, 1, follower, 2)
                        && self.ends_in_corridor(follower, 2)
                })
            });
        });
        partner.filter(|_| self.has_fork_behind(next, here))
    }

    /// Whether a guide has no fork from so many `steps` ahead to its end.
    fn ends_in_corridor(&mut self, guide: &Guide, steps: usize) -> bool {
        let mut moves = guide.moves().skip(steps - 1);
        moves.all(|(from, to)| self.onward(from, to) != Onward::Fork && *self.looks_left > 0)
    }

    /// Whether a unit that backs away `from` a cell, starting on a neighbour, comes to a fork.
    fn has_fork_behind(&mut self, from: usize, start: usize) -> bool {
        let (mut last, mut cell) = (from, start);
        loop {
            match self.onward(last, cell) {
                Onward::Only(next) if next != from && *self.looks_left > 0 => {
                    (last, cell) = (cell, next)
                }
                onward => return onward == Onward::Fork,
            }
        }
    }

    fn onward(&mut self, from: usize, cell: usize) -> Onward {
        *self.looks_left = self.looks_left.saturating_sub(1);
        let mut onward = Onward::DeadEnd;
        self.ways.each(cell, Travel::Forward, |next, _| {
            if onward != Onward::Fork && next != from && !self.is_filled(next, cell) {
                onward = if onward == Onward::DeadEnd {
                    Onward::Only(next)
                } else {
                    Onward::Fork
                };
            }
        });
        onward
    }

    /// Whether a cell has a held unit, or is a niche with one that is at home there.
    fn is_filled(&self, cell: usize, mouth: usize) -> bool {
        let Some(slot) = self.units.slot_at(self.ways.index.pos(cell)) else {
            return false;
        };
        let member = &self.units[slot];
        let mut is_niche = member.errand.guide.steps() == 0;
        if is_niche {
            self.ways
                .each(cell, Travel::Forward, |next, _| is_niche &= next == mouth);
        }
        member.is_held || is_niche
    }
}

/// Whether the guide of a `pushed` unit leads on past the end of its `pusher`'s. The two come to the same
/// cell after so many steps of each.
fn goes_farther(pushed: &Guide, pushed_steps: usize, pusher: &Guide, pusher_steps: usize) -> bool {
    let to_end = pushed_steps + pusher.steps() - pusher_steps;
    pushed.ahead(to_end) == pusher.ahead(pusher.steps()) && pushed.steps() > to_end
}

//! The corridor rule of LaCAM* (Okumura, 2023).
//!
//! Pushing another unit along a corridor is mostly right, since it comes to a fork and steps aside.
//! That fails if the pusher's own goal comes first, and the other has to get past it:
//!
//! ```text
//! b . . A B a .      A would push B beyond a, and B would then push A back. So A backs out to
//! # . # # # # #      the fork instead and draws B after it. There the two can pass.
//! ```

use super::guide::{Guide, Ways};
use super::units::Units;
use crate::board::Travel;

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
        let rival_on = |cell: usize| {
            let other = units.slot_at(ways.index.pos(cell));
            other.filter(|&other| !units[other].is_held && units[other].goal != units[slot].goal)
        };
        let mut partner = rival_on(next)
            .filter(|&other| self.would_trap(guide, 1, &units[other].errand.guide, 0));
        // One that follows this unit in may have to go deeper, and should go first.
        ways.each(here, Travel::Backward, |behind, _| {
            partner = partner.or_else(|| {
                rival_on(behind).filter(|&other| {
                    let follower = &units[other].errand.guide;
                    let follows =
                        follower.ahead(1) == Some(here) && follower.ahead(2) == Some(next);
                    follows && self.would_trap(follower, 2, guide, 1)
                })
            });
        });
        partner.filter(|_| self.has_fork_behind(next, here))
    }

    /// Whether a `pusher` would come to its goal before any fork, with another unit still `pushed`
    /// ahead of it that does not want to be there. Their guides meet after so many steps of each.
    fn would_trap(
        &mut self,
        pusher: &Guide,
        pusher_steps: usize,
        pushed: &Guide,
        pushed_steps: usize,
    ) -> bool {
        let to_goal = pushed_steps + pusher.steps() - pusher_steps;
        let goes_farther =
            pushed.ahead(to_goal) == pusher.ahead(pusher.steps()) && pushed.steps() > to_goal;
        let mut moves = pusher
            .cells()
            .zip(pusher.cells().skip(1))
            .skip(pusher_steps - 1);
        !goes_farther
            && moves.all(|(from, to)| self.onward(from, to) != Onward::Fork && *self.looks_left > 0)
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

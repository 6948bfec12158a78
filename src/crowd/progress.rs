//! Noticing that a unit comes no nearer, and what it then tries.
//!
//! Nearness is counted in steps of the guide, since a free move lowers no cost. A unit *stalls* in each
//! tick in which it does not follow its guide. It sets a *record* when it is nearer than it has ever been.
//!
//! **Why every run ends.** Between orders and edits, only a record clears the count of stalls, and there
//! can be only so many records. After the last, each unit comes to rest or counts on until it is stuck.

use super::guide::Ways;
use super::local::REACH;
use super::units::{Errand, Member, Want};

/// A unit checks for a held one on its guide after 2 stalls, then 4, and so on up to this many,
/// and again after as many more. If there is none, it then wanders.
pub const PATIENCE: u32 = 32;
const FIRST_CHECK: u32 = 2;
const STUCK_AFTER: u32 = 512;
/// Each time, a unit wanders a step farther. After this many times, it begins again with two steps.
const WANDER_LENGTHS: u32 = 12;
/// A unit that has been pushed back by two steps may have a better way by now. A long guide is dear
/// to plan again, so it takes one more step for every so many of its own.
const STEPS_PER_SETBACK: usize = 32;

impl Member {
    /// Takes note that it is about to move `to` a cell, or to stay on it. Says whether that is a record.
    pub fn note_move(&mut self, ways: &Ways<'_>, to: usize) -> bool {
        let target = self.target();
        let errand = &mut self.errand;
        let Some(here) = errand.guide.ahead(0) else {
            return false;
        };
        let has_followed = errand.guide.ahead(1) == Some(to);
        if to != here {
            errand.guide.follow(ways, to);
            errand.progress.last_cell = here;
        }
        // Progress is measured only on a guide that is up to date.
        if errand.awaits_guide() {
            return false;
        }
        let steps = errand.guide.steps();
        errand.avoids_held_until.take_if(|until| steps <= *until);
        let Some(end) = errand.guide.end(ways) else {
            errand.wants = Some(Want::Guide);
            return errand.progress.note_tick(usize::MAX, false);
        };
        if steps < REACH && end != target {
            errand.plan_again();
            return false;
        }
        if errand.guide.setback() >= 2 + steps / STEPS_PER_SETBACK {
            errand.wants = Some(Want::Guide);
        }
        errand.progress.note_tick(steps, has_followed || steps == 0)
    }
}

impl Errand {
    /// Asks for a detour if the unit `is_held_up` by a held one. If not, it wanders once it has lost patience.
    pub fn try_something_else(&mut self, is_held_up: bool) {
        let times = self.progress.stalled / PATIENCE;
        if is_held_up {
            self.wants.get_or_insert(Want::Detour);
        } else if times > 0 {
            self.progress.wander = 2 + times % WANDER_LENGTHS;
        }
    }
}

#[derive(Clone, Copy)]
pub struct Progress {
    fewest_steps: usize,
    pub stalled: u32,
    next_check: u32,
    /// It is not stuck while it waits so many ticks to take a detour.
    detour_wait: u32,
    /// For so many more ticks it takes pseudo-random steps, which breaks any circle of pushes.
    pub wander: u32,
    /// The cell that it came from, which it does not wander straight back to.
    pub last_cell: usize,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            fewest_steps: usize::MAX,
            stalled: 0,
            next_check: FIRST_CHECK,
            detour_wait: 0,
            wander: 0,
            last_cell: 0,
        }
    }
}

impl Progress {
    pub fn is_stuck(&self) -> bool {
        self.stalled >= STUCK_AFTER.saturating_add(self.detour_wait)
    }

    /// Takes note of a tick after which so many `steps` are left. Says whether that is a record.
    fn note_tick(&mut self, steps: usize, has_followed_guide: bool) -> bool {
        self.wander = self.wander.saturating_sub(1);
        if !has_followed_guide {
            self.stall();
        }
        let is_record = steps < self.fewest_steps;
        if is_record {
            self.fewest_steps = steps;
            self.clear_stalls();
        }
        is_record
    }

    pub fn stall(&mut self) {
        self.stalled = self.stalled.saturating_add(1);
    }

    pub fn clear_stalls(&mut self) {
        *self = Progress {
            fewest_steps: self.fewest_steps,
            ..Progress::default()
        };
    }

    /// Says whether it is time to check why it stalls, and if so sets the time of the next check.
    pub fn take_due_check(&mut self) -> bool {
        let is_due = self.stalled >= self.next_check;
        if is_due {
            self.next_check = self.stalled.saturating_add(self.stalled.min(PATIENCE));
        }
        is_due
    }

    /// Says whether it has waited long enough to take a detour that is worth so many `ticks`.
    pub fn has_waited(&mut self, ticks: u32) -> bool {
        self.detour_wait = self.detour_wait.max(ticks);
        if ticks > self.stalled {
            self.next_check = self.next_check.min(ticks);
        }
        ticks <= self.stalled
    }
}

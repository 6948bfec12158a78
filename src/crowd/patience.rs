//! How long a unit has been under way, and how long it has come no nearer.
//!
//! This belongs to the unit. A new order or guide does not clear it, or a chaser that is sent anew in
//! every tick would never get past anybody.
//!
//! **Why every run ends.** Between orders and edits, stalls are cleared only if some unit sets a
//! [record](super::errand::Headway), and there can be only so many of those. After the last, each unit
//! comes to rest or counts on until it is stuck.

use std::cmp::Reverse;

/// Whenever a unit has stalled so many more times, it wanders.
const STALLS_TO_WANDER: u32 = 32;
const STEPS_TO_WANDER: u32 = 6;
const STALLS_UNTIL_STUCK: u32 = 512;
/// A unit that is shut out has nothing to try, and says so sooner.
const STALLS_IF_SHUT_OUT: u32 = 12;

/// On one trip, a unit turns to the same short cut only so many times. A door that opens and shuts
/// could otherwise keep it walking to and fro for ever.
const TRIES_OF_SHORT_CUT: u32 = 2;

/// The least chooses first: the unit that set off earliest and, of those, the one that had farthest to go.
pub type Priority = (u64, Reverse<usize>);

#[derive(Clone, Copy, Default)]
pub struct Patience {
    /// It has none from when it arrives until it sets off again.
    priority: Option<Priority>,
    stalls: u32,
    /// Those of its stalls that came before its last order, or before an edit changed its way.
    excused: u32,
    /// No stall counts before this tick.
    next_stall_at: u64,
    /// For so many more turns it takes pseudo-random steps, which breaks any circle of pushes.
    wander: u32,
    /// The name of the last short cut that has opened on this trip, and how many times it has.
    short_cut: Option<u64>,
    openings: u32,
}

impl Patience {
    /// Its priority. If it has none, it sets off `now`, with so many `steps` to go.
    pub fn set_off(&mut self, now: u64, steps: usize) -> Priority {
        *self.priority.get_or_insert((now, Reverse(steps)))
    }

    /// Takes note that it stands on its target. It is no sign of being stuck to have made way for
    /// units that are getting somewhere, as they were in the tick of the `last_record`.
    pub fn arrive(&mut self, last_record: u64) {
        self.short_cut = None;
        if let Some((since, _)) = self.priority.take()
            && since <= last_record
        {
            self.clear_stalls();
        }
    }

    pub fn clear_stalls(&mut self) {
        (self.stalls, self.excused, self.next_stall_at, self.wander) = (0, 0, 0, 0);
    }

    /// Takes note that a short cut with this `name` has opened, and says whether it is still worth turning to.
    pub fn tries_short_cut(&mut self, name: u64) -> bool {
        let is_same = self.short_cut.replace(name) == Some(name);
        self.openings = if is_same {
            self.openings.saturating_add(1)
        } else {
            1
        };
        self.openings <= TRIES_OF_SHORT_CUT
    }

    pub fn excuse_stalls(&mut self) {
        self.excused = self.stalls;
    }

    /// Counts a stall, unless the last one lasts until after `now`. This one lasts `until` a tick.
    pub fn stall(&mut self, now: u64, until: u64) {
        if now >= self.next_stall_at {
            self.next_stall_at = until;
            self.stalls = self.stalls.saturating_add(1);
            if self.stalls.is_multiple_of(STALLS_TO_WANDER) {
                self.wander = STEPS_TO_WANDER;
            }
        }
    }

    pub fn end_turn(&mut self) {
        self.wander = self.wander.saturating_sub(1);
    }

    pub fn wanders(&self) -> bool {
        self.wander > 0
    }

    /// Whether it has waited so long that it may push others over a ledge.
    pub fn is_lost(&self) -> bool {
        self.stalls >= STALLS_TO_WANDER
    }

    pub fn is_stuck(&self, is_shut_out: bool) -> bool {
        self.stalls - self.excused
            >= if is_shut_out {
                STALLS_IF_SHUT_OUT
            } else {
                STALLS_UNTIL_STUCK
            }
    }
}

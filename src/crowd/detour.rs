//! Going round held units, once waiting for them has cost more than that does.
//!
//! A detour is searched for on the *walled* board, where held units are walls. It comes back to the
//! unit's guide some way ahead, so that the search stays small.

use super::guide::Ways;
use super::local::REACH;
use super::units::{Errand, Member};
use crate::answer::Path;
use crate::board::Board;
use crate::geometry::Pos;
use crate::rules::ONE;

/// However dear a detour is, a unit waits at most this many ticks longer than it has steps.
const LONGEST_EXTRA_WAIT: usize = 256;

impl Member {
    /// Where a detour should come back to its guide. The longer it has waited, the farther on that is.
    pub fn end_of_detour(&self, ways: &Ways<'_>, walled: &Board) -> Pos {
        let least_steps = 2 * REACH + self.errand.progress.stalled as usize;
        let mut later = self.errand.guide.positions(ways).skip(least_steps);
        later
            .find(|&pos| walled.is_passable(pos))
            .unwrap_or(self.target())
    }
}

impl Errand {
    /// Takes a `detour`, if the unit has waited for longer than that adds.
    pub fn offer_detour(&mut self, ways: &Ways<'_>, detour: &Path) {
        let Some(steps) = self
            .guide
            .positions(ways)
            .position(|pos| pos == detour.end())
        else {
            return;
        };
        let replaced = self.guide.cost_of_first(ways, steps).unwrap_or(0);
        let extra = detour.cost().0.saturating_sub(replaced);
        // A tick of waiting costs what a typical step does.
        let wait = extra / ONE / u64::from(ways.walker.typical_price().max(1));
        let wait = wait.min((detour.steps() + LONGEST_EXTRA_WAIT) as u64);
        if self.progress.has_waited(wait as u32) {
            self.avoids_held_until = Some(self.guide.steps() - steps);
            let reversed = detour.positions().iter().rev().skip(1);
            self.guide
                .take_detour(steps, reversed.map(|&pos| ways.index.cell(pos)), extra);
        }
    }
}

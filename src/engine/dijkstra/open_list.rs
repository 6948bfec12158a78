//! The cells that wait to be expanded, and which of them go next.
//!
//! A cell waits under its *key*: its cost, plus the estimate if there is one. The list is a row of
//! buckets, each for a range of keys, and a bucket is not sorted:
//!
//! ```text
//! keys     4 to 5          5 to 6    6 to 7
//! cells    4.8  4.0  4.4   5.2       6.4  6.0
//! ```

use super::Visit;
use super::batch::MOST_MOVES;
use super::width::BucketWidth;
use crate::engine::{Estimate, Walker};
use crate::queue::Buckets;
use crate::rules::ONE;
use crate::scratch::with_len;

/// A* takes only the newest few cells of a bucket, which are those nearest the goal. Taking more
/// would waste work where many paths are equally good.
const NEWEST_FEW: usize = 24;
/// Where most cells are the cheapest, A* may well go straight to its goal. So it takes the newest cell
/// alone, until it has reached this many for each step that it is sure to need.
const CELLS_PER_STEP: usize = 8;

/// The memory of an open list.
#[derive(Default)]
pub struct Storage {
    buckets: Buckets<Visit>,
    /// The visits that have left the buckets without being expanded.
    set_aside: Vec<Visit>,
    estimates: Vec<u64>,
}

pub struct OpenList<'a> {
    storage: &'a mut Storage,
    estimate: Option<&'a Estimate<'a>>,
    pub width: BucketWidth,
    /// No cell with this key or a greater one is of use.
    useless_from: u64,
    /// How many cells are taken at a time, once so many have been reached.
    most_at_a_time: usize,
    cells_on_course: usize,
}

impl<'a> OpenList<'a> {
    pub fn new(
        storage: &'a mut Storage,
        walker: &Walker<'_>,
        estimate: Option<&'a Estimate<'a>>,
    ) -> OpenList<'a> {
        storage.buckets.reset(0);
        storage.set_aside.clear();
        let cheapest = walker.prices.cheapest;
        let typical = walker.typical_price();
        // A* finds many cells with much the same key, so its buckets fill even if they are narrow.
        // On the cheapest ground, half that width keeps out an octile step that strays from the course.
        let width = match estimate {
            Some(_) => {
                (u64::from(cheapest.max(1)) * ONE)
                    >> u32::from(walker.is_octile && typical == cheapest)
            }
            None => u64::from(typical.max(1)) * ONE,
        };
        // Among free moves the oldest go first, so that a path does not wander.
        let aim = estimate.filter(|_| cheapest > 0);
        let least_steps = aim
            .filter(|_| typical == cheapest)
            .map_or(0, |aim| aim.at_start / ONE / u64::from(cheapest));
        OpenList {
            storage,
            estimate,
            width: BucketWidth::new(width),
            useless_from: walker.limit.map_or(u64::MAX, |limit| limit.0 + 1),
            most_at_a_time: aim.map_or(usize::MAX, |_| NEWEST_FEW),
            cells_on_course: CELLS_PER_STEP.saturating_mul(least_steps as usize),
        }
    }

    /// Takes note that the targets have no use for a greater `cost`. A* wants just one cheapest
    /// goal, so it has none for an equal cost either.
    pub fn stop_beyond(&mut self, cost: u64) {
        let useless = cost + u64::from(self.estimate.is_none());
        self.useless_from = self.useless_from.min(useless);
    }

    /// Adds up to [`MOST_MOVES`] visits.
    #[inline(never)]
    pub fn push_all(&mut self, visits: &[Visit]) {
        let Storage {
            buckets, estimates, ..
        } = self.storage;
        let width = self.width;
        let Some(estimate) = self.estimate else {
            return buckets.push_all(visits.iter().map(|visit| (width.bucket(visit.cost), visit)));
        };
        let estimates = with_len(estimates, MOST_MOVES);
        estimate.fill(visits.iter().map(|visit| visit.cell()), estimates);
        // An estimate may fall by more than a move costs. The parent's key is a bound all the same.
        let current = buckets.current();
        let bucket = |visit: &Visit, left: u64| width.bucket(key(visit, left)).max(current);
        buckets.push_all(
            visits
                .iter()
                .zip(estimates)
                .map(|(visit, left)| (bucket(visit, *left), visit)),
        );
    }

    /// Moves the next visits to `taken`, and says whether any useful ones were left. The search has
    /// `reached` so many cells.
    #[inline]
    pub fn take(&mut self, reached: usize, taken: &mut Vec<Visit>) -> bool {
        taken.clear();
        let Some(bucket) = self.storage.buckets.lowest() else {
            return false;
        };
        let lowest_key = self.width.lowest_key(bucket);
        if lowest_key >= self.useless_from {
            return false;
        }
        if self.width.review(lowest_key, reached) {
            self.sort_anew(lowest_key);
            return true;
        }
        let waiting = self.storage.buckets.items();
        let most = if reached < self.cells_on_course {
            1
        } else {
            self.most_at_a_time
        };
        let first = waiting.len().saturating_sub(most);
        taken.extend_from_slice(&waiting[first..]);
        waiting.truncate(first);
        if let Some(estimate) = self.estimate
            && bucket == self.width.bucket(self.useless_from)
        {
            let is_useless =
                |visit: &mut Visit| key(visit, estimate.at(visit.cell())) >= self.useless_from;
            self.storage
                .set_aside
                .extend(taken.extract_if(.., is_useless));
        }
        true
    }

    /// Empties the list, and gives every visit that it has not handed out.
    pub fn drain(&mut self) -> &mut Vec<Visit> {
        let Storage {
            buckets, set_aside, ..
        } = self.storage;
        buckets.drain_into(set_aside);
        set_aside
    }

    /// Sorts the waiting cells into buckets of a new width.
    #[cold]
    fn sort_anew(&mut self, lowest_key: u64) {
        let mut waiting = std::mem::take(self.drain());
        self.storage.buckets.reset(self.width.bucket(lowest_key));
        waiting
            .chunks(MOST_MOVES)
            .for_each(|visits| self.push_all(visits));
        waiting.clear();
        self.storage.set_aside = waiting;
    }
}

/// The key of a visit that has so much `left` to pay. Even the greatest is of use, unless there is a limit.
#[inline(always)]
fn key(visit: &Visit, left: u64) -> u64 {
    visit.cost.saturating_add(left).min(u64::MAX - 1)
}

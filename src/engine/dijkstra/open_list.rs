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

/// What an open list holds. A search that has paused is taken up again from this.
#[derive(Clone, Default)]
pub struct Waiting {
    buckets: Buckets<Visit>,
    width: BucketWidth,
    /// Whether the buckets go by costs alone.
    pub is_by_cost: bool,
    /// The visits that have left the buckets without being expanded.
    set_aside: Vec<Visit>,
    estimates: Vec<u64>,
}

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.buckets.is_empty() && self.set_aside.is_empty()
    }

    /// Takes out every visit.
    pub fn drain(&mut self) -> std::vec::Drain<'_, Visit> {
        self.buckets.drain_into(&mut self.set_aside);
        self.set_aside.drain(..)
    }

    /// Empties the list, and fits it to a search.
    pub fn reset(&mut self, walker: &Walker<'_>, is_by_cost: bool) {
        let cheapest = walker.prices.cheapest;
        let typical = walker.typical_price();
        // A* finds many cells with much the same key, so its buckets fill even if they are narrow.
        // On the cheapest ground, half that width keeps out an octile step that strays from the course.
        self.width = BucketWidth::new(match is_by_cost {
            true => u64::from(typical.max(1)) * ONE,
            false => {
                (u64::from(cheapest.max(1)) * ONE)
                    >> u32::from(walker.is_octile && typical == cheapest)
            }
        });
        self.is_by_cost = is_by_cost;
        self.buckets.reset(0);
        self.set_aside.clear();
    }
}

pub struct OpenList<'a> {
    waiting: &'a mut Waiting,
    pub estimate: Option<&'a Estimate<'a>>,
    /// No cell with this key or a greater one is of use.
    useless_from: u64,
    /// How many cells are taken at a time, once so many have been reached.
    most_at_a_time: usize,
    cells_on_course: usize,
}

impl<'a> OpenList<'a> {
    pub fn new(
        waiting: &'a mut Waiting,
        walker: &Walker<'_>,
        estimate: Option<&'a Estimate<'a>>,
    ) -> OpenList<'a> {
        let cheapest = walker.prices.cheapest;
        // Among free moves the oldest go first, so that a path does not wander.
        let aim = estimate.filter(|_| cheapest > 0);
        let least_steps = aim
            .filter(|_| walker.typical_price() == cheapest)
            .map_or(0, |aim| aim.at_start / ONE / u64::from(cheapest));
        OpenList {
            waiting,
            estimate,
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
        let width = self.waiting.width;
        let Waiting {
            buckets, estimates, ..
        } = self.waiting;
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
        let Some(bucket) = self.waiting.buckets.lowest() else {
            return false;
        };
        let lowest_key = self.waiting.width.lowest_key(bucket);
        if lowest_key >= self.useless_from {
            return false;
        }
        if self.waiting.width.review(lowest_key, reached) {
            self.sort_anew(lowest_key);
            return true;
        }
        let bucketful = self.waiting.buckets.items();
        let most = if reached < self.cells_on_course {
            1
        } else {
            self.most_at_a_time
        };
        let first = bucketful.len().saturating_sub(most);
        taken.extend_from_slice(&bucketful[first..]);
        bucketful.truncate(first);
        if let Some(estimate) = self.estimate
            && bucket == self.waiting.width.bucket(self.useless_from)
        {
            let is_useless =
                |visit: &mut Visit| key(visit, estimate.at(visit.cell())) >= self.useless_from;
            self.waiting
                .set_aside
                .extend(taken.extract_if(.., is_useless));
        }
        true
    }

    #[inline]
    pub fn count_expanded(&mut self, cells: usize) {
        self.waiting.width.count_expanded(cells);
    }

    /// Sorts the waiting cells into buckets of a new width.
    #[cold]
    fn sort_anew(&mut self, lowest_key: u64) {
        let mut visits = std::mem::take(&mut self.waiting.set_aside);
        self.waiting.buckets.drain_into(&mut visits);
        self.waiting
            .buckets
            .reset(self.waiting.width.bucket(lowest_key));
        self.push_many(&visits);
        visits.clear();
        self.waiting.set_aside = visits;
    }

    /// Adds any number of visits.
    pub fn push_many(&mut self, visits: &[Visit]) {
        visits
            .chunks(MOST_MOVES)
            .for_each(|visits| self.push_all(visits));
    }
}

/// The key of a visit that has so much `left` to pay. Even the greatest is of use, unless there is a limit.
#[inline(always)]
fn key(visit: &Visit, left: u64) -> u64 {
    visit.cost.saturating_add(left).min(u64::MAX - 1)
}

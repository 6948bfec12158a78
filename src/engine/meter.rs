//! Counting the work of a search, so that it can be stopped.
//!
//! *Work* is counted in eighths of a point, a few nanoseconds each. An engine counts it once for each
//! batch or bucket, which costs it one addition and one comparison.

use crate::answer::Cause;

/// A point of the user's budget, which is about the time that A* takes over one cell.
pub const POINT: usize = 8;
/// A far move reads and writes memory that is seldom in the cache.
pub const FAR_MOVE_WORK: usize = 6 * POINT;

/// The first look at whether a search is hopeless comes at once, the second after this much
/// work, and each later one after [`LOOK_FACTOR`] times as much.
const SECOND_LOOK: u64 = 512 * POINT as u64;
const LOOK_FACTOR: u64 = 8;

/// Why a search has stopped before it was finished.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// Its goals have proved to be sealed in, or its start has.
    Hopeless,
    OverBudget,
}

/// A searcher's account of work.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// The points that it may still spend. With `None`, there is no bound.
    pub left: Option<u64>,
    /// All the work that it has spent.
    pub spent: u64,
}

impl Budget {
    /// Pays for some work, with whatever is left if that is not enough.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Cause> {
        self.spent += work;
        let Some(left) = &mut self.left else {
            return Ok(());
        };
        let rest = left.checked_sub(work.div_ceil(POINT as u64));
        *left = rest.unwrap_or(0);
        rest.map(drop).ok_or(Cause::OverBudget)
    }

    /// The same for work that has been done whatever the budget.
    pub fn charge(&mut self, work: usize) {
        _ = self.spend(work as u64);
    }

    pub fn work_left(self) -> u64 {
        self.left
            .map_or(u64::MAX, |points| points.saturating_mul(POINT as u64))
    }

    /// Runs a `search` with a meter, and pays for it. If it ran out, what it found is of no use.
    #[inline]
    pub fn pay_for<T>(
        &mut self,
        look: Option<Look<'_>>,
        search: impl FnOnce(&mut Meter<'_>) -> T,
    ) -> Result<T, Cause> {
        let mut meter = Meter::new(self.work_left(), look);
        let found = search(&mut meter);
        self.spend(meter.spent).map(|()| found)
    }

    /// The same for a search that keeps what it has found so far, and says itself whether it is done.
    pub fn pay_for_slice<T>(&mut self, search: impl FnOnce(&mut Meter<'_>) -> T) -> T {
        let mut meter = Meter::new(self.work_left(), None);
        let outcome = search(&mut meter);
        _ = self.spend(meter.spent);
        outcome
    }
}

/// Takes the work done so far, and says whether the search is known to be hopeless.
pub type Look<'a> = &'a mut dyn FnMut(u64) -> bool;

/// The work of one search.
pub struct Meter<'a> {
    pub spent: u64,
    allowed: u64,
    /// Up to here, the search goes on without question.
    checkpoint: u64,
    look: Option<Look<'a>>,
}

impl<'a> Meter<'a> {
    #[inline]
    fn new(allowed: u64, look: Option<Look<'a>>) -> Meter<'a> {
        Meter {
            spent: 0,
            allowed,
            checkpoint: if look.is_some() { 0 } else { allowed },
            look,
        }
    }

    #[inline]
    pub fn endless() -> Meter<'a> {
        Meter::new(u64::MAX, None)
    }

    /// Counts some work, and says if the search must stop.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if self.spent <= self.checkpoint {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Counts the work of taking a search up again, and allows at least as much more.
    pub fn spend_on_start(&mut self, work: usize) {
        self.spent += work as u64;
        self.allowed = self.allowed.max(self.spent + work as u64);
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        let spent = self.spent;
        self.checkpoint = self
            .allowed
            .min(spent.saturating_mul(LOOK_FACTOR).max(SECOND_LOOK));
        if spent > self.allowed {
            Err(Stop::OverBudget)
        } else if self.look.as_mut().is_some_and(|look| look(spent)) {
            Err(Stop::Hopeless)
        } else {
            Ok(())
        }
    }
}

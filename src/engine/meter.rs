//! Counting the work of a search, so that it can be stopped.
//!
//! Work is counted in *ticks*, a few nanoseconds each. An engine spends them once for each batch or
//! bucket, which costs it one addition and one comparison.

use crate::answer::Cause;

/// A point of the user's budget, which is about the time that A* takes over one cell.
pub const POINT: usize = 8;
/// A far move reads and writes memory that is seldom in the cache.
pub const FAR_MOVE_TICKS: usize = 6 * POINT;

/// The first look at whether a search is hopeless comes at once, the second after this many
/// ticks, and each later one after [`LOOK_FACTOR`] times as many.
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
    /// All the ticks that it has spent.
    pub spent: u64,
}

impl Budget {
    /// Pays for some ticks, with whatever is left if that is not enough.
    #[inline]
    pub fn spend(&mut self, ticks: u64) -> Result<(), Cause> {
        self.spent += ticks;
        let Some(left) = &mut self.left else {
            return Ok(());
        };
        let rest = left.checked_sub(ticks.div_ceil(POINT as u64));
        *left = rest.unwrap_or(0);
        rest.map(drop).ok_or(Cause::OverBudget)
    }

    /// Lifts the bound for some work that must be finished, and gives what it was.
    pub fn lift(&mut self) -> Budget {
        std::mem::take(self)
    }

    /// Puts an `earlier` bound back, and pays for the work since with whatever that leaves.
    pub fn restore(&mut self, earlier: Budget) {
        let spent = std::mem::replace(self, earlier).spent;
        _ = self.spend(spent);
    }

    /// Keeps some `points` for later, but no more than half of what is left, and says how many.
    pub fn set_aside(&mut self, points: u64) -> u64 {
        let kept = points.min(self.left.unwrap_or(0) / 2);
        self.left = self.left.map(|left| left - kept);
        kept
    }

    pub fn give_back(&mut self, kept: u64) {
        self.left = self.left.map(|left| left + kept);
    }

    pub fn ticks_left(self) -> u64 {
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
        let mut meter = Meter::new(self.ticks_left(), look);
        let found = search(&mut meter);
        self.spend(meter.spent).map(|()| found)
    }
}

/// Takes the ticks spent so far, and says whether the search is known to be hopeless.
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
    pub fn new(allowed: u64, look: Option<Look<'a>>) -> Meter<'a> {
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
    pub fn spend(&mut self, ticks: usize) -> Result<(), Stop> {
        self.spent += ticks as u64;
        if self.spent <= self.checkpoint {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Counts the work of taking a search up again, and allows at least as much more.
    pub fn spend_on_start(&mut self, ticks: usize) {
        self.spent += ticks as u64;
        self.allowed = self.allowed.max(self.spent + ticks as u64);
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

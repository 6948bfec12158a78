use thiserror::Error;

use crate::answer::{Cause, Unreachable};
use crate::plan::Locks;
use crate::plan::held_karp::MAX_STOPS;

pub(super) const MOST_STATES: usize = 1 << 22;
pub(super) const MOST_WORK: u64 = 1 << 31;

/// Why there is no best tour, or no best walk through keys and doors.
///
/// These problems are exponential at worst. Past a limit the answer is one of
/// the last four errors below, never a walk that might not be the best. A puzzle with at most 32
/// kinds of key is never refused if a plain search over (cell, keys held) solves it within
/// 2<sup>22</sup> states.
///
/// If the searcher's [budget](crate::Searcher::set_budget) runs out, the error is
/// [`Unreachable`](PlanError::Unreachable), [`NoExit`](PlanError::NoExit) or
/// [`NoWalk`](PlanError::NoWalk), with [`Cause::OverBudget`] in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The start is unusable, or a tour's stop or end cannot be reached.
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
    /// The list of exits is empty.
    #[error("no exit was given")]
    NoExitGiven,
    /// No exit can be reached. If none is an open cell, the cause names the first.
    #[error("cannot get from the start to any exit: {0}")]
    NoExit(Cause),
    /// No key of one kind can be reached.
    #[error("cannot get from the start to any key of kind {kind}: {cause}")]
    NoKey {
        /// The kind, as given to [`Locks::add_key`].
        kind: u32,
        /// If no key of the kind is on an open cell, this names the first.
        cause: Cause,
    },
    /// A limit or one-way moves keep any one walk from taking every kind of key.
    #[error("no one walk takes a key of every kind: {0}")]
    NoWalk(Cause),
    /// A tour has this many stops, more than [`Searcher::MAX_STOPS`](crate::Searcher::MAX_STOPS).
    #[error("too many stops: {0}, and the limit is {max}", max = MAX_STOPS)]
    TooManyStops(usize),
    /// There are this many kinds of key, more than [`Locks::MAX_KINDS`].
    #[error("too many kinds of key: {0}, and the limit is {max}", max = Locks::MAX_KINDS)]
    TooManyKinds(usize),
    /// The search would store more than 2<sup>22</sup> states, counting the
    /// distances between keys and doors. That is some 400 MB.
    #[error(
        "too many search states: the limit is {}; use fewer keys and doors",
        MOST_STATES
    )]
    TooManyStates,
    /// The search would take more than 2<sup>31</sup> small steps, a few seconds'
    /// work, on top of its first 128 searches of the map.
    #[error(
        "too much work: the limit is {} search steps; use fewer keys and doors",
        MOST_WORK
    )]
    TooMuchWork,
}

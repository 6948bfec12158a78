//! What the two searches over cells have in common.

use super::points::{Kinds, Points};
use crate::answer::Path;
use crate::engine::{Tuning, Walker};

/// A puzzle, and the limits on solving it.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    pub walker: &'a Walker<'a>,
    pub points: &'a Points,
    pub tuning: &'a Tuning,
}

/// A search has shown that there is no walk.
#[derive(Clone, Copy, Default)]
pub struct Failure {
    /// The kinds that can be had, each on some walk.
    pub found: Kinds,
    /// Whether a total past the budget was dropped.
    pub overflowed: bool,
}

/// A search over states of (a cell, the kinds held), which can pause and go on.
pub trait Rival {
    fn begin(&mut self, puzzle: Puzzle<'_>);

    /// Goes on until it has done so much [work](super::effort) in all, or has stored too many
    /// states. It says whether it has finished.
    fn advance(&mut self, puzzle: Puzzle<'_>, work: u64) -> bool;

    /// Extends `path`, which is the start alone, by the best walk of a finished search.
    fn retrace(&self, puzzle: Puzzle<'_>, path: &mut Path) -> Result<(), Failure>;
}

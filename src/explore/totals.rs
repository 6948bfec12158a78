//! Searching with moves that depend on the total so far.

use std::fmt;
use std::hash::Hash;

use super::search::{Problem, Search};
use super::{DEFAULT_MAX_STATES, ExploreError, Reached, Walk, table};
use crate::board::Board;
use crate::geometry::Pos;
use crate::rules::Cost;

#[doc = include_str!("totals.md")]
pub fn explore_totals<'map, S, M, I>(
    map: &'map (impl AsRef<Board> + ?Sized),
    starts: impl IntoIterator<Item = (Pos, S, u32)>,
    moves: M,
) -> TotalsExploration<'map, S, M>
where
    S: Copy + Eq + Hash,
    M: FnMut(Pos, S, u32) -> I,
    I: IntoIterator<Item = (Pos, S, u32)>,
{
    let problem = Problem {
        board: map.as_ref(),
        starts: starts.into_iter().collect(),
        limit: None,
        max_states: DEFAULT_MAX_STATES,
    };
    TotalsExploration { problem, moves }
}

/// A search that [`explore_totals`] has set up. It runs when it is asked for
/// [`until`](Self::until), [`best_cells`](Self::best_cells) or [`all`](Self::all).
#[derive(Clone)]
#[must_use = "nothing is searched until `until`, `best_cells` or `all` is called"]
pub struct TotalsExploration<'map, S, M> {
    problem: Problem<'map, S>,
    moves: M,
}

impl<'map, S, M, I> TotalsExploration<'map, S, M>
where
    S: Copy + Eq + Hash,
    M: FnMut(Pos, S, u32) -> I,
    I: IntoIterator<Item = (Pos, S, u32)>,
{
    /// No total may pass `limit`, a `u32` or a [`Cost`], not even a start's. A goal that is then
    /// out of reach is [`Cause::OverLimit`](crate::Cause::OverLimit).
    pub fn limit(mut self, limit: impl Into<Cost>) -> TotalsExploration<'map, S, M> {
        self.problem.limit = Some(limit.into().floor());
        self
    }

    /// Limits the pairs of a cell and a state that may be reached, as
    /// [`Exploration::max_states`](super::Exploration::max_states) does.
    pub fn max_states(mut self, max_states: usize) -> TotalsExploration<'map, S, M> {
        self.problem.max_states = max_states.min(table::CAPACITY);
        self
    }

    /// A walk with the lowest total from any start to a cell and state for which `is_goal` holds.
    ///
    /// # Errors
    ///
    /// If there is none within the limit, or the search reaches too many states first.
    pub fn until(self, is_goal: impl FnMut(Pos, S) -> bool) -> Result<Walk<S>, ExploreError> {
        Search::new(self.problem, u64::max).until(self.moves, is_goal)
    }

    /// Every cell on any best walk to a goal, once each, in reading order.
    ///
    /// A best walk ends with the lowest total, and also has the lowest possible total at every
    /// cell and state on the way. Where totals level off, that matters in two ways:
    ///
    /// - A walk that falls behind and catches up later does not count, such as one that dawdles
    ///   on its way to a gate that is still shut. For the cells that can be reached at all by the
    ///   goal's total, set that as the [`limit`](Self::limit) and ask for [`all`](Self::all).
    /// - A detour that leaves the total as it is does count, even into a dead end and back, or
    ///   past the goal and back. So past a walk's highest step, all the lower ground is included.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos, explore_totals};
    ///
    /// // The pass at 5 decides the total. The 3 before it is left out, and the 3 after it is not.
    /// let heights = &Grid::parse_with("11511\n39993", |symbol| symbol.to_digit(10))?;
    /// let climb = |pos, (), _| heights.neighbours(pos, Moves::Four).map(|to| (to, (), heights[to]));
    /// let cells = explore_totals(heights, [(Pos::new(0, 0), (), 1)], climb)
    ///     .best_cells(|pos, ()| pos == Pos::new(4, 0))?;
    /// assert!(!cells.contains(&Pos::new(0, 1)) && cells.contains(&Pos::new(4, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`until`](Self::until).
    pub fn best_cells(self, is_goal: impl FnMut(Pos, S) -> bool) -> Result<Vec<Pos>, ExploreError> {
        Search::new(self.problem, u64::max).best_cells(self.moves, is_goal)
    }

    /// The lowest total of every cell and state within the limit.
    ///
    /// # Errors
    ///
    /// Only if the search reaches too many states.
    pub fn all(self) -> Result<Reached<S>, ExploreError> {
        Search::new(self.problem, u64::max).all(self.moves)
    }
}

impl<S, M> fmt::Debug for TotalsExploration<'_, S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TotalsExploration")
            .field("limit", &self.problem.limit)
            .field("max_states", &self.problem.max_states)
            .finish_non_exhaustive()
    }
}

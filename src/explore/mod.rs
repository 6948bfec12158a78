//! Searching with the user's own moves and state.
//!
//! [`explore`](explore()) and [`explore_totals`] only record what the user states. Both run the search in
//! [`search`], which keeps what it has reached in a [`table`].

mod chains;
mod results;
mod search;
pub(crate) mod table;
mod totals;

pub use results::{ExploreError, Reached, Walk};
pub use totals::{TotalsExploration, explore_totals};

use std::fmt;
use std::hash::Hash;
use std::ops::Add;

use crate::board::Board;
use crate::geometry::Pos;
use crate::rules::Cost;
use search::{Problem, Search};

const DEFAULT_MAX_STATES: usize = 1 << 26;

#[doc = include_str!("recipes.md")]
pub fn explore<'map, S, M, I>(
    map: &'map (impl AsRef<Board> + ?Sized),
    starts: impl IntoIterator<Item = (Pos, S)>,
    moves: M,
) -> Exploration<'map, S, M>
where
    S: Copy + Eq + Hash,
    M: FnMut(Pos, S) -> I,
    I: IntoIterator<Item = (Pos, S, u32)>,
{
    let starts = starts.into_iter().map(|(pos, state)| (pos, state, 0));
    let problem = Problem {
        board: map.as_ref(),
        starts: starts.collect(),
        limit: None,
        max_states: DEFAULT_MAX_STATES,
    };
    Exploration { problem, moves }
}

/// A search that [`explore`](crate::explore()) has set up. It runs when it is asked for
/// [`until`](Exploration::until), [`best_cells`](Exploration::best_cells) or [`all`](Exploration::all).
#[derive(Clone)]
#[must_use = "nothing is searched until `until`, `best_cells` or `all` is called"]
pub struct Exploration<'map, S, M> {
    problem: Problem<'map, S>,
    moves: M,
}

impl<'map, S, M, I> Exploration<'map, S, M>
where
    S: Copy + Eq + Hash,
    M: FnMut(Pos, S) -> I,
    I: IntoIterator<Item = (Pos, S, u32)>,
{
    /// No walk may cost more than `limit`, a `u32` or a [`Cost`]. A goal that is then out of
    /// reach is [`Cause::OverLimit`](crate::Cause::OverLimit).
    pub fn limit(mut self, limit: impl Into<Cost>) -> Exploration<'map, S, M> {
        self.problem.limit = Some(limit.into().floor());
        self
    }

    /// Gives [`ExploreError::TooManyStates`] on reaching more than this many pairs of a cell
    /// and a state. It is 2<sup>26</sup> unless told, and at most 2<sup>29</sup>.
    ///
    /// If the system refuses the search more memory before then, it gives the same error.
    ///
    /// A pair takes 8 to 32 bytes where neighbouring cells share their states, and about
    /// 50 plus the size of the state where they do not. So the default allows from half a
    /// gigabyte to about 4, with a state of 8 bytes.
    pub fn max_states(mut self, max_states: usize) -> Exploration<'map, S, M> {
        self.problem.max_states = max_states.min(table::CAPACITY);
        self
    }

    /// A cheapest walk from any start to a cell and state for which `is_goal` holds.
    ///
    /// # Errors
    ///
    /// If there is none within the limit, or the search reaches too many states first.
    pub fn until(mut self, is_goal: impl FnMut(Pos, S) -> bool) -> Result<Walk<S>, ExploreError> {
        let moves = |pos, state, _| (self.moves)(pos, state);
        Search::new(self.problem, u64::add).until(moves, is_goal)
    }

    /// Every cell on any cheapest walk to a goal, once each, in reading order.
    ///
    /// The cells of a walk are its start and where its moves end, not those that a long move
    /// passes over. This also keeps 12 bytes for each move that ties with another. For the cost as
    /// well, ask a clone of the exploration for [`until`](Exploration::until).
    ///
    /// ```
    /// use gridwalk::{Direction, Grid, Pos, explore};
    ///
    /// let grid = Grid::read("S..\n.#E\n...", "#")?;
    /// let steps = |pos: Pos, ()| Direction::FOUR.map(|to| (pos.step(to), (), 1));
    /// let cells = explore(&grid, [(Pos::new(0, 0), ())], steps).best_cells(|pos, ()| grid[pos] == 'E')?;
    /// assert_eq!(cells, [Pos::new(0, 0), Pos::new(1, 0), Pos::new(2, 0), Pos::new(2, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`until`](Exploration::until).
    pub fn best_cells(
        mut self,
        is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Result<Vec<Pos>, ExploreError> {
        let moves = |pos, state, _| (self.moves)(pos, state);
        Search::new(self.problem, u64::add).best_cells(moves, is_goal)
    }

    /// The cost of every cell and state within the limit.
    ///
    /// ```
    /// use gridwalk::{Board, Direction, Pos, explore};
    ///
    /// // The cells on which a walk of exactly 6 steps can end: the state counts the steps.
    /// let board = Board::from_fn(99, 99, |_| true);
    /// let steps = |pos: Pos, taken: u8| Direction::FOUR.map(|to| (pos.step(to), taken + 1, 1));
    /// let reached = explore(&board, [(Pos::new(50, 50), 0)], steps).limit(6).all()?;
    /// assert_eq!(reached.iter().filter(|&(_, taken, _)| taken == 6).count(), 49);
    /// assert_eq!(reached.get(Pos::new(50, 50), 2), Some(2.into()));
    /// # Ok::<(), gridwalk::ExploreError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if the search reaches too many states.
    pub fn all(mut self) -> Result<Reached<S>, ExploreError> {
        let moves = |pos, state, _| (self.moves)(pos, state);
        Search::new(self.problem, u64::add).all(moves)
    }
}

impl<S, M> fmt::Debug for Exploration<'_, S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration")
            .field("limit", &self.problem.limit)
            .field("max_states", &self.problem.max_states)
            .finish_non_exhaustive()
    }
}

//! Searching with the user's own moves and state.

mod results;
mod search;
pub(crate) mod table;

pub use results::{ExploreError, Reached, Walk};

use std::fmt;
use std::hash::Hash;

use crate::grid::{Board, Pos};
use crate::rules::Cost;
use search::{Entry, Search};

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
    Exploration {
        board: map.as_ref(),
        starts: starts.into_iter().collect(),
        moves,
        limit: None,
        max_states: 1 << 26,
    }
}

/// A search that [`explore`](crate::explore()) has set up. It runs when it is asked for
/// [`until`](Exploration::until), [`best_cells`](Exploration::best_cells) or [`all`](Exploration::all).
#[derive(Clone)]
#[must_use = "nothing is searched until `until`, `best_cells` or `all` is called"]
pub struct Exploration<'map, S, M> {
    board: &'map Board,
    starts: Vec<(Pos, S)>,
    moves: M,
    limit: Option<u32>,
    max_states: usize,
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
        self.limit = Some(limit.into().floor());
        self
    }

    /// Gives [`ExploreError::TooManyStates`] on reaching more than this many pairs of a cell
    /// and a state. It is 2<sup>26</sup> unless told, and at most 2<sup>29</sup>.
    ///
    /// A pair takes 8 to 32 bytes where neighbouring cells share their states, and about
    /// 50 plus the size of the state where they do not. So the default allows from half a
    /// gigabyte to about 4, with a state of 8 bytes.
    pub fn max_states(mut self, max_states: usize) -> Exploration<'map, S, M> {
        self.max_states = max_states.min(table::CAPACITY);
        self
    }

    /// A cheapest walk from any start to a cell and state for which `is_goal` holds.
    ///
    /// # Errors
    ///
    /// If there is none within the limit, or the search reaches too many states first.
    pub fn until(
        mut self,
        mut is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Result<Walk<S>, ExploreError> {
        let mut search = self.begin()?;
        while let Some(visit) = search.next() {
            if is_goal(visit.pos, visit.state) {
                let numbering = self.board.blocks().numbering();
                let backward = Vec::from_iter(search.table.trace(visit.slot, Entry::parent));
                let stops = backward.into_iter().rev();
                let (positions, states) = stops
                    .map(|(cell, state)| (numbering.pos(cell), state))
                    .unzip();
                return Ok(Walk {
                    positions,
                    states,
                    cost: visit.cost.into(),
                });
            }
            search.expand(visit, (self.moves)(visit.pos, visit.state))?;
        }
        Err(ExploreError::Unreachable(search.failure))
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
        mut is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Result<Vec<Pos>, ExploreError> {
        let (mut search, mut pending) = (self.begin()?, Vec::new());
        search.ties = Some(Vec::new());
        while let Some(visit) = search.next().filter(|visit| visit.cost <= search.limit) {
            if is_goal(visit.pos, visit.state) {
                search.limit = visit.cost;
                pending.push(visit.slot);
            }
            search.expand(visit, (self.moves)(visit.pos, visit.state))?;
        }
        if pending.is_empty() {
            return Err(ExploreError::Unreachable(search.failure));
        }

        // Walk back from the goals, through each state's parent and all that tied with it.
        let (table, mut ties) = (&search.table, search.ties.unwrap_or_default());
        ties.retain(|tie| table.values[tie.slot as usize].cost() == Some(tie.cost));
        ties.sort_unstable();
        let (mut is_seen, mut cells) = (vec![false; table.values.len()], Vec::new());
        while let Some(slot) = pending.pop() {
            if !std::mem::replace(&mut is_seen[slot as usize], true) {
                cells.push(self.board.blocks().numbering().pos(table.at_slot(slot).0));
                let tied = ties[ties.partition_point(|tie| tie.slot < slot)..]
                    .iter()
                    .take_while(|tie| tie.slot == slot);
                pending.extend(
                    tied.map(|tie| tie.parent)
                        .chain([table.values[slot as usize].parent()]),
                );
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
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
        let mut search = self.begin()?;
        while let Some(visit) = search.next() {
            search.expand(visit, (self.moves)(visit.pos, visit.state))?;
        }
        Ok(Reached {
            table: search.table,
            size: self.board.cell_index(),
            numbering: self.board.blocks().numbering(),
        })
    }

    fn begin(&self) -> Result<Search<'map, S>, ExploreError> {
        Search::new(self.board, &self.starts, self.limit, self.max_states)
    }
}

impl<S, M> fmt::Debug for Exploration<'_, S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration")
            .field("limit", &self.limit)
            .field("max_states", &self.max_states)
            .finish_non_exhaustive()
    }
}

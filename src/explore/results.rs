//! What an exploration gives back.

use std::fmt;
use std::hash::Hash;

use thiserror::Error;

use super::search::Entry;
use super::table::StateTable;
use crate::answer::Cause;
use crate::grid::Pos;
use crate::grid::layout::{BlockNumbering, CellIndex};
use crate::rules::Cost;

/// A cheapest walk through cells and states, from [`Exploration::until`](super::Exploration::until).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk<S> {
    pub(super) positions: Vec<Pos>,
    pub(super) states: Vec<S>,
    pub(super) cost: Cost,
}

impl<S> Walk<S> {
    /// The sum of the costs of its moves. It is a whole number: see [`Cost::round`].
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The start, and then where each move ends. It is never empty.
    ///
    /// A move on the spot repeats a position. To draw it, see [`Picture::line`](crate::Picture::line).
    pub fn positions(&self) -> &[Pos] {
        &self.positions
    }

    /// The state at each of the [`positions`](Walk::positions).
    pub fn states(&self) -> &[S] {
        &self.states
    }
}

/// The cost of every cell and state that can be reached, from [`Exploration::all`](super::Exploration::all).
#[derive(Clone)]
pub struct Reached<S> {
    pub(super) table: StateTable<S, Entry>,
    pub(super) size: CellIndex,
    pub(super) numbering: BlockNumbering,
}

impl<S: Copy + Eq + Hash> Reached<S> {
    /// The cost of a cheapest walk to `pos` in `state`, if there is one. Takes constant time.
    pub fn get(&self, pos: Pos, state: S) -> Option<Cost> {
        let slot = self.table.find(
            self.size
                .contains(pos)
                .then(|| self.numbering.number(pos))?,
            &state,
        )?;
        self.table.values[slot].cost().map(Cost::from)
    }

    /// Every cell and state with its cost, in no particular order, but the same on every run.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, S, Cost)> + Clone {
        self.table.iter().filter_map(|(cell, state, label)| {
            Some((self.numbering.pos(cell), state, label.cost()?.into()))
        })
    }
}

impl<S: Copy + Eq + Hash + fmt::Debug> fmt::Debug for Reached<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.iter().map(|(pos, state, cost)| ((pos, state), cost)))
            .finish()
    }
}

/// Why an [exploration](crate::explore()) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum ExploreError {
    /// No goal can be reached. If no start is an open cell, the cause names the first.
    #[error("cannot get from the start to any goal: {0}")]
    Unreachable(Cause),
    /// The search reached more states than this, its [`max_states`](super::Exploration::max_states).
    #[error(
        "more than {0} states were reached: keep less in the state, set a `limit`, or raise `max_states`"
    )]
    TooManyStates(usize),
}

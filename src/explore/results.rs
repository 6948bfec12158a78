//! What an exploration gives back.

use std::fmt;
use std::hash::Hash;

use thiserror::Error;

use super::search::Label;
use super::table::NodeTable;
use crate::answer::Cause;
use crate::board::BlockNumbering;
use crate::geometry::{CellIndex, Pos};
use crate::rules::Cost;

/// A cheapest walk through cells and states, from [`Exploration::until`](super::Exploration::until).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk<S> {
    pub(super) positions: Vec<Pos>,
    pub(super) states: Vec<S>,
    pub(super) totals: Vec<Cost>,
}

impl<S> Walk<S> {
    /// The last of its [`totals`](Walk::totals): from [`explore`](crate::explore()), the sum of
    /// the costs of its moves. It is a whole number: see [`Cost::round`].
    pub fn cost(&self) -> Cost {
        self.totals[self.steps()]
    }

    /// The number of moves, which is one less than the number of [`positions`](Walk::positions).
    pub fn steps(&self) -> usize {
        self.positions.len() - 1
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

    /// The total so far at each of the [`positions`](Walk::positions). The first is 0, or the
    /// start's own total in [`explore_totals`](crate::explore_totals).
    pub fn totals(&self) -> &[Cost] {
        &self.totals
    }
}

/// The cost of every cell and state that can be reached, from [`Exploration::all`](super::Exploration::all).
#[derive(Clone)]
pub struct Reached<S> {
    pub(super) table: NodeTable<S, Label>,
    pub(super) index: CellIndex,
    pub(super) numbering: BlockNumbering,
}

impl<S: Copy + Eq + Hash> Reached<S> {
    /// The cost of a cheapest walk to `pos` in `state`, if there is one. Takes constant time.
    pub fn get(&self, pos: Pos, state: S) -> Option<Cost> {
        if !self.index.contains(pos) {
            return None;
        }
        let node = self.table.find(self.numbering.number(pos), state)?;
        Some(self.table[node].total.into())
    }

    /// Every cell and state with its cost, in no particular order, but the same on every run.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, S, Cost)> + Clone {
        self.table.nodes().map(|node| {
            let pos = self.numbering.pos(self.table.cell(node));
            (pos, self.table.state(node), self.table[node].total.into())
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
    /// If memory ran out first, this is how many states it held by then.
    #[error(
        "the search is full at {0} states, by `max_states` or for lack of memory: keep less in the state, or set a `limit`"
    )]
    TooManyStates(usize),
}

//! Dijkstra's search over (cell, state), with a bucket for each cost.

use std::hash::Hash;

use super::ExploreError;
use super::table::{Place, StateTable};
use crate::answer::{Cause, check_ends};
use crate::engine::queue::Buckets;
use crate::grid::{Board, Pos};

/// A state's cost above the slot of the state before it. A start has its own slot.
#[derive(Clone, Copy, PartialEq)]
pub struct Entry(u64);

impl Default for Entry {
    /// Not reached. No slot has so high a number.
    fn default() -> Entry {
        Entry(u64::MAX)
    }
}

impl Entry {
    #[inline(always)]
    fn new(cost: u32, parent: u32) -> Entry {
        Entry(u64::from(cost) << 32 | u64::from(parent))
    }

    #[inline]
    pub fn cost(self) -> Option<u32> {
        (self != Entry::default()).then_some((self.0 >> 32) as u32)
    }

    #[inline]
    pub fn parent(self) -> u32 {
        self.0 as u32
    }
}

/// A state whose cost is final.
#[derive(Clone, Copy)]
pub struct Visit<S> {
    pub pos: Pos,
    pub state: S,
    pub cost: u32,
    pub slot: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tie {
    pub slot: u32,
    pub cost: u32,
    pub parent: u32,
}

pub struct Search<'a, S> {
    board: &'a Board,
    pub table: StateTable<S, Entry>,
    queue: Buckets<Place>,
    /// How many states of the current bucket have been taken. They are taken in the order in
    /// which they came, so that an endless chain of free moves cannot hide a goal.
    taken: usize,
    /// If wanted, each move that reached a state exactly as cheaply as it had been reached.
    pub ties: Option<Vec<Tie>>,
    pub limit: u32,
    max_states: usize,
    /// Why no goal was reached, if the search runs out of states.
    pub failure: Cause,
}

impl<'a, S: Copy + Eq + Hash> Search<'a, S> {
    pub fn new(
        board: &'a Board,
        starts: &[(Pos, S)],
        limit: Option<u32>,
        max_states: usize,
    ) -> Result<Search<'a, S>, ExploreError> {
        let mut search = Search {
            board,
            table: StateTable::default(),
            queue: Buckets::default(),
            taken: 0,
            ties: None,
            limit: limit.unwrap_or(u32::MAX),
            max_states,
            failure: if limit.is_some() {
                Cause::OverLimit
            } else {
                Cause::NoPath
            },
        };
        search.table.reset();
        search.queue.reset(0);
        for &(pos, state) in starts.iter().filter(|start| board.is_passable(start.0)) {
            let place = search
                .table
                .place(board.blocks().numbering().number(pos), state);
            search
                .improve(place, 0, place.slot)
                .or(Err(ExploreError::TooManyStates(max_states)))?;
        }
        if let Some(&(pos, _)) = starts.first().filter(|_| search.table.reached == 0) {
            search.failure = check_ends(board, pos, pos).err().unwrap_or(search.failure);
        }
        Ok(search)
    }

    /// The cheapest state that has not been taken yet.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Visit<S>> {
        loop {
            let Some(&place) = self.queue.items().get(self.taken) else {
                self.queue.items().clear();
                self.taken = 0;
                self.queue.lowest()?;
                continue;
            };
            self.taken += 1;
            let cost = self.queue.current();
            if self.table.values[place.slot as usize].0 >> 32 == cost {
                let (cell, state) = self.table.at(place);
                return Some(Visit {
                    pos: self.board.blocks().numbering().pos(cell),
                    state,
                    cost: cost as u32,
                    slot: place.slot,
                });
            }
        }
    }

    /// Makes the `moves` out of a state.
    ///
    /// Most moves lead to a state that is no dearer already, in a tile that the cache has. Those
    /// are dropped in a few instructions, which are compiled into the user's iterator.
    #[inline(always)]
    pub fn expand(
        &mut self,
        from: Visit<S>,
        moves: impl IntoIterator<Item = (Pos, S, u32)>,
    ) -> Result<(), ExploreError> {
        // With this for its parent, a move of equal cost passes the test below only if ties are wanted.
        let tie_breaker = if self.ties.is_some() { 0 } else { u32::MAX - 1 };
        let (index, numbering) = (self.board.cell_index(), self.board.blocks().numbering());
        let error = ExploreError::TooManyStates(self.max_states);
        moves
            .into_iter()
            .try_for_each(
                #[inline(always)]
                move |(pos, state, step)| {
                    if !index.contains(pos) {
                        return Ok(());
                    }
                    let (cell, offer) = (
                        numbering.number(pos),
                        Entry::new(from.cost.saturating_add(step), tie_breaker),
                    );
                    match self.table.cached(cell, state) {
                        Some(place) if offer.0 > self.table.values[place.slot as usize].0 => Ok(()),
                        place => self.make_move(
                            from.cost.checked_add(step),
                            from.slot,
                            cell,
                            state,
                            place,
                        ),
                    }
                },
            )
            .or(Err(error))
    }

    #[inline(never)]
    fn make_move(
        &mut self,
        cost: Option<u32>,
        parent: u32,
        cell: u32,
        state: S,
        place: Option<Place>,
    ) -> Result<(), TooMany> {
        if !self.board.blocks().is_open(cell) {
            return Ok(());
        }
        let Some(cost) = cost.filter(|&cost| cost <= self.limit) else {
            let known = self
                .table
                .find(cell, &state)
                .and_then(|slot| self.table.values[slot].cost());
            if known.is_none() {
                self.failure = Cause::OverLimit;
            }
            return Ok(());
        };
        let place = place.unwrap_or_else(|| self.table.place(cell, state));
        self.improve(place, cost, parent)
    }

    #[inline(always)]
    fn improve(&mut self, place: Place, cost: u32, parent: u32) -> Result<(), TooMany> {
        let label = &mut self.table.values[place.slot as usize];
        if Entry::new(cost, u32::MAX - 1).0 < label.0 {
            self.table.reached += usize::from(*label == Entry::default());
            *label = Entry::new(cost, parent);
            self.queue.push(cost.into(), place);
        } else if let Some(ties) = self.ties.as_mut().filter(|_| label.cost() == Some(cost)) {
            ties.push(Tie {
                slot: place.slot,
                cost,
                parent,
            });
        }
        if self.table.reached > self.max_states {
            Err(TooMany)
        } else {
            Ok(())
        }
    }
}

/// More states than the limit have been reached.
struct TooMany;

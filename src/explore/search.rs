//! Dijkstra's search over (cell, state), with a bucket for each cost.

use std::hash::Hash;

use super::ExploreError;
use super::table::{Place, StateTable};
use crate::answer::{Cause, check_ends};
use crate::engine::queue::Buckets;
use crate::grid::{Board, Pos};

/// A state's cost above the slot of the state before it. A start has its own slot.
#[derive(Clone, Copy, PartialEq)]
pub struct Label(u64);

impl Default for Label {
    /// Not reached. No slot has so high a number.
    fn default() -> Label {
        Label(u64::MAX)
    }
}

impl Label {
    #[inline]
    pub fn cost(self) -> Option<u32> {
        (self != Label::default()).then_some((self.0 >> 32) as u32)
    }

    #[inline]
    pub fn parent(self) -> u32 {
        self.0 as u32
    }

    /// Whether a walk of this cost is cheaper, or the first.
    #[inline(always)]
    fn is_beaten_by(self, cost: u64) -> bool {
        cost << 32 | u64::from(u32::MAX - 1) < self.0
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

pub struct Search<'a, S> {
    board: &'a Board,
    pub table: StateTable<S, Label>,
    queue: Buckets<Place>,
    /// How many states of the current bucket have been taken. They are taken in the order in
    /// which they came, so that an endless chain of free moves cannot hide a goal.
    taken: usize,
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
            let place = search.table.place(board.blocks().number(pos), state);
            search.improve(place, 0, place.slot)?;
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
                    pos: self.board.blocks().pos(cell),
                    state,
                    cost: cost as u32,
                    slot: place.slot,
                });
            }
        }
    }

    /// Makes the `moves` out of a state. `on_tie` gets the slot and the cost of each state that
    /// one of them reaches exactly as cheaply as it had been reached.
    #[inline(always)]
    pub fn expand(
        &mut self,
        from: Visit<S>,
        moves: impl IntoIterator<Item = (Pos, S, u32)>,
        mut on_tie: impl FnMut(u32, u32),
    ) -> Result<(), ExploreError> {
        moves.into_iter().try_for_each(
            #[inline(always)]
            |(pos, state, step)| {
                let cost = u64::from(from.cost) + u64::from(step);
                if !self.board.is_passable(pos) {
                    return Ok(());
                }
                if cost > self.limit.into() {
                    self.failure = Cause::OverLimit;
                    return Ok(());
                }
                let place = self.table.place(self.board.blocks().number(pos), state);
                if self.table.values[place.slot as usize].cost() == Some(cost as u32) {
                    on_tie(place.slot, cost as u32);
                }
                self.improve(place, cost, from.slot)
            },
        )
    }

    #[inline(always)]
    fn improve(&mut self, place: Place, cost: u64, parent: u32) -> Result<(), ExploreError> {
        let label = &mut self.table.values[place.slot as usize];
        if label.is_beaten_by(cost) {
            self.table.reached += usize::from(*label == Label::default());
            *label = Label(cost << 32 | u64::from(parent));
            self.queue.push(cost, place);
            if self.table.reached > self.max_states {
                return Err(ExploreError::TooManyStates(self.max_states));
            }
        }
        Ok(())
    }
}

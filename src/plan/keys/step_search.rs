//! Breadth-first search over states of (a cell, the kinds held), for puzzles in which all moves
//! cost the same and a byte for every state fits in memory.
//!
//! A move keeps the kinds that are held. Keys and doors take effect when the search comes to
//! leave their cell, so the inner loop has no branch to mispredict.

use super::points::Kinds;
use super::rival::{Failure, Puzzle, Rival};
use crate::answer::Path;
use crate::engine::Pricing;
use crate::grid::Direction;
use crate::rules::{Cost, ONE};
use crate::scratch::fitted;

const WORK_PER_STATE: u64 = 2;

#[derive(Default)]
pub struct StepSearch {
    /// Each set of kinds has a layer here, with an entry for every cell.
    is_seen: Vec<bool>,
    /// The first `count` are the states seen, in order of their steps.
    queue: Vec<Entry>,
    count: usize,
    /// How many of them have been expanded. The others are all so many `steps` from the start.
    expanded: usize,
    steps: u64,
    /// The place in the queue at which a walk has finished.
    finish: Option<usize>,
    failure: Failure,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The state's place in `is_seen`.
    state: u32,
    cell: u32,
    /// The place in the queue of the state before. The start has its own.
    parent: u32,
}

impl StepSearch {
    pub fn serves(
        Puzzle {
            walker,
            points,
            tuning,
        }: Puzzle<'_>,
    ) -> bool {
        let states = (walker.board.cell_index().len() as u64) << points.kinds.len();
        walker.pricing == Pricing::Uniform
            && !walker.is_octile
            && states <= 2 * tuning.most_key_states as u64
    }

    /// Expands every state that is waiting.
    fn expand_level(&mut self, Puzzle { walker, points, .. }: Puzzle<'_>) {
        let (index, level) = (walker.board.cell_index(), self.expanded..self.count);
        let (neighbour_sets, allowed) = (walker.board.neighbour_sets(), walker.moves.table());
        if self.queue.len() < self.count + 9 * level.len() {
            self.queue
                .resize(2 * self.count + 9 * level.len(), Entry::default());
        }
        let (queue, is_seen, mut count) = (&mut self.queue[..], &mut self.is_seen[..], self.count);
        for place in level.clone() {
            let (mut state, cell) = (queue[place].state as usize, queue[place].cell as usize);
            if let Some(point) = points.on_cell(cell) {
                let held = (state / index.len()) as Kinds;
                if point.doors & !held != 0 && place > 0 {
                    continue;
                }
                let now_held = held | point.keys & points.wanted;
                self.failure.found |= now_held;
                if points.is_finish(point, now_held) {
                    self.finish = Some(place);
                    break;
                }
                state = now_held as usize * index.len() + cell;
            }
            let exits = allowed[usize::from(neighbour_sets[cell])];
            Direction::each_unrolled(
                walker.moves.directions(),
                #[inline(always)]
                |direction| {
                    let (state, is_legal) =
                        (index.next(state, direction), exits & direction.bit() != 0);
                    queue[count] = Entry {
                        state: state as u32,
                        cell: index.next(cell, direction) as u32,
                        parent: place as u32,
                    };
                    count += usize::from(is_legal & !is_seen[state]);
                    is_seen[state] |= is_legal;
                },
            );
        }
        (self.expanded, self.count) = (level.end, count);
    }
}

impl Rival for StepSearch {
    fn begin(&mut self, Puzzle { walker, points, .. }: Puzzle<'_>) {
        for entry in &self.queue[..self.count] {
            self.is_seen[entry.state as usize] = false;
        }
        let index = walker.board.cell_index();
        fitted(&mut self.is_seen, index.len() << points.kinds.len());
        // The start is not marked as seen. A door on it stops only a walk that comes back.
        let cell = index.cell(points.list[0].pos) as u32;
        fitted(&mut self.queue, 1)[0] = Entry {
            state: cell,
            cell,
            parent: 0,
        };
        (self.count, self.expanded, self.steps) = (1, 0, 0);
        (self.finish, self.failure) = (None, Failure::default());
    }

    fn advance(&mut self, puzzle: Puzzle<'_>, work: u64) -> bool {
        while self.expanded < self.count && self.finish.is_none() {
            if self.expanded as u64 >= work / WORK_PER_STATE {
                return false;
            }
            if self.steps * u64::from(puzzle.walker.cheapest)
                > puzzle.walker.budget().floor().into()
            {
                self.failure.overflowed = true;
                break;
            }
            self.expand_level(puzzle);
            self.steps += 1;
        }
        true
    }

    fn retrace(&self, Puzzle { walker, .. }: Puzzle<'_>, path: &mut Path) -> Result<(), Failure> {
        let parent = |&place: &usize| (place > 0).then(|| self.queue[place].parent as usize);
        let places = std::iter::successors(Some(self.finish.ok_or(self.failure)?), parent);
        path.extend_reversed(places.map(|place| {
            walker
                .board
                .cell_index()
                .pos(self.queue[place].cell as usize)
        }));
        path.pay(Cost(path.steps() as u64 * u64::from(walker.cheapest) * ONE));
        Ok(())
    }
}

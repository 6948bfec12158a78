//! The inner loop of the search: which moves out of some cells are worth making.
//!
//! It is the only part that is compiled for each of a user's closures.

use crate::answer::Flow;
use crate::engine::Walker;
use crate::grid::{Direction, Pos};
use crate::rules::{ONE, SQRT_2};

/// The most cells that are expanded at once.
pub const BATCH: usize = 32;

/// A move that gives a cell a label no worse than the one that it had.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub label: u64,
    pub cell: u32,
    /// The set of the one direction that leads back.
    pub back: u8,
}

/// Some cells to expand, and room for their moves.
pub struct Expansion<'a> {
    pub walker: &'a Walker<'a>,
    pub flow: Flow,
    /// Whether to list the moves that only equal a cell's label.
    pub keeps_ties: bool,
    pub labels: &'a [u64],
    pub cells: &'a [u32],
    pub moves: &'a mut [Move; 8 * BATCH],
}

/// A user's cost closure.
pub trait ListMoves {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32>;

    /// Lists the moves, and gives their number.
    fn list(&self, expansion: Expansion<'_>) -> usize;
}

impl<F: Fn(Pos, Pos) -> Option<u32>> ListMoves for F {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32> {
        self(from, to)
    }

    fn list(&self, expansion: Expansion<'_>) -> usize {
        match expansion.flow {
            Flow::FromSources => expansion.list_with::<true, false>(self),
            Flow::ToGoals => expansion.list_with::<true, true>(|from, to| self(to, from)),
        }
    }
}

impl Expansion<'_> {
    /// Lists the moves, and gives their number.
    pub fn list(self) -> usize {
        match (self.walker.closure, self.flow) {
            (Some(closure), _) => closure.list(self),
            (None, Flow::FromSources) => self.list_with::<false, false>(|_, _| Some(0)),
            (None, Flow::ToGoals) => self.list_with::<false, true>(|_, _| Some(0)),
        }
    }

    /// Whether a move pays cannot be predicted, so every move is written to the list, which
    /// grows only if it does. A closure may be asked only about legal moves. Without one,
    /// illegal moves are dropped in the same way, with no branch.
    #[inline(always)]
    fn list_with<const HAS_CLOSURE: bool, const BACKWARD: bool>(
        self,
        ask: impl Fn(Pos, Pos) -> Option<u32>,
    ) -> usize {
        let Expansion {
            walker,
            cells,
            moves,
            ..
        } = self;
        let (index, allowed, costs) = (
            walker.board.cell_index(),
            walker.moves.table(),
            walker.entry_costs(),
        );
        let neighbour_sets = walker.board.neighbour_sets();
        let labels = &self.labels[..neighbour_sets.len()];
        let diagonal = if walker.is_octile { SQRT_2 } else { ONE };
        let (all, cheapest, tie) = (
            walker.moves.directions(),
            walker.cheapest,
            u64::from(self.keeps_ties),
        );
        let mut count = 0;
        for cell in cells.iter().map(|&cell| cell as usize) {
            let (pos, here) = (index.pos(cell), labels[cell]);
            let exits = allowed[usize::from(neighbour_sets[cell])];
            Direction::each_unrolled(
                if HAS_CLOSURE { exits } else { all },
                #[inline(always)]
                |direction| {
                    let Some(asked) = ask(pos, pos.step(direction)) else {
                        return;
                    };
                    let next = index.next(cell, direction);
                    let price = u64::from(asked.max(cheapest).max(costs.get(if BACKWARD {
                        cell
                    } else {
                        next
                    })));
                    let step = if direction.is_diagonal() {
                        price.saturating_mul(diagonal)
                    } else {
                        price * ONE
                    };
                    // A total that overflows keeps a label of 1, so that it is listed and reported.
                    let label = here - step.min(here - 1);
                    moves[count % moves.len()] = Move {
                        label,
                        cell: next as u32,
                        back: direction.opposite().bit(),
                    };
                    let is_legal = HAS_CLOSURE || exits & direction.bit() != 0;
                    count += usize::from(is_legal & (label + tie > labels[next]));
                },
            );
        }
        count
    }
}

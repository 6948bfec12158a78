//! The inner loop of the search: making every move out of some cells.
//!
//! It is the only part that is compiled for each of a user's closures.

use std::hint::select_unpredictable;

use crate::answer::{EXPANDED, Flow};
use crate::engine::Walker;
use crate::grid::{Direction, Moves, Pos};
use crate::rules::{ONE, SQRT_2};

/// The most cells that are expanded at once.
pub const BATCH: usize = 64;
/// A label that is past every limit, and not marked as expanded.
const LEAST_LABEL: u64 = 2;

/// A move that has improved a cell, or has tied with its best. It is one word, so that the
/// loop writes it with one addition and one store.
#[derive(Clone, Copy, Default)]
pub struct Arrival(u64);

impl Arrival {
    #[inline(always)]
    fn new(cell: usize, is_tie: bool, direction: Direction) -> Arrival {
        Arrival(
            ((cell as u64) << 9) + (u64::from(is_tie) << 8) + u64::from(direction.opposite().bit()),
        )
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        (self.0 >> 9) as usize
    }

    #[inline(always)]
    pub fn is_tie(self) -> bool {
        self.0 >> 8 & 1 == 1
    }

    /// The set of the one direction that leads back.
    #[inline(always)]
    pub fn back(self) -> u8 {
        self.0 as u8
    }
}

/// Some cells to expand, and room for their arrivals.
pub struct Batch<'a> {
    pub walker: &'a Walker<'a>,
    /// The flow of a field, which needs the ties. Any other search runs forward and does not.
    pub field: Option<Flow>,
    /// Whether every total is far from overflowing.
    pub is_low: bool,
    pub labels: &'a mut [u64],
    pub cells: &'a [u32],
    pub arrivals: &'a mut [Arrival; 8 * BATCH],
}

/// A user's cost closure.
pub trait Closure {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32>;

    /// [`Batch::relax`], with this closure compiled in.
    fn relax(&self, batch: Batch<'_>) -> usize;
}

impl<F: Fn(Pos, Pos) -> Option<u32>> Closure for F {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32> {
        self(from, to)
    }

    fn relax(&self, batch: Batch<'_>) -> usize {
        let (costs, cheapest) = (batch.walker.entry_costs(), batch.walker.cheapest);
        match (batch.walker.board.terrain(), batch.field) {
            (None, None) => {
                batch.run::<true, false>(|step| Some(self(step.from, step.to)?.max(cheapest)))
            }
            (None, Some(Flow::FromSources)) => {
                batch.run::<true, true>(|step| Some(self(step.from, step.to)?.max(cheapest)))
            }
            (Some(_), None) => batch.run::<true, false>(|step| {
                Some(
                    self(step.from, step.to)?
                        .max(cheapest)
                        .max(costs.get(step.to_cell)),
                )
            }),
            (Some(_), Some(Flow::FromSources)) => batch.run::<true, true>(|step| {
                Some(
                    self(step.from, step.to)?
                        .max(cheapest)
                        .max(costs.get(step.to_cell)),
                )
            }),
            (_, Some(Flow::ToGoals)) => batch.run::<true, true>(|step| {
                Some(
                    self(step.to, step.from)?
                        .max(cheapest)
                        .max(costs.get(step.from_cell)),
                )
            }),
        }
    }
}

/// A step of the search, which in a search backward from goals is the reverse of a move.
#[derive(Clone, Copy)]
struct Step {
    from: Pos,
    to: Pos,
    from_cell: usize,
    to_cell: usize,
}

impl Batch<'_> {
    /// Makes the moves, and gives the number of arrivals.
    pub fn relax(self) -> usize {
        let (walker, len) = (self.walker, self.walker.board.cell_index().len());
        let bytes = walker
            .byte_costs()
            .filter(|_| self.is_low)
            .map(|bytes| &bytes[..len]);
        match (walker.closure, bytes, self.field) {
            (Some(closure), ..) => closure.relax(self),
            (None, None, _) => (|_, _| Some(0)).relax(self),
            (None, Some(bytes), None) => {
                self.run::<false, false>(|step| Some(bytes[step.to_cell].into()))
            }
            (None, Some(bytes), Some(Flow::FromSources)) => {
                self.run::<false, true>(|step| Some(bytes[step.to_cell].into()))
            }
            (None, Some(bytes), Some(Flow::ToGoals)) => {
                self.run::<false, true>(|step| Some(bytes[step.from_cell].into()))
            }
        }
    }

    /// Whether a move pays cannot be predicted, so every move is written to the list, which
    /// grows only if it does.
    ///
    /// If `IS_CLOSURE`, a `price` may be huge, and may be asked only about legal moves. If not,
    /// illegal moves are priced too, and dropped with no branch.
    #[inline(never)]
    fn run<const IS_CLOSURE: bool, const KEEPS_TIES: bool>(
        self,
        price: impl Fn(Step) -> Option<u32>,
    ) -> usize {
        let Batch {
            walker,
            cells,
            arrivals,
            ..
        } = self;
        let (index, allowed, neighbour_sets) = (
            walker.board.cell_index(),
            walker.moves.table(),
            walker.board.neighbour_sets(),
        );
        let (labels, neighbour_sets) = (
            &mut self.labels[..index.len()],
            &neighbour_sets[..index.len()],
        );
        let diagonal = if walker.is_octile { SQRT_2 } else { ONE };
        let all = if walker.moves == Moves::Four {
            Moves::Four.directions()
        } else {
            !0
        };
        let mut count = 0;
        for cell in cells.iter().map(|&cell| cell as usize) {
            let (pos, here) = (
                if IS_CLOSURE {
                    index.pos(cell)
                } else {
                    Pos::default()
                },
                labels[cell] & !EXPANDED,
            );
            let exits = allowed[usize::from(neighbour_sets[cell])];
            Direction::each_unrolled(
                if IS_CLOSURE { exits } else { all },
                #[inline(always)]
                |direction| {
                    let next = index.next(cell, direction);
                    let Some(price) = price(Step {
                        from: pos,
                        to: pos.step(direction),
                        from_cell: cell,
                        to_cell: next,
                    }) else {
                        return;
                    };
                    let unit = if direction.is_diagonal() {
                        diagonal
                    } else {
                        ONE
                    };
                    // A total that overflows keeps the least label, so that it is listed and reported.
                    let step = if IS_CLOSURE {
                        u64::from(price)
                            .saturating_mul(unit)
                            .min(here - LEAST_LABEL)
                    } else {
                        u64::from(price) * unit
                    };
                    let (offer, is_legal) =
                        (here - step, IS_CLOSURE || exits & direction.bit() != 0);
                    let known = labels[next];
                    // An offer that ties with an unmarked label is equal to it, so either will do. A
                    // plain maximum would be compiled to a branch.
                    labels[next] =
                        select_unpredictable(is_legal & (offer | EXPANDED > known), offer, known);
                    arrivals[count % arrivals.len()] =
                        Arrival::new(next, KEEPS_TIES && offer <= known, direction);
                    count += usize::from(
                        is_legal
                            & if KEEPS_TIES {
                                offer + EXPANDED >= known
                            } else {
                                offer > known
                            },
                    );
                },
            );
        }
        count
    }
}

//! Dijkstra's search over dense arrays, for any rules. Given an estimate, it is A*.
//!
//! Each cell keeps the set of neighbours that it is cheapest from, and its fewest
//! steps at that cost. The steps order the cells that moves of cost 0 join, where
//! cost alone would let a walk go round in circles.
//!
//! Whether a move pays cannot be predicted, and its cell is seldom in the cache.
//! So cells of equal key are settled in batches: one loop lists the moves that
//! pay without branching on them, and a second makes those moves.

use crate::answer::{CostKind, CostTable, Label, UNREACHED};
use crate::engine::Verdict;
use crate::engine::queue::Buckets;
use crate::engine::targets::Watch;
use crate::grid::direction::Direction;
use crate::grid::layout::CellIndex;
use crate::grid::{Board, Pos};
use crate::rules::{Cost, Rules};

const BATCH: usize = 64;

/// A move out of a settled cell that may be no dearer than the best known.
#[derive(Clone, Copy)]
struct Move {
    origin: u32,
    toll: u32,
    direction: Direction,
}

pub struct Dijkstra<'a, 'judge> {
    pub labels: &'a mut CostTable,
    pub queue: &'a mut Buckets,
    pub watch: Option<Watch<'a, 'judge>>,
}

impl Dijkstra<'_, '_> {
    /// Settles cells in order of cost plus `estimate`, which must fall by no more
    /// than a move costs. Returns whether a total past the budget was dropped.
    pub fn spread<F>(
        mut self,
        board: &Board,
        rules: Rules<F>,
        sources: &[Pos],
        estimate: impl Fn(Pos) -> u64,
    ) -> bool
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let frame = board.cell_index();
        let has_fractions = rules.metric().has_fractions();
        self.labels.reset(
            frame,
            if has_fractions {
                CostKind::FractionalCosts
            } else {
                CostKind::WholeCosts
            },
        );
        self.queue.reset(has_fractions);
        for &source in sources.iter().filter(|&&source| board.is_passable(source)) {
            if self.labels.cost(frame.cell(source)) == UNREACHED {
                self.labels.set(
                    frame.cell(source),
                    Label {
                        cost: 0,
                        steps: 0,
                        ways: !0,
                    },
                );
                self.queue.push(estimate(source), frame.cell(source));
            }
        }
        let mut overflowed = false;
        let mut batch = [Move {
            origin: 0,
            toll: 0,
            direction: Direction::new(0),
        }; BATCH];
        while let Some(count) = self.settle(board, &rules, &estimate, &mut batch) {
            overflowed |= self.make_moves(frame, &rules, &estimate, &batch[..count]);
        }
        overflowed
    }

    /// Settles some cells of the least key, and counts their moves into `batch`. `None`
    /// ends the search.
    #[inline(never)]
    fn settle<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        estimate: impl Fn(Pos) -> u64,
        batch: &mut [Move; BATCH],
    ) -> Option<usize>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let (frame, allowed, labels) = (board.cell_index(), rules.moves.table(), &*self.labels);
        let (neighbours, whole_cost) = (board.neighbours(), labels.whole_costs());
        let (key, first) = self.queue.pop()?;
        let (mut next_cell, mut count) = (Some(first), 0);
        while let Some(cell) = next_cell {
            let pos = frame.pos(cell);
            let cost = labels.reached_cost(cell);
            let mut ways = allowed[usize::from(neighbours[cell])];
            if cost != key - estimate(pos) {
                ways = 0;
            } else if let Some(watch) = &mut self.watch {
                match watch.verdict(cell, || pos, Cost(cost)) {
                    Verdict::Pass => {}
                    Verdict::Block => ways = 0,
                    Verdict::Stop => return None,
                }
            }
            Direction::each_unrolled(
                ways,
                #[inline(always)]
                |direction| {
                    if let Some(toll) = rules.toll(pos, direction.walk(pos, 1)) {
                        batch[count % BATCH] = Move {
                            origin: cell as u32,
                            toll,
                            direction,
                        };
                        // A total that overflows must reach `make_moves`, which reports it.
                        let least = Cost(cost).floor().saturating_add(toll);
                        count += usize::from(least <= whole_cost(frame.next(cell, direction)));
                    }
                },
            );
            next_cell = if count + 8 <= BATCH {
                self.queue.pop_tied(key)
            } else {
                None
            };
        }
        Some(count)
    }

    /// Returns whether a total past the budget was dropped.
    #[inline(never)]
    fn make_moves<F: Fn(Pos, Pos) -> Option<u32>>(
        &mut self,
        frame: CellIndex,
        rules: &Rules<F>,
        estimate: impl Fn(Pos) -> u64,
        moves: &[Move],
    ) -> bool {
        let (labels, queue) = (&mut *self.labels, &mut *self.queue);
        let (offsets, mut overflowed) = (frame.offsets(), false);
        for &Move {
            origin,
            toll,
            direction,
        } in moves
        {
            let (origin, step, back) = (
                origin as usize,
                rules.cost(toll, direction),
                direction.opposite(),
            );
            let cell = origin.wrapping_add_signed(offsets[direction.index()]);
            let (total, known) = (
                labels.reached_cost(origin).saturating_add(step),
                labels.cost(cell),
            );
            let (steps, is_free) = (labels.steps[origin] + 1, step == 0);
            let key = total.saturating_add(estimate(frame.pos(cell)));
            if key > rules.budget().0 {
                overflowed |= known == UNREACHED;
            } else if total < known {
                labels.set(
                    cell,
                    Label {
                        cost: total,
                        steps,
                        ways: back.bit(),
                    },
                );
                if is_free {
                    queue.push_behind(key, steps, cell)
                } else {
                    queue.push(key, cell)
                }
            } else if total == known {
                if is_free && steps < labels.steps[cell] {
                    // It may have been settled already, with too many steps.
                    queue.push_behind(key, steps, cell);
                }
                labels.marks[cell] |= back.bit();
                labels.steps[cell] = steps.min(labels.steps[cell]);
            }
        }
        overflowed
    }
}

//! The loop of the [detour search](super::detours): flood a level, then the next.
//!
//! A flood fills one 8×8 block at once, and hands its edge bits to the blocks
//! around. Unseen cells that border it, but take a detour, seed the next level.
//!
//! Seeds are merged into one word for each block and level, and a block is
//! queued only when that word was empty, which bounds the queue by the number of
//! blocks. One [`Ring`] serves: this level at the front, newest first, so that
//! the last level runs straight at the goal, and the next level at the back.

use std::cmp::Ordering;
use std::mem;

use crate::engine::four_way::block_flood::TowardGoal;
use crate::engine::queue::Ring;
use crate::grid::layout::{Blocks, LEFT_COLUMN, RIGHT_COLUMN};
use crate::grid::{Board, Pos};

/// The fewest steps if there is a path, unless the search gave up.
pub type Outcome = Result<Option<u32>, GaveUp>;

/// A search stopped at its [`Bounds`] before it knew the answer.
pub struct GaveUp;

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// A longer path counts as none.
    pub steps: u32,
    /// It gives up on entering more blocks than this.
    blocks: usize,
    /// After this many floods, and each time that doubles, it gives up
    /// unless it has seen `cells_per_flood` for each.
    patience: usize,
    cells_per_flood: usize,
}

impl Bounds {
    /// Bounds at which a search never gives up.
    pub fn steps(steps: u32) -> Bounds {
        Bounds {
            steps,
            blocks: usize::MAX,
            patience: usize::MAX,
            cells_per_flood: 0,
        }
    }

    /// For a search of a small share of the map, or of all of a small one.
    pub fn pocket(board: &Board, steps: u32) -> Bounds {
        let blocks = match board.blocks().words.len() {
            ..=128 => usize::MAX,
            all => (all / 256).max(16),
        };
        Bounds::steps(steps).entering_at_most(blocks)
    }

    pub fn entering_at_most(self, blocks: usize) -> Bounds {
        Bounds { blocks, ..self }
    }

    /// Also gives up on a long search whose floods fill fewer cells than this, on average.
    pub fn unless_narrower_than(self, board: &Board, cells_per_flood: usize) -> Bounds {
        Bounds {
            patience: (board.blocks().words.len() / 16).max(256),
            cells_per_flood,
            ..self
        }
    }
}

/// The search's scratch, which is cleaned in time proportional to its last use.
#[derive(Clone, Default)]
pub struct Levels {
    /// Three equal parts, each a word a block: cells seen, and the seeds of two levels.
    planes: Vec<u64>,
    /// The first `entered_count` are the blocks with a cell seen.
    entered: Vec<u32>,
    entered_count: usize,
    ring: Ring,
}

impl Levels {
    /// The cells that the last search saw, laid out as [`Blocks`].
    #[inline]
    pub fn seen(&self) -> &[u64] {
        &self.planes
    }

    /// Lends `work` two copies of the `blocks` last searched, in the memory of the seeds.
    pub fn lend_copies<T>(
        &mut self,
        blocks: &Blocks,
        work: impl FnOnce([&mut [u64]; 2]) -> T,
    ) -> T {
        let [_, mut copies @ ..] =
            thirds(&mut self.planes).map(|plane| &mut plane[..blocks.words.len()]);
        copies
            .iter_mut()
            .for_each(|copy| copy.copy_from_slice(&blocks.words));
        let result = work(copies.each_mut().map(|copy| &mut **copy));
        copies.iter_mut().for_each(|copy| copy.fill(0));
        result
    }

    /// Searches from `from` toward `to` or, if `OUTWARD`, away from it and to the end.
    ///
    /// `record` is given each block, the cells flooded in it, and their level as
    /// the length of a path to `to` with that many detours.
    #[inline(never)]
    pub fn run<const OUTWARD: bool>(
        &mut self,
        blocks: &Blocks,
        from: Pos,
        to: Pos,
        mut bounds: Bounds,
        mut record: impl FnMut(usize, u64, u32),
    ) -> Outcome {
        let (open, stride) = (&blocks.words[..], blocks.stride);
        self.prepare(open.len());
        let [seen, seeds, next_seeds] =
            thirds(&mut self.planes).map(|plane| &mut plane[..open.len()]);
        let ring = mem::take(&mut self.ring);
        let mut level = Level {
            open,
            stride,
            seen,
            seeds,
            next_seeds,
            ring,
            queued_for_next: 0,
        };
        let entered = &mut self.entered[..open.len().min(bounds.blocks)];
        let mut entered_count = 0;

        let (goal, goal_bit) = blocks.locate(to);
        let (goal_x, goal_y) = place(goal as u32, stride);
        let around_goal = TowardGoal::around(to);
        let (start, start_bit) = blocks.locate(from);
        level.ring.reserve(1);
        level.seed(start, start_bit, true);
        let (mut steps, mut visits) = (from.manhattan(to) as u32, 0);

        let outcome = 'search: loop {
            if steps > bounds.steps || level.ring.len() == 0 {
                break Ok(None);
            }
            if visits > bounds.patience {
                let seen = entered[..entered_count]
                    .iter()
                    .map(|&block| level.seen[block as usize].count_ones() as usize);
                // In a lone corridor, going cell by cell is no quicker.
                if level.ring.len() > 2 && seen.sum::<usize>() < bounds.cells_per_flood * visits {
                    break Err(GaveUp);
                }
                bounds.patience *= 2;
            }
            while let Some(index) = level.pop() {
                let block = index as usize;
                let seeds = mem::take(&mut level.seeds[block]) & !level.seen[block];
                if seeds == 0 {
                    continue;
                }
                let Some(slot) = entered.get_mut(entered_count) else {
                    break 'search Err(GaveUp);
                };
                (*slot, visits) = (index, visits + 1);
                entered_count += usize::from(level.seen[block] == 0);

                let (x, y) = place(index, stride);
                // Nine copies of `visit`, each with what its heading rules out folded away.
                let flood = branch_on(
                    x,
                    goal_x,
                    #[inline(always)]
                    |across| {
                        branch_on(
                            y,
                            goal_y,
                            #[inline(always)]
                            |down| {
                                let heading = around_goal.seen_from(across, down);
                                level.visit(
                                    block,
                                    seeds,
                                    if OUTWARD { heading.reversed() } else { heading },
                                )
                            },
                        )
                    },
                );
                record(block, flood, steps);
                if !OUTWARD && block == goal && flood & goal_bit != 0 {
                    break 'search Ok(Some(steps));
                }
            }
            level.advance();
            steps += 2;
        };
        (self.ring, self.entered_count) = (level.ring, entered_count);
        outcome
    }

    /// Undoes the last search, and makes room for `blocks`.
    fn prepare(&mut self, blocks: usize) {
        let [seen, seeds, next_seeds] = thirds(&mut self.planes);
        for &block in &self.entered[..self.entered_count] {
            seen[block as usize] = 0;
        }
        while let Some(block) = self.ring.pop_front() {
            (seeds[block as usize], next_seeds[block as usize]) = (0, 0);
        }
        if self.entered.len() < blocks {
            self.planes = vec![0; 3 * blocks];
            self.entered = vec![0; blocks];
        }
    }
}

fn thirds(planes: &mut [u64]) -> [&mut [u64]; 3] {
    let (first, rest) = planes.split_at_mut(planes.len() / 3);
    let (second, third) = rest.split_at_mut(first.len());
    [first, second, third]
}

/// `then(a.cmp(&b))`, compiled once for each outcome.
#[inline(always)]
fn branch_on<T>(a: usize, b: usize, then: impl FnOnce(Ordering) -> T) -> T {
    if a < b {
        then(Ordering::Less)
    } else if a > b {
        then(Ordering::Greater)
    } else {
        then(Ordering::Equal)
    }
}

/// A block's column and row.
#[inline]
fn place(block: u32, stride: usize) -> (usize, usize) {
    (
        (block % stride as u32) as usize,
        (block / stride as u32) as usize,
    )
}

/// A search in the middle of a level.
struct Level<'a> {
    open: &'a [u64],
    stride: usize,
    seen: &'a mut [u64],
    seeds: &'a mut [u64],
    next_seeds: &'a mut [u64],
    ring: Ring,
    queued_for_next: usize,
}

impl Level<'_> {
    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        if self.ring.len() == self.queued_for_next {
            None
        } else {
            self.ring.pop_front()
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        mem::swap(&mut self.seeds, &mut self.next_seeds);
        self.queued_for_next = 0;
    }

    /// Floods a block from its `seeds`, and seeds whatever borders the flood.
    #[inline(always)]
    fn visit(&mut self, block: usize, seeds: u64, heading: TowardGoal) -> u64 {
        let flood = heading.flood(seeds, self.open[block] & !self.seen[block]);
        self.seen[block] |= flood;
        self.ring.reserve(5);
        self.seed(block, heading.step_away(flood), false);
        self.seed(
            block + 1,
            (flood & RIGHT_COLUMN) >> 7,
            heading.east & RIGHT_COLUMN != 0,
        );
        self.seed(
            block - 1,
            (flood & LEFT_COLUMN) << 7,
            heading.west & LEFT_COLUMN != 0,
        );
        self.seed(block + self.stride, flood >> 56, heading.south >> 56 != 0);
        self.seed(block - self.stride, flood << 56, heading.north << 56 != 0);
        flood
    }

    #[inline(always)]
    fn seed(&mut self, block: usize, cells: u64, is_free: bool) {
        let cells = cells & self.open[block] & !self.seen[block];
        if cells == 0 {
            return;
        }
        if is_free {
            if self.seeds[block] == 0 {
                self.ring.push_front(block as u32);
            }
            self.seeds[block] |= cells;
        } else {
            if self.next_seeds[block] == 0 {
                self.ring.push_back(block as u32);
                self.queued_for_next += 1;
            }
            self.next_seeds[block] |= cells;
        }
    }
}

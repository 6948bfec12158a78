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

use super::Steps;
use super::block_flood::TowardGoal;
use super::bounds::Bounds;
use crate::engine::GaveUp;
use crate::engine::queue::Ring;
use crate::grid::Pos;
use crate::grid::layout::{Blocks, LEFT_COLUMN, RIGHT_COLUMN};

/// The search's scratch, which is cleaned in time proportional to its last use.
#[derive(Default)]
pub struct Levels {
    /// Three equal parts, each a word a block: cells seen, and the seeds of two levels.
    planes: Vec<u64>,
    /// The first `entered_count` are the blocks with a cell seen.
    entered: Vec<u32>,
    entered_count: usize,
    ring: Ring,
}

/// What a search found, and the cells that it saw.
pub struct Flooded<'a> {
    pub steps: Steps,
    /// Laid out as [`Blocks`].
    pub seen: &'a [u64],
    /// The blocks that have a cell seen.
    pub entered: &'a [u32],
}

impl Levels {
    /// Lends `work` two copies of `blocks`, in the memory of the seeds.
    pub fn lend_copies<T>(
        &mut self,
        blocks: &Blocks,
        work: impl FnOnce([&mut [u64]; 2]) -> T,
    ) -> T {
        self.reset(blocks.words.len());
        let [_, mut copies @ ..] =
            thirds(&mut self.planes).map(|plane| &mut plane[..blocks.words.len()]);
        copies
            .iter_mut()
            .for_each(|copy| copy.copy_from_slice(&blocks.words));
        let result = work(copies.each_mut().map(|copy| &mut **copy));
        copies.iter_mut().for_each(|copy| copy.fill(0));
        result
    }

    /// Searches from `starts` toward `goal` or, if `OUTWARD`, away from it and to the end.
    /// The steps are right if all starts have the same colour on a chessboard.
    ///
    /// `record` is given each block, the cells flooded in it, and their level as
    /// the length of a path to `goal` with that many detours.
    #[inline(never)]
    pub fn run<const OUTWARD: bool>(
        &mut self,
        blocks: &Blocks,
        (starts, goal): (&[Pos], Pos),
        bounds: Bounds,
        record: impl FnMut(usize, u64, u32),
    ) -> Flooded<'_> {
        let (open, stride) = (&blocks.words[..], blocks.stride);
        self.reset(open.len());
        let [seen, seeds, next_seeds] =
            thirds(&mut self.planes).map(|plane| &mut plane[..open.len()]);
        let mut search = Search {
            open,
            stride,
            seen,
            seeds,
            next_seeds,
            ring: mem::take(&mut self.ring),
            queued_for_next: 0,
            entered: &mut self.entered[..open.len().min(bounds.blocks)],
            entered_count: 0,
            floods: 0,
        };
        let steps = search.each_level::<OUTWARD>(blocks, (starts, goal), bounds, record);
        (self.ring, self.entered_count) = (search.ring, search.entered_count);
        Flooded {
            steps,
            seen: &self.planes[..open.len()],
            entered: &self.entered[..self.entered_count],
        }
    }

    /// Undoes the last search, and makes room for `blocks`.
    fn reset(&mut self, blocks: usize) {
        let [seen, seeds, next_seeds] = thirds(&mut self.planes);
        for &block in &self.entered[..mem::take(&mut self.entered_count)] {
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

/// Where the goal is, in the forms that the loop needs.
struct Goal {
    block: usize,
    bit: u64,
    place: (usize, usize),
    toward: TowardGoal,
}

struct Search<'a> {
    open: &'a [u64],
    stride: usize,
    seen: &'a mut [u64],
    seeds: &'a mut [u64],
    next_seeds: &'a mut [u64],
    ring: Ring,
    queued_for_next: usize,
    entered: &'a mut [u32],
    entered_count: usize,
    floods: usize,
}

impl Search<'_> {
    #[inline(always)]
    fn each_level<const OUTWARD: bool>(
        &mut self,
        blocks: &Blocks,
        (starts, goal): (&[Pos], Pos),
        mut bounds: Bounds,
        mut record: impl FnMut(usize, u64, u32),
    ) -> Steps {
        let level_of = |start: &Pos| start.manhattan(goal) as u32;
        let (mut steps, last_start) = starts
            .iter()
            .map(level_of)
            .fold((u32::MAX, 0), |(least, most), level| {
                (least.min(level), most.max(level))
            });
        let (block, bit) = blocks.locate(goal);
        let target = Goal {
            block,
            bit,
            place: place(block as u32, self.stride),
            toward: TowardGoal::around(goal),
        };
        while steps <= bounds.steps {
            if steps <= last_start {
                for start in starts
                    .iter()
                    .filter(|start| (steps..steps + 2).contains(&level_of(start)))
                {
                    let (block, bit) = blocks.locate(*start);
                    self.ring.reserve(1);
                    self.seed(block, bit, true);
                }
            } else if self.ring.len() == 0 {
                break;
            }
            if self.floods > bounds.patience {
                self.check_width(bounds.cells_per_flood)?;
                bounds.patience *= 2;
            }
            if self.flood_level::<OUTWARD>(&target, |block, flood| record(block, flood, steps))? {
                return Ok(Some(steps));
            }
            mem::swap(&mut self.seeds, &mut self.next_seeds);
            (self.queued_for_next, steps) = (0, steps + 2);
        }
        Ok(None)
    }

    /// Gives up if the floods so far have filled too little of their words.
    #[inline(always)]
    fn check_width(&self, cells_per_flood: usize) -> Result<(), GaveUp> {
        let seen = self.entered[..self.entered_count]
            .iter()
            .map(|&block| self.seen[block as usize].count_ones() as usize);
        // In a lone corridor, going cell by cell is no quicker.
        let is_narrow = self.ring.len() > 2 && seen.sum::<usize>() < cells_per_flood * self.floods;
        if is_narrow { Err(GaveUp) } else { Ok(()) }
    }

    /// Floods the blocks of one level, and says whether that reached the goal.
    #[inline(always)]
    fn flood_level<const OUTWARD: bool>(
        &mut self,
        goal: &Goal,
        mut record: impl FnMut(usize, u64),
    ) -> Result<bool, GaveUp> {
        while self.ring.len() > self.queued_for_next
            && let Some(index) = self.ring.pop_front()
        {
            let block = index as usize;
            let seeds = mem::take(&mut self.seeds[block]) & !self.seen[block];
            if seeds == 0 {
                continue;
            }
            *self.entered.get_mut(self.entered_count).ok_or(GaveUp)? = index;
            self.entered_count += usize::from(self.seen[block] == 0);
            self.floods += 1;

            // The block lies on one of nine sides of the goal. Each gets its own copy of
            // `visit`, in which the compiler drops the steps that cannot near the goal.
            let (x, y) = place(index, self.stride);
            let flood = branch_on(
                x,
                goal.place.0,
                #[inline(always)]
                |across| {
                    branch_on(
                        y,
                        goal.place.1,
                        #[inline(always)]
                        |down| {
                            let toward = goal.toward.seen_from(across, down);
                            self.visit(
                                block,
                                seeds,
                                if OUTWARD { toward.reversed() } else { toward },
                            )
                        },
                    )
                },
            );
            record(block, flood);
            if !OUTWARD && block == goal.block && flood & goal.bit != 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Floods a block from its `seeds` by the steps that are `free`, and seeds whatever borders the flood.
    #[inline(always)]
    fn visit(&mut self, block: usize, seeds: u64, free: TowardGoal) -> u64 {
        let flood = free.flood(seeds, self.open[block] & !self.seen[block]);
        self.seen[block] |= flood;
        self.ring.reserve(5);
        self.seed(block, free.step_away(flood), false);
        self.seed(
            block + 1,
            (flood & RIGHT_COLUMN) >> 7,
            free.east & RIGHT_COLUMN != 0,
        );
        self.seed(
            block - 1,
            (flood & LEFT_COLUMN) << 7,
            free.west & LEFT_COLUMN != 0,
        );
        self.seed(block + self.stride, flood >> 56, free.south >> 56 != 0);
        self.seed(block - self.stride, flood << 56, free.north << 56 != 0);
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

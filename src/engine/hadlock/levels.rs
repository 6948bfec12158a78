//! The loop of Hadlock's search: flood one level, then the next.
//!
//! A flood fills one 8×8 block at once, and hands its edge bits to the blocks
//! around. Unseen cells that border it, but lie a step away from the goal, seed the next level.
//!
//! Seeds are merged into one word for each block and level, and a block is
//! queued only when that word was empty, which bounds the queue by the number of
//! blocks. One [`Ring`] serves: this level at the front, newest first, so that
//! the last level runs straight at the goal, and the next level at the back.

use std::mem;

use super::block_flood::{ALL, TowardGoal};
use super::{Attempt, GaveUp, Request};
use crate::board::{Blocks, LEFT_COLUMN, RIGHT_COLUMN};
use crate::engine::{Meter, POINT};
use crate::geometry::Pos;
use crate::queue::Ring;

/// With fewer cells than this in the average flood, a path is found sooner cell by cell.
const NARROW: usize = 3;
/// That is first looked at after one flood for this many blocks of the map, so that a change of
/// method is cheap beside the work done. A short search is never looked at.
const BLOCKS_PER_FLOOD_BEFORE_LOOK: usize = 16;
const LEAST_FLOODS_BEFORE_LOOK: usize = 256;

const FLOODS_AT_A_TIME: usize = 64;

/// When the search gives up.
#[derive(Clone, Copy)]
pub enum Patience {
    /// On entering more blocks than this.
    Blocks(usize),
    /// Once its floods prove to fill little of their words.
    UntilNarrow,
    Endless,
}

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

impl Levels {
    /// Searches from some `starts` for one `goal`, which are the ends of the `request` in either
    /// order. In the `trail`, it writes the lowest bit of each cell's level.
    pub fn search(
        &mut self,
        request: Request<'_>,
        starts: &[Pos],
        goal: Pos,
        patience: Patience,
        trail: Option<&mut [u64]>,
        meter: &mut Meter<'_>,
    ) -> Attempt {
        let blocks = request.board.blocks();
        let len = blocks.words.len();
        self.reset(len);
        let [seen, seeds, next_seeds] = thirds(&mut self.planes).map(|plane| &mut plane[..len]);
        let most_blocks = match patience {
            Patience::Blocks(most) => most.min(len),
            Patience::UntilNarrow | Patience::Endless => len,
        };
        let mut search = Search {
            open: &blocks.words,
            stride: blocks.stride,
            seen,
            seeds,
            next_seeds,
            trail,
            ring: mem::take(&mut self.ring),
            queued_for_next: 0,
            entered: &mut self.entered[..most_blocks],
            entered_count: 0,
            floods: 0,
            next_look: match patience {
                Patience::UntilNarrow => {
                    (len / BLOCKS_PER_FLOOD_BEFORE_LOOK).max(LEAST_FLOODS_BEFORE_LOOK)
                }
                Patience::Blocks(_) | Patience::Endless => usize::MAX,
            },
        };
        let attempt = search.run(blocks, starts, goal, request.most_steps, meter);
        self.entered_count = search.entered_count;
        self.ring = search.ring;
        attempt
    }

    /// The cells that the last search saw, laid out as [`Blocks`].
    pub fn seen(&self) -> &[u64] {
        &self.planes[..self.planes.len() / 3]
    }

    /// Lends `work` two copies of `blocks`, in the memory of the seeds.
    pub fn lend_copies<T>(
        &mut self,
        blocks: &Blocks,
        work: impl FnOnce([&mut [u64]; 2]) -> T,
    ) -> T {
        self.reset(blocks.words.len());
        let [_, first, second] =
            thirds(&mut self.planes).map(|plane| &mut plane[..blocks.words.len()]);
        first.copy_from_slice(&blocks.words);
        second.copy_from_slice(&blocks.words);
        let result = work([first, second]);
        first.fill(0);
        second.fill(0);
        result
    }

    /// Undoes the last search, and makes room for `blocks`.
    fn reset(&mut self, blocks: usize) {
        let [seen, seeds, next_seeds] = thirds(&mut self.planes);
        for &block in &self.entered[..mem::take(&mut self.entered_count)] {
            seen[block as usize] = 0;
        }
        while let Some(block) = self.ring.pop_front() {
            seeds[block as usize] = 0;
            next_seeds[block as usize] = 0;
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

struct Search<'a> {
    open: &'a [u64],
    stride: usize,
    seen: &'a mut [u64],
    seeds: &'a mut [u64],
    next_seeds: &'a mut [u64],
    trail: Option<&'a mut [u64]>,
    ring: Ring,
    /// How many blocks at the back of the ring belong to the next level.
    queued_for_next: usize,
    entered: &'a mut [u32],
    entered_count: usize,
    floods: usize,
    /// After this many floods, the search looks at whether it is in a maze.
    next_look: usize,
}

impl Search<'_> {
    #[inline(always)]
    fn run(
        &mut self,
        blocks: &Blocks,
        starts: &[Pos],
        goal: Pos,
        most_steps: u32,
        meter: &mut Meter<'_>,
    ) -> Attempt {
        // Levels are numbered by the length of their paths. Each start joins at the level that is
        // its Manhattan distance from the goal.
        let distances = starts.iter().map(|start| start.manhattan(goal) as u32);
        let farthest = distances.clone().fold(0, u32::max);
        let mut steps = distances.clone().fold(u32::MAX, u32::min);
        while steps <= most_steps {
            if steps <= farthest {
                for (&start, _) in starts
                    .iter()
                    .zip(distances.clone())
                    .filter(|start| start.1 == steps)
                {
                    let (block, bit) = blocks.locate(start);
                    self.ring.reserve(1);
                    self.seed(block, bit, true);
                }
            } else if self.ring.len() == 0 {
                break;
            }
            if self.floods > self.next_look {
                self.give_up_if_narrow()?;
                self.next_look *= 2;
            }
            // One level may be most of the map, so it is flooded a part at a time.
            while self.ring.len() > self.queued_for_next {
                let floods = self.floods;
                let is_reached = self.flood_blocks(blocks, goal, steps);
                if meter.spend(POINT * (self.floods - floods)).is_err() {
                    return Ok(None);
                }
                if is_reached? {
                    return Ok(Some(steps));
                }
            }
            mem::swap(&mut self.seeds, &mut self.next_seeds);
            self.queued_for_next = 0;
            steps += 2;
        }
        Ok(None)
    }

    #[inline(always)]
    fn give_up_if_narrow(&self) -> Result<(), GaveUp> {
        let entered = self.entered[..self.entered_count].iter();
        let seen = entered.map(|&block| self.seen[block as usize].count_ones() as usize);
        // In a lone corridor, going cell by cell is no quicker.
        let is_narrow = self.ring.len() > 2 && seen.sum::<usize>() < NARROW * self.floods;
        if is_narrow { Err(GaveUp) } else { Ok(()) }
    }

    /// Floods some blocks of one level, and says whether that reached the goal.
    #[inline(always)]
    fn flood_blocks(&mut self, blocks: &Blocks, goal: Pos, steps: u32) -> Result<bool, GaveUp> {
        let (goal_block, goal_bit) = blocks.locate(goal);
        let around_goal = TowardGoal::around(goal);
        let parity = if steps & 2 == 0 { 0 } else { ALL };
        let last_flood = self.floods + FLOODS_AT_A_TIME;
        while self.ring.len() > self.queued_for_next
            && self.floods < last_flood
            && let Some(number) = self.ring.pop_front()
        {
            let block = number as usize;
            let seeds = mem::take(&mut self.seeds[block]) & !self.seen[block];
            if seeds == 0 {
                continue;
            }
            *self.entered.get_mut(self.entered_count).ok_or(GaveUp)? = number;
            self.entered_count += usize::from(self.seen[block] == 0);
            self.floods += 1;

            // A row of blocks for the border lies above the map.
            let across = ((number % self.stride as u32) as usize).cmp(&(goal.x / 8));
            let down = ((number / self.stride as u32) as usize).cmp(&(goal.y / 8 + 1));
            let flood = self.flood_block(block, seeds, around_goal.seen_from(across, down));
            if let Some(trail) = &mut self.trail {
                trail[block] = trail[block] & !flood | parity & flood;
            }
            if block == goal_block && flood & goal_bit != 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Floods a block from its `seeds`, and seeds whatever borders the flood.
    #[inline(always)]
    fn flood_block(&mut self, block: usize, seeds: u64, toward: TowardGoal) -> u64 {
        let flood = toward.flood(seeds, self.open[block] & !self.seen[block]);
        self.seen[block] |= flood;
        self.ring.reserve(5);
        self.seed(block, toward.step_away(flood), false);
        self.seed(
            block + 1,
            (flood & RIGHT_COLUMN) >> 7,
            toward.east & RIGHT_COLUMN != 0,
        );
        self.seed(
            block - 1,
            (flood & LEFT_COLUMN) << 7,
            toward.west & LEFT_COLUMN != 0,
        );
        self.seed(block + self.stride, flood >> 56, toward.south >> 56 != 0);
        self.seed(block - self.stride, flood << 56, toward.north << 56 != 0);
        flood
    }

    #[inline(always)]
    fn seed(&mut self, block: usize, cells: u64, is_this_level: bool) {
        let cells = cells & self.open[block] & !self.seen[block];
        if cells == 0 {
            return;
        }
        if is_this_level {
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

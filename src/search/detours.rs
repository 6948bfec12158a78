//! Four-way search by counting detours, 64 cells at a time.
//!
//! Every step either nears the goal or leaves it, so a path's length is the
//! Manhattan distance plus twice its number of steps away (Hadlock's
//! observation). The search is breadth-first in that number, its *level*.
//!
//! Within a level, steps toward the goal are free. So a level is a flood fill,
//! which works on a whole 8×8 block at once and then hands its edge bits to the
//! blocks around. Unseen cells that border the flood seed the next level.
//!
//! Seeds are merged into one word for each block and level, and a block is
//! queued only when that word was empty, which bounds the queue by the number of
//! blocks. One [`Ring`] serves: this level at the front, newest first, so that
//! the last level runs straight at the goal, and the next level at the back.

use std::mem;

use super::flood::{ALL, Heading};
use super::ring::Ring;
use super::{Cost, Path};
use crate::grid::blocks::{Blocks, LEFT_COLUMN, RIGHT_COLUMN};
use crate::grid::direction::Direction;
use crate::{Board, Pos};

/// How far a search may go.
#[derive(Clone, Copy)]
struct Bounds {
    steps: u32,
    blocks: usize,
    /// After this many seeded blocks, and each time that doubles, give up if the ways are [`NARROW`].
    patience: usize,
}

impl Bounds {
    fn steps(steps: u32) -> Bounds {
        Bounds {
            steps,
            blocks: usize::MAX,
            patience: usize::MAX,
        }
    }
}

/// The fewest steps if there is a path, or `Err` if the search gave up at its [`Bounds`].
type Outcome = Result<Option<u32>, GaveUp>;

/// The search gave up before it knew the answer.
pub struct GaveUp;

/// With fewer cells than this for each seeded block, going cell by cell is quicker.
const NARROW: usize = 3;

/// The search's scratch, which is cleaned in time proportional to its last use.
#[derive(Clone, Default)]
pub struct Detours {
    /// Three equal parts, each a word a block: cells seen, and the seeds of two levels.
    planes: Vec<u64>,
    /// For the cells seen, a bit that flips from level to level. That is enough to retrace a path.
    odd: Vec<u64>,
    /// The first `entered_count` are the blocks with a cell seen.
    entered: Vec<u32>,
    entered_count: usize,
    ring: Ring,
}

/// Every method takes two open cells.
impl Detours {
    pub fn distance(&mut self, board: &Board, from: Pos, to: Pos) -> Option<u32> {
        self.distance_within(board.blocks(), from, to, Bounds::steps(u32::MAX))
            .ok()?
    }

    /// Gives up on a long search through narrow ways, where a flood fills few cells of its word.
    pub fn distance_unless_narrow(
        &mut self,
        board: &Board,
        from: Pos,
        to: Pos,
        limit: u32,
    ) -> Outcome {
        let patience = (board.blocks().words.len() / 16).max(256);
        self.distance_within(
            board.blocks(),
            from,
            to,
            Bounds {
                patience,
                ..Bounds::steps(limit)
            },
        )
    }

    fn distance_within(&mut self, blocks: &Blocks, from: Pos, to: Pos, bounds: Bounds) -> Outcome {
        self.probe::<false>(blocks, from, to, bounds.steps)
            .or_else(|GaveUp| self.search::<false>(blocks, from, to, bounds))
    }

    /// Extends `path`, which ends at `from`, and gives the steps added.
    pub fn path(
        &mut self,
        board: &Board,
        from: Pos,
        to: Pos,
        limit: u32,
        path: &mut Path,
    ) -> Option<u32> {
        let blocks = board.blocks();
        if self.odd.len() < blocks.words.len() {
            self.odd = vec![0; blocks.words.len()];
        }
        if let Ok(steps) = self.probe::<true>(blocks, from, to, limit) {
            path.extend(self.retrace(board, from, steps?), Cost::from(steps?));
            return steps;
        }
        let steps = self
            .search::<true>(blocks, from, to, Bounds::steps(limit))
            .ok()??;
        path.extend_reversed(self.retrace(board, to, steps), Cost::from(steps));
        Some(steps)
    }

    /// Whether `to` lies in a small pocket without `from`. If so, [`Detours::has_seen`] maps the pocket.
    pub fn is_sealed(&mut self, board: &Board, from: Pos, to: Pos) -> bool {
        matches!(
            self.probe::<false>(board.blocks(), from, to, u32::MAX),
            Ok(None)
        )
    }

    /// Whether the last search reached `pos`, which may be anywhere.
    #[inline]
    pub fn has_seen(&self, board: &Board, pos: Pos) -> bool {
        board.contains(pos) && board.blocks().read(&self.planes, pos)
    }

    /// A short search back from the goal. It settles near pairs, and spares
    /// flooding the map for a goal that is sealed in a pocket.
    fn probe<const TRAIL: bool>(
        &mut self,
        blocks: &Blocks,
        from: Pos,
        to: Pos,
        limit: u32,
    ) -> Outcome {
        let pocket = match blocks.words.len() {
            ..=128 => usize::MAX,
            all => (all / 256).max(16),
        };
        self.search::<TRAIL>(
            blocks,
            to,
            from,
            Bounds {
                blocks: pocket,
                ..Bounds::steps(limit)
            },
        )
    }

    /// The cells from the last search's `goal` back to its start, `steps` away.
    fn retrace(&self, board: &Board, goal: Pos, steps: u32) -> impl Iterator<Item = Pos> {
        let is_odd = |pos| board.blocks().read(&self.odd, pos);
        let (mut pos, mut way) = (goal, 0);
        let earlier_cells = (0..steps).map(move |_| {
            // The level stays on a step toward the goal and rises on any other,
            // so its parity tells a neighbour one step earlier from one a step later.
            let is_earlier = |next| {
                self.has_seen(board, next)
                    && (is_odd(next) == is_odd(pos))
                        == (manhattan(next, goal) > manhattan(pos, goal))
            };
            while !is_earlier(Direction::new(way).walk(pos, 1)) {
                way = (way + 1) % 4;
            }
            pos = Direction::new(way).walk(pos, 1);
            pos
        });
        std::iter::once(goal).chain(earlier_cells)
    }

    /// With `TRAIL`, it keeps what [`Detours::retrace`] needs.
    fn search<const TRAIL: bool>(
        &mut self,
        blocks: &Blocks,
        from: Pos,
        to: Pos,
        mut bounds: Bounds,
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
        let around_goal = Heading::around(to);
        let (start, start_bit) = blocks.locate(from);
        level.ring.reserve(1);
        level.seed(start, start_bit, true);
        let (mut steps, mut seeded) = (manhattan(from, to) as u32, 0);

        let outcome = 'search: loop {
            if steps > bounds.steps || level.ring.len() == 0 {
                break Ok(None);
            }
            seeded += level.ring.len();
            if seeded > bounds.patience {
                let seen = entered[..entered_count]
                    .iter()
                    .map(|&block| level.seen[block as usize].count_ones() as usize);
                if seen.sum::<usize>() < NARROW * seeded {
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
                *slot = index;
                let seen = level.seen[block];
                entered_count += usize::from(seen == 0);
                if TRAIL {
                    // All unseen cells take this level's parity. It sticks to those now flooded.
                    let parity = if steps & 2 == 0 { 0 } else { ALL };
                    self.odd[block] = self.odd[block] & seen | parity & !seen;
                }

                let (x, y) = place(index, stride);
                if x == goal_x || y == goal_y {
                    level.visit(
                        block,
                        seeds,
                        around_goal.seen_from((x, y), (goal_x, goal_y)),
                    );
                    if block == goal && level.seen[block] & goal_bit != 0 {
                        break 'search Ok(Some(steps));
                    }
                    continue;
                }
                // Each arm compiles to a copy of `visit` with half its work folded away.
                match (x < goal_x, y < goal_y) {
                    (true, true) => level.visit(block, seeds, Heading::SOUTH_EAST),
                    (false, true) => level.visit(block, seeds, Heading::SOUTH_WEST),
                    (true, false) => level.visit(block, seeds, Heading::NORTH_EAST),
                    (false, false) => level.visit(block, seeds, Heading::NORTH_WEST),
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

#[inline]
fn manhattan(a: Pos, b: Pos) -> usize {
    let (dx, dy) = a.span(b);
    dx + dy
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
    fn visit(&mut self, block: usize, seeds: u64, heading: Heading) {
        let flood = heading.flood(seeds, self.open[block] & !self.seen[block]);
        self.seen[block] |= flood;
        self.ring.reserve(5);
        self.seed(block, heading.step_away(flood), false);
        self.seed(block + 1, (flood & RIGHT_COLUMN) >> 7, heading.east == ALL);
        self.seed(block - 1, (flood & LEFT_COLUMN) << 7, heading.west == ALL);
        self.seed(block + self.stride, flood >> 56, heading.south == ALL);
        self.seed(block - self.stride, flood << 56, heading.north == ALL);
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

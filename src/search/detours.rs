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
use crate::Pos;
use crate::grid::blocks::{Blocks, LEFT_COLUMN, RIGHT_COLUMN};

/// How far a search may go.
#[derive(Clone, Copy)]
struct Bounds {
    steps: u32,
    blocks: usize,
}

enum Outcome {
    Found(u32),
    NoPath,
    /// More blocks were entered than [`Bounds`] allows.
    Escaped,
}

/// The search's scratch, which is cleaned in time proportional to its last use.
#[derive(Clone, Default)]
pub struct Detours {
    /// Three equal parts, each a word a block: cells seen, and the seeds of two levels.
    planes: Vec<u64>,
    /// The first `entered_count` are the blocks with a cell seen.
    entered: Vec<u32>,
    entered_count: usize,
    ring: Ring,
}

impl Detours {
    /// The fewest steps between two open cells, if no more than `limit`.
    pub fn distance(&mut self, blocks: &Blocks, from: Pos, to: Pos, limit: u32) -> Option<u32> {
        let mut outcome = self.probe(blocks, from, to, limit);
        if let Outcome::Escaped = outcome {
            outcome = self.search(
                blocks,
                from,
                to,
                Bounds {
                    steps: limit,
                    blocks: usize::MAX,
                },
            );
        }
        match outcome {
            Outcome::Found(steps) => Some(steps),
            _ => None,
        }
    }

    /// A short search back from the goal. It settles near pairs, and spares
    /// flooding the map for a goal that is sealed in a pocket.
    fn probe(&mut self, blocks: &Blocks, from: Pos, to: Pos, limit: u32) -> Outcome {
        let pocket = match blocks.words.len() {
            ..=128 => usize::MAX,
            all => (all / 256).max(16),
        };
        self.search(
            blocks,
            to,
            from,
            Bounds {
                steps: limit,
                blocks: pocket,
            },
        )
    }

    fn search(&mut self, blocks: &Blocks, from: Pos, to: Pos, bounds: Bounds) -> Outcome {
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
        let mut steps = (from.span(to).0 + from.span(to).1) as u32;

        let outcome = 'search: loop {
            if steps > bounds.steps || level.ring.len() == 0 {
                break Outcome::NoPath;
            }
            while let Some(index) = level.pop() {
                let block = index as usize;
                let seeds = mem::take(&mut level.seeds[block]) & !level.seen[block];
                if seeds == 0 {
                    continue;
                }
                let Some(slot) = entered.get_mut(entered_count) else {
                    break 'search Outcome::Escaped;
                };
                *slot = index;
                entered_count += usize::from(level.seen[block] == 0);

                let (x, y) = place(index, stride);
                if x == goal_x || y == goal_y {
                    level.visit(
                        block,
                        seeds,
                        around_goal.seen_from((x, y), (goal_x, goal_y)),
                    );
                    if block == goal && level.seen[block] & goal_bit != 0 {
                        break 'search Outcome::Found(steps);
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

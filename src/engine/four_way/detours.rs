//! Four-way search by counting detours, 64 cells at a time.
//!
//! Every step either nears the goal or leaves it, so a path's length is the
//! Manhattan distance plus twice its number of steps away (Hadlock's
//! observation). The search is breadth-first in that number, its *level*. Within
//! a level, steps toward the goal are free, so a level is a flood fill, and
//! [`Levels`] does that on whole words.
//!
//! A whole field works the same way turned inside out: steps away from the source
//! are free, and steps back toward it are the detours.

use crate::answer::{CostKind, CostTable, Path};
use crate::bits::ones;
use crate::engine::four_way::bidirectional::Bidirectional;
use crate::engine::four_way::block_flood::ALL;
use crate::engine::four_way::level_loop::{Levels, Outcome};
use crate::engine::four_way::{Bounds, GaveUp};
use crate::grid::direction::Direction;
use crate::grid::layout::{LEFT_COLUMN, full_rows};
use crate::grid::{Board, Pos};
use crate::rules::Cost;

/// With fewer cells than this in the average flood, a distance is found sooner cell by cell.
pub const NARROW_FOR_DISTANCE: usize = 3;
/// The same for a field, which gains less from words since it writes every cell.
const NARROW_FOR_FIELD: usize = 5;

/// Every method takes open cells.
#[derive(Clone, Default)]
pub struct Detours {
    levels: Levels,
    meeting: Bidirectional,
    /// For the cells seen, a bit that flips from level to level. That is enough to retrace a path.
    parities: Vec<u64>,
}

impl Detours {
    /// The fewest steps between two cells, if no more than `limit`.
    pub fn distance(&mut self, board: &Board, from: Pos, to: Pos, limit: u32) -> Option<u32> {
        let bounds = Bounds::steps(limit);
        let unless_narrow = bounds.unless_narrower_than(board, NARROW_FOR_DISTANCE);
        self.try_distance(board, from, to, unless_narrow)
            .or_else(|GaveUp| {
                let meet = |copies: [&mut [u64]; 2]| {
                    self.meeting
                        .distance(board.blocks(), copies, from, to, limit)
                };
                self.levels.lend_copies(board.blocks(), meet)
            })
            .or_else(|GaveUp| self.measure(board, from, to, bounds))
            .ok()?
    }

    /// The fewest steps between two cells, unless it gives up at its `bounds`.
    pub fn try_distance(&mut self, board: &Board, from: Pos, to: Pos, bounds: Bounds) -> Outcome {
        // A short search back from the goal settles near pairs, and spares
        // flooding the map for a goal that is sealed in a pocket.
        let probe = self.measure(board, to, from, Bounds::pocket(board, bounds.steps));
        probe.or_else(|GaveUp| self.measure(board, from, to, bounds))
    }

    /// Whether `to` lies in a small pocket without `from`. If so, [`Detours::has_seen`]
    /// maps the pocket.
    pub fn is_sealed(&mut self, board: &Board, from: Pos, to: Pos) -> bool {
        matches!(
            self.measure(board, to, from, Bounds::pocket(board, u32::MAX)),
            Ok(None)
        )
    }

    fn measure(&mut self, board: &Board, from: Pos, to: Pos, bounds: Bounds) -> Outcome {
        self.levels
            .run::<false>(board.blocks(), from, to, bounds, |_, _, _| {})
    }

    /// Whether the last search reached `pos`, which may be anywhere.
    #[inline]
    pub fn has_seen(&self, board: &Board, pos: Pos) -> bool {
        board.contains(pos) && board.blocks().read(self.levels.seen(), pos)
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
        if let Ok(steps) = self.leave_trail(board, to, from, Bounds::pocket(board, limit)) {
            path.extend(self.retrace(board, from, steps?), Cost::from(steps?));
            return steps;
        }
        let steps = self
            .leave_trail(board, from, to, Bounds::steps(limit))
            .ok()??;
        path.extend_reversed(self.retrace(board, to, steps), Cost::from(steps));
        Some(steps)
    }

    fn leave_trail(&mut self, board: &Board, from: Pos, to: Pos, bounds: Bounds) -> Outcome {
        if self.parities.len() < board.blocks().words.len() {
            self.parities = vec![0; board.blocks().words.len()];
        }
        let parities = &mut self.parities[..];
        self.levels
            .run::<false>(board.blocks(), from, to, bounds, |block, flood, steps| {
                let parity = if steps & 2 == 0 { 0 } else { ALL };
                parities[block] = parities[block] & !flood | parity & flood;
            })
    }

    /// The cells from the last search's `goal` back to its start, `steps` away.
    fn retrace(&self, board: &Board, goal: Pos, steps: u32) -> impl Iterator<Item = Pos> {
        let parity = |pos| board.blocks().read(&self.parities, pos);
        let (mut pos, mut way) = (goal, 0);
        let earlier_cells = (0..steps).map(move |_| {
            // The level stays on a step toward the goal and rises on any other,
            // so its parity tells a neighbour one step earlier from one a step later.
            let is_earlier = |next: Pos| {
                self.has_seen(board, next)
                    && (parity(next) == parity(pos)) == (next.manhattan(goal) > pos.manhattan(goal))
            };
            while !is_earlier(Direction::new(way).walk(pos, 1)) {
                way = (way + 1) % 4;
            }
            pos = Direction::new(way).walk(pos, 1);
            pos
        });
        std::iter::once(goal).chain(earlier_cells)
    }

    /// CostTable every cell with its steps from `source`, unless the ways are too narrow
    /// for words to pay.
    pub fn field(
        &mut self,
        labels: &mut CostTable,
        board: &Board,
        source: Pos,
    ) -> Result<(), GaveUp> {
        let (frame, blocks) = (board.cell_index(), board.blocks());
        labels.reset(frame, CostKind::Steps);
        let offsets: [usize; 64] = std::array::from_fn(|bit| bit / 8 * frame.stride() + bit % 8);
        let bounds = Bounds::steps(u32::MAX).unless_narrower_than(board, NARROW_FOR_FIELD);
        let write = |block, flood, detour| {
            write_flood(
                labels,
                &offsets,
                blocks.corner(block),
                source,
                flood,
                detour,
            )
        };
        self.levels
            .run::<true>(blocks, source, source, bounds, write)
            .map(drop)
    }
}

/// CostTable the `flood` of the block at `corner`, whose cells lie `detour` beyond their
/// Manhattan distance.
#[inline(never)]
fn write_flood(
    labels: &mut CostTable,
    offsets: &[usize; 64],
    corner: Pos,
    source: Pos,
    flood: u64,
    detour: u32,
) {
    let (first, len) = (labels.frame.cell(corner), labels.marks.len());
    let (marks, steps, reached) = (
        &mut labels.marks[..len],
        &mut labels.steps[..len],
        &mut labels.reached[..],
    );
    let (left, top) = (
        corner.x as i32 - source.x as i32,
        corner.y as i32 - source.y as i32,
    );
    let mut count = labels.count;
    // A whole row of eight compiles to vector code.
    let full_rows = full_rows(flood);
    let across: [u32; 8] = std::array::from_fn(|x| detour + (left + x as i32).unsigned_abs());
    for bit in ones(full_rows & LEFT_COLUMN) {
        let (cell, down) = (first + offsets[bit], (top + bit as i32 / 8).unsigned_abs());
        marks[cell..cell + 8].fill(1);
        steps[cell..cell + 8].copy_from_slice(&across.map(|across| across + down));
        reached[count..count + 8]
            .copy_from_slice(&std::array::from_fn::<_, 8, _>(|x| (cell + x) as u32));
        count += 8;
    }
    for bit in ones(flood & !full_rows) {
        let cell = first + offsets[bit];
        marks[cell] = 1;
        steps[cell] = across[bit % 8] + (top + bit as i32 / 8).unsigned_abs();
        reached[count] = cell as u32;
        count += 1;
    }
    labels.count = count;
}

//! Breadth-first search from both ends, a cell at a time on ring buffers, for mazes.
//!
//! In corridors one cell wide a flood fills two cells of its word, and a plain
//! queue is quicker. Two small fronts also meet far fewer cells than one large
//! one. Each end crosses cells off its own copy of the board's bits.
//!
//! For a path, each cell also leaves one bit of its depth in a trail. Its neighbours are one
//! step shallower or one deeper, and the second lowest bit tells those apart.

use super::{Attempt, GaveUp, Request};
use crate::answer::Path;
use crate::board::Blocks;
use crate::engine::Meter;
use crate::geometry::Pos;
use crate::queue::Ring;

/// The search gives up on a front of more than one cell for this many blocks of the map. Such a
/// map is no maze, and the limit bounds the memory too.
const BLOCKS_PER_FRONT_CELL: usize = 8;
const LEAST_FRONT: usize = 16;
/// The [work](crate::engine::meter) of one cell.
const CELL_WORK: usize = 3;

/// The search's scratch: a front for each end.
#[derive(Default)]
pub struct Bidirectional([Ring; 2]);

/// A cell is numbered as its block times 64 plus its bit.
struct Side<'a> {
    unseen: &'a mut [u64],
    /// The cells one step beyond those seen. The same cell may be listed twice.
    front: &'a mut Ring,
    /// How many steps the front is from this end.
    depth: u32,
}

impl Bidirectional {
    /// `copies` are two copies of the board's blocks, one for each end to cross off.
    pub fn search(
        &mut self,
        request: Request<'_>,
        copies: [&mut [u64]; 2],
        trail: &mut [u64],
        path: &mut Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Attempt {
        let blocks = request.board.blocks();
        let offsets = offsets(blocks.stride as u32);
        let widest_front = blocks.words.len() / BLOCKS_PER_FRONT_CELL + LEAST_FRONT;
        let [start_copy, goal_copy] = copies;
        let [start_front, goal_front] = &mut self.0;
        let mut start = Side::new(start_copy, start_front, blocks, &[request.from]);
        let mut goal = Side::new(goal_copy, goal_front, blocks, request.goals);
        start.advance(goal.unseen, trail, &offsets);
        goal.advance(start.unseen, trail, &offsets);
        let mut smaller = &mut start;
        let mut larger = &mut goal;
        for steps in 1..=request.most_steps {
            if smaller.front.len() > larger.front.len() {
                std::mem::swap(&mut smaller, &mut larger);
            }
            if larger.front.len() > widest_front {
                return Err(GaveUp);
            }
            if smaller.front.len() == 0 || meter.spend(CELL_WORK * smaller.front.len()).is_err() {
                break;
            }
            if let Some(meeting) = smaller.advance(larger.unseen, trail, &offsets) {
                if let Some(path) = path {
                    path.extend_reversed(start.retrace(blocks, trail, &offsets, meeting));
                    path.extend(goal.retrace(blocks, trail, &offsets, meeting));
                }
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }
}

impl<'a> Side<'a> {
    fn new(unseen: &'a mut [u64], front: &'a mut Ring, blocks: &Blocks, cells: &[Pos]) -> Side<'a> {
        while front.pop_front().is_some() {}
        front.reserve(cells.len());
        for &pos in cells {
            front.push_back(blocks.numbering().number(pos));
        }
        Side {
            unseen,
            front,
            depth: 0,
        }
    }

    /// Sees the cells of the front and moves it on. It stops at a cell that the other end
    /// has seen, and gives it. If no path is wanted, the `trail` is empty.
    #[inline]
    fn advance(
        &mut self,
        unseen_by_other: &[u64],
        trail: &mut [u64],
        offsets: &Offsets,
    ) -> Option<u32> {
        let unseen = &mut self.unseen[..unseen_by_other.len()];
        // As a local variable, the ring stays in registers.
        let mut front = std::mem::take(self.front);
        let parity = u64::from(self.depth >> 1 & 1);
        let mut meeting = None;
        front.reserve(3 * front.len() + 2);
        for _ in 0..front.len() {
            let Some(cell) = front.pop_front() else { break };
            let block = cell as usize / 64;
            let bit = cell % 64;
            if unseen[block] >> bit & 1 == 0 {
                continue;
            }
            if unseen_by_other[block] >> bit & 1 == 0 {
                meeting = Some(cell);
                break;
            }
            unseen[block] ^= 1 << bit;
            if let Some(trail) = trail.get_mut(block) {
                *trail = *trail & !(1 << bit) | parity << bit;
            }
            for offset in offsets[bit as usize] {
                let next = cell.wrapping_add(offset);
                front.push_back_if(next, has(unseen, next));
            }
        }
        *self.front = front;
        self.depth += 1;
        meeting
    }

    /// The cells from the `meeting` of the two ends back to this one.
    fn retrace(
        &self,
        blocks: &Blocks,
        trail: &[u64],
        offsets: &Offsets,
        meeting: u32,
    ) -> impl Iterator<Item = Pos> {
        let mut cell = meeting;
        let earlier_cells = (0..self.depth - 1).rev().map(move |depth| {
            let here = cell;
            let wanted = depth & 2 != 0;
            for next in offsets[here as usize % 64].map(|offset| here.wrapping_add(offset)) {
                let is_earlier = has(&blocks.words, next)
                    & !has(self.unseen, next)
                    & (has(trail, next) == wanted);
                cell = std::hint::select_unpredictable(is_earlier, next, cell);
            }
            cell
        });
        std::iter::once(meeting)
            .chain(earlier_cells)
            .map(|cell| blocks.numbering().pos(cell))
    }
}

#[inline(always)]
fn has(words: &[u64], cell: u32) -> bool {
    words[cell as usize / 64] >> (cell % 64) & 1 == 1
}

/// For each bit of a block, what the four steps add to a cell's number.
type Offsets = [[u32; 4]; 64];

fn offsets(stride: u32) -> Offsets {
    std::array::from_fn(|bit| {
        let across = |edge| if bit % 8 == edge { 64 - 7 } else { 1_u32 };
        let down = |edge| if bit / 8 == edge { 64 * stride - 56 } else { 8 };
        [
            across(7),
            down(7),
            across(0).wrapping_neg(),
            down(0).wrapping_neg(),
        ]
    })
}

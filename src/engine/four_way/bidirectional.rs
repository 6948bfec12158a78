//! Four-way search from both ends, a cell at a time, for mazes.
//!
//! In corridors one cell wide a flood fills two cells of its word, and a plain
//! queue is quicker. Two small fronts also meet far fewer cells than one large
//! one. Each end crosses cells off its own copy of the board's bits.
//!
//! For a path, each cell also leaves one bit of its depth in a trail. Its neighbours are one
//! step shallower or one deeper, and the second lowest bit tells those apart.
//!
//! On a prepared board, the fronts are now and then rid of the cells through which, by the
//! landmarks, no path is within the limit. That cuts off the maze's long wrong turnings.

use super::Steps;
use crate::engine::estimate::LandmarkBound;
use crate::engine::queue::Ring;
use crate::engine::{GaveUp, Trip};
use crate::grid::layout::Blocks;
use crate::grid::{Board, Pos};
use crate::rules::ONE;

/// A look at the landmarks costs as much as several steps, so a front takes this many between looks.
const STEPS_BETWEEN_PRUNING: u32 = 32;

/// When the search stops short.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// A longer path counts as none.
    pub steps: u32,
    /// It gives up on a front of more cells than this.
    pub front: usize,
    /// The least steps to the goals, and to the start.
    pub bounds: Option<&'a [LandmarkBound<'a>; 2]>,
}

/// The search's scratch: a front for each end.
#[derive(Default)]
pub struct Bidirectional([Ring; 2]);

/// A cell is numbered as its block times 64 plus its bit.
struct End<'a> {
    unseen: &'a mut [u64],
    /// The cells one step beyond those seen. The same cell may be listed twice.
    front: &'a mut Ring,
    /// How many steps the front is from this end.
    depth: u32,
    to_other_end: Option<&'a LandmarkBound<'a>>,
}

impl Bidirectional {
    /// The fewest steps of a trip.
    pub fn steps(
        &mut self,
        board: &Board,
        (copies, trail): ([&mut [u64]; 2], &mut [u64]),
        trip: &mut Trip<'_>,
        limits: Limits<'_>,
    ) -> Steps {
        let (blocks, offsets) = (board.blocks(), offsets(board.blocks().stride as u32));
        let ([first_copy, second_copy], [first_front, second_front]) = (copies, &mut self.0);
        let mut start = End::new(
            first_copy,
            first_front,
            blocks,
            &[trip.from],
            limits.bounds.map(|bounds| &bounds[0]),
        );
        let mut goal = End::new(
            second_copy,
            second_front,
            blocks,
            trip.goals,
            limits.bounds.map(|bounds| &bounds[1]),
        );
        let mut advance = |end: &mut End<'_>, other: &End<'_>| match trip.path {
            Some(_) => end.advance::<true>(other.unseen, trail, &offsets),
            None => end.advance::<false>(other.unseen, trail, &offsets),
        };
        advance(&mut start, &goal);
        advance(&mut goal, &start);
        let (mut smaller, mut larger) = (&mut start, &mut goal);
        for steps in 1..=limits.steps {
            if smaller.front.len() > larger.front.len() {
                (smaller, larger) = (larger, smaller);
            }
            if larger.front.len() > limits.front {
                return Err(GaveUp);
            }
            if smaller.depth % STEPS_BETWEEN_PRUNING == 0 {
                smaller.prune(board, limits.steps);
            }
            if smaller.front.len() == 0 {
                break;
            }
            if let Some(meeting) = advance(smaller, larger) {
                if let Some(path) = &mut trip.path {
                    path.extend_reversed(start.retrace(blocks, trail, &offsets, meeting));
                    path.extend(goal.retrace(blocks, trail, &offsets, meeting));
                }
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }
}

impl<'a> End<'a> {
    fn new(
        unseen: &'a mut [u64],
        front: &'a mut Ring,
        blocks: &Blocks,
        cells: &[Pos],
        to_other_end: Option<&'a LandmarkBound<'a>>,
    ) -> End<'a> {
        while front.pop_front().is_some() {}
        front.reserve(cells.len());
        cells
            .iter()
            .for_each(|&pos| front.push_back(blocks.numbering().number(pos)));
        End {
            unseen,
            front,
            depth: 0,
            to_other_end,
        }
    }

    /// Drops the cells of the front that are on no path within the `limit`.
    #[inline]
    fn prune(&mut self, board: &Board, limit: u32) {
        let Some(bound) = self.to_other_end else {
            return;
        };
        let left = u64::from(limit.saturating_sub(self.depth)) * ONE;
        for _ in 0..self.front.len() {
            let Some(number) = self.front.pop_front() else {
                break;
            };
            let cell = board
                .cell_index()
                .cell(board.blocks().numbering().pos(number));
            self.front.push_back_if(number, bound.at(cell) <= left);
        }
    }

    /// Sees the cells of the front and moves it on. It stops at a cell that the other end
    /// has seen, and gives it.
    #[inline]
    fn advance<const LEAVES_TRAIL: bool>(
        &mut self,
        unseen_by_other: &[u64],
        trail: &mut [u64],
        offsets: &Offsets,
    ) -> Option<u32> {
        let (unseen, mut front) = (
            &mut self.unseen[..unseen_by_other.len()],
            std::mem::take(self.front),
        );
        let (parity, mut meeting) = (u64::from(self.depth >> 1 & 1), None);
        front.reserve(3 * front.len() + 2);
        for _ in 0..front.len() {
            let Some(cell) = front.pop_front() else { break };
            let (block, bit) = (cell as usize / 64, cell % 64);
            if unseen[block] >> bit & 1 == 0 {
                continue;
            }
            if unseen_by_other[block] >> bit & 1 == 0 {
                meeting = Some(cell);
                break;
            }
            unseen[block] ^= 1 << bit;
            if LEAVES_TRAIL {
                trail[block] = trail[block] & !(1 << bit) | parity << bit;
            }
            for offset in offsets[bit as usize] {
                let next = cell.wrapping_add(offset);
                front.push_back_if(next, has(unseen, next));
            }
        }
        (*self.front, self.depth) = (front, self.depth + 1);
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
            let (here, wanted) = (cell, depth & 2 != 0);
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

//! Four-way search from both ends, a cell at a time, for mazes.
//!
//! In corridors one cell wide a flood fills two cells of its word, and a plain
//! queue is quicker. Two small fronts also meet far fewer cells than one large
//! one. Each end crosses cells off its own copy of the board's bits.

use crate::engine::four_way::GaveUp;
use crate::engine::four_way::level_loop::Outcome;
use crate::engine::queue::Ring;
use crate::grid::Pos;
use crate::grid::layout::Blocks;

/// The search's scratch: a front for each end.
#[derive(Clone, Default)]
pub struct Bidirectional([Ring; 2]);

struct End<'a> {
    unseen: &'a mut [u64],
    /// The cells one step beyond those seen, each as its block times 64 plus its bit.
    /// One may stand twice.
    front: &'a mut Ring,
}

impl Bidirectional {
    /// The fewest steps between two different open cells, if no more than `limit`.
    /// It gives up on a front so wide that it is no maze, which also bounds its memory.
    pub fn distance(
        &mut self,
        blocks: &Blocks,
        copies: [&mut [u64]; 2],
        from: Pos,
        to: Pos,
        limit: u32,
    ) -> Outcome {
        let ([first_copy, second_copy], [first_front, second_front]) = (copies, &mut self.0);
        let mut smaller = &mut End {
            unseen: first_copy,
            front: first_front,
        };
        let mut larger = &mut End {
            unseen: second_copy,
            front: second_front,
        };
        let offsets = offsets(blocks.stride as u32);
        smaller.start(blocks, from, &offsets);
        larger.start(blocks, to, &offsets);
        for steps in 1..=limit {
            if smaller.front.len() > larger.front.len() {
                (smaller, larger) = (larger, smaller);
            }
            if larger.front.len() > blocks.words.len() / 8 + 16 {
                return Err(GaveUp);
            }
            if smaller.front.len() == 0 {
                break;
            }
            if smaller.advance(larger.unseen, &offsets) {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }
}

impl End<'_> {
    fn start(&mut self, blocks: &Blocks, pos: Pos, offsets: &Offsets) {
        let (block, bit) = blocks.locate(pos);
        while self.front.pop_front().is_some() {}
        self.front.reserve(1);
        self.front
            .push_back(block as u32 * 64 + bit.trailing_zeros());
        self.advance(&blocks.words, offsets);
    }

    /// Sees the cells of the front and moves it on. Says whether the other end had seen
    /// any of them.
    #[inline]
    fn advance(&mut self, unseen_by_other: &[u64], offsets: &Offsets) -> bool {
        let (unseen, mut front) = (
            &mut self.unseen[..unseen_by_other.len()],
            std::mem::take(self.front),
        );
        let mut apart = 1;
        front.reserve(3 * front.len() + 2);
        for _ in 0..front.len() {
            let Some(cell) = front.pop_front() else { break };
            let (block, bit) = (cell as usize / 64, cell % 64);
            if unseen[block] >> bit & 1 == 0 {
                continue;
            }
            unseen[block] ^= 1 << bit;
            apart &= unseen_by_other[block] >> bit;
            for offset in offsets[bit as usize] {
                let next = cell.wrapping_add(offset);
                front.push_back_if(next, unseen[next as usize / 64] >> (next % 64) & 1 == 1);
            }
        }
        *self.front = front;
        apart == 0
    }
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

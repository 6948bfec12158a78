//! Seeded random numbers (SplitMix64), the same on every machine.

use gridwalk::{Board, Pos};

pub struct Rng(pub u64);

impl Rng {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn pos(&mut self, board: &Board) -> Pos {
        Pos::new(self.below(board.width()), self.below(board.height()))
    }

    /// The board must have an open cell.
    pub fn open_pos(&mut self, board: &Board) -> Pos {
        loop {
            let pos = self.pos(board);
            if board.is_passable(pos) {
                return pos;
            }
        }
    }
}

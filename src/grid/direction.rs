//! The eight directions, and sets of them as the bits of a byte.
//!
//! ```text
//! 6 3 7
//! 2 · 0
//! 5 1 4
//! ```
//!
//! The straight ones come first, and diagonal `4 + i` lies between `i` and the
//! next one clockwise.

use super::Pos;
use crate::bits::ones;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Direction(u8);

/// The set of the four straight directions.
pub(crate) const STRAIGHT: u8 = 0b1111;

impl Direction {
    #[inline]
    pub const fn new(index: usize) -> Direction {
        Direction(index as u8 % 8)
    }

    /// The members of a set, straight ones first.
    #[inline]
    pub fn each(set: u8) -> impl Iterator<Item = Direction> + Clone {
        ones(set).map(Direction::new)
    }

    /// Like [`Direction::each`], but with a copy of `visit` compiled for each direction.
    #[inline(always)]
    pub fn each_unrolled(set: u8, mut visit: impl FnMut(Direction)) {
        macro_rules! visit_members {
            ($($index:literal)*) => {$(
                if set & 1 << $index != 0 {
                    visit(Direction($index));
                }
            )*};
        }
        visit_members!(0 1 2 3);
        if set & !STRAIGHT != 0 {
            visit_members!(4 5 6 7);
        }
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub const fn opposite(self) -> Direction {
        Direction(self.0 ^ 2)
    }

    /// The two straight directions that a diagonal lies between.
    #[inline]
    pub const fn sides(self) -> [Direction; 2] {
        [Direction(self.0 % 4), Direction((self.0 + 1) % 4)]
    }

    /// How far a step moves right, and down.
    #[inline]
    pub const fn delta(self) -> (isize, isize) {
        // A reference, or the table is rebuilt on the stack at every call.
        const DELTAS: &[(isize, isize); 8] = &[
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
            (1, -1),
        ];
        DELTAS[self.index()]
    }

    /// The cell `steps` from `pos`. Past the top or left edge it wraps far off the map.
    #[inline]
    pub const fn walk(self, pos: Pos, steps: usize) -> Pos {
        let (dx, dy) = self.delta();
        let steps = steps as isize;
        Pos::new(
            pos.x.wrapping_add_signed(dx * steps),
            pos.y.wrapping_add_signed(dy * steps),
        )
    }
}

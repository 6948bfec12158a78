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

/// Where a step leads. North is up, toward row 0.
///
/// ```
/// use gridwalk::{Direction, Pos};
///
/// let facing = Direction::from_char('^').unwrap();
/// assert_eq!(facing.turn_right(), Direction::East);
/// assert_eq!(Pos::new(3, 3).step(facing), Pos::new(3, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Right: x grows.
    East,
    /// Down: y grows.
    South,
    /// Left.
    West,
    /// Up.
    North,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
    /// Up and left.
    NorthWest,
    /// Up and right.
    NorthEast,
}

use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

/// The set of the four straight directions.
pub(crate) const STRAIGHT: u8 = 0b1111;

impl Direction {
    /// The straight directions, clockwise from east.
    pub const FOUR: [Direction; 4] = [East, South, West, North];
    /// The straight directions, and then the diagonal ones, clockwise from south-east.
    pub const EIGHT: [Direction; 8] = [
        East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast,
    ];

    /// The direction after a right-angle turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Direction {
        self.turn_clockwise(3)
    }

    /// The direction after a right-angle turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Direction {
        self.turn_clockwise(1)
    }

    /// The direction that leads back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Direction {
        Direction::new(self.index() ^ 2)
    }

    /// Reads one of `>v<^`, `→↓←↑`, `RDLU` or `ESWN`, in either letter case.
    pub const fn from_char(symbol: char) -> Option<Direction> {
        match symbol.to_ascii_uppercase() {
            '>' | 'R' | 'E' | '→' => Some(East),
            'V' | 'D' | 'S' | '↓' => Some(South),
            '<' | 'L' | 'W' | '←' => Some(West),
            '^' | 'U' | 'N' | '↑' => Some(North),
            _ => None,
        }
    }

    /// The arrow that points this way: one of `→↓←↑↘↙↖↗`.
    /// [`from_char`](Direction::from_char) reads the four straight ones back.
    pub const fn to_char(self) -> char {
        ['→', '↓', '←', '↑', '↘', '↙', '↖', '↗'][self.index()]
    }

    /// The direction of the step from `from` to `to`, if they are neighbours.
    #[inline]
    pub fn between(from: Pos, to: Pos) -> Option<Direction> {
        Some(Direction::toward(from, to)).filter(|&direction| from.step(direction) == to)
    }

    /// The direction in which one position lies from another, however far. If they are neighbours,
    /// that is the step between them.
    #[inline]
    pub(crate) fn toward(from: Pos, to: Pos) -> Direction {
        const AROUND: &[Direction; 9] = &[
            NorthWest, North, NorthEast, West, East, East, SouthWest, South, SouthEast,
        ];
        let side =
            |from: usize, to: usize| ((to.wrapping_sub(from) as isize).signum() + 1) as usize;
        AROUND[3 * side(from.y, to.y) + side(from.x, to.x)]
    }

    #[inline]
    pub(crate) const fn new(index: usize) -> Direction {
        match index % 8 {
            0 => East,
            1 => South,
            2 => West,
            3 => North,
            4 => SouthEast,
            5 => SouthWest,
            6 => NorthWest,
            _ => NorthEast,
        }
    }

    #[inline]
    const fn turn_clockwise(self, right_angles: usize) -> Direction {
        Direction::new(self.index() / 4 * 4 + (self.index() + right_angles) % 4)
    }

    /// The members of a set, straight ones first.
    #[inline]
    pub(crate) fn each(set: u8) -> impl Iterator<Item = Direction> + Clone {
        ones(set).map(Direction::new)
    }

    /// Like [`Direction::each`], but with a copy of `visit` compiled for each direction, in which
    /// the direction's offsets are constants.
    #[inline(always)]
    pub(crate) fn each_unrolled(set: u8, mut visit: impl FnMut(Direction)) {
        macro_rules! visit_members {
            ($($direction:ident)*) => {$(
                if set & $direction.bit() != 0 {
                    visit($direction);
                }
            )*};
        }
        visit_members!(East South West North);
        if set & !STRAIGHT != 0 {
            visit_members!(SouthEast SouthWest NorthWest NorthEast);
        }
    }

    /// The members of a set for which `test` holds, found with no branch on the tests.
    #[inline(always)]
    pub(crate) fn select(set: u8, mut test: impl FnMut(Direction) -> bool) -> u8 {
        let mut selected = 0;
        Direction::each_unrolled(
            set,
            #[inline(always)]
            |direction| selected |= u8::from(test(direction)) << direction.index(),
        );
        selected
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The set that holds only this direction.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.index()
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.index() >= 4
    }

    /// The straight direction half a right angle anticlockwise of a diagonal, and the one clockwise.
    #[inline]
    pub(crate) const fn sides(self) -> [Direction; 2] {
        let first = Direction::new(self.index() % 4);
        [first, first.turn_right()]
    }

    /// The diagonal half a right angle clockwise of a straight direction.
    #[inline]
    pub(crate) const fn diagonal_to_right(self) -> Direction {
        Direction::new(self.index() + 4)
    }

    /// How far a step moves right, and down.
    #[inline]
    pub(crate) const fn delta(self) -> (isize, isize) {
        // This is a reference so that the table is not rebuilt on the stack at every call.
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
    pub(crate) const fn walk(self, pos: Pos, steps: usize) -> Pos {
        let (dx, dy) = self.delta();
        pos.offset(dx * steps as isize, dy * steps as isize)
    }
}

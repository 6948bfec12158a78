use std::cmp::Ordering;
use std::fmt;

use super::Direction;

/// A cell's place on a map: `(0, 0)` is the top left, and `y` grows downward.
///
/// Positions sort in reading order. There is no conversion from tuples, on
/// purpose: a tuple does not say whether it is (x, y) or (row, column).
///
/// ```
/// use gridwalk::Pos;
///
/// assert!(Pos::new(9, 0) < Pos::new(0, 1));
/// assert_eq!(format!("{:7}", Pos { x: 4, y: 1 }), " (4, 1)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The column, from 0 at the left.
    pub x: usize,
    /// The row, from 0 at the top.
    pub y: usize,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: usize, y: usize) -> Pos {
        Pos { x, y }
    }

    /// The neighbour in a `direction`. See [`offset`](Pos::offset) for a step past an edge.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Pos {
        let (dx, dy) = direction.delta();
        self.offset(dx, dy)
    }

    /// The position `dx` columns to the right and `dy` rows down.
    ///
    /// Past the top or left edge it wraps round to a position that is off every map, so
    /// it never panics, and a search treats it as a wall. Indexing a grid with it does panic.
    ///
    /// ```
    /// use gridwalk::{Board, Pos};
    ///
    /// assert_eq!(Pos::new(3, 3).offset(2, -1), Pos::new(5, 2));
    /// assert!(!Board::from_fn(9, 9, |_| true).contains(Pos::new(0, 0).offset(-1, 0)));
    /// ```
    #[inline]
    #[must_use]
    pub const fn offset(self, dx: isize, dy: isize) -> Pos {
        Pos::new(
            self.x.wrapping_add_signed(dx),
            self.y.wrapping_add_signed(dy),
        )
    }

    /// The four-way steps between two positions on an empty map, capped at `usize::MAX`.
    #[inline]
    pub const fn manhattan(self, other: Pos) -> usize {
        let (dx, dy) = self.span(other);
        dx.saturating_add(dy)
    }

    /// How many columns and how many rows lie between two cells.
    #[inline]
    pub(crate) const fn span(self, other: Pos) -> (usize, usize) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }
}

impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Pos) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Pos) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Unlike `pad`, this does not cut the text short for a precision.
        f.pad_integral(true, "", &format!("({}, {})", self.x, self.y))
    }
}

/// A copy of some `cells`, in reading order and once each.
pub(crate) fn in_reading_order(cells: &[Pos]) -> Vec<Pos> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    cells
}

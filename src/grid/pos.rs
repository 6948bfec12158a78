use std::cmp::Ordering;
use std::fmt;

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

    /// How many columns and how many rows lie between two cells.
    #[inline]
    pub(crate) fn span(self, other: Pos) -> (usize, usize) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// Both cells must be on a map.
    #[inline]
    pub(crate) fn manhattan(self, other: Pos) -> usize {
        let (dx, dy) = self.span(other);
        dx + dy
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

//! The shapes of cells, and coordinates in which squares and hexagons are handled alike.
//!
//! A point is given in half cells. A step to a neighbour is then the same from every cell, though
//! in the stored grid it differs between odd and even rows of hexagons:
//!
//! ```text
//! (0,0)   (2,0)   (4,0)
//!     (1,2)   (3,2)   (5,2)      cell (1, 1) is at (3, 2)
//! ```

use std::ops::{Add, Mul, Sub};

use super::{Moves, Pos};

/// The shape of a map's cells, and so where their centres are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tiling {
    #[default]
    Squares,
    HexRows,
    HexColumns,
}

/// A point, or the way from one point to another, in half cells right and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Halves {
    pub x: i64,
    pub y: i64,
}

impl Tiling {
    /// The centre of a cell.
    #[inline]
    pub fn halves(self, pos: Pos) -> Halves {
        let (x, y) = (pos.x as isize as i64, pos.y as isize as i64);
        Halves {
            x: 2 * x + (y & i64::from(self == Tiling::HexRows)),
            y: 2 * y + (x & i64::from(self == Tiling::HexColumns)),
        }
    }

    /// The dot product as it is on the screen, times 4. Rows of hexagons are √3/2 cells apart.
    #[inline]
    pub fn dot(self, a: Halves, b: Halves) -> i64 {
        let weight = |is_closer| if is_closer { 3 } else { 4 };
        weight(self == Tiling::HexColumns) * a.x * b.x + weight(self == Tiling::HexRows) * a.y * b.y
    }

    /// Half of a cell's corners, from its centre and times 3. The others lie opposite. A square
    /// has only two such, so one comes twice.
    pub fn corners(self) -> [Halves; 3] {
        match self {
            Tiling::Squares => [(3, 3), (3, -3), (3, 3)],
            Tiling::HexRows => [(3, 2), (3, -2), (0, 4)],
            Tiling::HexColumns => [(2, 3), (-2, 3), (4, 0)],
        }
        .map(|(x, y)| Halves { x, y })
    }
}

impl Moves {
    /// The steps to a cell's neighbours, clockwise, with the first again at the end.
    #[inline]
    pub(crate) fn rays(self) -> &'static [Halves] {
        macro_rules! halves {
            ($(($x:literal, $y:literal))*) => { &[$(Halves { x: $x, y: $y }),*] };
        }
        match self {
            Moves::Four => halves![(2, 0)(0, 2)(-2, 0)(0, -2)(2, 0)],
            Moves::HexRows => halves![(2, 0)(1, 2)(-1, 2)(-2, 0)(-1, -2)(1, -2)(2, 0)],
            Moves::HexColumns => halves![(2, 1)(0, 2)(-2, 1)(-2, -1)(0, -2)(2, -1)(2, 1)],
            _ => halves![(2, 0)(2, 2)(0, 2)(-2, 2)(-2, 0)(-2, -2)(0, -2)(2, -2)(2, 0)],
        }
    }
}

impl Halves {
    /// The cell whose centre this is. Past the top or left edge it wraps far off the map.
    #[inline]
    pub fn pos(self) -> Pos {
        Pos::new((self.x >> 1) as usize, (self.y >> 1) as usize)
    }

    /// The cross product, which is positive if `other` lies clockwise of this.
    #[inline]
    pub fn cross(self, other: Halves) -> i64 {
        self.x * other.y - self.y * other.x
    }
}

impl Add for Halves {
    type Output = Halves;

    #[inline]
    fn add(self, Halves { x, y }: Halves) -> Halves {
        Halves {
            x: self.x + x,
            y: self.y + y,
        }
    }
}

impl Sub for Halves {
    type Output = Halves;

    #[inline]
    fn sub(self, Halves { x, y }: Halves) -> Halves {
        Halves {
            x: self.x - x,
            y: self.y - y,
        }
    }
}

impl Mul<i64> for Halves {
    type Output = Halves;

    #[inline]
    fn mul(self, times: i64) -> Halves {
        Halves {
            x: self.x * times,
            y: self.y * times,
        }
    }
}

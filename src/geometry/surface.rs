//! A map's rectangle, with the seams at which its edges are joined.

use super::{Direction, Halves, Pos, Tiling};

/// Which edges of a map are joined, for [`Board::set_wrap`](crate::Board::set_wrap).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Off the map is a wall on every side.
    #[default]
    None,
    /// The right edge joins the left, as on a map of the world.
    X,
    /// The bottom edge joins the top.
    Y,
    /// Both pairs are joined, which makes a torus.
    Both,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    pub width: usize,
    pub height: usize,
    pub wraps_x: bool,
    pub wraps_y: bool,
}

impl Surface {
    /// Round a side shorter than 3, a cell would have the same neighbour in two directions.
    pub fn new(width: usize, height: usize, wrap: Wrap) -> Surface {
        Surface {
            width,
            height,
            wraps_x: matches!(wrap, Wrap::X | Wrap::Both) && width >= 3,
            wraps_y: matches!(wrap, Wrap::Y | Wrap::Both) && height >= 3,
        }
    }

    #[inline]
    pub fn has_seams(self) -> bool {
        self.wraps_x | self.wraps_y
    }

    /// The same without a seam at which two shifted rows of hexagons, or two unshifted, would meet.
    #[inline]
    pub fn fitted_to(self, tiling: Tiling) -> Surface {
        Surface {
            wraps_x: self.wraps_x && (tiling != Tiling::HexColumns || self.width.is_multiple_of(2)),
            wraps_y: self.wraps_y && (tiling != Tiling::HexRows || self.height.is_multiple_of(2)),
            ..self
        }
    }

    /// A position that may be past any edge, brought back over the seams.
    #[inline]
    pub fn wrapped(self, pos: Pos) -> Pos {
        let wrapped = |at: usize, len: usize, wraps: bool| match at >= len && wraps {
            // A step leads just past an edge, which needs no division.
            true if at == len => 0,
            true if at == usize::MAX => len - 1,
            true => (at as isize).rem_euclid(len as isize) as usize,
            false => at,
        };
        Pos::new(
            wrapped(pos.x, self.width, self.wraps_x),
            wrapped(pos.y, self.height, self.wraps_y),
        )
    }

    /// Where a step leads, which may be off the map.
    #[inline]
    pub fn step(self, pos: Pos, direction: Direction) -> Pos {
        self.wrapped(pos.step(direction))
    }

    /// A cell and its eight neighbours, some of which may be off the map.
    pub fn around(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        let neighbours = Direction::each(!0).map(move |direction| self.step(pos, direction));
        std::iter::once(pos).chain(neighbours)
    }

    /// The direction of the step between two cells of the map, if they are neighbours.
    #[inline]
    pub fn direction(self, from: Pos, to: Pos) -> Option<Direction> {
        let shift = |from: usize, to: usize, len: usize, wraps: bool| match to.wrapping_sub(from)
            as isize
        {
            shift @ -1..=1 => Some(shift),
            shift => (wraps && shift.unsigned_abs() == len - 1).then_some(-shift.signum()),
        };
        let dx = shift(from.x, to.x, self.width, self.wraps_x)?;
        let dy = shift(from.y, to.y, self.height, self.wraps_y)?;
        (from != to).then(|| Direction::toward(from, from.offset(dx, dy)))
    }

    #[inline]
    pub fn is_on_seam(self, pos: Pos) -> bool {
        self.wraps_x && (pos.x == 0 || pos.x == self.width - 1)
            || self.wraps_y && (pos.y == 0 || pos.y == self.height - 1)
    }

    /// By how many half cells a `span` falls short of going halfway round. If it is negative, the
    /// other way round is shorter.
    #[inline]
    pub fn to_halfway(self, span: Halves) -> i64 {
        let spare = |halves: i64, len: usize, wraps: bool| match wraps {
            true => len as i64 - halves.abs(),
            false => i64::MAX,
        };
        spare(span.x, self.width, self.wraps_x).min(spare(span.y, self.height, self.wraps_y))
    }

    /// Where one cell lies `from` another the shorter way round, which may be off the map. If it is
    /// just halfway round, it lies both ways.
    #[inline]
    pub fn nearest_images(self, tiling: Tiling, from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
        let shifts = |len: usize, wraps: bool| {
            [0, -(len as isize), len as isize]
                .into_iter()
                .take(if wraps { 3 } else { 1 })
        };
        shifts(self.height, self.wraps_y)
            .flat_map(move |dy| shifts(self.width, self.wraps_x).map(move |dx| to.offset(dx, dy)))
            .filter(move |&image| self.to_halfway(tiling.halves(image) - tiling.halves(from)) >= 0)
    }

    /// The cells on the border of the map, once each, in reading order.
    pub fn rim(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| {
            let is_whole = y == 0 || y + 1 == self.height;
            let stride = if is_whole { 1 } else { self.width.max(2) - 1 };
            (0..self.width).step_by(stride).map(move |x| Pos::new(x, y))
        })
    }
}

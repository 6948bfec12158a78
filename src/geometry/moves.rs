use super::Direction::{NorthEast, NorthWest, SouthEast, SouthWest};
use super::{Pos, STRAIGHT, Tiling};

/// Which steps a walker may take.
///
/// A diagonal step passes between two side cells, and the eight-way rules differ
/// in how many of those must be open. A [locked door](crate::Locks) counts as a wall for that,
/// but a cell that a [`costs`](crate::Rules::costs) closure forbids does not. For thin walls, see
/// [passages](crate::passages#diagonals).
///
/// A puzzle that says "eight directions" nearly always means `EightSqueeze`. Most games,
/// and the Moving AI benchmarks, mean `Eight`. From `S` to `E`:
///
/// | Rule | `S.`<br>`.E` | `S#`<br>`.E` | `S#`<br>`#E` |
/// |---|---|---|---|
/// | `Four` | 2 steps | 2 steps | no path |
/// | `Eight` | 1 step | 2 steps | no path |
/// | `EightCutCorners` | 1 step | 1 step | no path |
/// | `EightSqueeze` | 1 step | 1 step | 1 step |
///
/// # Hexagons
///
/// A hexagonal map is stored as a square one, and every other row or column is thought of as
/// shifted by half a cell. Each cell then touches its four straight neighbours and two of its
/// diagonal ones. With `HexRows`, the neighbours of `a`, in an odd row, and of `b`, in an even one:
///
/// ```text
/// . 1 1 . . . .
///  1 a 1 . 2 2 .
/// . 1 1 . 2 b 2
///  . . . . 2 2 .
/// ```
///
/// All six moves have length 1, whatever [`octile`](crate::Rules::octile) says, and no corner
/// blocks one. For other ways of numbering hexagons, see the [recipe](crate::recipes#hexagons).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Also diagonally, where both side cells are open.
    Eight,
    /// Also diagonally, where at least one side cell is open.
    EightCutCorners,
    /// Also diagonally, even between two walls. This is what puzzles mean by eight directions.
    EightSqueeze,
    /// [Hexagons](Moves#hexagons) with pointed tops. Odd rows are shifted half a cell to the right.
    HexRows,
    /// [Hexagons](Moves#hexagons) with flat tops. Odd columns are shifted half a cell down.
    HexColumns,
}

impl Moves {
    /// Every kind, in the order of their discriminants.
    pub(crate) const ALL: [Moves; 6] = [
        Moves::Four,
        Moves::Eight,
        Moves::EightCutCorners,
        Moves::EightSqueeze,
        Moves::HexRows,
        Moves::HexColumns,
    ];

    /// The directions in which one may leave `pos`, given those whose neighbour is `open`.
    #[inline]
    pub(crate) const fn exits(self, pos: Pos, open: u8) -> u8 {
        let diagonals = match self {
            Moves::HexRows if pos.y % 2 == 1 => NorthEast.bit() | SouthEast.bit(),
            Moves::HexRows => NorthWest.bit() | SouthWest.bit(),
            Moves::HexColumns if pos.x % 2 == 1 => SouthWest.bit() | SouthEast.bit(),
            Moves::HexColumns => NorthWest.bit() | NorthEast.bit(),
            _ => !0,
        };
        self.allowed(open) & (STRAIGHT | diagonals)
    }

    /// Those of the `open` directions that the corner rule allows.
    #[inline]
    pub(crate) const fn allowed(self, open: u8) -> u8 {
        // The two side cells of each diagonal, both moved to that diagonal's bit.
        let side = open << 4;
        let next_side = (open & 0b1110) << 3 | open << 7;
        let diagonals = match self {
            Moves::Four => 0,
            Moves::Eight => side & next_side,
            Moves::EightCutCorners => side | next_side,
            Moves::EightSqueeze | Moves::HexRows | Moves::HexColumns => !0,
        };
        open & (STRAIGHT | diagonals)
    }

    /// The directions that a move can ever have.
    #[inline]
    pub(crate) const fn directions(self) -> u8 {
        self.allowed(!0)
    }

    #[inline]
    pub(crate) const fn tiling(self) -> Tiling {
        match self {
            Moves::HexRows => Tiling::HexRows,
            Moves::HexColumns => Tiling::HexColumns,
            _ => Tiling::Squares,
        }
    }

    #[inline]
    pub(crate) const fn is_hexagonal(self) -> bool {
        matches!(self, Moves::HexRows | Moves::HexColumns)
    }

    #[inline]
    pub(crate) const fn is_eight_way(self) -> bool {
        matches!(
            self,
            Moves::Eight | Moves::EightCutCorners | Moves::EightSqueeze
        )
    }

    /// Whether a diagonal move can pass between two walls, and so join cells that four-way
    /// steps cannot.
    pub(crate) fn passes_between_walls(self) -> bool {
        self == Moves::EightSqueeze || self.is_hexagonal()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Direction;

    #[test]
    fn a_diagonal_needs_its_number_of_open_sides() {
        let rules = [
            (Moves::Four, 3),
            (Moves::Eight, 2),
            (Moves::EightCutCorners, 1),
            (Moves::EightSqueeze, 0),
        ];
        for (moves, needed) in rules {
            for open in 0..=255 {
                let is_open =
                    |delta| Direction::each(open).any(|direction| direction.delta() == delta);
                let allowed = Direction::each(open).filter(|direction| {
                    let (dx, dy) = direction.delta();
                    dx * dy == 0
                        || u8::from(is_open((dx, 0))) + u8::from(is_open((0, dy))) >= needed
                });
                assert_eq!(moves.allowed(open), allowed.map(Direction::bit).sum());
            }
        }
    }
}

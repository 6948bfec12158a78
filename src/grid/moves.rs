use super::STRAIGHT;

/// Which steps a walker may take.
///
/// A diagonal step passes between two side cells, and the eight-way rules differ
/// in how many of those must be open. Only the board's walls count for that: a door,
/// or a cell that a [`costs`](crate::Rules::costs) closure forbids, is open to a
/// diagonal that passes beside it.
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
}

impl Moves {
    /// The directions one may step in, given those whose neighbour is `open`.
    #[inline]
    pub(crate) const fn allowed(self, open: u8) -> u8 {
        // The two side cells of each diagonal, both moved to that diagonal's bit.
        let (side, next_side) = (open << 4, (open & 0b1110) << 3 | open << 7);
        let diagonals = match self {
            Moves::Four => 0,
            Moves::Eight => side & next_side,
            Moves::EightCutCorners => side | next_side,
            Moves::EightSqueeze => !0,
        };
        open & (STRAIGHT | diagonals)
    }

    /// [`allowed`](Moves::allowed) for every neighbourhood.
    #[inline]
    pub(crate) const fn table(self) -> &'static [u8; 256] {
        const fn tabulate(moves: Moves) -> [u8; 256] {
            let (mut table, mut open) = ([0; 256], 0);
            while open < 256 {
                table[open] = moves.allowed(open as u8);
                open += 1;
            }
            table
        }
        match self {
            Moves::Four => &const { tabulate(Moves::Four) },
            Moves::Eight => &const { tabulate(Moves::Eight) },
            Moves::EightCutCorners => &const { tabulate(Moves::EightCutCorners) },
            Moves::EightSqueeze => &const { tabulate(Moves::EightSqueeze) },
        }
    }

    /// The directions that a walker has on open ground.
    #[inline]
    pub(crate) const fn directions(self) -> u8 {
        self.allowed(!0)
    }

    /// Whether two cells are joined just when four-way steps join them.
    pub(crate) fn connects_as_four(self) -> bool {
        self != Moves::EightSqueeze
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;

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
                assert_eq!(
                    moves.table()[usize::from(open)],
                    allowed.map(Direction::bit).sum()
                );
            }
        }
    }
}

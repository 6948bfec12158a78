//! The board as a unit of several cells sees it.

use super::Board;
use crate::geometry::{Direction, Pos};

impl Board {
    /// The board for a unit of `width` by `height` cells: open wherever its top left cell fits.
    ///
    /// Search it with the positions of that cell. On a board with costs, each position
    /// costs as much as the dearest cell that the unit covers there. It is a snapshot,
    /// made in time linear in the area, and is not [prepared](Board::prepare). A side
    /// of 0 counts as 1. The unit is a rectangle of squares, not of hexagons.
    ///
    /// [Passages](crate::passages) carry over. The unit may stand across a seam, but not across a thin
    /// wall. It steps only where all its cells may, and the corner rule applies to the unit as a whole.
    /// Only its top left cell takes a link, and only if the unit fits at both ends. For stairs that
    /// some other cell of it stands on, set a link on the new board.
    ///
    /// A [closure](crate::Rules::costs) is given only the top left cell. To keep clear of other
    /// units, it must test every cell that this one would cover.
    ///
    /// ```
    /// let grid: gridwalk::Grid = "...#\n....\n#...".parse()?;
    /// assert_eq!(grid.board().for_unit(2, 2).to_string(), "..##\n#..#\n####");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    #[must_use]
    pub fn for_unit(&self, width: usize, height: usize) -> Board {
        let unit = Unit {
            board: self,
            width: width.max(1),
            height: height.max(1),
        };
        let is_blocked = unit.blocked();
        let rank = |pos| unit.rank(pos);
        let mut board = if self.terrain.is_some() {
            let dearest = unit.fold(unit.read(|pos| self.cost(pos).unwrap_or(0)), u32::max);
            let cost = |pos| (!is_blocked[rank(pos)]).then(|| dearest[rank(pos)]);
            Board::from_costs(self.width(), self.height(), cost)
        } else {
            Board::from_fn(self.width(), self.height(), |pos| !is_blocked[rank(pos)])
        };
        board.set_wrap(self.wrap);
        let forbidden = unit.fold_few(self.forbidden_by_cell());
        for (rank, forbidden) in forbidden {
            board.set_forbidden(
                Pos::new(rank % self.width(), rank / self.width()),
                forbidden,
            );
        }
        for (from, to, cost) in self.links() {
            board.set_link(from, to, Some(cost));
        }
        board
    }
}

#[derive(Clone, Copy)]
struct Unit<'a> {
    board: &'a Board,
    width: usize,
    height: usize,
}

impl Unit<'_> {
    /// For each position in reading order, whether the unit cannot stand there.
    fn blocked(self) -> Vec<bool> {
        let Unit {
            board,
            width,
            height,
        } = self;
        let surface = board.surface;
        let fits = |at: usize, size: usize, len: usize, wraps: bool| {
            size <= if wraps { len } else { len - at }
        };
        let mut is_blocked = self.fold(self.read(|pos| !board.is_passable(pos)), |a, b| a | b);
        for (pos, is_blocked) in board.cell_index().positions().zip(&mut is_blocked) {
            *is_blocked |= !(fits(pos.x, width, surface.width, surface.wraps_x)
                && fits(pos.y, height, surface.height, surface.wraps_y));
        }
        // Each pair of the unit's cells is tested at the top left of the box round the two.
        for direction in [
            Direction::East,
            Direction::South,
            Direction::SouthEast,
            Direction::SouthWest,
        ] {
            let (dx, dy) = direction.delta();
            let boxes = Unit {
                board,
                width: width - dx.unsigned_abs(),
                height: height - dy.unsigned_abs(),
            };
            if boxes.width.min(boxes.height) == 0 {
                continue;
            }
            let corners = board
                .forbidden_by_cell()
                .filter(|&(pos, _)| board.has_wall_between(pos, surface.step(pos, direction)))
                .map(|(pos, _)| (surface.wrapped(pos.offset(dx.min(0), 0)), direction.bit()));
            for (rank, _) in boxes.fold_few(corners) {
                is_blocked[rank] = true;
            }
        }
        is_blocked
    }

    /// A position's place in reading order.
    fn rank(self, pos: Pos) -> usize {
        pos.y * self.board.width() + pos.x
    }

    /// The `value` of every cell, in reading order.
    fn read<T>(self, value: impl Fn(Pos) -> T) -> Vec<T> {
        Vec::from_iter(self.board.cell_index().positions().map(value))
    }

    /// The [`fold`](Unit::fold) of the sets of directions that a few `cells` have. It gives the
    /// rank and the set of each position whose set is not empty.
    fn fold_few(self, cells: impl Iterator<Item = (Pos, u8)>) -> impl Iterator<Item = (usize, u8)> {
        let mut sets = Vec::new();
        for (pos, set) in cells {
            sets.resize(self.board.width() * self.board.height(), 0);
            sets[self.rank(pos)] = set;
        }
        let joined = self.fold(sets, |a, b| a | b).into_iter().enumerate();
        joined.filter(|&(_, set)| set != 0)
    }

    /// For each position in reading order, the `values` of the cells that the unit covers there,
    /// joined. Where it does not fit on the map, the result means nothing.
    fn fold<T: Copy + PartialEq>(
        self,
        mut values: Vec<T>,
        join: impl Fn(T, T) -> T + Copy,
    ) -> Vec<T> {
        if values.is_empty() {
            return values;
        }
        let index = self.board.cell_index();
        let mut line = Vec::new();
        // A rectangle is joined from its rows.
        for (lines, line_stride, len, stride, window) in [
            (index.height, index.width, index.width, 1, self.width),
            (index.width, 1, index.height, index.width, self.height),
        ] {
            for first in (0..lines).map(|line| line * line_stride) {
                line.clear();
                line.extend(values[first..].iter().step_by(stride).take(len));
                // A line of equal values stays as it is. Most lines are such if passages are few.
                if line[1..] == line[..len - 1] {
                    continue;
                }
                let joined = sliding_fold(&mut line, window.min(len), join);
                for (value, joined) in values[first..].iter_mut().step_by(stride).zip(joined) {
                    *value = joined;
                }
            }
        }
        values
    }
}

/// For each of some `values` in a circle, the join of the `window` values that begin with it.
///
/// This is van Herk's method. Cut the values into blocks as long as a window. A window is then the
/// end of one block and the start of the next, and both can be joined beforehand.
fn sliding_fold<T: Copy>(
    values: &mut Vec<T>,
    window: usize,
    join: impl Fn(T, T) -> T,
) -> impl Iterator<Item = T> {
    values.extend_from_within(..window - 1);
    let mut starts = values.clone();
    for (start, end) in starts.chunks_mut(window).zip(values.chunks_mut(window)) {
        (1..start.len()).for_each(|at| start[at] = join(start[at - 1], start[at]));
        (1..end.len())
            .rev()
            .for_each(|at| end[at - 1] = join(end[at - 1], end[at]));
    }
    let pairs = values.iter().zip(starts.into_iter().skip(window - 1));
    pairs.map(move |(&end, start)| join(end, start))
}

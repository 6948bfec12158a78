//! Small questions about a map's cells.

use super::Board;
use crate::geometry::{Direction, Moves, Pos};

impl Board {
    /// The open cells that one step from `pos` can reach, straight ones first.
    ///
    /// `pos` itself may be a wall. Off the map, there are none.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos};
    ///
    /// let grid = Grid::read(".#\n..", "#")?;
    /// assert!(grid.neighbours(Pos::new(0, 0), Moves::Eight).eq([Pos::new(0, 1)]));
    /// assert_eq!(grid.neighbours(Pos::new(0, 0), Moves::EightSqueeze).count(), 2);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    #[inline]
    pub fn neighbours(&self, pos: Pos, moves: Moves) -> impl Iterator<Item = Pos> + Clone + use<> {
        let wanted = if self.contains(pos) {
            moves.directions()
        } else {
            0
        };
        let open = Direction::select(wanted, |direction| self.is_passable(pos.step(direction)));
        Direction::each(moves.exits(pos, open)).map(move |direction| pos.step(direction))
    }

    /// Where to stand to touch something: the open cells, other than `cells`, from which one
    /// move would enter one of `cells` if they were open.
    ///
    /// Pass them to [`nearest`](crate::Searcher::nearest) to walk up to a building, or to
    /// [`field_to`](crate::Searcher::field_to) to steer a crowd there. For a large unit, see
    /// [the recipe](crate::recipes#walking-up-to-something-with-a-large-unit).
    ///
    /// They come once each, in reading order. A diagonal counts only if `moves` allows it past
    /// the corner, and cells off the map are ignored. The time is that of sorting `cells` and
    /// their neighbours, whatever the size of the map.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos};
    ///
    /// let grid = Grid::read("BB.\n#..", "B#")?;
    /// let doorsteps = grid.beside(&grid.find_all('B'), Moves::Four);
    /// assert_eq!(doorsteps, [Pos::new(2, 0), Pos::new(1, 1)]);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn beside(&self, cells: &[Pos], moves: Moves) -> Vec<Pos> {
        let mut inside = cells.to_vec();
        inside.sort_unstable();
        // Every move can be reversed, so the ways in are the ways out. A diagonal that one of
        // `cells` blocks does not matter: it ends a straight step away from that cell.
        let mut around: Vec<Pos> = inside
            .iter()
            .flat_map(|&pos| self.neighbours(pos, moves))
            .filter(|pos| inside.binary_search(pos).is_err())
            .collect();
        around.sort_unstable();
        around.dedup();
        around
    }

    /// The open cells on the border of the map, once each, in reading order.
    pub fn edge(&self) -> Vec<Pos> {
        let width = self.width();
        let height = self.height();
        let row = |y| {
            let stride = if y == 0 || y + 1 == height {
                1
            } else {
                width.max(2) - 1
            };
            (0..width).step_by(stride).map(move |x| Pos::new(x, y))
        };
        (0..height)
            .flat_map(row)
            .filter(|&pos| self.is_passable(pos))
            .collect()
    }

    /// The cell of the map that is nearest to a point, such as a click, that may lie outside it.
    ///
    /// The cell may be a wall. A map with no cells gives (0, 0).
    ///
    /// ```
    /// use gridwalk::{Board, Pos};
    ///
    /// assert_eq!(Board::from_fn(4, 3, |_| true).clamp(9, -1), Pos::new(3, 0));
    /// ```
    pub fn clamp(&self, x: isize, y: isize) -> Pos {
        let within = |at: isize, len: usize| (at.max(0) as usize).min(len.saturating_sub(1));
        Pos::new(within(x, self.width()), within(y, self.height()))
    }
}

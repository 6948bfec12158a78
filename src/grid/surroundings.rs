//! Small questions about a map's cells, for a [`Board`] and for a [`Grid`] alike.

use super::{Board, Direction, Grid, Moves, Pos};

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
        let (wanted, mut open) = (
            if self.contains(pos) {
                moves.directions()
            } else {
                0
            },
            0,
        );
        Direction::each_unrolled(
            wanted,
            #[inline(always)]
            |direction| {
                open |= u8::from(self.is_passable(pos.step(direction))) << direction.index();
            },
        );
        Direction::each(moves.allowed(open)).map(move |direction| pos.step(direction))
    }

    /// The open cells on the border of the map, once each, in reading order.
    pub fn edge(&self) -> Vec<Pos> {
        let (width, height) = (self.width(), self.height());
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

impl<T> Grid<T> {
    /// See [`Board::is_passable`].
    #[inline]
    pub fn is_passable(&self, pos: Pos) -> bool {
        self.board().is_passable(pos)
    }

    /// See [`Board::neighbours`].
    #[inline]
    pub fn neighbours(&self, pos: Pos, moves: Moves) -> impl Iterator<Item = Pos> + Clone + use<T> {
        self.board().neighbours(pos, moves)
    }

    /// See [`Board::edge`].
    pub fn edge(&self) -> Vec<Pos> {
        self.board().edge()
    }

    /// See [`Board::clamp`].
    pub fn clamp(&self, x: isize, y: isize) -> Pos {
        self.board().clamp(x, y)
    }

    /// See [`Board::is_clear`].
    pub fn is_clear(&self, a: Pos, b: Pos) -> bool {
        self.board().is_clear(a, b)
    }
}

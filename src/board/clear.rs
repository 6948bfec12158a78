use super::Board;
use crate::geometry::{Direction, Line, Moves, Pos};

impl Board {
    /// Whether one can walk straight between two cells: the segment between their centres
    /// touches no wall, not even at a corner.
    ///
    /// It is exact, and the same in both directions. It is false if an end is on a wall or off
    /// the map. It takes time in proportion to the segment's length. It treats cells as
    /// squares, not hexagons.
    ///
    /// It is also false if a step is [forbidden](Board::set_step), either way, between two cells that
    /// the segment touches. Like a [straight](crate::Rules::straight) leg, the segment never crosses a seam.
    ///
    /// For what a player or a monster sees, use [`can_see`](Board::can_see) and
    /// [`visible_from`](Board::visible_from), which graze corners and show walls.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let grid = Grid::read(".#.\n...\n...", "#")?;
    /// assert!(grid.is_clear(Pos::new(0, 0), Pos::new(1, 2)));
    /// assert!(!grid.is_clear(Pos::new(0, 0), Pos::new(2, 2)));
    /// assert!(grid.can_see(Pos::new(0, 0), Pos::new(2, 2)));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn is_clear(&self, a: Pos, b: Pos) -> bool {
        self.contains(a) && self.contains(b) && self.clears(Line::new(Moves::Eight, a, b))
    }

    /// Whether the cells that a line touches are open, with no step forbidden between any two.
    pub(crate) fn clears(&self, line: Line) -> bool {
        line.touched().all(|pos| {
            self.is_passable(pos)
                && !Direction::each(self.forbidden_from(pos)).any(|to| line.touches(pos.step(to)))
        })
    }
}

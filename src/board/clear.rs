use super::Board;
use crate::geometry::{Line, Pos};

impl Board {
    /// Whether one can walk straight between two cells: the segment between their centres
    /// touches no wall, not even at a corner.
    ///
    /// It is exact, and the same in both directions. It is false if an end is on a wall or off
    /// the map. It takes time in proportion to the segment's length. It treats cells as
    /// squares, not hexagons.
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
        if !(self.is_passable(a) && self.is_passable(b)) {
            return false;
        }
        let line = Line::new(a, b);
        let mut pos = a;
        let is_open = |pos| self.blocks().get(pos);
        // Below 0, the segment next leaves the cell along its longer extent. Above 0, it
        // leaves along the shorter. At 0, it passes through the corner between the two.
        let mut lead = line.short - line.long;
        while pos != b {
            if lead == 0 && !is_open(pos.step(line.minor)) {
                return false;
            }
            (pos, lead) = if lead > 0 {
                (pos.step(line.minor), lead - 2 * line.long)
            } else {
                (pos.step(line.major), lead + 2 * line.short)
            };
            if !is_open(pos) {
                return false;
            }
        }
        true
    }
}

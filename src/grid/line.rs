//! Straight lines between the centres of cells, in exact integer arithmetic.

use super::{Board, Direction, Moves, Pos};

/// The segment between two cells of a map.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// The straight step along its longer extent, the one along its shorter, and both at once.
    major: Direction,
    minor: Direction,
    diagonal: Direction,
    long: isize,
    short: isize,
}

impl Line {
    #[inline]
    pub fn new(from: Pos, to: Pos) -> Line {
        let is_right = to.x >= from.x;
        let is_down = to.y >= from.y;
        let across = if is_right {
            Direction::East
        } else {
            Direction::West
        };
        let down = if is_down {
            Direction::South
        } else {
            Direction::North
        };
        let diagonal = if is_right == is_down { across } else { down }.diagonal_to_right();
        let (dx, dy) = from.span(to);
        let (major, minor) = if dx >= dy {
            (across, down)
        } else {
            (down, across)
        };
        Line {
            major,
            minor,
            diagonal,
            long: dx.max(dy) as isize,
            short: dx.min(dy) as isize,
        }
    }

    /// The steps that keep nearest to the segment (Bresenham's line). With four-way moves,
    /// they lead through the cells that it crosses.
    #[inline]
    pub fn steps(self, moves: Moves) -> impl Iterator<Item = Direction> {
        let (count, sidestep) = match moves {
            Moves::Four => (self.long + self.short, self.minor),
            _ => (self.long, self.diagonal),
        };
        // The sidesteps are spread evenly. This is how far the next one is overdue.
        let mut overdue = -count;
        (0..count).map(move |_| {
            overdue += 2 * self.short;
            let is_due = overdue > 0;
            overdue -= if is_due { 2 * count } else { 0 };
            if is_due { sidestep } else { self.major }
        })
    }
}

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

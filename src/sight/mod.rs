//! Field of view, by Albert Ford's symmetric shadowcasting.
//!
//! The view is four quarters, each scanned a row at a time away from the viewer. A beam is the
//! light between two slopes. Where it meets walls, it goes on as one narrower beam for each run
//! of open cells:
//!
//! ```text
//! depth 3   . . .   . . .
//! depth 2     . . # . .
//! depth 1       . . .
//!                 @
//! ```
//!
//! A wall's shadow starts at the middle of its two sides, and an open cell shows only if its
//! centre is lit. That makes sight a matter of the segment between two centres, so it is the
//! same both ways. Slopes are fractions of integers, so nothing is rounded.

use std::ops::RangeInclusive;

use crate::board::Board;
use crate::geometry::{Direction, Pos};

impl Board {
    /// Field of view: the cells that can be seen from `pos`, with dx² + dy² ≤ `radius`².
    /// That is not libtcod's radius, so a game that is ported from it may see a different rim.
    ///
    /// An open one is seen if its centre is lit, exactly when [`can_see`](Board::can_see) says so.
    /// A wall is seen if any part of it is lit, so a room's walls and corners show. Each cell
    /// comes once, in the same order on every run. The first is `pos`, even if it is a wall such
    /// as smoke. From off the map, nothing is visible.
    ///
    /// This is symmetric shadowcasting. Its time grows with the area in view, not with the map,
    /// and a `radius` of `usize::MAX` means no limit. It treats cells as squares, not hexagons.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let grid = Grid::read("@.##.", "#")?;
    /// let seen = grid.visible_from(Pos::new(0, 0), 8);
    /// assert_eq!(seen, [Pos::new(0, 0), Pos::new(1, 0), Pos::new(2, 0)]);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn visible_from(&self, pos: Pos, radius: usize) -> Vec<Pos> {
        if !self.contains(pos) {
            return Vec::new();
        }
        let mut view = View {
            board: self,
            viewer: pos,
            // No cell is farther away than this, and its square cannot overflow.
            radius: radius.min(self.width() + self.height()) as i64,
            beams: Vec::with_capacity(16),
            seen: Vec::with_capacity(256),
        };
        view.seen.push(pos);
        for facing in Direction::FOUR {
            view.beams.push(Beam::WHOLE_QUARTER);
            while let Some(beam) = view.beams.pop() {
                view.scan_row(facing, beam);
            }
        }
        view.seen
    }

    /// Whether two cells can see each other. It is the same in both directions, and takes time
    /// in proportion to their distance.
    ///
    /// In each row or column between them, along the longer axis, the cell nearest to the
    /// segment must be open. Exact ties must go all one way or all the other. The ends may be
    /// walls, but must be on the map. It treats cells as squares, not hexagons.
    ///
    /// It has no limit of range. For an open cell within the radius, it agrees with
    /// [`visible_from`](Board::visible_from), which also shows walls that are only partly lit.
    /// Sight grazes corners, where a walker would bump into them:
    ///
    /// | | `can_see` | [`is_clear`](Board::is_clear) |
    /// |---|---|---|
    /// | Is for | looking and shooting | walking in a straight line |
    /// | Past a wall's corner | true | false |
    /// | To or from a wall | true, if nothing is between | false |
    ///
    /// ```
    /// use gridwalk::Grid;
    ///
    /// let grid = Grid::read("@#\n.M", "#")?;
    /// let (player, monster) = (grid.find('@').unwrap(), grid.find('M').unwrap());
    /// assert!(grid.can_see(player, monster));
    /// assert!(!grid.is_clear(player, monster));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn can_see(&self, a: Pos, b: Pos) -> bool {
        if !(self.contains(a) && self.contains(b)) {
            return false;
        }
        let dx = b.x as i64 - a.x as i64;
        let dy = b.y as i64 - a.y as i64;
        let steps = dx.abs().max(dy.abs());
        let is_open_with = |round: fn(Slope, i64) -> i64| {
            (1..steps).all(|step| {
                let x = round(Slope::new(dx, steps), step);
                let y = round(Slope::new(dy, steps), step);
                self.is_passable(a.offset(x as isize, y as isize))
            })
        };
        is_open_with(Slope::round_up_at) || is_open_with(Slope::round_down_at)
    }
}

/// A line from the viewer that moves `across` columns in `ahead` rows. `ahead` is positive.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    ahead: i64,
}

impl Slope {
    const fn new(across: i64, ahead: i64) -> Slope {
        Slope { across, ahead }
    }

    /// The line through the middle of a cell's left side.
    fn left_of(column: i64, depth: i64) -> Slope {
        Slope::new(2 * column - 1, 2 * depth)
    }

    /// The column nearest to the line at `depth`. A tie goes to the greater.
    fn round_up_at(self, depth: i64) -> i64 {
        (2 * depth * self.across + self.ahead).div_euclid(2 * self.ahead)
    }

    /// The column nearest to the line at `depth`. A tie goes to the smaller.
    fn round_down_at(self, depth: i64) -> i64 {
        (2 * depth * self.across + self.ahead - 1).div_euclid(2 * self.ahead)
    }
}

/// The light between two slopes, as it reaches the row at `depth`.
#[derive(Clone, Copy)]
struct Beam {
    depth: i64,
    left: Slope,
    right: Slope,
}

impl Beam {
    const WHOLE_QUARTER: Beam = Beam {
        depth: 1,
        left: Slope::new(-1, 1),
        right: Slope::new(1, 1),
    };

    /// The columns that are at least partly lit.
    fn columns(self) -> RangeInclusive<i64> {
        self.left.round_up_at(self.depth)..=self.right.round_down_at(self.depth)
    }

    fn lights_centre(self, column: i64) -> bool {
        column * self.left.ahead >= self.depth * self.left.across
            && column * self.right.ahead <= self.depth * self.right.across
    }

    /// The part between `left` and `right`, one row farther on.
    fn onward(self, left: Slope, right: Slope) -> Beam {
        let depth = self.depth + 1;
        Beam { depth, left, right }
    }
}

/// A field of view being worked out.
struct View<'a> {
    board: &'a Board,
    viewer: Pos,
    radius: i64,
    /// The beams still to follow. Recursion would overflow the stack in a long corridor.
    beams: Vec<Beam>,
    seen: Vec<Pos>,
}

impl View<'_> {
    /// Notes what a beam shows in its row, and queues the light that gets through.
    fn scan_row(&mut self, facing: Direction, beam: Beam) {
        let depth = beam.depth;
        let middle = facing.walk(self.viewer, depth as usize);
        let (dx, dy) = facing.turn_right().delta();
        let columns = beam.columns();
        // The left edge of the run of open cells that the scan is in.
        let mut opening = None;
        for column in columns.clone() {
            let pos = middle.offset(dx * column as isize, dy * column as isize);
            // Cells off the map or past the radius stop the light, but do not show.
            let is_in_range = self.board.contains(pos)
                && column * column + depth * depth <= self.radius * self.radius;
            let is_open = is_in_range && self.board.is_passable(pos);
            // Two quarters see each diagonal alike, so each reports only its right one.
            if is_in_range && column != -depth && (!is_open || beam.lights_centre(column)) {
                self.seen.push(pos);
            }

            let edge = Slope::left_of(column, depth);
            match opening {
                None if is_open && column == *columns.start() => opening = Some(beam.left),
                None if is_open => opening = Some(edge),
                Some(left) if !is_open => {
                    self.beams.push(beam.onward(left, edge));
                    opening = None;
                }
                _ => {}
            }
        }
        if let Some(left) = opening {
            self.beams.push(beam.onward(left, beam.right));
        }
    }
}

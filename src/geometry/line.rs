//! Straight lines between the centres of cells, over squares and hexagons alike.
//!
//! A line lies between two neighbouring [rays](Moves::rays), and is made of steps along those
//! two. Bresenham's method spreads the rarer kind evenly, which keeps nearest to the segment:
//!
//! ```text
//! S → · ·        three steps: two along the major ray, and one along the minor
//! · · ↘ E
//! ```

use super::{Halves, Moves, Pos, Tiling};

#[derive(Clone, Copy)]
pub struct Line {
    tiling: Tiling,
    start: Halves,
    /// The way from the start to the end.
    span: Halves,
    major: Halves,
    minor: Halves,
    steps: i64,
    minor_steps: i64,
}

/// When the minor step is taken, where two cells are equally near to the segment.
#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    Late,
    Early,
}

impl Line {
    /// The line that these `moves` walk. An end may be a little off the map.
    #[inline]
    pub fn new(moves: Moves, from: Pos, to: Pos) -> Line {
        /// The cross product of any two neighbouring rays.
        const CELL_AREA: i64 = 4;
        let tiling = moves.tiling();
        let start = tiling.halves(from);
        let span = tiling.halves(to) - start;
        let is_between = |rays: &&[Halves]| rays[0].cross(span) >= 0 && span.cross(rays[1]) >= 0;
        let rays = moves
            .rays()
            .windows(2)
            .find(is_between)
            .expect("the rays go all round");
        let counts = [
            span.cross(rays[1]) / CELL_AREA,
            rays[0].cross(span) / CELL_AREA,
        ];
        // On squares the minor ray is the diagonal, so that a line has a cell in each row or column.
        let minor = match moves.is_eight_way() {
            true => usize::from(rays[1].x * rays[1].y != 0),
            false => usize::from(counts[1] <= counts[0]),
        };
        Line {
            tiling,
            start,
            span,
            major: rays[1 - minor],
            minor: rays[minor],
            steps: counts[0] + counts[1],
            minor_steps: counts[minor],
        }
    }

    /// The ways to settle ties that give different cells.
    #[inline]
    pub fn ties(self) -> impl Iterator<Item = Tie> {
        // The segment meets a point halfway between two cells only if the share of minor steps,
        // in its lowest terms, has an even denominator.
        let has_ties = self.steps.trailing_zeros() > self.minor_steps.trailing_zeros();
        [Tie::Late, Tie::Early]
            .into_iter()
            .take(1 + usize::from(has_ties))
    }

    /// The cells nearest to the segment, both ends included.
    #[inline]
    pub fn cells(self, tie: Tie) -> impl Iterator<Item = Pos> + Clone {
        self.centres(tie).map(Halves::pos)
    }

    #[inline]
    fn centres(self, tie: Tie) -> impl Iterator<Item = Halves> + Clone {
        let mut next = self.start;
        // How far the next minor step is overdue.
        let mut overdue = i64::from(tie == Tie::Early) - self.steps;
        (0..self.steps + 1).map(move |_| {
            overdue += 2 * self.minor_steps;
            let is_due = overdue > 0;
            overdue -= if is_due { 2 * self.steps } else { 0 };
            let centre = next;
            next = next + if is_due { self.minor } else { self.major };
            centre
        })
    }

    /// The cells that the segment [touches](Line::touches), in the order in which it comes to
    /// them. This is not for the lines of four-way moves.
    #[inline]
    pub fn touched(self) -> impl Iterator<Item = Pos> {
        let sideways = self.minor - self.major;
        let onward = sideways
            * if self.tiling.dot(sideways, self.span) < 0 {
                -1
            } else {
                1
            };
        self.centres(Tie::Late)
            .flat_map(move |centre| [centre - onward, centre, centre + onward].map(Halves::pos))
            .filter(move |&pos| self.touches(pos))
    }

    /// Whether the segment touches a cell, if only at a corner.
    #[inline]
    pub fn touches(self, pos: Pos) -> bool {
        self.depth_in(pos) >= 0 && self.is_alongside(pos)
    }

    /// How far a cell's corners reach across the line, in no particular unit: 0 if one is just on it.
    #[inline]
    pub fn depth_in(self, pos: Pos) -> i64 {
        let reaches = self
            .tiling
            .corners()
            .map(|corner| corner.cross(self.span).abs());
        reaches[0].max(reaches[1]).max(reaches[2]) - 3 * self.distance_from(pos)
    }

    /// Whether a square's centre is less than a cell from the segment, or a hexagon touches it.
    pub fn hugs(self, pos: Pos) -> bool {
        let squared_length = self.tiling.dot(self.span, self.span);
        let is_near = i128::from(self.distance_from(pos)).pow(2) < squared_length.into();
        self.touches(pos) || self.tiling == Tiling::Squares && is_near && self.is_alongside(pos)
    }

    /// How far a cell's centre is from the line, times the line's length.
    #[inline]
    fn distance_from(self, pos: Pos) -> i64 {
        (self.tiling.halves(pos) - self.start)
            .cross(self.span)
            .abs()
    }

    /// Whether a cell lies neither before the start nor past the end.
    #[inline]
    fn is_alongside(self, pos: Pos) -> bool {
        let from_start = self.tiling.halves(pos) - self.start;
        let progress = self.tiling.dot(from_start, self.span);
        (0..=self.tiling.dot(self.span, self.span)).contains(&progress)
            && (self.steps > 0 || pos == self.start.pos())
    }
}

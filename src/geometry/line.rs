//! Straight lines between the centres of cells, in exact integer arithmetic.

use super::{Direction, Moves, Pos};

/// The segment between two cells of a map.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// The straight step along its longer extent, the one along its shorter, and both at once.
    pub major: Direction,
    pub minor: Direction,
    diagonal: Direction,
    pub long: isize,
    pub short: isize,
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

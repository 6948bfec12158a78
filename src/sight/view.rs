//! Field of view, by Albert Ford's symmetric shadowcasting.
//!
//! The view is four sectors of squares or six of hexagons, each scanned a row at a time away from
//! the viewer. A beam is the light between two slopes. Where it meets walls, it goes on as one
//! narrower beam for each run of open cells:
//!
//! ```text
//! depth 3   . . .   . . .        .   . .
//! depth 2     . . # . .           . # .
//! depth 1       . . .              . .
//!                 @                 @
//! ```
//!
//! A wall's shadow starts at the middle of its two sides, and an open cell shows only if its
//! centre is lit. That makes sight a matter of the segment between two centres, so it is the
//! same both ways. Slopes are fractions of integers, so nothing is rounded.
//!
//! Light enters a cell by a step from one of two cells in the row before. Where a step can be
//! barred, each of those two parts of the cell casts a shadow or not by itself.

use super::Sight;
use crate::geometry::{Direction, Halves, Moves, Pos, Surface};

/// A line from the viewer that moves `across` columns in `ahead` rows.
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

    fn is_left_of(self, other: Slope) -> bool {
        self.across * other.ahead < other.across * self.ahead
    }
}

/// The light between two slopes.
#[derive(Clone, Copy)]
struct Beam {
    left: Slope,
    right: Slope,
}

impl Beam {
    fn includes(self, slope: Slope) -> bool {
        !slope.is_left_of(self.left) && !self.right.is_left_of(slope)
    }
}

/// Column 0 of a sector's rows lies straight `ahead`, and its last is as far `across` as it is ahead.
#[derive(Clone, Copy)]
struct Sector {
    ahead: Halves,
    across: Halves,
    /// The first column of the first row: -1 on squares, and 0 on hexagons.
    first: i64,
}

/// A field of view being worked out.
struct View<'a> {
    sight: Sight<'a>,
    surface: Surface,
    viewer: Halves,
    radius: i64,
    /// The light that gets through the present row, from left to right.
    onward: Vec<Beam>,
    seen: Vec<Pos>,
    /// The cells seen halfway round a seam, which light may reach both ways.
    halfway: Vec<Pos>,
}

pub fn cast(sight: Sight<'_>, viewer: Pos, radius: usize) -> Vec<Pos> {
    let Sight { board, moves } = sight;
    if !board.contains(viewer) {
        return Vec::new();
    }
    let mut view = View {
        sight,
        surface: sight.surface(),
        viewer: moves.tiling().halves(viewer),
        // No cell is farther away than this, and its square cannot overflow.
        radius: radius.min(board.width() + board.height()) as i64,
        onward: Vec::with_capacity(16),
        seen: Vec::with_capacity(256),
        halfway: Vec::new(),
    };
    view.seen.push(viewer);
    let is_hexagonal = moves.is_hexagonal();
    let only_walls_matter = board.is_plain() && moves.passes_between_walls();
    let mut beams = Vec::with_capacity(16);
    for rays in if is_hexagonal { moves } else { Moves::Four }
        .rays()
        .windows(2)
    {
        let sector = match is_hexagonal {
            true => Sector {
                ahead: rays[0],
                across: rays[1] - rays[0],
                first: 0,
            },
            false => Sector {
                ahead: rays[0],
                across: rays[1],
                first: -1,
            },
        };
        beams.push(Beam {
            left: Slope::new(sector.first, 1),
            right: Slope::new(1, 1),
        });
        let mut depth = 0;
        while !beams.is_empty() {
            depth += 1;
            for beam in beams.drain(..) {
                match only_walls_matter {
                    true => view.scan::<true>(sector, depth, beam),
                    false => view.scan::<false>(sector, depth, beam),
                }
            }
            std::mem::swap(&mut beams, &mut view.onward);
        }
    }
    view.halfway.sort_unstable();
    view.halfway.dedup();
    view.seen.append(&mut view.halfway);
    view.seen
}

impl View<'_> {
    /// Notes what a beam shows in its row, and lists the light that gets through.
    #[inline(always)]
    fn scan<const ONLY_WALLS_MATTER: bool>(&mut self, sector: Sector, depth: i64, beam: Beam) {
        let Sight { board, moves } = self.sight;
        let first = beam.left.round_up_at(depth);
        let last = beam.right.round_down_at(depth);
        // A diagonal step into a square has a detour through the square `behind` it. So most cells
        // are seen at a glance to let light in by both of their steps.
        let surface = self.surface;
        let index = board.cell_index();
        let forbidden = board.all_forbidden();
        let blocks = board.blocks();
        let is_square = !moves.is_hexagonal();
        let may_be_barred = |pos: Pos, behind: Halves| {
            let behind = surface.wrapped(behind.pos());
            let is_forbidden = |pos| forbidden.get(index.cell(pos)).is_some_and(|&set| set != 0);
            is_forbidden(pos) || is_square && (!blocks.get(behind) || is_forbidden(behind))
        };
        // The left edge of the light that has got through so far.
        let mut opening = None;
        for column in first..last + 1 {
            let offset = sector.ahead * depth + sector.across * column;
            let centre = self.viewer + offset;
            let (pos, to_halfway) = match ONLY_WALLS_MATTER || !surface.has_seams() {
                true => (centre.pos(), i64::MAX),
                false => (surface.wrapped(centre.pos()), surface.to_halfway(offset)),
            };
            // Cells off the map or out of range stop the light, but do not show.
            // On hexagons the radius counts steps, and so only the depth matters.
            let aside = if is_square { column } else { 0 };
            let is_in_range = board.contains(pos)
                && to_halfway >= 0
                && aside * aside + depth * depth <= self.radius * self.radius;
            let is_open = is_in_range && board.is_passable(pos);

            let left = if column == first {
                beam.left
            } else {
                Slope::left_of(column, depth)
            };
            let mut is_lit = false;
            let mut enter = |part: Beam, gets_in: bool| {
                is_lit |= gets_in && (!is_open || part.includes(Slope::new(column, depth)));
                match opening {
                    None if gets_in && is_open => opening = Some(part.left),
                    Some(left) if !(gets_in && is_open) => {
                        self.onward.push(Beam {
                            left,
                            right: part.left,
                        });
                        opening = None;
                    }
                    _ => {}
                }
            };
            if ONLY_WALLS_MATTER || !is_in_range || !may_be_barred(pos, centre - sector.ahead) {
                enter(Beam { left, ..beam }, is_in_range);
            } else {
                // The corner of a room is lit between its two walls, whatever the moves.
                let may_squeeze = moves == Moves::EightSqueeze || !is_open;
                let gets_in_from = |earlier: i64| {
                    let from = centre - sector.ahead + sector.across * (earlier - column);
                    let back = Direction::toward(centre.pos(), from.pos());
                    self.sight.passes(pos, back, may_squeeze)
                };
                // It comes from the same column, or from the next one toward column 0.
                let right_source = column + i64::from(column < 0);
                let split = Slope::left_of(right_source, depth - 1);
                let has_left = left.is_left_of(split);
                let has_right = split.is_left_of(beam.right);
                if has_left {
                    let right = if has_right { split } else { beam.right };
                    enter(Beam { left, right }, gets_in_from(right_source - 1));
                }
                if has_right {
                    let left = if has_left { split } else { left };
                    enter(Beam { left, ..beam }, gets_in_from(right_source));
                }
            }

            // Two sectors see the line between them alike, so each leaves out its first column. Two
            // beams may light one wall, if the shadow between them is thin.
            if is_lit && column != sector.first * depth {
                if to_halfway == 0 {
                    self.halfway.push(pos);
                } else if ONLY_WALLS_MATTER || self.seen.last() != Some(&pos) {
                    self.seen.push(pos);
                }
            }
        }
        if let Some(left) = opening {
            self.onward.push(Beam { left, ..beam });
        }
    }
}

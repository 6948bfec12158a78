//! Where things go in an SVG picture. A cell is one unit across, and the first is centred on (0, 0).

use super::Picture;
use crate::geometry::{Pos, Tiling};

/// How far apart rows of hexagons are. It is close to √3/2, and its multiples are short to write.
const HEX_PITCH: f64 = 0.875;
/// How far from a hexagon's centre its corners are, rounded up.
const HEX_RADIUS: f64 = 0.625;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The point that is this `share` of the way to another.
    pub fn toward(self, other: Point, share: f64) -> Point {
        Point {
            x: self.x + share * (other.x - self.x),
            y: self.y + share * (other.y - self.y),
        }
    }
}

/// The centre of a cell, which may be off the map.
pub fn centre(tiling: Tiling, pos: Pos) -> Point {
    let halves = tiling.halves(pos);
    let pitch = |is_closer| if is_closer { HEX_PITCH } else { 1.0 };
    Point {
        x: halves.x as f64 / 2.0 * pitch(tiling == Tiling::HexColumns),
        y: halves.y as f64 / 2.0 * pitch(tiling == Tiling::HexRows),
    }
}

/// A disc with a name, on an end or a stop of a path.
pub struct Badge {
    pub name: String,
    pub colour: &'static str,
    pub centre: Point,
    pub diameter: f64,
}

/// The map, with as much of a margin as its marks need.
pub struct Canvas {
    pub top_left: Point,
    pub bottom_right: Point,
    /// On a large map, marks outgrow their cells by this factor, so that they can be seen.
    pub scale: f64,
    pub badges: Vec<Badge>,
}

impl Canvas {
    pub fn new(picture: &Picture<'_>) -> Canvas {
        let tiling = picture.tiling();
        // An image with no area is not valid.
        let width = picture.board.width().max(1);
        let height = picture.board.height().max(1);
        let scale = (width.max(height) as f64 / 50.0).ceil();
        let mut canvas = Canvas {
            top_left: Point::default(),
            bottom_right: Point::default(),
            scale,
            badges: Vec::new(),
        };
        for (pos, name) in picture.badges() {
            let badge = Badge::new(centre(tiling, pos), name, scale);
            canvas.include(badge.centre, badge.diameter / 2.0);
            canvas.badges.push(badge);
        }
        let cell_radius = if tiling == Tiling::Squares {
            0.5
        } else {
            HEX_RADIUS
        };
        // A line, or a dot on it, may run along any edge.
        let line_radius = if canvas.badges.is_empty() {
            0.0
        } else {
            scale / 4.0
        };
        // A shifted row or column of hexagons sticks out past the first.
        let right = Pos::new(width - 1, 1.min(height - 1));
        let bottom = Pos::new(1.min(width - 1), height - 1);
        for pos in [Pos::new(0, 0), right, bottom] {
            canvas.include(centre(tiling, pos), cell_radius.max(line_radius));
        }
        canvas
    }

    /// Grows the canvas to hold a disc.
    fn include(&mut self, centre: Point, radius: f64) {
        self.top_left.x = self.top_left.x.min(centre.x - radius);
        self.top_left.y = self.top_left.y.min(centre.y - radius);
        self.bottom_right.x = self.bottom_right.x.max(centre.x + radius);
        self.bottom_right.y = self.bottom_right.y.max(centre.y + radius);
    }
}

impl Badge {
    fn new(cell: Point, name: String, scale: f64) -> Badge {
        // A stop's number sits at its corner, and leaves the key's letter in view.
        let (colour, shift, size) = match &*name {
            "S" => ("#1b7f3b", 0.0, 1.0),
            "E" => ("#b3261e", 0.0, 1.0),
            _ => ("#5b3fa8", 0.5, 0.75),
        };
        Badge {
            name,
            colour,
            centre: Point {
                x: cell.x + shift * scale,
                y: cell.y - shift * scale,
            },
            diameter: size * scale,
        }
    }
}

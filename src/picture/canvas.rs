//! Where things go in an SVG picture. One unit is one cell, and whole numbers are the centres of cells.

use super::Picture;
use crate::grid::Pos;

/// A disc with a name, on an end or a stop of a path.
pub struct Badge {
    pub name: String,
    pub colour: &'static str,
    pub x: f64,
    pub y: f64,
    pub diameter: f64,
}

/// The map, with as much of a margin as its marks need.
pub struct Canvas {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
    /// On a large map, marks outgrow their cells by this factor, so that they can be seen.
    pub scale: f64,
    pub badges: Vec<Badge>,
}

impl Canvas {
    pub fn new(picture: &Picture<'_>) -> Canvas {
        // An image with no area is not valid.
        let (width, height) = (
            picture.board.width().max(1) as f64,
            picture.board.height().max(1) as f64,
        );
        let scale = (width.max(height) / 50.0).ceil();
        let badges: Vec<Badge> = picture
            .badges()
            .into_iter()
            .map(|(pos, name)| Badge::new(pos, name, scale))
            .collect();
        // A line, or a dot on it, may run along any edge.
        let margin = if badges.is_empty() {
            0.5
        } else {
            (scale / 4.0).max(0.5)
        };
        let (mut left, mut top, mut right, mut bottom) = (
            -margin,
            -margin,
            width - 1.0 + margin,
            height - 1.0 + margin,
        );
        for &Badge { x, y, diameter, .. } in &badges {
            (left, top) = (left.min(x - diameter / 2.0), top.min(y - diameter / 2.0));
            (right, bottom) = (
                right.max(x + diameter / 2.0),
                bottom.max(y + diameter / 2.0),
            );
        }
        Canvas {
            left,
            top,
            width: right - left,
            height: bottom - top,
            scale,
            badges,
        }
    }
}

impl Badge {
    fn new(pos: Pos, name: String, scale: f64) -> Badge {
        // A stop's number sits at its corner, and leaves the key's letter in view.
        let (colour, shift, size) = match &*name {
            "S" => ("#1b7f3b", 0.0, 1.0),
            "E" => ("#b3261e", 0.0, 1.0),
            _ => ("#5b3fa8", 0.5, 0.75),
        };
        Badge {
            name,
            colour,
            x: pos.x as f64 + shift * scale,
            y: pos.y as f64 - shift * scale,
            diameter: size * scale,
        }
    }
}

/// How many letters of a fixed-width font a text is as wide as. Symbols and East Asian
/// letters take two.
pub fn columns(text: &str) -> usize {
    text.chars()
        .map(|symbol| if symbol < '\u{1100}' { 1 } else { 2 })
        .sum()
}

use std::fmt;

use super::words::{Words, filled_lines};
use crate::board::within_limits;
use crate::grid::parse::push_symbols;
use crate::grid::rows::Rows;
use crate::grid::{Grid, ParseCause, ParseError, Tile};

/// A cell of a Moving AI map. It is passable if a land unit can enter it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// `.`, `G` or `E`: passable.
    Ground,
    /// `@` or `O`: a wall.
    OutOfBounds,
    /// `T`: a wall.
    Trees,
    /// `S`: passable.
    Swamp,
    /// `W`: a wall, since it cannot be entered from ground. For a walk that starts on it,
    /// see [`Scenario::board`](super::Scenario::board).
    Water,
}

impl Terrain {
    fn from_symbol(symbol: char) -> Option<Terrain> {
        match symbol.to_ascii_uppercase() {
            '.' | 'G' | 'E' => Some(Terrain::Ground),
            '@' | 'O' => Some(Terrain::OutOfBounds),
            'T' => Some(Terrain::Trees),
            'S' => Some(Terrain::Swamp),
            'W' => Some(Terrain::Water),
            _ => None,
        }
    }
}

impl Tile for Terrain {
    #[inline]
    fn is_passable(&self) -> bool {
        matches!(self, Terrain::Ground | Terrain::Swamp)
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Terrain::Ground => ".",
            Terrain::OutOfBounds => "@",
            Terrain::Trees => "T",
            Terrain::Swamp => "S",
            Terrain::Water => "W",
        })
    }
}

/// Reads a `.map` file: the lines `type octile`, `height H`, `width W` and
/// `map`, then H rows of W letters of [`Terrain`]. The `type` line may be left out.
///
/// # Errors
///
/// If the header is faulty or past the limits of a [`Board`](crate::Board), a
/// letter is unknown, or the rows do not match the header.
pub fn parse_map(text: &str) -> Result<Grid<Terrain>, ParseError> {
    let mut lines = filled_lines(text);
    let (width, height) = parse_header(|| lines.next().unwrap_or_else(|| Words::after(text)))?;
    let mut rows = Rows::new(Some(width));
    for row in lines {
        if rows.height == height {
            return Err(row.unexpected("no more rows than the header's height"));
        }
        push_symbols(&mut rows, row.number, row.line, Terrain::from_symbol)?;
    }
    if rows.height < height {
        return Err(Words::after(text).error(ParseCause::MissingRows {
            expected: height,
            found: rows.height,
        }));
    }
    rows.finish()
}

/// The width and the height, which may come in either order.
fn parse_header<'a>(
    mut next_line: impl FnMut() -> Words<'a>,
) -> Result<(usize, usize), ParseError> {
    let mut line = next_line();
    if line.accept("type") {
        if !line.accept("octile") {
            return Err(line.unexpected("the header `type octile`"));
        }
        line.end()?;
        line = next_line();
    }

    let (mut width, mut height) = (0, 0);
    while width == 0 || height == 0 {
        if height == 0 && line.accept("height") {
            height = line.number("a height from 1 to 1048576", |&height| height > 0)?;
        } else if width == 0 && line.accept("width") {
            width = line.number("a width from 1 to 1048576", |&width| width > 0)?;
        } else {
            return Err(line.unexpected(if height == 0 { "`height`" } else { "`width`" }));
        }
        line.end()?;
        if !within_limits(width, height) {
            return Err(ParseCause::TooLarge.at(line.number, 1));
        }
        line = next_line();
    }

    if !line.accept("map") {
        return Err(line.unexpected("`map`"));
    }
    line.end()?;
    Ok((width, height))
}

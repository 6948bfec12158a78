use super::Terrain;
use super::words::{Words, filled_lines};
use crate::board::{Board, within_limits};
use crate::geometry::Pos;
use crate::grid::{Grid, ParseError, Tile};

/// One row of a `.scen` file: a query and its published answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of similar lengths that this row belongs to.
    pub bucket: u32,
    /// The map's name as the file gives it, which is often a stale path.
    pub map_name: String,
    /// The width of the map that the row was made for, or 0 if the file does not say.
    pub map_width: usize,
    /// The height of the map that the row was made for, or 0 if the file does not say.
    pub map_height: usize,
    /// Where the path begins.
    pub start: Pos,
    /// Where the path ends.
    pub goal: Pos,
    /// The shortest length when a diagonal costs √2 and cuts no corner.
    /// Files round it, some to two decimals, and give 0 where there is no path.
    pub length: f64,
}

impl Scenario {
    /// The board that this row's length was measured on, or `None` if it is past a [`Board`]'s limits.
    ///
    /// That is `map`, scaled to the row's size if it states another. If the row starts on water,
    /// only water is open. Most files need neither, and can search `map` itself. It takes time
    /// in proportion to the area, so keep the board for the rows that follow.
    ///
    /// ```
    /// use gridwalk::movingai;
    ///
    /// let map = movingai::parse_map("type octile\nheight 1\nwidth 2\nmap\nW.")?;
    /// let rows = movingai::parse_scenarios("version 1\n0 pond.map 4 2 0 0 1 1 1.41")?;
    /// assert_eq!(rows[0].board(&map).unwrap().to_string(), "..##\n..##");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn board(&self, map: &Grid<Terrain>) -> Option<Board> {
        let (width, height) = match (self.map_width, self.map_height) {
            (0, _) | (_, 0) => (map.width(), map.height()),
            size => size,
        };
        let scale = |at: usize, from: usize, to: usize| {
            (at as u128 * to as u128 / from.max(1) as u128) as usize
        };
        let tile = |pos: Pos| {
            map.get(Pos::new(
                scale(pos.x, width, map.width()),
                scale(pos.y, height, map.height()),
            ))
        };
        let is_afloat = self.start.x < width
            && self.start.y < height
            && tile(self.start) == Some(&Terrain::Water);
        let is_open = |tile: &Terrain| {
            if is_afloat {
                *tile == Terrain::Water
            } else {
                tile.is_passable()
            }
        };
        within_limits(width, height)
            .then(|| Board::from_fn(width, height, |pos| tile(pos).is_some_and(is_open)))
    }
}

/// Reads a `.scen` file: `version 1`, then rows of bucket, map name, map width,
/// map height, start x, start y, goal x, goal y and length.
///
/// A size of 0 or -1 means that it is not stated. A file of version 0 needs no version line, and
/// has no sizes. Tabs or spaces split the columns. With tabs, a map's name may hold spaces.
///
/// # Errors
///
/// If the version is unknown, a row has too few or too many columns for it, a
/// number is faulty, or a position is outside the size that its row states.
pub fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, ParseError> {
    let mut lines = filled_lines(text);
    let mut header = lines.next().unwrap_or_else(|| Words::after(text));
    if header.accept("version") {
        let version = header.number("version 1 or 0", |&version: &f64| {
            version == 1.0 || version == 0.0
        })?;
        header.end()?;
        return lines.map(|row| parse_row(row, version == 1.0)).collect();
    }
    // With no version line, the rows must be of version 0, which has no sizes.
    let is_row = header.peek().parse::<u32>().is_ok();
    if !is_row || parse_row(header.clone(), true).is_ok() {
        return Err(header.unexpected("the header `version 1`"));
    }
    filled_lines(text)
        .map(|row| parse_row(row, false))
        .collect()
}

fn parse_row(mut row: Words<'_>, has_size: bool) -> Result<Scenario, ParseError> {
    let bucket = row.number("a bucket number", |_| true)?;
    let map_name = row.name().to_owned();
    let mut side = |name| {
        if !has_size || row.accept("-1") || row.accept("0") {
            Ok(None)
        } else {
            row.number(name, |_| true).map(Some)
        }
    };
    let width = side("the map's width")?;
    let height = side("the map's height")?;
    let (map_width, map_height) = width.zip(height).unwrap_or((0, 0));
    let mut pos = |x_name, y_name| {
        let x = row.number(x_name, |&x| width.is_none_or(|width| x < width))?;
        let y = row.number(y_name, |&y| height.is_none_or(|height| y < height))?;
        Ok(Pos::new(x, y))
    };
    let start = pos(
        "a start x within the map's width",
        "a start y within the map's height",
    )?;
    let goal = pos(
        "a goal x within the map's width",
        "a goal y within the map's height",
    )?;
    let length = row.number("a length such as 7.41", |&length: &f64| {
        length.is_finite() && length >= 0.0
    })?;
    row.end()?;
    Ok(Scenario {
        bucket,
        map_name,
        map_width,
        map_height,
        start,
        goal,
        length,
    })
}

use super::words::{Words, filled_lines};
use crate::grid::{ParseError, Pos};

/// One row of a `.scen` file: a query and its published answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of similar lengths that this row belongs to.
    pub bucket: u32,
    /// The map's name as the file gives it, which is often a stale path.
    pub map_name: String,
    /// The width of the map that the row was made for.
    pub map_width: usize,
    /// The height of the map that the row was made for.
    pub map_height: usize,
    /// Where the path begins.
    pub start: Pos,
    /// Where the path ends.
    pub goal: Pos,
    /// The shortest length when a diagonal costs √2 and cuts no corner.
    /// Files round it, some to two decimals, and give 0 where there is no path.
    pub length: f64,
}

/// Reads a `.scen` file: `version 1`, then rows of bucket, map name, map width,
/// map height, start x, start y, goal x, goal y and length.
///
/// Tabs or spaces split the columns. With tabs, a map's name may hold spaces.
///
/// # Errors
///
/// If the version line is missing, a row has too few or too many columns, a
/// number is faulty, or a position is outside the size that its row states.
pub fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, ParseError> {
    let mut lines = filled_lines(text);
    let mut header = lines.next().unwrap_or_else(|| Words::after(text));
    if !header.accept("version") {
        return Err(header.unexpected("the header `version 1`"));
    }
    header.number("version 1", |&version: &f64| version == 1.0)?;
    header.end()?;
    lines.map(parse_row).collect()
}

fn parse_row(mut row: Words<'_>) -> Result<Scenario, ParseError> {
    let bucket = row.number("a bucket number", |_| true)?;
    let map_name = row.name().to_owned();
    let map_width = row.number("the map's width", |_| true)?;
    let map_height = row.number("the map's height", |_| true)?;
    let mut pos = |x_name, y_name| {
        let x = row.number(x_name, |&x| x < map_width)?;
        Ok(Pos::new(x, row.number(y_name, |&y| y < map_height)?))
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

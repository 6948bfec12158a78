//! Text to [`Grid`].

use std::str::FromStr;

use super::{Board, Cell, Glyph, Grid, ParseCause, ParseError, Tile, within_limits};

/// Reads [`Cell`]s. Blanks between and around them are ignored.
impl FromStr for Grid<Cell> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Grid<Cell>, ParseError> {
        parse(text, Blanks::Anywhere, Cell::from_symbol)
    }
}

impl Grid<Glyph> {
    /// Reads a map in any alphabet: the characters of `walls` block, and all
    /// others are open. A space is a tile like any other, and letter case counts.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let grid = Grid::with_walls("@ T\n#.>", "#T")?;
    /// assert_eq!(grid.find('>'), Some(Pos::new(2, 1)));
    /// assert!(!grid.board().is_passable(Pos::new(2, 0)));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is empty, is not a rectangle, or is past the limits of a [`Board`].
    pub fn with_walls(text: &str, walls: &str) -> Result<Grid<Glyph>, ParseError> {
        Grid::parse_with(text, |symbol| {
            Some(Glyph::new(symbol, !walls.contains(symbol)))
        })
    }
}

impl<T: Tile> Grid<T> {
    /// Reads a map of your own tiles, one character each.
    ///
    /// A blank is a tile if `tile_for` makes one of it. If not, it is ignored at
    /// either end of a line, and is an error between tiles, where `10 20` may
    /// mean two tiles or four.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let heights = Grid::parse_with("123\n456", |symbol| symbol.to_digit(10))?;
    /// assert_eq!(heights[Pos::new(2, 0)], 3);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `tile_for` refuses a character, or the text is empty, is not a
    /// rectangle, or is past the limits of a [`Board`].
    pub fn parse_with(
        text: &str,
        tile_for: impl FnMut(char) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        parse(text, Blanks::AtLineEnds, tile_for)
    }
}

fn parse<T: Tile>(
    text: &str,
    blanks: Blanks,
    mut tile_for: impl FnMut(char) -> Option<T>,
) -> Result<Grid<T>, ParseError> {
    // Where a space is a tile, a line of blanks is a row only if it is as long as one.
    let first_drawn = lines(text).find(|(_, line)| !line.trim().is_empty());
    let row_length = first_drawn.map(|(_, line)| line.chars().count());
    let is_filler = |line: &str| {
        line.trim().is_empty() && row_length.is_some_and(|length| line.chars().count() != length)
    };

    let mut rows = Rows::new(None, blanks);
    let mut gap = None;
    for (number, line) in lines(text) {
        let mut symbols = line.chars();
        if is_filler(line)
            || symbols.all(|symbol| symbol.is_whitespace() && tile_for(symbol).is_none())
        {
            gap = gap.or((rows.height > 0).then_some(number));
        } else if let Some(gap) = gap {
            return Err(ParseCause::EmptyLine.at(gap, 1));
        } else {
            rows.push(number, line, &mut tile_for)?;
        }
    }
    rows.finish()
}

/// The lines of a text with their numbers, whatever ends them. Any of them may
/// have begun a file, so each loses its byte order mark.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}

/// Where a blank that is not a tile is ignored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blanks {
    Anywhere,
    AtLineEnds,
}

/// A grid being read, a line at a time.
pub(crate) struct Rows<T> {
    tiles: Vec<T>,
    width: Option<usize>,
    pub height: usize,
    blanks: Blanks,
    last_line: usize,
}

impl<T: Tile> Rows<T> {
    /// With no `width`, the first row sets it.
    pub fn new(width: Option<usize>, blanks: Blanks) -> Rows<T> {
        Rows {
            tiles: Vec::new(),
            width,
            height: 0,
            blanks,
            last_line: 1,
        }
    }

    pub fn push(
        &mut self,
        number: usize,
        line: &str,
        mut tile_for: impl FnMut(char) -> Option<T>,
    ) -> Result<(), ParseError> {
        let longest = self.width.unwrap_or(Board::MAX_SIDE);
        if !within_limits(self.width.unwrap_or(0), self.height + 1) {
            return Err(ParseCause::TooLarge.at(number, 1));
        }
        if self.tiles.try_reserve(longest.min(line.len())).is_err() {
            return Err(ParseCause::OutOfMemory.at(number, 1));
        }
        let (mut found, mut last_column) = (0, 0);
        let mut inner_blank = None;
        for (column, symbol) in (1..).zip(line.chars()) {
            let Some(tile) = tile_for(symbol) else {
                if !symbol.is_whitespace() {
                    return Err(ParseCause::UnknownCharacter(symbol).at(number, column));
                }
                if found > 0 && self.blanks == Blanks::AtLineEnds {
                    inner_blank.get_or_insert(column);
                }
                continue;
            };
            if let Some(column) = inner_blank {
                let (expected, found) =
                    ("one character a tile", "a blank between tiles".to_owned());
                return Err(ParseCause::Unexpected { expected, found }.at(number, column));
            }
            if found == longest {
                let cause =
                    self.width
                        .map_or(ParseCause::TooLarge, |expected| ParseCause::LongRow {
                            expected,
                        });
                return Err(cause.at(number, column));
            }
            self.tiles.push(tile);
            (found, last_column) = (found + 1, column);
        }
        let expected = *self.width.get_or_insert(found);
        if found < expected {
            return Err(ParseCause::ShortRow { expected, found }.at(number, last_column + 1));
        }
        (self.height, self.last_line) = (self.height + 1, number);
        Ok(())
    }

    pub fn finish(self) -> Result<Grid<T>, ParseError> {
        let grid = match self.width {
            Some(width) if !self.tiles.is_empty() => Grid::from_tiles(width, self.tiles),
            _ => Err(ParseCause::Empty),
        };
        grid.map_err(|cause| cause.at(self.last_line, 1))
    }
}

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
    /// Reads a map in any alphabet: the characters of `walls` block, and all others are open.
    ///
    /// Blanks are layout, not tiles, so a map that is indented, or typed as `# . #`, reads as
    /// the clean one. If your floor or walls are drawn as spaces, use [`with_walls`](Grid::with_walls).
    /// Letter case counts.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let grid = Grid::read("
    ///     S # E
    ///     . . .
    /// ", "#")?;
    /// assert_eq!(grid.find('E'), Some(Pos::new(2, 0)));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is empty, is not a rectangle, holds an invisible character that is no blank,
    /// or is past the limits of a [`Board`].
    pub fn read(text: &str, walls: &str) -> Result<Grid<Glyph>, ParseError> {
        // If a blank is named as a wall, dropping one from between two tiles would be a guess.
        let blanks = if walls.contains(char::is_whitespace) {
            Blanks::AtLineEnds
        } else {
            Blanks::Anywhere
        };
        parse(text, blanks, |symbol| {
            let has_no_width = matches!(symbol, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
            let is_tile = !(symbol.is_whitespace() || symbol.is_control() || has_no_width);
            is_tile.then(|| Glyph::new(symbol, !walls.contains(symbol)))
        })
    }

    /// As [`read`](Grid::read), but a space is a tile like any other.
    ///
    /// Prefer `read` unless your map draws its floor as spaces. Here, indentation and blanks
    /// between tiles become open cells, and change the distances without any error.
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
    /// mean two tiles or four. For such a table, see [`parse_words`](Grid::parse_words).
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

    let mut rows = Rows::new(None);
    for (number, line) in lines(text) {
        if is_filler(line)
            || line
                .chars()
                .all(|symbol| symbol.is_whitespace() && tile_for(symbol).is_none())
        {
            rows.skip(number);
        } else {
            rows.push_symbols(number, line, blanks, &mut tile_for)?;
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
    /// How many tiles the present row has so far.
    found: usize,
    last_line: usize,
    /// The first empty line after a row.
    gap: Option<usize>,
}

impl<T: Tile> Rows<T> {
    /// With no `width`, the first row sets it.
    pub fn new(width: Option<usize>) -> Rows<T> {
        Rows {
            tiles: Vec::new(),
            width,
            height: 0,
            found: 0,
            last_line: 1,
            gap: None,
        }
    }

    /// Takes note of an empty line, which is an error if rows come both before and after it.
    pub fn skip(&mut self, number: usize) {
        self.gap = self.gap.or((self.height > 0).then_some(number));
    }

    /// Adds a row of one character a tile.
    pub fn push_symbols(
        &mut self,
        number: usize,
        line: &str,
        blanks: Blanks,
        mut tile_for: impl FnMut(char) -> Option<T>,
    ) -> Result<(), ParseError> {
        self.begin_row(number, line)?;
        let (mut last_column, mut inner_blank) = (0, None);
        for (column, symbol) in (1..).zip(line.chars()) {
            let Some(tile) = tile_for(symbol) else {
                if !symbol.is_whitespace() {
                    return Err(ParseCause::UnknownCharacter(symbol).at(number, column));
                }
                if self.found > 0 && blanks == Blanks::AtLineEnds {
                    inner_blank.get_or_insert(column);
                }
                continue;
            };
            if let Some(column) = inner_blank {
                let (expected, found) =
                    ("one character a tile", "a blank between tiles".to_owned());
                return Err(ParseCause::Unexpected { expected, found }.at(number, column));
            }
            self.push(tile).map_err(|cause| cause.at(number, column))?;
            last_column = column;
        }
        self.end_row()
            .map_err(|cause| cause.at(number, last_column + 1))
    }

    pub fn begin_row(&mut self, number: usize, line: &str) -> Result<(), ParseError> {
        if let Some(gap) = self.gap {
            return Err(ParseCause::EmptyLine.at(gap, 1));
        }
        if !within_limits(self.width.unwrap_or(0), self.height + 1) {
            return Err(ParseCause::TooLarge.at(number, 1));
        }
        (self.found, self.last_line) = (0, number);
        let room = self.width.unwrap_or(Board::MAX_SIDE).min(line.len());
        self.tiles
            .try_reserve(room)
            .map_err(|_| ParseCause::OutOfMemory.at(number, 1))
    }

    #[inline]
    pub fn push(&mut self, tile: T) -> Result<(), ParseCause> {
        if self.found == self.width.unwrap_or(Board::MAX_SIDE) {
            return Err(self
                .width
                .map_or(ParseCause::TooLarge, |expected| ParseCause::LongRow {
                    expected,
                }));
        }
        self.tiles.push(tile);
        self.found += 1;
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<(), ParseCause> {
        let (expected, found) = (*self.width.get_or_insert(self.found), self.found);
        self.height += 1;
        if found < expected {
            Err(ParseCause::ShortRow { expected, found })
        } else {
            Ok(())
        }
    }

    pub fn finish(self) -> Result<Grid<T>, ParseError> {
        let grid = match self.width {
            Some(width) if !self.tiles.is_empty() => Grid::from_tiles(width, self.tiles),
            _ => Err(ParseCause::Empty),
        };
        grid.map_err(|cause| cause.at(self.last_line, 1))
    }
}

//! Text to [`Grid`].

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::table::refuse_table;
use super::{Board, Cell, Glyph, Grid, ParseCause, ParseError, Tile, within_limits};

pub(super) const ONE_CHARACTER: &str = "one character a tile";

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
    /// If the text is empty, is not a rectangle, is past the limits of a [`Board`], or holds
    /// [a character that is no tile by itself](super#emoji-and-accents).
    ///
    /// Also if it is a table such as `S,.,#` or a list such as `[[0,1],[0,0]]`, which
    /// [`parse_words`](Grid::parse_words) reads. Elsewhere, commas and brackets are tiles like
    /// any other. If a map only looks like a table, read it with [`parse_with`](Grid::parse_with).
    pub fn read(text: &str, walls: &str) -> Result<Grid<Glyph>, ParseError> {
        check_walls(walls)?;
        refuse_table(text, walls)?;
        // If a blank is named as a wall, dropping one from between two tiles would be a guess.
        let blanks = if walls.contains(char::is_whitespace) {
            Blanks::AtLineEnds
        } else {
            Blanks::Anywhere
        };
        parse(text, blanks, |symbol| {
            let is_tile = !(symbol.is_whitespace() || symbol.is_control() || is_invisible(symbol));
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
    /// As for `read`, except that a control character is a tile.
    pub fn with_walls(text: &str, walls: &str) -> Result<Grid<Glyph>, ParseError> {
        check_walls(walls)?;
        refuse_table(text, walls)?;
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
    /// Commas and brackets are tiles too, if `tile_for` accepts them.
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
    /// If `tile_for` refuses a character, or the text is empty, is not a rectangle, is past the
    /// limits of a [`Board`], or holds [a character that is no tile by itself](super#emoji-and-accents).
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
    let is_blank = |line| symbols(line).all(|(_, symbol)| symbol.is_whitespace());
    let first_drawn = lines(text).find(|(_, line)| !is_blank(line));
    let row_length = first_drawn.map(|(_, line)| symbols(line).count());

    let mut rows = Rows::new(None);
    for (number, line) in lines(text) {
        // A blank line is a row only if blanks are tiles, and it is as long as a row.
        let is_row = !is_blank(line)
            || (row_length.is_none_or(|length| symbols(line).count() == length)
                && symbols(line).any(|(_, blank)| tile_for(blank).is_some()));
        if is_row {
            rows.push_symbols(number, line, blanks, &mut tile_for)?;
        } else {
            rows.skip(number);
        }
    }
    rows.finish()
}

/// The characters of a line with their columns, leaving out variation selectors.
fn symbols(line: &str) -> impl Iterator<Item = (usize, char)> {
    (1..)
        .zip(line.chars())
        .filter(|&(_, symbol)| !is_selector(symbol))
}

/// A variation selector only picks a style for the character before it, such as emoji or text.
pub(super) fn is_selector(symbol: char) -> bool {
    matches!(symbol, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Zero-width spaces, joiners, and marks of writing direction.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// Whether `symbol` is drawn as part of the character `before` it.
fn modifies(before: char, symbol: char) -> bool {
    const FLAG_LETTERS: RangeInclusive<char> = '🇦'..='🇿';
    match symbol {
        // Accents and other combining marks, including the keycap.
        '\u{300}'..='\u{36f}'
        | '\u{1ab0}'..='\u{1aff}'
        | '\u{1dc0}'..='\u{1dff}'
        | '\u{20d0}'..='\u{20ff}'
        | '\u{3099}'..='\u{309a}'
        | '\u{fe20}'..='\u{fe2f}' => true,
        // The tags that spell out a region's flag.
        '\u{e0020}'..='\u{e007f}' => true,
        // A skin tone modifies the people and hands in these ranges. Elsewhere it is a coloured square.
        '\u{1f3fb}'..='\u{1f3ff}' => {
            matches!(before, '☝' | '⛹' | '✊'..='✍' | '🎅'..='🏌' | '👂'..='💪' | '🕴'..='🛌' | '🤌'..='🧝' | '🫃'..='🫸')
        }
        _ => FLAG_LETTERS.contains(&before) && FLAG_LETTERS.contains(&symbol),
    }
}

/// Refuses a character that would make a cell where the reader sees none.
fn check_stands_alone(before: char, symbol: char) -> Result<(), ParseCause> {
    if is_invisible(symbol) {
        Err(ParseCause::UnknownCharacter(symbol))
    } else if modifies(before, symbol) {
        let found = format!("{symbol:?}, which is part of the character before it");
        Err(ParseCause::unexpected(ONE_CHARACTER, found))
    } else {
        Ok(())
    }
}

/// An `e` and an accent in `walls` would block every `e`, and no `é`.
fn check_walls(walls: &str) -> Result<(), ParseError> {
    match walls.chars().find(|&symbol| modifies(' ', symbol)) {
        Some(mark) => {
            let found = format!("the combining mark {mark:?} in `walls`");
            Err(ParseCause::unexpected(ONE_CHARACTER, found).at(1, 1))
        }
        None => Ok(()),
    }
}

/// The lines of a text with their numbers, whatever the line ends. Joined files can put a byte
/// order mark at the start of any line, so it is dropped from each.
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
    /// How many tiles the current row has so far.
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

    /// Skips an empty line. It is an error only if rows come both before and after it.
    pub fn skip(&mut self, number: usize) {
        if self.height > 0 {
            self.gap.get_or_insert(number);
        }
    }

    /// Adds a row of one character a tile.
    pub fn push_symbols(
        &mut self,
        number: usize,
        line: &str,
        blanks: Blanks,
        mut tile_for: impl FnMut(char) -> Option<T>,
    ) -> Result<(), ParseError> {
        self.begin_row(number, line.len())?;
        let mut last_column = 0;
        let mut inner_blank = None;
        let mut before = ' ';
        for (column, symbol) in symbols(line) {
            let here = |cause: ParseCause| cause.at(number, column);
            match tile_for(symbol) {
                Some(tile) => {
                    if let Some(column) = inner_blank {
                        let cause = ParseCause::unexpected(ONE_CHARACTER, "a blank between tiles");
                        return Err(cause.at(number, column));
                    }
                    if !symbol.is_ascii() {
                        check_stands_alone(before, symbol).map_err(here)?;
                    }
                    self.push(tile).map_err(here)?;
                    last_column = column;
                }
                None if !symbol.is_whitespace() => {
                    return Err(here(ParseCause::UnknownCharacter(symbol)));
                }
                None if self.found > 0 && blanks == Blanks::AtLineEnds => {
                    inner_blank.get_or_insert(column);
                }
                None => {}
            }
            before = symbol;
        }
        self.end_row()
            .map_err(|cause| cause.at(number, last_column + 1))
    }

    /// Starts a row on line `number`, and makes room for up to `most_tiles`.
    pub fn begin_row(&mut self, number: usize, most_tiles: usize) -> Result<(), ParseError> {
        if let Some(gap) = self.gap {
            return Err(ParseCause::EmptyLine.at(gap, 1));
        }
        if !within_limits(self.width.unwrap_or(0), self.height + 1) {
            return Err(ParseCause::TooLarge.at(number, 1));
        }
        self.found = 0;
        self.last_line = number;
        let room = self.width.unwrap_or(Board::MAX_SIDE).min(most_tiles);
        self.tiles
            .try_reserve(room)
            .map_err(|_| ParseCause::OutOfMemory.at(number, 1))
    }

    #[inline]
    pub fn push(&mut self, tile: T) -> Result<(), ParseCause> {
        match self.width {
            Some(expected) if self.found == expected => {
                return Err(ParseCause::LongRow { expected });
            }
            None if self.found == Board::MAX_SIDE => return Err(ParseCause::TooLarge),
            _ => {}
        }
        self.tiles.push(tile);
        self.found += 1;
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<(), ParseCause> {
        let found = self.found;
        let expected = *self.width.get_or_insert(found);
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

//! Maps of one character a tile.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::rows::{Parsed, Rows, is_selector, lines, unexpected};
use super::table::{check_fields, refuse_table};
use super::{Cell, Glyph, Grid, ParseCause, ParseError, Tile};

const ONE_CHARACTER: &str = "one character a tile";

/// Reads [`Cell`]s, as a [map of characters](super#maps-of-characters).
impl FromStr for Grid<Cell> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Grid<Cell>, ParseError> {
        let grid = parse(text, Cell::from_symbol)?;
        check_blanks(text).map(|()| grid)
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
    /// If the text is empty, is not a rectangle, is past the limits of a [`Board`](super::Board), or holds
    /// [a character that is no tile by itself](super#emoji-and-accents).
    ///
    /// Also if its blanks or punctuation show that it is
    /// [not one character a tile](super#maps-of-characters).
    pub fn read(text: &str, walls: &str) -> Result<Grid<Glyph>, ParseError> {
        check_walls(walls)?;
        refuse_table(text, |mark| mark == '\t' || walls.contains(mark))?;
        // If a blank is named as a wall, dropping one from between two tiles would be a guess.
        if walls.contains(char::is_whitespace) {
            refuse_inner_blanks(text, |_| false)?;
        }
        check_blanks(text)?;
        parse(text, |symbol| {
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
    /// As for `read`, except that blanks and control characters are tiles. Tabs that split every
    /// row as a spreadsheet's do are an error, unless `walls` holds a tab.
    pub fn with_walls(text: &str, walls: &str) -> Result<Grid<Glyph>, ParseError> {
        check_walls(walls)?;
        refuse_table(text, |mark| walls.contains(mark))?;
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
    /// limits of a [`Board`](super::Board), or holds
    /// [a character that is no tile by itself](super#emoji-and-accents).
    pub fn parse_with(
        text: &str,
        mut tile_for: impl FnMut(char) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        refuse_inner_blanks(text, |blank| tile_for(blank).is_some())?;
        parse(text, tile_for)
    }
}

fn parse<T: Tile>(text: &str, mut tile_for: impl FnMut(char) -> Option<T>) -> Parsed<Grid<T>> {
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
            push_symbols(&mut rows, number, line, &mut tile_for)?;
        } else {
            rows.skip(number);
        }
    }
    rows.finish()
}

/// Adds a row of one character a tile, without the blanks that are no tiles.
pub(crate) fn push_symbols<T: Tile>(
    rows: &mut Rows<T>,
    number: usize,
    line: &str,
    mut tile_for: impl FnMut(char) -> Option<T>,
) -> Parsed<()> {
    rows.begin_row(number, line.len())?;
    let mut end = 1;
    let mut before = ' ';
    for (column, symbol) in symbols(line) {
        let here = |cause: ParseCause| cause.at(number, column);
        if let Some(tile) = tile_for(symbol) {
            check_stands_alone(before, symbol).map_err(here)?;
            rows.push(tile).map_err(here)?;
            end = column + 1;
        } else if !symbol.is_whitespace() {
            return Err(here(ParseCause::UnknownCharacter(symbol)));
        }
        before = symbol;
    }
    rows.end_row().map_err(|cause| cause.at(number, end))
}

fn refuse_inner_blanks(text: &str, mut is_tile: impl FnMut(char) -> bool) -> Parsed<()> {
    let mut blanks = lines(text).flat_map(|(_, line)| line.trim().matches(char::is_whitespace));
    match blanks.find(|blank| !blank.chars().all(&mut is_tile)) {
        Some(blank) => unexpected(text, blank, ONE_CHARACTER, "a blank between tiles"),
        None => Ok(()),
    }
}

/// Blanks are layout only if there are as many between every two tiles of every row.
fn check_blanks(text: &str) -> Parsed<()> {
    check_fields(text, '\t')?;
    // The first gap between two tiles: its number of blanks, its line and its column.
    let mut first = None;
    for (number, line) in lines(text) {
        let mut gap = None;
        for (column, symbol) in symbols(line) {
            if symbol.is_whitespace() {
                gap = gap.map(|(blanks, number, column)| (blanks + 1, number, column));
            } else if let Some(gap) = gap.replace((0, number, column + 1))
                && let first = *first.get_or_insert(gap)
                && first.0 != gap.0
            {
                let (more, line, column) = first.max(gap);
                let (fewer, other, _) = first.min(gap);
                let found = format!(
                    "{more} here and {fewer} in line {other}; if blanks are tiles, use \
                     `Grid::with_walls`, and if they split words, `Grid::parse_words`"
                );
                let expected = "as many blanks between every two tiles";
                return Err(ParseCause::unexpected(expected, found).at(line, column));
            }
        }
    }
    Ok(())
}

/// The characters of a line with their columns, leaving out variation selectors.
fn symbols(line: &str) -> impl Iterator<Item = (usize, char)> {
    (1..)
        .zip(line.chars())
        .filter(|&(_, symbol)| !is_selector(symbol))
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
    if symbol.is_ascii() {
        Ok(())
    } else if is_invisible(symbol) {
        Err(ParseCause::UnknownCharacter(symbol))
    } else if modifies(before, symbol) {
        let found = format!("{symbol:?}, which is part of the character before it");
        Err(ParseCause::unexpected(ONE_CHARACTER, found))
    } else {
        Ok(())
    }
}

/// An `e` and an accent in `walls` would block every `e`, and no `é`.
fn check_walls(walls: &str) -> Parsed<()> {
    match walls.chars().find(|&symbol| modifies(' ', symbol)) {
        Some(mark) => {
            let found = format!("the combining mark {mark:?} in `walls`");
            Err(ParseCause::unexpected(ONE_CHARACTER, found).at(1, 1))
        }
        None => Ok(()),
    }
}

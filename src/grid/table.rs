//! Tables of words, and nested lists, to a [`Grid`].

use super::parse::{ONE_CHARACTER, Rows, is_selector, lines};
use super::{Grid, ParseCause, ParseError, Tile};

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];
const QUOTES: [char; 2] = ['"', '\''];

impl<T: Tile> Grid<T> {
    /// Reads a table with one word a tile, split by blanks, commas or semicolons.
    ///
    /// Indentation, separators at the end of a row, and quotes round a word are ignored, so a
    /// table that a spreadsheet has saved reads as the clean one. To pay its numbers as costs,
    /// see [`board_with`](Grid::board_with).
    ///
    /// It also reads a list of rows in brackets or braces, as JSON, Python and numpy print one,
    /// with or without `array(…)` or `grid = ` around it.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let tolls = Grid::parse_words("12,7,130\n4,56,8", |word| word.parse::<u32>().ok())?;
    /// assert_eq!(tolls[Pos::new(2, 0)], 130);
    ///
    /// let maze = Grid::parse_words("[[0,1,0],[0,0,0]]", |word| Some(word == "0"))?;
    /// assert_eq!(maze.board().to_string(), ".#.\n...");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `tile_for` refuses a word, or the text is empty, is not a rectangle, or is past the
    /// limits of a [`Board`](super::Board). Also for an empty field between two commas, semicolons
    /// or tabs; for a row such as `1,5;2,5` or `1 200;3`, where a separator may be part of a
    /// number; and for a list that is unclosed, nested too deeply, or shortened with `...`.
    pub fn parse_words(
        text: &str,
        mut tile_for: impl FnMut(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        if let Some(list) = List::recognise(text) {
            return list.read(text, tile_for);
        }
        let mut rows = Rows::new(None);
        for (number, line) in lines(text) {
            let line = line.trim_end_matches(is_separator);
            if line.is_empty() {
                rows.skip(number);
            } else {
                push_line(&mut rows, number, line, &mut tile_for)?;
            }
        }
        rows.finish()
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}

/// The column, counted from 1, at which a byte of a line stands.
fn column(line: &str, byte: usize) -> usize {
    line[..byte].chars().count() + 1
}

fn push_word<T: Tile>(
    rows: &mut Rows<T>,
    word: &str,
    mut tile_for: impl FnMut(&str) -> Option<T>,
) -> Result<(), ParseCause> {
    match tile_for(word) {
        Some(tile) => rows.push(tile),
        None => Err(ParseCause::unexpected_word(
            "a word that stands for a tile",
            word,
        )),
    }
}

/// Adds a row from a line of a table. The line must end in a word.
fn push_line<T: Tile>(
    rows: &mut Rows<T>,
    number: usize,
    line: &str,
    mut tile_for: impl FnMut(&str) -> Option<T>,
) -> Result<(), ParseError> {
    let error_at = |byte, cause: ParseCause| cause.at(number, column(line, byte));
    rows.begin_row(number, line.len())?;
    // `1,5` is two words in `1,5,2,5`, but may be one in `1,5;2,5`. So a gap that could be
    // inside a number is an error once the row turns out to mix its separators.
    let mut doubtful_gap = None;
    let mut first_kind = None;
    let mut is_mixed = false;
    let mut end = 0;
    while end < line.len() {
        let rest = line[end..].trim_start_matches(is_separator);
        let start = line.len() - rest.len();
        let gap = &line[end..start];
        if let Some(byte) = empty_field(gap, end == 0) {
            let cause = ParseCause::unexpected("a word", "an empty field");
            return Err(error_at(end + byte, cause));
        }
        if end > 0 {
            let kind = kind_of(gap);
            is_mixed |= *first_kind.get_or_insert(kind) != kind;
            if may_be_in_number(&line[..end], gap, rest) {
                doubtful_gap.get_or_insert(end);
            }
        }
        if is_mixed && let Some(byte) = doubtful_gap {
            let found = "another that may be part of a number";
            let cause = ParseCause::unexpected("one kind of separator in a row", found);
            return Err(error_at(byte, cause));
        }

        let (word, length) = first_word(rest, &['"'], is_separator);
        push_word(rows, word, &mut tile_for).map_err(|cause| error_at(start, cause))?;
        end = start + length;
    }
    rows.end_row().map_err(|cause| error_at(end, cause))
}

/// The word that a text begins with, and how many bytes it takes up, counting its quotes.
fn first_word<'a>(text: &'a str, quotes: &[char], ends_word: fn(char) -> bool) -> (&'a str, usize) {
    if let Some(inside) = text.strip_prefix(quotes)
        && let Some((word, rest)) = inside.split_once(&text[..1])
        && !word.is_empty()
        && rest.chars().next().is_none_or(ends_word)
    {
        return (word, word.len() + 2);
    }
    let length = text.find(ends_word).unwrap_or(text.len());
    (&text[..length], length)
}

/// The separator that counts in a gap between words. Blanks beside it are only layout.
fn kind_of(gap: &str) -> Option<char> {
    [';', ',', '\t', ' ']
        .into_iter()
        .find(|&kind| gap.contains(kind))
}

/// Whether a gap may be a decimal comma, or may group a number's digits in threes.
fn may_be_in_number(before: &str, gap: &str, after: &str) -> bool {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    let is_one_space = gap.chars().count() == 1 && !gap.contains([';', '\t']);
    before.ends_with(|symbol: char| symbol.is_ascii_digit())
        && (gap == "," && digits > 0 || is_one_space && digits == 3)
}

/// Where an empty field ends, if the `gap` before a word holds one.
fn empty_field(gap: &str, is_indentation: bool) -> Option<usize> {
    let surplus = if is_indentation {
        gap.match_indices([',', ';']).next()
    } else if gap.contains([',', ';']) {
        gap.match_indices([',', ';']).nth(1)
    } else {
        gap.match_indices('\t').nth(1)
    };
    surplus.map(|(byte, _)| byte)
}

/// The shape of a text whose rows are in brackets.
struct List {
    /// How many brackets are open inside a row: 2, or 1 if no outer list holds the rows.
    row_depth: usize,
    /// Whether there is code around the list, such as `array(…, dtype=int8)`.
    is_in_code: bool,
}

impl List {
    /// Judges by the first row, so that a map that merely starts with a box, `[]`, is no list.
    fn recognise(text: &str) -> Option<List> {
        let (before, list) = text.split_at(text.find(OPENING)?);
        let before = before.trim_start_matches('\u{feff}').trim();
        let is_in_code = before.starts_with(char::is_alphabetic)
            && before.ends_with(['=', '('])
            && !before.contains(['\n', '\r']);
        let is_nested = list[1..].trim_start().starts_with(OPENING);
        let inside = list.trim_start_matches(|c: char| OPENING.contains(&c) || c.is_whitespace());
        let (first_row, _) = inside.split_once(CLOSING)?;
        let has_words = first_row
            .trim_matches(is_separator)
            .contains([',', ';', ' ', '\t']);

        let is_list = if is_nested {
            has_words || is_one_value(first_row)
        } else {
            let ends_line = |line: &str| line.trim_end_matches(is_separator).ends_with(CLOSING);
            has_words && (is_in_code || list.lines().next().is_some_and(ends_line))
        };
        let row_depth = if is_nested { 2 } else { 1 };
        (is_list && (before.is_empty() || is_in_code)).then_some(List {
            row_depth,
            is_in_code,
        })
    }

    /// Only brackets end a row, since long rows are printed over several lines.
    fn read<T: Tile>(
        &self,
        text: &str,
        mut tile_for: impl FnMut(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let mut rows = Rows::new(None);
        let mut depth = 0;
        let mut previous = "";
        for (number, line) in lines(text) {
            for (byte, token, word) in tokens(line) {
                let here = |cause: ParseCause| cause.at(number, column(line, byte));
                let unexpected = |expected| Err(here(ParseCause::unexpected_word(expected, token)));
                let is_in_row = depth == self.row_depth;
                let has_ended = depth == 0 && self.row_depth == 2 && rows.height > 0;
                match token {
                    "[" | "{" if has_ended => return unexpected("nothing after the list"),
                    "[" | "{" if is_in_row => return unexpected("a word or the end of the row"),
                    "[" | "{" => {
                        depth += 1;
                        if depth == self.row_depth {
                            rows.begin_row(number, text.len())?;
                        }
                    }
                    "]" | "}" if depth > 0 => {
                        depth -= 1;
                        if is_in_row {
                            rows.end_row().map_err(here)?;
                        }
                    }
                    "," if is_in_row && matches!(previous, "," | "[" | "{") => {
                        return Err(here(ParseCause::unexpected("a word", "an empty field")));
                    }
                    // MATLAB ends its rows this way, and they must not run together.
                    ";" if is_in_row => return unexpected("commas or blanks inside a row"),
                    "," | ";" => {}
                    "..." => return unexpected("the whole list, with nothing left out"),
                    _ if is_in_row => push_word(&mut rows, word, &mut tile_for).map_err(here)?,
                    _ if depth == 0 && self.is_in_code => {}
                    _ => return unexpected("a row in brackets"),
                }
                previous = token;
            }
        }
        if depth > 0
            && let Some((number, line)) = lines(text).last()
        {
            let cause = ParseCause::unexpected("a closing bracket", "the end of the text");
            return Err(cause.at(number, column(line, line.len())));
        }
        rows.finish()
    }
}

/// The words and punctuation on a line of a list. Each comes as the byte at which it starts,
/// its text, and that text without quotes.
fn tokens(line: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let ends_word = |c| is_separator(c) || OPENING.contains(&c) || CLOSING.contains(&c);
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let byte = line.len() - rest.len();
        let (word, length) = first_word(rest, &QUOTES, ends_word);
        // No word starts at punctuation, which is one byte long.
        let (token, after) = rest.split_at_checked(length.max(1))?;
        rest = after;
        Some((byte, token, word))
    })
}

/// Refuses a table or a list that is about to be read as one character a tile, which would
/// turn its punctuation into cells. Punctuation that is named in `walls` is meant as tiles.
pub(super) fn refuse_table(text: &str, walls: &str) -> Result<(), ParseError> {
    let filled_lines = || lines(text).filter(|(_, line)| !line.trim().is_empty());
    let is_table = |separator: char| {
        !walls.contains(separator)
            && filled_lines().all(|(_, line)| is_row_of_values(line, separator))
    };
    let (found, marks) = if !walls.contains(OPENING) && List::recognise(text).is_some() {
        ("a list in brackets", &OPENING[..])
    } else if is_table(',') {
        ("a table with commas", &[','][..])
    } else if is_table(';') {
        ("a table with semicolons", &[';'][..])
    } else {
        return Ok(());
    };
    let found = format!("{found}; read it with `Grid::parse_words`");
    for (number, line) in filled_lines() {
        if let Some(byte) = line.find(marks) {
            return Err(ParseCause::unexpected(ONE_CHARACTER, found).at(number, column(line, byte)));
        }
    }
    Ok(())
}

/// Whether a line is two or more values with a `separator` between each and the next.
fn is_row_of_values(line: &str, separator: char) -> bool {
    let line = line.trim_end().trim_end_matches(separator);
    line.contains(separator) && line.split(separator).all(is_one_value)
}

/// Whether a field is a single character, a number or a quoted word, and so not a run of tiles.
fn is_one_value(field: &str) -> bool {
    let value = if field == " " { field } else { field.trim() };
    let length = value.chars().filter(|&c| !is_selector(c)).count();
    let is_quoted = length > 2 && value.starts_with(QUOTES) && value.ends_with(&value[..1]);
    length == 1 || is_quoted || value.parse::<f64>().is_ok()
}

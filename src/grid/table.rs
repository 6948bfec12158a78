//! Tables of one word a tile, and lists of rows in brackets.

use super::rows::{Parsed, Rows, error_at, is_selector, lines, unexpected};
use super::{Grid, ParseCause, ParseError, Tile};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

impl<T: Tile> Grid<T> {
    /// Reads a [table](super#tables) with one word a tile, as a spreadsheet saves one, or a
    /// [list](super#lists) of rows in brackets, as JSON, Python and numpy print one.
    ///
    /// Give `None` for a word that you do not know, so that it is an error and not a wall. To pay
    /// a table's numbers as costs, see [`board_with`](Grid::board_with).
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let tolls = Grid::parse_words("12,7,130\n4,56,8", |word| word.parse::<u32>().ok())?;
    /// assert_eq!(tolls[Pos::new(2, 0)], 130);
    ///
    /// let is_open = |word: &str| match word {
    ///     "0" => Some(true),
    ///     "1" => Some(false),
    ///     _ => None,
    /// };
    /// let maze = Grid::parse_words("[[0,1,0],[0,0,0]]", is_open)?;
    /// assert_eq!(maze.board().to_string(), ".#.\n...");
    /// assert!(Grid::parse_words("[[0., 1.]]", is_open).is_err());
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `tile_for` refuses a word, or the text is neither a table nor a list, is empty, is not
    /// a rectangle, or is past the limits of a [`Board`](super::Board).
    pub fn parse_words(
        text: &str,
        mut tile_for: impl FnMut(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let is_list = is_list(text);
        let row_texts = if is_list {
            rows_in_brackets(text)?
        } else {
            check_tabs(text)?;
            // Brackets, commas and quotes have a meaning in a table, so this refuses only bars.
            refuse_table(text, "[{(,;\"'")?;
            lines(text).collect()
        };
        let gaps = |&(_, row)| words(row, is_list).skip(1).map(|(gap, _)| rank(gap));
        let separator = row_texts.iter().flat_map(gaps).min();
        let mut rows = Rows::new(None);
        for (number, row) in row_texts {
            let row = row.trim_end_matches(is_separator);
            if row.is_empty() && !is_list {
                rows.skip(number);
                continue;
            }
            rows.begin_row(number, row.len())?;
            for (index, (gap, written)) in words(row, is_list).enumerate() {
                let word = unquoted(written).unwrap_or(written);
                let is_matched = word.matches(OPENING).count() == word.matches(CLOSING).count();
                if let Some(mark) = gap.matches([',', ';']).nth(index.min(1)) {
                    return unexpected(text, mark, "a word", "an empty field");
                } else if index > 0 && Some(rank(gap)) != separator {
                    let found = "another; if it is part of a word, put that in double quotes";
                    return unexpected(text, gap, "one kind of separator in a row", found);
                } else if word == written && word.len() > 1 && !is_matched {
                    return unexpected(text, word, "a table or a list", "an unmatched bracket");
                }
                let unknown = || ParseCause::unexpected_word("a word that stands for a tile", word);
                let tile = tile_for(word).ok_or_else(unknown);
                let pushed = tile.and_then(|tile| rows.push(tile));
                pushed.map_err(|cause| error_at(text, written, cause))?;
            }
            let end = &row[row.len()..];
            rows.end_row().map_err(|cause| error_at(text, end, cause))?;
        }
        rows.finish()
    }
}

pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}

/// Of the gaps between a table's words, those of the lowest rank hold its separator.
fn rank(gap: &str) -> usize {
    let kinds = [';', ',', '\t'].iter();
    kinds.take_while(|&&kind| !gap.contains(kind)).count()
}

/// Each word with its quotes, after the gap before it. In a list, a bracket is a word by itself.
fn words(mut text: &str, is_list: bool) -> impl Iterator<Item = (&str, &str)> {
    let ends_word = move |symbol| is_separator(symbol) || is_list && "[]{}()".contains(symbol);
    // In a table, an apostrophe may be a tile, so it joins no words.
    let quotes = &QUOTES[..1 + usize::from(is_list)];
    std::iter::from_fn(move || {
        let (gap, rest) = text.split_at(text.find(|symbol| !is_separator(symbol))?);
        let in_quotes = || Some(rest.strip_prefix(quotes)?.split_once(&rest[..1])?.1);
        let unquoted = in_quotes().unwrap_or(rest);
        let after = unquoted.trim_start_matches(|symbol| !ends_word(symbol));
        let word;
        (word, text) = rest.split_at((rest.len() - after.len()).max(1));
        Some((gap, word))
    })
}

fn unquoted(word: &str) -> Option<&str> {
    let inside = word.strip_prefix(QUOTES)?.strip_suffix(&word[..1])?;
    Some(inside).filter(|inside| !inside.is_empty() && !inside.contains(&word[..1]))
}

/// Refuses a spreadsheet's empty cells. Tabs that stand before every row are only indentation.
pub fn check_tabs(text: &str) -> Parsed<()> {
    let has_tabs = |row: &&str| row.trim().contains('\t') && !row.contains([',', ';']);
    let rows = || lines(text).map(|(_, row)| row.trim_end()).filter(has_tabs);
    let is_empty = |field: &&str| field.trim().is_empty();
    let indents = rows().map(|row| row.split('\t').take_while(is_empty).count());
    let indent = indents.min().unwrap_or(0);
    match rows().find_map(|row| row.split('\t').skip(indent).find(is_empty)) {
        Some(field) => unexpected(text, field, "a word", "an empty field"),
        None => Ok(()),
    }
}

/// What comes before the first bracket, such as `grid =` or `array`, and the rest.
fn split_off_code(text: &str) -> (&str, &str) {
    let (code, list) = text.split_at(text.find(OPENING).unwrap_or(text.len()));
    (code.trim_start_matches('\u{feff}').trim(), list)
}

fn is_nested(list: &str) -> bool {
    let inside = list.strip_prefix(OPENING).unwrap_or_default();
    inside.trim_start().starts_with(OPENING)
}

/// Whether a text is rows of words in brackets, perhaps after a line's worth of code such as
/// `grid =`. A map that has a box, `[]`, is none.
fn is_list(text: &str) -> bool {
    let (code, list) = split_off_code(text);
    let is_closed = |text: &str| text.trim_end_matches(is_separator).ends_with(CLOSING);
    let has_words = |rest: &str| {
        let (row, _) = rest.split_once(CLOSING).unwrap_or_default();
        let row = row.trim_matches(is_separator);
        row.contains([',', ';', ' ', '\t']) || is_nested(list) && is_one_value(row)
    };
    let mut rows = list.split(OPENING).filter(|rest| rest.contains(CLOSING));
    if code.is_empty() {
        let is_one_pair = is_closed(list) && list.matches(CLOSING).count() == 1;
        let has_rows = is_nested(list) || list.lines().next().is_some_and(is_closed);
        return (is_one_pair || has_rows) && rows.next().is_some_and(has_words);
    }
    let ends_code = |symbol: char| symbol.is_alphanumeric() || "=!:".contains(symbol);
    let is_code = code.len() > 1 && code.starts_with(char::is_alphabetic);
    let is_code = is_code && code.ends_with(ends_code) && !code.contains(['\n', '\r', '#']);
    is_code && is_closed(list) && rows.any(has_words)
}

/// The text of each row of a list, with the number of the line on which it ends.
fn rows_in_brackets(text: &str) -> Parsed<Vec<(usize, &str)>> {
    let (code, list) = split_off_code(text);
    // The brackets of a call, such as `array(…)`, are code too.
    let is_call = list.starts_with('(') && code.ends_with(char::is_alphanumeric);
    let list = list[usize::from(is_call)..].trim_start();
    let is_nested = is_nested(list);
    let row_depth = 1 + usize::from(is_nested);
    let byte_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let refuse = |part, expected| {
        Err(error_at(
            text,
            part,
            ParseCause::unexpected_word(expected, part),
        ))
    };
    let (mut rows, mut depth, mut row_start) = (Vec::new(), 0, 0);
    for (number, line) in lines(text) {
        for (gap, word) in words(line, true).filter(|(_, word)| byte_of(word) >= byte_of(list)) {
            let is_in_row = depth == row_depth;
            let has_ended = is_nested && depth == 0 && !rows.is_empty();
            // MATLAB ends its rows with semicolons, and they must not run together.
            if is_in_row && let Some(mark) = gap.matches(';').next() {
                return refuse(mark, "commas or blanks inside a row");
            }
            match word {
                "[" | "{" | "(" if is_in_row => {
                    return refuse(word, "a word or the end of the row");
                }
                "[" | "{" | "(" if has_ended => return refuse(word, "nothing after the list"),
                "[" | "{" | "(" => (depth, row_start) = (depth + 1, byte_of(word) + 1),
                "]" | "}" | ")" if depth > 0 => {
                    rows.extend(is_in_row.then(|| (number, &text[row_start..byte_of(word)])));
                    depth -= 1;
                }
                "..." => return refuse(word, "the whole list, with nothing left out"),
                _ if is_in_row || depth == 0 && !code.is_empty() => {}
                _ => return refuse(word, "a row in brackets"),
            }
        }
    }
    let end = &text[text.trim_end().len()..];
    let is_string = |(_, word)| unquoted(word).is_some_and(|inside| !is_one_value(inside));
    let has_rows = |row| words(row, true).any(is_string) || row.trim().contains(['\n', '\r']);
    match rows[..] {
        _ if depth > 0 => unexpected(text, end, "a closing bracket", "the end of the text"),
        [(_, row)] if !is_nested && has_rows(row) => refuse(list, "brackets round each row"),
        _ => Ok(rows),
    }
}

/// Refuses a text that is about to be read as one character a tile, if its punctuation would turn
/// into cells. What `walls` names is meant as tiles.
pub fn refuse_table(text: &str, walls: &str) -> Parsed<()> {
    let rows = || {
        lines(text)
            .map(|(_, line)| line.trim())
            .filter(|row| !row.is_empty())
    };
    for mark in "[{(,;\"'|│".chars().filter(|&mark| !walls.contains(mark)) {
        let is_quoted = |row: &str| unquoted(row.trim_end_matches([',', ';', '+', ' '])).is_some();
        let is_barred = |row: &str| {
            row.chars()
                .all(|c| matches!(c, '+' | '-' | ':' | '|' | ' ' | '─'..='╿'))
                || is_row_of_values(row.strip_prefix(mark).unwrap_or(row), mark)
        };
        let Some(first) = text.matches(mark).next() else {
            continue;
        };
        let found = match mark {
            '[' | '{' | '(' if is_list(text) => "a list; read it with `Grid::parse_words`",
            ',' | ';' if rows().all(|row| is_row_of_values(row, mark)) => {
                "a table; read it with `Grid::parse_words`"
            }
            '"' | '\'' if rows().all(is_quoted) => "rows in quotes; take the quotes off",
            '|' | '│' if rows().all(is_barred) => "a table drawn with bars; take the bars out",
            _ => continue,
        };
        return unexpected(text, first, "only tiles", found);
    }
    Ok(())
}

/// Whether a row is two or more values with a `separator` between each and the next.
fn is_row_of_values(row: &str, separator: char) -> bool {
    let row = row.trim_end_matches(separator);
    row.contains(separator) && row.split(separator).all(is_one_value)
}

/// Whether a field is a single character, a number or a quoted word, and so not a run of tiles.
fn is_one_value(field: &str) -> bool {
    let value = if field == " " { field } else { field.trim() };
    let length = value.chars().filter(|&symbol| !is_selector(symbol)).count();
    length == 1 || unquoted(value).is_some() || value.parse::<f64>().is_ok()
}

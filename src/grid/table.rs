//! Rows of one word a tile, and the texts that only look like maps of characters.

use super::list::{check_surroundings, is_list, rows_of_list};
use super::rows::{Parsed, Rows, error_at, lines, unexpected};
use super::words::{CLOSING, OPENING, is_one_value, is_separator, unquoted, words};
use super::{Grid, ParseCause, ParseError, Tile};

impl<T: Tile> Grid<T> {
    /// Reads a [table](super#tables) with one word a tile, as a spreadsheet saves one, or a
    /// [list](super#lists) of rows in brackets, as programs print one or spell it in their code.
    ///
    /// Give `None` for a word that you do not know, so that it is an error and not a wall. To pay
    /// a table's numbers as costs, see [`board_with`](Grid::board_with). For a JSON file that holds more than
    /// the map, use `serde_json` and [`from_rows`](Grid::from_rows).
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
    /// If `tile_for` refuses a word, or the text is neither one table nor one list, is empty, is
    /// not a rectangle, or is past the limits of a [`Board`](super::Board).
    pub fn parse_words(
        text: &str,
        mut tile_for: impl FnMut(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let is_list = is_list(text);
        let row_texts = if is_list {
            let rows = rows_of_list(text)?;
            check_surroundings(text, &rows)?;
            rows
        } else {
            check_fields(text, '\t')?;
            refuse_table(text, |mark| !matches!(mark, '|' | '│'))?;
            lines(text).collect()
        };
        let separator = separator_of(&row_texts, is_list);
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
                } else if is_list && gap.contains(';') {
                    // MATLAB ends its rows with semicolons, and they must not run together.
                    return unexpected(text, gap, "commas or blanks inside a row", "a semicolon");
                } else if index > 0 && separator.is_some_and(|mark| !gap.contains(mark)) {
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

/// What must stand between every two words of a row, or `None` if any blanks and tabs will do.
fn separator_of(rows: &[(usize, &str)], is_list: bool) -> Option<char> {
    let rows: Vec<&str> = rows.iter().map(|(_, row)| row.trim()).collect();
    let gaps = rows.iter().flat_map(|row| words(row, is_list).skip(1));
    let marks = &[';', ',', '\t'][usize::from(is_list)..];
    let ranks = gaps.filter_map(|(gap, _)| marks.iter().position(|&mark| gap.contains(mark)));
    let separator = marks[ranks.min()?];
    // Tabs that make a rectangle by themselves may be a spreadsheet's, with blanks in its cells.
    (separator != '\t' || is_even(&rows, '\t')).then_some(separator)
}

/// Whether every row that is not empty holds as many of `mark` as the others.
fn is_even(rows: &[&str], mark: char) -> bool {
    let filled = rows.iter().filter(|row| !row.is_empty());
    let counts = filled.map(|row| row.matches(mark).count());
    counts.clone().min() == counts.max()
}

/// Refuses a spreadsheet's empty cells. A `mark` that stands before every row is only indentation.
pub fn check_fields(text: &str, mark: char) -> Parsed<()> {
    let has_commas = |row: &str| mark == '\t' && row.contains([',', ';']);
    let is_split = |row: &&str| row.trim().contains(mark) && !has_commas(row);
    let trimmed = || lines(text).map(|(_, row)| row.trim_end().trim_end_matches(mark));
    let rows = || trimmed().filter(is_split).map(|row| row.split(mark));
    let is_empty = |field: &&str| field.trim().is_empty();
    let indent = rows().map(|row| row.take_while(is_empty).count()).min();
    match rows().find_map(|row| row.skip(indent.unwrap_or(0)).find(is_empty)) {
        Some(field) => unexpected(text, field, "a word", "an empty field"),
        None => Ok(()),
    }
}

/// Refuses a text whose punctuation would turn into cells, unless that mark `is_meant`.
pub fn refuse_table(text: &str, is_meant: impl Fn(char) -> bool) -> Parsed<()> {
    let is_code = |symbol| is_separator(symbol) || "[]{}()+".contains(symbol);
    let is_quoted = |row: &&str| row.is_empty() || unquoted(row.trim_matches(is_code)).is_some();
    let is_border = |symbol| matches!(symbol, '+' | '-' | ':' | '|' | ' ' | '─'..='╿');
    let marks = "[{(,;\t\"'|│".chars().filter(|&mark| !is_meant(mark));
    for (mark, first) in marks.filter_map(|mark| Some((mark, text.matches(mark).next()?))) {
        let mut rows: Vec<&str> = lines(text).map(|(_, line)| line.trim()).collect();
        rows.retain(|row| !(matches!(mark, '|' | '│') && row.chars().all(is_border)));
        let found = match mark {
            '[' | '{' | '(' if is_list(text) => "a list; read it with `Grid::parse_words`",
            ',' | ';' | '\t' if is_table(&rows, mark) => {
                check_fields(text, mark)?;
                "a table; read it with `Grid::parse_words`"
            }
            '"' | '\'' if rows.iter().all(is_quoted) => "rows in quotes; take the quotes off",
            '|' | '│' if is_table(&rows, mark) => "a table drawn with bars; take the bars out",
            _ => continue,
        };
        return unexpected(text, first, "only tiles", found);
    }
    Ok(())
}

/// Whether `mark` splits the rows into values. Some may be missing, if the rows have equally many
/// marks, as a spreadsheet's have.
fn is_table(rows: &[&str], mark: char) -> bool {
    let may_be_empty = is_even(rows, mark);
    let is_field = |field: &str| is_one_value(field) || may_be_empty && field.trim().is_empty();
    let is_row = |row: &&str| {
        let mut fields = row.trim_end_matches(mark).split_terminator(mark);
        row.is_empty() || row.contains(mark) && fields.all(is_field)
    };
    let is_split = |row: &&str| row.trim_end_matches(mark).contains(mark);
    rows.iter().all(is_row) && rows.iter().any(is_split)
}

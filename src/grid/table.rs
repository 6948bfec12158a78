//! A table of words to a [`Grid`].

use super::parse::{Rows, lines};
use super::{Grid, ParseCause, ParseError, Tile};

impl<T: Tile> Grid<T> {
    /// Reads a table with one word a tile, split by blanks, commas or semicolons.
    ///
    /// Indentation, separators at the end of a row, and quotes round a word are ignored, so a
    /// table that a spreadsheet has saved reads as the clean one. To pay its numbers as costs,
    /// see [`board_with`](Grid::board_with).
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let tolls = Grid::parse_words("12,7,130\n4,56,8", |word| word.parse::<u32>().ok())?;
    /// assert_eq!(tolls[Pos::new(2, 0)], 130);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `tile_for` refuses a word, or the text is empty, is not a rectangle, or is past the
    /// limits of a [`Board`](super::Board). So is an empty field, between two commas, semicolons
    /// or tabs, and a row such as `1,5;2,5` or `1 200;3`, in which a separator may be part of a number.
    pub fn parse_words(
        text: &str,
        mut tile_for: impl FnMut(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let mut rows = Rows::new(None);
        for (number, line) in lines(text) {
            let line = line.trim_end_matches(is_separator);
            if line.is_empty() {
                rows.skip(number);
                continue;
            }
            rows.begin_row(number, line)?;
            let fault = |(byte, cause): (usize, ParseCause)| {
                cause.at(number, line[..byte].chars().count() + 1)
            };
            push_words(&mut rows, line, &mut tile_for).map_err(fault)?;
        }
        rows.finish()
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}

/// Reads a line that ends in a word. A fault comes with the byte at which it lies.
fn push_words<T: Tile>(
    rows: &mut Rows<T>,
    line: &str,
    mut tile_for: impl FnMut(&str) -> Option<T>,
) -> Result<(), (usize, ParseCause)> {
    let unexpected = |byte, expected, found: &str| {
        (
            byte,
            ParseCause::Unexpected {
                expected,
                found: found.to_owned(),
            },
        )
    };
    let (mut end, mut doubt, mut first_kind, mut is_mixed) = (0, None, None, false);
    while end < line.len() {
        let start = line.len() - line[end..].trim_start_matches(is_separator).len();
        let gap = &line[end..start];
        if let Some(byte) = empty_field(gap, end == 0) {
            return Err(unexpected(end + byte, "a word", "an empty field"));
        }
        if end > 0 {
            is_mixed |= *first_kind.get_or_insert(kind_of(gap)) != kind_of(gap);
            doubt = doubt.or(may_be_in_number(&line[..end], gap, &line[start..]).then_some(end));
        }
        if let Some(byte) = doubt.filter(|_| is_mixed) {
            return Err(unexpected(
                byte,
                "one kind of separator in a row",
                "another that may be part of a number",
            ));
        }

        let (word, length) = first_word(&line[start..]);
        end = start + length;
        let Some(tile) = tile_for(word) else {
            let shown: String = word.chars().take(24).collect();
            return Err(unexpected(
                start,
                "a word that stands for a tile",
                &format!("{shown:?}"),
            ));
        };
        rows.push(tile).map_err(|cause| (start, cause))?;
    }
    rows.end_row().map_err(|cause| (end, cause))
}

/// The word that a text begins with, and the bytes that it takes with its quotes.
fn first_word(text: &str) -> (&str, usize) {
    let quoted = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    match quoted
        .filter(|(word, rest)| !word.is_empty() && rest.chars().next().is_none_or(is_separator))
    {
        Some((word, _)) => (word, word.len() + 2),
        None => {
            let length = text.find(is_separator).unwrap_or(text.len());
            (&text[..length], length)
        }
    }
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

/// The byte at which the separators before a word show that a field is empty.
fn empty_field(gap: &str, is_indentation: bool) -> Option<usize> {
    let marks: &[char] = if is_indentation || gap.contains([',', ';']) {
        &[',', ';']
    } else {
        &['\t']
    };
    gap.match_indices(marks)
        .nth(usize::from(!is_indentation))
        .map(|(byte, _)| byte)
}

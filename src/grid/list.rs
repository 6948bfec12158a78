//! Finds the rows of a list in brackets, among the code that stands round it.

use super::rows::{Parsed, lines, offset, unexpected, unexpected_word};
use super::words::{CLOSING, OPENING, is_one_value, is_separator, unquoted, words};

/// Whether a text is a list, and not a map that has brackets among its tiles, such as a box, `[]`.
/// It must begin as a list does, or hold several tiles in a list with no fault.
pub fn is_list(text: &str) -> bool {
    let (code, rest) = split_off_code(text);
    let ends_code = |symbol: char| symbol.is_alphanumeric() || "=!:*".contains(symbol);
    let is_code = code.len() > 1 && code.starts_with(char::is_alphanumeric);
    let is_code = is_code && code.ends_with(ends_code) && !code.contains(['\n', '\r', '#']);
    let has_outer = !rest.is_empty() && outer_brackets(text).next().is_some();
    let is_closed = rest.trim_end_matches(is_separator).ends_with(CLOSING);
    let mut rows = rest.split(OPENING).filter_map(|it| it.split_once(CLOSING));
    let tiles = |rows: Vec<(usize, &str)>| rows.iter().flat_map(|row| words(row.1, true)).count();
    (code.is_empty() || is_code) && (has_outer || is_closed && rows.any(|(row, _)| has_words(row)))
        || has_outer && rows_of_list(text).map_or(0, tiles) > 2
}

/// The text inside each row of a list, with the number of the line on which it ends.
pub fn rows_of_list(text: &str) -> Parsed<Vec<(usize, &str)>> {
    let outer = only_outer_bracket(text)?;
    let start = outer.map_or(0, |outer| offset(text, outer) + 1);
    let is_call = outer == Some("(") && text[..start - 1].ends_with(char::is_alphanumeric);
    // Code may stand between rows if no bracket, or only that of a call, holds them all.
    let allows_code = is_call || outer.is_none() && !split_off_code(text).0.is_empty();
    let (mut rows, mut row_start) = (Vec::new(), None);
    for (number, word) in list_words(text).filter(|(_, word)| offset(text, word) >= start) {
        let byte = offset(text, word);
        let refuse = |expected| unexpected_word(text, word, expected);
        let after = || text[byte + 1..].trim_start_matches(is_separator);
        match (word, row_start) {
            ("[" | "{" | "(", Some(_)) => return refuse("a word or the end of the row"),
            ("[" | "{" | "(", None) => row_start = Some(byte + 1),
            ("]" | "}" | ")", Some(start)) => {
                rows.push((number, &text[start..byte]));
                row_start = None;
            }
            // A row straight after the list shows that the list was closed too soon.
            ("]" | "}" | ")", None) if outer.is_some() && !after().starts_with(OPENING) => break,
            ("...", _) => return refuse("the whole list, with nothing left out"),
            (_, None) if !allows_code => return refuse("a row in brackets"),
            _ => {}
        }
    }
    let is_string = |(_, word)| unquoted(word).is_some_and(|inside| !is_one_value(inside));
    let has_rows = |row| words(row, true).any(is_string) || row.trim().contains(['\n', '\r']);
    let shares_a_line = rows.windows(2).any(|pair| pair[0].0 == pair[1].0);
    match rows[..] {
        [(_, row)] if (outer.is_none() || is_call) && has_rows(row) => {
            unexpected_word(text, row, "brackets round each row")
        }
        // These may be tiles such as `(0,1)`, with a row to a line.
        [(top, row), .., (bottom, _)] if outer.is_none() && shares_a_line && top < bottom => {
            unexpected(text, row, "one pair of brackets a line", "several")
        }
        _ => Ok(rows),
    }
}

/// Refuses what stands round the `rows` of a list, if it would change the list or could itself be the map.
pub fn check_surroundings(text: &str, rows: &[(usize, &str)]) -> Parsed<()> {
    let [first, last] = [rows.first(), rows.last()].map(|row| row.map_or(text, |row| row.1));
    let inside = offset(text, first)..offset(text, last) + last.len();
    let (mut previous, mut tiles) = ("", 0);
    for (_, word) in list_words(text) {
        if previous.starts_with(CLOSING) && word.starts_with(['*', '+', '.'])
            || previous.ends_with(['*', '+']) && word.starts_with(OPENING)
        {
            return unexpected(
                text,
                word,
                "a list written out in full",
                "code that changes it",
            );
        }
        let is_name = word.chars().take_while(char::is_ascii_alphabetic).count() > 1;
        let is_code = is_name || word.contains(['=', ':']) || "[]{}()".contains(word);
        // Two numbers may be a size or a place, and one string a title. More than that may be a map.
        tiles = match word {
            _ if word.split("\\n").filter(|row| row.len() > 2).count() > 1 => word.len(),
            _ if is_code || inside.contains(&offset(text, word)) => 0,
            _ if word.len() < 3 || word.parse::<f64>().is_ok() => tiles + 1,
            _ => tiles + 2,
        };
        if tiles > 2 {
            let found = "both a list of rows and other tiles; read JSON with `serde_json` and `Grid::from_rows`";
            return unexpected(text, word, "one map", found);
        }
        previous = word;
    }
    Ok(())
}

/// The bracket round all the rows, if there is one. Two lists or an unmatched bracket are an error.
fn only_outer_bracket(text: &str) -> Parsed<Option<&str>> {
    let count = |side| list_words(text).filter(|it| it.1.starts_with(side)).count();
    let is_matched = count(OPENING) == count(CLOSING);
    let end = &text[text.trim_end().len()..];
    let mut outers = outer_brackets(text);
    match (outers.next(), outers.next()) {
        _ if !is_matched => unexpected(text, end, "brackets in pairs", "an unmatched bracket"),
        (_, Some(second)) => unexpected(text, second, "one list of rows", "a second list"),
        (outer, None) => Ok(outer),
    }
}

/// What comes before the first bracket, such as `grid =` or `array`, and what comes after it.
fn split_off_code(text: &str) -> (&str, &str) {
    let (code, rest) = text.split_once(OPENING).unwrap_or_default();
    (code.trim_start_matches('\u{feff}').trim(), rest)
}

fn has_words(row: &str) -> bool {
    row.trim_matches(is_separator)
        .contains([',', ';', ' ', '\t'])
}

/// Each opening bracket whose first item is a row of tiles, or a deeper list.
fn outer_brackets(text: &str) -> impl Iterator<Item = &str> {
    let (mut previous, mut outer, mut row_start) = ("", None, 0);
    list_words(text).filter_map(move |(_, word)| {
        if word.starts_with(OPENING) {
            row_start = offset(text, word);
            // A round bracket that holds a list is a call, such as `array(…)`.
            if previous.starts_with(OPENING) && matches!(outer, None | Some("(")) {
                outer = Some(previous);
            }
        }
        previous = word;
        let outer = outer.take_if(|_| word.starts_with(CLOSING))?;
        let row = text[row_start + 1..offset(text, word)].trim_matches(is_separator);
        // There are no tiles in `[[Int]]`, `[[u8; 3]; 2]` or `Some(Key(1))`.
        let is_column = is_one_value(row) && !text[..row_start].ends_with(char::is_alphabetic);
        ((has_words(row) || is_column) && !row.contains(';')).then_some(outer)
    })
}

/// Each word or bracket, after the number of its line. Comments are left out, and so is a name
/// that touches a bracket, such as `vec!` or `listOf`.
fn list_words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends_name = |symbol: char| symbol.is_alphabetic() || "!&".contains(symbol);
    let after = |word: &str| &text[offset(text, word) + word.len()..];
    let is_name = move |word: &str| word.ends_with(ends_name) && after(word).starts_with(OPENING);
    lines(text).flat_map(move |(number, line)| {
        let words = words(without_comment(line), true);
        words.filter_map(move |(_, word)| (!is_name(word)).then_some((number, word)))
    })
}

/// A comment's mark is a tile if the next bracket on its line is a closing one, as in `[# . #]`.
fn without_comment(line: &str) -> &str {
    let is_mark = |word: &&str| ["//", "#", "--"].iter().any(|mark| word.starts_with(mark));
    let is_bracket = |word: &&str| word.starts_with(OPENING) || word.starts_with(CLOSING);
    let mut words = words(line, true).map(|(_, word)| word);
    match (words.find(is_mark), words.find(is_bracket)) {
        (None, _) | (_, Some("]" | "}" | ")")) => line,
        (Some(mark), _) => &line[..offset(line, mark)],
    }
}

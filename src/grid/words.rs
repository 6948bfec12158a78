//! Splitting the text of a table or a list into words.

use super::rows::is_selector;

pub const OPENING: [char; 3] = ['[', '{', '('];
pub const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}

/// Each word with its quotes, after the gap before it. In a list, a bracket is a word by itself.
pub fn words(mut text: &str, is_list: bool) -> impl Iterator<Item = (&str, &str)> {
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

pub fn unquoted(word: &str) -> Option<&str> {
    let inside = word.strip_prefix(QUOTES)?.strip_suffix(&word[..1])?;
    Some(inside).filter(|inside| !inside.is_empty() && !inside.contains(&word[..1]))
}

/// Whether a field is a single character, a number or a quoted word, and so not a run of tiles.
pub fn is_one_value(field: &str) -> bool {
    let value = if field == " " { field } else { field.trim() };
    let length = value.chars().filter(|&symbol| !is_selector(symbol)).count();
    length == 1 || unquoted(value).is_some() || value.parse::<f64>().is_ok()
}

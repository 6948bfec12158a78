//! A grid being read, a row at a time. Every parser fills one.

use super::{Grid, ParseCause, ParseError, Tile};
use crate::board::{Board, within_limits};

pub type Parsed<T> = Result<T, ParseError>;

/// The lines of a text with their numbers, whatever the line ends. Joined files can put a byte
/// order mark at the start of any line, so it is dropped from each.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}

/// A variation selector only picks a style for the character before it, such as emoji or text.
pub fn is_selector(symbol: char) -> bool {
    matches!(symbol, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// The byte of `text` at which `part`, a slice of it, starts.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The error at the start of `part`, which is a slice of `text`.
pub fn error_at(text: &str, part: &str, cause: ParseCause) -> ParseError {
    let earlier = lines(text).take_while(|(_, line)| line.as_ptr() <= part.as_ptr());
    let (number, line) = earlier.last().unwrap_or((1, part));
    let before = line.get(..offset(line, part));
    cause.at(number, before.unwrap_or(line).chars().count() + 1)
}

pub fn unexpected<T>(text: &str, part: &str, expected: &'static str, found: &str) -> Parsed<T> {
    let cause = ParseCause::unexpected(expected, found);
    Err(error_at(text, part, cause))
}

pub fn unexpected_word<T>(text: &str, word: &str, expected: &'static str) -> Parsed<T> {
    let cause = ParseCause::unexpected_word(expected, word);
    Err(error_at(text, word, cause))
}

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

use thiserror::Error;

use crate::board::Board;

/// Why a text could not be read, and where.
///
/// ```
/// let error = "S..\n.?E".parse::<gridwalk::Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: unknown character '?'");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: ParseCause,
}

/// What is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseCause {
    /// The map has no cells.
    #[error("the map is empty: it has no cells")]
    Empty,
    /// A character stands for no tile.
    #[error("unknown character {0:?}")]
    UnknownCharacter(char),
    /// A row ends too soon.
    #[error("the row is too short: it has {found} of {expected} cells")]
    ShortRow {
        /// The map's width.
        expected: usize,
        /// The cells in this row.
        found: usize,
    },
    /// A row goes on past the map's width.
    #[error("the row is too long: the map is {expected} wide")]
    LongRow {
        /// The map's width.
        expected: usize,
    },
    /// An empty line has rows before and after it.
    #[error("empty line inside the map")]
    EmptyLine,
    /// The text ends before the rows that its header promised.
    #[error("the input ends early, after {found} of {expected} rows")]
    MissingRows {
        /// The height in the header.
        expected: usize,
        /// The whole rows read.
        found: usize,
    },
    /// A header, a field or a row is not what the format calls for.
    #[error("expected {expected}, found {found}")]
    Unexpected {
        /// What belongs here, in words.
        expected: &'static str,
        /// What is here, in words or in quotes.
        found: String,
    },
    /// The map is past [`Board::MAX_SIDE`] or [`Board::MAX_CELLS`].
    #[error(
        "the map is too large: the limits are {} cells a side and {} in all",
        Board::MAX_SIDE,
        Board::MAX_CELLS
    )]
    TooLarge,
    /// The map is within the limits, but memory for it was refused.
    #[error("not enough memory for the map")]
    OutOfMemory,
}

impl ParseCause {
    pub(crate) fn unexpected(expected: &'static str, found: impl Into<String>) -> ParseCause {
        let found = found.into();
        ParseCause::Unexpected { expected, found }
    }

    /// Quotes the word that was found, or just its start if it is long.
    pub(crate) fn unexpected_word(expected: &'static str, word: &str) -> ParseCause {
        let start: String = word.chars().take(24).collect();
        ParseCause::unexpected(expected, format!("{start:?}"))
    }

    pub(crate) fn at(self, line: usize, column: usize) -> ParseError {
        ParseError {
            line,
            column,
            cause: self,
        }
    }
}

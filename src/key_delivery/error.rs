use std::io;

use thiserror::Error;

use crate::geometry::Pos;
use crate::grid::{Cell, ParseCause};

/// A grid does not have exactly one each of `S`, `X` and `E`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MarkerError {
    /// This marker is not on the grid.
    #[error("the marker {0} is missing")]
    Missing(Cell),
    /// A marker appears twice.
    #[error("the marker {marker} is repeated, at {first} and at {second}")]
    Repeated {
        /// Which marker.
        marker: Cell,
        /// Its first place in reading order.
        first: Pos,
        /// Its second place.
        second: Pos,
    },
}

/// Why [`cases`](super::cases()) could not read a case, and where.
#[derive(Debug, Error)]
#[error("case {case}, line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The case, counted from 1.
    pub case: usize,
    /// The line of the whole input, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: ReadCause,
}

/// What is wrong with the judge's input.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ReadCause {
    /// A fault that any map's text can have, in the header or the rows.
    #[error(transparent)]
    Parse(#[from] ParseCause),
    /// There is a row of cells where the next case's header should be.
    #[error("found a row where a header should be; the case before may have too many rows")]
    RowForHeader,
    /// A marker appears twice in one case. The [`ReadError`] points at the second.
    #[error("the marker {marker} is repeated; the first is at line {line}, column {column}")]
    RepeatedMarker {
        /// Which marker.
        marker: Cell,
        /// The line of the first.
        line: usize,
        /// The column of the first.
        column: usize,
    },
    /// The bytes are not UTF-8.
    #[error("the text is not UTF-8; save it as UTF-8")]
    NotUtf8,
    /// The reader failed.
    #[error("cannot read the input: {0}")]
    Io(io::Error),
}

//! Exact, fast shortest paths on grids.

#![forbid(unsafe_code)]

pub mod grid;
pub mod key_delivery;
pub mod movingai;
mod search;

pub use grid::{Board, Cell, Glyph, Grid, ParseCause, ParseError, Pos, Tile};
pub use search::{Cause, Unreachable, bfs_distance};

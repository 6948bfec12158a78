//! Exact, fast shortest paths on grids.

#![forbid(unsafe_code)]

mod bits;
mod errand;
pub mod grid;
pub mod key_delivery;
pub mod movingai;
mod picture;
mod search;

pub use errand::{Locks, PlanError};
pub use grid::{Board, Cell, Glyph, Grid, ParseCause, ParseError, Pos, Tile};
pub use picture::Picture;
pub use search::{
    Cause, Cost, Field, Moves, Path, Regions, Rules, Searcher, Unreachable, bfs_distance, bfs_path,
};

//! Key delivery: walk from the start `S` to the key `X`, then to the end `E`.
//!
//! ```
//! use gridwalk::{Grid, key_delivery::{self, Stops}};
//!
//! let grid: Grid = "S.E.X".parse()?;
//! let stops = Stops::locate(&grid)?;
//! assert_eq!(key_delivery::distance(&grid, stops), Ok(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`cases()`] reads the judge problem's input, and `examples/judge.rs` joins the two.

mod cases;
mod error;
mod scanner;

pub use cases::cases;
pub use error::{MarkerError, ReadCause, ReadError};

use crate::answer::{Cause, Unreachable, check_ends};
use crate::board::Board;
use crate::geometry::Pos;
use crate::grid::{Cell, Grid};
use crate::query::bfs_distance;

const MARKERS: [Cell; 3] = [Cell::Start, Cell::Key, Cell::End];

/// The index of a marker in [`MARKERS`], or `None` for floor and walls.
fn marker_index(cell: Cell) -> Option<usize> {
    MARKERS.iter().position(|&marker| marker == cell)
}

/// The three places of a delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stops {
    /// Where the walk begins.
    pub start: Pos,
    /// Where the key lies.
    pub key: Pos,
    /// Where the key must go.
    pub end: Pos,
}

impl Stops {
    /// Finds the three markers of a grid.
    ///
    /// # Errors
    ///
    /// If a marker is repeated or missing. A repeated one is reported first.
    pub fn locate(grid: &Grid) -> Result<Stops, MarkerError> {
        let mut found = [None; 3];
        for pos in grid.positions_where(|cell| !matches!(cell, Cell::Floor | Cell::Wall)) {
            let marker = grid[pos];
            if let Some(first) = marker_index(marker).and_then(|index| found[index].replace(pos)) {
                return Err(MarkerError::Repeated {
                    marker,
                    first,
                    second: pos,
                });
            }
        }
        let stop = |index: usize| found[index].ok_or(MarkerError::Missing(MARKERS[index]));
        Ok(Stops {
            start: stop(0)?,
            key: stop(1)?,
            end: stop(2)?,
        })
    }
}

/// The fewest four-way steps from the start to the key and on to the end.
/// The way to the key may cross the end.
///
/// # Errors
///
/// Names the first leg that cannot be walked: 0 is to the key, 1 to the end.
pub fn distance(map: &(impl AsRef<Board> + ?Sized), stops: Stops) -> Result<u32, Unreachable> {
    let board = map.as_ref();
    let walk = |leg, from, to| {
        bfs_distance(board, from, to).ok_or_else(|| {
            let cause = check_ends(board, from, to).err().unwrap_or(Cause::NoPath);
            cause.on_leg(leg, from, to)
        })
    };
    // Each leg is shorter than `Board::MAX_CELLS`, so the sum fits.
    Ok(walk(0, stops.start, stops.key)? + walk(1, stops.key, stops.end)?)
}

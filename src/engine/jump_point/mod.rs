//! Searches that run in rays, for rules whose moves depend only on the walls.
//!
//! Among equally short paths, one takes its diagonals as early as it can. It runs in
//! straight lines, and bends only beside the corner of a wall, at a *jump point*. So only
//! jump points need to be queued. [`canonical`] says which rays leave a cell under each
//! corner rule, [`search`] finds one path with them, and [`field`] fills a field.

mod canonical;
pub mod field;
mod search;

pub use search::JumpPoints;

/// A point that waits in a queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queued {
    /// Its length from the start, plus an estimate of the rest if there is a goal.
    key: u64,
    /// Its cell in a field, or its place among the points of a search.
    id: u32,
    /// The directions of the rays that leave it.
    rays: u8,
}

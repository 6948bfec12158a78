//! Four-way search where every step costs the same, on words of 64 cells.

mod bidirectional;
mod block_flood;
mod bounds;
mod detours;
mod field;
mod level_loop;
mod pocket;

pub use detours::Detours;

/// The fewest steps if there is a path, unless the search gave up.
type Steps = Result<Option<u32>, super::GaveUp>;

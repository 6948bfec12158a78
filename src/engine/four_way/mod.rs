//! Four-way search without costs.

mod bidirectional;
mod block_flood;
mod detours;
mod level_loop;

pub use detours::{Detours, NARROW_FOR_DISTANCE};
pub use level_loop::{Bounds, GaveUp};

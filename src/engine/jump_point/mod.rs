//! Jump point search, where cells cost the same and only walls shape a path. A field needs that
//! to be so everywhere, and a path only on most of the map.
//!
//! A [canonical](super::canonical) path runs in straight rays, and bends only beside the corner of
//! a wall, at a *jump point*. So a search can run along a ray without queueing the cells on it:
//!
//! ```text
//! S . # . . .
//! . ↘ # . . E
//! . . ● → ● ↗        only the start and the two jump points are queued
//! ```
//!
//! **Why it is exact.** Every cell has a shortest path that is canonical.
//!
//! **Time.** A [`path`] takes time for the jump points near it, and reads the cells between them a
//! word at a time. A [`field`] has to write every cell, but does so in a tight loop.

mod field;
mod path;
mod points;
mod rays;
mod scan;

use crate::queue::Buckets;

/// The engine's scratch.
#[derive(Default)]
pub struct JumpPoints {
    /// A field's queue.
    queue: Buckets<Queued>,
    points: points::Points,
}

/// A jump point that waits in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queued {
    /// Its length from the start, plus an estimate of the rest if there is a goal.
    key: u64,
    /// Its cell in a field, or its index among the points of a path's search.
    id: u32,
    /// The directions of the rays that leave it.
    rays: u8,
}

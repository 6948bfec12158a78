//! Trips with stops, keys and doors.
//!
//! Each searches over the points that matter, and leaves the distances between
//! them to the grid engines.

mod error;
pub(crate) mod held_karp;
mod keys;

pub use error::PlanError;
pub use keys::Locks;

/// The memory that errands reuse from query to query.
#[derive(Default)]
pub(crate) struct Errands {
    pub orders: Vec<u64>,
    pub keys: keys::KeyPlanner,
}

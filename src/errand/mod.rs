//! Trips with stops, keys and doors.
//!
//! Each searches over the points that matter, and leaves the distances between
//! them to the grid engines.

pub(crate) mod effort;
mod error;
pub(crate) mod held_karp;
pub(crate) mod keys;

pub use error::PlanError;
pub use keys::locks::Locks;

/// The memory that errands reuse from query to query.
#[derive(Clone, Default)]
pub(crate) struct Errands {
    pub orders: Vec<u64>,
    pub graph: keys::graph::KeyGraph,
    pub search: keys::graph_search::KeySearch,
}

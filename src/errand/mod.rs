//! Trips with stops, keys and doors.
//!
//! Each searches over the points that matter, and leaves the distances between
//! them to the grid engines.

mod dungeon;
mod error;
mod key_graph;
mod key_search;
mod locks;
mod route;
mod tour;

pub use error::PlanError;
pub use locks::Locks;

/// The memory that errands reuse from query to query.
#[derive(Clone, Default)]
pub(crate) struct Errands {
    orders: Vec<u64>,
    graph: key_graph::KeyGraph,
    search: key_search::KeySearch,
}

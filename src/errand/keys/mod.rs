//! Walks through keys and doors.

pub mod graph;
pub mod graph_search;
pub mod locks;

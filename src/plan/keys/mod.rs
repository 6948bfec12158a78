//! Walks through keys and doors.
//!
//! Two searches can find one. [`graph_search`] reduces the map to a [`graph`] of its
//! [`points`], and is far quicker where those are few. Its [`rival`], which is [`step_search`] or
//! [`cell_search`], goes over every cell with every set of keys, and is quicker where they are many.
//! No count tells which will win, so they take turns, as [`effort`] deals them out, and the first
//! to finish answers.

mod cell_search;
mod effort;
mod graph;
mod graph_search;
mod locks;
mod plan;
mod points;
mod rival;
mod step_search;

pub use locks::Locks;
pub(crate) use plan::KeyPlanner;

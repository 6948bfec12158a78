//! The questions that users ask.

mod bfs;
mod crowds;
mod fields;
mod keys;
mod paths;
mod prepare;
mod searcher;
mod stops;

pub use bfs::{bfs_distance, bfs_path};
pub use searcher::Searcher;

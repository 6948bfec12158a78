//! The questions that users ask.

mod bfs;
mod keys;
mod route;
mod searcher;
mod tour;

pub use bfs::{bfs_distance, bfs_path};
pub use searcher::Searcher;

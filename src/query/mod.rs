//! The questions that users ask.

mod bfs;
#[cfg(test)]
mod fallbacks;
mod fields;
mod keys;
mod paths;
mod prepare;
mod route;
mod searcher;
mod sites;
mod tour;

pub use bfs::{bfs_distance, bfs_path};
pub use searcher::Searcher;

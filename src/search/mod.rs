//! Shortest paths: the queries, their results, and the engines behind them.

mod approach;
mod bfs;
mod buckets;
mod cost;
mod detours;
mod engines;
mod field;
mod flood;
mod jump;
mod labels;
mod moves;
mod path;
mod rays;
mod regions;
mod ring;
mod rules;
mod runs;
mod searcher;
mod unreachable;
mod watch;
mod wave;
mod weighted;

pub use bfs::{bfs_distance, bfs_path};
pub use cost::Cost;
pub(crate) use engines::Engines;
pub use field::Field;
pub(crate) use field::Flow;
pub use moves::Moves;
pub use path::Path;
pub use regions::Regions;
pub use rules::Rules;
pub use searcher::Searcher;
pub(crate) use unreachable::check_ends;
pub use unreachable::{Cause, Unreachable};
pub(crate) use watch::Verdict;

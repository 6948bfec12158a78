mod bfs;
mod detours;
mod flood;
mod ring;
mod unreachable;

pub use bfs::bfs_distance;
pub(crate) use unreachable::check_ends;
pub use unreachable::{Cause, Unreachable};

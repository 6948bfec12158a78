//! The search algorithms, and the choice among them.

mod approach;
mod breadth_first;
mod choice;
mod dijkstra;
pub mod four_way;
mod jump_point;
mod many_goals;
mod queue;
mod targets;

pub(crate) use choice::Engines;
pub(crate) use targets::Verdict;

//! Eight-way search without costs.

mod canonical;
mod search;

pub use search::JumpPoints;

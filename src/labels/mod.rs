//! The table that a search fills, and reading walks back from it.

mod cost_table;
mod ground;
mod on_demand;
mod owners;
mod step_counts;

pub use cost_table::{CostTable, Seed, Style, UNREACHED, Writer};
pub use ground::{Flow, Ground, GroundCopy};
pub use on_demand::OnDemand;
pub use owners::find_owners;
pub use step_counts::StepCounts;

//! What a query gives back: a path, a field, or the reason that there is none.

mod cost_table;
mod field;
mod label;
mod on_demand;
mod owners;
mod path;
mod step_counts;
mod unreachable;

pub(crate) use cost_table::{CostTable, DEAD_END, Encoding};
pub use field::Field;
pub(crate) use field::Flow;
pub(crate) use label::{Label, Labels, WIDE_ZERO};
pub use path::Path;
pub use unreachable::{Cause, Unreachable};
pub(crate) use unreachable::{check_ends, check_start};

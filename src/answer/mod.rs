//! What a query gives back: a path, a field, or the reason that there is none.
//!
//! A search writes its costs in a [`CostTable`]. A [`Field`] is that table, with a copy of the
//! [`Ground`] under it, from which it works out each cell's next steps when it is asked.

mod cost_table;
mod field;
mod ground;
mod on_demand;
mod owners;
mod path;
mod step_counts;
mod unreachable;

pub(crate) use cost_table::{CostTable, Seed, Style, UNREACHED, Writer};
pub use field::Field;
pub(crate) use field::FieldFacts;
pub(crate) use ground::{Flow, Ground};
pub use path::Path;
pub use unreachable::{Cause, Unreachable};
pub(crate) use unreachable::{check_ends, check_start};

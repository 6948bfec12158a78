//! What a query gives back: a path, a field, or the reason that there is none.

mod cost_table;
mod field;
mod path;
mod unreachable;

pub(crate) use cost_table::{CostKind, CostTable, Label, UNREACHED};
pub use field::Field;
pub(crate) use field::Flow;
pub use path::Path;
pub use unreachable::{Cause, Unreachable};
pub(crate) use unreachable::{check_ends, check_start};

//! What a query gives back: a path, a field, or the reason that there is none.

mod field;
mod path;
mod unreachable;

pub use field::Field;
pub(crate) use field::FieldFacts;
pub(crate) use path::Hop;
pub use path::Path;
pub use unreachable::{Cause, Unreachable};
pub(crate) use unreachable::{check_ends, check_start};

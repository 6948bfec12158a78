//! The table that a search fills, and reading walks back from it.
//!
//! An engine writes each cell's cost in [`Labels`], through a [`Writer`]. A walk is read backward,
//! from each cell to one of its [`Parents`], which the [`Ground`] gives. A field is a [`Snapshot`]
//! of both, and works out its [`StepCounts`] and its owners only if it is asked.

mod ground;
mod on_demand;
mod owners;
mod parents;
mod snapshot;
mod step_counts;
mod table;
mod writer;

pub use ground::Ground;
use ground::GroundCopy;
pub use on_demand::OnDemand;
pub use owners::find_owners;
use parents::{FarParent, FarParents};
pub use parents::{Offer, Parents};
pub use snapshot::Snapshot;
pub use step_counts::StepCounts;
pub use table::{Labels, Style, UNREACHED};
pub use writer::Writer;

//! Answers that are made of several calls to the engines. Each type here is one plan's scratch.

mod approach;
mod error;
mod held_karp;
mod keys;
mod landmarks;
mod leg;
mod nearest;
mod route;
mod straighten;
mod tour;

pub(crate) use approach::Approach;
pub use error::PlanError;
pub(crate) use held_karp::MAX_STOPS;
pub(crate) use keys::KeyPlanner;
pub use keys::Locks;
pub(crate) use landmarks::place_landmarks;
pub(crate) use leg::MayPass;
pub(crate) use nearest::Nearest;
pub(crate) use route::route;
pub(crate) use straighten::Straightener;
pub(crate) use tour::Tour;

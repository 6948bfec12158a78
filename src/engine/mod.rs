//! The four search engines: [`hadlock`], [`jump_point`], [`dial`] and [`dijkstra`], which is also A*.
//! Start with [`choice`], which says which one serves what.
//!
//! An engine is asked for one of two things: a cheapest path to a goal, or a [`spread`] of costs
//! outward from some seeds. [`Engines`] asks the chosen one, and other folders go through it,
//! except that `bfs_distance` and `bfs_path` call [`Hadlock`] directly on a plain board.
//!
//! No engine imports another. They share what lies below them:
//!
//! | Module | Job |
//! |---|---|
//! | [`walker`] | A board and some rules together: what each move costs. |
//! | [`spread`] | What a search outward is asked for. |
//! | [`estimate`] | What is left to pay at least, for A*. |
//! | [`canonical`] | Which moves are needed where all cells cost the same. |
//! | [`move_list`] | The moves out of a batch of cells. |
//! | [`meter`] | The count of work, by which a budget or the probe stops a search. |
//! | [`pocket`] | The probe for a start or a goal that is walled in. |

mod canonical;
mod choice;
mod dial;
mod dijkstra;
mod dispatch;
mod estimate;
mod hadlock;
mod jump_point;
mod meter;
mod move_list;
mod pocket;
mod spread;
mod walker;

pub(crate) use choice::has_quick_paths;
pub(crate) use dispatch::Engines;
pub(crate) use estimate::Estimate;
pub(crate) use hadlock::Hadlock;
pub(crate) use meter::{Budget, Meter, Stop, UNIT};
pub(crate) use spread::{Coverage, Goals, Targets};
pub(crate) use walker::{Pricing, Walker};

//! The search algorithms, and the choice among them. Start with [`choice`].

mod approach;
mod basic;
mod choice;
mod dijkstra;
mod estimate;
mod first_touch;
mod four_way;
mod jump_point;
mod many_goals;
mod nearest;
mod question;
pub(crate) mod queue;
mod straighten;
mod targets;
mod trip;
mod tuning;
mod walker;

pub(crate) use choice::Engines;
pub(crate) use four_way::Detours;
pub(crate) use many_goals::UNREACHED;
pub(crate) use nearest::GoalScratch;
pub(crate) use question::{Seed, list_seeds};
pub(crate) use straighten::Straightener;
pub(crate) use targets::{Targets, Verdict};
pub(crate) use trip::Trip;
pub(crate) use tuning::Tuning;
pub(crate) use walker::{Pricing, Walker};

/// An engine stopped before it knew the answer, because another will find it sooner.
pub(crate) struct GaveUp;

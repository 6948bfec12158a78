//! Dijkstra's search over dense arrays, for any rules. Given an estimate, it is A*.
//!
//! Cells wait in buckets that are no wider than the cheapest move. No cell can then
//! improve another in its own bucket, so a bucket needs no sorting. Where one can, through
//! a free move or a step straight at the goal, the improved cell is simply expanded again.
//! If that happens often, the buckets are narrowed.
//!
//! Cells are expanded in batches, in four short loops that seldom branch. One takes cells from the
//! queue; [`closure`] or [`compass`] makes their moves and sieves out the useless; a third writes
//! the labels; and the last queues the cells that improved. The processor can then wait for many
//! cells' memory at once. [`search`] runs them.

mod batch;
mod closure;
mod compass;
mod search;

pub use closure::Closure;
use search::{Lists, Purpose, Search};

use super::estimate::Estimate;
use super::question::{Outcome, Question};
use super::queue::Buckets;
use super::{GaveUp, Seed, Tuning, Walker};
use crate::answer::{CostTable, Label};
use crate::grid::CellSet;
use crate::rules::Cost;

/// The search's scratch.
#[derive(Default)]
pub struct Dijkstra {
    lists: Option<Box<Lists>>,
}

impl Dijkstra {
    /// Answers with labels of type `L`. Narrow ones need whole costs, and it gives up on a
    /// total that is too great for them.
    pub(super) fn answer<L: Label>(
        &mut self,
        (table, queue, goal_set): (&mut CostTable, &mut Buckets<u32>, &mut CellSet),
        walker: &Walker<'_>,
        tuning: &Tuning,
        question: &mut Question<'_>,
    ) -> Result<Outcome, GaveUp> {
        let greatest = match L::GREATEST_COST {
            Cost::MAX => Cost::MAX,
            narrow => narrow.min(tuning.greatest_narrow_cost.into()),
        };
        let mut spread = |table: &mut CostTable, seeds: &[Seed], purpose: Purpose<'_, '_>| {
            let lists = self.lists.get_or_insert_with(Box::default);
            Search::<L>::new(table, queue, lists, walker, purpose).run(seeds, greatest)
        };
        match question {
            Question::Field { seeds, flow } => spread(table, seeds, Purpose::Field(*flow)),
            Question::Spread { from, targets } => {
                spread(table, &[*from], Purpose::Targets(targets))
            }
            Question::Path(trip) => {
                let can_aim = walker.cheapest > 0 || walker.landmarks().is_some();
                let estimate = can_aim.then(|| Estimate::new(walker, trip.from, trip.goals));
                let bound = if trip.wants_field_on_failure {
                    u64::MAX
                } else {
                    walker.budget().0
                };
                trip.by_spreading(
                    table,
                    goal_set,
                    walker,
                    |table, seeds, targets| match &estimate {
                        Some(estimate) => spread(
                            table,
                            seeds,
                            Purpose::Aimed {
                                targets,
                                estimate,
                                bound,
                            },
                        ),
                        None => spread(table, seeds, Purpose::Targets(targets)),
                    },
                )
            }
        }
    }
}

//! The costs from one cell to each of several.

use super::nearest::within_detour;
use super::{Engines, GaveUp, GoalScratch, Seed, Targets, Verdict, Walker};
use crate::answer::Flow;
use crate::grid::Pos;
use crate::rules::Cost;

/// Stands for the cost of a cell that cannot be reached.
pub const UNREACHED: u64 = u64::MAX;

impl Engines {
    /// Fills in the cost from an open cell to each of some open `goals`, or [`UNREACHED`].
    pub fn costs_to(
        &mut self,
        scratch: &mut GoalScratch,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        costs: &mut [u64],
    ) {
        if !walker.is_symmetric() {
            self.spread_to_all(scratch, walker, from, goals, &mut costs[..goals.len()]);
        } else if self.reach_each(walker, from, goals, costs).is_err() {
            // A whole field by words or rays is quicker than most of one cell by cell.
            let field = self.fill(walker, &[Seed::at(walker, from)], Flow::FromSources);
            for (cost, &goal) in costs.iter_mut().zip(goals) {
                *cost = field.get(goal).map_or(UNREACHED, |cost| cost.0);
            }
        }
    }

    /// Searches for the goals one at a time, and gives up at one that needs a long detour.
    fn reach_each(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        costs: &mut [u64],
    ) -> Result<(), GaveUp> {
        for (cost, &goal) in costs.iter_mut().zip(goals) {
            let least = walker
                .metric()
                .across(from.span(goal))
                .saturating_mul(walker.cheapest.into());
            let near = within_detour(walker, &self.tuning, Cost(least));
            *cost = self.reach(&near, from, goal, None).or(Err(GaveUp))?.0;
        }
        Ok(())
    }

    fn spread_to_all(
        &mut self,
        scratch: &mut GoalScratch,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        costs: &mut [u64],
    ) {
        costs.fill(UNREACHED);
        scratch
            .cells
            .replace(walker.board.cell_index(), goals.iter().copied());
        let mut report = |pos, cost: Cost| {
            for (known, _) in costs
                .iter_mut()
                .zip(goals)
                .filter(|(_, goal)| **goal == pos)
            {
                *known = cost.0;
            }
            if costs.contains(&UNREACHED) {
                Verdict::Pass
            } else {
                Verdict::Finish
            }
        };
        if !goals.is_empty() {
            self.spread(
                walker,
                from,
                Targets {
                    cells: Some(&scratch.cells),
                    report: &mut report,
                },
            );
        }
    }
}

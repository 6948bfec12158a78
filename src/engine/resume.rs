//! Searching backward in a table that the caller keeps, as a flow field does.

use super::choice::{self, Spreader};
use super::spread::{Ending, Spread};
use super::{Engines, Estimate, Frontier, Stop, Targets, Walker};
use crate::board::Travel;
use crate::labels::{Labels, Offer};

impl Engines {
    /// Fills `labels` with the costs to some `seeds`, if an engine that is quicker than Dijkstra's
    /// serves, and finishes within the budget. Otherwise what they hold is of no use.
    pub fn fill_quickly(
        &mut self,
        labels: &mut Labels,
        walker: &Walker<'_>,
        seeds: &[Offer],
    ) -> Option<Ending> {
        let spreader = choice::for_field(walker, seeds);
        if spreader == Spreader::Dijkstra || walker.may_move_freely() {
            return None;
        }
        let spread = Spread {
            seeds,
            travel: Travel::Backward,
            targets: None,
            estimate: None,
            keeps_ties: false,
        };
        let ending = self.budget.pay_for(None, |meter| {
            self.spreaders.run(spreader, labels, walker, spread, meter)
        });
        let ending = ending.ok()?.ok()?;
        labels.keep_only_costs();
        Some(ending)
    }

    /// Spreads from the frontier of some `labels`, until it is empty or the cell of the `aim` has its
    /// right cost. Even if the budget stops it, it has done a little.
    pub fn resume(
        &mut self,
        labels: &mut Labels,
        walker: &Walker<'_>,
        frontier: &mut Frontier,
        aim: Option<&Estimate<'_>>,
    ) -> Result<(), Stop> {
        if walker.may_move_freely() {
            labels.count_free_moves();
        }
        let aimed_at = aim.iter().flat_map(|estimate| estimate.centres);
        self.ends.replace(labels.index(), aimed_at.copied());
        let mut report = |_, cost| cost;
        let targets = Targets {
            cells: Some(&self.ends),
            are_dead_ends: false,
            report: &mut report,
        };
        let spread = Spread {
            seeds: &[],
            travel: Travel::Backward,
            targets: aim.map(|_| targets),
            estimate: aim,
            keeps_ties: false,
        };
        let dijkstra = &mut self.spreaders.dijkstra;
        let outcome = self
            .budget
            .pay_for_slice(|meter| dijkstra.resume(labels, walker, spread, frontier, meter));
        labels.keep_only_costs();
        outcome
    }
}

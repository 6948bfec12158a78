//! The question of one path, and the steps that several engines take in answering it.

use super::question::Outcome;
use super::{Detours, GaveUp, Seed, Targets, Tuning, Verdict, Walker};
use crate::answer::{CostTable, Path};
use crate::grid::{CellSet, Pos};
use crate::rules::Cost;

pub struct Trip<'a> {
    pub from: Pos,
    /// The cheapest of these wins. None of them is `from`, and if there are several, all
    /// are equally near to some one position.
    pub goals: &'a [Pos],
    /// If given, it ends at `from`, and is extended to the goal. It is of no use after a failure.
    pub path: Option<&'a mut Path>,
    /// Whether a field of all that `from` reaches would be of use, if no goal is reached.
    pub wants_field_on_failure: bool,
}

impl Trip<'_> {
    /// Whether a quick look at the goals shows that none can be reached.
    pub(super) fn is_hopeless(
        &self,
        detours: &mut Detours,
        walker: &Walker<'_>,
        tuning: &Tuning,
    ) -> bool {
        !self.goals.iter().any(|&goal| walker.may_enter(goal))
            || detours
                .pocket(walker.board, tuning, self.goals, &[self.from])
                .is_some_and(|pocket| pocket.holds(walker.moves))
    }

    /// Pays for a path that was found with steps of cost 1, where every step costs the same.
    pub(super) fn pay_for(&mut self, walker: &Walker<'_>, length: Option<Cost>) -> Outcome {
        let total = length.map(|length| Cost(length.0.saturating_mul(walker.cheapest.into())));
        let cost = total.filter(|&total| total <= walker.budget());
        if let (Some(path), Some(cost)) = (&mut self.path, cost) {
            path.pay(cost);
        }
        Outcome {
            cost,
            overflowed: cost != total,
            field_is_whole: false,
        }
    }

    /// Answers with an engine that spreads from the start until it meets a goal.
    pub(super) fn by_spreading(
        &mut self,
        table: &mut CostTable,
        goal_set: &mut CellSet,
        walker: &Walker<'_>,
        spread: impl FnOnce(&mut CostTable, &[Seed], &mut Targets<'_>) -> Result<Outcome, GaveUp>,
    ) -> Result<Outcome, GaveUp> {
        goal_set.replace(walker.board.cell_index(), self.goals.iter().copied());
        let mut best: Option<(Cost, Pos)> = None;
        let mut report = |goal, cost| {
            best = Some(best.map_or((cost, goal), |best| best.min((cost, goal))));
            Verdict::Finish
        };
        let outcome = spread(
            table,
            &[Seed::at(walker, self.from)],
            &mut Targets {
                cells: Some(goal_set),
                report: &mut report,
            },
        )?;
        if let (Some(path), Some((_, goal))) = (&mut self.path, best) {
            table.trace(goal, path);
        }
        Ok(Outcome {
            cost: best.map(|(cost, _)| cost),
            ..outcome
        })
    }
}

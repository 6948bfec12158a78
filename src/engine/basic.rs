//! The three questions of [`Question`], as methods.

use super::question::{Outcome, Question};
use super::{Engines, Seed, Targets, Trip, Walker};
use crate::answer::{Cause, Field, Flow, Path, check_ends};
use crate::grid::Pos;
use crate::rules::Cost;

impl Engines {
    /// The cost between any two positions. A `path`, which must end at `from`, is extended to `to`.
    pub fn reach(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        to: Pos,
        path: Option<&mut Path>,
    ) -> Result<Cost, Cause> {
        check_ends(walker.board, from, to)?;
        if from == to {
            return Ok(Cost::ZERO);
        }
        let trip = Trip {
            from,
            goals: &[to],
            path,
            wants_field_on_failure: false,
        };
        let outcome = self.answer(walker, Question::Path(trip));
        outcome.cost.ok_or(walker.failure(outcome.overflowed))
    }

    /// Fills the field from an open cell, until the `targets` have seen enough.
    pub fn spread(&mut self, walker: &Walker<'_>, from: Pos, targets: Targets<'_>) -> Outcome {
        // Borrowing them anew gives the targets the same lifetime as the rest of the question.
        let targets = Targets {
            cells: targets.cells,
            report: targets.report,
        };
        self.answer(
            walker,
            Question::Spread {
                from: Seed::at(walker, from),
                targets,
            },
        )
    }

    /// Fills the field from seeds that are in order of cost.
    pub fn fill(&mut self, walker: &Walker<'_>, seeds: &[Seed], flow: Flow) -> &Field {
        self.answer(walker, Question::Field { seeds, flow });
        &self.field
    }
}

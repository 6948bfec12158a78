//! How much a search may spend before the puzzle is refused.

use crate::engine::Budget;
use crate::plan::PlanError;
use crate::plan::error::{MOST_STATES, MOST_WORK};

/// So many small steps of a search, of a nanosecond or two each, count as one in the budget's work.
const STEPS_PER_WORK: u64 = 2;

/// The limits of a search. Its work is counted where all other work is, in the [`Budget`].
#[derive(Clone, Copy)]
pub struct Allowance {
    /// How many more states it may store.
    pub states: usize,
    /// It is refused once the budget has spent more work than this.
    pub most_spent: u64,
}

impl Allowance {
    pub fn standard(budget: &Budget) -> Allowance {
        Allowance {
            states: MOST_STATES,
            most_spent: budget.spent + MOST_WORK / STEPS_PER_WORK,
        }
    }

    pub fn store(&mut self, states: usize) -> Result<(), PlanError> {
        self.states = self
            .states
            .checked_sub(states)
            .ok_or(PlanError::TooManyStates)?;
        Ok(())
    }

    /// Pays for some small `steps`.
    pub fn pay(&self, budget: &mut Budget, steps: usize) -> Result<(), PlanError> {
        budget
            .spend(steps as u64 / STEPS_PER_WORK)
            .map_err(PlanError::NoWalk)?;
        (budget.spent <= self.most_spent)
            .then_some(())
            .ok_or(PlanError::TooMuchWork)
    }
}

//! How much a search may spend before the puzzle is refused.
//! Work is counted in steps of a nanosecond or two.

use crate::plan::PlanError;
use crate::plan::error::{MOST_STATES, MOST_WORK};

/// What a search may still spend.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub states: usize,
    pub work: u64,
}

impl Allowance {
    pub const STANDARD: Allowance = Allowance {
        states: MOST_STATES,
        work: MOST_WORK,
    };

    pub fn store(&mut self, states: usize) -> Result<(), PlanError> {
        self.states = self
            .states
            .checked_sub(states)
            .ok_or(PlanError::TooManyStates)?;
        Ok(())
    }

    pub fn work(&mut self, steps: usize) -> Result<(), PlanError> {
        self.work = self
            .work
            .checked_sub(steps as u64)
            .ok_or(PlanError::TooMuchWork)?;
        Ok(())
    }
}

use crate::errand::PlanError;
use crate::errand::error::{MAX_STATES, MAX_WORK};

/// What a plan has used of its limits.
#[derive(Default)]
pub(crate) struct Effort {
    states: usize,
    work: u64,
}

impl Effort {
    pub fn store(&mut self, states: usize) -> Result<(), PlanError> {
        self.states += states;
        if self.states > MAX_STATES {
            Err(PlanError::TooManyStates)
        } else {
            Ok(())
        }
    }

    pub fn work(&mut self, steps: usize) -> Result<(), PlanError> {
        self.work += steps as u64;
        if self.work > MAX_WORK {
            Err(PlanError::TooMuchWork)
        } else {
            Ok(())
        }
    }
}

//! The work that the search over the graph has done: its limits, and the turns that it
//! earns for the search over cells. Work is counted in steps of a nanosecond or two.

use super::rival::{Puzzle, Rival};
use crate::plan::PlanError;

/// Why the search over the graph stops before its end.
#[derive(Clone, Copy)]
pub enum Halt {
    /// The search over cells has finished.
    Overtaken,
    Refused(PlanError),
}

pub struct Effort<'a> {
    pub puzzle: Puzzle<'a>,
    /// The search over cells, while it has turns to take.
    pub rival: Option<&'a mut dyn Rival>,
    /// How much work it may do for each step of the graph's.
    pub rival_share: u64,
    rival_work: u64,
    states: usize,
    work: u64,
}

impl<'a> Effort<'a> {
    pub fn new(puzzle: Puzzle<'a>, rival: Option<&'a mut dyn Rival>) -> Effort<'a> {
        Effort {
            puzzle,
            rival,
            rival_share: 0,
            rival_work: 0,
            states: 0,
            work: 0,
        }
    }

    pub fn store(&mut self, states: usize) -> Result<(), Halt> {
        self.states += states;
        if self.states > self.puzzle.tuning.most_key_states {
            Err(Halt::Refused(PlanError::TooManyStates))
        } else {
            Ok(())
        }
    }

    /// Counts work toward the limit, and gives the rival its turn.
    #[inline]
    pub fn work(&mut self, steps: usize) -> Result<(), Halt> {
        self.work += steps as u64;
        if self.work > self.puzzle.tuning.most_key_work {
            return Err(Halt::Refused(PlanError::TooMuchWork));
        }
        self.take_turns(steps)
    }

    /// Gives the rival its turn for work that does not count toward the limit.
    #[inline]
    pub fn take_turns(&mut self, steps: usize) -> Result<(), Halt> {
        self.rival_work += steps as u64 * self.rival_share;
        let (puzzle, work) = (self.puzzle, self.rival_work);
        if self.rival_share > 0
            && self
                .rival
                .as_mut()
                .is_some_and(|rival| rival.advance(puzzle, work))
        {
            return Err(Halt::Overtaken);
        }
        Ok(())
    }
}

//! The work that the search over the graph has done: its limits, and the turns that it
//! earns for the search over cells. Work is counted in steps of a nanosecond or two.

use super::cell_search::CellSearch;
use super::points::Points;
use crate::engine::{Tuning, Walker};
use crate::errand::PlanError;

/// The work of expanding one state of the search over cells.
const WORK_PER_STATE: u64 = 12;

/// Why the search over the graph stops before its end.
#[derive(Clone, Copy)]
pub enum Halt {
    /// The search over cells has finished.
    Overtaken,
    Refused(PlanError),
}

pub struct Effort<'a> {
    pub walker: &'a Walker<'a>,
    pub points: &'a Points,
    pub tuning: &'a Tuning,
    /// The search over cells, while it has turns to take.
    pub rival: Option<&'a mut CellSearch>,
    /// How much work it may do for each step of the graph's.
    pub rival_share: u64,
    rival_work: u64,
    states: usize,
    work: u64,
}

impl<'a> Effort<'a> {
    pub fn new(
        walker: &'a Walker<'a>,
        points: &'a Points,
        tuning: &'a Tuning,
        rival: Option<&'a mut CellSearch>,
    ) -> Effort<'a> {
        Effort {
            walker,
            points,
            tuning,
            rival,
            rival_share: 0,
            rival_work: 0,
            states: 0,
            work: 0,
        }
    }

    pub fn store(&mut self, states: usize) -> Result<(), Halt> {
        self.states += states;
        if self.states > self.tuning.most_key_states {
            Err(Halt::Refused(PlanError::TooManyStates))
        } else {
            Ok(())
        }
    }

    /// Counts work toward the limit, and gives the rival its turn.
    #[inline]
    pub fn work(&mut self, steps: usize) -> Result<(), Halt> {
        self.work += steps as u64;
        if self.work > self.tuning.most_key_work {
            return Err(Halt::Refused(PlanError::TooMuchWork));
        }
        self.take_turns(steps)
    }

    /// Gives the rival its turn for work that does not count toward the limit.
    #[inline]
    pub fn take_turns(&mut self, steps: usize) -> Result<(), Halt> {
        self.rival_work += steps as u64 * self.rival_share;
        let quota = (self.rival_work / WORK_PER_STATE) as usize;
        match &mut self.rival {
            Some(rival) if quota > rival.expanded => {
                if rival.advance(self.walker, self.points, quota, self.tuning.most_key_states) {
                    Err(Halt::Overtaken)
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }
}

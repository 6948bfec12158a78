//! The time that a move takes.

use crate::geometry::Pos;

/// The move that a unit of a [`Crowd`](crate::Crowd) is making, or else its last one, finished.
///
/// Draw the unit a [`fraction`](Motion::fraction) of the way between the two cells. They are
/// neighbours, unless the move takes a link or crosses a seam. For a unit that has not moved
/// since it was added or placed, they are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Motion {
    /// The cell that it leaves.
    pub from: Pos,
    /// The cell that it enters, which is its [`position`](crate::Crowd::position) already.
    pub to: Pos,
    /// The ticks of the move that have passed: from 1 up to its `duration`.
    pub elapsed: u32,
    /// The ticks that the whole move takes. This is never 0.
    pub duration: u32,
}

impl Motion {
    /// How much of the move is done: `elapsed / duration`. It is 1 for a unit that stands.
    pub fn fraction(&self) -> f32 {
        self.elapsed as f32 / self.duration as f32
    }
}

/// What a unit keeps of its last move.
#[derive(Clone, Copy)]
pub struct Stride {
    pub from: Pos,
    /// The ticks in which it began and in which it ends. In a crowd with no paces, they are the same.
    first_tick: u64,
    pub last_tick: u64,
    /// The part of a tick that it has yet to pay for, with 32 fraction bits.
    carry: u32,
}

impl Stride {
    pub fn standing(pos: Pos) -> Stride {
        Stride {
            from: pos,
            first_tick: 0,
            last_tick: 0,
            carry: 0,
        }
    }

    /// The next move, which begins `now` and has this `cost`.
    pub fn next(self, from: Pos, cost: u64, pace: u32, now: u64) -> Stride {
        let exact = u128::from(cost) * u128::from(pace) + u128::from(self.carry);
        Stride {
            from,
            first_tick: now,
            last_tick: now + whole_ticks(exact) - 1,
            carry: if exact >> 32 > 0 { exact as u32 } else { 0 },
        }
    }

    /// How it looks once the tick `now` is over.
    pub fn motion(&self, to: Pos, now: u64) -> Motion {
        let ticks_until = |tick: u64| (tick - self.first_tick + 1) as u32;
        Motion {
            from: self.from,
            to,
            elapsed: ticks_until(now.min(self.last_tick)),
            duration: ticks_until(self.last_tick),
        }
    }
}

/// About how many ticks a move of this `cost` takes.
pub fn ticks_for(cost: u64, pace: u32) -> u64 {
    whole_ticks(u128::from(cost) * u128::from(pace))
}

fn whole_ticks(exact: u128) -> u64 {
    (exact >> 32).clamp(1, u32::MAX.into()) as u64
}

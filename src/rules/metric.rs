//! Distance on an empty map.

use super::{Cost, ONE, SQRT_2};
use crate::grid::{Direction, Moves, Pos};

/// The lengths of a straight and of a diagonal step, with 32 fraction bits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Metric {
    pub straight: u64,
    /// For four-way moves, this is two straight steps.
    pub diagonal: u64,
    /// The bits of a length that are part of its cost. The others break ties.
    cost_bits: u64,
}

impl Metric {
    /// The metric of a walker whose straight step costs `step`, which is below 2³¹.
    #[inline]
    pub fn new(moves: Moves, is_octile: bool, step: u32) -> Metric {
        let diagonal = match (moves, is_octile) {
            (Moves::Four, _) => 2 * ONE,
            (_, true) => SQRT_2,
            (_, false) => ONE,
        };
        Metric {
            straight: u64::from(step) * ONE,
            diagonal: u64::from(step) * diagonal,
            cost_bits: !0,
        }
    }

    /// If a diagonal is as short as a straight step, makes it longer by 2⁻³². No path has
    /// enough diagonals for that to add up to 1, so the shortest path is then the cheapest
    /// one with the fewest diagonals.
    #[inline]
    pub fn preferring_straight(self) -> Metric {
        if self.diagonal > self.straight {
            return self;
        }
        Metric {
            diagonal: self.diagonal + 1,
            cost_bits: !(ONE - 1),
            ..self
        }
    }

    /// What a path of this length costs.
    #[inline]
    pub fn cost(self, length: u64) -> Cost {
        Cost(length & self.cost_bits)
    }

    /// The greatest length that costs no more than `limit`.
    #[inline]
    pub fn longest_within(self, limit: Cost) -> u64 {
        limit.0 | !self.cost_bits
    }

    #[inline]
    pub fn step(self, direction: Direction) -> u64 {
        if direction.is_diagonal() {
            self.diagonal
        } else {
            self.straight
        }
    }

    /// The length of a path that goes `dx` across and `dy` down. It must fit in a `u64`.
    #[inline]
    pub fn across(self, (dx, dy): (usize, usize)) -> u64 {
        dx.max(dy) as u64 * self.straight + dx.min(dy) as u64 * (self.diagonal - self.straight)
    }

    /// The distance between any two positions, however far off the map.
    #[inline]
    pub fn between_any(self, a: Pos, b: Pos) -> u128 {
        let (dx, dy) = a.span(b);
        dx.max(dy) as u128 * u128::from(self.straight)
            + dx.min(dy) as u128 * u128::from(self.diagonal - self.straight)
    }
}

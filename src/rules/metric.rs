//! Distance on an empty map.

use super::{Cost, ONE, SQRT_2};
use crate::geometry::{Direction, Moves, Pos};

/// How long steps are. A *length* has 32 fraction bits, as a [`Cost`] has, and is the same as
/// the cost unless the metric [prefers straight steps](Metric::preferring_straight).
#[derive(Clone, Copy)]
pub(crate) struct Metric {
    moves: Moves,
    pub straight: u64,
    /// For four-way moves, this is two straight steps.
    pub diagonal: u64,
    /// The bits of a length that are part of its cost. The others break ties.
    pub cost_bits: u64,
}

impl Metric {
    /// The metric of a walker whose straight step costs `step`.
    #[inline]
    pub fn new(moves: Moves, is_octile: bool, step: u32) -> Metric {
        let diagonal = match moves {
            Moves::Four => 2 * ONE,
            _ if is_octile => SQRT_2,
            _ => ONE,
        };
        Metric {
            moves,
            straight: u64::from(step) * ONE,
            diagonal: u64::from(step).saturating_mul(diagonal),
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

    /// The length of a shortest path between two cells of a map.
    #[inline]
    pub fn between(self, a: Pos, b: Pos) -> u64 {
        if self.moves.is_hexagonal() {
            self.between_any(a, b) as u64
        } else {
            self.between_squares(a, b)
        }
    }

    /// The same, where the cells are known to be squares.
    #[inline]
    pub fn between_squares(self, a: Pos, b: Pos) -> u64 {
        let (dx, dy) = a.span(b);
        dx.max(dy) as u64 * self.straight + dx.min(dy) as u64 * (self.diagonal - self.straight)
    }

    /// The same for any two positions, however far off the map. One that [`Pos::offset`] has taken
    /// past the left or top edge counts as lying there.
    #[inline]
    pub fn between_any(self, a: Pos, b: Pos) -> u128 {
        let apart = |a: usize, b: usize| a as isize as i128 - b as isize as i128;
        let shift = |a: usize, b: usize| (a % 2) as i128 - (b % 2) as i128;
        let (dx, dy) = (apart(a.x, b.x), apart(a.y, b.y));
        let straight = u128::from(self.straight);
        match self.moves {
            Moves::HexRows => steps_over_hexagons(dy, 2 * dx + shift(a.y, b.y)) * straight,
            Moves::HexColumns => steps_over_hexagons(dx, 2 * dy + shift(a.x, b.x)) * straight,
            _ => {
                let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
                dx.max(dy) * straight + dx.min(dy) * u128::from(self.diagonal - self.straight)
            }
        }
    }
}

/// A step to another row also goes half a cell sideways, and a step along a row goes two halves.
#[inline]
fn steps_over_hexagons(rows: i128, halves: i128) -> u128 {
    let rows = rows.unsigned_abs();
    rows + halves.unsigned_abs().saturating_sub(rows) / 2
}

//! Distance on an empty map.

use super::{Cost, ONE, SQRT_2};
use crate::grid::{Direction, Moves, Pos};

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
    /// The metric of a walker whose straight step costs `step`, which is below 2³¹.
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

    /// The same for any two positions, however far off the map.
    #[inline]
    pub fn between_any(self, a: Pos, b: Pos) -> u128 {
        let mirrored = |pos: Pos| Pos::new(pos.y, pos.x);
        let (dx, dy) = a.span(b);
        let straight = u128::from(self.straight);
        match self.moves {
            Moves::HexRows => steps_over_hex_rows(a, b) * straight,
            Moves::HexColumns => steps_over_hex_rows(mirrored(a), mirrored(b)) * straight,
            _ => {
                let extra = u128::from(self.diagonal - self.straight);
                dx.max(dy) as u128 * straight + dx.min(dy) as u128 * extra
            }
        }
    }
}

/// A step to another row also goes half a cell sideways, and a step along a row goes two halves.
#[inline]
fn steps_over_hex_rows(a: Pos, b: Pos) -> u128 {
    let halves = |pos: Pos| 2 * pos.x as u128 + pos.y as u128 % 2;
    let rows = a.y.abs_diff(b.y) as u128;
    rows + halves(a).abs_diff(halves(b)).saturating_sub(rows) / 2
}

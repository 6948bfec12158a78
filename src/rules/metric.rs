//! Distance on an empty map.

use super::{Cost, ONE, SQRT_2};
use crate::geometry::{Direction, Moves, Pos, Surface, Tiling};

/// How long steps are. A *length* has 32 fraction bits, as a [`Cost`] has, and is the same as
/// the cost unless the metric [prefers straight steps](Metric::preferring_straight).
#[derive(Clone, Copy)]
pub(crate) struct Metric {
    tiling: Tiling,
    /// The way round the map, across and down, in half cells. Without a seam it is endless.
    circuits: [u32; 2],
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
            tiling: moves.tiling(),
            circuits: [u32::MAX; 2],
            straight: u64::from(step) * ONE,
            diagonal: u64::from(step).saturating_mul(diagonal),
            cost_bits: !0,
        }
    }

    /// The same metric, which goes the short way round the seams of a map.
    #[inline]
    pub fn on(self, surface: Surface) -> Metric {
        let circuit = |len: usize, wraps| if wraps { 2 * len as u32 } else { u32::MAX };
        let circuits = [
            circuit(surface.width, surface.wraps_x),
            circuit(surface.height, surface.wraps_y),
        ];
        Metric { circuits, ..self }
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
    #[inline(always)]
    pub fn between(self, a: Pos, b: Pos) -> u64 {
        if self.tiling == Tiling::Squares && self.circuits == [u32::MAX; 2] {
            return self.between_squares(a, b);
        }
        let span = self.tiling.halves(a) - self.tiling.halves(b);
        let shorter = |halves: i64, circuit: u32| {
            let halves = halves.unsigned_abs() as u32;
            u128::from(halves.min(circuit - halves))
        };
        self.over(
            shorter(span.x, self.circuits[0]),
            shorter(span.y, self.circuits[1]),
        ) as u64
    }

    /// The same, where the cells are known to be squares, with no seam.
    #[inline]
    pub fn between_squares(self, a: Pos, b: Pos) -> u64 {
        let (dx, dy) = a.span(b);
        dx.max(dy) as u64 * self.straight + dx.min(dy) as u64 * (self.diagonal - self.straight)
    }

    /// The same for a position that may be any distance past an edge with no seam. One that
    /// [`Pos::offset`] has taken past the left or top edge counts as lying there.
    #[inline]
    pub fn between_any(self, a: Pos, b: Pos) -> u128 {
        let odd = |pos: Pos| self.tiling.halves(Pos::new(pos.x % 2, pos.y % 2));
        let odd = odd(a) - odd(b);
        let shorter = |a: usize, b: usize, odd: i64, circuit: u32| {
            let even = |at: usize| (at & !1) as isize as i128;
            let halves = (2 * (even(a) - even(b)) + i128::from(odd)).unsigned_abs();
            if circuit == u32::MAX {
                halves
            } else {
                halves.min(u128::from(circuit) - halves)
            }
        };
        self.over(
            shorter(a.x, b.x, odd.x, self.circuits[0]),
            shorter(a.y, b.y, odd.y, self.circuits[1]),
        )
    }

    /// The length of a path that goes so many half cells across and down.
    #[inline(always)]
    fn over(self, across: u128, down: u128) -> u128 {
        let straight = u128::from(self.straight);
        // A step to another row of hexagons also goes half a cell sideways, and a step along a row
        // goes two halves. Only a seam that does not fit leaves an odd half over.
        let over_hexagons =
            |rows: u128, halves: u128| rows + halves.saturating_sub(rows).div_ceil(2);
        match self.tiling {
            Tiling::HexRows => over_hexagons(down / 2, across) * straight,
            Tiling::HexColumns => over_hexagons(across / 2, down) * straight,
            Tiling::Squares => {
                let extra = u128::from(self.diagonal - self.straight);
                across.max(down) / 2 * straight + across.min(down) / 2 * extra
            }
        }
    }
}

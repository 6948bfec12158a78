//! What the landmarks say of the cost to the nearest of some goals.

use super::{COUNT, CountedCosts, FARTHEST, Landmarks, Row, SCALE};
use crate::board::{Board, Travel};
use crate::geometry::Pos;

pub struct LandmarkEstimate<'a> {
    rows: &'a [Row],
    costs: CountedCosts<'a>,
    /// For each landmark, the nearest and the farthest that any goal is, with each goal's own
    /// cost allowed for.
    nearest: Row,
    farthest: Row,
    /// 1, or -1 backward, where the first and the last cell of a walk trade their parts.
    sign: i32,
}

impl<'a> LandmarkEstimate<'a> {
    pub fn new(
        landmarks: &'a Landmarks,
        board: &'a Board,
        goals: &[Pos],
        travel: Travel,
    ) -> LandmarkEstimate<'a> {
        let mut estimate = LandmarkEstimate {
            rows: &landmarks.rows,
            costs: CountedCosts::of(board),
            nearest: Row([FARTHEST; COUNT]),
            farthest: Row([-FARTHEST; COUNT]),
            sign: if travel == Travel::Forward { 1 } else { -1 },
        };
        for goal in goals.iter().map(|&goal| board.cell_index().cell(goal)) {
            let own =
                estimate.sign * Landmarks::move_weight(estimate.costs.get(goal), 0, false) as i32;
            for (landmark, distance) in landmarks.rows[goal].0.into_iter().enumerate() {
                let nearest = &mut estimate.nearest.0[landmark];
                *nearest = (*nearest).min(distance + own);
                let farthest = &mut estimate.farthest.0[landmark];
                *farthest = (*farthest).max(distance - own);
            }
        }
        estimate
    }

    /// The least that a walk from `cell` to a goal can cost, with 32 fraction bits.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> u64 {
        let Row(row) = &self.rows[cell];
        // Every processor can take the greatest of several floats at once, but not of integers.
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let mut gaps = [f32::MIN; 4];
        for first in (0..COUNT).step_by(4) {
            for (gap, landmark) in gaps.iter_mut().zip(first..first + 4) {
                let past_farthest = (row[landmark] - self.farthest.0[landmark]) as f32;
                let short_of_nearest = (self.nearest.0[landmark] - row[landmark]) as f32;
                *gap = greater(*gap, greater(past_farthest, short_of_nearest));
            }
        }
        let rounded = greater(greater(gaps[0], gaps[2]), greater(gaps[1], gaps[3])) as i64;
        // A float may have been rounded up, so give away as much as that can add.
        let weight = rounded - (rounded.abs() >> f32::MANTISSA_DIGITS);
        // Backward this is added, so it is capped as the goal's own cost was.
        let own = (SCALE * i64::from(self.sign) * i64::from(self.costs.get(cell)))
            .max((-FARTHEST).into());
        let twice_the_cost = weight - own;
        twice_the_cost.max(0) as u64 * ((1 << 31) / SCALE as u64)
    }

    /// Raises the `estimates` of many `cells` to what the landmarks say.
    #[inline(never)]
    pub fn raise(&self, cells: impl Iterator<Item = usize> + Clone, estimates: &mut [u64]) {
        // The rows are mostly far off in memory. A loop this short waits for all of them at once.
        std::hint::black_box(
            cells
                .clone()
                .fold(0, |mixed, cell| mixed ^ self.rows[cell].0[0]),
        );
        for (estimate, cell) in estimates.iter_mut().zip(cells) {
            *estimate = self.at(cell).max(*estimate);
        }
    }
}

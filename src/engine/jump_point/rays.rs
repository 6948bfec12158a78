//! Following the rays of a path's search.
//!
//! Unlike the textbook's, they are cut short when they stray from the target, and queued to go on later,
//! so that a short query does not scan a whole open map.
//!
//! Every step of a ray has one price. Going backward it pays for the cell that it leaves, and a cell
//! that is not rough costs the same as the one before it.

use super::Queued;
use super::points::{Jump, Point, Points};
use super::scan::scan;
use crate::board::{LandmarkEstimate, MoveTable, ScanLines, Way};
use crate::engine::canonical::{branches, natural};
use crate::engine::meter::FAR_MOVE_WORK;
use crate::engine::pruning::{FROM_NOWHERE, Pruning};
use crate::engine::{Estimate, Graph, Meter, POINT, Walker};
use crate::geometry::{Direction, Moves, Pos};
use crate::rules::{Metric, ONE};

/// How many steps a ray that branches may take beyond the target's row or column.
const MOST_STRAY_STEPS: usize = 6;
/// None takes more steps than this at a time, so that the meter can stop the search.
const MOST_BRANCHING_STEPS: usize = 256;
/// The [work](crate::engine::meter) of taking a point from the queue, and of one step of a
/// ray that branches. A scan counts one for so many cells.
const JUMP_POINT_WORK: usize = 2 * POINT;
const BRANCHING_WORK: usize = POINT / 2;
const CELLS_PER_WORK: usize = 64;

/// The kinds of moves that the loops are compiled for.
const FOUR: u8 = 0;
const EIGHT: u8 = 1;
const CUTS_CORNERS: u8 = 2;

pub struct Search<'a> {
    pub points: &'a mut Points,
    pub walker: &'a Walker<'a>,
    pub moves: MoveTable<'a>,
    pub lines: &'a ScanLines,
    /// This is read only on uneven ground.
    pub rough: &'a ScanLines,
    pub pruning: Pruning<'a>,
    pub metric: Metric,
    /// The path's start, since the search runs backward.
    pub target: Pos,
    /// Where the scan lines of each straight direction keep the target.
    pub target_bits: [usize; 4],
    /// No point with a greater key is of use.
    pub greatest_key: u64,
    /// On uneven ground, A*'s own estimate. On even ground it is the metric, and any landmarks.
    pub estimate: Option<Estimate<'a>>,
    pub landmarks: Option<LandmarkEstimate<'a>>,
    /// The most that the landmarks take a step to cost.
    pub cost_of_step: u64,
    /// The key of the point whose rays are being followed, and its index.
    pub least_key: u64,
    pub parent: u32,
    /// A straight ray is cut short once it has more steps than this.
    pub far_enough: usize,
    /// The lengths of a straight step and of a diagonal one, along that point's rays.
    pub lengths: [u64; 2],
    /// Whether a point on uneven ground has been too far to be of use.
    pub met_limit: bool,
}

impl Search<'_> {
    /// The target's index among the points, if it is reached from any of the `goals`.
    pub fn run(&mut self, goals: &[Pos], meter: &mut Meter<'_>) -> Option<usize> {
        match (self.walker.moves, self.estimate.is_some()) {
            (Moves::Four, false) => self.run_as::<FOUR, false>(goals, meter),
            (Moves::Four, true) => self.run_as::<FOUR, true>(goals, meter),
            (Moves::Eight, false) => self.run_as::<EIGHT, false>(goals, meter),
            (Moves::Eight, true) => self.run_as::<EIGHT, true>(goals, meter),
            (_, false) => self.run_as::<CUTS_CORNERS, false>(goals, meter),
            (_, true) => self.run_as::<CUTS_CORNERS, true>(goals, meter),
        }
    }

    fn run_as<const KIND: u8, const UNEVEN: bool>(
        &mut self,
        goals: &[Pos],
        meter: &mut Meter<'_>,
    ) -> Option<usize> {
        let moves = if KIND == FOUR {
            Moves::Four
        } else {
            Moves::Eight
        };
        for &goal in goals {
            self.offer::<UNEVEN>(goal, 0, FROM_NOWHERE, Jump::Rays);
        }
        loop {
            let Queued { key, id, rays } = self.points.pop()?;
            let point = self.points.list[id as usize];
            if key != point.key {
                continue;
            }
            let (pos, length) = (point.pos(), point.length);
            if pos == self.target {
                return Some(id as usize);
            }
            (self.parent, self.least_key) = (id, key);
            self.far_enough = (key >> self.points.bucket_bits) as usize / 2;
            let mut scanned = if UNEVEN { self.leave(pos, length) } else { 0 };
            Direction::each_unrolled(
                rays & moves.directions(),
                #[inline(always)]
                |ray| {
                    scanned += match branches(moves, ray) {
                        Some(sides) => {
                            self.follow_branching::<KIND, UNEVEN>(pos, length, ray, sides)
                        }
                        None => self.follow_straight::<KIND, UNEVEN>(pos, length, ray),
                    }
                },
            );
            meter
                .spend(JUMP_POINT_WORK + scanned / CELLS_PER_WORK)
                .ok()?;
        }
    }

    /// Prices the rays of a point on uneven ground, and makes its far moves. Gives its work, in cells scanned.
    #[inline(always)]
    fn leave(&mut self, pos: Pos, length: u64) -> usize {
        let (cell, prices) = (self.moves.index.cell(pos), &self.walker.prices);
        self.lengths = [Direction::East, Direction::SouthEast]
            .map(|ray| prices.of_step(prices.of_cell(cell), ray));
        if self.moves.has_far_moves_at(cell) {
            self.make_far_moves(cell, length)
        } else {
            0
        }
    }

    #[cold]
    fn make_far_moves(&mut self, cell: usize, length: u64) -> usize {
        let (into, mut count) = (Graph::new(self.walker).reversed(), 0);
        into.moves.each_far_move(cell, |next| {
            let jump = if let Way::Link { .. } = next.way {
                Jump::Link
            } else {
                Jump::Seam
            };
            if let Some(length) = into.add(length, cell, next) {
                self.offer::<true>(into.index().pos(next.to), length, FROM_NOWHERE, jump);
            }
            count += 1;
        });
        count * FAR_MOVE_WORK * CELLS_PER_WORK
    }

    /// Gives the number of cells that it scanned.
    #[inline(always)]
    fn follow_straight<const KIND: u8, const UNEVEN: bool>(
        &mut self,
        from: Pos,
        length: u64,
        ray: Direction,
    ) -> usize {
        let start = self.lines.bit(ray, from);
        let rough = UNEVEN.then_some(self.rough);
        let (steps, ends_open) = scan(
            self.lines,
            rough,
            KIND == CUTS_CORNERS,
            ray,
            start,
            self.far_enough,
        );
        let to_target = self.target_bits[ray.index() % 4].wrapping_sub(start);
        if ends_open || to_target < steps {
            let steps = steps.min(to_target);
            let length = match UNEVEN {
                true => length.saturating_add(self.lengths[0].saturating_mul(steps as u64)),
                false => length + steps as u64 * ONE,
            };
            self.offer::<UNEVEN>(ray.walk(from, steps), length, ray.index(), Jump::Rays);
        }
        steps
    }

    /// Follows a ray that sends out one along each of two `sides`. Gives its work, in cells scanned.
    #[inline(always)]
    fn follow_branching<const KIND: u8, const UNEVEN: bool>(
        &mut self,
        mut pos: Pos,
        mut length: u64,
        ray: Direction,
        sides: [Direction; 2],
    ) -> usize {
        let mut scanned = 0;
        let (dx, dy) = ray.delta();
        let across = self.target.x as isize - pos.x as isize;
        let down = (self.target.y as isize - pos.y as isize) * dy;
        let meets_target = down > 0 && across == down * dx;
        let steps_to_line = if KIND == FOUR {
            down
        } else {
            down.min(across * dx)
        };
        let stray_steps = if meets_target { 0 } else { MOST_STRAY_STEPS };
        let mut steps_left =
            (steps_to_line.max(0) as usize + stray_steps).min(MOST_BRANCHING_STEPS);
        let step = self.lengths[usize::from(KIND != FOUR)];
        loop {
            pos = pos.step(ray);
            length = if UNEVEN {
                length.saturating_add(step)
            } else {
                length + step
            };
            steps_left -= 1;
            scanned += BRANCHING_WORK * CELLS_PER_WORK;
            let cell = self.moves.index.cell(pos);
            if self.points.length_to(cell) <= length {
                self.met_limit |= UNEVEN && length == u64::MAX;
                return scanned;
            }
            // Only where corners are cut can a diagonal force a ray.
            let is_jump_point = UNEVEN && self.rough.get(pos)
                || KIND == CUTS_CORNERS
                    && self.pruning.moves(cell, ray.index()) & !natural(Moves::Eight, ray) != 0;
            if steps_left == 0 || is_jump_point {
                self.offer::<UNEVEN>(pos, length, ray.index(), Jump::Rays);
                return scanned;
            }
            scanned += self.follow_straight::<KIND, UNEVEN>(pos, length, sides[0]);
            scanned += self.follow_straight::<KIND, UNEVEN>(pos, length, sides[1]);
            if self.moves.steps[cell] & ray.bit() == 0 {
                return scanned;
            }
        }
    }

    /// Queues the rays that leave `pos` after this `arrival`, unless it has been reached by a path as short.
    #[inline(never)]
    fn offer<const UNEVEN: bool>(&mut self, pos: Pos, length: u64, arrival: usize, jump: Jump) {
        let cell = self.moves.index.cell(pos);
        if length >= self.points.length_to(cell) {
            self.met_limit |= UNEVEN && length == u64::MAX;
            return;
        }
        let mut key;
        let mut rays = self.pruning.moves(cell, arrival);
        if let Some(estimate) = self.estimate.as_ref().filter(|_| UNEVEN) {
            // An estimate may fall by more than a ray is long. The parent's key is a bound all the same.
            key = length
                .saturating_add(estimate.at_pos(pos))
                .max(self.least_key);
            if arrival != FROM_NOWHERE && self.pruning.is_exempt(cell) {
                let back = Direction::new(arrival).opposite();
                rays = self.pruning.moves_when_exempt(
                    cell,
                    back,
                    self.moves.index.cell(pos.step(back)),
                );
            }
        } else {
            key = length + self.metric.between_squares(pos, self.target);
            if self.landmarks.is_some() && key <= self.greatest_key {
                key = key.max(self.key_by_landmarks(cell, length));
            }
        }
        if key > self.greatest_key {
            self.met_limit |= UNEVEN;
            return;
        }
        if pos == self.target {
            self.greatest_key = key;
        }
        let (x, y, parent) = (pos.x as u32, pos.y as u32, self.parent);
        let point = Point {
            x,
            y,
            parent,
            jump,
            length,
            key,
        };
        self.points.push(cell, point, rays);
    }

    /// What landmarks say may also fall by more than a ray is long.
    #[inline(never)]
    fn key_by_landmarks(&self, cell: usize, length: u64) -> u64 {
        let left = self
            .landmarks
            .as_ref()
            .map_or(0, |landmarks| landmarks.at(cell));
        (length + left / self.cost_of_step).max(self.least_key)
    }
}

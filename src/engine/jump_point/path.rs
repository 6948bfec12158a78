//! One path with eight-way moves, by A* over jump points (Harabor and Grastien).
//!
//! Unlike the textbook's, its rays are cut short when they stray from the target, and queued to go
//! on later, so that a short query does not scan a whole open map. On a prepared board, landmarks raise
//! the keys of the jump points.

use std::cmp::{Ordering, Reverse};

use super::scan::scan;
use super::{JumpPoints, Queued};
use crate::answer::Path;
use crate::board::{LandmarkEstimate, ScanLines, Travel};
use crate::engine::canonical::{RayTable, natural, ray_table};
use crate::engine::{Meter, POINT, Walker};
use crate::geometry::{CellIndex, Direction, Moves, Pos};
use crate::queue::Buckets;
use crate::rules::{Cost, Metric, ONE};
use crate::scratch::with_len;

/// How many steps a diagonal ray may take beyond the target's row or column.
const MOST_STRAY_STEPS: usize = 6;
/// A bucket of the queue spans half a step.
const BUCKET_BITS: u32 = 31;
/// One jump seldom adds more to a key than this many buckets.
const RING: usize = 64;
/// No diagonal ray takes more steps than this at a time, so that the meter can stop the search.
const MOST_DIAGONAL_STEPS: usize = 256;
/// The [work](crate::engine::meter) of taking a point from the queue, and of one step of a
/// diagonal ray. A scan counts one for so many cells.
const JUMP_POINT_WORK: usize = 2 * POINT;
const DIAGONAL_WORK: usize = POINT / 2;
const CELLS_PER_WORK: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct Point {
    cell: u32,
    x: u32,
    y: u32,
    /// The index of the point that it is reached from, or 0 if the search began here.
    parent: u32,
    length: u64,
    /// The key that it was last queued with.
    key: u64,
}

impl Point {
    fn pos(&self) -> Pos {
        Pos::new(self.x as usize, self.y as usize)
    }
}

impl JumpPoints {
    /// The length of a shortest path to any of `goals`, if that is no more than `longest`. It
    /// extends `path` by the cells, but does not pay for them.
    ///
    /// The search runs backward, so that it can begin at several goals at once, and ends early if
    /// they are sealed in. It heads for the path's start, its *target*.
    pub fn path(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        longest: Cost,
        path: Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Option<Cost> {
        let Walker { board, moves, .. } = *walker;
        // Telling apart paths of one cost takes time, and a distance alone does not need it.
        let metric = match path {
            Some(_) => walker.metric().preferring_straight(),
            None => walker.metric(),
        };
        for point in self.points.drain(..) {
            self.point_of_cell[point.cell as usize] = 0;
        }
        self.points.push(Point {
            length: u64::MAX,
            ..Point::default()
        });
        let least = goals.iter().map(|&goal| metric.between(goal, from)).min()?;
        self.queue.reset_with_ring(least >> BUCKET_BITS, RING);
        let exits = walker.move_table(Travel::Backward).steps;
        let mut search = Search {
            point_of_cell: with_len(&mut self.point_of_cell, exits.len()),
            points: &mut self.points,
            queue: &mut self.queue,
            index: board.cell_index(),
            lines: board.scan_lines(),
            exits,
            ray_table: ray_table(moves),
            metric,
            target: from,
            target_bits: Direction::FOUR.map(|direction| board.scan_lines().bit(direction, from)),
            greatest_key: metric.longest_within(longest),
            landmarks: walker
                .landmarks
                .map(|landmarks| LandmarkEstimate::new(landmarks, board, &[from], Travel::Forward)),
            cost_of_step: board
                .terrain()
                .map_or(1, |terrain| *terrain.cost_range().end().max(&1))
                .into(),
            least_key: 0,
            parent: 0,
            far_enough: 0,
        };
        goals.iter().for_each(|&goal| search.offer(goal, 0, None));
        let last = match moves {
            Moves::Eight => search.run::<false>(meter),
            _ => search.run::<true>(meter),
        }?;
        if let Some(path) = path {
            path.extend(retrace(&self.points, last));
        }
        Some(metric.cost(self.points[last].length))
    }
}

/// The cells from the `last` point back to where the search began.
fn retrace(points: &[Point], last: usize) -> impl Iterator<Item = Pos> {
    let mut corner = &points[last];
    std::iter::successors(Some(corner.pos()), move |&pos| {
        if pos == corner.pos() {
            corner = (corner.parent > 0).then(|| &points[corner.parent as usize])?;
        }
        // A jump is diagonal and then straight, so backward the longer axis moves first.
        let to = corner.pos();
        let (dx, dy) = pos.span(to);
        let toward = |from: usize, to: usize, moves: bool| match from.cmp(&to) {
            Ordering::Less if moves => from + 1,
            Ordering::Greater if moves => from - 1,
            _ => from,
        };
        Some(Pos::new(
            toward(pos.x, to.x, dx >= dy),
            toward(pos.y, to.y, dy >= dx),
        ))
    })
}

struct Search<'a> {
    point_of_cell: &'a mut [u32],
    points: &'a mut Vec<Point>,
    queue: &'a mut Buckets<Queued>,
    index: CellIndex,
    lines: &'a ScanLines,
    exits: &'a [u8],
    ray_table: &'a RayTable,
    metric: Metric,
    /// The path's start, since the search runs backward.
    target: Pos,
    /// Where the scan lines of each straight direction keep the target.
    target_bits: [usize; 4],
    /// No point with a greater key is of use.
    greatest_key: u64,
    landmarks: Option<LandmarkEstimate<'a>>,
    /// The most that the landmarks take a step to cost.
    cost_of_step: u64,
    /// The key of the point whose rays are being followed, and its index.
    least_key: u64,
    parent: u32,
    /// A straight ray is cut short once it has more steps than this.
    far_enough: usize,
}

impl Search<'_> {
    /// The target's index among the points, if it is reached.
    fn run<const CUTS_CORNERS: bool>(&mut self, meter: &mut Meter<'_>) -> Option<usize> {
        loop {
            let Queued { key, id, rays } = self.pop()?;
            let point = self.points[id as usize];
            if key != point.key {
                continue;
            }
            if point.pos() == self.target {
                return Some(id as usize);
            }
            self.parent = id;
            self.least_key = key;
            self.far_enough = (key / ONE) as usize;
            let mut scanned = 0;
            Direction::each_unrolled(
                rays,
                #[inline(always)]
                |ray| {
                    scanned += if ray.is_diagonal() {
                        self.follow_diagonal::<CUTS_CORNERS>(point.pos(), point.length, ray)
                    } else {
                        self.follow_straight::<CUTS_CORNERS>(point.pos(), point.length, ray)
                    }
                },
            );
            meter
                .spend(JUMP_POINT_WORK + scanned / CELLS_PER_WORK)
                .ok()?;
        }
    }

    /// Gives the number of cells that it scanned.
    #[inline(always)]
    fn follow_straight<const CUTS_CORNERS: bool>(
        &mut self,
        from: Pos,
        length: u64,
        ray: Direction,
    ) -> usize {
        let start = self.lines.bit(ray, from);
        let (steps, ends_open) = scan(self.lines, CUTS_CORNERS, ray, start, self.far_enough);
        let to_target = self.target_bits[ray.index() % 4].wrapping_sub(start);
        if ends_open || to_target < steps {
            let steps = steps.min(to_target);
            self.offer(
                ray.walk(from, steps),
                length + steps as u64 * ONE,
                Some(ray),
            );
        }
        steps
    }

    /// Gives its work, in cells scanned.
    #[inline(always)]
    fn follow_diagonal<const CUTS_CORNERS: bool>(
        &mut self,
        mut pos: Pos,
        mut length: u64,
        ray: Direction,
    ) -> usize {
        let mut scanned = 0;
        let (dx, dy) = ray.delta();
        let [side, other_side] = ray.sides();
        let across = (self.target.x as isize - pos.x as isize) * dx;
        let down = (self.target.y as isize - pos.y as isize) * dy;
        let meets_target = across == down && across > 0;
        let stray_steps = if meets_target { 0 } else { MOST_STRAY_STEPS };
        let mut steps_left =
            (across.min(down).max(0) as usize + stray_steps).min(MOST_DIAGONAL_STEPS);
        loop {
            pos = pos.step(ray);
            length += self.metric.diagonal;
            steps_left -= 1;
            scanned += DIAGONAL_WORK * CELLS_PER_WORK;
            let cell = self.index.cell(pos);
            if self.points[self.point_of_cell[cell] as usize].length <= length {
                return scanned;
            }
            // Only where corners are cut can a diagonal force a ray.
            let exits = self.exits[cell];
            let is_jump_point = CUTS_CORNERS
                && self.ray_table[ray.index()][usize::from(exits)] & !natural(Moves::Eight, ray)
                    != 0;
            if steps_left == 0 || is_jump_point {
                self.offer(pos, length, Some(ray));
                return scanned;
            }
            scanned += self.follow_straight::<CUTS_CORNERS>(pos, length, side);
            scanned += self.follow_straight::<CUTS_CORNERS>(pos, length, other_side);
            if exits & ray.bit() == 0 {
                return scanned;
            }
        }
    }

    /// Queues the rays that leave `pos`, unless it has been reached by a path as short.
    fn offer(&mut self, pos: Pos, length: u64, arrival: Option<Direction>) {
        let cell = self.index.cell(pos);
        let mut id = self.point_of_cell[cell];
        if length >= self.points[id as usize].length {
            return;
        }
        let mut key = length + self.metric.between_squares(pos, self.target);
        if self.landmarks.is_some() && key <= self.greatest_key {
            key = key.max(self.key_by_landmarks(cell, length));
        }
        if key > self.greatest_key {
            return;
        }
        let point = Point {
            cell: cell as u32,
            x: pos.x as u32,
            y: pos.y as u32,
            parent: self.parent,
            length,
            key,
        };
        if id == 0 {
            id = self.points.len() as u32;
            self.point_of_cell[cell] = id;
            self.points.push(point);
        } else {
            self.points[id as usize] = point;
        }
        if pos == self.target {
            self.greatest_key = length;
        }
        let exits = self.exits[cell];
        let rays = arrival.map_or(exits, |ray| self.ray_table[ray.index()][usize::from(exits)]);
        self.push(Queued { key, id, rays });
    }

    /// What any landmarks say may fall by more than a ray is long. The parent's key is a bound all
    /// the same.
    #[inline(never)]
    fn key_by_landmarks(&self, cell: usize, length: u64) -> u64 {
        let left = self
            .landmarks
            .as_ref()
            .map_or(0, |landmarks| landmarks.at(cell));
        (length + left / self.cost_of_step).max(self.least_key)
    }

    /// The current bucket is kept in order, least key last. Of equal keys the newest comes
    /// first, which keeps the search on its course.
    fn push(&mut self, point: Queued) {
        self.queue.push(point.key >> BUCKET_BITS, point);
        if point.key >> BUCKET_BITS == self.queue.current() {
            let items = self.queue.items();
            let mut at = items.len() - 1;
            while at > 0 && items[at - 1].key < point.key {
                items.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    fn pop(&mut self) -> Option<Queued> {
        if self.queue.items().is_empty() {
            self.queue.lowest()?;
            // No two items are equal, so the order does not depend on how Rust sorts.
            self.queue
                .items()
                .sort_unstable_by_key(|item| (Reverse(item.key), item.id));
        }
        self.queue.items().pop()
    }
}

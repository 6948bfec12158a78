//! Jump point search (Harabor and Grastien), for one path with eight-way moves.
//!
//! It is A* over jump points, which it finds by scanning [`ScanLines`] a word at a time.
//! Unlike the textbook's, its rays are cut short when they stray from the goal, and queued
//! to go on later, so that a short query does not scan a whole open map.

use std::cmp::Ordering;

use super::Queued;
use super::canonical::{RayTable, natural, ray_table, scan};
use crate::engine::estimate::LandmarkBound;
use crate::engine::question::Outcome;
use crate::engine::queue::Buckets;
use crate::engine::{Detours, Trip, Tuning, Walker};
use crate::grid::layout::{CellIndex, ScanLines};
use crate::grid::{Direction, Moves, Pos};
use crate::rules::{Cost, Metric, ONE};
use crate::scratch::fitted;

/// How many steps a diagonal ray may take beyond the goal's row or column.
const STRAY: usize = 6;
/// A bucket of the queue spans an eighth of a step.
const BUCKET_BITS: u32 = 29;
/// One jump seldom adds more to a key than this many buckets.
const RING: usize = 1024;

/// The search's scratch. Few cells are jump points, so those are packed together, where
/// they stay in the cache.
#[derive(Default)]
pub struct JumpPoints {
    /// By [`CellIndex`] number, the cell's place in `points`.
    places: Vec<u32>,
    /// The first stands for every cell that has not been reached.
    points: Vec<Point>,
}

#[derive(Clone, Copy, Default)]
struct Point {
    cell: u32,
    x: u32,
    y: u32,
    /// The point that it is nearest from, or 0 for a start.
    parent: u32,
    length: u64,
    /// The key that it was last queued with.
    key: u64,
}

impl Point {
    #[inline]
    fn pos(&self) -> Pos {
        Pos::new(self.x as usize, self.y as usize)
    }
}

/// A path that was found.
struct Jumps<'a> {
    /// Its cost, if a straight step costs 1.
    cost: Cost,
    points: &'a [Point],
    goal: usize,
}

impl JumpPoints {
    /// Answers a trip. Like the four-way search, it runs from the goals back to the start.
    pub(in crate::engine) fn travel(
        &mut self,
        queue: &mut Buckets<Queued>,
        detours: &mut Detours,
        walker: &Walker<'_>,
        tuning: &Tuning,
        trip: &mut Trip<'_>,
    ) -> Outcome {
        let (from, goals) = (trip.from, trip.goals);
        let is_start_sealed = |expanded| {
            expanded == tuning.points_before_probe
                && detours
                    .pocket(walker.board, tuning, &[from], goals)
                    .is_some_and(|pocket| pocket.holds(walker.moves))
        };
        // Telling apart paths of one cost takes time, and a distance alone does not need it.
        let metric = if trip.path.is_some() {
            walker.metric().preferring_straight()
        } else {
            walker.metric()
        };
        let jumps = self.search(queue, (walker, metric), (goals, from), is_start_sealed);
        if let (Some(path), Some(jumps)) = (&mut trip.path, &jumps) {
            path.extend(jumps.retrace());
        }
        trip.pay_for(walker, jumps.map(|jumps| jumps.cost))
    }

    /// A shortest path from any of `starts` to `goal`, if there is one within the limit.
    ///
    /// `is_hopeless` is told how many points have been expanded, and can end the search.
    fn search(
        &mut self,
        queue: &mut Buckets<Queued>,
        (walker, metric): (&Walker<'_>, Metric),
        (starts, goal): (&[Pos], Pos),
        mut is_hopeless: impl FnMut(usize) -> bool,
    ) -> Option<Jumps<'_>> {
        let board = walker.board;
        let (index, lines, neighbour_sets) = (
            board.cell_index(),
            board.scan_lines(),
            board.neighbour_sets(),
        );
        self.reset(index);
        let least = starts
            .iter()
            .map(|start| metric.across(start.span(goal)))
            .min();
        queue.reset_with_ring(least.unwrap_or(0) >> BUCKET_BITS, RING);
        let mut search = Search {
            places: &mut self.places[..neighbour_sets.len()],
            points: &mut self.points,
            queue,
            index,
            lines,
            neighbour_sets,
            table: ray_table(walker.moves),
            metric,
            landmarks: walker
                .maze_landmarks()
                .map(|landmarks| LandmarkBound::new(walker, landmarks, &[goal])),
            goal,
            goal_bits: Direction::FOUR.map(|direction| lines.bit(direction, goal)),
            bound: metric.longest_within(walker.longest_path()),
            parent: 0,
            reach: 0,
        };
        for &start in starts {
            search.offer(start, 0, walker.moves.table());
        }
        let goal = match walker.moves {
            Moves::Eight => search.run::<false>(&mut is_hopeless),
            _ => search.run::<true>(&mut is_hopeless),
        }?;
        Some(Jumps {
            cost: metric.cost(self.points[goal].length),
            points: &self.points,
            goal,
        })
    }

    fn reset(&mut self, index: CellIndex) {
        for point in self.points.drain(..) {
            self.places[point.cell as usize] = 0;
        }
        self.points.push(Point {
            length: u64::MAX,
            ..Point::default()
        });
        fitted(&mut self.places, index.len());
    }
}

impl Jumps<'_> {
    /// The cells from the goal back to a start.
    fn retrace(&self) -> impl Iterator<Item = Pos> {
        let mut corner = &self.points[self.goal];
        std::iter::successors(Some(corner.pos()), move |&pos| {
            if pos == corner.pos() {
                corner = (corner.parent > 0).then(|| &self.points[corner.parent as usize])?;
            }
            // A jump is diagonal and then straight, so backward the longer axis moves first.
            let (to, (dx, dy)) = (corner.pos(), pos.span(corner.pos()));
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
}

struct Search<'a> {
    places: &'a mut [u32],
    points: &'a mut Vec<Point>,
    queue: &'a mut Buckets<Queued>,
    index: CellIndex,
    lines: &'a ScanLines,
    neighbour_sets: &'a [u8],
    table: &'a RayTable,
    metric: Metric,
    landmarks: Option<LandmarkBound<'a>>,
    goal: Pos,
    /// Where the scan lines of each straight direction keep the goal.
    goal_bits: [usize; 4],
    /// No longer path is of use.
    bound: u64,
    /// The point whose rays are being followed.
    parent: u32,
    /// A straight ray is cut short once it is longer than this.
    reach: usize,
}

impl Search<'_> {
    /// The goal's place among the points, if it is reached.
    fn run<const CUTS_CORNERS: bool>(
        &mut self,
        is_hopeless: &mut dyn FnMut(usize) -> bool,
    ) -> Option<usize> {
        let mut expanded = 0;
        while let Some(Queued { key, id, rays }) = self.pop() {
            let point = self.points[id as usize];
            if key != point.key {
                continue;
            }
            let (pos, length) = (point.pos(), point.length);
            if pos == self.goal {
                return Some(id as usize);
            }
            if is_hopeless(expanded) {
                break;
            }
            (self.parent, self.reach, expanded) = (id, (key / ONE) as usize, expanded + 1);
            for ray in Direction::each(rays) {
                // A copy is compiled for each direction, so that its offsets are constants.
                macro_rules! follow {
                    ($($direction:ident => $method:ident,)*) => {
                        match ray {
                            $(Direction::$direction => self.$method::<CUTS_CORNERS>(pos, length, Direction::$direction),)*
                        }
                    };
                }
                follow! {
                    East => follow_straight, South => follow_straight,
                    West => follow_straight, North => follow_straight,
                    SouthEast => follow_diagonal, SouthWest => follow_diagonal,
                    NorthWest => follow_diagonal, NorthEast => follow_diagonal,
                }
            }
        }
        None
    }

    #[inline(always)]
    fn follow_straight<const CUTS_CORNERS: bool>(
        &mut self,
        from: Pos,
        length: u64,
        ray: Direction,
    ) {
        let start = self.lines.bit(ray, from);
        let (steps, ends_open) = scan(self.lines, CUTS_CORNERS, ray, start, self.reach);
        let to_goal = self.goal_bits[ray.index() % 4].wrapping_sub(start);
        if ends_open || to_goal < steps {
            let steps = steps.min(to_goal);
            self.offer(
                ray.walk(from, steps),
                length + steps as u64 * ONE,
                &self.table[ray.index()],
            );
        }
    }

    #[inline(always)]
    fn follow_diagonal<const CUTS_CORNERS: bool>(
        &mut self,
        mut pos: Pos,
        mut length: u64,
        ray: Direction,
    ) {
        let ((dx, dy), [side, other_side]) = (ray.delta(), ray.sides());
        let across = (self.goal.x as isize - pos.x as isize) * dx;
        let down = (self.goal.y as isize - pos.y as isize) * dy;
        let meets_goal = across == down && across > 0;
        let mut steps_left = across.min(down).max(0) as usize + if meets_goal { 0 } else { STRAY };
        loop {
            (pos, length, steps_left) =
                (pos.step(ray), length + self.metric.diagonal, steps_left - 1);
            let cell = self.index.cell(pos);
            if self.points[self.places[cell] as usize].length <= length {
                return;
            }
            // Where no corner is cut, a diagonal forces no ray, and goes on if its three cells are open.
            let (open, ahead) = (self.neighbour_sets[cell], natural(Moves::Eight, ray));
            let rays = if CUTS_CORNERS {
                self.table[ray.index()][usize::from(open)]
            } else {
                u8::from(open & ahead == ahead) * ray.bit()
            };
            if steps_left == 0 || CUTS_CORNERS && rays & !ahead != 0 {
                return self.offer(pos, length, &self.table[ray.index()]);
            }
            self.follow_straight::<CUTS_CORNERS>(pos, length, side);
            self.follow_straight::<CUTS_CORNERS>(pos, length, other_side);
            if rays & ray.bit() == 0 {
                return;
            }
        }
    }

    /// Queues the rays that leave `pos`, unless it has been reached by a path as short.
    #[inline(always)]
    fn offer(&mut self, pos: Pos, length: u64, rays_by_neighbours: &[u8; 256]) {
        let cell = self.index.cell(pos);
        let mut place = self.places[cell] as usize;
        if length >= self.points[place].length {
            return;
        }
        let mut key = length + self.metric.across(pos.span(self.goal));
        if let Some(landmarks) = &self.landmarks {
            key = key.max(length + bound_at(landmarks, cell));
        }
        if key > self.bound {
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
        if place == 0 {
            place = self.points.len();
            self.places[cell] = place as u32;
            self.points.push(point);
        } else {
            self.points[place] = point;
        }
        if pos == self.goal {
            self.bound = length;
        }
        let rays = rays_by_neighbours[usize::from(self.neighbour_sets[cell])];
        self.push(Queued {
            key,
            id: place as u32,
            rays,
        });
    }

    /// The current bucket is kept in order, least key last. Of equal keys the newest comes
    /// first, which keeps the search on its course.
    #[inline(always)]
    fn push(&mut self, point: Queued) {
        self.queue.push(point.key >> BUCKET_BITS, point);
        if point.key >> BUCKET_BITS == self.queue.current() {
            let items = self.queue.items();
            let mut place = items.len() - 1;
            while place > 0 && items[place - 1].key < point.key {
                items.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Queued> {
        if self.queue.items().is_empty() {
            self.queue.lowest()?;
            self.queue
                .items()
                .sort_unstable_by_key(|item| std::cmp::Reverse(item.key));
        }
        self.queue.items().pop()
    }
}

/// Few boards have landmarks, so this is kept out of the many copies of [`Search::offer`].
#[cold]
#[inline(never)]
fn bound_at(landmarks: &LandmarkBound<'_>, cell: usize) -> u64 {
    landmarks.at(cell)
}

//! Jump point search, for eight-way moves of uniform cost that cut no corner.
//!
//! Among equally short paths, one takes its diagonals as early as it can. It runs
//! in rays, and leaves a straight ray only just past a wall's end, at a *jump
//! point*. So A* needs to queue only those, and finds them by scanning
//! [`ScanLines`] a word at a time (Harabor and Grastien's method).
//!
//! Two things differ from the textbook. Rays are cut short when they stray from
//! the goal, and queued to go on later, so that a short query does not scan a
//! whole open map. And a cell reached equally cheaply from two directions follows
//! the rays of both, which keeps the search exact when a diagonal costs just 1.

use std::cmp::Ordering;

use crate::engine::jump_point::canonical::{ALL_RAYS, RAYS, scan};
use crate::engine::queue::Buckets;
use crate::grid::direction::Direction;
use crate::grid::layout::{CellIndex, ScanLines};
use crate::grid::{Board, Pos};
use crate::rules::{Cost, Metric, ONE};

/// How many steps a diagonal ray may take beyond the goal's row or column.
const STRAY: usize = 6;

/// The search's scratch. Few cells are jump points, so those are packed together, where
/// they stay in the cache.
#[derive(Clone, Default)]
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
    /// The point that it is cheapest from, or 0 for the start.
    parent: u32,
    cost: u64,
    rays: u8,
    followed: u8,
}

impl Point {
    #[inline]
    fn pos(&self) -> Pos {
        Pos::new(self.x as usize, self.y as usize)
    }
}

impl JumpPoints {
    /// The cost between two open cells, if no more than `limit`.
    pub fn distance(
        &mut self,
        queue: &mut Buckets,
        board: &Board,
        metric: Metric,
        from: Pos,
        to: Pos,
        limit: Cost,
    ) -> Option<Cost> {
        let (frame, lanes, neighbours) =
            (board.cell_index(), board.scan_lines(), board.neighbours());
        self.reset(frame);
        queue.reset(metric.has_fractions());
        let (places, points) = (&mut self.places[..neighbours.len()], &mut self.points);
        let goal_bits = std::array::from_fn(|index| lanes.bit(Direction::new(index), to));
        let mut search = Search {
            places,
            points,
            queue,
            frame,
            lanes,
            neighbours,
            metric,
            goal: to,
            goal_bits,
            bound: limit.0,
            parent: 0,
            reach: 0,
        };
        search.offer(from, 0, &ALL_RAYS);

        while let Some((key, place)) = search.queue.pop() {
            let point = &mut search.points[place];
            let (pos, cost, rays) = (point.pos(), point.cost, point.rays & !point.followed);
            if pos == to {
                return Some(Cost(cost));
            }
            point.followed = point.rays;
            (search.parent, search.reach) = (place as u32, (key / ONE) as usize);
            for direction in Direction::each(rays) {
                // Each arm compiles to a copy with its direction folded in.
                match direction.index() {
                    0 => search.follow_straight(pos, cost, Direction::new(0)),
                    1 => search.follow_straight(pos, cost, Direction::new(1)),
                    2 => search.follow_straight(pos, cost, Direction::new(2)),
                    3 => search.follow_straight(pos, cost, Direction::new(3)),
                    4 => search.follow_diagonal(pos, cost, Direction::new(4)),
                    5 => search.follow_diagonal(pos, cost, Direction::new(5)),
                    6 => search.follow_diagonal(pos, cost, Direction::new(6)),
                    _ => search.follow_diagonal(pos, cost, Direction::new(7)),
                }
            }
        }
        None
    }

    fn reset(&mut self, frame: CellIndex) {
        for point in self.points.drain(..) {
            self.places[point.cell as usize] = 0;
        }
        self.points.push(Point {
            cost: u64::MAX,
            ..Point::default()
        });
        frame.fit(&mut self.places);
    }

    /// The cells of the path that [`JumpPoints::distance`] found, from `goal` back to the start.
    pub fn retrace(&self, frame: CellIndex, goal: Pos) -> impl Iterator<Item = Pos> {
        let mut corner = &self.points[self.places[frame.cell(goal)] as usize];
        std::iter::successors(Some(goal), move |&pos| {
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
    queue: &'a mut Buckets,
    frame: CellIndex,
    lanes: &'a ScanLines,
    neighbours: &'a [u8],
    metric: Metric,
    goal: Pos,
    /// Where each string of `lanes` keeps the goal.
    goal_bits: [usize; 4],
    /// No path that costs more is of use.
    bound: u64,
    /// The point whose rays are being followed.
    parent: u32,
    /// A straight ray is cut short once it is longer than this.
    reach: usize,
}

impl Search<'_> {
    #[inline(always)]
    fn follow_straight(&mut self, from: Pos, cost: u64, direction: Direction) {
        let start = self.lanes.bit(direction, from);
        let (length, ends_open) = scan(self.lanes, direction, start, self.reach);
        let to_goal = self.goal_bits[direction.index() % 4].wrapping_sub(start);
        if ends_open || to_goal < length {
            let length = length.min(to_goal);
            self.offer(
                direction.walk(from, length),
                cost + length as u64 * ONE,
                &RAYS[direction.index()],
            );
        }
    }

    #[inline(always)]
    fn follow_diagonal(&mut self, mut pos: Pos, mut cost: u64, direction: Direction) {
        let ((dx, dy), [side, other_side]) = (direction.delta(), direction.sides());
        let across = (self.goal.x as isize - pos.x as isize) * dx;
        let down = (self.goal.y as isize - pos.y as isize) * dy;
        let meets_goal = across == down && across > 0;
        let mut steps_left = across.min(down).max(0) as usize + if meets_goal { 0 } else { STRAY };
        loop {
            (pos, cost, steps_left) = (
                direction.walk(pos, 1),
                cost + self.metric.diagonal,
                steps_left - 1,
            );
            let cell = self.frame.cell(pos);
            if self.points[self.places[cell] as usize].cost < cost {
                return;
            }
            if steps_left == 0 {
                return self.offer(pos, cost, &RAYS[direction.index()]);
            }
            self.follow_straight(pos, cost, side);
            self.follow_straight(pos, cost, other_side);
            let needed = side.bit() | other_side.bit() | direction.bit();
            if self.neighbours[cell] & needed != needed {
                return;
            }
        }
    }

    /// Queues the rays that leave `pos`, unless it has a better cost or has had them.
    #[inline(always)]
    fn offer(&mut self, pos: Pos, cost: u64, rays_by_neighbours: &[u8; 256]) {
        let cell = self.frame.cell(pos);
        let (mut place, key) = (
            self.places[cell] as usize,
            cost + self.metric.between(pos, self.goal),
        );
        let known = &mut self.points[place];
        if cost > known.cost || key > self.bound {
            return;
        }
        let rays = rays_by_neighbours[usize::from(self.neighbours[cell])];
        let point = Point {
            cell: cell as u32,
            x: pos.x as u32,
            y: pos.y as u32,
            parent: self.parent,
            cost,
            rays,
            followed: 0,
        };
        if place == 0 {
            place = self.points.len();
            self.places[cell] = place as u32;
            self.points.push(point);
        } else if cost < known.cost {
            *known = point;
        } else {
            let is_queued = known.rays != known.followed;
            known.rays |= rays;
            if is_queued || known.rays == known.followed {
                return;
            }
        }
        if pos == self.goal {
            self.bound = cost;
        }
        self.queue.push(key, place);
    }
}

//! Jump point search, for eight-way moves of uniform cost that cut no corner.
//!
//! Among equally short paths, one takes its diagonals as early as it can. It runs
//! in rays, and leaves a straight ray only just past a wall's end, at a *jump
//! point*. So A* needs to queue only those, and finds them by scanning
//! [`Lanes`] a word at a time (Harabor and Grastien's method).
//!
//! Two things differ from the textbook. Rays are cut short when they stray from
//! the goal, and queued to go on later, so that a short query does not scan a
//! whole open map. And a cell reached equally cheaply from two directions follows
//! the rays of both, which keeps the search exact when a diagonal costs just 1.

use std::cmp::Ordering;

use super::buckets::Buckets;
use super::cost::ONE;
use super::labels::{Label, Labels, Priced};
use super::rules::Metric;
use super::{Cost, Moves};
use crate::grid::direction::Direction;
use crate::grid::frame::Frame;
use crate::grid::lanes::{Lanes, Window};
use crate::{Board, Pos};

/// How far a diagonal ray's estimate may rise before it is cut short.
const STRAY: u64 = 4 * ONE;

/// The cost between two open cells, if no more than `limit`.
pub fn distance(
    labels: Priced<'_>,
    queue: &mut Buckets,
    board: &Board,
    metric: Metric,
    from: Pos,
    to: Pos,
    limit: Cost,
) -> Option<Cost> {
    let (frame, lanes, neighbours) = (board.frame(), board.lanes(), board.neighbours());
    queue.reset(metric.has_fractions());
    let goal_bits = std::array::from_fn(|index| lanes.bit(Direction::new(index), to));
    let mut search = Jumps {
        frame,
        labels,
        queue,
        lanes,
        neighbours,
        metric,
        goal: to,
        goal_bits,
        bound: limit.0,
        parent: frame.cell(from) as u32,
        key: 0,
    };
    search.offer(from, 0, &ALL_RAYS);

    while let Some((key, cell)) = search.queue.pop() {
        let (pos, label) = (frame.pos(cell), search.labels.get(cell));
        let cost = label.cost;
        if pos == to {
            return Some(Cost(cost));
        }
        (search.parent, search.key) = (cell as u32, key);
        search.labels.set(
            cell,
            Label {
                followed: label.ways,
                ..label
            },
        );
        for direction in Direction::each(label.ways & !label.followed) {
            if direction.is_diagonal() {
                search.follow_diagonal(pos, cost, direction);
            } else {
                search.follow_straight(pos, cost, direction);
            }
        }
    }
    None
}

/// The cells of the path that [`distance`] found, from `goal` back to the start.
pub fn trace(labels: &Labels, goal: Pos) -> impl Iterator<Item = Pos> {
    let mut parent = goal;
    std::iter::successors(Some(goal), move |&pos| {
        if pos == parent {
            parent = labels
                .frame
                .pos(labels.get(labels.frame.cell(pos)).link as usize);
        }
        // A jump is diagonal and then straight, so backward the longer axis moves first.
        let (dx, dy) = pos.span(parent);
        let toward = |from: usize, to: usize, moves: bool| match from.cmp(&to) {
            Ordering::Less if moves => from + 1,
            Ordering::Greater if moves => from - 1,
            _ => from,
        };
        (pos != parent).then(|| {
            Pos::new(
                toward(pos.x, parent.x, dx >= dy),
                toward(pos.y, parent.y, dy >= dx),
            )
        })
    })
}

struct Jumps<'a> {
    frame: Frame,
    labels: Priced<'a>,
    queue: &'a mut Buckets,
    lanes: &'a Lanes,
    neighbours: &'a [u8],
    metric: Metric,
    goal: Pos,
    /// Where each string of `lanes` keeps the goal.
    goal_bits: [usize; 4],
    /// No path that costs more is of use.
    bound: u64,
    /// The cell whose rays are being followed, and its key.
    parent: u32,
    key: u64,
}

impl Jumps<'_> {
    #[inline(always)]
    fn follow_straight(&mut self, from: Pos, cost: u64, direction: Direction) {
        let start = self.lanes.bit(direction, from);
        let to_goal = self.goal_bits[direction.index() % 4].wrapping_sub(start);
        let mut length = 0;
        let ends_open = loop {
            let window = self.lanes.window(direction, start + length);
            let run = first_stop(&window);
            length += run;
            let is_open = window.lane >> run & 1 == 1;
            if run < Window::CELLS - 1
                || !is_open
                || opens_aside(&window) >> run & 1 == 1
                || length as u64 * ONE > self.key
            {
                break is_open;
            }
        };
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
        let rays_by_neighbours = &RAYS[direction.index()];
        loop {
            (pos, cost) = (direction.walk(pos, 1), cost + self.metric.diagonal);
            if pos == self.goal || cost + self.metric.between(pos, self.goal) > self.key + STRAY {
                return self.offer(pos, cost, rays_by_neighbours);
            }
            let rays = rays_by_neighbours[usize::from(self.neighbours[self.frame.cell(pos)])];
            for side in direction.sides() {
                if rays & side.bit() != 0 {
                    self.follow_straight(pos, cost, side);
                }
            }
            if rays & direction.bit() == 0 {
                return;
            }
        }
    }

    /// Queues the rays that leave `pos`, unless it has a better cost or has had them.
    #[inline(always)]
    fn offer(&mut self, pos: Pos, cost: u64, rays_by_neighbours: &[u8; 256]) {
        let cell = self.frame.cell(pos);
        let (key, known) = (
            cost + self.metric.between(pos, self.goal),
            self.labels.get(cell),
        );
        if cost > known.cost || key > self.bound {
            return;
        }
        let rays = rays_by_neighbours[usize::from(self.neighbours[cell])];
        if cost < known.cost {
            self.labels.set(cell, Label::new(cost, self.parent, rays));
        } else {
            self.labels.set(
                cell,
                Label {
                    ways: known.ways | rays,
                    ..known
                },
            );
            let is_queued = known.ways != known.followed;
            if is_queued || rays & !known.ways == 0 {
                return;
            }
        }
        if pos == self.goal {
            self.bound = cost;
        }
        self.queue.push(key, cell);
    }
}

/// The cells with an open side cell just past a wall's end.
///
/// ```text
/// side    .##..#.
/// lane    >......
/// result  ...^..^
/// ```
#[inline(always)]
fn opens_aside(window: &Window) -> u64 {
    let [left, right] = window.sides;
    (left & !(left << 1) | right & !(right << 1)) & !1
}

/// The steps to the first wall or jump point, or else to the window's last cell.
#[inline(always)]
fn first_stop(window: &Window) -> usize {
    (opens_aside(window) | !window.lane | 1 << (Window::CELLS - 1)).trailing_zeros() as usize
}

/// The rays that leave the start, by its open neighbours.
static ALL_RAYS: [u8; 256] = *Moves::Eight.table();

/// The rays that leave a cell, by the direction it was entered in and its open neighbours.
static RAYS: [[u8; 256]; 8] = {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        table[index / 256][index % 256] = rays(Direction::new(index / 256), index as u8);
        index += 1;
    }
    table
};

const fn rays(entered: Direction, open: u8) -> u8 {
    let mut rays = entered.bit();
    if entered.is_diagonal() {
        rays |= entered.sides()[0].bit() | entered.sides()[1].bit();
    } else {
        // A wall diagonally behind kept any earlier cell from turning to that side.
        let ahead = entered.index();
        let (right, left) = ((ahead + 1) % 4, (ahead + 3) % 4);
        if open & 1 << (4 + right) == 0 {
            rays |= 1 << right | 1 << (4 + ahead);
        }
        if open & 1 << (4 + (ahead + 2) % 4) == 0 {
            rays |= 1 << left | 1 << (4 + left);
        }
    }
    rays & Moves::Eight.allowed(open)
}

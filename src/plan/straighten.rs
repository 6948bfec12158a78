//! Making a cheapest path follow straight lines, by string pulling.
//!
//! From each waypoint, look for the farthest cell of the path that a straight line can replace the
//! path to, and put that line in. The search gallops and then bisects, so a line of `n` cells
//! takes time `n log n` at worst.
//!
//! One pass leaves its waypoints a little past the corners that they lead round. A second pass,
//! from the other end, draws them back.

use std::cmp::Ordering;

use crate::answer::Path;
use crate::engine::{Pricing, Walker};
use crate::geometry::{Direction, Line, Moves, Pos};

/// Whether the leg with this number may pass through a cell that it did not before.
pub type MayPass<'a> = &'a dyn Fn(usize, Pos) -> bool;

#[derive(Default)]
pub struct Straightener {
    /// The cells of one leg of the path.
    marks: Vec<Mark>,
    waypoints: Vec<Pos>,
    second_waypoints: Vec<Pos>,
    spare: Option<Path>,
}

/// A cell of a leg, and what the leg has cost up to there.
#[derive(Clone, Copy)]
struct Mark {
    pos: Pos,
    cost: u64,
}

impl Straightener {
    /// Straightens each leg of `path`, if the walker asks for that. Lines are drawn over squares,
    /// so a path over hexagons stays as it is.
    pub fn apply(&mut self, walker: &Walker<'_>, path: &mut Path, may_pass: Option<MayPass<'_>>) {
        if !walker.is_straight || walker.moves.is_hexagonal() {
            return;
        }
        let straight = self.spare.get_or_insert_with(Path::unstarted);
        straight.begin(path.start());
        for (number, cells) in path.legs().enumerate() {
            let leg = Leg {
                walker,
                may_pass,
                number,
            };
            let steps = cells
                .windows(2)
                .map(|pair| Direction::toward(pair[0], pair[1]));
            leg.measure(cells[0], steps, &mut self.marks);
            leg.pull_from_start(&self.marks, &mut self.waypoints);
            if self.waypoints.len() > 2 {
                let lines = self
                    .waypoints
                    .windows(2)
                    .map(|ends| Line::new(ends[0], ends[1]));
                leg.measure(
                    cells[0],
                    lines.flat_map(|line| line.steps(walker.moves)),
                    &mut self.marks,
                );
                leg.pull_from_end(&self.marks, &mut self.second_waypoints);
                if self.second_waypoints.len() <= self.waypoints.len() {
                    self.waypoints.clone_from(&self.second_waypoints);
                }
            }
            for &waypoint in &self.waypoints[1..] {
                straight.extend_by_line(Line::new(straight.end(), waypoint).steps(walker.moves));
            }
            straight.end_leg();
        }
        straight.pay(path.cost());
        path.copy_from(straight);
    }
}

/// The rules for one leg of a path.
struct Leg<'a> {
    walker: &'a Walker<'a>,
    may_pass: Option<MayPass<'a>>,
    number: usize,
}

impl Leg<'_> {
    /// Lists in `marks` the cells of some legal `steps`.
    fn measure(&self, start: Pos, steps: impl Iterator<Item = Direction>, marks: &mut Vec<Mark>) {
        let mut mark = Mark {
            pos: start,
            cost: 0,
        };
        marks.clear();
        marks.push(mark);
        for direction in steps {
            let next = mark.pos.step(direction);
            let price = self.walker.price(mark.pos, next).unwrap_or(0);
            mark = Mark {
                pos: next,
                cost: mark
                    .cost
                    .saturating_add(self.walker.move_cost(price, direction)),
            };
            marks.push(mark);
        }
    }

    fn pull_from_start(&self, mut marks: &[Mark], waypoints: &mut Vec<Pos>) {
        waypoints.clear();
        waypoints.push(marks[0].pos);
        while marks.len() > 1 {
            marks = &marks[self.longest_line(marks.len() - 1, |steps| [marks[0], marks[steps]])..];
            waypoints.push(marks[0].pos);
        }
    }

    fn pull_from_end(&self, marks: &[Mark], waypoints: &mut Vec<Pos>) {
        let mut last = marks.len() - 1;
        waypoints.clear();
        waypoints.push(marks[last].pos);
        while last > 0 {
            last -= self.longest_line(last, |steps| [marks[last - steps], marks[last]]);
            waypoints.push(marks[last].pos);
        }
        waypoints.reverse();
    }

    /// How many steps, up to `most`, one line can replace. `ends_of` gives the ends of so many.
    fn longest_line(&self, most: usize, ends_of: impl Fn(usize) -> [Mark; 2]) -> usize {
        // On even ground, a line can only replace a part that has no detour. That is quick to test.
        let has_no_detour = |[from, to]: [Mark; 2]| {
            self.walker.pricing != Pricing::Uniform
                || self.walker.least_cost(from.pos, to.pos) == to.cost - from.cost
        };
        let most = farthest(most, |steps| has_no_detour(ends_of(steps)));
        farthest(most, |steps| {
            let [from, to] = ends_of(steps);
            self.can_join(from.pos, to.pos, to.cost - from.cost)
        })
    }

    /// Whether a line can be walked for no more than `cost`, both cell by cell and as the crow flies.
    fn can_join(&self, from: Pos, to: Pos, cost: u64) -> bool {
        let walker = self.walker;
        let Some(dearest) = self.dearest_step(from, to, cost) else {
            return false;
        };
        // `Moves::Eight` cuts no corners, so if its steps are legal, all that the line touches is open.
        let is_clear = walker.moves == Moves::Eight || walker.board.is_clear(from, to);
        let may_cross_any = walker.pricing == Pricing::Uniform && self.may_pass.is_none();
        let may_cross = |(pos, side)| self.price(pos, side).is_some_and(|price| price <= dearest);
        is_clear && (may_cross_any || crossed_sides(from, to, walker.moves).all(may_cross))
    }

    /// The dearest price among the steps of a line, if they are legal and cost no more than `cost`.
    fn dearest_step(&self, from: Pos, to: Pos, mut cost: u64) -> Option<u32> {
        let walker = self.walker;
        let mut pos = from;
        let mut dearest = 0;
        for direction in Line::new(from, to).steps(walker.moves) {
            if walker.exits(pos) & direction.bit() == 0 {
                return None;
            }
            // The line's end is on the path already, and may hold the key that the leg is for.
            let next = pos.step(direction);
            let price = if next == to {
                walker.price(pos, next)
            } else {
                self.price(pos, next)
            }?;
            cost = cost.checked_sub(walker.move_cost(price, direction))?;
            dearest = dearest.max(price);
            pos = next;
        }
        Some(dearest)
    }

    /// The price of a move into a cell that is new to the leg, if it may be made.
    fn price(&self, from: Pos, to: Pos) -> Option<u32> {
        let may_pass = self
            .may_pass
            .is_none_or(|may_pass| may_pass(self.number, to));
        may_pass.then(|| self.walker.price(from, to))?
    }
}

/// The cells that a line passes through the inside of, but that its steps skip. Each is given as
/// the cell that the line comes from, and then the skipped cell.
///
/// ```text
/// S a .      The steps from S to E are S, a, E, but the line also passes through b.
/// . b E
/// ```
fn crossed_sides(from: Pos, to: Pos, moves: Moves) -> impl Iterator<Item = (Pos, Pos)> {
    let (dx, dy) = from.span(to);
    let mut next = from;
    Line::new(from, to)
        .steps(moves)
        .filter_map(move |direction| {
            let pos = next;
            next = pos.step(direction);
            // A diagonal step passes a corner. Compare the slope to that corner with the line's.
            let (x, y) = from.span(pos);
            let to_corner = (2 * y + 1) as u64 * dx as u64;
            match to_corner.cmp(&((2 * x + 1) as u64 * dy as u64)) {
                _ if !direction.is_diagonal() => None,
                Ordering::Greater => Some((pos, Pos::new(next.x, pos.y))),
                Ordering::Less => Some((pos, Pos::new(pos.x, next.y))),
                Ordering::Equal => None,
            }
        })
}

/// A count from 1 to `most` that `holds`, and whose successor does not. A count of 1 always holds.
fn farthest(most: usize, holds: impl Fn(usize) -> bool) -> usize {
    let mut good = 1;
    let mut bad = most + 1;
    while good + 1 < bad {
        let count = if bad > most {
            (4 * good).min(most)
        } else {
            good.midpoint(bad)
        };
        if holds(count) {
            good = count;
        } else {
            bad = count;
        }
    }
    good
}

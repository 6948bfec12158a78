//! Making a cheapest path follow straight lines, by string pulling.
//!
//! From each waypoint, look for the farthest cell of the path to which a straight line is in
//! sight, is legal and costs no more, and put that line in the place of the cells between. The
//! search gallops and then bisects, so a line of `n` cells takes time `n log n` at worst.
//!
//! One pass leaves its waypoints a little past the corners that they lead round. A second pass,
//! from the other end, draws them back.

use super::{Pricing, Walker};
use crate::answer::Path;
use crate::grid::{Direction, Line, Moves, Pos};

/// The scratch for straightening.
#[derive(Default)]
pub struct Straightener {
    /// One leg of the path, with the cost so far at each cell.
    leg: Vec<(Pos, u64)>,
    /// The ends of its lines, as places in `leg`.
    corners: Vec<usize>,
    waypoints: Vec<Pos>,
    spare: Option<Path>,
}

impl Straightener {
    /// Straightens each leg of `path`, if the walker asks for that. `is_open` says whether a
    /// leg may pass through a cell that it did not before.
    pub fn apply(
        &mut self,
        walker: &Walker<'_>,
        path: &mut Path,
        is_open: Option<&dyn Fn(usize, Pos) -> bool>,
    ) {
        if !walker.is_straight {
            return;
        }
        let straight = self.spare.get_or_insert_with(Path::unstarted);
        straight.begin(path.start());
        for (number, cells) in path.legs().enumerate() {
            let puller = Puller {
                walker,
                is_open,
                number,
            };
            puller.measure(
                cells[0],
                cells
                    .windows(2)
                    .map(|pair| Direction::toward(pair[0], pair[1])),
                &mut self.leg,
            );
            puller.pull(&self.leg, false, &mut self.corners);
            self.waypoints.clear();
            self.waypoints
                .extend(self.corners.iter().map(|&place| self.leg[place].0));
            if self.waypoints.len() > 2 {
                let steps = self
                    .waypoints
                    .windows(2)
                    .flat_map(|ends| Line::new(ends[0], ends[1]).steps(walker.moves));
                puller.measure(cells[0], steps, &mut self.leg);
                puller.pull(&self.leg, true, &mut self.corners);
                if self.corners.len() <= self.waypoints.len() {
                    self.waypoints.clear();
                    self.waypoints
                        .extend(self.corners.iter().rev().map(|&place| self.leg[place].0));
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

struct Puller<'a> {
    walker: &'a Walker<'a>,
    is_open: Option<&'a dyn Fn(usize, Pos) -> bool>,
    /// The number of the leg.
    number: usize,
}

impl Puller<'_> {
    /// Lists in `leg` the cells of some legal `steps`, with their costs.
    fn measure(
        &self,
        start: Pos,
        steps: impl Iterator<Item = Direction>,
        leg: &mut Vec<(Pos, u64)>,
    ) {
        let (mut pos, mut cost) = (start, 0_u64);
        leg.clear();
        leg.push((pos, cost));
        for direction in steps {
            cost = cost.saturating_add(self.walker.move_cost(pos, direction).unwrap_or(0));
            pos = pos.step(direction);
            leg.push((pos, cost));
        }
    }

    /// Lists in `corners` the ends of the lines that replace a leg, from its start or `backward`.
    fn pull(&self, leg: &[(Pos, u64)], backward: bool, corners: &mut Vec<usize>) {
        let last = leg.len() - 1;
        let mut done = 0;
        corners.clear();
        corners.push(if backward { last } else { 0 });
        while done < last {
            let ends = |count: usize| {
                if backward {
                    (leg[last - done - count], leg[last - done])
                } else {
                    (leg[done], leg[done + count])
                }
            };
            let most = farthest(last - done, |count| self.is_direct(ends(count)));
            done += farthest(most, |count| self.can_join(ends(count)));
            corners.push(if backward { last - done } else { done });
        }
    }

    /// A quick test that is false only if no line between two cells can cost the same as the path.
    #[inline]
    fn is_direct(&self, ((from, before), (to, after)): ((Pos, u64), (Pos, u64))) -> bool {
        let line_cost = || {
            self.walker
                .metric()
                .across(from.span(to))
                .saturating_mul(self.walker.cheapest.into())
        };
        self.walker.pricing != Pricing::Uniform || line_cost() == after - before
    }

    #[inline]
    fn can_join(&self, ((from, before), (to, after)): ((Pos, u64), (Pos, u64))) -> bool {
        let (walker, mut pos, mut left) = (self.walker, from, after - before);
        for direction in Line::new(from, to).steps(walker.moves) {
            if walker.exits(pos) & direction.bit() == 0 {
                return false;
            }
            let Some(rest) = walker
                .move_cost(pos, direction)
                .and_then(|cost| left.checked_sub(cost))
            else {
                return false;
            };
            (pos, left) = (pos.step(direction), rest);
            if self
                .is_open
                .is_some_and(|is_open| pos != to && !is_open(self.number, pos))
            {
                return false;
            }
        }
        // Steps that cut no corner have every cell that the line touches open beside them.
        walker.moves == Moves::Eight || walker.board.is_clear(from, to)
    }
}

/// A count from 1 to `most` that `holds`, and whose successor does not. A count of 1 always holds.
#[inline]
fn farthest(most: usize, holds: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad) = (1, most + 1);
    while good + 1 < bad {
        let count = if bad > most {
            (4 * good).min(most)
        } else {
            good.midpoint(bad)
        };
        if holds(count) {
            good = count
        } else {
            bad = count
        }
    }
    good
}

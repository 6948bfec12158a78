//! Making a cheapest path follow straight lines, by string pulling.
//!
//! From each waypoint, look for the farthest cell of the path that a straight line can replace the
//! path to, and put that line in. The search gallops and then bisects, so a line of `n` cells
//! takes time `n log n` at worst.
//!
//! One pass leaves its waypoints a little past the corners that they lead round. A second pass,
//! from the other end, draws them back. A path is treated in parts, which end at each stop, link and
//! seam. Where it can, a leg first moves its crossing of a seam to where its straight line crosses.

use super::leg::{Leg, MayPass};
use crate::answer::{Cause, Path};
use crate::engine::{Engines, Graph, Pricing, Walker};
use crate::geometry::{Direction, Line, Pos, Tie};

/// The [work](crate::engine::Meter) for each step of a path.
const STEP_WORK: u64 = 8;
/// A run of this many steps in one direction is tried as a line before any shorter one.
const LONG_RUN: usize = 8;

pub struct Straightener {
    /// The cells of one part of the path.
    marks: Vec<Mark>,
    lines: Vec<Segment>,
    second_lines: Vec<Segment>,
    hugging: Path,
    round_seams: Vec<Pos>,
    straight: Path,
}

/// A cell of a part, and what the part has cost up to there.
#[derive(Clone, Copy)]
struct Mark {
    pos: Pos,
    cost: u64,
}

#[derive(Clone, Copy)]
struct Segment {
    from: Pos,
    to: Pos,
    tie: Tie,
}

impl Segment {
    fn cells(self, walker: &Walker<'_>) -> impl Iterator<Item = Pos> + use<> {
        Line::new(walker.moves, self.from, self.to).cells(self.tie)
    }
}

impl Default for Straightener {
    fn default() -> Straightener {
        Straightener {
            marks: Vec::new(),
            lines: Vec::new(),
            second_lines: Vec::new(),
            hugging: Path::unstarted(),
            round_seams: Vec::new(),
            straight: Path::unstarted(),
        }
    }
}

impl Straightener {
    /// Straightens `path`, if the walker asks for that. It fails only for lack of budget.
    pub fn apply(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        path: &mut Path,
        may_pass: Option<MayPass<'_>>,
    ) -> Result<(), Cause> {
        if !walker.is_straight {
            return Ok(());
        }
        engines.budget.spend(STEP_WORK * path.steps() as u64)?;
        self.straight.begin(path.start(), path.tiling);
        let mut start = 0;
        for (number, cells) in path.legs().enumerate() {
            let leg = Leg::new(walker, may_pass, number);
            let steps = start..start + cells.len() - 1;
            if steps.clone().any(|step| path.jumps_after(step)) {
                self.add_jumping_leg(engines, &leg, cells, &|step| path.is_link(start + step))?;
            } else {
                self.add_part(engines, &leg, cells)?;
            }
            self.straight.end_leg();
            start = steps.end;
        }
        self.straight.pay(path.cost());
        path.copy_from(&self.straight);
        Ok(())
    }

    /// Adds the lines that replace a leg with links or seams. `is_link` is asked by a move's number.
    fn add_jumping_leg(
        &mut self,
        engines: &mut Engines,
        leg: &Leg<'_>,
        cells: &[Pos],
        is_link: &dyn Fn(usize) -> bool,
    ) -> Result<(), Cause> {
        let first = Mark {
            pos: cells[0],
            cost: 0,
        };
        let last = Mark {
            pos: cells[cells.len() - 1],
            cost: Graph::new(leg.walker)
                .walk_cost(cells)
                .unwrap_or_default()
                .0,
        };
        if self.add_one_line(engines, leg, first, last)? {
            return Ok(());
        }
        let mut line = std::mem::take(&mut self.round_seams);
        let is_line = leg.round_seams(first.pos, last.pos, last.cost, &mut line);
        let cells = if is_line { &line } else { cells };
        let mut start = 0;
        for (step, ends) in cells.windows(2).enumerate() {
            let is_link = !is_line && is_link(step);
            if is_link || Direction::between(ends[0], ends[1]).is_none() {
                self.add_part(engines, leg, &cells[start..=step])?;
                self.straight
                    .extend_to_waypoint(ends.iter().copied(), is_link);
                start = step + 1;
            }
        }
        self.add_part(engines, leg, &cells[start..])?;
        self.round_seams = line;
        Ok(())
    }

    /// Adds one line in place of the walk between two marks, and says whether there is such a line.
    fn add_one_line(
        &mut self,
        engines: &mut Engines,
        leg: &Leg<'_>,
        first: Mark,
        last: Mark,
    ) -> Result<bool, Cause> {
        if let Some(line) = join(leg, first, last) {
            self.straight
                .extend_to_waypoint(line.cells(leg.walker), false);
        } else if leg.hug(engines, first.pos, last.pos, last.cost, &mut self.hugging)? {
            self.straight
                .extend_to_waypoint(self.hugging.positions().iter().copied(), false);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Adds the lines that replace some `cells`, between which there are only plain steps.
    fn add_part(
        &mut self,
        engines: &mut Engines,
        leg: &Leg<'_>,
        cells: &[Pos],
    ) -> Result<(), Cause> {
        let walker = leg.walker;
        measure(leg, cells.iter().copied(), &mut self.marks);
        let [first, last] = [self.marks[0], self.marks[cells.len() - 1]];
        // Pulling can miss that one line would do, so that is tried first.
        if cells.len() == 1 || self.add_one_line(engines, leg, first, last)? {
            return Ok(());
        }
        pull(
            leg,
            &self.marks,
            |marks, steps| [marks[0], marks[steps]],
            &mut self.lines,
        );
        // Long lines along rows and columns, as in a corridor, bend right at their corners already.
        let is_run = |line: &Segment| line.from.x == line.to.x || line.from.y == line.to.y;
        if cells.len() < LONG_RUN * self.lines.len() || !self.lines.iter().all(is_run) {
            self.draw_back(leg, first.pos);
        }
        for line in &self.lines {
            self.straight.extend_to_waypoint(line.cells(walker), false);
        }
        Ok(())
    }

    /// Pulls the lines that lead from a `start` again, from their other end.
    fn draw_back(&mut self, leg: &Leg<'_>, start: Pos) {
        let pulled = self
            .lines
            .iter()
            .flat_map(|line| line.cells(leg.walker).skip(1));
        measure(leg, std::iter::once(start).chain(pulled), &mut self.marks);
        self.marks.reverse();
        pull(
            leg,
            &self.marks,
            |marks, steps| [marks[steps], marks[0]],
            &mut self.second_lines,
        );
        if self.second_lines.len() <= self.lines.len() {
            self.lines.clear();
            self.lines.extend(self.second_lines.iter().rev());
        }
    }
}

/// Lists in `marks` the `cells` of some legal steps.
fn measure(leg: &Leg<'_>, cells: impl Iterator<Item = Pos>, marks: &mut Vec<Mark>) {
    let mut cells = cells.peekable();
    let (mut last, mut cost) = (cells.peek().copied().unwrap_or_default(), 0);
    marks.clear();
    marks.extend(cells.map(|pos| {
        cost = leg
            .step(cost, last, pos)
            .map_or(cost, |stepped| stepped.total);
        last = pos;
        Mark { pos, cost }
    }));
}

/// Covers the `marks` with lines from the first on, each as long as it can be. `ends_of` gives the
/// ends of the first so many steps of some marks, in the order in which they are walked.
fn pull(
    leg: &Leg<'_>,
    mut marks: &[Mark],
    ends_of: fn(&[Mark], usize) -> [Mark; 2],
    lines: &mut Vec<Segment>,
) {
    lines.clear();
    while marks.len() > 1 {
        let [from, to] = ends_of(marks, 1).map(|mark| mark.pos);
        let mut line = Segment {
            from,
            to,
            tie: Tie::Late,
        };
        let most = farthest(1, marks.len() - 1, |steps| {
            let [from, to] = ends_of(marks, steps);
            !has_detour(leg.walker, from, to)
        });
        let mut holds = |steps| {
            let [from, to] = ends_of(marks, steps);
            join(leg, from, to).map(|longer| line = longer).is_some()
        };
        // A long run in one direction is mostly a line as it is, and in a corridor no more is.
        let heading = |pair: &[Mark]| Direction::toward(pair[0].pos, pair[1].pos);
        let run = marks
            .windows(2)
            .take_while(|pair| heading(pair) == heading(marks))
            .count();
        let known = if run >= LONG_RUN && holds(run) {
            run
        } else {
            1
        };
        let steps = farthest(known, most, holds);
        lines.push(line);
        marks = &marks[steps..];
    }
}

/// On even ground, a line can only replace a part that has no detour. That is quick to test.
fn has_detour(walker: &Walker<'_>, from: Mark, to: Mark) -> bool {
    walker.pricing == Pricing::Uniform && walker.least_cost(from.pos, to.pos) < to.cost - from.cost
}

/// The line that can replace the part between two marks, if there is one.
fn join(leg: &Leg<'_>, from: Mark, to: Mark) -> Option<Segment> {
    if has_detour(leg.walker, from, to) {
        return None;
    }
    let tie = leg.tie_for(from.pos, to.pos, to.cost - from.cost)?;
    Some(Segment {
        from: from.pos,
        to: to.pos,
        tie,
    })
}

/// A count up to `most` that `holds`, and whose successor does not. It starts from one that is
/// `known` to hold.
fn farthest(known: usize, most: usize, mut holds: impl FnMut(usize) -> bool) -> usize {
    let mut good = known;
    let mut bad = most + 1;
    while good + 1 < bad {
        let count = if bad > most {
            (good + 3 * (good - known + 1)).min(most)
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

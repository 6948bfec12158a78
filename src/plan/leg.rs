//! Whether a walker can follow a straight line, both cell by cell and as the crow flies.

use crate::answer::{Cause, Path};
use crate::board::{MoveTable, Travel};
use crate::engine::{Engines, Pricing, Walker};
use crate::geometry::{Direction, Line, Moves, Pos, Tie};
use crate::rules::Cost;

/// Whether the leg with this number may pass through a cell that it did not before.
pub type MayPass<'a> = &'a dyn Fn(usize, Pos) -> bool;

/// The rules for one leg of a path.
pub struct Leg<'a> {
    pub walker: &'a Walker<'a>,
    moves: MoveTable<'a>,
    may_pass: Option<MayPass<'a>>,
    number: usize,
}

/// The price of a step, and the total after it.
pub struct Stepped {
    price: u32,
    pub total: u64,
}

impl<'a> Leg<'a> {
    pub fn new(walker: &'a Walker<'a>, may_pass: Option<MayPass<'a>>, number: usize) -> Leg<'a> {
        Leg {
            walker,
            moves: walker.move_table(Travel::Forward),
            may_pass,
            number,
        }
    }

    /// A `total`, and then the step between two cells, if the rules allow it.
    #[inline(always)]
    pub fn step(&self, total: u64, from: Pos, to: Pos) -> Option<Stepped> {
        let step = self.moves.step(from, to)?;
        let price = self
            .walker
            .price(self.moves.index.cell(from), step, Travel::Forward)?;
        let total = self.walker.prices.add(total, price, step.way);
        Some(Stepped { price, total })
    }

    /// Which of the two nearest lines between two cells can be walked for no more than `cost`.
    pub fn tie_for(&self, from: Pos, to: Pos, cost: u64) -> Option<Tie> {
        let line = Line::new(self.walker.moves, from, to);
        line.ties().find(|&tie| {
            let dearest = self.dearest_step(line.cells(tie), to, cost);
            dearest.is_some_and(|dearest| self.can_fly(from, to, dearest))
        })
    }

    /// Looks for any other walk for this `cost` that [hugs](Line::hugs) the line, and puts it in `path`.
    pub fn hug(
        &self,
        engines: &mut Engines,
        from: Pos,
        to: Pos,
        cost: u64,
        path: &mut Path,
    ) -> Result<bool, Cause> {
        let walker = self.walker;
        let line = self.crow_line(from, to);
        if !walker.board.clears(line) {
            return Ok(false);
        }
        let within_band = |here: Pos, there: Pos| {
            let is_step = Direction::between(here, there).is_some() && line.hugs(there);
            Some(is_step.then(|| self.new_step(0, here, there, to))??.price)
        };
        let hugger = Walker {
            closure: Some(&within_band),
            pricing: Pricing::Arbitrary,
            ..walker.limited_to(Cost(cost))
        };
        path.begin(from, walker.moves.tiling());
        match engines.path(&hugger, from, to, Some(path)) {
            Err(Cause::OverBudget) => Err(Cause::OverBudget),
            Err(_) => Ok(false),
            Ok(_) => {
                let dearest = self.dearest_step(path.positions().iter().copied(), to, cost);
                Ok(dearest.is_some_and(|dearest| self.can_fly(from, to, dearest)))
            }
        }
    }

    /// Looks for a nearest line the shorter way round that can be walked for no more than `cost`,
    /// and puts it in `cells`.
    pub fn round_seams(&self, from: Pos, to: Pos, cost: u64, cells: &mut Vec<Pos>) -> bool {
        // Keys and doors are not looked at here.
        if self.may_pass.is_some() {
            return false;
        }
        let Walker { board, moves, .. } = *self.walker;
        let surface = board.surface().fitted_to(moves.tiling());
        surface.nearest_images(moves.tiling(), from, to).any(|end| {
            let line = Line::new(moves, from, end);
            line.ties().any(|tie| {
                cells.clear();
                cells.extend(line.cells(tie).map(|pos| surface.wrapped(pos)));
                let step = |total, ends: &[Pos]| Some(self.step(total, ends[0], ends[1])?.total);
                cells
                    .windows(2)
                    .try_fold(0, step)
                    .is_some_and(|total| total <= cost)
            })
        })
    }

    /// The dearest price among the steps through some `cells`, if they are legal and cost no more than `cost`.
    #[inline]
    fn dearest_step(
        &self,
        mut cells: impl Iterator<Item = Pos>,
        end: Pos,
        cost: u64,
    ) -> Option<u32> {
        let mut pos = cells.next()?;
        let mut total = 0;
        let mut dearest = 0;
        for next in cells {
            let stepped = self
                .new_step(total, pos, next, end)
                .filter(|stepped| stepped.total <= cost)?;
            total = stepped.total;
            dearest = dearest.max(stepped.price);
            pos = next;
        }
        Some(dearest)
    }

    /// Whether the segment is clear, and enters no cell at more than the `dearest` price. Its steps
    /// may skip some of those cells:
    ///
    /// ```text
    /// S a .      The steps from S to E are S, a, E, but the segment also passes through b.
    /// . b E
    /// ```
    fn can_fly(&self, from: Pos, to: Pos, dearest: u32) -> bool {
        let walker = self.walker;
        let line = self.crow_line(from, to);
        let is_even = walker.pricing == Pricing::Uniform && self.may_pass.is_none();
        // `Moves::Eight` cuts no corners, so if its steps are legal, all that the line touches is open.
        // Nor does a line along a row or a column of squares touch more than its steps.
        if is_even {
            let is_along_axis = walker.has_only_walls() && (from.x == to.x || from.y == to.y);
            return walker.moves == Moves::Eight || is_along_axis || walker.board.clears(line);
        }
        // A square's corner may be grazed. Between hexagons, the segment may run along a whole side.
        let is_entered = |&pos: &Pos| line.depth_in(pos) > 0 || walker.moves.is_hexagonal();
        let mut pos = from;
        walker.board.clears(line)
            && line.touched().filter(is_entered).skip(1).all(|next| {
                let last = std::mem::replace(&mut pos, next);
                let is_slanted = walker.moves == Moves::Four && last.manhattan(next) > 1;
                let last = if is_slanted {
                    Pos::new(next.x, last.y)
                } else {
                    last
                };
                self.new_step(0, last, next, to)
                    .is_some_and(|stepped| stepped.price <= dearest)
            })
    }

    fn crow_line(&self, from: Pos, to: Pos) -> Line {
        let is_four_way = self.walker.moves == Moves::Four;
        Line::new(
            if is_four_way {
                Moves::Eight
            } else {
                self.walker.moves
            },
            from,
            to,
        )
    }

    /// A [`step`](Leg::step) that is new to the leg, and so may meet a door. The line's `end` is on the path
    /// already, and may hold the key that the leg is for.
    #[inline(always)]
    fn new_step(&self, total: u64, from: Pos, to: Pos, end: Pos) -> Option<Stepped> {
        let stepped = self.step(total, from, to)?;
        let Some(may_pass) = self.may_pass else {
            return Some(stepped);
        };
        let corners = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        let corners = corners
            .into_iter()
            .filter(|_| self.walker.moves.is_eight_way());
        let mut passed = corners.chain([to]).filter(|&pos| pos != end && pos != from);
        passed
            .all(|pos| may_pass(self.number, pos))
            .then_some(stepped)
    }
}

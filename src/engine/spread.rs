//! What a search outward from some seeds is asked for, and what it gives.

use super::{Estimate, Walker};
use crate::answer::{Hop, Path};
use crate::board::{Move, Travel};
use crate::geometry::{CellSet, Pos};
use crate::labels::{Labels, Offer};
use crate::rules::Cost;

/// A request to write in a table the cost of every cell within the walker's limit.
pub struct Spread<'a, 'cells, 'report> {
    /// They are on open cells, in any order.
    pub seeds: &'a [Offer],
    pub travel: Travel,
    /// With targets the search may end early. Dial's takes them only going forward.
    pub targets: Option<Targets<'cells, 'report>>,
    /// With an estimate, only the cheapest target is wanted, and the search may head for it.
    pub estimate: Option<&'a Estimate<'a>>,
    /// A field keeps every parent of a cell. A path needs one, and among free moves more than
    /// one could lead round in a circle.
    pub keeps_ties: bool,
}

/// The cells that a search reports as it reaches them.
///
/// They come in about the order of their costs. One may come again at a lower cost, and its
/// last report is the right one.
pub struct Targets<'cells, 'report> {
    /// With `None`, every cell is a target.
    pub cells: Option<&'cells CellSet>,
    /// Whether a walk may end on a target but not pass through it, nor start on it.
    pub are_dead_ends: bool,
    /// Takes a target and its cost, and gives the greatest cost that is still of interest.
    pub report: &'report mut dyn FnMut(Pos, Cost) -> Cost,
}

impl<'cells, 'report> Targets<'cells, 'report> {
    /// Every cell is reported.
    pub fn all(report: &'report mut dyn FnMut(Pos, Cost) -> Cost) -> Targets<'cells, 'report> {
        Targets {
            cells: None,
            are_dead_ends: false,
            report,
        }
    }

    pub fn includes(&self, cell: usize) -> bool {
        self.cells.is_none_or(|cells| cells.contains(cell))
    }

    pub fn dead_ends(&self) -> Option<&'cells CellSet> {
        self.cells.filter(|_| self.are_dead_ends)
    }
}

/// The goals of a search for the cheapest one. Of equally cheap ones that it meets, the first in
/// reading order wins.
pub struct Goals<'a> {
    /// With `None`, any cell may be one.
    pub cells: Option<&'a CellSet>,
    /// The last word on each of those that the search reaches.
    pub is_goal: &'a mut dyn FnMut(Pos) -> bool,
    /// The open ones, if they are few enough to be probed for a pocket.
    pub listed: &'a [Pos],
}

/// How a spread ended, if it was not stopped.
#[derive(Clone, Copy)]
pub struct Ending {
    /// If this is false, the limit and the greatest cost have left no cell out.
    pub met_limit: bool,
}

/// What a spread has covered.
pub struct Coverage<'a> {
    pub labels: &'a Labels,
    pub ending: Ending,
    pub(super) walker: &'a Walker<'a>,
    pub(super) travel: Travel,
    pub(super) dead_ends: Option<&'a CellSet>,
}

impl Coverage<'_> {
    /// Extends `path` by the walk between the `origin` of the spread and a `target` whose cost is final.
    pub fn trace(&self, origin: Pos, target: Pos, path: &mut Path) {
        let index = self.labels.index();
        let ground = self.walker.ground(self.travel);
        let start = index.cell(origin);
        let is_dead_end = |cell| self.dead_ends.is_some_and(|cells| cells.contains(cell));
        let back_from = |cell: usize| {
            let mut parents = ground.parents(self.labels, cell);
            // The start may be a dead end. Its own moves are then seeds, and so are far parents.
            let far = parents.far;
            let is_seed = |back: &Move| far.iter().any(|far| far.back.order() == back.order());
            (cell != start).then(|| parents.find(|back| !is_dead_end(back.to) || is_seed(back)))?
        };
        let moves = std::iter::successors(back_from(index.cell(target)), |back| back_from(back.to));
        path.extend_by_hops(target, moves.map(|back| Hop::of(back, index)), self.travel);
        path.pay(Cost(self.labels.cost(index.cell(target))));
    }
}

//! What a search outward from some seeds is asked for, and what it gives.

use super::{Estimate, Walker};
use crate::answer::Path;
use crate::geometry::{CellSet, Direction, Pos};
use crate::labels::{CostTable, Flow, Ground, Seed};
use crate::rules::Cost;

/// A request to write in a table the cost of every cell within the walker's limit.
pub struct Spread<'a, 'cells, 'report> {
    /// They are open, within the limit, and in order of cost.
    pub seeds: &'a [Seed],
    pub flow: Flow,
    /// With targets there is one seed, and the search may end early. Dial's search can only report
    /// targets if the flow is from the seed.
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
    /// Whether a walk may end on a target but not pass through it. It may still start on one.
    pub are_dead_ends: bool,
    /// Takes a target and its cost, and gives the greatest cost that is still of interest.
    pub report: &'report mut dyn FnMut(Pos, Cost) -> Cost,
}

impl Targets<'_, '_> {
    pub fn includes(&self, cell: usize) -> bool {
        self.cells.is_none_or(|cells| cells.contains(cell))
    }
}

/// How a spread ended.
#[derive(Clone, Copy)]
pub struct Ending {
    /// If this is false, the limit and the greatest cost have left no cell out.
    pub met_limit: bool,
}

/// What a spread from one cell has covered.
pub struct Coverage<'a> {
    pub table: &'a CostTable,
    pub ending: Ending,
    ground: Ground<'a>,
    dead_ends: Option<&'a CellSet>,
}

impl<'a> Coverage<'a> {
    pub fn new(
        table: &'a CostTable,
        walker: &Walker<'a>,
        ending: Ending,
        dead_ends: Option<&'a CellSet>,
    ) -> Coverage<'a> {
        Coverage {
            table,
            ending,
            ground: walker.ground(),
            dead_ends,
        }
    }

    /// Extends `path`, which ends where the spread began, to a `goal` whose cost is final.
    pub fn trace(&self, goal: Pos, path: &mut Path) {
        path.extend_reversed(self.way_back(goal, path.end(), Flow::FromSources));
        path.pay(Cost(self.table.cost_in(self.table.index().cell(goal))));
    }

    /// The cells from one whose cost is final back to the `seed` where the spread began.
    pub fn way_back(&self, last: Pos, seed: Pos, flow: Flow) -> impl Iterator<Item = Pos> {
        let index = self.table.index();
        let is_dead_end = move |pos| {
            self.dead_ends
                .is_some_and(|cells| cells.contains(index.cell(pos)))
        };
        std::iter::successors(Some(last), move |&pos| {
            let parents = if pos == seed {
                0
            } else if self.table.has_parents() {
                self.table.parents(index.cell(pos))
            } else {
                self.ground.parents(self.table, flow, index.cell(pos))
            };
            let mut parents = Direction::each(parents).map(|direction| pos.step(direction));
            parents.find(|&parent| parent == seed || !is_dead_end(parent))
        })
    }
}

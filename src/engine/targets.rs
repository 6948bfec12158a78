//! The cells that a spreading search reports when it reaches them.

use crate::grid::layout::CellIndex;
use crate::grid::{CellSet, Pos};
use crate::rules::Cost;

/// What a search does with a target that it has reached.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// It goes on through the cell.
    Pass,
    /// It goes on, but not through the cell. The field's cost for the cell is then not to be read.
    DeadEnd,
    /// It ends, once it has reported every target that costs no more than any reported so far.
    Finish,
}

/// Which cells to report, and the function that gives the verdict on each.
///
/// Targets come in about the order of their costs. One may be reported again, and the
/// cost in its last report is the right one.
pub struct Targets<'a> {
    /// With `None`, every cell is a target.
    pub cells: Option<&'a CellSet>,
    pub report: &'a mut dyn FnMut(Pos, Cost) -> Verdict,
}

impl Targets<'_> {
    #[inline]
    pub fn includes(&self, cell: usize) -> bool {
        self.cells.is_none_or(|cells| cells.contains(cell))
    }

    #[inline]
    pub fn verdict(&mut self, index: CellIndex, cell: usize, cost: Cost) -> Verdict {
        if self.includes(cell) {
            (self.report)(index.pos(cell), cost)
        } else {
            Verdict::Pass
        }
    }
}

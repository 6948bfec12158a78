//! Cells that a spreading search reports when it settles them.

use crate::grid::{Board, Pos};
use crate::rules::Cost;

/// What a search does with a watched cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    /// Goes on through it.
    Pass,
    /// Goes on, but not through it. The field's cost for it is then not to be read.
    Block,
    /// Ends here.
    Stop,
}

/// A set of cells, which is emptied in time proportional to its size.
#[derive(Clone, Default)]
pub(crate) struct CellSet {
    bits: Vec<u64>,
    cells: Vec<u32>,
}

impl CellSet {
    /// Makes the set the open cells among `positions`.
    pub fn replace(&mut self, board: &Board, positions: impl IntoIterator<Item = Pos>) {
        let frame = board.cell_index();
        for cell in self.cells.drain(..) {
            self.bits[cell as usize / 64] = 0;
        }
        if self.bits.len() * 64 < frame.len() {
            self.bits = vec![0; frame.len().div_ceil(64)];
        }
        for pos in positions.into_iter().filter(|&pos| board.is_passable(pos)) {
            let cell = frame.cell(pos);
            self.bits[cell / 64] |= 1 << (cell % 64);
            self.cells.push(cell as u32);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// These cells under a `judge`, if there is one.
    #[inline]
    pub fn watch<'judge>(&self, judge: Option<Judge<'judge>>) -> Option<Watch<'_, 'judge>> {
        judge.map(|judge| Watch { marks: self, judge })
    }

    #[inline]
    fn contains(&self, cell: usize) -> bool {
        self.bits[cell / 64] >> (cell % 64) & 1 == 1
    }
}

/// Marked cells, and who judges them. They are judged in order of cost. A free
/// move can settle a cell a second time, so a judge must not count its calls.
pub(crate) struct Watch<'a, 'judge> {
    marks: &'a CellSet,
    judge: Judge<'judge>,
}

pub(crate) type Judge<'a> = &'a mut dyn FnMut(Pos, Cost) -> Verdict;

impl Watch<'_, '_> {
    #[inline]
    pub fn verdict(&mut self, cell: usize, pos: impl FnOnce() -> Pos, cost: Cost) -> Verdict {
        if self.marks.contains(cell) {
            (self.judge)(pos(), cost)
        } else {
            Verdict::Pass
        }
    }
}

//! The labels that a flow field had before its goals moved.
//!
//! Under a budget, new labels take several frames. Until then a cell that has none steers by its
//! former one, so that no unit stands waiting. Once a unit comes to a cell with a new label it keeps
//! to those, and so its steps cannot go round in a circle.

use super::label::Label;
use crate::geometry::CellIndex;
use crate::labels::{Labels, Style};

#[derive(Clone, Default)]
pub struct Former {
    labels: Labels,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    /// The table only keeps its memory for the next time.
    #[default]
    Unused,
    /// It takes each label that a repair drops, and no new one has been written yet.
    Growing,
    Closed,
}

impl Former {
    pub fn labels(&self) -> Option<&Labels> {
        (self.state != State::Unused).then_some(&self.labels)
    }

    /// Whether the labels that have not been dropped are still as old as these.
    pub fn is_growing(&self) -> bool {
        self.state == State::Growing
    }

    /// Takes over a whole table that is about to be filled anew for a map with this `index`, unless
    /// it has a fuller one. The labels of a map of another size are of no use.
    pub fn take_over(&mut self, labels: &mut Labels, index: CellIndex) {
        if self.state == State::Unused || labels.cells().len() > self.labels.cells().len() {
            std::mem::swap(&mut self.labels, labels);
        }
        if self.labels.index() != index {
            self.labels.reset(index, Style::Costs);
        }
        self.state = State::Closed;
    }

    /// Begins to keep what is dropped from a table of `labels`, unless it has an earlier one.
    pub fn begin(&mut self, labels: &Labels) {
        if self.state == State::Unused {
            self.labels.reset(labels.index(), labels.style());
            self.state = State::Growing;
        }
    }

    #[inline]
    pub fn keep(&mut self, cell: usize, label: Label) {
        if self.is_growing() {
            self.labels.set(cell, label.cost, label.free_moves);
        }
    }

    pub fn close(&mut self) {
        if self.is_growing() {
            self.state = State::Closed;
        }
    }

    pub fn forget(&mut self) {
        self.state = State::Unused;
    }
}

//! The label of each cell of a flow field, and the moves that bear it out.

use crate::board::{Move, MoveTable, Travel};
use crate::engine::Walker;
use crate::labels::{Labels, UNREACHED};

/// How far a cell is from the goals. Every move makes it greater, even a free one, so cells
/// cannot hold each other up in a circle, and following lower labels always ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub cost: u64,
    /// How many free moves the walk begins with.
    free_moves: u32,
}

impl Label {
    pub const GOAL: Label = Label::paid(0);
    pub const NONE: Label = Label::paid(UNREACHED);

    const fn paid(cost: u64) -> Label {
        Label {
            cost,
            free_moves: 0,
        }
    }

    /// The label that a move offers the cell that it leaves, if the one that it enters has this.
    #[inline(always)]
    pub fn before(self, walker: &Walker<'_>, cell: usize, next: Move, travel: Travel) -> Label {
        match walker.offer(cell, self.cost, next, travel) {
            Some(offer) if offer.cost == self.cost => Label {
                free_moves: self.free_moves + 1,
                ..self
            },
            Some(offer) if offer.cost <= walker.max_cost().0 => Label::paid(offer.cost),
            _ => Label::NONE,
        }
    }
}

/// Labels by cell number.
#[derive(Clone, Default)]
pub struct Table {
    costs: Vec<u64>,
    /// This is empty until some label has a free move.
    free_moves: Vec<u32>,
}

impl Table {
    pub fn reset(&mut self, cells: usize) {
        self.free_moves.clear();
        self.costs.clear();
        self.costs.resize(cells, UNREACHED);
    }

    /// Takes the costs that an engine has found, as if no move were free.
    pub fn copy_from(&mut self, labels: &Labels) {
        self.free_moves.clear();
        self.costs.clear();
        self.costs.extend(labels.all_costs());
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> Label {
        Label {
            cost: self.costs[cell],
            free_moves: self.free_moves.get(cell).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, label: Label) {
        self.costs[cell] = label.cost;
        if label.free_moves > 0 || !self.free_moves.is_empty() {
            self.free_moves.resize(self.costs.len(), 0);
            self.free_moves[cell] = label.free_moves;
        }
    }

    /// The cells that have a label, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.costs.len()).filter(|&cell| self.costs[cell] != UNREACHED)
    }

    /// The first move out of a labelled cell that *supports* its label, by offering one as low.
    #[inline]
    pub fn support(&self, walker: &Walker<'_>, out: &MoveTable<'_>, cell: usize) -> Option<Move> {
        let label = self.get(cell);
        let mut first: Option<Move> = None;
        out.each_move(
            cell,
            #[inline(always)]
            |next| {
                let onward = self.get(next.to);
                if onward < label
                    && first.is_none_or(|first| next.order() < first.order())
                    && onward.before(walker, cell, next, Travel::Forward) <= label
                {
                    first = Some(next);
                }
            },
        );
        first
    }
}

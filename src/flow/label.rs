//! The label of a flow field's cell, and the moves that bear it out.

use crate::board::Move;
use crate::engine::Graph;
use crate::labels::{Labels, UNREACHED};
use crate::rules::Cost;

/// How far a cell is from the goals. Every move makes it greater, even a free one, so cells
/// cannot hold each other up in a circle, and following lower labels always ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub cost: u64,
    /// How many free moves the walk begins with.
    pub free_moves: u32,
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

    #[inline(always)]
    pub fn of(labels: &Labels, cell: usize) -> Label {
        match labels.cost(cell) {
            cost if cost > Cost::MAX.0 => Label::NONE,
            cost => Label {
                cost,
                free_moves: labels.free_moves(cell),
            },
        }
    }

    /// The label that a move offers the cell that it leaves, if the one that it enters has this.
    #[inline(always)]
    pub fn before(self, graph: &Graph<'_>, cell: usize, next: Move) -> Label {
        match graph.add(self.cost, cell, next) {
            Some(cost) if cost == self.cost => Label {
                free_moves: self.free_moves + 1,
                ..self
            },
            Some(cost) => Label::paid(cost),
            None => Label::NONE,
        }
    }
}

/// The first move out of a labelled cell that *supports* its label, by offering one as low.
#[inline]
pub fn support(graph: &Graph<'_>, labels: &Labels, cell: usize) -> Option<Move> {
    let label = Label::of(labels, cell);
    let mut first: Option<Move> = None;
    graph.moves.each_move(
        cell,
        #[inline(always)]
        |next| {
            let onward = Label::of(labels, next.to);
            if onward < label
                && first.is_none_or(|first| next.order() < first.order())
                && onward.before(graph, cell, next) <= label
            {
                first = Some(next);
            }
        },
    );
    first
}

/// The move with the best offer, of those to cells whose labels are `below` a bound. This
/// steers by old labels too, which the costs may no longer bear out.
pub fn downhill(graph: &Graph<'_>, labels: &Labels, cell: usize, below: Label) -> Option<Move> {
    let mut best = None;
    let mut least = Label::NONE;
    graph.moves.each_move(cell, |next| {
        let onward = Label::of(labels, next.to);
        if onward < below {
            let offered = onward.before(graph, cell, next);
            if offered < least {
                (best, least) = (Some(next), offered);
            }
        }
    });
    best
}

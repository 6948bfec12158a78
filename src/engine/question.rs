//! What can be asked of an engine, and what it answers.

use super::{Targets, Trip, Walker};
use crate::answer::Flow;
use crate::grid::Pos;
use crate::rules::Cost;

/// All cells named in a question are open.
pub enum Question<'a> {
    /// A cheapest walk to a goal.
    Path(Trip<'a>),
    /// The costs from one cell, in order, until the targets have seen enough.
    Spread { from: Seed, targets: Targets<'a> },
    /// The cost of every cell within the limit. The seeds are in order of cost.
    Field { seeds: &'a [Seed], flow: Flow },
}

impl<'a> Question<'a> {
    /// The seeds of a field. Other questions start at no cost, and list none.
    pub fn seeds(&self) -> &'a [Seed] {
        match *self {
            Question::Field { seeds, .. } => seeds,
            Question::Path(_) | Question::Spread { .. } => &[],
        }
    }

    pub fn flow(&self) -> Flow {
        match *self {
            Question::Field { flow, .. } => flow,
            Question::Path(_) | Question::Spread { .. } => Flow::FromSources,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The cost of a trip that reached a goal.
    pub cost: Option<Cost>,
    /// Whether a trip or a spread dropped a total past the budget.
    pub overflowed: bool,
    /// Whether the field holds every cell within the limit.
    pub field_is_whole: bool,
}

/// A cell where a search begins, and the cost that it begins with.
#[derive(Clone, Copy)]
pub struct Seed {
    pub cell: usize,
    pub cost: Cost,
}

impl Seed {
    pub fn at(walker: &Walker<'_>, pos: Pos) -> Seed {
        Seed {
            cell: walker.board.cell_index().cell(pos),
            cost: Cost::ZERO,
        }
    }
}

/// Lists in `seeds`, in order of cost, the `starts` that are open and within the limit.
pub fn list_seeds<'a>(
    seeds: &'a mut Vec<Seed>,
    walker: &Walker<'_>,
    starts: impl Iterator<Item = (Pos, Cost)>,
) -> &'a [Seed] {
    let usable =
        starts.filter(|&(pos, cost)| walker.board.is_passable(pos) && cost <= walker.budget());
    seeds.clear();
    seeds.extend(usable.map(|(pos, cost)| Seed {
        cost,
        ..Seed::at(walker, pos)
    }));
    seeds.sort_unstable_by_key(|seed| seed.cost);
    seeds
}

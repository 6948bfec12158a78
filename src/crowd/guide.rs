//! A unit's *guide*: the walk that it means to take, after Chen and others (AAAI 2024).
//!
//! It stands in for a table of distances to the goal, and takes four bytes a step. It always begins
//! at the unit's own cell. When the unit is pushed off it, the step back is put in front.

use crate::answer::Path;
use crate::board::{MoveTable, Travel};
use crate::engine::Walker;
use crate::geometry::{CellIndex, Pos};

/// A walker's moves on one board, with their costs.
#[derive(Clone, Copy)]
pub struct Ways<'a> {
    pub walker: &'a Walker<'a>,
    pub index: CellIndex,
    tables: [MoveTable<'a>; 2],
}

impl<'a> Ways<'a> {
    pub fn new(walker: &'a Walker<'a>) -> Ways<'a> {
        Ways {
            walker,
            index: walker.board.cell_index(),
            tables: [Travel::Forward, Travel::Backward].map(|travel| walker.move_table(travel)),
        }
    }

    /// Visits the other end and the cost of each legal move out of an open cell or, backward, into it.
    #[inline(always)]
    pub fn each(&self, cell: usize, travel: Travel, mut visit: impl FnMut(usize, u64)) {
        self.tables[travel as usize].each_move(
            cell,
            #[inline(always)]
            |next| {
                if let Some(offer) = self.walker.offer(cell, 0, next, travel) {
                    visit(next.to, offer.cost);
                }
            },
        );
    }

    /// The cost of the cheapest legal move out of an open cell to another, if there is one.
    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> Option<u64> {
        let mut cheapest = None;
        self.tables[Travel::Forward as usize].each_move(from, |next| {
            if next.to == to
                && let Some(offer) = self.walker.offer(from, 0, next, Travel::Forward)
            {
                cheapest = Some(offer.cost.min(cheapest.unwrap_or(u64::MAX)));
            }
        });
        cheapest
    }
}

#[derive(Clone, Default)]
pub struct Guide {
    /// The numbers of its cells, with the unit's own last.
    cells: Vec<u32>,
    pub cost: u64,
    /// Whether a step back has been put in front since the last local search.
    pub is_bent: bool,
    /// Its fewest steps since it was planned.
    fewest_steps: usize,
}

impl Guide {
    /// The guide through some `positions`, which cost so much to walk.
    pub fn new(index: CellIndex, positions: &[Pos], cost: u64) -> Guide {
        Guide {
            cells: positions
                .iter()
                .rev()
                .map(|&pos| index.cell(pos) as u32)
                .collect(),
            cost,
            is_bent: false,
            fewest_steps: positions.len() - 1,
        }
    }

    /// The guide that follows a `path` for at most so many steps.
    pub fn along(ways: &Ways<'_>, path: &Path, most_steps: usize) -> Guide {
        let positions = &path.positions()[..=path.steps().min(most_steps)];
        let mut guide = Guide::new(ways.index, positions, path.cost().0);
        if path.steps() > most_steps {
            guide.cost = guide.cost_of_first(ways, most_steps).unwrap_or(0);
        }
        guide
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline]
    pub fn steps(&self) -> usize {
        self.cells.len().saturating_sub(1)
    }

    /// The cell so many `steps` along it.
    #[inline]
    pub fn ahead(&self, steps: usize) -> Option<usize> {
        Some(self.cells[self.cells.len().checked_sub(steps + 1)?] as usize)
    }

    /// Its cells in the order walked.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.cells.iter().rev().map(|&cell| cell as usize)
    }

    /// The cell that each of its moves leaves, and the one that it enters.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells().zip(self.cells().skip(1))
    }

    pub fn positions(&self, ways: &Ways<'_>) -> impl Iterator<Item = Pos> {
        self.cells().map(|cell| ways.index.pos(cell))
    }

    pub fn end(&self, ways: &Ways<'_>) -> Option<Pos> {
        Some(ways.index.pos(*self.cells.first()? as usize))
    }

    /// By how many steps the unit has been pushed back from the nearest that it came on this guide.
    pub fn setback(&self) -> usize {
        self.steps().saturating_sub(self.fewest_steps)
    }

    /// What its first so many `steps` cost, if they are still legal.
    pub fn cost_of_first(&self, ways: &Ways<'_>, steps: usize) -> Option<u64> {
        self.moves()
            .take(steps)
            .try_fold(0, |total: u64, (from, to)| {
                Some(total.saturating_add(ways.cost(from, to)?))
            })
    }

    /// Keeps it only as far as its steps are still legal. Says whether it is whole, and no dearer than it was.
    pub fn check(&mut self, ways: &Ways<'_>) -> bool {
        let (mut lost_steps, mut cost) = (self.steps(), 0_u64);
        for step in self.moves().map_while(|(from, to)| ways.cost(from, to)) {
            lost_steps -= 1;
            cost = cost.saturating_add(step);
        }
        self.cells.drain(..lost_steps);
        cost <= std::mem::replace(&mut self.cost, cost) && lost_steps == 0
    }

    /// Replaces its first so many `steps`. The new cells leave out the one at which those steps end.
    pub fn replace_first(&mut self, steps: usize, reversed_cells: impl Iterator<Item = usize>) {
        self.cells.truncate(self.cells.len() - steps);
        self.cells.extend(reversed_cells.map(|cell| cell as u32));
    }

    /// The same for a way that costs so much `extra`. That does not count as being pushed back.
    pub fn take_detour(
        &mut self,
        steps: usize,
        reversed_cells: impl Iterator<Item = usize>,
        extra: u64,
    ) {
        self.replace_first(steps, reversed_cells);
        self.cost = self.cost.saturating_add(extra);
        self.fewest_steps = self.steps();
    }

    /// Takes note that the unit has moved `to` a cell. If no step leads back from there, it is emptied.
    pub fn follow(&mut self, ways: &Ways<'_>, to: usize) {
        let Some(from) = self.ahead(0) else { return };
        if self.ahead(1) == Some(to) {
            self.cells.pop();
            self.cost = self.cost.saturating_sub(ways.cost(from, to).unwrap_or(0));
            self.fewest_steps = self.fewest_steps.min(self.steps());
        } else if let Some(back) = ways.cost(to, from) {
            self.cells.push(to as u32);
            self.cost = self.cost.saturating_add(back);
            self.is_bent = true;
        } else {
            *self = Guide::default();
        }
    }
}

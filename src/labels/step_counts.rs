//! The fewest steps in which each cell of a field can be reached at its cost.
//!
//! They break ties between equally cheap next steps, and they order the cells that
//! free moves join, where cost alone would let a walk go round in circles. Most fields
//! are never asked, so the engines do not count steps.

use super::CostTable;
use crate::geometry::{Direction, Moves};
use crate::scratch::with_len;

#[derive(Default)]
pub struct StepCounts {
    /// By slot, the fewest steps.
    steps: Vec<u32>,
    /// By slot, the directions of a cell's parents.
    parents: Vec<u8>,
    queue: Vec<u32>,
}

impl StepCounts {
    /// Counts by a breadth-first search from the sources, along the moves of cheapest walks.
    /// `list_parents` writes the parents of every cell of the table, by slot.
    pub fn fill(&mut self, table: &CostTable, moves: Moves, list_parents: impl FnOnce(&mut [u8])) {
        list_parents(with_len(&mut self.parents, table.slot_count()));
        // Until a cell is counted, its entry is this mark and the set of its parents. Every cell
        // gets counted, so no mark is left over from an earlier field.
        const UNCOUNTED: u32 = 1 << 31;
        let steps = with_len(&mut self.steps, table.slot_count());
        let queue = with_len(&mut self.queue, table.slot_count());
        let mut queued = 0;
        for cell in table.cells() {
            let slot = table.slot(cell);
            let parents = self.parents[slot];
            if parents == 0 {
                steps[slot] = 0;
                queue[queued] = cell as u32;
                queued += 1;
            } else {
                steps[slot] = UNCOUNTED | u32::from(parents);
            }
        }
        for done in 0..table.cells().len() {
            let cell = queue[done] as usize;
            let count = steps[table.slot(cell)] + 1;
            Direction::each_unrolled(moves.directions(), |to| {
                let next = table.index().next(cell, to);
                let entry = &mut steps[table.slot(next)];
                let uncounted_child = UNCOUNTED | u32::from(to.opposite().bit());
                // Which neighbours are children cannot be predicted, so there is no branch.
                let is_child = *entry & uncounted_child == uncounted_child;
                *entry = std::hint::select_unpredictable(is_child, count, *entry);
                queue[queued] = next as u32;
                queued += usize::from(is_child);
            });
        }
    }

    #[inline]
    pub fn get(&self, table: &CostTable, cell: usize) -> u32 {
        self.steps[table.slot(cell)]
    }

    /// The direction of the first parent with the fewest steps. A source has none.
    #[inline]
    pub fn best_parent(&self, table: &CostTable, cell: usize) -> Option<Direction> {
        let steps = self.get(table, cell);
        let is_best = |&to: &Direction| self.get(table, table.index().next(cell, to)) < steps;
        Direction::each(self.parents[table.slot(cell)]).find(is_best)
    }
}

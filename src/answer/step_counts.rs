//! The fewest steps in which each cell of a field can be reached at its cost.
//!
//! They break ties between equally cheap next steps, and they order the cells that
//! free moves join, where cost alone would let a walk go round in circles. Most fields
//! are never asked, so the engines do not count steps.

use super::{CostTable, Style};
use crate::grid::{Direction, Moves};
use crate::scratch::with_len;

#[derive(Default)]
pub struct StepCounts {
    /// By slot, the fewest steps.
    steps: Vec<u32>,
    /// By slot, some of a cell's parents, among them the first with the fewest steps.
    candidates: Vec<u8>,
    queue: Vec<u32>,
}

impl StepCounts {
    /// `list_parents` writes the parents of every cell of the table, by slot.
    pub fn fill(&mut self, table: &CostTable, moves: Moves, list_parents: impl FnOnce(&mut [u8])) {
        with_len(&mut self.steps, table.slot_count());
        list_parents(with_len(&mut self.candidates, table.slot_count()));
        if table.style() == Style::InOrder {
            self.count_in_listed_order(table, moves);
        } else {
            self.count_breadth_first(table, moves);
        }
    }

    pub fn get(&self, table: &CostTable, cell: usize) -> u32 {
        self.steps[table.slot(cell)]
    }

    /// The direction of the first parent with the fewest steps. A source has none.
    pub fn best_parent(&self, table: &CostTable, cell: usize) -> Option<Direction> {
        let candidates = self.candidates[table.slot(cell)];
        if candidates.is_power_of_two() {
            return Direction::each(candidates).next();
        }
        Direction::each(candidates).min_by_key(|&to| self.get(table, table.index().next(cell, to)))
    }

    /// One pass is enough where each cell is listed after its parents.
    #[inline(never)]
    fn count_in_listed_order(&mut self, table: &CostTable, moves: Moves) {
        let steps = &mut self.steps[..];
        for cell in table.cells() {
            let parents = self.candidates[cell];
            // A count with its direction in the low byte. A source keeps -1 and no direction.
            let mut best = !0 << 8;
            Direction::each_unrolled(moves.directions(), |to| {
                let offer =
                    u64::from(steps[table.index().next(cell, to)]) << 8 | u64::from(to.bit());
                best = best.min(offer | u64::from(parents & to.bit() == 0).wrapping_neg());
            });
            steps[cell] = ((best >> 8) as u32).wrapping_add(1);
            self.candidates[cell] = best as u8;
        }
    }

    /// A breadth-first search from the sources, along the moves of cheapest walks.
    #[inline(never)]
    fn count_breadth_first(&mut self, table: &CostTable, moves: Moves) {
        // Until a cell is counted, its entry is this mark and the set of its parents. Every cell
        // gets counted, so no mark is left over from an earlier field.
        const UNCOUNTED: u32 = 1 << 31;
        let steps = &mut self.steps[..];
        let queue = with_len(&mut self.queue, table.slot_count());
        let mut queued = 0;
        for cell in table.cells() {
            let slot = table.slot(cell);
            let parents = self.candidates[slot];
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
                if *entry & uncounted_child == uncounted_child {
                    *entry = count;
                    queue[queued] = next as u32;
                    queued += 1;
                }
            });
        }
    }
}

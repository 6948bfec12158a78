//! The fewest steps in which each cell of a field can be reached at its cost.
//!
//! They break ties between equally cheap next steps, and they order the cells that
//! free moves join, where cost alone would let a walk go round in circles. Most fields
//! are never asked, so the engines do not count steps.

use super::Snapshot;
use crate::board::Move;
use crate::geometry::{Direction, Moves};
use crate::scratch::with_len;

#[derive(Default)]
pub struct StepCounts {
    /// By slot, the fewest steps.
    steps: Vec<u32>,
    /// By slot, the directions of those near parents that have fewer steps than the cell.
    parents: Vec<u8>,
    queue: Vec<u32>,
    /// The far moves of cheapest walks, as a parent and its child, in order.
    far_children: Vec<(usize, usize)>,
}

impl StepCounts {
    /// Counts by a breadth-first search from the sources, along the moves of cheapest walks.
    pub fn fill(&mut self, table: &Snapshot, moves: Moves) {
        // Until a cell is counted, its entry is this mark and the set of its parents. Every cell
        // gets counted, so no mark is left over from an earlier field.
        const UNCOUNTED: u32 = 1 << 31;
        let parents = with_len(&mut self.parents, table.slot_count());
        let steps = with_len(&mut self.steps, table.slot_count());
        let queue = with_len(&mut self.queue, table.slot_count());
        table.list_near_parents(parents);
        self.far_children.clear();
        self.far_children.extend(
            table
                .far_parents()
                .iter()
                .map(|far| (far.back.to, far.cell)),
        );
        self.far_children.sort_unstable();
        let mut queued = 0;
        for cell in table.cells() {
            let slot = table.slot(cell);
            if parents[slot] == 0 && table.parents_with(0, cell).len() == 0 {
                steps[slot] = 0;
                queue[queued] = cell as u32;
                queued += 1;
            } else {
                steps[slot] = UNCOUNTED | u32::from(parents[slot]);
            }
        }
        let index = table.index();
        for done in 0..table.cells().len() {
            let cell = queue[done] as usize;
            let slot = table.slot(cell);
            let count = steps[slot];
            // Which neighbours are children cannot be predicted, so there is no branch. It says
            // whether the neighbour has fewer steps.
            let mut count_if_marked = |next: usize, marks: u32| {
                let entry = &mut steps[table.slot(next)];
                let is_child = *entry & marks == marks;
                *entry = std::hint::select_unpredictable(is_child, count + 1, *entry);
                queue[queued] = next as u32;
                queued += usize::from(is_child);
                *entry < count
            };
            parents[slot] &= Direction::select(moves.directions(), |to| {
                count_if_marked(
                    index.next(cell, to),
                    UNCOUNTED | u32::from(to.opposite().bit()),
                )
            });
            if !self.far_children.is_empty() {
                let first = self
                    .far_children
                    .partition_point(|&(parent, _)| parent < cell);
                let children = self.far_children[first..]
                    .iter()
                    .take_while(|&&(parent, _)| parent == cell);
                children.for_each(|&(_, child)| _ = count_if_marked(child, UNCOUNTED));
            }
        }
    }

    #[inline]
    pub fn get(&self, table: &Snapshot, cell: usize) -> u32 {
        self.steps[..][table.slot(cell)]
    }

    /// The move to the first parent with the fewest steps. A source has none.
    #[inline(always)]
    pub fn best_parent(&self, table: &Snapshot, cell: usize) -> Option<Move> {
        let mut parents = table.parents_with(self.parents[..][table.slot(cell)], cell);
        if parents.far.is_empty() {
            return parents.next();
        }
        parents.find(|parent| self.get(table, parent.to) < self.get(table, cell))
    }
}

//! The fewest steps in which each cell of a field can be reached at its cost.
//!
//! They break ties between equally cheap next steps, and they order the cells that
//! free moves join, where cost alone would let a walk go round in circles. Most fields
//! are never asked, so the engines do not count steps.

use std::hint::select_unpredictable;

use super::cost_table::{CostTable, Encoding};
use crate::grid::Direction;
use crate::scratch::fitted;

/// Fills `steps` with the count of each reached cell, by its slot.
pub fn count_steps(table: &CostTable, steps: &mut Vec<u32>) {
    let slots = table.slot_count();
    if table.is_in_order() {
        in_listed_order(table, fitted(steps, slots), |_, _| {});
    } else {
        let (steps, queue) = fitted(steps, 2 * slots).split_at_mut(slots);
        breadth_first(table, steps, queue);
    }
}

/// One pass is enough where each cell is listed after its predecessors. `visit` gets each cell
/// and the first of its predecessors with the fewest steps, or a source and itself.
#[inline(always)]
pub fn in_listed_order(table: &CostTable, steps: &mut [u32], mut visit: impl FnMut(usize, usize)) {
    for cell in table.cells() {
        let predecessors = table.predecessors(cell);
        let (mut fewest, mut best) = (u32::MAX, cell);
        Direction::each_unrolled(
            table.moves.directions(),
            #[inline(always)]
            |to| {
                let next = table.index.next(cell, to);
                let count = steps[next] | u32::from(predecessors & to.bit() == 0).wrapping_neg();
                (fewest, best) =
                    select_unpredictable(count < fewest, (count, next), (fewest, best));
            },
        );
        // A source has no predecessor, and wraps round to 0.
        steps[cell] = fewest.wrapping_add(1);
        visit(cell, best);
    }
}

/// A breadth-first search from the sources, along the moves of cheapest walks.
fn breadth_first(table: &CostTable, steps: &mut [u32], queue: &mut [u32]) {
    // Until a cell is counted, its entry is this mark and the set of its predecessors.
    const UNCOUNTED: u32 = 1 << 31;
    let mut queued = 0;
    for cell in table.cells() {
        let predecessors = u32::from(table.predecessors(cell));
        steps[table.known_slot(cell)] = if predecessors == 0 {
            0
        } else {
            UNCOUNTED | predecessors
        };
        queue[queued] = cell as u32;
        queued += usize::from(predecessors == 0);
    }
    let mut done = 0;
    while done < queued {
        let cell = queue[done] as usize;
        let count = steps[table.known_slot(cell)] + 1;
        Direction::each_unrolled(
            table.moves.directions(),
            #[inline(always)]
            |to| {
                let next = table.index.next(cell, to);
                // In a table that is not packed, a cell that was not reached has no mark.
                let slot = if table.encoding == Encoding::Packed {
                    table.slot(next)
                } else {
                    Some(next)
                };
                let wanted = UNCOUNTED | u32::from(to.opposite().bit());
                if let Some(slot) = slot.filter(|&slot| steps[slot] & wanted == wanted) {
                    steps[slot] = count;
                    queue[queued] = next as u32;
                    queued += 1;
                }
            },
        );
        done += 1;
    }
}

//! The source that the next steps of a field lead each cell to.
//!
//! Each function fills `owners` by a cell's slot, and works out no step twice.

use super::cost_table::CostTable;
use super::step_counts;
use crate::grid::Direction;
use crate::scratch::fitted;

/// For a table in which each cell is listed after its predecessors.
pub fn in_listed_order(table: &CostTable, steps_may_differ: bool, owners: &mut Vec<u32>) {
    let inherit = |owners: &mut [u32], cell: usize, next: usize| {
        // A source is its own `next`, and so its own owner.
        owners[cell] = cell as u32;
        owners[cell] = owners[next];
    };
    let slots = table.slot_count();
    if steps_may_differ {
        let (owners, steps) = fitted(owners, 2 * slots).split_at_mut(slots);
        step_counts::in_listed_order(table, steps, |cell, next| inherit(owners, cell, next));
    } else {
        let owners = fitted(owners, slots);
        for cell in table.cells() {
            let next = table
                .first_predecessor(cell)
                .map_or(cell, |to| table.index.next(cell, to));
            inherit(owners, cell, next);
        }
    }
}

/// From each cell it follows the `next_step` only as far as a cell whose owner is known.
#[inline(always)]
pub fn by_following(
    table: &CostTable,
    next_step: impl Fn(usize) -> Option<Direction>,
    owners: &mut Vec<u32>,
) {
    // Cell 0 is on the border, so it stands for an owner that is not yet known.
    let owners = fitted(owners, table.slot_count());
    table
        .cells()
        .for_each(|cell| owners[table.known_slot(cell)] = 0);
    for first in table.cells() {
        // On the way out, each cell's entry leads back to the cell before it.
        let (mut cell, mut before) = (first, 0);
        while owners[table.known_slot(cell)] == 0 {
            let Some(direction) = next_step(cell) else {
                owners[table.known_slot(cell)] = cell as u32;
                break;
            };
            owners[table.known_slot(cell)] = before as u32;
            (before, cell) = (cell, table.index.next(cell, direction));
        }
        let owner = owners[table.known_slot(cell)];
        while before != 0 {
            before = std::mem::replace(&mut owners[table.known_slot(before)], owner) as usize;
        }
    }
}

//! The source that the next steps of a field lead each cell to.

use super::Snapshot;
use crate::scratch::with_len;

/// Cell 0 is on the border, so its number is free to mean "none".
const NONE: usize = 0;

/// Fills `owners` by slot. From each cell it follows the `next_step` only as far as a cell whose
/// owner is known, so no step is worked out twice.
pub fn find_owners(
    table: &Snapshot,
    next_step: impl Fn(usize) -> Option<usize>,
    owners: &mut Vec<u32>,
) {
    let owners = with_len(owners, table.slot_count());
    table
        .cells()
        .for_each(|cell| owners[table.slot(cell)] = NONE as u32);
    for mut cell in table.cells() {
        // On the way out, each cell's entry leads back to the cell before it.
        let mut before = NONE;
        let owner = loop {
            let entry = &mut owners[table.slot(cell)];
            if *entry != NONE as u32 {
                break *entry;
            }
            *entry = before as u32;
            before = cell;
            match next_step(cell) {
                Some(next) => cell = next,
                None => break cell as u32,
            }
        };
        while before != NONE {
            before = std::mem::replace(&mut owners[table.slot(before)], owner) as usize;
        }
    }
}

//! The probe for cells that are sealed into a small part of the map, a *pocket*.
//!
//! Without it, a search for such a cell would flood all the rest of the map before it gave up. So
//! now and then, a search has its far end flooded for a small share of the time that it has taken
//! itself. If that flood comes to an end, there is no path.

use super::meter::POINT;
use crate::board::MoveTable;
use crate::geometry::{CellSet, Pos};

/// How many cells may be flooded for a search that has `spent` so much work, and is sure to visit
/// at least so many `cells`. A search for a far goal can afford a room of 12×12 at once.
pub fn cells_for(spent: u64, cells: usize) -> usize {
    (4 * cells).min(144) + spent as usize / (16 * POINT)
}

/// The probe's scratch: the cells of its last flood.
#[derive(Default)]
pub struct Probe(CellSet);

impl Probe {
    /// All the cells that these `moves` join to the open cells `inside`, unless they are more than
    /// `most_cells`, or one of them is `outside`.
    pub fn pocket(
        &mut self,
        moves: MoveTable<'_>,
        inside: &[Pos],
        mut outside: impl Iterator<Item = usize>,
        most_cells: usize,
    ) -> Option<&CellSet> {
        let cells = &mut self.0;
        if inside.len() > most_cells {
            return None;
        }
        cells.replace(moves.index, inside.iter().copied());
        let mut done = 0;
        while let Some(&cell) = cells.members().get(done) {
            if cells.members().len() > most_cells {
                return None;
            }
            moves.each_move(cell as usize, |next| _ = cells.insert(next.to));
            done += 1;
        }
        (!outside.any(|cell| cells.contains(cell))).then_some(cells)
    }
}

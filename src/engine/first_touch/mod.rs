//! Searches in which the first neighbour to touch a cell is its best.
//!
//! Cells leave the queue in order of cost. If every move into a cell costs the same,
//! whichever neighbour comes first therefore makes the best offer. So there is nothing to
//! compare, no cell is queued twice, and one narrow label a cell is all that is needed.
//!
//! [`breadth_first`] is the case in which all cells cost the same, and [`terrain`] the one
//! in which each has a cost of its own. Both take their steps with a [`Toucher`].

pub mod breadth_first;
pub mod terrain;

use super::{Seed, Targets, Verdict, Walker};
use crate::answer::{CostTable, DEAD_END};
use crate::grid::Moves;
use crate::grid::layout::CellIndex;
use crate::rules::Cost;

/// Labels the neighbours of cells, in a loop that has no branch to mispredict.
///
/// Every neighbour is written to the end of a list, which grows only if it had no label.
/// A step that the walls forbid becomes a step on the spot, to a cell that has one.
struct Toucher<'a> {
    moves: Moves,
    neighbour_sets: &'a [u8],
    /// The offsets of the straight and of the diagonal steps, by the set of them that is
    /// allowed. A forbidden step has offset 0.
    offsets: [[[u32; 4]; 16]; 2],
}

impl<'a> Toucher<'a> {
    fn new(walker: &Walker<'a>) -> Toucher<'a> {
        let all = walker
            .board
            .cell_index()
            .offsets()
            .map(|offset| offset as u32);
        let offsets = [&all[..4], &all[4..]].map(|group| {
            std::array::from_fn(|set| {
                std::array::from_fn(|step| group[step] * (set as u32 >> step & 1))
            })
        });
        Toucher {
            moves: walker.moves,
            neighbour_sets: walker.board.neighbour_sets(),
            offsets,
        }
    }

    /// Gives `label` to the neighbours of `cells` that have none. It lists those in
    /// `fresh`, and gives their number.
    #[inline(always)]
    fn touch(&self, labels: &mut [u32], cells: &[u32], label: u32, fresh: &mut [u32]) -> usize {
        match self.moves {
            Moves::Four => self.touch_groups::<1>(labels, cells, label, fresh),
            _ => self.touch_groups::<2>(labels, cells, label, fresh),
        }
    }

    #[inline(always)]
    fn touch_groups<const GROUPS: usize>(
        &self,
        labels: &mut [u32],
        cells: &[u32],
        label: u32,
        fresh: &mut [u32],
    ) -> usize {
        let (labels, allowed) = (&mut labels[..self.neighbour_sets.len()], self.moves.table());
        let mut count = 0;
        for &cell in cells {
            let open = self.neighbour_sets[cell as usize];
            let exits = usize::from(if GROUPS == 1 {
                open
            } else {
                allowed[usize::from(open)]
            });
            for group in 0..GROUPS {
                for offset in self.offsets[group][exits >> (4 * group) & 15] {
                    let next = cell.wrapping_add(offset);
                    let old = labels[next as usize];
                    labels[next as usize] = std::hint::select_unpredictable(old == 0, label, old);
                    // The border is never reached, so the list always has a spare place.
                    fresh[count] = next;
                    count += usize::from(old == 0);
                }
            }
        }
        count
    }
}

/// Makes a source of a seed, unless its cell is cheaper from another. Says whether it is one.
fn plant(table: &mut CostTable, seed: Seed) -> bool {
    let (old, label) = (table.narrow[seed.cell], seed.cost.floor() + 1);
    if old == 0 {
        table.list(seed.cell);
    } else if old < label {
        return false;
    }
    table.narrow[seed.cell] = label;
    table.sources.insert(seed.cell)
}

/// Reports the targets among `cells`, which all have this `cost`. It moves the dead ends
/// to the front and gives their number, or `None` if the search is finished.
#[inline]
fn report(
    targets: &mut Targets<'_>,
    index: CellIndex,
    labels: &mut [u32],
    cells: &mut [u32],
    cost: u32,
) -> Option<usize> {
    let (mut dead_ends, mut is_finished) = (0, false);
    for place in 0..cells.len() {
        match targets.verdict(index, cells[place] as usize, Cost::from(cost)) {
            Verdict::Pass => {}
            Verdict::DeadEnd => {
                labels[cells[place] as usize] = DEAD_END;
                cells.swap(dead_ends, place);
                dead_ends += 1;
            }
            Verdict::Finish => is_finished = true,
        }
    }
    (!is_finished).then_some(dead_ends)
}

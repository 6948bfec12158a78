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
use crate::answer::{CostTable, DEAD_END, Encoding};
use crate::grid::layout::CellIndex;
use crate::grid::{CellSet, Direction, Moves, STRAIGHT};
use crate::rules::Cost;
use crate::scratch::fitted;

/// Finds the untouched neighbours of cells, in a loop that has no branch to mispredict.
///
/// It gathers a cell's untouched neighbours into a set, looks up their offsets, writes four
/// cells to the end of a list, and lets the list grow by the size of the set.
struct Toucher<'a> {
    index: CellIndex,
    moves: Moves,
    neighbour_sets: &'a [u8],
    /// For each set of straight steps, and of diagonal ones, the offsets of its members.
    offsets: [[[u32; 4]; 16]; 2],
}

/// The number of members of each set of four.
const SET_SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl<'a> Toucher<'a> {
    /// Also makes the `table` ready for it.
    fn new(table: &mut CostTable, walker: &Walker<'a>, encoding: Encoding) -> Toucher<'a> {
        let (index, mut offsets) = (walker.board.cell_index(), [[[0; 4]; 16]; 2]);
        for (group, steps) in offsets.iter_mut().zip(index.offsets().chunks(4)) {
            for set in 1..16_usize {
                let [a, b, c, _] = group[set & (set - 1)];
                group[set] = [steps[set.trailing_zeros() as usize] as u32, a, b, c];
            }
        }
        table.reset(index, walker.moves, encoding);
        fitted(&mut table.touched, index.len());
        table.has_touched = true;
        Toucher {
            index,
            moves: walker.moves,
            neighbour_sets: walker.board.neighbour_sets(),
            offsets,
        }
    }

    /// Touches the neighbours of `cells`. It lists in `fresh` those that had not been
    /// touched, and gives their number.
    #[inline(always)]
    fn touch(&self, touched: &mut [u8], cells: &[u32], fresh: &mut [u32]) -> usize {
        match self.moves {
            Moves::Four => self.touch_groups::<1>(touched, cells, fresh),
            _ => self.touch_groups::<2>(touched, cells, fresh),
        }
    }

    #[inline(never)]
    fn touch_groups<const GROUPS: usize>(
        &self,
        touched: &mut [u8],
        cells: &[u32],
        fresh: &mut [u32],
    ) -> usize {
        let (touched, allowed) = (
            &mut touched[..self.neighbour_sets.len()],
            self.moves.table(),
        );
        let (index, mut count) = (self.index, 0);
        for &cell in cells {
            let open = self.neighbour_sets[cell as usize];
            let (exits, mut known) = (
                if GROUPS == 1 {
                    open
                } else {
                    allowed[usize::from(open)]
                },
                0,
            );
            Direction::each_unrolled(
                if GROUPS == 1 { STRAIGHT } else { !0 },
                #[inline(always)]
                |direction| {
                    let mark = &mut touched[index.next(cell as usize, direction)];
                    known |= *mark & direction.bit();
                    // Marking a wall does no harm, but a corner may keep a diagonal from an open cell.
                    let is_touched = !direction.is_diagonal() || exits & direction.bit() != 0;
                    *mark |= u8::from(is_touched).wrapping_neg();
                },
            );
            for group in 0..GROUPS {
                let set = usize::from((exits & !known) >> (4 * group) & 15);
                // The border is never reached, so the list always has four spare places.
                fresh[count..count + 4].copy_from_slice(
                    &self.offsets[group][set].map(|offset| cell.wrapping_add(offset)),
                );
                count += usize::from(SET_SIZES[set]);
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
    (table.narrow[seed.cell], table.touched[seed.cell]) = (label, !0);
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
    // Of the targets and the cells, it is enough to look through whichever are fewer.
    let has_target = match targets.cells.map(CellSet::members) {
        Some(few) if few.len() < cells.len() => {
            few.iter().any(|&cell| labels[cell as usize] == cost + 1)
        }
        _ => cells.iter().any(|&cell| targets.includes(cell as usize)),
    };
    if !has_target {
        return Some(0);
    }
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

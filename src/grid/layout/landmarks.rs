//! Lower bounds on distance from landmarks (Goldberg and Harrelson's ALT).
//!
//! If one cell is 70 from a landmark and another is 100, the two are at least 30
//! apart. Every cell keeps its distance from sixteen landmarks in one cache line,
//! and the greatest of the sixteen differences is its bound.
//!
//! A move pays for the cell that it enters, so the way back has another cost, which
//! would need a second table. Instead the table is in *weights*, which are the same in
//! both directions: a move weighs the sum of the costs of its two cells. A path then
//! weighs twice its cost, plus its first cell, minus its last. An octile diagonal adds
//! 2(√2 − 1) times the cheaper of its cells, which is never more than it really adds.
//!
//! The bounds hold as long as no two neighbours' entries differ by more than the
//! weight between them. A new wall or a dearer cell keeps that true. After any other
//! edit, [`Landmarks::repair`] lowers entries until it is true again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{CellIndex, EntryCosts};
use crate::grid::{Direction, Moves};

pub(crate) const LANDMARKS: usize = 16;
/// Weights are whole numbers, in this many parts of a cost of 1.
pub(crate) const WEIGHT_SCALE: i64 = 64;
/// 2(√2 − 1) in those parts, rounded down.
const OCTILE_EXTRA: i64 = 53;
/// Entries and weights stop here, so that no sum of two overflows. That only weakens a bound.
pub(crate) const FARTHEST: i32 = 1 << 29;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub [i32; LANDMARKS]);

#[derive(Clone)]
pub(crate) struct Landmarks {
    pub moves: Moves,
    pub is_octile: bool,
    /// Whether shortest paths are mostly far longer than a straight line, as in a maze.
    pub is_winding: bool,
    /// By [`CellIndex`] number. A wall's row means nothing.
    pub rows: Vec<Row>,
}

/// What a set of goals has in common, for [`Landmarks::bound`]: for each landmark, the
/// nearest and the farthest that any goal is, with each goal's own cost allowed for.
#[derive(Clone, Copy)]
pub(crate) struct GoalRange {
    nearest: Row,
    farthest: Row,
}

impl Landmarks {
    /// The weight of a move between two cells with these costs.
    #[inline]
    pub fn weight(costs: [u32; 2], is_octile_diagonal: bool) -> i32 {
        let [a, b] = costs.map(i64::from);
        let extra = if is_octile_diagonal {
            OCTILE_EXTRA * a.min(b)
        } else {
            0
        };
        (WEIGHT_SCALE * (a + b) + extra).min(FARTHEST.into()) as i32
    }

    /// The range of some `goals`, each given as its cell and its cost.
    pub fn range(&self, goals: impl Iterator<Item = (usize, u32)>) -> GoalRange {
        let (mut nearest, mut farthest) = ([FARTHEST; LANDMARKS], [-FARTHEST; LANDMARKS]);
        for (cell, cost) in goals {
            let own = Landmarks::weight([cost, 0], false);
            for (landmark, entry) in self.rows[cell].0.into_iter().enumerate() {
                nearest[landmark] = nearest[landmark].min(entry + own);
                farthest[landmark] = farthest[landmark].max(entry - own);
            }
        }
        GoalRange {
            nearest: Row(nearest),
            farthest: Row(farthest),
        }
    }

    /// What no walk to the `goals` costs less than, with 32 fraction bits, from a `cell`
    /// that has this `cost` of its own.
    #[inline(always)]
    pub fn bound(&self, goals: &GoalRange, cell: usize, cost: u32) -> u64 {
        let row = &self.rows[cell].0;
        let gaps: [i32; LANDMARKS] = std::array::from_fn(|landmark| {
            (row[landmark] - goals.farthest.0[landmark])
                .max(goals.nearest.0[landmark] - row[landmark])
        });
        let weight = gaps.into_iter().fold(0, i32::max);
        let twice_the_cost = i64::from(weight) - WEIGHT_SCALE * i64::from(cost);
        twice_the_cost.max(0) as u64 * ((1 << 31) / WEIGHT_SCALE as u64)
    }

    /// Brings the rows of some cells into the cache. They are mostly far off in memory, and a
    /// loop this short lets the processor wait for all of them at once.
    #[inline]
    pub fn prefetch(&self, cells: impl Iterator<Item = usize>) {
        std::hint::black_box(cells.fold(0, |mixed, cell| mixed ^ self.rows[cell].0[0]));
    }

    /// Forgets the row of a wall that has opened. It must then be repaired.
    pub fn forget(&mut self, cell: usize) {
        self.rows[cell] = Row([FARTHEST; LANDMARKS]);
    }

    /// Makes the bounds true again after a cell has opened or become cheaper. The repair
    /// spreads only as far as it lowers an entry, and serves all landmarks at once. It goes in
    /// order of weight from the edit, so that an entry is seldom lowered twice.
    pub fn repair(
        &mut self,
        index: CellIndex,
        neighbour_sets: &[u8],
        costs: Option<EntryCosts<'_>>,
        edited: usize,
    ) {
        let cost = |cell| costs.map_or(1, |costs| costs.get(cell));
        // An opened cell may also allow diagonal moves between its neighbours.
        let around = Direction::each(neighbour_sets[edited]).map(|to| index.next(edited, to));
        let mut queue = BinaryHeap::from_iter(
            around
                .chain([edited])
                .map(|cell| Reverse((0_i32, cell as u32))),
        );
        while let Some(Reverse((distance, cell))) = queue.pop() {
            let cell = cell as usize;
            let here = self.rows[cell].0;
            for direction in Direction::each(self.moves.allowed(neighbour_sets[cell])) {
                let next = index.next(cell, direction);
                let weight = Landmarks::weight(
                    [cost(cell), cost(next)],
                    self.is_octile && direction.is_diagonal(),
                );
                let mut is_lowered = false;
                for (entry, here) in self.rows[next].0.iter_mut().zip(here) {
                    is_lowered |= here + weight < *entry;
                    *entry = (*entry).min(here + weight);
                }
                if is_lowered {
                    queue.push(Reverse((distance.saturating_add(weight), next as u32)));
                }
            }
        }
    }
}

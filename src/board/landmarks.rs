//! Lower bounds on cost from landmarks: Goldberg and Harrelson's ALT.
//!
//! ```text
//! landmark ───── 70 ───── cell ── at least 30 ── goal
//!     └─────────────── 100 ───────────────────────┘
//! ```
//!
//! If one cell is 70 from a landmark and another is 100, the two are at least 30 apart. Every
//! cell keeps its distance from sixteen landmarks in one cache line, and the greatest of the
//! sixteen differences is A*'s estimate.
//!
//! **Weights.** A move pays for the cell that it enters, so the way back has another cost, which
//! would need a second table. Instead, distances are in *weights*, which are the same in both
//! directions: a move weighs the sum of the costs of its two cells. A path then weighs twice its
//! cost, plus its first cell, minus its last. An octile diagonal adds 2(√2 − 1) times the cheaper
//! of its cells, which is never more than it really adds.
//!
//! **Why it is exact.** No estimate is too high as long as no two neighbours' distances differ
//! by more than the move between them weighs. A new wall or a dearer cell keeps that true. After
//! any other edit, [`Landmarks::repaired`] lowers distances until it is true again.
//!
//! **Time and memory.** Sixteen fields to build, and 64 bytes a cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Board, CellCosts, Terrain};
use crate::geometry::{Direction, Moves, Pos};

const COUNT: usize = 16;
/// Weights are integers, in this many parts of a cost of 1.
const SCALE: i64 = 64;
/// 2(√2 − 1) in those parts, rounded down.
const OCTILE_EXTRA: i64 = 53;
/// Distances and weights stop here, so that no sum of two overflows. That only weakens an estimate.
const FARTHEST: i32 = 1 << 29;
/// All repairs together may visit each open cell this many times, which takes two or three
/// times as long as building the table.
const REPAIR_VISITS_PER_CELL: usize = 8;

/// One cell's distance from each landmark.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i32; COUNT]);

#[derive(Clone)]
pub(crate) struct Landmarks {
    pub moves: Moves,
    pub is_octile: bool,
    /// By cell number. A wall's row means nothing.
    rows: Vec<Row>,
    repair_visits_left: usize,
}

impl Landmarks {
    /// A search backward is exact only if no weight is capped at [`FARTHEST`], as none is up to here.
    pub const DEAREST_BACKWARD: u32 = FARTHEST as u32 / SCALE as u32 / 2;

    /// Places the landmarks and fills their table.
    ///
    /// Each landmark is as far as it can be from those before it, which puts them round the rim
    /// of the map, behind most starts and goals. Every region gets sixteen of its own, in the
    /// one table. `region_of` numbers the regions in reading order. `measure` writes, by cell
    /// number, the weight of the lightest path to each cell from any of some given ones.
    pub fn place(
        board: &Board,
        moves: Moves,
        is_octile: bool,
        region_of: impl Fn(Pos) -> Option<usize>,
        mut measure: impl FnMut(&[Pos], &mut [u32]),
    ) -> Landmarks {
        let index = board.cell_index();
        let mut rows = vec![Row([FARTHEST; COUNT]); index.len()];
        let mut distances = vec![u32::MAX; index.len()];
        let mut to_nearest_landmark = vec![FARTHEST; index.len()];
        let mut regions = vec![u32::MAX; index.len()];
        // The next landmark of each region. The first is the region's first cell.
        let mut landmarks = Vec::new();
        for pos in index.positions() {
            if let Some(region) = region_of(pos) {
                regions[index.cell(pos)] = region as u32;
                landmarks.extend((region == landmarks.len()).then_some(pos));
            }
        }
        for landmark in 0..COUNT {
            measure(&landmarks, &mut distances);
            let mut farthest = vec![0; landmarks.len()];
            for (cell, &region) in regions.iter().enumerate() {
                let Some(farthest) = farthest.get_mut(region as usize) else {
                    continue;
                };
                let distance = distances[cell].min(FARTHEST as u32) as i32;
                rows[cell].0[landmark] = distance;
                to_nearest_landmark[cell] = to_nearest_landmark[cell].min(distance);
                if to_nearest_landmark[cell] > *farthest {
                    *farthest = to_nearest_landmark[cell];
                    landmarks[region as usize] = index.pos(cell);
                }
            }
            distances.fill(u32::MAX);
        }
        Landmarks {
            moves,
            is_octile,
            rows,
            repair_visits_left: REPAIR_VISITS_PER_CELL * board.census().open_cells,
        }
    }

    /// The weight of a move between two cells with these costs.
    #[inline]
    pub fn move_weight(from_cost: u32, to_cost: u32, is_octile_diagonal: bool) -> u32 {
        let sum = i64::from(from_cost) + i64::from(to_cost);
        let extra =
            OCTILE_EXTRA * i64::from(from_cost.min(to_cost)) * i64::from(is_octile_diagonal);
        (SCALE * sum + extra).min(FARTHEST.into()) as u32
    }

    /// The weight of a path with no octile diagonal, from its cost and that of its last cell. Its
    /// first cell is left out, since that is the same for all paths from one landmark.
    #[inline]
    pub fn path_weight(cost: u32, last_cell_cost: u32) -> u32 {
        (SCALE * (2 * i64::from(cost) - i64::from(last_cell_cost))).clamp(0, FARTHEST.into()) as u32
    }

    /// Whether a search from `start` for `goal` has landmarks that guide it better than they would
    /// guide one the other way. A landmark beyond the goal shows the way there. One behind the start
    /// makes every cell look good that leads away from it.
    pub fn lie_ahead(&self, start: usize, goal: usize) -> bool {
        let pairs = self.rows[start].0.into_iter().zip(self.rows[goal].0);
        let gains = pairs.map(|(start, goal)| start - goal);
        gains.clone().fold(0, i32::max) >= -gains.fold(0, i32::min)
    }

    /// The landmarks made true again, after a cell has opened or become cheaper than its
    /// `old_cost`. Gives `None` once repairs have taken too long in all.
    ///
    /// A repair spreads only as far as it lowers a distance, and serves all landmarks at once. It
    /// goes in order of weight from the edit, so that a distance is seldom lowered twice.
    pub fn repaired(
        mut self: Box<Landmarks>,
        board: &Board,
        edited: usize,
        old_cost: Option<u32>,
    ) -> Option<Box<Landmarks>> {
        let index = board.cell_index();
        let exits = board.exits(self.moves);
        let costs = cell_costs(board);
        if old_cost.is_none() {
            self.rows[edited] = Row([FARTHEST; COUNT]);
        }
        // The neighbours start too, since an opened cell may allow diagonal moves between them.
        let neighbours = Direction::each(exits[edited]).map(|to| index.next(edited, to));
        let mut queue = BinaryHeap::from_iter(
            neighbours
                .chain([edited])
                .map(|cell| (Reverse(0_i32), cell)),
        );
        while let Some((Reverse(from_edit), cell)) = queue.pop() {
            self.repair_visits_left = self.repair_visits_left.checked_sub(1)?;
            let Row(here) = self.rows[cell];
            for direction in Direction::each(exits[cell]) {
                let next = index.next(cell, direction);
                let is_long = self.is_octile && direction.is_diagonal();
                let weight =
                    Landmarks::move_weight(costs.get(cell), costs.get(next), is_long) as i32;
                let mut is_lowered = false;
                for (there, here) in self.rows[next].0.iter_mut().zip(here) {
                    is_lowered |= here + weight < *there;
                    *there = (*there).min(here + weight);
                }
                if is_lowered {
                    queue.push((Reverse(from_edit.saturating_add(weight)), next));
                }
            }
        }
        Some(self)
    }
}

/// What the landmarks say of the cost to the nearest of some goals.
pub(crate) struct LandmarkEstimate<'a> {
    rows: &'a [Row],
    costs: CellCosts<'a>,
    /// For each landmark, the nearest and the farthest that any goal is, with each goal's own
    /// cost allowed for.
    nearest: Row,
    farthest: Row,
    /// 1, or -1 for a search that runs backward, where the first and last cells swap their parts.
    sign: i32,
}

impl<'a> LandmarkEstimate<'a> {
    pub fn new(
        landmarks: &'a Landmarks,
        board: &'a Board,
        goals: &[Pos],
        is_backward: bool,
    ) -> LandmarkEstimate<'a> {
        let mut estimate = LandmarkEstimate {
            rows: &landmarks.rows,
            costs: cell_costs(board),
            nearest: Row([FARTHEST; COUNT]),
            farthest: Row([-FARTHEST; COUNT]),
            sign: if is_backward { -1 } else { 1 },
        };
        for goal in goals.iter().map(|&goal| board.cell_index().cell(goal)) {
            let own =
                estimate.sign * Landmarks::move_weight(estimate.costs.get(goal), 0, false) as i32;
            for (landmark, distance) in landmarks.rows[goal].0.into_iter().enumerate() {
                let nearest = &mut estimate.nearest.0[landmark];
                *nearest = (*nearest).min(distance + own);
                let farthest = &mut estimate.farthest.0[landmark];
                *farthest = (*farthest).max(distance - own);
            }
        }
        estimate
    }

    /// The least that a walk from `cell` to a goal can cost, with 32 fraction bits.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> u64 {
        let Row(row) = &self.rows[cell];
        let gaps: [i32; COUNT] = std::array::from_fn(|landmark| {
            (row[landmark] - self.farthest.0[landmark])
                .max(self.nearest.0[landmark] - row[landmark])
        });
        let weight = gaps.into_iter().fold(i32::MIN, i32::max);
        let twice_the_cost =
            i64::from(weight) - SCALE * i64::from(self.sign) * i64::from(self.costs.get(cell));
        twice_the_cost.max(0) as u64 * ((1 << 31) / SCALE as u64)
    }

    /// Brings the rows of some cells into the cache. They are mostly far off in memory, and a
    /// loop this short lets the processor wait for all of them at once.
    #[inline]
    pub fn prefetch(&self, cells: impl Iterator<Item = usize>) {
        std::hint::black_box(cells.fold(0, |mixed, cell| mixed ^ self.rows[cell].0[0]));
    }
}

fn cell_costs(board: &Board) -> CellCosts<'_> {
    board.terrain().map_or(CellCosts::ONES, Terrain::costs)
}

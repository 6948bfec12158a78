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
//! Every move is counted in both directions, even if it leads only one way. A link pays for no
//! cell, so the cells at its ends are counted as free, and it weighs twice its cost.
//!
//! **Why it is exact.** No estimate is too high as long as no two neighbours' distances differ
//! by more than the move between them weighs. A new wall or a dearer cell keeps that true. After
//! any other edit, a [`repair`] makes it true again.
//!
//! **Time and memory.** Sixteen fields to build, and 64 bytes a cell.

mod estimate;
mod repair;

pub use estimate::LandmarkEstimate;

use super::marks::END_OF_LINK;
use super::{Board, CellCosts, Terrain, Travel};
use crate::geometry::{Direction, Moves, Pos};

const COUNT: usize = 16;
/// Weights are integers, in this many parts of a cost of 1.
const SCALE: i64 = 64;
/// 2(√2 − 1) in those parts, rounded down.
const OCTILE_EXTRA: i64 = 53;
/// Distances and weights stop here, so that no sum of three overflows. That only weakens an estimate.
const FARTHEST: i32 = 1 << 29;

/// A distance for each landmark.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i32; COUNT]);

#[derive(Clone)]
pub struct Landmarks {
    pub moves: Moves,
    pub is_octile: bool,
    /// By cell number. A wall's row means nothing.
    rows: Vec<Row>,
    /// The greatest distance from any landmark.
    extent: i32,
    /// For each landmark, how much of its distances a [`repair`] has cut out.
    loss: Row,
    cuts: usize,
}

impl Landmarks {
    /// Places the landmarks and fills their table.
    ///
    /// Each landmark is as far as it can be from those before it, which puts them round the rim
    /// of the map, behind most starts and goals. Every region gets sixteen of its own, in the
    /// one table. `region_of` numbers in reading order those that are to have any. `measure` writes, by cell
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
        let mut extent = 0;
        for landmark in 0..COUNT {
            measure(&landmarks, &mut distances);
            let mut farthest = vec![0; landmarks.len()];
            for (cell, &region) in regions.iter().enumerate() {
                let Some(farthest) = farthest.get_mut(region as usize) else {
                    continue;
                };
                let distance = distances[cell].min(FARTHEST as u32) as i32;
                rows[cell].0[landmark] = distance;
                extent = extent.max(distance);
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
            extent,
            loss: Row::ZEROS,
            cuts: 0,
        }
    }

    /// Which way A* had better search for a path between two cells. A landmark beyond the cell that
    /// it heads for shows the way there. One behind it makes every cell look good that leads away.
    pub fn better_travel(&self, start: usize, goal: usize) -> Travel {
        let pairs = self.rows[start].0.into_iter().zip(self.rows[goal].0);
        let gains = pairs.map(|(start, goal)| start - goal);
        match gains.clone().fold(0, i32::max) >= -gains.fold(0, i32::min) {
            true => Travel::Forward,
            false => Travel::Backward,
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

    /// The weight of an octile path over cells that all cost the same, from its cost with 32 fraction
    /// bits. Straight steps count a little less than they weigh, so that diagonals count no more.
    #[inline]
    pub fn even_path_weight(cost: u64) -> u32 {
        const SQRT_2_ROUNDED_UP: f64 = std::f64::consts::SQRT_2 + 5e-7;
        let diagonals = cost as f64 / (1_u64 << 32) as f64 / SQRT_2_ROUNDED_UP;
        (diagonals * (2 * SCALE + OCTILE_EXTRA) as f64) as u32
    }

    /// The weight of a link, which is the same as that of a step between two cells of its cost.
    pub fn link_weight(cost: u32) -> u32 {
        Landmarks::move_weight(cost, cost, false)
    }
}

/// What the landmarks take a board's cells to cost.
#[derive(Clone, Copy)]
struct CountedCosts<'a> {
    board: &'a Board,
    costs: CellCosts<'a>,
}

impl CountedCosts<'_> {
    fn of(board: &Board) -> CountedCosts<'_> {
        let costs = board.terrain().map_or(CellCosts::ONES, Terrain::costs);
        CountedCosts { board, costs }
    }

    #[inline(always)]
    fn get(&self, cell: usize) -> u32 {
        if self.board.has_mark(cell, END_OF_LINK) {
            0
        } else {
            self.costs.get(cell)
        }
    }
}

impl Board {
    /// The board that landmarks are measured on: every move leads both ways, and the ends of links
    /// are free. A link costs what `link_cost` makes of its own cost.
    pub(crate) fn two_way(&self, link_cost: impl Fn(u32) -> u32) -> Board {
        let mut board = self.snapshot();
        for (pos, forbidden) in self.forbidden_by_cell() {
            board.set_forbidden(
                pos,
                Direction::select(forbidden, |to| self.has_thin_wall(pos, to)),
            );
        }
        for (from, to, cost) in self.links() {
            let cost = link_cost(cost.min(self.link(to, from).unwrap_or(cost)));
            for (end, other) in [(from, to), (to, from)] {
                board.set_link(end, other, Some(cost));
                board.set_cost(end, self.cost(end).map(|_| 0));
            }
        }
        board
    }
}

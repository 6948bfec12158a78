//! The private forms in which a [`Board`](super::Board) keeps its cells for the engines.

mod blocks;
mod cell_index;
mod census;
mod landmarks;
pub(super) mod neighbours;
mod scan_lines;
mod terrain;

pub(crate) use blocks::{BlockNumbering, Blocks, LEFT_COLUMN, RIGHT_COLUMN, full_rows, transpose};
pub(crate) use cell_index::CellIndex;
pub(crate) use census::Census;
pub(crate) use landmarks::{FARTHEST, GoalRange, LANDMARKS, Landmarks, Row, WEIGHT_SCALE};
pub(crate) use scan_lines::{ScanLines, Window};
pub(crate) use terrain::{EntryCosts, Terrain};

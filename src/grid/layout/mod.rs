//! The private forms in which a [`Board`](super::Board) keeps its cells for the engines.

mod blocks;
mod cell_index;
pub(super) mod neighbours;
mod scan_lines;

pub(crate) use blocks::{Blocks, LEFT_COLUMN, RIGHT_COLUMN, full_rows, transpose};
pub(crate) use cell_index::CellIndex;
pub(crate) use scan_lines::{ScanLines, Window};

//! The private forms in which a [`Board`](super::Board) keeps its cells. [`CellIndex`] numbers
//! the cells for those that are arrays.
//!
//! | Form | Who reads it | What an edit does to it |
//! |---|---|---|
//! | [`Blocks`] | Hadlock's search, the probe for pockets, regions and sight | Flips one bit. |
//! | [`Terrain`] | Dial's and Dijkstra's searches | Changes one cost, and the counts of costs. |
//! | [`exits`] | Every search that goes cell by cell | Works out the eight neighbours again. |
//! | [`ScanLines`] | Jump point search | Flips one bit in each of the four strings. |
//! | [`Census`] | The choice of an engine | Counts one block again. |
//! | [`Landmarks`] | A* on a prepared board | Lowers the distances that a short cut has made too long. |
//!
//! The first two are the map itself. The next three are built from them when they are first
//! needed, and the last by `prepare`.

mod blocks;
mod cell_index;
mod census;
mod cost_array;
pub(super) mod exits;
mod landmarks;
mod scan_lines;
mod terrain;

pub(crate) use blocks::{BlockNumbering, Blocks, LEFT_COLUMN, RIGHT_COLUMN, transpose};
pub(crate) use cell_index::CellIndex;
pub(crate) use census::Census;
pub(crate) use cost_array::{CellCosts, CostArray};
pub(crate) use landmarks::{LandmarkEstimate, Landmarks};
pub(crate) use scan_lines::{ScanLines, Window};
pub(crate) use terrain::Terrain;

//! What is true of any map: positions, directions, kinds of move, and lines.

mod cell_index;
mod cell_set;
mod direction;
mod line;
mod moves;
mod pos;

pub(crate) use cell_index::CellIndex;
pub(crate) use cell_set::CellSet;
pub use direction::Direction;
pub(crate) use direction::STRAIGHT;
pub(crate) use line::Line;
pub use moves::Moves;
pub(crate) use moves::Tiling;
pub use pos::Pos;

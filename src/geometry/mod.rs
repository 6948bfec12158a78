//! What is true of any map: positions, directions, kinds of move, tilings, seams and lines.

mod cell_index;
mod cell_set;
mod direction;
mod line;
mod moves;
mod pos;
mod surface;
mod tiling;

pub(crate) use cell_index::CellIndex;
pub(crate) use cell_set::CellSet;
pub use direction::Direction;
pub(crate) use direction::STRAIGHT;
pub(crate) use line::{Line, Tie};
pub use moves::Moves;
pub use pos::Pos;
pub(crate) use pos::in_reading_order;
pub(crate) use surface::Surface;
pub use surface::Wrap;
pub(crate) use tiling::{Halves, Tiling};

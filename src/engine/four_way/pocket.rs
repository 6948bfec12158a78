//! The probe for cells that walls seal into a small part of the map.
//!
//! Without it, a search for such a cell would flood all the rest of the map first.

use super::Detours;
use super::bounds::Bounds;
use super::detours::ignore;
use crate::bits::ones;
use crate::engine::Tuning;
use crate::grid::{Board, Direction, Moves, Pos};

/// All the cells that four-way steps join to some given ones.
pub struct Pocket<'a> {
    board: &'a Board,
    cells: &'a [u64],
    blocks: &'a [u32],
}

impl Detours {
    /// The pocket of the open cells `inside`, if it is small and holds none of `outside`,
    /// of which there is at least one.
    pub fn pocket<'a>(
        &'a mut self,
        board: &'a Board,
        tuning: &Tuning,
        inside: &[Pos],
        outside: &[Pos],
    ) -> Option<Pocket<'a>> {
        let bounds = Bounds::steps(u32::MAX).probing(board.blocks(), tuning);
        let flooded =
            self.levels
                .run::<false>(board.blocks(), (inside, outside[0]), bounds, ignore);
        let pocket = Pocket {
            board,
            cells: flooded.seen,
            blocks: flooded.entered,
        };
        let is_whole = matches!(flooded.steps, Ok(None));
        (is_whole && !outside.iter().any(|&pos| pocket.contains(pos))).then_some(pocket)
    }
}

impl Pocket<'_> {
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.board.contains(pos) && self.board.blocks().read(self.cells, pos)
    }

    /// Whether these moves cannot leave it. Only a squeeze between two walls might.
    pub fn holds(&self, moves: Moves) -> bool {
        let leaks = |pos: Pos| {
            let mut diagonals = Direction::EIGHT[4..]
                .iter()
                .map(|&direction| pos.step(direction));
            diagonals.any(|next| self.board.is_passable(next) && !self.contains(next))
        };
        let block_leaks = |&block: &u32| {
            ones(self.cells[block as usize])
                .any(|bit| leaks(self.board.blocks().numbering().pos(64 * block + bit as u32)))
        };
        moves.connects_as_four() || !self.blocks.iter().any(block_leaks)
    }
}

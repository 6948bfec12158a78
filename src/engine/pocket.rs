//! The probe for cells that walls seal into a small part of the map, a *pocket*.
//!
//! Without it, a search for such a cell would flood all the rest of the map before it gave up.
//! The probe floods outward from the cells, an 8×8 block at a time, and gives up after a small
//! share of the map. It heads for the other end of the path, so that it ends at once if that is near.

use std::collections::VecDeque;

use crate::bits::ones;
use crate::board::{Blocks, Board, LEFT_COLUMN, RIGHT_COLUMN};
use crate::geometry::{Moves, Pos};
use crate::scratch::with_len;

/// How many blocks a probe may enter: so few that it costs a sliver of a flood of the map.
pub fn most_blocks(blocks: &Blocks) -> usize {
    /// A map of up to this many blocks is flooded too quickly for a limit to save anything.
    const SMALL_MAP: usize = 128;
    /// These hold a room of 24×24 cells wherever it lies.
    const LEAST: usize = 16;
    const SHARE: usize = 256;
    match blocks.words.len() {
        all @ ..=SMALL_MAP => all,
        all => (all / SHARE).max(LEAST),
    }
}

/// The probe's scratch.
#[derive(Default)]
pub struct Probe {
    /// The cells flooded, laid out as [`Blocks`], and the blocks that have any.
    seen: Vec<u64>,
    entered: Vec<usize>,
    /// Blocks to flood, each with the cells to start from.
    queue: VecDeque<(usize, u64)>,
}

/// All the cells that can be reached from some given ones.
pub struct Pocket<'a> {
    board: &'a Board,
    cells: &'a [u64],
}

impl Pocket<'_> {
    pub fn contains(&self, pos: Pos) -> bool {
        self.board.contains(pos) && self.board.blocks().read(self.cells, pos)
    }
}

impl Probe {
    /// The pocket of the open cells `inside`, if it is small and has none of `outside`, of which
    /// there is at least one.
    pub fn pocket<'a>(
        &'a mut self,
        board: &'a Board,
        moves: Moves,
        inside: &[Pos],
        outside: &[Pos],
    ) -> Option<Pocket<'a>> {
        self.flood(board.blocks(), inside, outside[0])?;
        let pocket = Pocket {
            board,
            cells: &self.seen,
        };
        // The flood took four-way steps. Some diagonal moves can leave where those cannot.
        let numbering = board.blocks().numbering();
        let cells_of = |&block: &usize| {
            ones(self.seen[block]).map(move |bit| numbering.pos((64 * block + bit) as u32))
        };
        let leaks = |pos| {
            board
                .neighbours(pos, moves)
                .any(|next| !pocket.contains(next))
        };
        let is_unsealed = outside.iter().any(|&pos| pocket.contains(pos))
            || moves.passes_between_walls() && self.entered.iter().flat_map(cells_of).any(leaks);
        (!is_unsealed).then_some(pocket)
    }

    /// Gives `None` if the flood spreads too far, or meets `other_end`.
    fn flood(&mut self, blocks: &Blocks, starts: &[Pos], other_end: Pos) -> Option<()> {
        self.entered
            .drain(..)
            .for_each(|block| self.seen[block] = 0);
        let seen = with_len(&mut self.seen, blocks.words.len());
        let (end_block, end_bit) = blocks.locate(other_end);
        let stride = blocks.stride;
        self.queue.clear();
        self.queue
            .extend(starts.iter().map(|&pos| blocks.locate(pos)));
        while let Some((block, cells)) = self.queue.pop_front() {
            if cells & !seen[block] == 0 {
                continue;
            }
            if seen[block] == 0 {
                self.entered.push(block);
            }
            let flood = flood_block(cells, blocks.words[block]);
            seen[block] |= flood;
            if self.entered.len() > most_blocks(blocks) || seen[end_block] & end_bit != 0 {
                return None;
            }
            let across = (block % stride).cmp(&(end_block % stride));
            let down = (block / stride).cmp(&(end_block / stride));
            for (next, cells, is_nearer) in [
                (block + 1, (flood & RIGHT_COLUMN) >> 7, across.is_lt()),
                (block - 1, (flood & LEFT_COLUMN) << 7, across.is_gt()),
                (block + stride, flood >> 56, down.is_lt()),
                (block - stride, flood << 56, down.is_gt()),
            ] {
                match cells & blocks.words[next] & !seen[next] {
                    0 => {}
                    cells if is_nearer => self.queue.push_front((next, cells)),
                    cells => self.queue.push_back((next, cells)),
                }
            }
        }
        Some(())
    }
}

/// The cells of `open` that four-way steps within the block join to `cells`.
fn flood_block(mut cells: u64, open: u64) -> u64 {
    loop {
        let sideways = (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1;
        let grown = cells | (sideways | cells << 8 | cells >> 8) & open;
        if grown == cells {
            return cells;
        }
        cells = grown;
    }
}

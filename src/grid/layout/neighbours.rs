//! The board as one byte a cell: the set of directions whose neighbour is open.

use crate::grid::Direction;
use crate::grid::Pos;
use crate::grid::layout::{Blocks, CellIndex};

pub fn build(blocks: &Blocks, index: CellIndex) -> Vec<u8> {
    let (width, stride) = (index.width, index.stride());
    let mut neighbours = vec![0; index.len()];
    // The rows above, at and below the one being filled, as bytes of 0 or 1.
    let mut rows = [(); 3].map(|()| vec![0_u8; stride + 8]);
    for y in 0..=index.height {
        rows.rotate_left(1);
        for (cells, bits) in rows[2][1..].as_chunks_mut().0.iter_mut().zip(blocks.row(y)) {
            *cells = unpack(bits);
        }
        let sets = &mut neighbours[y * stride + 1..][..width];
        for direction in Direction::each(!0) {
            let Pos { x, y } = Pos::new(1, 1).step(direction);
            for (set, open) in sets.iter_mut().zip(&rows[y][x..]) {
                *set |= open << direction.index();
            }
        }
    }
    neighbours
}

pub fn set(neighbours: &mut [u8], index: CellIndex, pos: Pos, open: bool) {
    for direction in Direction::each(!0) {
        let set = &mut neighbours[index.next(index.cell(pos), direction.opposite())];
        *set = *set & !direction.bit() | if open { direction.bit() } else { 0 };
    }
}

/// Eight bits as eight bytes of 0 or 1, lowest first.
fn unpack(bits: u8) -> [u8; 8] {
    std::array::from_fn(|index| bits >> index & 1)
}

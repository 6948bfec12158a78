//! The board as one byte a cell: the set of directions in which a walker can leave it.
//!
//! Corner rules and hexagons are settled here, so a search only has to follow the bits.

use super::Blocks;
use crate::geometry::{CellIndex, Direction, Moves, Pos};

pub fn build(blocks: &Blocks, index: CellIndex, moves: Moves) -> Vec<u8> {
    let mut exits = vec![0; index.len()];
    // The rows above, at and below the one being filled, as bytes of 0 or 1.
    let mut rows = [(); 3].map(|()| vec![0; index.stride() + 8]);
    unpack_row(blocks, 0, &mut rows[2]);
    for y in 0..index.height {
        rows.rotate_left(1);
        unpack_row(blocks, y + 1, &mut rows[2]);
        let sets = &mut exits[index.cell(Pos::new(0, y))..][..index.width];
        for direction in Direction::EIGHT {
            let neighbour = Pos::new(1, 1).step(direction);
            for (set, open) in sets.iter_mut().zip(&rows[neighbour.y][neighbour.x..]) {
                *set |= open << direction.index();
            }
        }
        for (x, set) in sets.iter_mut().enumerate() {
            *set = moves.exits(Pos::new(x, y), *set);
        }
    }
    exits
}

/// Works out again the exits of the cells round one that has opened or closed.
pub fn update_around(
    exits: &mut [u8],
    blocks: &Blocks,
    index: CellIndex,
    moves: Moves,
    edited: Pos,
) {
    let is_open = |pos| index.contains(pos) && blocks.get(pos);
    for pos in Direction::EIGHT.map(|direction| edited.step(direction)) {
        if index.contains(pos) {
            let open = Direction::select(!0, |direction| is_open(pos.step(direction)));
            exits[index.cell(pos)] = moves.exits(pos, open);
        }
    }
}

/// Writes row `y` as a byte a cell, after one byte for the border.
fn unpack_row(blocks: &Blocks, y: usize, row: &mut [u8]) {
    let (groups, _) = row[1..].as_chunks_mut::<8>();
    for (cells, bits) in groups.iter_mut().zip(blocks.row(y)) {
        *cells = std::array::from_fn(|x| bits >> x & 1);
    }
}

//! The *rough* cells, on which a ray of jump point search must stop.
//!
//! An open cell is rough if a passage marks it, or if an open neighbour has another cost. Round any
//! other, only walls shape a path:
//!
//! ```text
//! 1 1 1 1 1      . r r r .
//! 1 1 5 1 1      . r r r .
//! 1 1 1 # 1      . r r # .
//! ```

use super::steps::unpack_row;
use super::{Blocks, Board, ScanLines, Terrain};
use crate::geometry::{Direction, Pos};

#[derive(Clone)]
pub(crate) struct Rough {
    pub lines: ScanLines,
    pub count: usize,
}

impl Board {
    pub(crate) fn rough(&self) -> &Rough {
        self.rough.get_or_init(|| Box::new(self.find_rough()))
    }

    fn is_rough(&self, pos: Pos) -> bool {
        self.cost(pos).is_some_and(|cost| {
            let differs = |direction| {
                self.cost(pos.step(direction))
                    .is_some_and(|other| other != cost)
            };
            self.has_mark(self.cell_index().cell(pos), !0) || Direction::select(!0, differs) != 0
        })
    }

    /// Looks again at some cells, which may be off the map, after an edit beside them.
    pub(super) fn update_rough(&mut self, cells: impl Iterator<Item = Pos>) {
        let Some(mut rough) = self.rough.take() else {
            return;
        };
        for pos in cells.filter(|&pos| self.contains(pos)) {
            let is_rough = self.is_rough(pos);
            rough.count = rough.count + usize::from(is_rough) - usize::from(rough.lines.get(pos));
            rough.lines.set(pos, is_rough);
        }
        self.rough = rough.into();
    }

    /// Sets the `blocks`' bits of the cells that have an open neighbour of another cost. It compares a row at a time.
    fn find_changes_of_cost(&self, terrain: &Terrain, blocks: &mut Blocks) {
        let index = self.cell_index();
        let mut differ = vec![false; 8 * index.width];
        // The costs of the rows above, at and below the one being filled, and which of their cells are open.
        let mut rows = [(); 3].map(|()| (vec![0; index.stride()], vec![0; index.stride() + 8]));
        let read_row = |y: usize, (costs, open): &mut (Vec<u32>, Vec<u8>)| {
            unpack_row(&self.blocks, y, open);
            let (all, first) = (terrain.costs(), (y + 1) * index.stride());
            (first..)
                .zip(costs)
                .for_each(|(cell, cost)| *cost = all.get(cell));
        };
        read_row(0, &mut rows[2]);
        for y in 0..index.height {
            rows.rotate_left(1);
            read_row(y + 1, &mut rows[2]);
            let row = &mut differ[y % 8 * index.width..][..index.width];
            row.fill(false);
            for Pos { x, y } in Direction::EIGHT.map(|direction| Pos::new(1, 1).step(direction)) {
                let neighbours = rows[y].0[x..].iter().zip(&rows[y].1[x..]);
                for ((differs, own), (cost, open)) in
                    row.iter_mut().zip(&rows[1].0[1..]).zip(neighbours)
                {
                    *differs |= (own != cost) & (*open != 0);
                }
            }
            if y % 8 == 7 || y + 1 == index.height {
                blocks.fill_band(
                    y / 8,
                    index.width,
                    &differ[..(y % 8 + 1) * index.width],
                    |&differs| differs,
                );
            }
        }
    }

    /// Does what `is_rough` would for every cell.
    fn find_rough(&self) -> Rough {
        let index = self.cell_index();
        let mut blocks = Blocks::new(index.width, index.height);
        if let Some(terrain) = self.terrain().filter(|_| index.width > 0) {
            self.find_changes_of_cost(terrain, &mut blocks);
        }
        self.marked_cells(!0)
            .for_each(|cell| blocks.set(index.pos(cell), true));
        let words = blocks.words.iter_mut().zip(&self.blocks.words);
        words.for_each(|(rough, open)| *rough &= open);
        Rough {
            count: blocks
                .words
                .iter()
                .map(|word| word.count_ones() as usize)
                .sum(),
            lines: ScanLines::new(&blocks, index),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Wrap;

    #[test]
    fn the_table_holds_the_rough_cells_when_it_is_built_and_after_edits() {
        let cost = |Pos { x, y }| {
            [None, Some(300), Some(2)]
                .get((x * x + 3 * y * y + x * y) % 53)
                .copied()
        };
        let mut board = Board::from_costs(37, 19, |pos| cost(pos).unwrap_or(Some(1)));
        let check = |board: &Board| {
            let Rough { lines, count } = board.rough();
            let cells = || board.cell_index().positions();
            assert!(cells().all(|pos| lines.get(pos) == board.is_rough(pos)));
            assert_eq!(cells().filter(|&pos| lines.get(pos)).count(), *count);
        };
        for step in 0..60 {
            check(&board);
            check(&board.snapshot());
            let pos = Pos::new(step * 7 % 36, step % 19);
            match step % 6 {
                0 => board.set_wrap([Wrap::X, Wrap::None][step / 6 % 2]),
                1 => board.set_link(pos, Pos::new(3, 3), Some(4)),
                2 => board.set_wall_between(pos, pos.offset(1, 0), true),
                edit => board.set_cost(pos, [None, Some(1), Some(7)][edit - 3]),
            }
        }
    }
}

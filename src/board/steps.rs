//! Which steps a walker can take from a cell, as a set of directions.
//!
//! Walls, corner rules, hexagons, forbidden steps and seams are all settled here, so a search only has to
//! follow the bits.

use std::sync::OnceLock;

use super::marks::{NEAR_FORBIDDEN, ON_SEAM};
use super::{Blocks, Board, Travel};
use crate::geometry::{Direction, Moves, Pos, STRAIGHT};

impl Board {
    /// The directions of the open neighbours that a step leads to from `pos`, or backward those
    /// that one comes from. Whether `pos` itself is open does not matter.
    #[inline]
    pub(crate) fn steps(&self, pos: Pos, moves: Moves, travel: Travel) -> u8 {
        // Hexagons do not meet on the slant at a seam that does not fit them.
        let fitted = self.surface.fitted_to(moves.tiling());
        let open = Direction::select(
            moves.directions(),
            #[inline(always)]
            |direction| {
                let surface = if direction.is_diagonal() {
                    fitted
                } else {
                    self.surface
                };
                self.is_passable(surface.step(pos, direction))
            },
        );
        self.steps_among(open, pos, moves, travel)
    }

    /// The same, if just the neighbours in the set `open` were open.
    #[inline]
    pub(crate) fn steps_among(&self, open: u8, pos: Pos, moves: Moves, travel: Travel) -> u8 {
        let steps = moves.exits(pos, open);
        if !self.has_mark(self.cell_index().cell(pos), NEAR_FORBIDDEN) {
            return steps;
        }
        steps & !self.barred_steps(steps, open, pos, moves, travel)
    }

    /// Which of some `steps` are forbidden, or are diagonals whose detours are.
    fn barred_steps(&self, steps: u8, open: u8, pos: Pos, moves: Moves, travel: Travel) -> u8 {
        let is_forbidden = |pos, direction: Direction| match travel {
            Travel::Forward => self.forbidden_from(pos) & direction.bit() != 0,
            Travel::Backward => {
                self.forbidden_from(self.surface.step(pos, direction)) & direction.opposite().bit()
                    != 0
            }
        };
        let is_detour = |first: Direction, second| {
            (moves == Moves::EightSqueeze || open & first.bit() != 0)
                && !is_forbidden(pos, first)
                && !is_forbidden(self.surface.step(pos, first), second)
        };
        let can_slant = |direction: Direction| {
            let [left, right] = direction.sides();
            match moves {
                Moves::HexRows | Moves::HexColumns => true,
                Moves::Eight => is_detour(left, right) && is_detour(right, left),
                _ => is_detour(left, right) || is_detour(right, left),
            }
        };
        let is_barred = |&direction: &Direction| {
            is_forbidden(pos, direction) || direction.bit() & STRAIGHT == 0 && !can_slant(direction)
        };
        Direction::each(steps)
            .filter(is_barred)
            .map(Direction::bit)
            .sum()
    }

    /// The steps of every cell that cross no seam and then, if there are seams, those that do.
    pub(super) fn tabulate_steps(&self, moves: Moves, travel: Travel) -> Vec<u8> {
        let index = self.cell_index();
        let mut table = vec![0; index.len() * (1 + usize::from(self.surface.has_seams()))];
        // The rows above, at and below the one being filled, as bytes of 0 or 1.
        let mut rows = [(); 3].map(|()| vec![0; index.stride() + 8]);
        unpack_row(&self.blocks, 0, &mut rows[2]);
        for y in 0..index.height {
            rows.rotate_left(1);
            unpack_row(&self.blocks, y + 1, &mut rows[2]);
            let sets = &mut table[index.cell(Pos::new(0, y))..][..index.width];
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
        for cell in self.marked_cells(NEAR_FORBIDDEN | ON_SEAM) {
            self.write_steps(&mut table, index.pos(cell), moves, travel);
        }
        table
    }

    /// Writes one cell's entries in such a table.
    fn write_steps(&self, table: &mut [u8], pos: Pos, moves: Moves, travel: Travel) {
        let index = self.cell_index();
        let steps = self.steps(pos, moves, travel);
        let near = Direction::select(steps, |to| index.contains(pos.step(to)));
        table[index.cell(pos)] = near;
        if let Some(over_seams) = table.get_mut(index.len() + index.cell(pos)) {
            *over_seams = steps & !near;
        }
    }

    /// Works out again, in every table, the steps of a cell that was edited and of those round it.
    pub(super) fn update_steps_around(&mut self, edited: Pos) {
        let index = self.cell_index();
        for travel in [Travel::Forward, Travel::Backward] {
            for moves in Moves::ALL {
                let Some(mut table) = self.table_mut(moves, travel).and_then(|table| table.take())
                else {
                    continue;
                };
                for pos in self
                    .surface
                    .around(edited)
                    .filter(|&pos| index.contains(pos))
                {
                    self.write_steps(&mut table, pos, moves, travel);
                }
                if let Some(slot) = self.table_mut(moves, travel) {
                    *slot = table.into();
                }
            }
        }
    }

    fn table_mut(&mut self, moves: Moves, travel: Travel) -> Option<&mut OnceLock<Vec<u8>>> {
        match travel {
            Travel::Forward => Some(&mut self.steps_out[moves as usize]),
            Travel::Backward => Some(&mut self.passages.as_mut()?.steps_in[moves as usize]),
        }
    }
}

/// Writes row `y` as a byte a cell, after one byte for the border.
pub(super) fn unpack_row(blocks: &Blocks, y: usize, row: &mut [u8]) {
    let (groups, _) = row[1..].as_chunks_mut::<8>();
    for (cells, bits) in groups.iter_mut().zip(blocks.row(y)) {
        *cells = std::array::from_fn(|x| bits >> x & 1);
    }
}

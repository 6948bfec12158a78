//! The board as a unit of several cells sees it.

use std::collections::VecDeque;

use super::Board;
use crate::geometry::Pos;

impl Board {
    /// The board for a unit of `width` by `height` cells: open wherever its top left cell fits.
    ///
    /// Search it with the positions of that cell. On a board with costs, each position
    /// costs as much as the dearest cell that the unit covers there. It is a snapshot,
    /// made in time linear in the area, and is not [prepared](Board::prepare). A side
    /// of 0 counts as 1. The unit is a rectangle of squares, not of hexagons.
    ///
    /// A [closure](crate::Rules::costs) is given only the top left cell. To keep clear of other
    /// units, it must test every cell that this one would cover.
    ///
    /// ```
    /// let grid: gridwalk::Grid = "...#\n....\n#...".parse()?;
    /// assert_eq!(grid.board().for_unit(2, 2).to_string(), "..##\n#..#\n####");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    #[must_use]
    pub fn for_unit(&self, width: usize, height: usize) -> Board {
        let width = width.max(1);
        let height = height.max(1);
        let fits = self.where_unit_fits(width, height);
        if self.terrain().is_none() {
            return fits;
        }
        let columns = self.width();
        let rows = self.height();
        let cells = self.cell_index().positions();
        let mut dearest: Vec<u32> = cells.map(|pos| self.cost(pos).unwrap_or(0)).collect();
        // The greatest in a rectangle is the greatest of the greatest in each of its rows.
        for y in 0..rows {
            sliding_maximum(dearest[y * columns..][..columns].iter_mut(), width);
        }
        for x in 0..columns {
            sliding_maximum(dearest.iter_mut().skip(x).step_by(columns), height);
        }
        Board::from_costs(columns, rows, |pos| {
            fits.is_passable(pos)
                .then(|| dearest[pos.y * columns + pos.x])
        })
    }

    fn where_unit_fits(&self, width: usize, height: usize) -> Board {
        let mut blocks = super::Blocks::new(self.width(), self.height());
        // For each column, how many rows from here down are open for the unit's width.
        let mut depths = vec![0; self.width()];
        for y in (0..self.height()).rev() {
            let mut run = 0;
            for (x, depth) in depths.iter_mut().enumerate().rev() {
                let pos = Pos::new(x, y);
                run = if self.blocks().get(pos) { run + 1 } else { 0 };
                *depth = if run >= width { *depth + 1 } else { 0 };
                blocks.set(pos, *depth >= height);
            }
        }
        Board::from_blocks(self.width(), self.height(), blocks)
    }
}

/// Replaces each value with the greatest of the `window` values that begin with it.
fn sliding_maximum<'a>(values: impl DoubleEndedIterator<Item = &'a mut u32>, window: usize) {
    // The values that could still be the greatest in a window, with their indices, greatest first.
    let mut candidates: VecDeque<(usize, u32)> = VecDeque::new();
    for (index, value) in values.rev().enumerate() {
        while candidates.back().is_some_and(|&(_, other)| other <= *value) {
            candidates.pop_back();
        }
        candidates.push_back((index, *value));
        let (oldest, _) = candidates[0];
        if index - oldest == window {
            candidates.pop_front();
        }
        (_, *value) = candidates[0];
    }
}

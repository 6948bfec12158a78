//! The board as a unit of several cells sees it.

use std::collections::VecDeque;

use super::{Board, Pos};

impl Board {
    /// The board for a unit of `width` by `height` cells: open wherever its top left cell fits.
    ///
    /// Search it with the positions of that cell. On a board with costs, each place
    /// costs as much as the dearest cell that the unit covers there. It is a snapshot,
    /// made in time linear in the area, and is not [prepared](Board::prepare). A side
    /// of 0 counts as 1. The unit is a rectangle of squares, not of hexagons.
    ///
    /// ```
    /// let grid: gridwalk::Grid = "...#\n....\n#...".parse()?;
    /// assert_eq!(grid.board().for_unit(2, 2).to_string(), "..##\n#..#\n####");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    #[must_use]
    pub fn for_unit(&self, width: usize, height: usize) -> Board {
        let (width, height) = (width.max(1), height.max(1));
        let fits = self.where_unit_fits(width, height);
        if self.terrain().is_none() {
            return fits;
        }
        let (columns, rows) = (self.width(), self.height());
        let cost = |cell| {
            self.cost(Pos::new(cell % columns, cell / columns))
                .unwrap_or(0)
        };
        let mut dearest: Vec<u32> = (0..columns * rows).map(cost).collect();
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
        let mut blocks = super::layout::Blocks::new(self.width(), self.height());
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
    // The values that may yet be a window's greatest, with their places, greatest first.
    let mut leaders: VecDeque<(usize, u32)> = VecDeque::new();
    for (place, value) in values.rev().enumerate() {
        while leaders.back().is_some_and(|leader| leader.1 <= *value) {
            leaders.pop_back();
        }
        leaders.push_back((place, *value));
        if place - leaders[0].0 == window {
            leaders.pop_front();
        }
        *value = leaders[0].1;
    }
}

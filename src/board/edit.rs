//! Changing a board's cells, with every form of them kept in step.

use super::{Board, Terrain};
use crate::geometry::Pos;

impl Board {
    /// Opens or blocks a cell. The next search sees it.
    ///
    /// On a board with costs, a cell reopens at its last cost, or at 1 if it never had one.
    /// It takes constant time, unless the board is [prepared](Board::prepare).
    ///
    /// # Panics
    ///
    /// If `pos` is off the map.
    #[track_caller]
    pub fn set(&mut self, pos: Pos, passable: bool) {
        self.assert_contains(pos);
        self.edit(pos, self.cost_when_open(pos).filter(|_| passable));
    }

    /// Sets what it costs to enter a cell, or with `None` blocks it. The next search sees it.
    ///
    /// The first cost that is set makes a board without costs into one with them, on which
    /// every other open cell costs 1, and a [closure](crate::Rules::costs) can no longer make a move
    /// free. That call, and the first with a cost above 255, take time in proportion to the map's
    /// area. The others are about as quick as [`set`](Board::set).
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let mut board = Board::from_fn(3, 1, |_| true);
    /// board.set_cost(Pos::new(1, 0), Some(5));
    /// let cost = Searcher::new().distance(&board, Moves::Four, Pos::new(0, 0), Pos::new(2, 0))?;
    /// assert_eq!(cost, 6);
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `pos` is off the map.
    #[track_caller]
    pub fn set_cost(&mut self, pos: Pos, cost: Option<u32>) {
        self.assert_contains(pos);
        if cost.is_some() && self.terrain.is_none() {
            let terrain = Terrain::new(self.cell_index(), self.census().open_cells);
            self.terrain = Some(Box::new(terrain));
        }
        self.edit(pos, cost);
    }

    fn edit(&mut self, pos: Pos, new: Option<u32>) {
        let old = self.cost(pos);
        if old == new {
            return;
        }
        if old.is_some() != new.is_some() {
            self.set_open(pos, new.is_some());
        }
        let cell = self.cell_index().cell(pos);
        if let Some(terrain) = &mut self.terrain {
            if old.is_some() {
                terrain.close(cell);
            }
            if let Some(cost) = new {
                terrain.open(cell, cost);
            }
        }
        self.update_rough(self.surface.around(pos));
        if old.is_none()
            && let Some(landmarks) = &mut self.landmarks
        {
            landmarks.forget(cell);
        }
        if new.is_some_and(|new| old.is_none_or(|old| new < old)) {
            self.repair_landmarks(&[pos]);
        }
    }

    fn set_open(&mut self, pos: Pos, open: bool) {
        let (block, _) = self.blocks.locate(pos);
        let old = self.blocks.words[block];
        self.blocks.set(pos, open);
        if let Some(census) = self.census.get_mut() {
            census.replace(old, self.blocks.words[block]);
        }
        self.update_steps_around(pos);
        if let Some(scan_lines) = self.scan_lines.get_mut() {
            scan_lines.set(pos, open);
        }
    }
}

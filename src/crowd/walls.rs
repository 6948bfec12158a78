//! Held units as walls.
//!
//! A held unit is at first only an obstacle, which the [local](super::local) search steps round if that is
//! easy. A few steps after it has kept another waiting, it is a wall to every search of the crowd, until
//! it is let go. Both changes are [edits](super::edits) like any other.

use std::collections::{BTreeMap, BTreeSet};

use super::boards::Boards;
use super::guide::Guide;
use super::units::Units;
use crate::board::{Board, Edit};
use crate::geometry::{CellIndex, Pos};

/// A held unit becomes a wall after so many steps of the one that it keeps waiting.
const STEPS_TO_WAIT: u64 = 3;

#[derive(Clone, Default)]
pub struct Walls {
    cells: BTreeSet<Pos>,
    /// Where held units have kept others waiting, and the tick in which each becomes a wall.
    due: BTreeMap<Pos, u64>,
}

impl Walls {
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.cells.contains(&pos)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The steps to the first wall on a `guide`, if there is one, and where it is.
    pub fn first_on(&self, guide: &Guide, index: CellIndex) -> Option<(usize, Pos)> {
        self.cells.first()?;
        let positions = guide.cells().map(|cell| index.pos(cell));
        positions
            .enumerate()
            .skip(1)
            .find(|&(_, pos)| self.contains(pos))
    }

    /// Takes note that the unit on a cell is in the way of one whose step takes so many ticks.
    pub fn note_wait(&mut self, pos: Pos, now: u64, step_ticks: u64) {
        if !self.contains(pos) {
            self.due
                .entry(pos)
                .or_insert(now + STEPS_TO_WAIT * step_ticks);
        }
    }

    /// Takes down the walls whose units can move again, puts up those that are due, and gives the edits.
    pub fn update(&mut self, boards: &Boards<'_>, units: &Units, now: u64) -> Vec<Edit> {
        let is_fixed = |pos| units.at(pos).is_some_and(|member| boards.is_fixed(member));
        let mut edits = Vec::new();
        self.cells.retain(|&pos| {
            edits.extend((!is_fixed(pos)).then(|| Edit::of_cell(pos, true)));
            is_fixed(pos)
        });
        let mut rising = Vec::new();
        self.due.retain(|&pos, &mut due| {
            rising.extend((due <= now).then_some(pos));
            due > now && is_fixed(pos)
        });
        // Held units that touch rise together, or one that walked along them would wait at each.
        while let Some(pos) = rising.pop() {
            if boards.index.contains(pos) && is_fixed(pos) && self.cells.insert(pos) {
                edits.push(Edit::of_cell(pos, false));
                rising.extend(boards.graphs[0].walker.board.surface().around(pos));
            }
        }
        edits
    }

    /// Does a `job` on some `boards` while the walls stand on them.
    pub fn raised_on<T>(&self, boards: &mut [Board], job: impl FnOnce(&[Board]) -> T) -> T {
        let mut raised = Vec::new();
        for (number, board) in boards.iter_mut().enumerate() {
            for &pos in &self.cells {
                if board.is_passable(pos) {
                    board.set(pos, false);
                    raised.push((number, pos));
                }
            }
        }
        let outcome = job(boards);
        for (number, pos) in raised {
            boards[number].set(pos, true);
        }
        outcome
    }
}

//! The cells that units have chosen so far in a tick, and those that this leaves to the rest.

use super::boards::Boards;
use super::units::Units;
use crate::geometry::{CellIndex, CellSet, Pos};

/// What a unit has chosen.
#[derive(Clone, Copy)]
pub struct Turn {
    pub slot: usize,
    pub cell: usize,
    /// If it stays for a unit that is in a move, the tick in which that one is ready.
    pub waits_until: Option<u64>,
}

#[derive(Default)]
pub struct Claims {
    pub turns: Vec<Turn>,
    /// By slot, where the unit's turn is listed.
    places: Vec<Option<u32>>,
    cells: CellSet,
}

impl Claims {
    pub fn reset(&mut self, index: CellIndex, slot_count: usize) {
        self.turns.clear();
        self.places.clear();
        self.places.resize(slot_count, None);
        self.cells.reset(index);
    }

    /// A unit that chooses again leaves its first cell claimed, for the unit that it could not push from there.
    pub fn insert(&mut self, slot: usize, cell: usize, waits_until: Option<u64>) {
        let place = *self.places[slot].get_or_insert(self.turns.len() as u32) as usize;
        let turn = Turn {
            slot,
            cell,
            waits_until,
        };
        self.turns.resize(self.turns.len().max(place + 1), turn);
        self.turns[place] = turn;
        self.cells.insert(cell);
    }

    #[inline]
    pub fn chosen(&self, slot: usize) -> Option<usize> {
        Some(self.turns[self.places[slot]? as usize].cell)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.cells.contains(cell)
    }

    /// Whether a unit that moved `to` a cell would pass through another, by trading places or by a diagonal
    /// across one that is chosen or is still under way.
    pub fn is_crossing(
        &self,
        boards: &Boards<'_>,
        units: &Units,
        slot: usize,
        to: Pos,
        now: u64,
    ) -> bool {
        let (from, walker) = (units[slot].pos, boards.of(&units[slot]).walker);
        let joins = |pos: Pos, other: Pos| {
            units.slot_at(pos).is_some_and(|slot| {
                self.chosen(slot) == Some(boards.index.cell(other))
                    || units[slot].moves_in(now) && units[slot].stride.from == other
            })
        };
        let [a, b] = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        let is_diagonal = from.x != to.x && from.y != to.y && !walker.moves.is_hexagonal();
        let is_step = || walker.board.direction_of_step(from, to).is_some();
        joins(to, from) || is_diagonal && is_step() && (joins(a, b) || joins(b, a))
    }
}

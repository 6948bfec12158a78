//! The cells of a puzzle that hold something: its start, keys, doors and exits.

use crate::board::{Board, Travel, Way};
use crate::engine::Walker;
use crate::geometry::{CellIndex, CellSet, Direction, Moves, Pos};
use crate::plan::{Locks, PlanError};
use crate::scratch::with_len;

/// A set of kinds, by their index in [`Points::kinds`].
pub type Kinds = u64;
/// Stands for every kind that has a door but no key.
const KEYLESS: Kinds = 1 << Locks::MAX_KINDS;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Objective {
    #[default]
    Exit,
    EveryKind,
}

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub pos: Pos,
    pub keys: Kinds,
    pub doors: Kinds,
    pub is_exit: bool,
}

#[derive(Default)]
pub struct Points {
    pub objective: Objective,
    /// The kinds that have a key, in order.
    pub kinds: Vec<u32>,
    /// The kinds worth going out of the way for.
    pub wanted: Kinds,
    /// The points on open cells. The start is the first.
    pub list: Vec<Point>,
    /// The cells of those that have a wanted key, a door or an exit, or that are
    /// [corners](Points::prepare_for_graph).
    pub cells: CellSet,
    /// The exits on open cells.
    pub exit_cells: Vec<Pos>,
    /// By [`CellIndex`] number, a cell's index in the list plus 1, or 0.
    numbers: Vec<u32>,
    index: CellIndex,
}

impl Points {
    /// Lists the points. With no `exits`, the objective is to collect every kind.
    pub fn reset(
        &mut self,
        board: &Board,
        locks: &Locks,
        from: Pos,
        exits: Option<&[Pos]>,
    ) -> Result<(), PlanError> {
        self.kinds.clear();
        self.kinds.extend(locks.keys.iter().map(|&(_, kind)| kind));
        self.kinds.sort_unstable();
        self.kinds.dedup();
        if self.kinds.len() > Locks::MAX_KINDS {
            return Err(PlanError::TooManyKinds(self.kinds.len()));
        }
        for point in self.list.drain(..) {
            self.numbers[self.index.cell(point.pos)] = 0;
        }
        self.index = board.cell_index();
        with_len(&mut self.numbers, self.index.len());

        let on_open_cell = |item: &&(Pos, u32)| board.is_passable(item.0);
        self.add(from);
        for &(pos, kind) in locks.keys.iter().filter(on_open_cell) {
            self.add(pos).keys |= self.set_of(kind);
        }
        for &(pos, kind) in locks.doors.iter().filter(on_open_cell) {
            self.add(pos).doors |= self.set_of(kind);
        }
        self.exit_cells.clear();
        for &pos in exits
            .unwrap_or_default()
            .iter()
            .filter(|&&pos| board.is_passable(pos))
        {
            self.add(pos).is_exit = true;
            self.exit_cells.push(pos);
        }

        self.wanted = (1 << self.kinds.len()) - 1;
        self.objective = Objective::EveryKind;
        if exits.is_some() {
            self.wanted &= self.list.iter().fold(0, |doors, point| doors | point.doors);
            self.objective = Objective::Exit;
        }
        Ok(())
    }

    fn set_of(&self, kind: u32) -> Kinds {
        self.kinds
            .binary_search(&kind)
            .map_or(KEYLESS, |index| 1 << index)
    }

    /// The point on an open cell, which is added if need be.
    fn add(&mut self, pos: Pos) -> &mut Point {
        let number = &mut self.numbers[self.index.cell(pos)];
        if *number == 0 {
            self.list.push(Point {
                pos,
                ..Point::default()
            });
            *number = self.list.len() as u32;
        }
        &mut self.list[*number as usize - 1]
    }

    /// The index in the list of the point on a cell of the map.
    #[inline]
    pub fn find(&self, pos: Pos) -> Option<usize> {
        (self.numbers[self.index.cell(pos)] as usize).checked_sub(1)
    }

    /// What a cell of the map holds, which may be nothing.
    #[inline]
    pub fn at(&self, pos: Pos) -> &Point {
        const NOTHING: &Point = &Point {
            pos: Pos::new(0, 0),
            keys: 0,
            doors: 0,
            is_exit: false,
        };
        self.find(pos).map_or(NOTHING, |point| &self.list[point])
    }

    /// The doors on the two cells that a diagonal step from `pos` passes between.
    #[inline]
    pub fn doors_beside(&self, walker: &Walker<'_>, pos: Pos, diagonal: Direction) -> [Kinds; 2] {
        diagonal
            .sides()
            .map(|side| self.at(walker.board.surface().step(pos, side)).doors)
    }

    /// Whether the corner rule forbids a move that the board allows, since locked doors are walls.
    #[inline(always)]
    pub fn is_barred(&self, walker: &Walker<'_>, pos: Pos, way: Way, held: Kinds) -> bool {
        let Way::Step(direction) = way else {
            return false;
        };
        if !(direction.is_diagonal()
            && matches!(walker.moves, Moves::Eight | Moves::EightCutCorners))
        {
            return false;
        }
        let doors = self.doors_beside(walker, pos, direction);
        let board = walker.board;
        let is_open = |&(side, doors): &(Direction, Kinds)| {
            doors & !held == 0 && board.is_passable(board.surface().step(pos, side))
        };
        let open_sides = || {
            direction
                .sides()
                .into_iter()
                .zip(doors)
                .filter(is_open)
                .map(|(side, _)| side.bit())
                .sum::<u8>()
        };
        (doors[0] | doors[1]) & !held != 0
            && board.steps_among(
                open_sides() | direction.bit(),
                pos,
                walker.moves,
                Travel::Forward,
            ) & direction.bit()
                == 0
    }

    /// Lists the [`cells`](Points::cells), and makes points of the *corners*: the cells at both ends
    /// of each diagonal that a door can bar.
    pub fn prepare_for_graph(&mut self, walker: &Walker<'_>) {
        let matters =
            |point: &&Point| point.keys & self.wanted != 0 || point.doors != 0 || point.is_exit;
        self.cells.replace(
            self.index,
            self.list.iter().filter(matters).map(|point| point.pos),
        );
        let board = walker.board;
        let moves = walker.move_table(Travel::Forward);
        for door in 0..self.list.len() {
            let Point { pos, doors, .. } = self.list[door];
            let sides = Direction::FOUR.map(|side| board.surface().step(pos, side));
            for side in sides
                .into_iter()
                .filter(|&side| doors != 0 && board.is_passable(side))
            {
                moves.each_move(self.index.cell(side), |next| {
                    if self.is_barred(walker, side, next.way, 0) {
                        for end in [side, self.index.pos(next.to)] {
                            self.add(end);
                            self.cells.insert(self.index.cell(end));
                        }
                    }
                });
            }
        }
    }

    /// Whether a walk is finished at a `point`, with these kinds `held`.
    pub fn is_finish(&self, point: &Point, held: Kinds) -> bool {
        point.is_exit || self.objective == Objective::EveryKind && held == self.wanted
    }
}

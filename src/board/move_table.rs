//! The table of moves, from which every search that goes cell by cell learns where it can go.
//!
//! Nearly every move is a step to a cell whose number is a fixed distance away. A byte for each
//! cell lists those. The few that go elsewhere, over a seam or by a link, are *far* moves. Another
//! byte marks the cells that have any, and only for those are they looked up.

use super::Board;
use super::marks::{ON_SEAM, link_mark};
use crate::geometry::{CellIndex, Direction, Moves, Pos, Surface};

/// Whether a search takes moves as they are walked, or goes against them from the goals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Travel {
    #[default]
    Forward,
    Backward,
}

impl Travel {
    #[inline]
    pub fn reversed(self) -> Travel {
        match self {
            Travel::Forward => Travel::Backward,
            Travel::Backward => Travel::Forward,
        }
    }

    /// The two ends of a search's move from `here` to `there`, in the order in which it is walked.
    #[inline(always)]
    pub fn as_walked<T>(self, here: T, there: T) -> [T; 2] {
        match self {
            Travel::Forward => [here, there],
            Travel::Backward => [there, here],
        }
    }
}

/// A search's move to the cell with this number.
#[derive(Clone, Copy)]
pub struct Move {
    pub to: usize,
    pub way: Way,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Step(Direction),
    Link { cost: u32 },
}

impl Move {
    /// The key of the documented order: steps by direction, and then links in reading order.
    #[inline]
    pub fn order(&self) -> (usize, usize) {
        match self.way {
            Way::Step(direction) => (direction.index(), self.to),
            Way::Link { .. } => (Direction::EIGHT.len(), self.to),
        }
    }

    /// Where the move leads `from` a position. For a step, that takes no division.
    #[inline(always)]
    pub fn end(self, from: Pos, surface: Surface) -> Pos {
        let Surface { width, height, .. } = surface;
        match self.way {
            Way::Step(direction) => surface.step(from, direction),
            Way::Link { .. } => CellIndex { width, height }.pos(self.to),
        }
    }

    /// The same move, as seen from its other end.
    pub fn back_to(self, cell: usize) -> Move {
        let way = match self.way {
            Way::Step(direction) => Way::Step(direction.opposite()),
            link => link,
        };
        Move { to: cell, way }
    }
}

/// The moves out of each open cell or, backward, those into it.
#[derive(Clone, Copy)]
pub struct MoveTable<'a> {
    /// By cell, the directions of its steps that cross no seam.
    pub steps: &'a [u8],
    pub index: CellIndex,
    pub travel: Travel,
    /// By cell, the directions of its other steps. This is empty if the board has no seams.
    over_seams: &'a [u8],
    board: &'a Board,
    /// This is empty if the board has no far moves.
    marks: &'a [u8],
}

impl Board {
    #[inline]
    pub(crate) fn move_table(&self, moves: Moves, travel: Travel) -> MoveTable<'_> {
        let (steps, over_seams) = self
            .step_table(moves, travel)
            .split_at(self.cell_index().len());
        let has_far_moves = self.surface.has_seams() || self.has_links();
        MoveTable {
            steps,
            over_seams,
            index: self.cell_index(),
            travel,
            board: self,
            marks: if has_far_moves { self.marks() } else { &[] },
        }
    }

    #[inline]
    pub(super) fn step_table(&self, moves: Moves, travel: Travel) -> &[u8] {
        // Unless some are forbidden, perhaps over a seam, every step can be taken back.
        let may_differ = || self.has_forbidden_steps() || self.surface.has_seams();
        let (tables, travel) = match &self.passages {
            Some(passages) if travel == Travel::Backward && may_differ() => {
                (&passages.steps_in, travel)
            }
            _ => (&self.steps_out, Travel::Forward),
        };
        tables[moves as usize].get_or_init(|| self.tabulate_steps(moves, travel))
    }
}

impl MoveTable<'_> {
    #[inline]
    pub fn has_far_moves(&self) -> bool {
        !self.marks.is_empty()
    }

    #[inline(always)]
    pub fn has_far_moves_at(&self, cell: usize) -> bool {
        let mask = ON_SEAM | link_mark(self.travel);
        self.marks.get(cell).is_some_and(|marks| marks & mask != 0)
    }

    /// Visits every move of an open cell.
    #[inline(always)]
    pub fn each_move(&self, cell: usize, mut visit: impl FnMut(Move)) {
        for direction in Direction::each(self.steps[cell]) {
            visit(Move {
                to: self.index.next(cell, direction),
                way: Way::Step(direction),
            });
        }
        if self.has_far_moves_at(cell) {
            self.each_far_move(cell, &mut visit);
        }
    }

    /// The step from an open cell to another position, if there is one. It may cross a seam.
    #[inline(always)]
    pub fn step(&self, from: Pos, to: Pos) -> Option<Move> {
        let direction = self.board.direction_of_step(from, to)?;
        let cell = self.index.cell(from);
        ((self.steps[cell] | self.steps_over_seams(cell)) & direction.bit() != 0).then(|| Move {
            to: self.index.cell(to),
            way: Way::Step(direction),
        })
    }

    /// The link between two positions, if there is one.
    pub fn link(&self, from: Pos, to: Pos) -> Option<Move> {
        let cost = self.board.link(from, to)?;
        Some(Move {
            to: self.index.cell(to),
            way: Way::Link { cost },
        })
    }

    #[inline]
    fn steps_over_seams(&self, cell: usize) -> u8 {
        self.over_seams.get(cell).copied().unwrap_or(0)
    }

    /// Visits the far moves of a cell that [has some](MoveTable::has_far_moves_at).
    #[inline(never)]
    pub fn each_far_move(&self, cell: usize, mut visit: impl FnMut(Move)) {
        let MoveTable {
            board,
            index,
            travel,
            ..
        } = *self;
        let pos = index.pos(cell);
        for direction in Direction::each(self.steps_over_seams(cell)) {
            visit(Move {
                to: index.cell(board.surface.step(pos, direction)),
                way: Way::Step(direction),
            });
        }
        let is_open = |link: &Move| board.blocks.get(index.pos(link.to));
        if self.marks[cell] & link_mark(travel) != 0 {
            board
                .all_links()
                .at(cell, travel)
                .filter(is_open)
                .for_each(visit);
        }
    }
}

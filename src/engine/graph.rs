//! A walker's moves with their costs, for code that looks at one cell at a time.

use super::Walker;
use crate::board::{Move, MoveTable, Travel, Way};
use crate::geometry::{CellIndex, Direction, Pos};
use crate::rules::Cost;

/// The legal moves out of each open cell or, backward, those into it. Cells go by their numbers,
/// and costs have 32 fraction bits.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub walker: &'a Walker<'a>,
    pub moves: MoveTable<'a>,
}

impl<'a> Graph<'a> {
    #[inline]
    pub fn new(walker: &'a Walker<'a>) -> Graph<'a> {
        Graph {
            walker,
            moves: walker.move_table(Travel::Forward),
        }
    }

    #[inline]
    pub fn reversed(&self) -> Graph<'a> {
        Graph {
            walker: self.walker,
            moves: self.walker.move_table(self.moves.travel.reversed()),
        }
    }

    #[inline]
    pub fn index(&self) -> CellIndex {
        self.moves.index
    }

    /// A `total` plus the cost of one of a cell's moves, unless the closure forbids that.
    #[inline(always)]
    pub fn add(&self, total: u64, cell: usize, next: Move) -> Option<u64> {
        let offer = self.walker.offer(cell, total, next, self.moves.travel);
        offer.map(|offer| offer.cost)
    }

    /// Visits the other end and the cost of each of a cell's moves.
    #[inline(always)]
    pub fn each(&self, cell: usize, mut visit: impl FnMut(usize, u64)) {
        self.moves.each_move(
            cell,
            #[inline(always)]
            |next| {
                if let Some(cost) = self.add(0, cell, next) {
                    visit(next.to, cost);
                }
            },
        );
    }

    /// The cost of the move from an open cell to another, or of the cheaper if there are two.
    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> Option<u64> {
        debug_assert_eq!(self.moves.travel, Travel::Forward);
        let index = self.index();
        if self.moves.has_far_moves_at(from) {
            let [start, end] = [from, to].map(|cell| index.pos(cell));
            let moves = [self.moves.step(start, end), self.moves.link(start, end)];
            let costs = moves
                .into_iter()
                .filter_map(|next| self.add(0, from, next?));
            return costs.min().filter(|_| self.walker.board.is_passable(end));
        }
        let way = Direction::each(self.moves.steps[from])
            .find(|&direction| index.next(from, direction) == to)
            .map(Way::Step)?;
        self.add(0, from, Move { to, way })
    }

    /// What it costs to walk through some `cells`, if that is legal and within the limit.
    pub fn walk_cost(&self, cells: &[Pos]) -> Option<Cost> {
        if cells.is_empty() || !cells.iter().all(|&pos| self.walker.board.is_passable(pos)) {
            return None;
        }
        cells.windows(2).try_fold(Cost::ZERO, |total, ends| {
            let step = self.cost(self.index().cell(ends[0]), self.index().cell(ends[1]))?;
            Some(Cost(total.0.saturating_add(step)))
                .filter(|&total| total <= self.walker.max_cost())
        })
    }
}

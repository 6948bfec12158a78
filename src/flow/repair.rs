//! Repairing a field after edits, after Ramalingam and Reps (1996).
//!
//! ```text
//! 0 1 2 3      0 # · ·      0 # 4 5
//! 1 2 3 4      1 2 3 4      1 2 3 4
//! before       dropped      spread again
//! ```
//!
//! First, each cell that may have lost its [support](Exits::support) is checked. One that has is
//! dropped, and those that leant on it are checked in turn. Then Dijkstra's engine spreads from the
//! rim of what was dropped, and from round the edits. To fill a new table is to spread from its goals.
//!
//! **Why it is exact, wherever it stops.** Two things hold after every step. A labelled cell is a
//! goal, has support, or is a suspect. And if a label could be lower, a cheapest walk from its cell
//! passes one that is on the rim, or is about to be. So once nothing waits, every label is the cost of
//! a walk, and no walk is cheaper. An edit has only to list the cells round it, whatever work was
//! under way.

use super::former::Former;
use super::label::{Exits, Label};
use crate::board::{MoveTable, Travel};
use crate::engine::{Engines, Estimate, Meter, POINT, Rim, Stop, Walker};
use crate::geometry::{CellIndex, CellSet, Pos};
use crate::labels::{Labels, Style};

/// The [work](crate::engine::Meter) of checking a suspect, of each of its far moves, and of
/// finding the rim round a dropped cell.
const CHECK_TICKS: usize = 2 * POINT;
const FAR_MOVE_TICKS: usize = POINT;
const DROPPED_TICKS: usize = POINT / 2;

/// A walker's moves on one board, both ways.
pub struct Graph<'a> {
    pub walker: &'a Walker<'a>,
    out: Exits<'a>,
    into: MoveTable<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(walker: &'a Walker<'a>) -> Graph<'a> {
        Graph {
            walker,
            out: Exits::new(walker),
            into: walker.move_table(Travel::Backward),
        }
    }

    #[inline]
    fn far_moves_at(&self, cell: usize) -> usize {
        let mut count = 0;
        for moves in [&self.out.moves, &self.into] {
            if moves.has_far_moves_at(cell) {
                moves.each_far_move(cell, |_| count += 1);
            }
        }
        count
    }
}

/// A table of labels, and the work that it waits for.
#[derive(Clone, Default)]
pub struct Repair {
    pub labels: Labels,
    pub former: Former,
    suspects: CellSet,
    /// The cells that have been dropped, but whose neighbours are not on the rim yet.
    dropped: Vec<u32>,
    /// The cells to spread from, once there are no suspects.
    pub rim: Rim,
}

impl Repair {
    /// Forgets every label and all the work that waits.
    pub fn reset(&mut self, index: CellIndex) {
        self.labels.reset(index, Style::Costs);
        self.suspects.reset(index);
        self.dropped.clear();
        self.rim.reset(index);
    }

    pub fn is_done(&self) -> bool {
        self.suspects.members().is_empty() && self.dropped.is_empty() && self.rim.is_empty()
    }

    pub fn add_goal(&mut self, cell: usize) {
        self.labels
            .set(cell, Label::GOAL.cost, Label::GOAL.free_moves);
        self.rim.cells.insert(cell);
    }

    /// Takes note that a cell has changed, or its moves out have. That may also have changed the
    /// diagonal moves between its neighbours.
    pub fn note_edit(&mut self, graph: &Graph<'_>, edited: Pos) {
        let board = graph.walker.board;
        let index = board.cell_index();
        for pos in board
            .surface()
            .around(edited)
            .filter(|&pos| board.is_passable(pos))
        {
            self.suspects.insert(index.cell(pos));
            self.rim.cells.insert(index.cell(pos));
        }
        if board.is_passable(edited) {
            graph.out.moves.each_move(index.cell(edited), |next| {
                _ = self.rim.cells.insert(next.to)
            });
        } else {
            self.drop_label(graph, index.cell(edited));
        }
    }

    /// Takes a cell's label away, and suspects the cells that it may have supported.
    #[inline]
    pub fn drop_label(&mut self, graph: &Graph<'_>, cell: usize) {
        let label = Label::of(&self.labels, cell);
        if label == Label::NONE {
            return;
        }
        self.former.keep(cell, label);
        self.labels.remove(cell);
        self.dropped.push(cell as u32);
        graph.into.each_move(
            cell,
            #[inline(always)]
            |back| {
                let behind = Label::of(&self.labels, back.to);
                if (label < behind && behind != Label::NONE)
                    && label.before(graph.walker, cell, back, Travel::Backward) <= behind
                {
                    self.suspects.insert(back.to);
                }
            },
        );
    }

    /// Works until nothing waits, or until the label of the cell that it may `aim` at is right. Even
    /// if the `meter` stops it, it has done a little.
    pub fn run(
        &mut self,
        engines: &mut Engines,
        graph: &Graph<'_>,
        aim: Option<&Estimate<'_>>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        while let Some(cell) = self.suspects.pop() {
            let is_goal_or_none =
                matches!(Label::of(&self.labels, cell), Label::NONE | Label::GOAL);
            if !is_goal_or_none && graph.out.support(&self.labels, cell).is_none() {
                self.drop_label(graph, cell);
            }
            meter.spend(CHECK_TICKS + FAR_MOVE_TICKS * graph.far_moves_at(cell))?;
        }
        self.former.close();
        while let Some(cell) = self.dropped.pop() {
            graph.out.moves.each_move(cell as usize, |next| {
                if Label::of(&self.labels, next.to) != Label::NONE {
                    self.rim.cells.insert(next.to);
                }
            });
            meter.spend(DROPPED_TICKS)?;
        }
        engines.resume(&mut self.labels, graph.walker, &mut self.rim, aim, meter)
    }
}

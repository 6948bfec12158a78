//! Repairing a field after edits, after Ramalingam and Reps (1996).
//!
//! ```text
//! 0 1 2 3      0 # · ·      0 # 4 5
//! 1 2 3 4      1 2 3 4      1 2 3 4
//! before       dropped      spread again
//! ```
//!
//! First, each cell that may have lost its [support] is checked. One that has is
//! dropped, and those that leant on it are checked in turn. Then Dijkstra's engine spreads from the
//! frontier of what was dropped, and from round the edits. To fill a new table is to spread from its goals.
//!
//! **Why it is exact, wherever it stops.** Two things hold after every step. A labelled cell is a
//! goal, has support, or is a suspect. And if a label could be lower, a cheapest walk from its cell
//! passes one that is on the frontier, or is about to be. So once nothing waits, every label is the cost of
//! a walk, and no walk is cheaper. An edit has only to list the cells round it, whatever work was
//! under way.

use super::former::Former;
use super::label::{Label, support};
use crate::engine::{Engines, Estimate, Frontier, Graph, Meter, POINT, Stop};
use crate::geometry::{CellIndex, CellSet, Pos};
use crate::labels::{Labels, Style};

/// The [work](crate::engine::Meter) of checking a suspect, of each of its far moves, and of
/// finding the frontier round a dropped cell.
const CHECK_WORK: usize = 2 * POINT;
const FAR_CHECK_WORK: usize = POINT;
const DROPPED_WORK: usize = POINT / 2;

/// A table of labels, and the work that it waits for.
#[derive(Clone, Default)]
pub struct Repair {
    pub labels: Labels,
    pub former: Former,
    suspects: CellSet,
    /// The cells that have been dropped, but whose neighbours are not on the frontier yet.
    dropped: Vec<u32>,
    /// The cells to spread from, once there are no suspects.
    pub frontier: Frontier,
}

impl Repair {
    /// Forgets every label and all the work that waits.
    pub fn reset(&mut self, index: CellIndex) {
        self.labels.reset(index, Style::Costs);
        self.suspects.reset(index);
        self.dropped.clear();
        self.frontier.reset(index);
    }

    pub fn is_done(&self) -> bool {
        self.suspects.members().is_empty() && self.dropped.is_empty() && self.frontier.is_empty()
    }

    pub fn add_goal(&mut self, cell: usize) {
        self.labels
            .set(cell, Label::GOAL.cost, Label::GOAL.free_moves);
        self.frontier.cells.insert(cell);
    }

    /// Labels the `cells` of a cheapest walk to a goal, on which no move is free. Every label must have
    /// its support, so that none is too low.
    pub fn label_path(&mut self, graph: &Graph<'_>, cells: &[Pos]) {
        let mut total = 0;
        for ends in cells.windows(2).rev() {
            let [cell, next] = [ends[0], ends[1]].map(|pos| graph.index().cell(pos));
            total += graph.cost(cell, next).unwrap_or(0);
            if total < self.labels.cost(cell) {
                self.labels.set(cell, total, 0);
                self.frontier.cells.insert(cell);
            }
        }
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
            self.frontier.cells.insert(index.cell(pos));
        }
        if board.is_passable(edited) {
            graph.moves.each_move(index.cell(edited), |next| {
                _ = self.frontier.cells.insert(next.to)
            });
        } else {
            self.drop_label(&graph.reversed(), index.cell(edited));
        }
    }

    /// Takes a cell's label away, and suspects the cells that it may have supported. It finds
    /// them by the moves `into` it.
    #[inline]
    pub fn drop_label(&mut self, into: &Graph<'_>, cell: usize) {
        let label = Label::of(&self.labels, cell);
        if label == Label::NONE {
            return;
        }
        self.former.keep(cell, label);
        self.labels.remove(cell);
        self.dropped.push(cell as u32);
        into.moves.each_move(
            cell,
            #[inline(always)]
            |back| {
                let behind = Label::of(&self.labels, back.to);
                if (label < behind && behind != Label::NONE)
                    && label.before(into, cell, back) <= behind
                {
                    self.suspects.insert(back.to);
                }
            },
        );
    }

    /// Works until nothing waits, or until the label of the cell that it may `aim` at is right. Even
    /// if the budget stops it, it has done a little.
    pub fn run(
        &mut self,
        engines: &mut Engines,
        graph: &Graph<'_>,
        aim: Option<&Estimate<'_>>,
    ) -> Result<(), Stop> {
        self.drop_unsupported(engines, graph)?;
        engines.resume(&mut self.labels, graph.walker, &mut self.frontier, aim)
    }

    /// Drops every label that has lost its support, and puts the cells round those on the frontier.
    pub fn drop_unsupported(
        &mut self,
        engines: &mut Engines,
        graph: &Graph<'_>,
    ) -> Result<(), Stop> {
        engines
            .budget
            .pay_for_slice(|meter| self.drop_metered(graph, meter))
    }

    fn drop_metered(&mut self, graph: &Graph<'_>, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let into = &graph.reversed();
        while let Some(cell) = self.suspects.pop() {
            let is_goal_or_none =
                matches!(Label::of(&self.labels, cell), Label::NONE | Label::GOAL);
            if !is_goal_or_none && support(graph, &self.labels, cell).is_none() {
                self.drop_label(into, cell);
            }
            let far_moves = count_far_moves(graph, cell) + count_far_moves(into, cell);
            meter.spend(CHECK_WORK + FAR_CHECK_WORK * far_moves)?;
        }
        self.former.close();
        while let Some(cell) = self.dropped.pop() {
            graph.moves.each_move(cell as usize, |next| {
                if Label::of(&self.labels, next.to) != Label::NONE {
                    self.frontier.cells.insert(next.to);
                }
            });
            meter.spend(DROPPED_WORK)?;
        }
        Ok(())
    }
}

#[inline]
fn count_far_moves(graph: &Graph<'_>, cell: usize) -> usize {
    let mut count = 0;
    if graph.moves.has_far_moves_at(cell) {
        graph.moves.each_far_move(cell, |_| count += 1);
    }
    count
}

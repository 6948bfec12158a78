//! Repairing a field after edits, after Ramalingam and Reps (1996).
//!
//! ```text
//! 0 1 2 3      0 # · ·      0 # 4 5
//! 1 2 3 4      1 2 3 4      1 2 3 4
//! before       dropped      spread again
//! ```
//!
//! First, each cell that may have lost its [support](Table::support) is checked. One that has is
//! dropped, and those that leant on it are checked in turn. Then Dijkstra's search spreads from the
//! rim of what was dropped, and from round the edits.
//!
//! **Why it is exact, wherever it stops.** Two things hold after every step. A labelled cell is a
//! goal, has support, or is a suspect. And a cell that could lower a neighbour's label is on the rim
//! or in the queue. So once nothing waits, every label is the cost of a walk, and no move improves
//! on one. An edit has only to list the cells round it, whatever work was under way.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::table::{Label, Table};
use crate::board::{MoveTable, Travel};
use crate::engine::{Meter, UNIT, Walker};
use crate::geometry::Pos;
use crate::labels::Labels;

/// The [work](crate::engine::Meter) of checking a suspect, of queueing a cell of the rim, and of
/// spreading from a cell.
const CHECK_TICKS: usize = 3 * UNIT;
const RIM_TICKS: usize = UNIT / 2;
const SPREAD_TICKS: usize = 6 * UNIT;

/// A walker's moves on one board, both ways.
pub struct Graph<'a> {
    pub walker: &'a Walker<'a>,
    out: MoveTable<'a>,
    into: MoveTable<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(walker: &'a Walker<'a>) -> Graph<'a> {
        Graph {
            walker,
            out: walker.move_table(Travel::Forward),
            into: walker.move_table(Travel::Backward),
        }
    }
}

/// A table of labels, and the work that it waits for.
#[derive(Clone, Default)]
pub struct Repair {
    pub table: Table,
    suspects: Worklist,
    /// The cells to spread from, once there are no suspects.
    rim: Worklist,
    /// If a cell has another label by now, its entry is stale.
    queue: BinaryHeap<Reverse<(Label, u32)>>,
}

impl Repair {
    /// Forgets the work that waits, and makes room for so many `cells`.
    pub fn forget_work(&mut self, cells: usize) {
        self.suspects.reset(cells);
        self.rim.reset(cells);
        self.queue.clear();
    }

    pub fn is_done(&self) -> bool {
        self.suspects.cells.is_empty() && self.rim.cells.is_empty() && self.queue.is_empty()
    }

    pub fn add_goal(&mut self, cell: usize) {
        self.table.set(cell, Label::GOAL);
        self.rim.push(cell);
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
            self.suspects.push(index.cell(pos));
            self.rim.push(index.cell(pos));
        }
        if board.is_passable(edited) {
            graph
                .out
                .each_move(index.cell(edited), |next| self.rim.push(next.to));
        } else {
            self.drop_label(graph, index.cell(edited));
        }
    }

    /// Takes a cell's label away, and suspects the cells that it may have supported.
    pub fn drop_label(&mut self, graph: &Graph<'_>, cell: usize) {
        let label = self.table.get(cell);
        self.reopen(graph, cell);
        graph.into.each_move(
            cell,
            #[inline(always)]
            |back| {
                let behind = self.table.get(back.to);
                if (label < behind && behind != Label::NONE)
                    && label.before(graph.walker, cell, back, Travel::Backward) <= behind
                {
                    self.suspects.push(back.to);
                }
            },
        );
    }

    /// Leaves a cell to be labelled again from its neighbours.
    #[inline]
    fn reopen(&mut self, graph: &Graph<'_>, cell: usize) {
        self.table.set(cell, Label::NONE);
        graph.out.each_move(cell, |next| self.rim.push(next.to));
    }

    /// Works until nothing waits, or the `meter` stops it. It always does a little.
    pub fn run(&mut self, graph: &Graph<'_>, meter: &mut Meter<'_>) -> Option<()> {
        while let Some(cell) = self.suspects.pop() {
            if self.lacks_support(graph, cell) {
                self.drop_label(graph, cell);
            }
            meter.spend(CHECK_TICKS).ok()?;
        }
        self.clear_out_queue(graph.out.index.len());
        while let Some(cell) = self.rim.pop() {
            let label = self.table.get(cell);
            if label != Label::NONE {
                self.queue.push(Reverse((label, cell as u32)));
            }
            meter.spend(RIM_TICKS).ok()?;
        }
        while let Some(Reverse((label, cell))) = self.queue.pop() {
            if self.table.get(cell as usize) == label {
                self.spread_from(graph, cell as usize, label);
            }
            meter.spend(SPREAD_TICKS).ok()?;
        }
        Some(())
    }

    #[inline]
    fn lacks_support(&self, graph: &Graph<'_>, cell: usize) -> bool {
        !matches!(self.table.get(cell), Label::NONE | Label::GOAL)
            && self.table.support(graph.walker, &graph.out, cell).is_none()
    }

    #[inline]
    fn spread_from(&mut self, graph: &Graph<'_>, cell: usize, label: Label) {
        graph.into.each_move(
            cell,
            #[inline(always)]
            |back| {
                let known = self.table.get(back.to);
                if label < known {
                    let offered = label.before(graph.walker, cell, back, Travel::Backward);
                    if offered < known {
                        self.table.set(back.to, offered);
                        self.queue.push(Reverse((offered, back.to as u32)));
                    }
                }
            },
        );
    }

    /// If edits come faster than a budget lets them be spread, entries would pile up without end.
    fn clear_out_queue(&mut self, cells: usize) {
        if self.queue.len() > 2 * cells {
            self.queue
                .drain()
                .for_each(|Reverse((_, cell))| self.rim.push(cell as usize));
        }
    }

    /// Starts again from an engine's field. That has not counted free moves, so the cells that
    /// begin with one are left to be labelled again.
    pub fn adopt(&mut self, graph: &Graph<'_>, labels: &Labels, goals: &[Pos]) {
        let index = graph.out.index;
        self.forget_work(index.len());
        self.table.copy_from(labels);
        let has_free_steps = graph.walker.prices.cheapest == 0;
        if has_free_steps || graph.out.has_far_moves() {
            let is_unpaid = |&cell: &usize| {
                (has_free_steps || graph.out.has_far_moves_at(cell))
                    && goals.binary_search(&index.pos(cell)).is_err()
                    && self.table.support(graph.walker, &graph.out, cell).is_none()
            };
            for cell in Vec::from_iter(labels.cells().filter(is_unpaid)) {
                self.reopen(graph, cell);
            }
        }
    }
}

/// Cells that wait their turn, each at most once.
#[derive(Clone, Default)]
struct Worklist {
    cells: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl Worklist {
    fn reset(&mut self, cells: usize) {
        while self.pop().is_some() {}
        self.is_waiting.resize(cells, false);
    }

    #[inline]
    fn push(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_waiting[cell], true) {
            self.cells.push_back(cell as u32);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        let cell = self.cells.pop_front()? as usize;
        self.is_waiting[cell] = false;
        Some(cell)
    }
}

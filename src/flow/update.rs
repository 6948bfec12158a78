//! Bringing a flow field up to date: by [repair](super::repair), or by filling it anew.

use super::FlowField;
use super::repair::Graph;
use crate::board::{Board, Travel};
use crate::engine::{Engines, Meter, UNIT, Walker};
use crate::geometry::Pos;
use crate::rules::Cost;

/// Past one edit for this many cells, copying the board is quicker than following its edits.
const CELLS_PER_EDIT: usize = 256;
const LEAST_EDITS: usize = 64;

impl FlowField {
    /// Says whether the field now matches the `board`.
    pub(crate) fn update(&mut self, engines: &mut Engines, board: &Board) -> bool {
        let rules = self.rules;
        let walker = Walker::new(board, &rules);
        let graph = Graph::new(&walker);
        let is_afresh = self.note_changes(&graph);
        // An engine is several times as fast for each cell, but it cannot stop and go on later.
        let ticks_left = engines.budget.ticks_left();
        let dearest_field = (UNIT * board.census().open_cells) as u64;
        let patience = if is_afresh {
            0
        } else {
            self.field_ticks * 2 / 5
        };
        let may_refill = ticks_left > patience + dearest_field;
        let mut meter = Meter::new(if may_refill { patience } else { ticks_left }, None);
        self.repair.run(&graph, &mut meter);
        _ = engines.budget.spend(meter.spent);
        if may_refill && !self.repair.is_done() {
            self.refill(engines, &graph);
        }
        self.repair.is_done()
    }

    /// Hands the edits and the new goals to the repair. Says whether it had to start afresh instead.
    fn note_changes(&mut self, graph: &Graph<'_>) -> bool {
        let board = graph.walker.board;
        let index = board.cell_index();
        let is_among = |goals: &[Pos], pos: &Pos| goals.binary_search(pos).is_ok();
        let old_goals = self.old_goals.take();
        let edits = self
            .board
            .catch_up(board, LEAST_EDITS + index.len() / CELLS_PER_EDIT);
        if edits.is_none() {
            self.board = board.snapshot_for(self.rules.moves);
        }
        let keeps_a_goal = |old: &Vec<Pos>| old.iter().any(|goal| is_among(&self.goals, goal));
        let edits = edits.filter(|_| old_goals.as_ref().is_none_or(keeps_a_goal));
        let mut seeds = Vec::new();
        if let Some(edits) = &edits {
            edits
                .iter()
                .for_each(|&pos| self.repair.note_edit(graph, pos));
            seeds.extend(edits.iter().filter(|pos| is_among(&self.goals, pos)));
            if let Some(old_goals) = &old_goals {
                let is_lost = |goal: &&Pos| board.contains(**goal) && !is_among(&self.goals, goal);
                for &goal in old_goals.iter().filter(is_lost) {
                    self.repair.drop_label(graph, index.cell(goal));
                }
                seeds.extend(self.goals.iter().filter(|goal| !is_among(old_goals, goal)));
            }
        } else {
            self.repair.forget_work(index.len());
            self.repair.table.reset(index.len());
            seeds.extend(&self.goals);
        }
        for &goal in seeds.into_iter().filter(|&&goal| board.is_passable(goal)) {
            self.repair.add_goal(index.cell(goal));
        }
        edits.is_none()
    }

    /// Has an engine fill the whole field, whatever the budget.
    pub(super) fn refill(&mut self, engines: &mut Engines, graph: &Graph<'_>) {
        let walker = graph.walker;
        let open_goals = self
            .goals
            .iter()
            .filter(|&&goal| walker.board.is_passable(goal));
        let seeds = Vec::from_iter(open_goals.map(|&goal| walker.seed(goal, Cost::ZERO)));
        let field = engines.field(walker, &seeds, Travel::Backward);
        self.field_ticks = field.ticks();
        self.repair.adopt(graph, field.labels(), &self.goals);
        let mut meter = Meter::endless();
        self.repair.run(graph, &mut meter);
        _ = engines.budget.spend(meter.spent);
    }
}

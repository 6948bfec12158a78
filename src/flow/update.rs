//! Bringing a flow field up to date, as a whole or for one walk: by [repair](super::repair), or by
//! filling it anew.

use super::FlowField;
use crate::answer::{Cause, Path, check_ends};
use crate::board::{Board, Edit, Mismatch, Travel};
use crate::engine::{Engines, Estimate, Graph, POINT, Walker, skips_cells};
use crate::geometry::Pos;
use crate::rules::Cost;

/// If edits keep a table from ever being finished, new goals wait for this many points a cell at most.
const LONGEST_WAIT: u64 = 8;

/// The work of labelling one cell of a path that is known.
const LABEL_WORK: usize = POINT / 2;

/// Why the labels cannot be repaired, and must be filled anew.
enum Restart {
    /// The board is another map, or keeps its cells in another form.
    OtherBoard,
    TooManyEdits,
    NoGoalKept,
}

impl FlowField {
    /// Says whether the field now matches the `board` and the latest goals.
    pub(crate) fn update(&mut self, engines: &mut Engines, board: &Board) -> bool {
        let rules = self.rules;
        let walker = Walker::new(board, &rules);
        let graph = Graph::new(&walker);
        let whole_budget = engines.budget.work_left();
        let spare_work = whole_budget.checked_sub(self.field_work + 1);
        let is_bounded = engines.budget.left.is_some();
        let longest_wait = LONGEST_WAIT * (POINT * board.census().open_cells) as u64;
        let is_busy = self.repair.former.labels().is_some() && self.work_since_goals < longest_wait;
        self.is_behind = self.new_goals.is_some() && is_busy && spare_work.is_none();
        let changes = self
            .note_edits(&graph)
            .and_then(|()| self.note_goals(&graph, is_bounded));
        // A repair takes several times as long for each cell as a fill. So if the budget covers a
        // field, a repair gets only a share of that time, and must leave enough for one.
        let can_refill = spare_work.is_some();
        let repair_points = spare_work
            .map(|spare| (self.field_work * 2 / 5).min(spare / 2) / POINT as u64)
            .or(engines.budget.left);
        let mut repair = |engines: &mut Engines| self.work(engines, &graph);
        if changes.is_err() || !engines.with_budget(repair_points, &mut repair) && can_refill {
            self.refill(engines, &graph, is_bounded);
            // A fill that was expected to fit has not. It must not be begun again in every frame.
            if can_refill && !self.repair.is_done() {
                self.field_work = self.field_work.max(whole_budget);
            }
        }
        if !self.repair.is_done() {
            return false;
        }
        self.repair.former.forget();
        !self.is_behind || self.update(engines, board)
    }

    /// Extends `path`, which is one cell alone, by a cheapest walk to the latest goals.
    ///
    /// Where the ordinary `search` for some goals skips cells, it is far quicker than one that can pause. So
    /// that is tried first, until it has once run out of budget for these goals.
    pub(crate) fn find_path(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        path: &mut Path,
        search: impl FnOnce(&mut Engines, &[Pos], &mut Path) -> Result<Cost, Cause>,
    ) -> Result<(), Cause> {
        let (board, from) = (walker.board, path.start());
        check_ends(board, from, from)?;
        let graph = Graph::new(walker);
        self.is_behind = false;
        self.repair.former.forget();
        if self
            .note_edits(&graph)
            .and_then(|()| self.note_goals(&graph, false))
            .is_err()
        {
            self.restart(board);
        }
        let Some(&goal) = self.goals.iter().find(|&&goal| board.is_passable(goal)) else {
            let unusable = self
                .goals
                .first()
                .and_then(|&goal| check_ends(board, goal, goal).err());
            return Err(unusable.unwrap_or(Cause::NoPath));
        };
        if !self.needs_slices
            && !self.repair.is_done()
            && skips_cells(walker)
            && !walker.may_move_freely()
        {
            let dropped = self.repair.drop_unsupported(engines, &graph);
            dropped.map_err(|_| Cause::OverBudget)?;
            match search(engines, &self.goals, path) {
                Ok(_) => {
                    self.repair.label_path(&graph, path.positions());
                    engines.budget.charge(LABEL_WORK * path.steps());
                    path.end_leg();
                    return Ok(());
                }
                Err(Cause::OverBudget) => self.needs_slices = true,
                Err(cause) => return Err(cause),
            }
            path.begin(from, walker.moves.tiling());
        }
        let aim = Estimate::new(walker, goal, std::slice::from_ref(&from), Travel::Backward);
        let outcome = self.repair.run(engines, &graph, Some(&aim));
        outcome.map_err(|_| Cause::OverBudget)?;
        self.get(from)
            .ok_or(walker.failure(self.repair.frontier.met_limit))?;
        self.follow(path, usize::MAX);
        // A path that has been found is always given, or a small budget might never get one.
        engines.budget.charge(POINT * path.steps());
        Ok(())
    }

    /// Brings the copy of the board up to date, and hands its edits to the repair.
    fn note_edits(&mut self, graph: &Graph<'_>) -> Result<(), Restart> {
        let board = graph.walker.board;
        let index = board.cell_index();
        let edits = self.board.catch_up(board).map_err(|mismatch| {
            self.board = board.snapshot_for(self.rules.moves);
            match mismatch {
                Mismatch::OtherForm => Restart::OtherBoard,
                Mismatch::TooManyEdits => Restart::TooManyEdits,
            }
        })?;
        for Edit { pos, .. } in edits {
            self.repair.note_edit(graph, pos);
            if board.is_passable(pos) && self.goals.binary_search(&pos).is_ok() {
                self.repair.add_goal(index.cell(pos));
            }
        }
        Ok(())
    }

    /// Hands any new goals to the repair, unless they must wait.
    fn note_goals(&mut self, graph: &Graph<'_>, keeps_former: bool) -> Result<(), Restart> {
        let Some(goals) = self.new_goals.as_ref().filter(|_| !self.is_behind) else {
            return Ok(());
        };
        let board = graph.walker.board;
        let index = board.cell_index();
        let is_among = |goals: &[Pos], pos: &Pos| goals.binary_search(pos).is_ok();
        if !goals.iter().any(|goal| is_among(&self.goals, goal)) {
            return Err(Restart::NoGoalKept);
        }
        for &lost in self
            .goals
            .iter()
            .filter(|goal| board.contains(**goal) && !is_among(goals, goal))
        {
            if keeps_former {
                self.repair.former.begin(&self.repair.labels);
            }
            self.repair.drop_label(&graph.reversed(), index.cell(lost));
        }
        for &added in goals
            .iter()
            .filter(|goal| board.is_passable(**goal) && !is_among(&self.goals, goal))
        {
            self.repair.add_goal(index.cell(added));
        }
        self.take_goals();
        Ok(())
    }

    fn take_goals(&mut self) {
        if let Some(goals) = self.new_goals.take() {
            self.goals = goals;
            (self.work_since_goals, self.needs_slices) = (0, false);
        }
        self.is_behind = false;
    }

    /// Empties the table but for the latest goals.
    fn restart(&mut self, board: &Board) {
        let index = board.cell_index();
        self.take_goals();
        self.repair.reset(index);
        for &goal in self.goals.iter().filter(|&&goal| board.is_passable(goal)) {
            self.repair.add_goal(index.cell(goal));
        }
    }

    /// Runs the repair as far as the budget allows, and says whether it is done.
    fn work(&mut self, engines: &mut Engines, graph: &Graph<'_>) -> bool {
        let began = engines.budget.spent;
        _ = self.repair.run(engines, graph, None);
        self.work_since_goals += engines.budget.spent - began;
        self.repair.is_done()
    }

    /// Fills the table anew, as far as the budget allows.
    ///
    /// The engines that are quicker than Dijkstra's cannot stop and go on later. One is tried all the
    /// same, so that a budget that covers its field is enough. If not, that costs just this frame.
    fn refill(&mut self, engines: &mut Engines, graph: &Graph<'_>, keeps_former: bool) {
        let walker = graph.walker;
        let board = walker.board;
        if keeps_former {
            self.repair
                .former
                .take_over(&mut self.repair.labels, board.cell_index());
        }
        self.take_goals();
        self.repair.reset(board.cell_index());
        let open_goals = self.goals.iter().filter(|&&goal| board.is_passable(goal));
        let seeds = Vec::from_iter(open_goals.map(|&goal| walker.seed(goal, Cost::ZERO)));
        let began = engines.budget.spent;
        match engines.fill_quickly(&mut self.repair.labels, walker, &seeds) {
            Some(ending) => self.repair.frontier.met_limit = ending.met_limit,
            None => {
                self.restart(board);
                self.work(engines, graph);
            }
        }
        let spent = engines.budget.spent - began;
        self.field_work = match self.repair.is_done() {
            true => spent,
            // It takes more than this, and is not tried again until the budget is clearly larger.
            false => self.field_work.max(spent + spent / 4),
        };
    }
}

//! One tick, from its edits to its moves.

use super::boards::{Boards, walkers};
use super::errand::Want;
use super::guide::Guide;
use super::member::{Member, Status};
use super::round::Round;
use super::tick::{Tick, TickScratch};
use super::{Crowd, moves};
use crate::answer::Path;
use crate::board::Board;
use crate::engine::{Engines, POINT};
use crate::plan::Nearest;

/// An answer may change who gets which spot, or lead to another question. So spots are dealt and questions
/// are answered in turn, up to so many times a tick.
const MOST_ROUNDS: usize = 5;

/// What a searcher lends to a crowd, besides its engines.
pub struct Scratch<'a> {
    pub nearest: &'a mut Nearest,
    pub path: &'a mut Path,
    pub tick: &'a mut TickScratch,
}

impl Crowd {
    /// Makes one tick. Gives `true` if every unit that is not held has stopped walking.
    pub(crate) fn advance(
        &mut self,
        engines: &mut Engines,
        mut scratch: Scratch<'_>,
        boards: &[&Board],
    ) -> bool {
        let rules = self.rules;
        let walkers = walkers(boards, self.copies.len(), &rules);
        let boards = &Boards::new(&walkers);
        if !self.follow_edits(engines, boards) && self.is_at_rest {
            return true;
        }
        self.now += 1;
        // The moves are made even if the budget is spent, so the searches leave room for them.
        let reserve = (self.work_of_moves / POINT) as u64;
        let points = engines.budget.left.map(|left| left - reserve.min(left / 2));
        engines.with_budget(points, |engines| self.plan(engines, &mut scratch, boards));
        self.work_of_moves = self.make_moves(scratch.tick, boards);
        engines.budget.charge(self.work_of_moves);

        let is_moving = |member: &Member| member.moves_in(self.now + 1);
        self.is_at_rest = !self.units.members().any(|member| {
            is_moving(member) || member.asks_for().is_some() || member.has_somewhere_to_go()
        });
        if self.is_at_rest {
            self.planner.rest();
        }
        !self
            .has_free_unit(|member| is_moving(member) || member.status(self.now) == Status::Walking)
    }

    fn has_free_unit(&self, test: impl Fn(&Member) -> bool) -> bool {
        self.units
            .members()
            .any(|member| !member.is_held && test(member))
    }

    /// Finds the spots and the guides that units want.
    fn plan(&mut self, engines: &mut Engines, scratch: &mut Scratch<'_>, boards: &Boards<'_>) {
        let round = &mut Round {
            engines,
            nearest: scratch.nearest,
            path: scratch.path,
            rules: &self.rules,
            boards,
            walls: &self.walls,
            units: &mut self.units,
        };
        for number in 0..=MOST_ROUNDS {
            self.planner.gatherings.deal(round);
            if number == MOST_ROUNDS || !self.planner.serve(round, &mut self.copies, number == 0) {
                break;
            }
        }
        let metric = boards.graphs[0].walker.metric();
        for Member { pos, errand, .. } in self.units.members_mut() {
            // A unit that waits for a search follows an older guide only if that leads nearer to its target.
            if errand.wait() > Some(Want::Detour)
                && let (Some(end), Some(target)) = (errand.guide.end(boards.index), errand.target())
                && metric.between_any(end, target) > metric.between_any(*pos, target)
            {
                errand.guide = Guide::default();
            }
        }
    }

    /// Gives the work that it took.
    fn make_moves(&mut self, scratch: &mut TickScratch, boards: &Boards<'_>) -> usize {
        let now = self.now;
        // Units that are stuck wait for each other's moves to end, or `advance` might never give `true`.
        if !self.has_free_unit(|member| member.status(now - 1) == Status::Walking)
            && self.has_free_unit(|member| member.moves_in(now))
        {
            return 0;
        }
        let pace = self.units.members().next().map(|member| member.pace);
        let is_obstacle = |member: &Member| {
            Some(member.pace) != pace || member.is_held || member.errand.has_no_path()
        };
        let has_tolls = self.units.members().any(is_obstacle);
        let tick = Tick {
            has_tolls,
            scratch,
            boards,
            units: &mut self.units,
            walls: &mut self.walls,
            may_swap: self.may_swap,
            now,
            work: 0,
        };
        let work = tick.choose_all();
        if moves::begin(boards, &mut self.units, &mut scratch.claims.turns, now) {
            self.last_record = now;
        }
        for member in self
            .units
            .members_mut()
            .filter(|member| member.is_on_target())
        {
            member.patience.arrive(self.last_record);
        }
        work
    }
}

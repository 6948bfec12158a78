//! Searching for what units want, first come first served, as far as the budget allows.
//!
//! Most searches are made at once, by the engine that `path` would use. The others become a [`Job`].

use std::collections::VecDeque;

use super::guide::{Guide, Ways};
use super::job::Job;
use super::local::REACH;
use super::units::{Member, Unit, Units, Want};
use crate::answer::{Cause, Path};
use crate::board::Board;
use crate::engine::{Engines, POINT, Walker};
use crate::geometry::Pos;
use crate::rules::Rules;

/// All guides together have at most this many steps. One that is cut short is planned again later.
const MOST_STEPS_IN_ALL: usize = 1 << 24;
/// About the [work](crate::engine::Meter) that a field takes for each cell.
const FIELD_WORK: u64 = POINT as u64 / 2;

#[derive(Clone)]
pub struct Planner {
    rules: Rules,
    queue: VecDeque<Unit>,
    job: Job,
    path: Path,
}

enum Served {
    Done,
    NoDetour,
    OverBudget,
}

impl Planner {
    pub fn new(rules: Rules) -> Planner {
        Planner {
            rules,
            queue: VecDeque::new(),
            job: Job::none(rules),
            path: Path::unstarted(),
        }
    }

    /// Drops any job, and frees its memory.
    pub fn drop_job(&mut self) {
        self.job = Job::none(self.rules);
    }

    /// Serves the units that want something. On the `walled` board, held units are walls. Gives the
    /// slots of those for which there is no detour.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        ways: &Ways<'_>,
        walled: &Board,
        units: &mut Units,
    ) -> Vec<usize> {
        self.take_requests(ways, units);
        let (mut is_first, mut shut_out) = (true, Vec::new());
        // The first unit's search gets on whatever the budget.
        while let Some(&unit) = self.queue.front()
            && (is_first || engines.budget.left != Some(0))
        {
            if let Some(slot) = units.slot_of(unit) {
                match self.serve(engines, ways, walled, units, slot, is_first) {
                    Served::Done => {}
                    Served::NoDetour => shut_out.push(slot),
                    Served::OverBudget => break,
                }
                units[slot].is_queued = false;
            }
            self.queue.pop_front();
            self.job.units_left = self.job.units_left.saturating_sub(1);
            is_first = false;
        }
        // While a unit waits, it follows an older guide only if that leads nearer to its target.
        let metric = ways.walker.metric();
        for member in units
            .members_mut()
            .filter(|member| member.errand.awaits_guide())
        {
            let distance = |pos| metric.between(pos, member.target());
            if member.errand.guide.end(ways).map(distance) > Some(distance(member.pos)) {
                member.errand.guide = Guide::default();
            }
        }
        shut_out
    }

    /// Queues the units that want something, unless that takes no search.
    fn take_requests(&mut self, ways: &Ways<'_>, units: &mut Units) {
        let wanting = units
            .iter()
            .filter(|(_, member)| member.errand.wants.is_some());
        let mut wanting = Vec::from_iter(wanting.map(|(slot, member)| (member.target(), slot)));
        // Those with the same goal come one after another, so that they can share a field.
        wanting.sort_unstable();
        for (target, slot) in wanting {
            let (unit, board) = (units.handle(slot), ways.walker.board);
            let Member {
                pos,
                errand,
                is_queued,
                ..
            } = &mut units[slot];
            if !board.is_passable(*pos) || !board.is_passable(target) {
                errand.take_guide(Guide::default());
            } else if *pos == target {
                errand.take_guide(Guide::new(ways.index, &[target], 0));
            } else if !std::mem::replace(is_queued, true) {
                self.queue.push_back(unit);
            }
        }
    }

    /// Serves the unit at the front of the queue.
    fn serve(
        &mut self,
        engines: &mut Engines,
        ways: &Ways<'_>,
        walled: &Board,
        units: &mut Units,
        slot: usize,
        is_first: bool,
    ) -> Served {
        let Some(mut want) = units[slot].errand.wants else {
            return Served::Done;
        };
        let most_steps = (MOST_STEPS_IN_ALL / units.slot_count()).max(2 * REACH);
        let has_job = self.job.units_left > 0;
        // If the unit has asked again since the job began, the job's answer is only a stopgap.
        let is_current = !has_job || want == Want::Answer;
        self.path.begin(units[slot].pos, ways.walker.moves.tiling());
        let outcome = if has_job {
            want = self.job.want;
            self.job.find_path(engines, &mut self.path, most_steps)
        } else {
            self.search(engines, ways, walled, units, slot, is_first)
        };
        if outcome == Err(Cause::OverBudget) {
            return Served::OverBudget;
        }
        let errand = &mut units[slot].errand;
        let (mut served, mut asks_again) = (Served::Done, !is_current);
        match (want, outcome) {
            (Want::Detour, _) if !is_current => {}
            (Want::Detour, Ok(())) => errand.offer_detour(ways, &self.path),
            (Want::Detour, Err(_)) => served = Served::NoDetour,
            (_, Ok(())) => errand.take_guide(Guide::along(ways, &self.path, most_steps)),
            (_, Err(_)) if errand.avoids_held_until.take().is_some() => asks_again = true,
            (_, Err(_)) => errand.take_guide(Guide::default()),
        }
        asks_again |= has_job && !errand.guide.check(ways);
        errand.wants = asks_again.then_some(Want::Guide);
        served
    }

    /// Searches for the unit at the front of the queue. It begins a job if the search has had the
    /// whole budget and is not done, or if a field would serve the units behind for less.
    fn search(
        &mut self,
        engines: &mut Engines,
        ways: &Ways<'_>,
        walled: &Board,
        units: &mut Units,
        slot: usize,
        is_first: bool,
    ) -> Result<(), Cause> {
        let (member, rules) = (&units[slot], self.rules);
        let (want, goal) = match member.errand.wants {
            Some(Want::Detour) => (Want::Detour, member.end_of_detour(ways, walled)),
            _ => (Want::Guide, member.target()),
        };
        let is_walled = member.errand.needs_walled_board();
        let walker = if is_walled {
            Walker::new(walled, &rules)
        } else {
            *ways.walker
        };
        if !walker.board.is_passable(goal) {
            return Err(Cause::NoPath);
        }
        let began = engines.budget.spent;
        let outcome = engines.path(&walker, member.pos, goal, Some(&mut self.path));
        let sharers = if is_walled {
            1
        } else {
            self.sharers(units, &walker, goal, engines.budget.spent - began)
        };
        if sharers > 1 || is_first && outcome == Err(Cause::OverBudget) {
            self.job.begin(walker.board, goal, want, sharers);
            for &unit in self.queue.iter().take(sharers) {
                units
                    .get_mut(unit)
                    .into_iter()
                    .for_each(|member| member.errand.wants = Some(Want::Answer));
            }
        }
        outcome.map(drop)
    }

    /// How many units at the front of the queue should share a search for this `goal`. That is only
    /// the first, unless a field takes less work than a search for each.
    fn sharers(&self, units: &Units, walker: &Walker<'_>, goal: Pos, search_work: u64) -> usize {
        let shares = |unit: &Unit| {
            units.get(*unit).is_some_and(|member| {
                member.target() == goal
                    && member.errand.awaits_guide()
                    && !member.errand.needs_walled_board()
            })
        };
        let field_work = FIELD_WORK * walker.board.census().open_cells as u64;
        let enough = usize::try_from(field_work / search_work.max(1)).unwrap_or(usize::MAX);
        if self.queue.get(enough.saturating_add(1)).is_some_and(shares) {
            self.queue.iter().take_while(|unit| shares(unit)).count()
        } else {
            1
        }
    }
}

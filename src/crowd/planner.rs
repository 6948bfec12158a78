//! Searching for the guides that units want, first come first served, as far as the budget allows.
//!
//! Most are found by the engine that `path` would use. Two kinds need a [`FlowField`]: a search that
//! one tick's budget does not cover, and one that serves many units with the same goal.

use std::collections::VecDeque;

use super::guide::{Guide, Ways};
use super::local::REACH;
use super::units::{Member, Unit, Units, Want};
use crate::answer::{Cause, Path};
use crate::board::Board;
use crate::engine::{Engines, UNIT, Walker};
use crate::flow::FlowField;
use crate::geometry::Pos;
use crate::rules::{ONE, Rules};

/// All guides together have at most this many steps. One that is cut short is planned again later.
const MOST_STEPS_IN_ALL: usize = 1 << 24;
/// About the [work](crate::engine::Meter) that a field takes for each cell.
const FIELD_TICKS: u64 = UNIT as u64 / 2;

#[derive(Clone)]
pub struct Planner {
    rules: Rules,
    queue: VecDeque<Unit>,
    flow: Option<FlowField>,
    job: Option<Job>,
    path: Path,
}

/// What the flow field is doing.
#[derive(Clone, Copy)]
struct Job {
    goal: Pos,
    /// If it is not shared, it only searches on for the unit at the front of the queue.
    is_shared: bool,
    /// Whether the whole field has been brought up to date in this tick.
    is_current: bool,
}

impl Planner {
    pub fn new(rules: Rules) -> Planner {
        Planner {
            rules,
            queue: VecDeque::new(),
            flow: None,
            job: None,
            path: Path::unstarted(),
        }
    }

    pub fn release_memory(&mut self) {
        *self = Planner {
            queue: std::mem::take(&mut self.queue),
            ..Planner::new(self.rules)
        };
    }

    /// Serves the units that want something. `spare` is a copy of the board, which it leaves as it was.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        ways: &Ways<'_>,
        units: &mut Units,
        spare: &mut Board,
    ) {
        self.take_requests(ways, units);
        // A detour is searched for on a board where the held units are walls.
        let members = units.iter().map(|(_, member)| member);
        let has_detours = members
            .clone()
            .any(|member| member.errand.wants == Some(Want::Detour));
        let held = members.filter(|member| has_detours && member.is_held);
        let walls = Vec::from_iter(
            held.map(|member| member.pos)
                .filter(|&pos| spare.is_passable(pos)),
        );
        walls.iter().for_each(|&pos| spare.set(pos, false));
        self.serve_queue(engines, ways, units, spare);
        walls.iter().for_each(|&pos| spare.set(pos, true));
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
            let member = &mut units[slot];
            if !board.is_passable(member.pos) || !board.is_passable(target) {
                member.errand.take_guide(Guide::default());
            } else if member.pos == target {
                member
                    .errand
                    .take_guide(Guide::new(ways.index, &[target], 0));
            } else if !std::mem::replace(&mut member.is_queued, true) {
                self.queue.push_back(unit);
            }
        }
    }

    fn serve_queue(
        &mut self,
        engines: &mut Engines,
        ways: &Ways<'_>,
        units: &mut Units,
        walled: &Board,
    ) {
        let rules = self.rules;
        let most_steps = (MOST_STEPS_IN_ALL / units.slot_count().max(1)).max(2 * REACH);
        let mut has_whole_budget = true;
        self.job.iter_mut().for_each(|job| job.is_current = false);
        while let Some(unit) = self.queue.pop_front() {
            let Some(member) = units.get_mut(unit) else {
                continue;
            };
            let (from, wants) = (member.pos, member.errand.wants);
            member.is_queued = wants.is_some();
            let (walker, goal) = match wants {
                Some(Want::Guide) => (*ways.walker, member.target()),
                Some(Want::Detour) => (
                    Walker::new(walled, &rules),
                    rejoin(member, ways, walled).pos,
                ),
                None => continue,
            };
            let is_other_search =
                |job: &mut Job| job.goal != goal || job.is_shared && wants != Some(Want::Guide);
            // The search that was left unfinished is no longer wanted. A unit whose goal keeps changing
            // must not hold up the others.
            if self.job.take_if(is_other_search).is_some() && has_whole_budget {
                self.queue.push_back(unit);
                continue;
            }
            let began = engines.budget.spent;
            let outcome = self.search(engines, &walker, from, goal, most_steps);
            let is_over_budget = outcome == Err(Cause::OverBudget);
            if self.job.is_none() {
                let is_shared = wants == Some(Want::Guide)
                    && self.is_worth_a_field(units, &walker, goal, engines.budget.spent - began);
                let needs_flow = is_shared || is_over_budget && has_whole_budget;
                self.job = needs_flow.then_some(Job {
                    goal,
                    is_shared,
                    is_current: false,
                });
            }
            if is_over_budget {
                return self.queue.push_front(unit);
            }
            self.job.take_if(|job| !job.is_shared);
            has_whole_budget = false;
            let Some(member) = units.get_mut(unit) else {
                continue;
            };
            match (wants, outcome) {
                (Some(Want::Detour), Ok(())) => weigh_detour(member, ways, walled, &self.path),
                (Some(Want::Detour), Err(_)) => {}
                (_, Ok(())) => member
                    .errand
                    .take_guide(cut_short(ways, &self.path, most_steps)),
                (_, Err(_)) => member.errand.take_guide(Guide::default()),
            }
            member.errand.wants = None;
            member.is_queued = false;
        }
        self.job = None;
    }

    /// Whether so many units wait for this `goal` that a field is cheaper than a search for each.
    fn is_worth_a_field(
        &self,
        units: &Units,
        walker: &Walker<'_>,
        goal: Pos,
        search_ticks: u64,
    ) -> bool {
        let field_ticks = FIELD_TICKS * walker.board.census().open_cells as u64;
        let enough = usize::try_from(field_ticks / search_ticks.max(1)).ok();
        let last = enough.and_then(|enough| units.get(*self.queue.get(enough)?));
        last.is_some_and(|member| member.target() == goal)
    }

    /// Looks for a cheapest path between two open cells.
    fn search(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        to: Pos,
        most_steps: usize,
    ) -> Result<(), Cause> {
        self.path.begin(from, walker.moves.tiling());
        let Some(job) = &mut self.job else {
            return engines
                .path(walker, from, to, Some(&mut self.path))
                .map(drop);
        };
        let flow = self
            .flow
            .get_or_insert_with(|| FlowField::new(self.rules, &[]));
        flow.set_goals(&[to]);
        if !job.is_shared {
            return flow.find_path(engines, walker, &mut self.path);
        }
        if std::mem::replace(&mut job.is_current, true) {
            engines.budget.spend(1)?;
        } else if !flow.update(engines, walker.board) {
            return Err(Cause::OverBudget);
        }
        flow.get(from).ok_or(Cause::NoPath)?;
        flow.follow(&mut self.path, most_steps);
        _ = engines.budget.spend((UNIT * self.path.steps()) as u64);
        Ok(())
    }
}

/// The guide that follows a `path` for at most so many steps.
fn cut_short(ways: &Ways<'_>, path: &Path, most_steps: usize) -> Guide {
    let cells = &path.positions()[..=path.steps().min(most_steps)];
    let mut guide = Guide::new(ways.index, cells, path.cost().0);
    if path.steps() > most_steps {
        guide.cost = guide.cost_of_first(ways, most_steps).unwrap_or(0);
    }
    guide
}

/// Where a detour comes back to a guide.
struct Rejoin {
    steps: usize,
    pos: Pos,
}

/// The longer a unit has waited, the farther on it rejoins. Held units are the `walled` board's walls.
fn rejoin(member: &Member, ways: &Ways<'_>, walled: &Board) -> Rejoin {
    let guide = &member.errand.guide;
    let pos_after = |steps| {
        guide
            .ahead(steps)
            .map_or(member.pos, |cell| ways.index.pos(cell))
    };
    let least = 2 * REACH + member.errand.progress.stalled as usize;
    let mut later = least..guide.steps();
    let steps = later
        .find(|&steps| walled.is_passable(pos_after(steps)))
        .unwrap_or(guide.steps());
    Rejoin {
        steps,
        pos: pos_after(steps),
    }
}

/// Takes a `detour`, if the unit has waited for longer than that adds.
fn weigh_detour(member: &mut Member, ways: &Ways<'_>, walled: &Board, detour: &Path) {
    let steps = rejoin(member, ways, walled).steps;
    let guide = &mut member.errand.guide;
    let extra = detour
        .cost()
        .0
        .saturating_sub(guide.cost_of_first(ways, steps).unwrap_or(0));
    // A tick of waiting costs what a typical step does.
    let ticks = extra / ONE / u64::from(ways.walker.typical_price().max(1));
    if !guide.is_empty() && member.errand.progress.weigh_detour(ticks as u32) {
        let cells = detour.positions().iter().rev().skip(1);
        guide.take_detour(steps, cells.map(|&pos| ways.index.cell(pos)), extra);
    }
}

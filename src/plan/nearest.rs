//! The nearest of many goals. Of equally near ones, the first in reading order wins.
//!
//! One search spreads from the start until it meets a goal. Where paths are far quicker than
//! that, among walls alone or on a prepared board, a few goals are first tried one at a time, in
//! order of their estimates. Mostly the first one wins, and rules out the rest.

use crate::answer::Path;
use crate::engine::{Engines, Estimate, Targets, Walker};
use crate::geometry::{CellSet, Pos};
use crate::labels::Flow;
use crate::rules::{Cost, ONE};

/// With more goals than this, none is tried by itself.
const MOST_GOALS_TO_RANK: usize = 64;
/// If the first goal leaves more than this many others in the running, they are not tried.
const MOST_RUNNERS_UP: usize = 6;

#[derive(Default)]
pub struct Nearest {
    goals: CellSet,
    /// The cells that a user's test has been asked about.
    asked: CellSet,
    /// The least that each goal can cost, and the goal.
    ranked: Vec<(Cost, Pos)>,
}

impl Nearest {
    /// Makes `path` a cheapest walk from the open cell `from` to any of `goals`, if there is one.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        path: &mut Path,
    ) -> Option<()> {
        path.begin(from);
        if let [goal] = *goals {
            return engines.path(walker, from, goal, Some(path)).ok().map(drop);
        }
        goals.iter().find(|&&goal| walker.board.is_passable(goal))?;
        let has_quick_paths = walker.has_only_walls() || walker.landmarks().is_some();
        if has_quick_paths
            && goals.len() <= MOST_GOALS_TO_RANK
            && self
                .try_in_turn(engines, walker, from, goals, path)
                .is_some()
        {
            return Some(());
        }
        self.goals
            .replace(walker.board.cell_index(), goals.iter().copied());
        spread_to_nearest(
            engines,
            walker,
            from,
            Some(&self.goals),
            &mut |_| true,
            path,
        )
    }

    /// The same for the goals that a test picks out.
    pub fn plan_where(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        is_goal: &mut dyn FnMut(Pos) -> bool,
        path: &mut Path,
    ) -> Option<()> {
        let index = walker.board.cell_index();
        self.goals.reset(index);
        self.asked.reset(index);
        let mut ask_once = |pos| {
            let cell = index.cell(pos);
            if self.asked.insert(cell) && is_goal(pos) {
                self.goals.insert(cell);
            }
            self.goals.contains(cell)
        };
        spread_to_nearest(engines, walker, from, None, &mut ask_once, path)
    }

    /// Gives `None`, and leaves the answer to a spread, if the first goal needs a long detour or
    /// too many others could still win.
    fn try_in_turn(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        path: &mut Path,
    ) -> Option<()> {
        let start = walker.board.cell_index().cell(from);
        let least_cost =
            |goal| Cost(Estimate::new(walker, from, &[goal], Flow::FromSources).at(start));
        let open_goals = goals.iter().filter(|&&goal| walker.board.is_passable(goal));
        self.ranked.clear();
        self.ranked
            .extend(open_goals.map(|&goal| (least_cost(goal), goal)));
        self.ranked.sort_unstable();
        self.ranked.dedup();
        let (&(least, first), others) = self.ranked.split_first()?;

        let cost = engines
            .path(&within_detour(walker, least), from, first, Some(path))
            .ok()?;
        let mut best = (cost, first);
        if others
            .get(MOST_RUNNERS_UP)
            .is_some_and(|&other| other < best)
        {
            return None;
        }
        for &(least, goal) in others {
            if (least, goal) < best
                && let Ok(cost) = engines.path(&walker.limited_to(best.0), from, goal, None)
            {
                best = best.min((cost, goal));
            }
        }
        let (cost, winner) = best;
        if winner != first {
            path.begin(from);
            engines
                .path(&walker.limited_to(cost), from, winner, Some(path))
                .ok()?;
        }
        Some(())
    }
}

fn spread_to_nearest(
    engines: &mut Engines,
    walker: &Walker<'_>,
    from: Pos,
    cells: Option<&CellSet>,
    is_goal: &mut impl FnMut(Pos) -> bool,
    path: &mut Path,
) -> Option<()> {
    let mut best = None;
    let mut report = |pos, cost| {
        if best.is_none_or(|best| (cost, pos) < best) && is_goal(pos) {
            best = Some((cost, pos));
        }
        best.map_or(Cost::MAX, |(cost, _)| cost)
    };
    let targets = Targets {
        cells,
        are_dead_ends: false,
        report: &mut report,
    };
    let coverage = engines.spread(walker, from, Some(targets));
    path.begin(from);
    best.map(|(_, goal)| coverage.trace(goal, path))
}

/// The walker, limited to a modest detour beyond the `least` that a goal can cost. A goal that is
/// dearer than that is found sooner by a spread.
pub(super) fn within_detour<'a>(walker: &Walker<'a>, least: Cost) -> Walker<'a> {
    /// Enough to get round a small obstacle, however near the goal is.
    const SPARE_STEPS: u64 = 16;
    let spare = (SPARE_STEPS * ONE).saturating_mul(walker.cheapest.max(1).into());
    let limit = least.0.saturating_mul(2).saturating_add(spare);
    walker.limited_to(Cost(limit).min(walker.max_cost()))
}

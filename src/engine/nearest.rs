//! The nearest of many goals. Of equally near ones, the first in reading order wins.
//!
//! Where an estimate is a good guide, the goals are tried in order of it, each search limited
//! by the best cost so far. Mostly the first one wins and rules out the rest. Where that
//! fails, one search spreads from the start until it meets a goal.

use super::estimate::Estimate;
use super::{Engines, GaveUp, Targets, Tuning, Verdict, Walker};
use crate::answer::Path;
use crate::grid::{CellSet, Pos};
use crate::rules::{Cost, ONE};

/// The scratch of the queries that have several goals.
#[derive(Default)]
pub struct GoalScratch {
    pub(super) cells: CellSet,
    pub(super) positions: Vec<Pos>,
    /// Goals, each after what it costs at least.
    ranked: Vec<(Cost, Pos)>,
    /// The cells that a user's test has been asked about.
    asked: CellSet,
}

impl Engines {
    /// Makes `path` a cheapest walk from the open cell `from` to any of `goals`, if there is one.
    pub fn nearest(
        &mut self,
        scratch: &mut GoalScratch,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        path: &mut Path,
    ) -> Option<()> {
        path.begin(from);
        if let [goal] = *goals {
            return self.reach(walker, from, goal, Some(path)).ok().map(drop);
        }
        goals.iter().find(|&&goal| walker.board.is_passable(goal))?;
        if goals.len() <= self.tuning.most_aimed_goals
            && walker.aims_well()
            && let Ok(found) = self.aim_in_turn(&mut scratch.ranked, walker, from, goals, path)
        {
            return found;
        }
        scratch
            .cells
            .replace(walker.board.cell_index(), goals.iter().copied());
        self.spread_to_nearest(walker, from, Some(&scratch.cells), |_| true, path)
    }

    /// As [`Engines::nearest`], for the goals that a test picks out.
    pub fn nearest_where(
        &mut self,
        scratch: &mut GoalScratch,
        walker: &Walker<'_>,
        from: Pos,
        is_goal: &mut dyn FnMut(Pos) -> bool,
        path: &mut Path,
    ) -> Option<()> {
        let (
            index,
            GoalScratch {
                cells: goals,
                asked,
                ..
            },
        ) = (walker.board.cell_index(), scratch);
        goals.reset(index);
        asked.reset(index);
        let ask_once = |pos| {
            let cell = index.cell(pos);
            if asked.insert(cell) {
                is_goal(pos) && goals.insert(cell)
            } else {
                goals.contains(cell)
            }
        };
        self.spread_to_nearest(walker, from, None, ask_once, path)
    }

    fn spread_to_nearest(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        cells: Option<&CellSet>,
        mut is_goal: impl FnMut(Pos) -> bool,
        path: &mut Path,
    ) -> Option<()> {
        let mut best = None;
        let mut report = |pos, cost| {
            if best.is_none_or(|best| (cost, pos) <= best) && is_goal(pos) {
                best = Some((cost, pos));
                return Verdict::Finish;
            }
            Verdict::Pass
        };
        self.spread(
            walker,
            from,
            Targets {
                cells,
                report: &mut report,
            },
        );
        path.begin(from);
        best.map(|(_, goal)| self.field.trace(goal, path))
    }

    fn aim_in_turn(
        &mut self,
        ranked: &mut Vec<(Cost, Pos)>,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        path: &mut Path,
    ) -> Result<Option<()>, GaveUp> {
        let start = walker.board.cell_index().cell(from);
        let open_goals = goals.iter().filter(|&&goal| walker.board.is_passable(goal));
        ranked.clear();
        ranked.extend(
            open_goals.map(|&goal| (Cost(Estimate::new(walker, from, &[goal]).at(start)), goal)),
        );
        ranked.sort_unstable();
        ranked.dedup();
        let [(least, first), ref others @ ..] = ranked[..] else {
            return Ok(None);
        };

        let near = within_detour(walker, &self.tuning, least);
        let mut best = (
            self.reach(&near, from, first, Some(path)).or(Err(GaveUp))?,
            first,
        );
        if others
            .get(self.tuning.most_aimed_searches)
            .is_some_and(|&rival| rival < best)
        {
            return Err(GaveUp);
        }
        for &(least, goal) in others {
            if (least, goal) < best
                && let Ok(cost) = self.reach(&walker.limited_to(best.0), from, goal, None)
            {
                best = best.min((cost, goal));
            }
        }
        if best.1 != first {
            path.begin(from);
            self.reach(&walker.limited_to(best.0), from, best.1, Some(path))
                .or(Err(GaveUp))?;
        }
        Ok(Some(()))
    }
}

/// The walker, limited to a modest detour beyond the `least` that a goal can cost.
pub(super) fn within_detour<'a>(walker: &Walker<'a>, tuning: &Tuning, least: Cost) -> Walker<'a> {
    let slack = (tuning.aimed_detour_steps * ONE).saturating_mul(walker.cheapest.max(1).into());
    let limit = least
        .0
        .saturating_mul(tuning.aimed_detour_factor)
        .saturating_add(slack);
    walker.limited_to(Cost(limit).min(walker.budget()))
}

//! The nearest of many goals. Of equally near ones, the first in reading order wins.
//!
//! One search spreads from the start until it meets a goal. Where paths are far quicker than
//! that, the goal with the lowest estimate is first tried by itself. Mostly it wins, and rules out
//! the rest. Those that it leaves in the running are then searched for together.

use crate::answer::{Cause, Path};
use crate::board::Travel;
use crate::engine::{Engines, Estimate, Goals, Walker, has_quick_paths};
use crate::geometry::{CellSet, Moves, Pos};
use crate::rules::{Cost, ONE};

/// With more goals than this, none is tried by itself.
const MOST_GOALS_TO_RANK: usize = 256;
/// If this many searches for paths leave the winner open, a spread finds it.
const MOST_SEARCHES: usize = 6;

pub struct Nearest {
    goals: CellSet,
    /// The cells that a user's test has been asked about.
    asked: CellSet,
    /// The goals still in the running, each after the least that it can cost.
    ranked: Vec<(Cost, Pos)>,
    /// Those that one search is for, and its path.
    group: Vec<Pos>,
    attempt: Path,
}

impl Default for Nearest {
    fn default() -> Nearest {
        Nearest {
            goals: CellSet::default(),
            asked: CellSet::default(),
            ranked: Vec::new(),
            group: Vec::new(),
            attempt: Path::unstarted(),
        }
    }
}

impl Nearest {
    /// Extends `path`, which is an open cell alone, to the cheapest of `goals`.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        goals: &[Pos],
        path: &mut Path,
    ) -> Result<Cost, Cause> {
        let from = path.start();
        let open_goals = || {
            goals
                .iter()
                .copied()
                .filter(|&goal| walker.board.is_passable(goal))
        };
        if let [goal] = *goals {
            return engines.path(walker, from, goal, Some(path));
        }
        open_goals().next().ok_or(Cause::NoPath)?;
        self.group.clear();
        if goals.len() <= MOST_GOALS_TO_RANK {
            let least_cost =
                |goal| Cost(Estimate::new(walker, from, &[goal], Travel::Forward).at_start);
            if has_quick_paths(walker) && !goals.contains(&from) {
                self.ranked.clear();
                self.ranked
                    .extend(open_goals().map(|goal| (least_cost(goal), goal)));
                if self.try_in_turn(engines, walker, path).is_some() {
                    return Ok(path.cost());
                }
                path.begin(from, walker.moves.tiling());
            }
            self.group.clear();
            self.group.extend(open_goals());
        }
        self.goals
            .replace(walker.board.cell_index(), goals.iter().copied());
        let goals = Goals {
            cells: Some(&self.goals),
            is_goal: &mut |_| true,
            listed: &self.group,
        };
        engines.nearest(walker, goals, path)
    }

    /// The same for the goals that a test picks out.
    pub fn plan_where(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        is_goal: &mut dyn FnMut(Pos) -> bool,
        path: &mut Path,
    ) -> Result<Cost, Cause> {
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
        let goals = Goals {
            cells: None,
            is_goal: &mut ask_once,
            listed: &[],
        };
        engines.nearest(walker, goals, path)
    }

    /// Gives `None`, and leaves the answer to a spread, if every goal needs a long detour, or too
    /// many tie.
    fn try_in_turn(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        path: &mut Path,
    ) -> Option<()> {
        let from = path.start();
        let &(least, first) = self.ranked.iter().min()?;
        let mut best: Option<(Cost, Pos)> = None;
        // Hadlock's search takes only goals whose distances are all even, or all odd.
        let by_parity = walker.has_only_walls() && walker.moves == Moves::Four;
        for round in 0..MOST_SEARCHES {
            let Some(&(_, leader)) = self.ranked.iter().min() else {
                return best.map(drop);
            };
            let is_in_group = |goal: Pos| match round {
                0 => goal == first,
                _ => !by_parity || goal.manhattan(leader).is_multiple_of(2),
            };
            self.group.clear();
            self.group.extend(
                self.ranked
                    .iter()
                    .map(|ranked| ranked.1)
                    .filter(|&goal| is_in_group(goal)),
            );
            let near = best.map_or(within_detour(walker, least), |(cost, _)| {
                walker.limited_to(cost)
            });
            self.attempt.begin(from, walker.moves.tiling());
            match engines.path_to_any(&near, from, &self.group, Some(&mut self.attempt)) {
                Ok(cost) => {
                    let found = (cost, self.attempt.end());
                    if best.is_none_or(|best| found < best) {
                        best = Some(found);
                        path.copy_from(&self.attempt);
                    }
                    // No other goal of the group is cheaper than that.
                    let others = self
                        .ranked
                        .iter_mut()
                        .filter(|ranked| is_in_group(ranked.1));
                    others.for_each(|ranked| ranked.0 = ranked.0.max(cost));
                }
                Err(Cause::OverBudget) => return None,
                Err(_) => self.ranked.retain(|ranked| !is_in_group(ranked.1)),
            }
            self.ranked
                .retain(|&ranked| best.is_none_or(|best| ranked < best));
        }
        None
    }
}

/// The walker, limited to a modest detour beyond the `least` that a goal can cost. A goal that is
/// dearer than that is found sooner by a spread.
pub(super) fn within_detour<'a>(walker: &Walker<'a>, least: Cost) -> Walker<'a> {
    /// Enough to get round a small obstacle, however near the goal is.
    const SPARE_STEPS: u64 = 16;
    let spare = (SPARE_STEPS * ONE).saturating_mul(walker.prices.cheapest.max(1).into());
    let limit = least.0.saturating_mul(2).saturating_add(spare);
    walker.limited_to(Cost(limit).min(walker.max_cost()))
}

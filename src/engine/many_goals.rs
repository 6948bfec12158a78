//! The costs from one cell to several.

use crate::answer::{Flow, UNREACHED};
use crate::engine::four_way::{Bounds, GaveUp, NARROW_FOR_DISTANCE};
use crate::engine::targets::Judge;
use crate::engine::{Engines, Verdict};
use crate::grid::{Board, Moves, Pos};
use crate::rules::{Cost, Rules};

impl Engines {
    /// Fills in the cost from an open cell to each of some open `goals`, or [`UNREACHED`].
    /// Returns whether a total past the budget was dropped.
    pub fn costs_to<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        from: Pos,
        goals: &[Pos],
        costs: &mut [u64],
    ) -> bool
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        if self.each_in_turn(board, rules, from, goals, costs).is_ok() {
            return false;
        }
        costs[..goals.len()].fill(UNREACHED);
        let mut stop_at_last = |pos, cost: Cost| {
            let mut all_reached = true;
            for (known, &goal) in costs.iter_mut().zip(goals) {
                *known = if goal == pos { cost.0 } else { *known };
                all_reached &= *known != UNREACHED;
            }
            if all_reached {
                Verdict::Stop
            } else {
                Verdict::Pass
            }
        };
        self.marks.replace(board, goals.iter().copied());
        // A whole field on words is quicker than most of one cell by cell.
        let judge = (!rules.floods_words()).then_some::<Judge<'_>>(&mut stop_at_last);
        let overflowed = self.spread(board, rules, Flow::FromSources, &[from], judge);
        for (cost, &goal) in costs.iter_mut().zip(goals) {
            *cost = self.field.get(goal).map_or(UNREACHED, |cost| cost.0);
        }
        overflowed
    }

    /// Searches for the goals one at a time, as long as that is quicker than a field.
    fn each_in_turn<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        from: Pos,
        goals: &[Pos],
        costs: &mut [u64],
    ) -> Result<(), GaveUp>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        for (cost, &goal) in costs.iter_mut().zip(goals) {
            let found = match rules.moves {
                Moves::Four if rules.is_uniform() => {
                    let blocks = 2 * board.blocks().words.len() / goals.len();
                    let bounds = Bounds::steps(rules.budget().floor())
                        .entering_at_most(blocks)
                        .unless_narrower_than(board, NARROW_FOR_DISTANCE);
                    self.detours
                        .try_distance(board, from, goal, bounds)?
                        .map(Cost::from)
                }
                Moves::Eight if rules.is_uniform() => {
                    self.reach(board, rules, from, goal, None).ok()
                }
                _ => return Err(GaveUp),
            };
            *cost = found.map_or(UNREACHED, |cost| cost.0);
        }
        Ok(())
    }
}

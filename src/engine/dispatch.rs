//! Putting a question to the engine that is chosen for it.

use super::choice::{Engine, Question, choose};
use super::dial::Dial;
use super::dijkstra::Dijkstra;
use super::jump_point::JumpPoints;
use super::pocket::{Probe, cells_for};
use super::spread::{Coverage, Ending, Spread};
use super::{Budget, Estimate, Hadlock, Meter, Pricing, Targets, Walker};
use crate::answer::{Cause, Field, FieldFacts, Path, check_ends};
use crate::board::Travel;
use crate::geometry::{CellSet, Pos};
use crate::labels::{Labels, Offer};
use crate::rules::Cost;

/// The scratch of every engine, the table in which they write, and the work that they may do.
pub struct Engines {
    pub budget: Budget,
    pub probe: Probe,
    hadlock: Hadlock,
    spreaders: Spreaders,
    field: Field,
    /// The cells at which the search for a path may end.
    ends: CellSet,
}

/// The three engines that can spread.
#[derive(Default)]
struct Spreaders {
    jump_points: JumpPoints,
    dial: Dial,
    dijkstra: Dijkstra,
}

impl Engines {
    pub fn new() -> Engines {
        Engines {
            budget: Budget::default(),
            probe: Probe::default(),
            hadlock: Hadlock::default(),
            spreaders: Spreaders::default(),
            field: Field::empty(),
            ends: CellSet::default(),
        }
    }

    /// The cost between any two positions. A `path`, which must end at `from`, is extended to `to`.
    pub fn path(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        to: Pos,
        path: Option<&mut Path>,
    ) -> Result<Cost, Cause> {
        check_ends(walker.board, from, to)?;
        if from == to {
            return Ok(Cost::ZERO);
        }
        self.path_to_any(walker, from, &[to], path)
    }

    /// The same for the cheapest of some open `goals`, none of which is the open cell `from`. For
    /// Hadlock's search, `x + y` must be even for all of them, or odd for all.
    pub fn path_to_any(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        mut path: Option<&mut Path>,
    ) -> Result<Cost, Cause> {
        // The two engines for walls alone measure in steps, which are paid for afterwards.
        let price = u64::from(walker.prices.cheapest);
        let longest = || {
            walker
                .limit
                .map_or(Cost::MAX, |limit| Cost(limit.0 / price))
        };
        let cells = path.as_deref_mut();
        let length = match choose(walker, Question::Path) {
            Engine::Hadlock => self.budget.pay_for(None, |meter| {
                let steps =
                    self.hadlock
                        .path(walker.board, from, goals, longest().floor(), cells, meter);
                steps.map(Cost::from)
            }),
            Engine::JumpPoint => {
                // This search runs backward, so it is the start that it might never come to.
                let moves = walker.move_table(Travel::Forward);
                let ends = goals.iter().map(|&goal| moves.index.cell(goal));
                let mut is_sealed = |spent| {
                    self.probe
                        .pocket(moves, &[from], ends.clone(), cells_for(spent, 0))
                        .is_some()
                };
                self.budget.pay_for(Some(&mut is_sealed), |meter| {
                    self.spreaders
                        .jump_points
                        .path(walker, from, goals, longest(), cells, meter)
                })
            }
            engine => return self.path_by_spreading(engine, walker, from, goals, path),
        };
        let length = length?.ok_or(walker.failure(false))?;
        let cost = Cost(length.0.saturating_mul(price));
        if cost > walker.max_cost() {
            return Err(Cause::OverLimit);
        }
        if let Some(path) = path {
            path.pay(cost);
        }
        Ok(cost)
    }

    fn path_by_spreading(
        &mut self,
        engine: Engine,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        path: Option<&mut Path>,
    ) -> Result<Cost, Cause> {
        if !goals.iter().any(|&goal| walker.may_enter(goal)) {
            return Err(walker.failure(false));
        }
        let mut ends = std::mem::take(&mut self.ends);
        ends.replace(walker.board.cell_index(), goals.iter().copied());
        let mut best = None;
        let mut report = |end, cost| {
            if best.is_none_or(|best| (cost, end) < best) {
                best = Some((cost, end));
            }
            cost
        };
        let estimate = Estimate::new(walker, from, goals);
        let is_blind = estimate.is_blind_at(from);
        let engine = if is_blind {
            choose(walker, Question::Targets)
        } else {
            engine
        };
        let spread = Spread {
            seeds: &[walker.seed(from, Cost::ZERO)],
            travel: Travel::Forward,
            targets: Some(Targets {
                cells: Some(&ends),
                are_dead_ends: false,
                report: &mut report,
            }),
            estimate: (!is_blind).then_some(&estimate),
            keeps_ties: false,
        };
        let ending = self.run(engine, walker, spread, goals);
        self.ends = ends;
        let ending = ending?;
        let (cost, end) = best.ok_or(walker.failure(ending.met_limit))?;
        if let Some(path) = path {
            self.coverage(walker, ending, None).trace(end, path);
        }
        Ok(cost)
    }

    /// Spreads from some `seeds` until the `targets` have seen enough. With no targets, it covers
    /// every cell within the limit. If `goals` lists any, it ends once they prove to be sealed in.
    pub fn spread<'a>(
        &'a mut self,
        walker: &'a Walker<'_>,
        seeds: &[Offer],
        targets: Option<Targets<'a, '_>>,
        goals: &[Pos],
    ) -> Result<Coverage<'a>, Cause> {
        let question = match targets {
            Some(_) => Question::Targets,
            None => Question::Field {
                has_fractional_seeds: false,
            },
        };
        let dead_ends = targets.as_ref().and_then(Targets::dead_ends);
        let spread = Spread {
            seeds,
            travel: Travel::Forward,
            targets,
            estimate: None,
            keeps_ties: false,
        };
        let ending = self.run(choose(walker, question), walker, spread, goals)?;
        Ok(self.coverage(walker, ending, dead_ends))
    }

    /// Runs a spread forward until it ends, the budget does, or its `goals` prove to be sealed in.
    fn run(
        &mut self,
        engine: Engine,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        goals: &[Pos],
    ) -> Result<Ending, Cause> {
        let starts = spread.seeds.iter().map(|seed| seed.cell);
        let mut is_sealed = |spent| {
            let (Some(start), Some(&goal)) = (starts.clone().next(), goals.first()) else {
                return false;
            };
            let moves = walker.move_table(Travel::Backward);
            let most_cells = cells_for(spent, moves.index.pos(start).manhattan(goal));
            self.probe
                .pocket(moves, goals, starts.clone(), most_cells)
                .is_some()
        };
        self.budget.pay_for(Some(&mut is_sealed), |meter| {
            self.spreaders
                .run(engine, self.field.labels_mut(), walker, spread, meter)
        })
    }

    fn coverage<'a>(
        &'a self,
        walker: &'a Walker<'_>,
        ending: Ending,
        dead_ends: Option<&'a CellSet>,
    ) -> Coverage<'a> {
        Coverage {
            labels: self.field.labels(),
            ending,
            walker,
            dead_ends,
        }
    }

    /// The field of some open `seeds` within the limit. It is finished whatever the budget.
    pub fn field(&mut self, walker: &Walker<'_>, seeds: &[Offer], travel: Travel) -> &Field {
        let has_fractional_seeds = seeds.iter().any(|seed| !Cost(seed.cost).is_whole());
        let spread = Spread {
            seeds,
            travel,
            targets: None,
            estimate: None,
            keeps_ties: true,
        };
        let engine = choose(
            walker,
            Question::Field {
                has_fractional_seeds,
            },
        );
        let meter = &mut Meter::endless();
        let ending = self
            .spreaders
            .run(engine, self.field.labels_mut(), walker, spread, meter);
        _ = self.budget.spend(meter.spent);
        let has_head_starts = seeds.iter().any(|seed| seed.cost > 0);
        let facts = FieldFacts {
            moves: walker.moves,
            travel,
            surface: walker.board.surface(),
            ticks: meter.spent,
            steps_may_differ: walker.pricing != Pricing::Uniform || has_head_starts,
            overflowed: ending.met_limit
                && walker.max_cost() == Cost::MAX
                && has_way_out(self.field.labels(), walker, travel),
        };
        self.field.finish(walker.ground(travel), seeds, facts);
        &self.field
    }
}

impl Spreaders {
    fn run(
        &mut self,
        engine: Engine,
        labels: &mut Labels,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        meter: &mut Meter<'_>,
    ) -> Ending {
        let ending = match engine {
            // Every move costs the same both ways, so the way of travel does not matter.
            Engine::JumpPoint => self.jump_points.field(labels, walker, spread.seeds, meter),
            Engine::Dial => self.dial.spread(labels, walker, spread, meter),
            Engine::Dijkstra => self.dijkstra.spread(labels, walker, spread, meter),
            Engine::Hadlock => unreachable!("it is chosen only for paths"),
        };
        labels.finish();
        ending
    }
}

/// Whether some move joins a cell of the table to one that is not in it.
fn has_way_out(labels: &Labels, walker: &Walker<'_>, travel: Travel) -> bool {
    let moves = walker.move_table(travel);
    labels.cells().any(|cell| {
        let mut leads_out = false;
        moves.each_move(cell, |next| {
            leads_out |=
                labels.get(next.to).is_none() && walker.price(cell, next, travel).is_some();
        });
        leads_out
    })
}

//! Putting a question to the engine that is chosen for it.

use super::choice::{self, PathEngine, Spreader};
use super::dial::Dial;
use super::dijkstra::Dijkstra;
use super::jump_point::JumpPoints;
use super::pocket::{Probe, cells_for};
use super::spread::{Coverage, Ending, Spread};
use super::{Budget, Estimate, Goals, Hadlock, Meter, Pricing, Request, Stop, Targets, Walker};
use crate::answer::{Cause, Field, FieldFacts, Path, check_ends};
use crate::board::Travel;
use crate::geometry::{CellSet, Moves, Pos};
use crate::labels::{Labels, Offer};
use crate::rules::Cost;

/// The [work](super::meter) of writing one step of a path that was found without a visit to each cell.
const STEP_WORK: u64 = 1;

/// The scratch of every engine, the table in which they write, and the work that they may do.
pub struct Engines {
    pub budget: Budget,
    pub probe: Probe,
    hadlock: Hadlock,
    pub(super) spreaders: Spreaders,
    /// The latest field has this on loan, until the next search.
    labels: Option<Labels>,
    field: Field,
    /// The cells at which the search for a path may end.
    pub(super) ends: CellSet,
}

/// The three engines that can spread.
#[derive(Default)]
pub(super) struct Spreaders {
    jump_points: JumpPoints,
    dial: Dial,
    pub dijkstra: Dijkstra,
}

impl Engines {
    pub fn new() -> Engines {
        Engines {
            budget: Budget::default(),
            probe: Probe::default(),
            hadlock: Hadlock::default(),
            spreaders: Spreaders::default(),
            labels: None,
            field: Field::empty(),
            ends: CellSet::default(),
        }
    }

    /// Does a `job` that may spend so many `points`, whatever the budget. With `None` it is not
    /// bounded. It is paid for afterwards, with whatever is left.
    pub fn with_budget<T>(
        &mut self,
        points: Option<u64>,
        job: impl FnOnce(&mut Engines) -> T,
    ) -> T {
        let before = self.budget;
        self.budget.left = points;
        let outcome = job(self);
        let work = std::mem::replace(&mut self.budget, before).spent - before.spent;
        _ = self.budget.spend(work);
        outcome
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
        // Among walls alone, the engines that skip cells measure in steps, which are paid for afterwards.
        let price = match walker.pricing {
            Pricing::Uniform => walker.prices.cheapest.into(),
            _ => 1,
        };
        let longest = || {
            walker
                .limit
                .map_or(Cost::MAX, |limit| Cost(limit.0 / price))
        };
        let request = || Request {
            board: walker.board,
            from,
            goals,
            most_steps: longest().floor(),
        };
        let earlier_steps = path.as_ref().map_or(0, |path| path.steps());
        let mut cells = path.as_deref_mut();
        let length = match choice::for_path(walker, &from, goals) {
            PathEngine::Hadlock => self.budget.pay_for(None, |meter| {
                self.hadlock.path(request(), cells, meter).map(Cost::from)
            }),
            PathEngine::JumpPoint => 'search: {
                if walker.moves == Moves::Four && walker.has_only_walls() {
                    let attempt = self.budget.pay_for(None, |meter| {
                        self.hadlock
                            .path_if_direct(request(), cells.as_deref_mut(), meter)
                    });
                    if let Ok(steps) = attempt? {
                        break 'search Ok(steps.map(Cost::from));
                    }
                }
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
            PathEngine::AStar { estimate, travel } => {
                let aim = Aim {
                    spreader: Spreader::Dijkstra,
                    travel,
                    estimate: Some(&estimate),
                };
                return self.spread_to_listed(walker, aim, from, goals, path);
            }
            PathEngine::Spreading(spreader) => {
                return self.spread_to_listed(walker, Aim::outward(spreader), from, goals, path);
            }
        };
        let length = length?.ok_or(walker.failure(false))?;
        if length.0 == u64::MAX && walker.limit.is_none() {
            // Totals that are too great for a search backward may lie where no walk from the start leads.
            let aim = Aim::outward(Spreader::Dijkstra);
            return self.spread_to_listed(walker, aim, from, goals, path);
        }
        let cost = Cost(length.0.saturating_mul(price));
        if cost > walker.max_cost() {
            return Err(Cause::OverLimit);
        }
        if let Some(path) = path {
            path.pay(cost);
            self.budget
                .spend(STEP_WORK * (path.steps() - earlier_steps) as u64)?;
        }
        Ok(cost)
    }

    fn spread_to_listed(
        &mut self,
        walker: &Walker<'_>,
        aim: Aim<'_>,
        from: Pos,
        goals: &[Pos],
        path: Option<&mut Path>,
    ) -> Result<Cost, Cause> {
        if !goals.iter().any(|&goal| walker.may_enter(goal)) {
            return Err(walker.failure(false));
        }
        let [origins, listed] = aim.travel.as_walked(std::slice::from_ref(&from), goals);
        let mut ends = std::mem::take(&mut self.ends);
        ends.replace(walker.board.cell_index(), listed.iter().copied());
        let goals = Goals {
            cells: Some(&ends),
            is_goal: &mut |_| true,
            listed,
        };
        let cost = self.spread_to_cheapest(walker, aim, origins[0], goals, path);
        self.ends = ends;
        cost
    }

    /// Extends `path` to the cheapest of some `goals`, by spreading from its end until it meets one.
    pub fn nearest(
        &mut self,
        walker: &Walker<'_>,
        goals: Goals<'_>,
        path: &mut Path,
    ) -> Result<Cost, Cause> {
        let aim = Aim::outward(choice::for_targets(walker));
        self.spread_to_cheapest(walker, aim, path.end(), goals, Some(path))
    }

    fn spread_to_cheapest(
        &mut self,
        walker: &Walker<'_>,
        Aim {
            spreader,
            travel,
            estimate,
        }: Aim<'_>,
        origin: Pos,
        goals: Goals<'_>,
        path: Option<&mut Path>,
    ) -> Result<Cost, Cause> {
        let mut best = None;
        let mut report = |pos, cost| {
            if best.is_none_or(|best| (cost, pos) < best) && (goals.is_goal)(pos) {
                best = Some((cost, pos));
            }
            best.map_or(Cost::MAX, |(cost, _)| cost)
        };
        let spread = Spread {
            seeds: &[walker.seed(origin, Cost::ZERO)],
            travel,
            targets: Some(Targets {
                cells: goals.cells,
                are_dead_ends: false,
                report: &mut report,
            }),
            estimate,
            keeps_ties: false,
        };
        let mut is_sealed = |spent| {
            goals.listed.first().is_some_and(|&goal| {
                let moves = walker.move_table(travel.reversed());
                let outside = std::iter::once(moves.index.cell(origin));
                let most_cells = cells_for(spent, origin.manhattan(goal));
                self.probe
                    .pocket(moves, goals.listed, outside, most_cells)
                    .is_some()
            })
        };
        let labels = self
            .labels
            .get_or_insert_with(|| self.field.return_labels());
        let ending = self.budget.pay_for(Some(&mut is_sealed), |meter| {
            self.spreaders.run(spreader, labels, walker, spread, meter)
        });
        let ending = ending?.map_err(|_hopeless| walker.failure(false))?;
        let (cost, end) = best.ok_or(walker.failure(ending.met_limit))?;
        if let Some(path) = path {
            let coverage = Coverage {
                labels,
                ending,
                walker,
                travel,
                dead_ends: None,
            };
            coverage.trace(origin, end, path);
        }
        Ok(cost)
    }

    /// Spreads forward from some `seeds` until the `targets` have seen enough. With no targets, it
    /// covers every cell within the limit. It fails only for lack of budget.
    pub fn spread<'a>(
        &'a mut self,
        walker: &'a Walker<'_>,
        seeds: &[Offer],
        targets: Option<Targets<'a, '_>>,
    ) -> Result<Coverage<'a>, Cause> {
        let spreader = match targets {
            Some(_) => choice::for_targets(walker),
            None => choice::for_field(walker, seeds),
        };
        let dead_ends = targets.as_ref().and_then(Targets::dead_ends);
        let travel = Travel::Forward;
        let spread = Spread {
            seeds,
            travel,
            targets,
            estimate: None,
            keeps_ties: false,
        };
        let labels = self
            .labels
            .get_or_insert_with(|| self.field.return_labels());
        let ending = self.budget.pay_for(None, |meter| {
            self.spreaders.run(spreader, labels, walker, spread, meter)
        })?;
        let ending = ending.map_err(|_| Cause::OverBudget)?;
        Ok(Coverage {
            labels,
            ending,
            walker,
            travel,
            dead_ends,
        })
    }

    /// The field of some open `seeds` within the limit. It is finished whatever the budget.
    pub fn field(&mut self, walker: &Walker<'_>, seeds: &[Offer], travel: Travel) -> &Field {
        let spread = Spread {
            seeds,
            travel,
            targets: None,
            estimate: None,
            keeps_ties: true,
        };
        let mut labels = self
            .labels
            .take()
            .unwrap_or_else(|| self.field.return_labels());
        let meter = &mut Meter::endless();
        let ending = self.spreaders.run(
            choice::for_field(walker, seeds),
            &mut labels,
            walker,
            spread,
            meter,
        );
        _ = self.budget.spend(meter.spent);
        let has_head_starts = seeds.iter().any(|seed| seed.cost > 0);
        let facts = FieldFacts {
            moves: walker.moves,
            travel,
            surface: walker.board.surface(),
            steps_may_differ: walker.pricing != Pricing::Uniform || has_head_starts,
            overflowed: ending.is_ok_and(|ending| ending.met_limit)
                && walker.max_cost() == Cost::MAX
                && has_way_out(&labels, walker, travel),
        };
        self.field
            .replace(labels, walker.ground(travel), seeds, facts);
        &self.field
    }
}

/// How a spread heads for its goals.
#[derive(Clone, Copy)]
struct Aim<'a> {
    spreader: Spreader,
    travel: Travel,
    estimate: Option<&'a Estimate<'a>>,
}

impl Aim<'_> {
    fn outward(spreader: Spreader) -> Aim<'static> {
        Aim {
            spreader,
            travel: Travel::Forward,
            estimate: None,
        }
    }
}

impl Spreaders {
    pub fn run(
        &mut self,
        spreader: Spreader,
        labels: &mut Labels,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        let ending = match spreader {
            // Every move costs the same both ways, so the way of travel does not matter.
            Spreader::JumpPoint => self.jump_points.field(labels, walker, spread.seeds, meter),
            Spreader::Dial => self.dial.spread(labels, walker, spread, meter),
            Spreader::Dijkstra => self.dijkstra.spread(labels, walker, spread, meter),
        }?;
        labels.finish();
        Ok(ending)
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

//! A walk through stops in the best order: measure between all of them, order them by
//! [Held and Karp's method](super::held_karp), and walk that route.

use super::held_karp::{Distances, MAX_PLACES, MAX_STOPS};
use super::nearest::within_detour;
use super::{PlanError, route};
use crate::answer::{Cause, Path, check_ends, check_start};
use crate::engine::{Engines, Pricing, Targets, Walker};
use crate::geometry::{CellSet, Pos};
use crate::labels::UNREACHED;
use crate::rules::Cost;

/// For more stops than this, the table of orders passes 8 MB, and is given back after each tour.
const MOST_STOPS_KEPT: usize = 16;

#[derive(Default)]
pub struct Tour {
    targets: CellSet,
    best_by_set: Vec<u64>,
}

impl Tour {
    /// Extends `path`, which is one cell alone, by a cheapest walk through all `stops`, and then to
    /// `end` if there is one.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        stops: &[Pos],
        end: Option<Pos>,
        path: &mut Path,
    ) -> Result<(), PlanError> {
        let from = path.start();
        let count = stops.len();
        if count > MAX_STOPS {
            return Err(PlanError::TooManyStops(count));
        }
        let mut places = [end.unwrap_or(from); MAX_PLACES];
        places[..count].copy_from_slice(stops);
        let places = &mut places[..count + usize::from(end.is_some())];
        check_start(walker.board, from, places)?;
        for (leg, &to) in places.iter().enumerate() {
            check_ends(walker.board, from, to).map_err(|cause| cause.on_leg(leg, from, to))?;
        }

        let distances = self.distances(engines, walker, from, places, count)?;
        // Ordering makes 2ⁿn²/4 sums, and about four count as one.
        let paid = engines.budget.spend(((count * count) as u64) << count >> 4);
        paid.map_err(|cause| cause.on_leg(0, from, *places.first().unwrap_or(&from)))?;
        let order = distances.best_order(count, &mut self.best_by_set);
        if count > MOST_STOPS_KEPT {
            self.best_by_set = Vec::new();
        }
        for (place, &stop) in places.iter_mut().zip(&order[..count]) {
            *place = stops[stop];
        }
        Ok(route(engines, walker, places, path)?)
    }

    fn distances(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        places: &[Pos],
        stops: usize,
    ) -> Result<Distances, PlanError> {
        // With no end, the column after the stops stays 0: the walk may end anywhere.
        let mut from_start = [0; MAX_PLACES];
        let mut between = [[0; MAX_PLACES]; MAX_PLACES];
        let over_budget = |cause: Cause| cause.on_leg(0, from, places[0]);
        self.measure(engines, walker, from, places, &mut from_start)
            .map_err(over_budget)?;
        if let Some(leg) = from_start.iter().position(|&cost| cost == UNREACHED) {
            let cause = engines
                .path(walker, from, places[leg], None)
                .err()
                .unwrap_or(Cause::NoPath);
            return Err(cause.on_leg(leg, from, places[leg]).into());
        }
        for stop in 0..stops {
            // Where all moves cost the same, so does the way back to an earlier stop.
            let known = if walker.pricing == Pricing::Uniform {
                stop + 1
            } else {
                0
            };
            let mut row: [u64; MAX_PLACES] = std::array::from_fn(|other| between[other][stop]);
            self.measure(
                engines,
                walker,
                places[stop],
                &places[known..],
                &mut row[known..],
            )
            .map_err(over_budget)?;
            between[stop] = row;
        }
        Ok(Distances {
            from_start,
            between,
        })
    }

    /// Fills in the cost from an open cell to each of some open `goals`, or [`UNREACHED`]. It fails
    /// only for lack of budget.
    fn measure(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        costs: &mut [u64],
    ) -> Result<(), Cause> {
        let costs = &mut costs[..goals.len()];
        if goals.is_empty()
            || walker.has_only_walls()
                && measure_each(engines, walker, from, goals, costs).is_some()
        {
            return Ok(());
        }
        let index = walker.board.cell_index();
        self.targets.replace(index, goals.iter().copied());
        costs.fill(UNREACHED);
        let mut report = |pos, cost: Cost| {
            for (known, _) in costs
                .iter_mut()
                .zip(goals)
                .filter(|(_, goal)| **goal == pos)
            {
                *known = cost.0;
            }
            Cost(costs.iter().copied().fold(0, u64::max)).min(Cost::MAX)
        };
        let targets = Targets {
            cells: Some(&self.targets),
            are_dead_ends: false,
            report: &mut report,
        };
        // Among walls alone, a full field is quicker than a spread that stops at the last goal.
        let targets = Some(targets).filter(|_| !walker.has_only_walls());
        let labels = engines
            .spread(walker, &[walker.seed(from, Cost::ZERO)], targets)?
            .labels;
        for (cost, &goal) in costs.iter_mut().zip(goals) {
            *cost = labels.get(index.cell(goal)).unwrap_or(UNREACHED);
        }
        Ok(())
    }
}

/// Searches for the goals one at a time, and gives up at one that needs a long detour.
fn measure_each(
    engines: &mut Engines,
    walker: &Walker<'_>,
    from: Pos,
    goals: &[Pos],
    costs: &mut [u64],
) -> Option<()> {
    for (cost, &goal) in costs.iter_mut().zip(goals) {
        let near = within_detour(walker, Cost(walker.least_cost(from, goal)));
        *cost = engines.path(&near, from, goal, None).ok()?.0;
    }
    Some(())
}

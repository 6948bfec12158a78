//! Putting a question to the engine that is chosen for it.

use super::choice::{Engine, Question, choose, is_better_backward};
use super::dial::Dial;
use super::dijkstra::Dijkstra;
use super::jump_point::JumpPoints;
use super::pocket::Probe;
use super::spread::{Coverage, Ending, Spread};
use super::{Estimate, Hadlock, Pricing, Targets, Walker};
use crate::answer::{Cause, Field, FieldFacts, Path, check_ends};
use crate::geometry::{CellSet, Direction, Pos};
use crate::labels::{CostTable, Flow, Seed};
use crate::rules::Cost;

/// The scratch of every engine, and the table in which they write.
pub struct Engines {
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
        let in_steps = |limit: Cost| Cost(limit.0 / u64::from(walker.cheapest));
        let longest = || walker.limit.map_or(Cost::MAX, in_steps);
        let length = match choose(walker, Question::Path) {
            Engine::Hadlock => self
                .hadlock
                .path(
                    walker.board,
                    from,
                    goals,
                    longest().floor(),
                    path.as_deref_mut(),
                )
                .map(Cost::from),
            Engine::JumpPoint => self.spreaders.jump_points.path(
                walker,
                &mut self.probe,
                from,
                goals,
                longest(),
                path.as_deref_mut(),
            ),
            engine => return self.path_by_spreading(engine, walker, from, goals, path),
        };
        let length = length.ok_or(walker.failure(false))?;
        let cost = Cost(length.0.saturating_mul(walker.cheapest.into()));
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
        let is_shut = !goals.iter().any(|&goal| walker.may_enter(goal));
        if is_shut
            || self
                .probe
                .pocket(walker.board, walker.moves, goals, &[from])
                .is_some()
        {
            return Err(walker.failure(false));
        }
        let (flow, seed, ends) = match *goals {
            [goal] if is_better_backward(walker, from, goal) => (Flow::ToGoals, goal, &[from][..]),
            _ => (Flow::FromSources, from, goals),
        };
        self.ends
            .replace(walker.board.cell_index(), ends.iter().copied());
        let mut best = None;
        let mut report = |end, cost| {
            if best.is_none_or(|best| (cost, end) < best) {
                best = Some((cost, end));
            }
            cost
        };
        let estimate = Estimate::new(walker, seed, ends, flow);
        let spread = Spread {
            seeds: &[walker.seed_at(seed)],
            flow,
            targets: Some(Targets {
                cells: Some(&self.ends),
                are_dead_ends: false,
                report: &mut report,
            }),
            estimate: Some(&estimate),
            keeps_ties: false,
        };
        let ending = self
            .spreaders
            .run(engine, self.field.table_mut(), walker, spread);
        let (cost, end) = best.ok_or(walker.failure(ending.met_limit))?;
        if let Some(path) = path {
            let coverage = Coverage::new(self.field.table(), walker, ending, None);
            let cells = coverage.way_back(end, seed, flow);
            match flow {
                Flow::FromSources => path.extend_reversed(cells),
                Flow::ToGoals => path.extend(cells),
            }
            path.pay(cost);
        }
        Ok(cost)
    }

    /// Spreads from an open cell until the `targets` have seen enough. With no targets, it covers
    /// every cell within the limit.
    pub fn spread<'a>(
        &'a mut self,
        walker: &'a Walker<'_>,
        from: Pos,
        targets: Option<Targets<'a, '_>>,
    ) -> Coverage<'a> {
        let question = match targets {
            Some(_) => Question::Targets,
            None => Question::Field {
                has_fractional_seeds: false,
            },
        };
        let dead_ends = targets
            .as_ref()
            .filter(|targets| targets.are_dead_ends)
            .and_then(|targets| targets.cells);
        let spread = Spread {
            seeds: &[walker.seed_at(from)],
            flow: Flow::FromSources,
            targets,
            estimate: None,
            keeps_ties: false,
        };
        let ending = self.spreaders.run(
            choose(walker, question),
            self.field.table_mut(),
            walker,
            spread,
        );
        Coverage::new(self.field.table(), walker, ending, dead_ends)
    }

    /// The field of some open `seeds`, which are within the limit and in order of cost.
    pub fn field(&mut self, walker: &Walker<'_>, seeds: &[Seed], flow: Flow) -> &Field {
        let has_fractional_seeds = seeds.iter().any(|seed| !seed.cost.is_whole());
        let spread = Spread {
            seeds,
            flow,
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
        let ending = self
            .spreaders
            .run(engine, self.field.table_mut(), walker, spread);
        let has_head_starts = seeds.last().is_some_and(|seed| seed.cost > Cost::ZERO);
        let facts = FieldFacts {
            moves: walker.moves,
            flow,
            steps_may_differ: walker.pricing != Pricing::Uniform || has_head_starts,
            overflowed: ending.met_limit
                && walker.max_cost() == Cost::MAX
                && has_way_out(self.field.table(), walker, flow),
        };
        self.field.finish(walker.ground(), seeds, facts);
        &self.field
    }
}

impl Spreaders {
    fn run(
        &mut self,
        engine: Engine,
        table: &mut CostTable,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
    ) -> Ending {
        match engine {
            // Every move costs the same both ways, so the flow does not matter.
            Engine::JumpPoint => self.jump_points.field(table, walker, spread.seeds),
            Engine::Dial => self.dial.spread(table, walker, spread),
            Engine::Dijkstra => self.dijkstra.spread(table, walker, spread),
            Engine::Hadlock => unreachable!("it is chosen only for paths"),
        }
    }
}

/// Whether some move joins a cell of the table to one that is not in it.
fn has_way_out(table: &CostTable, walker: &Walker<'_>, flow: Flow) -> bool {
    let index = table.index();
    let exits = walker.board.exits(walker.moves);
    let leads_out = |cell: usize, direction: Direction| {
        let next = index.next(cell, direction);
        let is_allowed = || match flow {
            Flow::FromSources => walker.price(index.pos(cell), index.pos(next)).is_some(),
            Flow::ToGoals => walker.price(index.pos(next), index.pos(cell)).is_some(),
        };
        table.get(next).is_none() && is_allowed()
    };
    table
        .cells()
        .any(|cell| Direction::each(exits[cell]).any(|direction| leads_out(cell, direction)))
}

//! Walks through keys and doors.
//!
//! Two searches can find one. [`graph_search`] reduces the map to a [`graph`] of its
//! [`points`] of interest, and is far quicker where those are few. [`cell_search`] goes over
//! every cell with every set of keys, and is quicker where they are many. If the one that goes
//! first passes its [`allowance`], the other is tried.

mod allowance;
mod cell_search;
mod estimates;
mod graph;
mod graph_search;
mod locks;
mod node_search;
mod points;

pub use locks::Locks;

use super::PlanError;
use crate::answer::{Cause, Path, check_ends};
use crate::bits::ones;
use crate::board::Board;
use crate::engine::{Budget, Engines, Walker};
use crate::geometry::Pos;
use allowance::Allowance;
use cell_search::CellSearch;
use graph_search::GraphSearch;
use points::{Kinds, Objective, Points};

/// With more points than this the search over cells goes first, since edges grow as their square.
const MOST_POINTS_FOR_GRAPH: usize = 128;

#[derive(Default)]
pub struct KeyPlanner {
    points: Points,
    over_graph: GraphSearch,
    over_cells: CellSearch,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    OverGraph,
    OverCells,
}

/// At worst the graph searches the map once for each point, and the other search does so, about four
/// times as slowly, for each set of kinds.
fn first_method(points: &Points) -> Method {
    let sets_of_kinds = 1_u64 << points.wanted.count_ones();
    let is_crowded =
        points.list.len() as u64 > (4 * sets_of_kinds).min(MOST_POINTS_FOR_GRAPH as u64);
    // A start with a locked door cannot be entered again once it is left. The graph does not know
    // that, and might blame the wrong key.
    if is_crowded || points.list[0].doors != 0 {
        Method::OverCells
    } else {
        Method::OverGraph
    }
}

/// What a search has found, if it kept within its allowance.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Finding {
    /// The best walk, which is now in the path.
    Walk,
    NoWalk {
        /// The kinds that can be had, each on some walk.
        found: Kinds,
        met_limit: bool,
    },
}

impl KeyPlanner {
    /// Extends `path`, which is an open cell alone, by the best walk. With no `exits`, that
    /// collects every kind.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        locks: &Locks,
        exits: Option<&[Pos]>,
        path: &mut Path,
    ) -> Result<(), PlanError> {
        self.points
            .reset(walker.board, locks, path.start(), exits)?;
        let (found, met_limit) = match self.search(engines, walker, Allowance::standard, path) {
            Ok(Finding::NoWalk { found, met_limit }) => (found, met_limit),
            Ok(Finding::Walk) => {
                self.end_legs(path);
                return Ok(());
            }
            Err(PlanError::NoWalk(cause)) if exits.is_some() => {
                return Err(PlanError::NoExit(cause));
            }
            Err(error) => return Err(error),
        };
        let cause = walker.failure(met_limit);
        Err(match (exits, ones(self.points.wanted & !found).next()) {
            (Some(exits), _) => PlanError::NoExit(
                all_unusable(walker.board, exits.iter().copied()).unwrap_or(cause),
            ),
            (None, Some(missing)) => {
                let kind = self.points.kinds[missing];
                let keys = locks
                    .keys
                    .iter()
                    .filter(|key| key.1 == kind)
                    .map(|key| key.0);
                let cause = all_unusable(walker.board, keys).unwrap_or(cause);
                PlanError::NoKey { kind, cause }
            }
            (None, None) => PlanError::NoWalk(cause),
        })
    }

    /// Runs the search that suits the puzzle, and the other if that one does not settle it. Each
    /// gets an `allowance` of its own.
    fn search(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        allowance: impl Fn(&Budget) -> Allowance,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        use PlanError::{TooManyStates, TooMuchWork};
        let first = first_method(&self.points);
        // With a limit or one-way moves, the two may blame different keys.
        let may_blame_another = self.points.objective == Objective::EveryKind
            && (walker.limit.is_some() || walker.closure.is_some() || !walker.board.is_plain());
        let mut run = |method| self.run(method, engines, walker, allowance(&engines.budget), path);
        let outcome = run(first);
        let (over_graph, over_cells) = match (first, outcome) {
            (Method::OverGraph, Err(TooManyStates | TooMuchWork)) => {
                (outcome, run(Method::OverCells))
            }
            (Method::OverCells, Err(TooManyStates | TooMuchWork)) => {
                (run(Method::OverGraph), outcome)
            }
            (Method::OverCells, Ok(Finding::NoWalk { .. })) if may_blame_another => {
                (run(Method::OverGraph), outcome)
            }
            _ => return outcome,
        };
        // The answer must not depend on which went first, so it is the graph's unless only that was refused.
        match (over_graph, over_cells) {
            (_, Err(TooManyStates | TooMuchWork)) => over_graph,
            (Err(TooManyStates | TooMuchWork), _) => over_cells,
            _ => over_graph,
        }
    }

    fn run(
        &mut self,
        method: Method,
        engines: &mut Engines,
        walker: &Walker<'_>,
        allowance: Allowance,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        if method == Method::OverCells {
            return self
                .over_cells
                .run(&mut engines.budget, walker, &self.points, allowance, path);
        }
        self.points.prepare_for_graph(walker);
        self.over_graph
            .run(engines, walker, &self.points, allowance, path)
    }

    /// Ends a leg wherever the walk takes a new kind, and at its exit.
    fn end_legs(&self, path: &mut Path) {
        let mut held = 0;
        for steps in 0..=path.steps() {
            let fresh = self.points.at(path.positions()[steps]).keys & !held;
            if fresh != 0 || self.points.objective == Objective::Exit && steps == path.steps() {
                path.end_leg_after(steps);
            }
            held |= fresh;
        }
    }

    /// A test for the walk that [`KeyPlanner::plan`] gave: whether a leg, by its number, would meet
    /// no locked door and no new key on a cell.
    pub fn may_pass(&self, path: &Path) -> impl Fn(usize, Pos) -> bool + use<'_> {
        let mut held = [self.points.list[0].keys; Locks::MAX_KINDS + 2];
        for (number, leg) in path.legs().enumerate() {
            held[number + 1] = held[number] | self.points.at(leg[leg.len() - 1]).keys;
        }
        move |leg, pos| {
            let point = self.points.at(pos);
            (point.doors | point.keys) & !held[leg] == 0
        }
    }
}

/// What is wrong with the first of `goals`, if no walker can stand on any of them.
fn all_unusable(board: &Board, goals: impl Iterator<Item = Pos>) -> Option<Cause> {
    let faults = goals.map(|goal| check_ends(board, goal, goal).err());
    faults.reduce(|first, other| other.and(first))?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Moves;
    use crate::rules::Rules;

    /// The cost of collecting eight keys in an open room, as each search alone finds it, and as
    /// the planner does. `spare_doors` open with the first key.
    fn costs(spare_doors: usize, states: usize, work: u64) -> [Result<u32, PlanError>; 3] {
        let board = Board::from_fn(20, 20, |_| true);
        let rules = Rules::new(Moves::Four);
        let walker = Walker::new(&board, &rules);
        let mut locks = Locks::new();
        (0..8).for_each(|kind| locks.add_key(Pos::new(2 * kind + 1, kind), kind as u32));
        (0..spare_doors).for_each(|door| locks.add_door(Pos::new(door % 20, 19 - door / 20), 0));
        let mut planner = KeyPlanner::default();
        planner
            .points
            .reset(&board, &locks, Pos::new(0, 0), None)
            .unwrap();
        let allowance = |budget: &Budget| Allowance {
            states,
            most_spent: budget.spent + work,
        };
        ["graph", "cells", "both"].map(|search| {
            let path = &mut Path::new(Pos::new(0, 0), Moves::Four.tiling());
            let mut engines = Engines::new();
            let alone = allowance(&engines.budget);
            match search {
                "graph" => planner.run(Method::OverGraph, &mut engines, &walker, alone, path),
                "cells" => planner.run(Method::OverCells, &mut engines, &walker, alone, path),
                _ => planner.search(&mut engines, &walker, allowance, path),
            }?;
            Ok(path.cost().round())
        })
    }

    #[test]
    fn each_search_takes_over_when_the_other_is_refused() {
        use PlanError::{TooManyStates, TooMuchWork};
        assert_eq!(costs(0, 1 << 22, 1 << 30), [Ok(22); 3]);
        assert_eq!(costs(0, 1 << 20, 100), [Err(TooMuchWork), Ok(22), Ok(22)]);
        assert_eq!(
            costs(130, 3000, 1 << 30),
            [Ok(22), Err(TooManyStates), Ok(22)]
        );
        assert_eq!(costs(0, 1000, 100)[2], Err(TooMuchWork));
        assert_eq!(costs(0, 100, 1 << 30), [Err(TooManyStates); 3]);
    }
}

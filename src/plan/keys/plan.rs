//! Running the two searches, and making a walk or an error of what they find.

use super::cell_search::CellSearch;
use super::effort::{Effort, Halt};
use super::graph::KeyGraph;
use super::graph_search::KeySearch;
use super::points::{Objective, Points};
use super::rival::{Failure, Puzzle, Rival};
use super::step_search::StepSearch;
use crate::answer::{Cause, Path, check_ends};
use crate::bits::ones;
use crate::engine::{Engines, Straightener, Walker};
use crate::grid::{Board, Pos};
use crate::plan::{Locks, PlanError};

#[derive(Default)]
pub struct KeyPlanner {
    points: Points,
    over_graph: GraphPlanner,
    over_cells: CellSearch,
    over_steps: StepSearch,
}

#[derive(Default)]
struct GraphPlanner {
    graph: KeyGraph,
    search: KeySearch,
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
        let Some(Failure { found, overflowed }) = self.race(engines, walker, path)? else {
            self.end_legs(path);
            return Ok(());
        };
        let cause = walker.failure(overflowed);
        Err(match (exits, ones(self.points.wanted & !found).next()) {
            (Some(exits), _) => PlanError::NoExit(
                all_unusable(walker.board, exits.iter().copied()).unwrap_or(cause),
            ),
            (None, Some(index)) => {
                let kind = self.points.kinds[index];
                let keys = locks
                    .keys
                    .iter()
                    .filter(|key| key.1 == kind)
                    .map(|key| key.0);
                PlanError::NoKey {
                    kind,
                    cause: all_unusable(walker.board, keys).unwrap_or(cause),
                }
            }
            (None, None) => PlanError::NoWalk(cause),
        })
    }

    /// Straightens the walk that [`KeyPlanner::plan`] gave, through no shut door and no new key.
    pub fn straighten(
        &self,
        straightener: &mut Straightener,
        walker: &Walker<'_>,
        path: &mut Path,
    ) {
        let mut held = [self.points.list[0].keys; Locks::MAX_KINDS + 2];
        for (number, leg) in path.legs().enumerate() {
            held[number + 1] = held[number] | self.points.at(leg[leg.len() - 1]).keys;
        }
        let is_open = |leg: usize, pos| {
            (self.points.at(pos).doors | self.points.at(pos).keys) & !held[leg] == 0
        };
        straightener.apply(walker, path, Some(&is_open));
    }

    fn race(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        path: &mut Path,
    ) -> Result<Option<Failure>, PlanError> {
        let (points, tuning) = (&self.points, &{ engines.tuning });
        let puzzle = Puzzle {
            walker,
            points,
            tuning,
        };
        let rival: &mut dyn Rival = if StepSearch::serves(puzzle) {
            &mut self.over_steps
        } else {
            &mut self.over_cells
        };
        rival.begin(puzzle);
        let halt = match self
            .over_graph
            .plan(engines, Effort::new(puzzle, Some(rival)), path)
        {
            Ok(outcome) => return Ok(outcome),
            Err(halt) => halt,
        };
        if let Halt::Refused(error) = halt {
            // A search that has reached a limit holds hundreds of megabytes, which are given back.
            self.over_graph = GraphPlanner::default();
            if !rival.advance(puzzle, u64::MAX) {
                self.over_cells = CellSearch::default();
                return Err(error);
            }
        }
        let failure = rival.retrace(puzzle, path).err();
        // With a limit or one-way moves, the two searches may blame different keys. The error
        // must not depend on which finished first, so the graph's stands if it can be had.
        let may_differ = points.objective == Objective::EveryKind
            && (walker.limit.is_some() || walker.closure.is_some());
        if failure.is_some() && may_differ && matches!(halt, Halt::Overtaken) {
            return Ok(self
                .over_graph
                .plan(engines, Effort::new(puzzle, None), path)
                .unwrap_or(failure));
        }
        Ok(failure)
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
}

impl GraphPlanner {
    fn plan(
        &mut self,
        engines: &mut Engines,
        mut effort: Effort<'_>,
        path: &mut Path,
    ) -> Result<Option<Failure>, Halt> {
        let (
            GraphPlanner { graph, search },
            Puzzle {
                walker,
                points,
                tuning,
            },
        ) = (self, effort.puzzle);
        effort.rival_share =
            tuning.rival_shares[usize::from(points.list.len() > tuning.crowded_points)];
        let found = graph.build(engines, &mut effort)?;

        // What no set of keys can reach is refused now, before every set is tried.
        let is_open_exit = |node: usize| graph.nodes[node].point.is_exit && graph.is_explored(node);
        let is_possible = match points.objective {
            Objective::Exit => (0..graph.nodes.len()).any(is_open_exit),
            Objective::EveryKind => points.wanted & !found == 0,
        };
        if !is_possible {
            return Ok(Some(Failure {
                found,
                overflowed: graph.overflowed,
            }));
        }
        // For one set of keys, the graph's search may follow every link from each key, and the
        // other may visit every cell. If the first is less, the graph cannot lose by much.
        let keys = graph
            .nodes
            .iter()
            .filter(|node| node.point.keys & points.wanted != 0)
            .count();
        if keys.saturating_mul(graph.link_count())
            <= tuning
                .links_per_cell
                .saturating_mul(walker.board.census().open_cells)
        {
            effort.rival_share = 0;
        }
        if !search.run(graph, &mut effort)? {
            return Ok(Some(Failure {
                found,
                overflowed: graph.overflowed || search.overflowed,
            }));
        }
        for &node in search.walk.iter().rev() {
            graph.walk_to(node, engines, walker, points, path);
        }
        Ok(None)
    }
}

/// What is wrong with the first of `goals`, if no walker can stand on any of them.
fn all_unusable(board: &Board, goals: impl Iterator<Item = Pos>) -> Option<Cause> {
    let faults = goals.map(|goal| check_ends(board, goal, goal).err());
    faults.reduce(|first, other| other.and(first))?
}

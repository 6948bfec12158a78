//! A* over states of (where the last key was taken, the kinds held).
//!
//! From a state, a small Dijkstra search over the [`Graph`] finds the new keys and the exits that
//! the kinds held give access to. The [estimate](super::estimates) is never too high, so the
//! first finished state is the best.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Finding;
use super::allowance::Allowance;
use super::estimates::Estimates;
use super::graph::{Edge, Graph, add};
use super::node_search::NodeSearch;
use super::points::{Kinds, Objective, Point, Points};
use crate::answer::Path;
use crate::engine::{Budget, Engines, Walker};
use crate::hash::QuickHash;
use crate::labels::UNREACHED;
use crate::plan::PlanError;

/// The [work](super::allowance) of looking a state up.
const LOOKUP_WORK: usize = 64;

#[derive(Clone, Copy)]
struct State {
    node: u32,
    held: u32,
    cost: u64,
    parent: Option<u32>,
}

#[derive(Default)]
pub struct GraphSearch {
    graph: Graph,
    states: Vec<State>,
    /// The cheapest of `states` for each node and set of kinds.
    cheapest: HashMap<(u32, u32), u32, QuickHash>,
    /// Cost plus estimate, and the state. The newest wins a tie.
    open: BinaryHeap<(Reverse<u64>, u32)>,
    estimates: Estimates,
    hops: NodeSearch,
    /// The edges of the best walk, last first.
    walk: Vec<Edge>,
}

impl GraphSearch {
    pub fn run(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        mut allowance: Allowance,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        let finding = self.plan(engines, walker, points, &mut allowance, path);
        if matches!(
            finding,
            Err(PlanError::TooManyStates | PlanError::TooMuchWork)
        ) {
            // It holds hundreds of megabytes by now, which are given back.
            *self = GraphSearch::default();
        }
        finding
    }

    fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        allowance: &mut Allowance,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        let found = self.graph.build(engines, walker, points, allowance)?;
        // What no set of keys can reach is refused now, before every set is tried.
        let is_possible = match points.objective {
            Objective::Exit => (0..)
                .zip(&points.list)
                .any(|(node, point)| point.is_exit && self.graph.is_reached(node)),
            Objective::EveryKind => points.wanted & !found == 0,
        };
        if !is_possible || !self.search(&mut engines.budget, walker, points, allowance)? {
            return Ok(Finding::NoWalk {
                found,
                met_limit: self.graph.met_limit,
            });
        }
        for &edge in self.walk.iter().rev() {
            self.graph
                .walk(edge, engines, walker, points, path)
                .map_err(PlanError::NoWalk)?;
        }
        Ok(Finding::Walk)
    }

    /// Finds the edges of the best walk, and says whether there is one.
    fn search(
        &mut self,
        budget: &mut Budget,
        walker: &Walker<'_>,
        points: &Points,
        allowance: &mut Allowance,
    ) -> Result<bool, PlanError> {
        self.states.clear();
        self.cheapest.clear();
        self.open.clear();
        self.estimates.reset(&self.graph, points, &mut self.hops);
        let start = State {
            node: 0,
            held: 0,
            cost: 0,
            parent: None,
        };
        self.offer(start, walker, points, allowance)?;

        while let Some((_, index)) = self.open.pop() {
            let State {
                node, held, cost, ..
            } = self.states[index as usize];
            if self.cheapest[&(node, held)] != index {
                continue;
            }
            if points.is_finish(&points.list[node as usize], held.into()) {
                self.retrace(points, index);
                return Ok(true);
            }
            let mut work = self.hop_from(points, node, held.into());
            for reached in 0..self.hops.settled.len() {
                let node = self.hops.settled[reached];
                if !ends_hop(&points.list[node as usize], points, held.into()) {
                    continue;
                }
                let cost = add(cost, self.hops.costs[node as usize]);
                let next = State {
                    node,
                    held,
                    cost,
                    parent: Some(index),
                };
                work += self.offer(next, walker, points, allowance)?;
            }
            allowance.pay(budget, work)?;
        }
        Ok(false)
    }

    /// Takes the keys at a state's node, and queues it unless it has been reached as cheaply. It
    /// gives the work that it took.
    fn offer(
        &mut self,
        mut state: State,
        walker: &Walker<'_>,
        points: &Points,
        allowance: &mut Allowance,
    ) -> Result<usize, PlanError> {
        state.held |= (points.list[state.node as usize].keys & points.wanted) as u32;
        let known = self.cheapest.get(&(state.node, state.held));
        if known.is_some_and(|&known| self.states[known as usize].cost <= state.cost) {
            return Ok(LOOKUP_WORK);
        }
        let missing = points.wanted & !Kinds::from(state.held);
        let work = LOOKUP_WORK + missing.count_ones().pow(2) as usize;
        let priority = add(state.cost, self.estimates.left_to_pay(state.node, missing));
        if priority > walker.max_cost().0 {
            self.graph.met_limit |= priority != UNREACHED;
            return Ok(work);
        }
        allowance.store(1)?;
        let index = self.states.len() as u32;
        self.states.push(state);
        self.cheapest.insert((state.node, state.held), index);
        self.open.push((Reverse(priority), index));
        Ok(work)
    }

    /// Searches the graph from a state as far as the next ones, and gives the work that it took.
    fn hop_from(&mut self, points: &Points, from: u32, held: Kinds) -> usize {
        let edges_from = |node: u32| match ends_hop(&points.list[node as usize], points, held) {
            true => &[],
            false => self.graph.edges_from(node),
        };
        self.hops
            .run(points.list.len(), [from].into_iter(), edges_from, |edge| {
                edge.doors & !held == 0
            })
    }

    fn retrace(&mut self, points: &Points, last: u32) {
        self.walk.clear();
        let mut state = self.states[last as usize];
        while let Some(parent) = state.parent.map(|parent| self.states[parent as usize]) {
            self.hop_from(points, parent.node, parent.held.into());
            let mut node = state.node;
            while node != parent.node {
                self.walk.push(self.hops.arrivals[node as usize]);
                node = self.hops.arrivals[node as usize].from;
            }
            state = parent;
        }
    }
}

/// Whether a point has an exit, or a key that is not `held`.
fn ends_hop(point: &Point, points: &Points, held: Kinds) -> bool {
    point.is_exit || point.keys & points.wanted & !held != 0
}

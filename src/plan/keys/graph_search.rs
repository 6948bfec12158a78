//! A* over states of (where the last key was taken, the kinds held).
//!
//! From a state, a small Dijkstra search over the [`Graph`] finds the new keys and the exits that
//! the kinds held give access to. The [estimate](super::estimates) is never too high, so the
//! first finished state is the best.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Finding;
use super::budget::Budget;
use super::estimates::Estimates;
use super::graph::{Graph, add};
use super::points::{Kinds, Objective, Points};
use crate::answer::Path;
use crate::engine::{Engines, Walker};
use crate::hash::QuickHash;
use crate::labels::UNREACHED;
use crate::plan::PlanError;

/// The [work](super::budget) of looking a state up, and of taking a node from a heap.
const LOOKUP_WORK: usize = 64;
const HEAP_WORK: usize = 24;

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
    hops: Hops,
    /// The nodes of the best walk, last first, without the start.
    walk: Vec<u32>,
}

impl GraphSearch {
    pub fn run(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        mut budget: Budget,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        let finding = self.plan(engines, walker, points, &mut budget, path);
        if finding.is_err() {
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
        budget: &mut Budget,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        let found = self.graph.build(engines, walker, points, budget)?;
        // What no set of keys can reach is refused now, before every set is tried.
        let is_possible = match points.objective {
            Objective::Exit => self
                .graph
                .nodes
                .iter()
                .any(|node| node.point.is_exit && node.links.is_some()),
            Objective::EveryKind => points.wanted & !found == 0,
        };
        if !is_possible || !self.search(walker, points, budget)? {
            return Ok(Finding::NoWalk {
                found,
                met_limit: self.graph.met_limit,
            });
        }
        for &node in self.walk.iter().rev() {
            self.graph.walk_to(node, engines, walker, points, path);
        }
        Ok(Finding::Walk)
    }

    /// Finds the nodes of the best walk, and says whether there is one.
    fn search(
        &mut self,
        walker: &Walker<'_>,
        points: &Points,
        budget: &mut Budget,
    ) -> Result<bool, PlanError> {
        self.states.clear();
        self.cheapest.clear();
        self.open.clear();
        self.estimates.reset(&self.graph, points);
        self.hops.reset(&self.graph);
        let start = State {
            node: 0,
            held: 0,
            cost: 0,
            parent: None,
        };
        self.offer(start, walker, points, budget)?;

        while let Some((_, index)) = self.open.pop() {
            let State {
                node, held, cost, ..
            } = self.states[index as usize];
            if self.cheapest[&(node, held)] != index {
                continue;
            }
            if points.is_finish(&self.graph.nodes[node as usize].point, held.into()) {
                self.retrace(points, index);
                return Ok(true);
            }
            budget.work(self.hops.spread(&self.graph, points, node, held.into()))?;
            for end in 0..self.hops.ends.len() {
                let node = self.hops.ends[end];
                let cost = add(cost, self.hops.costs[node as usize]);
                let next = State {
                    node,
                    held,
                    cost,
                    parent: Some(index),
                };
                self.offer(next, walker, points, budget)?;
            }
        }
        Ok(false)
    }

    /// Takes the keys at a state's node, and queues it unless it has been reached as cheaply.
    fn offer(
        &mut self,
        mut state: State,
        walker: &Walker<'_>,
        points: &Points,
        budget: &mut Budget,
    ) -> Result<(), PlanError> {
        budget.work(LOOKUP_WORK)?;
        state.held |= (self.graph.nodes[state.node as usize].point.keys & points.wanted) as u32;
        let known = self.cheapest.get(&(state.node, state.held));
        if known.is_some_and(|&known| self.states[known as usize].cost <= state.cost) {
            return Ok(());
        }
        let missing = points.wanted & !Kinds::from(state.held);
        budget.work(missing.count_ones().pow(2) as usize)?;
        let priority = add(state.cost, self.estimates.left_to_pay(state.node, missing));
        if priority > walker.max_cost().0 {
            self.graph.met_limit |= priority != UNREACHED;
            return Ok(());
        }
        budget.store(1)?;
        let index = self.states.len() as u32;
        self.states.push(state);
        self.cheapest.insert((state.node, state.held), index);
        self.open.push((Reverse(priority), index));
        Ok(())
    }

    fn retrace(&mut self, points: &Points, last: u32) {
        self.walk.clear();
        let mut state = self.states[last as usize];
        while let Some(parent) = state.parent.map(|parent| self.states[parent as usize]) {
            self.hops
                .spread(&self.graph, points, parent.node, parent.held.into());
            let nodes = std::iter::successors(Some(state.node), |&node| {
                Some(self.hops.parents[node as usize])
            });
            self.walk
                .extend(nodes.take_while(|&node| node != parent.node));
            state = parent;
        }
    }
}

/// The search over the graph that leads from one state to the next.
#[derive(Default)]
struct Hops {
    /// Each node's cost, and the node before it.
    costs: Vec<u64>,
    parents: Vec<u32>,
    settled: Vec<u32>,
    /// The nodes with a new key or an exit.
    ends: Vec<u32>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Hops {
    fn reset(&mut self, graph: &Graph) {
        self.costs.clear();
        self.costs.resize(graph.nodes.len(), UNREACHED);
        self.parents.resize(graph.nodes.len(), 0);
        self.settled.clear();
    }

    /// Lists the `ends`, and gives the work that it took.
    fn spread(&mut self, graph: &Graph, points: &Points, from: u32, held: Kinds) -> usize {
        for node in self.settled.drain(..) {
            self.costs[node as usize] = UNREACHED;
        }
        self.ends.clear();
        self.costs[from as usize] = 0;
        self.heap.push(Reverse((0, from)));
        let mut work = 0;
        while let Some(Reverse((cost, node))) = self.heap.pop() {
            work += HEAP_WORK;
            if cost > self.costs[node as usize] {
                continue;
            }
            self.settled.push(node);
            let point = &graph.nodes[node as usize].point;
            if point.is_exit || point.keys & points.wanted & !held != 0 {
                self.ends.push(node);
                continue;
            }
            for link in graph.links_from(node) {
                let total = add(cost, link.cost);
                let to = link.to as usize;
                if total < self.costs[to] && graph.nodes[to].point.doors & !held == 0 {
                    self.costs[to] = total;
                    self.parents[to] = node;
                    self.heap.push(Reverse((total, link.to)));
                }
                work += 1;
            }
        }
        work
    }
}

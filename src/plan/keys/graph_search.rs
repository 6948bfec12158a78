//! A* over states of (where the last key was taken, the kinds held).
//!
//! From a state, a small Dijkstra search over the [`KeyGraph`] finds the fresh keys
//! and exits that the kinds held give access to. The estimate opens every door: it
//! is the cost to the nearest exit or, when collecting, the cost to the nearest
//! missing kind plus a minimum spanning tree of those kinds. Neither can
//! overestimate, so the first finished state is the best.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::effort::{Effort, Halt};
use super::graph::{KeyGraph, add};
use super::points::{Kinds, Objective, Point, Points};
use crate::bits::ones;
use crate::engine::UNREACHED;
use crate::hash::QuickHash;
use crate::plan::Locks;

#[derive(Clone, Copy)]
struct State {
    node: u32,
    held: u32,
    cost: u64,
    parent: Option<u32>,
}

#[derive(Default)]
pub struct KeySearch {
    states: Vec<State>,
    /// The cheapest of `states` for each node and set of kinds.
    cheapest: HashMap<(u32, u32), u32, QuickHash>,
    /// Cost plus estimate, and the state. The newest wins a tie.
    open: BinaryHeap<(Reverse<u64>, u32)>,
    estimates: Estimates,
    hops: Hops,
    /// The nodes of the best walk, last first, without the start.
    pub walk: Vec<u32>,
    /// Whether a total past the budget was dropped.
    pub overflowed: bool,
}

impl KeySearch {
    /// Finds the best walk, and says whether there is one.
    pub fn run(&mut self, graph: &KeyGraph, effort: &mut Effort<'_>) -> Result<bool, Halt> {
        let points = effort.puzzle.points;
        self.states.clear();
        self.cheapest.clear();
        self.open.clear();
        self.overflowed = false;
        self.estimates.reset(graph, points, &mut self.hops.heap);
        self.hops.reset(graph);
        let held = (graph.nodes[0].point.keys & points.wanted) as u32;
        self.offer(
            State {
                node: 0,
                held,
                cost: 0,
                parent: None,
            },
            effort,
        )?;

        while let Some((_, index)) = self.open.pop() {
            let State {
                node, held, cost, ..
            } = self.states[index as usize];
            if self.cheapest[&(node, held)] != index {
                continue;
            }
            if points.is_finish(&graph.nodes[node as usize].point, held.into()) {
                self.retrace(graph, points, index);
                return Ok(true);
            }
            effort.work(self.hops.spread(graph, points, node, held.into()))?;
            for end in 0..self.hops.ends.len() {
                let node = self.hops.ends[end];
                let held = held | (graph.nodes[node as usize].point.keys & points.wanted) as u32;
                let cost = add(cost, self.hops.best[node as usize].0);
                self.offer(
                    State {
                        node,
                        held,
                        cost,
                        parent: Some(index),
                    },
                    effort,
                )?;
            }
        }
        Ok(false)
    }

    fn offer(&mut self, state: State, effort: &mut Effort<'_>) -> Result<(), Halt> {
        const LOOKUP_WORK: usize = 64;
        effort.work(LOOKUP_WORK)?;
        let known = self.cheapest.get(&(state.node, state.held));
        if known.is_some_and(|&known| self.states[known as usize].cost <= state.cost) {
            return Ok(());
        }
        let missing = effort.puzzle.points.wanted & !Kinds::from(state.held);
        effort.work(missing.count_ones().pow(2) as usize)?;
        let key = add(state.cost, self.estimates.rest(state.node, missing));
        if key > effort.puzzle.walker.budget().0 {
            self.overflowed |= key != UNREACHED;
            return Ok(());
        }
        effort.store(1)?;
        let index = self.states.len() as u32;
        self.states.push(state);
        self.cheapest.insert((state.node, state.held), index);
        self.open.push((Reverse(key), index));
        Ok(())
    }

    fn retrace(&mut self, graph: &KeyGraph, points: &Points, last: u32) {
        self.walk.clear();
        let mut state = self.states[last as usize];
        while let Some(parent) = state.parent.map(|parent| self.states[parent as usize]) {
            self.hops
                .spread(graph, points, parent.node, parent.held.into());
            let nodes = std::iter::successors(Some(state.node), |&node| {
                Some(self.hops.best[node as usize].1)
            });
            self.walk
                .extend(nodes.take_while(|&node| node != parent.node));
            state = parent;
        }
    }
}

/// The hops from one state to the next.
#[derive(Default)]
struct Hops {
    /// Each node's cost, and the node before it.
    best: Vec<(u64, u32)>,
    settled: Vec<u32>,
    /// The nodes with a fresh key or an exit.
    ends: Vec<u32>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Hops {
    fn reset(&mut self, graph: &KeyGraph) {
        self.best.clear();
        self.best.resize(graph.nodes.len(), (UNREACHED, 0));
        self.settled.clear();
    }

    /// Returns a measure of the work done.
    fn spread(&mut self, graph: &KeyGraph, points: &Points, from: u32, held: Kinds) -> usize {
        const HEAP_WORK: usize = 24;
        for node in self.settled.drain(..) {
            self.best[node as usize].0 = UNREACHED;
        }
        self.ends.clear();
        self.best[from as usize].0 = 0;
        self.heap.push(Reverse((0, from)));
        let mut work = 0;
        while let Some(Reverse((cost, node))) = self.heap.pop() {
            work += HEAP_WORK;
            if cost > self.best[node as usize].0 {
                continue;
            }
            self.settled.push(node);
            let point = &graph.nodes[node as usize].point;
            if point.is_exit || point.keys & points.wanted & !held != 0 {
                self.ends.push(node);
                continue;
            }
            for link in graph.links_from(node) {
                let (total, to) = (add(cost, link.cost), link.to as usize);
                if total < self.best[to].0 && graph.nodes[to].point.doors & !held == 0 {
                    self.best[to] = (total, node);
                    self.heap.push(Reverse((total, link.to)));
                }
                work += 1;
            }
        }
        work
    }
}

/// What is left to pay at least.
#[derive(Default)]
struct Estimates {
    /// A row of costs from each node, for each kind or for the exits.
    rows: Vec<u64>,
    nodes: usize,
    /// The least cost between two kinds, in either direction. It is empty if the objective is an exit.
    between: Vec<[u64; Locks::MAX_KINDS]>,
}

impl Estimates {
    fn reset(
        &mut self,
        graph: &KeyGraph,
        points: &Points,
        heap: &mut BinaryHeap<Reverse<(u64, u32)>>,
    ) {
        let kinds = if points.objective == Objective::Exit {
            0
        } else {
            points.kinds.len()
        };
        self.nodes = graph.nodes.len();
        self.rows.resize(kinds.max(1) * self.nodes, 0);
        self.between.clear();
        self.between.resize(kinds, [UNREACHED; Locks::MAX_KINDS]);
        for (kind, row) in self.rows.chunks_mut(self.nodes).enumerate() {
            let is_goal = |point: &Point| {
                if points.objective == Objective::Exit {
                    point.is_exit
                } else {
                    kinds == 0 || point.keys >> kind & 1 == 1
                }
            };
            graph.costs_to(is_goal, row, heap);
            for (node, &cost) in graph.nodes.iter().zip(&*row).filter(|_| kinds > 0) {
                for other in ones(node.point.keys) {
                    let least = cost.min(self.between[kind][other]);
                    (self.between[kind][other], self.between[other][kind]) = (least, least);
                }
            }
        }
    }

    fn rest(&self, node: u32, missing: Kinds) -> u64 {
        let to_kind = |kind: usize| self.rows[kind * self.nodes + node as usize];
        if self.between.is_empty() {
            return to_kind(0);
        }
        // Prim's method, from the nearest kind.
        let Some(mut kind) = ones(missing).min_by_key(|&kind| to_kind(kind)) else {
            return 0;
        };
        let (mut total, mut outside, mut joins) =
            (to_kind(kind), missing, [UNREACHED; Locks::MAX_KINDS]);
        loop {
            outside ^= 1 << kind;
            let row = &self.between[kind];
            let nearest = ones(outside).min_by_key(|&other| {
                joins[other] = joins[other].min(row[other]);
                joins[other]
            });
            let Some(nearest) = nearest else { return total };
            (total, kind) = (add(total, joins[nearest]), nearest);
        }
    }
}

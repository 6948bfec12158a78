//! Dijkstra's algorithm over the nodes of the [graph](super::graph), with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, add};
use crate::labels::UNREACHED;

/// The [work](super::allowance) of taking a node from the heap. Each edge adds 1.
const HEAP_WORK: usize = 24;

#[derive(Default)]
pub struct NodeSearch {
    /// By node, its cost, and the edge that it is reached by.
    pub costs: Vec<u64>,
    pub arrivals: Vec<Edge>,
    /// The nodes reached, in order of cost.
    pub settled: Vec<u32>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl NodeSearch {
    /// Searches from some `starts` among so many `nodes`, and gives the work that it took.
    #[inline]
    pub fn run<'a>(
        &mut self,
        nodes: usize,
        starts: impl Iterator<Item = u32>,
        edges_from: impl Fn(u32) -> &'a [Edge],
        is_open: impl Fn(&Edge) -> bool,
    ) -> usize {
        self.settled
            .drain(..)
            .for_each(|node| self.costs[node as usize] = UNREACHED);
        self.costs.resize(nodes, UNREACHED);
        self.arrivals.resize(nodes, Edge::default());
        for start in starts {
            self.costs[start as usize] = 0;
            self.heap.push(Reverse((0, start)));
        }
        let mut work = 0;
        while let Some(Reverse((cost, node))) = self.heap.pop() {
            work += HEAP_WORK;
            if cost > self.costs[node as usize] {
                continue;
            }
            self.settled.push(node);
            for edge in edges_from(node) {
                let total = add(cost, edge.cost);
                if total < self.costs[edge.to as usize] && is_open(edge) {
                    self.costs[edge.to as usize] = total;
                    self.arrivals[edge.to as usize] = *edge;
                    self.heap.push(Reverse((total, edge.to)));
                }
                work += 1;
            }
        }
        work
    }
}

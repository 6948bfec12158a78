//! What is left to pay at least, for the search over the graph.
//!
//! The estimate opens every door. It is the cost to the nearest exit or, when collecting, the cost
//! to the nearest missing kind plus a minimum spanning tree of those kinds.

use super::Locks;
use super::graph::{Edge, Graph, add};
use super::node_search::NodeSearch;
use super::points::{Kinds, Objective, Point, Points};
use crate::bits::ones;
use crate::labels::UNREACHED;

#[derive(Default)]
pub struct Estimates {
    /// A row of costs from each node, for each kind or for the exits.
    rows: Vec<u64>,
    nodes: usize,
    /// The least cost between two kinds, in either direction. It is empty if the objective is an exit.
    between: Vec<[u64; Locks::MAX_KINDS]>,
    /// Every edge turned round, in the order of the nodes that they then leave.
    backward: Vec<Edge>,
}

impl Estimates {
    pub fn reset(&mut self, graph: &Graph, points: &Points, search: &mut NodeSearch) {
        let kinds = if points.objective == Objective::Exit {
            0
        } else {
            points.kinds.len()
        };
        self.nodes = points.list.len();
        self.backward.clone_from(&graph.edges);
        self.backward
            .iter_mut()
            .for_each(|edge| std::mem::swap(&mut edge.from, &mut edge.to));
        self.backward
            .sort_unstable_by_key(|edge| (edge.from, edge.to, edge.cost));
        let edges_into = |node: u32| {
            let [first, end] =
                [node, node + 1].map(|node| self.backward.partition_point(|edge| edge.from < node));
            &self.backward[first..end]
        };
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
            let goals = (0..).zip(&points.list).filter(|(_, point)| is_goal(point));
            search.run(self.nodes, goals.map(|(node, _)| node), edges_into, |_| {
                true
            });
            row.copy_from_slice(&search.costs);
            for (point, &cost) in points.list.iter().zip(&*row).filter(|_| kinds > 0) {
                for other in ones(point.keys) {
                    let least = cost.min(self.between[kind][other]);
                    self.between[kind][other] = least;
                    self.between[other][kind] = least;
                }
            }
        }
    }

    pub fn left_to_pay(&self, node: u32, missing: Kinds) -> u64 {
        let to_kind = |kind: usize| self.rows[kind * self.nodes + node as usize];
        if self.between.is_empty() {
            return to_kind(0);
        }
        // Prim's method, from the nearest kind.
        let Some(mut kind) = ones(missing).min_by_key(|&kind| to_kind(kind)) else {
            return 0;
        };
        let mut total = to_kind(kind);
        let mut outside = missing;
        // For each kind outside the tree, its cheapest link to it.
        let mut joins = [UNREACHED; Locks::MAX_KINDS];
        loop {
            outside ^= 1 << kind;
            let row = &self.between[kind];
            let nearest = ones(outside).min_by_key(|&other| {
                joins[other] = joins[other].min(row[other]);
                joins[other]
            });
            let Some(nearest) = nearest else { return total };
            total = add(total, joins[nearest]);
            kind = nearest;
        }
    }
}

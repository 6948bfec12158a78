//! A dungeon reduced to its start, keys, doors and exits.
//!
//! ```text
//! a . @ . A >      a ─2─ @ ─2─ A ─1─ >
//! ```
//!
//! Two points are linked by the cheapest path that crosses no other point. Every
//! walk is then a chain of links, and a link can be walked whatever keys are held,
//! so a detour round a door is kept beside the shorter path through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::budget::Budget;
use super::points::{Kinds, Point, Points};
use crate::answer::Path;
use crate::engine::{Engines, Pricing, Targets, Walker};
use crate::geometry::Pos;
use crate::labels::UNREACHED;
use crate::plan::PlanError;
use crate::rules::Cost;

/// This many searches of the map do not count as work, so that a map's size alone is never a refusal.
const FREE_SEARCHES: usize = 128;
/// The [work](super::budget) of beginning a search of the map, and of keeping one link.
const SEARCH_WORK: usize = 128;
const LINK_WORK: usize = 16;

pub struct Node {
    pub point: Point,
    /// The links that leave it. `None` until the keys for its doors are found.
    pub links: Option<Range<usize>>,
    /// The head of the chain of links that enter it.
    last_in: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Link {
    from: u32,
    pub to: u32,
    pub cost: u64,
    earlier_in: Option<u32>,
}

#[derive(Default)]
pub struct Graph {
    /// The points that the start may reach. The start is the first.
    pub nodes: Vec<Node>,
    /// Each point's index in `nodes`, once a link leads to it.
    node_of_point: Vec<Option<u32>>,
    links: Vec<Link>,
    pub met_limit: bool,
}

impl Graph {
    /// Links every point that can be entered with the keys found on the way, and gives those keys.
    pub fn build(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        budget: &mut Budget,
    ) -> Result<Kinds, PlanError> {
        self.nodes.clear();
        self.links.clear();
        self.node_of_point.clear();
        self.node_of_point.resize(points.list.len(), None);
        self.met_limit = false;
        self.node_for(points, 0);

        let work_per_cell = if walker.pricing == Pricing::Arbitrary || walker.is_octile {
            16
        } else {
            4
        };
        let mut found = 0;
        let mut node = 0;
        let mut searches = 0;
        while let Some(Node { point, links, .. }) = self.nodes.get(node) {
            if links.is_some() || node > 0 && point.doors & !found != 0 {
                node += 1;
                continue;
            }
            let fresh = point.keys & !found;
            let nodes_before = self.nodes.len();
            let cells = self.link_from(node, engines, walker, points);
            let links = self.links_from(node as u32).len();
            // A new node also needs an estimate for each kind.
            budget.store(links + (self.nodes.len() - nodes_before) * points.kinds.len())?;
            searches += 1;
            if searches > FREE_SEARCHES {
                budget.work(SEARCH_WORK + cells * work_per_cell + links * LINK_WORK)?;
            }
            if fresh != 0 {
                // Doors that were passed over may open now.
                found |= fresh;
                node = 0;
            }
        }
        Ok(found)
    }

    /// Adds the links that leave a node, and gives the number of cells searched.
    fn link_from(
        &mut self,
        node: usize,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
    ) -> usize {
        let from = self.nodes[node].point;
        let first_link = self.links.len();
        let mut report = |pos, cost: Cost| {
            let Some(to) = points.find(pos).filter(|_| pos != from.pos) else {
                // This is where the spread began. A walk ends at an exit, so that needs no links.
                return if from.is_exit { cost } else { Cost::MAX };
            };
            let to_node = self.node_for(points, to);
            let earlier_in = self.nodes[to_node as usize]
                .last_in
                .replace(self.links.len() as u32);
            self.links.push(Link {
                from: node as u32,
                to: to_node,
                cost: cost.0,
                earlier_in,
            });
            // Nothing beyond an exit with no door can lead to a nearer one.
            let is_way_out = points.list[to].is_exit && points.list[to].doors == 0;
            if is_way_out { cost } else { Cost::MAX }
        };
        let coverage = engines.spread(walker, from.pos, Some(as_dead_ends(points, &mut report)));
        self.nodes[node].links = Some(first_link..self.links.len());
        self.met_limit |= coverage.ending.met_limit;
        coverage.table.cells().len()
    }

    /// The node of a point, which is added if need be.
    fn node_for(&mut self, points: &Points, point: usize) -> u32 {
        *self.node_of_point[point].get_or_insert_with(|| {
            self.nodes.push(Node {
                point: points.list[point],
                links: None,
                last_in: None,
            });
            self.nodes.len() as u32 - 1
        })
    }

    pub fn links_from(&self, node: u32) -> &[Link] {
        &self.links[self.nodes[node as usize].links.clone().unwrap_or_default()]
    }

    /// The cost from each node to the nearest that `is_goal`, as if every door were open.
    pub fn costs_to(
        &self,
        is_goal: impl Fn(&Point) -> bool,
        costs: &mut [u64],
        heap: &mut BinaryHeap<Reverse<(u64, u32)>>,
    ) {
        costs.fill(UNREACHED);
        heap.clear();
        for (node, _) in (0..)
            .zip(&self.nodes)
            .filter(|(_, node)| is_goal(&node.point))
        {
            costs[node as usize] = 0;
            heap.push(Reverse((0, node)));
        }
        while let Some(Reverse((cost, node))) = heap.pop() {
            let mut next = self.nodes[node as usize]
                .last_in
                .filter(|_| cost == costs[node as usize]);
            while let Some(link) = next.map(|link| self.links[link as usize]) {
                let total = add(cost, link.cost);
                if total < costs[link.from as usize] {
                    costs[link.from as usize] = total;
                    heap.push(Reverse((total, link.from)));
                }
                next = link.earlier_in;
            }
        }
    }

    /// Extends `path` along the link from its end to `node`.
    pub fn walk_to(
        &self,
        node: u32,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        path: &mut Path,
    ) {
        let to = self.nodes[node as usize].point.pos;
        let mut report = |pos, cost| if pos == to { cost } else { Cost::MAX };
        engines
            .spread(walker, path.end(), Some(as_dead_ends(points, &mut report)))
            .trace(to, path);
    }
}

fn as_dead_ends<'cells, 'report>(
    points: &'cells Points,
    report: &'report mut dyn FnMut(Pos, Cost) -> Cost,
) -> Targets<'cells, 'report> {
    Targets {
        cells: Some(&points.cells),
        are_dead_ends: true,
        report,
    }
}

/// A sum that is [`UNREACHED`] only if a part of it is.
pub fn add(a: u64, b: u64) -> u64 {
    a.saturating_add(b).min(UNREACHED - 1).max(a).max(b)
}

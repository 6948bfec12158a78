//! A dungeon reduced to its start, keys, doors and exits.
//!
//! Two points are linked by the cheapest path that crosses no other point. Every
//! walk is then a chain of links, and a link can be walked whatever keys are held,
//! so a detour round a door is kept beside the shorter path through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::effort::{Effort, Halt};
use super::points::{Kinds, Point, Points};
use crate::answer::Path;
use crate::engine::{Engines, Pricing, Targets, UNREACHED, Verdict, Walker};
use crate::rules::Cost;

/// The [work](super::effort) of beginning a search of the map, and of keeping one link.
const SEARCH_WORK: usize = 128;
const LINK_WORK: usize = 16;

pub struct Node {
    pub point: Point,
    /// The links that leave it. `None` until the keys for its doors are found.
    links: Option<Range<usize>>,
    /// The head of the chain of links that enter it.
    last_in: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    pub cost: u64,
    earlier_in: Option<u32>,
}

#[derive(Default)]
pub struct KeyGraph {
    /// The points that the start may reach. The start is the first.
    pub nodes: Vec<Node>,
    /// Each point's place in `nodes`, once a link leads to it.
    node_of_point: Vec<Option<u32>>,
    links: Vec<Link>,
    /// Whether a search dropped a total past its budget.
    pub overflowed: bool,
}

impl KeyGraph {
    /// Links every point that can be entered with the keys found on the way, and gives those keys.
    pub fn build(&mut self, engines: &mut Engines, effort: &mut Effort<'_>) -> Result<Kinds, Halt> {
        let (walker, points) = (effort.puzzle.walker, effort.puzzle.points);
        self.nodes.clear();
        self.links.clear();
        self.node_of_point.clear();
        self.node_of_point.resize(points.list.len(), None);
        self.overflowed = false;
        self.node_for(points, 0);

        let work_per_cell = if walker.pricing == Pricing::Arbitrary || walker.is_octile {
            16
        } else {
            4
        };
        // The first search may flood the map, so the rival has its turn for that beforehand.
        effort.take_turns(walker.board.census().open_cells * work_per_cell / 2)?;
        let (mut found, mut node, mut searches) = (0, 0, 0);
        while let Some(Node { point, links, .. }) = self.nodes.get(node) {
            if links.is_some() || node > 0 && point.doors & !found != 0 {
                node += 1;
                continue;
            }
            let (fresh, first_link) = (point.keys & !found, self.links.len());
            self.link_from(node, engines, effort)?;
            self.nodes[node].links = Some(first_link..self.links.len());
            searches += 1;
            let work = SEARCH_WORK
                + engines.field.iter().len() * work_per_cell
                + (self.links.len() - first_link) * LINK_WORK;
            if searches > effort.puzzle.tuning.free_searches {
                effort.work(work)?
            } else {
                effort.take_turns(work)?
            }
            if fresh != 0 {
                // Doors that were passed over may open now.
                (found, node) = (found | fresh, 0);
            }
        }
        Ok(found)
    }

    fn link_from(
        &mut self,
        node: usize,
        engines: &mut Engines,
        effort: &mut Effort<'_>,
    ) -> Result<(), Halt> {
        let (walker, points) = (effort.puzzle.walker, effort.puzzle.points);
        let (from, mut outcome) = (self.nodes[node].point, Ok(()));
        let mut report = |pos, cost: Cost| {
            let Some(to) = points.find(pos).filter(|_| pos != from.pos) else {
                return if from.is_exit {
                    Verdict::Finish
                } else {
                    Verdict::Pass
                };
            };
            // A new node also needs an estimate for each kind.
            outcome = effort.store(
                1 + if self.node_of_point[to].is_none() {
                    points.kinds.len()
                } else {
                    0
                },
            );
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
            if is_way_out || outcome.is_err() {
                Verdict::Finish
            } else {
                Verdict::DeadEnd
            }
        };
        let targets = Targets {
            cells: Some(&points.cells),
            report: &mut report,
        };
        let spread = engines.spread(walker, from.pos, targets);
        self.overflowed |= spread.overflowed;
        outcome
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

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    /// Whether the keys for a node's doors were found.
    pub fn is_explored(&self, node: usize) -> bool {
        self.nodes[node].links.is_some()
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
        let (from, to) = (path.end(), self.nodes[node as usize].point.pos);
        let mut report = |pos, _| match pos {
            _ if pos == from => Verdict::Pass,
            _ if pos == to => Verdict::Finish,
            _ => Verdict::DeadEnd,
        };
        engines.spread(
            walker,
            from,
            Targets {
                cells: Some(&points.cells),
                report: &mut report,
            },
        );
        engines.field.trace(to, path);
    }
}

/// A sum that is [`UNREACHED`] only if a part of it is.
pub fn add(a: u64, b: u64) -> u64 {
    a.saturating_add(b).min(UNREACHED - 1).max(a).max(b)
}

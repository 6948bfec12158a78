//! A dungeon reduced to its start, keys, doors and exits.
//!
//! Two points are linked by the cheapest way that crosses no other point. Every
//! walk is then a chain of links, and a link can be walked whatever keys are held,
//! so a detour round a door is kept beside the shorter way through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::answer::{Flow, Path, UNREACHED};
use crate::engine::{Engines, Verdict};
use crate::errand::effort::Effort;
use crate::errand::{Locks, PlanError};
use crate::grid::{Board, Pos};
use crate::rules::{Cost, Rules};

/// A set of kinds, by their index in [`KeyGraph::kinds`].
pub type Kinds = u64;
/// Stands for every kind that has a door but no key.
const KEYLESS: Kinds = 1 << Locks::MAX_KINDS;
/// Searches of the map that do not count as [`Effort`], so that its size alone is never a refusal.
const FREE_SEARCHES: usize = 128;

#[derive(Clone, Copy)]
pub struct Point {
    pub pos: Pos,
    pub keys: Kinds,
    pub doors: Kinds,
    pub is_exit: bool,
    /// Its place in [`KeyGraph::nodes`], once a link leads to it.
    node: Option<u32>,
}

#[derive(Clone)]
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

#[derive(Clone, Default)]
pub struct KeyGraph {
    /// The kinds that have a key, in order.
    pub kinds: Vec<u32>,
    /// The kinds worth going out of the way for.
    pub wanted: Kinds,
    /// In reading order.
    points: Vec<Point>,
    /// The points that the start may reach. The start is the first.
    pub nodes: Vec<Node>,
    links: Vec<Link>,
    /// Whether a search dropped a total past its budget.
    pub overflowed: bool,
}

impl KeyGraph {
    /// Lists the points. With no `exits`, the aim is to collect every kind.
    pub fn reset(
        &mut self,
        locks: &Locks,
        from: Pos,
        exits: Option<&[Pos]>,
    ) -> Result<(), PlanError> {
        let kinds = &mut self.kinds;
        kinds.clear();
        kinds.extend(locks.keys.iter().map(|&(_, kind)| kind));
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.len() > Locks::MAX_KINDS {
            return Err(PlanError::TooManyKinds(kinds.len()));
        }
        let set_of = |kind| {
            kinds
                .binary_search(&kind)
                .map_or(KEYLESS, |index| 1 << index)
        };
        let plain = |pos| Point {
            pos,
            keys: 0,
            doors: 0,
            is_exit: false,
            node: None,
        };

        let points = &mut self.points;
        points.clear();
        points.push(Point {
            node: Some(0),
            ..plain(from)
        });
        points.extend(locks.keys.iter().map(|&(pos, kind)| Point {
            keys: set_of(kind),
            ..plain(pos)
        }));
        points.extend(locks.doors.iter().map(|&(pos, kind)| Point {
            doors: set_of(kind),
            ..plain(pos)
        }));
        points.extend(exits.into_iter().flatten().map(|&pos| Point {
            is_exit: true,
            ..plain(pos)
        }));
        points.sort_unstable_by_key(|point| point.pos);
        points.dedup_by(|point, kept| {
            let is_same = point.pos == kept.pos;
            if is_same {
                (kept.keys, kept.doors) = (kept.keys | point.keys, kept.doors | point.doors);
                (kept.is_exit, kept.node) =
                    (kept.is_exit | point.is_exit, kept.node.or(point.node));
            }
            is_same
        });

        let doors = points.iter().fold(0, |doors, point| doors | point.doors);
        self.wanted = ((1 << kinds.len()) - 1) & if exits.is_some() { doors } else { !0 };
        self.nodes.clear();
        self.nodes.extend(self.find(from).map(|start| Node {
            point: self.points[start],
            links: None,
            last_in: None,
        }));
        self.links.clear();
        self.overflowed = false;
        Ok(())
    }

    fn find(&self, pos: Pos) -> Option<usize> {
        self.points
            .binary_search_by_key(&pos, |point| point.pos)
            .ok()
    }

    pub fn keys_at(&self, pos: Pos) -> Kinds {
        self.find(pos).map_or(0, |point| self.points[point].keys)
    }

    /// Links every point that can be entered with the keys found on the way, and gives those keys.
    pub fn explore<F>(
        &mut self,
        engines: &mut Engines,
        board: &Board,
        rules: &Rules<F>,
        effort: &mut Effort,
    ) -> Result<Kinds, PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let matters =
            |point: &&Point| point.keys & self.wanted != 0 || point.doors != 0 || point.is_exit;
        engines.marks.replace(
            board,
            self.points.iter().filter(matters).map(|point| point.pos),
        );
        let work_per_cell = if rules.counts_steps() { 4 } else { 32 };
        let (mut found, mut node, mut searches) = (0, 0, 0);
        while let Some(Node { point, links, .. }) = self.nodes.get(node) {
            if links.is_some() || node > 0 && point.doors & !found != 0 {
                node += 1;
                continue;
            }
            let (fresh, first_link) = (point.keys & !found, self.links.len());
            self.link_from(node, engines, board, rules, effort)?;
            self.nodes[node].links = Some(first_link..self.links.len());
            searches += 1;
            if searches > FREE_SEARCHES {
                effort.work(engines.field.iter().len().saturating_mul(work_per_cell))?;
            }
            if fresh != 0 {
                // Doors that were passed over may open now.
                (found, node) = (found | fresh, 0);
            }
        }
        Ok(found)
    }

    fn link_from<F>(
        &mut self,
        node: usize,
        engines: &mut Engines,
        board: &Board,
        rules: &Rules<F>,
        effort: &mut Effort,
    ) -> Result<(), PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let (from, mut outcome) = (self.nodes[node].point, Ok(()));
        let mut judge = |pos, cost: Cost| {
            let Some(to) = self.find(pos).filter(|_| pos != from.pos) else {
                return if from.is_exit {
                    Verdict::Stop
                } else {
                    Verdict::Pass
                };
            };
            outcome = effort.store(
                1 + if self.points[to].node.is_none() {
                    self.kinds.len()
                } else {
                    0
                },
            );
            self.add_link(node as u32, to, cost.0);
            // Nothing beyond an exit with no door can lead to a nearer one.
            let is_way_out = self.points[to].is_exit && self.points[to].doors == 0;
            if is_way_out || outcome.is_err() {
                Verdict::Stop
            } else {
                Verdict::Block
            }
        };
        self.overflowed |= engines.spread(
            board,
            rules,
            Flow::FromSources,
            &[from.pos],
            Some(&mut judge),
        );
        outcome
    }

    fn add_link(&mut self, from: u32, point: usize, cost: u64) {
        let point = &mut self.points[point];
        let to = *point.node.get_or_insert(self.nodes.len() as u32);
        if to as usize == self.nodes.len() {
            self.nodes.push(Node {
                point: *point,
                links: None,
                last_in: None,
            });
        }
        let earlier_in = self.nodes[to as usize]
            .last_in
            .replace(self.links.len() as u32);
        self.links.push(Link {
            from,
            to,
            cost,
            earlier_in,
        });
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

    /// Extends `path` along the link from its end to `node`. The engines' marks must be
    /// those of `explore`.
    pub fn walk_to<F>(
        &self,
        node: u32,
        engines: &mut Engines,
        board: &Board,
        rules: &Rules<F>,
        path: &mut Path,
    ) where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let (from, to) = (path.end(), self.nodes[node as usize].point.pos);
        let mut judge = |pos, _| match pos {
            _ if pos == from => Verdict::Pass,
            _ if pos == to => Verdict::Stop,
            _ => Verdict::Block,
        };
        engines.spread(board, rules, Flow::FromSources, &[from], Some(&mut judge));
        engines.field.trace(to, path);
    }
}

/// A sum that is [`UNREACHED`] only if a part of it is.
pub fn add(a: u64, b: u64) -> u64 {
    a.saturating_add(b).min(UNREACHED - 1).max(a).max(b)
}

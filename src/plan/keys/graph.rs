//! A dungeon reduced to its start, keys, doors and exits.
//!
//! ```text
//! a . @ . A >      a ─2─ @ ─2─ A ─1─ >
//! ```
//!
//! An edge joins two points by the cheapest path that crosses no other point. Every walk is then a
//! chain of edges, and only the last cell of an edge can need a key. So a detour round a door is
//! kept beside the shorter path through it. A diagonal step that a door can bar is an edge by itself.

use std::ops::Range;

use super::allowance::Allowance;
use super::points::{Kinds, Point, Points};
use crate::answer::{Cause, Path};
use crate::board::{Travel, Way};
use crate::engine::{Coverage, Engines, Targets, Walker};
use crate::geometry::Pos;
use crate::labels::{Offer, UNREACHED};
use crate::plan::PlanError;
use crate::rules::Cost;

/// This many searches of the map do not count as work, so that a map's size alone is never a refusal.
const FREE_SEARCHES: usize = 128;
/// The [work](super::allowance) of beginning a search of the map, and of keeping one edge.
const SEARCH_WORK: usize = 128;
const EDGE_WORK: usize = 16;

/// A node is a point, and goes by its index in their list.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub cost: u64,
    /// The kinds that it takes to walk it.
    pub doors: Kinds,
    is_one_step: bool,
}

#[derive(Default)]
pub struct Graph {
    pub edges: Vec<Edge>,
    /// By node, its edges. It has `None` unless the start can reach it.
    edges_of_node: Vec<Option<Range<usize>>>,
    pub met_limit: bool,
    pending: Vec<u32>,
    is_seen: Vec<bool>,
    seeds: Vec<Offer>,
}

impl Graph {
    /// Joins every point that can be entered with the keys found on the way, and gives those keys.
    pub fn build(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        allowance: &mut Allowance,
    ) -> Result<Kinds, PlanError> {
        self.edges.clear();
        self.edges_of_node.clear();
        self.edges_of_node.resize(points.list.len(), None);
        self.met_limit = false;
        let mut searches = 0;
        let mut held = points.list[0].keys;
        // Each round goes through the doors that the one before found keys for.
        loop {
            let mut found = held;
            self.is_seen.clear();
            self.is_seen.resize(points.list.len(), false);
            self.pending.clear();
            self.pending.push(0);
            while let Some(node) = self.pending.pop() {
                if std::mem::replace(&mut self.is_seen[node as usize], true) {
                    continue;
                }
                found |= points.list[node as usize].keys;
                if !self.is_reached(node) {
                    let began = engines.budget.spent;
                    self.add_edges(node, engines, walker, points)
                        .map_err(PlanError::NoWalk)?;
                    let edges = self.edges_from(node).len();
                    // A new node also needs an estimate for each kind.
                    allowance.store(edges + points.kinds.len())?;
                    searches += 1;
                    if searches <= FREE_SEARCHES {
                        allowance.most_spent += engines.budget.spent - began;
                    }
                    allowance.pay(&mut engines.budget, SEARCH_WORK + edges * EDGE_WORK)?;
                }
                let edges = &self.edges[self.edges_of_node[node as usize]
                    .clone()
                    .unwrap_or_default()];
                let is_new =
                    |edge: &&Edge| edge.doors & !found == 0 && !self.is_seen[edge.to as usize];
                self.pending
                    .extend(edges.iter().filter(is_new).map(|edge| edge.to));
            }
            if std::mem::replace(&mut held, found) == found {
                return Ok(found);
            }
        }
    }

    /// Adds the edges that leave a node.
    fn add_edges(
        &mut self,
        from: u32,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
    ) -> Result<(), Cause> {
        let Point {
            pos: start,
            is_exit,
            ..
        } = points.list[from as usize];
        let first = self.edges.len();
        // A walk ends at an exit, so that needs no edges.
        if is_exit {
            self.edges_of_node[from as usize] = Some(first..first);
            return Ok(());
        }
        let edge_to = |pos, cost| {
            let to = points.find(pos).filter(|_| pos != start)?;
            Some(Edge {
                from,
                to: to as u32,
                cost,
                doors: points.list[to].doors,
                is_one_step: false,
            })
        };
        let moves = walker.move_table(Travel::Forward);
        let cell = moves.index.cell(start);
        moves.each_move(cell, |next| {
            if let Way::Step(diagonal) = next.way
                && points.is_barred(walker, start, next.way, 0)
                && let Some(offer) = walker.offer(cell, 0, next, Travel::Forward)
                && let Some(edge) = edge_to(moves.index.pos(next.to), offer.cost)
            {
                let [left, right] = points.doors_beside(walker, start, diagonal);
                let enough = [left, right, left | right]
                    .into_iter()
                    .filter(|&held| !points.is_barred(walker, start, next.way, held));
                self.edges.extend(enough.map(|held| Edge {
                    doors: edge.doors | held,
                    is_one_step: true,
                    ..edge
                }));
            }
        });
        let mut report = |pos, cost: Cost| {
            self.edges.extend(edge_to(pos, cost.0));
            // Nothing beyond an exit with no door can lead to a nearer one.
            let is_way_out = points.at(pos).is_exit && points.at(pos).doors == 0;
            if is_way_out { cost } else { Cost::MAX }
        };
        let coverage = spread(engines, walker, points, start, &mut self.seeds, &mut report)?;
        self.met_limit |= coverage.ending.met_limit;
        self.edges_of_node[from as usize] = Some(first..self.edges.len());
        Ok(())
    }

    pub fn is_reached(&self, node: u32) -> bool {
        self.edges_of_node[node as usize].is_some()
    }

    pub fn edges_from(&self, node: u32) -> &[Edge] {
        &self.edges[self.edges_of_node[node as usize]
            .clone()
            .unwrap_or_default()]
    }

    /// Extends `path` along an edge.
    pub fn walk(
        &mut self,
        edge: Edge,
        engines: &mut Engines,
        walker: &Walker<'_>,
        points: &Points,
        path: &mut Path,
    ) -> Result<(), Cause> {
        let [from, to] = [edge.from, edge.to].map(|node| points.list[node as usize].pos);
        if edge.is_one_step {
            path.extend([from, to].into_iter());
            path.pay(Cost(edge.cost));
            return Ok(());
        }
        let mut report = |pos, cost| if pos == to { cost } else { Cost::MAX };
        spread(engines, walker, points, from, &mut self.seeds, &mut report)?.trace(from, to, path);
        Ok(())
    }
}

/// Spreads from a point as far as the next ones, by the moves that no door can bar.
fn spread<'a>(
    engines: &'a mut Engines,
    walker: &'a Walker<'_>,
    points: &'a Points,
    from: Pos,
    seeds: &mut Vec<Offer>,
    report: &mut dyn FnMut(Pos, Cost) -> Cost,
) -> Result<Coverage<'a>, Cause> {
    let moves = walker.move_table(Travel::Forward);
    let cell = moves.index.cell(from);
    seeds.clear();
    moves.each_move(cell, |next| {
        if !points.is_barred(walker, from, next.way, 0) {
            seeds.extend(walker.offer(cell, 0, next, Travel::Forward));
        }
    });
    let targets = Targets {
        cells: Some(&points.cells),
        are_dead_ends: true,
        report,
    };
    engines.spread(walker, seeds, Some(targets))
}

/// A sum that is [`UNREACHED`] only if a part of it is.
pub fn add(a: u64, b: u64) -> u64 {
    a.saturating_add(b).min(UNREACHED - 1).max(a).max(b)
}

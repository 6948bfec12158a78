//! A* over states of (a cell, the kinds held): the plain way to solve a puzzle of keys.
//!
//! ```text
//! a . @ . A >      (@, nothing) → (a, key a) → (A, key a) → (>, key a)
//! ```
//!
//! The estimate is that of a path to the exits with every door open, so it is never too high. At
//! worst the search takes constant time for each cell and set of kinds.

use super::Finding;
use super::budget::Budget;
use super::points::{Kinds, Points};
use crate::answer::Path;
use crate::engine::queue::Buckets;
use crate::engine::{Estimate, Walker};
use crate::explore::table::{NO_PARENT, NodeId, NodeTable};
use crate::geometry::{Direction, Pos};
use crate::labels::Flow;
use crate::rules::{Cost, ONE};

#[derive(Default)]
pub struct CellSearch {
    table: NodeTable<u32, Entry>,
    queue: Buckets<NodeId>,
}

#[derive(Clone, Copy)]
struct Entry {
    cost: u64,
    /// The node before. The start has none.
    parent: NodeId,
    is_expanded: bool,
}

impl CellSearch {
    /// Gives `None` if the search needs too many states.
    pub fn run(
        &mut self,
        walker: &Walker<'_>,
        points: &Points,
        budget: Budget,
        path: &mut Path,
    ) -> Option<Finding> {
        self.table.clear();
        self.queue.reset(0);
        // If there are at most twice as many states as the budget allows, the search may finish.
        let all_states = (walker.board.census().open_cells as u64) << points.wanted.count_ones();
        let start = points.list[0];
        let mut search = Search {
            table: &mut self.table,
            queue: &mut self.queue,
            walker,
            points,
            estimate: (!points.exit_cells.is_empty())
                .then(|| Estimate::new(walker, start.pos, &points.exit_cells, Flow::FromSources)),
            most_states: if all_states <= 2 * budget.states as u64 {
                usize::MAX
            } else {
                budget.states
            },
            found: 0,
            met_limit: false,
        };
        let finding = search.run(start.pos, start.keys & points.wanted, path);
        if finding.is_none() {
            // It holds hundreds of megabytes by now, which are given back.
            *self = CellSearch::default();
        }
        finding
    }
}

struct Search<'a> {
    table: &'a mut NodeTable<u32, Entry>,
    queue: &'a mut Buckets<NodeId>,
    walker: &'a Walker<'a>,
    points: &'a Points,
    estimate: Option<Estimate<'a>>,
    most_states: usize,
    found: Kinds,
    met_limit: bool,
}

impl Search<'_> {
    fn run(&mut self, start: Pos, held: Kinds, path: &mut Path) -> Option<Finding> {
        let numbering = self.walker.board.blocks().numbering();
        self.offer(start, held, 0, NO_PARENT)?;
        // Of equal priorities the newest comes first, which keeps the search on its course.
        while let Some(node) = self.queue.lowest().and_then(|_| self.queue.items().pop()) {
            if std::mem::replace(&mut self.table[node].is_expanded, true) {
                continue;
            }
            let pos = numbering.pos(self.table.cell(node));
            let held = self.table.state(node).into();
            if self.points.is_finish(&self.points.at(pos), held) {
                let parent = |&node: &NodeId| {
                    Some(self.table[node].parent).filter(|&parent| parent != NO_PARENT)
                };
                let nodes = std::iter::successors(Some(node), parent);
                path.extend_reversed(nodes.map(|node| numbering.pos(self.table.cell(node))));
                path.pay(Cost(self.table[node].cost));
                return Some(Finding::Walk);
            }
            self.expand(node, pos, held)?;
        }
        Some(Finding::NoWalk {
            found: self.found,
            met_limit: self.met_limit,
        })
    }

    fn expand(&mut self, node: NodeId, pos: Pos, held: Kinds) -> Option<()> {
        let walker = self.walker;
        let cost = self.table[node].cost;
        for direction in Direction::each(walker.exits(pos)) {
            let next = pos.step(direction);
            let point = self.points.at(next);
            if point.doors & !held == 0
                && let Some(price) = walker.price(pos, next)
            {
                let total = cost.saturating_add(walker.move_cost(price, direction));
                self.offer(next, held | point.keys & self.points.wanted, total, node)?;
            }
        }
        Some(())
    }

    /// Queues a state, unless it has been reached as cheaply.
    fn offer(&mut self, pos: Pos, held: Kinds, cost: u64, parent: NodeId) -> Option<()> {
        let walker = self.walker;
        let cell = walker.board.blocks().numbering().number(pos);
        let entry = Entry {
            cost,
            parent,
            is_expanded: false,
        };
        let node = match self.table.find(cell, held as u32) {
            Some(node) if self.table[node].cost <= cost => return Some(()),
            Some(node) => node,
            None if cost > walker.max_cost().0 => {
                self.met_limit = true;
                return Some(());
            }
            None if self.table.len() > self.most_states => return None,
            None => self.table.insert(cell, held as u32, entry).ok()?,
        };
        self.table[node] = entry;
        self.found |= held;
        // Each integer cost has a bucket. Octile costs must be told apart to the last bit.
        let priority = cost.saturating_add(self.left_to_pay(pos, held));
        self.queue.push(
            if walker.is_octile {
                priority
            } else {
                priority / ONE
            },
            node,
        );
        Some(())
    }

    fn left_to_pay(&self, pos: Pos, held: Kinds) -> u64 {
        match &self.estimate {
            Some(estimate) => estimate.at(self.walker.board.cell_index().cell(pos)),
            None if self.points.is_finish(&self.points.at(pos), held) => 0,
            None => u64::from(self.walker.cheapest) * ONE,
        }
    }
}

//! A* over states of (a cell, the kinds held): the plain way to solve a puzzle of keys.
//!
//! ```text
//! a . @ . A >      (@, nothing) → (a, key a) → (A, key a) → (>, key a)
//! ```
//!
//! The estimate is that of a path to the exits with every door open, so it is never too high. At
//! worst the search takes constant time for each cell and set of kinds.

use super::Finding;
use super::allowance::Allowance;
use super::points::{Kinds, Points};
use crate::answer::{Hop, Path};
use crate::board::{BlockNumbering, MoveTable, Travel, Way};
use crate::engine::{Budget, Estimate, Meter, POINT, Walker};
use crate::explore::table::{NO_PARENT, NodeId, NodeTable};
use crate::geometry::{Direction, Pos};
use crate::plan::PlanError;
use crate::queue::Buckets;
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
    /// The direction of the step that led here, unless it was a link or this is the start.
    arrival: Option<Direction>,
    is_expanded: bool,
}

impl CellSearch {
    pub fn run(
        &mut self,
        budget: &mut Budget,
        walker: &Walker<'_>,
        points: &Points,
        allowance: Allowance,
        path: &mut Path,
    ) -> Result<Finding, PlanError> {
        self.table.clear();
        self.queue.reset(0);
        // If there are at most twice as many states as are allowed, the search may finish.
        let all_states = (walker.board.census().open_cells as u64) << points.wanted.count_ones();
        let start = points.list[0];
        let mut search = Search {
            table: &mut self.table,
            queue: &mut self.queue,
            walker,
            moves: walker.move_table(Travel::Forward),
            numbering: walker.board.blocks().numbering(),
            points,
            estimate: (!points.exit_cells.is_empty())
                .then(|| Estimate::new(walker, start.pos, &points.exit_cells, Travel::Forward)),
            most_states: if all_states <= 2 * allowance.states as u64 {
                usize::MAX
            } else {
                allowance.states
            },
            found: 0,
            met_limit: false,
            is_full: false,
        };
        let finding = budget.pay_for(None, |meter| {
            search.run(start.pos, start.keys & points.wanted, path, meter)
        });
        finding.map_err(PlanError::NoWalk)?.ok_or_else(|| {
            // It holds hundreds of megabytes by now, which are given back.
            *self = CellSearch::default();
            PlanError::TooManyStates
        })
    }
}

struct Search<'a> {
    table: &'a mut NodeTable<u32, Entry>,
    queue: &'a mut Buckets<NodeId>,
    walker: &'a Walker<'a>,
    moves: MoveTable<'a>,
    numbering: BlockNumbering,
    points: &'a Points,
    estimate: Option<Estimate<'a>>,
    most_states: usize,
    found: Kinds,
    met_limit: bool,
    is_full: bool,
}

impl Search<'_> {
    /// Gives `None` if the search needs too many states, or the meter stops it.
    fn run(
        &mut self,
        start: Pos,
        held: Kinds,
        path: &mut Path,
        meter: &mut Meter<'_>,
    ) -> Option<Finding> {
        let entry = Entry {
            cost: 0,
            parent: NO_PARENT,
            arrival: None,
            is_expanded: false,
        };
        self.offer(start, held, entry);
        // Of equal priorities the newest comes first, which keeps the search on its course.
        while let Some(node) = self.queue.lowest().and_then(|_| self.queue.items().pop()) {
            if std::mem::replace(&mut self.table[node].is_expanded, true) {
                continue;
            }
            let pos = self.numbering.pos(self.table.cell(node));
            let held = self.table.state(node).into();
            if self.points.is_finish(self.points.at(pos), held) {
                self.retrace(node, path);
                return Some(Finding::Walk);
            }
            self.expand(node, pos, held);
            meter.spend(2 * POINT).ok().filter(|()| !self.is_full)?;
        }
        (!self.is_full).then_some(Finding::NoWalk {
            found: self.found,
            met_limit: self.met_limit,
        })
    }

    fn expand(&mut self, node: NodeId, pos: Pos, held: Kinds) {
        let Search {
            walker,
            moves,
            points,
            ..
        } = *self;
        let Entry { cost, arrival, .. } = self.table[node];
        // It is worth stepping straight back only from a key.
        let back = arrival
            .filter(|_| points.at(pos).keys == 0)
            .map(|arrival| Way::Step(arrival.opposite()));
        let cell = moves.index.cell(pos);
        let surface = walker.board.surface();
        moves.each_move(
            cell,
            #[inline(always)]
            |next| {
                if Some(next.way) == back {
                    return;
                }
                let end = next.end(pos, surface);
                let point = points.at(end);
                if point.doors & !held == 0
                    && !points.is_barred(walker, pos, next.way, held)
                    && let Some(price) = walker.price(cell, next, Travel::Forward)
                {
                    let entry = Entry {
                        cost: walker.prices.add(cost, price, next.way),
                        parent: node,
                        arrival: match next.way {
                            Way::Step(direction) => Some(direction),
                            Way::Link { .. } => None,
                        },
                        is_expanded: false,
                    };
                    self.offer(end, held | point.keys & points.wanted, entry);
                }
            },
        );
    }

    /// Queues a state, unless it has been reached as cheaply.
    #[inline(always)]
    fn offer(&mut self, pos: Pos, held: Kinds, entry: Entry) {
        let cell = self.numbering.number(pos);
        let node = match self.table.find(cell, held as u32) {
            Some(node) if self.table[node].cost <= entry.cost => return,
            Some(node) => Some(node),
            None if entry.cost > self.walker.max_cost().0 => return self.met_limit = true,
            None if self.table.len() > self.most_states => None,
            None => self.table.insert(cell, held as u32, entry).ok(),
        };
        let Some(node) = node else {
            return self.is_full = true;
        };
        self.table[node] = entry;
        self.found |= held;
        // Each integer cost has a bucket. Octile costs must be told apart to the last bit.
        let priority = entry.cost.saturating_add(self.left_to_pay(pos, held));
        let bucket = if self.walker.is_octile {
            priority
        } else {
            priority / ONE
        };
        self.queue.push(bucket.max(self.queue.current()), node);
    }

    #[inline(always)]
    fn left_to_pay(&self, pos: Pos, held: Kinds) -> u64 {
        match &self.estimate {
            Some(estimate) => estimate.at_pos(pos),
            // One more move is needed, though a link may be free.
            None if self.points.is_finish(self.points.at(pos), held)
                || self.moves.has_far_moves() =>
            {
                0
            }
            None => u64::from(self.walker.prices.cheapest) * ONE,
        }
    }

    fn retrace(&self, last: NodeId, path: &mut Path) {
        let pos = |node| self.numbering.pos(self.table.cell(node));
        let entries = std::iter::successors(Some(self.table[last]), |entry| {
            (entry.parent != NO_PARENT).then(|| self.table[entry.parent])
        });
        let hops = entries
            .filter(|entry| entry.parent != NO_PARENT)
            .map(|entry| Hop {
                to: pos(entry.parent),
                is_link: entry.arrival.is_none(),
            });
        path.extend_by_hops(pos(last), hops, Travel::Forward);
        path.pay(Cost(self.table[last].cost));
    }
}

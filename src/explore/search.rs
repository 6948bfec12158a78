//! Dijkstra's algorithm over nodes, each a cell together with a state.
//!
//! Every node that has been reached has a label: its lowest total so far, and the node that it
//! was reached from. The search settles the waiting node with the lowest total, and relaxes the
//! moves out of it:
//!
//! ```text
//! A ──5──> C      settle A at 0:  B waits at 1, and C at 5
//! 1        ^      settle B at 1:  C improves to 3, and is queued again
//! v        │      settle C at 3;  its old entry in the queue, at 5, is skipped
//! B ──2────┘
//! ```
//!
//! A settled total is the lowest, since no move lowers a total, and leaving a node later never
//! means arriving sooner. Each node is settled once, and each move takes one lookup in the table.
//!
//! The user's moves may go on for ever, so everything that grows here is allocated fallibly.

use std::collections::{HashSet, TryReserveError};
use std::hash::Hash;
use std::iter::successors;

use super::table::{NO_PARENT, NodeId, NodeTable};
use super::{ExploreError, Reached, Walk};
use crate::answer::{Cause, check_ends};
use crate::board::{BlockNumbering, Board};
use crate::geometry::Pos;
use crate::hash::QuickHash;
use crate::queue::Buckets;
use crate::scratch::try_push;

/// What the user has stated, apart from the moves and the goal.
#[derive(Clone)]
pub struct Problem<'map, S> {
    pub board: &'map Board,
    pub starts: Vec<(Pos, S, u32)>,
    pub limit: Option<u32>,
    pub max_states: usize,
}

#[derive(Clone, Copy)]
pub struct Label {
    pub total: u32,
    parent: NodeId,
}

/// A move that reached `node` at the total that it had already. It is void if the node improves.
struct Tie {
    node: NodeId,
    label: Label,
}

/// The search has reached `max_states`, or memory has run out.
struct Full;

impl From<TryReserveError> for Full {
    fn from(_: TryReserveError) -> Full {
        Full
    }
}

pub struct Search<'map, S, T> {
    problem: Problem<'map, S>,
    /// The total after a move, from the total so far and the number that the user gave the move.
    total_after: T,
    numbering: BlockNumbering,
    table: NodeTable<S, Label>,
    /// A bucket for each total.
    queue: Buckets<NodeId>,
    /// How many nodes have been taken from the current bucket. They are taken oldest first, so
    /// that an endless chain of free moves cannot hide a goal.
    taken: usize,
    /// Only `best_cells` keeps these.
    ties: Option<Vec<Tie>>,
    /// At first this is the limit. It falls once `best_cells` has found a goal.
    highest_of_interest: u32,
    /// Whether a node was left out because its total is over the limit.
    met_limit: bool,
}

impl<'map, S: Copy + Eq + Hash, T: Fn(u64, u64) -> u64> Search<'map, S, T> {
    pub fn new(problem: Problem<'map, S>, total_after: T) -> Search<'map, S, T> {
        Search {
            highest_of_interest: problem.limit.unwrap_or(u32::MAX),
            numbering: problem.board.blocks().numbering(),
            problem,
            total_after,
            table: NodeTable::default(),
            queue: Buckets::default(),
            taken: 0,
            ties: None,
            met_limit: false,
        }
    }

    pub fn until<I: IntoIterator<Item = (Pos, S, u32)>>(
        mut self,
        moves: impl FnMut(Pos, S, u32) -> I,
        is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Result<Walk<S>, ExploreError> {
        let goals = self
            .find_goals(moves, is_goal)
            .map_err(|Full| self.full())?;
        let &goal = goals.first().ok_or_else(|| self.unreachable())?;
        self.walk_to(goal).map_err(|Full| self.full())
    }

    pub fn best_cells<I: IntoIterator<Item = (Pos, S, u32)>>(
        mut self,
        moves: impl FnMut(Pos, S, u32) -> I,
        is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Result<Vec<Pos>, ExploreError> {
        self.ties = Some(Vec::new());
        let goals = self
            .find_goals(moves, is_goal)
            .map_err(|Full| self.full())?;
        goals.first().ok_or_else(|| self.unreachable())?;
        self.cells_leading_to(goals).map_err(|Full| self.full())
    }

    pub fn all<I: IntoIterator<Item = (Pos, S, u32)>>(
        mut self,
        moves: impl FnMut(Pos, S, u32) -> I,
    ) -> Result<Reached<S>, ExploreError> {
        self.find_goals(moves, |_, _| false)
            .map_err(|Full| self.full())?;
        Ok(Reached {
            table: self.table,
            index: self.problem.board.cell_index(),
            numbering: self.numbering,
        })
    }

    /// Searches up to the first goal or, if it keeps ties, for all that are as cheap.
    fn find_goals<I: IntoIterator<Item = (Pos, S, u32)>>(
        &mut self,
        mut moves: impl FnMut(Pos, S, u32) -> I,
        mut is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Result<Vec<NodeId>, Full> {
        let mut goals = Vec::new();
        self.queue_starts()?;
        while let Some(node) = self.settle_next()?
            && self.table[node].total <= self.highest_of_interest
        {
            let pos = self.pos(node);
            let state = self.table.state(node);
            if is_goal(pos, state) {
                try_push(&mut goals, node)?;
                if self.ties.is_none() {
                    break;
                }
                // Other nodes with this total may be goals too, or lead to one for free.
                self.highest_of_interest = self.table[node].total;
            }
            self.expand(node, moves(pos, state, self.table[node].total))?;
        }
        Ok(goals)
    }

    fn queue_starts(&mut self) -> Result<(), Full> {
        self.queue.reset(0);
        for index in 0..self.problem.starts.len() {
            let (pos, state, total) = self.problem.starts[index];
            if self.problem.board.contains(pos) {
                let cell = self.numbering.number(pos);
                self.relax(NO_PARENT, cell, state, total.into())?;
            }
        }
        Ok(())
    }

    /// Takes the waiting node with the lowest total.
    #[inline]
    fn settle_next(&mut self) -> Result<Option<NodeId>, Full> {
        loop {
            while let Some(&node) = self.queue.items().get(self.taken) {
                self.taken += 1;
                if u64::from(self.table[node].total) == self.queue.current() {
                    return Ok(Some(node));
                }
            }
            self.queue.items().clear();
            self.taken = 0;
            if self.queue.try_lowest()?.is_none() {
                return Ok(None);
            }
        }
    }

    fn pos(&self, node: NodeId) -> Pos {
        self.numbering.pos(self.table.cell(node))
    }

    /// Relaxes the moves out of a node.
    #[inline]
    fn expand(
        &mut self,
        from: NodeId,
        moves: impl IntoIterator<Item = (Pos, S, u32)>,
    ) -> Result<(), Full> {
        let so_far = self.table[from].total;
        // The loop is quicker with these in locals.
        let index = self.problem.board.cell_index();
        let numbering = self.numbering;
        moves.into_iter().try_for_each(
            #[inline(always)]
            move |(pos, state, number)| {
                if !index.contains(pos) {
                    return Ok(());
                }
                let total = (self.total_after)(so_far.into(), number.into());
                self.relax(from, numbering.number(pos), state, total)
            },
        )
    }

    /// Offers a node a total, which is wide so that no sum has wrapped.
    #[inline(always)]
    fn relax(&mut self, parent: NodeId, cell: u32, state: S, total: u64) -> Result<(), Full> {
        let label = Label {
            total: total as u32,
            parent,
        };
        let Some(node) = self.table.find(cell, state) else {
            if !self.problem.board.blocks().is_open(cell) {
                return Ok(());
            }
            if total > self.highest_of_interest.into() {
                self.met_limit = true;
                return Ok(());
            }
            return self.add(cell, state, label);
        };
        let lowest = u64::from(self.table[node].total);
        if total < lowest {
            self.table[node] = label;
            self.queue.try_push(total, node)?;
        } else if let Some(ties) = &mut self.ties
            && total == lowest
        {
            try_push(ties, Tie { node, label })?;
        }
        Ok(())
    }

    /// Reaches a node for the first time. Few moves do, so this stays out of their loop.
    #[inline(never)]
    fn add(&mut self, cell: u32, state: S, label: Label) -> Result<(), Full> {
        if self.table.len() >= self.problem.max_states {
            return Err(Full);
        }
        let node = self.table.insert(cell, state, label)?;
        Ok(self.queue.try_push(label.total.into(), node)?)
    }

    fn walk_to(&self, goal: NodeId) -> Result<Walk<S>, Full> {
        let parent = |&node: &NodeId| Some(self.table[node].parent).filter(|&id| id != NO_PARENT);
        let mut nodes = try_collect(successors(Some(goal), parent))?;
        nodes.reverse();
        Ok(Walk {
            positions: try_collect(nodes.iter().map(|&node| self.pos(node)))?,
            states: try_collect(nodes.iter().map(|&node| self.table.state(node)))?,
            totals: try_collect(nodes.iter().map(|&node| self.table[node].total.into()))?,
        })
    }

    /// Walks back from the goals, through each node's parent and all that tied with it.
    fn cells_leading_to(&mut self, goals: Vec<NodeId>) -> Result<Vec<Pos>, Full> {
        let mut ties = self.ties.take().unwrap_or_default();
        ties.retain(|tie| tie.label.total == self.table[tie.node].total);
        ties.sort_unstable_by_key(|tie| tie.node);

        let mut seen = HashSet::with_hasher(QuickHash::default());
        let mut cells = Vec::new();
        let mut pending = goals;
        while let Some(node) = pending.pop() {
            seen.try_reserve(1)?;
            if node == NO_PARENT || !seen.insert(node) {
                continue;
            }
            try_push(&mut cells, self.pos(node))?;
            try_push(&mut pending, self.table[node].parent)?;
            let first = ties.partition_point(|tie| tie.node < node);
            for tie in ties[first..].iter().take_while(|tie| tie.node == node) {
                try_push(&mut pending, tie.label.parent)?;
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    fn full(&self) -> ExploreError {
        ExploreError::TooManyStates(self.table.len())
    }

    fn unreachable(&self) -> ExploreError {
        let board = self.problem.board;
        let starts = &self.problem.starts;
        let cause = if let Some(&(first, ..)) = starts.first()
            && let Err(cause) = check_ends(board, first, first)
            && !starts.iter().any(|&(pos, ..)| board.is_passable(pos))
        {
            cause
        } else if self.met_limit || self.problem.limit.is_some() {
            Cause::OverLimit
        } else {
            Cause::NoPath
        };
        ExploreError::Unreachable(cause)
    }
}

fn try_collect<T>(mut items: impl Iterator<Item = T>) -> Result<Vec<T>, Full> {
    let mut list = Vec::new();
    list.try_reserve_exact(items.size_hint().0)?;
    items.try_for_each(|item| try_push(&mut list, item))?;
    Ok(list)
}

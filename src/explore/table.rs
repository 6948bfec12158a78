//! A value for each node that a search has reached. A node is a cell together with a state.
//!
//! Nodes mostly come in patches: if one cell is reached in some state, so are its neighbours. So
//! the table hashes an 8×8 block together with a state, and keeps a *page* of 64 values for the
//! pair. The hash map then stays small enough for the cache, and neighbours share cache lines.
//!
//! ```text
//! pages      (block 7, facing east)  ->  [ 4 5 6 . . 5 6 7 … ]
//!            (block 7, facing north) ->  [ . . 9 . . . 8 9 … ]
//! singles    (cell 451, facing west) ->  12
//! ```
//!
//! Where few cells share a state, pages would be nearly empty. So there may only be a few slots in
//! pages for each node. A node whose page cannot be afforded is hashed by itself, as a *single*,
//! and stays one even if its page is made later.
//!
//! A lookup takes constant time on average. Memory follows the number of nodes, not the map's area.

use std::collections::TryReserveError;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

use super::chains::ChainedMap;
use crate::bits::ones;

/// The most nodes that a table can hold, so that every [`NodeId`] fits.
pub const CAPACITY: usize = 1 << 29;

const PAGE: u32 = 64;
/// Pages may have this many slots whatever they hold, and [`SLOTS_PER_NODE`] more for each node.
const FREE_SLOTS: usize = 256 * PAGE as usize;
const SLOTS_PER_NODE: usize = 3;
/// From here on the slots grow by a quarter, since doubling could waste hundreds of megabytes.
const MANY_SLOTS: usize = 1 << 22;
const FIRST_SINGLE: NodeId = 1 << 31;

/// Names a node until the table is cleared. Below [`FIRST_SINGLE`] it is a slot of a page, and
/// from there on it counts the singles.
pub type NodeId = u32;
/// Stands for the parent of a start. No node has this id.
pub const NO_PARENT: NodeId = NodeId::MAX;

/// Cells are given by their [`BlockNumbering`](crate::board::BlockNumbering). Index the
/// table with a [`NodeId`] to read or write that node's value.
#[derive(Clone)]
pub struct NodeTable<S, V> {
    /// For a block and a state, a bit for each cell that has been reached.
    pages: ChainedMap<S, u64>,
    /// The values of all the pages, one page after another.
    slots: Vec<V>,
    singles: ChainedMap<S, V>,
    len: usize,
}

impl<S, V> Default for NodeTable<S, V> {
    fn default() -> NodeTable<S, V> {
        NodeTable {
            pages: ChainedMap::default(),
            slots: Vec::new(),
            singles: ChainedMap::default(),
            len: 0,
        }
    }
}

impl<S: Copy + Eq + Hash, V: Copy> NodeTable<S, V> {
    /// Empties the table in constant time, and keeps its memory.
    pub fn clear(&mut self) {
        self.pages.clear();
        self.slots.clear();
        self.singles.clear();
        self.len = 0;
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The id of a node, if the table has it.
    #[inline(always)]
    pub fn find(&self, cell: u32, state: S) -> Option<NodeId> {
        if let Some(page) = self.pages.find(cell / PAGE, state)
            && self.pages.entries[page].value >> (cell % PAGE) & 1 == 1
        {
            return Some(page as u32 * PAGE + cell % PAGE);
        }
        if self.singles.entries.is_empty() {
            return None;
        }
        Some(FIRST_SINGLE + self.singles.find(cell, state)? as u32)
    }

    /// Adds a node that the table does not have. The caller keeps within [`CAPACITY`].
    #[inline(always)]
    pub fn insert(&mut self, cell: u32, state: S, value: V) -> Result<NodeId, TryReserveError> {
        let node = match self.pages.find(cell / PAGE, state) {
            Some(page) => self.fill_slot(page, cell, value),
            None if self.slots.len() < FREE_SLOTS + SLOTS_PER_NODE * self.len => {
                let page = self.add_page(cell / PAGE, state, value)?;
                self.fill_slot(page, cell, value)
            }
            None => FIRST_SINGLE + self.singles.insert(cell, state, value)? as u32,
        };
        self.len += 1;
        Ok(node)
    }

    #[inline]
    pub fn cell(&self, node: NodeId) -> u32 {
        match self.pages.entries.get((node / PAGE) as usize) {
            Some(page) => page.number * PAGE + node % PAGE,
            None => self.singles.entries[(node - FIRST_SINGLE) as usize].number,
        }
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> S {
        match self.pages.entries.get((node / PAGE) as usize) {
            Some(page) => page.state,
            None => self.singles.entries[(node - FIRST_SINGLE) as usize].state,
        }
    }

    /// Every node, in the same order on every run.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + Clone {
        let in_pages = (0..)
            .zip(&self.pages.entries)
            .flat_map(|(index, page)| ones(page.value).map(move |bit| index * PAGE + bit as u32));
        in_pages.chain(FIRST_SINGLE..FIRST_SINGLE + self.singles.entries.len() as u32)
    }

    #[inline(never)]
    fn add_page(&mut self, block: u32, state: S, filler: V) -> Result<usize, TryReserveError> {
        if self.slots.len() >= MANY_SLOTS && self.slots.len() == self.slots.capacity() {
            self.slots
                .try_reserve_exact((self.slots.len() / 4).next_multiple_of(PAGE as usize))?;
        }
        self.slots.try_reserve(PAGE as usize)?;
        let page = self.pages.insert(block, state, 0)?;
        self.slots.extend([filler; PAGE as usize]);
        Ok(page)
    }

    fn fill_slot(&mut self, page: usize, cell: u32, value: V) -> NodeId {
        let node = page as u32 * PAGE + cell % PAGE;
        self.pages.entries[page].value |= 1 << (cell % PAGE);
        self.slots[node as usize] = value;
        node
    }
}

impl<S, V> Index<NodeId> for NodeTable<S, V> {
    type Output = V;

    #[inline]
    fn index(&self, node: NodeId) -> &V {
        match self.slots.get(node as usize) {
            Some(value) => value,
            None => &self.singles.entries[(node - FIRST_SINGLE) as usize].value,
        }
    }
}

impl<S, V> IndexMut<NodeId> for NodeTable<S, V> {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut V {
        match self.slots.get_mut(node as usize) {
            Some(value) => value,
            None => &mut self.singles.entries[(node - FIRST_SINGLE) as usize].value,
        }
    }
}

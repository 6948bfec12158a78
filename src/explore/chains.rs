//! A hash map with separate chaining, from a number and a state to a value.
//!
//! The entries lie in one vector in the order in which they came, so each has an index that never
//! changes. That is what `std`'s map lacks. Each entry links to the one before it in its chain:
//!
//! ```text
//! heads    [ 2  -  1  - ]      chain 0 holds entries 2 and 0; chain 2 holds entry 1
//! next     [ -  -  0 ]
//! ```
//!
//! There are at least twice as many chains as entries, so a lookup takes constant time on average.

use std::collections::TryReserveError;
use std::hash::{BuildHasher, Hash};

use crate::hash::QuickHash;

/// Ends a chain. No entry has this index.
const END: u32 = u32::MAX;
const FEWEST_CHAINS: usize = 64;

#[derive(Clone)]
pub struct Entry<S, V> {
    pub number: u32,
    pub state: S,
    pub value: V,
    next: u32,
}

#[derive(Clone)]
pub struct ChainedMap<S, V> {
    /// The newest entry of each chain.
    heads: Vec<u32>,
    pub entries: Vec<Entry<S, V>>,
}

impl<S, V> Default for ChainedMap<S, V> {
    fn default() -> ChainedMap<S, V> {
        ChainedMap {
            heads: Vec::new(),
            entries: Vec::new(),
        }
    }
}

impl<S: Copy + Eq + Hash, V> ChainedMap<S, V> {
    /// Empties the map in constant time, and keeps its memory.
    pub fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
    }

    /// The index of an entry, if the map has it.
    #[inline]
    pub fn find(&self, number: u32, state: S) -> Option<usize> {
        let mut index = *self.heads.get(self.chain(number, state))? as usize;
        loop {
            let entry = self.entries.get(index)?;
            if entry.number == number && entry.state == state {
                return Some(index);
            }
            index = entry.next as usize;
        }
    }

    /// Adds an entry that the map does not have, and gives its index.
    pub fn insert(&mut self, number: u32, state: S, value: V) -> Result<usize, TryReserveError> {
        let index = self.entries.len();
        if 2 * index >= self.heads.len() {
            self.grow()?;
        }
        self.entries.push(Entry {
            number,
            state,
            value,
            next: END,
        });
        self.link(index);
        Ok(index)
    }

    /// Fibonacci hashing, which spreads consecutive numbers evenly over the chains.
    #[inline]
    fn chain(&self, number: u32, state: S) -> usize {
        /// 2³² over the golden ratio.
        const MULTIPLIER: u32 = 0x9e37_79b9;
        let state_hash = QuickHash::default().hash_one(state) as u32;
        let hash = number.wrapping_mul(MULTIPLIER).wrapping_add(state_hash);
        ((u64::from(hash) * self.heads.len() as u64) >> 32) as usize
    }

    /// Puts an entry at the head of its chain.
    fn link(&mut self, index: usize) {
        let chain = self.chain(self.entries[index].number, self.entries[index].state);
        self.entries[index].next = self.heads[chain];
        self.heads[chain] = index as u32;
    }

    /// Doubles the number of chains, and makes room for one entry to every two of them.
    #[cold]
    fn grow(&mut self) -> Result<(), TryReserveError> {
        let chains = FEWEST_CHAINS.max(2 * self.heads.len());
        self.entries
            .try_reserve_exact(chains / 2 - self.entries.len())?;
        self.heads.try_reserve_exact(chains - self.heads.len())?;
        self.heads.clear();
        self.heads.resize(chains, END);
        (0..self.entries.len()).for_each(|index| self.link(index));
        Ok(())
    }
}

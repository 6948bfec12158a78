//! A value for each (cell, state) that a search has reached.
//!
//! States mostly come in patches: if one cell is reached in some state, so are its neighbours.
//! So the table hashes an 8×8 block and a state together, and keeps a *tile* of 64 values for
//! the pair. The hash table stays small enough for the cache, and neighbours share cache lines.
//!
//! Where states are sparse, tiles would be mostly empty. They are therefore paid for out of
//! a credit that filling them earns. When it runs out, cells get one value each, as in any
//! hash table.
//!
//! A search works on a few tiles at a time, so a small cache of them answers most lookups.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

use crate::hash::QuickHash;

const TILE: usize = 64;
/// Room for 256 tiles, before any is filled.
const FIRST_CREDIT: usize = 256 * TILE;
/// Tiles can go on being made as long as one of this many of their slots is used.
const SLOTS_PER_STATE: usize = 4;
const FIRST_INDEX: usize = 64;
/// Up to this many entries, the index is kept nearly empty, so that probes seldom collide.
const ROOMY_INDEX: usize = 1 << 16;
const LARGEST_CACHE: usize = 1 << 12;
/// Marks a key that is a cell's number rather than a block's.
const BY_CELL: u32 = 1 << 31;

/// The most states that a table can hold, so that the number of a slot fits in a `u32`.
pub const CAPACITY: usize = 1 << 29;

/// A tile, or a single cell, in one state.
#[derive(Clone)]
struct Group<S> {
    /// The block. A single cell whose block has another group is keyed [`BY_CELL`].
    key: u32,
    /// The number of its first cell, as [`BlockNumbering`](crate::grid::layout::BlockNumbering) gives it.
    cell: u32,
    /// The slot of that cell.
    slot: u32,
    is_tile: bool,
    state: S,
}

/// Where a table keeps one cell in one state.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub slot: u32,
    group: u32,
}

/// `V::default()` is the value of a slot that has not been reached.
#[derive(Clone)]
pub struct StateTable<S, V> {
    /// Open addressing. An entry is 0, or half of a group's hash above its number plus 1.
    index: Vec<u64>,
    groups: Vec<Group<S>>,
    /// Tiles that were looked up lately: the block, the state and the first place.
    cache: Vec<Option<(NonZeroU32, S, Place)>>,
    pub values: Vec<V>,
    /// How many slots have been reached. The user of the table counts them.
    pub reached: usize,
    singles: usize,
}

impl<S, V> Default for StateTable<S, V> {
    fn default() -> StateTable<S, V> {
        StateTable {
            index: Vec::new(),
            groups: Vec::new(),
            cache: Vec::new(),
            values: Vec::new(),
            reached: 0,
            singles: 0,
        }
    }
}

#[inline(always)]
fn hash<S: Hash>(key: u32, state: &S) -> u64 {
    QuickHash::default().hash_one((state, key))
}

impl<S: Copy + Eq + Hash, V: Copy + Default> StateTable<S, V> {
    /// Empties the table. This comes before any other use.
    pub fn reset(&mut self) {
        self.groups.clear();
        self.values.clear();
        (self.reached, self.singles) = (0, 0);
        self.rebuild_index(FIRST_INDEX);
    }

    /// The place of a cell in a state, which is made if need be.
    #[inline(always)]
    pub fn place(&mut self, cell: u32, state: S) -> Place {
        self.cached(cell, state)
            .unwrap_or_else(|| self.find_or_add(cell, state))
    }

    /// The place of a cell in a state, if the cache has its tile.
    #[inline(always)]
    pub fn cached(&self, cell: u32, state: S) -> Option<Place> {
        let block = cell / TILE as u32;
        let &(known_block, known_state, first) =
            self.cache.get(self.cache_line(block, state))?.as_ref()?;
        (known_block.get() == block && known_state == state).then_some(Place {
            slot: first.slot + cell % TILE as u32,
            ..first
        })
    }

    /// Neighbouring blocks get neighbouring lines, so they do not push each other out.
    #[inline(always)]
    fn cache_line(&self, block: u32, state: S) -> usize {
        (block as usize).wrapping_add((QuickHash::default().hash_one(state) >> 32) as usize)
            & self.cache.len().wrapping_sub(1)
    }

    #[inline(never)]
    fn find_or_add(&mut self, cell: u32, state: S) -> Place {
        let block = cell / TILE as u32;
        let number = match self.probe(block, &state) {
            Err(vacancy) => self.add(vacancy, block, cell, state),
            Ok(number) if self.groups[number].is_tile || self.groups[number].cell == cell => number,
            Ok(_) => self
                .probe(BY_CELL | cell, &state)
                .unwrap_or_else(|vacancy| self.add(vacancy, BY_CELL | cell, cell, state)),
        };
        let (group, line) = (&self.groups[number], self.cache_line(block, state));
        let first = Place {
            slot: group.slot,
            group: number as u32,
        };
        if group.is_tile {
            // Block 0 is on the border.
            self.cache[line] = NonZeroU32::new(block).map(|block| (block, state, first));
        }
        Place {
            slot: first.slot + cell - group.cell,
            ..first
        }
    }

    /// The slot of a cell in a state, if it has one.
    pub fn find(&self, cell: u32, state: &S) -> Option<usize> {
        let mut group = &self.groups[self.probe(cell / TILE as u32, state).ok()?];
        if !group.is_tile && group.cell != cell {
            group = &self.groups[self.probe(BY_CELL | cell, state).ok()?];
        }
        Some((group.slot + cell - group.cell) as usize)
    }

    /// The cell and the state at a place.
    #[inline(always)]
    pub fn at(&self, place: Place) -> (u32, S) {
        let group = &self.groups[place.group as usize];
        (group.cell + place.slot - group.slot, group.state)
    }

    /// The same for a slot, by a binary search.
    pub fn at_slot(&self, slot: u32) -> (u32, S) {
        let group = self.groups.partition_point(|group| group.slot <= slot) - 1;
        self.at(Place {
            slot,
            group: group as u32,
        })
    }

    /// The cells and states from slot `last` back to a start, which is its own `parent`.
    pub fn trace(&self, last: u32, parent: impl Fn(V) -> u32) -> impl Iterator<Item = (u32, S)> {
        let before = move |&slot: &u32| {
            Some(parent(self.values[slot as usize])).filter(|&parent| parent != slot)
        };
        std::iter::successors(Some(last), before).map(|slot| self.at_slot(slot))
    }

    /// The cell, state and value of every slot, reached or not.
    pub fn iter(&self) -> impl Iterator<Item = (u32, S, V)> + Clone {
        self.groups.iter().flat_map(|group| {
            let values =
                &self.values[group.slot as usize..][..if group.is_tile { TILE } else { 1 }];
            (group.cell..)
                .zip(values)
                .map(|(cell, &value)| (cell, group.state, value))
        })
    }

    /// The number of a group, or else the vacancy in the index where it belongs.
    #[inline(always)]
    fn probe(&self, key: u32, state: &S) -> Result<usize, usize> {
        let (hash, mask) = (hash(key, state) >> 32, self.index.len() - 1);
        let mut place = hash as usize & mask;
        loop {
            let entry = self.index[place];
            let Some(number) = (entry as u32 as usize).checked_sub(1) else {
                return Err(place);
            };
            if entry >> 32 == hash
                && self.groups[number].key == key
                && self.groups[number].state == *state
            {
                return Ok(number);
            }
            place = (place + 1) & mask;
        }
    }

    fn add(&mut self, vacancy: usize, key: u32, cell: u32, state: S) -> usize {
        let credit = FIRST_CREDIT
            + SLOTS_PER_STATE * self.reached.saturating_sub(self.singles)
            + 2 * self.singles;
        let is_tile = key & BY_CELL == 0 && self.values.len() + TILE <= credit;
        let (cell, len) = if is_tile {
            (key * TILE as u32, TILE)
        } else {
            (cell, 1)
        };
        self.groups.push(Group {
            key,
            cell,
            slot: self.values.len() as u32,
            is_tile,
            state,
        });
        if self.values.capacity() - self.values.len() < len && self.values.len() > 1 << 22 {
            // Doubling would leave hundreds of megabytes unused at the limit on states.
            self.values.reserve_exact(self.values.len() / 4);
        }
        self.values.resize(self.values.len() + len, V::default());
        self.singles += usize::from(!is_tile);
        self.index[vacancy] = hash(key, &state) >> 32 << 32 | self.groups.len() as u64;
        let eighths_full = if self.index.len() < ROOMY_INDEX { 1 } else { 5 };
        if 8 * self.groups.len() > eighths_full * self.index.len() {
            self.rebuild_index(
                self.index.len() * if self.index.len() < ROOMY_INDEX { 4 } else { 2 },
            );
        }
        self.groups.len() - 1
    }

    fn rebuild_index(&mut self, len: usize) {
        self.cache.clear();
        self.cache.resize(len.min(LARGEST_CACHE), None);
        self.index.clear();
        self.index.resize(len, 0);
        for (number, group) in (1..).zip(&self.groups) {
            let hash = hash(group.key, &group.state) >> 32;
            let mut place = hash as usize & (len - 1);
            while self.index[place] != 0 {
                place = (place + 1) & (len - 1);
            }
            self.index[place] = hash << 32 | number;
        }
    }
}

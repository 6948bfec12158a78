//! What each cell costs to enter.

use std::collections::BTreeMap;

use super::CellIndex;

/// The cost of every cell. A wall keeps the cost that it will have if it opens.
#[derive(Clone)]
pub(crate) struct Terrain {
    /// Each cost, or 255 for any from there up.
    bytes: Vec<u8>,
    /// The costs above 255. It stays empty until there is one.
    large: Vec<u32>,
    /// How many open cells have each cost.
    counts: BTreeMap<u32, usize>,
}

/// A view of a [`Terrain`] for inner loops. The default is that of a board without costs.
#[derive(Clone, Copy, Default)]
pub(crate) struct EntryCosts<'a> {
    bytes: &'a [u8],
    large: &'a [u32],
}

impl EntryCosts<'_> {
    /// The cost of a cell, or 0 on a board without costs.
    #[inline(always)]
    pub fn get(self, cell: usize) -> u32 {
        match self.bytes.get(cell) {
            None => 0,
            Some(&u8::MAX) => self.large.get(cell).map_or(255, |&cost| cost.max(255)),
            Some(&byte) => byte.into(),
        }
    }
}

impl Terrain {
    /// A terrain on which every cell costs 1, and `open` of them are open.
    pub fn new(index: CellIndex, open: usize) -> Terrain {
        Terrain {
            bytes: vec![1; index.len()],
            large: Vec::new(),
            counts: BTreeMap::from_iter((open > 0).then_some((1, open))),
        }
    }

    #[inline]
    pub fn costs(&self) -> EntryCosts<'_> {
        EntryCosts {
            bytes: &self.bytes,
            large: &self.large,
        }
    }

    /// Each cost, or 255 for any from there up.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Opens a wall at a `cost`.
    pub fn open(&mut self, cell: usize, cost: u32) {
        self.bytes[cell] = cost.min(255) as u8;
        if cost > 255 && self.large.is_empty() {
            self.large = vec![0; self.bytes.len()];
        }
        if let Some(large) = self.large.get_mut(cell).filter(|_| cost >= 255) {
            *large = cost;
        }
        *self.counts.entry(cost).or_default() += 1;
    }

    /// Makes a wall of an open cell.
    pub fn close(&mut self, cell: usize) {
        let cost = self.costs().get(cell);
        let count = self.counts.entry(cost).or_default();
        *count -= 1;
        if *count == 0 {
            self.counts.remove(&cost);
        }
    }

    /// The costs of the cheapest and of the dearest open cell, or 1 if there is none.
    #[inline]
    pub fn range(&self) -> (u32, u32) {
        let cost = |entry: Option<(&u32, _)>| entry.map_or(1, |(&cost, _)| cost);
        (
            cost(self.counts.first_key_value()),
            cost(self.counts.last_key_value()),
        )
    }

    /// The costs that open cells have, in order.
    pub fn distinct_costs(&self) -> impl Iterator<Item = u32> {
        self.counts.keys().copied()
    }

    /// How many open cells cost less than `cost`. To stay quick, it counts only the
    /// 32 lowest costs that occur.
    pub fn count_below(&self, cost: u32) -> usize {
        self.counts
            .range(..cost)
            .take(32)
            .map(|(_, count)| count)
            .sum()
    }
}

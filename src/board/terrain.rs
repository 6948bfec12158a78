//! What each cell costs to enter.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::{CellCosts, CostArray};
use crate::geometry::{CellIndex, Direction};

/// The cost of every cell. A wall keeps the cost that it will have if it opens.
#[derive(Clone)]
pub(crate) struct Terrain {
    index: CellIndex,
    costs: CostArray,
    /// How many open cells have each cost.
    counts: BTreeMap<u32, usize>,
    /// How many open cells have a cost of each number of binary digits.
    counts_by_digits: [usize; 33],
    alike_neighbours: OnceLock<Vec<u8>>,
}

impl Terrain {
    /// A terrain on which every cell costs 1, and `open` of them are open.
    pub fn new(index: CellIndex, open: usize) -> Terrain {
        let mut counts_by_digits = [0; 33];
        counts_by_digits[digits(1)] = open;
        Terrain {
            index,
            costs: CostArray::ones(index.len()),
            counts: BTreeMap::from_iter((open > 0).then_some((1, open))),
            counts_by_digits,
            alike_neighbours: OnceLock::new(),
        }
    }

    /// A copy without what can be built from it.
    pub fn snapshot(&self) -> Terrain {
        Terrain {
            costs: self.costs.clone(),
            counts: self.counts.clone(),
            alike_neighbours: OnceLock::new(),
            ..*self
        }
    }

    #[inline]
    pub fn costs(&self) -> CellCosts<'_> {
        self.costs.view()
    }

    /// Opens a wall at a `cost`.
    pub fn open(&mut self, cell: usize, cost: u32) {
        self.costs.set(cell, cost);
        *self.counts.entry(cost).or_default() += 1;
        self.counts_by_digits[digits(cost)] += 1;
        if let Some(mut sets) = self.alike_neighbours.take() {
            for direction in Direction::EIGHT {
                let next = self.index.next(cell, direction);
                let is_alike = self.costs().get(next) == cost;
                for (cell, toward) in [(cell, direction), (next, direction.opposite())] {
                    sets[cell] = sets[cell] & !toward.bit() | (u8::from(is_alike) * toward.bit());
                }
            }
            self.alike_neighbours = sets.into();
        }
    }

    /// Makes a wall of an open cell.
    pub fn close(&mut self, cell: usize) {
        let cost = self.costs().get(cell);
        self.counts_by_digits[digits(cost)] -= 1;
        let count = self.counts.entry(cost).or_default();
        *count -= 1;
        if *count == 0 {
            self.counts.remove(&cost);
        }
    }

    /// The costs that open cells have, in order.
    #[inline]
    pub fn distinct_costs(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.counts.keys().copied()
    }

    /// From the cheapest open cell's cost to the dearest's.
    #[inline]
    pub fn cost_range(&self) -> RangeInclusive<u32> {
        let cheapest = self.distinct_costs().next().unwrap_or(1);
        cheapest..=self.distinct_costs().next_back().unwrap_or(1)
    }

    /// The median cost of the open cells, rounded down to a power of two or to 0.
    pub fn typical_cost(&self) -> u32 {
        let half = self.counts_by_digits.iter().sum::<usize>().div_ceil(2);
        let mut counted = 0;
        let digits = self.counts_by_digits.iter().position(|count| {
            counted += count;
            counted >= half
        });
        (1_u64 << digits.unwrap_or(0) >> 1) as u32
    }

    /// For each cell, the directions in which its neighbour costs the same as it does.
    /// Dijkstra's search prunes the most where they do.
    pub fn alike_neighbours(&self) -> &[u8] {
        self.alike_neighbours.get_or_init(|| {
            let costs = self.costs();
            let mut sets = vec![0; self.index.len()];
            for cell in self.index.first_to_last() {
                let is_alike = |to| costs.get(self.index.next(cell, to)) == costs.get(cell);
                sets[cell] = Direction::select(!0, is_alike);
            }
            sets
        })
    }
}

fn digits(cost: u32) -> usize {
    (u32::BITS - cost.leading_zeros()) as usize
}

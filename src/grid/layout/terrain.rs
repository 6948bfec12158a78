//! What each cell costs to enter.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::CellIndex;
use crate::grid::Direction;

/// The cost of every cell. A wall keeps the cost that it will have if it opens.
#[derive(Clone)]
pub(crate) struct Terrain {
    index: CellIndex,
    costs: Storage,
    /// How many open cells have each cost.
    counts: BTreeMap<u32, usize>,
    /// How many open cells have a cost of each number of binary digits.
    counts_by_digits: [usize; 33],
    alike_neighbours: OnceLock<Vec<u8>>,
}

/// Costs are bytes until one does not fit.
#[derive(Clone)]
enum Storage {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
}

/// The cost of each cell, by [`CellIndex`] number.
#[derive(Clone, Copy)]
pub(crate) enum CellCosts<'a> {
    Same(u32),
    Bytes(&'a [u8]),
    Words(&'a [u32]),
}

impl CellCosts<'_> {
    #[inline(always)]
    pub fn get(self, cell: usize) -> u32 {
        match self {
            CellCosts::Same(cost) => cost,
            CellCosts::Bytes(costs) => costs[cell].into(),
            CellCosts::Words(costs) => costs[cell],
        }
    }
}

impl Terrain {
    /// A terrain on which every cell costs 1, and `open` of them are open.
    pub fn new(index: CellIndex, open: usize) -> Terrain {
        let mut counts_by_digits = [0; 33];
        counts_by_digits[digits(1)] = open;
        Terrain {
            index,
            costs: Storage::Bytes(vec![1; index.len()]),
            counts: BTreeMap::from_iter((open > 0).then_some((1, open))),
            counts_by_digits,
            alike_neighbours: OnceLock::new(),
        }
    }

    #[inline]
    pub fn costs(&self) -> CellCosts<'_> {
        match &self.costs {
            Storage::Bytes(costs) => CellCosts::Bytes(costs),
            Storage::Words(costs) => CellCosts::Words(costs),
        }
    }

    /// Opens a wall at a `cost`.
    pub fn open(&mut self, cell: usize, cost: u32) {
        self.store(cell, cost);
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

    fn store(&mut self, cell: usize, cost: u32) {
        match (&mut self.costs, u8::try_from(cost)) {
            (Storage::Words(costs), _) => costs[cell] = cost,
            (Storage::Bytes(costs), Ok(byte)) => costs[cell] = byte,
            (Storage::Bytes(costs), Err(_)) => {
                self.costs = Storage::Words(costs.iter().map(|&byte| byte.into()).collect());
                self.store(cell, cost);
            }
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
        self.alike_neighbours.get_or_init(|| match &self.costs {
            Storage::Bytes(costs) => compare_neighbours(costs, self.index),
            Storage::Words(costs) => compare_neighbours(costs, self.index),
        })
    }
}

fn digits(cost: u32) -> usize {
    (u32::BITS - cost.leading_zeros()) as usize
}

fn compare_neighbours<T: PartialEq>(costs: &[T], index: CellIndex) -> Vec<u8> {
    let mut sets = vec![0; costs.len()];
    let first = index.stride() + 1;
    for direction in Direction::EIGHT {
        let pairs = costs[first..]
            .iter()
            .zip(&costs[index.next(first, direction)..]);
        for (set, (cost, neighbour)) in sets[first..].iter_mut().zip(pairs) {
            *set |= u8::from(cost == neighbour) << direction.index();
        }
    }
    sets
}

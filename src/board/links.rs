//! A board's links, by the numbers of their cells.

use std::collections::BTreeMap;

use super::{Move, Travel, Way};

const CELLS_PER_LIST: usize = 32;

#[derive(Clone, Default)]
pub struct Links {
    /// The cost of each link by its start and its end, and so in reading order.
    pub costs: BTreeMap<(u32, u32), u32>,
    /// For each way of travel, a sorted list for every few cells. Searches look here, since that is
    /// about twice as quick as in the tree.
    lists: [Vec<Vec<Entry>>; 2],
}

#[derive(Clone)]
struct Entry {
    here: u32,
    there: u32,
    cost: u32,
}

impl Links {
    /// Adds or replaces a link, or with `None` removes it.
    pub fn set(&mut self, from: u32, to: u32, cost: Option<u32>) {
        match cost {
            Some(cost) => self.costs.insert((from, to), cost),
            None => self.costs.remove(&(from, to)),
        };
        for travel in [Travel::Forward, Travel::Backward] {
            let [here, there] = travel.as_walked(from, to);
            let lists = &mut self.lists[travel as usize];
            let number = here as usize / CELLS_PER_LIST;
            lists.resize(lists.len().max(number + 1), Vec::new());
            let list = &mut lists[number];
            let old = list.binary_search_by_key(&(here, there), |entry| (entry.here, entry.there));
            let place = old.map_or_else(|at| at..at, |at| at..at + 1);
            list.splice(place, cost.map(|cost| Entry { here, there, cost }));
        }
    }

    /// The links out of a cell or, backward, into it, in reading order.
    #[inline]
    pub fn at(&self, cell: usize, travel: Travel) -> impl Iterator<Item = Move> {
        let list = self.lists[travel as usize].get(cell / CELLS_PER_LIST);
        let list = list.map_or(&[][..], Vec::as_slice);
        let rest = &list[list.partition_point(|entry| (entry.here as usize) < cell)..];
        rest.iter()
            .take_while(move |entry| entry.here as usize == cell)
            .map(|entry| Move {
                to: entry.there as usize,
                way: Way::Link { cost: entry.cost },
            })
    }
}

//! A board's links, by the numbers of their cells.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Move, Travel, Way};
use crate::geometry::{CellIndex, Pos};

const CELLS_PER_GROUP: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    /// Its cost for each four-way step between its ends, rounded down. Links sort by this. One is
    /// no short cut across ground that is as cheap as its rate.
    pub rate: u32,
    pub from: u32,
    pub to: u32,
    pub cost: u32,
}

#[derive(Clone)]
pub struct Links {
    pub by_rate: BTreeSet<Link>,
    /// How many cost 0.
    pub free: usize,
    /// Every edit makes a new one, and a copy shares it. So links that share one are the same.
    pub stamp: Option<Arc<()>>,
    /// For each way of travel and every few cells, the costs by near end and far end. A search
    /// finds a link about twice as quickly in such a small tree as in one that has them all.
    groups: [Vec<BTreeMap<(u32, u32), u32>>; 2],
}

impl Links {
    pub const fn new() -> Links {
        Links {
            by_rate: BTreeSet::new(),
            free: 0,
            stamp: None,
            groups: [Vec::new(), Vec::new()],
        }
    }

    /// Adds or replaces the link between two different cells, or with `None` removes it.
    pub fn set(&mut self, index: CellIndex, from: Pos, to: Pos, cost: Option<u32>) {
        let length = from.manhattan(to) as u32;
        let [from, to] = [from, to].map(|pos| index.cell(pos) as u32);
        let link = |cost| Link {
            rate: cost / length,
            from,
            to,
            cost,
        };
        if let Some(old) = self.get(from as usize, to as usize) {
            self.by_rate.remove(&link(old));
            self.free -= usize::from(old == 0);
        }
        self.stamp = Some(Arc::new(()));
        self.by_rate.extend(cost.map(link));
        self.free += usize::from(cost == Some(0));
        for travel in [Travel::Forward, Travel::Backward] {
            let [here, there] = travel.as_walked(from, to);
            let groups = &mut self.groups[travel as usize];
            let number = here as usize / CELLS_PER_GROUP;
            groups.resize(groups.len().max(number + 1), BTreeMap::new());
            match cost {
                Some(cost) => groups[number].insert((here, there), cost),
                None => groups[number].remove(&(here, there)),
            };
        }
    }

    /// The links that only one of the two has, at that cost.
    pub fn differences<'a>(&'a self, other: &'a Links) -> impl Iterator<Item = Link> {
        let [stamp, other_stamp] = [self, other].map(|links| links.stamp.as_ref().map(Arc::as_ptr));
        let changed =
            (stamp != other_stamp).then(|| self.by_rate.symmetric_difference(&other.by_rate));
        changed.into_iter().flatten().copied()
    }

    pub fn get(&self, from: usize, to: usize) -> Option<u32> {
        let group = self.groups[Travel::Forward as usize].get(from / CELLS_PER_GROUP)?;
        group.get(&(from as u32, to as u32)).copied()
    }

    /// Every link's two ends and its cost, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (&(u32, u32), &u32)> + Clone {
        self.groups[Travel::Forward as usize].iter().flatten()
    }

    /// The links out of a cell or, backward, into it, in reading order.
    #[inline]
    pub fn at(&self, cell: usize, travel: Travel) -> impl Iterator<Item = Move> {
        static NONE: BTreeMap<(u32, u32), u32> = BTreeMap::new();
        let group = self.groups[travel as usize].get(cell / CELLS_PER_GROUP);
        group
            .unwrap_or(&NONE)
            .range((cell as u32, 0)..)
            .take_while(move |((here, _), _)| *here as usize == cell)
            .map(|(&(_, there), &cost)| Move {
                to: there as usize,
                way: Way::Link { cost },
            })
    }
}

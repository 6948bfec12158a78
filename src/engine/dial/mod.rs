//! Dial's algorithm, for integer costs that are paid on entering a cell.
//!
//! Cells wait in a bucket for each total, and the buckets are taken in order. Here the cells of
//! bucket 4 are being expanded, and an unseen neighbour that costs 3 goes into bucket 7:
//!
//! ```text
//! total    4      5    6    7
//! cells    a b    c         d ← 4 + 3
//! ```
//!
//! **Why it is exact.** Every move into a cell pays the same, so the neighbour that is expanded
//! first makes the best offer. There is nothing to compare, and only a seed can be queued twice. Where all
//! cells cost the same, this is breadth-first search.
//!
//! A search backward from goals pays for the cell that it leaves instead. A new cell then gets the
//! present total, and waits out its own price in the queue before it is expanded.
//!
//! **Time.** Constant time for each cell reached.

mod unseen;

use super::queue::Buckets;
use super::spread::{Ending, Spread};
use super::{Targets, Walker};
use crate::geometry::{CellIndex, CellSet};
use crate::labels::{CostTable, Flow, Ground, Seed, Style, Writer};
use crate::rules::{Cost, ONE};
use unseen::Marks;

/// The engine's scratch.
#[derive(Default)]
pub struct Dial {
    queue: Buckets<u32>,
    marks: Marks,
    unseen: Vec<u32>,
}

impl Dial {
    pub fn spread(
        &mut self,
        table: &mut CostTable,
        walker: &Walker<'_>,
        mut spread: Spread<'_, '_, '_>,
    ) -> Ending {
        let index = walker.board.cell_index();
        table.reset(index, Style::Costs);
        // The queue finds another place for the few cells that are too dear for its ring.
        let ring = walker.dearest.min(4 * walker.typical_price()) as usize + 1;
        self.queue.reset_with_ring(0, ring.next_power_of_two());
        let mut finder = self.marks.begin(walker);
        let ground = walker.ground();
        let bytes = walker.prices_as_bytes();
        let mut search = Search {
            table: table.writer(),
            queue: &mut self.queue,
            index,
            ground,
            flow: spread.flow,
            dearest: walker.dearest.into(),
            limit: walker.max_cost().floor().into(),
            of_interest: Cost::MAX,
            met_limit: false,
        };
        let mut seeds = spread.seeds.iter().peekable();
        loop {
            while let Some(&seed) = seeds.next_if(|seed| search.has_got_to(seed.cost)) {
                finder.mark(seed.cell);
                search.plant(seed);
            }
            let Some(total) = search.queue.lowest() else {
                break;
            };
            if Cost(total * ONE) > search.of_interest {
                break;
            }
            if let Some(targets) = &mut spread.targets {
                search.report(targets, Cost(total * ONE));
            }
            let cells = search.queue.items();
            let unseen = finder.neighbours_of(cells, &mut self.unseen);
            cells.clear();
            match bytes {
                Some(bytes) => search.write_and_queue(unseen, total, |cell| bytes[cell].into()),
                None if ground.is_uniform => {
                    search.write_and_queue(unseen, total, |_| ground.cheapest.into())
                }
                None => search.write_and_queue(unseen, total, |cell| ground.price(cell).into()),
            }
        }
        let met_limit = search.met_limit;
        drop(search);
        self.marks.clean(table);
        Ending { met_limit }
    }
}

struct Search<'a> {
    table: Writer<'a>,
    queue: &'a mut Buckets<u32>,
    index: CellIndex,
    ground: Ground<'a>,
    flow: Flow,
    dearest: u64,
    limit: u64,
    /// The targets have no use for a greater cost.
    of_interest: Cost,
    met_limit: bool,
}

impl Search<'_> {
    /// Whether nothing cheaper than `cost` is left to expand. A seed joins the search only then.
    fn has_got_to(&self, cost: Cost) -> bool {
        self.queue
            .peek()
            .is_none_or(|lowest| cost.0 / ONE <= lowest)
    }

    fn plant(&mut self, Seed { cell, cost }: Seed) {
        let wait = match self.flow {
            Flow::FromSources => 0,
            Flow::ToGoals => self.ground.price(cell),
        };
        let due = cost.0 / ONE + u64::from(wait);
        if self.table.improve(cell, cost.0) {
            if due <= self.limit {
                self.queue.push(due, cell as u32);
            } else {
                self.met_limit = true;
            }
        }
    }

    /// Reports the targets in the current bucket, which has this `cost`, and takes out dead ends.
    fn report(&mut self, targets: &mut Targets<'_, '_>, cost: Cost) {
        let bucket = self.queue.items();
        // It is enough to look through the targets or the bucket, whichever is shorter.
        let candidates = match targets.cells.map(CellSet::members) {
            Some(listed) if listed.len() < bucket.len() => listed,
            _ => bucket,
        };
        for cell in candidates.iter().map(|&cell| cell as usize) {
            if targets.includes(cell) && self.table.cost(cell) == cost.0 {
                let of_interest = (targets.report)(self.index.pos(cell), cost);
                self.of_interest = self.of_interest.min(of_interest);
            }
        }
        // Only the start costs nothing.
        if targets.are_dead_ends && cost > Cost::ZERO {
            bucket.retain(|&cell| !targets.includes(cell as usize));
        }
    }

    /// Writes the costs of some new `cells`, whose neighbours have this `total`, and queues them.
    #[inline(never)]
    fn write_and_queue(&mut self, mut cells: &mut [u32], total: u64, price: impl Fn(usize) -> u64) {
        let due = |cell: u32| total + price(cell as usize);
        let mut table = self.table.reborrow();
        if self.flow == Flow::ToGoals {
            table.insert_all(cells, |_| total * ONE);
        }
        if total + self.dearest > self.limit {
            let all = cells.len();
            cells = keep_only(cells, |cell| due(cell) <= self.limit);
            self.met_limit |= cells.len() < all;
        }
        if self.flow == Flow::FromSources {
            table.insert_all(cells, |cell| due(cell) * ONE);
        }
        self.queue
            .push_all(cells.iter().map(|cell| (due(*cell), cell)));
    }
}

/// `Vec::retain`, for a slice.
fn keep_only(cells: &mut [u32], is_kept: impl Fn(u32) -> bool) -> &mut [u32] {
    let mut kept = 0;
    for at in 0..cells.len() {
        let cell = cells[at];
        cells[kept] = cell;
        kept += usize::from(is_kept(cell));
    }
    &mut cells[..kept]
}

//! First touch on terrain, with a bucket for each whole cost.
//!
//! Forward, a cell is labelled and queued at the present cost plus its own. Backward from
//! goals, a move pays for the cell that the search leaves. A cell is then labelled with the
//! present cost, and waits in the queue for its own cost before it touches its neighbours.

use super::{Toucher, plant, report};
use crate::answer::{CostTable, Encoding, Flow};
use crate::engine::question::Outcome;
use crate::engine::queue::Buckets;
use crate::engine::{GaveUp, Seed, Targets, Tuning, Walker};
use crate::grid::Moves;
use crate::grid::layout::EntryCosts;

/// Labels every cell within the limit. All costs are whole and none is 0. It gives up if a
/// total is too great for a narrow label. There are targets only in a search forward.
pub fn spread(
    table: &mut CostTable,
    queue: &mut Buckets<u32>,
    walker: &Walker<'_>,
    tuning: &Tuning,
    (mut seeds, flow): (&[Seed], Flow),
    mut targets: Option<&mut Targets<'_>>,
) -> Result<Outcome, GaveUp> {
    if seeds
        .last()
        .is_some_and(|seed| seed.cost >= tuning.greatest_narrow_cost)
    {
        return Err(GaveUp);
    }
    let encoding = if flow == Flow::FromSources {
        Encoding::PayOnEntry
    } else {
        Encoding::PayOnExit
    };
    let (index, toucher) = (
        walker.board.cell_index(),
        Toucher::new(table, walker, encoding),
    );
    queue.reset(0);
    let mut search = Search {
        table,
        queue,
        costs: walker.entry_costs(),
        bytes: walker.byte_costs(),
        cheapest: walker.cheapest,
        dearest: walker.dearest,
        limit: walker.budget().floor().into(),
        overflowed: false,
    };
    loop {
        seeds = search.plant_next(seeds, flow);
        let Some(cost) = search.queue.lowest() else {
            break;
        };
        if cost >= tuning.greatest_narrow_cost.into() {
            return Err(GaveUp);
        }
        let (table, cells) = (&mut *search.table, search.queue.items());
        let dead_ends = match &mut targets {
            Some(targets) => report(targets, index, &mut table.narrow, cells, cost as u32),
            None => Some(0),
        };
        let Some(dead_ends) = dead_ends else {
            record_moves(table, walker);
            return Ok(Outcome {
                overflowed: search.overflowed,
                ..Outcome::default()
            });
        };
        let first = table.count;
        table.count += toucher.touch(
            &mut table.touched,
            &cells[dead_ends..],
            &mut table.reached[first..],
        );
        cells.clear();
        match flow {
            Flow::FromSources => search.pay_on_entry(first, cost),
            Flow::ToGoals => search.pay_on_exit(first, cost),
        }
    }
    record_moves(search.table, walker);
    Ok(Outcome {
        cost: None,
        overflowed: search.overflowed,
        field_is_whole: true,
    })
}

struct Search<'a> {
    table: &'a mut CostTable,
    queue: &'a mut Buckets<u32>,
    costs: EntryCosts<'a>,
    /// The same costs, if they are quicker to read as bytes.
    bytes: Option<&'a [u8]>,
    cheapest: u32,
    dearest: u32,
    limit: u64,
    overflowed: bool,
}

impl Search<'_> {
    /// Plants the seeds whose time has come, and gives the rest.
    #[inline]
    fn plant_next<'s>(&mut self, mut seeds: &'s [Seed], flow: Flow) -> &'s [Seed] {
        while let [seed, rest @ ..] = seeds {
            let cost = u64::from(seed.cost.floor());
            if self.queue.peek().is_some_and(|lowest| lowest < cost) {
                break;
            }
            if plant(self.table, *seed) {
                match flow {
                    Flow::FromSources => self.queue.push(cost, seed.cell as u32),
                    Flow::ToGoals => self.queue_exit(seed.cell as u32, cost),
                }
            }
            seeds = rest;
        }
        seeds
    }

    /// Adds each cell's own cost to the cells listed from `first` on, and queues them.
    #[inline(never)]
    fn pay_on_entry(&mut self, first: usize, cost: u64) {
        let (labels, fresh) = (
            &mut self.table.narrow[..],
            &mut self.table.reached[first..self.table.count],
        );
        let (costs, cheapest, mut kept) = (self.costs, self.cheapest, fresh.len());
        let total = |cell: u32| cost + u64::from(costs.get(cell as usize).max(cheapest));
        if cost + u64::from(self.dearest) > self.limit {
            kept = 0;
            for place in 0..fresh.len() {
                let cell = fresh[place];
                fresh[kept] = cell;
                kept += usize::from(total(cell) <= self.limit);
            }
            self.overflowed |= kept < fresh.len();
            self.table.count = first + kept;
        }
        let mut pay = |cell: u32, total: u64| {
            labels[cell as usize] = (total + 1).min(u32::MAX.into()) as u32;
            (total, cell)
        };
        match self.bytes {
            Some(bytes) => self.queue.push_all(
                fresh[..kept]
                    .iter()
                    .map(|&cell| pay(cell, cost + u64::from(bytes[cell as usize]))),
            ),
            None => self
                .queue
                .push_all(fresh[..kept].iter().map(|&cell| pay(cell, total(cell)))),
        }
    }

    #[inline]
    fn pay_on_exit(&mut self, first: usize, cost: u64) {
        for place in first..self.table.count {
            let cell = self.table.reached[place];
            self.table.narrow[cell as usize] = cost as u32 + 1;
            self.queue_exit(cell, cost);
        }
    }

    #[inline(always)]
    fn queue_exit(&mut self, cell: u32, cost: u64) {
        let total = cost + u64::from(self.costs.get(cell as usize).max(self.cheapest));
        let is_within_limit = total <= self.limit;
        self.table.onward[cell as usize] = if is_within_limit {
            (total as u32).saturating_add(1)
        } else {
            0
        };
        if is_within_limit {
            self.queue.push(total, cell);
        }
    }
}

/// A dear cell beside a diagonal may be open and yet not reached, so the labels alone do not
/// tell which diagonals are legal.
fn record_moves(table: &mut CostTable, walker: &Walker<'_>) {
    if walker.moves != Moves::Four {
        let (allowed, open) = (walker.moves.table(), walker.board.neighbour_sets());
        for &cell in &table.reached[..table.count] {
            table.directions[cell as usize] = allowed[usize::from(open[cell as usize])];
        }
    }
}

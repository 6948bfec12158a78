//! Dijkstra's algorithm, for any rules. Given an estimate of what is left, it is A*.
//!
//! A cell waits in the queue under its *key*: its cost, plus the estimate if there is one. The
//! queue is a row of buckets, each for a range of keys, and a bucket is not sorted:
//!
//! ```text
//! keys     4 to 5          5 to 6    6 to 7
//! cells    4.8  4.0  4.4   5.2       6.4  6.0
//! ```
//!
//! **Why it is exact.** A cell that is improved is queued again, even if it has been expanded,
//! and the search ends only when no key is low enough to matter. So the order within a bucket
//! changes only how much work is repeated. None is, while no move is cheaper than a bucket is
//! wide, and [`width`] keeps it low in any case.
//!
//! **Time.** About constant time for each cell reached. Two things keep that small. [`pruning`]
//! leaves out most moves. And cells are expanded a [`batch`] at a time, by short loops that
//! seldom branch, so that the processor can work on many at once.

mod batch;
mod pruning;
mod width;

use super::queue::Buckets;
use super::spread::{Ending, Spread};
use super::{Estimate, Pricing, Targets, Walker};
use crate::geometry::{CellIndex, Direction};
use crate::labels::{CostTable, Flow, Ground, Seed, Style, Writer};
use crate::rules::Cost;
use batch::{BATCH, Batch, MOST_MOVES};
use pruning::{FROM_NOWHERE, Pruning};
use width::BucketWidth;

/// A* takes only the newest few cells of a bucket, which are those nearest the goal. Taking more
/// would waste work where many paths are equally good.
const NEWEST_FEW: usize = 24;

/// A cell in the queue. If the table has a lower cost for it by now, this visit is stale.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    cost: u64,
    cell: u32,
    /// The index of the direction that it was entered in, or [`FROM_NOWHERE`].
    arrival: u32,
}

impl Visit {
    fn new(cell: usize, cost: u64, arrival: usize) -> Visit {
        Visit {
            cost,
            cell: cell as u32,
            arrival: arrival as u32,
        }
    }

    fn cell(self) -> usize {
        self.cell as usize
    }
}

/// The engine's scratch.
#[derive(Default)]
pub struct Dijkstra {
    queue: Buckets<Visit>,
    taken: Vec<Visit>,
    batch: Option<Box<Batch>>,
}

impl Dijkstra {
    pub fn spread(
        &mut self,
        table: &mut CostTable,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
    ) -> Ending {
        let has_parents = walker.pricing == Pricing::Arbitrary;
        let has_dead_ends = spread
            .targets
            .as_ref()
            .is_some_and(|targets| targets.are_dead_ends);
        let index = walker.board.cell_index();
        table.reset(
            index,
            if has_parents {
                Style::WithParents
            } else {
                Style::Costs
            },
        );
        self.queue.reset(0);
        let ground = walker.ground();
        // A* finds many cells with much the same key, so its buckets fill even if they are narrow.
        let first_width = match spread.estimate {
            Some(_) => walker.cheapest,
            None => walker.typical_price(),
        };
        let mut search = Search {
            table: table.writer(),
            queue: &mut self.queue,
            batch: self.batch.get_or_insert_with(Batch::boxed),
            walker,
            index,
            ground,
            bytes: walker.prices_as_bytes(),
            offsets: Direction::EIGHT.map(|direction| index.offset(direction)),
            lengths: Direction::EIGHT.map(|direction| ground.move_cost(1, direction)),
            pruning: (!has_parents && !has_dead_ends).then(|| Pruning::new(walker)),
            flow: spread.flow,
            keeps_ties: spread.keeps_ties,
            estimate: spread.estimate,
            width: BucketWidth::new(first_width),
            greatest_key: walker.limit.map_or(u64::MAX, |limit| limit.0),
            met_limit: false,
        };
        spread.seeds.iter().for_each(|&seed| search.plant(seed));
        search.run(spread.targets, &mut self.taken);
        Ending {
            met_limit: search.met_limit,
        }
    }
}

struct Search<'a> {
    table: Writer<'a>,
    queue: &'a mut Buckets<Visit>,
    batch: &'a mut Batch,
    walker: &'a Walker<'a>,
    index: CellIndex,
    ground: Ground<'a>,
    /// The same prices, if they are bytes.
    bytes: Option<&'a [u8]>,
    /// By direction, what a move adds to a cell's number, and how long it is.
    offsets: [isize; 8],
    lengths: [u64; 8],
    /// Pruning counts on other ways round a cell, which a closure or a dead end may bar.
    pruning: Option<Pruning<'a>>,
    flow: Flow,
    keeps_ties: bool,
    estimate: Option<&'a Estimate<'a>>,
    width: BucketWidth,
    /// No cell with a greater key is of use.
    greatest_key: u64,
    met_limit: bool,
}

impl Search<'_> {
    fn plant(&mut self, Seed { cell, cost }: Seed) {
        if self.table.improve(cell, cost.0) {
            self.batch.offers[0] = Visit::new(cell, cost.0, FROM_NOWHERE);
            self.queue_offers(1);
        }
    }

    fn run(&mut self, mut targets: Option<Targets<'_, '_>>, taken: &mut Vec<Visit>) {
        // Among free moves the oldest go first, so that a path does not wander.
        let most_taken = match self.estimate {
            Some(_) if self.walker.cheapest > 0 => NEWEST_FEW,
            _ => usize::MAX,
        };
        while let Some(bucket) = self.queue.lowest() {
            let lowest_key = self.width.lowest_key(bucket);
            if lowest_key > self.greatest_key {
                break;
            }
            if self.width.review(lowest_key, self.table.count()) {
                self.refill_queue(lowest_key, taken);
                continue;
            }
            let waiting = self.queue.items();
            let first = waiting.len().saturating_sub(most_taken);
            taken.clear();
            taken.extend_from_slice(&waiting[first..]);
            waiting.truncate(first);
            if let Some(targets) = &mut targets
                && self.report(targets, taken).is_none()
            {
                break;
            }
            for visits in taken.chunks(BATCH) {
                let improved = self.expand(visits);
                self.queue_offers(improved);
            }
        }
    }

    /// Sorts the waiting cells into buckets of a new width.
    #[cold]
    fn refill_queue(&mut self, lowest_key: u64, waiting: &mut Vec<Visit>) {
        waiting.clear();
        while self.queue.lowest().is_some() {
            waiting.append(self.queue.items());
        }
        self.queue.reset(self.width.bucket(lowest_key));
        for visits in waiting.chunks(MOST_MOVES) {
            self.batch.offers[..visits.len()].copy_from_slice(visits);
            self.queue_offers(visits.len());
        }
    }

    /// Reports the targets among some `visits`, and takes out the dead ends. Gives `None` if
    /// nothing is left to find.
    fn report(&mut self, targets: &mut Targets<'_, '_>, visits: &mut Vec<Visit>) -> Option<()> {
        for visit in visits.iter() {
            let cell = visit.cell();
            if targets.includes(cell) && self.table.cost(cell) == visit.cost {
                let of_interest = (targets.report)(self.index.pos(cell), Cost(visit.cost));
                // A* wants one cheapest goal, so it has no use for a tie.
                let greatest = of_interest.0.checked_sub(self.estimate.is_some().into())?;
                self.greatest_key = self.greatest_key.min(greatest);
            }
        }
        if targets.are_dead_ends {
            visits.retain(|visit| {
                visit.arrival as usize == FROM_NOWHERE || !targets.includes(visit.cell())
            });
        }
        Some(())
    }

    /// Queues the first `count` of the batch's offers.
    #[inline(never)]
    fn queue_offers(&mut self, count: usize) {
        let improved = self.batch.offers[..count].iter();
        let width = self.width;
        let Some(estimate) = self.estimate else {
            return self
                .queue
                .push_all(improved.map(|visit| (width.bucket(visit.cost), visit)));
        };
        estimate.prefetch(improved.clone().map(|visit| visit.cell()));
        self.queue.push_all(improved.map(
            #[inline(always)]
            |visit| {
                let key = visit.cost.saturating_add(estimate.at(visit.cell()));
                (width.bucket(key), visit)
            },
        ));
    }
}

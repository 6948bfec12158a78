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
//! seldom branch, so that the processor can work on many at once. Where too few wait for that, as
//! in a [`corridor`], they are expanded one at a time.

mod batch;
mod corridor;
mod pruning;
mod width;

use super::queue::Buckets;
use super::spread::{Ending, Spread};
use super::{Estimate, Meter, Pricing, Targets, UNIT, Walker};
use crate::board::MoveTable;
use crate::geometry::Direction;
use crate::labels::{Labels, Offer, Style, UNREACHED, Writer};
use crate::rules::{Cost, ONE};
use batch::{BATCH, Batch, MOST_MOVES};
use pruning::{FROM_NOWHERE, Pruning};
use width::BucketWidth;

/// A* takes only the newest few cells of a bucket, which are those nearest the goal. Taking more
/// would waste work where many paths are equally good.
const NEWEST_FEW: usize = 24;
/// Where most cells are the cheapest, A* may well go straight to its goal. So it takes the newest cell
/// alone, until it has reached this many for each step that it is sure to need.
const CELLS_PER_STEP: usize = 8;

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

    #[inline(always)]
    fn key(self, estimate: &Estimate<'_>) -> u64 {
        self.cost.saturating_add(estimate.at(self.cell()))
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
        labels: &mut Labels,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        meter: &mut Meter<'_>,
    ) -> Ending {
        let has_parents = walker.pricing == Pricing::Arbitrary;
        let has_dead_ends = spread
            .targets
            .as_ref()
            .and_then(Targets::dead_ends)
            .is_some();
        let moves = walker.move_table(spread.travel);
        labels.reset(
            moves.index,
            if has_parents {
                Style::WithParents
            } else {
                Style::Costs
            },
        );
        self.queue.reset(0);
        // A* finds many cells with much the same key, so its buckets fill even if they are narrow.
        // An octile step that strays adds over half a price to the key, and so leaves the bucket.
        let first_width = match spread.estimate {
            Some(_) => {
                (u64::from(walker.prices.cheapest.max(1)) * ONE) >> u32::from(walker.is_octile)
            }
            None => u64::from(walker.typical_price().max(1)) * ONE,
        };
        let may_prune = !has_parents && !has_dead_ends;
        let mut search = Search {
            labels: labels.writer(),
            queue: &mut self.queue,
            batch: self.batch.get_or_insert_with(Batch::boxed),
            walker,
            moves,
            offsets: Direction::EIGHT.map(|direction| moves.index.offset(direction)),
            pruning: may_prune.then(|| Pruning::new(walker, moves.steps)),
            has_parents,
            keeps_ties: spread.keeps_ties,
            estimate: spread.estimate,
            width: BucketWidth::new(first_width),
            greatest_key: walker.limit.map_or(u64::MAX, |limit| limit.0),
            met_limit: false,
        };
        spread.seeds.iter().for_each(|&seed| search.accept(seed));
        search.run(spread.targets, &mut self.taken, meter);
        Ending {
            met_limit: search.met_limit,
        }
    }
}

struct Search<'a> {
    labels: Writer<'a>,
    queue: &'a mut Buckets<Visit>,
    batch: &'a mut Batch,
    walker: &'a Walker<'a>,
    moves: MoveTable<'a>,
    /// By direction, what a step adds to a cell's number.
    offsets: [isize; 8],
    /// Pruning counts on other ways round a cell, which a closure or a dead end may bar.
    pruning: Option<Pruning<'a>>,
    has_parents: bool,
    keeps_ties: bool,
    estimate: Option<&'a Estimate<'a>>,
    width: BucketWidth,
    /// No cell with a greater key is of use.
    greatest_key: u64,
    met_limit: bool,
}

impl Search<'_> {
    /// Writes and queues a seed or the end of a far move, unless its cell is as cheap already.
    fn accept(&mut self, offer: Offer) {
        if offer.cost > self.walker.max_cost().0 {
            self.met_limit |= self.labels.cost(offer.cell) == UNREACHED;
        } else if self.labels.accept(offer, self.keeps_ties) {
            self.batch.offers[0] = Visit::new(offer.cell, offer.cost, FROM_NOWHERE);
            self.queue_offers(1);
        }
    }

    /// Gives `None` when it ends, for whatever reason: the labels hold what it found.
    fn run(
        &mut self,
        mut targets: Option<Targets<'_, '_>>,
        taken: &mut Vec<Visit>,
        meter: &mut Meter<'_>,
    ) -> Option<()> {
        let cheapest = self.walker.prices.cheapest;
        // Among free moves the oldest go first, so that a path does not wander.
        let is_aimed = self.estimate.is_some() && cheapest > 0;
        let mut cells_on_course = 0;
        if is_aimed && self.walker.typical_price() == cheapest {
            let least_steps =
                self.width.lowest_key(self.queue.lowest()?) / ONE / u64::from(cheapest);
            cells_on_course = CELLS_PER_STEP.saturating_mul(least_steps as usize);
        }
        loop {
            let bucket = self.queue.lowest()?;
            let lowest_key = self.width.lowest_key(bucket);
            if lowest_key > self.greatest_key {
                return None;
            }
            if self.width.review(lowest_key, self.labels.count()) {
                self.refill_queue(lowest_key, taken);
                continue;
            }
            let waiting = self.queue.items();
            let most = match is_aimed {
                true if self.labels.count() < cells_on_course => 1,
                true => NEWEST_FEW,
                false => usize::MAX,
            };
            let first = waiting.len().saturating_sub(most);
            taken.clear();
            taken.extend_from_slice(&waiting[first..]);
            waiting.truncate(first);
            if let Some(estimate) = self.estimate
                && bucket == self.width.bucket(self.greatest_key)
            {
                taken.retain(|visit| visit.key(estimate) <= self.greatest_key);
            }
            if let Some(targets) = &mut targets {
                self.report(targets, taken)?;
            }
            for visits in taken.chunks(BATCH) {
                if visits.len() <= corridor::FEW {
                    for &visit in visits {
                        meter.spend(UNIT)?;
                        meter.spend(UNIT * self.follow(visit, targets.as_ref()))?;
                    }
                } else {
                    meter.spend(UNIT * visits.len())?;
                    let improved = self.expand(visits);
                    self.queue_offers(improved);
                }
                if self.moves.has_far_moves() {
                    self.make_far_moves(visits);
                }
            }
        }
    }

    fn make_far_moves(&mut self, visits: &[Visit]) {
        let Search { moves, walker, .. } = *self;
        for visit in visits
            .iter()
            .filter(|visit| moves.has_far_moves_at(visit.cell()))
        {
            if self.labels.cost(visit.cell()) == visit.cost {
                moves.each_far_move(visit.cell(), &mut |next| {
                    let offer = walker.offer(visit.cell(), visit.cost, next, moves.travel);
                    offer.into_iter().for_each(|offer| self.accept(offer));
                });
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
            if targets.includes(cell) && self.labels.cost(cell) == visit.cost {
                let of_interest = (targets.report)(self.moves.index.pos(cell), Cost(visit.cost));
                let greatest = match self.estimate {
                    // A* wants one cheapest goal, so it has use only for a strictly lower cost.
                    Some(_) => of_interest.0.checked_sub(1)?,
                    None => of_interest.0,
                };
                self.greatest_key = self.greatest_key.min(greatest);
            }
        }
        if let Some(dead_ends) = targets.dead_ends() {
            visits.retain(|visit| !dead_ends.contains(visit.cell()));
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
        let estimates = &mut self.batch.estimates[..count];
        estimate.fill(improved.clone().map(|visit| visit.cell()), estimates);
        // An estimate may fall by more than a move costs. The parent's key is a bound all the same.
        let current = self.queue.current();
        self.queue
            .push_all(improved.zip(estimates).map(|(visit, left)| {
                (
                    width.bucket(visit.cost.saturating_add(*left)).max(current),
                    visit,
                )
            }));
    }
}

//! One search: the loop over batches, and the steps that do not depend on prices.

use std::marker::PhantomData;

use super::batch::{BATCH, Batch, Offer};
use super::closure::Closure;
use super::compass::Compass;
use crate::answer::{CostTable, Flow, Label};
use crate::engine::estimate::Estimate;
use crate::engine::question::Outcome;
use crate::engine::queue::Buckets;
use crate::engine::{GaveUp, Seed, Targets, Verdict, Walker};
use crate::rules::{Cost, ONE};

/// An aimed search takes the newest few cells of a bucket, which are those nearest the
/// goal. A wider batch would waste work where many paths are equally good.
const AIMED_BATCH: usize = 24;
/// Buckets that prove too wide are narrowed by this power of two.
const NARROWING_BITS: u32 = 5;

/// What the loops of one batch hand to each other.
pub struct Lists {
    cells: [u32; BATCH],
    offers: [Offer; 8 * BATCH],
    /// The cells to queue, with their costs, and then with their estimates added.
    improved: [(u64, u32); 8 * BATCH],
}

impl Default for Lists {
    fn default() -> Lists {
        Lists {
            cells: [0; BATCH],
            offers: [Offer::default(); 8 * BATCH],
            improved: [(0, 0); 8 * BATCH],
        }
    }
}

pub enum Purpose<'a, 'report> {
    Field(Flow),
    Targets(&'a mut Targets<'report>),
    /// Only the cheapest target is sure to be reported, and only if it costs no more than `bound`.
    Aimed {
        targets: &'a mut Targets<'report>,
        estimate: &'a Estimate<'a>,
        bound: u64,
    },
}

pub struct Search<'a, 'report, L> {
    table: &'a mut CostTable,
    queue: &'a mut Buckets<u32>,
    lists: &'a mut Lists,
    walker: &'a Walker<'a>,
    flow: Flow,
    targets: Option<&'a mut Targets<'report>>,
    estimate: Option<&'a Estimate<'a>>,
    /// The width of a bucket, as a power of two.
    bucket_bits: u32,
    /// How many of the oldest cells of the current bucket have been taken.
    taken: usize,
    /// No cell is of use whose *key*, its cost plus its estimate, is greater.
    bound: u64,
    /// Whether a target has set the bound.
    is_finishing: bool,
    overflowed: bool,
    label: PhantomData<L>,
}

impl<'a, 'report, L: Label> Search<'a, 'report, L> {
    pub fn new(
        table: &'a mut CostTable,
        queue: &'a mut Buckets<u32>,
        lists: &'a mut Lists,
        walker: &'a Walker<'a>,
        purpose: Purpose<'a, 'report>,
    ) -> Search<'a, 'report, L> {
        table.reset(walker.board.cell_index(), walker.moves, L::ENCODING);
        queue.reset(0);
        let (flow, targets, estimate, bound) = match purpose {
            Purpose::Field(flow) => (flow, None, None, u64::MAX),
            Purpose::Targets(targets) => (Flow::FromSources, Some(targets), None, u64::MAX),
            Purpose::Aimed {
                targets,
                estimate,
                bound,
            } => (Flow::FromSources, Some(targets), Some(estimate), bound),
        };
        let bucket_bits = (u64::from(walker.cheapest.max(1)) * ONE).ilog2();
        Search {
            table,
            queue,
            lists,
            walker,
            flow,
            targets,
            estimate,
            bucket_bits,
            taken: 0,
            bound,
            is_finishing: false,
            overflowed: false,
            label: PhantomData,
        }
    }

    /// Searches from seeds that are in order of cost. It gives up if it needs a cost that is within
    /// the limit but above the `greatest`.
    pub fn run(mut self, seeds: &[Seed], greatest: Cost) -> Result<Outcome, GaveUp> {
        if seeds.last().is_some_and(|seed| seed.cost > greatest) {
            return Err(GaveUp);
        }
        seeds.iter().for_each(|&seed| self.plant(seed));
        let (compass, budget) = (Compass::new(self.walker), self.walker.budget());
        let mut expansions = 0;
        while let Some(bucket) = self.queue.lowest() {
            if bucket << self.bucket_bits > self.bound {
                self.overflowed = true;
                break;
            }
            if expansions > 2 * self.table.count + BATCH && self.bucket_bits > 0 {
                self.narrow_buckets(bucket);
                expansions = 0;
                continue;
            }
            let taken = self.take_batch();
            let count = self.report_targets(taken);
            expansions += count;
            let is_low =
                (bucket + 1).saturating_mul(1 << self.bucket_bits) < L::GREATEST_COST.0 / 2;
            let offers = self.relax(count, compass.as_ref(), is_low);
            let improved = self.take_offers(offers, budget.min(greatest));
            self.queue_improved(improved);
        }
        // What was dropped is of no use if a target has brought the bound below it.
        if self.overflowed && greatest < budget && self.bound > greatest.0 {
            return Err(GaveUp);
        }
        self.table
            .mark_sources(seeds.iter().map(|seed| (seed.cell, seed.cost)));
        Ok(Outcome {
            cost: None,
            overflowed: self.overflowed,
            field_is_whole: self.bound == u64::MAX,
        })
    }

    fn key(&self, cell: usize) -> u64 {
        self.table
            .cost(cell)
            .0
            .saturating_add(self.estimate.map_or(0, |estimate| estimate.at(cell)))
    }

    fn plant(&mut self, Seed { cell, cost }: Seed) {
        if self.table.slot(cell).is_none() {
            L::offer(
                &mut L::all(self.table),
                cell,
                L::new(cost),
                !0,
                L::default(),
            );
            self.table.list(cell);
            self.queue
                .push(self.key(cell) >> self.bucket_bits, cell as u32);
        }
    }

    /// Queues the waiting cells again in narrower buckets. That is for a search whose cells keep
    /// improving each other within one, as happens where dear cells differ by little.
    #[cold]
    fn narrow_buckets(&mut self, bucket: u64) {
        let lowest_key = bucket << self.bucket_bits;
        (self.bucket_bits, self.taken) = (self.bucket_bits.saturating_sub(NARROWING_BITS), 0);
        self.queue.reset(lowest_key >> self.bucket_bits);
        for place in 0..self.table.count {
            let cell = self.table.reached[place];
            if L::all(self.table).costs[cell as usize] & L::EXPANDED == L::default() {
                self.queue
                    .push(self.key(cell as usize) >> self.bucket_bits, cell);
            }
        }
    }

    /// Takes some cells of the current bucket, and counts those that have not been expanded at
    /// their present cost.
    #[inline]
    fn take_batch(&mut self) -> usize {
        let (queued, labels, cells) = (
            self.queue.items(),
            L::all(self.table).costs,
            &mut self.lists.cells,
        );
        // Any other search takes the oldest first, so that a path over free cells does not wander.
        let takes_newest = self.estimate.is_some() && self.walker.cheapest > 0;
        let batch = if takes_newest {
            queued.len().saturating_sub(AIMED_BATCH)..queued.len()
        } else {
            self.taken..queued.len().min(self.taken + BATCH)
        };
        let mut count = 0;
        for &cell in &queued[batch.clone()] {
            let label = &mut labels[cell as usize];
            cells[count % BATCH] = cell;
            count += usize::from(*label & L::EXPANDED == L::default());
            *label = *label | L::EXPANDED;
        }
        if batch.end < queued.len() {
            self.taken = batch.end;
        } else {
            queued.truncate(batch.start - std::mem::take(&mut self.taken));
        }
        count
    }

    /// Reports the targets among the first `count` cells. It keeps the cells that are to be
    /// expanded, and gives their number.
    #[inline]
    fn report_targets(&mut self, count: usize) -> usize {
        let is_target = |targets: &&mut Targets<'_>| {
            self.lists.cells[..count]
                .iter()
                .any(|&cell| targets.includes(cell as usize))
        };
        if !self.is_finishing && !self.targets.as_ref().is_some_and(is_target) {
            return count;
        }
        let mut kept = 0;
        for place in 0..count {
            let cell = self.lists.cells[place] as usize;
            let (cost, is_of_use) = (
                self.table.cost(cell),
                !self.is_finishing || self.key(cell) <= self.bound,
            );
            let verdict = match &mut self.targets {
                Some(targets) if is_of_use => targets.verdict(self.table.index, cell, cost),
                _ => Verdict::DeadEnd,
            };
            if verdict == Verdict::Finish {
                // An aimed search wants only what is cheaper. Any other ends with this bucket.
                let bound = match self.estimate {
                    Some(_) => cost.0.checked_sub(1),
                    None => Some(cost.0 | ((1 << self.bucket_bits) - 1)),
                };
                (self.bound, self.is_finishing) = (self.bound.min(bound.unwrap_or(0)), true);
                if bound.is_none() {
                    self.queue.reset(0);
                    return 0;
                }
            }
            self.lists.cells[kept] = cell as u32;
            // A free move may lead on from a finishing cell to another target that ties with it.
            kept += usize::from(verdict != Verdict::DeadEnd);
        }
        kept
    }

    /// Makes the moves out of the first `count` cells, and gives the number of offers kept.
    #[inline]
    fn relax(&mut self, count: usize, compass: Option<&Compass<'_>>, is_low: bool) -> usize {
        let batch = Batch {
            walker: self.walker,
            flow: self.flow,
            keeps_ties: self.targets.is_none(),
            is_low,
            cells: &self.lists.cells[..count],
            table: self.table,
            offers: &mut self.lists.offers,
        };
        match (compass, self.walker.closure) {
            (Some(compass), _) if is_low => compass.relax::<L>(batch),
            (_, Some(closure)) => closure.relax(batch),
            // A closure that adds nothing leaves the board's own costs.
            (_, None) => (|_, _| Some(0)).relax(batch),
        }
    }

    /// Takes the first `count` offers, except those that cost more than `most`. It lists the
    /// cells that they improved, and gives their number.
    #[inline(never)]
    fn take_offers(&mut self, count: usize, most: Cost) -> usize {
        let (mut reached, mut listed) = (std::mem::take(&mut self.table.reached), self.table.count);
        let (mut labels, worst_allowed, ties) = (
            L::all(self.table),
            L::new(most),
            L::ties(self.targets.is_none()),
        );
        let (
            Lists {
                offers, improved, ..
            },
            mut improved_count,
        ) = (&mut *self.lists, 0);
        for offer in &offers[..count] {
            let (cell, label) = (offer.cell(), offer.label::<L>());
            if label < worst_allowed {
                self.overflowed = true;
                continue;
            }
            let known = labels.costs[cell];
            L::offer(&mut labels, cell, label, offer.back(), ties);
            reached[listed] = cell as u32;
            listed += usize::from(known == L::default());
            improved[improved_count % (8 * BATCH)] = (label.cost().0, cell as u32);
            improved_count += usize::from(label > known);
        }
        (self.table.reached, self.table.count) = (reached, listed);
        improved_count
    }

    #[inline(never)]
    fn queue_improved(&mut self, count: usize) {
        let (improved, bits) = (&mut self.lists.improved[..count], self.bucket_bits);
        if let Some(estimate) = self.estimate {
            estimate.add_to(improved);
        }
        self.queue
            .push_all(improved.iter().map(|&(key, cell)| (key >> bits, cell)));
    }
}

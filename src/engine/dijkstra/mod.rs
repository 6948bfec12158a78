//! Dijkstra's search over dense arrays, for any rules. Given an estimate, it is A*.
//!
//! Cells wait in buckets that are no wider than the cheapest move. No cell can then
//! improve another in its own bucket, so a bucket needs no sorting. Where one can, through
//! a free move or a step straight at the goal, the improved cell is simply expanded again.
//!
//! Cells are expanded in batches, in short loops that seldom branch: one takes cells from the
//! queue, [`closure`] or [`compass`] makes their moves, and a third queues the cells that those improved. The
//! processor can then wait for many cells' memory at once.

mod batch;
mod closure;
mod compass;

use batch::{Arrival, Arrivals, BATCH, Batch};
pub use closure::Closure;
use compass::Compass;

use std::hint::select_unpredictable;

use super::estimate::Estimate;
use super::question::{Outcome, Question};
use super::queue::Buckets;
use super::{Seed, Targets, Verdict, Walker};
use crate::answer::{CostTable, EXPANDED, Encoding, Flow, WIDE_ZERO};
use crate::grid::CellSet;
use crate::rules::{Cost, ONE};

/// An aimed search takes the newest few cells of a bucket, which are those nearest the
/// goal. A wider batch would waste work where many paths are equally good.
const AIMED_BATCH: usize = 24;

/// The search's scratch.
#[derive(Default)]
pub struct Dijkstra {
    queue: Buckets<u32>,
    batch: Option<Box<Lists>>,
}

/// What the loops of one batch hand to each other.
struct Lists {
    cells: [u32; BATCH],
    arrivals: Arrivals,
    /// The cells to queue, with their costs, and then with their estimates added.
    improved: [(u64, u32); 8 * BATCH],
}

/// What a search is for. With no targets, it is a field, and keeps every predecessor of each cell.
struct Purpose<'a, 'report> {
    flow: Flow,
    targets: Option<&'a mut Targets<'report>>,
    /// With an estimate, only the cheapest target is sure to be reported.
    estimate: Option<&'a Estimate<'a>>,
    /// The search ends where cost plus estimate is past this.
    bound: u64,
}

impl Dijkstra {
    pub(super) fn answer(
        &mut self,
        table: &mut CostTable,
        goal_set: &mut CellSet,
        walker: &Walker<'_>,
        question: Question<'_>,
    ) -> Outcome {
        let plain = Purpose {
            flow: question.flow(),
            targets: None,
            estimate: None,
            bound: u64::MAX,
        };
        match question {
            Question::Field { seeds, .. } => self.spread(table, walker, seeds, plain),
            Question::Spread { from, mut targets } => self.spread(
                table,
                walker,
                &[from],
                Purpose {
                    targets: Some(&mut targets),
                    ..plain
                },
            ),
            Question::Path(mut trip) => {
                let can_aim = walker.cheapest > 0 || walker.landmarks().is_some();
                let estimate = can_aim.then(|| Estimate::new(walker, trip.goals));
                let bound = if trip.wants_field_on_failure {
                    u64::MAX
                } else {
                    walker.budget().0
                };
                let outcome =
                    trip.by_spreading(table, goal_set, walker, |table, seeds, targets| {
                        let purpose = Purpose {
                            flow: plain.flow,
                            targets: Some(targets),
                            estimate: estimate.as_ref(),
                            bound,
                        };
                        Ok(self.spread(table, walker, seeds, purpose))
                    });
                outcome.unwrap_or_default()
            }
        }
    }

    fn spread(
        &mut self,
        table: &mut CostTable,
        walker: &Walker<'_>,
        seeds: &[Seed],
        purpose: Purpose<'_, '_>,
    ) -> Outcome {
        let Purpose {
            flow,
            targets,
            estimate,
            bound,
        } = purpose;
        table.reset(
            walker.board.cell_index(),
            walker.moves,
            Encoding::Directions,
        );
        let mut search = Search {
            table,
            queue: &mut self.queue,
            lists: self.batch.get_or_insert_with(|| {
                Box::new(Lists {
                    cells: [0; BATCH],
                    arrivals: [Arrival::default(); 8 * BATCH],
                    improved: [(0, 0); 8 * BATCH],
                })
            }),
            walker,
            targets,
            estimate,
            bucket_bits: (u64::from(walker.cheapest.max(1)) * ONE).ilog2(),
            bound,
            overflowed: false,
            is_finishing: false,
        };
        search.plant(seeds);
        let outcome = search.run(flow);
        table.mark_sources(seeds.iter().map(|seed| (seed.cell, seed.cost)));
        outcome
    }
}

struct Search<'a, 'report> {
    table: &'a mut CostTable,
    queue: &'a mut Buckets<u32>,
    lists: &'a mut Lists,
    walker: &'a Walker<'a>,
    targets: Option<&'a mut Targets<'report>>,
    estimate: Option<&'a Estimate<'a>>,
    /// The width of a bucket, as a power of two.
    bucket_bits: u32,
    /// No cell is of use whose *key*, its cost plus its estimate, is greater.
    bound: u64,
    /// Whether a target has set the bound.
    is_finishing: bool,
    overflowed: bool,
}

impl Search<'_, '_> {
    fn key(&self, cell: usize) -> u64 {
        self.table
            .cost(cell)
            .0
            .saturating_add(self.estimate.map_or(0, |estimate| estimate.at(cell)))
    }

    fn plant(&mut self, seeds: &[Seed]) {
        self.queue.reset(0);
        for &Seed { cell, cost } in seeds {
            if self.table.wide[cell] == 0 {
                (self.table.wide[cell], self.table.directions[cell]) = (WIDE_ZERO - cost.0, !0);
                self.table.list(cell);
                self.queue
                    .push(self.key(cell) >> self.bucket_bits, cell as u32);
            }
        }
    }

    fn run(&mut self, flow: Flow) -> Outcome {
        let field = self.targets.is_none().then_some(flow);
        let compass = Compass::new(self.walker);
        let (needs_sorting, mut sorted_bucket) =
            (self.walker.cheapest == 0 && self.walker.is_octile, None);
        while let Some(bucket) = self.queue.lowest() {
            if bucket << self.bucket_bits > self.bound {
                self.overflowed = true;
                break;
            }
            if needs_sorting && sorted_bucket.replace(bucket) != Some(bucket) {
                // Cheapest last, or a wide area of free moves could be flooded once for each way in.
                self.queue
                    .items()
                    .sort_unstable_by_key(|&cell| self.table.wide[cell as usize]);
            }
            let taken = self.take_batch();
            let count = self.report_targets(taken);
            // If the closure panics, the labels that it has led to are in no list.
            self.table.has_unlisted_labels = true;
            let batch = Batch {
                walker: self.walker,
                field,
                is_low: bucket << self.bucket_bits < Cost::MAX.0 / 2,
                labels: &mut self.table.wide,
                cells: &self.lists.cells[..count],
                arrivals: &mut self.lists.arrivals,
            };
            let arrivals = match (&compass, self.walker.closure) {
                (Some(compass), _) if batch.is_low => compass.relax(batch, &self.table.directions),
                (_, Some(closure)) => closure.relax(batch),
                // A closure that adds nothing leaves the board's own costs.
                (_, None) => (|_, _| Some(0)).relax(batch),
            };
            let improved = self.record_arrivals(arrivals);
            self.table.has_unlisted_labels = false;
            self.queue_improved(improved);
        }
        Outcome {
            cost: None,
            overflowed: self.overflowed,
            field_is_whole: self.bound == u64::MAX,
        }
    }

    /// Takes the newest cells of the current bucket, and counts those that have not been
    /// expanded at their present cost.
    #[inline]
    fn take_batch(&mut self) -> usize {
        let batch = if self.estimate.is_some() {
            AIMED_BATCH
        } else {
            BATCH
        };
        let (queued, labels, cells) = (
            self.queue.items(),
            &mut self.table.wide[..],
            &mut self.lists.cells,
        );
        let (rest, mut count) = (queued.len().saturating_sub(batch), 0);
        for &cell in &queued[rest..] {
            let label = &mut labels[cell as usize];
            cells[count % BATCH] = cell;
            count += usize::from(*label & EXPANDED == 0);
            *label |= EXPANDED;
        }
        queued.truncate(rest);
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

    /// Takes note of where the first `count` arrivals came from, and drops those past the
    /// limit. It lists the cells that they improved, and gives their number.
    #[inline(never)]
    fn record_arrivals(&mut self, count: usize) -> usize {
        let CostTable {
            wide,
            directions,
            reached,
            count: reached_count,
            index,
            ..
        } = self.table;
        let (labels, directions, reached) = (
            &mut wide[..index.len()],
            &mut directions[..index.len()],
            &mut reached[..],
        );
        let (
            budget,
            Lists {
                arrivals, improved, ..
            },
        ) = (self.walker.budget().0, &mut *self.lists);
        let (mut listed, mut improved_count) = (*reached_count, 0);
        for arrival in &arrivals[..count] {
            let cell = arrival.cell();
            let (cost, earlier) = (WIDE_ZERO - (labels[cell] & !EXPANDED), directions[cell]);
            if cost > budget {
                (labels[cell], self.overflowed) = (0, true);
                continue;
            }
            directions[cell] = arrival.back() | select_unpredictable(arrival.is_tie(), earlier, 0);
            reached[listed] = cell as u32;
            listed += usize::from(earlier == 0);
            improved[improved_count % improved.len()] = (cost, cell as u32);
            improved_count += usize::from(!arrival.is_tie());
        }
        *reached_count = listed;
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

//! Dijkstra's search over dense arrays, for any rules. Given an estimate, it is A*.
//!
//! Cells wait in buckets that are no wider than the cheapest move. No cell can then
//! improve another in its own bucket, so a bucket needs no sorting. Where one can, through
//! a free move or a step straight at the goal, the improved cell is simply expanded again.
//!
//! Cells are expanded in batches, in short loops that seldom branch: [`moves`] lists the
//! moves that may pay, a second loop makes them, and a third queues the cells that they
//! improved. The processor can then wait for many cells' memory at once.

mod moves;

pub use moves::ListMoves;
use moves::{BATCH, Expansion, Move};

use std::hint::select_unpredictable;

use super::estimate::Estimate;
use super::question::{Outcome, Question};
use super::queue::Buckets;
use super::{Seed, Targets, Verdict, Walker};
use crate::answer::{CostTable, Encoding, Flow, WIDE_ZERO};
use crate::grid::CellSet;
use crate::rules::{Cost, ONE};

/// An aimed search takes the newest few cells of a bucket, which are those nearest the
/// goal. A wider batch would waste work where many paths are equally good.
const AIMED_BATCH: usize = 16;

/// The search's scratch.
#[derive(Default)]
pub struct Dijkstra {
    queue: Buckets<Entry>,
    moves: Option<Box<[Move; 8 * BATCH]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The cell's cost plus its estimate.
    key: u64,
    cell: u32,
    /// A digest of the label that the cell was queued with, which shows whether it has
    /// improved since. If two digests collide, the cell is only expanded once too often.
    digest: u32,
}

/// What a search is for. With no targets, it is a field, and keeps every predecessor of each cell.
struct Purpose<'a, 'report> {
    flow: Flow,
    targets: Option<&'a mut Targets<'report>>,
    /// With an estimate, only the cheapest target is sure to be reported.
    estimate: Option<&'a Estimate<'a>>,
    /// No cell is expanded whose cost plus estimate is past this.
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
            moves: self
                .moves
                .get_or_insert_with(|| Box::new([Move::default(); 8 * BATCH])),
            walker,
            targets,
            estimate,
            bucket_bits: bucket_bits(walker, estimate.is_some()),
            bound,
            overflowed: false,
            has_free_moves: false,
        };
        search.plant(seeds);
        let outcome = search.run(flow);
        for seed in seeds
            .iter()
            .filter(|seed| table.wide[seed.cell] == WIDE_ZERO - seed.cost.0)
        {
            table.sources.insert(seed.cell);
        }
        outcome
    }
}

/// The width of a bucket, as a power of two. With an estimate, keys rise by far less than
/// a move costs, so buckets are narrower.
fn bucket_bits(walker: &Walker<'_>, is_aimed: bool) -> u32 {
    let widest = (u64::from(walker.cheapest.max(1)) * ONE).ilog2();
    match (is_aimed, walker.is_octile) {
        (false, _) => widest,
        (true, false) => (widest - 2).max(ONE.ilog2()),
        (true, true) => widest - 2,
    }
}

#[inline(always)]
fn digest(label: u64) -> u32 {
    (label ^ label >> 32) as u32
}

struct Search<'a, 'report> {
    table: &'a mut CostTable,
    queue: &'a mut Buckets<Entry>,
    moves: &'a mut [Move; 8 * BATCH],
    walker: &'a Walker<'a>,
    targets: Option<&'a mut Targets<'report>>,
    estimate: Option<&'a Estimate<'a>>,
    bucket_bits: u32,
    /// No cell with a greater key is of use.
    bound: u64,
    overflowed: bool,
    /// Whether a move has led into the bucket that it came from.
    has_free_moves: bool,
}

impl Search<'_, '_> {
    fn plant(&mut self, seeds: &[Seed]) {
        let key_of = |seed: &Seed| {
            seed.cost
                .0
                .saturating_add(self.estimate.map_or(0, |estimate| estimate.at(seed.cell)))
        };
        self.queue
            .reset(seeds.first().map_or(0, key_of) >> self.bucket_bits);
        for seed @ &Seed { cell, cost } in seeds {
            let key = key_of(seed);
            if self.table.wide[cell] == 0 {
                let label = WIDE_ZERO - cost.0;
                self.table.wide[cell] = label;
                self.table.list(cell);
                self.queue.push(
                    key >> self.bucket_bits,
                    Entry {
                        key,
                        cell: cell as u32,
                        digest: digest(label),
                    },
                );
            }
        }
    }

    fn run(&mut self, flow: Flow) -> Outcome {
        let (mut cells, mut sorted_bucket) = ([0; BATCH], None);
        let (first_bound, keeps_ties) = (self.bound, self.targets.is_none());
        let has_mixed_buckets = self.walker.is_octile || self.bucket_bits > ONE.ilog2();
        while let Some(bucket) = self.queue.lowest() {
            if bucket << self.bucket_bits > self.bound {
                self.overflowed |= self.bound == first_bound;
                break;
            }
            if self.has_free_moves
                && has_mixed_buckets
                && sorted_bucket.replace(bucket) != Some(bucket)
            {
                // Cheapest first, or a wide area of free moves could be flooded once for each way in.
                self.queue
                    .items()
                    .sort_unstable_by_key(|item| std::cmp::Reverse(item.key));
            }
            let mut count = self.take_batch(&mut cells);
            count = self.report_targets(&mut cells[..count]);
            let expansion = Expansion {
                walker: self.walker,
                flow,
                keeps_ties,
                labels: &self.table.wide,
                cells: &cells[..count],
                moves: self.moves,
            };
            let listed = expansion.list();
            let improved = self.make_moves(listed, keeps_ties);
            self.queue_improved(improved);
        }
        Outcome {
            cost: None,
            overflowed: self.overflowed,
            field_is_whole: self.bound == u64::MAX,
        }
    }

    /// Takes the newest cells of the current bucket, and counts those that are still of use.
    #[inline]
    fn take_batch(&mut self, cells: &mut [u32; BATCH]) -> usize {
        let batch = if self.estimate.is_some() {
            AIMED_BATCH
        } else {
            BATCH
        };
        let (entries, labels) = (self.queue.items(), &self.table.wide[..]);
        let (rest, mut count) = (entries.len().saturating_sub(batch), 0);
        for entry in &entries[rest..] {
            cells[count % BATCH] = entry.cell;
            let is_fresh = digest(labels[entry.cell as usize]) == entry.digest;
            count += usize::from(is_fresh & (entry.key <= self.bound));
            self.overflowed |= is_fresh & (entry.key > self.bound);
        }
        entries.truncate(rest);
        count
    }

    /// Moves the cells that are to be expanded to the front, and gives their number.
    #[inline]
    fn report_targets(&mut self, cells: &mut [u32]) -> usize {
        let Some(targets) = &mut self.targets else {
            return cells.len();
        };
        let mut kept = 0;
        for place in 0..cells.len() {
            let cell = cells[place] as usize;
            let cost = WIDE_ZERO - self.table.wide[cell];
            let verdict = targets.verdict(self.table.index, cell, Cost(cost));
            if verdict == Verdict::Finish {
                // An aimed search wants only what is cheaper. Any other ends with this bucket.
                let bound = match self.estimate {
                    Some(_) => cost.checked_sub(1),
                    None => Some(cost | ((1 << self.bucket_bits) - 1)),
                };
                self.bound = self.bound.min(bound.unwrap_or(0));
                if bound.is_none() {
                    self.queue.reset(0);
                    return 0;
                }
            }
            cells[kept] = cell as u32;
            // A free move may lead on from a finishing cell to another target that ties with it.
            kept += usize::from(verdict != Verdict::DeadEnd);
        }
        kept
    }

    /// Makes the first `count` moves. It keeps those that improved a cell, and gives their number.
    #[inline]
    fn make_moves(&mut self, count: usize, keeps_ties: bool) -> usize {
        let CostTable {
            wide,
            directions,
            reached,
            count: reached_count,
            ..
        } = self.table;
        let len = self.walker.board.cell_index().len();
        let (labels, directions, reached) =
            (&mut wide[..len], &mut directions[..len], &mut reached[..]);
        let (worst, tie_mask) = (
            WIDE_ZERO - self.walker.budget().0,
            if keeps_ties { !0 } else { 0 },
        );
        let (moves, mut listed, mut improved) = (&mut self.moves[..count], *reached_count, 0);
        for place in 0..moves.len() {
            let offer = moves[place];
            let cell = offer.cell as usize;
            let known = labels[cell];
            if offer.label < worst {
                self.overflowed = true;
                continue;
            }
            let is_better = offer.label > known;
            let tied = select_unpredictable(offer.label == known, offer.back & tie_mask, 0);
            labels[cell] = offer.label.max(known);
            directions[cell] = select_unpredictable(is_better, offer.back, directions[cell] | tied);
            reached[listed] = offer.cell;
            listed += usize::from(known == 0);
            moves[improved] = offer;
            improved += usize::from(is_better);
        }
        *reached_count = listed;
        improved
    }

    #[inline]
    fn queue_improved(&mut self, count: usize) {
        let (queue, moves, bits) = (&mut *self.queue, &self.moves[..count], self.bucket_bits);
        let mut lowest = u64::MAX;
        let mut push = |&Move { label, cell, .. }: &Move, estimate: u64| {
            let key = (WIDE_ZERO - label).saturating_add(estimate);
            lowest = lowest.min(key);
            queue.push(
                key >> bits,
                Entry {
                    key,
                    cell,
                    digest: digest(label),
                },
            );
        };
        match self.estimate {
            None => moves.iter().for_each(|offer| push(offer, 0)),
            Some(estimate) => moves
                .iter()
                .for_each(|offer| push(offer, estimate.at(offer.cell as usize))),
        }
        self.has_free_moves |= lowest >> bits == self.queue.current();
    }
}

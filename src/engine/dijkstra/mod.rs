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
//! **Cost.** About constant time for each cell reached. Two things keep that small. [`pruning`]
//! leaves out most moves. And cells are expanded in batches, by three short loops that seldom
//! branch, so that the processor can work on many at once: list the moves, make them, and queue
//! the cells that they improved.

mod pruning;
mod width;

use std::hint::select_unpredictable;

use super::move_list::MoveList;
use super::queue::Buckets;
use super::spread::{Ending, Spread};
use super::{Estimate, Pricing, Targets, Walker};
use crate::answer::{CostTable, Flow, Ground, Seed, Style, UNREACHED, Writer};
use crate::grid::layout::CellIndex;
use crate::grid::{Direction, Pos};
use crate::rules::{Cost, ONE};
use pruning::{FROM_NOWHERE, Pruning};
use width::BucketWidth;

const BATCH: usize = MoveList::MOST_CELLS;
const MOST_MOVES: usize = 8 * BATCH;
/// A* takes only the newest few cells of a bucket, which are those nearest the goal. Taking more
/// would waste work where many paths are equally good.
const NEWEST_FEW: usize = 24;

/// A cell in the queue. If the table has a lower cost for it by now, this visit is stale.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    cost: u64,
    cell: u32,
    /// The index of the direction that it was entered in, or [`FROM_NOWHERE`].
    arrival: u8,
}

/// The engine's scratch.
#[derive(Default)]
pub struct Dijkstra {
    queue: Buckets<Visit>,
    taken: Vec<Visit>,
    batch: Option<Box<Batch>>,
}

/// What the loops over one batch hand to each other.
struct Batch {
    moves: MoveList,
    positions: [Pos; BATCH],
    /// What the closure said of each move.
    answers: [Option<u32>; MOST_MOVES],
    improved: [Visit; MOST_MOVES],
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
                Style::AnyOrder { cost_bits: !0 }
            },
        );
        self.queue.reset(0);
        let batch = self.batch.get_or_insert_with(|| {
            Box::new(Batch {
                moves: MoveList::new(),
                positions: [Pos::default(); BATCH],
                answers: [None; MOST_MOVES],
                improved: [Visit::default(); MOST_MOVES],
            })
        });
        let mut search = Search {
            table: table.writer(),
            queue: &mut self.queue,
            batch,
            walker,
            index,
            ground: walker.ground(),
            pruning: (!has_parents && !has_dead_ends).then(|| Pruning::new(walker)),
            flow: spread.flow,
            keeps_ties: spread.keeps_ties,
            estimate: spread.estimate,
            width: BucketWidth::new(walker.cheapest),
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
            self.batch.improved[0] = Visit {
                cost: cost.0,
                cell: cell as u32,
                arrival: FROM_NOWHERE,
            };
            self.queue_improved(1);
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
            taken.chunks(BATCH).for_each(|visits| self.expand(visits));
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
            self.batch.improved[..visits.len()].copy_from_slice(visits);
            self.queue_improved(visits.len());
        }
    }

    /// Reports the targets among some `visits`, and takes out the dead ends. Gives `None` if
    /// nothing is left to find.
    #[inline]
    fn report(&mut self, targets: &mut Targets<'_, '_>, visits: &mut Vec<Visit>) -> Option<()> {
        for visit in visits.iter() {
            let cell = visit.cell as usize;
            if targets.includes(cell) && self.table.cost(cell) == visit.cost {
                let of_interest = (targets.report)(self.index.pos(cell), Cost(visit.cost));
                // A* wants one cheapest goal, so it has no use for a tie.
                let greatest = of_interest.0.checked_sub(self.estimate.is_some().into())?;
                self.greatest_key = self.greatest_key.min(greatest);
            }
        }
        if targets.are_dead_ends {
            visits.retain(|visit| {
                visit.arrival == FROM_NOWHERE || !targets.includes(visit.cell as usize)
            });
        }
        Some(())
    }

    #[inline]
    fn expand(&mut self, visits: &[Visit]) {
        let expanded = self.list_moves(visits);
        self.width.count_expanded(expanded);
        let improved = if self.walker.pricing == Pricing::Arbitrary {
            self.ask_closure(visits);
            self.make_moves::<true>(visits)
        } else {
            self.make_moves::<false>(visits)
        };
        self.queue_improved(improved);
    }

    /// Lists the moves that are worth making, and counts the visits that are not stale.
    #[inline(never)]
    fn list_moves(&mut self, visits: &[Visit]) -> usize {
        let Search {
            index,
            ground,
            ref table,
            ..
        } = *self;
        let mut expanded = 0;
        let mut unless_stale = |visit: &Visit, moves: u8| {
            let is_fresh = table.cost(visit.cell as usize) == visit.cost;
            expanded += usize::from(is_fresh);
            select_unpredictable(is_fresh, moves, 0)
        };
        if let Some(pruning) = self.pruning {
            let moves = |visit: &Visit| {
                unless_stale(visit, pruning.moves(visit.cell as usize, visit.arrival))
            };
            self.batch.moves.replace(visits.iter().map(moves));
        } else {
            // Leave out the neighbours that even the cheapest move would be of no use to.
            let least_step = u64::from(ground.cheapest) * ONE + u64::from(!self.keeps_ties);
            let moves = |visit: &Visit| {
                let cell = visit.cell as usize;
                let least = visit.cost.saturating_add(least_step);
                let may_gain = |direction| table.cost(index.next(cell, direction)) >= least;
                unless_stale(
                    visit,
                    ground.exits[cell] & Direction::select(ground.moves.directions(), may_gain),
                )
            };
            self.batch.moves.replace(visits.iter().map(moves));
        }
        expanded
    }

    #[inline]
    fn ask_closure(&mut self, visits: &[Visit]) {
        let Batch {
            moves,
            positions,
            answers,
            ..
        } = self.batch;
        let Some(closure) = self.walker.closure else {
            return answers[..moves.iter().len()].fill(Some(0));
        };
        for (pos, visit) in positions.iter_mut().zip(visits) {
            *pos = self.index.pos(visit.cell as usize);
        }
        closure.ask_all(positions, moves, self.flow, answers);
    }

    /// Makes the listed moves. It lists the cells that they improved, and gives their number.
    #[inline(never)]
    fn make_moves<const IS_ARBITRARY: bool>(&mut self, visits: &[Visit]) -> usize {
        let Search {
            ground,
            flow,
            keeps_ties,
            ..
        } = *self;
        let Batch {
            moves,
            answers,
            improved,
            ..
        } = self.batch;
        let mut table = self.table.reborrow();
        let offsets = Direction::EIGHT.map(|direction| self.index.offset(direction));
        let lengths = Direction::EIGHT.map(|direction| ground.move_cost(1, direction));
        let max_cost = self.walker.max_cost().0;
        let mut count = 0;
        for ((origin, direction), answer) in moves.iter().zip(answers) {
            let from = &visits[origin];
            let to = (from.cell as usize).wrapping_add_signed(offsets[direction.index()]);
            // A move pays for the cell that it enters, and a search from goals takes it backward.
            let mut price = ground.price(if flow == Flow::FromSources {
                to
            } else {
                from.cell as usize
            });
            if IS_ARBITRARY {
                let Some(asked) = *answer else { continue };
                price = price.max(asked);
            }
            let cost = u64::from(price)
                .checked_mul(lengths[direction.index()])
                .and_then(|step| step.checked_add(from.cost));
            let Some(cost) = cost.filter(|&cost| cost <= max_cost) else {
                self.met_limit |= table.cost(to) == UNREACHED;
                continue;
            };
            improved[count % MOST_MOVES] = Visit {
                cost,
                cell: to as u32,
                arrival: direction.index() as u8,
            };
            // Whether a move improves its cell cannot be predicted, so there is no branch on it.
            count += usize::from(if IS_ARBITRARY {
                table.improve_from(to, cost, direction.opposite().bit(), keeps_ties)
            } else {
                table.improve(to, cost)
            });
        }
        count
    }

    /// Queues the first `count` of the batch's improved cells.
    #[inline(never)]
    fn queue_improved(&mut self, count: usize) {
        let improved = self.batch.improved[..count].iter();
        let Search {
            width,
            greatest_key,
            ..
        } = *self;
        let queued =
            |key: u64, visit: &Visit| (key <= greatest_key).then(|| (width.bucket(key), *visit));
        match self.estimate {
            None => self
                .queue
                .push_all(improved.filter_map(|visit| queued(visit.cost, visit))),
            Some(estimate) => {
                estimate.prefetch(improved.clone().map(|visit| visit.cell as usize));
                let key =
                    |visit: &Visit| visit.cost.saturating_add(estimate.at(visit.cell as usize));
                self.queue
                    .push_all(improved.filter_map(|visit| queued(key(visit), visit)));
            }
        }
    }
}

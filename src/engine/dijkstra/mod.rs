//! Dijkstra's algorithm, for any rules. Given an estimate of what is left, it is A*.
//!
//! Cells wait in an [`open_list`] of buckets, and come out in about the order of their keys.
//!
//! **Why it is exact.** A cell that is improved is queued again, even if it has been expanded,
//! and the search ends only when no key is low enough to matter. So the order within a bucket
//! changes only how much work is repeated. None is, while no move is cheaper than a bucket is
//! wide, and [`width`] keeps it low in any case.
//!
//! For the same reason it can [resume](Dijkstra::resume) from any labels that are the costs of walks,
//! if it is given their *frontier*: the cells from which a move may still improve a neighbour.
//!
//! **Time.** About constant time for each cell reached. Two things keep that small. [Pruning](super::pruning)
//! leaves out most moves. And cells are expanded a [`batch`] at a time, by short loops that
//! seldom branch, so that the processor can work on many at once. Far moves, and the moves along a
//! corridor, are too few for that, and are made as [`single`] ones.

mod batch;
mod open_list;
mod single;
mod width;

use super::meter::FAR_MOVE_WORK;
use super::pruning::{FROM_NOWHERE, Pruning};
use super::spread::{Ending, Spread};
use super::{Meter, POINT, Pricing, Stop, Targets, Walker};
use crate::board::MoveTable;
use crate::geometry::{CellIndex, CellSet, Direction, Moves};
use crate::labels::{Labels, Style, Writer};
use crate::rules::{Cost, ONE};
use batch::{BATCH, Batch};
use open_list::{OpenList, Waiting};

/// The [work](super::meter) of queueing a seed, or a cell of the frontier.
const QUEUE_WORK: usize = 4;

/// A cell in the open list. If the table has a lower cost for it by now, this visit is stale.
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

/// Where a spread has paused. With its labels, this is all that it needs to go on.
#[derive(Clone, Default)]
pub struct Frontier {
    /// Further cells to expand. Those that have no label are passed over.
    pub cells: CellSet,
    /// As for an [`Ending`], so far.
    pub met_limit: bool,
    waiting: Waiting,
}

impl Frontier {
    pub fn reset(&mut self, index: CellIndex) {
        self.cells.reset(index);
        self.met_limit = false;
        self.waiting.drain();
    }

    pub fn is_empty(&self) -> bool {
        self.cells.members().is_empty() && self.waiting.is_empty()
    }
}

/// The engine's scratch.
#[derive(Default)]
pub struct Dijkstra {
    waiting: Waiting,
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
    ) -> Result<Ending, Stop> {
        let style = match walker.pricing {
            Pricing::Arbitrary => Style::WithParents,
            Pricing::Uniform | Pricing::Terrain => Style::Costs,
        };
        labels.reset(walker.board.cell_index(), style);
        self.waiting.reset(walker, spread.estimate.is_none());
        let mut search = Search::new(labels, walker, &spread, &mut self.waiting, &mut self.batch);
        spread.seeds.iter().for_each(|&seed| search.accept(seed));
        meter.spend(QUEUE_WORK * spread.seeds.len())?;
        search.run(spread.targets, &mut self.taken, meter)
    }

    /// Spreads from the `frontier` of the labels as they are, and not from seeds. However it ends, it
    /// leaves in `frontier` what it has yet to expand.
    ///
    /// If there is an estimate or a new cell, all keys are worked out anew. It then always does as
    /// much other work as that took, so that even the least budget gets somewhere.
    pub fn resume(
        &mut self,
        labels: &mut Labels,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        frontier: &mut Frontier,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let taken = &mut self.taken;
        taken.clear();
        let is_by_cost = spread.estimate.is_none();
        if !(is_by_cost && frontier.waiting.is_by_cost && frontier.cells.members().is_empty()) {
            let fresh = frontier
                .waiting
                .drain()
                .filter(|visit| labels.cost(visit.cell()) == visit.cost);
            fresh.for_each(|visit| _ = frontier.cells.insert(visit.cell()));
            let visit =
                |&cell: &u32| Visit::new(cell as usize, labels.cost(cell as usize), FROM_NOWHERE);
            taken.extend(
                frontier
                    .cells
                    .members()
                    .iter()
                    .map(visit)
                    .filter(|visit| visit.cost <= Cost::MAX.0),
            );
            frontier.cells.reset(labels.index());
            frontier.waiting.reset(walker, is_by_cost);
            meter.spend_on_start(QUEUE_WORK * taken.len());
        }
        let mut search = Search::new(
            labels,
            walker,
            &spread,
            &mut frontier.waiting,
            &mut self.batch,
        );
        search.open.push_many(taken);
        // A target that has a label already may never be queued again.
        for &cell in spread
            .targets
            .iter()
            .flat_map(|targets| targets.cells)
            .flat_map(CellSet::members)
        {
            let cost = search.labels.cost(cell as usize);
            if cost <= Cost::MAX.0 {
                search.open.stop_beyond(cost);
            }
        }
        let outcome = search.run(spread.targets, taken, meter);
        search.open.push_many(taken);
        frontier.met_limit |= search.met_limit;
        outcome.map(drop)
    }
}

struct Search<'a> {
    labels: Writer<'a>,
    style: Style,
    keeps_ties: bool,
    open: OpenList<'a>,
    batch: &'a mut Batch,
    walker: &'a Walker<'a>,
    moves: MoveTable<'a>,
    /// By direction, what a step adds to a cell's number.
    offsets: [isize; 8],
    /// By direction, how much longer than 1 a step is. In 32 bits, the compiler can see that a
    /// small price times a length does not overflow.
    extra_lengths: [u32; 8],
    /// Pruning counts on other ways round a cell, which a closure or a dead end may bar.
    pruning: Option<Pruning<'a>>,
    met_limit: bool,
}

impl<'a> Search<'a> {
    fn new(
        labels: &'a mut Labels,
        walker: &'a Walker<'a>,
        spread: &Spread<'a, '_, '_>,
        waiting: &'a mut Waiting,
        batch: &'a mut Option<Box<Batch>>,
    ) -> Search<'a> {
        let moves = walker.move_table(spread.travel);
        let style = labels.style();
        let has_dead_ends = spread
            .targets
            .as_ref()
            .and_then(Targets::dead_ends)
            .is_some();
        let may_prune =
            walker.pricing != Pricing::Arbitrary && style == Style::Costs && !has_dead_ends;
        let terrain = walker.terrain.filter(|_| walker.moves != Moves::Four);
        Search {
            labels: labels.writer(),
            style,
            keeps_ties: spread.keeps_ties,
            open: OpenList::new(waiting, walker, spread.estimate),
            batch: batch.get_or_insert_with(Batch::boxed),
            walker,
            moves,
            offsets: Direction::EIGHT.map(|direction| moves.index.offset(direction)),
            extra_lengths: Direction::EIGHT
                .map(|direction| (walker.prices.of_step(1, direction) - ONE) as u32),
            pruning: (may_prune && Pruning::pays_on(walker.board))
                .then(|| Pruning::new(walker, moves.steps, terrain)),
            met_limit: false,
        }
    }

    /// Searches until no waiting cell is of use. If the meter stops it first, `taken` holds the
    /// visits that have left the open list but were not expanded.
    fn run(
        &mut self,
        mut targets: Option<Targets<'_, '_>>,
        taken: &mut Vec<Visit>,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        let visit_work = self.visit_work();
        while self.open.take(self.labels.count(), taken) {
            if let Some(targets) = &mut targets {
                self.report(targets, taken);
            }
            if let Some(pruning) = self.pruning.filter(Pruning::has_exempt_cells) {
                let exempt = taken
                    .iter_mut()
                    .filter(|visit| pruning.is_exempt(visit.cell()));
                exempt.for_each(|visit| visit.arrival = FROM_NOWHERE as u32);
            }
            for (number, visits) in taken.chunks(BATCH).enumerate() {
                // Out of a batch, a visit takes twice as long.
                let expanded = match visits.len() {
                    ..=single::FEW => visits
                        .iter()
                        .map(|&visit| 1 + self.expand_one(visit, targets.as_ref()))
                        .sum(),
                    _ => self.expand(visits),
                };
                let far_moves = self.make_far_moves(visits);
                if let Err(stop) = meter.spend(visit_work * expanded + FAR_MOVE_WORK * far_moves) {
                    taken.drain(..number * BATCH + visits.len());
                    return Err(stop);
                }
            }
        }
        Ok(Ending {
            met_limit: self.met_limit,
        })
    }

    /// The [work](super::meter) of one visit.
    fn visit_work(&self) -> usize {
        /// With more links than this, the front is scattered over more memory than the cache holds.
        const MANY_LINKS: usize = 4096;
        let Walker {
            board,
            pricing,
            landmarks,
            ..
        } = *self.walker;
        let prices_each_move = usize::from(pricing == Pricing::Arbitrary);
        let reads_landmarks = usize::from(landmarks.is_some() && self.open.estimate.is_some());
        let is_scattered = usize::from(board.all_links().by_rate.len() > MANY_LINKS);
        POINT * (1 + prices_each_move + reads_landmarks + 2 * is_scattered)
    }

    /// Reports the targets among some `visits`, and takes out the dead ends.
    fn report(&mut self, targets: &mut Targets<'_, '_>, visits: &mut Vec<Visit>) {
        for visit in visits.iter() {
            let cell = visit.cell();
            if targets.includes(cell) && self.labels.cost(cell) == visit.cost {
                let of_interest = (targets.report)(self.moves.index.pos(cell), Cost(visit.cost));
                self.open.stop_beyond(of_interest.0);
            }
        }
        if let Some(dead_ends) = targets.dead_ends() {
            visits.retain(|visit| !dead_ends.contains(visit.cell()));
        }
    }
}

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
//! if it is given their *rim*: the cells from which a move may still improve a neighbour.
//!
//! **Time.** About constant time for each cell reached. Two things keep that small. [`pruning`]
//! leaves out most moves. And cells are expanded a [`batch`] at a time, by short loops that
//! seldom branch, so that the processor can work on many at once. Far moves, and the moves along a
//! corridor, are too few for that, and are made as [`single`] ones.

mod batch;
mod open_list;
mod pruning;
mod single;
mod width;

use super::spread::{Ending, Spread};
use super::{Meter, Pricing, Stop, Targets, UNIT, Walker};
use crate::board::MoveTable;
use crate::geometry::{CellSet, Direction};
use crate::labels::{Labels, Style, Writer};
use crate::rules::{Cost, ONE};
use batch::{BATCH, Batch, MOST_MOVES};
use open_list::{OpenList, Storage};
use pruning::{FROM_NOWHERE, Pruning};

/// The [work](super::meter) of queueing a seed, or a cell of the rim.
const RIM_TICKS: usize = 3;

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

/// The engine's scratch.
#[derive(Default)]
pub struct Dijkstra {
    open: Storage,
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
        let (mut search, taken) = self.begin(labels, walker, &spread);
        spread.seeds.iter().for_each(|&seed| search.accept(seed));
        meter.spend(RIM_TICKS * spread.seeds.len())?;
        search.run(spread.targets, taken, meter)
    }

    /// Spreads from the `rim` of the labels as they are, and not from seeds. However it ends, it
    /// leaves in `rim` the cells that it has yet to expand.
    ///
    /// It always expands about as many cells as it had to queue, so that even the least budget gets
    /// somewhere, and spends at most half of its time on queueing.
    pub fn resume(
        &mut self,
        labels: &mut Labels,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        rim: &mut CellSet,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        let (mut search, taken) = self.begin(labels, walker, &spread);
        let visit = |&cell: &u32| {
            Visit::new(
                cell as usize,
                search.labels.cost(cell as usize),
                FROM_NOWHERE,
            )
        };
        taken.clear();
        taken.extend(
            rim.members()
                .iter()
                .map(visit)
                .filter(|visit| visit.cost <= Cost::MAX.0),
        );
        taken
            .chunks(MOST_MOVES)
            .for_each(|visits| search.open.push_all(visits));
        meter.spend_on_start(RIM_TICKS * taken.len());
        let ending = search.run(spread.targets, taken, meter);
        rim.reset(search.moves.index);
        for visit in search.open.drain().iter().chain(&*taken) {
            if search.labels.cost(visit.cell()) == visit.cost {
                rim.insert(visit.cell());
            }
        }
        ending
    }

    fn begin<'a>(
        &'a mut self,
        labels: &'a mut Labels,
        walker: &'a Walker<'a>,
        spread: &Spread<'a, '_, '_>,
    ) -> (Search<'a>, &'a mut Vec<Visit>) {
        let moves = walker.move_table(spread.travel);
        let style = labels.style();
        let has_dead_ends = spread
            .targets
            .as_ref()
            .and_then(Targets::dead_ends)
            .is_some();
        let may_prune =
            walker.pricing != Pricing::Arbitrary && style == Style::Costs && !has_dead_ends;
        let search = Search {
            labels: labels.writer(),
            style,
            keeps_ties: spread.keeps_ties,
            open: OpenList::new(&mut self.open, walker, spread.estimate),
            batch: self.batch.get_or_insert_with(Batch::boxed),
            walker,
            moves,
            offsets: Direction::EIGHT.map(|direction| moves.index.offset(direction)),
            extra_lengths: Direction::EIGHT
                .map(|direction| (walker.prices.of_step(1, direction) - ONE) as u32),
            pruning: may_prune.then(|| Pruning::new(walker, moves.steps)),
            met_limit: false,
        };
        (search, &mut self.taken)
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

impl Search<'_> {
    /// Searches until no waiting cell is of use. If the meter stops it first, `taken` holds the
    /// visits that have left the open list but were not expanded.
    fn run(
        &mut self,
        mut targets: Option<Targets<'_, '_>>,
        taken: &mut Vec<Visit>,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        while self.open.take(self.labels.count(), taken) {
            if let Some(targets) = &mut targets {
                self.report(targets, taken);
            }
            for (number, visits) in taken.chunks(BATCH).enumerate() {
                let expanded = match visits.len() {
                    ..=single::FEW => visits
                        .iter()
                        .map(|&visit| self.expand_one(visit, targets.as_ref()))
                        .sum(),
                    _ => self.expand(visits),
                };
                let far_moves = self.make_far_moves(visits);
                if let Err(stop) = meter.spend(UNIT * (expanded + far_moves)) {
                    taken.drain(..number * BATCH + visits.len());
                    return Err(stop);
                }
            }
        }
        Ok(Ending {
            met_limit: self.met_limit,
        })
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

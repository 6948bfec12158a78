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
//! first makes the best offer. There is nothing to compare, and no step queues a cell twice. Where all
//! cells cost the same, this is breadth-first search.
//!
//! A search backward from goals pays for the cell that it leaves instead. A new cell then gets the
//! present total, and waits out its own price in the queue before it is expanded.
//!
//! Seeds and far moves pay what they like, so they wait in a second queue, and are offered only when
//! the search has got to their total. No later step can then do better.
//!
//! **Time.** Constant time for each cell reached.

mod unseen;

use super::meter::FAR_MOVE_WORK;
use super::spread::{Ending, Spread};
use super::{Meter, Stop, Targets, Walker};
use crate::board::{MoveTable, Travel};
use crate::geometry::CellSet;
use crate::labels::{Labels, Offer, Style, Writer};
use crate::queue::Buckets;
use crate::rules::{Cost, ONE};
use unseen::{Finder, Marks};

/// The [work](super::meter) of one cell, and of one bucket.
const CELL_WORK: usize = 3;
const BUCKET_WORK: usize = 4;

/// The engine's scratch.
#[derive(Default)]
pub struct Dial {
    queue: Buckets<u32>,
    offers: Buckets<Offer>,
    marks: Marks,
    unseen: Vec<u32>,
}

impl Dial {
    pub fn spread(
        &mut self,
        labels: &mut Labels,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        let moves = walker.move_table(spread.travel);
        labels.reset(moves.index, Style::Costs);
        // The queue finds another place for the few cells that are too dear for its ring.
        let ring = walker.dearest.min(4 * walker.typical_price()) as usize + 1;
        self.queue.reset_with_ring(0, ring.next_power_of_two());
        self.offers.reset(0);
        let mut finder = self.marks.begin(moves, walker.moves);
        let mut search = Search {
            labels: labels.writer(),
            queue: &mut self.queue,
            offers: &mut self.offers,
            first_offer: u64::MAX,
            walker,
            moves,
            dead_ends: spread.targets.as_ref().and_then(Targets::dead_ends),
            limit: walker.max_cost().floor().into(),
            of_interest: Cost::MAX,
            met_limit: false,
            far_moves: 0,
        };
        spread.seeds.iter().for_each(|&seed| search.postpone(seed));
        let ending = search.run(&mut finder, &mut self.unseen, spread, meter);
        drop(search);
        self.marks.clean(labels);
        ending
    }
}

struct Search<'a> {
    labels: Writer<'a>,
    queue: &'a mut Buckets<u32>,
    offers: &'a mut Buckets<Offer>,
    /// The lowest total among those offers, or `u64::MAX` if there are none.
    first_offer: u64,
    walker: &'a Walker<'a>,
    moves: MoveTable<'a>,
    dead_ends: Option<&'a CellSet>,
    limit: u64,
    /// The targets have no use for a greater cost.
    of_interest: Cost,
    met_limit: bool,
    /// The far moves that the meter has not been told of yet.
    far_moves: usize,
}

impl Search<'_> {
    fn run(
        &mut self,
        finder: &mut Finder<'_>,
        unseen: &mut Vec<u32>,
        mut spread: Spread<'_, '_, '_>,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        loop {
            while let Some(offer) = self.next_offer() {
                finder.mark(offer.cell);
                self.accept(offer, spread.keeps_ties);
                meter.spend(FAR_MOVE_WORK * std::mem::take(&mut self.far_moves))?;
            }
            let total = match self.queue.lowest() {
                Some(total) if Cost(total * ONE) <= self.of_interest => total,
                _ => {
                    return Ok(Ending {
                        met_limit: self.met_limit,
                    });
                }
            };
            if let Some(targets) = &mut spread.targets {
                self.report(targets, Cost(total * ONE));
                // Where every cell is a target, a user's test is asked about each.
                meter.spend(
                    CELL_WORK * self.queue.items().len() * usize::from(targets.cells.is_none()),
                )?;
            }
            let cells = self.queue.items();
            let far_work = FAR_MOVE_WORK * std::mem::take(&mut self.far_moves);
            meter.spend(BUCKET_WORK + CELL_WORK * cells.len() + far_work)?;
            let unseen = finder.neighbours_of(cells, unseen);
            cells.clear();
            let prices = self.walker.prices;
            match self.walker.terrain {
                Some(_) => {
                    self.write_and_queue(unseen, total, |cell| prices.of_cell(cell as usize))
                }
                None => self.write_and_queue(unseen, total, |_| prices.cheapest),
            }
        }
    }

    fn postpone(&mut self, offer: Offer) {
        if offer.cost > self.labels.cost(offer.cell) {
            return;
        }
        if offer.cost > self.limit * ONE {
            self.met_limit |= self.labels.cost(offer.cell) > self.limit * ONE;
            return;
        }
        self.first_offer = self.first_offer.min(offer.cost / ONE);
        self.offers.push(offer.cost / ONE, offer);
    }

    /// The cheapest offer, if nothing cheaper is left to expand.
    #[inline]
    fn next_offer(&mut self) -> Option<Offer> {
        if self.first_offer == u64::MAX
            || self
                .queue
                .peek()
                .is_some_and(|lowest| lowest < self.first_offer)
        {
            return None;
        }
        self.offers.lowest();
        let offer = self.offers.items().pop();
        self.first_offer = self.offers.peek().unwrap_or(u64::MAX);
        offer
    }

    fn accept(&mut self, offer: Offer, keeps_ties: bool) {
        if !self.labels.accept(offer, keeps_ties) {
            return;
        }
        let wait = match self.moves.travel {
            Travel::Forward => 0,
            Travel::Backward => self.walker.prices.of_cell(offer.cell),
        };
        let due = offer.cost / ONE + u64::from(wait);
        if due <= self.limit {
            self.queue.push(due, offer.cell as u32);
        } else {
            self.met_limit = true;
        }
        self.make_far_moves(&[offer.cell as u32]);
    }

    /// Makes the far moves of some `cells` that have just been written. Going backward it would be
    /// too late when they leave the queue: by then they have waited out their own price, which a
    /// link does not pay.
    #[inline]
    fn make_far_moves(&mut self, cells: &[u32]) {
        let Search {
            moves,
            walker,
            dead_ends,
            ..
        } = *self;
        if !moves.has_far_moves() {
            return;
        }
        for cell in cells.iter().map(|&cell| cell as usize) {
            if moves.has_far_moves_at(cell) && !dead_ends.is_some_and(|cells| cells.contains(cell))
            {
                let cost = self.labels.cost(cell);
                moves.each_far_move(cell, |next| {
                    self.far_moves += 1;
                    if self.labels.cost(next.to) >= cost
                        && let Some(offer) = walker.offer(cell, cost, next, moves.travel)
                    {
                        self.postpone(offer);
                    }
                });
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
        let mut may_have_target = candidates.len() < bucket.len();
        for cell in candidates.iter().map(|&cell| cell as usize) {
            may_have_target |= targets.includes(cell);
            if targets.includes(cell) && self.labels.cost(cell) == cost.0 {
                let of_interest = (targets.report)(self.moves.index.pos(cell), cost);
                self.of_interest = self.of_interest.min(of_interest);
            }
        }
        if let Some(dead_ends) = self.dead_ends.filter(|_| may_have_target) {
            bucket.retain(|&cell| !dead_ends.contains(cell as usize));
        }
    }

    /// Writes the costs of some new `cells`, whose neighbours have this `total`, and queues them.
    #[inline(never)]
    fn write_and_queue(&mut self, mut cells: &mut [u32], total: u64, price: impl Fn(u32) -> u32) {
        let due = |cell: u32| total + u64::from(price(cell));
        // Backward, a cell is within the limit even if its own price is not, so it is written first.
        if self.moves.travel == Travel::Backward {
            self.labels.reborrow().insert_all(cells, |_| total * ONE);
            self.make_far_moves(cells);
        }
        if total + u64::from(self.walker.dearest) > self.limit {
            let all = cells.len();
            cells = keep_only(cells, |cell| due(cell) <= self.limit);
            self.met_limit |= cells.len() < all;
        }
        if self.moves.travel == Travel::Forward {
            self.labels
                .reborrow()
                .insert_all(cells, |cell| due(cell) * ONE);
            self.make_far_moves(cells);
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

//! A field, by writing lengths along the rays from each jump point.
//!
//! A ray goes on until it meets a cell that is no farther already. Most cells are written once,
//! and never queued. A ray runs ahead of the search, so a later and shorter one may write over
//! it. The order of the queue decides only how often that happens, and never the result.

use super::{JumpPoints, Queued};
use crate::board::Travel;
use crate::engine::canonical::{RayTable, branches, natural, ray_table};
use crate::engine::spread::Ending;
use crate::engine::{Meter, Stop, Walker};
use crate::geometry::{CellIndex, Direction, Moves};
use crate::labels::{Labels, Offer, Style, Writer};
use crate::queue::Buckets;
use crate::rules::Metric;

/// A ray is cut and queued once it is this many steps ahead of the search, since what it writes
/// far ahead may have to be written again.
const MOST_STEPS_AHEAD: u64 = 64;

impl JumpPoints {
    /// Writes every cell within the limit. Unless moves are octile, the seeds cost whole numbers.
    pub fn field(
        &mut self,
        table: &mut Labels,
        walker: &Walker<'_>,
        seeds: &[Offer],
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        let Walker { board, moves, .. } = *walker;
        let metric =
            Metric::new(moves, walker.is_octile, walker.prices.cheapest).preferring_straight();
        let first = seeds.iter().map(|seed| seed.cost).min().unwrap_or(0);
        let bucket_bits = (metric.straight.ilog2() + 1).min(63);
        table.reset(
            board.cell_index(),
            Style::WithTieBreaks {
                cost_bits: metric.cost_bits,
            },
        );
        self.queue.reset(first >> bucket_bits);
        let mut search = Search {
            table: table.writer(),
            queue: &mut self.queue,
            bucket_bits,
            index: board.cell_index(),
            exits: board
                .move_table(
                    if moves == Moves::Four {
                        Moves::Eight
                    } else {
                        moves
                    },
                    Travel::Forward,
                )
                .steps,
            ray_table: ray_table(moves),
            metric,
            past_limit: metric.longest_within(walker.max_cost()).saturating_add(1),
            horizon: 0,
        };
        for &Offer { cell, cost, .. } in seeds {
            if search.table.improve(cell, cost) {
                search.enqueue(cell, cost, moves.allowed(search.exits[cell]));
            }
        }
        // Close to a crowd of seeds, most of a long ray would be written over.
        let first_steps_ahead = if seeds.len() > 1 { 2 } else { MOST_STEPS_AHEAD };
        let mut farthest = first;
        while let Some(bucket) = search.queue.lowest() {
            let now = bucket << bucket_bits;
            let steps_ahead = (first_steps_ahead + now.saturating_sub(first) / metric.straight)
                .min(MOST_STEPS_AHEAD);
            search.horizon = now.saturating_add(steps_ahead.saturating_mul(metric.straight));
            farthest = search.horizon.saturating_add(metric.diagonal);
            match moves {
                Moves::Four => search.follow_bucket(Moves::Four, meter),
                _ => search.follow_bucket(Moves::Eight, meter),
            }?;
        }
        Ok(Ending {
            met_limit: farthest >= search.past_limit,
        })
    }
}

struct Search<'a> {
    table: Writer<'a>,
    queue: &'a mut Buckets<Queued>,
    bucket_bits: u32,
    index: CellIndex,
    exits: &'a [u8],
    ray_table: &'a RayTable,
    metric: Metric,
    /// The least length that is past the limit.
    past_limit: u64,
    /// A ray that gets longer than this is queued, to go on later.
    horizon: u64,
}

/// How far a ray has got.
#[derive(Clone, Copy)]
struct Tip {
    cell: usize,
    length: u64,
}

impl Search<'_> {
    /// Follows the rays of every point in the current bucket. All that matters of `moves`
    /// here is whether it has diagonals.
    #[inline(always)]
    fn follow_bucket(&mut self, moves: Moves, meter: &mut Meter<'_>) -> Result<(), Stop> {
        while let Some(Queued { key, id, rays }) = self.queue.items().pop() {
            let tip = Tip {
                cell: id as usize,
                length: key,
            };
            if self.table.cost(tip.cell) != tip.length {
                continue;
            }
            let reached = self.table.count();
            Direction::each_unrolled(
                rays & moves.directions(),
                #[inline(always)]
                |ray| match branches(moves, ray) {
                    Some(sides) => self.follow_branching(tip, ray, sides, natural(moves, ray)),
                    None => self.follow_straight(tip, ray),
                },
            );
            // Each cell counts as one.
            meter.spend(1 + self.table.count() - reached)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn follow_straight(&mut self, mut tip: Tip, ray: Direction) {
        while let Some(rays) = self.step(&mut tip, ray) {
            if rays != ray.bit() || tip.length > self.horizon {
                return self.enqueue(tip.cell, tip.length, rays);
            }
        }
    }

    #[inline(always)]
    fn follow_branching(
        &mut self,
        mut tip: Tip,
        ray: Direction,
        sides: [Direction; 2],
        natural: u8,
    ) {
        while let Some(rays) = self.step(&mut tip, ray) {
            if rays & !natural != 0 || tip.length > self.horizon {
                return self.enqueue(tip.cell, tip.length, rays);
            }
            if rays & sides[0].bit() != 0 {
                self.follow_straight(tip, sides[0]);
            }
            if rays & sides[1].bit() != 0 {
                self.follow_straight(tip, sides[1]);
            }
            if rays & ray.bit() == 0 {
                return;
            }
        }
    }

    /// Takes one step. If that improves the cell, gives the rays that leave it.
    #[inline(always)]
    fn step(&mut self, tip: &mut Tip, ray: Direction) -> Option<u8> {
        tip.cell = self.index.next(tip.cell, ray);
        tip.length = tip.length.saturating_add(self.metric.step(ray));
        if tip.length >= self.table.cost(tip.cell).min(self.past_limit) {
            return None;
        }
        self.table.write(tip.cell, tip.length);
        Some(self.ray_table[ray.index()][usize::from(self.exits[tip.cell])])
    }

    #[inline(always)]
    fn enqueue(&mut self, cell: usize, length: u64, rays: u8) {
        if rays != 0 {
            let point = Queued {
                key: length,
                id: cell as u32,
                rays,
            };
            self.queue.push(length >> self.bucket_bits, point);
        }
    }
}

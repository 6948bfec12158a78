//! A field by canonical rays (Sturtevant and Rabin, "Canonical Orderings on Grids", 2016).
//!
//! From each jump point, write lengths along its rays until a ray meets a cell that is no
//! farther already. Most cells are then written once, in a tight loop, and never queued.
//! A ray runs ahead of the search, so a later and shorter one may write over it. The order
//! of the queue decides only how often that happens, and never the result.

use super::Queued;
use super::canonical::{RayTable, branches, natural, ray_table};
use crate::answer::{CostTable, Encoding, WIDE_ZERO};
use crate::engine::question::Outcome;
use crate::engine::queue::Buckets;
use crate::engine::{Seed, Tuning, Walker};
use crate::grid::layout::CellIndex;
use crate::grid::{Direction, Moves};
use crate::rules::Metric;

/// Whether rays suit a field with uniform pricing. `are_whole` says that every cost in it is.
pub fn serves(walker: &Walker<'_>, tuning: &Tuning, are_whole: bool) -> bool {
    if are_whole {
        !walker.is_among_clutter(tuning)
    } else {
        // Where a diagonal costs the same as a straight step, the fraction breaks ties.
        walker.is_octile || walker.moves == Moves::Four
    }
}

/// Labels every cell within the limit.
pub fn spread(
    table: &mut CostTable,
    queue: &mut Buckets<Queued>,
    walker: &Walker<'_>,
    tuning: &Tuning,
    seeds: &[Seed],
) -> Outcome {
    let metric = Metric::new(walker.moves, walker.is_octile, walker.cheapest).preferring_straight();
    let (index, neighbour_sets) = (walker.board.cell_index(), walker.board.neighbour_sets());
    let bucket_bits = metric.straight.ilog2() + 1;
    let first = seeds.first().map_or(0, |seed| seed.cost.0);
    table.reset(index, walker.moves, Encoding::Lengths(metric));
    queue.reset(first >> bucket_bits);
    for &Seed { cell, cost } in seeds {
        if table.wide[cell] == 0 {
            table.wide[cell] = WIDE_ZERO - cost.0;
            table.list(cell);
            let rays = walker.moves.allowed(neighbour_sets[cell]);
            queue.push(
                cost.0 >> bucket_bits,
                Queued {
                    key: cost.0,
                    id: cell as u32,
                    rays,
                },
            );
        }
    }
    let mut rays = Rays {
        labels: &mut table.wide[..neighbour_sets.len()],
        reached: &mut table.reached,
        count: table.count,
        queue,
        bucket_bits,
        index,
        neighbour_sets,
        table: ray_table(walker.moves),
        metric,
        past_limit: WIDE_ZERO - metric.longest_within(walker.budget()).min(WIDE_ZERO - 1) - 1,
        horizon: 0,
    };
    // Close to a crowd of seeds, most of a long ray would be written over.
    let first_reach = if seeds.len() > 1 { 2 } else { tuning.ray_reach };
    while let Some(bucket) = rays.queue.lowest() {
        let now = bucket << bucket_bits;
        let reach =
            (first_reach + now.saturating_sub(first) / metric.straight).min(tuning.ray_reach);
        rays.horizon = (WIDE_ZERO - now).saturating_sub(reach.saturating_mul(metric.straight));
        match walker.moves {
            Moves::Four => rays.follow_bucket(Moves::Four),
            _ => rays.follow_bucket(Moves::Eight),
        }
    }
    table.count = rays.count;
    table.mark_sources(seeds.iter().map(|seed| (seed.cell, seed.cost)));
    Outcome {
        field_is_whole: true,
        ..Outcome::default()
    }
}

struct Rays<'a> {
    labels: &'a mut [u64],
    reached: &'a mut [u32],
    count: usize,
    queue: &'a mut Buckets<Queued>,
    bucket_bits: u32,
    index: CellIndex,
    neighbour_sets: &'a [u8],
    table: &'a RayTable,
    metric: Metric,
    /// The best label that is past the limit.
    past_limit: u64,
    /// A ray whose label falls below this is queued, to go on later.
    horizon: u64,
}

impl Rays<'_> {
    /// Follows the rays of every point in the current bucket. All that matters of `moves`
    /// here is whether it has diagonals.
    #[inline(always)]
    fn follow_bucket(&mut self, moves: Moves) {
        while let Some(Queued { key, id, rays }) = self.queue.items().pop() {
            let (cell, label) = (id as usize, WIDE_ZERO - key);
            if self.labels[cell] != label {
                continue;
            }
            Direction::each_unrolled(
                rays & moves.directions(),
                #[inline(always)]
                |ray| match branches(moves, ray) {
                    Some(sides) => {
                        self.follow_branching(cell, label, ray, sides, natural(moves, ray))
                    }
                    None => self.follow_straight(cell, label, ray),
                },
            );
        }
    }

    #[inline(always)]
    fn follow_straight(&mut self, mut cell: usize, mut label: u64, ray: Direction) {
        while let Some(rays) = self.step(&mut cell, &mut label, ray) {
            if rays != ray.bit() || label < self.horizon {
                return self.queue(cell, label, rays);
            }
        }
    }

    #[inline(always)]
    fn follow_branching(
        &mut self,
        mut cell: usize,
        mut label: u64,
        ray: Direction,
        sides: [Direction; 2],
        natural: u8,
    ) {
        while let Some(rays) = self.step(&mut cell, &mut label, ray) {
            if rays & !natural != 0 || label < self.horizon {
                return self.queue(cell, label, rays);
            }
            if rays & sides[0].bit() != 0 {
                self.follow_straight(cell, label, sides[0]);
            }
            if rays & sides[1].bit() != 0 {
                self.follow_straight(cell, label, sides[1]);
            }
            if rays & ray.bit() == 0 {
                return;
            }
        }
    }

    /// Takes one step. If that improves the cell, gives the rays that leave it.
    #[inline(always)]
    fn step(&mut self, cell: &mut usize, label: &mut u64, ray: Direction) -> Option<u8> {
        (*cell, *label) = (
            self.index.next(*cell, ray),
            label.saturating_sub(self.metric.step(ray)),
        );
        let known = self.labels[*cell];
        if *label <= known.max(self.past_limit) {
            return None;
        }
        self.labels[*cell] = *label;
        self.reached[self.count] = *cell as u32;
        self.count += usize::from(known == 0);
        Some(self.table[ray.index()][usize::from(self.neighbour_sets[*cell])])
    }

    #[inline(always)]
    fn queue(&mut self, cell: usize, label: u64, rays: u8) {
        if rays != 0 {
            let key = WIDE_ZERO - label;
            self.queue.push(
                key >> self.bucket_bits,
                Queued {
                    key,
                    id: cell as u32,
                    rays,
                },
            );
        }
    }
}

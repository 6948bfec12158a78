//! Dial's algorithm, for whole costs that are paid on entering a cell.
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
//! first makes the best offer. There is nothing to compare, and no cell is queued twice. Where all
//! cells cost the same, this is breadth-first search.
//!
//! A search backward from goals pays for the cell that it leaves instead. A new cell then gets the
//! present total, and waits out its own price in the queue before it is expanded.
//!
//! **Cost.** Constant time for each cell reached.

use super::Walker;
use super::queue::Buckets;
use super::spread::{Ending, Spread};
use crate::answer::{CostTable, Flow, Ground, Style, Writer};
use crate::grid::layout::CellIndex;
use crate::grid::{Direction, Moves, STRAIGHT};
use crate::rules::{Cost, ONE};
use crate::scratch::with_len;

/// The engine's scratch.
#[derive(Default)]
pub struct Dial {
    queue: Buckets<u32>,
    /// A cell has been seen if it bears the number of this search, so the marks need no cleaning.
    marks: Vec<u16>,
    search_number: u16,
    unseen: Vec<u32>,
}

impl Dial {
    pub fn spread(
        &mut self,
        table: &mut CostTable,
        walker: &Walker<'_>,
        spread: Spread<'_, '_, '_>,
    ) -> Ending {
        let Spread {
            mut seeds,
            flow,
            mut targets,
            ..
        } = spread;
        let index = walker.board.cell_index();
        table.reset(index, Style::InOrder);
        self.queue.reset(0);
        self.search_number = self.search_number.checked_add(1).unwrap_or_else(|| {
            self.marks.fill(0);
            1
        });
        let mut finder = UnseenFinder::new(
            walker,
            with_len(&mut self.marks, index.len()),
            self.search_number,
        );
        let mut search = Search {
            table: table.writer(),
            queue: &mut self.queue,
            ground: walker.ground(),
            flow,
            limit: walker.max_cost().floor().into(),
            met_limit: false,
        };
        let mut of_interest = Cost::MAX;
        loop {
            // A seed joins the search once that has got as far as the seed's own cost.
            while let [seed, later @ ..] = seeds
                && search
                    .queue
                    .peek()
                    .is_none_or(|lowest| seed.cost.0 / ONE <= lowest)
            {
                finder.mark(seed.cell);
                search.plant(seed.cell, seed.cost);
                seeds = later;
            }
            let Some(total) = search.queue.lowest() else {
                break;
            };
            let cells = search.queue.items();
            if let Some(targets) = &mut targets {
                let cost = Cost(total * ONE);
                if cost > of_interest {
                    break;
                }
                for cell in cells.iter().map(|&cell| cell as usize) {
                    if targets.includes(cell) {
                        of_interest = of_interest.min((targets.report)(index.pos(cell), cost));
                    }
                }
                // Only the start costs nothing.
                if targets.are_dead_ends && total > 0 {
                    cells.retain(|&cell| !targets.includes(cell as usize));
                }
            }
            let unseen = finder.neighbours_of(cells, &mut self.unseen);
            cells.clear();
            search.reach(unseen, total);
        }
        Ending {
            met_limit: search.met_limit,
        }
    }
}

struct Search<'a> {
    table: Writer<'a>,
    queue: &'a mut Buckets<u32>,
    ground: Ground<'a>,
    flow: Flow,
    limit: u64,
    met_limit: bool,
}

impl Search<'_> {
    fn plant(&mut self, cell: usize, cost: Cost) {
        let wait = match self.flow {
            Flow::FromSources => 0,
            Flow::ToGoals => self.ground.price(cell),
        };
        let due = cost.0 / ONE + u64::from(wait);
        if self.table.improve(cell, cost.0) {
            self.met_limit |= due > self.limit;
            self.queue.push_all(
                (due <= self.limit)
                    .then_some((due, cell as u32))
                    .into_iter(),
            );
        }
    }

    /// Writes the costs of some new `cells`, whose neighbours have this `total`, and queues them.
    #[inline]
    fn reach(&mut self, cells: &[u32], total: u64) {
        let Search {
            ground,
            flow,
            limit,
            ..
        } = *self;
        let mut table = self.table.reborrow();
        self.queue.push_all(cells.iter().filter_map(|&cell| {
            let due = total + u64::from(ground.price(cell as usize));
            match flow {
                Flow::FromSources if due > limit => {}
                Flow::FromSources => table.insert(cell as usize, due * ONE),
                Flow::ToGoals => table.insert(cell as usize, total * ONE),
            }
            if due > limit {
                self.met_limit = true;
                return None;
            }
            Some((due, cell))
        }));
    }
}

/// Lists the unseen neighbours of cells, in a loop that has no branch to mispredict.
///
/// It gathers a cell's unseen neighbours into a set, looks up their offsets, writes four cells at
/// the end of the list, and lets the list grow by the size of the set.
struct UnseenFinder<'a> {
    index: CellIndex,
    moves: Moves,
    exits: &'a [u8],
    marks: &'a mut [u16],
    search_number: u16,
    /// For each set of straight steps, and of diagonal ones, the offsets of its members.
    offsets: [[[u32; 4]; 16]; 2],
}

/// The number of members of each set of four.
const SET_SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl<'a> UnseenFinder<'a> {
    fn new(walker: &Walker<'a>, marks: &'a mut [u16], search_number: u16) -> UnseenFinder<'a> {
        let index = walker.board.cell_index();
        let mut offsets = [[[0; 4]; 16]; 2];
        for (sets, directions) in offsets.iter_mut().zip(Direction::EIGHT.chunks(4)) {
            for set in 1..16_usize {
                // A set is its lowest member, and then the set of the others.
                let [a, b, c, _] = sets[set & (set - 1)];
                sets[set] = [
                    index.offset(directions[set.trailing_zeros() as usize]) as u32,
                    a,
                    b,
                    c,
                ];
            }
        }
        UnseenFinder {
            index,
            moves: walker.moves,
            exits: walker.board.exits(walker.moves),
            marks,
            search_number,
            offsets,
        }
    }

    fn mark(&mut self, cell: usize) {
        self.marks[cell] = self.search_number;
    }

    /// The neighbours of `cells` that had not been seen, which now are.
    #[inline]
    fn neighbours_of<'list>(&mut self, cells: &[u32], list: &'list mut Vec<u32>) -> &'list [u32] {
        if list.len() < 8 * cells.len() {
            list.resize(8 * cells.len(), 0);
        }
        let count = match self.moves {
            Moves::Four => self.list_neighbours::<false>(cells, list),
            _ => self.list_neighbours::<true>(cells, list),
        };
        &list[..count]
    }

    #[inline(never)]
    fn list_neighbours<const HAS_DIAGONALS: bool>(
        &mut self,
        cells: &[u32],
        list: &mut [u32],
    ) -> usize {
        let UnseenFinder {
            index,
            search_number,
            ..
        } = *self;
        let marks = &mut self.marks[..self.exits.len()];
        let mut count = 0;
        for &cell in cells {
            let exits = self.exits[cell as usize];
            let mut unseen = 0;
            Direction::each_unrolled(
                if HAS_DIAGONALS { !0 } else { STRAIGHT },
                #[inline(always)]
                |direction| {
                    let mark = &mut marks[index.next(cell as usize, direction)];
                    unseen |= u8::from(*mark != search_number) << direction.index();
                    // Marking a wall does no harm, but a diagonal may be barred from an open cell.
                    let is_seen = !direction.is_diagonal() || exits & direction.bit() != 0;
                    *mark = std::hint::select_unpredictable(is_seen, search_number, *mark);
                },
            );
            for half in 0..1 + usize::from(HAS_DIAGONALS) {
                let set = usize::from((exits & unseen) >> (4 * half) & 15);
                list[count..count + 4].copy_from_slice(
                    &self.offsets[half][set].map(|offset| cell.wrapping_add(offset)),
                );
                count += usize::from(SET_SIZES[set]);
            }
        }
        count
    }
}

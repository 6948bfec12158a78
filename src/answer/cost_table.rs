//! The cost of each cell that a search has reached, as the engines write it.
//!
//! These searches wait on memory, so each engine writes as little as it can: its
//! [`Encoding`] says what. Anything else is worked out when it is asked for. In every
//! encoding a label of 0 means "not reached", so fresh arrays need no filling, and
//! cleaning up after a search takes time in proportion to what it reached.

use std::collections::HashMap;

use super::Path;
use super::label::{Label, WIDE_ZERO};
use crate::grid::layout::CellIndex;
use crate::grid::{CellSet, Direction, Moves, Pos, STRAIGHT};
use crate::hash::QuickHash;
use crate::rules::{Cost, Metric};
use crate::scratch::fitted;

/// The narrow label of a cell that a walk may reach but not pass. In the first three
/// encodings, any other is a whole cost plus 1.
pub const DEAD_END: u32 = u32::MAX;

/// Which arrays of a [`CostTable`] are in use, and how they tell where a cell is reached from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Encoding {
    /// Narrow labels, where every move costs the same. A cell is reached from its
    /// cheapest neighbours.
    #[default]
    Steps,
    /// Narrow labels, where all moves into a cell cost the same. A cell is reached from
    /// its cheapest neighbours. With diagonals, `directions` holds its legal moves.
    PayOnEntry,
    /// As `PayOnEntry`, but all moves out of a cell cost the same, as they do in a search
    /// backward from goals. `onward` holds the label that a cell offers its neighbours.
    PayOnExit,
    /// Wide labels, where a move's cost depends only on whether it is diagonal.
    Lengths(Metric),
    /// Wide [`Label`]s, and in `directions` the neighbours that each cell is reached from.
    Directions,
    /// Narrow [`Label`]s, which hold those directions themselves.
    NarrowDirections,
    /// As `Directions`, but the arrays follow the list of reached cells, and `slots`
    /// finds a cell in them. This is a copy of a table that covers little of its map.
    Packed,
}

/// Unless it is packed, each array has an entry for every [`CellIndex`] number.
#[derive(Default)]
pub struct CostTable {
    pub index: CellIndex,
    pub moves: Moves,
    pub encoding: Encoding,
    /// The first `count` are the cells reached. See [`CostTable::is_in_order`].
    pub reached: Vec<u32>,
    pub count: usize,
    pub narrow: Vec<u32>,
    pub wide: Vec<u64>,
    pub directions: Vec<u8>,
    pub onward: Vec<u32>,
    /// For first touch, all ones on each cell that has been touched, walls included. It is
    /// of no use once the search has ended.
    pub touched: Vec<u8>,
    /// Whether `touched` needs cleaning.
    pub has_touched: bool,
    /// The cells where walks begin. It is empty in a packed table.
    pub sources: CellSet,
    slots: HashMap<u32, u32, QuickHash>,
}

impl CostTable {
    /// Forgets the last search, and makes room for the next.
    pub fn reset(&mut self, index: CellIndex, moves: Moves, encoding: Encoding) {
        self.clean();
        (self.index, self.moves, self.encoding, self.count) = (index, moves, encoding, 0);
        self.sources.reset(index);
        fitted(&mut self.reached, index.len());
        if self.is_narrow() {
            fitted(&mut self.narrow, index.len());
        } else {
            fitted(&mut self.wide, index.len());
        }
        if self.has_directions() {
            fitted(&mut self.directions, index.len());
        }
        if encoding == Encoding::PayOnExit {
            fitted(&mut self.onward, index.len());
        }
    }

    /// Sets to zero what the last search wrote, and the next may read.
    fn clean(&mut self) {
        let (reached, area) = (&self.reached[..self.count], self.index.len());
        if self.is_narrow() {
            clear(&mut self.narrow, reached, area);
        } else {
            clear(&mut self.wide, reached, area);
        }
        if std::mem::take(&mut self.has_touched) {
            clear_around(&mut self.touched[..area], reached, self.index.stride());
        }
    }

    /// Makes sources of those `seeds` that no walk has reached for less than their own cost.
    pub fn mark_sources(&mut self, seeds: impl Iterator<Item = (usize, Cost)>) {
        for (cell, cost) in seeds {
            if self.cost(cell) == cost {
                self.sources.insert(cell);
            }
        }
    }

    #[inline]
    fn is_narrow(&self) -> bool {
        self.is_in_order() || self.encoding == Encoding::NarrowDirections
    }

    /// Whether each cell is listed after the cells that it is reached from.
    #[inline]
    pub fn is_in_order(&self) -> bool {
        matches!(
            self.encoding,
            Encoding::Steps | Encoding::PayOnEntry | Encoding::PayOnExit
        )
    }

    fn has_directions(&self) -> bool {
        match self.encoding {
            Encoding::Steps | Encoding::Lengths(_) | Encoding::NarrowDirections => false,
            Encoding::PayOnEntry | Encoding::PayOnExit => self.moves != Moves::Four,
            Encoding::Directions | Encoding::Packed => true,
        }
    }

    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.reached[..self.count].iter().map(|&cell| cell as usize)
    }

    /// Adds a cell to the list of those reached.
    #[inline]
    pub fn list(&mut self, cell: usize) {
        self.reached[self.count] = cell as u32;
        self.count += 1;
    }

    /// Where the arrays keep a cell, if it was reached.
    #[inline]
    pub fn slot(&self, cell: usize) -> Option<usize> {
        match self.encoding {
            Encoding::Packed => self.slots.get(&(cell as u32)).map(|&slot| slot as usize),
            _ if self.is_narrow() => (self.narrow[cell] != 0).then_some(cell),
            _ => (self.wide[cell] != 0).then_some(cell),
        }
    }

    /// Where the arrays keep a cell that is known to have been reached.
    #[inline]
    pub fn known_slot(&self, cell: usize) -> usize {
        match self.encoding {
            Encoding::Packed => self.slots[&(cell as u32)] as usize,
            _ => cell,
        }
    }

    /// How many entries an array needs to have one for every slot.
    pub fn slot_count(&self) -> usize {
        match self.encoding {
            Encoding::Packed => self.count,
            _ => self.index.len(),
        }
    }

    /// The cost of a cell that was reached.
    #[inline(always)]
    pub fn cost(&self, cell: usize) -> Cost {
        match self.encoding {
            Encoding::Lengths(metric) => metric.cost(WIDE_ZERO - self.wide[cell]),
            Encoding::Steps | Encoding::PayOnEntry | Encoding::PayOnExit => {
                Cost::from(self.narrow[cell] - 1)
            }
            Encoding::NarrowDirections => self.narrow[cell].cost(),
            Encoding::Directions | Encoding::Packed => self.wide[self.known_slot(cell)].cost(),
        }
    }

    /// The directions of the neighbours that a cheapest walk to a reached cell can come
    /// through. A source has none.
    #[inline(always)]
    pub fn predecessors(&self, cell: usize) -> u8 {
        let label_at = |labels: &[u32], direction| labels[self.index.next(cell, direction)];
        match self.encoding {
            Encoding::Packed => self.directions[self.known_slot(cell)],
            _ if self.sources.contains(cell) => 0,
            Encoding::Directions => self.directions[cell],
            Encoding::NarrowDirections => self.narrow[cell] as u8,
            Encoding::Steps => {
                let here = self.narrow[cell];
                let is_reached = |direction| label_at(&self.narrow, direction) != 0;
                self.legal(is_reached)
                    & self.select(|to| label_at(&self.narrow, to).wrapping_sub(1) < here - 1)
            }
            Encoding::PayOnEntry => {
                // Subtracting 1 turns "not reached" into the greatest cost.
                let legal = self.recorded_moves(cell);
                let cost = |to: Direction| {
                    label_at(&self.narrow, to).wrapping_sub(1)
                        | u32::from(legal & to.bit() == 0).wrapping_neg()
                };
                let mut least = u32::MAX;
                Direction::each_unrolled(
                    self.moves.directions(),
                    #[inline(always)]
                    |to| least = least.min(cost(to)),
                );
                self.select(|to| cost(to) == least)
            }
            Encoding::PayOnExit => {
                let here = self.narrow[cell];
                let offers_it =
                    |to| (label_at(&self.narrow, to) != 0) & (label_at(&self.onward, to) == here);
                self.recorded_moves(cell) & self.select(offers_it)
            }
            Encoding::Lengths(metric) => {
                let wide = |direction| self.wide[self.index.next(cell, direction)];
                let here = self.cost(cell);
                let is_a_step_less = |to| {
                    metric.cost((WIDE_ZERO - wide(to)).saturating_add(metric.step(to))) == here
                };
                self.legal(|to| wide(to) != 0) & self.select(is_a_step_less)
            }
        }
    }

    /// The first of the [predecessors](CostTable::predecessors). Mostly it is a straight one,
    /// and those are found without a look at the corners.
    #[inline(always)]
    pub fn first_predecessor(&self, cell: usize) -> Option<Direction> {
        let next = |to| self.index.next(cell, to);
        let straight = match self.encoding {
            Encoding::Steps => select(STRAIGHT, |to| {
                self.narrow[next(to)].wrapping_sub(1) < self.narrow[cell] - 1
            }),
            Encoding::Lengths(metric) => {
                let earlier = self.cost(cell).0.wrapping_sub(metric.straight);
                select(STRAIGHT, |to| {
                    metric.cost(WIDE_ZERO - self.wide[next(to)]).0 == earlier
                })
            }
            _ => 0,
        };
        if straight == 0 || self.sources.contains(cell) {
            return self.any_first_predecessor(cell);
        }
        Direction::each(straight).next()
    }

    #[inline(never)]
    fn any_first_predecessor(&self, cell: usize) -> Option<Direction> {
        Direction::each(self.predecessors(cell)).next()
    }

    /// Extends `path`, which ends at the one source, to a cell that was reached. The search
    /// must have been a trip or a spread, in which no predecessors form a circle.
    pub fn trace(&self, pos: Pos, path: &mut Path) {
        let predecessor =
            |&pos: &Pos| Some(pos.step(self.first_predecessor(self.index.cell(pos))?));
        path.extend_reversed(std::iter::successors(Some(pos), predecessor));
        path.pay(self.cost(self.index.cell(pos)));
    }

    /// The set of the walker's directions for which `test` holds.
    #[inline(always)]
    fn select(&self, test: impl Fn(Direction) -> bool) -> u8 {
        select(self.moves.directions(), test)
    }

    /// The moves that the corner rule allows, among those to a cheaper cell. Without
    /// terrain, an open side cell of such a move has been reached, so the table can stand
    /// in for the board.
    #[inline(always)]
    fn legal(&self, is_reached: impl Fn(Direction) -> bool) -> u8 {
        match self.moves {
            Moves::Four | Moves::EightSqueeze => !0,
            moves => moves.table()[usize::from(self.select(is_reached))],
        }
    }

    #[inline(always)]
    fn recorded_moves(&self, cell: usize) -> u8 {
        if self.moves == Moves::Four {
            !0
        } else {
            self.directions[cell]
        }
    }

    fn packed(&self) -> CostTable {
        CostTable {
            index: self.index,
            moves: self.moves,
            encoding: Encoding::Packed,
            reached: self.reached[..self.count].to_vec(),
            count: self.count,
            wide: self
                .cells()
                .map(|cell| WIDE_ZERO - self.cost(cell).0)
                .collect(),
            directions: self.cells().map(|cell| self.predecessors(cell)).collect(),
            slots: self.cells().map(|cell| cell as u32).zip(0..).collect(),
            ..CostTable::default()
        }
    }
}

/// The set of those `directions` for which `test` holds.
#[inline(always)]
fn select(directions: u8, test: impl Fn(Direction) -> bool) -> u8 {
    let mut set = 0;
    Direction::each_unrolled(
        directions,
        #[inline(always)]
        |direction| set |= u8::from(test(direction)) << direction.index(),
    );
    set
}

fn clear<T: Copy + Default>(array: &mut [T], reached: &[u32], area: usize) {
    // Filling a cache line costs about as much as one scattered write.
    if reached.len() > area * size_of::<T>() / 64 {
        array[..area].fill(T::default());
    } else {
        reached
            .iter()
            .for_each(|&cell| array[cell as usize] = T::default());
    }
}

/// Clears the cells that were reached, and their neighbours.
fn clear_around(array: &mut [u8], reached: &[u32], stride: usize) {
    if reached.len() > array.len() / 16 {
        return array.fill(0);
    }
    // A short search covers a narrow band of rows, which is quicker to fill.
    let (first, last) = reached.iter().fold((i32::MAX, 0), |(first, last), &cell| {
        (first.min(cell as i32), last.max(cell as i32))
    });
    if first <= last && (last - first) as usize / 64 < 3 * reached.len() {
        return array[first as usize - stride - 1..last as usize + stride + 2].fill(0);
    }
    for &cell in reached {
        for row in [
            cell as usize - stride,
            cell as usize,
            cell as usize + stride,
        ] {
            array[row - 1..row + 2].fill(0);
        }
    }
}

/// A copy takes time and memory in proportion to the cells reached, not to the map.
impl Clone for CostTable {
    fn clone(&self) -> CostTable {
        fn copy_if<T: Copy>(is_used: bool, array: &[T], area: usize) -> Vec<T> {
            array[..if is_used { area } else { 0 }].to_vec()
        }
        // Packing a cell takes about as long as copying this many.
        const PACKING_COST: usize = 16;
        let area = self.index.len();
        if self.encoding == Encoding::Packed || self.count * PACKING_COST < area {
            return self.packed();
        }
        let mut sources = CellSet::default();
        sources.reset(self.index);
        for &source in self.sources.members() {
            sources.insert(source as usize);
        }
        CostTable {
            reached: self.reached[..self.count].to_vec(),
            narrow: copy_if(self.is_narrow(), &self.narrow, area),
            wide: copy_if(!self.is_narrow(), &self.wide, area),
            directions: copy_if(self.has_directions(), &self.directions, area),
            onward: copy_if(self.encoding == Encoding::PayOnExit, &self.onward, area),
            sources,
            touched: Vec::new(),
            slots: HashMap::default(),
            ..*self
        }
    }
}

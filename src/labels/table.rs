//! The cost of each cell that a search has reached.
//!
//! Costs here are bare `u64`s with 32 fraction bits, so that a total past the greatest cost can be
//! formed and then refused. They are stored inverted, which makes 0 mean "not reached": a fresh
//! array needs no filling, and cleaning up takes time only for the cells that were reached.

use std::ops::Range;

use super::{FarParents, Writer};
use crate::geometry::CellIndex;
use crate::scratch::with_len;

/// Stands for the cost of a cell that has not been reached.
pub const UNREACHED: u64 = u64::MAX;

/// Stands for that of a cell whose cost was [removed](Labels::remove).
const REMOVED: u64 = UNREACHED - 1;

/// What an engine writes in a table.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    #[default]
    Costs,
    /// It uses the bits of a cost that are outside `cost_bits` to break ties.
    WithTieBreaks { cost_bits: u64 },
    /// It also writes down which neighbours each cell is reached from, since nothing else can
    /// tell that where there is a closure or a free move.
    WithParents,
    /// It also counts the free moves at the end of each cell's walk, and of equal costs takes the
    /// one with the fewest. Then every move makes a label greater, even a free one.
    WithFreeMoves,
}

#[derive(Clone, Default)]
pub struct Labels {
    index: CellIndex,
    style: Style,
    cost_bits: u64,
    /// The first `count` are the cells reached.
    reached: Vec<u32>,
    count: usize,
    /// By cell, the inverted costs, the sets of directions to the parents, and the free moves.
    inverted: Vec<u64>,
    parents: Vec<u8>,
    free_moves: Vec<u32>,
    pub(super) far: FarParents,
}

impl Labels {
    /// Forgets the last search, and makes room for the next.
    pub fn reset(&mut self, index: CellIndex, style: Style) {
        if self.is_dense() {
            self.inverted[..self.index.len()].fill(0);
        } else {
            for &cell in &self.reached[..self.count] {
                self.inverted[cell as usize] = 0;
            }
        }
        self.index = index;
        self.style = style;
        self.count = 0;
        self.far.clear();
        self.cost_bits = match style {
            Style::WithTieBreaks { cost_bits } => cost_bits,
            _ => !0,
        };
        with_len(&mut self.reached, index.len());
        with_len(&mut self.inverted, index.len());
        if style == Style::WithFreeMoves {
            with_len(&mut self.free_moves, index.len());
        }
        if self.has_parents() {
            with_len(&mut self.parents, index.len());
        }
    }

    #[inline]
    pub fn writer(&mut self) -> Writer<'_> {
        let len_if = |style| self.index.len() * usize::from(self.style == style);
        Writer {
            inverted: &mut self.inverted[..self.index.len()],
            parents: &mut self.parents[..len_if(Style::WithParents)],
            free_moves: &mut self.free_moves[..len_if(Style::WithFreeMoves)],
            reached: &mut self.reached,
            far: &mut self.far,
            count: self.count,
            table_count: &mut self.count,
        }
    }

    /// Ends a search, after which walks can be read back.
    #[inline]
    pub fn finish(&mut self) {
        self.far.keep_cheapest(|cell| !self.inverted[cell]);
    }

    #[inline]
    pub fn index(&self) -> CellIndex {
        self.index
    }

    #[inline]
    pub fn has_parents(&self) -> bool {
        self.style == Style::WithParents
    }

    #[inline]
    pub fn style(&self) -> Style {
        self.style
    }

    /// Whether so much of the map was reached that it is quicker to treat a whole array than to
    /// pick those cells out of it.
    #[inline]
    pub fn is_dense(&self) -> bool {
        self.count > self.index.len() / 16
    }

    /// A range of cell numbers that has every cell reached, if those are not too thinly spread.
    pub fn band(&self) -> Option<Range<usize>> {
        /// Copying this many bytes in a row takes about as long as picking out one.
        const MOST_PER_CELL: usize = 64;
        if self.is_dense() {
            return Some(self.index.first_to_last());
        }
        // Processors compare signed numbers several at a time, and every cell's number fits in one.
        let cells = self.reached[..self.count].iter().map(|&cell| cell as i32);
        let (first, last) = cells.fold((i32::MAX, 0), |(first, last), cell| {
            (first.min(cell), last.max(cell))
        });
        let band = first as usize..last as usize + 1;
        (1..=MOST_PER_CELL * self.count)
            .contains(&band.len())
            .then_some(band)
    }

    #[inline]
    pub(super) fn reached(&self) -> &[u32] {
        &self.reached[..self.count]
    }

    /// The cells reached.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.reached().iter().map(|&cell| cell as usize)
    }

    /// The cost of a cell, if it was reached.
    #[inline]
    pub fn get(&self, cell: usize) -> Option<u64> {
        (self.inverted[cell] != 0).then(|| self.cost(cell))
    }

    /// The cost of a cell. If it was not reached, that is at least the greatest cost.
    #[inline(always)]
    pub fn cost(&self, cell: usize) -> u64 {
        !self.inverted[cell] & self.cost_bits
    }

    /// How many free moves a reached cell's walk ends with, if the table [counts them](Style::WithFreeMoves).
    #[inline(always)]
    pub fn free_moves(&self, cell: usize) -> u32 {
        if self.style == Style::WithFreeMoves {
            self.free_moves[cell]
        } else {
            0
        }
    }

    /// Begins to count free moves, in a table whose walks have none so far.
    pub fn count_free_moves(&mut self) {
        if self.style != Style::WithFreeMoves {
            self.style = Style::WithFreeMoves;
            let counts = with_len(&mut self.free_moves, self.index.len());
            self.reached[..self.count]
                .iter()
                .for_each(|&cell| counts[cell as usize] = 0);
        }
    }

    /// Writes a cell's cost and its free moves, in place of any that it has.
    pub fn set(&mut self, cell: usize, cost: u64, free_moves: u32) {
        self.writer().write(cell, cost);
        if self.style == Style::WithFreeMoves {
            self.free_moves[cell] = free_moves;
        }
    }

    /// Gives a reached cell a cost that any offer beats. It stays among the cells reached, so that
    /// it is not listed twice.
    #[inline]
    pub fn remove(&mut self, cell: usize) {
        self.inverted[cell] = !REMOVED;
    }

    /// Forgets the far parents and the tie breaks, for a table that will be written again.
    pub fn keep_only_costs(&mut self) {
        self.far = FarParents::default();
        if let Style::WithTieBreaks { cost_bits } = self.style {
            if cost_bits != !0 {
                self.reached[..self.count]
                    .iter()
                    .for_each(|&cell| self.inverted[cell as usize] |= !cost_bits);
            }
            (self.style, self.cost_bits) = (Style::Costs, !0);
        }
    }

    /// The directions of a reached cell's parents, in a table [with parents](Style::WithParents).
    #[inline]
    pub fn written_parents(&self, cell: usize) -> u8 {
        self.parents[cell]
    }

    /// A copy with room for one map, though this may have served a larger one.
    pub fn copy(&self) -> Labels {
        Labels {
            reached: self.reached[..self.count].to_vec(),
            inverted: self.inverted[..self.index.len()].to_vec(),
            parents: self.parents[..self.index.len() * usize::from(self.has_parents())].to_vec(),
            free_moves: Vec::new(),
            far: self.far.clone(),
            ..*self
        }
    }
}

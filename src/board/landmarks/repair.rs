//! Keeping landmarks true through an edit that makes a short cut, in bounded time.
//!
//! A repair lowers the distances behind the short cut, and mostly ends after a few cells. One that
//! goes on too long is undone. A *band* of distances, as wide as the short cut, is then cut out of
//! the whole table instead:
//!
//! ```text
//! before    3  4  5  6  7  8  9        a new move leads from 4 to 7, and weighs 1
//! after     3  4  4  4  5  6  7
//! ```
//!
//! That brings no two distances farther apart, so the table stays true. It takes one quick pass,
//! and weakens only the estimates that span the band.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{COUNT, CountedCosts, FARTHEST, Landmarks, Row};
use crate::board::{Board, Move, MoveTable, Travel, Way};
use crate::geometry::Pos;

/// A repair may visit one cell in this many, which takes a fraction of one field's time.
const CELLS_PER_VISIT: usize = 32;
const LEAST_VISITS: usize = 64;
/// A landmark is of little use once the bands cut out of it add up to its extent divided by this.
const EXTENTS_PER_LOSS: i32 = 6;
/// So many cuts take about twice as long as placing the landmarks did, and are no longer worth it.
const MOST_CUTS: usize = 128;

impl Board {
    /// Makes any landmarks true again, after moves at or beside the `edited` cells became possible
    /// or cheaper. Once they no longer pay, the board does without.
    pub(in crate::board) fn repair_landmarks(&mut self, edited: &[Pos]) {
        let Some(mut landmarks) = self.landmarks.take() else {
            return;
        };
        let graph = WeightedMoves {
            tables: [Travel::Forward, Travel::Backward]
                .map(|travel| self.move_table(landmarks.moves, travel)),
            is_two_way: self.is_plain(),
            costs: CountedCosts::of(self),
            is_octile: landmarks.is_octile,
        };
        let open_cell = |pos| self.is_passable(pos).then(|| self.cell_index().cell(pos));
        for cell in edited.iter().copied().filter_map(open_cell) {
            landmarks.lower_from_neighbours(&graph, cell);
        }
        let around = edited.iter().flat_map(|&pos| self.surface.around(pos));
        let touched = Vec::from_iter(around.filter_map(open_cell));
        let most_visits = LEAST_VISITS + self.census().open_cells / CELLS_PER_VISIT;
        if !landmarks.spread(&graph, &touched, most_visits) {
            landmarks.cut_out_band(&graph, &touched);
        }
        let is_spoilt = |&&loss: &&i32| loss > landmarks.extent / EXTENTS_PER_LOSS;
        if landmarks.loss.0.iter().filter(is_spoilt).count() < COUNT / 2
            && landmarks.cuts < MOST_CUTS
        {
            self.landmarks = Some(landmarks);
        }
    }
}

/// A board's moves in both directions, with their weights.
struct WeightedMoves<'a> {
    tables: [MoveTable<'a>; 2],
    is_two_way: bool,
    costs: CountedCosts<'a>,
    is_octile: bool,
}

impl WeightedMoves<'_> {
    /// This is false inside walls, which may be most of a map.
    #[inline]
    fn may_have_moves(&self, cell: usize) -> bool {
        self.tables
            .iter()
            .any(|table| table.steps[cell] != 0 || table.has_far_moves_at(cell))
    }

    #[inline]
    fn each_neighbour(&self, cell: usize, mut visit: impl FnMut(usize, i32)) {
        for table in &self.tables[..if self.is_two_way { 1 } else { 2 }] {
            table.each_move(cell, |Move { to, way }| {
                let weight = match way {
                    Way::Link { cost } => Landmarks::link_weight(cost),
                    Way::Step(direction) => {
                        let is_long = self.is_octile && direction.is_diagonal();
                        Landmarks::move_weight(self.costs.get(cell), self.costs.get(to), is_long)
                    }
                };
                visit(to, weight as i32);
            });
        }
    }
}

impl Row {
    pub const ZEROS: Row = Row([0; COUNT]);

    #[inline]
    fn combine(self, other: Row, join: impl Fn(i32, i32) -> i32) -> Row {
        Row(std::array::from_fn(|landmark| {
            join(self.0[landmark], other.0[landmark])
        }))
    }

    /// Lowers each distance to that of a neighbour plus a `weight`, and says whether any fell.
    #[inline]
    fn lower(&mut self, neighbour: Row, weight: i32) -> bool {
        let mut has_fallen = false;
        for (here, there) in self.0.iter_mut().zip(neighbour.0) {
            has_fallen |= there + weight < *here;
            *here = (*here).min(there + weight);
        }
        has_fallen
    }
}

impl Landmarks {
    /// Forgets the distances of a wall that is about to open.
    pub fn forget(&mut self, cell: usize) {
        self.rows[cell] = Row([FARTHEST; COUNT]);
    }

    fn lower_from_neighbours(&mut self, graph: &WeightedMoves<'_>, cell: usize) {
        graph.each_neighbour(cell, |next, weight| {
            let offered = self.rows[next];
            self.rows[cell].lower(offered, weight);
        });
    }

    /// Lowers the distances behind the `touched` cells, and says whether it got to the end. If not,
    /// the landmarks whose repair is unfinished are as they were.
    ///
    /// It serves all landmarks at once, and goes in order of weight from the edit, so that a
    /// distance is seldom lowered twice.
    fn spread(&mut self, graph: &WeightedMoves<'_>, touched: &[usize], most_visits: usize) -> bool {
        let mut queue = BinaryHeap::from_iter(touched.iter().map(|&cell| (Reverse(0_i32), cell)));
        let mut earlier_rows = Vec::new();
        for _ in 0..most_visits {
            let Some((Reverse(from_edit), cell)) = queue.pop() else {
                return true;
            };
            let offered = self.rows[cell];
            graph.each_neighbour(cell, |next, weight| {
                let earlier = self.rows[next];
                if self.rows[next].lower(offered, weight) {
                    earlier_rows.push((next, earlier.0));
                    queue.push((Reverse(from_edit.saturating_add(weight)), next));
                }
            });
        }
        let excesses = queue.iter().map(|&(_, cell)| self.excess(graph, cell));
        let unfinished = excesses.fold(Row::ZEROS, |most, excess| most.combine(excess, i32::max));
        for &(cell, earlier) in earlier_rows.iter().rev() {
            let restored = Row(earlier).combine(
                unfinished,
                |earlier, left| if left > 0 { earlier } else { 0 },
            );
            self.rows[cell] = self.rows[cell].combine(restored, i32::max);
        }
        false
    }

    /// Cuts a band out of each landmark's distances, so that no touched cell has an
    /// [excess](Landmarks::excess) left. It reaches from the lowest distance of such a cell to
    /// the highest distance plus excess.
    fn cut_out_band(&mut self, graph: &WeightedMoves<'_>, touched: &[usize]) {
        let (mut bottom, mut top) = (Row([FARTHEST; COUNT]), Row::ZEROS);
        for &cell in touched {
            let (Row(distances), Row(excess)) = (self.rows[cell], self.excess(graph, cell));
            for landmark in (0..COUNT).filter(|&landmark| excess[landmark] > 0) {
                bottom.0[landmark] = bottom.0[landmark].min(distances[landmark]);
                top.0[landmark] = top.0[landmark].max(distances[landmark] + excess[landmark]);
            }
        }
        let width = top.combine(bottom, |top, bottom| (top - bottom).max(0));
        for (_, row) in self
            .rows
            .iter_mut()
            .enumerate()
            .filter(|&(cell, _)| graph.may_have_moves(cell))
        {
            let lowered = row.combine(width, |distance, width| distance - width);
            *row = row.combine(lowered.combine(bottom, i32::max), i32::min);
        }
        self.loss = self.loss.combine(width, i32::saturating_add);
        self.cuts += 1;
    }

    /// The most by which a neighbour's distance is greater than the move from `cell` allows.
    fn excess(&self, graph: &WeightedMoves<'_>, cell: usize) -> Row {
        let mut most = Row::ZEROS;
        graph.each_neighbour(cell, |next, weight| {
            let excess =
                self.rows[next].combine(self.rows[cell], |there, here| there - here - weight);
            most = most.combine(excess, i32::max);
        });
        most
    }
}

//! Keeping landmarks true through an edit that makes a short cut, in bounded time.
//!
//! A repair lowers the distances behind the short cut, and mostly ends after a few cells. One that
//! goes on too long is undone. The edited cells then get a *debt* instead: the most by which a
//! neighbour's distance exceeds what a move out of the cell allows. A cheapest path leaves each
//! cell at most once, so an estimate is too high by at most the sum of the debts, and gives that away.
//!
//! To stop halfway and keep what was lowered would not do. Every cell on the rim of the repair
//! would then have a debt, and after more edits a path can cross that rim several times.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{COUNT, CountedCosts, FARTHEST, Landmarks, Row};
use crate::board::{Board, Move, MoveTable, Travel, Way};
use crate::geometry::Pos;

/// A repair may visit one cell in this many, which takes a fraction of one field's time.
const CELLS_PER_VISIT: usize = 64;
const LEAST_VISITS: usize = 64;
/// A landmark is of little use once its slack is more than this share of the greatest distance.
const EXTENTS_PER_SLACK: i32 = 16;

impl Board {
    /// Makes any landmarks true again, after moves of the `touched` cells became possible or
    /// cheaper. Once half of them are of little use, the board does without.
    pub(in crate::board) fn repair_landmarks(&mut self, touched: impl Iterator<Item = Pos>) {
        let Some(mut landmarks) = self.landmarks.take() else {
            return;
        };
        let open = touched.filter(|&pos| self.is_passable(pos));
        let touched = Vec::from_iter(open.map(|pos| self.cell_index().cell(pos)));
        let graph = Graph {
            tables: [Travel::Forward, Travel::Backward]
                .map(|travel| self.move_table(landmarks.moves, travel)),
            is_two_way: self.is_plain(),
            costs: CountedCosts::of(self),
            is_octile: landmarks.is_octile,
        };
        landmarks.repair(
            &graph,
            &touched,
            LEAST_VISITS + self.census().open_cells / CELLS_PER_VISIT,
        );
        let is_spoilt = |&&slack: &&i32| slack > landmarks.extent / EXTENTS_PER_SLACK;
        if landmarks.slack.0.iter().filter(is_spoilt).count() < COUNT / 2 {
            self.landmarks = Some(landmarks);
        }
    }
}

/// A board's moves in both directions, with their weights.
struct Graph<'a> {
    tables: [MoveTable<'a>; 2],
    is_two_way: bool,
    costs: CountedCosts<'a>,
    is_octile: bool,
}

impl Graph<'_> {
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

    /// It serves all landmarks at once, and goes in order of weight from the edit, so that a
    /// distance is seldom lowered twice.
    fn repair(&mut self, graph: &Graph<'_>, touched: &[usize], most_visits: usize) {
        for &cell in touched {
            graph.each_neighbour(cell, |next, weight| {
                let offered = self.offered_by(next);
                self.rows[cell].lower(offered, weight);
            });
        }
        let mut queue = BinaryHeap::from_iter(touched.iter().map(|&cell| (Reverse(0_i32), cell)));
        let mut earlier_rows = Vec::new();
        for _ in 0..most_visits {
            let Some((Reverse(from_edit), cell)) = queue.pop() else {
                return;
            };
            let offered = self.offered_by(cell);
            graph.each_neighbour(cell, |next, weight| {
                let earlier = self.rows[next];
                if self.rows[next].lower(offered, weight) {
                    earlier_rows.push((next, earlier.0));
                    queue.push((Reverse(from_edit.saturating_add(weight)), next));
                }
            });
        }
        // Only the landmarks whose repair is unfinished are set back.
        let excesses = queue.iter().map(|&(_, cell)| self.excess(graph, cell));
        let unfinished = excesses.fold(Row([0; COUNT]), |most, excess| {
            most.combine(excess, i32::max)
        });
        for &(cell, earlier) in earlier_rows.iter().rev() {
            let restored = Row(earlier).combine(
                unfinished,
                |earlier, left| if left > 0 { earlier } else { 0 },
            );
            self.rows[cell] = self.rows[cell].combine(restored, i32::max);
        }
        let add = |a: i32, b: i32| (a + b).min(FARTHEST);
        for &cell in touched {
            let excess = self.excess(graph, cell);
            if excess.0 != [0; COUNT] {
                let debt = self.debts.entry(cell).or_insert(Row([0; COUNT]));
                *debt = debt.combine(excess, add);
                self.slack = self.slack.combine(excess, add);
            }
        }
    }

    /// A cell's distances as its neighbours see them, which is with its debts.
    #[inline]
    fn offered_by(&self, cell: usize) -> Row {
        match self.debts.get(&cell) {
            Some(&debt) => self.rows[cell].combine(debt, |distance, debt| distance + debt),
            None => self.rows[cell],
        }
    }

    /// The most by which a neighbour's distance is greater than the move from `cell` allows.
    fn excess(&self, graph: &Graph<'_>, cell: usize) -> Row {
        let offered = self.offered_by(cell);
        let mut most = Row([0; COUNT]);
        graph.each_neighbour(cell, |next, weight| {
            let excess = self.rows[next].combine(offered, |there, here| there - here - weight);
            most = most.combine(excess, i32::max);
        });
        most
    }
}

//! The small search by which a unit that is contested or displaced ranks the cells round it.
//!
//! It is A*, backward from the guide's next few cells toward the unit. Each of those starts with its
//! remaining cost along the guide, so the result is never worse than the guide. The search may
//! therefore stop at any time, and its estimate need not be a lower bound.
//!
//! ```text
//! U → → → → → → → A      the guide, as far as its anchor
//! · · · · · · · ·        from below U, the way to A is one step longer
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::guide::{Guide, Ways};
use crate::board::Travel;
use crate::geometry::Pos;

/// The anchor is so many steps along the guide.
pub const REACH: usize = 8;
/// This bounds the search where cheap or free cells lie beside a dear guide.
const MOST_EXPANDED: usize = 64;

#[derive(Default)]
pub struct LocalSearch {
    labels: Vec<Label>,
    /// By cell, where its label is. This is never cleared, so the label must name the cell too.
    places: Vec<u16>,
    /// Each cell's key, and where its label is.
    open: BinaryHeap<Reverse<(u64, u16)>>,
    better: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Label {
    cell: usize,
    /// The cost to the anchor, and the next cell on the way there.
    cost: u64,
    next: usize,
    is_expanded: bool,
}

impl LocalSearch {
    /// Searches round the front of a `guide`, keeping out of the cells that are
    /// shut, and puts any cheaper way in its place. It gives the number of cells expanded.
    pub fn run(
        &mut self,
        ways: &Ways<'_>,
        guide: &mut Guide,
        is_shut: impl Fn(Pos) -> bool,
    ) -> usize {
        self.labels.clear();
        let steps = guide.steps().min(REACH);
        let mut front = guide.cells().take(steps + 1).rev();
        let (Some(anchor), Some(start)) = (front.next(), guide.ahead(0)) else {
            return 0;
        };
        let start_pos = ways.index.pos(start);
        let metric = ways.walker.metric();
        // The price of the guide's first step is a better guess than the map's cheapest ground.
        let first_step = guide
            .ahead(1)
            .map_or(0, |next| metric.between(start_pos, ways.index.pos(next)));
        let price = guide.cost_of_first(ways, 1).unwrap_or(0) / first_step.max(1);
        self.places.resize(ways.index.len(), 0);
        self.open.clear();
        let offer = |search: &mut LocalSearch, cell: usize, cost: u64, next: usize| {
            if let Some(place) = search.improve(cell, cost, next) {
                let pos = ways.index.pos(cell);
                let estimate = metric.between(start_pos, pos).saturating_mul(price);
                if !is_shut(pos) {
                    search
                        .open
                        .push(Reverse((cost.saturating_add(estimate), place)));
                }
            }
        };
        let (mut next, mut along_guide) = (anchor, 0);
        offer(self, anchor, 0, anchor);
        for cell in front {
            along_guide = ways
                .cost(cell, next)
                .map_or(u64::MAX, |cost| cost.saturating_add(along_guide));
            offer(self, cell, along_guide, next);
            next = cell;
        }
        let mut expanded = 0;
        while let Some(Reverse((key, place))) = self.open.pop()
            && Some(key) <= self.cost(start)
            && expanded < MOST_EXPANDED
        {
            let label = &mut self.labels[usize::from(place)];
            if !std::mem::replace(&mut label.is_expanded, true) {
                let Label { cell, cost, .. } = *label;
                expanded += 1;
                ways.each(cell, Travel::Backward, |before, step| {
                    offer(self, before, cost.saturating_add(step), cell);
                });
            }
        }
        let found = self.cost(start).unwrap_or(along_guide);
        if found < along_guide || guide.is_bent {
            self.better.clear();
            let mut cell = start;
            while let Some(&Label { next, .. }) = self.label(cell)
                && cell != anchor
            {
                self.better.push(std::mem::replace(&mut cell, next));
            }
            guide.replace_first(steps, self.better.iter().rev().copied());
            guide.cost = guide.cost.saturating_sub(along_guide - found);
            guide.is_bent = false;
        }
        expanded
    }

    /// The cost from a cell to the anchor of the last search, if that came to it.
    #[inline]
    pub fn cost(&self, cell: usize) -> Option<u64> {
        Some(self.label(cell)?.cost)
    }

    #[inline]
    fn label(&self, cell: usize) -> Option<&Label> {
        let label = self.labels.get(usize::from(*self.places.get(cell)?));
        label.filter(|label| label.cell == cell)
    }

    /// Labels a cell if this cost is its best yet, and says where the label is.
    #[inline(always)]
    fn improve(&mut self, cell: usize, cost: u64, next: usize) -> Option<u16> {
        let label = Label {
            cell,
            cost,
            next,
            is_expanded: false,
        };
        match self.cost(cell) {
            Some(known) if known <= cost => return None,
            Some(_) => self.labels[usize::from(self.places[cell])] = label,
            None => {
                self.places[cell] = u16::try_from(self.labels.len()).ok()?;
                self.labels.push(label);
            }
        }
        Some(self.places[cell])
    }
}

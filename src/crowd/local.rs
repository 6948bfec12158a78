//! The small search by which a unit that is contested or displaced ranks the cells round it, and by
//! which it steps round one that is held or slower.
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

use super::guide::Guide;
use crate::engine::Graph;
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
    better: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Label {
    cell: usize,
    /// The cost to the anchor, with the tolls of this cell and of those on the way, and the next of them.
    cost: u64,
    next: usize,
    is_expanded: bool,
}

impl LocalSearch {
    /// Searches round the front of a `guide`, and puts any cheaper way in its place. It gives the number
    /// of cells expanded. A cell's `toll` is added to its cost.
    pub fn run(
        &mut self,
        graph: &Graph<'_>,
        guide: &mut Guide,
        toll: impl Fn(Pos) -> u64,
    ) -> usize {
        self.labels.clear();
        let (index, steps) = (graph.index(), guide.steps().min(REACH));
        let mut front = guide.cells().take(steps + 1).rev();
        let (Some(anchor), Some(start)) = (front.next(), guide.ahead(0)) else {
            return 0;
        };
        let start_pos = index.pos(start);
        let metric = graph.walker.metric();
        // The price of the guide's first step is a better guess than the map's cheapest ground.
        let first_step = guide
            .ahead(1)
            .map_or(0, |next| metric.between(start_pos, index.pos(next)));
        let price = guide.cost_of_first(graph, 1) / first_step.max(1);
        self.places.resize(index.len(), 0);
        self.open.clear();
        let offer = |search: &mut LocalSearch, pos: Pos, cell: usize, cost: u64, next: usize| {
            if let Some(place) = search.improve(cell, cost, next) {
                let estimate = metric.between(start_pos, pos).saturating_mul(price);
                search
                    .open
                    .push(Reverse((cost.saturating_add(estimate), place)));
            }
        };
        let (mut next, mut along_guide, mut tolls) = (anchor, 0_u64, 0_u64);
        offer(self, index.pos(anchor), anchor, 0, anchor);
        for cell in front {
            let pos = index.pos(cell);
            along_guide = along_guide.saturating_add(graph.cost(cell, next).unwrap_or(u64::MAX));
            tolls = tolls.saturating_add(toll(pos));
            offer(self, pos, cell, along_guide.saturating_add(tolls), next);
            next = cell;
        }
        let (into, mut expanded) = (graph.reversed(), 0);
        while let Some(Reverse((key, place))) = self.open.pop()
            && Some(key) <= self.cost(start)
            && expanded < MOST_EXPANDED
        {
            let label = &mut self.labels[usize::from(place)];
            if !std::mem::replace(&mut label.is_expanded, true) {
                let Label { cell, cost, .. } = *label;
                expanded += 1;
                into.each(cell, |before, step| {
                    let cost = cost.saturating_add(step);
                    if self.cost(before).is_none_or(|known| cost < known) {
                        let pos = index.pos(before);
                        offer(self, pos, before, cost.saturating_add(toll(pos)), cell);
                    }
                });
            }
        }
        if self.cost(start) < Some(along_guide.saturating_add(tolls)) || guide.has_step_back {
            self.better.clear();
            let mut cell = start;
            while let Some(&Label { next, .. }) = self.label(cell)
                && cell != anchor
            {
                self.better.push(std::mem::replace(&mut cell, next) as u32);
            }
            guide.replace_first(graph, steps, along_guide, &self.better);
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

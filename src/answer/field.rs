use std::fmt;

use super::{Hop, Path};
use crate::board::{Move, Travel, Way};
use crate::geometry::{Direction, Moves, Pos, Surface, Tiling};
use crate::labels::{Ground, Labels, Offer, OnDemand, Snapshot, StepCounts, find_owners};
use crate::rules::Cost;

/// The cost of every cell from its nearest source, or to its nearest goal.
///
/// It comes from [`Searcher::field_from`](crate::Searcher::field_from) or
/// [`field_to`](crate::Searcher::field_to), and is a snapshot: editing the map
/// does not change it. Walls, cells cut off and cells past the limit are not in it,
/// nor are those past [`Cost::MAX`]: see [`overflowed`](Field::overflowed).
/// A clone takes time and memory in proportion to the cells that are.
///
/// ```
/// use gridwalk::{Board, Moves, Pos, Searcher};
///
/// let board = Board::from_fn(3, 3, |_| true);
/// let mut searcher = Searcher::new();
/// let field = searcher.field_to(&board, Moves::Four, &[Pos::new(2, 2)]);
///
/// assert_eq!(field.get(Pos::new(0, 0)), Some(4.into()));
/// let choices: Vec<Pos> = field.next_steps(Pos::new(0, 0)).collect();
/// assert_eq!(choices, [Pos::new(1, 0), Pos::new(0, 1)]);
/// ```
pub struct Field {
    table: Snapshot,
    facts: FieldFacts,
    step_counts: OnDemand<StepCounts>,
    owners: OnDemand<Vec<u32>>,
}

/// What a field needs to know of the search that filled its table.
#[derive(Clone, Copy, Default)]
pub(crate) struct FieldFacts {
    pub moves: Moves,
    pub travel: Travel,
    pub surface: Surface,
    /// Whether two cheapest walks to one cell may take different numbers of steps.
    pub steps_may_differ: bool,
    pub overflowed: bool,
}

impl Field {
    pub(crate) fn empty() -> Field {
        Field {
            table: Snapshot::default(),
            facts: FieldFacts::default(),
            step_counts: OnDemand::default(),
            owners: OnDemand::default(),
        }
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.facts.moves.tiling()
    }

    pub(crate) fn labels(&self) -> &Labels {
        self.table.labels()
    }

    /// Gives up the table, so that its memory can serve another search.
    pub(crate) fn return_labels(&mut self) -> Labels {
        self.table.return_labels()
    }

    /// Becomes the field of these `labels`. Those `seeds` that kept their own cost are its sources.
    pub(crate) fn replace(
        &mut self,
        labels: Labels,
        ground: Ground<'_>,
        seeds: &[Offer],
        facts: FieldFacts,
    ) {
        self.table.replace(labels, ground, seeds);
        self.facts = facts;
        self.step_counts.forget();
        self.owners.forget();
    }

    /// The cost of `pos`, if it is in the field. Takes constant time.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cost> {
        let index = self.table.index();
        let cell = index.contains(pos).then(|| index.cell(pos))?;
        self.table.get(cell).map(Cost)
    }

    /// Whether a cell was left out because its cost is past [`Cost::MAX`]. A cell that a lower
    /// [limit](crate::Rules::limit) leaves out does not count.
    ///
    /// Check this if your costs are large, such as real numbers that you have scaled up.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let board = Board::from_costs(3, 1, |_| Some(3_000_000_000));
    /// let mut searcher = Searcher::new();
    /// let field = searcher.field_from(&board, Moves::Four, &[Pos::new(0, 0)]);
    /// assert!(field.overflowed() && field.get(Pos::new(2, 0)).is_none());
    /// ```
    pub fn overflowed(&self) -> bool {
        self.facts.overflowed
    }

    /// Every cell in the field with its cost, in no particular order. Takes time
    /// proportional to their number, not to the map's area.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, Cost)> + Clone {
        let cells = self.table.cells();
        cells.map(|cell| (self.table.index().pos(cell), self.cost(cell)))
    }

    /// The neighbour of `pos` that is one step nearer a source or goal: of the
    /// [`next_steps`](Field::next_steps), the first with the fewest steps left.
    ///
    /// Gives `None` at a source or goal, and outside the field. It takes constant time,
    /// except that with costs, seeds or passages the first tie makes the field count every cell's steps.
    /// That takes about as long as making it did, and [some memory](crate::Searcher#memory).
    pub fn next_step(&self, pos: Pos) -> Option<Pos> {
        Some(
            self.best_parent(self.cell(pos)?)?
                .end(pos, self.facts.surface),
        )
    }

    /// Every neighbour of `pos` that a cheapest walk can take, straight steps first:
    /// they come in the order of [`Direction::EIGHT`]. The ends of links follow, in reading order.
    ///
    /// A move that costs 0 is offered only if it leaves fewer steps to take, so
    /// following any of these always arrives.
    pub fn next_steps(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone + use<> {
        let mut directions = 0;
        let mut linked = Vec::new();
        let surface = self.facts.surface;
        if let Some(cell) = self.cell(pos) {
            let steps = |cell| self.step_counts().get(&self.table, cell);
            let is_progress =
                |next: &Move| self.cost(next.to) < self.cost(cell) || steps(next.to) < steps(cell);
            for next in self.table.parents(cell).filter(is_progress) {
                let end = next.end(pos, surface);
                match next.way {
                    Way::Step(direction) => directions |= direction.bit(),
                    _ if Direction::each(directions).any(|to| surface.step(pos, to) == end) => {}
                    Way::Link { .. } => linked.push(end),
                }
            }
        }
        Direction::each(directions)
            .map(move |to| surface.step(pos, to))
            .chain(linked)
    }

    /// A cheapest path as it is walked: from a source to `pos`, or from `pos` to a goal.
    ///
    /// Gives `None` outside the field. The path costs what its moves do, without the cost
    /// that a [seed](crate::Searcher::field_from_seeds) starts with.
    pub fn path(&self, pos: Pos) -> Option<Path> {
        let cell = self.cell(pos)?;
        let moves = std::iter::successors(self.best_parent(cell), |back| self.best_parent(back.to));
        let mut path = Path::new(pos, self.tiling());
        let hops = moves.map(|back| Hop::of(back, self.table.index()));
        path.extend_by_hops(pos, hops, self.facts.travel);
        let [source, _] = self.facts.travel.as_walked(path.start(), path.end());
        path.pay(self.cost(cell).checked_sub(self.get(source)?)?);
        path.end_leg();
        Some(path)
    }

    /// Every cell in the field, with the source or goal that [`next_step`](Field::next_step)
    /// leads it to. They come in the order of [`iter`](Field::iter).
    ///
    /// This divides a map into territories. It takes time in proportion to the field.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let board = Board::from_fn(6, 1, |_| true);
    /// let mut searcher = Searcher::new();
    /// let bases = [Pos::new(0, 0), Pos::new(3, 0)];
    /// let field = searcher.field_to(&board, Moves::Four, &bases);
    /// assert_eq!(field.owners().filter(|&(_, base)| base == bases[1]).count(), 4);
    /// ```
    pub fn owners(&self) -> impl ExactSizeIterator<Item = (Pos, Pos)> + Clone {
        let index = self.table.index();
        let only_source = self.table.only_source();
        self.table.cells().map(move |cell| {
            let owner =
                only_source.unwrap_or_else(|| self.all_owners()[self.table.slot(cell)] as usize);
            (index.pos(cell), index.pos(owner))
        })
    }

    #[inline]
    fn all_owners(&self) -> &[u32] {
        let table = &self.table;
        self.owners.get(|owners| {
            if self.facts.steps_may_differ {
                let counts = self.step_counts();
                find_owners(
                    table,
                    |cell| Some(counts.best_parent(table, cell)?.to),
                    owners,
                );
            } else {
                find_owners(
                    table,
                    |cell| Some(table.first_parents(cell).next()?.to),
                    owners,
                );
            }
        })
    }

    #[inline]
    fn step_counts(&self) -> &StepCounts {
        self.step_counts
            .get(|counts| counts.fill(&self.table, self.facts.moves))
    }

    /// The number of the cell at `pos`, if that is in the field.
    #[inline]
    fn cell(&self, pos: Pos) -> Option<usize> {
        self.get(pos).map(|_| self.table.index().cell(pos))
    }

    #[inline]
    fn cost(&self, cell: usize) -> Cost {
        Cost(self.table.get(cell).unwrap_or_default())
    }

    /// The move to the first of the parents with the fewest steps. Steps are counted only if they matter.
    #[inline]
    fn best_parent(&self, cell: usize) -> Option<Move> {
        if !self.facts.steps_may_differ {
            return self.table.first_parents(cell).next();
        }
        match self.table.parents(cell) {
            mut only if only.len() <= 1 => only.next(),
            _ => self.step_counts().best_parent(&self.table, cell),
        }
    }
}

impl Clone for Field {
    fn clone(&self) -> Field {
        Field {
            table: self.table.clone(),
            facts: self.facts,
            ..Field::empty()
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

use std::fmt;

use super::Path;
use crate::geometry::{CellSet, Direction, Moves, Pos, Tiling};
use crate::labels::{CostTable, Flow, Ground, GroundCopy, OnDemand, Seed, StepCounts, find_owners};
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
    table: CostTable,
    /// It is not filled if the table has parents of its own.
    ground: GroundCopy,
    /// The sources or goals: the seeds that kept their own cost. A small copy does without, since
    /// its table gives those cells no parents.
    sources: Option<CellSet>,
    facts: FieldFacts,
    step_counts: OnDemand<StepCounts>,
    owners: OnDemand<Vec<u32>>,
}

/// What a field needs to know of the search that filled its table.
#[derive(Clone, Copy, Default)]
pub(crate) struct FieldFacts {
    pub moves: Moves,
    pub flow: Flow,
    /// Whether two cheapest walks to one cell may take different numbers of steps.
    pub steps_may_differ: bool,
    pub overflowed: bool,
}

impl Field {
    pub(crate) fn empty() -> Field {
        Field {
            table: CostTable::default(),
            ground: GroundCopy::default(),
            sources: None,
            facts: FieldFacts::default(),
            step_counts: OnDemand::default(),
            owners: OnDemand::default(),
        }
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.facts.moves.tiling()
    }

    pub(crate) fn table(&self) -> &CostTable {
        &self.table
    }

    /// The table, for an engine to fill. It is no field until it is [finished](Field::finish).
    pub(crate) fn table_mut(&mut self) -> &mut CostTable {
        &mut self.table
    }

    /// Makes a field of the table. Those `seeds` that kept their own cost are its sources.
    pub(crate) fn finish(&mut self, ground: Ground<'_>, seeds: &[Seed], facts: FieldFacts) {
        if !self.table.has_parents() {
            self.ground.replace(ground, &self.table);
        }
        let sources = self.sources.get_or_insert_default();
        sources.reset(self.table.index());
        for seed in seeds {
            if self.table.get(seed.cell) == Some(seed.cost.0) {
                sources.insert(seed.cell);
            }
        }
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
    /// except that with costs or seeds the first tie makes the field count every cell's steps.
    /// That takes about as long as making it did, and [some memory](crate::Searcher#memory).
    pub fn next_step(&self, pos: Pos) -> Option<Pos> {
        Some(pos.step(self.best_parent(self.cell(pos)?)?))
    }

    /// Every neighbour of `pos` that a cheapest walk can take, straight steps first:
    /// they come in the order of [`Direction::EIGHT`].
    ///
    /// A move that costs 0 is offered only if it leaves fewer steps to take, so
    /// following any of these always arrives.
    pub fn next_steps(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone + use<> {
        let directions = self.cell(pos).map_or(0, |cell| {
            let steps = |cell| self.step_counts().get(&self.table, cell);
            let is_progress = |&direction: &Direction| {
                let next = self.table.index().next(cell, direction);
                self.cost(next) < self.cost(cell) || steps(next) < steps(cell)
            };
            let parents = Direction::each(self.parents(cell));
            parents.filter(is_progress).map(Direction::bit).sum()
        });
        Direction::each(directions).map(move |direction| pos.step(direction))
    }

    /// A cheapest path as it is walked: from a source to `pos`, or from `pos` to a goal.
    ///
    /// Gives `None` outside the field. The path costs what its moves do, without the cost
    /// that a [seed](crate::Searcher::field_from_seeds) starts with.
    pub fn path(&self, pos: Pos) -> Option<Path> {
        let cost = self.get(pos)?;
        let mut path = Path::unstarted();
        let cells = std::iter::successors(Some(pos), |&pos| self.next_step(pos));
        path.begin(pos);
        let source = if self.facts.flow == Flow::FromSources {
            path.extend_reversed(cells);
            path.start()
        } else {
            path.extend(cells);
            path.end()
        };
        path.pay(cost.checked_sub(self.get(source)?)?);
        path.end_leg();
        path.tiling = self.tiling();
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
        let only_source = match self.sources.as_ref().map(CellSet::members) {
            Some(&[source]) => Some(source),
            _ => None,
        };
        self.table.cells().map(move |cell| {
            let owner = only_source.unwrap_or_else(|| self.all_owners()[self.table.slot(cell)]);
            (index.pos(cell), index.pos(owner as usize))
        })
    }

    #[inline]
    fn all_owners(&self) -> &[u32] {
        self.owners.get(|owners| {
            if self.facts.steps_may_differ {
                let counts = self.step_counts();
                find_owners(
                    &self.table,
                    |cell| counts.best_parent(&self.table, cell),
                    owners,
                );
            } else {
                find_owners(&self.table, |cell| self.first_parent(cell), owners);
            }
        })
    }

    #[inline]
    fn step_counts(&self) -> &StepCounts {
        let fill = |counts: &mut StepCounts| {
            counts.fill(&self.table, self.facts.moves, |parents| {
                self.list_parents(parents)
            })
        };
        self.step_counts.get(fill)
    }

    /// Writes the parents of every cell, by slot.
    fn list_parents(&self, parents: &mut [u8]) {
        let table = &self.table;
        if table.has_parents() || !table.is_dense() {
            return table
                .cells()
                .for_each(|cell| parents[table.slot(cell)] = self.parents(cell));
        }
        self.ground
            .get()
            .list_parents(table, self.facts.flow, parents);
        let sources = self.sources.iter().flat_map(CellSet::members);
        sources.for_each(|&source| parents[source as usize] = 0);
    }

    /// The number of the cell at `pos`, if that is in the field.
    #[inline]
    fn cell(&self, pos: Pos) -> Option<usize> {
        self.get(pos).map(|_| self.table.index().cell(pos))
    }

    #[inline]
    fn cost(&self, cell: usize) -> Cost {
        Cost(self.table.cost_in(self.table.slot(cell)))
    }

    #[inline]
    fn is_source(&self, cell: usize) -> bool {
        self.sources
            .as_ref()
            .is_some_and(|sources| sources.contains(cell))
    }

    /// The directions of the neighbours that a cheapest walk to a cell can come through.
    #[inline(always)]
    fn parents(&self, cell: usize) -> u8 {
        if self.is_source(cell) {
            0
        } else if self.table.has_parents() {
            self.table.parents(cell)
        } else {
            self.ground
                .get()
                .parents(&self.table, self.facts.flow, cell)
        }
    }

    #[inline]
    fn first_parent(&self, cell: usize) -> Option<Direction> {
        let parents = if self.is_source(cell) || self.table.has_parents() {
            self.parents(cell)
        } else {
            self.ground
                .get()
                .first_parents(&self.table, self.facts.flow, cell)
        };
        Direction::each(parents).next()
    }

    /// The first of the parents with the fewest steps. Steps are counted only if they matter.
    #[inline]
    fn best_parent(&self, cell: usize) -> Option<Direction> {
        if !self.facts.steps_may_differ {
            return self.first_parent(cell);
        }
        match self.parents(cell) {
            only if only.count_ones() <= 1 => Direction::each(only).next(),
            _ => self.step_counts().best_parent(&self.table, cell),
        }
    }
}

impl Clone for Field {
    fn clone(&self) -> Field {
        let mut copy = Field {
            table: self.table.copy(|cell| self.parents(cell)),
            facts: self.facts,
            ..Field::empty()
        };
        if self.table.is_dense() {
            copy.sources = self
                .sources
                .as_ref()
                .map(|sources| sources.copy(self.table.index()));
        }
        if !copy.table.has_parents() {
            copy.ground.replace(self.ground.get(), &self.table);
        }
        copy
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

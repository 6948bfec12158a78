use std::fmt;

use super::Path;
use super::cost_table::CostTable;
use super::on_demand::OnDemand;
use super::owners;
use super::step_counts::count_steps;
use crate::grid::{Direction, Pos};
use crate::rules::Cost;

/// The cost of every cell from its nearest source, or to its nearest goal.
///
/// It comes from [`Searcher::field_from`](crate::Searcher::field_from) or
/// [`field_to`](crate::Searcher::field_to), and is a snapshot: editing the map
/// does not change it. Walls, cells cut off and cells past the limit are not in it.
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
#[derive(Clone)]
pub struct Field {
    pub(super) table: CostTable,
    flow: Flow,
    /// Whether two cheapest walks to one cell may take different numbers of steps.
    steps_may_differ: bool,
    step_counts: OnDemand,
    owners: OnDemand,
}

/// Whether a field's walks lead away from the cells that it was spread from, or to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flow {
    FromSources,
    ToGoals,
}

impl Field {
    pub(crate) fn empty() -> Field {
        Field {
            table: CostTable::default(),
            flow: Flow::FromSources,
            steps_may_differ: false,
            step_counts: OnDemand::default(),
            owners: OnDemand::default(),
        }
    }

    /// Begins a new field, and gives the table for an engine to fill.
    pub(crate) fn rewrite(&mut self, flow: Flow, steps_may_differ: bool) -> &mut CostTable {
        (self.flow, self.steps_may_differ) = (flow, steps_may_differ);
        self.step_counts.forget();
        self.owners.forget();
        &mut self.table
    }

    /// The cost of `pos`, if it is in the field. Takes constant time.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cost> {
        self.cell(pos).map(|cell| self.table.cost(cell))
    }

    /// Every cell in the field with its cost, in no particular order. Takes time
    /// proportional to their number, not to the map's area.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, Cost)> + Clone {
        self.table.cells().map(
            #[inline(always)]
            |cell| (self.table.index.pos(cell), self.table.cost(cell)),
        )
    }

    /// The neighbour of `pos` that is one step nearer a source or goal: of the
    /// [`next_steps`](Field::next_steps), the first with the fewest steps left.
    ///
    /// Gives `None` at a source or goal, and outside the field. It takes constant time,
    /// except that with costs the first tie makes the field count every cell's steps,
    /// which takes about as long as making it did.
    pub fn next_step(&self, pos: Pos) -> Option<Pos> {
        Some(pos.step(self.best_direction(self.cell(pos)?)?))
    }

    /// Every neighbour of `pos` that a cheapest walk can take, straight steps first.
    ///
    /// A move that costs 0 is offered only if it leaves fewer steps to take, so
    /// following any of these always arrives.
    pub fn next_steps(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone + use<> {
        let directions = self.cell(pos).map_or(0, |cell| {
            let is_progress = |&direction: &Direction| {
                let next = self.table.index.next(cell, direction);
                self.table.cost(next) < self.table.cost(cell) || self.steps(next) < self.steps(cell)
            };
            let predecessors = Direction::each(self.table.predecessors(cell));
            predecessors.filter(is_progress).map(Direction::bit).sum()
        });
        Direction::each(directions).map(move |direction| pos.step(direction))
    }

    /// A cheapest path as it is walked: from a source to `pos`, or from `pos` to a goal.
    ///
    /// Gives `None` outside the field. The path costs what its moves do, without the cost
    /// that a [seed](crate::Searcher::field_from_seeds) starts with.
    pub fn path(&self, pos: Pos) -> Option<Path> {
        let (cost, mut path) = (self.get(pos)?, Path::unstarted());
        let cells = std::iter::successors(Some(pos), |&pos| self.next_step(pos));
        path.begin(pos);
        let source = if self.flow == Flow::FromSources {
            path.extend_reversed(cells);
            path.start()
        } else {
            path.extend(cells);
            path.end()
        };
        path.pay(cost.checked_sub(self.get(source)?)?);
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
    /// let (board, mut searcher) = (Board::from_fn(6, 1, |_| true), Searcher::new());
    /// let bases = [Pos::new(0, 0), Pos::new(3, 0)];
    /// let field = searcher.field_to(&board, Moves::Four, &bases);
    /// assert_eq!(field.owners().filter(|&(_, base)| base == bases[1]).count(), 4);
    /// ```
    pub fn owners(&self) -> impl ExactSizeIterator<Item = (Pos, Pos)> + Clone {
        let (table, index) = (&self.table, self.table.index);
        let owners = match table.sources.members() {
            [_] => &[],
            _ => self.owners.get(|owners| self.find_owners(owners)),
        };
        // Cells mostly have the owner of the one before, whose position is then known.
        let mut last = (0, Pos::default());
        table.cells().map(
            #[inline(always)]
            move |cell| {
                let owner = *owners
                    .get(table.known_slot(cell))
                    .unwrap_or_else(|| &table.sources.members()[0]);
                last = if owner == last.0 {
                    last
                } else {
                    (owner, index.pos(owner as usize))
                };
                (index.pos(cell), last.1)
            },
        )
    }

    fn find_owners(&self, found: &mut Vec<u32>) {
        if self.table.is_in_order() {
            owners::in_listed_order(&self.table, self.steps_may_differ, found);
        } else {
            owners::by_following(&self.table, |cell| self.best_direction(cell), found);
        }
    }

    /// The cost of a cell, by its number, if it is in the field.
    #[inline(always)]
    pub(crate) fn cost_of(&self, cell: usize) -> Option<Cost> {
        self.table.slot(cell).map(|_| self.table.cost(cell))
    }

    /// See [`CostTable::trace`].
    pub(crate) fn trace(&self, pos: Pos, path: &mut Path) {
        self.table.trace(pos, path);
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Option<usize> {
        let index = self.table.index;
        let cell = index.contains(pos).then(|| index.cell(pos))?;
        self.table.slot(cell).map(|_| cell)
    }

    #[inline(always)]
    fn best_direction(&self, cell: usize) -> Option<Direction> {
        if self.steps_may_differ {
            self.direction_of_fewest_steps(cell)
        } else {
            self.table.first_predecessor(cell)
        }
    }

    fn direction_of_fewest_steps(&self, cell: usize) -> Option<Direction> {
        let predecessors = self.table.predecessors(cell);
        let mut choices = Direction::each(predecessors);
        if predecessors.is_power_of_two() {
            return choices.next();
        }
        choices.min_by_key(|&direction| self.steps(self.table.index.next(cell, direction)))
    }

    #[inline]
    fn steps(&self, cell: usize) -> u32 {
        self.step_counts
            .get(|steps| count_steps(&self.table, steps))[self.table.known_slot(cell)]
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

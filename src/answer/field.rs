use std::fmt;

use crate::answer::{CostKind, CostTable, Path, UNREACHED};
use crate::grid::direction::Direction;
use crate::grid::{Moves, Pos};
use crate::rules::Cost;

/// The cost of every cell from its nearest source, or to its nearest goal.
///
/// It comes from [`Searcher::field_from`](crate::Searcher::field_from) or
/// [`field_to`](crate::Searcher::field_to), and is a snapshot: editing the map
/// does not change it. Walls, cells cut off and cells past the limit are not in it.
///
/// ```
/// use gridwalk::{Board, Moves, Pos, Searcher};
///
/// let board = Board::from_fn(3, 3, |_| true);
/// let mut searcher = Searcher::new();
/// let field = searcher.field_to(&board, Moves::Four, &[Pos::new(2, 2)]);
///
/// assert_eq!(field.get(Pos::new(0, 0)), Some(4.into()));
/// let ways: Vec<Pos> = field.next_steps(Pos::new(0, 0)).collect();
/// assert_eq!(ways, [Pos::new(1, 0), Pos::new(0, 1)]);
/// ```
#[derive(Clone)]
pub struct Field {
    pub(crate) labels: CostTable,
    pub(crate) moves: Moves,
    pub(crate) flow: Flow,
}

/// Which way a field's walks go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flow {
    FromSources,
    ToGoals,
}

impl Field {
    pub(crate) fn empty() -> Field {
        Field {
            labels: CostTable::default(),
            moves: Moves::Four,
            flow: Flow::FromSources,
        }
    }

    /// The cost of `pos`, if it is in the field. Takes constant time.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cost> {
        self.cell(pos).map(|cell| self.cost(cell))
    }

    /// Every cell in the field with its cost, in no particular order. Takes time
    /// proportional to their number, not to the map's area.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, Cost)> + Clone {
        self.labels
            .cells()
            .map(|cell| (self.labels.frame.pos(cell), self.cost(cell)))
    }

    /// The neighbour of `pos` that is one step nearer a source or goal: of the
    /// [`next_steps`](Field::next_steps), the first with the fewest steps left.
    ///
    /// Gives `None` at a source or goal, and outside the field.
    pub fn next_step(&self, pos: Pos) -> Option<Pos> {
        self.next_steps(pos)
            .min_by_key(|&next| self.labels.get(self.labels.frame.cell(next)).steps)
    }

    /// Every neighbour of `pos` that a cheapest walk can take, straight steps first.
    ///
    /// A move that costs 0 is offered only if it leaves fewer steps to take, so
    /// following any of these always arrives.
    pub fn next_steps(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone + use<> {
        let ways = self.cell(pos).map_or(0, |cell| self.ways(cell));
        Direction::each(ways).map(move |direction| direction.walk(pos, 1))
    }

    /// A cheapest path as it is walked: from a source to `pos`, or from `pos` to a goal.
    ///
    /// Gives `None` outside the field.
    pub fn path(&self, pos: Pos) -> Option<Path> {
        self.cell(pos)?;
        let mut path = Path::unstarted();
        path.begin(pos);
        self.trace(pos, &mut path);
        path.end_leg();
        Some(path)
    }

    /// Puts the walk of `pos`, which is in the field, in place of the last cell of `path`.
    pub(crate) fn trace(&self, pos: Pos, path: &mut Path) {
        let cells = std::iter::successors(Some(pos), |&pos| self.next_step(pos));
        let cost = self.cost(self.labels.frame.cell(pos));
        match self.flow {
            Flow::FromSources => path.extend_reversed(cells, cost),
            Flow::ToGoals => path.extend(cells, cost),
        }
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Option<usize> {
        let frame = self.labels.frame;
        frame
            .contains(pos)
            .then(|| frame.cell(pos))
            .filter(|&cell| self.labels.marks[cell] != 0)
    }

    #[inline]
    fn cost(&self, cell: usize) -> Cost {
        Cost(self.labels.reached_cost(cell))
    }

    /// The directions of a cell's next steps.
    fn ways(&self, cell: usize) -> u8 {
        let (here, is_priced) = (self.labels.get(cell), self.labels.tally != CostKind::Steps);
        let (mut reached, mut nearer) = (0, 0);
        let around = if is_priced {
            here.ways
        } else {
            self.moves.allowed(!0)
        };
        for direction in Direction::each(around) {
            let next = self.labels.get(self.labels.frame.next(cell, direction));
            reached |= u8::from(next.cost != UNREACHED) << direction.index();
            nearer |=
                u8::from((next.cost, next.steps) < (here.cost, here.steps)) << direction.index();
        }
        // An open side cell of a step nearer has been reached, so the field can stand
        // in for the board.
        if is_priced {
            nearer
        } else {
            nearer & self.moves.allowed(reached)
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

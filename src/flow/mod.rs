//! The [`FlowField`]: a field that is kept, and repaired after edits.
//!
//! It holds a [`table`] of labels and a copy of the board. An [`update`] compares that copy with
//! the board, and hands the differences to a [`repair`].

mod repair;
mod table;
mod update;

use std::fmt;

use crate::answer::{Hop, Path};
use crate::board::{Board, Move, Travel};
use crate::engine::{Engines, Walker};
use crate::geometry::{Pos, Tiling};
use crate::rules::{Cost, Rules};
use repair::{Graph, Repair};
use table::Label;

/// The cost from every cell to the nearest goal, which you keep and bring up to date as the map
/// changes. One steers a whole crowd.
///
/// Make it with [`Searcher::flow_field`](crate::Searcher::flow_field). After any edits, call
/// [`Searcher::update`](crate::Searcher::update), which works out again only the cells that they
/// affect. It finds the edits by itself, and can keep to a [budget](crate::frames).
///
/// ```
/// use gridwalk::{Board, Moves, Pos, Searcher};
///
/// let mut board = Board::from_fn(4, 2, |_| true);
/// let mut searcher = Searcher::new();
/// let mut flow = searcher.flow_field(&board, Moves::Four, &[Pos::new(0, 0)]);
/// assert_eq!(flow.next_step(Pos::new(2, 0)), Some(Pos::new(1, 0)));
///
/// board.set(Pos::new(1, 0), false);
/// assert!(searcher.update(&board, &mut flow));
/// assert_eq!(flow.get(Pos::new(2, 0)), Some(4.into()));
/// assert_eq!(flow.next_step(Pos::new(2, 0)), Some(Pos::new(2, 1)));
/// ```
///
/// Once `update` has given `true`, the costs are those of a new
/// [`field_to`](crate::Searcher::field_to). The steps then depend on the board, the rules and the
/// goals alone, not on the edits that led there, and following them always arrives.
///
/// After it has given `false`, a cell's cost may be old or missing. A step is still a legal move on
/// the board that `update` last saw, and [`path`](FlowField::path) still arrives or gives `None`.
///
/// # Memory
///
/// It keeps 12 or 13 bytes for each cell of the map, whatever the limit. A cost above 255 adds 3, a
/// free move 4, and passages 2 and a copy of the links. A repair takes about 10 more for each cell
/// that it works on. None of that grows with the number of edits.
#[derive(Clone)]
pub struct FlowField {
    /// The board as `update` last saw it.
    board: Board,
    rules: Rules,
    /// They are in reading order, once each.
    goals: Vec<Pos>,
    /// The goals that `update` last saw, if they have been replaced since.
    old_goals: Option<Vec<Pos>>,
    repair: Repair,
    /// The work that an engine last took to fill the field.
    field_ticks: u64,
}

impl FlowField {
    pub(crate) fn new(
        engines: &mut Engines,
        board: &Board,
        rules: Rules,
        goals: &[Pos],
    ) -> FlowField {
        let mut flow = FlowField {
            board: board.snapshot_for(rules.moves),
            rules,
            goals: in_order(goals),
            old_goals: None,
            repair: Repair::default(),
            field_ticks: 0,
        };
        flow.refill(engines, &Graph::new(&Walker::new(board, &rules)));
        flow
    }

    /// Replaces the goals. This takes effect in the next [`update`](crate::Searcher::update).
    ///
    /// A goal that is blocked or off the map is skipped for as long as it is so. To add or remove
    /// a goal takes time for its territory. If none is kept, the field is made anew.
    pub fn set_goals(&mut self, goals: &[Pos]) {
        let goals = in_order(goals);
        if goals != self.goals {
            let replaced = std::mem::replace(&mut self.goals, goals);
            self.old_goals.get_or_insert(replaced);
        }
    }

    /// The cost from `pos` to the nearest goal, if there is a walk within the limit and
    /// [`Cost::MAX`]. Takes constant time.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cost> {
        self.cell(pos).map(|cell| self.cost(cell))
    }

    /// Where a cheapest walk from `pos` goes next. Gives `None` at a goal, and outside the field.
    ///
    /// Of several such cells, it is the first in the order of
    /// [`Direction::EIGHT`](crate::Direction::EIGHT), and then of the links' ends in reading order. A move that
    /// costs 0 is taken only if no other will do, and then toward the nearest one that is paid for.
    /// So among ties this may differ from [`Field::next_step`](crate::Field::next_step). Takes constant time.
    pub fn next_step(&self, pos: Pos) -> Option<Pos> {
        let next = self.moves_from(self.cell(pos)?).next()?;
        Some(next.end(pos, self.board.surface()))
    }

    /// The walk that [`next_step`](FlowField::next_step) leads along, from `pos` to a goal.
    pub fn path(&self, pos: Pos) -> Option<Path> {
        let walker = Walker::new(&self.board, &self.rules);
        let mut cell = self.cell(pos)?;
        let mut total = 0;
        // Until a repair is done, a walk may cost less than its first cell says.
        let hops = self.moves_from(cell).map_while(|next| {
            total = walker.offer(cell, total, next, Travel::Forward)?.cost;
            cell = next.to;
            Some(Hop::of(next, self.board.cell_index()))
        });
        let mut path = Path::new(pos, self.tiling());
        path.extend_by_hops(pos, hops, Travel::Backward);
        path.pay(Cost(total));
        path.end_leg();
        (self.repair.table.get(cell) == Label::GOAL).then_some(path)
    }

    /// Every cell in the field with its cost, in reading order. Takes time for the map's area.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, Cost)> + Clone {
        let cells = Vec::from_iter(self.repair.table.cells()).into_iter();
        cells.map(|cell| (self.board.cell_index().pos(cell), self.cost(cell)))
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.rules.moves.tiling()
    }

    /// The moves that support a labelled cell and those after it, for as long as there are any.
    #[inline]
    fn moves_from(&self, mut cell: usize) -> impl Iterator<Item = Move> {
        let walker = Walker::new(&self.board, &self.rules);
        let out = walker.move_table(Travel::Forward);
        std::iter::from_fn(move || {
            self.repair
                .table
                .support(&walker, &out, cell)
                .inspect(|next| cell = next.to)
        })
    }

    /// The number of the cell at `pos`, if that is in the field.
    #[inline]
    fn cell(&self, pos: Pos) -> Option<usize> {
        let index = self.board.cell_index();
        let cell = index.contains(pos).then(|| index.cell(pos));
        cell.filter(|&cell| self.repair.table.get(cell) != Label::NONE)
    }

    #[inline]
    fn cost(&self, cell: usize) -> Cost {
        Cost(self.repair.table.get(cell).cost)
    }
}

fn in_order(goals: &[Pos]) -> Vec<Pos> {
    let mut goals = goals.to_vec();
    goals.sort_unstable();
    goals.dedup();
    goals
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

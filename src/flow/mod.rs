//! The [`FlowField`]: a field that is kept, and repaired after edits.
//!
//! It holds a [`label`] for each cell, and a copy of the board. An [`update`] compares that copy
//! with the board, and hands the differences to a [`repair`]. While new labels are on their way,
//! units steer by the [`former`] ones.

mod former;
mod label;
mod repair;
mod update;

use std::fmt;

use crate::answer::{Hop, Path};
use crate::board::{Board, Move, Travel};
use crate::engine::{Graph, Walker};
use crate::geometry::{Pos, Tiling, in_reading_order};
use crate::rules::{Cost, Rules};
use label::support;
pub(crate) use label::{Label, downhill};
use repair::Repair;

/// The cost from every cell to the nearest goal, which you keep and bring up to date as the map
/// changes. One steers any number of units.
///
/// Make it with [`Searcher::flow_field`](crate::Searcher::flow_field). After any edits, call
/// [`Searcher::update`](crate::Searcher::update), which works out again only the cells that they
/// affect. It finds the edits by itself, and can keep to a [budget](crate::frames). If only one unit
/// needs the way, [`Searcher::path_in`](crate::Searcher::path_in) works out just enough for that.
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
/// the board that `update` last saw, though it may lead toward an earlier goal. Steps never go round
/// in a circle, and [`path`](FlowField::path) still arrives or gives `None`.
///
/// # Memory
///
/// It keeps 13 to 16 bytes for each cell of the map. A cost above 255 adds 3, a free move 4, and
/// passages up to 3 and a copy of the links. A repair takes about 8 more for each cell that it works on.
/// Once its goals have moved under a budget, or it has been made anew under one, it keeps a second
/// table of 12. None of that grows with the number of edits.
#[derive(Clone)]
pub struct FlowField {
    /// The board as it was last seen.
    board: Board,
    rules: Rules,
    /// The goals that the labels lead to, in reading order and once each.
    goals: Vec<Pos>,
    /// The same for those that have been set since.
    new_goals: Option<Vec<Pos>>,
    /// Whether `update` has seen new goals, and has left them to wait.
    is_behind: bool,
    /// Whether a search for one path to these goals has run out of budget.
    needs_slices: bool,
    repair: Repair,
    /// The work that a whole field is known to take, and the work done since the goals changed.
    field_work: u64,
    work_since_goals: u64,
}

impl FlowField {
    /// An empty field, which has done no work and seen no board.
    ///
    /// [`update`](crate::Searcher::update) fills it, and [`path_in`](crate::Searcher::path_in) fills
    /// as much of it as one walk needs. Both can keep to a budget. The rules are as for
    /// [`flow_field`](crate::Searcher::flow_field).
    pub fn new(rules: impl Into<Rules>, goals: &[Pos]) -> FlowField {
        FlowField {
            board: Board::from_fn(0, 0, |_| false),
            rules: rules.into(),
            goals: Vec::new(),
            new_goals: Some(in_reading_order(goals)),
            is_behind: false,
            needs_slices: false,
            repair: Repair::default(),
            field_work: 0,
            work_since_goals: 0,
        }
    }

    /// Replaces the goals. This takes effect in the next [`update`](crate::Searcher::update) or
    /// [`path_in`](crate::Searcher::path_in).
    ///
    /// A goal that is blocked or off the map is skipped for as long as it is so. To add or remove
    /// a goal takes time for the cells that are nearest to it. If none is kept, the field is made anew.
    ///
    /// If the budget does not cover a whole field, `update` first finishes the work for the goals
    /// before, and then takes the latest. Units keep their steps meanwhile, so
    /// [goals may move in every frame](crate::frames#a-goal-that-moves).
    pub fn set_goals(&mut self, goals: &[Pos]) {
        self.new_goals =
            Some(in_reading_order(goals)).filter(|goals| *goals != self.goals || goals.is_empty());
    }

    /// The cost from `pos` to the nearest goal, if there is a walk within the limit and
    /// [`Cost::MAX`]. Takes constant time.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cost> {
        let index = self.board.cell_index();
        let cell = index.contains(pos).then(|| index.cell(pos))?;
        let cost =
            |labels| Some(Cost(Label::of(labels, cell).cost)).filter(|&cost| cost <= Cost::MAX);
        cost(&self.repair.labels)
            .or_else(|| cost(self.repair.former.labels()?).filter(|_| self.board.is_passable(pos)))
    }

    /// Where a cheapest walk from `pos` goes next. Gives `None` at a goal, and outside the field.
    ///
    /// Of several such cells, it is the first in the order of
    /// [`Direction::EIGHT`](crate::Direction::EIGHT), and then of the links' ends in reading order. A move that
    /// costs 0 is taken only if no other will do, and then toward the nearest one that is paid for.
    /// So among ties this may differ from [`Field::next_step`](crate::Field::next_step). Takes constant time.
    pub fn next_step(&self, pos: Pos) -> Option<Pos> {
        self.get(pos)?;
        let walker = Walker::new(&self.board, &self.rules);
        let next = self.step(&Graph::new(&walker), self.board.cell_index().cell(pos))?;
        Some(next.end(pos, self.board.surface()))
    }

    /// The walk that [`next_step`](FlowField::next_step) leads along, from `pos` to a goal.
    pub fn path(&self, pos: Pos) -> Option<Path> {
        self.get(pos)?;
        let mut path = Path::new(pos, self.tiling());
        self.follow(&mut path, usize::MAX);
        let goals = self
            .new_goals
            .as_ref()
            .filter(|_| self.is_behind)
            .unwrap_or(&self.goals);
        let has_arrived = goals.binary_search(&path.end()).is_ok();
        Some(path).filter(|path| has_arrived && path.cost() <= Cost::MAX)
    }

    /// Every cell in the field with its cost, in reading order. Takes time for the map's area.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, Cost)> + Clone {
        let index = self.board.cell_index();
        let cells = index.positions().filter(|&pos| self.get(pos).is_some());
        let cells = Vec::from_iter(cells.map(|pos| index.cell(pos) as u32)).into_iter();
        cells
            .map(move |cell| index.pos(cell as usize))
            .map(|pos| (pos, self.get(pos).unwrap_or_default()))
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.rules.moves.tiling()
    }

    /// Extends `path`, which is a cell of the field alone, by its steps for as long as there are
    /// any, up to so many.
    fn follow(&self, path: &mut Path, most_steps: usize) {
        let walker = Walker::new(&self.board, &self.rules);
        let graph = Graph::new(&walker);
        let index = self.board.cell_index();
        let mut cell = index.cell(path.start());
        // Until a repair is done, a walk may cost less than its first cell says.
        let mut total = 0;
        let hops = std::iter::from_fn(|| {
            let next = self.step(&graph, cell)?;
            total = graph.add(total, cell, next)?;
            cell = next.to;
            Some(Hop::of(next, index))
        });
        path.extend_by_hops(path.start(), hops.take(most_steps), Travel::Backward);
        path.pay(Cost(total));
        path.end_leg();
    }

    /// The move out of a cell: by its label if it has one, and otherwise by its former one.
    #[inline]
    fn step(&self, graph: &Graph<'_>, cell: usize) -> Option<Move> {
        let Repair { labels, former, .. } = &self.repair;
        match Label::of(labels, cell) {
            Label::NONE => downhill(
                graph,
                former.labels()?,
                cell,
                Label::of(former.labels()?, cell),
            ),
            // The cell that it leant on may just have been dropped.
            label => support(graph, labels, cell).or_else(|| {
                downhill(
                    graph,
                    former.labels().filter(|_| former.is_growing())?,
                    cell,
                    label,
                )
            }),
        }
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

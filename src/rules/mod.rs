//! What a user states about a walker: its moves, their costs, and its limit.

mod cost;
mod metric;
mod prices;

pub use cost::Cost;
pub(crate) use cost::{ONE, SQRT_2};
pub(crate) use metric::Metric;
pub(crate) use prices::{Prices, add_move};

use std::fmt;

use crate::geometry::{Moves, Pos};

/// How a walker moves, what each move costs, and how far it may go.
///
/// You state the rules, and the crate picks the algorithm. A query takes `Rules`,
/// `&Rules`, or a bare [`Moves`], for which a step costs 1 or what the board says.
/// `F` is the type of the [`costs`](Rules::costs) closure.
///
/// ```
/// use gridwalk::{Grid, Moves, Pos, Rules, Searcher};
///
/// let digits = Grid::parse_with("191\n111", |symbol| symbol.to_digit(10))?;
/// let tolls = digits.board_with(|&toll| Some(toll));
/// let rules = Rules::new(Moves::Four);
///
/// let mut searcher = Searcher::new();
/// let (from, to) = (Pos::new(0, 0), Pos::new(2, 0));
/// assert_eq!(searcher.distance(&tolls, rules, from, to)?, 4);
/// assert!(searcher.distance(&tolls, rules.limit(3), from, to).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A function returns rules with a closure as `Rules<impl Fn(Pos, Pos) -> Option<u32>>`. To keep
/// them in a struct, box the closure. Such rules are not `Copy`, so pass `&rules` to queries,
/// and borrow them with `Rules::from(&rules)` to add a limit:
///
/// ```
/// # use gridwalk::{Board, Moves, Pos, Rules, Searcher};
/// let uphill: Box<dyn Fn(Pos, Pos) -> Option<u32>> =
///     Box::new(|from, to| Some(if to.y < from.y { 3 } else { 1 }));
/// let rules = Rules::new(Moves::Four).costs(uphill);
///
/// let board = Board::from_fn(1, 9, |_| true);
/// let mut searcher = Searcher::new();
/// let range = searcher.field_from(&board, Rules::from(&rules).limit(3), &[Pos::new(0, 4)]);
/// assert_eq!(range.iter().len(), 5);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Rules<F = fn(Pos, Pos) -> Option<u32>> {
    pub(crate) moves: Moves,
    pub(crate) is_octile: bool,
    pub(crate) is_straight: bool,
    pub(crate) costs: Option<F>,
    pub(crate) min_cost: u32,
    pub(crate) limit: Option<Cost>,
}

impl Rules {
    /// Every step, diagonals too, costs 1 or what the board says, and there is no limit.
    pub const fn new(moves: Moves) -> Rules {
        Rules {
            moves,
            is_octile: false,
            is_straight: false,
            costs: None,
            min_cost: 0,
            limit: None,
        }
    }
}

impl<F> Rules<F> {
    /// A diagonal step costs √2 times what it otherwise would. Hexagons have no diagonals.
    pub const fn octile(mut self) -> Rules<F> {
        self.is_octile = true;
        self
    }

    /// Of the cheapest paths, give one that follows straight lines, as a person would walk.
    ///
    /// It changes no cost, and the path obeys the same corners, terrain, closure and doors.
    /// From each of its [`waypoints`](crate::Path::waypoints) the next is one move away, or the
    /// line to it [is clear](crate::Board::is_clear), and the cells between them keep within a cell of that line.
    /// A unit can walk such a line directly: it passes through no cell that the rules forbid, and
    /// none that is dearer than the dearest that its steps enter.
    ///
    /// Where a cheapest path can keep so near to the line from start to end, that is its only line. Over
    /// hexagons, read "clear" as touching no hexagon that is a wall or off the map. A line ends at a link
    /// or a seam.
    ///
    /// Straightening takes little more than time in proportion to the path's length. Fields ignore it.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Picture, Pos, Rules, Searcher};
    ///
    /// let board = Board::from_fn(7, 3, |_| true);
    /// let rules = Rules::new(Moves::Eight).straight();
    /// let mut searcher = Searcher::new();
    /// let path = searcher.path(&board, rules, Pos::new(0, 0), Pos::new(6, 2))?;
    /// assert_eq!(path.waypoints().count(), 2);
    /// assert_eq!(Picture::new(&board).path(path).to_string(), "S↘.....\n..→→↘..\n.....→E");
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    pub const fn straight(mut self) -> Rules<F> {
        self.is_straight = true;
        self
    }

    /// Each move costs what `costs(from, to)` says, and `None` forbids it.
    ///
    /// Use this for what depends on the direction of a move, or changes every frame. Terrain
    /// is several times faster [in the board](crate::Board::from_costs). There the board's cost is
    /// a floor, which a closure can raise but not lower, so `|_, to| (!occupied[to]).then_some(1)`
    /// keeps out of occupied cells and still pays for terrain. A board without costs sets no floor.
    ///
    /// It is asked only about the steps and [links](crate::Board::set_link) that the board allows,
    /// perhaps more than once, and must give the same answer throughout a query. Any `u32` is
    /// valid, 0 included, and the way back may cost something else. It replaces any earlier closure.
    ///
    /// A cell that it forbids is not a wall: a diagonal move may still cut its corner. For thin walls
    /// and ledges, use [passages](crate::passages), which stop diagonals too.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos, Rules, Searcher};
    ///
    /// // A step may climb by at most 1.
    /// let heights = Grid::parse_with("03\n12", |symbol| symbol.to_digit(10))?;
    /// let rules = Rules::new(Moves::Four).costs(|from, to| (heights[to] <= heights[from] + 1).then_some(1));
    /// assert_eq!(Searcher::new().distance(&heights, rules, Pos::new(0, 0), Pos::new(1, 0))?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn costs<G: Fn(Pos, Pos) -> Option<u32>>(self, costs: G) -> Rules<G> {
        self.with_costs(Some(costs))
    }

    /// No move costs less than `min_cost`: lower costs are raised to it.
    ///
    /// This lets a search with [`costs`](Rules::costs) aim at its goal. State the
    /// lowest cost that your closure gives, and answers are the same but come sooner.
    /// A board with costs knows its cheapest cell, and needs no such help.
    pub const fn min_cost(mut self, min_cost: u32) -> Rules<F> {
        self.min_cost = min_cost;
        self
    }

    /// No walk may cost more than `limit`, a `u32` or a [`Cost`].
    ///
    /// A goal that is then out of reach is [`Cause::OverLimit`](crate::Cause::OverLimit), whether or not a
    /// longer path exists. For a trip with stops, the limit bounds the whole trip.
    ///
    /// It bounds the search too, and a closure is asked only about moves out of cells within it or,
    /// in a field that leads to goals, into them.
    /// A short check of whether the goal is walled in may look further, but it reads only the board.
    pub fn limit(mut self, limit: impl Into<Cost>) -> Rules<F> {
        self.limit = Some(limit.into());
        self
    }

    pub(crate) fn without_costs(&self) -> Rules {
        self.with_costs(None)
    }

    fn with_costs<G>(&self, costs: Option<G>) -> Rules<G> {
        let Rules {
            moves,
            is_octile,
            is_straight,
            min_cost,
            limit,
            ..
        } = *self;
        Rules {
            moves,
            is_octile,
            is_straight,
            costs,
            min_cost,
            limit,
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new(Moves::default())
    }
}

impl From<Moves> for Rules {
    fn from(moves: Moves) -> Rules {
        Rules::new(moves)
    }
}

impl<'a, F> From<&'a Rules<F>> for Rules<&'a F> {
    fn from(rules: &'a Rules<F>) -> Rules<&'a F> {
        rules.with_costs(rules.costs.as_ref())
    }
}

impl<F> fmt::Debug for Rules<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("moves", &self.moves)
            .field("octile", &self.is_octile)
            .field("straight", &self.is_straight)
            .field("has_costs", &self.costs.is_some())
            .field("min_cost", &self.min_cost)
            .field("limit", &self.limit)
            .finish()
    }
}

//! What a user states about a walker: its moves, their costs, and its limit.

mod cost;
mod metric;

pub use cost::Cost;
pub(crate) use cost::{ONE, SQRT_2};
pub(crate) use metric::Metric;

use std::fmt;

use crate::grid::direction::Direction;
use crate::grid::{Moves, Pos};

/// How a walker moves, what each move costs, and how far it may go.
///
/// You state the rules, and the crate picks the algorithm. A query takes `Rules`,
/// `&Rules`, or a bare [`Moves`], for which every step costs 1. `F` is the type
/// of the [`costs`](Rules::costs) closure.
///
/// ```
/// use gridwalk::{Grid, Moves, Pos, Rules, Searcher};
///
/// let tolls = Grid::parse_with("191\n111", |symbol| symbol.to_digit(10))?;
/// let rules = Rules::new(Moves::Four).costs(|_from, to| Some(tolls[to])).min_cost(1);
///
/// let mut searcher = Searcher::new();
/// let (from, to) = (Pos::new(0, 0), Pos::new(2, 0));
/// assert_eq!(searcher.distance(&tolls, rules, from, to)?, 4);
/// assert!(searcher.distance(&tolls, rules.limit(3), from, to).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A function returns rules with costs like this. To keep them in a struct, box
/// the closure, and pass `&rules` to queries.
///
/// ```
/// # use gridwalk::{Grid, Moves, Pos, Rules};
/// fn on_foot(tolls: &Grid<u32>) -> Rules<impl Fn(Pos, Pos) -> Option<u32>> {
///     Rules::new(Moves::Eight).costs(|_from, to| Some(tolls[to]))
/// }
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Rules<F = fn(Pos, Pos) -> Option<u32>> {
    pub(crate) moves: Moves,
    octile: bool,
    costs: Option<F>,
    min_cost: u32,
    limit: Option<Cost>,
}

impl Rules {
    /// Every step costs 1, diagonals too, and there is no limit.
    pub const fn new(moves: Moves) -> Rules {
        Rules {
            moves,
            octile: false,
            costs: None,
            min_cost: 0,
            limit: None,
        }
    }
}

impl<F> Rules<F> {
    /// A diagonal step costs √2 times what it otherwise would.
    pub const fn octile(mut self) -> Rules<F> {
        self.octile = true;
        self
    }

    /// Each move costs what `costs(from, to)` says, and `None` forbids it.
    ///
    /// It is asked only about single steps that the board allows, perhaps more
    /// than once, and must give the same answer throughout a query. Any `u32` is
    /// valid, 0 included, and the way back may cost something else. It replaces any
    /// earlier closure, so put terrain and enemies in the same one.
    pub fn costs<G: Fn(Pos, Pos) -> Option<u32>>(self, costs: G) -> Rules<G> {
        self.with_costs(Some(costs))
    }

    /// No move costs less than `min_cost`: lower costs are raised to it.
    ///
    /// This lets a search with [`costs`](Rules::costs) aim at its goal. State the
    /// lowest cost that your map has, and answers are the same but come sooner.
    pub const fn min_cost(mut self, min_cost: u32) -> Rules<F> {
        self.min_cost = min_cost;
        self
    }

    /// No walk may cost more than `limit`, a `u32` or a [`Cost`], and no search goes further.
    ///
    /// A goal that is then out of reach is [`Cause::OverLimit`](crate::Cause::OverLimit), whether or not a
    /// longer path exists. For a trip with stops, the limit bounds the whole trip.
    pub fn limit(mut self, limit: impl Into<Cost>) -> Rules<F> {
        self.limit = Some(limit.into());
        self
    }

    fn with_costs<G>(&self, costs: Option<G>) -> Rules<G> {
        let Rules {
            moves,
            octile,
            min_cost,
            limit,
            ..
        } = *self;
        Rules {
            moves,
            octile,
            costs,
            min_cost,
            limit,
        }
    }

    pub(crate) fn borrowed(&self) -> Rules<&F> {
        self.with_costs(self.costs.as_ref())
    }

    pub(crate) fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    /// The greatest total allowed.
    pub(crate) fn budget(&self) -> Cost {
        self.limit.unwrap_or(Cost::MAX)
    }

    /// The rules for the rest of a trip that has cost `spent`.
    pub(crate) fn after(&self, spent: Cost) -> Rules<&F> {
        let limit = self.limit.map(|limit| Cost(limit.0 - spent.0));
        Rules {
            limit,
            ..self.borrowed()
        }
    }

    /// Whether every straight step costs 1.
    pub(crate) fn is_uniform(&self) -> bool {
        self.costs.is_none() && self.min_cost <= 1
    }

    /// Whether every step costs 1.
    pub(crate) fn counts_steps(&self) -> bool {
        self.is_uniform() && (!self.octile || self.moves == Moves::Four)
    }

    /// Whether the field of one source can be filled on whole words.
    pub(crate) fn floods_words(&self) -> bool {
        self.is_uniform() && self.moves == Moves::Four && !self.has_limit()
    }

    /// Whether every move costs the same both ways.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.costs.is_none()
    }

    /// What no move costs less than.
    pub(crate) fn cheapest(&self) -> u32 {
        self.min_cost.max(self.costs.is_none().into())
    }

    pub(crate) fn metric(&self) -> Metric {
        let diagonal = match (self.moves, self.octile) {
            (Moves::Four, _) => 2 * ONE,
            (_, true) => SQRT_2,
            (_, false) => ONE,
        };
        Metric { diagonal }
    }
}

impl<F: Fn(Pos, Pos) -> Option<u32>> Rules<F> {
    /// The rules for searching backward from a goal.
    pub(crate) fn reversed(&self) -> Rules<impl Fn(Pos, Pos) -> Option<u32>> {
        self.with_costs(self.costs.as_ref().map(|costs| |from, to| costs(to, from)))
    }

    /// What the closure says of a move that the board allows. The move costs at least that.
    #[inline(always)]
    pub(crate) fn toll(&self, from: Pos, to: Pos) -> Option<u32> {
        self.costs.as_ref().map_or(Some(1), |costs| costs(from, to))
    }

    /// The cost of a move with a `toll`. One that is too great saturates.
    #[inline(always)]
    pub(crate) fn cost(&self, toll: u32, direction: Direction) -> u64 {
        let unit = if self.octile & direction.is_diagonal() {
            SQRT_2
        } else {
            ONE
        };
        u64::from(toll.max(self.min_cost)).saturating_mul(unit)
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
        rules.borrowed()
    }
}

impl<F> fmt::Debug for Rules<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("moves", &self.moves)
            .field("octile", &self.octile)
            .field("has_costs", &self.costs.is_some())
            .field("min_cost", &self.min_cost)
            .field("limit", &self.limit)
            .finish()
    }
}

//! A board and some rules together: everything that decides what a move costs.

use super::Tuning;
use super::dijkstra::Closure;
use crate::answer::Cause;
use crate::grid::layout::{EntryCosts, Landmarks, Terrain};
use crate::grid::{Board, Direction, Moves, Pos};
use crate::rules::{Cost, Metric, ONE, Rules, SQRT_2};

/// The closure's type is hidden behind a pointer, so each engine is compiled once, here,
/// and not again in the user's crate for each of their closures.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub board: &'a Board,
    pub moves: Moves,
    /// False for four-way moves, whatever the rules say.
    pub is_octile: bool,
    pub is_straight: bool,
    pub closure: Option<&'a dyn Closure>,
    pub limit: Option<Cost>,
    pub pricing: Pricing,
    /// What no straight step costs less than.
    pub cheapest: u32,
    /// What none costs more than, unless there is a closure.
    pub dearest: u32,
    /// Whether the rules have a least cost above that of some cell.
    raises_terrain: bool,
}

/// What the engines can know of the costs of moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Pricing {
    /// Every straight step costs [`Walker::cheapest`], which is neither 0 nor huge.
    Uniform,
    /// A move pays for the cell that it enters, which is never free.
    Terrain,
    /// Anything else: there is a closure, or some cell is free.
    Arbitrary,
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new<F: Fn(Pos, Pos) -> Option<u32>>(
        board: &'a Board,
        rules: &'a Rules<F>,
    ) -> Walker<'a> {
        let closure = rules.costs.as_ref().map(|costs| costs as &dyn Closure);
        let without_terrain = u32::from(closure.is_none());
        let (cheapest, dearest) = board.terrain().map_or((without_terrain, 1), Terrain::range);
        let raises_terrain = rules.min_cost > cheapest;
        let (cheapest, dearest) = (cheapest.max(rules.min_cost), dearest.max(rules.min_cost));
        let pricing = match closure {
            None if cheapest == dearest && (1..1 << 30).contains(&cheapest) => Pricing::Uniform,
            None if cheapest > 0 => Pricing::Terrain,
            _ => Pricing::Arbitrary,
        };
        Walker {
            board,
            moves: rules.moves,
            is_octile: rules.is_octile && rules.moves != Moves::Four,
            closure,
            is_straight: rules.is_straight,
            limit: rules.limit,
            pricing,
            cheapest,
            dearest,
            raises_terrain,
        }
    }

    /// The same walker with another limit.
    pub fn limited_to(self, limit: Cost) -> Walker<'a> {
        Walker {
            limit: Some(limit),
            ..self
        }
    }

    /// The walker for the rest of a trip that has cost `spent`.
    pub fn after(self, spent: Cost) -> Walker<'a> {
        Walker {
            limit: self.limit.map(|limit| Cost(limit.0 - spent.0)),
            ..self
        }
    }

    /// The greatest total allowed.
    #[inline]
    pub fn budget(&self) -> Cost {
        self.limit.unwrap_or(Cost::MAX)
    }

    /// The longest path within the limit, if a straight step costs 1. For uniform pricing.
    #[inline]
    pub fn longest_path(&self) -> Cost {
        self.limit
            .map_or(Cost::MAX, |limit| Cost(limit.0 / u64::from(self.cheapest)))
    }

    /// Whether the narrow labels of a [`CostTable`](crate::answer::CostTable) can hold every
    /// cost. For uniform pricing.
    pub fn fits_narrow_labels(&self, tuning: &Tuning) -> bool {
        let dearest_walk = self.board.cell_index().len() as u64 * u64::from(self.cheapest);
        dearest_walk.min(self.budget().floor().into()) < tuning.greatest_narrow_cost.into()
    }

    /// Why a search found no path. `overflowed` says that it dropped a total past the budget.
    pub fn failure(&self, overflowed: bool) -> Cause {
        if overflowed || self.limit.is_some() {
            Cause::OverLimit
        } else {
            Cause::NoPath
        }
    }

    /// Distance on an empty map, where a straight step costs 1.
    #[inline]
    pub fn metric(&self) -> Metric {
        Metric::new(self.moves, self.is_octile, 1)
    }

    #[inline]
    pub fn entry_costs(&self) -> EntryCosts<'a> {
        self.board.terrain().map(Terrain::costs).unwrap_or_default()
    }

    /// The cost of every cell, if each is a byte that the rules do not raise.
    #[inline]
    pub fn byte_costs(&self) -> Option<&'a [u8]> {
        self.board
            .terrain()
            .filter(|_| self.dearest <= u8::MAX.into() && !self.raises_terrain)
            .map(Terrain::bytes)
    }

    /// Whether every move costs the same in both directions.
    pub fn is_symmetric(&self) -> bool {
        self.pricing == Pricing::Uniform
    }

    /// The board's landmarks, if their bounds hold for this walker. They count a cell of a
    /// board without costs as 1, which a closure may undercut.
    pub fn landmarks(&self) -> Option<&'a Landmarks> {
        self.board.landmarks.as_deref().filter(|landmarks| {
            (landmarks.moves, landmarks.is_octile) == (self.moves, self.is_octile)
                && (self.board.terrain().is_some() || self.cheapest > 0)
        })
    }

    /// The landmarks of a maze in which every step costs 1. Elsewhere, the engines for uniform
    /// pricing are quicker without them.
    pub fn maze_landmarks(&self) -> Option<&'a Landmarks> {
        let counts_steps = || {
            self.cheapest == 1
                && self
                    .board
                    .terrain()
                    .is_none_or(|terrain| terrain.range() == (1, 1))
        };
        self.landmarks()
            .filter(|landmarks| landmarks.is_winding && counts_steps())
    }

    /// Whether walls have so many corners that straight runs are short.
    pub fn is_among_clutter(&self, tuning: &Tuning) -> bool {
        let census = self.board.census();
        census.open_cells < census.corners.saturating_mul(tuning.cells_per_corner)
    }

    /// Whether an estimate of what is left would keep a search near its path. It does not
    /// where most cells cost at least twice as much as the cheapest.
    pub fn aims_well(&self) -> bool {
        let is_mostly_cheap = |terrain: &Terrain| {
            2 * terrain.count_below(self.cheapest.saturating_mul(2))
                >= self.board.census().open_cells
        };
        self.landmarks().is_some()
            || self.cheapest > 0 && self.board.terrain().is_none_or(is_mostly_cheap)
    }

    /// The directions in which the walls let a walker leave an open cell.
    #[inline]
    pub fn exits(&self, pos: Pos) -> u8 {
        let cell = self.board.cell_index().cell(pos);
        self.moves.table()[usize::from(self.board.neighbour_sets()[cell])]
    }

    /// What a move costs for each 1 of its price.
    #[inline(always)]
    pub fn unit(&self, direction: Direction) -> u64 {
        if self.is_octile && direction.is_diagonal() {
            SQRT_2
        } else {
            ONE
        }
    }

    /// The cost of a move that the walls allow, unless the closure forbids it. It may be
    /// past [`Cost::MAX`].
    #[inline]
    pub fn move_cost(&self, from: Pos, direction: Direction) -> Option<u64> {
        let to = from.step(direction);
        let asked = self
            .closure
            .map_or(Some(0), |closure| closure.ask(from, to))?;
        let terrain = self.entry_costs().get(self.board.cell_index().cell(to));
        Some(u64::from(asked.max(terrain).max(self.cheapest)).saturating_mul(self.unit(direction)))
    }

    /// False only if the closure forbids every move into the open cell `pos`. With a limit
    /// it is not asked, since `pos` may lie beyond that.
    pub fn may_enter(&self, pos: Pos) -> bool {
        let is_allowed =
            |from: Direction| self.move_cost(pos.step(from), from.opposite()).is_some();
        self.closure.is_none()
            || self.limit.is_some()
            || Direction::each(self.exits(pos)).any(is_allowed)
    }
}

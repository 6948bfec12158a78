//! A board and some rules together: everything that decides what a move costs.

use std::ops::RangeInclusive;

use super::move_list::MoveList;
use crate::answer::Cause;
use crate::board::{Board, CellCosts, Landmarks};
use crate::geometry::{Direction, Moves, Pos};
use crate::labels::{Flow, Ground, Seed};
use crate::rules::{Cost, Metric, ONE, Rules, SQRT_2};

/// A move's *price* is what the board and the closure ask for it. Its cost is that price times
/// its length, which is √2 for an octile diagonal and otherwise 1. So what the public API
/// calls a cell's cost, or a closure's, is a price here.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub board: &'a Board,
    pub moves: Moves,
    /// Only eight-way moves can be octile, whatever the rules say.
    pub is_octile: bool,
    pub is_straight: bool,
    pub closure: Option<&'a dyn Closure>,
    pub limit: Option<Cost>,
    pub pricing: Pricing,
    /// The lowest price that a move can have.
    pub cheapest: u32,
    /// The highest, unless a closure asks for more.
    pub dearest: u32,
}

/// What the engines can know of prices.
#[derive(Clone, Copy, PartialEq)]
pub enum Pricing {
    /// Every price is [`Walker::cheapest`], which is not 0.
    Uniform,
    /// A move pays for the cell that it enters, which is never free.
    Terrain,
    /// Anything else: there is a closure, or some cell is free.
    Arbitrary,
}

impl Pricing {
    fn of(has_closure: bool, cheapest: u32, dearest: u32) -> Pricing {
        if has_closure || cheapest == 0 {
            Pricing::Arbitrary
        } else if dearest == cheapest {
            Pricing::Uniform
        } else {
            Pricing::Terrain
        }
    }
}

impl<'a> Walker<'a> {
    pub fn new<F: Fn(Pos, Pos) -> Option<u32>>(
        board: &'a Board,
        rules: &'a Rules<F>,
    ) -> Walker<'a> {
        let closure = rules.costs.as_ref().map(|costs| costs as &dyn Closure);
        let (cheapest, dearest) =
            price_range(board, closure.is_some(), rules.min_cost).into_inner();
        Walker {
            board,
            moves: rules.moves,
            is_octile: rules.is_octile && rules.moves.is_eight_way(),
            is_straight: rules.is_straight,
            closure,
            limit: rules.limit,
            pricing: Pricing::of(closure.is_some(), cheapest, dearest),
            cheapest,
            dearest,
        }
    }

    /// The same walker with another limit.
    pub fn limited_to(self, limit: Cost) -> Walker<'a> {
        Walker {
            limit: Some(limit),
            ..self
        }
    }

    /// The walker for the rest of a route that has cost `spent`.
    pub fn after(self, spent: Cost) -> Walker<'a> {
        Walker {
            limit: self.limit.map(|limit| Cost(limit.0 - spent.0)),
            ..self
        }
    }

    /// The limit or, if there is none, the greatest cost.
    pub fn max_cost(&self) -> Cost {
        self.limit.unwrap_or(Cost::MAX)
    }

    /// Why a search found no path. With a limit, it cannot know whether there is one beyond.
    pub fn failure(&self, met_limit: bool) -> Cause {
        if met_limit || self.limit.is_some() {
            Cause::OverLimit
        } else {
            Cause::NoPath
        }
    }

    /// Whether the cells are squares that all have one price, so that only walls shape a path.
    pub fn has_only_walls(&self) -> bool {
        self.pricing == Pricing::Uniform && !self.moves.is_hexagonal()
    }

    /// Distance on an empty map, where a straight step costs 1.
    pub fn metric(&self) -> Metric {
        Metric::new(self.moves, self.is_octile, 1)
    }

    /// What a walk between two cells would cost on an empty map of the cheapest ground.
    pub fn least_cost(&self, from: Pos, to: Pos) -> u64 {
        self.metric()
            .between(from, to)
            .saturating_mul(self.cheapest.into())
    }

    /// Roughly the median price on the board.
    pub fn typical_price(&self) -> u32 {
        let typical = self
            .board
            .terrain()
            .map_or(0, |terrain| terrain.typical_cost());
        typical.max(self.cheapest)
    }

    pub fn ground(&self) -> Ground<'a> {
        let terrain = self
            .board
            .terrain()
            .filter(|_| self.pricing != Pricing::Uniform);
        Ground {
            moves: self.moves,
            exits: self.board.exits(self.moves),
            costs: terrain.map_or(CellCosts::ZEROS, |terrain| terrain.costs()),
            is_uniform: self.pricing == Pricing::Uniform,
            cheapest: self.cheapest,
            diagonal: if self.is_octile { SQRT_2 } else { ONE },
        }
    }

    /// The board's costs as bytes, which are quicker to read. Gives `None` if it has no costs, if
    /// they need four bytes, or if `min_cost` raises some.
    pub fn prices_as_bytes(&self) -> Option<&'a [u8]> {
        let terrain = self.board.terrain()?;
        let is_raised = *terrain.cost_range().start() < self.cheapest;
        terrain.costs().as_bytes().filter(|_| !is_raised)
    }

    /// The board's landmarks, if they hold for this walker. They count a cell of a board without
    /// costs as 1, which a closure may undercut.
    pub fn landmarks(&self) -> Option<&'a Landmarks> {
        self.board.landmarks.as_deref().filter(|landmarks| {
            landmarks.moves == self.moves
                && landmarks.is_octile == self.is_octile
                && (self.board.terrain().is_some() || self.cheapest > 0)
        })
    }

    /// A seed at an open cell, at no cost.
    pub fn seed_at(&self, pos: Pos) -> Seed {
        Seed {
            cell: self.board.cell_index().cell(pos),
            cost: Cost::ZERO,
        }
    }

    /// The directions in which the walls let the walker leave an open cell.
    pub fn exits(&self, pos: Pos) -> u8 {
        self.board.exits(self.moves)[self.board.cell_index().cell(pos)]
    }

    /// The price of a move that the walls allow, unless the closure forbids it.
    pub fn price(&self, from: Pos, to: Pos) -> Option<u32> {
        let asked = self
            .closure
            .map_or(Some(0), |closure| closure.ask(from, to))?;
        let cell = self.board.cell_index().cell(to);
        let terrain = self
            .board
            .terrain()
            .map_or(0, |terrain| terrain.costs().get(cell));
        Some(asked.max(terrain).max(self.cheapest))
    }

    /// What a move costs at this price. It may be past [`Cost::MAX`].
    pub fn move_cost(&self, price: u32, direction: Direction) -> u64 {
        u64::from(price).saturating_mul(self.metric().step(direction))
    }

    /// False only if the closure forbids every move into the open cell `pos`. With a limit
    /// it is not asked, since `pos` may lie beyond that.
    pub fn may_enter(&self, pos: Pos) -> bool {
        let is_allowed = |side: Direction| self.price(pos.step(side), pos).is_some();
        self.closure.is_none()
            || self.limit.is_some()
            || Direction::each(self.exits(pos)).any(is_allowed)
    }
}

/// The lowest price, and the highest that the board asks.
fn price_range(board: &Board, has_closure: bool, min_cost: u32) -> RangeInclusive<u32> {
    let (cheapest, dearest) = match board.terrain() {
        Some(terrain) => terrain.cost_range().into_inner(),
        None => (u32::from(!has_closure), 1),
    };
    cheapest.max(min_cost)..=dearest.max(min_cost)
}

/// A user's cost closure. Its type is hidden behind a pointer, so the engines are compiled once,
/// here, and not again in the user's crate for each closure.
pub trait Closure {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32>;

    /// Asks about many moves out of some `cells`, so that one call through the pointer serves all.
    fn ask_all(&self, cells: &[Pos], moves: &MoveList, flow: Flow, answers: &mut [Option<u32>]);
}

impl<F: Fn(Pos, Pos) -> Option<u32>> Closure for F {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32> {
        self(from, to)
    }

    fn ask_all(&self, cells: &[Pos], moves: &MoveList, flow: Flow, answers: &mut [Option<u32>]) {
        for (answer, (origin, direction)) in answers.iter_mut().zip(moves.iter()) {
            let here = cells[origin];
            let there = here.step(direction);
            *answer = match flow {
                Flow::FromSources => self(here, there),
                // A search from the goals takes each move backward.
                Flow::ToGoals => self(there, here),
            };
        }
    }
}

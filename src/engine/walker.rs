//! A board and some rules together: which moves there are, and their [`Prices`].

use super::move_list::MoveList;
use crate::answer::Cause;
use crate::board::{Board, CellCosts, Landmarks, Move, MoveTable, Terrain, Travel};
use crate::geometry::{Moves, Pos};
use crate::labels::{Ground, Offer};
use crate::rules::{Cost, Metric, ONE, Prices, Rules, SQRT_2};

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
    pub prices: Prices<'a>,
    /// The highest price of a step, unless a closure asks for more.
    pub dearest: u32,
    /// The board's terrain, unless its cells all have one price.
    pub terrain: Option<&'a Terrain>,
    /// The board's landmarks, if they hold for this walker.
    pub landmarks: Option<&'a Landmarks>,
}

/// What the engines can know of the [prices](Prices) of steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Pricing {
    /// The board is plain, and every step has one price, which is not 0.
    Uniform,
    /// A step pays for the cell that it enters, which is never free. With passages, a board counts
    /// as this even if all its cells cost the same.
    Terrain,
    /// Anything else: there is a closure, or some cell is free.
    Arbitrary,
}

impl<'a> Walker<'a> {
    pub fn new<F: Fn(Pos, Pos) -> Option<u32>>(
        board: &'a Board,
        rules: &'a Rules<F>,
    ) -> Walker<'a> {
        let closure = rules.costs.as_ref().map(|costs| costs as &dyn Closure);
        Walker::with_closure(board, rules.without_costs(), closure)
    }

    fn with_closure(
        board: &'a Board,
        rules: Rules,
        closure: Option<&'a dyn Closure>,
    ) -> Walker<'a> {
        let (cheapest, dearest) = match board.terrain() {
            Some(terrain) => terrain.cost_range().into_inner(),
            // On a board without costs, a closure alone sets the price, and it may say 0.
            None if closure.is_some() => (0, 1),
            None => (1, 1),
        };
        let [cheapest, dearest] = [cheapest, dearest].map(|price| price.max(rules.min_cost));
        let terrain = board.terrain().filter(|_| cheapest < dearest);
        let is_octile = rules.is_octile && rules.moves.is_eight_way();
        // Landmarks count a cell of a board without costs as 1, which a closure may undercut.
        let landmarks = board.landmarks.as_deref().filter(|landmarks| {
            (landmarks.moves, landmarks.is_octile) == (rules.moves, is_octile)
                && (board.terrain().is_some() || cheapest > 0)
        });
        Walker {
            board,
            moves: rules.moves,
            is_octile,
            is_straight: rules.is_straight,
            closure,
            limit: rules.limit,
            pricing: match terrain {
                _ if closure.is_some() || cheapest == 0 => Pricing::Arbitrary,
                None if board.is_plain() => Pricing::Uniform,
                _ => Pricing::Terrain,
            },
            prices: Prices {
                cells: terrain.map_or(CellCosts::ZEROS, Terrain::costs),
                cheapest,
                min_cost: rules.min_cost,
                most_for_link: u32::MAX,
                diagonal: if is_octile { SQRT_2 } else { ONE },
            },
            dearest,
            terrain,
            landmarks,
        }
    }

    /// A four-way walker for which every move costs 1, whatever the board says.
    pub fn counting_steps(board: &'a Board) -> Walker<'a> {
        Walker {
            pricing: Pricing::Terrain,
            prices: Prices {
                cells: CellCosts::ZEROS,
                cheapest: 1,
                min_cost: 1,
                most_for_link: 1,
                diagonal: ONE,
            },
            dearest: 1,
            terrain: None,
            landmarks: None,
            ..Walker::with_closure(board, Rules::new(Moves::Four), None)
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

    /// Whether some move may cost nothing.
    pub fn may_move_freely(&self) -> bool {
        self.prices.cheapest == 0 || self.prices.min_cost == 0 && self.board.all_links().free > 0
    }

    /// Distance on an empty map with no links, where a straight step costs 1.
    pub fn metric(&self) -> Metric {
        Metric::new(self.moves, self.is_octile, 1).on(self.board.surface())
    }

    /// What a walk between two cells would cost on such a map of the cheapest ground.
    pub fn least_cost(&self, from: Pos, to: Pos) -> u64 {
        self.metric()
            .between(from, to)
            .saturating_mul(self.prices.cheapest.into())
    }

    /// Roughly the median price on the board.
    pub fn typical_price(&self) -> u32 {
        self.terrain
            .map_or(0, Terrain::typical_cost)
            .max(self.prices.cheapest)
    }

    #[inline]
    pub fn move_table(&self, travel: Travel) -> MoveTable<'a> {
        self.board.move_table(self.moves, travel)
    }

    /// What it takes to read walks back from a search.
    pub fn ground(&self, travel: Travel) -> Ground<'a> {
        let costs_show_steps = self.pricing == Pricing::Uniform
            || self.moves == Moves::Four && !self.board.has_forbidden_steps();
        Ground {
            moves: self.moves,
            travel,
            prices: self.prices,
            steps_back: (!costs_show_steps).then(|| self.move_table(travel.reversed()).steps),
        }
    }

    /// A seed at an open cell.
    pub fn seed(&self, pos: Pos, cost: Cost) -> Offer {
        Offer {
            cell: self.board.cell_index().cell(pos),
            cost: cost.0,
            back: None,
        }
    }

    /// The price of a search's move out of a `cell`, unless the closure forbids it.
    #[inline(always)]
    pub fn price(&self, cell: usize, next: Move, travel: Travel) -> Option<u32> {
        let index = self.board.cell_index();
        let [left, entered] = travel.as_walked(cell, next.to);
        let asked = match self.closure {
            Some(closure) => closure.ask(index.pos(left), index.pos(entered))?,
            None => 0,
        };
        Some(self.prices.of_move(entered, next.way, asked))
    }

    /// The offer that a search's move makes, out of a `cell` that has this `cost`.
    #[inline(always)]
    pub fn offer(&self, cell: usize, cost: u64, next: Move, travel: Travel) -> Option<Offer> {
        Some(Offer {
            cell: next.to,
            cost: self
                .prices
                .add(cost, self.price(cell, next, travel)?, next.way),
            back: Some(next.back_to(cell)),
        })
    }

    /// False only if the closure forbids every move into the open cell `pos`. With a limit
    /// it is not asked, since `pos` may lie beyond that.
    pub fn may_enter(&self, pos: Pos) -> bool {
        let mut may_enter = self.closure.is_none() || self.limit.is_some();
        if !may_enter {
            let cell = self.board.cell_index().cell(pos);
            self.move_table(Travel::Backward).each_move(cell, |next| {
                may_enter = may_enter || self.price(cell, next, Travel::Backward).is_some();
            });
        }
        may_enter
    }
}

/// A user's cost closure. Its type is hidden behind a pointer, so the engines are compiled once,
/// here, and not again in the user's crate for each closure.
pub trait Closure {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32>;

    /// Asks about many moves out of some `cells`, so that one call through the pointer serves all.
    fn ask_all(&self, cells: &[Pos], moves: &MoveList, travel: Travel, answers: &mut [Option<u32>]);
}

impl<F: Fn(Pos, Pos) -> Option<u32>> Closure for F {
    fn ask(&self, from: Pos, to: Pos) -> Option<u32> {
        self(from, to)
    }

    fn ask_all(
        &self,
        cells: &[Pos],
        moves: &MoveList,
        travel: Travel,
        answers: &mut [Option<u32>],
    ) {
        for (answer, (origin, direction)) in answers.iter_mut().zip(moves.iter()) {
            let here = cells[origin];
            let [from, to] = travel.as_walked(here, here.step(direction));
            *answer = self(from, to);
        }
    }
}

//! The [`Crowd`]: units that make way for each other.
//!
//! | Word | Meaning |
//! |---|---|
//! | unit, member, slot | The user's handle, what the crowd knows of it, and its index in [`units`]. |
//! | goal, spot, target | Where it was sent, the cell on or near that which it will rest on, and the one of those that it heads for. |
//! | guide | The path that it means to walk: see [`guide`]. |
//! | errand | Its spot, its guide and its progress together. |
//! | tick, work | One call of `advance`, and what the [meter](crate::engine::Meter) counts. |
//!
//! A tick has four parts, in this order:
//!
//! | Part | Job |
//! |---|---|
//! | [`edits`] | Finds what has changed on the board, and whose guides that concerns. |
//! | [`gather`] | Gives each unit its spot. |
//! | [`planner`] | Searches for each guide or [`detour`] that is wanted. A long search is a [`job`]. |
//! | [`tick`] | Moves every unit, by priority inheritance with backtracking. |
//!
//! A unit that cannot simply follow its guide makes a [`local`] search, to rank its [`choices`].
//! Two that meet in a [`corridor`] may have to back out, and one that makes no [`progress`] tries
//! something else.

mod choices;
mod corridor;
mod detour;
mod edits;
mod gather;
mod guide;
mod job;
mod local;
mod planner;
mod progress;
mod tick;
mod units;

pub(crate) use tick::TickScratch;
pub use units::{Status, Unit};

use std::fmt;

use crate::board::Board;
use crate::engine::{Engines, POINT, Walker};
use crate::geometry::{Pos, Tiling};
use crate::rules::{Cost, Rules};
use gather::Gatherings;
use guide::Ways;
use planner::Planner;
use units::{Errand, Member, Units};

/// Units that walk to their goals, one move a tick, and make way for each other.
///
/// [Add](Crowd::add) units, [send](Crowd::send) them somewhere, and call
/// [`Searcher::advance`](crate::Searcher::advance) once a tick. No two ever stand on one cell. The
/// manual has [a page on crowds](crate::crowds), with what is promised and what is not.
///
/// ```
/// use gridwalk::{Crowd, Grid, Moves, Pos, Searcher, Status};
///
/// let map = Grid::read("A....B\n####.#", "#")?;
/// let [left, right] = ['A', 'B'].map(|symbol| map.find(symbol).unwrap());
/// let mut crowd = Crowd::new(Moves::Four);
/// let [a, b] = [left, right].map(|pos| crowd.add(pos).unwrap());
/// crowd.send(a, right);
/// crowd.send(b, left);
///
/// let mut searcher = Searcher::new();
/// while !searcher.advance(&map, &mut crowd) {}
/// assert_eq!((crowd.position(a), crowd.status(b)), (Some(right), Some(Status::Arrived)));
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Crowd {
    rules: Rules,
    may_swap: bool,
    units: Units,
    gatherings: Gatherings,
    planner: Planner,
    /// The board as the last tick saw it.
    board: Board,
    /// The number of ticks in which something could happen.
    now: u64,
    /// Whether a tick has nothing to do, unless the board has changed.
    is_at_rest: bool,
    /// The work that the last tick's moves took.
    work_of_moves: u64,
}

impl Crowd {
    /// A crowd with no units, all of whom will walk by these rules.
    ///
    /// As for a [flow field](crate::Searcher::flow_field), the rules can have only a plain function
    /// for their costs. A unit whose goal is past their [limit](Rules::limit) has no path. A crowd
    /// ignores [`straight`](Rules::straight).
    pub fn new(rules: impl Into<Rules>) -> Crowd {
        let rules = rules.into();
        Crowd {
            rules,
            may_swap: false,
            units: Units::default(),
            gatherings: Gatherings::default(),
            planner: Planner::new(rules),
            board: Board::from_fn(0, 0, |_| false),
            now: 0,
            is_at_rest: true,
            work_of_moves: 0,
        }
    }

    /// Adds a unit, whose goal is where it stands. Gives `None` if one stands there already.
    ///
    /// If `pos` is a wall or off the map, the unit stays there, and from the next tick has
    /// [`Status::NoPath`].
    pub fn add(&mut self, pos: Pos) -> Option<Unit> {
        let unit = self.units.add(pos, Errand::new(self.now))?;
        self.note_goal(pos);
        Some(unit)
    }

    /// Takes a unit away. Like every order, this is ignored if it has been removed.
    pub fn remove(&mut self, unit: Unit) {
        self.hold(unit, false);
        if let Some(goal) = self.units.remove(unit) {
            self.note_goal(goal);
        }
    }

    /// Sends a unit to a `goal`. The same goal again changes nothing.
    ///
    /// Units with the same goal gather on the cells nearest to it. One that was never sent anywhere
    /// counts among them, if its cell is that goal.
    pub fn send(&mut self, unit: Unit, goal: Pos) {
        if let Some(member) = self.units.get_mut(unit)
            && member.goal != goal
        {
            let guide = std::mem::take(&mut member.errand.guide);
            member.errand = Errand {
                guide,
                ..Errand::new(self.now)
            };
            let old_goal = std::mem::replace(&mut member.goal, goal);
            self.note_goal(old_goal);
            self.note_goal(goal);
        }
    }

    /// Holds a unit or lets it go. A held unit neither moves nor is pushed, and keeps its goal.
    ///
    /// Others wait for it about as long as a detour would add, and then go round it. To make
    /// a unit [slow](crate::crowds#slow-units), hold it in some ticks.
    pub fn hold(&mut self, unit: Unit, is_held: bool) {
        if let Some(member) = self.units.get_mut(unit)
            && member.is_held != is_held
        {
            member.is_held = is_held;
            self.is_at_rest = false;
            if !is_held {
                self.gatherings.note_release(member.pos);
            }
        }
    }

    /// Says whether two units may pass through each other, by trading places or by diagonals that
    /// cross. At first they may not.
    pub fn set_swaps(&mut self, may_swap: bool) {
        self.may_swap = may_swap;
    }

    /// Where a unit stands. Gives `None` once it is removed.
    pub fn position(&self, unit: Unit) -> Option<Pos> {
        Some(self.units.get(unit)?.pos)
    }

    /// How a unit is getting on. Gives `None` once it is removed.
    ///
    /// A unit that has been sent away is `Walking` at once. What the board has to do with it is
    /// known only after the next tick.
    pub fn status(&self, unit: Unit) -> Option<Status> {
        Some(self.units.get(unit)?.status())
    }

    /// The unit that stands on a cell, if one does.
    pub fn unit_at(&self, pos: Pos) -> Option<Unit> {
        Some(self.units.handle(self.units.slot_at(pos)?))
    }

    /// Every unit and where it stands, in the order of [`Unit`]'s `Ord`.
    pub fn iter(&self) -> impl Iterator<Item = (Unit, Pos)> + Clone {
        self.units
            .iter()
            .map(|(slot, member)| (self.units.handle(slot), member.pos))
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.rules.moves.tiling()
    }

    fn note_goal(&mut self, goal: Pos) {
        self.gatherings.note_change(goal);
        self.is_at_rest = false;
    }

    /// Makes one tick. Gives `true` if every unit that is not held has stopped walking.
    pub(crate) fn advance(
        &mut self,
        engines: &mut Engines,
        scratch: &mut TickScratch,
        board: &Board,
    ) -> bool {
        let rules = self.rules;
        let walker = Walker::new(board, &rules);
        let ways = Ways::new(&walker);
        if !self.note_edits(&mut engines.budget, &ways) && self.is_at_rest {
            return true;
        }
        self.now += 1;
        // The moves are made even if the budget is spent, so the searches leave room for them.
        let reserve = self.work_of_moves / POINT as u64;
        let points = engines.budget.left.map(|left| left - reserve.min(left / 2));
        engines.with_budget(points, |engines| self.search(engines, &ways));
        self.work_of_moves =
            tick::make_moves(scratch, &ways, &mut self.units, self.may_swap, self.now);
        _ = engines.budget.spend(self.work_of_moves);

        let is_walking = |member: &Member| !member.is_held && member.status() == Status::Walking;
        let is_settled = !self.units.members().any(is_walking);
        self.is_at_rest = is_settled && self.units.members().all(Member::is_idle);
        if self.is_at_rest {
            self.planner.drop_job();
        }
        is_settled
    }

    /// Finds the spots, guides and detours that units want.
    fn search(&mut self, engines: &mut Engines, ways: &Ways<'_>) {
        // Free moves count as cheap ones here, or every cell might be as near as the goal itself.
        let area_rules = self
            .rules
            .min_cost(self.rules.min_cost.max(1))
            .limit(Cost::MAX);
        let walker = Walker::new(ways.walker.board, &area_rules);
        self.gatherings
            .assign(engines, &Ways::new(&walker), &mut self.units);

        // For this while, held units are walls of the crowd's own copy of the board.
        let mut walls = Vec::new();
        if self
            .units
            .members()
            .any(|member| member.errand.needs_walled_board())
        {
            let held = self
                .units
                .members()
                .filter(|member| member.is_held && !member.errand.needs_walled_board());
            walls.extend(
                held.map(|member| member.pos)
                    .filter(|&pos| self.board.is_passable(pos)),
            );
        }
        walls.iter().for_each(|&pos| self.board.set(pos, false));
        for slot in self
            .planner
            .plan(engines, ways, &self.board, &mut self.units)
        {
            let walker = Walker::new(&self.board, &area_rules);
            self.gatherings
                .settle(engines, &Ways::new(&walker), &mut self.units, slot);
        }
        walls.iter().for_each(|&pos| self.board.set(pos, true));
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = |(slot, member): (usize, &Member)| {
            (self.units.handle(slot), (member.pos, member.status()))
        };
        f.debug_map().entries(self.units.iter().map(state)).finish()
    }
}

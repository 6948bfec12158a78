//! The [`Crowd`]: units that make way for each other.
//!
//! | Word | Meaning |
//! |---|---|
//! | unit, member, slot | The user's handle, what the crowd knows of it, and its index in [`units`]. |
//! | order, goal | The cells that it was sent to, and the one of them that it heads for or waits at. |
//! | spot, target | The cell that it has claimed to rest on, and that or else its goal. |
//! | guide | The walk that it means to take: see [`guide`]. |
//! | errand | Its goal, its spot and its guide together. |
//! | tick, turn | One call of `advance`, and one choice of a unit, to move or to stay. |
//!
//! A tick has these parts, which [`advance`] puts in order:
//!
//! | Part | Job |
//! |---|---|
//! | [`edits`] | Finds whose guides are cut by edits or by held units, which become [`walls`], and who gains by [`short_cuts`]. |
//! | [`gather`] | Gives each unit its spot: a goal, or a cell of the [`area`] round one. |
//! | [`planner`] | Searches for what each [`errand`] wants, and hands out the [`answers`]. A long search is a [`job`]. |
//! | [`tick`] | Lets the units make their [`claims`]. One that cannot simply follow its guide makes a [`local`] search to rank its [`choices`], and one that is trapped gets the [`right_of_way`]. |
//! | [`moves`] | Begins each unit's [`motion`], and counts its stalls against its [`patience`]. |

mod advance;
mod answers;
mod area;
mod boards;
mod choices;
mod claims;
mod edits;
mod errand;
mod gather;
mod guide;
mod job;
mod local;
mod member;
mod motion;
mod moves;
mod orders;
mod patience;
mod planner;
mod right_of_way;
mod round;
mod short_cuts;
mod tick;
mod units;
mod walls;

pub(crate) use advance::Scratch;
pub use member::Status;
pub use motion::Motion;
pub(crate) use tick::TickScratch;
pub use units::Unit;

use std::fmt;

use crate::board::Board;
use crate::geometry::{Pos, Tiling};
use crate::rules::Rules;
use errand::Want;
use guide::Guide;
use member::Member;
use motion::Stride;
use orders::Order;
use planner::Planner;
use units::Units;
use walls::Walls;

/// Units that walk to their goals, each at its own pace, and make way for each other.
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
    walls: Walls,
    planner: Planner,
    /// The boards as the last tick saw them.
    copies: Vec<Board>,
    /// The number of ticks in which something could happen.
    now: u64,
    /// The last of them in which some unit came nearer than it had ever been.
    last_record: u64,
    /// Whether a tick has nothing to do, unless the board has changed.
    is_at_rest: bool,
    /// The work that the last tick's moves took.
    work_of_moves: usize,
}

impl Crowd {
    /// A crowd with no units, all of whom will walk by these rules.
    ///
    /// The rules can have only a plain function for their costs, with a cast:
    /// `rules.costs(toll as fn(Pos, Pos) -> Option<u32>)`. A unit whose goal is past their
    /// [limit](Rules::limit) has no path. A crowd ignores [`straight`](Rules::straight).
    pub fn new(rules: impl Into<Rules>) -> Crowd {
        Crowd {
            rules: rules.into(),
            may_swap: false,
            units: Units::default(),
            walls: Walls::default(),
            planner: Planner::default(),
            copies: Vec::new(),
            now: 0,
            last_record: 0,
            is_at_rest: true,
            work_of_moves: 0,
        }
    }

    /// Adds a unit, whose goal is where it stands. Gives `None` if one stands there already.
    ///
    /// If `pos` is a wall or off the map, the unit stays there, and from the next tick has
    /// [`Status::NoPath`].
    pub fn add(&mut self, pos: Pos) -> Option<Unit> {
        let unit = self.units.add(pos)?;
        self.is_at_rest = false;
        Some(unit)
    }

    /// Takes a unit away. Like every order, this is ignored if it has been removed.
    pub fn remove(&mut self, unit: Unit) {
        if let Some(slot) = self.disturb(unit, |_| true) {
            self.units.remove(slot);
        }
    }

    /// Sends a unit to a `goal`. The same goal again changes nothing.
    ///
    /// Units with the same goal gather on the cells nearest to it. One that was never sent anywhere
    /// counts among them, if its cell is that goal. This is [`send_to_any`](Crowd::send_to_any) with one cell.
    pub fn send(&mut self, unit: Unit, goal: Pos) {
        self.give_order(unit, Order::One(goal));
    }

    /// Sends a unit to any one of some `cells`. The same cells again, in any order, change nothing.
    ///
    /// Each unit that is sent to them takes a cell of its own: at first the free one that is the cheapest
    /// to walk to, though units may trade theirs. Those left over wait on the nearest other cells, are
    /// [`Arrived`](Status::Arrived) there, and step in when one falls free. Cells that are walls, off the map or
    /// out of reach are passed over, and with no others the unit has [`NoPath`](Status::NoPath).
    ///
    /// A call takes the time of sorting the cells. The crowd keeps one copy of them, for as long as any
    /// unit is sent there.
    ///
    /// ```
    /// use gridwalk::{Crowd, Grid, Moves, Picture, Searcher};
    ///
    /// let map = Grid::read("aa.....\naa..B..\n.......", "B")?;
    /// let doorsteps = map.beside(&map.find_all('B'), Moves::Four);
    /// let mut crowd = Crowd::new(Moves::Four);
    /// for start in map.find_all('a') {
    ///     let unit = crowd.add(start).unwrap();
    ///     crowd.send_to_any(unit, &doorsteps);
    /// }
    /// let mut searcher = Searcher::new();
    /// while !searcher.advance(&map, &mut crowd) {}
    /// assert_eq!(Picture::new(&map).crowd(&crowd).to_string(), "....@..\n...@#@.\n....@..");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn send_to_any(&mut self, unit: Unit, cells: &[Pos]) {
        let order = self.units.orders.acquire(cells);
        self.give_order(unit, order);
    }

    /// Holds a unit or lets it go. A held unit finishes the move that it is in, and then neither moves
    /// nor is pushed. It keeps its orders.
    ///
    /// Others step round it if that is easy. If not, they wait for a few of their steps, and then take it
    /// for a wall until it is let go.
    pub fn hold(&mut self, unit: Unit, is_held: bool) {
        if let Some(slot) = self.disturb(unit, |member| member.is_held != is_held) {
            self.units[slot].is_held = is_held;
            self.units[slot].right_of_way = None;
        }
    }

    /// Sets how slow a unit is: each move that it begins from now on takes `ticks` times the move's cost.
    ///
    /// So dear ground slows it, and so does an [octile](Rules::octile) diagonal. Parts of a tick carry
    /// over to the next move. A move takes at least one tick, and at most `u32::MAX`. With 0, as at first,
    /// every move takes one tick, whatever it costs.
    pub fn set_pace(&mut self, unit: Unit, ticks: u32) {
        if let Some(slot) = self.disturb(unit, |member| member.pace != ticks) {
            self.units[slot].pace = ticks;
        }
    }

    /// Says which of the boards of [`advance_on`](crate::Searcher::advance_on) a unit walks on. At first it is
    /// the one with index 0.
    ///
    /// If that board is missing, or is not of the first one's size, the unit stays where it is, with
    /// [`Status::NoPath`].
    pub fn set_board(&mut self, unit: Unit, index: usize) {
        if let Some(slot) = self.disturb(unit, |member| member.board != index) {
            self.units[slot].board = index;
            self.forget_way(slot);
        }
    }

    /// Puts a unit on a cell at once, and ends any move that it is in. It keeps its orders.
    ///
    /// Gives `false`, and does nothing, if another unit stands there or this one has been removed. As for
    /// [`add`](Crowd::add), the cell may be a wall or off the map.
    pub fn place(&mut self, unit: Unit, pos: Pos) -> bool {
        let is_free = self.unit_at(pos).is_none_or(|other| other == unit);
        let Some(slot) = self.disturb(unit, |_| is_free) else {
            return false;
        };
        self.units.lift(slot);
        self.units.put_down(slot, pos);
        (self.units[slot].stride, self.units[slot].next_turn) = (Stride::standing(pos), 0);
        self.forget_way(slot);
        true
    }

    /// Says whether two units may pass through each other, by trading places or by diagonals that
    /// cross. At first they may not.
    pub fn set_swaps(&mut self, may_swap: bool) {
        self.may_swap = may_swap;
    }

    /// Where a unit stands or, from the first tick of a move, the cell that it is entering. Like every
    /// question about a unit, this gives `None` once it is removed.
    pub fn position(&self, unit: Unit) -> Option<Pos> {
        Some(self.units.get(unit)?.pos)
    }

    /// How a unit is getting on.
    ///
    /// A unit that has been sent away is `Walking` at once. What the board has to do with it is
    /// known only after the next tick.
    pub fn status(&self, unit: Unit) -> Option<Status> {
        Some(self.units.get(unit)?.status(self.now))
    }

    /// The move that a unit is making, or else its last one, finished. [Draw](crate::crowds#drawing) it from this.
    pub fn motion(&self, unit: Unit) -> Option<Motion> {
        let member = self.units.get(unit)?;
        Some(member.stride.motion(member.pos, self.now))
    }

    /// The cells that a unit was last sent to, in reading order and once each. Until it is sent, that is
    /// the cell on which it was added. Once it is removed, there are none.
    pub fn goals(&self, unit: Unit) -> &[Pos] {
        let member = self.units.get(unit);
        member.map_or(&[], |member| self.units.orders.cells(&member.order))
    }

    /// A unit's [position](Crowd::position), and then the cells that it means to walk through.
    ///
    /// It is empty if no way is known: with [`NoPath`](Status::NoPath), and after an order until the tick that
    /// finds the path. Other units may change it in any tick, and it may end on a goal that another has taken.
    pub fn route(&self, unit: Unit) -> impl Iterator<Item = Pos> + Clone {
        let errand = self.units.get(unit).map(|member| &member.errand);
        let known = errand.filter(|errand| errand.want() != Some(Want::Goal));
        let cells = known.into_iter().flat_map(|errand| errand.guide.cells());
        cells.map(|cell| self.copies[0].cell_index().pos(cell))
    }

    /// A unit's [pace](Crowd::set_pace).
    pub fn pace(&self, unit: Unit) -> Option<u32> {
        Some(self.units.get(unit)?.pace)
    }

    /// The index of the [board](Crowd::set_board) that a unit walks on.
    pub fn board(&self, unit: Unit) -> Option<usize> {
        Some(self.units.get(unit)?.board)
    }

    /// Whether a unit is [held](Crowd::hold). One that has been removed is not.
    pub fn is_held(&self, unit: Unit) -> bool {
        self.units.get(unit).is_some_and(|member| member.is_held)
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// Whether there are no units.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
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

    /// The slot of a unit for which an order `is_new`. The next tick then has something to do.
    fn disturb(&mut self, unit: Unit, is_new: impl Fn(&Member) -> bool) -> Option<usize> {
        let slot = self
            .units
            .slot_of(unit)
            .filter(|&slot| is_new(&self.units[slot]))?;
        self.is_at_rest = false;
        self.units[slot].next_turn = self.units[slot].ready_in();
        Some(slot)
    }

    fn give_order(&mut self, unit: Unit, mut order: Order) {
        if let Some(slot) = self.disturb(unit, |member| member.order != order) {
            self.units.set_spot(slot, None);
            let member = &mut self.units[slot];
            if !member.errand.redirect(order.only_cell()) {
                member.plan_again(Want::Goal);
            }
            std::mem::swap(&mut member.order, &mut order);
        }
        self.units.orders.release(order);
    }

    fn forget_way(&mut self, slot: usize) {
        self.units.forget_goal(slot);
        let member = &mut self.units[slot];
        (member.errand.guide, member.right_of_way) = (Guide::default(), None);
        member.plan_again(Want::Goal);
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = |(slot, member): (usize, &Member)| {
            (
                self.units.handle(slot),
                (member.pos, member.status(self.now)),
            )
        };
        f.debug_map().entries(self.units.iter().map(state)).finish()
    }
}

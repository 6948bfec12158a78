//! What a crowd knows of one unit.

use super::errand::{Errand, Plan, Want};
use super::motion::{Stride, ticks_for};
use super::orders::Order;
use super::patience::Patience;
use crate::engine::Graph;
use crate::geometry::Pos;
use crate::rules::ONE;

const MOST_FRESH_STARTS: u32 = 16;

/// How a unit of a [`Crowd`](crate::Crowd) is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It is on its way, or waits for others, or for its path to be found.
    Walking,
    /// It has ended its last move on its goal or, if others have taken that or are held round it, on a
    /// cell of its own among them. It is `Walking` again while it makes way for another.
    Arrived,
    /// No path would lead to its goal even if it were alone, or it stands on a wall or off the map.
    /// It makes way for others, and sets off when an edit opens a way.
    NoPath,
    /// Other units keep it from coming any nearer. If held ones bar every way, it says so after about
    /// a dozen of its own steps, and sets off when a way opens. Otherwise it says so after some
    /// hundreds, and keeps trying.
    Stuck,
}

#[derive(Clone)]
pub struct Member {
    /// The cell that it stands on, or is entering.
    pub pos: Pos,
    pub order: Order,
    pub board: usize,
    pub pace: u32,
    pub is_held: bool,
    pub errand: Errand,
    pub patience: Patience,
    pub stride: Stride,
    /// Until this tick it makes no move unless it is pushed.
    pub next_turn: u64,
    pub right_of_way: Option<RightOfWay>,
    new_spots: u32,
}

/// See [`right_of_way`](super::right_of_way).
#[derive(Clone, Copy)]
pub struct RightOfWay {
    /// The tick in which it was granted.
    pub since: u64,
    pub steps_left: usize,
    /// The cell that it must not turn back to.
    pub behind: usize,
}

impl Member {
    pub fn new(pos: Pos) -> Member {
        Member {
            pos,
            order: Order::One(pos),
            board: 0,
            pace: 0,
            is_held: false,
            errand: Errand::new(pos),
            patience: Patience::default(),
            stride: Stride::standing(pos),
            next_turn: 0,
            right_of_way: None,
            new_spots: 0,
        }
    }

    /// How it is getting on, once the tick `now` is over.
    pub fn status(&self, now: u64) -> Status {
        let is_staying = self.errand.want() != Some(Want::FreeGoal);
        if self.errand.has_no_path() {
            Status::NoPath
        } else if self.is_on_target() && is_staying && !self.moves_in(now + 1) {
            Status::Arrived
        } else if self.patience.is_stuck(self.errand.plan() == Plan::ShutOut)
            && !matches!(self.errand.plan(), Plan::Redirected { .. })
        {
            Status::Stuck
        } else {
            Status::Walking
        }
    }

    /// Whether it would move without being pushed. One that is shut out soon stops trying.
    pub fn has_somewhere_to_go(&self) -> bool {
        let guide = &self.errand.guide;
        let is_away = guide.steps() > 0 || !guide.is_empty() && !self.is_on_target();
        let is_resting = || self.errand.plan() == Plan::ShutOut && self.patience.is_stuck(true);
        !self.is_held && (is_away && !is_resting() || self.right_of_way.is_some())
    }

    /// Whether it knows its goal, and is on its way there with no spot.
    pub fn seeks_spot(&self) -> bool {
        let errand = &self.errand;
        let has_way = !errand.has_no_path() && errand.want() != Some(Want::Goal);
        errand.spot.is_none() && errand.goal.is_some() && has_way && !self.is_held
    }

    /// What the planner can do for it now. A held unit may be a wall itself, so its detour has to wait.
    pub fn asks_for(&self) -> Option<Want> {
        self.errand
            .want()
            .filter(|&want| want > Want::Detour || !self.is_held)
    }

    pub fn is_on_target(&self) -> bool {
        self.errand.target() == Some(self.pos)
    }

    /// Whether its last move lasts into a `tick`.
    #[inline]
    pub fn moves_in(&self, tick: u64) -> bool {
        self.stride.last_tick >= tick
    }

    /// The first tick in which it can begin another move.
    pub fn ready_in(&self) -> u64 {
        self.stride.last_tick + 1
    }

    /// Units with the same order on the same board are one gathering.
    pub fn gathering(&self) -> (Order, usize) {
        (self.order, self.board)
    }

    /// Asks for a search because an order or an edit has changed its way.
    pub fn plan_again(&mut self, want: Want) {
        self.new_spots = 0;
        self.change_spot(want);
    }

    /// The same for a new spot. Only so many count as a fresh start, or units that take each other's spots
    /// in a jam would never be stuck.
    pub fn change_spot(&mut self, want: Want) {
        self.errand.ask(want);
        if self.new_spots < MOST_FRESH_STARTS {
            self.new_spots += 1;
            self.errand.measure_afresh();
            self.patience.excuse_stalls();
        }
    }

    /// The cost of its next step, or of a typical one. Its waiting is measured in these.
    pub fn step_cost(&self, graph: &Graph<'_>) -> u64 {
        match self.errand.guide.cost_of_first(graph, 1) {
            0 if self.errand.guide.steps() == 0 => u64::from(graph.walker.typical_price()) * ONE,
            cost => cost,
        }
    }

    pub fn step_ticks(&self, graph: &Graph<'_>) -> u64 {
        match self.pace {
            0 => 1,
            pace => ticks_for(self.step_cost(graph), pace),
        }
    }
}

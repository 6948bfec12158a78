//! A unit's *errand*: where it is going, by what way, and how far the planning of that has got.
//!
//! Only this file changes a [`Plan`]. Orders, edits and pushes [ask](Errand::ask) for a search, and the
//! planner [answers](Errand::answer).

use super::guide::Guide;
use crate::engine::Graph;
use crate::geometry::Pos;

/// What a unit asks of the planner. Each answer leads on to those before it here, if they are needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    /// A way round the [walls](super::walls) that stand on its guide.
    Detour,
    /// A cheapest way to its target, whatever the limit.
    Guide,
    /// The cheapest cell of its order that is still free.
    FreeGoal,
    /// The cheapest cell of its order, within the limit. Only this can end in no path.
    Goal,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    /// It has `waited` so many ticks for a search. Meanwhile it follows the guide that it has.
    Wanted {
        want: Want,
        waited: u32,
    },
    /// It has a new order, which the guide for the last one may serve once it is extended.
    Redirected {
        was_shut_out: bool,
    },
    Ready,
    /// Walls leave it no way, and its guide leads through them.
    ShutOut,
    /// Every goal is past the limit, from where it stands.
    TooFar,
    NoPath,
}

/// What a turn has done for a unit, in steps of its guide. A free move would lower no cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Headway {
    /// It is nearer than it has been since its way last changed.
    Record,
    Nearer,
    Stall,
}

/// Two units of one gathering may trade their errands.
#[derive(Clone)]
pub struct Errand {
    /// The cell of its order that it heads for or waits at, once that is known.
    pub goal: Option<Pos>,
    /// The cell that it has claimed to rest on. Only [`Units`](super::units::Units) writes this.
    pub spot: Option<Pos>,
    pub guide: Guide,
    plan: Plan,
    /// The steps that were left after its last turn, and the fewest that ever were.
    last_steps: usize,
    fewest_steps: Option<usize>,
}

impl Errand {
    pub fn new(goal: Pos) -> Errand {
        Errand {
            goal: Some(goal),
            spot: None,
            guide: Guide::default(),
            plan: Plan::wanted(Want::Goal),
            last_steps: 0,
            fewest_steps: None,
        }
    }

    pub fn plan(&self) -> Plan {
        self.plan
    }

    pub fn want(&self) -> Option<Want> {
        match self.plan {
            Plan::Wanted { want, .. } => Some(want),
            Plan::Redirected { .. } => Some(Want::Goal),
            _ => None,
        }
    }

    pub fn has_no_path(&self) -> bool {
        matches!(self.plan, Plan::TooFar | Plan::NoPath)
    }

    /// The cell that it heads for.
    pub fn target(&self) -> Option<Pos> {
        self.spot.or(self.goal)
    }

    /// Whether its spot is only a cell to wait on, near the goal.
    pub fn waits(&self) -> bool {
        self.spot.is_some() && self.spot != self.goal
    }

    /// Whether its spot is the goal itself.
    pub fn has_goal(&self) -> bool {
        self.spot.is_some() && self.spot == self.goal
    }

    /// Asks for a search. A unit that is waiting for one keeps its place in the queue.
    pub fn ask(&mut self, asked: Want) {
        self.plan = match self.plan {
            Plan::Wanted { want, waited } => Plan::Wanted {
                want: want.max(asked),
                waited,
            },
            Plan::Ready | Plan::ShutOut => Plan::wanted(asked),
            _ => Plan::wanted(Want::Goal),
        };
    }

    /// Takes note that its way has changed, so that how near it has been says nothing.
    pub fn measure_afresh(&mut self) {
        self.fewest_steps = None;
    }

    /// Takes note of a new order, whose `goal` is known if it has only one. Says whether its guide may serve.
    pub fn redirect(&mut self, goal: Option<Pos>) -> bool {
        (self.goal, self.fewest_steps) = (goal, None);
        let was_shut_out = self.plan == Plan::ShutOut;
        let may_serve = was_shut_out || self.plan == Plan::Ready;
        if may_serve {
            self.plan = Plan::Redirected { was_shut_out };
        }
        may_serve
    }

    /// Takes note that a tick's searches are over, and gives what it is still waiting for.
    pub fn wait(&mut self) -> Option<Want> {
        if let Plan::Wanted { waited, .. } = &mut self.plan {
            *waited = waited.saturating_add(1);
        }
        self.want()
    }

    /// Ends a search, with the guide as it now is.
    pub fn answer(&mut self, plan: Plan) {
        self.plan = plan;
        if self.has_no_path() {
            (self.guide, self.fewest_steps) = (Guide::default(), None);
        } else if self.fewest_steps.is_none() && self.want().is_none() {
            self.last_steps = self.guide.steps();
            self.fewest_steps = Some(self.last_steps);
        }
    }

    /// Takes note of a turn in which the unit has moved `to` a cell, or has stayed on it.
    pub fn take_turn(&mut self, graph: &Graph<'_>, to: usize) -> Headway {
        self.guide.follow(graph, to);
        let steps = self.guide.steps();
        let is_on_target = steps == 0 && self.target() == Some(graph.index().pos(to));
        let has_need = match self.plan {
            Plan::NoPath => false,
            Plan::TooFar => true,
            Plan::Ready if self.guide.is_set_back() => true,
            _ => steps == 0 && !is_on_target || self.guide.has_long_tail(),
        };
        if has_need {
            self.ask(Want::Guide);
        }
        if self.guide.is_empty() {
            return Headway::Stall;
        }
        let last_steps = std::mem::replace(&mut self.last_steps, steps);
        match &mut self.fewest_steps {
            Some(fewest) if steps < *fewest => {
                *fewest = steps;
                Headway::Record
            }
            _ if steps < last_steps || is_on_target => Headway::Nearer,
            _ => Headway::Stall,
        }
    }
}

impl Plan {
    pub fn wanted(want: Want) -> Plan {
        Plan::Wanted { want, waited: 0 }
    }
}

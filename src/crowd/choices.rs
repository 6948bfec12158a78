//! The order in which a unit tries its moves, when it cannot simply follow its guide.

use super::boards::Boards;
use super::local::LocalSearch;
use super::member::Member;
use super::motion::ticks_for;
use super::units::Units;
use crate::hash::mix;

/// A unit would walk about so many steps farther to get past one that stands still.
const STEPS_TO_OVERTAKE: u128 = 5;

/// A cell to move to. The least is the best, so the fields are in the order in which they matter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    /// There is no known way back from it.
    is_one_way: bool,
    /// It would only be pushed on from there, farther from its own goal.
    is_futile: bool,
    /// The cost of the move, of any wait for the cell, and of the rest of the way.
    rank: u64,
    is_occupied: bool,
    /// This breaks the last ties, differently in each tick.
    tie_break: u64,
    pub cell: usize,
}

impl Choice {
    /// The choice of a unit that has no need of another.
    pub fn only(cell: usize) -> Choice {
        Choice {
            cell,
            ..Choice::default()
        }
    }
}

/// What a unit's choices are ranked by.
pub struct Ranking<'a> {
    pub boards: &'a Boards<'a>,
    pub units: &'a Units,
    /// The search that has just been made round the unit.
    pub local: &'a LocalSearch,
    pub pusher: Option<usize>,
    /// Whether it may be pushed where it might never get back from, as over a ledge.
    pub may_go_one_way: bool,
    pub now: u64,
}

impl Ranking<'_> {
    /// Adds the legal moves of the unit in a `slot`, and staying, to some `choices`, the best last.
    pub fn list(&self, slot: usize, choices: &mut Vec<Choice>) {
        let Ranking {
            boards, units, now, ..
        } = *self;
        let (member, index) = (&units[slot], boards.index);
        let (graph, here) = (boards.of(member), index.cell(member.pos));
        let remaining = self.local.cost(here).unwrap_or(0);
        let pushers_way = self
            .pusher
            .map(|pusher| &units[pusher].errand.guide)
            .filter(|guide| guide.ahead(1) == Some(here))
            .and_then(|guide| guide.ahead(2));
        let right_of_way = member.right_of_way.filter(|_| self.pusher.is_none());
        let step_cost = member.step_cost(graph);
        let cost_of_tick = step_cost / ticks_for(step_cost, member.pace);
        let first_choice = choices.len();
        let mut offer = |cell: usize, rank: Option<u64>| {
            if right_of_way.is_some_and(|right| cell == right.behind || cell == here) {
                return;
            }
            let pos = index.pos(cell);
            let occupant = units.at(pos);
            let delay = occupant.map_or(0, |other| other.ready_in().saturating_sub(now));
            let mut choice = Choice {
                is_one_way: rank.is_none(),
                is_futile: Some(cell) == pushers_way && rank > Some(remaining),
                rank: cost_of_tick
                    .saturating_mul(delay)
                    .saturating_add(rank.unwrap_or(0)),
                is_occupied: occupant.is_some(),
                tie_break: mix([now, slot as u64, cell as u64]),
                cell,
            };
            // A unit that wanders picks at random, but would rather not turn back, and least of all stay.
            if member.patience.wanders() {
                choice.rank = u64::from(pos == member.stride.from) + 2 * u64::from(cell == here);
            }
            choices.extend((rank.is_some() || self.may_go_one_way).then_some(choice));
        };
        // Waiting costs what the next step does.
        offer(here, Some(remaining.saturating_add(step_cost)));
        graph.each(here, |cell, cost| {
            let by_way_back = graph
                .cost(cell, here)
                .map(|back| back.saturating_add(remaining));
            let onward = self.local.cost(cell).into_iter().chain(by_way_back).min();
            offer(cell, onward.map(|onward| onward.saturating_add(cost)));
        });
        choices[first_choice..].sort_unstable_by(|a, b| b.cmp(a));
    }
}

/// What a unit, whose step costs so much, would pay to keep off the cell of an `other` that is held
/// or is slower. That grows with the share by which the other is slower.
pub fn toll(boards: &Boards<'_>, member: &Member, step_cost: u64, other: &Member) -> u64 {
    let [pace, its_pace] = [member, other].map(|member| u128::from(member.pace.max(1)));
    let whole = STEPS_TO_OVERTAKE * u128::from(step_cost);
    let toll = if boards.is_fixed(other) {
        whole
    } else if its_pace > pace {
        whole * (its_pace - pace) / its_pace
    } else {
        0
    };
    u64::try_from(toll).unwrap_or(u64::MAX)
}

//! The order in which a unit tries its moves, when it cannot simply follow its guide.

use std::hash::BuildHasher;

use super::guide::Ways;
use super::local::LocalSearch;
use super::units::Units;
use crate::board::Travel;
use crate::hash::QuickHash;

/// A cell to move to. The least is the best, so the fields are in the order in which they matter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    /// There is no known way back from it.
    is_one_way: bool,
    /// It would only be pushed on from there, farther from its own goal.
    is_futile: bool,
    /// The cost of the move, plus the remaining cost from there.
    rank: u64,
    is_in_pushers_way: bool,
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
    pub ways: &'a Ways<'a>,
    pub units: &'a Units,
    /// The search that has just been made round the unit.
    pub local: &'a LocalSearch,
    pub pusher: Option<usize>,
    /// Whether it may be pushed where it might never get back from, as over a ledge.
    pub may_go_one_way: bool,
    pub now: u64,
}

impl Ranking<'_> {
    /// Adds every legal move of the unit in a `slot`, and staying, to some `choices`.
    pub fn list(&self, slot: usize, choices: &mut Vec<Choice>) {
        let Ranking { ways, units, .. } = *self;
        let errand = &units[slot].errand;
        let here = ways.index.cell(units[slot].pos);
        let remaining = self.local.cost(here).unwrap_or(0);
        let pushers_guide = self.pusher.map(|pusher| &units[pusher].errand.guide);
        let pushers_way = pushers_guide
            .filter(|guide| guide.ahead(1) == Some(here))
            .and_then(|guide| guide.ahead(2));
        let mut offer = |cell: usize, rank: Option<u64>| {
            let is_in_pushers_way = Some(cell) == pushers_way;
            let mut choice = Choice {
                is_one_way: rank.is_none(),
                is_futile: is_in_pushers_way && rank > Some(remaining),
                rank: rank.unwrap_or(0),
                is_in_pushers_way,
                is_occupied: units.slot_at(ways.index.pos(cell)).is_some(),
                tie_break: QuickHash::default().hash_one([self.now, slot as u64, cell as u64]),
                cell,
            };
            // A unit that wanders picks at random, but would rather not turn back, and least of all stay.
            if errand.progress.wander > 0 {
                choice.rank =
                    u64::from(cell == errand.progress.last_cell) + 2 * u64::from(cell == here);
                choice.is_occupied = false;
            }
            choices.extend((rank.is_some() || self.may_go_one_way).then_some(choice));
        };
        // Waiting costs what the next step does.
        let wait = errand.guide.cost_of_first(ways, 1).unwrap_or(0);
        offer(here, Some(remaining.saturating_add(wait)));
        ways.each(here, Travel::Forward, |cell, cost| {
            let by_way_back = ways
                .cost(cell, here)
                .map(|back| back.saturating_add(remaining));
            let onward = self.local.cost(cell).into_iter().chain(by_way_back).min();
            offer(cell, onward.map(|onward| onward.saturating_add(cost)));
        });
    }
}

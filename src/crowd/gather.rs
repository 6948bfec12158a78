//! Giving each unit a *spot* of its own to rest on.
//!
//! A unit that is alone with its goal has that as its spot. Those that share a goal have an *area* of
//! as many cells, the nearest to it by walk that are no other goal's. Each heads for the goal until
//! it comes to the area, and then takes the nearest cell that is left.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::units::{Member, Units};
use crate::engine::{Engines, Targets, Walker};
use crate::geometry::Pos;
use crate::hash::QuickHash;
use crate::rules::Cost;

#[derive(Clone, Default)]
pub struct Gatherings {
    /// Every goal, and every cell of an area.
    owners: HashMap<Pos, Owner, QuickHash>,
    /// By goal, if it is shared.
    areas: BTreeMap<Pos, Area>,
    /// The goals whose units or surroundings have changed since the last tick.
    changed: BTreeSet<Pos>,
}

#[derive(Clone, Copy)]
struct Owner {
    goal: Pos,
    /// How many cells of the area are nearer to the goal.
    rank: usize,
}

#[derive(Clone, Default)]
struct Area {
    cells: Vec<Pos>,
    /// Those that are no unit's spot, nearest last.
    vacant: Vec<Pos>,
}

impl Gatherings {
    pub fn note_change(&mut self, goal: Pos) {
        self.changed.insert(goal);
    }

    /// Takes note that a cell may no longer belong in its area.
    pub fn note_edit(&mut self, pos: Pos) {
        if let Some(owner) = self.owners.get(&pos)
            && self.areas.contains_key(&owner.goal)
        {
            self.changed.insert(owner.goal);
        }
    }

    pub fn note_new_board(&mut self) {
        self.changed.extend(self.areas.keys());
    }

    /// Brings the areas up to date, and gives spots to the units that have come to theirs.
    pub fn assign(&mut self, engines: &mut Engines, walker: &Walker<'_>, units: &mut Units) {
        if !self.changed.is_empty() {
            self.redraw(engines, walker, units);
        }
        if self.areas.is_empty() {
            return;
        }
        let index = walker.board.cell_index();
        let mut entering = Vec::new();
        for (slot, member) in units.iter() {
            if member.errand.spot.is_none() {
                let next = member.errand.guide.ahead(1).map(|cell| index.pos(cell));
                let rank = self
                    .rank(member.pos, member.goal)
                    .or_else(|| self.rank(next?, member.goal));
                entering.extend(rank.map(|rank| (rank, slot)));
            }
        }
        entering.sort_unstable();
        for (_, slot) in entering {
            let area = self.areas.get_mut(&units[slot].goal);
            give_spot(&mut units[slot], area.and_then(|area| area.vacant.pop()));
        }
    }

    /// Works out the areas of the goals that have changed.
    fn redraw(&mut self, engines: &mut Engines, walker: &Walker<'_>, units: &mut Units) {
        // A goal that has come or gone may take a cell from an area nearby, or leave it one.
        let surface = walker.board.surface();
        for goal in self.changed.clone() {
            surface.around(goal).for_each(|pos| self.note_edit(pos));
        }
        let mut slots_by_goal = BTreeMap::new();
        for goal in std::mem::take(&mut self.changed) {
            let old_area = self.areas.remove(&goal).unwrap_or_default();
            for pos in old_area.cells.into_iter().chain([goal]) {
                if self.rank(pos, goal).is_some() {
                    self.owners.remove(&pos);
                }
            }
            slots_by_goal.insert(goal, Vec::new());
        }
        for (slot, member) in units.iter() {
            if let Some(slots) = slots_by_goal.get_mut(&member.goal) {
                slots.push(slot);
            }
        }
        slots_by_goal.retain(|_, slots| !slots.is_empty());
        for &goal in slots_by_goal.keys() {
            self.owners.insert(goal, Owner { goal, rank: 0 });
        }
        for (goal, slots) in slots_by_goal {
            if let [slot] = slots[..] {
                give_spot(&mut units[slot], Some(goal));
                continue;
            }
            let cells = self.nearest_cells(engines, walker, goal, slots.len());
            for (rank, &pos) in cells.iter().enumerate() {
                self.owners.insert(pos, Owner { goal, rank });
            }
            let mut vacant = Vec::from_iter(cells.iter().copied().map(Some));
            for slot in slots {
                // A unit keeps its spot if both are still in the area.
                let member = &mut units[slot];
                let spot = self.rank(member.pos, goal).and(member.errand.spot);
                let rank = spot.and_then(|spot| self.rank(spot, goal));
                give_spot(member, rank.and_then(|rank| vacant.get_mut(rank)?.take()));
            }
            let vacant = vacant.into_iter().rev().flatten().collect();
            self.areas.insert(goal, Area { cells, vacant });
        }
    }

    /// A cell's place in the area of a `goal`, if it is in that.
    fn rank(&self, pos: Pos, goal: Pos) -> Option<usize> {
        let owner = self.owners.get(&pos)?;
        (owner.goal == goal).then_some(owner.rank)
    }

    /// So many cells that no other goal owns, nearest to this `goal` first. There may be fewer.
    fn nearest_cells(
        &self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        goal: Pos,
        count: usize,
    ) -> Vec<Pos> {
        let mut costs = BTreeMap::new();
        let mut farthest = Cost::ZERO;
        let mut report = |pos, cost: Cost| {
            if self.owners.get(&pos).is_none_or(|owner| owner.goal == goal) {
                if costs.len() < count {
                    farthest = farthest.max(cost);
                }
                costs.insert(pos, cost);
            }
            if costs.len() < count {
                Cost::MAX
            } else {
                farthest
            }
        };
        if walker.board.is_passable(goal) {
            let targets = Targets {
                cells: None,
                are_dead_ends: false,
                report: &mut report,
            };
            let walker = walker.limited_to(Cost::MAX);
            // This is a short search, which is made whatever the budget.
            let left = engines.budget.lift();
            _ = engines.spread(&walker, &[walker.seed(goal, Cost::ZERO)], Some(targets));
            engines.budget.restore(left);
        }
        let mut nearest = Vec::from_iter(costs.keys().copied());
        nearest.sort_by_cached_key(|&pos| (pos != goal, costs[&pos]));
        nearest.truncate(count);
        nearest
    }
}

fn give_spot(member: &mut Member, spot: Option<Pos>) {
    let old_target = member.target();
    member.errand.spot = spot;
    if member.target() != old_target {
        member.errand.plan_again();
    }
}

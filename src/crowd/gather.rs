//! Giving each unit a *spot* of its own to rest on.
//!
//! A unit that is alone with its goal has that as its spot. Those that share a goal have an *area* of
//! as many cells, the nearest to it by walk that are no other goal's. Each heads for the goal until
//! it comes to the area, and then takes the nearest cell that is left.
//!
//! If held units in the area shut one out from its spot, it *settles* for the nearest cell that it can
//! reach. That lasts until a unit in the area is let go.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::guide::Ways;
use super::units::{Member, Units};
use crate::board::Travel;
use crate::engine::{Engines, Targets};
use crate::geometry::Pos;
use crate::hash::QuickHash;
use crate::rules::Cost;

/// A unit settles after this many stalls, so that it does not for one that is only slow.
const STALLS_TO_SETTLE: u32 = 8;
/// It picks from this many cells round it.
const CELLS_TO_SETTLE_ON: usize = 128;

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
    has_settlers: bool,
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

    /// Takes note that a held unit has been let go, or removed.
    pub fn note_release(&mut self, pos: Pos) {
        let area = self
            .owners
            .get(&pos)
            .and_then(|owner| self.areas.get(&owner.goal));
        if area.is_some_and(|area| area.has_settlers) {
            self.note_edit(pos);
        }
    }

    pub fn note_new_board(&mut self) {
        self.changed.extend(self.areas.keys());
    }

    /// Brings the areas up to date, and gives spots to the units that have come to theirs.
    pub fn assign(&mut self, engines: &mut Engines, ways: &Ways<'_>, units: &mut Units) {
        if !self.changed.is_empty() {
            self.redraw(engines, ways, units);
        }
        if self.areas.is_empty() {
            return;
        }
        let mut entering = Vec::new();
        for (slot, member) in units.iter() {
            if member.errand.spot.is_none() {
                let next = member
                    .errand
                    .guide
                    .ahead(1)
                    .map(|cell| ways.index.pos(cell));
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

    /// Gives another spot to a unit that is shut out from its area, or from its spot there. On the
    /// `walled` board, held units are walls.
    pub fn settle(
        &mut self,
        engines: &mut Engines,
        walled: &Ways<'_>,
        units: &mut Units,
        slot: usize,
    ) {
        let Member {
            pos, goal, errand, ..
        } = &units[slot];
        let (pos, goal) = (*pos, *goal);
        let blocker = errand
            .guide
            .positions(walled)
            .skip(1)
            .find(|&pos| units.is_held_at(pos));
        let is_in_area = blocker.is_some_and(|pos| self.rank(pos, goal).is_some());
        if errand.progress.stalled < STALLS_TO_SETTLE
            || !is_in_area
            || !self.areas.contains_key(&goal)
        {
            return;
        }
        let others = units
            .iter()
            .filter(|&(other, member)| other != slot && !member.is_held);
        let taken = BTreeSet::from_iter(
            others
                .filter(|(_, member)| member.goal == goal)
                .map(|(_, member)| member.target()),
        );
        let nearby = self.nearest_cells(engines, walled, goal, pos, CELLS_TO_SETTLE_ON);
        let free = nearby.into_iter().filter(|pos| !taken.contains(pos));
        let metric = walled.walker.metric();
        if let Some(spot) = free.min_by_key(|&pos| metric.between(pos, goal))
            && let Some(area) = self.areas.get_mut(&goal)
        {
            area.has_settlers = true;
            area.vacant.retain(|&vacant| vacant != spot);
            let rank = area.cells.len();
            area.cells.push(spot);
            self.owners.entry(spot).or_insert(Owner { goal, rank });
            give_spot(&mut units[slot], Some(spot));
            units[slot].errand.avoids_held_until = Some(0);
        }
    }

    /// Works out the areas of the goals that have changed.
    fn redraw(&mut self, engines: &mut Engines, ways: &Ways<'_>, units: &mut Units) {
        // A goal that has come or gone may take a cell from an area nearby, or leave it one.
        let surface = ways.walker.board.surface();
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
            let cells = self.nearest_cells(engines, ways, goal, goal, slots.len());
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
            self.areas.insert(
                goal,
                Area {
                    cells,
                    vacant,
                    has_settlers: false,
                },
            );
        }
    }

    /// A cell's place in the area of a `goal`, if it is in that.
    fn rank(&self, pos: Pos, goal: Pos) -> Option<usize> {
        let owner = self.owners.get(&pos)?;
        (owner.goal == goal).then_some(owner.rank)
    }

    /// So many cells for the area of a `goal`, nearest by walk `from` a cell first. There may be fewer.
    /// No other goal owns them, and a walk leads back from them.
    fn nearest_cells(
        &self,
        engines: &mut Engines,
        ways: &Ways<'_>,
        goal: Pos,
        from: Pos,
        count: usize,
    ) -> Vec<Pos> {
        let (mut costs, mut farthest) = (BTreeMap::new(), Cost::ZERO);
        let mut with_way_back = BTreeSet::from([from]);
        let mut report = |pos, cost: Cost| {
            let mut leads_back = pos == from;
            ways.each(ways.index.cell(pos), Travel::Forward, |next, _| {
                leads_back = leads_back || with_way_back.contains(&ways.index.pos(next));
            });
            with_way_back.extend(leads_back.then_some(pos));
            if leads_back && self.owners.get(&pos).is_none_or(|owner| owner.goal == goal) {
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
        if ways.walker.board.is_passable(from) {
            let targets = Targets {
                cells: None,
                are_dead_ends: false,
                report: &mut report,
            };
            // This is a short search, which is made whatever the budget.
            let seeds = [ways.walker.seed(from, Cost::ZERO)];
            engines.with_budget(None, |engines| {
                _ = engines.spread(ways.walker, &seeds, Some(targets))
            });
        }
        let mut nearest = Vec::from_iter(costs.keys().copied());
        nearest.sort_by_cached_key(|pos| costs[pos]);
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

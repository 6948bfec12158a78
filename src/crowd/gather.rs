//! Giving each unit a *spot* of its own to rest on.
//!
//! A cell of an order belongs to the nearest unit that heads for it. The others look for one that is
//! free and, if there is none, wait in the [area](super::area) round theirs.
//!
//! A spot is *struck off* if [walls](super::walls) within the gathering shut its unit out from it. Until a way
//! is opened there, nobody waits on it. A goal is still offered, but not to the units that are *barred*: those
//! that have tried and failed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::area::Area;
use super::errand::Want;
use super::member::Member;
use super::orders::Order;
use super::round::Round;
use super::units::Unit;
use crate::board::Edit;
use crate::geometry::{Pos, Surface};

/// By order and board, those gatherings in which some unit has not got its goal.
#[derive(Clone, Default)]
pub struct Gatherings(pub BTreeMap<(Order, usize), Gathering>);

#[derive(Clone, Default)]
pub struct Gathering {
    /// The cells of the order that a unit may take, in reading order.
    pub free: Vec<Pos>,
    /// The goals from near which none of those could be reached.
    pub cut_off: BTreeSet<Pos>,
    pub struck: BTreeSet<Pos>,
    pub barred: BTreeSet<Unit>,
    /// By goal.
    areas: BTreeMap<Pos, Area>,
}

impl Gatherings {
    pub fn of(&self, member: &Member) -> &Gathering {
        static NONE: LazyLock<Gathering> = LazyLock::new(Gathering::default);
        self.0.get(&member.gathering()).unwrap_or(&NONE)
    }

    pub fn of_mut(&mut self, member: &Member) -> &mut Gathering {
        self.0.entry(member.gathering()).or_default()
    }

    /// Gives spots to the units that can have one, and takes away those that are of no use.
    pub fn deal(&mut self, round: &mut Round<'_>) {
        let is_unsettled = |member: &Member| match member.errand.spot {
            Some(spot) => spot != member.pos && (member.is_held || round.walls.contains(spot)),
            None => !member.errand.has_no_path(),
        };
        for slot in round.units.select(is_unsettled) {
            self.claim_goal(round, slot);
        }
        let units = &*round.units;
        let mut left_over = units.select(|member| member.errand.waits() || member.seeks_spot());
        let key = |&slot: &usize| (units[slot].gathering(), units[slot].errand.goal);
        left_over.sort_by_key(key);
        let mut old = std::mem::take(&mut self.0);
        for slots in Vec::from_iter(left_over.chunk_by(|a, b| key(a).0 == key(b).0)) {
            let name = round.units[slots[0]].gathering();
            let mut gathering = old.remove(&name).unwrap_or_default();
            gathering.seat(round, slots);
            gathering.offer_free_goals(round, slots);
            self.0.insert(name, gathering);
        }
    }

    fn claim_goal(&self, round: &mut Round<'_>, slot: usize) {
        let (units, index) = (&mut *round.units, round.boards.index);
        units.set_spot(slot, None);
        let member = &units[slot];
        if units.orders.includes(member.order, member.pos) {
            let pos = member.pos;
            units.set_spot(slot, Some(pos));
            units[slot].errand.goal = Some(pos);
        } else if let Some(goal) = member.errand.goal.filter(|_| member.seeks_spot()) {
            let distance = |Member { pos, errand, .. }: &Member| {
                let is_on_way = *pos == goal || errand.guide.end(index) == Some(goal);
                (
                    *pos != goal,
                    !is_on_way,
                    errand.guide.cost,
                    errand.guide.steps(),
                )
            };
            let wins = match units.owner(goal) {
                Some(owner) => distance(member) < distance(&units[owner]),
                // If others of its gathering have no goal either, the nearest is offered this one.
                None => !self.0.contains_key(&member.gathering()),
            };
            let is_barred = self.of(member).barred.contains(&units.handle(slot));
            if wins && !is_barred && !round.walls.contains(goal) {
                units.set_spot(slot, Some(goal));
            }
        }
    }
}

impl Gathering {
    pub fn area(&self, member: &Member) -> Option<&Area> {
        self.areas.get(&member.errand.goal?)
    }

    pub fn note_edits(&mut self, surface: Surface, edits: &[Edit]) {
        let count = self.areas.len();
        self.areas.retain(|&goal, area| {
            let mut near = edits.iter().flat_map(|edit| surface.around(edit.pos));
            !near.any(|pos| pos == goal || area.depth(pos).is_some())
        });
        if edits.iter().any(|edit| edit.may_shorten) {
            self.cut_off.clear();
            if self.areas.len() < count {
                (self.struck, self.barred) = Default::default();
            }
        }
    }

    /// Seats the units that are left over, which are listed by goal.
    fn seat(&mut self, round: &mut Round<'_>, slots: &[usize]) {
        let mut old = std::mem::take(&mut self.areas);
        let goal_of = |&slot: &usize| round.units[slot].errand.goal;
        for slots in Vec::from_iter(slots.chunk_by(|a, b| goal_of(a) == goal_of(b))) {
            if let Some(goal) = round.units[slots[0]].errand.goal {
                let area = self
                    .areas
                    .entry(goal)
                    .or_insert(old.remove(&goal).unwrap_or_default());
                area.seat(round, &self.struck, slots);
            }
        }
    }

    /// Lets as many of the units that are left over look for a free goal as there are such goals.
    fn offer_free_goals(&mut self, round: &mut Round<'_>, slots: &[usize]) {
        let (units, walker) = (&mut *round.units, round.boards.graphs[0].walker);
        let (member, mut free) = (&units[slots[0]], Vec::new());
        free.extend(units.orders.cells(&member.order).iter().filter(|&&pos| {
            let is_open = round.boards.of(member).walker.board.is_passable(pos);
            is_open && units.owner(pos).is_none() && !round.walls.contains(pos)
        }));
        let are_all_struck = free.iter().all(|pos| self.struck.contains(pos));
        self.cut_off.retain(|_| free == self.free);
        self.free = free;
        let Some(&first) = self.free.first() else {
            return;
        };
        let mut seekers = Vec::from_iter(slots.iter().copied().filter(|&slot| {
            let goal = units[slot].errand.goal;
            let is_barred = are_all_struck && self.barred.contains(&units.handle(slot));
            !units[slot].is_held
                && !is_barred
                && goal.is_some_and(|goal| !self.cut_off.contains(&goal))
        }));
        seekers.sort_by_cached_key(|&slot| walker.metric().between(units[slot].pos, first));
        for &slot in seekers.iter().take(self.free.len()) {
            units[slot].change_spot(Want::FreeGoal);
        }
    }
}

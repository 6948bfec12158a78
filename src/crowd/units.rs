//! A crowd's units, and the cells that each stands on, is leaving, and has claimed to rest on.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use super::errand::Want;
use super::member::Member;
use super::orders::Orders;
use crate::geometry::Pos;
use crate::hash::QuickHash;

/// Names a unit of one [`Crowd`](crate::Crowd), and of its clones.
///
/// It never comes to mean another unit, even after this one is removed. Use it as a key for whatever
/// else your game knows of the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    slot: u32,
    /// How many units had this slot before.
    generation: u32,
}

#[derive(Clone, Default)]
pub struct Units {
    pub orders: Orders,
    /// By slot, its member if it has one, and its generation.
    members: Vec<Option<Member>>,
    generations: Vec<u32>,
    free_slots: Vec<usize>,
    slots_by_pos: HashMap<Pos, usize, QuickHash>,
    slots_by_spot: HashMap<Pos, usize, QuickHash>,
    /// By cell, the unit that last left it, if that took more than a tick.
    slots_by_origin: HashMap<Pos, usize, QuickHash>,
}

impl Units {
    pub fn add(&mut self, pos: Pos) -> Option<Unit> {
        if self.slot_at(pos).is_some() {
            return None;
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.members.push(None);
            self.generations.push(0);
            self.members.len() - 1
        });
        self.members[slot] = Some(Member::new(pos));
        self.slots_by_pos.insert(pos, slot);
        Some(self.handle(slot))
    }

    pub fn remove(&mut self, slot: usize) {
        self.set_spot(slot, None);
        self.lift(slot);
        self.orders.release(self[slot].order);
        self.members[slot] = None;
        // A slot whose generations are used up stays empty.
        if let Some(next) = self.generations[slot].checked_add(1) {
            self.generations[slot] = next;
            self.free_slots.push(slot);
        }
    }

    /// Takes a unit off its cell, until it is [put down](Units::put_down) again. Units that move together
    /// are all lifted first, since one may enter the cell that another leaves.
    pub fn lift(&mut self, slot: usize) {
        let (pos, from) = (self[slot].pos, self[slot].stride.from);
        self.slots_by_pos.remove(&pos);
        if self.slots_by_origin.get(&from) == Some(&slot) {
            self.slots_by_origin.remove(&from);
        }
    }

    pub fn put_down(&mut self, slot: usize, pos: Pos) {
        self[slot].pos = pos;
        self.slots_by_pos.insert(pos, slot);
    }

    /// Takes note of the cell that a unit has begun to leave, by a move that may take a while.
    pub fn note_departure(&mut self, slot: usize) {
        self.slots_by_origin.insert(self[slot].stride.from, slot);
    }

    /// Gives a unit another spot, which any other unit then loses.
    pub fn set_spot(&mut self, slot: usize, spot: Option<Pos>) {
        if let Some(loser) = spot.and_then(|spot| self.claimant(spot)) {
            if loser == slot {
                return;
            }
            self.set_spot(loser, None);
        }
        let old_target = self[slot].errand.target();
        if let Some(old) = std::mem::replace(&mut self[slot].errand.spot, spot) {
            self.slots_by_spot.remove(&old);
        }
        self.slots_by_spot.extend(spot.map(|spot| (spot, slot)));
        if self[slot].errand.target() != old_target {
            self[slot].change_spot(Want::Guide);
        }
    }

    /// Takes a unit's spot away, and lets it choose among the cells of its order again.
    pub fn forget_goal(&mut self, slot: usize) {
        self.set_spot(slot, None);
        self[slot].errand.goal = self[slot].order.only_cell();
    }

    pub fn trade_errands(&mut self, a: usize, b: usize) {
        if let Ok([Some(first), Some(second)]) = self.members.get_disjoint_mut([a, b]) {
            std::mem::swap(&mut first.errand, &mut second.errand);
            let spots = [(first.errand.spot, a), (second.errand.spot, b)];
            let claims = spots
                .into_iter()
                .filter_map(|(spot, slot)| Some((spot?, slot)));
            self.slots_by_spot.extend(claims);
        }
    }

    pub fn handle(&self, slot: usize) -> Unit {
        Unit {
            slot: slot as u32,
            generation: self.generations[slot],
        }
    }

    /// The slot of a unit, unless it has been removed.
    pub fn slot_of(&self, unit: Unit) -> Option<usize> {
        let slot = unit.slot as usize;
        (self.members.get(slot)?.is_some() && self.generations[slot] == unit.generation)
            .then_some(slot)
    }

    pub fn get(&self, unit: Unit) -> Option<&Member> {
        self.slot_of(unit).map(|slot| &self[slot])
    }

    #[inline]
    pub fn slot_at(&self, pos: Pos) -> Option<usize> {
        self.slots_by_pos.get(&pos).copied()
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> Option<&Member> {
        self.slot_at(pos).map(|slot| &self[slot])
    }

    /// The unit whose spot a cell is.
    #[inline]
    pub fn claimant(&self, pos: Pos) -> Option<usize> {
        self.slots_by_spot.get(&pos).copied()
    }

    /// The same, unless that unit only waits there.
    pub fn owner(&self, pos: Pos) -> Option<usize> {
        self.claimant(pos)
            .filter(|&slot| !self[slot].errand.waits())
    }

    /// The tick in which the last move out of a cell ends. It may be 0 if that is past.
    #[inline]
    pub fn vacated_in(&self, pos: Pos) -> u64 {
        let leaver = self.slots_by_origin.get(&pos);
        leaver.map_or(0, |&slot| self[slot].stride.last_tick)
    }

    pub fn len(&self) -> usize {
        self.slots_by_pos.len()
    }

    /// The number of slots, empty ones too.
    pub fn slot_count(&self) -> usize {
        self.members.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        let slots = self.members.iter().enumerate();
        slots.filter_map(|(slot, member)| Some((slot, member.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (usize, &mut Member)> {
        let slots = self.members.iter_mut().enumerate();
        slots.filter_map(|(slot, member)| Some((slot, member.as_mut()?)))
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().flatten()
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members.iter_mut().flatten()
    }

    /// The slots of the units for which a `test` holds.
    pub fn select(&self, test: impl Fn(&Member) -> bool) -> Vec<usize> {
        Vec::from_iter(
            self.iter()
                .filter_map(|(slot, member)| test(member).then_some(slot)),
        )
    }
}

impl Index<usize> for Units {
    type Output = Member;

    #[inline]
    fn index(&self, slot: usize) -> &Member {
        self.members[slot]
            .as_ref()
            .expect("only a unit's slot is read")
    }
}

impl IndexMut<usize> for Units {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Member {
        self.members[slot]
            .as_mut()
            .expect("only a unit's slot is written")
    }
}

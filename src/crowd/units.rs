//! A crowd's units: who stands where, and what each is about.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use super::guide::Guide;
use super::progress::Progress;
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

/// How a unit of a [`Crowd`](crate::Crowd) is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It is on its way, or waits for others, or for its path to be found.
    Walking,
    /// It stands on its goal or, if several were sent there, on its own cell nearby. It is `Walking`
    /// again while it makes way for another.
    Arrived,
    /// No path would lead to its goal even if it were alone, or it stands on a wall or off the map.
    /// It makes way for others, and sets off when an edit opens a way.
    NoPath,
    /// Other units have kept it from coming any nearer for some hundreds of ticks. It keeps trying.
    Stuck,
}

#[derive(Clone)]
pub struct Member {
    pub pos: Pos,
    pub goal: Pos,
    pub is_held: bool,
    /// Whether it is in the planner's queue.
    pub is_queued: bool,
    pub errand: Errand,
}

/// A walk to a cell near the goal. Two units with one goal may trade theirs.
#[derive(Clone)]
pub struct Errand {
    /// The cell that it will rest on, once it has one.
    pub spot: Option<Pos>,
    /// This is empty if no way is known.
    pub guide: Guide,
    pub wants: Option<Want>,
    /// The tick in which it set off, or last stood on its spot.
    pub since: u64,
    /// The most steps that it has been planned to take.
    pub length: usize,
    pub progress: Progress,
    /// On a detour, new guides go round held units too, until only so many steps are left.
    pub avoids_held_until: Option<usize>,
}

pub type Priority = (u64, Reverse<usize>);

/// What a unit asks of the planner.
#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    /// A cheapest path. Until then it follows the guide that it has.
    Guide,
    /// A way round the held units that stand on its guide.
    Detour,
    /// The answer of the [job](super::job) that has been begun for it.
    Answer,
}

impl Errand {
    pub fn new(now: u64) -> Errand {
        Errand {
            spot: None,
            guide: Guide::default(),
            wants: Some(Want::Guide),
            since: now,
            length: 0,
            progress: Progress::default(),
            avoids_held_until: None,
        }
    }

    /// The least chooses first: the oldest errand and, of those that are as old, the longest.
    pub fn priority(&self) -> Priority {
        (self.since, Reverse(self.length))
    }

    pub fn awaits_guide(&self) -> bool {
        matches!(self.wants, Some(Want::Guide | Want::Answer))
    }

    pub fn needs_walled_board(&self) -> bool {
        self.wants
            .is_some_and(|want| want == Want::Detour || self.avoids_held_until.is_some())
    }

    pub fn take_guide(&mut self, guide: Guide) {
        self.length = self.length.max(guide.steps());
        self.guide = guide;
        self.wants = None;
    }

    /// Asks for a new guide, by which progress is then measured afresh.
    pub fn plan_again(&mut self) {
        self.wants = Some(Want::Guide);
        self.progress = Progress::default();
    }
}

impl Member {
    /// The cell that it heads for.
    pub fn target(&self) -> Pos {
        self.errand.spot.unwrap_or(self.goal)
    }

    pub fn status(&self) -> Status {
        if self.errand.guide.is_empty() && self.errand.wants.is_none() {
            Status::NoPath
        } else if self.pos == self.target() {
            Status::Arrived
        } else if self.errand.progress.is_stuck() {
            Status::Stuck
        } else {
            Status::Walking
        }
    }

    /// Whether it has nothing to do unless another unit, an order or an edit disturbs it.
    pub fn is_idle(&self) -> bool {
        self.errand.wants.is_none() && (self.is_held || self.errand.guide.steps() == 0)
    }
}

#[derive(Clone, Default)]
pub struct Units {
    /// By slot, its member if it has one, and its generation.
    members: Vec<Option<Member>>,
    generations: Vec<u32>,
    free_slots: Vec<usize>,
    slots_by_pos: HashMap<Pos, usize, QuickHash>,
}

impl Units {
    pub fn add(&mut self, pos: Pos, errand: Errand) -> Option<Unit> {
        if self.slot_at(pos).is_some() {
            return None;
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.members.push(None);
            self.generations.push(0);
            self.members.len() - 1
        });
        self.members[slot] = Some(Member {
            pos,
            goal: pos,
            is_held: false,
            is_queued: false,
            errand,
        });
        self.slots_by_pos.insert(pos, slot);
        Some(self.handle(slot))
    }

    /// Gives the goal that the unit had.
    pub fn remove(&mut self, unit: Unit) -> Option<Pos> {
        let slot = self.slot_of(unit)?;
        let Member { pos, goal, .. } = self.members[slot].take()?;
        self.slots_by_pos.remove(&pos);
        // A slot whose generations are used up stays empty.
        if let Some(next) = self.generations[slot].checked_add(1) {
            self.generations[slot] = next;
            self.free_slots.push(slot);
        }
        Some(goal)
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

    pub fn get_mut(&mut self, unit: Unit) -> Option<&mut Member> {
        self.slot_of(unit).map(|slot| &mut self[slot])
    }

    #[inline]
    pub fn slot_at(&self, pos: Pos) -> Option<usize> {
        self.slots_by_pos.get(&pos).copied()
    }

    #[inline]
    pub fn is_held_at(&self, pos: Pos) -> bool {
        self.slot_at(pos).is_some_and(|slot| self[slot].is_held)
    }

    /// The number of slots, empty ones too.
    pub fn slot_count(&self) -> usize {
        self.members.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        self.members
            .iter()
            .enumerate()
            .filter_map(|(slot, member)| Some((slot, member.as_ref()?)))
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().flatten()
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members.iter_mut().flatten()
    }

    /// Moves some units all at once, since one may enter the cell that another leaves.
    pub fn move_all(&mut self, moves: &[(usize, Pos)]) {
        for &(slot, to) in moves {
            let from = std::mem::replace(&mut self[slot].pos, to);
            self.slots_by_pos.remove(&from);
        }
        self.slots_by_pos
            .extend(moves.iter().map(|&(slot, to)| (to, slot)));
    }

    pub fn trade_errands(&mut self, a: usize, b: usize) {
        if let Ok([Some(a), Some(b)]) = self.members.get_disjoint_mut([a, b]) {
            std::mem::swap(&mut a.errand, &mut b.errand);
        }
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

//! Choosing one tick's moves, by priority inheritance with backtracking (PIBT: Okumura and others, 2019).
//!
//! The unit that has been under way longest chooses first, and claims its best cell. If another
//! stands there, that one must choose next, and may not stay. If it finds no cell, it stays all the
//! same, and the first goes on to its next choice. If it is still in a move, the whole line waits.
//!
//! **Why it is safe.** Every choice is a legal move or staying, and no cell is claimed twice. A unit
//! whose cell is claimed has chosen another by the end, or the claim has become its own.

use super::boards::Boards;
use super::choices::{Choice, Ranking, toll};
use super::claims::Claims;
use super::errand::Plan;
use super::local::LocalSearch;
use super::member::Member;
use super::patience::Priority;
use super::right_of_way;
use super::units::Units;
use super::walls::Walls;
use crate::engine::POINT;
use crate::geometry::Pos;

/// The [work](crate::engine::Meter) for each unit, for each that chooses, and for each cell that a
/// local search or the look for a trap comes to.
const MEMBER_WORK: usize = 2;
const CHOOSER_WORK: usize = 4 * POINT;
const CELL_WORK: usize = 3 * POINT;
/// No local search finds a wall worth passing through, though a guide may have several on it.
const WALL_TOLL: u64 = u64::MAX / 16;

#[derive(Default)]
pub struct TickScratch {
    pub claims: Claims,
    /// Each of these is pushed by the one before. This stands in for recursion, which a long line of
    /// units would take too deep.
    choosers: Vec<Chooser>,
    /// The cells that they have yet to try, each one's best last.
    choices: Vec<Choice>,
    /// The held units that they have come up against.
    obstacles: Vec<Pos>,
    local: LocalSearch,
    order: Vec<(Priority, usize)>,
}

#[derive(Clone, Copy)]
struct Chooser {
    slot: usize,
    first_choice: usize,
}

pub struct Tick<'a> {
    pub scratch: &'a mut TickScratch,
    pub boards: &'a Boards<'a>,
    pub units: &'a mut Units,
    pub walls: &'a mut Walls,
    pub may_swap: bool,
    pub now: u64,
    /// Whether some unit may have to be stepped round.
    pub has_tolls: bool,
    pub work: usize,
}

impl Tick<'_> {
    /// Lists the turns of the units that choose in this tick, and gives the work that it took.
    pub fn choose_all(mut self) -> usize {
        let count = self.units.slot_count();
        self.scratch.claims.reset(self.boards.index, count);
        let mut order = std::mem::take(&mut self.scratch.order);
        order.clear();
        for (slot, member) in self.units.iter_mut() {
            if member.next_turn <= self.now && member.has_somewhere_to_go() {
                let steps = member.errand.guide.steps();
                order.push((member.patience.set_off(self.now, steps), slot));
            }
        }
        order.sort_unstable();
        let walkers = order.iter().map(|&(_, slot)| slot);
        let (first, looks) = match self.may_swap {
            true => (Vec::new(), 0),
            false => right_of_way::grant(self.boards, self.units, walkers.clone(), self.now),
        };
        for slot in first.into_iter().chain(walkers) {
            if self.scratch.claims.chosen(slot).is_none() {
                self.choose(slot);
            }
        }
        self.scratch.order = order;
        self.work + MEMBER_WORK * count + CELL_WORK * looks
    }

    /// Lets a unit choose, and all those that it pushes.
    fn choose(&mut self, first: usize) {
        self.scratch.choosers.clear();
        self.scratch.choices.clear();
        self.scratch.obstacles.clear();
        self.begin_choosing(first, None);
        while let Some(&Chooser { slot, first_choice }) = self.scratch.choosers.last() {
            let has_choices = self.scratch.choices.len() > first_choice;
            let Some(Choice { cell, .. }) = self.scratch.choices.pop_if(|_| has_choices) else {
                // It cannot move, so it takes its cell back, and its pusher tries another.
                self.stay(slot, None);
                self.scratch.choosers.pop();
                continue;
            };
            if !self.may_take(slot, cell) {
                continue;
            }
            match self.undecided_at(cell).filter(|&other| other != slot) {
                None => self.scratch.claims.insert(slot, cell, None),
                Some(other) if self.boards.is_fixed(&self.units[other]) => continue,
                Some(other) if self.units[other].moves_in(self.now) => {
                    let ready = self.units[other].ready_in();
                    while let Some(Chooser { slot, .. }) = self.scratch.choosers.pop() {
                        self.stay(slot, Some(ready));
                    }
                }
                Some(other) => {
                    self.scratch.claims.insert(slot, cell, None);
                    self.begin_choosing(other, Some(slot));
                    continue;
                }
            }
            break;
        }
        let member = &self.units[first];
        let has_stalled = || self.scratch.claims.chosen(first) != member.errand.guide.ahead(1);
        if !self.scratch.obstacles.is_empty() && has_stalled() {
            let step_ticks = member.step_ticks(self.boards.of(member));
            for &pos in &self.scratch.obstacles {
                self.walls.note_wait(pos, self.now, step_ticks);
            }
        }
    }

    /// Brings a unit's guide up to date, and lists its choices.
    fn begin_choosing(&mut self, slot: usize, pusher: Option<usize>) {
        self.work += CHOOSER_WORK;
        let first_choice = self.scratch.choices.len();
        self.scratch.choosers.push(Chooser { slot, first_choice });
        let mut has_searched =
            self.units[slot].errand.guide.has_step_back || self.has_toll_ahead(slot);
        if has_searched {
            self.search_nearby(slot);
        }
        has_searched &= !self.trade_with_next(slot);
        let member = &self.units[slot];
        if let Some(next) = member.errand.guide.ahead(1)
            && !member.errand.guide.has_step_back
            && !member.patience.wanders()
            && member.right_of_way.is_none()
            && self.undecided_at(next).is_none()
            && self.may_take(slot, next)
        {
            return self.scratch.choices.push(Choice::only(next));
        }
        if !has_searched {
            self.search_nearby(slot);
        }
        let (boards, units, scratch) = (self.boards, &*self.units, &mut *self.scratch);
        let ranking = Ranking {
            boards,
            units,
            local: &scratch.local,
            pusher,
            may_go_one_way: units[scratch.choosers[0].slot].patience.is_lost(),
            now: self.now,
        };
        ranking.list(slot, &mut scratch.choices);
        for choice in scratch.choices[first_choice..]
            .iter()
            .filter(|_| self.has_tolls)
        {
            let other = units.at(boards.index.pos(choice.cell));
            let obstacle = other.filter(|other| boards.is_fixed(other));
            scratch.obstacles.extend(obstacle.map(|other| other.pos));
        }
    }

    fn has_toll_ahead(&self, slot: usize) -> bool {
        let (boards, member) = (self.boards, &self.units[slot]);
        let cells = member.errand.guide.cells().skip(1).take(2);
        let mut others = cells.filter_map(|cell| self.units.at(boards.index.pos(cell)));
        self.has_tolls && others.any(|other| toll(boards, member, u64::MAX, other) > 0)
    }

    fn search_nearby(&mut self, slot: usize) {
        let (boards, graph) = (self.boards, self.boards.of(&self.units[slot]));
        let step_cost = self.units[slot].step_cost(graph);
        let mut guide = std::mem::take(&mut self.units[slot].errand.guide);
        let toll = |pos| match self.has_tolls.then(|| self.units.at(pos)).flatten() {
            Some(_) if self.walls.contains(pos) => WALL_TOLL,
            Some(other) => toll(boards, &self.units[slot], step_cost, other),
            None => 0,
        };
        self.work += CELL_WORK * self.scratch.local.run(graph, &mut guide, toll);
        self.units[slot].errand.guide = guide;
    }

    /// Two units of one gathering need not pass each other. If one stands on this unit's next cell,
    /// and has less far to go or comes toward it, they trade their errands. Says whether they have.
    fn trade_with_next(&mut self, slot: usize) -> bool {
        let member = &self.units[slot];
        let (graph, guide) = (self.boards.of(member), &member.errand.guide);
        let (Some(here), Some(next)) = (guide.ahead(0), guide.ahead(1)) else {
            return false;
        };
        let may_trade = |member: &Member| member.errand.plan() == Plan::Ready && !member.is_held;
        let should_trade = |&other: &usize| {
            let (ahead, its_guide) = (&self.units[other], &self.units[other].errand.guide);
            ahead.gathering() == member.gathering()
                && may_trade(member)
                && may_trade(ahead)
                && (its_guide.steps() + 1 < guide.steps() || its_guide.ahead(1) == Some(here))
        };
        let Some(other) = self.undecided_at(next).filter(should_trade) else {
            return false;
        };
        self.units.trade_errands(slot, other);
        self.units[other].errand.guide.follow(graph, next);
        self.units[slot].errand.guide.follow(graph, here);
        true
    }

    /// Whether a unit may claim a cell, given the moves under way and those chosen so far.
    fn may_take(&self, slot: usize, cell: usize) -> bool {
        let (claims, to) = (&self.scratch.claims, self.boards.index.pos(cell));
        let is_crossing = || claims.is_crossing(self.boards, self.units, slot, to, self.now);
        !claims.contains(cell) && (self.may_swap || to == self.units[slot].pos || !is_crossing())
    }

    fn stay(&mut self, slot: usize, waits_until: Option<u64>) {
        let cell = self.boards.index.cell(self.units[slot].pos);
        self.scratch.claims.insert(slot, cell, waits_until);
    }

    /// The unit on a cell, unless it has chosen in this tick.
    fn undecided_at(&self, cell: usize) -> Option<usize> {
        let slot = self.units.slot_at(self.boards.index.pos(cell));
        slot.filter(|&slot| self.scratch.claims.chosen(slot).is_none())
    }
}

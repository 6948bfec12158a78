//! One tick's moves, by priority inheritance with backtracking (PIBT: Okumura and others, 2019).
//!
//! The unit that has been under way longest chooses first, and claims its best cell. If another
//! stands there, that one must choose next, and may not stay. If it finds no cell, it stays all the
//! same, and the first goes on to its next choice.
//!
//! **Why it is safe.** Every choice is a legal move or staying, and no cell is claimed twice. A unit
//! whose cell is claimed has chosen another by the end, or the claim has become its own.

use super::choices::{Choice, Ranking};
use super::corridor::Corridors;
use super::guide::Ways;
use super::local::{LocalSearch, REACH};
use super::progress::PATIENCE;
use super::units::{Member, Priority, Units};
use crate::engine::UNIT;
use crate::geometry::{CellSet, Pos};

/// The [work](crate::engine::Meter) for each unit, for each that chooses, and for each cell that a
/// local search or the corridor rule looks at.
const MEMBER_TICKS: u64 = 2;
const CHOOSER_TICKS: u64 = 4 * UNIT as u64;
const CELL_TICKS: u64 = 3 * UNIT as u64;
/// The corridor rule may look at this many cells for each unit, besides every open cell twice.
const LOOKS_PER_UNIT: usize = 64;

#[derive(Default)]
pub struct TickScratch {
    /// By slot, the cell that the unit has chosen, if it has.
    chosen: Vec<Option<u32>>,
    claimed: CellSet,
    /// Each of these is pushed by the one before. A queue is pushed as deep as it is long.
    choosers: Vec<Chooser>,
    /// The cells that they have yet to try, each one's best last.
    choices: Vec<Choice>,
    local: LocalSearch,
    order: Vec<(Priority, usize)>,
    moves: Vec<(usize, Pos)>,
}

struct Chooser {
    slot: usize,
    first_choice: usize,
    /// The unit that it backs away from, and draws into the cell that it leaves.
    partner: Option<usize>,
}

/// Moves the `units`, and gives the work that it took.
pub fn make_moves(
    scratch: &mut TickScratch,
    ways: &Ways<'_>,
    units: &mut Units,
    may_swap: bool,
    now: u64,
) -> u64 {
    scratch.chosen.clear();
    scratch.chosen.resize(units.slot_count(), None);
    scratch.claimed.reset(ways.index);
    scratch.choosers.clear();
    scratch.choices.clear();
    scratch.order.clear();
    for (slot, member) in units.iter() {
        if !member.is_held && member.errand.guide.steps() > 0 {
            scratch.order.push((member.errand.priority(), slot));
        }
    }
    scratch.order.sort_unstable();
    let looks = 2 * ways.walker.board.census().open_cells + LOOKS_PER_UNIT * units.slot_count();
    let has_held = units.iter().any(|(_, member)| member.is_held);
    let mut tick = Tick {
        has_held,
        work: MEMBER_TICKS * units.slot_count() as u64,
        looks_left: looks,
        scratch,
        ways,
        units,
        may_swap,
        now,
    };
    for turn in 0..tick.scratch.order.len() {
        let (_, slot) = tick.scratch.order[turn];
        if tick.scratch.chosen[slot].is_none() {
            tick.choose(slot);
        }
    }
    tick.finish();
    tick.work + CELL_TICKS * (looks - tick.looks_left) as u64
}

struct Tick<'a> {
    scratch: &'a mut TickScratch,
    ways: &'a Ways<'a>,
    units: &'a mut Units,
    may_swap: bool,
    now: u64,
    has_held: bool,
    looks_left: usize,
    work: u64,
}

impl Tick<'_> {
    /// Lets a unit choose, and all those that it pushes.
    fn choose(&mut self, first: usize) {
        self.begin_choosing(first, None);
        while let Some(&Chooser {
            slot, first_choice, ..
        }) = self.scratch.choosers.last()
        {
            let has_choices = self.scratch.choices.len() > first_choice;
            match self.scratch.choices.pop_if(|_| has_choices) {
                Some(Choice { cell, .. }) if self.may_take(slot, cell) => {
                    self.claim(slot, cell);
                    match self.unmoved_at(cell) {
                        Some(other) => self.begin_choosing(other, Some(slot)),
                        None => return self.draw_partner(),
                    }
                    continue;
                }
                Some(_) => {}
                None => {
                    self.claim(slot, self.cell_of(slot));
                    self.scratch.choosers.pop();
                }
            }
            // A choice has failed, and only a unit's first choice draws a partner.
            if let Some(chooser) = self.scratch.choosers.last_mut() {
                chooser.partner = None;
            }
        }
    }

    /// Ends a chain of pushes that has worked. Only its first unit can have left its cell free.
    fn draw_partner(&mut self) {
        let Chooser { slot, partner, .. } = self.scratch.choosers[0];
        self.scratch.choosers.clear();
        self.scratch.choices.clear();
        let vacated = self.cell_of(slot);
        if let Some(partner) = partner
            && self.scratch.chosen[partner].is_none()
            && self.ways.cost(self.cell_of(partner), vacated).is_some()
            && self.may_take(partner, vacated)
        {
            self.claim(partner, vacated);
        }
    }

    /// Lists the choices of a unit.
    fn begin_choosing(&mut self, slot: usize, pusher: Option<usize>) {
        self.work += CHOOSER_TICKS;
        let first_choice = self.scratch.choices.len();
        let is_bent = self.units[slot].errand.guide.is_bent;
        if is_bent {
            self.search_round(slot);
        }
        self.trade_with_next(slot);
        let errand = &self.units[slot].errand;
        let (next, wanders) = (errand.guide.ahead(1), errand.progress.wander > 0);
        let mut corridors = Corridors {
            ways: self.ways,
            units: self.units,
            looks_left: &mut self.looks_left,
        };
        let partner = if self.may_swap || wanders {
            None
        } else {
            corridors.partner(slot)
        };
        if let Some(cell) = next
            && partner.is_none()
            && !wanders
            && self.is_clear(slot, cell)
        {
            self.scratch.choices.push(Choice::only(cell));
        } else {
            if !is_bent {
                self.search_round(slot);
            }
            let first = self
                .scratch
                .choosers
                .first()
                .map(|first| &self.units[first.slot].errand);
            let ranking = Ranking {
                ways: self.ways,
                units: self.units,
                local: &self.scratch.local,
                pusher,
                may_go_one_way: first.is_some_and(|errand| errand.progress.stalled >= PATIENCE),
                now: self.now,
            };
            ranking.list(slot, &mut self.scratch.choices);
            // To back away, a unit tries its choices from the worst on.
            let choices = &mut self.scratch.choices[first_choice..];
            choices.sort_unstable();
            if partner.is_none() {
                choices.reverse();
            }
        }
        self.scratch.choosers.push(Chooser {
            slot,
            first_choice,
            partner,
        });
    }

    fn search_round(&mut self, slot: usize) {
        let mut guide = std::mem::take(&mut self.units[slot].errand.guide);
        let is_shut = |pos| self.has_held && self.units.is_held_at(pos);
        self.work += CELL_TICKS * self.scratch.local.run(self.ways, &mut guide, is_shut) as u64;
        self.units[slot].errand.guide = guide;
    }

    /// Two units that share a goal need not pass each other. If one stands on this unit's next cell,
    /// and has less far to go or comes toward it, they trade their errands.
    fn trade_with_next(&mut self, slot: usize) {
        let member = &self.units[slot];
        let guide = &member.errand.guide;
        let (Some(here), Some(next)) = (guide.ahead(0), guide.ahead(1)) else {
            return;
        };
        let may_trade = |member: &Member| member.errand.wants.is_none() && !member.is_held;
        let should_trade = |&other: &usize| {
            let (ahead, its_guide) = (&self.units[other], &self.units[other].errand.guide);
            ahead.goal == member.goal
                && may_trade(member)
                && may_trade(ahead)
                && !its_guide.is_empty()
                && (its_guide.steps() + 1 < guide.steps() || its_guide.ahead(1) == Some(here))
        };
        if let Some(other) = self.unmoved_at(next).filter(should_trade) {
            self.units.trade_errands(slot, other);
            self.units[other].errand.guide.follow(self.ways, next);
            self.units[slot].errand.guide.follow(self.ways, here);
            // This errand has been set back, and two units must not trade for ever.
            self.units[slot].errand.progress.stall();
            self.search_round(slot);
        }
    }

    /// Whether a unit can move to a cell without pushing another.
    fn is_clear(&self, slot: usize, cell: usize) -> bool {
        self.may_take(slot, cell)
            && self.unmoved_at(cell).is_none()
            && self.ways.cost(self.cell_of(slot), cell).is_some()
    }

    /// Whether a unit may claim a cell, given what has been chosen so far.
    fn may_take(&self, slot: usize, cell: usize) -> bool {
        let index = self.ways.index;
        let (from, to) = (self.units[slot].pos, index.pos(cell));
        let goes = |from: Pos, to: Pos| {
            self.units
                .slot_at(from)
                .is_some_and(|other| self.scratch.chosen[other] == Some(index.cell(to) as u32))
        };
        let crosses = || {
            let direction = self.ways.walker.board.direction_of_step(from, to);
            let [a, b] = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
            direction.is_some_and(|direction| direction.is_diagonal())
                && !self.ways.walker.moves.is_hexagonal()
                && (goes(a, b) || goes(b, a))
        };
        let is_taken =
            self.scratch.claimed.contains(cell) || self.has_held && self.units.is_held_at(to);
        !is_taken && (self.may_swap || from == to || !goes(to, from) && !crosses())
    }

    fn claim(&mut self, slot: usize, cell: usize) {
        self.scratch.chosen[slot] = Some(cell as u32);
        self.scratch.claimed.insert(cell);
    }

    fn cell_of(&self, slot: usize) -> usize {
        self.ways.index.cell(self.units[slot].pos)
    }

    /// The unit on a cell, if it has yet to choose.
    fn unmoved_at(&self, cell: usize) -> Option<usize> {
        let slot = self.units.slot_at(self.ways.index.pos(cell));
        slot.filter(|&slot| self.scratch.chosen[slot].is_none())
    }

    /// Whether a held unit stands on the guide. The longer this one has waited, the farther it looks.
    fn is_held_up(&self, slot: usize) -> bool {
        let errand = &self.units[slot].errand;
        let mut ahead = errand
            .guide
            .cells()
            .take(REACH + errand.progress.stalled as usize);
        ahead.any(|cell| self.units.is_held_at(self.ways.index.pos(cell)))
    }

    /// Makes the moves that were chosen, and takes note of who has got on.
    fn finish(&mut self) {
        let Tick { ways, now, .. } = *self;
        let mut has_record = false;
        self.scratch.moves.clear();
        for slot in 0..self.units.slot_count() {
            let Some(cell) = self.scratch.chosen[slot].map(|cell| cell as usize) else {
                continue;
            };
            let member = &mut self.units[slot];
            has_record |= member.note_move(ways, cell);
            if ways.index.cell(member.pos) != cell {
                self.scratch.moves.push((slot, ways.index.pos(cell)));
            }
            if member.errand.progress.is_look_due() {
                let is_held_up = self.has_held && self.is_held_up(slot);
                self.units[slot].errand.try_something_else(is_held_up);
            }
        }
        self.units.move_all(&self.scratch.moves);
        for member in self.units.iter_mut() {
            if member.pos == member.target() {
                member.errand.since = now;
                if has_record {
                    member.errand.progress.forgive();
                }
            }
        }
    }
}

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
use crate::engine::POINT;
use crate::geometry::{CellSet, Pos};

/// The [work](crate::engine::Meter) for each unit, for each that chooses, and for each cell that a
/// local search or the corridor rule looks at.
const MEMBER_WORK: u64 = 2;
const CHOOSER_WORK: u64 = 4 * POINT as u64;
const CELL_WORK: u64 = 3 * POINT as u64;
/// The corridor rule may look at this many cells for each unit, besides every open cell twice.
const LOOKS_PER_UNIT: usize = 64;

#[derive(Default)]
pub struct TickScratch {
    /// By slot, the cell that the unit has chosen, if it has.
    chosen: Vec<Option<u32>>,
    claimed: CellSet,
    /// Each of these is pushed by the one before. This stands in for recursion, which a long line of
    /// units would take too deep.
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
}

/// Moves the `units`, and gives the work that it took.
pub fn make_moves(
    scratch: &mut TickScratch,
    ways: &Ways<'_>,
    units: &mut Units,
    may_swap: bool,
    now: u64,
) -> u64 {
    scratch.choosers.clear();
    scratch.choices.clear();
    scratch.chosen.clear();
    scratch.chosen.resize(units.slot_count(), None);
    scratch.claimed.reset(ways.index);
    scratch.order.clear();
    for (slot, member) in units.iter() {
        if !member.is_held && member.errand.guide.steps() > 0 {
            scratch.order.push((member.errand.priority(), slot));
        }
    }
    scratch.order.sort_unstable();
    let looks = 2 * ways.walker.board.census().open_cells + LOOKS_PER_UNIT * units.slot_count();
    let has_held = units.members().any(|member| member.is_held);
    let mut tick = Tick {
        has_held,
        work: MEMBER_WORK * units.slot_count() as u64,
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
    tick.work + CELL_WORK * (looks - tick.looks_left) as u64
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
        let mut partner = self.begin_choosing(first, None);
        while let Some(&Chooser { slot, first_choice }) = self.scratch.choosers.last() {
            let has_choices = self.scratch.choices.len() > first_choice;
            match self.scratch.choices.pop_if(|_| has_choices) {
                Some(Choice { cell, .. }) if self.may_take(slot, cell) => {
                    self.claim(slot, cell);
                    let Some(pushed) = self.unmoved_at(cell) else {
                        break;
                    };
                    self.begin_choosing(pushed, Some(slot));
                    continue;
                }
                Some(_) => {}
                // It cannot move, so it takes its cell back, and its pusher tries another.
                None => {
                    self.claim(slot, self.cell_of(slot));
                    self.scratch.choosers.pop();
                }
            }
            // Only a unit that gets its first choice draws its partner after it.
            partner.take_if(|_| self.scratch.choosers.len() <= 1);
        }
        self.scratch.choosers.clear();
        self.scratch.choices.clear();
        let vacated = self.cell_of(first);
        if let Some(partner) = partner
            && self.scratch.chosen[partner].is_none()
            && self.is_clear(partner, vacated)
        {
            self.claim(partner, vacated);
        }
    }

    /// Brings a unit's guide up to date, and lists its choices. Gives any unit that it backs away from.
    fn begin_choosing(&mut self, slot: usize, pusher: Option<usize>) -> Option<usize> {
        self.work += CHOOSER_WORK;
        let first_choice = self.scratch.choices.len();
        let is_bent = self.units[slot].errand.guide.is_bent;
        if is_bent {
            self.search_nearby(slot);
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
        match next.filter(|&cell| partner.is_none() && !wanders && self.is_clear(slot, cell)) {
            Some(cell) => self.scratch.choices.push(Choice::only(cell)),
            None => {
                if !is_bent {
                    self.search_nearby(slot);
                }
                self.rank_choices(slot, pusher, partner.is_some());
            }
        }
        self.scratch.choosers.push(Chooser { slot, first_choice });
        partner
    }

    /// Lists all the choices of the unit round which the last search was made.
    fn rank_choices(&mut self, slot: usize, pusher: Option<usize>, backs_away: bool) {
        let TickScratch {
            choosers,
            choices,
            local,
            ..
        } = &mut *self.scratch;
        let stalls = choosers
            .first()
            .map(|first| self.units[first.slot].errand.progress.stalled);
        let ranking = Ranking {
            ways: self.ways,
            units: self.units,
            local,
            pusher,
            may_go_one_way: !backs_away && stalls >= Some(PATIENCE),
            now: self.now,
        };
        let first_choice = choices.len();
        ranking.list(slot, choices);
        choices[first_choice..].sort_unstable();
        // To back away, a unit tries its choices from the worst on.
        if !backs_away {
            choices[first_choice..].reverse();
        }
    }

    fn search_nearby(&mut self, slot: usize) {
        let mut guide = std::mem::take(&mut self.units[slot].errand.guide);
        let is_shut = |pos| self.has_held && self.units.is_held_at(pos);
        self.work += CELL_WORK * self.scratch.local.run(self.ways, &mut guide, is_shut) as u64;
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
            self.search_nearby(slot);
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
            .positions(self.ways)
            .skip(1)
            .take(REACH + errand.progress.stalled as usize);
        ahead.any(|pos| self.units.is_held_at(pos))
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
            if member.errand.progress.take_due_check() {
                let is_held_up = self.has_held && self.is_held_up(slot);
                self.units[slot].errand.try_something_else(is_held_up);
            }
        }
        self.units.move_all(&self.scratch.moves);
        for member in self.units.members_mut() {
            if member.pos == member.target() {
                member.errand.since = now;
                // To make way for units that are getting somewhere is no sign of being stuck.
                if has_record {
                    member.errand.progress.clear_stalls();
                }
            }
        }
    }
}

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
use super::errand::Plan;
use super::local::LocalSearch;
use super::member::Member;
use super::patience::Priority;
use super::right_of_way::Corridors;
use super::units::Units;
use super::walls::Walls;
use crate::engine::POINT;
use crate::geometry::{CellSet, Pos};

/// The [work](crate::engine::Meter) for each unit, for each that chooses, and for each cell that a
/// local search or the look for a trap comes to.
const MEMBER_WORK: usize = 2;
const CHOOSER_WORK: usize = 4 * POINT;
const CELL_WORK: usize = 3 * POINT;
/// The look for traps may come to this many cells for each unit, besides every cell twice.
const LOOKS_PER_UNIT: usize = 64;

/// What a unit has chosen.
#[derive(Clone, Copy)]
pub struct Turn {
    pub slot: usize,
    pub cell: usize,
    /// If it stays for a unit that is in a move, the tick in which that one is ready.
    pub waits_until: Option<u64>,
}

#[derive(Default)]
pub struct TickScratch {
    pub turns: Vec<Turn>,
    /// By slot, where the unit's turn is listed, once it has chosen.
    turn_of: Vec<Option<u32>>,
    claimed: CellSet,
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
        let Tick { boards, now, .. } = self;
        let (scratch, count) = (&mut *self.scratch, self.units.slot_count());
        scratch.turns.clear();
        scratch.turn_of.clear();
        scratch.turn_of.resize(count, None);
        scratch.claimed.reset(boards.index);
        let mut order = std::mem::take(&mut scratch.order);
        order.clear();
        for slot in 0..count {
            if self.units.has(slot)
                && self.units[slot].next_turn <= now
                && self.units[slot].has_somewhere_to_go()
            {
                let Member {
                    patience, errand, ..
                } = &mut self.units[slot];
                order.push((patience.set_off(now, errand.guide.steps()), slot));
            }
        }
        order.sort_unstable();
        let first = self.grant_rights_of_way(&order);
        for slot in first.into_iter().chain(order.iter().map(|&(_, slot)| slot)) {
            if self.scratch.turn_of[slot].is_none() {
                self.choose(slot);
            }
        }
        self.scratch.order = order;
        self.work + MEMBER_WORK * count
    }

    /// Gives the units that have the right of way and are ready, the oldest grant first.
    fn grant_rights_of_way(&mut self, order: &[(Priority, usize)]) -> Vec<usize> {
        let Tick { boards, now, .. } = *self;
        let looks = 2 * boards.index.len() + LOOKS_PER_UNIT * order.len();
        let (mut looks_left, mut holders) = (looks, Vec::new());
        for &(_, slot) in order {
            holders.extend(
                self.units[slot]
                    .right_of_way
                    .map(|right| (right.since, slot)),
            );
            let mut corridors = Corridors {
                boards,
                units: self.units,
                looks_left: &mut looks_left,
            };
            if !self.may_swap
                && let Some((trapped, right)) = corridors.trapped_by(slot, now)
            {
                let member = &mut self.units[trapped];
                member.right_of_way = Some(right);
                member.next_turn = member.ready_in();
                holders.extend((!member.moves_in(now)).then_some((now, trapped)));
            }
        }
        self.work += CELL_WORK * (looks - looks_left);
        holders.sort_by_key(|&(since, _)| since);
        holders.into_iter().map(|(_, slot)| slot).collect()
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
                self.claim(slot, self.cell_of(slot), None);
                self.scratch.choosers.pop();
                continue;
            };
            if !self.may_take(slot, cell) {
                continue;
            }
            match self.undecided_at(cell).filter(|&other| other != slot) {
                None => self.claim(slot, cell, None),
                Some(other) if self.boards.is_fixed(&self.units[other]) => continue,
                Some(other) if self.units[other].moves_in(self.now) => {
                    let ready = self.units[other].ready_in();
                    while let Some(Chooser { slot, .. }) = self.scratch.choosers.pop() {
                        self.claim(slot, self.cell_of(slot), Some(ready));
                    }
                }
                Some(other) => {
                    self.claim(slot, cell, None);
                    self.begin_choosing(other, Some(slot));
                    continue;
                }
            }
            break;
        }
        let member = &self.units[first];
        if !self.scratch.obstacles.is_empty() && self.chosen(first) != member.errand.guide.ahead(1)
        {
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
        let Tick { boards, now, .. } = *self;
        let TickScratch {
            choosers,
            choices,
            local,
            obstacles,
            ..
        } = &mut *self.scratch;
        let (units, may_go_one_way) = (
            &*self.units,
            self.units[choosers[0].slot].patience.is_lost(),
        );
        Ranking {
            boards,
            units,
            local,
            pusher,
            may_go_one_way,
            now,
        }
        .list(slot, choices);
        if self.has_tolls {
            let cells = choices[first_choice..]
                .iter()
                .map(|choice| boards.index.pos(choice.cell));
            obstacles.extend(
                cells.filter(|&pos| units.at(pos).is_some_and(|other| boards.is_fixed(other))),
            );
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
        let step_cost = if self.has_tolls {
            self.units[slot].step_cost(graph)
        } else {
            0
        };
        let mut guide = std::mem::take(&mut self.units[slot].errand.guide);
        let toll = |pos| match self.has_tolls.then(|| self.units.at(pos)).flatten() {
            Some(_) if self.walls.contains(pos) => None,
            Some(other) => Some(toll(boards, &self.units[slot], step_cost, other)),
            None => Some(0),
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
        let (index, walker) = (self.boards.index, self.boards.of(&self.units[slot]).walker);
        let (from, to) = (self.units[slot].pos, index.pos(cell));
        // Whether a unit that stands on the first cell is about to enter the second, or has not yet left it.
        let joins = |pos: Pos, other: Pos| {
            self.units.slot_at(pos).is_some_and(|slot| {
                let member = &self.units[slot];
                self.chosen(slot) == Some(index.cell(other))
                    || member.moves_in(self.now) && member.stride.from == other
            })
        };
        let crosses = || {
            let [a, b] = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
            walker
                .board
                .direction_of_step(from, to)
                .is_some_and(|direction| direction.is_diagonal())
                && !walker.moves.is_hexagonal()
                && (joins(a, b) || joins(b, a))
        };
        let swaps = || {
            self.units.slot_at(to).and_then(|other| self.chosen(other)) == Some(index.cell(from))
        };
        !self.scratch.claimed.contains(cell)
            && (self.may_swap || from == to || !swaps() && !crosses())
    }

    fn claim(&mut self, slot: usize, cell: usize, waits_until: Option<u64>) {
        let TickScratch {
            turns,
            turn_of,
            claimed,
            ..
        } = &mut *self.scratch;
        let turn = Turn {
            slot,
            cell,
            waits_until,
        };
        match turn_of[slot] {
            Some(at) => turns[at as usize] = turn,
            None => {
                turn_of[slot] = Some(turns.len() as u32);
                turns.push(turn);
            }
        }
        claimed.insert(cell);
    }

    fn chosen(&self, slot: usize) -> Option<usize> {
        Some(self.scratch.turns[self.scratch.turn_of[slot]? as usize].cell)
    }

    fn cell_of(&self, slot: usize) -> usize {
        self.boards.index.cell(self.units[slot].pos)
    }

    /// The unit on a cell, unless it has chosen in this tick.
    fn undecided_at(&self, cell: usize) -> Option<usize> {
        let slot = self.units.slot_at(self.boards.index.pos(cell));
        slot.filter(|&slot| self.scratch.turn_of[slot].is_none())
    }
}

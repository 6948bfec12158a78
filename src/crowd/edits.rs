//! Finding a board's edits, and the units whose guides they cut or could shorten.

use std::collections::BTreeSet;

use super::Crowd;
use super::guide::{Guide, Ways};
use super::units::Member;
use crate::board::{Edit, Travel};
use crate::engine::{Budget, Estimate};
use crate::geometry::{CellSet, Direction, Pos};

/// The [work](crate::engine::Meter) of holding one short cut against one unit. Looking through a
/// guide takes a tick for every few of its steps.
const SHORT_CUT_TICKS: usize = 4;
const STEPS_PER_TICK: usize = 4;

impl Crowd {
    /// Brings the copy of the board up to date, and says whether it had changed.
    pub(super) fn note_edits(&mut self, budget: &mut Budget, ways: &Ways<'_>) -> bool {
        let board = ways.walker.board;
        let is_same_size = self.board.cell_index() == ways.index;
        match self.board.catch_up(board) {
            Ok(edits) if edits.is_empty() => return false,
            Ok(edits) => _ = budget.spend(self.follow_edits(ways, &edits) as u64),
            Err(_) => {
                self.board = board.snapshot();
                self.gatherings.note_new_board();
                for member in self.units.iter_mut() {
                    member.errand.plan_again();
                    if is_same_size {
                        check_guide(member, ways);
                    } else {
                        member.errand.guide = Guide::default();
                    }
                }
            }
        }
        true
    }

    /// Gives the work that it took.
    fn follow_edits(&mut self, ways: &Ways<'_>, edits: &[Edit]) -> usize {
        let board = ways.walker.board;
        let surface = board.surface();
        // An edit may also change the diagonal moves between its cell's neighbours.
        let near_edits = edits.iter().flat_map(|edit| surface.around(edit.pos));
        for pos in near_edits.clone() {
            self.gatherings.note_edit(pos);
        }
        let mut touched = CellSet::default();
        touched.replace(ways.index, near_edits);
        let mut work = 0;
        for member in self.units.iter_mut() {
            let guide = &member.errand.guide;
            work += guide.steps() / STEPS_PER_TICK;
            if guide.cells().any(|cell| touched.contains(cell)) {
                check_guide(member, ways);
            }
        }

        // A walk that a short cut has made cheaper passes its cell or, by a diagonal, one beside it.
        let mut passed = BTreeSet::new();
        for edit in edits.iter().filter(|edit| edit.may_shorten) {
            passed.insert(edit.pos);
            if ways.walker.moves.is_eight_way() {
                passed.extend(Direction::FOUR.map(|side| surface.step(edit.pos, side)));
            }
        }
        passed.retain(|&pos| board.is_passable(pos));
        for pos in passed {
            work += SHORT_CUT_TICKS * self.units.slot_count();
            self.offer_short_cut(ways, pos);
        }
        work
    }

    /// Lets those units plan again for which a walk `through` an open cell might be cheaper.
    fn offer_short_cut(&mut self, ways: &Ways<'_>, through: Pos) {
        let ends = [through];
        let [to, onward] = [Travel::Forward, Travel::Backward]
            .map(|travel| Estimate::new(ways.walker, through, &ends, travel));
        for member in self.units.iter_mut() {
            let guide = &member.errand.guide;
            let may_gain = match guide.ahead(0).zip(guide.ahead(guide.steps())) {
                Some((start, end)) => to.at(start).saturating_add(onward.at(end)) < guide.cost,
                None => true,
            };
            if may_gain {
                member.errand.plan_again();
            }
        }
    }
}

/// Drops a guide that is cut. If it has become dearer, the unit follows it until it has a new one.
fn check_guide(member: &mut Member, ways: &Ways<'_>) {
    let errand = &mut member.errand;
    let stands_clear = ways.walker.board.is_passable(member.pos);
    let cost = stands_clear
        .then(|| errand.guide.cost_of_first(ways, usize::MAX))
        .flatten();
    if cost.is_none_or(|cost| cost > errand.guide.cost) {
        errand.plan_again();
    }
    match cost {
        Some(cost) => errand.guide.cost = cost,
        None => errand.guide = Guide::default(),
    }
}

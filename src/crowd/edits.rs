//! Finding a board's edits, and the units whose guides they cut or could shorten.

use std::collections::BTreeSet;

use super::Crowd;
use super::guide::{Guide, Ways};
use super::units::{Member, Want};
use crate::board::{Edit, Travel};
use crate::engine::{Budget, Estimate};
use crate::geometry::{CellSet, Direction, Pos};

/// The [work](crate::engine::Meter) of checking whether one short cut helps one unit, and the number of a
/// guide's steps that are looked through for the least work.
const SHORT_CUT_WORK: usize = 4;
const STEPS_PER_WORK: usize = 4;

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
                if !is_same_size {
                    self.planner.drop_job();
                }
                for member in self.units.members_mut() {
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
        for member in self.units.members_mut() {
            let guide = &member.errand.guide;
            work += guide.steps() / STEPS_PER_WORK;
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
            work += SHORT_CUT_WORK * self.units.slot_count();
            self.offer_short_cut(ways, pos);
        }
        work
    }

    /// Lets those units plan again for which a walk `through` an open cell might be cheaper.
    fn offer_short_cut(&mut self, ways: &Ways<'_>, through: Pos) {
        let ends = [through];
        let [to, onward] = [Travel::Forward, Travel::Backward]
            .map(|travel| Estimate::new(ways.walker, through, &ends, travel));
        for member in self.units.members_mut() {
            let is_whole = member.errand.guide.end(ways) == Some(member.target());
            let least_cost = || {
                let [start, end] = [member.pos, member.target()].map(|pos| ways.index.cell(pos));
                to.at(start).saturating_add(onward.at(end))
            };
            let may_gain = !is_whole || least_cost() < member.errand.guide.cost;
            // A unit keeps its progress and its wish for a detour, or a busy door would keep it waiting.
            if may_gain && member.errand.wants != Some(Want::Detour) {
                member.errand.wants = Some(Want::Guide);
            }
        }
    }
}

/// Asks for a new guide if this one is cut, or has become dearer.
fn check_guide(member: &mut Member, ways: &Ways<'_>) {
    if !ways.walker.board.is_passable(member.pos) || !member.errand.guide.check(ways) {
        member.errand.plan_again();
    }
}

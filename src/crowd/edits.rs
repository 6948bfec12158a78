//! Finding the edits of a crowd's boards, and the units whose guides they cut.

use super::Crowd;
use super::boards::{Boards, NO_BOARD};
use super::errand::{Plan, Want};
use super::guide::Guide;
use super::member::Member;
use super::short_cuts;
use crate::board::Edit;
use crate::engine::{Engines, Graph};
use crate::geometry::CellSet;

/// So many steps of a guide are looked through for the least [work](crate::engine::Meter).
const STEPS_PER_WORK: usize = 4;

impl Crowd {
    /// Follows the edits since the last tick, and says whether there were any.
    pub(super) fn follow_edits(&mut self, engines: &mut Engines, boards: &Boards<'_>) -> bool {
        let wall_edits = match self.is_at_rest {
            true => Vec::new(),
            false => self.walls.update(boards, &self.units, self.now + 1),
        };
        self.copies
            .resize_with(boards.graphs.len() - 1, || NO_BOARD.snapshot());
        let mut has_changed = false;
        for (number, graph) in boards.graphs.iter().enumerate().take(self.copies.len()) {
            match self.copies[number].catch_up(graph.walker.board) {
                Ok(edits) if edits.is_empty() && wall_edits.is_empty() => continue,
                Ok(mut edits) => {
                    edits.extend(
                        wall_edits
                            .iter()
                            .filter(|edit| graph.index().contains(edit.pos)),
                    );
                    self.follow_some(engines, graph, number, &edits);
                }
                Err(_) => self.take_new_board(graph, number),
            }
            self.planner.note_edit(number, graph.index());
            has_changed = true;
        }
        has_changed
    }

    fn take_new_board(&mut self, graph: &Graph<'_>, number: usize) {
        let is_same_size = self.copies[number].cell_index() == graph.index();
        self.copies[number] = graph.walker.board.snapshot();
        self.planner.gatherings.0.retain(|name, _| name.1 != number);
        for member in self
            .units
            .members_mut()
            .filter(|member| member.board == number)
        {
            if is_same_size {
                member.errand.guide.check(graph);
            } else {
                (member.errand.guide, member.right_of_way) = (Guide::default(), None);
            }
            plan_after_edit(member);
        }
    }

    fn follow_some(
        &mut self,
        engines: &mut Engines,
        graph: &Graph<'_>,
        number: usize,
        edits: &[Edit],
    ) {
        let (index, surface) = (graph.index(), graph.walker.board.surface());
        for (_, gathering) in self
            .planner
            .gatherings
            .0
            .iter_mut()
            .filter(|(name, _)| name.1 == number)
        {
            gathering.note_edits(surface, edits);
        }
        // An edit may also change the diagonal moves between its cell's neighbours.
        let lengthening = edits.iter().filter(|edit| edit.may_lengthen);
        let mut touched = CellSet::default();
        touched.replace(index, lengthening.flat_map(|edit| surface.around(edit.pos)));
        let members = self.units.members_mut();
        let mut steps = 0;
        for member in
            members.filter(|member| member.board == number && !touched.members().is_empty())
        {
            let is_ready = member.errand.plan() == Plan::Ready;
            steps += member.errand.guide.steps();
            if !graph.walker.board.is_passable(member.pos) && !member.errand.has_no_path() {
                member.plan_again(Want::Goal);
            } else if member
                .errand
                .guide
                .cells()
                .any(|cell| touched.contains(cell))
            {
                if !member.errand.guide.check(graph) {
                    plan_after_edit(member);
                } else if is_ready && self.walls.first_on(&member.errand.guide, index).is_some() {
                    member.plan_again(Want::Detour);
                }
            }
        }
        engines.budget.charge(steps / STEPS_PER_WORK);
        short_cuts::offer(engines, graph, &self.walls, &mut self.units, number, edits);
    }
}

/// The limit bounds the walk to a goal, and not that to a cell to wait on.
fn plan_after_edit(member: &mut Member) {
    member.plan_again(if member.errand.waits() {
        Want::Guide
    } else {
        Want::Goal
    });
}

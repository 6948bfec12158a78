//! What a search is for, what follows for a unit when it has found a way or none, and what needs no search.

use std::borrow::Cow;

use super::errand::{Plan, Want};
use super::gather::{Gathering, Gatherings};
use super::guide::Guide;
use super::member::Member;
use super::round::Round;
use super::units::Units;
use crate::answer::Cause;
use crate::geometry::Pos;

/// The cells at which a search for what a unit wants may end.
pub fn ends<'a>(
    units: &'a Units,
    gathering: &'a Gathering,
    slot: usize,
    want: Want,
) -> Cow<'a, [Pos]> {
    let (member, cells) = (&units[slot], units.orders.cells(&units[slot].order));
    let is_free = |&pos: &Pos| units.owner(pos).is_none_or(|owner| owner == slot);
    match (want, member.errand.spot, gathering.area(member)) {
        (Want::Goal, ..) => cells.into(),
        (Want::FreeGoal, ..) => Cow::from(&gathering.free),
        (Want::Detour, None, Some(area)) => area.cells.iter().map(|&(_, pos)| pos).collect(),
        (Want::Detour, ..) if member.errand.has_goal() => {
            cells.iter().copied().filter(is_free).collect()
        }
        _ => member.errand.target().into_iter().collect(),
    }
}

impl Round<'_> {
    /// Answers a unit if that takes no search. So this is done whatever the budget.
    pub fn answer_at_once(&mut self, gatherings: &mut Gatherings, slot: usize) {
        let (member, index) = (&self.units[slot], self.boards.index);
        let (graph, errand) = (self.boards.of(member), &member.errand);
        let is_open = |&pos: &Pos| graph.walker.board.is_passable(pos);
        let (want, goals) = (errand.want(), self.units.orders.cells(&member.order));
        if !is_open(&member.pos) || want == Some(Want::Goal) && !goals.iter().any(is_open) {
            self.answer(gatherings, slot, Want::Goal, Err(Cause::NoPath));
        } else if member.is_on_target() && want != Some(Want::FreeGoal) {
            let guide = Guide::new([index.cell(member.pos)].into_iter(), 0);
            self.answer(gatherings, slot, Want::Guide, Ok(guide));
        } else if let Plan::Redirected { was_shut_out } = errand.plan() {
            let (goal, member) = (errand.goal, &mut self.units[slot]);
            let is_open = |cell| !self.walls.contains(index.pos(cell));
            let goal = goal.filter(|&goal| index.contains(goal));
            if goal.is_some_and(|goal| {
                member
                    .errand
                    .guide
                    .reach_for(graph, index.cell(goal), is_open)
            }) {
                member.errand.answer(if was_shut_out {
                    Plan::ShutOut
                } else {
                    Plan::Ready
                });
            } else {
                member.plan_again(Want::Goal);
            }
        } else if want == Some(Want::Detour) {
            match self.first_wall(member) {
                None => self.units[slot].errand.ask(Want::Guide),
                // It takes a spot when it gets there, and only then is the rest of its way known.
                Some((steps, wall))
                    if errand.spot.is_none() && self.is_within(gatherings, member, wall) =>
                {
                    self.units[slot].errand.guide.truncate(graph, steps - 1);
                    self.units[slot].errand.answer(Plan::Ready);
                }
                Some(_) => {}
            }
        }
    }

    /// Gives a unit what a search has `found` for what it wanted.
    pub fn answer(
        &mut self,
        gatherings: &mut Gatherings,
        slot: usize,
        want: Want,
        found: Result<Guide, Cause>,
    ) {
        let member = &self.units[slot];
        let plan = match (found, want) {
            (Ok(guide), _) => self.take_guide(gatherings, slot, want, guide),
            (Err(cause), Want::Goal) => {
                self.units.forget_goal(slot);
                if cause == Cause::OverLimit {
                    Plan::TooFar
                } else {
                    Plan::NoPath
                }
            }
            (Err(_), Want::FreeGoal) => {
                gatherings.of_mut(member).cut_off.extend(member.errand.goal);
                Plan::wanted(Want::Guide)
            }
            (Err(_), Want::Guide) => {
                self.units.set_spot(slot, None);
                Plan::wanted(Want::Goal)
            }
            (Err(_), Want::Detour) => self.do_without_detour(gatherings, slot),
        };
        self.units[slot].errand.answer(plan);
    }

    fn take_guide(
        &mut self,
        gatherings: &mut Gatherings,
        slot: usize,
        want: Want,
        guide: Guide,
    ) -> Plan {
        let (units, end) = (&mut *self.units, guide.end(self.boards.index));
        let has_goal = units[slot].errand.has_goal();
        let takes_goal = want == Want::FreeGoal || want == Want::Detour && has_goal;
        if let Some(goal) = end.filter(|&end| units.orders.includes(units[slot].order, end))
            && !(has_goal && units[slot].errand.spot == end)
            && (takes_goal || want == Want::Goal)
        {
            units.set_spot(slot, None);
            units[slot].errand.goal = end;
            if takes_goal && units.owner(goal).is_none() {
                if let Some(gathering) = gatherings.0.get_mut(&units[slot].gathering()) {
                    gathering.free.retain(|&free| free != goal);
                }
                units.set_spot(slot, end);
            }
        }
        units[slot].errand.guide = guide;
        match self.first_wall(&self.units[slot]) {
            Some(_) => Plan::wanted(Want::Detour),
            None => Plan::Ready,
        }
    }

    /// A unit that walls keep from its spot is shut out, unless they stand within its own gathering. Then it
    /// gives a goal up to wait at the wall. It gives any other spot up for its own cell, if that is as near to
    /// the goal, and otherwise for the next best.
    fn do_without_detour(&mut self, gatherings: &mut Gatherings, slot: usize) -> Plan {
        let (member, pos) = (&self.units[slot], self.units[slot].pos);
        let wall = self.first_wall(member).map(|(_, wall)| wall);
        let Some(wall) = wall.filter(|&wall| self.is_within(gatherings, member, wall)) else {
            return Plan::ShutOut;
        };
        let gathering = gatherings.of_mut(member);
        if member.errand.has_goal() {
            let tried = ends(self.units, gathering, slot, Want::Detour).into_owned();
            gathering.struck.extend(tried);
            gathering.barred.insert(self.units.handle(slot));
            if self.units.orders.includes(member.order, wall) {
                self.units[slot].errand.goal = Some(wall);
            }
            self.units.set_spot(slot, None);
            return Plan::wanted(Want::Guide);
        }
        let depth = |pos| gathering.area(member)?.depth(pos);
        if depth(pos).is_none_or(|own| Some(own) > member.errand.spot.and_then(depth)) {
            gathering.struck.extend(member.errand.spot);
            self.units.set_spot(slot, None);
        } else if self.units.orders.includes(member.order, pos) {
            self.units.set_spot(slot, None);
        } else if self.units.owner(pos).is_none() {
            self.units.set_spot(slot, Some(pos));
        } else {
            return Plan::ShutOut;
        }
        Plan::wanted(Want::Guide)
    }

    /// Whether a cell lies within a unit's own gathering.
    fn is_within(&self, gatherings: &Gatherings, member: &Member, pos: Pos) -> bool {
        let area = gatherings.of(member).area(member);
        self.units.orders.includes(member.order, pos) || area.is_some_and(|area| area.contains(pos))
    }
}

//! The *area* round a goal that is taken: the cells on which the other units that came for it wait.
//!
//! They take the cells that are nearest by walk, in the order in which they come, and close up when
//! one leaves.

use std::collections::{BTreeSet, HashMap};

use super::errand::Want;
use super::member::Member;
use super::round::Round;
use crate::engine::{POINT, Targets, Walker};
use crate::geometry::{CellSet, Pos};
use crate::hash::QuickHash;
use crate::labels::Labels;
use crate::rules::Cost;

/// The [work](crate::engine::Meter) of listing a cell, and of looking at a unit's.
const LISTING_WORK: usize = 2 * POINT;
const LOOKING_WORK: usize = POINT;

/// A cell, after its *depth*: the cost of walking to it from the goal.
type Listed = (u64, Pos);

#[derive(Clone, Default)]
pub struct Area {
    /// More cells than are needed, nearest first. A walk leads back from each.
    pub cells: Vec<Listed>,
    depths: HashMap<Pos, u64, QuickHash>,
    /// Whether those are all that there are.
    is_whole: bool,
    /// The greatest depth that is needed.
    extent: u64,
}

impl Area {
    pub fn depth(&self, pos: Pos) -> Option<u64> {
        self.depths.get(&pos).copied()
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.depth(pos).is_some_and(|depth| depth <= self.extent)
    }

    /// Gives spots to those of some units that have come to the area, and nearer ones to those that wait there.
    pub fn seat(&mut self, round: &mut Round<'_>, struck: &BTreeSet<Pos>, slots: &[usize]) {
        let (units, walls) = (&*round.units, round.walls);
        let is_vacant = |round: &Round<'_>, pos: Pos| {
            round.units.claimant(pos).is_none() && !walls.contains(pos) && !struck.contains(&pos)
        };
        let depths = slots
            .iter()
            .filter_map(|&slot| self.depth(units[slot].errand.spot?));
        let (seated, extent) =
            depths.fold((0, 0), |(count, most), depth| (count + 1, depth.max(most)));
        self.extent = extent;
        let Some(mut vacant) = self.vacancies(slots.len() - seated, |pos| is_vacant(round, pos))
        else {
            let count = (2 * self.cells.len()).max(slots.len() * 5 / 4 + 16);
            *self = Area::draw(round, slots[0], count);
            return self.seat(round, struck, slots);
        };
        let (mut entering, mut waiting) = (Vec::new(), Vec::new());
        for &slot in slots {
            let (member, index) = (&round.units[slot], round.boards.index);
            let guide = &member.errand.guide;
            // A guide may also end short of the area, at a wall.
            let is_in_area = |steps| {
                guide
                    .ahead(steps)
                    .is_some_and(|cell| self.contains(index.pos(cell)))
            };
            let has_come = || guide.cells().len() == 1 || is_in_area(0) || is_in_area(1);
            match member.errand.spot.map(|spot| self.depth(spot)) {
                Some(Some(depth)) if !member.is_held => waiting.push((depth, slot)),
                Some(Some(depth)) if self.is_backed(round, member, depth, is_vacant) => {}
                // An edit has cut its spot off, or it is held and the others have left it behind.
                Some(_) => {
                    round.units.set_spot(slot, None);
                    round.units[slot].plan_again(Want::Goal);
                }
                None if has_come() => entering.push((u64::MAX, slot)),
                None => {}
            }
        }
        entering.retain(|&(_, slot)| !self.take_over_goal(round, struck, slot));
        waiting.retain(|&(depth, _)| vacant.last().is_some_and(|best| best.0 < depth));
        waiting.sort_unstable();
        let metric = round.boards.graphs[0].walker.metric();
        for (depth, slot) in entering.into_iter().chain(waiting.into_iter().rev()) {
            // Of the cells that are as near to the goal, it takes the one nearest to itself.
            let best = (0..vacant.len()).rev();
            let best = best.take_while(|&at| vacant[at].0 == vacant[vacant.len() - 1].0);
            let nearest =
                best.min_by_key(|&at| metric.between(vacant[at].1, round.units[slot].pos));
            if let Some(at) = nearest.filter(|&at| vacant[at].0 < depth) {
                round.units.set_spot(slot, Some(vacant.swap_remove(at).1));
            }
        }
        round.engines.budget.charge(LOOKING_WORK * slots.len());
    }

    /// Gives a unit that has come to the area a goal whose owner is still farther off, if there is one.
    fn take_over_goal(&self, round: &mut Round<'_>, struck: &BTreeSet<Pos>, slot: usize) -> bool {
        let (pos, units) = (round.units[slot].pos, &mut *round.units);
        let is_far = |owner: &Member, goal: Pos| {
            !self.contains(owner.pos) && owner.errand.guide.steps() > pos.manhattan(goal)
        };
        let goals = self
            .cells
            .iter()
            .take_while(|cell| cell.0 == 0)
            .map(|cell| cell.1);
        let waiting_goals = goals.filter(|&goal| {
            !struck.contains(&goal)
                && units
                    .owner(goal)
                    .is_some_and(|owner| is_far(&units[owner], goal))
        });
        let goal = waiting_goals.min_by_key(|&goal| pos.manhattan(goal));
        if goal.is_some() {
            units.set_spot(slot, goal);
            units[slot].errand.goal = goal;
        }
        goal.is_some()
    }

    /// Whether some cell next to a unit is less deep, and is not vacant.
    fn is_backed(
        &self,
        round: &Round<'_>,
        member: &Member,
        depth: u64,
        is_vacant: impl Fn(&Round<'_>, Pos) -> bool,
    ) -> bool {
        let (index, mut is_backed) = (round.boards.index, false);
        round
            .boards
            .of(member)
            .each(index.cell(member.pos), |next, _| {
                let is_nearer = self
                    .depth(index.pos(next))
                    .is_some_and(|other| other < depth);
                is_backed |= is_nearer && !is_vacant(round, index.pos(next));
            });
        is_backed
    }

    /// The vacant cells up to its extent, nearest last. That grows until so many are `needed`, unless too
    /// few cells are listed.
    fn vacancies(&mut self, needed: usize, is_vacant: impl Fn(Pos) -> bool) -> Option<Vec<Listed>> {
        let mut vacant = Vec::new();
        let is_enough = self.cells.iter().any(|&(depth, pos)| {
            if depth > self.extent && vacant.len() >= needed {
                return true;
            }
            self.extent = self.extent.max(depth);
            vacant.extend((depth > 0 && is_vacant(pos)).then_some((depth, pos)));
            false
        });
        vacant.reverse();
        (is_enough || self.is_whole).then_some(vacant)
    }

    /// The area round the goal of the unit in a `slot`, with at least so many cells if there are as many.
    fn draw(round: &mut Round<'_>, slot: usize, count: usize) -> Area {
        let member = &round.units[slot];
        let (graph, index) = (round.boards.of(member), round.boards.index);
        // Free moves count as cheap ones here, or every cell might be as near as the goal itself.
        let rules = round.rules.min_cost(round.rules.min_cost.max(1));
        let walker = Walker::new(graph.walker.board, &rules).limited_to(Cost::MAX);
        // It lies round all the cells of the order that hang together with the goal.
        let (mut listed, mut seeds) = (CellSet::default(), Vec::new());
        let open_goal = member
            .errand
            .goal
            .filter(|&goal| walker.board.is_passable(goal));
        listed.replace(index, open_goal.into_iter());
        while let Some(cell) = listed.members().get(seeds.len()).map(|&cell| cell as usize) {
            seeds.push(walker.seed(index.pos(cell), Cost::ZERO));
            graph.each(cell, |next, _| {
                if round.units.orders.includes(member.order, index.pos(next)) {
                    listed.insert(next);
                }
            });
        }
        let (mut area, mut reports) = (Area::default(), count + seeds.len());
        while !area.is_whole && area.cells.len() < count {
            let (mut reported, mut farthest) = (0, Cost::MAX);
            let report = &mut |_, cost: Cost| {
                reported += 1;
                farthest = if reported == reports { cost } else { farthest };
                farthest
            };
            // This is a short search, which is made whatever the budget.
            area.cells = round.engines.with_budget(None, |engines| {
                let coverage = engines.spread(&walker, &seeds, Some(Targets::all(report)));
                let labels = coverage.iter().map(|coverage| coverage.labels);
                let list = |labels: &Labels| {
                    Vec::from_iter(
                        labels
                            .cells()
                            .map(|cell| (labels.cost(cell), index.pos(cell))),
                    )
                };
                labels.flat_map(list).collect()
            });
            area.cells.sort_unstable();
            area.cells.retain(|&(depth, pos)| {
                let mut leads_back = depth == 0;
                graph.each(index.cell(pos), |next, _| {
                    leads_back |= listed.contains(next)
                });
                if leads_back {
                    listed.insert(index.cell(pos));
                }
                leads_back && depth <= farthest.0
            });
            (area.is_whole, reports) = (farthest == Cost::MAX, 2 * reports);
        }
        area.depths
            .extend(area.cells.iter().map(|&(depth, pos)| (pos, depth)));
        round.engines.budget.charge(LISTING_WORK * area.cells.len());
        area
    }
}

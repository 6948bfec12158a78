//! Who gains by an edit that opens a move or makes it cheaper.
//!
//! Three tests, each dearer than the one before, leave only those units to search again.
//!
//! 1. A cell is no short cut if each way through it has another beside it that is as cheap.
//! 2. A unit cannot gain if the way through a short cut is too long even on an empty map.
//! 3. If many are left, a field to the short cuts and one from them tell what that way costs.

use super::errand::{Plan, Want};
use super::job::field_work;
use super::member::Member;
use super::units::Units;
use super::walls::Walls;
use crate::board::{Edit, Travel};
use crate::engine::{Engines, Estimate, Graph, POINT};
use crate::geometry::{CellSet, Direction, Pos};
use crate::hash::mix;
use crate::rules::Cost;

/// Up to so many units search again, which takes about as long as two fields would.
const FEW_UNITS: usize = 16;
/// A cell with more moves than this, by links, is taken for a short cut untested.
const MOST_MOVES: usize = 16;
/// The [work](crate::engine::Meter) of the first test for a cell, and of the second for a unit.
const CELL_WORK: usize = 16 * POINT;
const UNIT_WORK: usize = POINT / 2;

/// A unit that may gain, if a walk between these cells now costs less than it has to `spare`.
struct Candidate {
    slot: usize,
    start: usize,
    /// With no path, a unit that has several goals has chosen none.
    end: Option<usize>,
    spare: u64,
}

/// Lets those units of a `board` search again that may gain by its `edits`.
pub fn offer(
    engines: &mut Engines,
    graph: &Graph<'_>,
    walls: &Walls,
    units: &mut Units,
    board: usize,
    edits: &[Edit],
) {
    let (walker, index) = (graph.walker.limited_to(Cost::MAX), graph.index());
    let edited = Vec::from_iter(
        edits
            .iter()
            .filter(|edit| edit.may_shorten)
            .map(|edit| edit.pos),
    );
    if edited.is_empty() {
        return;
    }
    let mut changed = CellSet::default();
    changed.replace(index, edited.iter().copied());
    let short_cuts = Vec::from_iter(
        edited
            .iter()
            .flat_map(|&pos| short_cuts_at(graph, walls, &changed, pos)),
    );
    engines
        .budget
        .charge(CELL_WORK * edited.len() + UNIT_WORK * units.len());

    let cell_of = |pos| walker.board.is_passable(pos).then(|| index.cell(pos));
    let mut candidates = Vec::new();
    for slot in units.select(|member| member.board == board && member.errand.want().is_none()) {
        let Member {
            pos, order, errand, ..
        } = &units[slot];
        let Some(start) = cell_of(*pos) else { continue };
        let is_ready = errand.plan() == Plan::Ready;
        let end = errand.guide.end(index).or(errand.goal).map(cell_of);
        // A walk that begins or ends on an edited cell has no way round it.
        let has_edited_end = changed.contains(start)
            || end.flatten().is_some_and(|end| changed.contains(end))
            || !is_ready && edited.iter().any(|&pos| units.orders.includes(*order, pos));
        let spare = if is_ready {
            errand.guide.cost
        } else {
            u64::MAX
        };
        if has_edited_end && spare > 0 {
            units[slot].errand.ask(Want::Guide);
        } else if end != Some(None) {
            candidates.push(Candidate {
                slot,
                start,
                end: end.flatten(),
                spare,
            });
        }
    }
    let Some(&first) = short_cuts.first() else {
        return;
    };
    let [to, onward] = [Travel::Forward, Travel::Backward]
        .map(|travel| Estimate::new(&walker, first, &short_cuts, travel));
    candidates.retain(|unit| {
        to.at(unit.start)
            .saturating_add(unit.end.map_or(0, |end| onward.at(end)))
            < unit.spare
    });

    if candidates.len() > FEW_UNITS && 2 * field_work(&walker) <= engines.budget.work_left() {
        let seeds = Vec::from_iter(short_cuts.iter().map(|&pos| walker.seed(pos, Cost::ZERO)));
        for travel in [Travel::Backward, Travel::Forward] {
            let most = candidates.iter().map(|unit| unit.spare).fold(0, u64::max);
            let near = walker.limited_to(Cost(most).min(Cost::MAX));
            let labels = engines.field(&near, &seeds, travel).labels();
            candidates.retain_mut(|unit| {
                let [cell, _] = travel.as_walked(unit.end, Some(unit.start));
                let cost = cell.map_or(Some(0), |cell| labels.get(cell));
                unit.spare = unit.spare.saturating_sub(cost.unwrap_or(u64::MAX));
                unit.spare > 0
            });
        }
    }
    // A short cut is named by its cells or, since they may be pushed about, by the units that were held on them.
    let name = edited
        .iter()
        .fold(0, |name, &pos| match units.slot_at(pos) {
            Some(slot) => mix([name, 0, slot as u64]),
            None => mix([name, 1, index.cell(pos) as u64]),
        });
    for Candidate { slot, .. } in candidates {
        let member = &mut units[slot];
        if member.errand.plan() != Plan::Ready || member.patience.tries_short_cut(name) {
            member.errand.ask(Want::Guide);
        }
    }
}

/// Open cells, of which a walk passes one if the edit at `pos` has made it cheaper.
fn short_cuts_at(graph: &Graph<'_>, walls: &Walls, changed: &CellSet, pos: Pos) -> Vec<Pos> {
    let (board, index) = (graph.walker.board, graph.index());
    let sides = Direction::FOUR.map(|side| board.surface().step(pos, side));
    let sides = sides.into_iter().filter(|&side| board.is_passable(side));
    // The edit may have opened a diagonal between two of these.
    let is_joined = |from: Pos, to: Pos| graph.cost(index.cell(from), index.cell(to)).is_some();
    let mut cells = Vec::from_iter(sides.clone().filter(|&from| {
        graph.walker.moves.is_eight_way() && sides.clone().any(|to| is_joined(from, to))
    }));
    let is_by_wall = || board.surface().around(pos).any(|near| walls.contains(near));
    if board.is_passable(pos) && (is_by_wall() || !can_be_bypassed(graph, changed, index.cell(pos)))
    {
        cells.push(pos);
    }
    cells
}

/// Whether each way into a `cell` and out again has a *witness*: a way of one or two moves between
/// the same cells that is as cheap, and keeps out of those that have `changed`.
fn can_be_bypassed(graph: &Graph<'_>, changed: &CellSet, cell: usize) -> bool {
    let [ways_in, ways_out] = [graph.reversed(), *graph].map(|graph| {
        let mut moves = Vec::new();
        graph.each(cell, |other, cost| moves.push((other, cost)));
        moves
    });
    let has_witness = |from: usize, to: usize, most: u64| {
        let mut is_found = false;
        graph.each(from, |middle, first| {
            let rest = if middle == to {
                Some(0)
            } else {
                graph.cost(middle, to)
            };
            is_found |= !changed.contains(middle)
                && rest.is_some_and(|rest| first.saturating_add(rest) <= most);
        });
        is_found && !changed.contains(from) && !changed.contains(to)
    };
    ways_in.len().max(ways_out.len()) <= MOST_MOVES
        && ways_in.iter().all(|&(from, first)| {
            let mut onward = ways_out.iter().filter(|&&(to, _)| to != from);
            onward.all(|&(to, second)| has_witness(from, to, first.saturating_add(second)))
        })
}

//! Getting as near as possible to a target that may be out of reach.
//!
//! The open cells nearest to it are the *candidates*. If the walker can reach any of them,
//! one search for a path finds the cheapest. Only if it cannot must the search cover all that
//! the walker can reach.

use crate::answer::{Cause, Path};
use crate::board::Travel;
use crate::engine::{Engines, Walker};
use crate::geometry::{Direction, Pos, Surface};
use crate::rules::Cost;

/// Candidates are looked for this far round the target. Beyond that, looking costs as much as
/// the search that it would save.
const MOST_RADIUS: usize = 64;
/// They are looked for beyond at most this many sealed pockets, since each means looking again.
const MOST_POCKETS: usize = 8;

/// A pocket may have this many cells, and one more for each [`CELLS_PER_POCKET_CELL`] of the map.
const POCKET_CELLS: usize = 1024;
const CELLS_PER_POCKET_CELL: usize = 256;

/// The [work](crate::engine::Meter) of measuring from a cell to the target.
const CELL_WORK: u64 = 4;

#[derive(Default)]
pub struct Approach {
    candidates: Vec<Pos>,
}

impl Approach {
    /// Extends `path`, which is an open cell alone, to the cell nearest to `target` that it can
    /// reach, and of equals the cheapest. It fails only for lack of budget.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        target: Pos,
        path: &mut Path,
    ) -> Result<(), Cause> {
        let from = path.start();
        let target = walker.board.surface().wrapped(target);
        if self
            .reach_a_candidate(engines, walker, target, path)
            .is_some()
        {
            return Ok(());
        }
        let coverage = engines.spread(walker, &[walker.seed(from, Cost::ZERO)], None)?;
        let labels = coverage.labels;
        let metric = walker.metric();
        let rank = |cell| {
            let pos = labels.index().pos(cell);
            (metric.between_any(pos, target), labels.cost(cell), pos)
        };
        let closest = labels
            .cells()
            .map(rank)
            .min()
            .map_or(from, |(_, _, pos)| pos);
        coverage.trace(from, closest, path);
        let ranked = labels.cells().len();
        engines.budget.spend(CELL_WORK * ranked as u64)
    }

    /// Tries the candidates, and while they prove to be in sealed pockets, the next nearest cells.
    fn reach_a_candidate(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        target: Pos,
        path: &mut Path,
    ) -> Option<()> {
        let from = path.start();
        let index = walker.board.cell_index();
        let found = &mut self.candidates;
        found.clear();
        list_nearest(found, walker, from, target, |_| true)?;
        let mut sealed = 0;
        for _ in 0..MOST_POCKETS {
            let goals = &found[sealed..];
            if goals.is_empty() || engines.path_to_any(walker, from, goals, Some(path)).is_ok() {
                return Some(());
            }
            path.begin(from, walker.moves.tiling());
            // The earlier candidates stay in the list, so that the pocket covers theirs too.
            let moves = walker.move_table(Travel::Backward);
            let most_cells = POCKET_CELLS + index.len() / CELLS_PER_POCKET_CELL;
            let pocket =
                engines
                    .probe
                    .pocket(moves, found, [index.cell(from)].into_iter(), most_cells)?;
            sealed = found.len();
            list_nearest(found, walker, from, target, |pos| {
                !pocket.contains(index.cell(pos))
            })?;
        }
        None
    }
}

/// Adds to `found` the cells nearest to `target`, of those that are nearer than `from`, that
/// the walker may enter and that are `wanted`. Gives `None` if it looked too far.
fn list_nearest(
    found: &mut Vec<Pos>,
    walker: &Walker<'_>,
    from: Pos,
    target: Pos,
    wanted: impl Fn(Pos) -> bool,
) -> Option<()> {
    let board = walker.board;
    let metric = walker.metric();
    let earlier = found.len();
    let gap = |pos| metric.between_any(pos, target);
    let centre = board.clamp(target.x as isize, target.y as isize);
    let Some(mut least) = gap(from).checked_sub(1) else {
        return Some(());
    };
    for radius in 0..=MOST_RADIUS {
        // No cell of a square is nearer than the middle of its side.
        let middles = Direction::FOUR.map(|direction| direction.walk(ORIGIN, radius));
        if !placed(board.surface(), centre, middles.into_iter()).any(|middle| gap(middle) <= least)
        {
            return Some(());
        }
        for pos in placed(board.surface(), centre, square(radius)) {
            if board.is_passable(pos) && gap(pos) <= least && wanted(pos) && walker.may_enter(pos) {
                if gap(pos) < least {
                    found.truncate(earlier);
                }
                least = gap(pos);
                found.push(pos);
            }
        }
    }
    None
}

const ORIGIN: Pos = Pos::new(0, 0);

/// The edge of the square that lies `radius` cells round the origin.
fn square(radius: usize) -> impl Iterator<Item = Pos> {
    let sides = Direction::FOUR.into_iter().flat_map(move |along| {
        let middle = along.turn_left().walk(ORIGIN, radius);
        let corner = along.opposite().walk(middle, radius);
        (0..2 * radius).map(move |steps| along.walk(corner, steps))
    });
    sides.chain((radius == 0).then_some(ORIGIN))
}

/// The cells of the map that lie at some `offsets` from `centre`, by the short way round.
fn placed(
    surface: Surface,
    centre: Pos,
    offsets: impl Iterator<Item = Pos>,
) -> impl Iterator<Item = Pos> {
    let is_short =
        |offset: isize, len: usize, wraps: bool| !wraps || offset.unsigned_abs() <= len / 2;
    offsets
        .map(|offset| (offset.x as isize, offset.y as isize))
        .filter(move |&(dx, dy)| {
            is_short(dx, surface.width, surface.wraps_x)
                && is_short(dy, surface.height, surface.wraps_y)
        })
        .map(move |(dx, dy)| surface.wrapped(centre.offset(dx, dy)))
        .filter(move |pos| pos.x < surface.width && pos.y < surface.height)
}

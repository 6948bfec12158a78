//! Getting as near as possible to a target that may be out of reach.
//!
//! The open cells nearest to it are the *candidates*. If the walker can reach any of them,
//! one search for a path finds the cheapest. Only if it cannot must the search cover all that
//! the walker can reach.

use crate::answer::Path;
use crate::board::Board;
use crate::engine::{Engines, Walker};
use crate::geometry::{Direction, Pos};

/// Candidates are looked for this far round the target. Beyond that, looking costs as much as
/// the search that it would save.
const MOST_RADIUS: usize = 64;
/// They are looked for beyond at most this many sealed pockets, since each means looking again.
const MOST_POCKETS: usize = 8;

#[derive(Default)]
pub struct Approach {
    candidates: Vec<Pos>,
}

impl Approach {
    /// Makes `path` a cheapest walk from the open cell `from` to the cell nearest to `target`
    /// that it reaches, and of equals the cheapest.
    pub fn plan(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        target: Pos,
        path: &mut Path,
    ) {
        path.begin(from);
        if let Some(goals) = self.candidates(engines, walker, from, target)
            && (goals.is_empty() || engines.path_to_any(walker, from, goals, Some(path)).is_ok())
        {
            return;
        }
        let coverage = engines.spread(walker, from, None);
        let table = coverage.table;
        let metric = walker.metric();
        let rank = |cell| {
            let pos = table.index().pos(cell);
            (metric.between_any(pos, target), table.cost_in(cell), pos)
        };
        let closest = table
            .cells()
            .map(rank)
            .min()
            .map_or(from, |(_, _, pos)| pos);
        path.begin(from);
        coverage.trace(closest, path);
    }

    /// The candidates that are nearer to `target` than `from` is, leaving out those in sealed
    /// pockets. Gives `None` if they are too far from it to be worth looking for.
    fn candidates(
        &mut self,
        engines: &mut Engines,
        walker: &Walker<'_>,
        from: Pos,
        target: Pos,
    ) -> Option<&[Pos]> {
        let found = &mut self.candidates;
        found.clear();
        list_nearest(found, walker, from, target, |_| true)?;
        let mut sealed = 0;
        for _ in 0..MOST_POCKETS {
            if found.len() == sealed {
                break;
            }
            // The earlier candidates stay in the list, so that the pocket covers theirs too.
            let Some(pocket) = engines
                .probe
                .pocket(walker.board, walker.moves, found, &[from])
            else {
                break;
            };
            sealed = found.len();
            list_nearest(found, walker, from, target, |pos| !pocket.contains(pos))?;
        }
        Some(&found[sealed..])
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
        let middles = Direction::FOUR.map(|direction| direction.walk(centre, radius));
        if !middles
            .iter()
            .any(|&middle| board.contains(middle) && gap(middle) <= least)
        {
            return Some(());
        }
        for pos in square(board, centre, radius) {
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

/// The cells of the map on the edge of the square that lies `radius` cells around `centre`.
fn square(board: &Board, centre: Pos, radius: usize) -> impl Iterator<Item = Pos> {
    let sides = Direction::FOUR.into_iter().flat_map(move |along| {
        let middle = along.turn_left().walk(centre, radius);
        let corner = along.opposite().walk(middle, radius);
        (0..2 * radius).map(move |steps| along.walk(corner, steps))
    });
    sides
        .chain((radius == 0).then_some(centre))
        .filter(|&pos| board.contains(pos))
}

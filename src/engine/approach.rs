//! Getting as near as possible to a position that may be out of reach.
//!
//! The open cells nearest to it are the *candidates*. If the walker can reach any of them,
//! one aimed search finds the cheapest. Only if it cannot is a whole field needed.

use super::question::Question;
use super::{Engines, GoalScratch, Seed, Targets, Trip, Tuning, Verdict, Walker};
use crate::answer::{Flow, Path};
use crate::grid::{Board, Direction, Pos};

impl Engines {
    /// Makes `path` a cheapest walk from the open cell `from` to the cell nearest to `target`
    /// that it reaches, and of equals the cheapest.
    pub fn approach(
        &mut self,
        scratch: &mut GoalScratch,
        walker: &Walker<'_>,
        (from, target): (Pos, Pos),
        path: &mut Path,
    ) {
        path.begin(from);
        let mut field_is_whole = false;
        if let Some(goals) = self.candidates(&mut scratch.positions, walker, from, target) {
            if goals.is_empty() {
                return;
            }
            let trip = Trip {
                from,
                goals,
                path: Some(path),
                wants_field_on_failure: true,
            };
            let outcome = self.answer(walker, Question::Path(trip));
            if outcome.cost.is_some() {
                return;
            }
            field_is_whole = outcome.field_is_whole;
            path.begin(from);
        }
        if !field_is_whole && walker.is_symmetric() {
            self.fill(walker, &[Seed::at(walker, from)], Flow::FromSources);
        } else if !field_is_whole {
            // A spread, unlike a field, can be traced back through free moves.
            scratch.cells.reset(walker.board.cell_index());
            self.spread(
                walker,
                from,
                Targets {
                    cells: Some(&scratch.cells),
                    report: &mut |_, _| Verdict::Pass,
                },
            );
        }
        let metric = walker.metric();
        let closest = self
            .field
            .iter()
            .min_by_key(|&(pos, cost)| (metric.between_any(pos, target), cost, pos));
        self.field.trace(closest.map_or(from, |(pos, _)| pos), path);
    }

    /// The candidates that are nearer to `target` than `from` is, leaving out those in sealed
    /// pockets. Gives `None` if they are too far from it to be worth looking for.
    fn candidates<'a>(
        &mut self,
        found: &'a mut Vec<Pos>,
        walker: &Walker<'_>,
        from: Pos,
        target: Pos,
    ) -> Option<&'a [Pos]> {
        let tuning = &self.tuning;
        found.clear();
        list_nearest(found, walker, tuning, (from, target), |_| true)?;
        let mut sealed = 0;
        for _ in 0..tuning.most_pockets {
            if found.len() == sealed {
                break;
            }
            // The earlier candidates stay in the list, so that the pocket covers theirs too.
            let Some(pocket) = self
                .detours
                .pocket(walker.board, tuning, found, &[from])
                .filter(|pocket| pocket.holds(walker.moves))
            else {
                break;
            };
            sealed = found.len();
            list_nearest(found, walker, tuning, (from, target), |pos| {
                !pocket.contains(pos)
            })?;
        }
        Some(&found[sealed..])
    }
}

/// Adds to `found` the cells nearest to `target`, of those that are nearer than `from`, that
/// the walker may enter and that are `wanted`. Gives `None` if it looked too far.
fn list_nearest(
    found: &mut Vec<Pos>,
    walker: &Walker<'_>,
    tuning: &Tuning,
    (from, target): (Pos, Pos),
    wanted: impl Fn(Pos) -> bool,
) -> Option<()> {
    let (board, metric, earlier) = (walker.board, walker.metric(), found.len());
    let gap = |pos| metric.between_any(pos, target);
    let centre = Pos::new(
        target.x.min(board.width() - 1),
        target.y.min(board.height() - 1),
    );
    let Some(mut least) = gap(from).checked_sub(1) else {
        return Some(());
    };
    for radius in 0..=tuning.approach_radius {
        // No cell of a ring is nearer than the middle of its side.
        let middles = Direction::FOUR.map(|direction| direction.walk(centre, radius));
        if !middles
            .iter()
            .any(|&middle| board.contains(middle) && gap(middle) <= least)
        {
            return Some(());
        }
        for pos in ring(board, centre, radius) {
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

/// The cells of the map on the square that lies `radius` cells around `centre`.
fn ring(board: &Board, centre: Pos, radius: usize) -> impl Iterator<Item = Pos> {
    let sides = Direction::FOUR.into_iter().flat_map(move |along| {
        let corner = along
            .opposite()
            .walk(along.turn_left().walk(centre, radius), radius);
        (0..2 * radius).map(move |steps| along.walk(corner, steps))
    });
    sides
        .chain((radius == 0).then_some(centre))
        .filter(|&pos| board.contains(pos))
}

//! Four-way search by counting detours, 64 cells at a time.
//!
//! Every step either nears the goal or leaves it, so a path's length is the
//! Manhattan distance plus twice its number of steps away (Hadlock's
//! observation). The search is breadth-first in that number, its *level*. Within
//! a level, steps toward the goal are free, so a level is a flood fill, and
//! [`Levels`] does that on whole words.
//!
//! The search runs from the trip's goals back to its start, so that it can begin at
//! several goals at once, and so that it ends early if they are sealed in.

use super::Steps;
use super::bidirectional::{Bidirectional, Limits};
use super::block_flood::ALL;
use super::bounds::Bounds;
use super::level_loop::Levels;
use crate::answer::Path;
use crate::engine::estimate::LandmarkBound;
use crate::engine::question::Outcome;
use crate::engine::{GaveUp, Trip, Tuning, Walker};
use crate::grid::{Board, Direction, Pos};
use crate::rules::Cost;
use crate::scratch::fitted;

/// The scratch of the four-way searches.
#[derive(Default)]
pub struct Detours {
    pub(super) levels: Levels,
    bidirectional: Bidirectional,
    /// For the cells seen, a bit that flips from level to level. That is enough to retrace a path.
    trail: Vec<u64>,
}

impl Detours {
    pub(in crate::engine) fn travel(
        &mut self,
        walker: &Walker<'_>,
        tuning: &Tuning,
        trip: &mut Trip<'_>,
    ) -> Outcome {
        let limit = walker.longest_path().floor();
        let ends = [trip.goals, &[trip.from]];
        let bounds = walker
            .maze_landmarks()
            .map(|landmarks| ends.map(|end| LandmarkBound::new(walker, landmarks, end)));
        let steps = self.steps(walker.board, tuning, trip, limit, bounds.as_ref());
        trip.pay_for(walker, steps.map(Cost::from))
    }

    /// The fewest steps of a trip, if no more than `limit`. Its path is extended but not paid for.
    /// The `bounds` are to its goals and to its start.
    pub fn steps(
        &mut self,
        board: &Board,
        tuning: &Tuning,
        trip: &mut Trip<'_>,
        limit: u32,
        bounds: Option<&[LandmarkBound<'_>; 2]>,
    ) -> Option<u32> {
        self.steps_unless_narrow(board, tuning, trip, limit)
            .or_else(|GaveUp| self.steps_in_maze(board, tuning, trip, limit, bounds))
            .or_else(|GaveUp| self.flood(board, trip, Bounds::steps(limit)))
            .ok()?
    }

    /// As [`Detours::steps`], but it gives up where passages are too narrow for words to pay.
    fn steps_unless_narrow(
        &mut self,
        board: &Board,
        tuning: &Tuning,
        trip: &mut Trip<'_>,
        limit: u32,
    ) -> Steps {
        let (blocks, bounds) = (board.blocks(), Bounds::steps(limit));
        // A short search settles near pairs and sealed goals. Only a longer one needs to
        // know whether the start is sealed in.
        self.flood(board, trip, bounds.probing(blocks, tuning))
            .or_else(|GaveUp| {
                if self
                    .pocket(board, tuning, &[trip.from], trip.goals)
                    .is_some()
                {
                    return Ok(None);
                }
                self.flood(
                    board,
                    trip,
                    bounds.unless_narrower_than(tuning.narrow_for_path, blocks, tuning),
                )
            })
    }

    fn steps_in_maze(
        &mut self,
        board: &Board,
        tuning: &Tuning,
        trip: &mut Trip<'_>,
        limit: u32,
        bounds: Option<&[LandmarkBound<'_>; 2]>,
    ) -> Steps {
        let (blocks, start) = (board.blocks(), board.cell_index().cell(trip.from));
        let trail = fitted(
            &mut self.trail,
            blocks.words.len() * usize::from(trip.path.is_some()),
        );
        let mut search = |steps, bounds| {
            let limits = Limits {
                steps,
                front: blocks.words.len() / 8 + tuning.maze_front,
                bounds,
            };
            self.levels.lend_copies(blocks, |copies| {
                self.bidirectional
                    .steps(board, (copies, trail), trip, limits)
            })
        };
        // Landmarks prune only against a limit, so the first search guesses one.
        if let Some([to_goals, _]) = bounds {
            let least = Cost(to_goals.at(start)).floor();
            let guess = least.saturating_add(least / tuning.maze_slack_share + tuning.maze_slack);
            if let Some(steps) = search(guess.min(limit), bounds)? {
                return Ok(Some(steps));
            }
        }
        search(limit, None)
    }

    fn flood(&mut self, board: &Board, trip: &mut Trip<'_>, bounds: Bounds) -> Steps {
        let (blocks, ends) = (board.blocks(), (trip.goals, trip.from));
        let Some(path) = &mut trip.path else {
            return self.levels.run::<false>(blocks, ends, bounds, ignore).steps;
        };
        let trail = fitted(&mut self.trail, blocks.words.len());
        let flooded = self
            .levels
            .run::<false>(blocks, ends, bounds, |block, flood, steps| {
                let parity = if steps & 2 == 0 { 0 } else { ALL };
                trail[block] = trail[block] & !flood | parity & flood;
            });
        if let Ok(Some(steps)) = flooded.steps {
            retrace(board, flooded.seen, trail, steps, path);
        }
        flooded.steps
    }
}

/// Records nothing of a flood.
pub(super) fn ignore(_block: usize, _flood: u64, _steps: u32) {}

/// Extends `path`, from the cell where a search ended, back to where that began.
fn retrace(board: &Board, seen: &[u64], trail: &[u64], steps: u32, path: &mut Path) {
    let parity = |pos| board.blocks().read(trail, pos);
    let end = path.end();
    let (mut pos, mut direction) = (end, Direction::East);
    let earlier_cells = (0..steps).map(move |_| {
        // The level stays on a step toward the search's end and rises on any other,
        // so its parity tells a neighbour one step earlier from one a step later.
        let is_earlier = |next: Pos| {
            board.contains(next)
                && board.blocks().read(seen, next)
                && (parity(next) == parity(pos)) == (next.manhattan(end) > pos.manhattan(end))
        };
        while !is_earlier(pos.step(direction)) {
            direction = direction.turn_right();
        }
        pos = pos.step(direction);
        pos
    });
    path.extend(std::iter::once(end).chain(earlier_cells));
}

//! One path, by A* over jump points (Harabor and Grastien).
//!
//! On ground that is *uneven*, [rays](super::rays) also stop on each [rough](crate::board::Rough) cell, which
//! then makes the moves that [pruning](crate::engine::pruning) keeps, and its far moves. So the search steps
//! through the rough and jumps over the rest. This is Carlson and others (AAAI 2023), with no cache.
//!
//! On a prepared board, landmarks raise the keys of the jump points.

use super::JumpPoints;
use super::rays::Search;
use crate::answer::Path;
use crate::board::{LandmarkEstimate, Travel};
use crate::engine::pruning::Pruning;
use crate::engine::{Estimate, Meter, Pricing, Walker};
use crate::geometry::{Direction, Moves, Pos};
use crate::rules::{Cost, ONE};

impl JumpPoints {
    /// The length of a shortest path to any of `goals`, if that is no more than `longest`. It extends `path`
    /// by the cells, but does not pay for them. On even ground a step's length is 1, and elsewhere it is the
    /// step's cost. If it has met a length that is too great, it gives `u64::MAX` in place of none.
    ///
    /// The search runs backward, so that it can begin at several goals at once, and ends early if
    /// they are sealed in. It heads for the path's start, its *target*.
    pub fn path(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        goals: &[Pos],
        longest: Cost,
        path: Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Option<Cost> {
        let Walker { board, moves, .. } = *walker;
        let (is_even, target) = (walker.pricing == Pricing::Uniform, [from]);
        // Telling apart paths of one cost takes time, and a distance alone does not need it.
        let metric = match path {
            Some(_) if is_even => walker.metric().preferring_straight(),
            _ => walker.metric(),
        };
        let estimate =
            (!is_even).then(|| Estimate::new(walker, goals[0], &target, Travel::Backward));
        let least = |&goal: &Pos| {
            estimate
                .as_ref()
                .map_or(metric.between(goal, from), |estimate| estimate.at_pos(goal))
        };
        let least_key = goals.iter().map(least).min()?;
        let step = ONE
            * if is_even {
                1
            } else {
                u64::from(walker.prices.cheapest)
            };
        self.points.reset(board.cell_index(), least_key, step);
        // Four-way rays tell from the diagonals where a wall ends.
        let exits = board.move_table(
            if moves == Moves::Four {
                Moves::Eight
            } else {
                moves
            },
            Travel::Backward,
        );
        let lines = board.scan_lines();
        let mut search = Search {
            points: &mut self.points,
            walker,
            moves: exits,
            lines,
            rough: if is_even { lines } else { &board.rough().lines },
            pruning: Pruning::new(walker, exits.steps, walker.terrain),
            metric,
            target: from,
            target_bits: Direction::FOUR.map(|direction| lines.bit(direction, from)),
            greatest_key: metric.longest_within(longest),
            estimate,
            landmarks: walker
                .landmarks
                .filter(|_| is_even)
                .map(|landmarks| LandmarkEstimate::new(landmarks, board, &target, Travel::Forward)),
            cost_of_step: board
                .terrain()
                .map_or(1, |terrain| *terrain.cost_range().end().max(&1))
                .into(),
            least_key,
            parent: 0,
            far_enough: 0,
            lengths: [ONE, metric.diagonal],
            met_limit: false,
        };
        let Some(last) = search.run(goals, meter) else {
            return search.met_limit.then_some(Cost(u64::MAX));
        };
        if let Some(path) = path {
            self.points.retrace(last, moves, path);
        }
        Some(metric.cost(self.points.list[last].length))
    }
}

//! The scratch of every engine, and the choice among them.

use super::dijkstra::Dijkstra;
use super::first_touch::{breadth_first, terrain};
use super::jump_point::{self, JumpPoints, Queued};
use super::question::{Outcome, Question};
use super::queue::Buckets;
use super::walker::Pricing::{Arbitrary, Terrain, Uniform};
use super::{Detours, GaveUp, Seed, Tuning, Walker};
use crate::answer::{Field, Flow};
use crate::grid::{CellSet, Moves};
use crate::rules::Cost;

pub struct Engines {
    /// What the last field or spread reached.
    pub field: Field,
    pub tuning: Tuning,
    pub(super) detours: Detours,
    jump_points: JumpPoints,
    dijkstra: Dijkstra,
    /// The goals of a trip, for the engines that spread.
    goals: CellSet,
    point_queue: Buckets<Queued>,
    cell_queue: Buckets<u32>,
}

impl Engines {
    pub fn new(tuning: Tuning) -> Engines {
        Engines {
            field: Field::empty(),
            tuning,
            detours: Detours::default(),
            jump_points: JumpPoints::default(),
            dijkstra: Dijkstra::default(),
            goals: CellSet::default(),
            point_queue: Buckets::default(),
            cell_queue: Buckets::default(),
        }
    }

    /// Puts a question to the engine that serves it best.
    ///
    /// | Moves cost | A path | A field | A spread to targets |
    /// |---|---|---|---|
    /// | the same, four-way | detours | detours for one source and no limit, or else as below | breadth-first |
    /// | the same, eight-way | jump points | rays, or among clutter breadth-first | breadth-first |
    /// | the same, octile | jump points | rays | Dijkstra |
    /// | by terrain | A* if it aims well, or else first touch | first touch | first touch |
    /// | by terrain, octile | A* | Dijkstra | Dijkstra |
    /// | by a closure, or some are free | A* | Dijkstra | Dijkstra |
    ///
    /// Dijkstra's search, which is A* when it has a goal and something to aim by, serves any rules.
    /// It also takes over when another engine gives up: with narrow labels if it can, and else
    /// with wide ones, which never give up.
    pub(super) fn answer(&mut self, walker: &Walker<'_>, mut question: Question<'_>) -> Outcome {
        let Engines {
            field,
            tuning,
            detours,
            jump_points,
            dijkstra,
            goals,
            point_queue,
            cell_queue,
        } = self;
        let is_four_way = walker.moves == Moves::Four;
        let are_whole =
            !walker.is_octile && question.seeds().iter().all(|seed| seed.cost.is_whole());
        let start_at_zero = question
            .seeds()
            .last()
            .is_none_or(|seed| seed.cost == Cost::ZERO);
        let table = field.rewrite(
            question.flow(),
            !(walker.pricing == Uniform && start_at_zero),
        );

        let attempt = match (walker.pricing, &mut question) {
            (Uniform, Question::Path(trip)) if is_four_way => {
                Ok(detours.travel(walker, tuning, trip))
            }
            (Uniform, Question::Path(trip)) => {
                Ok(jump_points.travel(point_queue, detours, walker, tuning, trip))
            }
            (Terrain | Arbitrary, Question::Path(trip))
                if trip.is_hopeless(detours, walker, tuning) =>
            {
                Ok(Outcome::default())
            }
            (Terrain, Question::Path(trip)) if are_whole && !walker.aims_well() => trip
                .by_spreading(table, goals, walker, |table, seeds, targets| {
                    terrain::spread(
                        table,
                        cell_queue,
                        walker,
                        tuning,
                        (seeds, Flow::FromSources),
                        Some(targets),
                    )
                }),

            (Uniform, Question::Spread { from, targets }) if are_whole => {
                breadth_first::spread(table, walker, tuning, &[*from], Some(targets))
            }
            (Terrain, Question::Spread { from, targets }) if are_whole => terrain::spread(
                table,
                cell_queue,
                walker,
                tuning,
                (&[*from], Flow::FromSources),
                Some(targets),
            ),

            (
                Uniform,
                &mut Question::Field {
                    seeds: seeds @ &[Seed { cell, .. }],
                    ..
                },
            ) if is_four_way && start_at_zero && walker.limit.is_none() => detours
                .field(table, walker, tuning, cell)
                .or_else(|GaveUp| breadth_first::spread(table, walker, tuning, seeds, None)),
            (Uniform, Question::Field { seeds, .. })
                if jump_point::field::serves(walker, tuning, are_whole) =>
            {
                Ok(jump_point::field::spread(
                    table,
                    point_queue,
                    walker,
                    tuning,
                    seeds,
                ))
            }
            (Uniform, Question::Field { seeds, .. }) if are_whole && start_at_zero => {
                breadth_first::spread(table, walker, tuning, seeds, None)
            }
            (Uniform | Terrain, Question::Field { seeds, flow }) if are_whole => {
                terrain::spread(table, cell_queue, walker, tuning, (seeds, *flow), None)
            }

            (
                Uniform | Terrain | Arbitrary,
                Question::Path(_) | Question::Spread { .. } | Question::Field { .. },
            ) => Err(GaveUp),
        };
        attempt
            .or_else(
                |GaveUp| match are_whole && walker.dearest < tuning.dearest_narrow_cell {
                    true => dijkstra.answer::<u32>(
                        (table, cell_queue, goals),
                        walker,
                        tuning,
                        &mut question,
                    ),
                    false => Err(GaveUp),
                },
            )
            .or_else(|GaveUp| {
                dijkstra.answer::<u64>((table, cell_queue, goals), walker, tuning, &mut question)
            })
            .unwrap_or_default()
    }
}

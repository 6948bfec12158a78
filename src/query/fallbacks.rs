//! The random trials again, with thresholds moved so that small maps take every fallback.

#[path = "../../tests/support/mod.rs"]
mod support;

use support::trials::trials_with;
use support::{checks, dungeon};

use super::Searcher;
use crate::engine::Tuning;
use crate::grid::{Board, Moves, Pos};
use crate::plan::{Locks, PlanError};

/// Every engine gives up as soon as it can, and every board counts as a cluttered maze.
const IMPATIENT: Tuning = Tuning {
    small_map_blocks: 0,
    least_probe_blocks: 1,
    patience_share: usize::MAX,
    least_patience: 1,
    narrow_for_path: 65,
    narrow_for_field: 65,
    maze_front: 3,
    maze_slack: 0,
    points_before_probe: 1,
    cells_per_corner: usize::MAX,
    ray_reach: 1,
    greatest_narrow_cost: 20,
    most_aimed_goals: 3,
    most_aimed_searches: 1,
    approach_radius: 1,
    most_pockets: 1,
    aimed_detour_factor: 1,
    aimed_detour_steps: 0,
    winding_factor: 0,
    crowded_points: 0,
    ..Tuning::STANDARD
};

/// The first fallback of each engine runs to its end.
const STEADY: Tuning = Tuning {
    maze_front: 1 << 20,
    greatest_narrow_cost: Tuning::STANDARD.greatest_narrow_cost,
    least_probe_blocks: 3,
    ..IMPATIENT
};

/// Rays and aimed searches are used wherever they can be.
const BOLD: Tuning = Tuning {
    cells_per_corner: 0,
    ray_reach: 3,
    most_aimed_searches: 99,
    aimed_detour_factor: 99,
    ..Tuning::STANDARD
};

#[test]
fn every_fallback_is_exact() {
    let checks = [
        checks::paths,
        checks::approach,
        checks::nearest,
        checks::fields,
        checks::seeded_fields,
    ];
    for (seed, tuning) in (0..).zip([IMPATIENT, STEADY, BOLD]) {
        let prepare = |board: &mut Board, rules| board.prepare_tuned(&rules, tuning);
        trials_with(
            &mut Searcher::tuned(tuning),
            prepare,
            (seed, 4000, [&[2, 5, 9, 17, 26, 40]; 2]),
            |searcher, board, spec, rng| {
                rng.pick(&checks)(searcher, board, spec, rng);
            },
        );
    }
}

#[test]
fn each_search_for_keys_is_exact_alone() {
    let graph_alone = Tuning {
        rival_shares: [0, 0],
        ..Tuning::STANDARD
    };
    let cells_after_a_refusal = Tuning {
        most_key_work: 0,
        free_searches: 0,
        ..graph_alone
    };
    for (seed, tuning) in (0..).zip([graph_alone, cells_after_a_refusal, IMPATIENT]) {
        trials_with(
            &mut Searcher::tuned(tuning),
            |_, _| {},
            (seed, 2400, [&[1, 3, 4, 6, 9]; 2]),
            |searcher, board, spec, rng| {
                rng.pick(&[dungeon::unlock, dungeon::collect_keys])(searcher, board, spec, rng);
            },
        );
    }
}

#[test]
fn each_limit_of_a_puzzle_has_its_own_error() {
    let (board, mut locks) = (Board::from_fn(20, 20, |_| true), Locks::new());
    (0..8).for_each(|kind| locks.add_key(Pos::new(2 * kind + 1, kind * kind % 20), kind as u32));
    let solve = |most_key_states, most_key_work| {
        let mut searcher = Searcher::tuned(Tuning {
            most_key_states,
            most_key_work,
            ..Tuning::STANDARD
        });
        searcher
            .collect_keys(&board, Moves::Four, &locks, Pos::new(0, 0))
            .map(|walk| walk.legs().len())
    };
    assert_eq!(solve(1000, 1 << 30), Ok(8));
    assert_eq!(solve(1000, 100), Err(PlanError::TooMuchWork));
    assert_eq!(solve(100, 1 << 30), Err(PlanError::TooManyStates));
}

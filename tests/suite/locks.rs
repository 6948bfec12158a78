//! Keys and doors.

use gridwalk::{Board, Cause, Grid, Locks, Moves, Path, PlanError, Pos, Rules, Searcher};

use crate::support::reference::Spec;
use crate::support::{dungeon, trials::trials};
use crate::{at, heap};

const SIDES: [usize; 5] = [1, 3, 4, 6, 9];

#[test]
fn unlock_finds_the_best_exit() {
    trials(30, 4000, &SIDES, dungeon::unlock);
}

#[test]
fn collect_keys_takes_every_kind_most_cheaply() {
    trials(31, 4000, &SIDES, dungeon::collect_keys);
}

#[test]
fn thousands_of_doors_are_no_refusal() {
    let (board, mut locks, mut searcher) = (
        Board::from_fn(100, 100, |_| true),
        Locks::new(),
        Searcher::new(),
    );
    locks.add_key(at(1, 0), 0);
    (0..2500).for_each(|door| locks.add_door(at(door % 50 * 2 + 1, door / 50 * 2 + 1), 0));
    assert_eq!(
        searcher
            .unlock(&board, Moves::Four, &locks, at(0, 0), &[at(99, 99)])
            .map(Path::steps),
        Ok(198)
    );
    locks.add_key(at(99, 99), 1);
    assert_eq!(
        searcher
            .collect_keys(&board, Moves::Four, &locks, at(0, 0))
            .map(Path::steps),
        Ok(198)
    );
}

/// Capitals are doors, small letters their keys, `@` the start and `>` an exit.
fn escape(rows: &str, limit: Option<u32>) -> Result<usize, PlanError> {
    let (grid, mut locks) = (
        Grid::with_walls(&rows.replace('/', "\n"), "#").unwrap(),
        Locks::new(),
    );
    for (pos, kind) in grid
        .iter()
        .filter_map(|(pos, glyph)| Some((pos, glyph.symbol().to_digit(36)?)))
    {
        if grid[pos].symbol().is_uppercase() {
            locks.add_door(pos, kind)
        } else {
            locks.add_key(pos, kind)
        }
    }
    let rules = Spec {
        limit,
        ..Spec::plain(Moves::Four)
    }
    .rules_without_costs();
    Searcher::new()
        .unlock(
            &grid,
            rules,
            &locks,
            grid.find('@').unwrap(),
            &grid.find_all('>'),
        )
        .map(Path::steps)
}

#[test]
fn a_detour_round_a_door_is_not_lost() {
    assert_eq!(escape("a....@A>/#####...", None), Ok(4));
    assert_eq!(escape("a@A>/#.#./#...", None), Ok(4));
    assert_eq!(escape("@AaB>", None), Err(PlanError::NoExit(Cause::NoPath)));
    assert_eq!(escape("a@A.", None), Err(PlanError::NoExitGiven));
    assert_eq!(
        escape("a@A>", Some(3)),
        Err(PlanError::NoExit(Cause::OverLimit))
    );
}

#[test]
fn a_failed_collection_says_why() {
    let (board, mut locks, mut searcher) = (
        Board::from_fn(5, 1, |_| true),
        Locks::new(),
        Searcher::new(),
    );
    locks.add_key(at(0, 0), 7);
    locks.add_key(at(4, 0), 9);
    let error = searcher.collect_keys(&board, Rules::new(Moves::Four).limit(5), &locks, at(2, 0));
    assert_eq!(error, Err(PlanError::NoWalk(Cause::OverLimit)));
    locks.add_door(at(3, 0), 9);
    let error = searcher
        .collect_keys(&board, Moves::Four, &locks, at(2, 0))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot get from the start to any key of kind 9: no path joins them"
    );
}

#[test]
fn thirty_two_kinds_are_exact_and_one_more_is_refused() {
    // The keys alternate between the two ends of a corridor, each behind the door of the one before.
    let (board, mut locks) = (Board::from_fn(101, 1, |_| true), Locks::new());
    let place = |kind: u32, depth: usize| {
        at(
            if kind.is_multiple_of(2) {
                50 - depth
            } else {
                50 + depth
            },
            0,
        )
    };
    for kind in 0..32 {
        locks.add_key(place(kind, kind as usize + 2), kind);
        locks.add_door(place(kind + 1, kind as usize + 2), kind);
    }
    let mut searcher = Searcher::new();
    let walk = searcher
        .collect_keys(&board, Moves::Four, &locks, at(50, 0))
        .unwrap();
    assert_eq!(
        (walk.steps(), walk.legs().len()),
        (2 * (2..=33).sum::<usize>() - 33, 32)
    );
    locks.add_key(at(0, 0), 32);
    assert_eq!(
        searcher.collect_keys(&board, Moves::Four, &locks, at(50, 0)),
        Err(PlanError::TooManyKinds(33))
    );
}

#[test]
fn a_hopeless_search_stops_at_a_limit_in_bounded_memory() {
    // Every key is needed and all are equally far apart, so every set of them looks as good as any other.
    let (board, mut locks) = (Board::from_fn(40, 2, |_| true), Locks::new());
    let rules = Rules::new(Moves::Four)
        .costs(|from: Pos, to: Pos| (from.y + to.y < 2).then_some(to.y as u32));
    for kind in 0..32 {
        locks.add_key(at(kind as usize, 1), kind);
        locks.add_door(at(39, 0), kind);
    }
    let usage = heap::measure(|| {
        let error = Searcher::new()
            .unlock(&board, rules, &locks, at(0, 0), &[at(39, 0)])
            .unwrap_err();
        assert!(
            matches!(error, PlanError::TooManyStates | PlanError::TooMuchWork),
            "{error}"
        );
    });
    assert!(usage.peak < 512 << 20, "{usage:?}");
}

#[test]
fn a_key_or_exit_that_no_one_can_stand_on_is_named() {
    let (grid, mut locks, mut searcher) = (crate::map(".#."), Locks::new(), Searcher::new());
    let mut escape = |exits: &[Pos]| {
        searcher
            .unlock(&grid, Moves::Four, &Locks::new(), at(0, 0), exits)
            .err()
    };
    assert_eq!(
        escape(&[at(1, 0), at(0, 2)]),
        Some(PlanError::NoExit(Cause::Blocked(at(1, 0))))
    );
    assert_eq!(
        escape(&[at(1, 0), at(2, 0)]),
        Some(PlanError::NoExit(Cause::NoPath))
    );
    locks.add_key(at(0, 2), 5);
    let error = searcher
        .collect_keys(&grid, Moves::Four, &locks, at(0, 0))
        .unwrap_err();
    assert_eq!(
        error,
        PlanError::NoKey {
            kind: 5,
            cause: Cause::OffMap(at(0, 2))
        }
    );
}

#[test]
fn a_key_that_is_lost_by_leaving_the_start_is_blamed() {
    // Key 1 lies behind door 0. Key 0 lies the other way, and the start's own door never opens.
    let mut locks = Locks::new();
    locks.add_key(at(0, 0), 1);
    locks.add_door(at(1, 0), 0);
    locks.add_door(at(2, 0), 9);
    locks.add_key(at(3, 0), 0);
    let row = Board::from_fn(4, 1, |_| true);
    let mut searcher = Searcher::new();
    let walk = searcher.collect_keys(&row, Moves::Four, &locks, at(2, 0));
    let cause = Cause::NoPath;
    assert_eq!(walk, Err(PlanError::NoKey { kind: 1, cause }));
}

#[test]
fn no_walker_slips_between_locked_doors() {
    let (board, mut locks) = (Board::from_fn(2, 2, |_| true), Locks::new());
    locks.add_door(at(1, 0), 0);
    locks.add_door(at(0, 1), 0);
    let steps = |locks: &Locks, moves: Moves| {
        let mut searcher = Searcher::new();
        let walk = searcher.unlock(&board, moves, locks, at(0, 0), &[at(1, 1)]);
        walk.map(Path::steps)
    };
    for moves in [Moves::Eight, Moves::EightCutCorners] {
        assert_eq!(steps(&locks, moves), Err(PlanError::NoExit(Cause::NoPath)));
    }
    assert_eq!(steps(&locks, Moves::EightSqueeze), Ok(1));
    locks.add_key(at(0, 0), 0);
    assert_eq!(steps(&locks, Moves::Eight), Ok(1));
}

#[test]
fn the_key_to_blame_past_a_ledge_does_not_depend_on_spare_doors() {
    let mut board = Board::from_fn(17, 1, |_| true);
    board.set_step(at(0, 0), at(1, 0), false);
    let failure = |last_door| {
        let mut locks = Locks::new();
        locks.add_key(at(0, 0), 0);
        locks.add_key(at(3, 0), 1);
        (2..=last_door)
            .filter(|&x| x != 3)
            .for_each(|x| locks.add_door(at(x, 0), 0));
        Searcher::new()
            .collect_keys(&board, Moves::Four, &locks, at(1, 0))
            .err()
    };
    assert_eq!(failure(2), Some(PlanError::NoWalk(Cause::NoPath)));
    assert_eq!(failure(16), failure(2));
}

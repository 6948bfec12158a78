//! Every query under every kind of rule, against the reference.

use std::collections::BTreeSet;

use gridwalk::{Board, Moves, Pos, Regions, Searcher};

use crate::at;
use crate::support::reference::{self, ALL_MOVES, SQUARE_MOVES, Spec, around};
use crate::support::trials::{any_pos, trials, trials_of_shape};
use crate::support::{checks, rng::Rng};

const SIDES: [usize; 9] = [1, 2, 3, 5, 8, 9, 12, 17, 66];
/// Sides on both sides of a word, and of a scan's window.
const LARGE_SIDES: [usize; 9] = [1, 57, 63, 64, 65, 113, 128, 129, 190];

#[test]
fn distances_and_paths_are_shortest() {
    trials(10, 4000, &SIDES, checks::paths);
}

#[test]
fn approach_ends_nearest_and_then_cheapest() {
    trials(12, 3000, &SIDES, checks::approach);
}

#[test]
fn nearest_reaches_the_first_of_the_cheapest_goals() {
    trials(13, 3000, &SIDES, checks::nearest);
}

#[test]
fn fields_hold_every_cost_and_every_best_step() {
    trials(14, 2000, &SIDES, checks::fields);
}

#[test]
fn seeds_start_at_their_own_costs() {
    trials(15, 2000, &SIDES, checks::seeded_fields);
}

/// Asks one query of a random kind, with a limit to suit a large map.
fn any_query(searcher: &mut Searcher, board: &Board, spec: Spec, rng: &mut Rng) {
    let check = rng.pick::<fn(&mut Searcher, &Board, Spec, &mut Rng)>(&[
        checks::paths,
        checks::approach,
        checks::nearest,
        checks::fields,
        checks::seeded_fields,
    ]);
    // Half of these trials are for the engines that need every move to cost the same.
    let costs = spec.costs.filter(|_| rng.percent(50));
    check(
        searcher,
        board,
        Spec {
            costs,
            limit: spec.limit.map(|limit| limit * 8),
            ..spec
        },
        rng,
    );
}

#[test]
fn every_query_is_exact_on_large_maps() {
    trials(11, 400, &LARGE_SIDES, any_query);
}

#[test]
fn every_query_is_exact_on_thin_maps() {
    for seed in 0..12 {
        let (long, short) = (700 + 37 * seed, 1 + seed % 4);
        let sides = if seed % 2 == 0 {
            [long, short]
        } else {
            [short, long]
        };
        trials_of_shape(seed as u64, 16, &sides[..1], &sides[1..], any_query);
    }
}

#[test]
fn of_the_cheapest_paths_one_with_the_fewest_diagonals_is_given() {
    trials(18, 800, &SIDES, |searcher, board, _, rng| {
        let spec = Spec::plain(rng.pick(&SQUARE_MOVES));
        let (from, to) = (rng.pos(board), rng.pos(board));
        let board = Board::from_fn(board.width(), board.height(), |pos| board.is_passable(pos));
        // A diagonal weighs a very little more than a straight step.
        let weigh = |from: Pos, to| {
            Some((
                to,
                spec.step(&board, from, to)? + from.manhattan(to) as u128 - 1,
            ))
        };
        let best = reference::dijkstra([(from, 0)], u128::MAX, |pos| {
            around(pos).filter_map(|to| weigh(pos, to)).collect()
        });
        if let Ok(path) = searcher.path(&board, spec.moves, from, to) {
            let diagonals = path
                .positions()
                .windows(2)
                .filter(|step| step[0].manhattan(step[1]) == 2);
            assert_eq!(diagonals.count() as u128, best[&to].0 % reference::ONE);
        }
    });
}

#[test]
fn line_of_sight_touches_no_wall() {
    trials(19, 800, &SIDES, |_, board, _, rng| {
        for _ in 0..20 {
            let a = any_pos(board, rng);
            let b = if rng.percent(20) {
                any_pos(board, rng)
            } else {
                a.offset(rng.below(13) as isize - 6, rng.below(13) as isize - 6)
            };
            let expected = reference::is_clear(board, a, b);
            assert_eq!(
                (board.is_clear(a, b), board.is_clear(b, a)),
                (expected, expected),
                "{a} to {b} on\n{board}"
            );
        }
    });
}

#[test]
fn neighbours_and_edges_are_the_open_cells_that_qualify() {
    trials(20, 400, &SIDES, |_, board, spec, rng| {
        let (pos, spec) = (any_pos(board, rng), Spec::plain(spec.moves));
        if board.is_passable(pos) {
            let expected = around(pos).filter(|&next| spec.step(board, pos, next).is_some());
            assert_eq!(
                BTreeSet::from_iter(board.neighbours(pos, spec.moves)),
                expected.collect()
            );
        }
        let cells = (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| at(x, y)));
        let edge = cells
            .filter(|&pos| board.is_passable(pos) && around(pos).any(|next| !board.contains(next)));
        assert_eq!(board.edge(), Vec::from_iter(edge));
    });
}

#[test]
fn approach_finds_the_edge_of_a_thick_wall_or_a_sealed_room() {
    let centre = at(100, 100);
    for (inner, outer) in [(0, 50), (3, 5), (40, 42)] {
        let board = Board::from_fn(200, 200, |pos| {
            !(inner..outer).contains(&pos.x.abs_diff(100).max(pos.y.abs_diff(100)))
        });
        let end = Searcher::new()
            .approach(&board, Moves::Four, at(0, 100), centre)
            .unwrap()
            .end();
        assert_eq!(end, at(100 - outer, 100));
    }
}

#[test]
fn regions_are_what_a_flood_fill_finds() {
    trials(
        16,
        160,
        &[1, 2, 7, 63, 64, 65, 128, 129],
        |_, board, _, rng| {
            let moves = rng.pick(&ALL_MOVES);
            let (regions, mut seen, mut count) = (Regions::new(board, moves), BTreeSet::new(), 0);
            for pos in (0..=board.height()).flat_map(|y| (0..=board.width()).map(move |x| at(x, y)))
            {
                assert_eq!(regions.connected(pos, pos), board.is_passable(pos));
                if board.is_passable(pos) && !seen.contains(&pos) {
                    let area = Spec::plain(moves).field(board, &[pos], false);
                    assert!(
                        area.keys().all(|&cell| regions.get(cell) == Some(count)
                            && regions.connected(pos, cell))
                    );
                    assert!(
                        seen.first()
                            .is_none_or(|&other| !regions.connected(pos, other))
                    );
                    assert_eq!(regions.size(count), area.len());
                    seen.extend(area.into_keys());
                    count += 1;
                }
            }
            assert_eq!(regions.count(), count);
        },
    );
}

#[test]
fn a_unit_fits_where_all_its_cells_are_open() {
    trials(17, 400, &SIDES, |_, board, spec, rng| {
        let (width, height) = (1 + rng.below(4), 1 + rng.below(4));
        let dearest = |pos: Pos| {
            let mut costs =
                (0..width * height).map(|i| board.cost(at(pos.x + i % width, pos.y + i / width)));
            costs.try_fold(0, |dearest, cost| Some(cost?.max(dearest)))
        };
        let expected = match spec.terrain {
            true => Board::from_costs(board.width(), board.height(), dearest),
            false => Board::from_fn(board.width(), board.height(), |pos| dearest(pos).is_some()),
        };
        assert_eq!(board.for_unit(width, height), expected);
        assert_eq!(board.for_unit(0, 0), *board);
        assert!(!board.for_unit(usize::MAX, 1).to_string().contains('.'));
    });
}

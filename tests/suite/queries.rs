//! Every query under every kind of rule, against the reference.

use std::collections::BTreeSet;

use gridwalk::{Board, Moves, Pos, Regions, Searcher, bfs_distance, bfs_path};

use crate::at;
use crate::support::reference::{self, ALL_MOVES, SQUARE_MOVES, Spec, around};
use crate::support::trials::{any_pos, trials, trials_of_shape};
use crate::support::{checks, lines, rng::Rng, world::World};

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
fn any_query(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let check = rng.pick::<fn(&mut Searcher, &World, Spec, &mut Rng)>(&[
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
        let board = World::from(Board::from_fn(board.width(), board.height(), |pos| {
            board.is_passable(pos)
        }));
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
            let expected = lines::is_clear(board, Moves::Eight, a, b);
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
            let mut expected = Vec::new();
            for (next, _) in spec.moves(board, pos, false) {
                expected.extend((!expected.contains(&next)).then_some(next));
            }
            assert_eq!(
                Vec::from_iter(board.neighbours(pos, spec.moves)),
                expected,
                "{pos} on\n{board}"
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
                    let both_ways = |pos| {
                        [false, true]
                            .map(|backward| Spec::plain(moves).moves(board, pos, backward))
                            .concat()
                    };
                    let area = reference::dijkstra([(pos, 0)], u128::MAX, both_ways);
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
fn a_unit_fits_where_all_its_cells_do_and_steps_where_they_all_may() {
    trials(17, 800, &SIDES[..8], |_, board, spec, rng| {
        let (width, height) = (1 + rng.below(4), 1 + rng.below(4));
        let covered = |pos: Pos| {
            Vec::from_iter((0..width * height).map(|i| at(pos.x + i % width, pos.y + i / width)))
        };
        let dearest = |pos: Pos| {
            let cells = covered(pos);
            let is_split = |&cell: &Pos| {
                around(cell).any(|next| cells.contains(&next) && board.has_thin_wall(cell, next))
            };
            let fits =
                width <= board.width() && height <= board.height() && !cells.iter().any(is_split);
            let mut costs = cells.iter().map(|&cell| board.cost(board.wrapped(cell)));
            costs
                .try_fold(0, |dearest, cost| Some(cost?.max(dearest)))
                .filter(|_| fits)
        };
        let mut expected = World::from(Board::from_costs(board.width(), board.height(), dearest));
        expected.links = board.links.clone();
        expected.wrap = board.wrap;
        let cells = Vec::from_iter(
            (0..board.width() * board.height()).map(|i| at(i % board.width(), i / board.width())),
        );
        for &pos in &cells {
            for (way, next) in around(pos).enumerate() {
                let is_barred =
                    |&cell: &Pos| board.is_forbidden(cell, around(cell).nth(way).unwrap());
                expected.forbidden.extend(
                    covered(pos)
                        .iter()
                        .any(is_barred)
                        .then_some((pos, board.wrapped(next))),
                );
            }
        }
        let unit = board.for_unit(width, height);
        for pos in cells {
            assert_eq!(
                unit.cost(pos),
                expected.cost(pos),
                "{pos}, {width}×{height} on\n{board}"
            );
            let moves = Spec::plain(spec.moves).moves(&expected, pos, false);
            let neighbours = unit
                .neighbours(pos, spec.moves)
                .filter(|_| unit.is_passable(pos));
            assert_eq!(
                BTreeSet::from_iter(neighbours),
                moves.iter().map(|next| next.0).collect()
            );
        }
        assert_eq!(board.for_unit(0, 0), board.board);
        assert!(!board.for_unit(usize::MAX, 1).to_string().contains('.'));
    });
}

#[test]
fn beside_is_where_a_step_would_enter_the_opened_cells() {
    trials(23, 1200, &SIDES[..6], |_, board, spec, rng| {
        let cells = Vec::from_iter((0..rng.below(8)).map(|_| rng.pos(board)));
        let mut opened = board.clone();
        opened.links.clear();
        cells.iter().for_each(|&pos| opened.board.set(pos, true));
        let ways_in = cells
            .iter()
            .flat_map(|&pos| Spec::plain(spec.moves).moves(&opened, pos, true));
        let expected =
            BTreeSet::from_iter(ways_in.map(|way| way.0).filter(|pos| !cells.contains(pos)));
        assert_eq!(
            board.beside(&cells, spec.moves),
            Vec::from_iter(expected),
            "{cells:?} on\n{board}"
        );
    });
}

#[test]
fn bfs_counts_every_move_as_one_step() {
    trials(24, 1200, &SIDES, |_, board, _, rng| {
        let mut unit_costs = board.clone();
        unit_costs.links.values_mut().for_each(|cost| *cost = 1);
        let spec = Spec::plain(Moves::Four);
        let (from, to) = (any_pos(board, rng), any_pos(board, rng));
        let total = spec
            .field(&unit_costs, &[from], false)
            .get(&to)
            .map(|best| best.0);
        assert_eq!(
            bfs_distance(board, from, to).map(|steps| u128::from(steps) << 32),
            total
        );
        assert_eq!(bfs_path(board, from, to).is_some(), total.is_some());
        if let Some(path) = bfs_path(board, from, to) {
            spec.replay(&unit_costs, &path, total.unwrap());
        }
    });
}

#[test]
fn a_closure_is_asked_only_about_moves_that_the_board_allows() {
    trials(25, 800, &SIDES, |searcher, board, spec, rng| {
        let rules = spec.rules_without_costs().straight().costs(|from, to| {
            assert!(
                board.is_passable(from)
                    && board.neighbours(from, spec.moves).any(|next| next == to),
                "{from} to {to} on\n{board}"
            );
            spec.toll(from, to)
        });
        let (from, to) = (any_pos(board, rng), any_pos(board, rng));
        let cost = searcher
            .path(board, rules, from, to)
            .map(|path| path.cost());
        assert_eq!(searcher.field_to(board, rules, &[to]).get(from), cost.ok());
    });
}

//! Every query under every kind of rule, against the reference.

use std::collections::BTreeSet;

use gridwalk::{Board, Cause, Field, Moves, Pos, Regions, Searcher};

use crate::at;
use crate::reference::{self, ALL_MOVES, Spec, around, same, with_rules};
use crate::support::{maps, rng::Rng};

/// Runs `check` on random maps and rules, with one searcher throughout and edits between queries.
pub fn trials(
    seed: u64,
    count: usize,
    sides: &[usize],
    mut check: impl FnMut(&mut Searcher, &Board, Spec, &mut Rng),
) {
    let (mut rng, mut searcher) = (Rng(seed), Searcher::new());
    for _ in 0..count / 8 {
        let (width, height) = (rng.pick(sides), rng.pick(sides));
        let mut board = match rng.pick(&[Some(0), Some(3), Some(15), Some(25), Some(40), None]) {
            Some(wall_percent) => maps::scattered(width, height, wall_percent, &mut rng),
            None => maps::maze(width, height, &mut rng),
        };
        for _ in 0..8 {
            check(&mut searcher, &board, Spec::random(&mut rng), &mut rng);
            for _ in 0..3 {
                board.set(rng.pos(&board), rng.percent(60));
            }
        }
    }
}

/// Mostly an open cell, sometimes a wall, and now and then off the map.
pub fn any_pos(board: &Board, rng: &mut Rng) -> Pos {
    let (first, second) = (rng.pos(board), rng.pos(board));
    match rng.below(50) {
        0 => at(board.width(), first.y),
        1 => at(first.x, usize::MAX),
        2 => at(usize::MAX, board.height() + 3),
        _ if board.is_passable(first) => first,
        _ => second,
    }
}

pub fn some_positions(board: &Board, most: usize, rng: &mut Rng) -> Vec<Pos> {
    (0..rng.below(most + 1))
        .map(|_| any_pos(board, rng))
        .collect()
}

const SIDES: [usize; 9] = [1, 2, 3, 5, 8, 9, 12, 17, 66];

fn check_paths(searcher: &mut Searcher, board: &Board, spec: Spec, rng: &mut Rng) {
    let from = any_pos(board, rng);
    let expected = spec.field(board, &[from], false);
    for _ in 0..8 {
        let to = any_pos(board, rng);
        let distance = with_rules!(spec, |rules| searcher.distance(board, rules, from, to));
        let path = with_rules!(spec, |rules| searcher.path(board, rules, from, to));
        assert_eq!(
            distance,
            path.map(|path| path.cost()),
            "{spec:?} on\n{board}"
        );
        assert_eq!(
            path,
            with_rules!(spec, |rules| Searcher::new()
                .path(board, rules, from, to)
                .cloned())
            .as_ref()
            .map_err(|error| *error)
        );
        match (path, expected.get(&to)) {
            (Ok(path), Some(&(total, _))) => {
                assert_eq!((path.start(), path.end(), path.legs().len()), (from, to, 1));
                spec.replay(board, path, total);
            }
            (Err(error), None) => check_cause(board, spec, from, to, error.cause),
            (path, total) => panic!("{from} to {to}: {path:?} for {total:?}, {spec:?} on\n{board}"),
        }
    }
}

fn check_cause(board: &Board, spec: Spec, from: Pos, to: Pos, cause: Cause) {
    let moves = |pos| {
        around(pos)
            .filter(|&next| spec.step(board, pos, next).is_some())
            .map(|next| (next, 0))
            .collect()
    };
    let expected = match [from, to].into_iter().find(|&pos| !board.is_passable(pos)) {
        Some(pos) if pos.x < board.width() && pos.y < board.height() => Cause::Blocked(pos),
        Some(pos) => Cause::OffMap(pos),
        None if spec.limit.is_some() || reference::dijkstra([from], 0, moves).contains_key(&to) => {
            Cause::OverLimit
        }
        // Totals that overflow may end a search before it knows that there is no path at all.
        None if cause == Cause::OverLimit
            && (spec.min_cost > 2
                || spec
                    .costs
                    .is_some_and(|costs| costs.1.contains(&Some(u32::MAX)))) =>
        {
            return;
        }
        None => Cause::NoPath,
    };
    assert_eq!(cause, expected, "{from} to {to}, {spec:?} on\n{board}");
}

#[test]
fn distances_and_paths_are_shortest() {
    trials(10, 3000, &SIDES, check_paths);
}

#[test]
fn the_word_parallel_engines_are_exact_across_many_words() {
    trials(
        11,
        240,
        &[1, 57, 63, 64, 65, 113, 128, 129, 190],
        |searcher, board, spec, rng| {
            let moves = rng.pick(&[Moves::Four, Moves::Eight]);
            let limit = spec.limit.map(|limit| limit * 40);
            check_paths(
                searcher,
                board,
                Spec {
                    octile: spec.octile,
                    limit,
                    ..Spec::plain(moves)
                },
                rng,
            );
        },
    );
}

#[test]
fn approach_ends_nearest_and_then_cheapest() {
    trials(12, 3000, &SIDES, |searcher, board, spec, rng| {
        let from = any_pos(board, rng);
        let to = if rng.percent(50) {
            any_pos(board, rng)
        } else {
            rng.pos(board)
        };
        let reachable = spec.field(board, &[from], false);
        let best = reachable
            .iter()
            .map(|(&pos, &(total, _))| (spec.gap(pos, to), total))
            .min();
        let path = with_rules!(spec, |rules| searcher.approach(board, rules, from, to));
        assert_eq!(
            path.map(|path| (path.start(), spec.gap(path.end(), to)))
                .ok(),
            best.map(|(gap, _)| (from, gap))
        );
        if let (Ok(path), Some((_, total))) = (path, best) {
            spec.replay(board, path, total);
        }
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
fn nearest_reaches_a_cheapest_goal() {
    trials(13, 2000, &SIDES, |searcher, board, spec, rng| {
        let (from, goals) = (any_pos(board, rng), some_positions(board, 5, rng));
        let reachable = spec.field(board, &[from], false);
        let best = goals.iter().filter_map(|goal| reachable.get(goal)).min();
        let path = with_rules!(spec, |rules| searcher.nearest(board, rules, from, &goals));
        assert_eq!(path.is_some(), best.is_some());
        if let (Some(path), Some(&(total, _))) = (path, best) {
            assert!(path.start() == from && goals.contains(&path.end()));
            spec.replay(board, path, total);
        }
    });
}

fn check_field(
    field: &Field,
    board: &Board,
    spec: Spec,
    sources: &[Pos],
    backward: bool,
    rng: &mut Rng,
) {
    let expected = spec.field(board, sources, backward);
    assert_eq!(field.iter().len(), expected.len(), "{spec:?} on\n{board}");
    assert_eq!(
        field.iter().map(|(pos, _)| pos).collect::<BTreeSet<_>>(),
        expected.keys().copied().collect()
    );
    for (pos, cost) in field.iter() {
        let (total, steps) = expected[&pos];
        assert!(
            same(cost, total) && field.get(pos) == Some(cost),
            "{pos}, {spec:?} on\n{board}"
        );
        let is_next = |next: &Pos| {
            let step = if backward {
                spec.step(board, pos, *next)
            } else {
                spec.step(board, *next, pos)
            };
            step.zip(expected.get(next))
                .is_some_and(|(step, &there)| there.0 + step == total && there < (total, steps))
        };
        assert_eq!(
            field.next_steps(pos).collect::<BTreeSet<_>>(),
            around(pos).filter(is_next).collect(),
            "{pos}, {spec:?} on\n{board}"
        );
        assert_eq!(
            field.next_step(pos).map(|next| expected[&next].1),
            steps.checked_sub(1)
        );
    }
    for pos in some_positions(board, 8, rng) {
        let Some(&(total, steps)) = expected.get(&pos) else {
            assert_eq!(
                (field.get(pos), field.next_step(pos), field.path(pos)),
                (None, None, None)
            );
            continue;
        };
        let path = field.path(pos).unwrap();
        let (near, far) = if backward {
            (path.start(), path.end())
        } else {
            (path.end(), path.start())
        };
        assert!(near == pos && sources.contains(&far) && path.steps() == steps);
        spec.replay(board, &path, total);
    }
}

#[test]
fn fields_hold_every_cost_and_every_best_step() {
    trials(14, 2000, &SIDES, |searcher, board, spec, rng| {
        let sources = some_positions(board, 3, rng);
        let from = with_rules!(spec, |rules| searcher.field_from(board, rules, &sources)).clone();
        let to = with_rules!(spec, |rules| searcher.field_to(board, rules, &sources));
        check_field(&from, board, spec, &sources, false, rng);
        check_field(to, board, spec, &sources, true, rng);
    });
}

#[test]
fn whole_four_way_fields_are_exact_across_many_words() {
    trials(
        15,
        64,
        &[1, 63, 64, 65, 129, 190],
        |searcher, board, _, rng| {
            let sources = [any_pos(board, rng)];
            let field = searcher.field_from(board, Moves::Four, &sources);
            let field = if rng.percent(50) {
                field
            } else {
                &field.clone()
            };
            check_field(field, board, Spec::plain(Moves::Four), &sources, false, rng);
        },
    );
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
    trials(17, 400, &SIDES, |_, board, _, rng| {
        let (width, height) = (1 + rng.below(4), 1 + rng.below(4));
        let fits = |pos: Pos| {
            (0..width * height).all(|i| board.is_passable(at(pos.x + i % width, pos.y + i / width)))
        };
        assert_eq!(
            board.for_unit(width, height),
            Board::from_fn(board.width(), board.height(), fits)
        );
        assert_eq!(board.for_unit(0, 0), *board);
        assert!(!board.for_unit(usize::MAX, 1).to_string().contains('.'));
    });
}

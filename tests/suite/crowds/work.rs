//! The work and the memory that a tick takes, and ticks under a budget.

use super::*;
use crate::heap;

fn tick(board: &Board, crowd: &mut Crowd) -> u64 {
    units(|searcher| _ = searcher.advance(board, crowd))
}

/// The work of so many ticks, before each of which some `orders` are given.
fn work_of(
    ticks: usize,
    board: &Board,
    crowd: &mut Crowd,
    mut orders: impl FnMut(usize, &mut Crowd),
) -> u64 {
    let mut one = |number| {
        orders(number, crowd);
        tick(board, crowd)
    };
    (0..ticks).map(&mut one).sum()
}

/// Rooms, and 200 units that have set off across them.
fn march(rng: &mut Rng) -> (Board, Crowd) {
    let board = maps::with_costs(&maps::rooms(192, 16, rng), &maps::patches(192, 192, rng));
    let starts = BTreeSet::from_iter((0..200).map(|_| rng.open_pos(&board)));
    let trips = Vec::from_iter(
        starts
            .into_iter()
            .map(|start| (start, rng.open_pos(&board))),
    );
    let mut crowd = crowd_of(FOUR, &trips);
    work_of(3, &board, &mut crowd, |_, _| {});
    (board, crowd)
}

#[test]
fn an_edit_takes_work_for_what_it_changes() {
    let (mut board, mut crowd) = march(&mut Rng(370));
    let plain = tick(&board, &mut crowd.clone());
    (100..103).for_each(|x| (100..103).for_each(|y| board.set(at(x, y), false)));
    tick(&board, &mut crowd);
    board.set(at(101, 100), true);
    assert!(tick(&board, &mut crowd) < 2 * plain);

    let trips = crowd.iter().map(|(unit, pos)| (pos, crowd.goals(unit)[0]));
    let all_searches = tick(&board, &mut crowd_of(FOUR, &Vec::from_iter(trips)));
    board.set(at(96, 90), true);
    let with_door = tick(&board, &mut crowd);
    assert!(
        with_door < all_searches / 3,
        "{with_door} and {all_searches}"
    );
}

#[test]
fn a_short_cut_is_taken_by_all_that_gain() {
    let mut board = Board::from_fn(41, 60, |Pos { x, y }| x != 20 || y == 59);
    let mut crowd = crowd_of(
        FOUR,
        &Vec::from_iter((0..30).map(|y| (at(0, 2 * y), at(40, 2 * y)))),
    );
    tick(&board, &mut crowd);
    board.set(at(20, 0), true);
    tick(&board, &mut crowd);
    for (unit, pos) in crowd.iter() {
        let least = gridwalk::bfs_distance(&board, pos, crowd.goals(unit)[0]);
        assert_eq!(Some(crowd.route(unit).count() as u32 - 1), least);
    }
}

#[test]
fn waiting_at_a_guard_takes_no_more_work_than_walking() {
    let board = Board::from_fn(120, 41, |Pos { x, y }| x != 40 || y == 20);
    for is_shared in [true, false] {
        let start = |number: usize| at(10 + number % 10, 10 + number / 10);
        let goal = |number| {
            if is_shared {
                at(100, 20)
            } else {
                start(number).offset(90, 0)
            }
        };
        let mut crowd = crowd_of(
            FOUR,
            &Vec::from_iter((0..200).map(|number| (start(number), goal(number)))),
        );
        let walking = work_of(200, &board, &mut crowd.clone(), |_, _| {});
        guard(&mut crowd, at(40, 20));
        let waiting = work_of(200, &board, &mut crowd, |_, _| {});
        assert!(waiting < 2 * walking, "{waiting} and {walking}");
        assert_eq!(tick(&board, &mut crowd), 0);
    }
}

#[test]
fn chasers_search_only_now_and_then() {
    let board = patches(200);
    let trips = Vec::from_iter((0..20).map(|number| (at(0, 8 * number), at(180, 8 * number))));
    let mut crowd = crowd_of(FOUR, &trips);
    let (searches, chasers) = (tick(&board, &mut crowd), all_units(&crowd));
    let chase = work_of(30, &board, &mut crowd, |number, crowd| {
        for (&unit, (_, goal)) in chasers.iter().zip(&trips) {
            crowd.send(unit, at(goal.x + number.div_ceil(2), goal.y + 1 + number));
        }
    });
    assert!(chase < 2 * searches, "{chase} and {searches}");
    // Once the goals stand still, no unit goes far out of its way.
    let world = World::from(board);
    let mut anew = crowd_of(
        FOUR,
        &Vec::from_iter(crowd.iter().map(|(unit, pos)| (pos, crowd.goals(unit)[0]))),
    );
    let [mended, best] = [&mut crowd, &mut anew]
        .map(|crowd| four_way().arrivals(&[&world], crowd).iter().sum::<usize>());
    assert!(10 * mended < 11 * best, "{mended} and {best}");
}

#[test]
fn units_with_the_same_cells_share_a_search_and_a_list() {
    let board = patches(200);
    let field = units(|searcher| _ = searcher.field_to(&board, OCTILE, &[at(190, 100)]));
    let block = Vec::from_iter((0..10_000).map(|cell| at(150 + cell % 50, cell / 50)));
    let with_outpost = [&block[..], &[at(70, 100)]].concat();
    for (cells, fields) in [
        (&block[5040..5041], 2),
        (&block[5010..5026], 3),
        (&block, 25),
        (&with_outpost, 40),
    ] {
        let (mut crowd, mut work) = (Crowd::new(OCTILE), 0);
        let army = Vec::from_iter(
            (0..500).filter_map(|number| crowd.add(at(number % 5 * 10, number / 5 * 2))),
        );
        let usage = heap::measure(|| army.iter().for_each(|&unit| crowd.send_to_any(unit, cells)));
        assert!(usage.peak <= 4 * size_of_val(cells) + 2000, "{usage:?}");
        work += tick(&board, &mut crowd);
        // Besides the fields, each step of each guide takes two points.
        assert!(work < fields * field + 500 * 450, "{work} and {field}");
        while !Searcher::new().advance(&board, &mut crowd) {}
        assert!(have_all(&crowd, Status::Arrived));
    }
}

#[test]
fn a_list_that_nobody_is_sent_to_is_freed() {
    let (board, mut crowd, mut searcher) = (open(100, 100), Crowd::new(FOUR), Searcher::new());
    let usage = heap::measure(|| {
        for first in 0..200 {
            let cells =
                Vec::from_iter((first..first + 1000).map(|cell| at(cell % 100, 50 + cell / 100)));
            let unit = crowd
                .unit_at(at(0, 0))
                .or_else(|| crowd.add(at(0, 0)))
                .unwrap();
            crowd.hold(unit, true);
            crowd.send_to_any(unit, &cells);
            searcher.advance(&board, &mut crowd);
            if first % 2 == 0 {
                crowd.remove(unit);
            }
        }
    });
    assert!(usage.peak < 400_000, "{usage:?}");
}

#[test]
fn the_searches_of_a_tick_keep_to_what_its_moves_leave_of_the_budget() {
    // How many get a path in each tick, of 100 that are sent to one cell while so many others march.
    let served = |marchers: usize| {
        let (board, mut searcher) = (patches(200), Searcher::new());
        let trips = (0..marchers).map(|y| {
            (
                at(20 + y / 100 * 3, y % 100 * 2),
                at(190 + y / 100, y % 100 * 2),
            )
        });
        let mut crowd = crowd_of(FOUR, &Vec::from_iter(trips));
        work_of(2, &board, &mut crowd, |_, _| {});
        let group = Vec::from_iter((0..100).filter_map(|y| crowd.add(at(0, y))));
        group
            .iter()
            .for_each(|&unit| crowd.send(unit, at(199, 199)));
        let counts = Vec::from_iter((0..80).map(|_| {
            searcher.set_budget(Some(4000));
            searcher.advance(&board, &mut crowd);
            group
                .iter()
                .filter(|&&unit| crowd.route(unit).next().is_some())
                .count()
        }));
        assert_eq!(counts[79], 100);
        counts
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .fold(0, usize::max)
    };
    let [alone, beside_march] = [0, 400].map(served);
    assert!(
        alone <= 7 && 3 * beside_march <= 2 * alone,
        "{alone} and {beside_march}"
    );
}

#[test]
fn a_long_search_is_finished_though_a_door_is_busy_or_the_goal_moves() {
    for (count, is_chase) in [(1, false), (1, true), (30, false), (30, true)] {
        let trips = Vec::from_iter((0..count).map(|y| (at(0, y), at(90, 90))));
        let (mut board, mut crowd) = (patches(100), crowd_of(FOUR, &trips));
        let units = all_units(&crowd);
        arrives_within(
            400,
            &mut board,
            &mut crowd,
            |tick, board, crowd, searcher| {
                searcher.set_budget(Some(1000));
                if is_chase {
                    units
                        .iter()
                        .for_each(|&unit| crowd.send(unit, at(90, 90 + tick % 3)));
                } else {
                    board.set(at(89, 90), tick % 2 == 0);
                }
            },
        );
        assert!(
            places(&crowd)
                .iter()
                .all(|pos| pos.manhattan(at(90, 90)) < 12),
            "{is_chase}: {crowd:?}"
        );
    }
}

#[test]
fn every_unit_gets_its_path_on_the_least_budget() {
    let world = World::from(patches(24));
    for budget in [0, 1, 200] {
        let trips = (0..23).map(|y| (at(0, y), if y < 17 { at(23, 20) } else { at(12, y) }));
        let (mut crowd, mut searcher) = (crowd_of(FOUR, &Vec::from_iter(trips)), Searcher::new());
        // One unit's goal keeps changing, which must not hold up the rest.
        let restless = crowd.add(at(0, 23)).unwrap();
        let has_arrived = (0..20_000).any(|tick| {
            crowd.send(restless, at(23, tick % 2));
            searcher.set_budget(Some(budget));
            searcher.advance(&world, &mut crowd);
            crowd
                .iter()
                .all(|(unit, _)| unit == restless || crowd.status(unit) == Some(Status::Arrived))
        });
        assert!(has_arrived, "{budget}: {crowd:?}");
    }
}

#[test]
fn a_crowd_keeps_a_few_bytes_a_cell() {
    let (board, mut searcher) = (patches(300), Searcher::new());
    let trips = Vec::from_iter((0..50).map(|y| (at(0, y), at(299, 299 - y))));
    let mut run = || {
        let mut crowd = crowd_of(FOUR, &trips);
        while !searcher.advance(&board, &mut crowd) {}
    };
    run();
    let usage = heap::measure(run);
    assert!(usage.peak < 4 * 300 * 300, "{usage:?}");
}

#[test]
fn a_unit_that_waits_for_a_path_does_not_walk_away_from_its_new_goal() {
    let (board, mut searcher) = (patches(200), Searcher::new());
    let mut crowd = crowd_of(FOUR, &[(at(150, 100), at(199, 100))]);
    searcher.advance(&board, &mut crowd);
    let before = places(&crowd);
    crowd.send(all_units(&crowd)[0], at(0, 0));
    searcher.set_budget(Some(100));
    searcher.advance(&board, &mut crowd);
    assert_eq!(places(&crowd), before);
}

#[test]
fn a_short_cut_that_opens_during_a_long_search_is_taken() {
    let mut board = Board::from_costs(60, 60, |Pos { x, y }| {
        (x != 30 || y == 59).then_some(2 + (x + y) as u32 % 2)
    });
    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(32, 0))]);
    let has_arrived = arrives_within(100, &mut board, &mut crowd, |tick, board, _, searcher| {
        searcher.set_budget(Some(200));
        board.set(at(30, 0), tick >= 4);
    });
    assert!(has_arrived, "{crowd:?}");
}

#[test]
fn a_short_order_does_not_wait_for_every_long_search() {
    let board = Board::from_costs(128, 128, |Pos { x, y }| {
        (x != 64 || y < 4).then_some(1 + (x * y % 4) as u32)
    });
    let trips = Vec::from_iter((0..32).map(|number| (at(0, 4 * number), at(127, 4 * number))));
    let (mut crowd, mut searcher) = (crowd_of(OCTILE, &trips), Searcher::new());
    let runner = crowd.add(at(30, 101)).unwrap();
    for tick in 0..20 {
        searcher.set_budget(Some(2000));
        searcher.advance(&board, &mut crowd);
        if tick == 0 {
            crowd.send(runner, at(32, 101));
        }
    }
    assert!(has_arrived(&crowd, runner));
}

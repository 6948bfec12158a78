//! Units that are held, and those that they are in the way of.

use super::gathering::check_gathered;
use super::*;

#[test]
fn others_wait_a_few_steps_for_a_held_unit_and_then_go_round() {
    // The way round, by the door at the bottom, is 2 × `depth` steps longer.
    for depth in [3, 20, 400] {
        let doors = World::from(Board::from_fn(9, depth + 1, |Pos { x, y }| {
            x != 4 || y % depth == 0
        }));
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(8, 0))]);
        let held = guard(&mut crowd, at(4, 0));
        let mut brief = crowd.clone();
        assert_eq!(four_way().run(&doors, &mut crowd), 8 + 2 * depth + 3);
        assert!(have_all(&crowd, Status::Arrived));

        // It turns back if the door is free again.
        (0..7).for_each(|_| _ = four_way().advance(&mut Searcher::new(), &doors, &mut brief));
        brief.remove(held);
        assert_eq!(four_way().run(&doors, &mut brief), 6);
    }
}

#[test]
fn a_unit_that_is_shut_out_says_so_soon_and_sets_off_when_a_way_opens() {
    for idle in [&[][..], &[at(1, 0), at(2, 0)]] {
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(7, 0))]);
        let (held, row) = (guard(&mut crowd, at(3, 0)), open(8, 1));
        let idle = Vec::from_iter(idle.iter().filter_map(|&pos| crowd.add(pos)));
        let mut searcher = Searcher::new();
        assert!((0..20).any(|_| four_way().advance(&mut searcher, &row, &mut crowd)));
        assert_eq!(crowd.status(all_units(&crowd)[0]), Some(Status::Stuck));
        assert_eq!(units(|searcher| _ = searcher.advance(&row, &mut crowd)), 0);
        let (picture, start) = (Picture::new(&row).crowd(&crowd), places(&crowd)[0].x);
        assert_eq!(
            picture.to_string(),
            if idle.is_empty() {
                "..!@...."
            } else {
                "!@@@...."
            }
        );
        assert_eq!(picture.svg().matches("<circle").count(), crowd.len());
        idle.into_iter().for_each(|unit| crowd.remove(unit));
        crowd.remove(held);
        assert_eq!(four_way().run(&row, &mut crowd), 7 - start);
    }
}

#[test]
fn a_unit_arrives_beside_a_held_one_on_its_goal_wherever_that_was_sent() {
    for its_goal in [at(4, 0), at(0, 0)] {
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(4, 0))]);
        let (walker, held) = (all_units(&crowd)[0], guard(&mut crowd, at(4, 0)));
        crowd.send(held, its_goal);
        assert!((0..8).any(|_| four_way().advance(&mut Searcher::new(), &open(5, 1), &mut crowd)));
        assert!(has_arrived(&crowd, walker) && places(&crowd)[0] == at(3, 0));
        crowd.remove(held);
        four_way().run(&open(5, 1), &mut crowd);
        assert_eq!(places(&crowd), [at(4, 0)]);
    }
}

#[test]
fn neither_new_orders_nor_far_edits_keep_a_unit_behind_a_held_one() {
    // A wall of held units is too long to step round at once.
    for length in [1, 15] {
        for is_chaser in [true, false] {
            let mut yard = World::from(Board::from_costs(30, 21, |_| Some(1)));
            let mut crowd = crowd_of(FOUR, &[(at(0, 10), at(29, 10))]);
            let walker = all_units(&crowd)[0];
            (0..length).for_each(|y| _ = guard(&mut crowd, at(5, 10 - length / 2 + y)));
            for tick in 0..10 + length {
                if is_chaser {
                    crowd.send(walker, at(28 + tick % 2, 10));
                } else {
                    (0..21).for_each(|y| yard.board.set_cost(at(25, y), Some(1 + tick as u32 % 2)));
                }
                four_way().advance(&mut Searcher::new(), &yard, &mut crowd);
            }
            assert!(places(&crowd)[0].x > 5, "{length}, {is_chaser}: {crowd:?}");
        }
    }
    let mut crowd = crowd_of(FOUR, &[(at(0, 1), at(6, 1))]);
    guard(&mut crowd, at(2, 1));
    for tick in 0..6 {
        crowd.send(all_units(&crowd)[0], at(5 + tick % 2, 1));
        four_way().advance(&mut Searcher::new(), &open(7, 3), &mut crowd);
    }
    assert!(places(&crowd)[0].x > 2);
}

#[test]
fn no_path_is_true_on_the_least_budget() {
    let mut ledge = world("..../##../....");
    ledge.set_step(at(2, 1), at(2, 0), false);
    let mut crowd = crowd_of(FOUR, &[(at(2, 0), at(3, 2)), (at(0, 0), at(3, 1))]);
    [at(2, 2), at(3, 0)]
        .into_iter()
        .for_each(|pos| _ = guard(&mut crowd, pos));
    let mut searcher = Searcher::new();
    for _ in 0..100 {
        searcher.set_budget(Some(0));
        four_way().advance(&mut searcher, &ledge, &mut crowd);
        four_way().check_reports(&[&ledge], &crowd);
    }
    assert!(have_all(&crowd, Status::Arrived), "{crowd:?}");
}

#[test]
fn sixty_cross_a_bridge_and_gather_round_a_held_enemy() {
    let river = World::from(Board::from_fn(100, 41, |Pos { x, y }| {
        !(30..=33).contains(&x) || y == 20
    }));
    for is_held in [false, true] {
        let enemy = at(60, 20);
        let mut crowd = crowd_of(
            OCTILE,
            &Vec::from_iter((0..60).map(|number| (at(15 + number % 10, 15 + number / 10), enemy))),
        );
        guard(&mut crowd, enemy);
        let has_gathered = arrives_within(
            160,
            &mut river.board.clone(),
            &mut crowd,
            |_, _, crowd, _| {
                if is_held {
                    hold_arrivals(crowd);
                }
            },
        );
        let is_near = |pos: &Pos| pos.x.abs_diff(enemy.x).max(pos.y.abs_diff(enemy.y)) <= 5;
        assert!(
            has_gathered && places(&crowd).iter().all(is_near),
            "{}",
            Picture::new(&river).crowd(&crowd)
        );
    }
}

#[test]
fn a_held_unit_that_its_gathering_has_left_behind_has_not_arrived() {
    let mut crowd = crowd_of(FOUR, &Vec::from_iter((0..4).map(|x| (at(x, 0), at(8, 0)))));
    four_way().run(&open(9, 1), &mut crowd);
    let last = crowd.unit_at(at(5, 0)).unwrap();
    crowd.hold(last, true);
    (6..8).for_each(|x| crowd.remove(crowd.unit_at(at(x, 0)).unwrap()));
    four_way().run(&open(9, 1), &mut crowd);
    assert_eq!(crowd.status(last), Some(Status::Walking));
}

#[test]
fn a_unit_takes_another_stockpile_if_a_guard_bars_its_own() {
    let mut crowd = Crowd::new(FOUR);
    let worker = crowd.add(at(6, 0)).unwrap();
    crowd.send_to_any(worker, &[at(0, 0), at(19, 0)]);
    guard(&mut crowd, at(3, 0));
    assert!(four_way().run(&open(20, 1), &mut crowd) <= 20);
    assert_eq!(places(&crowd)[0], at(19, 0));
}

#[test]
fn a_detour_is_taken_though_the_unit_is_slow_a_door_is_busy_or_the_way_is_dear() {
    for hindrance in ["even ticks", "odd ticks", "door", "dear"] {
        let mut board =
            Board::from_costs(21, 3, |pos| (pos.y != 1 || pos.x % 20 == 0).then_some(1));
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(20, 0)), (at(10, 0), at(10, 0))]);
        let (cart, guard) = (all_units(&crowd)[0], all_units(&crowd)[1]);
        crowd.hold(guard, true);
        let has_arrived =
            arrives_within(
                150,
                &mut board,
                &mut crowd,
                |tick, board, crowd, _| match hindrance {
                    "even ticks" => crowd.hold(cart, tick % 2 == 0),
                    "odd ticks" => crowd.hold(cart, tick % 2 == 1),
                    "door" => board.set(at(10, 1), tick % 2 == 0),
                    _ => board.set_cost(at(10, 2), Some(1_000_000_000)),
                },
            );
        assert!(has_arrived, "{hindrance}: {crowd:?}");
    }
}

#[test]
fn attackers_that_are_held_as_they_come_surround_their_enemy() {
    let enemy = at(12, 6);
    let trips = (0..8).map(|number| (at(number % 2, 4 + number / 2), enemy));
    let mut crowd = crowd_of(
        Moves::Eight.into(),
        &Vec::from_iter(trips.chain([(enemy, enemy)])),
    );
    let is_near = |pos: Pos| pos.x.abs_diff(enemy.x).max(pos.y.abs_diff(enemy.y)) <= 1;
    let (board, mut searcher) = (open(20, 13), Searcher::new());
    for _ in 0..40 {
        for (unit, pos) in Vec::from_iter(crowd.iter()) {
            crowd.hold(unit, is_near(pos));
        }
        searcher.advance(&board, &mut crowd);
    }
    let near = places(&crowd)
        .into_iter()
        .filter(|&pos| is_near(pos) && pos != enemy);
    assert!(
        near.count() == 8 && searcher.advance(&board, &mut crowd),
        "{crowd:?}"
    );
}

#[test]
fn units_that_held_ones_shut_out_rest_nearby_until_those_are_let_go() {
    for count in [9, 100] {
        let (mut world, goal) = (open(40, 21), at(28, 10));
        let trips = (0..count).map(|number| (at(number % 5, number / 5), goal));
        let mut crowd = crowd_of(FOUR, &Vec::from_iter(trips));
        let units = all_units(&crowd);
        let has_arrived = arrives_within(120, &mut world.board, &mut crowd, |_, _, crowd, _| {
            hold_arrivals(crowd);
        });
        assert!(has_arrived, "{}", Picture::new(&world).crowd(&crowd));
        units.iter().for_each(|&unit| crowd.hold(unit, false));
        check_gathered(&four_way(), &world, &mut crowd, goal);
    }
}

#[test]
fn attackers_go_round_a_guard_to_an_enemy_that_has_become_a_wall() {
    let doors = world("...#......./.........../...#......./...#......./...........");
    let (enemy, mut crowd) = (at(9, 1), Crowd::new(FOUR));
    guard(&mut crowd, enemy);
    guard(&mut crowd, at(3, 1));
    // One that comes from the east waits for it, and so makes a wall of it.
    let scout = crowd.add(at(10, 1)).unwrap();
    crowd.send(scout, at(7, 1));
    [at(9, 0), at(9, 2), at(10, 2)]
        .into_iter()
        .for_each(|pos| _ = guard(&mut crowd, pos));
    four_way().run(&doors, &mut crowd);
    let attacker = crowd.add(at(0, 1)).unwrap();
    crowd.send(attacker, enemy);
    assert!(four_way().run(&doors, &mut crowd) <= 22);
    assert_eq!(crowd.unit_at(at(8, 1)), Some(attacker));
}

#[test]
fn a_unit_that_is_shut_out_takes_a_way_that_is_dug_round_the_guard() {
    let mut bend = world("..#/#..");
    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(2, 1))]);
    guard(&mut crowd, at(1, 1));
    four_way().run(&bend, &mut crowd);
    bend.board.set(at(2, 0), true);
    assert_eq!(four_way().run(&bend, &mut crowd), 2);
}

#[test]
fn a_unit_that_is_shut_out_walks_up_to_the_guard_of_its_next_goal() {
    let mut crowd = crowd_of(FOUR, &[(at(4, 0), at(0, 0))]);
    [2, 12]
        .into_iter()
        .for_each(|x| _ = guard(&mut crowd, at(x, 0)));
    for (goal, end) in [(14, 11), (0, 3), (14, 11)] {
        crowd.send(all_units(&crowd)[0], at(goal, 0));
        four_way().run(&open(15, 1), &mut crowd);
        assert_eq!(places(&crowd)[0], at(end, 0));
    }
}

#[test]
fn a_bed_that_a_sleeper_bars_goes_to_a_unit_that_can_reach_it() {
    for start in [10, 2] {
        let (beds, row) = ([at(1, 0), at(5, 0), at(6, 0)], open(11, 1));
        let mut crowd = Crowd::new(FOUR);
        let sleeper = guard(&mut crowd, beds[0]);
        let [shut_in, late] = [0, start].map(|x| crowd.add(at(x, 0)).unwrap());
        for unit in [sleeper, shut_in, late] {
            crowd.send_to_any(unit, &beds);
            assert!(four_way().run(&row, &mut crowd) <= 10);
        }
        assert!(beds.contains(&crowd.position(late).unwrap()), "{crowd:?}");
        crowd.remove(sleeper);
        four_way().run(&row, &mut crowd);
        assert!(places(&crowd).iter().all(|pos| beds.contains(pos)));
    }
}

#[test]
fn units_that_a_sleeper_bars_from_several_beds_rest_beside_it() {
    for count in 1..=3 {
        let (beds, row) = ([at(4, 0), at(5, 0), at(6, 0)], open(7, 1));
        let mut crowd = Crowd::new(FOUR);
        guard(&mut crowd, beds[0]);
        (0..count).for_each(|x| _ = crowd.add(at(x, 0)));
        all_units(&crowd)
            .into_iter()
            .for_each(|unit| crowd.send_to_any(unit, &beds));
        assert!(four_way().run(&row, &mut crowd) <= 15, "{crowd:?}");
        assert!(have_all(&crowd, Status::Arrived), "{crowd:?}");
        assert!(places(&crowd).iter().all(|pos| pos.x + count >= 4));
        assert_eq!(units(|searcher| _ = searcher.advance(&row, &mut crowd)), 0);
    }
}

#[test]
fn a_way_that_opens_and_shuts_does_not_keep_a_unit_walking_to_and_fro() {
    for (shut, period, is_guard) in [
        (3, 6, false),
        (6, 12, false),
        (10, 11, true),
        (6, 7, true),
        (5, 6, true),
    ] {
        let mut ring = world(".........../.#########./.#########./.#########./...........");
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(10, 0))]);
        let worker = is_guard.then(|| guard(&mut crowd, at(5, 0)));
        let walker = all_units(&crowd)[0];
        let mut searcher = Searcher::new();
        let arrives = (0..60).any(|tick| {
            let is_shut = tick % period >= period - shut;
            match worker {
                Some(worker) => crowd.hold(worker, is_shut),
                None => ring.board.set(at(8, 0), !is_shut),
            }
            searcher.advance(&ring, &mut crowd);
            has_arrived(&crowd, walker)
        });
        assert!(arrives, "{shut} of {period}: {crowd:?}");
    }
}

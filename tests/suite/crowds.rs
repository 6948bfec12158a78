//! Crowds: every tick is safe, and they arrive.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gridwalk::{Board, Crowd, Moves, Picture, Pos, Rules, Searcher, Status, Unit};

use crate::flow::{TOLLS, edit, patches, rules_of, units};
use crate::support::reference::{ALL_MOVES, Spec, same};
use crate::support::ticks::{TickRules, crowd_of, have_all};
use crate::support::trials::{any_pos, cases, trials};
use crate::support::world::{Kinds, World};
use crate::support::{maps, rng::Rng};
use crate::{at, heap, map};

const FOUR: Rules = Rules::new(Moves::Four);

fn four_way() -> TickRules {
    TickRules::new(Spec::plain(Moves::Four))
}

fn world(rows: &str) -> World {
    map(rows).board().clone().into()
}

fn open(width: usize, height: usize) -> World {
    Board::from_fn(width, height, |_| true).into()
}

fn places(crowd: &Crowd) -> Vec<Pos> {
    crowd.iter().map(|(_, pos)| pos).collect()
}

fn all_units(crowd: &Crowd) -> Vec<Unit> {
    crowd.iter().map(|(unit, _)| unit).collect()
}

fn with_plain_function(spec: Spec) -> Spec {
    Spec {
        costs: spec.costs.and(TOLLS),
        ..spec
    }
}

#[test]
fn every_tick_is_safe_whatever_happens_between_ticks() {
    trials(
        330,
        1000,
        &[1, 2, 3, 5, 8, 13],
        |searcher, world, spec, rng| {
            let mut rules = TickRules::new(with_plain_function(spec));
            let (mut world, kinds) = (world.clone(), Kinds::random(rng));
            let mut crowd = Crowd::new(rules_of(rules.spec));
            let (mut goals, mut ever) = (BTreeMap::new(), BTreeSet::new());
            let meeting = any_pos(&world, rng);
            for tick in 0..40 {
                let orders = if tick == 0 {
                    1 + world.width() * world.height() / rng.pick(&[1, 2, 6])
                } else {
                    rng.below(3)
                };
                for _ in 0..orders {
                    let pos = any_pos(&world, rng);
                    let is_free = crowd.unit_at(pos).is_none();
                    let added = (tick == 0 || rng.percent(20)).then(|| crowd.add(pos));
                    assert!(added.is_none_or(|added| added.is_some() == is_free));
                    if let Some(unit) = added.flatten() {
                        assert!(ever.insert(unit));
                        goals.insert(unit, pos);
                    }
                    let Some(&unit) = ever.iter().nth(rng.below(ever.len() + 1)) else {
                        continue;
                    };
                    match rng.below(12) {
                        0 => {
                            crowd.remove(unit);
                            goals.remove(&unit);
                        }
                        1 | 2 => {
                            let is_held = rules.held.insert(unit) || !rules.held.remove(&unit);
                            crowd.hold(unit, is_held);
                        }
                        order => {
                            let goal = if order < 6 {
                                meeting
                            } else {
                                any_pos(&world, rng)
                            };
                            crowd.send(unit, goal);
                            goals.entry(unit).and_modify(|known| *known = goal);
                        }
                    }
                }
                if rng.percent(30) {
                    edit(&mut world, rules.spec, kinds, rng);
                }
                rules.may_swap ^= rng.percent(3);
                crowd.set_swaps(rules.may_swap);
                let budget = rng.pick(&[None, None, Some(0), Some(30)]);
                let (mut twin, mut other_searcher) = (crowd.clone(), Searcher::new());
                [&mut *searcher, &mut other_searcher]
                    .into_iter()
                    .for_each(|searcher| searcher.set_budget(budget));
                rules.advance(searcher, &world, &mut crowd);
                other_searcher.advance(&world, &mut twin);
                assert_eq!(format!("{crowd:?}"), format!("{twin:?}"));
                assert!(all_units(&crowd).iter().eq(goals.keys()));
                // A unit that says that it has no path has none. One with a goal of its own rests on it.
                for (unit, pos) in crowd
                    .iter()
                    .filter(|_| tick % 8 == 7 && spec.limit.is_none())
                {
                    let goal = goals[&unit];
                    let is_shared = goals.values().filter(|&&other| other == goal).count() > 1;
                    match crowd.status(unit).unwrap() {
                        Status::NoPath
                            if !is_shared
                                && spec.min_cost < 9
                                && !spec.terrain
                                && has_cheap_links(&world) =>
                        {
                            assert!(
                                !rules.spec.field(&world, &[pos], false).contains_key(&goal),
                                "{crowd:?} {spec:?} on\n{world}"
                            );
                        }
                        Status::Arrived => assert!(is_shared || pos == goal),
                        _ => {}
                    }
                }
            }
            // Every run ends, on the least budget too.
            if rng.percent(10) {
                rules.run(&world, &mut crowd.clone());
                searcher.set_budget(Some(0));
                assert!((0..50_000).any(|_| rules.advance(searcher, &world, &mut crowd)));
            }
            searcher.set_budget(None);
        },
    );
}

/// Whether no total can pass the greatest cost by links.
fn has_cheap_links(world: &World) -> bool {
    world.links.values().all(|&cost| cost < 1000)
}

#[test]
fn alone_a_unit_walks_a_cheapest_path_through_edits() {
    trials(
        331,
        1600,
        &[1, 3, 7, 12, 20],
        |searcher, world, spec, rng| {
            let rules = TickRules::new(Spec {
                limit: None,
                ..with_plain_function(spec)
            });
            let (spec, mut world, kinds) = (rules.spec, world.clone(), Kinds::random(rng));
            let (mut pos, goal) = (any_pos(&world, rng), any_pos(&world, rng));
            let mut crowd = crowd_of(rules_of(spec), &[(pos, goal)]);
            let unit = all_units(&crowd)[0];
            for _ in 0..12 {
                if rng.percent(50) {
                    edit(&mut world, spec, kinds, rng);
                }
                rules.advance(searcher, &world, &mut crowd);
                let (left, next) = (
                    spec.field(&world, &[goal], true),
                    crowd.position(unit).unwrap(),
                );
                assert_eq!(
                    crowd.status(unit) == Some(Status::NoPath),
                    !left.contains_key(&pos),
                    "{pos} to {goal}, {spec:?} on\n{world}"
                );
                if left.contains_key(&pos) && pos != goal {
                    let step = world.walk_cost(rules_of(spec), &[pos, next]).unwrap();
                    assert!(
                        same(step, left[&pos].0 - left[&next].0),
                        "{pos} to {goal}, {spec:?} on\n{world}"
                    );
                }
                pos = next;
            }
        },
    );
}

#[test]
fn two_that_meet_head_on_back_out_to_the_fork() {
    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(5, 0)), (at(5, 0), at(0, 0))]);
    four_way().run(&world("....../####.#"), &mut crowd);
    assert_eq!(places(&crowd), [at(5, 0), at(0, 0)]);
    // Far from the fork, no pseudo-random steps would do.
    let long = world(&format!("{}/#.{}", ".".repeat(300), "#".repeat(298)));
    let mut crowd = crowd_of(FOUR, &[(at(200, 0), at(290, 0)), (at(280, 0), at(210, 0))]);
    assert!(four_way().run(&long, &mut crowd) < 1200);
    assert_eq!(places(&crowd), [at(290, 0), at(210, 0)]);
}

#[test]
fn two_that_cannot_give_way_are_stuck_unless_they_may_swap() {
    for goals in [[5, 0], [3, 2]] {
        let mut crowd = crowd_of(
            FOUR,
            &[(at(0, 0), at(goals[0], 0)), (at(5, 0), at(goals[1], 0))],
        );
        four_way().run(&open(6, 1), &mut crowd);
        assert!(
            !have_all(&crowd, Status::Arrived) && (goals[0] < 5 || have_all(&crowd, Status::Stuck))
        );
        crowd.set_swaps(true);
        let rules = TickRules {
            may_swap: true,
            ..four_way()
        };
        (0..40).for_each(|_| _ = rules.advance(&mut Searcher::new(), &open(6, 1), &mut crowd));
        assert!(have_all(&crowd, Status::Arrived));
    }
}

#[test]
fn an_idle_unit_leaves_a_door_and_goes_back() {
    let mut crowd = crowd_of(FOUR, &[(at(0, 1), at(6, 1)), (at(3, 1), at(3, 1))]);
    four_way().run(&world("...#.../......./...#..."), &mut crowd);
    assert_eq!(places(&crowd), [at(6, 1), at(3, 1)]);
}

#[test]
fn diagonals_do_not_cross() {
    let mut crowd = crowd_of(
        Moves::Eight.into(),
        &[(at(0, 0), at(1, 1)), (at(1, 0), at(0, 1))],
    );
    TickRules::new(Spec::plain(Moves::Eight)).run(&open(2, 2), &mut crowd);
    assert_eq!(places(&crowd), [at(1, 1), at(0, 1)]);
}

/// Checks that a crowd rests on the cells nearest to a `goal`, and stays there.
fn check_gathered(rules: &TickRules, world: &World, crowd: &mut Crowd, goal: Pos) {
    rules.run(world, crowd);
    assert!(
        have_all(crowd, Status::Arrived),
        "{:?} on\n{}",
        rules.spec,
        Picture::new(world).crowd(crowd)
    );
    let (costs, resting) = (rules.spec.field(world, &[goal], false), places(crowd));
    let farthest = resting.iter().map(|pos| costs[pos].0).max().unwrap();
    assert!(
        costs
            .iter()
            .all(|(pos, cost)| cost.0 >= farthest || resting.contains(pos)),
        "{crowd:?} on\n{world}"
    );
    assert_eq!(rules.run(world, crowd), 0);
}

#[test]
fn units_sent_to_one_cell_gather_round_it() {
    let mut crowd = crowd_of(FOUR, &Vec::from_iter((0..9).map(|x| (at(x, 0), at(4, 6)))));
    check_gathered(&four_way(), &open(9, 9), &mut crowd, at(4, 6));
    assert!(
        places(&crowd)
            .iter()
            .all(|pos| pos.manhattan(at(4, 6)) <= 2)
    );

    let mut rng = Rng(332);
    for _ in 0..cases(60) {
        let walls = rng.pick(&maps::SHAPES).1(15, &mut rng);
        let mut world = World::from(maps::with_costs(&walls, &maps::noise(15, 15, &mut rng)));
        let spec = Spec {
            terrain: true,
            octile: rng.percent(50),
            ..Spec::plain(rng.pick(&ALL_MOVES))
        };
        let (rules, goal) = (TickRules::new(spec), rng.open_pos(&world));
        let cells = Vec::from_iter(spec.field(&world, &[goal], true).into_keys());
        let starts = BTreeSet::from_iter((0..1 + rng.below(60)).map(|_| rng.pick(&cells)));
        let mut crowd = crowd_of(
            rules_of(spec),
            &Vec::from_iter(starts.into_iter().map(|start| (start, goal))),
        );
        check_gathered(&rules, &world, &mut crowd, goal);
        // They close up when one leaves, and make room when a cell becomes dear.
        let units = all_units(&crowd);
        units
            .iter()
            .skip(1)
            .step_by(3)
            .for_each(|&unit| crowd.remove(unit));
        world
            .board
            .set_cost(crowd.position(units[0]).unwrap(), Some(50));
        check_gathered(&rules, &world, &mut crowd, goal);
    }
}

#[test]
fn a_gathering_leaves_other_goals_free() {
    let trips = (0..12).map(|x| (at(x, 0), if x < 11 { at(5, 6) } else { at(5, 7) }));
    let mut crowd = crowd_of(FOUR, &Vec::from_iter(trips.chain([(at(6, 6), at(6, 6))])));
    four_way().run(&open(12, 12), &mut crowd);
    assert!(have_all(&crowd, Status::Arrived));
    assert_eq!(places(&crowd)[11..], [at(5, 7), at(6, 6)]);
}

#[test]
fn others_wait_for_a_held_unit_until_the_detour_is_cheaper() {
    // The way round, by the door at the bottom, is 2 × `depth` steps longer.
    for depth in [3, 20, 400] {
        let world = World::from(Board::from_fn(9, depth + 1, |Pos { x, y }| {
            x != 4 || y % depth == 0
        }));
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(8, 0)), (at(4, 0), at(4, 0))]);
        let mut rules = four_way();
        rules.held.insert(all_units(&crowd)[1]);
        crowd.hold(all_units(&crowd)[1], true);
        let mut brief = crowd.clone();
        let ticks = rules.run(&world, &mut crowd);
        assert!(
            have_all(&crowd, Status::Arrived) && (4 * depth..4 * depth + 14).contains(&ticks),
            "{ticks}"
        );

        (0..depth + 2).for_each(|_| _ = rules.advance(&mut Searcher::new(), &world, &mut brief));
        assert_eq!(places(&brief), [at(3, 0), at(4, 0)]);
    }
    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(4, 0)), (at(2, 0), at(2, 0))]);
    let [walker, held] = all_units(&crowd)[..] else {
        panic!()
    };
    crowd.hold(held, true);
    while !Searcher::new().advance(&open(5, 1), &mut crowd) {}
    assert_eq!(crowd.status(walker), Some(Status::Stuck));
    assert_eq!(Picture::new(&open(5, 1)).crowd(&crowd).to_string(), ".!@..");
    assert_eq!(
        Picture::new(&open(5, 1))
            .crowd(&crowd)
            .svg()
            .matches("<circle")
            .count(),
        2
    );
}

/// Makes ticks until all have arrived, at most so many, and calls `between` before each.
fn arrives_within(
    ticks: usize,
    board: &mut Board,
    crowd: &mut Crowd,
    mut between: impl FnMut(usize, &mut Board, &mut Crowd, &mut Searcher),
) -> bool {
    let mut searcher = Searcher::new();
    (0..ticks).any(|tick| {
        between(tick, board, crowd, &mut searcher);
        searcher.advance(board, crowd);
        have_all(crowd, Status::Arrived)
    })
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
                400,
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
    for _ in 0..100 {
        for (unit, pos) in Vec::from_iter(crowd.iter()) {
            crowd.hold(unit, is_near(pos));
        }
        searcher.advance(&board, &mut crowd);
    }
    // One may settle behind the others, while the last free cell is still another's spot.
    let near = places(&crowd).into_iter().filter(|&pos| is_near(pos));
    assert!(
        near.count() >= 8 && searcher.advance(&board, &mut crowd),
        "{crowd:?}"
    );
}

#[test]
fn units_that_held_ones_shut_out_settle_nearby_until_those_are_let_go() {
    for count in [9, 100] {
        let (mut world, goal) = (open(40, 21), at(28, 10));
        let trips = (0..count).map(|number| (at(number % 5, number / 5), goal));
        let mut crowd = crowd_of(FOUR, &Vec::from_iter(trips));
        let units = all_units(&crowd);
        let has_arrived = arrives_within(400, &mut world.board, &mut crowd, |_, _, crowd, _| {
            for &unit in &units {
                crowd.hold(unit, crowd.status(unit) == Some(Status::Arrived));
            }
        });
        assert!(has_arrived, "{}", Picture::new(&world).crowd(&crowd));
        units.iter().for_each(|&unit| crowd.hold(unit, false));
        check_gathered(&four_way(), &world, &mut crowd, goal);
    }
}

#[test]
fn a_line_of_units_backs_out_for_one_that_leaves_a_dead_end() {
    let shaft = world(".....######/.........../.....######");
    let incoming = (5..10).map(|x| (at(x, 1), at(10, 1)));
    let mut crowd = crowd_of(
        FOUR,
        &Vec::from_iter(incoming.chain([(at(10, 1), at(0, 0))])),
    );
    assert!(four_way().run(&shaft, &mut crowd) < 6 * 20);
    assert!(have_all(&crowd, Status::Arrived));
}

#[test]
fn a_gathering_stays_above_a_ledge_and_is_compact_on_free_ground() {
    let mut board = Board::from_costs(200, 200, |_| Some(0));
    (0..200).for_each(|x| board.set_step(at(x, 101), at(x, 100), false));
    let goal = at(100, 100);
    let mut crowd = crowd_of(
        FOUR,
        &Vec::from_iter((0..16).map(|x| (at(90 + x, 90), goal))),
    );
    while !Searcher::new().advance(&board, &mut crowd) {}
    assert!(have_all(&crowd, Status::Arrived));
    assert!(
        places(&crowd)
            .iter()
            .all(|pos| pos.y <= 100 && pos.manhattan(goal) <= 3),
        "{crowd:?}"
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
fn a_unit_with_no_path_makes_way_and_sets_off_when_one_opens() {
    let mut world = world(".....#./#.###..");
    world.board.set(at(5, 1), false);
    let mut crowd = crowd_of(
        FOUR,
        &[
            (at(2, 0), at(6, 0)),
            (at(3, 0), at(0, 0)),
            (at(5, 1), at(0, 0)),
            (at(9, 9), at(1, 1)),
        ],
    );
    let units_in_order = all_units(&crowd);
    four_way().run(&world, &mut crowd);
    let statuses = Vec::from_iter(
        units_in_order
            .iter()
            .map(|&unit| crowd.status(unit).unwrap()),
    );
    assert_eq!(
        statuses,
        [
            Status::NoPath,
            Status::Arrived,
            Status::NoPath,
            Status::NoPath
        ]
    );
    assert_eq!(
        units(|searcher| assert!(searcher.advance(&world, &mut crowd))),
        0
    );
    world.board.set(at(5, 0), true);
    four_way().run(&world, &mut crowd);
    assert_eq!(crowd.position(units_in_order[0]), Some(at(6, 0)));
}

#[test]
fn a_removed_unit_stays_removed() {
    let mut crowd = Crowd::new(Moves::Four);
    let first = crowd.add(at(0, 0)).unwrap();
    crowd.remove(first);
    let second = crowd.add(at(0, 0)).unwrap();
    crowd.send(first, at(2, 0));
    crowd.hold(first, true);
    crowd.remove(first);
    assert!(Searcher::new().advance(&open(3, 1), &mut crowd));
    assert_eq!((crowd.position(first), crowd.status(first)), (None, None));
    assert!(crowd.iter().eq([(second, at(0, 0))]));
}

#[test]
fn a_full_board_and_boards_of_other_sizes_are_safe() {
    let trips =
        Vec::from_iter((0..64).map(|cell| (at(cell % 8, cell / 8), at(cell / 8, 7 - cell % 8))));
    for moves in ALL_MOVES {
        let (mut crowd, mut searcher) = (crowd_of(moves.into(), &trips), Searcher::new());
        for (width, height) in [(8, 8), (5, 9), (0, 0), (30, 12)] {
            let rules = TickRules::new(Spec::plain(moves));
            (0..30)
                .for_each(|_| _ = rules.advance(&mut searcher, &open(width, height), &mut crowd));
        }
        TickRules::new(Spec::plain(moves)).run(&open(30, 12), &mut crowd);
        assert!(have_all(&crowd, Status::Arrived), "{moves:?}");
    }
}

#[test]
fn a_queue_of_a_hundred_thousand_is_pushed_along() {
    const COUNT: usize = 100_000;
    let corridor = Board::from_fn(2 * COUNT, 1, |_| true);
    let goals: [fn(usize) -> usize; 4] = [
        |x| x + 3,
        |x| if x == 0 { 2 * COUNT - 1 } else { x },
        |_| 2 * COUNT - 1,
        |x| x ^ 1,
    ];
    for (goal, expected) in goals.into_iter().zip([Some(3), Some(3), Some(3), None]) {
        let mut crowd = crowd_of(
            FOUR,
            &Vec::from_iter((0..COUNT).map(|x| (at(x, 0), at(goal(x), 0)))),
        );
        let mut searcher = Searcher::new();
        (0..3).for_each(|_| _ = searcher.advance(&corridor, &mut crowd));
        let places = places(&crowd);
        assert!(places.is_sorted_by(|a, b| a < b) && expected.is_none_or(|x| places[0].x == x));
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
fn units_with_one_goal_share_a_search_and_an_edit_concerns_only_some() {
    let (mut board, goal) = (patches(200), at(190, 100));
    let field =
        units(|searcher| _ = searcher.field_to(&board, Rules::new(Moves::Eight).octile(), &[goal]));
    let starts = (0..500).map(|number| at(number % 5 * 20, number / 5 * 2));
    let mut crowd = crowd_of(
        Rules::new(Moves::Eight).octile(),
        &Vec::from_iter(starts.map(|start| (start, goal))),
    );
    // Besides the field and one path, each step of each guide takes a unit.
    assert!(units(|searcher| _ = searcher.advance(&board, &mut crowd)) < 2 * field + 500 * 250);

    let trips = Vec::from_iter((0..50).map(|y| (at(0, y), at(60, y))));
    let mut crowd = crowd_of(FOUR, &trips);
    let tick =
        |board: &Board, crowd: &mut Crowd| units(|searcher| _ = searcher.advance(board, crowd));
    let planning = tick(&board, &mut crowd);
    for cost in [None, Some(1)] {
        let unedited = tick(&board, &mut crowd.clone());
        board.set_cost(at(150, 190), cost);
        let extra = tick(&board, &mut crowd) - unedited;
        assert!(50 * extra < planning, "{extra} and {planning}");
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

/// Whether some four-way ticks lead from `starts` to `goals`. One unit moves at a time.
fn can_be_solved(board: &Board, starts: Vec<Pos>, goals: &[Pos]) -> bool {
    let mut seen = HashSet::from([starts.clone()]);
    let mut waiting = vec![starts];
    while let Some(state) = waiting.pop() {
        let steps = (0..state.len()).flat_map(|unit| {
            board
                .neighbours(state[unit], Moves::Four)
                .map(move |to| (unit, to))
        });
        for (unit, to) in steps.filter(|(_, to)| !state.contains(to)) {
            let mut next = state.clone();
            next[unit] = to;
            if next == goals {
                return true;
            }
            if seen.insert(next.clone()) {
                waiting.push(next);
            }
        }
    }
    false
}

#[test]
fn ninety_nine_in_a_hundred_cramped_puzzles_are_solved() {
    let (mut rng, mut solved, mut solvable) = (Rng(333), 0, 0);
    while solvable < cases(600) {
        let (board, count) = (maps::scattered(6, 5, 35, &mut rng), 2 + rng.below(3));
        let mut draw = || Vec::from_iter((0..count).map(|_| rng.pos(&board)));
        let [starts, goals] = [draw(), draw()];
        let regions = gridwalk::Regions::new(&board, Moves::Four);
        let is_sound = |cells: &Vec<Pos>| {
            BTreeSet::from_iter(cells).len() == count
                && cells.iter().all(|&pos| regions.connected(pos, starts[0]))
        };
        if is_sound(&starts) && is_sound(&goals) && can_be_solved(&board, starts.clone(), &goals) {
            let mut crowd = crowd_of(FOUR, &Vec::from_iter(starts.into_iter().zip(goals)));
            let mut searcher = Searcher::new();
            while !searcher.advance(&board, &mut crowd) {}
            solvable += 1;
            solved += usize::from(have_all(&crowd, Status::Arrived));
        }
    }
    assert!(100 * solved >= 99 * solvable, "{solved} of {solvable}");
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn the_published_runs_finish_within_a_twentieth_of_a_research_solver() {
    let runs = maps::crowd_runs();
    assert!(!runs.is_empty());
    for (name, board, trips, published) in runs {
        let alone: u32 = trips
            .iter()
            .map(|&(from, to)| gridwalk::bfs_distance(&board, from, to).unwrap())
            .sum();
        let mut crowd = crowd_of(FOUR, &trips);
        let cost = four_way().run(&board.into(), &mut crowd) as f64 / f64::from(alone);
        assert!(
            have_all(&crowd, Status::Arrived) && cost <= 1.05 * published,
            "{name}: {cost}"
        );
    }
}

//! Units that meet: in doors, corridors and dead ends.

use super::*;

#[test]
fn two_that_meet_head_on_pass_at_the_fork() {
    let mut crowd = crowd_of(FOUR, &[(at(0, 1), at(2, 1)), (at(2, 1), at(0, 1))]);
    assert_eq!(four_way().run(&world("#.#/..."), &mut crowd), 4);
    assert_eq!(places(&crowd), [at(2, 1), at(0, 1)]);

    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(5, 0)), (at(5, 0), at(0, 0))]);
    assert!(four_way().run(&world("....../####.#"), &mut crowd) <= 9);
    assert_eq!(places(&crowd), [at(5, 0), at(0, 0)]);
    // Far from the fork, no pseudo-random steps would do.
    let long = world(&format!("{}/#.{}", ".".repeat(300), "#".repeat(298)));
    let mut crowd = crowd_of(FOUR, &[(at(200, 0), at(290, 0)), (at(280, 0), at(210, 0))]);
    assert!(four_way().run(&long, &mut crowd) < 600);
    assert_eq!(places(&crowd), [at(290, 0), at(210, 0)]);
}

/// The deliveries of so many units that shuttle between their homes and the end of a shaft.
fn deliveries(count: usize, pace: u32, must_reach_end: bool) -> usize {
    let yard = World::from(Board::from_fn(18, 9, |pos| pos.x < 10 || pos.y == 4));
    let (end, homes) = (at(17, 4), Vec::from_iter((0..count).map(|y| at(0, y))));
    let mut crowd = crowd_of(FOUR, &Vec::from_iter(homes.iter().map(|&home| (home, end))));
    let (mut searcher, workers, mut total) = (Searcher::new(), all_units(&crowd), 0);
    workers.iter().for_each(|&unit| crowd.set_pace(unit, pace));
    for _ in 0..2000 * pace.max(1) {
        four_way().advance(&mut searcher, &yard, &mut crowd);
        for (&unit, &home) in workers.iter().zip(&homes) {
            if has_arrived(&crowd, unit) && crowd.goals(unit) == [home] {
                total += 1;
                crowd.send(unit, end);
            } else if has_arrived(&crowd, unit)
                && (!must_reach_end || crowd.unit_at(end) == Some(unit))
            {
                crowd.send(unit, home);
            }
        }
    }
    total
}

#[test]
fn eight_that_share_a_dead_end_deliver_more_than_one() {
    assert_eq!(deliveries(1, 0, true), 47);
    for (pace, must_reach_end) in [(0, false), (0, true), (3, false), (3, true)] {
        let total = deliveries(8, pace, must_reach_end);
        assert!(total >= 80, "{total} at pace {pace}, {must_reach_end}");
    }
}

#[test]
fn a_chaser_pushes_past_a_unit_in_a_door() {
    let door = world("...#####.../.........../...#####...");
    let mut crowd = crowd_of(FOUR, &[(at(1, 1), at(10, 0)), (at(5, 1), at(5, 1))]);
    let chaser = all_units(&crowd)[0];
    for tick in 0..15 {
        crowd.send(chaser, at(10, tick % 2));
        four_way().advance(&mut Searcher::new(), &door, &mut crowd);
    }
    assert!(places(&crowd)[0].x >= 9, "{crowd:?}");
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

#[test]
fn a_line_of_units_backs_out_for_one_that_leaves_a_dead_end() {
    let shaft = world(".....######/.........../.....######");
    let incoming = (5..10).map(|x| (at(x, 1), at(10, 1)));
    let mut crowd = crowd_of(
        FOUR,
        &Vec::from_iter(incoming.chain([(at(10, 1), at(0, 0))])),
    );
    assert!(four_way().run(&shaft, &mut crowd) <= 20);
    assert!(have_all(&crowd, Status::Arrived));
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
fn a_queue_of_thirty_thousand_is_pushed_along() {
    const COUNT: usize = 30_000;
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
fn the_published_runs_cost_no_more_than_a_research_solver_s() {
    let runs = maps::crowd_runs();
    assert!(!runs.is_empty());
    for (name, board, trips, published) in runs {
        let alone: u32 = trips
            .iter()
            .map(|&(from, to)| gridwalk::bfs_distance(&board, from, to).unwrap())
            .sum();
        let mut crowd = crowd_of(FOUR, &trips);
        let cost = four_way()
            .arrivals(&[&board.into()], &mut crowd)
            .iter()
            .sum::<usize>() as f64
            / f64::from(alone);
        assert!(
            have_all(&crowd, Status::Arrived) && cost <= published,
            "{name}: {cost}"
        );
    }
}

#[test]
fn a_niche_with_a_held_unit_in_it_is_no_fork() {
    let mut crowd = crowd_of(FOUR, &[(at(3, 0), at(9, 0)), (at(6, 0), at(2, 0))]);
    guard(&mut crowd, at(8, 1));
    assert!(four_way().run(&world("........../#.######.#"), &mut crowd) <= 14);
    assert!(have_all(&crowd, Status::Arrived));
}

#[test]
fn a_unit_that_makes_way_all_day_is_never_stuck() {
    let door = world("...#.../......./...#...");
    let mut crowd = crowd_of(FOUR, &[(at(0, 1), at(6, 1)), (at(3, 1), at(3, 1))]);
    let ([porter, idle], mut searcher) = (all_units(&crowd).try_into().unwrap(), Searcher::new());
    for _ in 0..4000 {
        if has_arrived(&crowd, porter) {
            crowd.send(porter, at(6 - places(&crowd)[0].x, 1));
        }
        searcher.advance(&door, &mut crowd);
        assert_ne!(crowd.status(idle), Some(Status::Stuck));
    }
}

#[test]
fn stuck_units_are_walking_once_they_are_sent_where_they_can_go() {
    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(5, 0)), (at(5, 0), at(0, 0))]);
    four_way().run(&open(6, 1), &mut crowd);
    all_units(&crowd)
        .into_iter()
        .zip([0, 5])
        .for_each(|(unit, x)| crowd.send(unit, at(x, 0)));
    assert!(
        all_units(&crowd)
            .into_iter()
            .all(|unit| crowd.status(unit) != Some(Status::Stuck))
    );
    four_way().run(&open(6, 1), &mut crowd);
    assert!(have_all(&crowd, Status::Arrived));
}

#[test]
fn a_unit_is_pushed_over_a_ledge_only_after_a_long_wait() {
    let mut lane = world("...../##.##");
    lane.set_step(at(2, 1), at(2, 0), false);
    lane.set_step(at(3, 0), at(2, 0), false);
    let mut crowd = crowd_of(FOUR, &[(at(1, 0), at(2, 0)), (at(2, 0), at(9, 9))]);
    assert!((30..70).contains(&four_way().run(&lane, &mut crowd)));
    assert_eq!(places(&crowd)[0], at(2, 0));
}

//! Moves that take time.

use super::*;
use crate::support::reference::ONE;
use crate::support::ticks::{mixed_and_slow_arrivals, with_paces};

#[test]
fn alone_a_unit_takes_its_path_s_cost_times_its_pace() {
    let swamp = World::from(Board::from_costs(3, 3, |pos| {
        Some(if pos == at(1, 1) { 9 } else { 1 })
    }));
    let mut crowd = with_paces(crowd_of(OCTILE, &[(at(0, 0), at(2, 2))]), |_| 10);
    assert_eq!(octile().run(&swamp, &mut crowd), 34);

    trials(380, 1600, &[2, 7, 12], |_, world, spec, rng| {
        let spec = Spec {
            min_cost: 1,
            limit: None,
            ..with_plain_function(spec)
        };
        let (from, to, pace) = (rng.pos(world), rng.pos(world), rng.pick(&[1, 3, 7]));
        if let Some(&(cost, _)) = spec
            .field(world, &[from], false)
            .get(&to)
            .filter(|cost| cost.0 < 300 * ONE)
        {
            let mut crowd = with_paces(crowd_of(rules_of(spec), &[(from, to)]), |_| pace);
            let ticks = TickRules::new(spec).run(world, &mut crowd) as u128;
            assert_eq!(
                ticks,
                cost * u128::from(pace) / ONE,
                "{from} to {to}, {spec:?} on\n{world}"
            );
        }
    });
}

#[test]
fn a_move_is_finished_though_its_unit_is_held_or_its_cell_is_built_on() {
    let mut row = open(4, 1);
    let mut crowd = with_paces(crowd_of(FOUR, &[(at(0, 0), at(3, 0))]), |_| 4);
    let (cart, mut searcher) = (all_units(&crowd)[0], Searcher::new());
    assert_eq!(crowd.motion(cart).unwrap().fraction(), 1.0);
    assert!(!searcher.advance(&row, &mut crowd));
    crowd.hold(cart, true);
    for fraction in [0.5, 0.75, 1.0, 1.0] {
        assert!(searcher.advance(&row, &mut crowd));
        let motion = crowd.motion(cart).unwrap();
        assert_eq!(
            (motion.from, motion.to, motion.fraction()),
            (at(0, 0), at(1, 0), fraction)
        );
    }
    crowd.hold(cart, false);
    searcher.advance(&row, &mut crowd);
    row.board.set(at(2, 0), false);
    assert_eq!(four_way().run(&row, &mut crowd), 3);
    assert_eq!(
        (places(&crowd)[0], crowd.status(cart)),
        (at(2, 0), Some(Status::NoPath))
    );
}

#[test]
fn the_greatest_pace_and_cost_and_a_free_move_are_safe() {
    for (cost, pace, duration) in [
        (0, u32::MAX, 1),
        (1, u32::MAX, u32::MAX),
        (u32::MAX, u32::MAX, u32::MAX),
        (u32::MAX, 0, 1),
    ] {
        let field = World::from(Board::from_costs(3, 3, |_| Some(cost)));
        let trips = [
            (at(0, 0), at(1, 0)),
            (at(1, 0), at(0, 0)),
            (at(1, 1), at(0, 1)),
        ];
        let mut crowd = with_paces(crowd_of(OCTILE, &trips), |number| {
            [pace, pace.min(1), pace][number]
        });
        octile().advance(&mut Searcher::new(), &field, &mut crowd);
        assert_eq!(
            crowd.motion(all_units(&crowd)[0]).unwrap().duration,
            duration
        );
        (0..9).for_each(|_| _ = octile().advance(&mut Searcher::new(), &field, &mut crowd));
    }
}

#[test]
fn a_hundred_slow_units_come_to_rest() {
    let trips =
        Vec::from_iter((0..100).map(|number| (at(5 + number % 10, 15 + number / 10), at(50, 20))));
    let mut crowd = with_paces(crowd_of(OCTILE, &trips), |_| 10);
    let ticks = octile().run(&open(70, 41), &mut crowd);
    assert!(ticks <= 800 && have_all(&crowd, Status::Arrived), "{ticks}");
}

#[test]
fn two_speeds_pass_in_a_passage() {
    for paces in [[2, 1], [1, 2]] {
        let crowd = crowd_of(FOUR, &[(at(0, 1), at(8, 1)), (at(4, 1), at(4, 1))]);
        let mut crowd = with_paces(crowd, |number| paces[number]);
        let ticks = four_way().run(&world("...######.../............/...######..."), &mut crowd);
        assert!(ticks <= 60 && have_all(&crowd, Status::Arrived), "{ticks}");
    }
}

#[test]
fn a_fast_unit_overtakes() {
    let kinds = ALL_MOVES
        .map(Spec::plain)
        .into_iter()
        .chain([octile().spec]);
    for (spec, slow) in kinds.flat_map(|spec| [8, 12, 24].map(|slow| (spec, slow))) {
        let crowd = crowd_of(
            rules_of(spec),
            &[(at(0, 3), at(50, 3)), (at(2, 3), at(59, 3))],
        );
        let mut crowd = with_paces(crowd, |number| [4, slow][number]);
        let (yard, fast, mut searcher) = (open(60, 7), all_units(&crowd)[0], Searcher::new());
        let is_in_time = (0..240).any(|_| {
            TickRules::new(spec).advance(&mut searcher, &yard, &mut crowd);
            has_arrived(&crowd, fast)
        });
        assert!(is_in_time, "behind {slow}, {spec:?}");
    }
}

#[test]
fn a_group_keeps_to_its_bridge() {
    let [one, two] = [&[20][..], &[20, 40]].map(|bridges| {
        let river = Board::from_fn(41, 41, |Pos { x, y }| {
            !(18..=22).contains(&x) || bridges.contains(&y)
        });
        let trips =
            Vec::from_iter((0..30).map(|number| (at(2 + number % 5, 17 + number / 5), at(36, 20))));
        octile().run(
            &river.into(),
            &mut with_paces(crowd_of(OCTILE, &trips), |_| 6),
        )
    });
    assert!(two <= one && one < 6 * 90, "{one} and {two}");
}

#[test]
fn nobody_is_stuck_behind_a_slow_unit_that_moves() {
    // The slow one comes in from the side, just ahead of the queue.
    let trips = (0..6)
        .map(|x| (at(x, 0), at(x + 4, 0)))
        .chain([(at(7, 1), at(10, 0))]);
    let mut crowd = with_paces(crowd_of(FOUR, &Vec::from_iter(trips)), |number| {
        if number == 6 { 2000 } else { 1 }
    });
    let (lane, queue, mut searcher) = (
        world(".........../#######.###"),
        all_units(&crowd),
        Searcher::new(),
    );
    while !four_way().advance(&mut searcher, &lane, &mut crowd) {
        assert!(
            queue
                .iter()
                .all(|&unit| crowd.status(unit) != Some(Status::Stuck))
        );
    }
    assert!(have_all(&crowd, Status::Arrived));
}

#[test]
fn a_run_ends_though_stuck_units_are_never_in_step() {
    let lanes = World::from(Board::from_fn(6, 46, |pos| pos.y % 2 == 0));
    let trips = (0..46).map(|number| [0, 5].map(|x| at((x + 5 * number) % 10, number / 2 * 2)));
    let crowd = crowd_of(
        FOUR,
        &Vec::from_iter(trips.map(|[start, goal]| (start, goal))),
    );
    let mut crowd = with_paces(crowd, |number| 7 + number as u32 / 2);
    let mut searcher = Searcher::new();
    assert!((0..30 * 1200).any(|_| {
        searcher.advance(&lanes, &mut crowd);
        have_all(&crowd, Status::Stuck)
    }));
    assert!((0..30).any(|_| searcher.advance(&lanes, &mut crowd)));
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn the_published_runs_finish_with_mixed_paces() {
    let (runs, mut rng) = (maps::crowd_runs(), Rng(381));
    assert!(!runs.is_empty());
    for ((name, board, trips, _), rules) in runs
        .iter()
        .flat_map(|run| [FOUR, OCTILE].map(|rules| (run, rules)))
    {
        let [mixed, slow] = mixed_and_slow_arrivals(board, rules, trips, &mut rng);
        assert!(mixed <= 1.4 * slow, "{name}: {mixed} and {slow}");
    }
}

#[test]
fn a_fast_unit_steps_round_a_slow_one_that_is_idle() {
    let mut crowd = crowd_of(OCTILE, &[(at(0, 1), at(10, 1)), (at(5, 1), at(5, 1))]);
    let [fast, slow] = all_units(&crowd)[..] else {
        unreachable!()
    };
    crowd.set_pace(fast, 4);
    crowd.set_pace(slow, 100);
    assert!(octile().run(&open(11, 3), &mut crowd) <= 45);
}

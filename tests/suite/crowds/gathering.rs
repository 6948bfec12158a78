//! Units that are sent to the same cells.

use super::*;

/// Checks that a crowd rests on the cells nearest to a `goal`, and stays there.
pub fn check_gathered(rules: &TickRules, world: &World, crowd: &mut Crowd, goal: Pos) {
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
fn a_limit_bounds_only_the_walk_to_the_goal() {
    let mut crowd = crowd_of(FOUR.limit(1), &[(at(4, 1), at(4, 0)), (at(5, 0), at(4, 0))]);
    four_way().run(&open(6, 2), &mut crowd);
    assert!(have_all(&crowd, Status::Arrived));
}

fn crowd_for(rules: Rules, starts: impl IntoIterator<Item = Pos>, cells: &[Pos]) -> Crowd {
    let mut crowd = Crowd::new(rules);
    for start in starts {
        let unit = crowd.add(start).unwrap();
        crowd.send_to_any(unit, cells);
    }
    crowd
}

#[test]
fn attackers_fill_every_cell_round_a_building() {
    let building = Vec::from_iter((0..9).map(|cell| at(30 + cell % 3, 9 + cell / 3)));
    for (count, pace, is_held) in [
        (16, 0, true),
        (16, 0, false),
        (16, 5, true),
        (30, 0, true),
        (30, 5, false),
    ] {
        let mut board = Board::from_fn(40, 21, |pos| !building.contains(&pos));
        let ring = board.beside(&building, Moves::Eight);
        assert_eq!(ring.len(), 16);
        let mut crowd = crowd_for(
            OCTILE,
            (0..count).map(|number| at(number % 3, 6 + number / 3)),
            &ring,
        );
        all_units(&crowd)
            .into_iter()
            .for_each(|unit| crowd.set_pace(unit, pace));
        let is_done = arrives_within(
            70 * pace.max(1) as usize,
            &mut board,
            &mut crowd,
            |_, _, crowd, _| {
                if is_held {
                    hold_arrivals(crowd);
                }
            },
        );
        let picture = Picture::new(&board).crowd(&crowd).to_string();
        assert!(
            is_done && ring.iter().all(|&pos| crowd.unit_at(pos).is_some()),
            "{count}, {pace}:\n{picture}"
        );
        assert!(
            places(&crowd)
                .iter()
                .all(|pos| pos.x.abs_diff(31).max(pos.y.abs_diff(10)) <= 3),
            "{picture}"
        );
    }
}

#[test]
fn each_takes_the_cheapest_stockpile_that_is_free() {
    for piles in [
        &[at(10, 0), at(40, 0)][..],
        &[at(0, 0), at(10, 0), at(40, 0)],
    ] {
        for starts in [[12, 22], [22, 12]] {
            let mut crowd = crowd_for(FOUR, starts.map(|x| at(x, 0)), piles);
            assert_eq!(four_way().run(&open(41, 1), &mut crowd), 18);
            assert!(crowd.unit_at(at(10, 0)).is_some() && crowd.unit_at(at(40, 0)).is_some());
        }
    }
    // A long way over free ground is cheaper than a step.
    let road = World::from(Board::from_costs(30, 1, |pos| Some(u32::from(pos.x < 2))));
    let mut crowd = crowd_for(FOUR, [at(2, 0)], &[at(1, 0), at(29, 0)]);
    four_way().run(&road, &mut crowd);
    assert_eq!(places(&crowd), [at(29, 0)]);
}

#[test]
fn those_left_over_wait_beside_a_cell_and_step_in_when_any_falls_free() {
    // The last cell is sealed in.
    let yard = world("..................../..................##/..................#.");
    let cells = [at(3, 1), at(14, 1), at(19, 2)];
    let mut crowd = crowd_for(FOUR, [at(0, 0), at(0, 1), at(0, 2)], &cells);
    four_way().run(&yard, &mut crowd);
    assert!(have_all(&crowd, Status::Arrived));
    let is_waiting = |pos: &Pos| !cells.contains(pos);
    assert!(
        places(&crowd)
            .into_iter()
            .filter(is_waiting)
            .map(|pos| pos.manhattan(cells[0]))
            .eq([1])
    );
    crowd.remove(crowd.unit_at(cells[1]).unwrap());
    assert!(four_way().run(&yard, &mut crowd) <= 14);
    assert!(!places(&crowd).iter().any(is_waiting), "{crowd:?}");
}

#[test]
fn the_nearest_steps_in_and_not_one_that_is_far_off() {
    let (goal, yard) = (at(1, 1), open(40, 3));
    let mut crowd = crowd_of(FOUR, &[(goal, goal), (at(0, 1), goal), (at(39, 1), goal)]);
    four_way().advance(&mut Searcher::new(), &yard, &mut crowd);
    crowd.remove(all_units(&crowd)[0]);
    four_way().advance(&mut Searcher::new(), &yard, &mut crowd);
    assert_eq!(places(&crowd)[0], goal);
}

#[test]
fn cells_that_are_of_no_use_are_passed_over() {
    let row = world("...#.");
    let useless = [at(3, 0), at(4, 0), at(9, 9), at(3, 0), at(usize::MAX, 0)];
    for cells in [&[][..], &useless] {
        let mut crowd = crowd_for(FOUR, [at(0, 0)], cells);
        four_way().run(&row, &mut crowd);
        assert!(have_all(&crowd, Status::NoPath));
    }
    let mut crowd = crowd_for(
        FOUR,
        [at(0, 0)],
        &[&useless[..], &[at(2, 0), at(2, 0)]].concat(),
    );
    assert_eq!(four_way().run(&row, &mut crowd), 2);
    assert_eq!(places(&crowd), [at(2, 0)]);
}

#[test]
fn those_that_come_first_do_not_wait_beside_cells_that_are_kept_for_the_slow() {
    let (yard, bench) = (open(40, 6), Vec::from_iter((0..4).map(|y| at(39, y))));
    let mut crowd = crowd_for(FOUR, (0..4).flat_map(|y| [at(y, 5), at(9, y)]), &bench);
    all_units(&crowd)
        .into_iter()
        .skip(1)
        .step_by(2)
        .for_each(|unit| crowd.set_pace(unit, 9));
    (0..55).for_each(|_| _ = four_way().advance(&mut Searcher::new(), &yard, &mut crowd));
    assert!(
        bench.iter().all(|&pos| crowd.unit_at(pos).is_some()),
        "{crowd:?}"
    );
}

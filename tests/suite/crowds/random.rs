//! Random crowds, orders and edits, against the plain reference.

use super::*;
use crate::support::reference::same;
use crate::support::trials::some_positions;

/// Gives a random order to a random unit, which may have been removed, or adds one.
fn give_order(
    crowd: &mut Crowd,
    ever: &mut Vec<Unit>,
    world: &World,
    lists: &[Vec<Pos>],
    paces: &[u32],
    rng: &mut Rng,
) {
    let pos = any_pos(world, rng);
    // One that is put where another has not yet left would be drawn on top of it.
    let mut motions = crowd.iter().filter_map(|(unit, _)| crowd.motion(unit));
    let is_left = !motions.any(|motion| motion.from == pos && motion.fraction() < 1.0);
    drop(motions);
    let occupant = crowd.unit_at(pos);
    let Some(&unit) = ever.get(rng.below(ever.len() + 1)) else {
        let added = is_left.then(|| crowd.add(pos));
        assert!(added.is_none_or(|added| added.is_some() == occupant.is_none()));
        return ever.extend(
            added
                .flatten()
                .inspect(|unit| assert!(!ever.contains(unit))),
        );
    };
    let is_there = crowd.position(unit).is_some();
    match rng.below(20) {
        0 => crowd.remove(unit),
        1..4 => crowd.hold(unit, !crowd.is_held(unit)),
        4 if is_left => {
            let may_go = is_there && occupant.is_none_or(|other| other == unit);
            assert_eq!(crowd.place(unit, pos), may_go);
        }
        5 | 6 => crowd.set_board(unit, rng.pick(&[0, 0, 0, 1, 1, 2, usize::MAX])),
        7..10 => crowd.set_pace(unit, rng.pick(paces)),
        10..14 => crowd.send(unit, pos),
        _ => {
            let cells = rng.pick(lists);
            crowd.send_to_any(unit, &cells);
            let expected = BTreeSet::from_iter(cells.iter().filter(|_| is_there));
            assert!(crowd.goals(unit).iter().eq(expected));
        }
    }
}

#[test]
fn every_tick_is_safe_and_every_report_true_whatever_happens_between_ticks() {
    trials(
        330,
        1000,
        &[1, 2, 3, 5, 8, 13],
        |searcher, world, spec, rng| {
            let mut rules = TickRules::new(with_plain_function(spec));
            let kinds = Kinds::random(rng);
            let mut worlds = vec![world.clone(); rng.pick(&[1, 1, 2, 3])];
            for world in &mut worlds[1..] {
                (0..4).for_each(|_| edit(world, rules.spec, kinds, rng));
            }
            let lists = [
                vec![any_pos(world, rng)],
                some_positions(world, 4, rng),
                some_positions(world, 20, rng),
            ];
            let paces =
                rng.pick::<&[u32]>(&[&[0], &[0], &[0, 1, 2, 3], &[2, 5], &[1, 1, 1, 4, u32::MAX]]);
            let (mut crowd, mut ever) = (Crowd::new(rules_of(rules.spec)), Vec::new());
            for _ in 0..1 + world.width() * world.height() / rng.pick(&[1, 2, 6]) {
                ever.extend(crowd.add(any_pos(world, rng)));
            }
            for tick in 0..40 {
                for _ in 0..if tick == 0 {
                    2 * ever.len()
                } else {
                    rng.below(3)
                } {
                    give_order(&mut crowd, &mut ever, world, &lists, paces, rng);
                }
                if rng.percent(30) {
                    let number = rng.below(worlds.len());
                    edit(&mut worlds[number], rules.spec, kinds, rng);
                }
                // Two that have begun to pass through each other finish that.
                rules.may_swap ^= rng.percent(3) && (paces == [0] || !rules.may_swap);
                crowd.set_swaps(rules.may_swap);
                let budget = rng.pick(&[None, None, Some(0), Some(30)]);
                let (mut twin, mut other_searcher) = (crowd.clone(), Searcher::new());
                searcher.set_budget(budget);
                other_searcher.set_budget(budget);
                let given = Vec::from_iter(worlds.iter().take(if rng.percent(2) {
                    rng.below(2)
                } else {
                    3
                }));
                rules.advance_on(searcher, &given, &mut crowd);
                other_searcher.advance_on(
                    &Vec::from_iter(given.iter().map(|world| &world.board)),
                    &mut twin,
                );
                assert_eq!(format!("{crowd:?}"), format!("{twin:?}"));
                if tick % 8 == 7 {
                    rules.check_reports(&given, &crowd);
                }
            }
            // Every run ends, on the least budget too, if no move takes very long.
            let worlds = Vec::from_iter(&worlds);
            let is_cheap = |world: &&World| {
                let cells =
                    (0..world.width()).flat_map(|x| (0..world.height()).map(move |y| at(x, y)));
                let costs = cells
                    .filter_map(|pos| world.cost(pos))
                    .chain(world.links.values().copied());
                costs.chain([spec.min_cost]).all(|cost| cost < 10)
            };
            let is_brief =
                |unit| crowd.motion(unit).unwrap().duration < 99 && crowd.pace(unit) < Some(9);
            if rng.percent(15)
                && (paces == [0]
                    || worlds.iter().all(is_cheap) && all_units(&crowd).into_iter().all(is_brief))
            {
                for budget in [None, Some(0)] {
                    let mut crowd = crowd.clone();
                    let has_ended = (0..100_000).any(|_| {
                        searcher.set_budget(budget);
                        rules.advance_on(searcher, &worlds, &mut crowd)
                    });
                    assert!(
                        has_ended,
                        "{budget:?}, {crowd:?}, {spec:?} on\n{}",
                        worlds[0]
                    );
                    rules.check_reports(&worlds, &crowd);
                }
            }
            searcher.set_budget(None);
        },
    );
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

//! Flow fields, against the plain reference and against new ones, through runs of edits.

use gridwalk::{Board, Cause, Cost, FlowField, Moves, Picture, Pos, Rules, Searcher};

use crate::support::reference::{Spec, Total, dijkstra, same};
use crate::support::trials::{any_pos, cases, some_positions, trials};
use crate::support::world::{Kinds, World};
use crate::support::{maps, rng::Rng};
use crate::{at, heap, map};

/// The only closure that a flow field is given here. It has free moves, and forbidden ones.
pub const TOLLS: Option<(u64, &[Option<u32>])> =
    Some((7, &[Some(0), Some(1), Some(1), Some(4), None]));

pub fn rules_of(spec: Spec) -> Rules {
    let toll: fn(Pos, Pos) -> Option<u32> = |from, to| {
        Spec {
            costs: TOLLS,
            ..Spec::plain(Moves::Four)
        }
        .toll(from, to)
    };
    match spec.costs {
        Some(_) => spec.rules_without_costs().costs(toll),
        None => spec.rules_without_costs(),
    }
}

fn check_finished(flow: &FlowField, world: &World, spec: Spec, goals: &[Pos]) {
    let expected = spec.field(world, goals, true);
    let anew = Searcher::new().flow_field(world, rules_of(spec), goals);
    assert_eq!(
        flow.iter().len(),
        expected.len(),
        "{spec:?} to {goals:?} on\n{world}"
    );
    for ((pos, cost), (&expected_pos, &(total, _))) in flow.iter().zip(&expected) {
        assert!(
            pos == expected_pos && same(cost, total),
            "{pos}, {spec:?} on\n{world}"
        );
        assert_eq!((flow.get(pos), anew.get(pos)), (Some(cost), Some(cost)));
        assert_eq!(
            flow.next_step(pos),
            anew.next_step(pos),
            "{pos}, {spec:?} on\n{world}"
        );
        let path = flow.path(pos).unwrap();
        assert!(goals.contains(&path.end()) && path.cost() == cost);
        assert_eq!(flow.next_step(pos), path.positions().get(1).copied());
        // The first paid move that fits is the one taken.
        let fits = |&(next, step): &(Pos, u128)| {
            step > 0
                && expected
                    .get(&next)
                    .is_some_and(|rest| rest.0 + step == total)
        };
        if let Some((first, _)) = spec.moves(world, pos, false).into_iter().find(fits) {
            assert_eq!(flow.next_step(pos), Some(first));
        }
    }
}

fn check_legal(flow: &FlowField, world: &World, spec: Spec, goals: &[Pos], rng: &mut Rng) {
    for pos in some_positions(world, 12, rng) {
        let walk = std::iter::successors(Some(pos), |&pos| flow.next_step(pos));
        let cells = world.width() * world.height();
        assert!(
            walk.take(cells + 1).count() <= cells,
            "the steps from {pos} loop"
        );
        if let Some(step) = flow.next_step(pos) {
            assert!(
                spec.moves(world, pos, false)
                    .iter()
                    .any(|next| next.0 == step)
            );
        }
        if let Some(path) = flow.path(pos) {
            assert!(path.start() == pos && goals.contains(&path.end()));
            let cheapest = |pair: &[Pos]| {
                let moves = spec.moves(world, pair[0], false).into_iter();
                moves
                    .filter(|next| next.0 == pair[1])
                    .map(|next| next.1)
                    .min()
                    .unwrap()
            };
            let least: u128 = path.positions().windows(2).map(cheapest).sum();
            assert!(least as f64 <= path.cost().to_f64() * 2_f64.powi(32));
        }
    }
}

pub fn edit(world: &mut World, spec: Spec, kinds: Kinds, rng: &mut Rng) {
    for _ in 0..rng.below(4) {
        let pos = rng.pos(world);
        match rng.below(3) {
            0 if spec.terrain => world.board.set_cost(pos, Some(rng.pick(&[0, 1, 2, 5, 9]))),
            1 => world.edit_passages(kinds, rng),
            _ => world.board.set(pos, rng.percent(60)),
        }
    }
}

#[test]
fn a_flow_field_stays_right_through_edits_new_goals_and_budgets() {
    trials(
        250,
        480,
        &[1, 2, 3, 5, 9, 14],
        |searcher, world, spec, rng| {
            let spec = Spec {
                costs: spec.costs.and(TOLLS),
                straight: false,
                ..spec
            };
            let (mut world, kinds) = (world.clone(), Kinds::random(rng));
            let mut goals = some_positions(&world, 3, rng);
            let mut flow = searcher.flow_field(&world, rules_of(spec), &goals);
            for _ in 0..20 {
                edit(&mut world, spec, kinds, rng);
                if rng.percent(20) {
                    goals.retain(|_| rng.percent(60));
                    goals.extend(some_positions(&world, 2, rng));
                    flow.set_goals(&goals);
                }
                searcher.set_budget(rng.pick(&[None, Some(0), Some(1), Some(20), Some(100)]));
                let is_finished = searcher.update(&world, &mut flow);
                check_legal(&flow, &world, spec, &goals, rng);
                if is_finished {
                    check_finished(&flow, &world, spec, &goals);
                } else {
                    assert_eq!(searcher.budget(), Some(0));
                }
            }
            // Even the least budget gets there in the end.
            while !searcher.update(&world, &mut flow) {}
            check_finished(&flow, &world, spec, &goals);
            searcher.set_budget(None);
        },
    );
}

#[test]
fn one_flow_field_takes_any_board() {
    let goals = [at(0, 0), at(4, 1), at(9, 9)];
    let spec = Spec::plain(Moves::Eight);
    let mut flow = Searcher::new().flow_field(&map("."), Moves::Eight, &goals);
    trials(251, 400, &[1, 5, 12], |searcher, world, random, rng| {
        searcher.set_budget(rng.pick(&[None, Some(9)]));
        while !searcher.update(world, &mut flow) {}
        check_finished(
            &flow,
            world,
            Spec {
                terrain: random.terrain,
                ..spec
            },
            &goals,
        );
    });
    assert!(Searcher::new().update(&Board::from_fn(0, 0, |_| true), &mut flow));
    assert_eq!(flow.iter().len(), 0);
}

fn costs_in_row(flow: &FlowField, width: usize) -> Vec<Option<u32>> {
    Vec::from_iter((0..width).map(|x| flow.get(at(x, 0)).map(Cost::round)))
}

#[test]
fn cells_that_are_cut_off_leave_the_field_and_come_back() {
    let mut searcher = Searcher::new();
    for (costs, blocked, left) in [
        ([1, 1, 1, 1], 1, 1),
        ([1, 1, 0, 0], 1, 1),
        ([1, 1, 1, 1], 0, 0),
    ] {
        let mut board = Board::from_costs(4, 1, |pos| Some(costs[pos.x]));
        let mut flow = searcher.flow_field(&board, Moves::Four, &[at(0, 0)]);
        let before = costs_in_row(&flow, 4);
        board.set(at(blocked, 0), false);
        assert!(searcher.update(&board, &mut flow));
        assert_eq!(flow.iter().len(), left);
        board.set(at(blocked, 0), true);
        assert!(searcher.update(&board, &mut flow));
        assert_eq!(costs_in_row(&flow, 4), before);
    }
}

#[test]
fn new_goals_wait_for_an_update() {
    let (board, mut searcher) = (map("..."), Searcher::new());
    let mut flow = searcher.flow_field(&board, Moves::Four, &[at(0, 0)]);
    flow.set_goals(&[at(2, 0)]);
    assert_eq!(Picture::new(&board).flow(&flow).to_string(), "012");
    assert_eq!(flow.path(at(2, 0)).unwrap().end(), at(0, 0));
    searcher.update(&board, &mut flow);
    assert_eq!(Picture::new(&board).flow(&flow).to_string(), "210");
}

#[test]
fn a_small_edit_takes_little_work_and_no_edit_takes_none() {
    let open = Board::from_fn(200, 200, |_| true);
    let mut board = maps::with_costs(&open, &maps::patches(200, 200, &mut Rng(252)));
    let mut searcher = Searcher::new();
    let mut flow = searcher.flow_field(&board, Rules::new(Moves::Eight).octile(), &[at(0, 0)]);
    searcher.set_budget(Some(0));
    assert!(searcher.update(&board, &mut flow));
    board.set(at(190, 190), false);
    searcher.set_budget(Some(2000));
    assert!(searcher.update(&board, &mut flow));
}

#[test]
fn memory_does_not_grow_with_edits_that_outrun_the_budget() {
    const SIDE: usize = 40;
    let mut rng = Rng(253);
    let mut board = Board::from_costs(SIDE, SIDE, |_| Some(1 + rng.below(9) as u32));
    let mut searcher = Searcher::new();
    let mut flow = searcher.flow_field(&board, Moves::Eight, &[at(0, 0)]);
    let usage = heap::measure(|| {
        for _ in 0..50_000 {
            board.set_cost(rng.pos(&board), Some(1 + rng.below(9) as u32));
            searcher.set_budget(Some(14));
            searcher.update(&board, &mut flow);
        }
    });
    assert!(usage.peak < 120 * SIDE * SIDE, "{usage:?}");
}

#[test]
fn a_resumed_path_is_a_cheapest_one_whatever_happens_between_its_slices() {
    let mut counts = [0; 2];
    trials(
        310,
        1200,
        &[1, 2, 4, 9, 14, 24],
        |searcher, world, spec, rng| {
            let spec = Spec {
                costs: spec.costs.and(TOLLS),
                ..spec
            };
            let (mut world, kinds) = (world.clone(), Kinds::random(rng));
            let mut goals = some_positions(&world, 3, rng);
            let mut flow = FlowField::new(rules_of(spec), &goals);
            let mut from = any_pos(&world, rng);
            for round in 0..24 {
                if rng.percent(50) {
                    edit(&mut world, spec, kinds, rng);
                }
                if rng.percent(10) {
                    goals.retain(|_| rng.percent(60));
                    goals.extend(some_positions(&world, 2, rng));
                    flow.set_goals(&goals);
                }
                if rng.percent(30) {
                    from = any_pos(&world, rng);
                }
                let budget = rng.pick(&[None, Some(0), Some(1), Some(10), Some(40), Some(150)]);
                searcher.set_budget(budget);
                if rng.percent(10) && searcher.update(&world, &mut flow) {
                    check_finished(
                        &flow,
                        &world,
                        Spec {
                            straight: false,
                            ..spec
                        },
                        &goals,
                    );
                }
                // Now and then it is asked until it answers, which even the least budget must allow.
                let asks = if round % 8 == 7 { 100_000 } else { 1 };
                let mut answers = (0..asks).map(|_| {
                    searcher.set_budget(budget);
                    searcher.path_in(&world, &mut flow, from).cloned()
                });
                let Some(answer) = answers.find(|answer| *answer != Err(Cause::OverBudget)) else {
                    assert_eq!((asks, searcher.budget()), (1, Some(0)));
                    counts[0] += 1;
                    continue;
                };
                let expected = spec.field(&world, &goals, true);
                match (answer, expected.get(&from)) {
                    (Ok(path), Some(&(total, _))) => {
                        assert!(path.start() == from && goals.contains(&path.end()));
                        spec.replay(&world, &path, total);
                        from = path.positions()[path.steps().min(2)];
                        counts[1] += 1;
                    }
                    // Where the reference has no limit, it tells whether there is any path.
                    (Err(Cause::NoPath), None) => {
                        let seeds = goals.iter().filter(|&&goal| world.is_passable(goal));
                        let moves = |pos| spec.moves(&world, pos, true);
                        assert!(
                            !dijkstra(seeds.map(|&goal| (goal, 0)), Total::MAX, moves)
                                .contains_key(&from),
                            "{from} to {goals:?}, {spec:?} on\n{world}"
                        );
                    }
                    (Err(Cause::OverLimit), None) => assert!(world.is_passable(from)),
                    (Err(Cause::Blocked(pos) | Cause::OffMap(pos)), None) => {
                        assert!(!world.is_passable(pos))
                    }
                    wrong => panic!("{wrong:?} from {from} to {goals:?}, {spec:?} on\n{world}"),
                }
            }
            searcher.set_budget(None);
        },
    );
    assert!(
        counts.iter().all(|&count| count > cases(2000)),
        "{counts:?}"
    );
}

const OCTILE: Rules = Rules::new(Moves::Eight).octile();

pub fn patches(side: usize) -> Board {
    maps::with_costs(
        &Board::from_fn(side, side, |_| true),
        &maps::patches(side, side, &mut Rng(252)),
    )
}

/// The units that some `work` takes.
pub fn units(work: impl FnOnce(&mut Searcher)) -> u64 {
    let mut searcher = Searcher::new();
    searcher.set_budget(Some(1 << 40));
    work(&mut searcher);
    (1 << 40) - searcher.budget().unwrap()
}

/// The frames with this `budget` that it takes until `is_done` holds.
fn frames(budget: u64, mut is_done: impl FnMut(&mut Searcher) -> bool) -> u64 {
    let mut searcher = Searcher::new();
    let last = (1..100_000).find(|_| {
        searcher.set_budget(Some(budget));
        is_done(&mut searcher)
    });
    last.unwrap()
}

/// Boards of each kind that an engine fills in its own way.
fn kinds_of_board(side: usize) -> [(Board, Rules); 6] {
    let mut with_free_cells = patches(side);
    (0..side).for_each(|x| with_free_cells.set_cost(at(x, side / 2), Some(0)));
    let open = Board::from_fn(side, side, |_| true);
    [
        (open.clone(), Moves::Four.into()),
        (open, Moves::Eight.into()),
        (patches(side), Moves::Four.into()),
        (patches(side), Moves::HexRows.into()),
        (patches(side), OCTILE),
        (with_free_cells, OCTILE),
    ]
}

#[test]
fn a_budget_that_covers_a_field_gives_one_and_slices_add_little() {
    for (board, rules) in kinds_of_board(100) {
        let field = units(|searcher| _ = searcher.field_to(&board, rules, &[at(20, 30)]));
        let mut flow = FlowField::new(rules, &[at(20, 30)]);
        assert_eq!(
            frames(field + field / 5, |searcher| searcher
                .update(&board, &mut flow)),
            1
        );
        // Dijkstra's engine takes about a unit for each cell.
        let mut flow = FlowField::new(rules, &[at(20, 30)]);
        let slices = frames(500, |searcher| searcher.update(&board, &mut flow));
        assert!(
            slices > 1 && 500 * slices <= 2 * field.max(100 * 100),
            "{slices}, {rules:?}"
        );
    }
}

#[test]
fn a_field_is_finished_on_every_budget_that_nearly_covers_it() {
    for (board, rules) in kinds_of_board(24) {
        for (first, later) in (0..700)
            .step_by(7)
            .flat_map(|first| [(first, first + first / 3), (first, 2 * first)])
        {
            let (mut flow, mut searcher) = (FlowField::new(rules, &[at(12, 12)]), Searcher::new());
            let is_finished = (0..2000).any(|frame| {
                searcher.set_budget(Some(if frame == 0 { first } else { later }));
                searcher.update(&board, &mut flow)
            });
            assert!(is_finished, "{rules:?}: {first}, then {later}");
        }
    }
}

#[test]
fn units_that_write_their_places_into_the_board_keep_a_current_field() {
    for count in [20, 170] {
        let (mut board, mut rng, goal) = (patches(128), Rng(311), at(64, 64));
        let field = units(|searcher| _ = searcher.field_to(&board, Moves::Four, &[goal]));
        let mut flow = FlowField::new(Moves::Four, &[goal]);
        for _ in 0..10 {
            (0..2 * count)
                .for_each(|_| board.set_cost(rng.pos(&board), Some(1 + rng.below(9) as u32)));
            assert_eq!(
                frames(3 * field / 2, |searcher| searcher.update(&board, &mut flow)),
                1
            );
        }
    }
}

#[test]
fn a_chase_never_stands_still_and_arrives() {
    for (board, rules) in kinds_of_board(64) {
        // With a second goal that stays, the field is repaired and not made anew.
        for (budget, fixed) in [
            (5000, None),
            (300, None),
            (30, None),
            (300, Some(at(0, 63))),
            (30, Some(at(0, 63))),
        ] {
            let goals =
                |frame: usize| Vec::from_iter(fixed.into_iter().chain([at(2 + frame % 7, 2)]));
            let mut searcher = Searcher::new();
            let mut flow = searcher.flow_field(&board, rules, &goals(0));
            let mut monster = at(63, 20);
            for frame in 1..400 {
                flow.set_goals(&goals(frame));
                searcher.set_budget(Some(budget));
                searcher.update(&board, &mut flow);
                let cells = (0..64).flat_map(|y| (9..64).map(move |x| at(x, y)));
                assert!(
                    frame % 8 > 0 || cells.into_iter().all(|pos| flow.next_step(pos).is_some())
                );
                monster = flow.next_step(monster).unwrap_or(monster);
            }
            assert!(
                monster.x < 9 && [2, 63].contains(&monster.y),
                "{monster}, {rules:?}"
            );
        }
    }
}

#[test]
fn a_field_is_never_more_than_two_fills_behind_its_goal() {
    let (board, mut searcher) = (patches(64), Searcher::new());
    let mut flow = FlowField::new(OCTILE, &[at(0, 0)]);
    let fill = frames(1000, |searcher| searcher.update(&board, &mut flow)) as usize + 1;
    for frame in 1..64 {
        flow.set_goals(&[at(frame, 0)]);
        searcher.set_budget(Some(1000));
        searcher.update(&board, &mut flow);
        let end = std::iter::successors(Some(at(63, 63)), |&pos| flow.next_step(pos))
            .last()
            .unwrap();
        assert!(
            end.y == 0 && end.x + 2 * fill >= frame,
            "{end} in frame {frame}"
        );
    }
}

#[test]
fn a_long_path_takes_at_most_twice_its_frames() {
    let board = Board::from_costs(512, 512, |pos| Some(1 + (pos.x + pos.y) as u32 % 3));
    let (from, to) = (at(200, 200), at(300, 260));
    let path = units(|searcher| assert!(searcher.path(&board, OCTILE, from, to).is_ok()));
    let mut flow = FlowField::new(OCTILE, &[to]);
    let slices = frames(5000, |searcher| {
        searcher.path_in(&board, &mut flow, from).is_ok()
    });
    assert!(
        slices > 1 && slices <= 2 * path.div_ceil(5000),
        "{slices} for {path}"
    );
}

#[test]
fn planning_again_takes_little_work_and_reads_landmarks() {
    let (mut board, from, to) = (patches(200), at(10, 20), at(180, 170));
    let mut flow = FlowField::new(OCTILE, &[to]);
    let first = units(|searcher| assert!(searcher.path_in(&board, &mut flow, from).is_ok()));
    let ahead = flow.path(from).unwrap().positions()[4];
    board.set_cost(ahead, Some(90));
    let again = units(|searcher| assert!(searcher.path_in(&board, &mut flow, from).is_ok()));
    board.prepare(OCTILE);
    let mut flow = FlowField::new(OCTILE, &[to]);
    let prepared = units(|searcher| assert!(searcher.path_in(&board, &mut flow, from).is_ok()));
    assert!(
        8 * again < first && 2 * prepared < first,
        "{first} {again} {prepared}"
    );
}

#[test]
fn moving_the_goal_of_a_small_field_takes_work_for_that_field() {
    let board = patches(300);
    let mut flow = Searcher::new().flow_field(&board, OCTILE.limit(20), &[at(150, 150)]);
    flow.set_goals(&[at(151, 150)]);
    assert_eq!(
        frames(1000, |searcher| searcher.update(&board, &mut flow)),
        1
    );
}

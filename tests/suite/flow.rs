//! Flow fields, against the plain reference and against new ones, through runs of edits.

use gridwalk::{Board, Cost, FlowField, Moves, Picture, Pos, Rules, Searcher};

use crate::support::reference::{Spec, same};
use crate::support::trials::{some_positions, trials};
use crate::support::world::{Kinds, World};
use crate::support::{maps, rng::Rng};
use crate::{at, heap, map};

/// The only closure that a flow field is given here. It has free moves, and forbidden ones.
const TOLLS: Option<(u64, &[Option<u32>])> = Some((7, &[Some(0), Some(1), Some(1), Some(4), None]));

fn rules_of(spec: Spec) -> Rules {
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
                for _ in 0..rng.below(4) {
                    let pos = rng.pos(&world);
                    match rng.below(3) {
                        0 if spec.terrain => {
                            world.board.set_cost(pos, Some(rng.pick(&[0, 1, 2, 5, 9])))
                        }
                        1 => world.edit_passages(kinds, rng),
                        _ => world.board.set(pos, rng.percent(60)),
                    }
                }
                if rng.percent(20) {
                    goals.retain(|_| rng.percent(60));
                    goals.extend(some_positions(&world, 2, rng));
                    flow.set_goals(&goals);
                }
                searcher.set_budget(rng.pick(&[None, Some(0), Some(3), Some(20), Some(100)]));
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

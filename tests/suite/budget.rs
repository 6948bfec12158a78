//! A budget stops a query or leaves its answer as it is.

use std::cell::Cell;

use gridwalk::{Board, Cause, Locks, Moves, Path, PlanError, Pos, Rules, Searcher};

use crate::at;
use crate::support::reference::with_rules;
use crate::support::trials::{any_pos, cases, some_positions, trials};
use crate::support::{maps, rng::Rng};

const AMPLE: u64 = 1 << 40;

/// The walk if there is one, and whether the budget may be why there is none.
type Outcome = Result<Path, bool>;

fn ask(
    searcher: &mut Searcher,
    query: usize,
    board: &Board,
    rules: Rules<impl Fn(Pos, Pos) -> Option<u32>>,
    [from, to]: [Pos; 2],
    stops: &[Pos],
) -> Outcome {
    let is_over = |error: gridwalk::Unreachable| error.cause == Cause::OverBudget;
    let plan_is_over = |error| match error {
        PlanError::Unreachable(error) => is_over(error),
        PlanError::NoExit(cause) | PlanError::NoWalk(cause) => cause == Cause::OverBudget,
        _ => false,
    };
    let mut locks = Locks::new();
    for (number, &pos) in (0..).zip(stops) {
        match number % 2 {
            0 => locks.add_key(pos, number / 2),
            _ => locks.add_door(pos, number / 2),
        };
    }
    match query {
        0 => searcher.path(board, rules, from, to).map_err(is_over),
        1 => searcher.approach(board, rules, from, to).map_err(is_over),
        2 => searcher.route(board, rules, from, stops).map_err(is_over),
        3 => searcher.nearest(board, rules, from, stops).ok_or(true),
        4 => searcher
            .nearest_where(board, rules, from, |pos| stops.contains(&pos))
            .ok_or(true),
        5 => searcher
            .tour(board, rules, from, stops, None)
            .map_err(plan_is_over),
        6 => searcher
            .unlock(board, rules, &locks, from, &[to])
            .map_err(plan_is_over),
        _ => searcher
            .collect_keys(board, rules, &locks, from)
            .map_err(plan_is_over),
    }
    .cloned()
}

#[test]
fn a_query_gives_its_usual_answer_or_runs_out() {
    let mut stopped = [0; 8];
    trials(
        260,
        6000,
        &[1, 3, 8, 20, 40],
        |searcher, world, spec, rng| {
            let (query, ends) = (rng.below(8), [any_pos(world, rng), any_pos(world, rng)]);
            let stops = some_positions(world, 6, rng);
            let run = |searcher: &mut Searcher, budget| {
                searcher.set_budget(budget);
                let outcome = with_rules!(spec, |rules| ask(
                    searcher, query, world, rules, ends, &stops
                ));
                (outcome, searcher.budget())
            };
            let (usual, _) = run(searcher, None);
            let (outcome, left) = run(searcher, Some(AMPLE));
            assert_eq!(outcome, usual);
            // What a searcher did before changes nothing, and just enough is enough.
            let needed = AMPLE - left.unwrap();
            // A `nearest` that finds nothing leaves a unit, to tell that it did not run out.
            let left = u64::from(matches!(query, 3 | 4) && usual.is_err());
            assert_eq!(
                run(&mut Searcher::new(), Some(needed)),
                (usual.clone(), Some(left)),
                "query {query}"
            );
            if needed > 0 {
                let (outcome, left) = run(searcher, Some(rng.below(needed as usize) as u64));
                assert_eq!(left, Some(0));
                assert!(
                    outcome == Err(true) || outcome == usual,
                    "query {query}, {spec:?} on\n{world}"
                );
                stopped[query] += usize::from(outcome != usual);
            }
        },
    );
    assert!(
        stopped.iter().all(|&count| count > cases(50)),
        "{stopped:?}"
    );
}

#[test]
fn a_hopeless_search_stops_soon() {
    let (board, goal) = (Board::from_fn(1024, 1024, |_| true), at(900, 900));
    let asked = Cell::new(0);
    let shut_out = Rules::new(Moves::Eight).costs(|_, to: Pos| {
        asked.set(asked.get() + 1);
        (to.manhattan(goal) != 5 && to.manhattan(goal) != 6).then_some(1)
    });
    let mut searcher = Searcher::new();
    searcher.set_budget(Some(1000));
    assert_eq!(
        searcher
            .path(&board, shut_out, at(0, 0), goal)
            .unwrap_err()
            .cause,
        Cause::OverBudget
    );
    assert!(asked.get() < 8 * 1100, "{}", asked.get());
    assert_eq!(searcher.budget(), Some(0));
}

#[test]
fn a_field_is_finished_and_paid_for() {
    let board = maps::with_costs(
        &Board::from_fn(99, 99, |_| true),
        &maps::noise(99, 99, &mut Rng(261)),
    );
    let mut searcher = Searcher::new();
    searcher.set_budget(Some(10));
    assert_eq!(
        searcher
            .field_to(&board, Moves::Four, &[at(0, 0)])
            .iter()
            .len(),
        99 * 99
    );
    assert_eq!(searcher.budget(), Some(0));
    assert_eq!(
        searcher
            .flow_field(&board, Moves::Four, &[at(0, 0)])
            .iter()
            .len(),
        99 * 99
    );
}

#[test]
fn links_and_long_rays_are_paid_for() {
    let work = |board: &Board, rules: Rules| {
        let mut searcher = Searcher::new();
        searcher.set_budget(Some(AMPLE));
        searcher
            .path(
                board,
                rules,
                at(0, 0),
                at(board.width() - 1, board.height() - 1),
            )
            .unwrap();
        AMPLE - searcher.budget().unwrap()
    };
    assert!(work(&Board::from_fn(1000, 1000, |_| true), Moves::Eight.into()) > 1000);
    let mut board = Board::from_costs(40, 40, |pos| Some(1 + (pos.x * pos.y % 9) as u32));
    let plain = [Moves::Four.into(), Rules::new(Moves::Eight).octile()]
        .map(|rules| (rules, work(&board, rules)));
    for link in 0..9000 {
        board.set_link(
            at(link % 3, link / 3 % 3),
            at(link / 9 % 40, 4 + link / 360),
            Some(5000),
        );
    }
    for (rules, without_links) in plain {
        assert!(work(&board, rules) > without_links + 8000);
    }
}

//! Routes and tours, against every permutation.

use gridwalk::key_delivery::{self, Stops};
use gridwalk::{Board, Cause, Grid, Moves, Path, PlanError, Pos, Rules, Searcher};

use crate::support::checks::leg_ends;
use crate::support::reference::{Spec, Total, with_rules};
use crate::support::rng::Rng;
use crate::support::trials::{any_pos, some_positions, trials};
use crate::support::world::World;
use crate::{at, map};

const SIDES: [usize; 5] = [1, 3, 5, 7, 10];

/// The total for `stops` in order, or the first leg that fails.
fn route(board: &World, spec: Spec, from: Pos, stops: &[Pos]) -> Result<Total, usize> {
    let (mut here, mut total) = (from, 0);
    for (leg, &stop) in stops.iter().enumerate() {
        total += spec.field(board, &[here], false).get(&stop).ok_or(leg)?.0;
        here = (total <= spec.budget()).then_some(stop).ok_or(leg)?;
    }
    board.is_passable(from).then_some(total).ok_or(0)
}

fn permutations(stops: &[Pos]) -> Vec<Vec<Pos>> {
    let Some((&first, rest)) = stops.split_first() else {
        return vec![vec![]];
    };
    let insertions = |order: Vec<Pos>| {
        (0..=order.len()).map(move |i| [&order[..i], &[first], &order[i..]].concat())
    };
    permutations(rest)
        .into_iter()
        .flat_map(insertions)
        .collect()
}

#[test]
fn a_route_costs_its_legs_or_names_the_one_that_fails() {
    trials(20, 1600, &SIDES, |searcher, board, spec, rng| {
        let (from, stops) = (any_pos(board, rng), some_positions(board, 4, rng));
        let expected = route(board, spec, from, &stops);
        let walk = with_rules!(spec, |rules| searcher.route(board, rules, from, &stops));
        assert_eq!(
            walk.err().map(|error| error.leg),
            expected.err(),
            "{spec:?}"
        );
        if let (Ok(walk), Ok(total)) = (walk, expected) {
            assert_eq!((walk.start(), leg_ends(walk)), (from, stops));
            spec.replay(board, walk, total);
        }
    });
}

#[test]
fn key_delivery_is_a_route_that_ignores_costs() {
    trials(21, 400, &SIDES, |searcher, board, _, rng| {
        let [start, key, end] = [(); 3].map(|()| any_pos(board, rng));
        let mut walls = board.clone();
        for (pos, _) in Grid::from_fn(board.width(), board.height(), |_| true).iter() {
            walls.board.set_cost(pos, board.cost(pos).map(|_| 1));
        }
        board
            .links
            .keys()
            .for_each(|&(from, to)| walls.set_link(from, to, Some(1)));
        let steps = searcher
            .route(&walls, Moves::Four, start, &[key, end])
            .map(|walk| walk.cost().round());
        assert_eq!(
            steps,
            key_delivery::distance(board, Stops { start, key, end })
        );
    });
}

#[test]
fn a_tour_is_the_best_permutation() {
    trials(22, 1200, &SIDES, |searcher, board, spec, rng| {
        let (from, mut stops) = (any_pos(board, rng), some_positions(board, 4, rng));
        let elsewhere = any_pos(board, rng);
        let end = rng.pick(&[None, Some(from), Some(elsewhere)]);
        let total_of =
            |order: Vec<Pos>| route(board, spec, from, &[&order, end.as_slice()].concat()).ok();
        let best = permutations(&stops).into_iter().filter_map(total_of).min();
        match (
            with_rules!(spec, |rules| searcher.tour(board, rules, from, &stops, end)),
            best,
        ) {
            (Ok(walk), Some(total)) => {
                spec.replay(board, walk, total);
                let mut visited = leg_ends(walk);
                assert!(walk.start() == from && end.is_none_or(|end| visited.pop() == Some(end)));
                visited.sort();
                stops.sort();
                assert_eq!(visited, stops);
            }
            (Err(PlanError::Unreachable(error)), None) => {
                assert!(
                    stops.contains(&error.to) || Some(error.to) == end || !board.is_passable(from)
                );
            }
            (walk, total) => panic!("{walk:?} for {total:?}, {spec:?} on\n{board}"),
        }
    });
}

#[test]
fn twenty_stops_are_exact_and_one_more_is_refused() {
    let (board, mut rng) = (Board::from_fn(100, 1, |_| true), Rng(23));
    let mut stops: Vec<_> = (0..18)
        .map(|_| at(20 + rng.below(60), 0))
        .chain([at(90, 0), at(10, 0)])
        .collect();
    let mut searcher = Searcher::new();
    assert_eq!(
        searcher
            .tour(&board, Moves::Four, at(60, 0), &stops, None)
            .unwrap()
            .steps(),
        30 + 80
    );
    stops.push(at(0, 0));
    let error = searcher
        .tour(&board, Moves::Four, at(60, 0), &stops, None)
        .unwrap_err();
    assert_eq!(error.to_string(), "too many stops: 21, and the limit is 20");
}

#[test]
fn a_failed_tour_names_a_stop() {
    let mut searcher = Searcher::new();
    let error = searcher
        .tour(
            &map("..#."),
            Moves::Four,
            at(0, 0),
            &[at(1, 0), at(3, 0)],
            None,
        )
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot get from (0, 0) to (3, 0) on leg 1: no path joins them"
    );

    // Each stop is at the foot of a cliff of its own.
    let cliffs = Rules::new(Moves::Four).costs(|from, _| (from.x == 1).then_some(1));
    let error = searcher
        .tour(&map("..."), cliffs, at(1, 0), &[at(0, 0), at(2, 0)], None)
        .unwrap_err();
    assert!(
        matches!(error, PlanError::Unreachable(error) if error.cause == Cause::NoPath && error.leg == 1)
    );
}

#[test]
fn a_stop_among_free_moves_is_counted_once() {
    let tolls = Grid::parse_with("3303\n0331\n3301", |symbol| symbol.to_digit(10)).unwrap();
    let rules = Rules::new(Moves::Eight)
        .octile()
        .costs(|_, to| Some(tolls[to]));
    let (from, stops, mut searcher) = (at(0, 0), [at(3, 2), at(2, 0)], Searcher::new());
    let orders = [stops, [stops[1], stops[0]]];
    let best = orders.map(|order| searcher.route(&tolls, rules, from, &order).unwrap().cost());
    assert_eq!(
        searcher
            .tour(&tolls, rules, from, &stops, None)
            .map(Path::cost),
        Ok(best[0].min(best[1]))
    );
}

//! Prepared boards. The random trials hold every query on them against the reference.

use std::cell::Cell;

use gridwalk::{Board, Cost, Moves, Pos, Rules, Searcher};

use crate::support::reference::Spec;
use crate::support::{checks, maps, rng::Rng};
use crate::{at, heap};

const SIDE: usize = 200;
const OCTILE: Rules = Rules::new(Moves::Eight).octile();

/// The cost of a path, and how many moves the search for it looked at.
fn cost_and_moves(board: &Board, rules: Rules, from: Pos, to: Pos) -> (Cost, usize) {
    let moves = Cell::new(0);
    let counting = rules.costs(|_, _| {
        moves.set(moves.get() + 1);
        Some(1)
    });
    let cost = Searcher::new().distance(board, counting, from, to).unwrap();
    (cost, moves.get())
}

/// Whether a search across `board` looks at under half the moves that it would if unprepared.
fn is_quicker(board: &Board) -> bool {
    let plain = Board::from_costs(SIDE, SIDE, |pos| board.cost(pos));
    let across = |board| cost_and_moves(board, OCTILE, at(10, 20), at(180, 170));
    let (cost, moves) = across(board);
    let (plain_cost, plain_moves) = across(&plain);
    assert_eq!(cost, plain_cost);
    2 * moves < plain_moves
}

fn patches() -> Board {
    let costs = maps::patches(SIDE, SIDE, &mut Rng(81));
    maps::with_costs(&Board::from_fn(SIDE, SIDE, |_| true), &costs)
}

#[test]
fn preparing_narrows_the_search_within_its_memory() {
    let mut board = patches();
    let usage = heap::measure(|| board.prepare(OCTILE));
    assert!(is_quicker(&board));
    assert!(usage.peak < 108 * SIDE * SIDE, "{usage:?}");
}

#[test]
fn two_hundred_scattered_edits_keep_the_gain() {
    let mut board = patches();
    let mut rng = Rng(82);
    board.prepare(OCTILE);
    for _ in 0..200 {
        let cost = rng.pick(&[None, Some(1), Some(2), Some(3), Some(5), Some(8)]);
        board.set_cost(rng.pos(&board), cost);
    }
    assert!(is_quicker(&board));
}

#[test]
fn laying_roads_stays_exact_and_at_last_uses_up_the_gain() {
    let mut board = Board::from_costs(SIDE, SIDE, |pos| Some(3 + u32::from(pos == at(0, 0))));
    let mut searcher = Searcher::new();
    board.prepare(Moves::Four);
    for x in 1..SIDE / 2 {
        board.set_cost(at(x, 100), Some(1));
        let along = searcher.distance(&board, Moves::Four, at(0, 100), at(SIDE - 1, 100));
        assert_eq!(along, Ok(((x + 3 * (SIDE - 1 - x)) as u32).into()));
    }
    let across = |board: &Board| {
        let plain = Board::from_costs(SIDE, SIDE, |pos| board.cost(pos));
        [board, &plain]
            .map(|board| cost_and_moves(board, Moves::Four.into(), at(10, 20), at(180, 170)))
    };
    let [(cost, moves), (plain_cost, plain_moves)] = across(&board);
    assert_eq!(cost, plain_cost);
    assert!(board.is_prepared() && 2 * moves < plain_moves);

    (SIDE / 2..SIDE).for_each(|x| board.set_cost(at(x, 100), Some(1)));
    let [worn_out, plain] = across(&board);
    assert_eq!(worn_out, plain);
    assert!(!board.is_prepared());
}

#[test]
fn landmarks_that_know_nothing_do_not_widen_the_search() {
    let mut board = Board::from_costs(SIDE, SIDE, |pos| {
        Some(1_000_000 + u32::from(pos == at(0, 0)))
    });
    board.prepare(Moves::Four);
    let (cost, moves) = cost_and_moves(&board, Moves::Four.into(), at(30, 100), at(170, 100));
    assert_eq!(cost, 140_000_000);
    assert!(moves < 1000, "{moves}");
}

#[test]
fn a_prepared_board_stays_exact_through_a_long_run_of_edits() {
    let (mut rng, mut searcher) = (Rng(80), Searcher::new());
    for (moves, octile) in [
        (Moves::Four, false),
        (Moves::Eight, true),
        (Moves::EightSqueeze, true),
        (Moves::EightCutCorners, false),
        (Moves::HexRows, false),
    ] {
        let spec = Spec {
            octile,
            terrain: true,
            ..Spec::plain(moves)
        };
        // So many walls leave regions for the edits to join and to part.
        let mut board = maps::with_costs(
            &maps::scattered(30, 24, 40, &mut rng),
            &maps::noise(30, 24, &mut rng),
        );
        board.prepare(spec.rules_without_costs());
        for _ in 0..150 {
            for _ in 0..4 {
                board.set_cost(
                    rng.pos(&board),
                    rng.pick(&[
                        None,
                        None,
                        None,
                        Some(0),
                        Some(1),
                        Some(4),
                        Some(300),
                        Some(1 << 27),
                    ]),
                );
            }
            checks::paths(&mut searcher, &board.clone().into(), spec, &mut rng);
        }
    }
}

#[test]
fn prepared_walls_give_the_same_costs_and_the_fewest_diagonals_for_less_work() {
    let (mut rng, mut searcher) = (Rng(83), Searcher::new());
    for (rules, cost) in [
        (OCTILE, 1),
        (Moves::Eight.into(), 1),
        (Moves::EightSqueeze.into(), 7),
        (OCTILE, 7),
    ] {
        let maze = maps::maze(99, 99, &mut rng);
        let mut plain = Board::from_costs(99, 99, |pos| {
            (maze.is_passable(pos) || rng.percent(4)).then_some(cost)
        });
        let mut prepared = plain.clone();
        prepared.prepare(rules);
        let mut work = [0, 0];
        for round in 0..60 {
            let [from, to, other] = [(); 3].map(|()| rng.open_pos(&plain));
            let answers = [(0, &plain), (1, &prepared)].map(|(which, board)| {
                searcher.set_budget(Some(1 << 40));
                let path = searcher.path(board, rules, from, to).ok().map(|path| {
                    let is_diagonal = |pair: &&[Pos]| pair[0].manhattan(pair[1]) == 2;
                    (
                        path.cost(),
                        path.positions().windows(2).filter(is_diagonal).count(),
                    )
                });
                // A few short cuts through a maze leave it unprepared.
                if prepared.is_prepared() {
                    work[which] += (1 << 40) - searcher.budget().unwrap();
                }
                let limited = searcher.distance(board, rules.limit(100 * cost), from, to);
                (
                    path,
                    limited,
                    searcher
                        .nearest(board, rules, from, &[to, other])
                        .map(|path| (path.end(), path.cost())),
                )
            });
            assert_eq!(answers[0], answers[1]);
            let (pos, cost) = (rng.pos(&plain), (round % 8 == 0).then_some(cost));
            [&mut plain, &mut prepared]
                .into_iter()
                .for_each(|board| board.set_cost(pos, cost));
        }
        assert!(2 * work[1] < work[0], "{work:?}");
    }
    for (wall_percent, is_prepared) in [(0, true), (12, false), (40, true)] {
        let mut board = maps::scattered(64, 64, wall_percent, &mut Rng(40));
        board.prepare(Moves::Four);
        assert_eq!(board.is_prepared(), is_prepared);
    }
}

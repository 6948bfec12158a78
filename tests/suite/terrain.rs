//! Costs in the board. The random trials hold every query on them against the reference.

use gridwalk::{Board, Cost, Moves, Pos, Rules, Searcher, bfs_distance};

use crate::support::{maps, rng::Rng};
use crate::{at, heap};

#[test]
fn a_cell_keeps_its_cost_through_being_a_wall() {
    let mut board = Board::from_fn(3, 1, |pos| pos.x < 2);
    let costs = |board: &Board| [0, 1, 2, 3].map(|x| board.cost(at(x, 0)));
    assert_eq!(costs(&board), [Some(1), Some(1), None, None]);
    for cost in [0, 7, 254, 255, 256, u32::MAX, 255, 3] {
        board.set_cost(at(1, 0), Some(cost));
        board.set_cost(at(1, 0), None);
        assert_eq!(costs(&board), [Some(1), None, None, None]);
        board.set(at(1, 0), true);
        assert_eq!(costs(&board), [Some(1), Some(cost), None, None]);
    }
    board.set(at(2, 0), true);
    assert_eq!(board, Board::from_costs(3, 1, |pos| Some([1, 3, 1][pos.x])));
    assert_ne!(board, Board::from_costs(3, 1, |_| Some(1)));
    assert_eq!(bfs_distance(&board, at(0, 0), at(2, 0)), Some(2));
}

#[test]
fn small_costs_take_a_byte_a_cell() {
    let usage = heap::measure(|| drop(Board::from_costs(500, 500, |pos| Some(pos.x as u32 % 256))));
    assert!(usage.peak < 500 * 500 * 5 / 4, "{usage:?}");
}

#[test]
fn one_very_dear_cell_does_not_make_a_search_large() {
    for rules in [Rules::new(Moves::Four), Rules::new(Moves::Eight).octile()] {
        let [cheap, dear] = [2, 1 << 31].map(|cost| {
            let board =
                Board::from_costs(200, 200, |pos| Some(if pos == at(9, 9) { cost } else { 1 }));
            heap::measure(|| {
                assert_eq!(
                    Searcher::new()
                        .field_from(&board, rules, &[at(0, 0)])
                        .iter()
                        .len(),
                    40_000
                )
            })
            .peak
        });
        // Only the field's copy of the costs grows, from one byte a cell to four.
        assert!(dear < cheap + 4 * 40_000, "{dear} against {cheap}");
    }
}

/// How often a search asks about a move, for each cell of the board.
fn questions_a_cell(
    board: &Board,
    rules: Rules,
    cost: impl Fn(Pos) -> u32,
    query: impl Fn(Rules<&dyn Fn(Pos, Pos) -> Option<u32>>),
) -> usize {
    let count = std::cell::Cell::new(0);
    query(rules.costs(&|_, to| {
        count.set(count.get() + 1);
        Some(cost(to))
    }));
    count.get() / (board.width() * board.height())
}

#[test]
fn dear_cells_that_differ_by_little_are_not_searched_over_and_over() {
    let (board, noise) = (
        Board::from_fn(150, 150, |_| true),
        maps::noise(150, 150, &mut Rng(82)),
    );
    for rules in [Rules::new(Moves::Four), Rules::new(Moves::Eight).octile()] {
        for base in [64, 1024, 1_000_000] {
            let cost = |pos: Pos| base + u32::from(noise[150 * pos.y + pos.x]);
            let asked = questions_a_cell(&board, rules.min_cost(base), cost, |rules| {
                let expected = Searcher::new()
                    .field_from(&board, rules, &[at(0, 0)])
                    .get(at(149, 99));
                assert_eq!(
                    Searcher::new()
                        .distance(&board, rules, at(0, 0), at(149, 99))
                        .ok(),
                    expected
                );
            });
            assert!(asked < 30, "{asked} at {base}, {rules:?}");
        }
    }
}

#[test]
fn a_free_area_is_not_flooded_for_each_seed() {
    let (board, mut searcher) = (Board::from_fn(100, 100, |_| true), Searcher::new());
    // Thousands of different costs between 5,000 and 5,001.
    let line = Board::from_fn(2, 2, |_| true);
    let root_two = searcher
        .distance(&line, Rules::new(Moves::Eight).octile(), at(0, 0), at(1, 1))
        .unwrap();
    let multiples = std::iter::successors(Some(root_two), |&cost| Some(cost + root_two));
    let costs = multiples.map(|cost| cost + (5000 - cost.to_f64() as u32).into());
    let seeds = Vec::from_iter(
        (0..3000)
            .map(|place| at(place * 3 % 100, place * 3 / 100))
            .zip(costs),
    );
    let cheapest = seeds.iter().map(|seed| seed.1).min();
    let asked = questions_a_cell(
        &board,
        Rules::new(Moves::Four),
        |_| 0,
        |rules| {
            let mut searcher = Searcher::new();
            assert!(
                searcher
                    .field_from_seeds(&board, rules, &seeds)
                    .iter()
                    .all(|cell| Some(cell.1) == cheapest)
            );
        },
    );
    assert!(asked < 40, "{asked}");
}

#[test]
fn a_path_over_free_cells_does_not_wander() {
    let (board, mut searcher) = (Board::from_costs(200, 200, |_| Some(0)), Searcher::new());
    for (moves, steps) in [(Moves::Four, 250), (Moves::Eight, 150)] {
        assert_eq!(
            searcher
                .path(&board, moves, at(20, 30), at(170, 130))
                .unwrap()
                .steps(),
            steps
        );
    }
}

#[test]
fn costs_add_up_or_panic() {
    assert_eq!(
        [1, 2, 3].map(Cost::from).into_iter().sum::<Cost>() + 4.into(),
        10
    );
    assert_eq!(Cost::MAX.checked_add(1.into()), None);
    assert!(std::panic::catch_unwind(|| Cost::MAX + 1.into()).is_err());
    assert!(std::panic::catch_unwind(|| [Cost::MAX; 2].into_iter().sum::<Cost>()).is_err());
}

//! Faults that users report in other pathfinding libraries, each as a tiny input.

use gridwalk::{
    Board, Cause, Cell, Cost, Grid, Moves, Pos, Rules, Searcher, Tile, bfs_distance, bfs_path,
};

use crate::support::reference::SQUARE_MOVES;
use crate::{at, map};

fn ends(grid: &Grid) -> (Pos, Pos) {
    (
        grid.find(Cell::Start).unwrap(),
        grid.find(Cell::End).unwrap(),
    )
}

fn solve(grid: &Grid, moves: Moves) -> Option<u32> {
    let (from, to) = ends(grid);
    Searcher::new()
        .distance(grid, moves, from, to)
        .ok()
        .map(Cost::round)
}

#[test]
fn a_start_that_is_the_goal_takes_no_step() {
    let (grid, pos) = (map(".."), at(0, 0));
    assert_eq!(bfs_distance(&grid, pos, pos), Some(0));
    assert_eq!(bfs_path(&grid, pos, pos).unwrap().positions(), [pos]);
    for moves in SQUARE_MOVES {
        assert_eq!(
            Searcher::new()
                .path(&grid, moves, pos, pos)
                .unwrap()
                .positions(),
            [pos]
        );
    }
}

#[test]
fn every_call_refuses_a_blocked_start() {
    let (grid, from, mut searcher) = (map("#.."), at(0, 0), Searcher::new());
    for to in [from, at(2, 0), at(9, 9)] {
        assert_eq!(
            (bfs_distance(&grid, from, to), bfs_path(&grid, from, to)),
            (None, None)
        );
        assert_eq!(
            searcher
                .distance(&grid, Moves::Four, from, to)
                .unwrap_err()
                .cause,
            Cause::Blocked(from)
        );
        assert_eq!(
            searcher
                .approach(&grid, Moves::Four, from, to)
                .unwrap_err()
                .cause,
            Cause::Blocked(from)
        );
        assert_eq!(searcher.nearest(&grid, Moves::Four, from, &[to]), None);
        assert_eq!(
            searcher.field_from(&grid, Moves::Four, &[from]).get(to),
            None
        );
    }
}

#[test]
fn a_goal_off_the_map_does_not_wrap() {
    let (grid, mut searcher) = (map(".../..."), Searcher::new());
    for (to, nearest) in [(at(3, 0), at(2, 0)), (at(usize::MAX, 0), at(0, 0))] {
        assert_eq!(bfs_distance(&grid, at(0, 0), to), None);
        assert_eq!(
            searcher
                .path(&grid, Moves::Four, at(0, 0), to)
                .unwrap_err()
                .cause,
            Cause::OffMap(to)
        );
        assert_eq!(
            searcher
                .approach(&grid, Moves::Four, at(0, 0), to)
                .unwrap()
                .end(),
            nearest
        );
    }
}

#[test]
fn x_is_the_column() {
    let grid = map("S...E/.####");
    assert_eq!(
        (ends(&grid).1, solve(&grid, Moves::Four)),
        (at(4, 0), Some(4))
    );
}

#[test]
fn an_edit_is_seen_at_once() {
    // One searcher throughout, whose first queries build every layout that the edits must update.
    let mut searcher = Searcher::new();
    for moves in [Moves::Four, Moves::Eight] {
        let mut grid = map("S.E/.#./...");
        let (from, to) = ends(&grid);
        let edits = [
            (at(1, 0), Cell::Floor, Some(2)),
            (at(1, 0), Cell::Wall, Some(6)),
            (at(1, 2), Cell::Wall, None),
            (at(1, 2), Cell::Wall, None),
            (at(1, 2), Cell::Floor, Some(6)),
            (at(1, 0), Cell::Floor, Some(2)),
        ];
        for (pos, cell, expected) in edits {
            grid.set(pos, cell);
            let by_closure = Rules::new(moves).costs(|_, _| Some(1));
            let costs = [
                searcher.distance(&grid, moves, from, to).ok(),
                searcher.distance(&grid, by_closure, from, to).ok(),
                searcher.field_from(&grid, moves, &[from]).get(to),
                searcher
                    .field_to(&grid, Rules::new(moves).octile(), &[to])
                    .get(from),
            ];
            assert_eq!(costs, [expected.map(Cost::from); 4]);
        }
    }
}

#[test]
fn aiming_at_the_goal_stays_shortest() {
    assert_eq!(solve(&map("E#../..../.#.S"), Moves::Four), Some(5));
}

#[test]
fn a_field_starts_at_zero() {
    let mut searcher = Searcher::new();
    let field = searcher.field_from(&map("S..."), Moves::Four, &[at(0, 0)]);
    assert_eq!(
        [0, 1, 2, 3].map(|x| field.get(at(x, 0)).unwrap().round()),
        [0, 1, 2, 3]
    );
}

#[test]
fn a_chaser_is_offered_both_ways() {
    let mut searcher = Searcher::new();
    let field = searcher.field_to(&map("S../.../..E"), Moves::Four, &[at(2, 2)]);
    assert_eq!(
        field.next_steps(at(0, 0)).collect::<Vec<_>>(),
        [at(1, 0), at(0, 1)]
    );
}

#[test]
fn approach_takes_the_cheaper_tie() {
    let mut searcher = Searcher::new();
    let path = searcher
        .approach(&map("..../.#.S/...."), Moves::Four, at(3, 1), at(1, 1))
        .unwrap();
    assert_eq!((path.end(), path.cost().round()), (at(2, 1), 1));
}

#[test]
fn corners_are_cut_only_as_the_rule_says() {
    assert_eq!(
        SQUARE_MOVES.map(|moves| solve(&map("S#/.E"), moves)),
        [Some(2), Some(2), Some(1), Some(1)]
    );
    assert_eq!(
        SQUARE_MOVES.map(|moves| solve(&map("S#/#E"), moves)),
        [None, None, None, Some(1)]
    );
}

#[test]
fn cheap_terrain_is_found() {
    let tolls =
        Grid::parse_with("S2222E\n111111", |symbol| symbol.to_digit(10).or(Some(2))).unwrap();
    for min_cost in [0, 1] {
        let rules = Rules::new(Moves::Four)
            .costs(|_, to| Some(tolls[to]))
            .min_cost(min_cost);
        assert_eq!(
            Searcher::new().distance(&tolls, rules, at(0, 0), at(5, 0)),
            Ok(8.into())
        );
    }
}

#[test]
fn totals_do_not_wrap() {
    let deliver = |toll: u32, steps| {
        let rules = Rules::new(Moves::Four).costs(|_, _| Some(toll));
        Searcher::new()
            .distance(&map("..."), rules, at(0, 0), at(steps, 0))
            .map_err(|error| error.cause)
    };
    assert_eq!(deliver(3_000_000_000, 2), Err(Cause::OverLimit));
    assert_eq!(deliver(u32::MAX, 1), Ok(Cost::MAX));
    assert_eq!(
        (Cost::MAX.round(), format!("{:>11}", Cost::MAX)),
        (u32::MAX, " 4294967295".into())
    );
}

#[test]
fn a_field_says_when_its_totals_pass_the_greatest() {
    let row = Board::from_costs(3, 1, |_| Some(3_000_000_000));
    let rules = Rules::new(Moves::Four);
    let mut searcher = Searcher::new();
    for (rules, cells, overflowed) in [(rules, 2, true), (rules.limit(5), 1, false)] {
        let field = searcher.field_from(&row, rules, &[at(0, 0)]);
        assert_eq!(
            (field.iter().len(), field.overflowed()),
            (cells, overflowed)
        );
        assert_eq!(field.clone().overflowed(), overflowed);
    }
}

#[test]
fn a_large_unit_goes_round_a_gap() {
    let grid = map("..#../...../..#../...../.....");
    let steps =
        [1, 2].map(|side| bfs_distance(&grid.board().for_unit(side, side), at(0, 0), at(3, 0)));
    assert_eq!(steps, [Some(5), Some(9)]);
}

#[test]
fn equal_paths_do_not_vary() {
    let (grid, mut searcher) = (map("S../.../..E"), Searcher::new());
    let first = bfs_path(&grid, at(0, 0), at(2, 2)).unwrap();
    searcher
        .path(
            &Board::from_fn(300, 200, |_| true),
            Moves::Four,
            at(299, 0),
            at(3, 150),
        )
        .unwrap();
    assert_eq!(
        searcher.path(&grid, Moves::Four, at(0, 0), at(2, 2)),
        Ok(&first)
    );
}

#[test]
fn a_sealed_goal_is_refused_without_a_look_at_the_map() {
    let board = Board::from_fn(1000, 1000, |pos| pos.x.max(pos.y) != 10);
    let asked = std::cell::Cell::new(0);
    let rules = Rules::new(Moves::Eight).costs(|_, _| {
        asked.set(asked.get() + 1);
        Some(1)
    });
    let error = Searcher::new()
        .distance(&board, rules, at(900, 900), at(3, 3))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot get from (900, 900) to (3, 3): no path joins them"
    );
    assert!(asked.get() <= 8);
    assert_eq!(bfs_distance(&board, at(900, 900), at(3, 3)), None);
}

#[test]
fn a_path_does_not_swerve_at_a_pillar() {
    let (grid, mut searcher) = (map("S.....E/...#.../......."), Searcher::new());
    let path = searcher
        .path(&grid, Moves::Eight, at(0, 0), at(6, 0))
        .unwrap();
    assert_eq!(path.positions(), Vec::from_iter((0..7).map(|x| at(x, 0))));
}

#[test]
fn walls_given_as_costs_do_not_leak_at_the_corners() {
    let board = map("..../.#../..#./...#").board_with(|cell| cell.is_passable().then_some(1));
    assert_eq!(
        Searcher::new().distance(&board, Moves::Eight, at(1, 2), at(2, 1)),
        Ok(6.into())
    );
}

#[test]
fn blanks_are_not_taken_for_floor() {
    for indent in ["    ", "\t"] {
        let grid = Grid::read(
            &"/S # E/. # ./. . .".replace('/', &format!("\n{indent}")),
            "#",
        )
        .unwrap();
        assert_eq!(
            (grid.width(), bfs_distance(&grid, at(0, 0), at(2, 0))),
            (3, Some(6))
        );
    }
}

#[test]
fn a_unit_reaches_another_though_both_cells_are_occupied() {
    let (grid, goal) = (Grid::read("T..T", "#").unwrap(), at(3, 0));
    let rules = Rules::new(Moves::Four).costs(|_, to| (to == goal || grid[to] != 'T').then_some(1));
    assert_eq!(
        Searcher::new().distance(&grid, rules, at(0, 0), goal),
        Ok(3.into())
    );
}

#[test]
fn a_click_outside_the_map_does_not_wrap() {
    let grid = map("..../..../....");
    let clicks = [(-2, 1), (9, -1), (isize::MIN, isize::MAX)];
    assert_eq!(
        clicks.map(|(x, y)| grid.clamp(x, y)),
        [at(0, 1), at(3, 0), at(0, 2)]
    );
}

#[test]
fn of_two_equally_near_goals_the_left_one_wins() {
    for goals in [[at(0, 0), at(4, 0)], [at(4, 0), at(0, 0)]] {
        let mut searcher = Searcher::new();
        assert_eq!(
            searcher
                .nearest(&map("....."), Moves::Four, at(2, 0), &goals)
                .unwrap()
                .end(),
            at(0, 0)
        );
    }
}

#[test]
fn straightening_cuts_no_forbidden_corner() {
    let (grid, mut searcher) = (map("S#./.../..E"), Searcher::new());
    let path = searcher
        .path(
            &grid,
            Rules::new(Moves::Eight).straight(),
            at(0, 0),
            at(2, 2),
        )
        .unwrap();
    assert_eq!((path.steps(), path.positions()[1]), (3, at(0, 1)));
    assert!(!grid.is_clear(at(0, 0), at(2, 2)));
}

#[test]
fn a_click_past_any_edge_leads_to_that_edge() {
    let board = Board::from_fn(5, 5, |_| true);
    let from = at(1, 2);
    let mut searcher = Searcher::new();
    for far in [4, 1000, 1 << 40] {
        for (dx, dy, end) in [
            (-1, 0, at(0, 2)),
            (0, -1, at(1, 0)),
            (-1, 1, at(0, 4)),
            (1, -1, at(4, 0)),
        ] {
            let click = from.offset(far * dx, far * dy);
            let path = searcher.approach(&board, Moves::Four, from, click).unwrap();
            assert_eq!(path.end(), end);
        }
    }
}

#[test]
fn the_fewest_diagonals_are_taken_at_any_price() {
    let grid = map("#.../.#.#/..../.#..");
    let mut searcher = Searcher::new();
    let mut diagonals = |min_cost, to| {
        let rules = Rules::new(Moves::EightSqueeze).min_cost(min_cost);
        let path = searcher.path(&grid, rules, at(0, 3), to).ok()?;
        Some(
            path.positions()
                .windows(2)
                .filter(|step| step[0].manhattan(step[1]) == 2)
                .count(),
        )
    };
    assert_eq!(
        [1, 1 << 30].map(|price| diagonals(price, at(1, 0))),
        [Some(1); 2]
    );
    assert_eq!(
        [1, (1 << 31) - 1].map(|price| diagonals(price, at(0, 1))),
        [Some(0); 2]
    );
    assert_eq!(diagonals(u32::MAX, at(0, 1)), None);
}

//! Straight paths. The random trials check that they are cheapest, legal and in sight.

use gridwalk::{Board, Direction, Grid, Moves, Pos, Rules, Searcher, Wrap};

use crate::at;
use crate::support::reference::SQUARE_MOVES;
use crate::support::{maps, rng::Rng};

#[test]
fn on_an_empty_map_a_path_hugs_one_segment() {
    let (board, mut rng, mut searcher) =
        (Board::from_fn(90, 70, |_| true), Rng(90), Searcher::new());
    for rules in SQUARE_MOVES
        .map(Rules::new)
        .into_iter()
        .flat_map(|rules| [rules, rules.octile()])
    {
        for _ in 0..200 {
            let (from, to) = (rng.pos(&board), rng.pos(&board));
            let cost = searcher.distance(&board, rules, from, to).unwrap();
            let path = searcher.path(&board, rules.straight(), from, to).unwrap();
            assert_eq!(path.cost(), cost);
            assert_eq!(
                Vec::from_iter(path.waypoints()),
                [from, to][usize::from(from == to)..]
            );
            let relative = |pos: Pos| (pos.x as f64 - from.x as f64, pos.y as f64 - from.y as f64);
            let (dx, dy) = relative(to);
            let is_near = |(x, y): (f64, f64)| from == to || (x * dy - y * dx).abs() < dx.hypot(dy);
            assert!(
                path.positions().iter().copied().map(relative).all(is_near),
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_leg_does_not_cross_ground_that_the_path_avoids() {
    let rules = Rules::new(Moves::Eight).octile().straight();
    let mut searcher = Searcher::new();
    for (rows, bend) in [("S..\n.~E", at(1, 0)), ("S~.\n..E", at(1, 1))] {
        let grid = Grid::read(rows, "#").unwrap();
        let swamp = grid.board_with(|&tile| Some(if tile == '~' { 9 } else { 1 }));
        let path = searcher.path(&swamp, rules, at(0, 0), at(2, 1)).unwrap();
        assert_eq!(path.cost().to_string(), "2.414");
        assert!(path.waypoints().eq([at(0, 0), bend, at(2, 1)]));

        let forbidden = rules.costs(|_, to| (grid[to] != '~').then_some(1));
        let path = searcher.path(&grid, forbidden, at(0, 0), at(2, 1)).unwrap();
        assert!(path.waypoints().eq([at(0, 0), bend, at(2, 1)]));
    }
}

#[test]
fn a_spiral_bends_at_its_corners_and_nowhere_else() {
    let (board, mut searcher) = (maps::spiral(1001), Searcher::new());
    for moves in [SQUARE_MOVES[0], SQUARE_MOVES[1]] {
        let field = searcher.field_from(&board, moves, &[at(0, 0)]);
        let (centre, _) = field.iter().max_by_key(|cell| cell.1).unwrap();
        let plain = searcher
            .path(&board, moves, at(0, 0), centre)
            .unwrap()
            .clone();
        let directions: Vec<Direction> = plain.directions().collect();
        let turns = directions
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count();
        let path = searcher
            .path(&board, Rules::new(moves).straight(), at(0, 0), centre)
            .unwrap();
        assert!(path.steps() > 400_000 && path.positions() == plain.positions());
        assert_eq!(
            (path.waypoints().count(), plain.waypoints().count()),
            (turns + 2, turns + 2)
        );
    }
}

#[test]
fn over_open_hexagons_a_path_is_one_line() {
    let (board, mut rng) = (Board::from_fn(31, 31, |_| true), Rng(91));
    let mut searcher = Searcher::new();
    let rules = Rules::new(Moves::HexRows).straight();
    let path = searcher.path(&board, rules, at(0, 0), at(8, 4)).unwrap();
    assert_eq!((path.steps(), path.waypoints().count()), (10, 2));

    for moves in [Moves::HexRows, Moves::HexColumns] {
        let centre = |pos: Pos| {
            let [along, row] = if moves == Moves::HexRows {
                [pos.x, pos.y]
            } else {
                [pos.y, pos.x]
            };
            (
                along as f64 + (row % 2) as f64 / 2.0,
                row as f64 * 0.75_f64.sqrt(),
            )
        };
        for _ in 0..300 {
            // A line along the edge of the map touches hexagons that are off it.
            let [from, to] = [(); 2].map(|()| at(1 + rng.below(29), 1 + rng.below(29)));
            let path = searcher
                .path(&board, Rules::new(moves).straight(), from, to)
                .unwrap();
            assert!(path.waypoints().count() <= 2, "{path:?}");
            let ((x0, y0), (x1, y1)) = (centre(from), centre(to));
            for (x, y) in path.positions().iter().copied().map(centre) {
                let area = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)).abs();
                assert!(area <= 0.6 * (x1 - x0).hypot(y1 - y0), "{path:?}");
            }
        }
    }
}

#[test]
fn a_clear_line_does_not_bend() {
    let grid = Grid::read("S.#\n..E", "#").unwrap();
    let rules = Rules::new(Moves::Eight).octile().straight();
    let mut searcher = Searcher::new();
    let path = searcher.path(&grid, rules, at(0, 0), at(2, 1)).unwrap();
    assert!(path.waypoints().eq([at(0, 0), at(2, 1)]));
}

#[test]
fn a_path_does_not_bend_for_a_seam() {
    let waypoints = |width, height, from, to| {
        let mut world = Board::from_fn(width, height, |_| true);
        world.set_wrap(Wrap::X);
        let rules = Rules::new(Moves::HexRows).straight();
        let mut searcher = Searcher::new();
        Vec::from_iter(searcher.path(&world, rules, from, to).unwrap().waypoints())
    };
    // Both ways round cost the same, and one of them is a single line.
    assert_eq!(waypoints(12, 12, at(0, 0), at(6, 0)).len(), 2);
    assert_eq!(waypoints(31, 24, at(25, 17), at(10, 8)).len(), 2);
    let over_the_seam = waypoints(30, 17, at(23, 0), at(7, 8));
    assert_eq!(over_the_seam[1..], [at(29, 4), at(0, 4), at(7, 8)]);
}

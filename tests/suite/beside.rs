//! `beside`, and walking up to things with it.

use gridwalk::{Board, Grid, Moves, Pos, Searcher};

use crate::{at, map};

/// Where the walk to the nearest cell beside `target` ends, and its steps.
fn walk_up(board: &Board, moves: Moves, from: Pos, target: &[Pos]) -> (Pos, usize) {
    let mut searcher = Searcher::new();
    let path = searcher
        .nearest(board, moves, from, &board.beside(target, moves))
        .unwrap();
    (path.end(), path.steps())
}

#[test]
fn a_walker_stops_at_the_near_side_of_a_building() {
    let grid = Grid::read("......\nS.BB..\n..BB..\n......", "B").unwrap();
    let building = grid.find_all('B');
    assert_eq!(grid.beside(&building, Moves::Four).len(), 8);
    assert_eq!(
        walk_up(grid.board(), Moves::Four, at(0, 1), &building),
        (at(1, 1), 1)
    );
}

#[test]
fn a_large_unit_gets_as_close_from_either_side() {
    let board = Board::from_fn(7, 5, |pos| pos != at(3, 2)).for_unit(2, 2);
    let overlapping = [at(2, 1), at(3, 1), at(2, 2), at(3, 2)];
    assert_eq!(
        walk_up(&board, Moves::Four, at(0, 2), &overlapping),
        (at(1, 2), 1)
    );
    assert_eq!(
        walk_up(&board, Moves::Four, at(5, 2), &overlapping),
        (at(4, 2), 1)
    );
}

#[test]
fn a_cell_behind_a_shut_corner_is_not_beside() {
    let grid = map("..../.S#./.##./.###");
    assert_eq!(
        walk_up(grid.board(), Moves::Eight, at(1, 1), &[at(2, 2)]).0,
        at(3, 2)
    );
}

#[test]
fn nothing_is_beside_a_cell_off_the_map() {
    let outside = [at(2, 0), at(usize::MAX, 0)];
    assert_eq!(map("../..").beside(&outside, Moves::Eight), []);
}

//! Hexagons by example. The random trials hold every query on them against the reference.

use gridwalk::{Board, Grid, Moves, Picture, Pos, Regions, Searcher};

use crate::{at, map};

fn sorted_neighbours(pos: Pos, moves: Moves) -> Vec<Pos> {
    let mut cells = Vec::from_iter(map(".../.../...").neighbours(pos, moves));
    cells.sort();
    cells
}

#[test]
fn odd_and_even_rows_have_different_neighbours() {
    let of_odd = [at(1, 0), at(2, 0), at(0, 1), at(2, 1), at(1, 2), at(2, 2)];
    assert_eq!(sorted_neighbours(at(1, 1), Moves::HexRows), of_odd);
    let of_even = [at(0, 0), at(2, 0), at(0, 1), at(1, 1)];
    assert_eq!(sorted_neighbours(at(1, 0), Moves::HexRows), of_even);
}

#[test]
fn odd_columns_are_shifted_down() {
    let of_odd = [at(1, 0), at(0, 1), at(2, 1), at(0, 2), at(1, 2), at(2, 2)];
    assert_eq!(sorted_neighbours(at(1, 1), Moves::HexColumns), of_odd);
}

#[test]
fn only_one_diagonal_joins_two_hexagons() {
    let count = |rows| Regions::new(&map(rows), Moves::HexRows).count();
    assert_eq!([count("#./.#"), count(".#/#.")], [1, 2]);
}

#[test]
fn a_path_down_a_slope_has_no_bend() {
    let board = Board::from_fn(5, 5, |_| true);
    let mut searcher = Searcher::new();
    let path = searcher
        .path(&board, Moves::HexRows, at(0, 0), at(2, 4))
        .unwrap();
    assert!(path.waypoints().eq([at(0, 0), at(2, 4)]));
}

#[test]
fn text_shifts_odd_columns_down_a_line() {
    let grid = map("..../#.#./##..");
    let mut searcher = Searcher::new();
    let path = searcher
        .path(&grid, Moves::HexColumns, at(0, 0), at(2, 2))
        .unwrap();
    let lines = ["S   .", "  ↓   .", "#   #", "  ↘   .", "#   E", "  #   ."];
    assert_eq!(Picture::new(&grid).path(path).to_string(), lines.join("\n"));
}

#[test]
fn a_lone_column_has_no_empty_lines() {
    let grid = map("./.");
    let mut searcher = Searcher::new();
    let path = searcher
        .path(&grid, Moves::HexColumns, at(0, 0), at(0, 1))
        .unwrap();
    assert_eq!(Picture::new(&grid).path(path).to_string(), "S\nE");
}

#[test]
fn long_tiles_are_shifted_by_half_their_pitch() {
    let grid = Grid::from_fn(2, 2, |pos| [5, 12][pos.x ^ pos.y]);
    let mut searcher = Searcher::new();
    let nothing = searcher.field_from(&grid, Moves::HexRows, &[]);
    let picture = Picture::with_tiles(&grid).field(nothing);
    assert_eq!(picture.to_string(), " 5  12\n  12   5");
}

#[test]
fn an_svg_has_a_hexagon_for_each_cell_and_each_wall() {
    let grid = map(".#./...");
    let mut searcher = Searcher::new();
    let path = searcher
        .path(&grid, Moves::HexRows, at(0, 0), at(2, 0))
        .unwrap()
        .clone();
    let svg = Picture::new(&grid).path(&path).svg();
    assert_eq!(svg.matches("v-28z").count(), 6 + 1);
    assert!(
        svg.contains(r#"d="M0 0l0.5 0.875l1 0l0.5 -0.875""#),
        "{svg}"
    );

    let field = searcher.field_to(&grid, Moves::HexRows, &[at(2, 0)]);
    assert_eq!(field.path(at(0, 0)), Some(path));
}

//! Maps and their parsers.

use gridwalk::{
    Board, Cell, Direction, Glyph, Grid, Moves, ParseCause, Regions, Rules, Searcher, bfs_distance,
};

use crate::support::rng::Rng;
use crate::{at, map};

#[test]
fn every_way_of_saving_a_map_gives_the_same_grid() {
    let forms = [
        "S.*\n.XE\n",
        "S.*\r\n.XE\r\n",
        "S.*\r.XE\r",
        "\u{feff}S.*\n.XE",
        "\n \n\t\t\t\nS.*\n.XE\n\n   \n",
        "  S . *\t\n.\tX\u{a0}E  ",
        "s.#\n.xe",
        "\n\u{feff}S.*\n\u{feff}.XE",
    ];
    for text in forms {
        assert_eq!(text.parse(), Ok(map("S.*/.XE")), "{text:?}");
    }
}

#[test]
fn errors_give_line_column_and_cause() {
    let long_row = ".".repeat(Board::MAX_SIDE + 1);
    let long_column = ".\n".repeat(Board::MAX_SIDE + 1);
    let faults = [
        ("", 1, 1, ParseCause::Empty),
        ("\u{feff}\n  \n", 1, 1, ParseCause::Empty),
        ("\n..\r\n.é", 3, 2, ParseCause::UnknownCharacter('é')),
        (
            "...\r. .",
            2,
            4,
            ParseCause::ShortRow {
                expected: 3,
                found: 2,
            },
        ),
        ("..\n . . .", 2, 6, ParseCause::LongRow { expected: 2 }),
        ("..\n\n\n..", 2, 1, ParseCause::EmptyLine),
        (&long_row, 1, Board::MAX_SIDE + 1, ParseCause::TooLarge),
        (&long_column, Board::MAX_SIDE + 1, 1, ParseCause::TooLarge),
    ];
    for (text, line, column, cause) in faults {
        let error = text.parse::<Grid>().unwrap_err();
        assert_eq!(
            (error.line, error.column, error.cause),
            (line, column, cause)
        );
    }
}

#[test]
fn a_space_is_a_tile_in_any_alphabet() {
    let grid = Grid::with_walls("\n   \né T\n   \n \n", "#T").unwrap();
    assert_eq!(grid.to_string(), "   \né T\n   ");
    assert_eq!(grid.board().to_string(), "...\n..#\n...");
    assert_eq!(grid[at(2, 1)], Glyph::new('T', false));
    assert_eq!(grid.find_all(' ').len(), 7);
    assert_eq!(Grid::with_walls("  \n  ", "").unwrap().iter().len(), 4);
}

#[test]
fn blanks_that_are_not_tiles_may_surround_a_row_but_not_split_it() {
    let digits = |text| Grid::parse_with(text, |symbol| symbol.to_digit(10));
    assert_eq!(digits("  12 \n  34\t\n  ").unwrap().to_string(), "12\n34");
    let error = digits("10 20").unwrap_err().to_string();
    assert_eq!(
        error,
        "line 1, column 3: expected one character a tile, found a blank between tiles"
    );
}

#[test]
fn display_parses_back_and_edits_keep_the_board_in_step() {
    let mut rng = Rng(4);
    let cells = [
        Cell::Floor,
        Cell::Floor,
        Cell::Wall,
        Cell::Start,
        Cell::Key,
        Cell::End,
    ];
    for _ in 0..200 {
        let mut grid = Grid::from_fn(1 + rng.below(70), 1 + rng.below(20), |_| rng.pick(&cells));
        for _ in 0..20 {
            grid.set(rng.pos(grid.board()), rng.pick(&cells));
        }
        assert!(
            grid.iter()
                .all(|(pos, &cell)| grid.board().is_passable(pos) == (cell != Cell::Wall))
        );
        let keys: Vec<_> = grid
            .iter()
            .filter(|(_, cell)| **cell == Cell::Key)
            .map(|(pos, _)| pos)
            .collect();
        assert_eq!(grid.find(Cell::Key), keys.first().copied());
        assert_eq!(grid.find_all(Cell::Key), keys);
        assert_eq!(grid.find_all('X'), keys);
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}

#[test]
fn a_map_of_size_zero_is_all_wall() {
    for (width, height) in [(0, 0), (0, 5), (5, 0)] {
        let grid = Grid::from_fn(width, height, |_| true);
        assert_eq!((grid.get(at(0, 0)), grid.find(true)), (None, None));
        assert_eq!(bfs_distance(&grid, at(0, 0), at(0, 0)), None);
        assert_eq!(Regions::new(&grid, Moves::EightSqueeze).count(), 0);
        for rules in [Rules::new(Moves::Four), Rules::new(Moves::Eight).octile()] {
            assert_eq!(
                Searcher::new()
                    .field_to(&grid, rules, &[at(0, 0)])
                    .clone()
                    .iter()
                    .len(),
                0
            );
            assert!(
                Searcher::new()
                    .approach(&grid, rules, at(0, 0), at(0, 0))
                    .is_err()
            );
        }
    }
}

#[test]
#[should_panic(expected = "(3, 0) is off the 3×2 map")]
fn indexing_does_not_wrap_to_the_next_row() {
    let _ = map(".../...")[at(3, 0)];
}

#[test]
#[should_panic(expected = "(3, 0) is off the 3×2 map")]
fn set_does_not_wrap_to_the_next_row() {
    map(".../...").set(at(3, 0), Cell::Wall);
}

#[test]
#[should_panic(expected = "too large")]
fn from_fn_refuses_too_many_cells() {
    Board::from_fn(Board::MAX_SIDE, 1025, |_| true);
}

#[test]
fn rows_make_a_grid_if_they_are_a_rectangle() {
    let grid = Grid::from_rows([[true, false, true], [true, true, false]]).unwrap();
    assert_eq!(grid.board().to_string(), ".#.\n..#");
    assert!(grid.contains(at(2, 1)) && !grid.contains(at(1, 2)));

    let faults: [(&[&[u8]], &str); 4] = [
        (&[], "line 1, column 1: the map is empty"),
        (&[&[]], "line 1, column 1: the map is empty"),
        (&[&[1, 2], &[3]], "line 2, column 2: the row is too short"),
        (&[&[1], &[2, 3]], "line 2, column 2: the row is too long"),
    ];
    for (rows, message) in faults {
        let error = Grid::from_rows(rows.iter().map(|row| row.to_vec())).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
    let endless_row = Grid::from_rows([std::iter::repeat(true)]);
    assert_eq!(endless_row.unwrap_err().cause, ParseCause::TooLarge);
    let endless_column = Grid::from_rows(std::iter::repeat([true]));
    assert_eq!(endless_column.unwrap_err().cause, ParseCause::TooLarge);
}

#[test]
fn an_arrow_points_the_way_of_its_step() {
    let arrows = Grid::read("↖↑↗\n←.→\n↙↓↘", "").unwrap();
    for direction in Direction::EIGHT {
        assert_eq!(arrows[at(1, 1).step(direction)], direction.to_char());
    }
    for direction in Direction::FOUR {
        assert_eq!(Direction::from_char(direction.to_char()), Some(direction));
    }
}

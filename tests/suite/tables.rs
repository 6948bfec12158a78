//! `Grid::read` and `Grid::parse_words`, on text as people type and save it.

use gridwalk::{Board, Grid, ParseCause, ParseError};

use crate::at;

pub fn numbers(text: &str) -> Result<Grid<u32>, ParseError> {
    Grid::parse_words(text, |word| word.parse().ok())
}

#[test]
fn a_map_reads_the_same_however_it_is_laid_out() {
    let clean = Grid::read("S#E\n.#.", "#").unwrap();
    assert_eq!(
        (clean.to_string(), clean.board().to_string()),
        ("S#E\n.#.".into(), ".#.\n.#.".into())
    );
    for text in [
        "\n    S#E\n    .#.\n  ",
        "S # E \r\n. # .\r\n",
        "\u{feff}\tS\t#\tE\r\t.\t#\t.",
        "S#E\n   .\u{a0}#.\n   \n",
    ] {
        assert_eq!(Grid::read(text, "#").as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn a_blank_that_is_named_as_a_wall_is_not_dropped() {
    let error = Grid::read("S. .E\n.. ..", "# ").unwrap_err().to_string();
    assert_eq!(
        error,
        "line 1, column 3: expected one character a tile, found a blank between tiles"
    );
    assert_eq!(
        Grid::read("  S#T", "# T").unwrap().board().to_string(),
        ".##"
    );
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let clean = Grid::from_fn(3, 2, |pos| [[12, 7, 130], [4, 56, 8]][pos.y][pos.x]);
    let forms = [
        "12,7,130\n4,56,8",
        "\u{feff}12;7;130;\r\n4;56;8;\r\n;;;\r\n",
        "12\t7\t130\t\t\r4\t56\t8\t\t\r",
        "\n   12   7 130\n    4  56   8\n",
        "12, 7, 130,\n4 ,56 ,8",
        "\"12\",\"7\",\"130\"\n\"4\",\"56\",\"8\"",
    ];
    for text in forms {
        assert_eq!(numbers(text).as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn a_faulty_table_gets_its_line_and_column() {
    let faults = [
        ("", "line 1, column 1: the map is empty"),
        (
            "1,2,3\n4,,6",
            "line 2, column 3: expected a word, found an empty field",
        ),
        (
            "1,2\n,4",
            "line 2, column 1: expected a word, found an empty field",
        ),
        (
            "1\t2\t3\n4\t\t6",
            "line 2, column 3: expected a word, found an empty field",
        ),
        (
            "1,2\n3,x",
            "line 2, column 3: expected a word that stands for a tile, found \"x\"",
        ),
        ("1,2\n3,", "line 2, column 2: the row is too short"),
        ("1,2\n3,4,5", "line 2, column 5: the row is too long"),
        ("1,2\n,\n3,4", "line 2, column 1: empty line inside the map"),
        (
            "1,5;2,5",
            "line 1, column 2: expected one kind of separator in a row",
        ),
        (
            "7;1 200",
            "line 1, column 4: expected one kind of separator in a row",
        ),
        (
            "1\u{a0}200\t7",
            "line 1, column 2: expected one kind of separator in a row",
        ),
        (
            "\"1,200\",7",
            "line 1, column 1: expected a word that stands for a tile, found \"1,200\"",
        ),
    ];
    for (text, message) in faults {
        let error = numbers(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn both_keep_the_limits_of_a_board() {
    for separator in [" ", "\n"] {
        let longest = format!("1{separator}").repeat(Board::MAX_SIDE);
        let table = numbers(&longest).unwrap();
        assert_eq!(
            (table.width() * table.height(), table[at(0, 0)]),
            (Board::MAX_SIDE, 1)
        );
        let too_long = longest + "1";
        assert_eq!(numbers(&too_long).unwrap_err().cause, ParseCause::TooLarge);
        assert_eq!(
            Grid::read(&too_long, "#").unwrap_err().cause,
            ParseCause::TooLarge
        );
    }
}

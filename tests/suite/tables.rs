//! `Grid::read` and `Grid::parse_words`, on text as people type and save it.

use gridwalk::{Board, Grid, ParseCause, ParseError, bfs_distance};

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
        "S # E\n   .\u{a0}# .\n   \n",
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

/// The message of each parser that takes any alphabet, which must all refuse `text`.
fn refusals(text: &str) -> [String; 3] {
    [
        Grid::read(text, "#").unwrap_err(),
        Grid::with_walls(text, "#").unwrap_err(),
        Grid::parse_with(text, |symbol| Some(symbol != '#')).unwrap_err(),
    ]
    .map(|error| error.to_string())
}

#[test]
fn a_variation_selector_is_not_a_cell() {
    let clean = Grid::read("🐭⬛🧀\n⬜⬜⬜", "⬛").unwrap();
    assert_eq!(bfs_distance(&clean, at(0, 0), at(2, 0)), Some(4));
    for text in [
        "🐭⬛\u{fe0f}🧀\n⬜⬜\u{fe0f}⬜",
        "🐭⬛\u{fe0e}🧀\n⬜⬜⬜\n\u{fe0f}",
    ] {
        for walls in ["⬛", "⬛\u{fe0f}"] {
            assert_eq!(Grid::read(text, walls).as_ref(), Ok(&clean));
            assert_eq!(Grid::with_walls(text, walls).as_ref(), Ok(&clean));
        }
        let own = Grid::parse_with(text, |symbol| Some(symbol != '⬛')).unwrap();
        assert_eq!(own.board(), clean.board());
    }
}

#[test]
fn a_symbol_of_several_characters_gets_its_line_and_column() {
    let symbols = [
        ("e\u{301}", 3),
        ("1\u{fe0f}\u{20e3}", 4),
        ("🧙\u{1f3fd}", 3),
        ("👩\u{200d}🚀", 3),
        ("🇫🇷", 3),
        ("🏴\u{e0067}\u{e007f}", 3),
        (".\u{200b}", 3),
    ];
    for (symbol, column) in symbols {
        for message in refusals(&format!("....\n.{symbol}.")) {
            let place = format!("line 2, column {column}:");
            assert!(message.starts_with(&place), "{symbol}: {message}");
        }
    }
    let error = Grid::read("Sée", "e\u{301}").unwrap_err();
    assert!(error.to_string().ends_with("in `walls`"), "{error}");
}

const LISTS: &[&str] = &[
    "[[0,1,0],[0,0,0]]",
    "\u{feff}[[0, 1, 0], [0, 0, 0]]\r\n",
    "[[\"0\",\"1\",\"0\"],[\"0\",\"0\",\"0\"]]",
    "[['0', '1', '0'],\n ['0', '0', '0'],\n]",
    "[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    0\n  ]\n]",
    "[[0 1 0]\n [0 0 0]]",
    "[[ 0  1\n   0]\n [ 0  0\n   0]]",
    "array([[0, 1, 0],\n       [0, 0, 0]], dtype=int8)",
    "grid = [[0,1,0],[0,0,0]]",
    "[0, 1, 0]\n[0, 0, 0]",
    "{{0, 1, 0}, {0, 0, 0}};",
    "[0, 1, 0], [0, 0, 0]",
    "top = [0, 1, 0]\nbottom = [0, 0, 0]",
    "{\"size\":[3,2],\"grid\":[[0,1,0],[0,0,0]],\"name\": \"a [[1,2]]\"}",
    ">>> print(maze)\n[[0 1 0]\n [0 0 0]]",
    "array([[0, 1, 0],\n [0, 0, 0]], shape=(2, 3))",
    "grid: list[list[int]] = [ # top\n [0, 1, 0], # from (0,0)\n # [1, 1, 1],\n [0, 0, 0],\n]",
    "const grid: number[][] = [ [ 0, 1, 0 ], [ 0, 0, 0 ] ]; // it's small",
    "#include <stdio.h>\r\nint grid[2][3] = {\r\n {0,1,0}, // top\r\n {0,0,0},\r\n};",
    "var grid = new int[,] { {0,1,0}, {0,0,0} };",
    "List.of(List.of(0,1,0), List.of(0,0,0))",
    "grid := [...][3]int{{0,1,0}, {0,0,0}}",
    "let grid: [[u8; 3]; 2] = [[0,1,0], [0,0,0]];",
    "const GRID: &[&[u8]] = &[&[0,1,0], &[0,0,0]];",
    "let grid: Vec<Vec<u8>> = vec![vec![0,1,0], vec![0,0,0]];",
    "local grid = { -- a maze\n {0,1,0},\n {0,0,0},\n}",
    "Input: grid = [[0,1,0],[0,0,0]], k = 1\nOutput: 3",
    "solve([[0,1,0],[0,0,0]], start=(0, 0), end=(2, 1)) /* a maze */",
    "grid :: [[Int]]\ngrid = [ [0,1,0]\n       , [0,0,0] ]",
];

#[test]
fn a_list_reads_the_same_however_it_is_printed() {
    for text in LISTS {
        assert_eq!(numbers(text), numbers("0 1 0\n0 0 0"), "{text:?}");
    }
    assert_eq!(numbers("[[7],[8]]"), numbers("7\n8"));
    assert_eq!(numbers("grid = [[7]], k = 1"), numbers("7"));
    assert_eq!(numbers("array([7, 8], dtype=int8)"), numbers("7 8"));
    let marks = Grid::parse_words("[[# .] [-- #]]", |word| Some(word != "#"));
    assert_eq!(marks.unwrap().board().to_string(), "#.\n.#");
    let quoted = Grid::parse_words("[['[', ','], [' ', ']']]", |word| Some(word == " "));
    assert_eq!(quoted.unwrap().board().to_string(), "##\n.#");
}

#[test]
fn a_faulty_list_gets_its_line_and_column() {
    let faults = [
        ("[[0,1],[0]]", "line 1, column 10: the row is too short"),
        ("[[0,1],\n[0,1,2]]", "line 2, column 6: the row is too long"),
        (
            "[[0,1],[0,1]",
            "line 1, column 13: expected brackets in pairs",
        ),
        (
            "[[0,1]],[0,1]]",
            "line 1, column 15: expected brackets in pairs",
        ),
        ("grid = ((0,1),2)", "line 1, column 15: expected a row in"),
        (
            "[[0,1], /* [1,1], */ [0,0]]",
            "line 1, column 9: expected a row in",
        ),
        (
            "a = [[0]], b = [[0,1],[2,3]]",
            "line 1, column 16: expected one list",
        ),
        (
            "[[(0,1),(2,3)]]",
            "line 1, column 3: expected a word or the end",
        ),
        (
            "vec![vec![0; 3]; 2]",
            "line 1, column 10: expected a word or the",
        ),
        ("[[0,1],2]", "line 1, column 8: expected a row in brackets"),
        ("[[0,1]],\n[2,3]", "line 1, column 7: expected a row in"),
        (
            "[[0,1]] [[2,3]]",
            "line 1, column 9: expected one list of rows",
        ),
        ("[[[0,1]]]", "line 1, column 3: expected a word or the end"),
        (
            "[[0,,1]]",
            "line 1, column 5: expected a word, found an empty",
        ),
        ("[[0 ... 1]]", "line 1, column 5: expected the whole list"),
        ("[0 1; 1 0]", "line 1, column 5: expected commas or blanks"),
    ];
    for (text, message) in faults {
        let error = Grid::parse_words(text, |_| Some(true))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn a_list_is_refused_if_the_text_round_it_changes_it_or_could_be_the_map() {
    let refusal = |text: &str| {
        Grid::parse_words(text, |_| Some(true))
            .unwrap_err()
            .to_string()
    };
    let agents = "[[0,0],[1,2]]";
    for map in [
        r#"["S.#","..E"]"#,
        "[0,0,1,0,0,0]",
        r#""S.#\n..E""#,
        r#"["S","."]"#,
    ] {
        for text in [
            format!(r#"{{"map":{map},"agents":{agents}}}"#),
            format!("{{\n  \"agents\": {agents},\n  \"map\": {map}\n}}"),
            format!("map = {map}\nagents = {agents}"),
        ] {
            assert!(refusal(&text).contains("expected one map"), "{text}");
        }
    }
    for map in ["S.#\n..E", "0 0 1\n0 0 0"] {
        assert!(refusal(&format!("{map}\n{agents}")).contains("expected one map"));
    }
    for text in [
        "grid = [[0,0,0]] * 3",
        "[[0,0,0]]*3",
        "3 * [[0,0,0]]",
        "[[0,1],[0,0]] + rest",
        "np.array([[0,1,0],[0,0,0]], dtype=int).T",
        "list(zip(*[[0,1,0],[0,0,0]]))",
        "top = [0] * 3\nbottom = [1, 1] * 3\nlast = [0, 0]",
    ] {
        assert!(refusal(text).contains("code that changes it"), "{text}");
    }
}

#[test]
fn a_table_or_a_list_is_not_read_as_characters() {
    let tables = [
        "S,.,#,E\n.,.,.,.",
        "S; .; #; E;\r\n.; .; .; .;\r\n",
        "\"S\",\"#\"\n\".\",\"E\"",
        "0,-1,10\n-1,10,0",
        "🐭,⬛\u{fe0f}\n⬜,🧀",
        "[\"S.#\",\"..E\"]",
    ];
    for text in tables.into_iter().chain(LISTS.iter().copied()) {
        for result in [Grid::read(text, "#"), Grid::with_walls(text, "#")] {
            let error = result.unwrap_err().to_string();
            assert!(error.contains("parse_words"), "{text:?}: {error}");
        }
    }
}

#[test]
fn punctuation_and_coloured_squares_can_still_be_tiles() {
    let maps = [
        ("S,,#\n,..E", "#"),
        ("S,,#\n.,,E", "#,"),
        (".,.,.\n,.,.,", "#"),
        ("S,.,E\n..,..", "#"),
        (",,,\n,,,", "#"),
        ("S,E\n.,.", ","),
        ("[]..[]\n[][]@.", "#"),
        ("[],,[]\n[],.[]", "#"),
        ("[S.#]\n[..E]", "#"),
        ("\"\"\"\"\n\"S.\"\n\"\"\"\"", "#"),
        ("\"S.'\n'.E\"", "#"),
        ("----\n|S.|\n----", "#"),
        ("|S|E|\n|.|.|", "|"),
        ("S.(,.\n.,).]", "#"),
        ("[[..]]\n[[..]]", "#"),
        ("..[[S]].\n.((.,.).", "#"),
        ("\u{1f3ff}\u{1f3fb}\n🐭\u{1f3fb}", "\u{1f3ff}"),
    ];
    for (text, walls) in maps {
        assert_eq!(Grid::read(text, walls).unwrap().to_string(), text);
    }
    let boxes = Grid::parse_words("[] . []\n. [] []", |word| Some(word != "[]"));
    assert_eq!(boxes.unwrap().board().to_string(), "#.#\n.##");
}

#[test]
fn what_only_looks_like_a_map_of_characters_is_refused_with_its_cause() {
    let faults = [
        ("\"S.\"\n\"##\"\n\"E.\"", 1, "quotes"),
        ("  'S.',\n  '##',\n  'E.',", 1, "quotes"),
        ("\"S.\" +\n\"#E\";", 1, "quotes"),
        ("|S|#|\n|.|E|", 1, "bars"),
        ("| S | # |\n|---|---|\n| . | E |", 1, "bars"),
        ("┌─┬─┐\n│S│#│\n└─┴─┘", 2, "bars"),
        ("10 20\n30 40", 1, "parse_words"),
        ("2 2\nS#\n.E", 1, "line 2"),
        ("S#\n.E\n2 2", 3, "line 1"),
        ("#S E#\n## ##", 1, "with_walls"),
        ("#####\n#S E#", 2, "with_walls"),
        ("S  # E\n.  . .", 1, "with_walls"),
        ("S\t\tE\n#\t\t#", 1, "empty field"),
        ("S\t#\t\n\t.\tE", 2, "empty field"),
    ];
    for (text, line, cause) in faults {
        let error = Grid::read(text, "#").unwrap_err();
        assert!(
            error.line == line && error.to_string().contains(cause),
            "{text:?}: {error}"
        );
    }
    assert!("#S E#\n## ##".parse::<Grid>().is_err());
}

#[test]
fn a_list_in_any_language_is_read_rightly_or_refused() {
    let is_open = |word: &str| Some(word == "0");
    let read = [
        "((0,1),(0,0))",
        "[(0, 1), (0, 0)]",
        "let grid = vec![[0, 1], [0, 0]];",
        "listOf(listOf(0, 1), listOf(0, 0))",
        "np.array(((0, 1), (0, 0)), dtype=int)",
        "vec![vec![0,1],vec![0,0]]",
        "new int[][]{{0,1},{0,0}}",
        "int grid[2][2] = {{0,1},{0,0}};",
    ];
    for text in read {
        let grid = Grid::parse_words(text, is_open).unwrap();
        assert_eq!(grid.board().to_string(), ".#\n..", "{text:?}");
    }
    let refused = [
        "new int[][] { new int[] {0,1}, new int[] {0,0} }",
        "[array([0, 1]), array([0, 0])]",
        "int grid[2][2] = {0,1,0,0};",
        "let grid = [\n0, 1, 0,\n0, 1, 0,\n0, 0, 0\n]",
        "[0,0,\n0,0]",
        "[\"S#E\",\"...\"]",
        "[[1 Ka, Xu], [Gs, 2 Ka]]",
    ];
    for text in refused {
        assert!(Grid::parse_words(text, is_open).is_err(), "{text:?}");
    }
    for text in read.into_iter().chain(refused) {
        assert!(Grid::read(text, "#").is_err(), "{text:?}");
    }
}

#[test]
fn only_a_table_s_one_separator_splits_its_fields() {
    let faults = [
        ("0 1 0; 0 0 0", "line 1, column 2: expected one kind"),
        (
            "1 Ka , Xu , Gs\nGs , Gs , 2 Ka",
            "line 1, column 2: expected one kind",
        ),
        ("0,1\n0 0", "line 2, column 2: expected one kind"),
        (
            "\t1\t2\n3\t4\t",
            "line 1, column 1: expected a word, found an empty",
        ),
        (
            "# map\n[0 0",
            "line 2, column 1: expected a table or a list",
        ),
        (
            "| 0 | 1 |\n| 0 | 0 |",
            "line 1, column 1: expected only tiles",
        ),
    ];
    for (text, message) in faults {
        let error = Grid::parse_words(text, |_| Some(true))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
    let quoted = Grid::parse_words("\"1 Ka\", 'Xu',\nGs, Gs", |word| Some(word.len() == 2));
    assert_eq!(quoted.unwrap().board().to_string(), "#.\n..");
}

#[test]
fn the_code_round_a_list_is_ignored() {
    let pasted = [
        ("grid = [[0,1,0],[0,0,12]], k = 1", "0 1 0\n0 0 12"),
        ("{\"grid\": [[0,1],[0,0]]}", "0 1\n0 0"),
        ("int[][] grid = {{0,1},{0,0}};", "0 1\n0 0"),
    ];
    for (text, table) in pasted {
        assert_eq!(numbers(text), Ok(numbers(table).unwrap()), "{text:?}");
    }
}

#[test]
fn blanks_and_tabs_are_one_separator_unless_tabs_alone_make_a_rectangle() {
    let clean = Grid::from_rows([[0, 1, 0], [0, 0, 12]]);
    assert_eq!(numbers("0 1\t0\n0 0 12"), clean);
    assert_eq!(numbers("[[0 1\t0] [0 0 12]]"), clean);
    let error = numbers("1 200\t7\n8\t1 300\n").unwrap_err().to_string();
    assert!(
        error.starts_with("line 1, column 2: expected one kind"),
        "{error}"
    );
}

#[test]
fn pairs_are_not_taken_for_rows() {
    for text in ["(0,1) (1,1)\n(2,2) (3,3)", "[0,1], [1,1],\r[2,2], [3,3]"] {
        assert_eq!(
            numbers(text).unwrap_err().to_string(),
            "line 1, column 2: expected one pair of brackets a line, found several"
        );
    }
    let calls = Grid::parse_words("None Some(Key(2))", |word| Some(word == "None"));
    assert_eq!(calls.unwrap().board().to_string(), ".#");
}

#[test]
fn punctuation_does_not_become_floor() {
    const EMPTY_CELL: &str = "line 1, column 3: expected a word, found an empty field";
    let faults = [
        ("S,,#\n.,,E", EMPTY_CELL),
        ("S;;#\r\n.;.;E\r\n", EMPTY_CELL),
        ("S\t\t#\n.\t\tE", EMPTY_CELL),
        ("S,,\n,,E", "parse_words"),
        ("|S||#|\n|.||E|", "bars"),
        ("['S.#']\n['..E']", "quotes"),
        ("(\"S.#\",)\n(\"..E\",)", "quotes"),
    ];
    for (text, cause) in faults {
        for result in [Grid::read(text, "#"), Grid::with_walls(text, "#")] {
            let error = result.unwrap_err().to_string();
            assert!(error.contains(cause), "{text:?}: {error}");
        }
    }
    let tabbed = "S\t.\t#\n.\t.\tE";
    let error = Grid::with_walls(tabbed, "#").unwrap_err().to_string();
    assert!(error.contains("parse_words"), "{error}");
    assert_eq!(Grid::with_walls(tabbed, "#\t").unwrap().width(), 5);
}

#[test]
fn deep_and_long_lists_take_no_stack_and_little_time() {
    const COUNT: usize = 200_000;
    for (opening, closing) in [("[", "]"), ("f[", "]"), ("[[a] ", "]"), ("[# ' ", "]")] {
        let text = format!("{}0, 1{}", opening.repeat(COUNT), closing.repeat(COUNT));
        assert!(numbers(&text).is_err(), "{opening}");
    }
    let rows = format!("[{}]", "vec![0, 1], ".repeat(COUNT));
    assert_eq!(numbers(&rows).unwrap().height(), COUNT);
}

#[test]
fn a_grid_of_long_tiles_prints_as_a_table_that_reads_back() {
    let grid = numbers("10 2\n3 456").unwrap();
    assert_eq!(grid.to_string(), " 10   2\n  3 456");
    assert_eq!(format!("{grid:4}"), "  10   2\n   3 456");
    assert_eq!(numbers(&format!("{grid:3}")), Ok(grid));
    let flags = Grid::from_fn(2, 1, |pos| pos.x == 0);
    assert_eq!(
        Grid::parse_words(&flags.to_string(), |word| word.parse().ok()),
        Ok(flags)
    );
}

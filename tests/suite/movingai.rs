//! The Moving AI readers.

use gridwalk::bfs_distance;
use gridwalk::movingai::{Terrain, parse_map, parse_scenarios};

use crate::at;

pub const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\n.OTW\n";
pub const SCENARIOS: &str = "version 1\n3\tmaps/a.map\t4\t2\t0\t1\t2\t0\t3.00\n";

fn forms(text: &str) -> [String; 6] {
    [
        text.replace('\n', "\r\n").trim_end().to_owned(),
        text.replace('\n', "\r"),
        format!("\u{feff}\n{text}\n\n"),
        text.replace('\n', " \t\n\n "),
        text.replace('\t', "  "),
        text.replace("version 1", "VERSION 1.0")
            .replace("type", "Type")
            .replace(".GS", ".gs"),
    ]
}

#[test]
fn maps_read_in_every_form() {
    let grid = parse_map(MAP).unwrap();
    assert_eq!(grid.board().to_string(), "...#\n.###");
    assert_eq!(
        (grid[at(2, 0)], grid[at(3, 1)]),
        (Terrain::Swamp, Terrain::Water)
    );
    assert_eq!(
        parse_map(&MAP.replace("height 2\nwidth 4", "width 4\nheight 2")).as_ref(),
        Ok(&grid)
    );
    for text in forms(MAP) {
        assert_eq!(parse_map(&text).as_ref(), Ok(&grid), "{text:?}");
    }
}

#[test]
fn scenarios_read_in_every_form() {
    let scenarios = parse_scenarios(SCENARIOS).unwrap();
    let [row] = &scenarios[..] else {
        panic!("{scenarios:?}")
    };
    assert_eq!(
        (row.bucket, &*row.map_name, row.map_width, row.map_height),
        (3, "maps/a.map", 4, 2)
    );
    assert_eq!((row.start, row.goal, row.length), (at(0, 1), at(2, 0), 3.0));
    for text in forms(SCENARIOS) {
        assert_eq!(parse_scenarios(&text).as_ref(), Ok(&scenarios), "{text:?}");
    }
    let spaced = parse_scenarios(&SCENARIOS.replace("maps/", "my maps/")).unwrap();
    assert_eq!(spaced[0].map_name, "my maps/a.map");
}

#[test]
fn a_scenario_may_leave_out_the_size() {
    let row = "3 a.map 0 1 2 0 3.00";
    let expected = parse_scenarios("version 1\n3 a.map -1 -1 0 1 2 0 3.00").unwrap();
    assert_eq!(
        (expected[0].map_width, expected[0].start, expected[0].goal),
        (0, at(0, 1), at(2, 0))
    );
    for text in [
        row.to_owned(),
        format!("  \t{row}\r\n"),
        format!("version 0\n{row}"),
    ] {
        assert_eq!(parse_scenarios(&text).as_ref(), Ok(&expected), "{text:?}");
    }
    let map = parse_map(MAP).unwrap();
    assert_eq!(expected[0].board(&map).as_ref(), Some(map.board()));
}

#[test]
fn the_files_of_other_writers_read_the_same() {
    let clean = parse_map(MAP).unwrap();
    let other = MAP.replace("type octile\n", "").replace(".G", "Ee");
    for text in forms(&other) {
        assert_eq!(parse_map(&text).as_ref(), Ok(&clean), "{text:?}");
    }
    let sized = |size| parse_scenarios(&SCENARIOS.replace("4\t2", size)).unwrap();
    for size in ["0\t0", "0\t2", "4\t0"] {
        assert_eq!(sized(size), sized("-1\t-1"), "{size:?}");
    }
}

#[test]
fn a_scenario_scales_its_map_and_may_sail() {
    let map = parse_map("type octile\nheight 2\nwidth 3\nmap\nWWW\nW.W").unwrap();
    let rows = parse_scenarios("version 1\n0 a 3 2 0 1 2 1 4\n0 a 5 3 2 2 3 2 1").unwrap();
    assert_eq!(
        bfs_distance(&rows[0].board(&map).unwrap(), rows[0].start, rows[0].goal),
        Some(4)
    );
    assert_eq!(
        rows[1].board(&map).unwrap().to_string(),
        "#####\n#####\n##..#"
    );
}

#[test]
fn map_errors_give_line_and_cause() {
    let faults = [
        (
            MAP,
            "",
            "line 1, column 1: expected `height`, found nothing",
        ),
        (
            "octile",
            "hex",
            "line 1, column 6: expected the header `type octile`, found \"hex\"",
        ),
        (
            "height 2",
            "height 0",
            "line 2, column 8: expected a height from 1 to 1048576",
        ),
        (
            "height 2",
            "height 2 2",
            "line 2, column 10: expected the end of the line",
        ),
        (
            "width 4\n",
            "",
            "line 3, column 1: expected `width`, found \"map\"",
        ),
        (
            "width 4",
            "width 2000000",
            "line 3, column 1: the map is too large",
        ),
        ("map\n", "", "line 4, column 1: expected `map`"),
        ("@", "", "line 5, column 4: the row is too short"),
        ("@", "@@", "line 5, column 5: the row is too long"),
        ("W", "?", "line 6, column 4: unknown character '?'"),
        (
            "height 2",
            "height 3",
            "line 7, column 1: the input ends early, after 2 of 3 rows",
        ),
        (
            "height 2",
            "height 1",
            "line 6, column 1: expected no more rows",
        ),
    ];
    for (good, bad, message) in faults {
        let error = parse_map(&MAP.replace(good, bad)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn scenario_errors_give_line_and_cause() {
    let faults = [
        (
            "version 1\n",
            "",
            "line 1, column 1: expected the header `version 1`",
        ),
        (
            "version 1",
            "version 2",
            "line 1, column 9: expected version 1",
        ),
        (
            "\t3.00",
            "",
            "line 2, column 25: expected a length such as 7.41, found nothing",
        ),
        (
            "3.00",
            "3,00",
            "line 2, column 26: expected a length such as 7.41, found \"3,00\"",
        ),
        ("3.00", "NaN", "line 2, column 26: expected a length"),
        (
            "3.00",
            "3\t4",
            "line 2, column 28: expected the end of the line",
        ),
        (
            "\t1\t",
            "\t2\t",
            "line 2, column 20: expected a start y within the map's height",
        ),
    ];
    for (good, bad, message) in faults {
        let error = parse_scenarios(&SCENARIOS.replace(good, bad))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

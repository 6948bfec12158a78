//! The examples other than the judge, run as processes.

use std::path::Path;

use crate::process::{example, run};

#[test]
fn the_short_examples_reach_their_ends() {
    for (name, wanted) in [
        ("chase", "Caught!"),
        ("chase", "Monsters that can see the player: 2"),
        ("tactics", ".....S→→→→E..e.."),
        ("floors", "There: 17 in 2 stretches"),
        ("floors", "Back: 13 in 2 stretches"),
        ("siege", "the repair goes on in the next frame"),
        ("siege", "All have reached the keep"),
        ("battle", "12 of the 12 cells round the mill"),
        ("maze", "Cost 5022, with 5 turns"),
        ("dungeon", " 6 steps to >"),
    ] {
        let (code, output, errors) = run(&mut example(name), b"");
        assert!(
            code == 0 && errors.is_empty() && output.contains(wanted),
            "{output}{errors}"
        );
    }
}

#[test]
fn the_pictures_in_the_readme_are_what_the_examples_draw() {
    let pictures = [
        ("dungeon", include_str!("../../examples/dungeon.svg")),
        ("battle", include_str!("../../examples/battle.svg")),
    ];
    for (name, shown) in pictures {
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.svg"));
        assert_eq!(run(example(name).arg(&file), b"").0, 0);
        let drawn = std::fs::read_to_string(file).unwrap();
        assert!(
            drawn.lines().eq(shown.lines()),
            "run `cargo run --example {name} examples/{name}.svg`"
        );
    }
}

#[test]
fn movingai_counts_matches_and_fails_on_a_mismatch() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(
        folder.join("a.map"),
        "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.",
    )
    .unwrap();
    let solve = |rows: &str, flags: &[&str]| {
        std::fs::write(folder.join("a.scen"), format!("version 1\n{rows}")).unwrap();
        let (code, output, errors) = run(
            example("movingai")
                .current_dir(folder)
                .args(["a.map", "a.scen"])
                .args(flags),
            b"",
        );
        (code, output + &errors)
    };
    let good = "0 a 4 2 0 0 1 1 1.41\n0 a 4 2 0 0 3 0 0";
    let runs: [(_, &[_], _, _); 9] = [
        (good, &[], 0, "scenario 2: unreachable, as published"),
        (good, &["--svg", "1", "a.svg"], 0, "2 of 2 scenarios match"),
        (
            "0 a 4 2 0 0 1 1 1.42",
            &[],
            1,
            "scenario 1: MISMATCH: published 1.42, found 1.414",
        ),
        ("0 a 4 2 0 0 3 0 3", &[], 1, "0 of 1 scenarios match"),
        (
            "0 a 8 2 0 0 3 1 3.41\n0 a -1 -1 0 0 1 1 1.41",
            &[],
            0,
            "2 of 2 scenarios match",
        ),
        (
            "0 a 2000000 2 0 0 1 0 1",
            &[],
            2,
            "a 2000000×2 map: the map is too large",
        ),
        ("0 a 4 2", &[], 2, "a.scen: line 2, column 8"),
        (good, &["--svg", "0", "a.svg"], 2, "no scenario 0"),
        (good, &["--svg"], 2, "usage"),
    ];
    for (rows, flags, expected_code, wanted) in runs {
        let (code, text) = solve(rows, flags);
        assert!(
            code == expected_code && text.contains(wanted),
            "{code}: {text}"
        );
    }
    assert!(
        std::fs::read_to_string(folder.join("a.svg"))
            .unwrap()
            .contains("d=\"M0 0l1 1\"")
    );
}

#[test]
fn maze_solves_a_file_or_says_what_is_wrong_with_it() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("maze.txt");
    let runs = [
        (
            "  s . #\r\n  # . e\r\n",
            0,
            "S↓#\n#→E\nCost 2003, with 2 turns",
        ),
        ("S#E", 1, "cannot get from the start to any goal"),
        ("S.S.E", 1, "the maze needs one S, and has 2"),
        ("S.\n.E.", 1, "line 2, column 3: the row is too long"),
    ];
    for (text, expected_code, wanted) in runs {
        std::fs::write(&file, text).unwrap();
        let (code, output, errors) = run(example("maze").arg(&file), b"");
        assert!(
            code == expected_code && format!("{output}{errors}").contains(wanted),
            "{output}{errors}"
        );
    }
}

//! Good input with random damage: every parser gives a sound result or a sound error, and never panics.

use std::io::BufReader;

use gridwalk::{Grid, ParseError, key_delivery, movingai};

use crate::movingai::{MAP, SCENARIOS};
use crate::support::rng::Rng;

fn damaged(good: &'static str) -> impl Iterator<Item = Vec<u8>> {
    const PIECES: [&str; 21] = [
        "[",
        "]",
        ",",
        "'",
        "\"",
        "",
        "\n",
        "\r",
        " ",
        "\t",
        ".",
        "S",
        "#",
        "0",
        "-1",
        "99999999999999999999",
        "1048576",
        "é",
        "\u{feff}",
        "\u{a0}",
        "\u{2028}",
    ];
    let mut rng = Rng(60);
    (0..5000).map(move |_| {
        let mut bytes = good.as_bytes().to_vec();
        for _ in 0..=rng.below(3) {
            let start = rng.below(bytes.len() + 1);
            let end = bytes.len().min(start + rng.pick(&[0, 0, 1, 1, 3, 1000]));
            let piece = if rng.percent(10) {
                vec![rng.below(256) as u8]
            } else {
                rng.pick(&PIECES).into()
            };
            bytes.splice(start..end, piece);
        }
        bytes
    })
}

/// Checks that errors point into the text, that `is_sound` holds otherwise, and that both occur.
fn check<T>(
    good: &'static str,
    parse: impl Fn(&str) -> Result<T, ParseError>,
    is_sound: impl Fn(&str, T) -> bool,
) {
    let mut outcomes = [0, 0];
    for bytes in damaged(good) {
        let text = String::from_utf8_lossy(&bytes);
        let result = parse(&text);
        outcomes[usize::from(result.is_ok())] += 1;
        match result {
            Ok(value) => assert!(is_sound(&text, value), "{text:?}"),
            Err(error) => {
                let text = text.replace("\r\n", "\n");
                let line = text.split(['\n', '\r']).nth(error.line - 1).unwrap_or("");
                assert!(
                    (1..=line.chars().count() + 1).contains(&error.column),
                    "{error} in {text:?}"
                );
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

fn symbols(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_whitespace() || symbol == '\u{feff}',
        "",
    )
}

#[test]
fn grids_keep_every_cell() {
    let good = "S..*\n.*X.\n...E\n";
    check(good, str::parse::<Grid>, |text, grid| {
        symbols(&grid.to_string()) == symbols(text).replace('#', "*").to_uppercase()
    });
    check(
        good,
        |text| Grid::with_walls(text, "*"),
        |text, grid| {
            let shown = grid.to_string();
            symbols(&shown) == symbols(text) && Grid::with_walls(&shown, "*") == Ok(grid)
        },
    );
}

#[test]
fn laid_out_maps_and_tables_keep_every_tile() {
    check(
        "  S . . #\n  . # . E\n",
        |text| Grid::read(text, "#"),
        |text, grid| {
            symbols(&grid.to_string()) == symbols(text)
                && Grid::read(&grid.to_string(), "#") == Ok(grid)
        },
    );
    for good in ["12,7,130\n4,56,8\n", "[[12, 7, 130],\n [4, '56', 8]]\n"] {
        check(good, crate::tables::numbers, |text, grid| {
            // A comment in a list may hide a row, and what stands round a list is code.
            if text.contains('[') && text.contains('#') {
                return true;
            }
            let list = text.find('[').zip(text.rfind(']'));
            let text = list.map_or(text, |(start, end)| &text[start..end]);
            let words = text.split(|symbol: char| !symbol.is_ascii_digit());
            words
                .filter_map(|word| word.parse::<u32>().ok())
                .eq(grid.iter().map(|(_, &number)| number))
        });
    }
}

#[test]
fn moving_ai_files_keep_every_cell_and_row() {
    check(MAP, movingai::parse_map, |text, grid| {
        let rows = symbols(text)
            .to_uppercase()
            .replace(['G', 'E'], ".")
            .replace('O', "@");
        rows.ends_with(&format!("MAP{}", symbols(&grid.to_string())))
    });
    check(SCENARIOS, movingai::parse_scenarios, |text, rows| {
        let lines = text
            .split(['\n', '\r'])
            .filter(|line| !symbols(line).is_empty());
        rows.len() + 1 == lines.count()
            && rows
                .iter()
                .all(|row| row.goal.x < row.map_width || row.map_width == 0)
    });
}

#[test]
fn judge_cases_do_not_depend_on_the_buffer() {
    for bytes in damaged(include_str!("../../examples/judge.in")) {
        let read = |capacity| {
            let cases = key_delivery::cases(BufReader::with_capacity(capacity, &bytes[..]));
            cases
                .map(|case| case.map_err(|error| error.to_string()))
                .collect::<Vec<_>>()
        };
        assert_eq!(read(1), read(1000));
    }
}

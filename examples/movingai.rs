//! Solves every scenario of a Moving AI map, and checks the published lengths.
//! It exits with 1 on a mismatch, and with 2 if it cannot run.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use gridwalk::movingai::{self, Scenario, Terrain};
use gridwalk::{Board, Cause, Grid, Moves, ParseCause, ParseError, Picture, Rules, Searcher};

const USAGE: &str = "usage: cargo run --release --example movingai -- MAP SCEN [--svg NUMBER FILE]
  --svg NUMBER FILE  also draw the path of that scenario, counted from 1";
const OCTILE: Rules = Rules::new(Moves::Eight).octile();

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into())
        .collect();
    match run(&arguments) {
        Ok(all_match) => ExitCode::from(u8::from(!all_match)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &[String]) -> Outcome<bool> {
    let (map_file, scenario_file, drawing) = match arguments {
        [flag] if flag == "--help" || flag == "-h" => {
            return Ok(writeln!(io::stdout(), "{USAGE}").is_ok());
        }
        [map, scenarios] => (map, scenarios, None),
        [map, scenarios, flag, number, file] if flag == "--svg" => {
            (map, scenarios, Some((number, file)))
        }
        _ => return Err(USAGE.into()),
    };
    let map = load(map_file, movingai::parse_map)?;
    let scenarios = load(scenario_file, movingai::parse_scenarios)?;

    if let Some((number, file)) = drawing {
        draw(&map, &scenarios, number, file)?;
    }
    check(&map, &scenarios)
}

fn draw(map: &Grid<Terrain>, scenarios: &[Scenario], number: &str, file: &str) -> Outcome<()> {
    let total = scenarios.len();
    let row = match number.parse::<usize>() {
        Ok(number) if (1..=total).contains(&number) => &scenarios[number - 1],
        _ => return Err(format!("no scenario {number}: there are {total}, counted from 1").into()),
    };
    let board = board_for(row, map)?;
    let mut searcher = Searcher::new();
    let path = searcher.path(&board, OCTILE, row.start, row.goal)?;
    let svg = Picture::new(&board).path(path).svg();
    Ok(std::fs::write(file, svg).map_err(|error| format!("{file}: {error}"))?)
}

fn load<T>(file: &str, parse: fn(&str) -> Result<T, ParseError>) -> Outcome<T> {
    let text = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
    Ok(parse(&text).map_err(|error| format!("{file}: {error}"))?)
}

/// The map as a scenario needs it: scaled to its size, and on water if it starts there.
fn board_for(row: &Scenario, map: &Grid<Terrain>) -> Outcome<Board> {
    let too_large = || {
        format!(
            "a scenario is for a {}×{} map: {}",
            row.map_width,
            row.map_height,
            ParseCause::TooLarge
        )
    };
    Ok(row.board(map).ok_or_else(too_large)?)
}

fn check(map: &Grid<Terrain>, scenarios: &[Scenario]) -> Outcome<bool> {
    let total = scenarios.len();
    let shows_progress = io::stderr().is_terminal();
    let mut output = io::stdout();
    let mut searcher = Searcher::new();
    let mut matches = 0;
    let mut time = Duration::ZERO;
    let mut board = map.board().clone();
    let mut size = (map.width(), map.height());
    for (number, row) in (1..).zip(scenarios) {
        // Keep the board until a row has another size, or moves between land and water.
        if size != (row.map_width, row.map_height) || !board.is_passable(row.start) {
            board = board_for(row, map)?;
            size = (row.map_width, row.map_height);
        }
        let start = Instant::now();
        let answer = searcher.distance(&board, OCTILE, row.start, row.goal);
        time += start.elapsed();
        // Files round their lengths, some to two decimals, and give 0 where there is no path.
        match answer {
            Ok(cost) if (cost.to_f64() - row.length).abs() <= (row.length * 1e-5).max(0.0051) => {
                matches += 1
            }
            Err(error) if error.cause == Cause::NoPath && row.length == 0.0 => {
                writeln!(
                    output,
                    "scenario {number}: unreachable, as published: {error}"
                )?;
                matches += 1;
            }
            Ok(cost) => writeln!(
                output,
                "scenario {number}: MISMATCH: published {}, found {cost}",
                row.length
            )?,
            Err(error) => writeln!(
                output,
                "scenario {number}: MISMATCH: published {}, but {error}",
                row.length
            )?,
        }
        if shows_progress && number % 50 == 0 {
            // The cursor goes back, so that the next line, which is longer, covers this one.
            eprint!("{number} of {total}\r");
        }
    }
    let each = time.as_secs_f64() * 1e6 / total.max(1) as f64;
    writeln!(
        output,
        "{matches} of {total} scenarios match, at {each:.1} µs a query"
    )?;
    Ok(matches == total)
}

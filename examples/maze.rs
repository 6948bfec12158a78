//! A maze in which a step costs 1 and a turn 1,000: `cargo run --example maze [MAZE.txt]`
//!
//! The maze has walls `#`, a start `S` that faces east, and an end `E`.

use std::error::Error;
use std::process::ExitCode;

use gridwalk::{Direction, Grid, Picture, Pos, explore};

const DEFAULT_MAZE: &str = "
    ###############
    #S....#.......#
    #.###.#.#####.#
    #.#.....#...#.#
    #.#.#####.#.#.#
    #.#.......#...#
    #.#########.#.#
    #...........#E#
    ###############";

fn main() -> ExitCode {
    match solve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("maze: {error}");
            ExitCode::FAILURE
        }
    }
}

fn solve() -> Result<(), Box<dyn Error>> {
    let text = match std::env::args_os().nth(1) {
        Some(file) => std::fs::read_to_string(&file)
            .map_err(|error| format!("{}: {error}", file.display()))?,
        None => DEFAULT_MAZE.to_owned(),
    };
    let maze = Grid::read(&text.to_ascii_uppercase(), "#")?;
    let only = |symbol: char| match maze.find_all(symbol)[..] {
        [pos] => Ok(pos),
        ref all => Err(format!(
            "the maze needs one {symbol}, and has {}",
            all.len()
        )),
    };
    let start = only('S')?;
    let end = only('E')?;

    let moves = |pos: Pos, facing: Direction| {
        [
            (pos.step(facing), facing, 1),
            (pos, facing.turn_left(), 1000),
            (pos, facing.turn_right(), 1000),
        ]
    };
    let walk = explore(&maze, [(start, Direction::East)], moves).until(|pos, _| pos == end)?;
    let turns = walk.states().windows(2).filter(|pair| pair[0] != pair[1]);
    println!("{}", Picture::new(&maze).line(walk.positions()));
    println!("Cost {}, with {} turns", walk.cost(), turns.count());
    Ok(())
}

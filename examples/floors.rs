//! Two floors with stairs, a ledge and a thin wall, solved and drawn:
//! `cargo run --example floors floors.svg`

use std::error::Error;

use gridwalk::{Direction, Grid, Moves, Picture, Pos, Searcher};

/// The floors lie side by side in one map, with a wall between. `H` is a staircase.
const LEVEL: &str = "
S.........#..........
..........#.......H..
.......H..#..####....
..........#..#E......
..........#..#..#....
.H........#..####.H..";

fn main() -> Result<(), Box<dyn Error>> {
    let level = Grid::read(LEVEL, "#")?;
    let mut board = level.board().clone();

    // Each staircase leads both ways, and takes 3.
    for (foot, top) in [
        (Pos::new(7, 2), Pos::new(18, 1)),
        (Pos::new(1, 5), Pos::new(18, 5)),
    ] {
        board.set_link(foot, top, Some(3));
        board.set_link(top, foot, Some(3));
    }
    // A thin wall runs down the ground floor, with a gap at the bottom.
    for west in (0..5).map(|y| Pos::new(4, y)) {
        board.set_wall_between(west, west.step(Direction::East), true);
    }
    // Upstairs, one can jump down a ledge but not climb it.
    for below in (17..21).map(|x| Pos::new(x, 4)) {
        board.set_step(below, below.step(Direction::North), false);
    }

    let (start, end) = (level.find('S').unwrap(), level.find('E').unwrap());
    let mut searcher = Searcher::new();
    let there = searcher.path(&board, Moves::Eight, start, end)?.clone();
    let back = searcher.path(&board, Moves::Eight, end, start)?;
    for (name, path) in [("There", &there), ("Back", back)] {
        println!(
            "{name}: {} in {} stretches",
            path.cost(),
            path.stretches().count()
        );
        println!("{}\n", Picture::with_tiles(&level).path(path));
    }
    if let Some(file) = std::env::args_os().nth(1) {
        std::fs::write(file, Picture::new(&board).tiles(&level).path(&there).svg())?;
    }
    Ok(())
}

//! A dungeon of keys and doors, solved and drawn: `cargo run --example dungeon [PICTURE.svg]`

use std::error::Error;

use gridwalk::{Grid, Locks, Moves, Picture, Searcher};

/// Each capital is a door, and its small letter is its key.
const DUNGEON: &str = "
###########################
#.......#.....#.....#.....#
#.@.....A..b..#..d..D..>..#
#.......#.....#.....#.....#
###.#######.#####C#########
#.....#.......#.....#.....#
#.a...#..###..B.....#..c..#
#.....#.......#...........#
###########################";

fn main() -> Result<(), Box<dyn Error>> {
    let grid = Grid::with_walls(DUNGEON, "#")?;
    let mut locks = Locks::new();
    for (pos, glyph) in grid.iter() {
        match glyph.symbol() {
            key @ 'a'..='z' => locks.add_key(pos, key.into()),
            door @ 'A'..='Z' => locks.add_door(pos, door.to_ascii_lowercase().into()),
            _ => {}
        }
    }
    let start = grid.find('@').unwrap();
    let exits = grid.find_all('>');

    let mut searcher = Searcher::new();
    let walk = searcher
        .unlock(&grid, Moves::Four, &locks, start, &exits)?
        .clone();
    let picture = Picture::with_tiles(&grid).path(&walk);
    println!("{grid}\n\n{picture}\n");
    for leg in walk.legs() {
        println!("{:2} steps to {}", leg.len() - 1, grid[leg[leg.len() - 1]]);
    }

    if let Some(file) = std::env::args_os().nth(1) {
        let field = searcher.field_from(&grid, Moves::Four, &[start]);
        std::fs::write(file, picture.field(field).svg())?;
    }
    Ok(())
}

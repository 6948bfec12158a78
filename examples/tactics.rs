//! A unit's range over forest and hills, around enemies: `cargo run --example tactics`

use std::error::Error;

use gridwalk::{Grid, Moves, Picture, Pos, Rules, Searcher};

const BATTLEFIELD: &str = "
....fff...~~....
..ffff....~~.^^.
...ff..e.....^^.
.....@.......e..
.^^......~~.....
.^^^..ff.~~.....";

fn main() -> Result<(), Box<dyn Error>> {
    let map = Grid::read(BATTLEFIELD, "~")?;
    let knight = map.find('@').unwrap();
    let enemies = map.find_all('e');
    let terrain = map.board_with(|tile| match tile.symbol() {
        '~' => None,
        'f' => Some(2),
        _ => Some(1),
    });
    // A closure adds what a board cannot hold: enemies move, and a hill costs extra only on the way up.
    let is_climb = |from: Pos, to: Pos| map[from] != '^' && map[to] == '^';
    let rules = Rules::new(Moves::Four)
        .costs(|from, to| {
            (!enemies.contains(&to)).then_some(if is_climb(from, to) { 3 } else { 1 })
        })
        .limit(5);

    let mut searcher = Searcher::new();
    let range = searcher.field_from(&terrain, rules, &[knight]);
    println!(
        "With 5 movement points:\n{}\n",
        Picture::with_tiles(&map).field(range)
    );

    let charge = searcher.approach(&terrain, rules, knight, enemies[1])?;
    println!(
        "Toward the far enemy, for {}:\n{}",
        charge.cost(),
        Picture::with_tiles(&map).path(charge)
    );
    Ok(())
}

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
    let map = Grid::with_walls(BATTLEFIELD, "~")?;
    let (knight, enemies) = (map.find('@').unwrap(), map.find_all('e'));
    let terrain = |from: Pos, to: Pos| match (map[from].symbol(), map[to].symbol()) {
        _ if enemies.contains(&to) => None,
        (_, 'f') => Some(2),
        ('^', '^') => Some(1),
        (_, '^') => Some(3),
        _ => Some(1),
    };
    let rules = Rules::new(Moves::Four).costs(terrain).min_cost(1).limit(5);

    let mut searcher = Searcher::new();
    let range = searcher.field_from(&map, rules, &[knight]);
    println!(
        "With 5 movement points:\n{}\n",
        Picture::with_tiles(&map).field(range)
    );

    let charge = searcher.approach(&map, rules, knight, enemies[1])?;
    println!(
        "Toward the far enemy, for {}:\n{}",
        charge.cost(),
        Picture::with_tiles(&map).path(charge)
    );
    Ok(())
}

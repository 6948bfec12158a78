//! Monsters chase a player while a door opens and shuts: `cargo run --example chase`

use gridwalk::{Glyph, Grid, Moves, ParseError, Searcher};

const LEVEL: &str = "
###############
#M.....#......#
#......+....@.#
#M.....#......#
#..#####..##..#
#.............#
###############";

const FLOOR: Glyph = Glyph::new('.', true);
const OPEN_DOOR: Glyph = Glyph::new('/', true);
const SHUT_DOOR: Glyph = Glyph::new('+', false);

fn main() -> Result<(), ParseError> {
    let mut level = Grid::with_walls(LEVEL, "#+")?;
    let (player, door) = (level.find('@').unwrap(), level.find('+').unwrap());
    let mut monsters = level.find_all('M');
    monsters
        .iter()
        .for_each(|&monster| level.set(monster, FLOOR));
    let mut searcher = Searcher::new();

    for turn in 1..=50 {
        let is_open = turn % 8 < 4 || monsters.contains(&door);
        level.set(door, if is_open { OPEN_DOOR } else { SHUT_DOOR });

        // One field steers every monster, and it sees the door as it is now.
        let field = searcher.field_to(&level, Moves::Eight, &[player]);
        for index in 0..monsters.len() {
            if let Some(step) = field
                .next_steps(monsters[index])
                .find(|step| !monsters.contains(step))
            {
                monsters[index] = step;
            }
        }

        let mut view = level.clone();
        monsters
            .iter()
            .for_each(|&monster| view.set(monster, Glyph::new('M', true)));
        println!("Turn {turn}\n{view}\n");
        if monsters.contains(&player) {
            println!("Caught!");
            break;
        }
    }
    Ok(())
}

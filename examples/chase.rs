//! Monsters chase a player while a door opens and shuts: `cargo run --example chase`
//!
//! Each turn shows the whole level, and then the part that the player sees.

use gridwalk::{Glyph, Grid, Moves, ParseError, Searcher};

const LEVEL: &str = "
###############
#M.....#......#
#......+....@.#
#M.....#......#
#..#####..##..#
#.............#
###############";

const SIGHT_RADIUS: usize = 8;
const UNSEEN: Glyph = Glyph::new(' ', true);
const MONSTER: Glyph = Glyph::new('M', true);
const FLOOR: Glyph = Glyph::new('.', true);
const OPEN_DOOR: Glyph = Glyph::new('/', true);
const SHUT_DOOR: Glyph = Glyph::new('+', false);

fn main() -> Result<(), ParseError> {
    let mut level = Grid::with_walls(LEVEL, "#+")?;
    let player = level.find('@').unwrap();
    let door = level.find('+').unwrap();
    let mut monsters = level.find_all('M');
    for &monster in &monsters {
        level.set(monster, FLOOR);
    }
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

        let mut scene = level.clone();
        for &monster in &monsters {
            scene.set(monster, MONSTER);
        }
        println!("Turn {turn}\n{scene}\n");

        let mut view = Grid::from_fn(level.width(), level.height(), |_| UNSEEN);
        for pos in level.visible_from(player, SIGHT_RADIUS) {
            view.set(pos, scene[pos]);
        }
        let watchers = monsters
            .iter()
            .filter(|&&monster| level.can_see(monster, player));
        println!("The player's view\n{view}");
        println!("Monsters that can see the player: {}\n", watchers.count());

        if monsters.contains(&player) {
            println!("Caught!");
            break;
        }
    }
    Ok(())
}

//! Raiders skirt a swamp and surround a mill, while the garrison rides out through its own gate:
//! `cargo run --example battle battle.svg`

mod film;

use std::collections::BTreeMap;
use std::error::Error;

use gridwalk::{Board, Crowd, Grid, Moves, Picture, Rules, Searcher, Status};

use film::Film;

/// `~` is swamp, `M` the mill and `=` the garrison's gate. `k` is a knight and `p` a pikeman of the raiders,
/// and `g` is one of the garrison, which rides out to the camp `C`.
const VALLEY: &str = "
...........~~~~.....#...............
.pp.......~~~~~~....#...............
.pp......~~~~~~~....#......MM.......
.pp......~~~~~~~....=......MM....gg.
.pp..C...~~~~~~~....#............gg.
.kk.......~~~~~.....#............gg.
.kk........~~~......#...............
.kk.................####...#........
.......................#...#........
....................................
.......................#............";

const RULES: Rules = Rules::new(Moves::Eight).octile();
/// The crowd's boards, by index.
const RAIDERS: usize = 0;
const GARRISON: usize = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let valley = Grid::read(VALLEY, "#M")?;
    let board_for = |side: usize| -> Board {
        valley.board_with(|tile| match tile.symbol() {
            '#' | 'M' => None,
            '=' => (side == GARRISON).then_some(1),
            '~' => Some(2),
            _ => Some(1),
        })
    };
    let boards = [RAIDERS, GARRISON].map(board_for);
    let round_mill = boards[RAIDERS].beside(&valley.find_all('M'), Moves::Eight);
    let camp = valley.find_all('C');

    // A pace is the ticks that a step over open ground takes.
    let kinds = [
        ('k', 4, RAIDERS, &round_mill),
        ('p', 8, RAIDERS, &round_mill),
        ('g', 6, GARRISON, &camp),
    ];
    let (mut crowd, mut symbols) = (Crowd::new(RULES), BTreeMap::new());
    for (symbol, pace, side, goals) in kinds {
        for start in valley.find_all(symbol) {
            let unit = crowd.add(start).ok_or("two units on one cell")?;
            crowd.set_pace(unit, pace);
            crowd.set_board(unit, side);
            crowd.send_to_any(unit, goals);
            symbols.insert(unit, symbol);
        }
    }

    let (mut searcher, mut film) = (Searcher::new(), Film::default());
    for tick in 1.. {
        let is_over = searcher.advance_on(&boards.each_ref(), &mut crowd);
        for (&unit, &symbol) in &symbols {
            // A raider that has reached the mill attacks it, and is no longer pushed aside.
            let is_at_mill = crowd
                .position(unit)
                .is_some_and(|pos| round_mill.contains(&pos));
            if symbol != 'g' && is_at_mill && crowd.status(unit) == Some(Status::Arrived) {
                crowd.hold(unit, true);
            }
            film.record(unit, symbol, crowd.motion(unit).ok_or("a unit has fallen")?);
        }
        if is_over || tick % 100 == 0 {
            println!("Tick {tick}:\n{}\n", Picture::new(&valley).crowd(&crowd));
        }
        if is_over {
            break;
        }
    }
    let attackers = symbols.keys().filter(|&&unit| crowd.is_held(unit));
    println!(
        "{} of the {} cells round the mill are taken.",
        attackers.count(),
        round_mill.len()
    );

    if let Some(file) = std::env::args_os().nth(1) {
        std::fs::write(file, film.svg(&valley))?;
    }
    Ok(())
}

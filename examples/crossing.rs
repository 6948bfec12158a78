//! Two groups cross through a narrow pass, and gather at each other's camps:
//! `cargo run --example crossing crossing.svg`

use std::error::Error;

use gridwalk::{Crowd, Grid, Moves, Picture, Searcher};

/// The units `a` are sent to `A`, and the units `b` to `B`.
const VALLEY: &str = "
.....aaa..########..bbb.....
.....aaa...######...bbb.....
..B..aaa............bbb..A..
.....aaa...######...bbb.....
.....aaa..########..bbb.....";

/// By this tick, the two groups have met.
const MEETING: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let valley = Grid::read(VALLEY, "#")?;
    let mut crowd = Crowd::new(Moves::Four);
    for (group, camp) in [('a', 'A'), ('b', 'B')] {
        for start in valley.find_all(group) {
            let unit = crowd.add(start).unwrap();
            crowd.send(unit, valley.find(camp).unwrap());
        }
    }

    let mut searcher = Searcher::new();
    for tick in 1.. {
        let is_settled = searcher.advance(&valley, &mut crowd);
        let picture = Picture::new(&valley).crowd(&crowd);
        if tick == MEETING
            && let Some(file) = std::env::args_os().nth(1)
        {
            std::fs::write(file, picture.svg())?;
        }
        if is_settled {
            println!("After {tick} ticks, all stand still:\n{picture}");
            break;
        } else if tick % MEETING == 0 {
            println!("Tick {tick}:\n{picture}\n");
        }
    }
    Ok(())
}

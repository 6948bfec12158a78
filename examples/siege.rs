//! An army marches on a keep, and reroutes as towers are built: `cargo run --example siege`
//!
//! One flow field steers everyone. Each frame repairs it within a budget.

use gridwalk::{Board, Moves, Picture, Pos, Rules, Searcher};

const RULES: Rules = Rules::new(Moves::Eight).octile();
const KEEP: Pos = Pos::new(38, 5);
/// A real game might allow 100,000. This is small enough to run out on a map of this size.
const BUDGET: u64 = 400;

fn main() {
    let is_marsh = |pos: Pos| (10..16).contains(&pos.x) && pos.y > 2;
    let mut board = Board::from_costs(40, 12, |pos| Some(if is_marsh(pos) { 4 } else { 1 }));
    let mut searcher = Searcher::new();
    let mut flow = searcher.flow_field(&board, RULES, &[KEEP]);
    let mut army = Vec::from_iter((0..12).map(|y| Pos::new(y % 2, y)));
    let mut sites = [(30, 3), (30, 0), (30, 6), (22, 9), (22, 6), (22, 3)].into_iter();

    for frame in 1.. {
        if frame % 3 == 0
            && let Some((left, top)) = sites.next()
        {
            for cell in 0..9 {
                board.set(Pos::new(left + cell % 3, top + cell / 3), false);
            }
        }

        searcher.set_budget(Some(BUDGET));
        let is_current = searcher.update(&board, &mut flow);
        // While the repair goes on, a unit may have no step. It waits, and never walks into a tower.
        for unit in &mut army {
            *unit = flow.next_step(*unit).unwrap_or(*unit);
        }
        army.retain(|&unit| unit != KEEP);

        let Some(&leader) = army.first() else {
            println!("All have reached the keep after {frame} frames.");
            break;
        };
        if !is_current {
            println!("Frame {frame}: the repair goes on in the next frame.");
        } else if frame % 9 == 2
            && let Some(path) = flow.path(leader)
        {
            println!("Frame {frame}: the first unit has {} to go.", path.cost());
            println!("{}", Picture::new(&board).path(&path).line(&army));
        }
    }
}

//! Time and memory for each cell, on a usual map and on one with ten times the cells.

use gridwalk::{Board, Direction, Moves, Pos, Rules, Searcher, explore};

use crate::heap;
use crate::support::{maps, rng::Rng};
use crate::timing::{print_head, print_row, race, timed};

const SIDES: [usize; 2] = [513, 1621];
const CORNER: Pos = Pos::new(0, 0);
const OCTILE: Rules = Rules::new(Moves::Eight).octile();

/// Does some work on a board of its own with a new searcher, and says whether the answer is right.
type Job = fn(&mut Board) -> bool;

pub fn print() {
    let patches = |side| {
        maps::with_costs(
            &Board::from_fn(side, side, |_| true),
            &maps::patches(side, side, &mut Rng(12)),
        )
    };
    let open = |side| Board::from_fn(side, side, |_| true);
    print_head(&[
        "A cell",
        "ns, 513²",
        "ns, 1621²",
        "bytes, 513²",
        "bytes, 1621²",
    ]);
    measure("terrain: a four-way field", patches, |board| {
        fills(board, Moves::Four.into())
    });
    measure("terrain: an octile field", patches, |board| {
        fills(board, OCTILE)
    });
    measure("`prepare`, octile, and a path", patches, |board| {
        board.prepare(OCTILE);
        Searcher::new()
            .path(board, OCTILE, CORNER, board.clamp(9999, 9999))
            .is_ok()
    });
    measure("`explore`, four facings", open, |board| {
        let moves = |pos: Pos, facing: Direction| {
            [
                (pos.step(facing), facing, 1),
                (pos, facing.turn_right(), 10),
            ]
        };
        let reached = explore(board, [(CORNER, Direction::East)], moves)
            .all()
            .unwrap();
        reached.iter().count() == 4 * board.width() * board.height()
    });
    measure(
        "a `straight` path through a spiral",
        maps::spiral,
        |board| {
            let (mut searcher, middle) = (
                Searcher::new(),
                Pos::new(board.width() / 2, board.height() / 2),
            );
            let path = searcher
                .approach(board, Rules::new(Moves::Four).straight(), CORNER, middle)
                .unwrap();
            path.waypoints().count().abs_diff(board.width()) < 4
        },
    );
}

fn fills(board: &Board, rules: Rules) -> bool {
    Searcher::new()
        .field_from(board, rules, &[CORNER])
        .iter()
        .len()
        == board.width() * board.height()
}

fn measure(name: &str, make: impl Fn(usize) -> Board, job: Job) {
    let [small, large] = SIDES.map(|side| {
        let (mut board, cells) = (make(side), (side * side) as f64);
        let bytes = heap::measure(|| assert!(job(&mut board), "{name}")).peak;
        let [seconds] = race([&mut || timed(|| job(&mut board))]);
        [seconds * 1e9, bytes as f64].map(|all| format!("{:.0}", all / cells))
    });
    print_row(
        name,
        [&small[0], &large[0], &small[1], &large[1]].map(String::clone),
    );
}

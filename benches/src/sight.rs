//! Field of view, against `bracket-pathfinding`.
//!
//! The two shadowcast by different rules, so their views differ a little at the edges of
//! shadows. Ours is checked against `can_see`. Our other kinds of sight are timed for each
//! cell seen, over the plain kind.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view};
use gridwalk::{Board, Direction, Moves, Pos, Wrap};

use crate::support::{maps, rng::Rng};
use crate::timing::{Runner, each, print_head, print_row, race, rounded, times};

const SIDE: usize = 256;
const VIEWERS: usize = 200;

/// A map as the peer's users keep one.
struct PeerMap {
    is_wall: Vec<bool>,
}

impl BaseMap for PeerMap {
    fn is_opaque(&self, cell: usize) -> bool {
        self.is_wall[cell]
    }
}

impl Algorithm2D for PeerMap {
    fn dimensions(&self) -> Point {
        Point::new(SIDE, SIDE)
    }
}

pub fn print() {
    let rng = &mut Rng(19);
    let boards = [
        ("open", maps::scattered(SIDE, SIDE, 0, rng)),
        ("5% walls", maps::scattered(SIDE, SIDE, 5, rng)),
        ("rooms", maps::rooms(SIDE, 16, rng)),
        ("maze", maps::maze(SIDE, SIDE, rng)),
    ];
    print_head(&[
        "Field of view",
        "radius",
        "time",
        "speed-up over `bracket-pathfinding`",
        "`Eight`",
        "`HexRows`",
        "thin walls",
        "wrapping",
    ]);
    for (name, board) in &boards {
        let viewers: Vec<Pos> = (0..VIEWERS).map(|_| rng.open_pos(board)).collect();
        let mut thin_walled = board.clone();
        for pos in cells().filter(|pos| pos.x.max(pos.y) < SIDE - 1) {
            let next = pos.step(rng.pick(&[Direction::East, Direction::South]));
            thin_walled.set_wall_between(pos, next, rng.percent(3));
        }
        let mut wrapping = board.clone();
        wrapping.set_wrap(Wrap::Both);
        let kinds = [
            board.sight(Moves::EightSqueeze),
            board.sight(Moves::Eight),
            board.sight(Moves::HexRows),
            thin_walled.sight(Moves::Eight),
            wrapping.sight(Moves::Eight),
        ];
        for radius in [8, 40] {
            let mut runners = kinds.map(|sight| {
                let viewers = &viewers;
                for &viewer in viewers {
                    let seen = sight.visible_from(viewer, radius);
                    assert!(
                        seen.iter()
                            .all(|&pos| !board.is_passable(pos) || sight.can_see(viewer, pos))
                    );
                }
                move || {
                    let (seconds, sizes) =
                        each(viewers, |pos| sight.visible_from(pos, radius).len());
                    (seconds / sizes.iter().sum::<usize>() as f64, ())
                }
            });
            let [plain, others @ ..] =
                race(runners.each_mut().map(|runner| runner as Runner<'_, ()>));
            let others = others.map(|each_cell| times(each_cell / plain));
            print_row(
                name,
                compare(board, &viewers, radius).into_iter().chain(others),
            );
        }
    }
}

fn compare(board: &Board, viewers: &[Pos], radius: usize) -> [String; 3] {
    let peer_map = PeerMap {
        is_wall: cells().map(|pos| !board.is_passable(pos)).collect(),
    };
    let ours = |pos| board.visible_from(pos, radius).len();
    let peer = |pos: Pos| field_of_view(Point::new(pos.x, pos.y), radius as i32, &peer_map).len();
    for &viewer in viewers {
        check(board, viewer, radius);
    }

    // A race wants equal answers, so the sizes of the views are left out of it.
    let [our_time, peer_time] = race([&mut || (each(viewers, ours).0, ()), &mut || {
        (each(viewers, peer).0, ())
    }]);
    let per_view = rounded(our_time * 1e6 / VIEWERS as f64) + " µs";
    [radius.to_string(), per_view, times(peer_time / our_time)]
}

/// The open cells in view must be just those within the radius that `can_see` accepts.
fn check(board: &Board, viewer: Pos, radius: usize) {
    let mut seen = board.visible_from(viewer, radius);
    seen.retain(|&pos| board.is_passable(pos));
    seen.sort();
    let expected = cells().filter(|&pos| {
        pos.x.abs_diff(viewer.x).pow(2) + pos.y.abs_diff(viewer.y).pow(2) <= radius * radius
            && board.is_passable(pos)
            && board.can_see(viewer, pos)
    });
    assert!(expected.eq(seen), "the view from {viewer} is wrong");
}

fn cells() -> impl Iterator<Item = Pos> {
    (0..SIDE * SIDE).map(|cell| Pos::new(cell % SIDE, cell / SIDE))
}

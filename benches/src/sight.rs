//! Field of view, against `bracket-pathfinding`.
//!
//! The two shadowcast by different rules, so their views differ a little at the edges of
//! shadows. Ours is checked against `can_see`, and the table gives the size of both.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view};
use gridwalk::{Board, Pos};

use crate::support::{maps, rng::Rng};
use crate::timing::{each, print_head, print_row, race, times};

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
        ("25% walls", maps::scattered(SIDE, SIDE, 25, rng)),
        ("rooms", maps::rooms(SIDE, 16, rng)),
        ("maze", maps::maze(SIDE, SIDE, rng)),
    ];
    print_head(&[
        "Field of view",
        "Radius",
        "Cells seen",
        "By the peer",
        "gridwalk",
        "`bracket-pathfinding`",
        "Speed",
    ]);
    for (name, board) in &boards {
        let viewers: Vec<Pos> = (0..VIEWERS).map(|_| rng.open_pos(board)).collect();
        for radius in [8, 40] {
            compare(name, board, &viewers, radius);
        }
    }
}

fn compare(name: &str, board: &Board, viewers: &[Pos], radius: usize) {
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
    let mean = |sizes: Vec<usize>| (sizes.iter().sum::<usize>() / VIEWERS).to_string();
    let per_view = |seconds: f64| format!("{:.2} µs", seconds * 1e6 / VIEWERS as f64);
    print_row(
        name,
        [
            radius.to_string(),
            mean(each(viewers, ours).1),
            mean(each(viewers, peer).1),
            per_view(our_time),
            per_view(peer_time),
            times(peer_time / our_time),
        ],
    );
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

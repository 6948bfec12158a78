//! `visible_from` and `can_see`, against each other and against plain geometry.

use gridwalk::{Board, Grid, Pos};

use crate::support::{maps, rng::Rng};
use crate::{at, map};

fn sorted_view(board: &Board, pos: Pos, radius: usize) -> Vec<Pos> {
    let mut seen = board.visible_from(pos, radius);
    seen.sort();
    seen
}

/// Whether a ray from the centre of `viewer` gets to `target`. The rays tried pass just to
/// either side of its centre or, if it is a wall, of every point where a shadow could end.
fn is_lit(board: &Board, viewer: Pos, target: Pos) -> bool {
    let dx = target.x as f64 - viewer.x as f64;
    let dy = target.y as f64 - viewer.y as f64;
    // Taking `ahead` along x and then along y covers both quarters that share a diagonal.
    let is_lit_along = |ahead: f64, across: f64, cell: &dyn Fn(isize, isize) -> Pos| {
        let depth = ahead.abs() as isize;
        let mut slopes = vec![across / ahead.abs()];
        if !board.is_passable(target) {
            for row in 1..=depth {
                slopes.extend((-row..row).map(|column| (column as f64 + 0.5) / row as f64));
            }
        }
        let mut rays = slopes.iter().flat_map(|slope| [slope - 1e-6, slope + 1e-6]);
        across.abs() <= ahead.abs()
            && rays.any(|slope| {
                let cell_in = |row: isize| {
                    cell(
                        row * ahead.signum() as isize,
                        (slope * row as f64).round() as isize,
                    )
                };
                cell_in(depth) == target && (1..depth).all(|row| board.is_passable(cell_in(row)))
            })
    };
    viewer == target
        || is_lit_along(dx, dy, &|ahead, across| viewer.offset(ahead, across))
        || is_lit_along(dy, dx, &|ahead, across| viewer.offset(across, ahead))
}

#[test]
fn a_view_holds_each_lit_cell_once_and_agrees_with_can_see() {
    let mut rng = Rng(19);
    for _ in 0..1500 {
        let wall_percent = rng.pick(&[0, 5, 15, 30, 60]);
        let board = maps::scattered(1 + rng.below(18), 1 + rng.below(18), wall_percent, &mut rng);
        let viewer = rng.pos(&board);
        let radius = rng.pick(&[0, 1, 2, 5, 9, 30]);
        let mut lit = Vec::new();
        for (pos, _) in Grid::from_fn(board.width(), board.height(), |_| true).iter() {
            let is_lit = is_lit(&board, viewer, pos);
            let can_see = board.can_see(viewer, pos);
            assert_eq!(can_see, board.can_see(pos, viewer));
            let is_partly_lit_wall = is_lit && !board.is_passable(pos);
            assert!(
                can_see == is_lit || is_partly_lit_wall,
                "{viewer} to {pos}\n{board}"
            );
            let distance_squared =
                viewer.x.abs_diff(pos.x).pow(2) + viewer.y.abs_diff(pos.y).pow(2);
            if is_lit && distance_squared <= radius * radius {
                lit.push(pos);
            }
        }
        assert_eq!(board.visible_from(viewer, radius)[0], viewer);
        assert_eq!(
            sorted_view(&board, viewer, radius),
            lit,
            "from {viewer}\n{board}"
        );
    }
}

#[test]
fn the_walls_and_corners_of_a_room_are_lit() {
    let room = map("#########/#...S...#/#########");
    assert_eq!(room.visible_from(at(4, 1), 8).len(), 27);
}

#[test]
fn a_monster_round_a_corner_is_seen_both_ways() {
    let grid = map("S#/.E");
    assert!(grid.can_see(at(0, 0), at(1, 1)) && grid.can_see(at(1, 1), at(0, 0)));
    assert!(!grid.is_clear(at(0, 0), at(1, 1)));
}

#[test]
fn a_wall_hides_the_wall_behind_it() {
    let grid = map("S.##.");
    assert_eq!(
        sorted_view(grid.board(), at(0, 0), 8),
        [at(0, 0), at(1, 0), at(2, 0)]
    );
    assert!(grid.can_see(at(0, 0), at(2, 0)) && !grid.can_see(at(0, 0), at(3, 0)));
}

#[test]
fn nothing_is_seen_from_off_the_map() {
    let grid = map("../..");
    for outside in [at(2, 0), at(0, usize::MAX)] {
        assert_eq!(grid.visible_from(outside, 8), []);
        assert!(!grid.can_see(outside, at(1, 0)) && !grid.can_see(at(1, 0), outside));
    }
}

#[test]
fn the_longest_corridor_is_seen_to_its_end() {
    let corridor = Board::from_fn(Board::MAX_SIDE, 2, |_| true);
    assert_eq!(
        corridor.visible_from(at(0, 0), usize::MAX).len(),
        2 * Board::MAX_SIDE
    );
    assert!(corridor.can_see(at(0, 0), at(Board::MAX_SIDE - 1, 1)));
}

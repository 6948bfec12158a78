//! Segments between the centres of cells, by plain geometry, and the promises of straight paths.

use gridwalk::{Moves, Path, Pos};

use super::reference::{SQUARE_MOVES, Spec, around};
use super::world::World;

/// Far above the rounding of floats on these maps, and far below any true difference.
pub const TINY: f64 = 1e-7;

pub type Point = [f64; 2];

/// A cell's centre on the screen, where neighbours are 1 apart. It may be off the map.
pub fn centre(moves: Moves, pos: Pos) -> Point {
    let [x, y] = [pos.x, pos.y].map(|at| at as isize as f64);
    let [odd_x, odd_y] = [pos.x, pos.y].map(|at| (at % 2) as f64 / 2.0);
    match moves {
        Moves::HexRows => [x + odd_y, y * 0.75_f64.sqrt()],
        Moves::HexColumns => [x * 0.75_f64.sqrt(), y + odd_x],
        _ => [x, y],
    }
}

/// How far the segment from `a` to `b` gets into a `cell`: 0 if it only touches it.
pub fn depth(moves: Moves, a: Pos, b: Pos, cell: Pos) -> f64 {
    let slope = 0.75_f64.sqrt();
    let normals: &[Point] = match moves {
        Moves::HexRows => &[[1.0, 0.0], [0.5, slope], [-0.5, slope]],
        Moves::HexColumns => &[[0.0, 1.0], [slope, 0.5], [slope, -0.5]],
        _ => &[[1.0, 0.0], [0.0, 1.0]],
    };
    let [a, b, cell] = [a, b, cell].map(|pos| centre(moves, pos));
    let depth_at = |share: f64| {
        let [x, y] = [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis]) - cell[axis]);
        normals
            .iter()
            .map(|normal| 0.5 - (x * normal[0] + y * normal[1]).abs())
            .fold(1.0, f64::min)
    };
    // The depth rises and then falls along the segment.
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..64 {
        let third = (high - low) / 3.0;
        if depth_at(low + third) < depth_at(high - third) {
            low += third
        } else {
            high -= third
        }
    }
    depth_at(low)
}

/// How far a cell's centre is from the line through two others.
pub fn distance_from_line(moves: Moves, a: Pos, b: Pos, cell: Pos) -> f64 {
    let [[ax, ay], [bx, by], [x, y]] = [a, b, cell].map(|pos| centre(moves, pos));
    ((bx - ax) * (y - ay) - (by - ay) * (x - ax)).abs() / (bx - ax).hypot(by - ay).max(TINY)
}

/// The cells that the segment between two cells of a map touches.
pub fn touched(moves: Moves, a: Pos, b: Pos) -> Vec<Pos> {
    let rows = a.y.min(b.y) as isize - 1..=a.y.max(b.y) as isize + 1;
    let columns = a.x.min(b.x) as isize - 1..=a.x.max(b.x) as isize + 1;
    let cells = rows.flat_map(|y| {
        columns
            .clone()
            .map(move |x| Pos::new(x as usize, y as usize))
    });
    cells
        .filter(|&cell| {
            distance_from_line(moves, a, b, cell) < 0.8 && depth(moves, a, b, cell) > -TINY
        })
        .collect()
}

/// Whether the segment touches no wall, and no two cells with a forbidden step between them.
pub fn is_clear(board: &World, moves: Moves, a: Pos, b: Pos) -> bool {
    board.contains(a) && board.contains(b) && {
        let cells = touched(moves, a, b);
        let is_fenced =
            |pos| around(pos).any(|next| cells.contains(&next) && board.is_forbidden(pos, next));
        cells
            .iter()
            .all(|&pos| board.is_passable(pos) && !is_fenced(pos))
    }
}

/// Checks that the waypoints are the ends of legs and stretches, and the bends between.
pub fn check_waypoints(spec: Spec, board: &World, path: &Path) {
    let cells = path.positions();
    let ends_of = |lengths: &mut dyn Iterator<Item = usize>| {
        Vec::from_iter(lengths.scan(0, |steps, length| {
            *steps += length;
            Some(*steps)
        }))
    };
    let cuts = ends_of(&mut path.stretches().map(<[Pos]>::len));
    let stops = ends_of(&mut path.legs().map(|leg| leg.len() - 1));
    let is_forced = |step: usize| {
        step == 0 || stops.contains(&step) || cuts.contains(&step) || cuts.contains(&(step + 1))
    };
    if !spec.straight {
        let is_bend = |step: usize| {
            let [before, here, after] =
                [step - 1, step, step + 1].map(|step| centre(spec.moves, cells[step]));
            (0..2).any(|axis| (before[axis] + after[axis] - 2.0 * here[axis]).abs() > TINY)
        };
        let bends = (0..cells.len()).filter(|&step| is_forced(step) || is_bend(step));
        assert!(
            path.waypoints().eq(bends.map(|step| cells[step])),
            "{path:?}"
        );
        return;
    }
    let mut start = 0;
    assert_eq!(path.waypoints().next(), Some(path.start()));
    for waypoint in path.waypoints().skip(1) {
        let end = (start + 1..).find(|&step| cells[step] == waypoint).unwrap();
        assert!(!(start + 1..end).any(is_forced), "{path:?}");
        if end > start + 1 {
            check_line(spec, board, &cells[start..=end]);
        }
        start = end;
    }
    assert_eq!(start, path.steps());
}

/// Checks that the `cells` hug a clear segment, which enters no cell for more than their dearest step.
fn check_line(spec: Spec, board: &World, cells: &[Pos]) {
    let [a, b] = [cells[0], cells[cells.len() - 1]];
    let is_square = SQUARE_MOVES.contains(&spec.moves);
    let most_astray = if is_square { 1.0 - TINY } else { 0.6 };
    let hugs = |&pos: &Pos| distance_from_line(spec.moves, a, b, pos) < most_astray;
    assert!(
        is_clear(board, spec.moves, a, b) && cells.iter().all(hugs),
        "{cells:?}, {spec:?} on\n{board}"
    );
    // A squeeze lets every neighbour be priced, and a diagonal counts as a straight step.
    let moves = if is_square {
        Moves::EightSqueeze
    } else {
        spec.moves
    };
    let spec = Spec {
        moves,
        octile: false,
        ..spec
    };
    let dearest = cells
        .windows(2)
        .map(|pair| spec.step(board, pair[0], pair[1]))
        .max()
        .flatten();
    let touched = touched(moves, a, b);
    for &crossed in touched
        .iter()
        .filter(|&&pos| !cells.contains(&pos) && depth(moves, a, b, pos) > TINY)
    {
        let cheapest = touched
            .iter()
            .filter_map(|&pos| spec.step(board, pos, crossed))
            .min();
        assert!(
            cheapest.is_some() && cheapest <= dearest,
            "{crossed} in {cells:?}, {spec:?} on\n{board}"
        );
    }
}

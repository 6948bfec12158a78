//! The canonical ordering: which rays leave a cell, and where a straight ray must stop.
//!
//! A ray goes on in its own direction, and a diagonal one also sends a ray along each of
//! its two sides. Those are its *natural* rays. Any other neighbour is reached as cheaply
//! without this cell, unless a wall is in the way. The ray to it is then *forced*:
//!
//! ```text
//! no corners cut     corners cut, or squeezed through
//!
//!    # ↑ ↗             . # ↗          ↖ . .
//!    → · .             → · .          # · .
//!    . . .             . . .          ↗ . .
//! ```
//!
//! With four-way moves, a vertical ray plays the part of a diagonal one.

use crate::grid::layout::{ScanLines, Window};
use crate::grid::{Direction, Moves};

/// The rays that leave a cell, by the direction it was entered in and its open neighbours.
pub type RayTable = [[u8; 256]; 8];

pub fn ray_table(moves: Moves) -> &'static RayTable {
    const fn tabulate(moves: Moves) -> RayTable {
        let (mut table, mut entry) = ([[0; 256]; 8], 0);
        while entry < 8 * 256 {
            let (entered, open) = (Direction::new(entry / 256), entry as u8);
            let rays = natural(moves, entered) | forced(moves, entered, open);
            table[entry / 256][entry % 256] = rays & moves.allowed(open);
            entry += 1;
        }
        table
    }
    match moves {
        Moves::Four => &const { tabulate(Moves::Four) },
        Moves::Eight => &const { tabulate(Moves::Eight) },
        Moves::EightCutCorners => &const { tabulate(Moves::EightCutCorners) },
        Moves::EightSqueeze => &const { tabulate(Moves::EightSqueeze) },
    }
}

/// The two rays that a ray sends out from each of its cells, if it sends any.
#[inline(always)]
pub const fn branches(moves: Moves, ray: Direction) -> Option<[Direction; 2]> {
    match (moves, ray) {
        (Moves::Four, Direction::South | Direction::North) => {
            Some([Direction::East, Direction::West])
        }
        _ if ray.is_diagonal() => Some(ray.sides()),
        _ => None,
    }
}

#[inline(always)]
pub const fn natural(moves: Moves, entered: Direction) -> u8 {
    match branches(moves, entered) {
        Some([first, second]) => entered.bit() | first.bit() | second.bit(),
        None => entered.bit(),
    }
}

/// The forced rays. This is all that the corner rules differ in.
const fn forced(moves: Moves, entered: Direction, open: u8) -> u8 {
    /// `rays`, if the neighbour in this direction is a wall.
    const fn behind_wall(open: u8, direction: Direction, rays: u8) -> u8 {
        if open & direction.bit() == 0 { rays } else { 0 }
    }
    let (left, right) = (entered.turn_left(), entered.turn_right());
    let (ahead_left, ahead_right) = (left.diagonal_to_right(), entered.diagonal_to_right());
    match (moves, entered.is_diagonal()) {
        (Moves::Four | Moves::Eight, true) => 0,
        (Moves::Four | Moves::Eight, false) => {
            behind_wall(open, ahead_right.opposite(), left.bit() | ahead_left.bit())
                | behind_wall(open, ahead_left.opposite(), right.bit() | ahead_right.bit())
        }
        (Moves::EightCutCorners | Moves::EightSqueeze, false) => {
            behind_wall(open, left, ahead_left.bit()) | behind_wall(open, right, ahead_right.bit())
        }
        (Moves::EightCutCorners | Moves::EightSqueeze, true) => {
            let [left_side, right_side] = entered.sides();
            behind_wall(open, right_side.opposite(), left.bit())
                | behind_wall(open, left_side.opposite(), right.bit())
        }
    }
}

/// The steps from bit `start` to the first wall or jump point, and whether that cell is
/// open. Past `reach` steps it may stop at any open cell.
#[inline(always)]
pub fn scan(
    lines: &ScanLines,
    cuts_corners: bool,
    direction: Direction,
    start: usize,
    reach: usize,
) -> (usize, bool) {
    // The last cell of a window is needed to judge the one before it.
    const JUDGED: usize = Window::CELLS - 1;
    let mut length = 0;
    loop {
        let window = lines.window(direction, start + length);
        let [left, right] = window.sides.map(|side| side & !(side << 1));
        let turns = (left | right) >> u32::from(cuts_corners);
        let stops = (turns & !1 | !window.line) & ((1 << JUDGED) - 1);
        if stops != 0 {
            let run = stops.trailing_zeros();
            return (length + run as usize, window.line >> run & 1 == 1);
        }
        length += JUDGED - 1;
        if length > reach {
            return (length, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Board, Pos};

    #[test]
    fn a_scan_stops_where_single_steps_do() {
        let board = Board::from_fn(150, 131, |Pos { x, y }| {
            (x * x + 7 * y * y + x * y) % 211 != 3
        });
        let starts = board
            .cell_index()
            .positions()
            .filter(|&pos| board.is_passable(pos));
        for (start, ray) in starts.flat_map(|start| Direction::FOUR.map(|ray| (start, ray))) {
            for ahead in [0, 1] {
                let is_open = |steps| board.is_passable(ray.walk(start, steps));
                let is_open_beside =
                    |side, steps| board.is_passable(ray.walk(start, steps).step(side));
                let is_past_wall = |steps| {
                    let mut sides = [ray.turn_left(), ray.turn_right()].into_iter();
                    sides
                        .any(|side| is_open_beside(side, steps) && !is_open_beside(side, steps - 1))
                };
                let steps = (1..200)
                    .find(|&steps| !is_open(steps) || is_past_wall(steps + ahead))
                    .unwrap();
                let lines = board.scan_lines();
                assert_eq!(
                    scan(lines, ahead == 1, ray, lines.bit(ray, start), usize::MAX),
                    (steps, is_open(steps))
                );
            }
        }
    }
}

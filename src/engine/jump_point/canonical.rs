//! The rays of jump point search: which ones leave a cell, and where a straight one stops.

use crate::grid::Moves;
use crate::grid::direction::Direction;
use crate::grid::layout::{ScanLines, Window};

/// The steps from bit `start` to the first wall or jump point, and whether that
/// cell is open. Past `reach` steps it may stop at any open cell.
#[inline(always)]
pub fn scan(lanes: &ScanLines, direction: Direction, start: usize, reach: usize) -> (usize, bool) {
    let mut length = 0;
    loop {
        let window = lanes.window(direction, start + length);
        let stops = (opens_aside(&window) | !window.lane) & (u64::MAX >> (64 - Window::CELLS));
        if stops != 0 {
            let run = stops.trailing_zeros();
            return (length + run as usize, window.lane >> run & 1 == 1);
        }
        length += Window::CELLS - 1;
        if length > reach {
            return (length, true);
        }
    }
}

/// The cells with an open side cell just past a wall's end.
///
/// ```text
/// side    .##..#.
/// lane    >......
/// result  ...^..^
/// ```
#[inline(always)]
fn opens_aside(window: &Window) -> u64 {
    let [left, right] = window.sides;
    (left & !(left << 1) | right & !(right << 1)) & !1
}

/// The rays that leave the start, by its open neighbours.
pub static ALL_RAYS: [u8; 256] = *Moves::Eight.table();

/// The rays that leave a cell, by the direction it was entered in and its open neighbours.
pub static RAYS: [[u8; 256]; 8] = {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        table[index / 256][index % 256] = rays(Direction::new(index / 256), index as u8);
        index += 1;
    }
    table
};

const fn rays(entered: Direction, open: u8) -> u8 {
    let mut rays = entered.bit();
    if entered.is_diagonal() {
        rays |= entered.sides()[0].bit() | entered.sides()[1].bit();
    } else {
        // A wall diagonally behind kept any earlier cell from turning to that side.
        let ahead = entered.index();
        let (right, left) = ((ahead + 1) % 4, (ahead + 3) % 4);
        if open & 1 << (4 + right) == 0 {
            rays |= 1 << right | 1 << (4 + ahead);
        }
        if open & 1 << (4 + (ahead + 2) % 4) == 0 {
            rays |= 1 << left | 1 << (4 + left);
        }
    }
    rays & Moves::Eight.allowed(open)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Pos};

    #[test]
    fn a_scan_stops_where_single_steps_do() {
        let board = Board::from_fn(150, 131, |pos| {
            (pos.x * pos.x + 7 * pos.y * pos.y + pos.x * pos.y) % 211 != 3
        });
        let cells = (0..150 * 131).map(|cell| Pos::new(cell % 150, cell / 150));
        for start in cells.filter(|&pos| board.is_passable(pos)) {
            for index in 0..4 {
                let (way, sides) = (
                    Direction::new(index),
                    [1, 3].map(|turn| Direction::new((index + turn) % 4)),
                );
                let is_open = |steps| board.is_passable(way.walk(start, steps));
                let is_beside = |side: Direction, steps| {
                    board.is_passable(side.walk(way.walk(start, steps), 1))
                };
                let opens = |steps| {
                    sides
                        .iter()
                        .any(|&side| is_beside(side, steps) && !is_beside(side, steps - 1))
                };
                let steps = (1..200)
                    .find(|&steps| !is_open(steps) || opens(steps))
                    .unwrap();
                let lanes = board.scan_lines();
                assert_eq!(
                    scan(lanes, way, lanes.bit(way, start), usize::MAX),
                    (steps, is_open(steps))
                );
            }
        }
    }
}

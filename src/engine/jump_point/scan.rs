//! Finding where a straight ray must stop, 57 cells at a time.
//!
//! A ray stops at a wall, and where a wall beside it ends, since a ray is forced round that corner:
//!
//! ```text
//! side   # # # . . .
//! line   → · · ● . #
//! ```

use crate::board::{ScanLines, Window};
use crate::geometry::Direction;

/// The steps from bit `start` to the first wall, jump point or `rough` cell, and whether that is
/// open. Past `far_enough` steps it may stop at any open cell.
#[inline(always)]
pub fn scan(
    lines: &ScanLines,
    rough: Option<&ScanLines>,
    cuts_corners: bool,
    direction: Direction,
    start: usize,
    far_enough: usize,
) -> (usize, bool) {
    // The last cell of a window is needed to judge the one before it.
    const JUDGED: usize = Window::CELLS - 1;
    let mut length = 0;
    loop {
        let window = lines.window(direction, start + length);
        let [left, right] = window.sides.map(|side| side & !(side << 1));
        let turns = (left | right) >> u32::from(cuts_corners);
        let rough = rough.map_or(0, |rough| rough.line(start + length));
        let stops = ((turns | rough) & !1 | !window.line) & ((1 << JUDGED) - 1);
        if stops != 0 {
            let run = stops.trailing_zeros();
            return (length + run as usize, window.line >> run & 1 == 1);
        }
        length += JUDGED - 1;
        if length > far_enough {
            return (length, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::geometry::Pos;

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
                    scan(
                        lines,
                        None,
                        ahead == 1,
                        ray,
                        lines.bit(ray, start),
                        usize::MAX
                    ),
                    (steps, is_open(steps))
                );
            }
        }
    }
}

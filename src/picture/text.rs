//! A picture as text. Hexagons are drawn by shifting every other row or column:
//!
//! ```text
//! squares     HexRows      HexColumns
//!
//! abc         a b c        a   c
//! def          d e f         b
//!                          d   f
//!                            e
//! ```

use std::collections::HashMap;
use std::fmt;

use super::{Crossing, Picture};
use crate::answer::Path;
use crate::geometry::{Direction, Pos, Tiling};

/// The rows as text, with no line end after the last. Cells are as wide as the longest tile.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiling = self.tiling();
        let marks = self.marks();
        let widths = self.positions().map(|pos| self.tile(pos).chars().count());
        let cell_width = widths.fold(1, usize::max);
        let column_pitch = match tiling {
            // Longer tiles, such as numbers, need a space between them.
            Tiling::Squares => cell_width + usize::from(cell_width > 1),
            Tiling::HexRows => (cell_width + 1).next_multiple_of(2),
            Tiling::HexColumns => cell_width + 1,
        };
        let has_shifted_columns = tiling == Tiling::HexColumns && self.board.width() > 1;
        let lines_per_row = 1 + usize::from(has_shifted_columns);
        for line in 0..lines_per_row * self.board.height() {
            if line > 0 {
                f.write_str("\n")?;
            }
            let mut written = 0;
            for x in (line % lines_per_row..self.board.width()).step_by(lines_per_row) {
                let pos = Pos::new(x, line / lines_per_row);
                let digit = || char::from_digit(self.cost(pos)?.round() % 10, 10);
                let blank = self.is_hidden(pos).then_some(' ');
                let mark = marks
                    .get(&pos)
                    .copied()
                    .or(blank)
                    .or_else(digit)
                    .map(String::from);
                let text = mark.as_deref().unwrap_or(self.tile(pos));
                let end = tiling.halves(pos).x as usize * column_pitch / 2 + cell_width;
                let padding = end - written - text.chars().count();
                write!(f, "{}{text}", " ".repeat(padding))?;
                written = end;
            }
        }
        Ok(())
    }
}

impl Picture<'_> {
    /// The symbols that the path, the line and the crowd put on their cells.
    fn marks(&self) -> HashMap<Pos, char> {
        let steps = self.path.map_or(&self.line[..], Path::positions).windows(2);
        let arrows = steps
            .zip(self.crossings(self.path))
            .map(|(step, crossing)| {
                let symbol = match crossing {
                    Crossing::Straight => arrow(self.tiling(), step[0], step[1]),
                    Crossing::Seam(direction) => {
                        arrow(self.tiling(), step[0], step[0].step(direction))
                    }
                    Crossing::Link => '»',
                };
                (step[0], symbol)
            });
        let mut marks = HashMap::from_iter(arrows);
        if self.path.is_some() {
            marks.extend(self.line.iter().map(|&pos| (pos, 'o')));
        }
        for (pos, name) in self.badges() {
            marks.insert(pos, name.parse().unwrap_or('+'));
        }
        marks.extend(self.units().map(|(pos, _, sign)| (pos, sign)));
        marks
    }
}

/// The arrow that points from one cell toward another, as they are drawn.
fn arrow(tiling: Tiling, from: Pos, to: Pos) -> char {
    let way = tiling.halves(to) - tiling.halves(from);
    let origin = Pos::new(0, 0);
    Direction::toward(origin, origin.offset(way.x as isize, way.y as isize)).to_char()
}

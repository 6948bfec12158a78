use std::collections::HashMap;
use std::fmt;

use super::Picture;
use crate::answer::Path;
use crate::grid::{Pos, write_rows};

/// The rows as text, with no line end after the last. Cells are as wide as the longest tile.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.path.map_or(&[][..], Path::positions).windows(2);
        let mut marks: HashMap<Pos, char> = steps
            .map(|step| (step[0], arrow(step[0], step[1])))
            .collect();
        marks.extend(
            self.landmarks()
                .into_iter()
                .map(|(pos, name)| (pos, name.parse().unwrap_or('+'))),
        );
        let longest = self
            .positions()
            .map(|pos| self.tile(pos).chars().count())
            .fold(1, usize::max);
        write_rows(f, self.board, |f, pos| {
            let digit = || char::from_digit(self.field?.get(pos)?.round() % 10, 10);
            let mark = marks.get(&pos).copied().or_else(digit).map(String::from);
            let text = mark.as_deref().unwrap_or(self.tile(pos));
            // Longer tiles, such as numbers, also need a space between them.
            let padding = longest - text.chars().count() + usize::from(longest > 1 && pos.x > 0);
            write!(f, "{}{text}", " ".repeat(padding))
        })
    }
}

fn arrow(from: Pos, to: Pos) -> char {
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][to.y + 1 - from.y][to.x + 1 - from.x]
}

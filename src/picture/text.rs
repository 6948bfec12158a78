use std::collections::HashMap;
use std::fmt;

use super::Picture;
use crate::answer::Path;
use crate::grid::{Pos, write_rows};

/// The rows as text, with no line end after the last. Cells are as wide as the longest tile.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.path.map_or(&self.line[..], Path::positions).windows(2);
        let mut marks: HashMap<Pos, char> = steps
            .map(|step| (step[0], arrow(step[0], step[1])))
            .collect();
        if self.path.is_some() {
            marks.extend(self.line.iter().map(|&pos| (pos, 'o')));
        }
        marks.extend(
            self.badges()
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
    let side = |from: usize, to: usize| (to.cmp(&from) as isize + 1) as usize;
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][side(from.y, to.y)][side(from.x, to.x)]
}

//! Flood fill toward a goal, within one 8×8 block.

use std::cmp::Ordering;

use crate::board::{LEFT_COLUMN, RIGHT_COLUMN};
use crate::geometry::Pos;

/// For each direction, the cells of a block from which that step nears the goal.
///
/// Away from the goal's row and column, each mask is all or nothing. In the
/// goal's own block they look like this:
///
/// ```text
///   east     west     south    north
///  ##....   ...###   ######   ......
///  ##G...   ..G###   ..G...   ..G...
///  ##....   ...###   ......   ######
/// ```
#[derive(Clone, Copy)]
pub struct TowardGoal {
    pub east: u64,
    pub west: u64,
    pub south: u64,
    pub north: u64,
}

pub const ALL: u64 = !0;

impl TowardGoal {
    /// The masks of the block that holds `goal`.
    pub fn around(goal: Pos) -> TowardGoal {
        let column = LEFT_COLUMN << (goal.x % 8);
        let row = 0xff << (goal.y % 8 * 8);
        // Subtracting 1 from a row's lone bit sets all the bits to its left.
        let east = column - LEFT_COLUMN;
        let south = (1 << (goal.y % 8 * 8)) - 1;
        TowardGoal {
            east,
            west: !(east | column),
            south,
            north: !(south | row),
        }
    }

    /// The masks of a block whose column and row compare like this with those of
    /// `self`, the goal's.
    #[inline(always)]
    pub fn seen_from(self, across: Ordering, down: Ordering) -> TowardGoal {
        let masks = |order, in_line| match order {
            Ordering::Less => (ALL, 0),
            Ordering::Equal => in_line,
            Ordering::Greater => (0, ALL),
        };
        let (east, west) = masks(across, (self.east, self.west));
        let (south, north) = masks(down, (self.south, self.north));
        TowardGoal {
            east,
            west,
            south,
            north,
        }
    }

    /// `seeds`, and all of `open` that they reach by steps toward the goal.
    #[inline(always)]
    pub fn flood(self, seeds: u64, open: u64) -> u64 {
        let east = self.east & !RIGHT_COLUMN & open >> 1;
        let west = self.west & !LEFT_COLUMN & open << 1;
        let south = self.south & open >> 8;
        let north = self.north & open << 8;
        let mut flood = seeds;
        loop {
            // Many floods do not grow at all, so try one cheap step before sliding.
            let grown = flood
                | (flood & east) << 1
                | (flood & west) >> 1
                | (flood & south) << 8
                | (flood & north) >> 8;
            if grown == flood {
                return flood;
            }
            flood = slide(grown, east, 1);
            flood = slide(flood, west, -1);
            flood = slide(flood, south, 8);
            flood = slide(flood, north, -8);
        }
    }

    /// The cells of the block that are one step from `cells`, away from the goal.
    #[inline(always)]
    pub fn step_away(self, cells: u64) -> u64 {
        (cells & !self.east & !RIGHT_COLUMN) << 1
            | (cells & !self.west & !LEFT_COLUMN) >> 1
            | (cells & !self.south) << 8
            | (cells & !self.north) >> 8
    }
}

/// Spreads `cells` by up to seven steps of `step` bits, each taken from a cell
/// of `may_step`. Strides of 1, 2 and 4 add up to any of those lengths.
///
/// ```text
/// cells     #.......
/// may_step  #####.#.
/// result    ######..
/// ```
#[inline(always)]
fn slide(mut cells: u64, mut may_step: u64, step: i32) -> u64 {
    let shift = |bits: u64, by: i32| if by > 0 { bits << by } else { bits >> -by };
    for stride in [step, 2 * step, 4 * step] {
        cells |= shift(cells & may_step, stride);
        may_step &= shift(may_step, -stride);
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells of `open` one step from `cells`, nearer to `goal` or not. The block
    /// lies at (8, 8).
    fn step(cells: u64, open: u64, goal: Pos, nearer: bool) -> u64 {
        let distance = Pos::manhattan;
        let members = |bits: u64| {
            (0..64)
                .filter(move |i| bits >> i & 1 == 1)
                .map(|i| (i, Pos::new(8 + i % 8, 8 + i / 8)))
        };
        let is_step = |from, to| {
            distance(from, to) == 1 && (distance(to, goal) < distance(from, goal)) == nearer
        };
        members(open)
            .filter(|&(_, to)| members(cells).any(|(_, from)| is_step(from, to)))
            .map(|(i, _)| 1 << i)
            .sum()
    }

    #[test]
    fn words_agree_with_single_steps() {
        let mut state = 1_u64;
        let mut random = || {
            state = (state ^ state >> 29)
                .wrapping_mul(0x2545_f491_4f6c_dd1d)
                .wrapping_add(1);
            state
        };
        for goal in (0..24 * 24).map(|i| Pos::new(i % 24, i / 24)) {
            let toward =
                TowardGoal::around(goal).seen_from(1.cmp(&(goal.x / 8)), 1.cmp(&(goal.y / 8)));
            let open = random() | random() | random() & random();
            let seeds = open & random() & random() & random() & random();
            let flood = (0..14).fold(seeds, |flood, _| flood | step(flood, open, goal, true));
            assert_eq!(toward.flood(seeds, open), flood);
            assert_eq!(toward.step_away(seeds), step(seeds, ALL, goal, false));
        }
    }
}

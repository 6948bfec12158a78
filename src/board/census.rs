//! Counts that tell open ground from a cluttered map, for the choice of an engine.

use super::{Blocks, LEFT_COLUMN, RIGHT_COLUMN};

#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    pub open_cells: usize,
    /// The corners of walls that a path can bend round. Those on the seams between
    /// blocks, about a quarter of all, are not counted.
    pub corners: usize,
    /// The open cells with three or four open neighbours in their own block.
    pub forks: usize,
}

impl Census {
    pub fn of(blocks: &Blocks) -> Census {
        let mut census = Census::default();
        blocks
            .words
            .iter()
            .for_each(|&block| census.replace(0, block));
        census
    }

    /// Takes note that a block has changed.
    pub fn replace(&mut self, old: u64, new: u64) {
        self.open_cells = self.open_cells + new.count_ones() as usize - old.count_ones() as usize;
        self.corners = self.corners + corners(new) - corners(old);
        self.forks = self.forks + forks(new) - forks(old);
    }
}

/// How many 2×2 squares of a block hold exactly one wall.
fn corners(block: u64) -> usize {
    let [a, b, c, d] = [0, 1, 8, 9].map(|shift| block >> shift);
    let three_open = (a ^ b ^ c ^ d) & (a & b | c & d);
    (three_open & !RIGHT_COLUMN).count_ones() as usize
}

fn forks(block: u64) -> usize {
    let [left, right] = [block << 1 & !LEFT_COLUMN, block >> 1 & !RIGHT_COLUMN];
    let [up, down] = [block << 8, block >> 8];
    (block & (left & right & (up | down) | up & down & (left | right))).count_ones() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_of_a_cross_is_a_fork() {
        assert_eq!(forks(0xff << 24 | LEFT_COLUMN << 3), 1);
        assert_eq!(forks(!0), 60);
    }

    #[test]
    fn a_lone_wall_has_a_corner_for_each_square_around_it() {
        for (x, y) in (0..64).map(|bit| (bit % 8, bit / 8)) {
            let squares = |along| if along == 0 || along == 7 { 1 } else { 2 };
            assert_eq!(corners(!(1 << (8 * y + x))), squares(x) * squares(y));
        }
    }
}

//! Searches as a textbook has them: a `VecDeque` of pairs, with bounds tests.

use std::collections::VecDeque;

use gridwalk::{Board, Pos};

pub struct Textbook {
    open: Vec<bool>,
    width: usize,
    height: usize,
}

const UNSEEN: u32 = u32::MAX;

impl Textbook {
    pub fn new(board: &Board) -> Textbook {
        let (width, height) = (board.width(), board.height());
        let open =
            (0..width * height).map(|cell| board.is_passable(Pos::new(cell % width, cell / width)));
        Textbook {
            open: open.collect(),
            width,
            height,
        }
    }

    pub fn distance(&self, from: Pos, to: Pos) -> Option<u32> {
        let mut steps = vec![UNSEEN; self.open.len()];
        let mut queue = VecDeque::from([(from.x, from.y)]);
        steps[from.y * self.width + from.x] = 0;
        while let Some((x, y)) = queue.pop_front() {
            let here = steps[y * self.width + x];
            if Pos::new(x, y) == to {
                return Some(here);
            }
            self.label_around(x, y, here + 1, &mut steps, &mut queue);
        }
        None
    }

    /// The size of each four-way region, by flood fill.
    pub fn region_sizes(&self) -> Vec<usize> {
        let (mut regions, mut sizes) = (vec![UNSEEN; self.open.len()], Vec::new());
        let mut queue = VecDeque::new();
        for cell in 0..self.open.len() {
            if self.open[cell] && regions[cell] == UNSEEN {
                let (region, mut size) = (sizes.len() as u32, 0);
                regions[cell] = region;
                queue.push_back((cell % self.width, cell / self.width));
                while let Some((x, y)) = queue.pop_front() {
                    size += 1;
                    self.label_around(x, y, region, &mut regions, &mut queue);
                }
                sizes.push(size);
            }
        }
        sizes
    }

    #[inline(always)]
    fn label_around(
        &self,
        x: usize,
        y: usize,
        label: u32,
        labels: &mut [u32],
        queue: &mut VecDeque<(usize, usize)>,
    ) {
        for (x, y) in [
            (x + 1, y),
            (x.wrapping_sub(1), y),
            (x, y + 1),
            (x, y.wrapping_sub(1)),
        ] {
            if x < self.width && y < self.height {
                let cell = y * self.width + x;
                if self.open[cell] && labels[cell] == UNSEEN {
                    labels[cell] = label;
                    queue.push_back((x, y));
                }
            }
        }
    }
}

//! Breadth-first search a cell at a time, for rules whose steps all cost 1.
//!
//! It fills the fields that whole words do not: with many sources, limits, watched
//! cells, diagonals or narrow ways. Its loop has no branch to mispredict. Every
//! neighbour is written to the end of the queue, which grows only if it was
//! unseen, and a step that the rules forbid becomes a step on the spot, to a cell
//! that is always seen.

use std::ops::Range;

use crate::answer::{CostKind, CostTable};
use crate::engine::Verdict;
use crate::engine::targets::Watch;
use crate::grid::{Board, Moves, Pos};
use crate::rules::Cost;

/// CostTable every cell within `limit` steps of `sources`.
pub fn spread(
    labels: &mut CostTable,
    board: &Board,
    moves: Moves,
    sources: &[Pos],
    limit: u32,
    mut watch: Option<Watch<'_, '_>>,
) {
    let frame = board.cell_index();
    let mut wave = BreadthFirst::new(labels, board, moves);
    for &source in sources.iter().filter(|&&source| board.is_passable(source)) {
        wave.labels.mark(frame.cell(source), 1);
    }
    let mut front = 0..wave.labels.count;
    for steps in 0..=limit {
        for &cell in &wave.labels.reached[front.clone()] {
            wave.labels.steps[cell as usize] = steps;
        }
        if let Some(watch) = &mut watch {
            for slot in front.clone() {
                let cell = wave.labels.reached[slot] as usize;
                match watch.verdict(cell, || frame.pos(cell), Cost::from(steps)) {
                    Verdict::Pass => {}
                    Verdict::Block => {
                        // So that no path is traced back through it.
                        wave.labels.steps[cell] = u32::MAX;
                        wave.labels.reached.swap(front.start, slot);
                        front.start += 1;
                    }
                    Verdict::Stop => return,
                }
            }
        }
        if front.is_empty() || steps == limit {
            return;
        }
        front = match moves {
            Moves::Four => wave.advance::<4>(front),
            _ => wave.advance::<8>(front),
        };
    }
}

struct BreadthFirst<'a> {
    labels: &'a mut CostTable,
    neighbours: &'a [u8],
    allowed: &'a [u8; 256],
    /// The offsets of the straight and of the diagonal steps, by the set of them
    /// that is allowed. A forbidden step has offset 0.
    offsets: [[[u32; 4]; 16]; 2],
}

impl<'a> BreadthFirst<'a> {
    fn new(labels: &'a mut CostTable, board: &'a Board, moves: Moves) -> BreadthFirst<'a> {
        let frame = board.cell_index();
        labels.reset(frame, CostKind::Steps);
        let all = frame.offsets().map(|offset| offset as u32);
        let offsets = [&all[..4], &all[4..]].map(|group| {
            std::array::from_fn(|set| {
                std::array::from_fn(|index| {
                    if set >> index & 1 == 1 {
                        group[index]
                    } else {
                        0
                    }
                })
            })
        });
        BreadthFirst {
            labels,
            neighbours: board.neighbours(),
            allowed: moves.table(),
            offsets,
        }
    }

    /// CellSet the neighbours of `front`, and gives those that had no mark.
    #[inline(always)]
    fn advance<const WAYS: usize>(&mut self, front: Range<usize>) -> Range<usize> {
        let seen = &mut self.labels.marks[..self.neighbours.len()];
        let (earlier, queue) = self.labels.reached.split_at_mut(self.labels.count);
        let mut fresh = 0;
        for &cell in &earlier[front] {
            let open = self.neighbours[cell as usize];
            let ways = usize::from(if WAYS == 4 {
                open
            } else {
                self.allowed[usize::from(open)]
            });
            for group in 0..WAYS / 4 {
                for offset in self.offsets[group][ways >> (4 * group) & 15] {
                    let next = cell.wrapping_add(offset);
                    let old = std::mem::replace(&mut seen[next as usize], 1);
                    // The border is never reached, so there is always a spare slot.
                    queue[fresh] = next;
                    fresh += usize::from(old == 0);
                }
            }
        }
        self.labels.count += fresh;
        earlier.len()..earlier.len() + fresh
    }
}

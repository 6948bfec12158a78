//! The plain searches that every answer is held against. They share no code with the crate.

use std::collections::{BTreeMap, VecDeque};

use gridwalk::{Board, Pos};

/// The four-way steps from `from` to each cell that it reaches.
pub fn bfs(board: &Board, from: Pos) -> BTreeMap<Pos, u32> {
    let mut steps = BTreeMap::new();
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((pos, count)) = queue.pop_front() {
        if board.is_passable(pos) && !steps.contains_key(&pos) {
            steps.insert(pos, count);
            let Pos { x, y } = pos;
            let around = [
                (x + 1, y),
                (x.wrapping_sub(1), y),
                (x, y + 1),
                (x, y.wrapping_sub(1)),
            ];
            queue.extend(around.map(|(x, y)| (Pos::new(x, y), count + 1)));
        }
    }
    steps
}

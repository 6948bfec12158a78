//! Puzzles with very many keys or doors, against a plain search over cell and key set.

use std::collections::VecDeque;

use gridwalk::{Board, Locks, Moves, Pos, Searcher};

use crate::support::{maps, rng::Rng};
use crate::timing::{each, milliseconds, print_row, race, times};

const SIDE: usize = 100;
const STRIDE: usize = SIDE + 2;
/// A wall is a door that no key opens.
const WALL: u8 = 0x80;

struct Puzzle {
    board: Board,
    locks: Locks,
    kinds: usize,
    /// The key and the door of each cell of a padded array, as sets of kinds.
    items: Vec<(u8, u8)>,
    exit: Pos,
}

fn cell(pos: Pos) -> usize {
    (pos.y + 1) * STRIDE + pos.x + 1
}

impl Puzzle {
    fn new(
        board: Board,
        kinds: usize,
        exit: Pos,
        keys: &[(Pos, usize)],
        doors: &[(Pos, usize)],
    ) -> Puzzle {
        let is_open =
            |cell: usize| board.is_passable(Pos::new(cell % STRIDE, cell / STRIDE).offset(-1, -1));
        let (mut items, mut locks) = (
            Vec::from_iter(
                (0..STRIDE * STRIDE).map(|cell| (0, if is_open(cell) { 0 } else { WALL })),
            ),
            Locks::new(),
        );
        for &(pos, kind) in keys {
            locks.add_key(pos, kind as u32);
            items[cell(pos)].0 |= 1 << kind;
        }
        for &(pos, kind) in doors {
            locks.add_door(pos, kind as u32);
            items[cell(pos)].1 |= 1 << kind;
        }
        Puzzle {
            board,
            locks,
            kinds,
            items,
            exit,
        }
    }

    /// A breadth-first search from (0, 0), with a dense array for every set of keys.
    fn by_hand(&self) -> Option<usize> {
        let (start, mut is_seen) = (
            cell(Pos::new(0, 0)),
            vec![false; self.items.len() << self.kinds],
        );
        let mut queue = VecDeque::from([(start, self.items[start].0, 0)]);
        while let Some((at, held, steps)) = queue.pop_front() {
            if at == cell(self.exit) {
                return Some(steps);
            }
            for next in [at + 1, at + STRIDE, at - 1, at - STRIDE] {
                let (key, door) = self.items[next];
                if door & !held == 0
                    && !std::mem::replace(
                        &mut is_seen[usize::from(held | key) * self.items.len() + next],
                        true,
                    )
                {
                    queue.push_back((next, held | key, steps + 1));
                }
            }
        }
        None
    }
}

/// Prints rows of the table of errands.
pub fn print_rows() {
    let mut rng = Rng(11);
    let doors =
        Vec::from_iter((0..2500).map(|door| (Pos::new(door % 50 * 2 + 1, door / 50 * 2 + 1), 0)));
    let hall = Puzzle::new(
        Board::from_fn(SIDE, SIDE, |_| true),
        1,
        Pos::new(99, 99),
        &[(Pos::new(1, 0), 0)],
        &doors,
    );
    let mut contest = |items: usize| {
        let board = maps::scattered(SIDE, SIDE, 15, &mut rng);
        let [keys, doors] = [(); 2]
            .map(|()| Vec::from_iter((0..items).map(|item| (rng.open_pos(&board), item % 4))));
        Puzzle::new(board, 4, Pos::new(99, 99), &keys, &doors)
    };
    let mut solvable = |items| {
        Vec::from_iter(
            std::iter::repeat_with(|| contest(items))
                .filter(|puzzle| {
                    puzzle.board.is_passable(Pos::new(0, 0)) && puzzle.by_hand().is_some()
                })
                .take(8),
        )
    };
    let shapes = [
        ("2,500 doors of one kind", vec![hall]),
        ("4 kinds, 400 keys and 400 doors", solvable(400)),
        ("4 kinds, 20 keys and 20 doors", solvable(20)),
    ];
    for (name, puzzles) in shapes {
        let (puzzles, mut searcher) = (Vec::from_iter(&puzzles), Searcher::new());
        let [plain, ours] = race([&mut || each(&puzzles, Puzzle::by_hand), &mut || {
            each(&puzzles, |puzzle| {
                Some(
                    searcher
                        .unlock(
                            &puzzle.board,
                            Moves::Four,
                            &puzzle.locks,
                            Pos::new(0, 0),
                            &[puzzle.exit],
                        )
                        .ok()?
                        .steps(),
                )
            })
        }]);
        let cells = [
            milliseconds(ours / puzzles.len() as f64),
            "a search with dense arrays".into(),
            times(plain / ours) + " as fast",
        ];
        print_row(&format!("`unlock`, 100², {name}"), cells);
    }
}

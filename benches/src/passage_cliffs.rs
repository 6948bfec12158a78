//! Boards on which passages could cost far more than their number warrants.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwalk::{Board, Direction, Moves, Pos, Regions, Rules, Searcher, Wrap};

use crate::peer::fixed;
use crate::support::rng::Rng;
use crate::timing::{print_head, print_row, race, timed, times};

const SIDE: usize = 1000;

pub fn print() {
    print_few_passages();
    print_head(&[
        "Speed-up of a path over a binary heap",
        "four-way",
        "octile",
    ]);
    let rng = &mut Rng(29);
    let mut snake = Board::from_costs(632, 632, |_| Some(1 + rng.below(200) as u32));
    for (x, y) in (0..631).flat_map(|y| (0..632).map(move |x| (x, y))) {
        snake.set_wall_between(Pos::new(x, y), Pos::new(x, y + 1), x != [631, 0][y % 2]);
    }
    compare(
        "A snake of thin walls, costs of 1 to 200",
        &snake,
        Pos::new(0, 631),
    );
    let mut tube = Board::from_costs(3, 133_141, |_| Some(1 + rng.below(9) as u32));
    tube.set_wrap(Wrap::Both);
    compare("3×133,141 with both seams", &tube, Pos::new(1, 66_000));
}

fn print_few_passages() {
    print_head(&["With passages", "time, over the same without"]);
    let plain = Board::from_costs(SIDE, SIDE, |pos| Some(1 + (pos.x + pos.y) as u32 % 3));
    let (mut board, mut rng) = (plain.clone(), Rng(29));
    for _ in 0..12 {
        let [wall, ledge, from, to] =
            [(); 4].map(|()| Pos::new(9 + rng.below(980), rng.below(980)));
        board.set_wall_between(wall, wall.step(Direction::South), true);
        board.set_step(ledge, ledge.step(Direction::East), false);
        board.set_link(from, to, Some(5000));
    }
    // Each job gets a new copy of its board, on which no table has been built yet.
    let row = |name: &str, boards: [&Board; 2], job: &dyn Fn(&Board) -> (f64, u64)| {
        let [with, without] = race([&mut || job(&boards[0].clone()), &mut || {
            job(&boards[1].clone())
        }]);
        print_row(name, [times(with / without)]);
    };
    let corner = Pos::new(0, 0);
    row(
        "36 on 1000²: the first eight-way `path`",
        [&board, &plain],
        &|board| {
            timed(|| {
                fixed(
                    Searcher::new()
                        .path(board, Moves::Eight, corner, Pos::new(2, 2))
                        .unwrap()
                        .cost(),
                )
            })
        },
    );
    row("`Regions::new`", [&board, &plain], &|board| {
        timed(|| Regions::new(board, Moves::Eight).size(0) as u64)
    });
    row("`for_unit(3, 3)`", [&board, &plain], &|board| {
        timed(|| board.for_unit(3, 3).width() as u64)
    });
    row(
        "A new octile flow field, and its first step",
        [&board, &plain],
        &|board| {
            let rules = Rules::new(Moves::Eight).octile();
            timed(|| {
                let flow = Searcher::new().flow_field(board, rules, &[corner]);
                flow.next_step(Pos::new(0, 1)).unwrap().y as u64
            })
        },
    );

    let open = Board::from_costs(SIDE, SIDE, |pos| Some(1 + u32::from(pos == corner)));
    let mut linked = open.clone();
    (0..SIDE).for_each(|y| linked.set_link(Pos::new(0, y), Pos::new(3, y), Some(5)));
    row(
        "1,000 links that are no short cuts: a `path`",
        [&linked, &open],
        &|board| {
            let mut searcher = Searcher::new();
            let mut ask = || {
                fixed(
                    searcher
                        .path(board, Moves::Four, Pos::new(300, 500), Pos::new(700, 500))
                        .unwrap()
                        .cost(),
                )
            };
            ask();
            timed(ask)
        },
    );

    let cells =
        Vec::from_iter((SIDE..SIDE + 100_000).map(|cell| Pos::new(cell % SIDE, cell / SIDE)));
    let remove_links = |end_of: fn(Pos) -> Pos| {
        let mut board = open.clone();
        cells
            .iter()
            .for_each(|&from| board.set_link(from, end_of(from), Some(1)));
        timed(|| {
            cells
                .iter()
                .for_each(|&from| board.set_link(from, end_of(from), None));
            board.links().count()
        })
    };
    let [to_one, apart] = race([&mut || remove_links(|_| Pos::new(0, 0)), &mut || {
        remove_links(|from| from.offset(0, 500))
    }]);
    print_row(
        "Removing 100,000 links to one cell, over links to as many",
        [times(to_one / apart)],
    );
}

/// Races from (0, 0) to a `goal`.
fn compare(name: &str, board: &Board, goal: Pos) {
    let ratios = [Rules::new(Moves::Four), Rules::new(Moves::Eight).octile()]
        .into_iter()
        .zip([Moves::Four, Moves::Eight]);
    let ratios = ratios.map(|(rules, moves)| {
        let (mut textbook, mut searcher) = (Textbook::new(board, moves), Searcher::new());
        let [theirs, ours] = race([
            &mut || timed(|| textbook.distance(goal.y * board.width() + goal.x) as f64 as u64),
            &mut || {
                timed(|| {
                    fixed(
                        searcher
                            .distance(board, rules, Pos::new(0, 0), goal)
                            .unwrap(),
                    )
                })
            },
        ]);
        times(theirs / ours)
    });
    print_row(name, ratios);
}

/// Dijkstra's algorithm with a binary heap, and every cell's moves worked out beforehand. On these
/// boards an estimate would only slow it down.
struct Textbook {
    /// The moves of cell `n` are from `starts[n]` to `starts[n + 1]`, each as its end and its cost.
    starts: Vec<usize>,
    moves: Vec<(usize, u64)>,
    totals: Vec<u64>,
}

impl Textbook {
    fn new(board: &Board, kind: Moves) -> Textbook {
        let width = board.width();
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for pos in (0..width * board.height()).map(|cell| Pos::new(cell % width, cell / width)) {
            moves.extend(board.neighbours(pos, kind).map(|next| {
                let is_diagonal = next.x != pos.x && next.y != pos.y;
                let length = if is_diagonal { 6_074_001_000 } else { 1 << 32 };
                (
                    next.y * width + next.x,
                    u64::from(board.cost(next).unwrap()) * length,
                )
            }));
            starts.push(moves.len());
        }
        Textbook {
            totals: vec![0; starts.len()],
            starts,
            moves,
        }
    }

    /// The total from cell 0, with 32 fraction bits.
    fn distance(&mut self, goal: usize) -> u64 {
        self.totals.fill(u64::MAX);
        self.totals[0] = 0;
        let mut heap = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((total, cell))) = heap.pop().filter(|entry| entry.0.1 != goal) {
            if total > self.totals[cell] {
                continue;
            }
            for &(next, cost) in &self.moves[self.starts[cell]..self.starts[cell + 1]] {
                if total + cost < self.totals[next] {
                    self.totals[next] = total + cost;
                    heap.push(Reverse((total + cost, next)));
                }
            }
        }
        self.totals[goal]
    }
}

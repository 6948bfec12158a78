//! Work that should be quick: small maps, short queries on a large one, and sealed goals.

use gridwalk::{Board, Moves, Pos, Rules, Searcher, bfs_distance};

use crate::support::{maps, rng::Rng};
use crate::textbook::Textbook;
use crate::timing::{each, print_head, print_row, race, times};

const OCTILE: Rules = Rules::new(Moves::Eight).octile();

/// One-call `bfs_distance` against the textbook search.
pub fn print_small_maps() {
    print_head(&["Over the textbook", "10²", "20²", "50²", "140²"]);
    for (name, make) in maps::SHAPES {
        print_row(
            name,
            [10, 20, 50, 140].map(|side| {
                // Many maps and pairs, so that the processor cannot learn them by heart.
                let mut rng = Rng(2);
                let boards: Vec<_> = (0..20).map(|_| make(side, &mut rng)).collect();
                let textbooks: Vec<_> = boards.iter().map(Textbook::new).collect();
                let query = |i: usize| {
                    (
                        i % 20,
                        rng.open_pos(&boards[i % 20]),
                        rng.open_pos(&boards[i % 20]),
                    )
                };
                let queries: Vec<_> = (0..100_000 / side).map(query).collect();
                let [textbook, ours] = race([
                    &mut || {
                        each(&queries, |(map, from, to)| {
                            textbooks[map].distance(from, to)
                        })
                    },
                    &mut || {
                        each(&queries, |(map, from, to)| {
                            bfs_distance(&boards[map], from, to)
                        })
                    },
                ]);
                times(textbook / ours)
            }),
        );
    }
}

/// The same short queries in the middle of a 64×64 map and of a 4096×4096 one.
pub fn print_locality() {
    print_head(&["Time on 4096² over 64²", "10-step path", "range of 5"]);
    let tolls = Rules::new(Moves::Four).costs(|_, _| Some(1)).min_cost(1);
    let boards = [64, 4096].map(|side| Board::from_fn(side, side, |_| true));
    print_row("four-way", locality(&boards, Rules::new(Moves::Four), 4));
    print_row("eight-way", locality(&boards, Rules::new(Moves::Eight), 10));
    print_row("octile", locality(&boards, OCTILE, 10));
    print_row("costs", locality(&boards, tolls, 4));
}

fn locality(
    boards: &[Board; 2],
    rules: Rules<impl Fn(Pos, Pos) -> Option<u32> + Copy>,
    across: usize,
) -> [String; 2] {
    let path = |searcher: &mut Searcher, board: &Board, from: Pos| {
        let path = searcher
            .path(board, rules, from, Pos::new(from.x + across, from.y + 6))
            .unwrap();
        assert_eq!(path.steps(), 10);
        path.positions()
            .iter()
            .filter(|&&pos| board.is_passable(pos))
            .count()
    };
    let range = |searcher: &mut Searcher, board: &Board, from: Pos| {
        let range = searcher.field_from(board, rules.limit(5), &[from]);
        range
            .iter()
            .map(|(pos, cost)| pos.x.abs_diff(from.x) + cost.round() as usize)
            .sum()
    };
    [
        &path as &dyn Fn(&mut Searcher, &Board, Pos) -> usize,
        &range,
    ]
    .map(|query| {
        let [mut small, mut large] = boards.each_ref().map(|board| {
            let (mut searcher, middle) = (Searcher::new(), board.width() / 2);
            let starts: Vec<_> = (0..256)
                .map(|i| Pos::new(middle - i % 16, middle - i / 16))
                .collect();
            move || each(&starts, |from| query(&mut searcher, board, from))
        });
        let [small, large] = race([&mut small, &mut large]);
        times(large / small)
    })
}

/// A goal walled into a corner, against one whole four-way field of the same map.
pub fn print_sealed_goal() {
    print_head(&[
        "Share of a flood, 10×10 pocket",
        "bfs_distance",
        "four-way",
        "octile",
    ]);
    for side in [512, 2048] {
        let board = Board::from_fn(side, side, |pos| pos.x.max(pos.y) != 10);
        let (pairs, mut searcher) = (
            [(Pos::new(side - 1, side / 2), Pos::new(4, 5)); 16],
            Searcher::new(),
        );
        let outside = side * side - 11 * 11;
        let (mut second, mut third) = (Searcher::new(), Searcher::new());
        let [flood, ours @ ..] = race([
            &mut || {
                each(&pairs, |(from, _)| {
                    searcher
                        .field_from(&board, Moves::Four, &[from])
                        .iter()
                        .len()
                        == outside
                })
            },
            &mut || {
                each(&pairs, |(from, to)| {
                    bfs_distance(&board, from, to).is_none()
                })
            },
            &mut || {
                each(&pairs, |(from, to)| {
                    second.distance(&board, Moves::Four, from, to).is_err()
                })
            },
            &mut || {
                each(&pairs, |(from, to)| {
                    third.distance(&board, OCTILE, from, to).is_err()
                })
            },
        ]);
        print_row(
            &format!("{side}²"),
            ours.map(|time| format!("{:.2}%", 100.0 * time / flood)),
        );
    }
}

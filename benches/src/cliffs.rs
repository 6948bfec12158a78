//! Inputs on which a search or an edit could take far longer than it should.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwalk::{Board, Moves, Pos, Rules, Searcher};

use crate::peer::fixed;
use crate::support::{maps, rng::Rng};
use crate::timing::{each, milliseconds, print_head, print_row, race, timed, times};

const FOUR: Rules = Rules::new(Moves::Four);
const OCTILE: Rules = Rules::new(Moves::EightSqueeze).octile();

pub fn print() {
    print_roads();
    print_spread_costs();
    print_comb();
}

/// Lays roads on a prepared board. Each shortens the way from most landmarks to most cells.
fn print_roads() {
    const SIDE: usize = 632;
    print_head(&[
        "Edits of a prepared 632²",
        "`prepare`",
        "all the edits",
        "ratio",
    ]);
    for (name, rules) in [("four-way", FOUR), ("octile", OCTILE)] {
        for rows in [1, 20] {
            let corner = Pos::new(0, 0);
            let mut board = Board::from_costs(SIDE, SIDE, |pos| Some(3 + u32::from(pos == corner)));
            let [prepare] = race([&mut || timed(|| board.prepare(rules))]);
            let road = |row: usize| (0..SIDE).map(move |x| Pos::new(x, 316 + 15 * row));
            let cells = Vec::from_iter((0..rows).flat_map(road));
            let [edits] = race([&mut || {
                let mut board = board.clone();
                let (seconds, _) = each(&cells, |pos| board.set_cost(pos, Some(1)));
                let along = Searcher::new().distance(&board, rules, cells[0], cells[SIDE - 1]);
                assert_eq!(along, Ok((SIDE as u32 - 1).into()));
                (seconds, ())
            }]);
            let figures = [
                milliseconds(prepare),
                milliseconds(edits),
                times(edits / prepare),
            ];
            print_row(&format!("{name}, {} cells of road", cells.len()), figures);
        }
    }
}

const SIDE: usize = 512;
const STRIDE: usize = SIDE + 2;

fn print_spread_costs() {
    type Draw = fn(&mut Rng) -> usize;
    let spreads: [(&str, Draw); 5] = [
        ("1 to 1,000", |rng| 1 + rng.below(1000)),
        ("1 to 1,000,000", |rng| 1 + rng.below(1_000_000)),
        ("100,000 to 200,000", |rng| 100_000 + rng.below(100_001)),
        ("powers of 2, up to a million", |rng| 1 << rng.below(21)),
        ("1, but a fifth cost a million", |rng| {
            [1, 1, 1, 1, 1_000_000][rng.below(5)]
        }),
    ];
    print_head(&[
        "Over a binary heap, 512²",
        "four-way path",
        "field",
        "octile path",
        "field",
        "closure path",
        "field",
    ]);
    for (name, draw) in spreads {
        let mut rng = Rng(13);
        let mut costs = vec![0; STRIDE * STRIDE];
        let board = Board::from_costs(SIDE, SIDE, |pos| {
            costs[cell(pos)] = draw(&mut rng) as u32;
            Some(costs[cell(pos)])
        });
        let pairs = Vec::from_iter((0..8).map(|_| (rng.pos(&board), rng.pos(&board))));
        let cheapest = costs
            .iter()
            .copied()
            .filter(|&cost| cost > 0)
            .min()
            .unwrap();
        let textbook = Textbook {
            costs: &costs,
            cheapest,
        };
        let open = Board::from_fn(SIDE, SIDE, |_| true);
        let by_closure = FOUR.costs(|_, to| Some(costs[cell(to)])).min_cost(cheapest);
        let figures = [
            textbook.race::<4>(&board, FOUR, &pairs),
            textbook.race::<8>(&board, OCTILE, &pairs),
            textbook.race::<4>(&open, by_closure, &pairs),
        ];
        print_row(name, figures.into_iter().flatten().map(times));
    }
}

/// A total, rounded as ours are when they are read as an `f64`.
fn rounded(total: u64) -> u64 {
    total as f64 as u64
}

fn cell(pos: Pos) -> usize {
    (pos.y + 1) * STRIDE + pos.x + 1
}

/// A* and Dijkstra's algorithm, with a binary heap and a padded array in which a wall costs 0.
struct Textbook<'a> {
    costs: &'a [u32],
    cheapest: u32,
}

impl Textbook<'_> {
    const STRAIGHT: u64 = 1 << 32;
    const DIAGONAL: u64 = 6_074_001_000;

    /// Our speed-up on paths, and on a field.
    fn race<const MOVES: usize>(
        &self,
        board: &Board,
        rules: Rules<impl Fn(Pos, Pos) -> Option<u32> + Copy>,
        pairs: &[(Pos, Pos)],
    ) -> [f64; 2] {
        let mut searcher = Searcher::new();
        let [their_paths, our_paths] = race([
            &mut || {
                each(pairs, |(from, to)| {
                    rounded(self.search::<MOVES>(from, Some(to))[cell(to)])
                })
            },
            &mut || {
                each(pairs, |(from, to)| {
                    fixed(searcher.path(board, rules, from, to).unwrap().cost())
                })
            },
        ]);
        let source = pairs[0].0;
        let [their_field, our_field] = race([
            &mut || {
                let (seconds, totals) = timed(|| self.search::<MOVES>(source, None));
                (
                    seconds,
                    Vec::from_iter(pairs.iter().map(|pair| rounded(totals[cell(pair.1)]))),
                )
            },
            &mut || {
                let (seconds, field) = timed(|| searcher.field_from(board, rules, &[source]));
                (
                    seconds,
                    Vec::from_iter(pairs.iter().map(|pair| fixed(field.get(pair.1).unwrap()))),
                )
            },
        ]);
        [their_paths / our_paths, their_field / our_field]
    }

    /// The total of each cell, with 32 fraction bits.
    fn search<const MOVES: usize>(&self, from: Pos, goal: Option<Pos>) -> Vec<u64> {
        let stride = STRIDE as isize;
        let offsets = [
            1,
            stride,
            -1,
            -stride,
            stride + 1,
            stride - 1,
            -stride - 1,
            1 - stride,
        ];
        let goal = goal.map(cell);
        let estimate = |at: usize| {
            let Some(goal) = goal else { return 0 };
            let dx = (at % STRIDE).abs_diff(goal % STRIDE) as u64;
            let dy = (at / STRIDE).abs_diff(goal / STRIDE) as u64;
            let diagonals = if MOVES == 8 { dx.min(dy) } else { 0 };
            let length = (dx + dy - 2 * diagonals) * Self::STRAIGHT + diagonals * Self::DIAGONAL;
            length * u64::from(self.cheapest)
        };
        let mut totals = vec![u64::MAX; self.costs.len()];
        totals[cell(from)] = 0;
        let mut heap = BinaryHeap::from([Reverse((estimate(cell(from)), cell(from)))]);
        while let Some(Reverse((key, at))) = heap.pop() {
            if Some(at) == goal {
                break;
            }
            if key > totals[at] + estimate(at) {
                continue;
            }
            for (index, offset) in offsets.into_iter().enumerate().take(MOVES) {
                let next = at.wrapping_add_signed(offset);
                let length = if index < 4 {
                    Self::STRAIGHT
                } else {
                    Self::DIAGONAL
                };
                let total = totals[at] + u64::from(self.costs[next]) * length;
                if self.costs[next] > 0 && total < totals[next] {
                    totals[next] = total;
                    heap.push(Reverse((total + estimate(next), next)));
                }
            }
        }
        totals
    }
}

/// From the top row, a search runs down every tooth that it passes. From a tooth's end, it runs
/// straight to the top row and along it.
fn print_comb() {
    const SIDE: usize = 16_384;
    let comb = maps::comb(SIDE);
    let corner = Pos::new(0, 0);
    let tooth = Pos::new(SIDE - 2, SIDE - 1);
    let mut searcher = Searcher::new();
    print_head(&["A warm `Searcher` on the 16384² comb", "time"]);
    for (name, from, to) in [
        ("from the top", corner, tooth),
        ("to the top", tooth, corner),
    ] {
        let [seconds] = race([&mut || {
            timed(|| {
                let steps = searcher.distance(&comb, Moves::Four, from, to).unwrap();
                assert_eq!(steps, from.manhattan(to) as u32);
            })
        }]);
        print_row(name, [milliseconds(seconds)]);
    }
}

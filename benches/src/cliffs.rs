//! Inputs on which a search could take far longer than a textbook's with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwalk::{Board, Moves, Pos, Rules, Searcher};

use crate::peer::fixed;
use crate::support::{maps, rng::Rng};
use crate::timing::{each, print_head, print_row, race, times};

const FOUR: Rules = Rules::new(Moves::Four);
const OCTILE: Rules = Rules::new(Moves::EightSqueeze).octile();
const HEXAGONS: Rules = Rules::new(Moves::HexRows);

type Draw = fn(&mut Rng) -> usize;

pub fn print() {
    print_head(&[
        "Speed-up of a path over a binary heap",
        "four-way",
        "octile",
        "hexagons",
        "closure",
    ]);
    let rng = &mut Rng(13);
    let spreads: [(&str, Draw); 4] = [
        ("1 to 1,000", |rng| 1 + rng.below(1000)),
        ("100,000 to 200,000", |rng| 100_000 + rng.below(100_001)),
        ("powers of 2, up to a million", |rng| 1 << rng.below(21)),
        ("1, but a fifth cost a million", |rng| {
            rng.pick(&[1, 1, 1, 1, 1_000_000])
        }),
    ];
    for (name, draw) in spreads {
        let board = Board::from_costs(512, 512, |_| Some(draw(rng) as u32));
        let pairs = [(); 8].map(|()| (rng.pos(&board), rng.pos(&board)));
        compare(&format!("Costs of {name}"), &board, &pairs, false);
    }

    let is_snake = |Pos { x, y }| y % 2 == 0 || x == [255, 0][y / 2 % 2];
    let corridors: [(&str, Draw); 2] = [
        ("100, with roads of 1", |rng| rng.pick(&[1, 100, 100, 100])),
        ("1 to 250", |rng| 1 + rng.below(250)),
    ];
    for (name, draw) in corridors {
        let board = Board::from_costs(256, 256, |pos| is_snake(pos).then(|| draw(rng) as u32));
        compare(
            &format!("A corridor that costs {name}"),
            &board,
            &[(Pos::new(0, 0), Pos::new(0, 254))],
            false,
        );
    }

    let far = [
        (Pos::new(1, 1), Pos::new(500, 310)),
        (Pos::new(490, 10), Pos::new(130, 460)),
    ];
    compare(
        "A far goal on open ground",
        &Board::from_fn(512, 512, |_| true),
        &far,
        false,
    );
    let pillars = Board::from_fn(512, 512, |pos| pos.x % 3 + pos.y % 3 > 0);
    compare("The same among pillars", &pillars, &far, false);
    compare(
        "A comb, from the top",
        &maps::comb(512),
        &[(Pos::new(0, 0), Pos::new(510, 511))],
        false,
    );

    for (side, is_prepared) in [(64, false), (1024, true)] {
        let middle = Pos::new(side / 2, side / 2);
        let is_ring = |pos: Pos| pos.x.abs_diff(middle.x).max(pos.y.abs_diff(middle.y)) == 5;
        let board = Board::from_costs(side, side, |pos| {
            (!is_ring(pos)).then_some(1 + (7 * pos.x + 13 * pos.y) as u32 % 9)
        });
        let name = format!(
            "A walled-in start, {side}²{}",
            if is_prepared { ", prepared" } else { "" }
        );
        compare(&name, &board, &[(middle, Pos::new(0, 0))], is_prepared);
    }
}

fn compare(name: &str, board: &Board, pairs: &[(Pos, Pos)], is_prepared: bool) {
    let mut textbook = Textbook::new(board);
    let (costs, stride) = (textbook.costs.clone(), textbook.stride);
    let walls = Board::from_fn(board.width(), board.height(), |pos| board.is_passable(pos));
    let toll = |_, to: Pos| Some(costs[(to.y + 1) * stride + to.x + 1]);
    let closure = FOUR.costs(toll).min_cost(textbook.cheapest);
    let ratios = [
        textbook.race::<4>(board, FOUR, pairs, is_prepared),
        textbook.race::<8>(board, OCTILE, pairs, is_prepared),
        textbook.race::<6>(board, HEXAGONS, pairs, is_prepared),
        textbook.race::<4>(&walls, closure, pairs, is_prepared),
    ];
    print_row(name, ratios.map(times));
}

/// A* with a binary heap, a padded array in which a wall costs 0, and memory that it keeps. Of
/// equally good cells it takes the one nearest to the goal.
struct Textbook {
    costs: Vec<u32>,
    stride: usize,
    cheapest: u32,
    totals: Vec<u64>,
    reached: Vec<usize>,
    heap: BinaryHeap<(Reverse<u64>, u64, usize)>,
}

impl Textbook {
    const STRAIGHT: u64 = 1 << 32;
    const DIAGONAL: u64 = 6_074_001_000;

    fn new(board: &Board) -> Textbook {
        let stride = board.width() + 2;
        let cost = |cell| board.cost(Pos::new(cell % stride, cell / stride).offset(-1, -1));
        let cells = 0..stride * (board.height() + 2);
        Textbook {
            costs: cells.clone().map(|cell| cost(cell).unwrap_or(0)).collect(),
            stride,
            cheapest: cells.clone().filter_map(cost).min().unwrap(),
            totals: vec![u64::MAX; cells.len()],
            reached: Vec::new(),
            heap: BinaryHeap::new(),
        }
    }

    fn race<const MOVES: usize>(
        &mut self,
        board: &Board,
        rules: Rules<impl Fn(Pos, Pos) -> Option<u32> + Copy>,
        pairs: &[(Pos, Pos)],
        is_prepared: bool,
    ) -> f64 {
        let (mut board, mut searcher) = (board.clone(), Searcher::new());
        if is_prepared {
            board.prepare(rules);
        }
        // A total is rounded as ours are when they are read as an `f64`.
        let [theirs, ours] = race([
            &mut || {
                each(pairs, |(from, to)| {
                    Some(self.search::<MOVES>(from, to)? as f64 as u64)
                })
            },
            &mut || {
                each(pairs, |(from, to)| {
                    Some(fixed(searcher.distance(&board, rules, from, to).ok()?))
                })
            },
        ]);
        theirs / ours
    }

    /// The total, with 32 fraction bits. Six moves are those of `HexRows`.
    fn search<const MOVES: usize>(&mut self, from: Pos, to: Pos) -> Option<u64> {
        let Textbook {
            stride, cheapest, ..
        } = *self;
        let [start, goal] = [from, to].map(|pos| (pos.y + 1) * stride + pos.x + 1);
        let estimate = |at: usize| {
            let (x, y) = (at % stride - 1, at / stride - 1);
            let (dx, dy) = (x.abs_diff(to.x) as u64, y.abs_diff(to.y) as u64);
            let halves = (2 * x + y % 2).abs_diff(2 * to.x + to.y % 2) as u64;
            let length = match MOVES {
                4 => (dx + dy) * Self::STRAIGHT,
                6 => (dy + halves.saturating_sub(dy) / 2) * Self::STRAIGHT,
                _ => dx.abs_diff(dy) * Self::STRAIGHT + dx.min(dy) * Self::DIAGONAL,
            };
            length * u64::from(cheapest)
        };
        self.reached
            .drain(..)
            .for_each(|cell| self.totals[cell] = u64::MAX);
        self.heap.clear();
        self.totals[start] = 0;
        self.reached.push(start);
        self.heap.push((Reverse(estimate(start)), 0, start));
        while let Some((_, so_far, at)) = self.heap.pop() {
            if at == goal {
                return Some(so_far);
            }
            if so_far > self.totals[at] {
                continue;
            }
            let row = stride as isize;
            let side = if MOVES == 6 && at / stride % 2 == 1 {
                -1
            } else {
                1
            };
            let offsets = [1, row, -1, -row, side + row, side - row, row - 1, -row - 1];
            for (index, offset) in offsets.into_iter().enumerate().take(MOVES) {
                let next = at.wrapping_add_signed(offset);
                let length = if MOVES == 8 && index >= 4 {
                    Self::DIAGONAL
                } else {
                    Self::STRAIGHT
                };
                let total = so_far + u64::from(self.costs[next]) * length;
                if self.costs[next] > 0 && total < self.totals[next] {
                    self.totals[next] = total;
                    self.reached.push(next);
                    self.heap
                        .push((Reverse(total + estimate(next)), total, next));
                }
            }
        }
        None
    }
}

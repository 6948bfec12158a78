//! Seeded random maps, rules and positions.

use gridwalk::{Board, Pos, Searcher};

use super::maps;
use super::reference::Spec;
use super::rng::Rng;
use super::world::{Kinds, World};

/// The costs that a board's cells draw from. An empty one stands for a board without costs.
const TERRAINS: [&[u32]; 15] = [
    &[],
    &[],
    &[],
    &[],
    &[],
    &[3],
    &[1 << 27],
    &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 7],
    &[100_000, 100_001, 130_000, 170_003, 200_000],
    &[1, 1, 1, 1, 2, 5],
    &[1, 2, 3, 4, 5, 6, 7, 8, 9],
    &[4, 5, 6, 9],
    &[0, 0, 1, 2],
    &[1, 254, 255, 256, 70_000],
    &[1, 2, 1 << 29, 3_000_000_000, u32::MAX],
];

/// How many of the `all` cases of a random test to run. That is a quarter of them, unless
/// `GRIDWALK_QUARTERS` asks for more.
pub fn cases(all: usize) -> usize {
    let quarters = std::env::var("GRIDWALK_QUARTERS").map_or(1, |number| number.parse().unwrap());
    all * quarters / 4
}

/// Runs `check` on random maps and rules, half of them with passages, with one searcher throughout and edits between queries.
pub fn trials(
    seed: u64,
    count: usize,
    sides: &[usize],
    check: impl FnMut(&mut Searcher, &World, Spec, &mut Rng),
) {
    trials_of_shape(seed, count, sides, sides, check);
}

/// As [`trials`], with widths and heights drawn from lists of their own.
pub fn trials_of_shape(
    seed: u64,
    count: usize,
    widths: &[usize],
    heights: &[usize],
    mut check: impl FnMut(&mut Searcher, &World, Spec, &mut Rng),
) {
    let searcher = &mut Searcher::new();
    let mut rng = Rng(seed);
    for _ in 0..cases(count) / 8 {
        let (width, height, costs) = (rng.pick(widths), rng.pick(heights), rng.pick(&TERRAINS));
        let mut board = match rng.pick(&[Some(0), Some(3), Some(15), Some(25), Some(40), None]) {
            Some(wall_percent) => maps::scattered(width, height, wall_percent, &mut rng),
            None => maps::maze(width, height, &mut rng),
        };
        if !costs.is_empty() {
            board = Board::from_costs(width, height, |pos| {
                board.is_passable(pos).then(|| rng.pick(costs))
            });
        }
        let mut world = World::from(board);
        let kinds = if rng.percent(50) {
            Kinds::random(&mut rng)
        } else {
            Kinds::default()
        };
        world.scatter(kinds, &mut rng);
        let prepared_for = rng.percent(40).then(|| Spec::random(&mut rng));
        if let Some(spec) = prepared_for {
            world.board.prepare(spec.rules_without_costs());
        }
        let mut terrain = !costs.is_empty();
        for _ in 0..8 {
            let spec = Spec::random(&mut rng);
            let Spec { moves, octile, .. } =
                prepared_for.filter(|_| rng.percent(80)).unwrap_or(spec);
            check(
                searcher,
                &world,
                Spec {
                    moves,
                    octile,
                    terrain,
                    ..spec
                },
                &mut rng,
            );
            for _ in 0..3 {
                let pos = rng.pos(&world);
                world.board.set(pos, rng.percent(60));
                world.edit_passages(kinds, &mut rng);
            }
            if rng.percent(if costs.is_empty() { 3 } else { 80 }) {
                let cost = if costs.is_empty() || rng.percent(10) {
                    rng.below(3) as u32
                } else {
                    rng.pick(costs)
                };
                let pos = rng.pos(&world);
                world.board.set_cost(pos, Some(cost));
                terrain = true;
            }
        }
    }
}

/// Mostly an open cell, sometimes a wall, and now and then off the map.
pub fn any_pos(board: &Board, rng: &mut Rng) -> Pos {
    let (first, second) = (rng.pos(board), rng.pos(board));
    match rng.below(50) {
        0 => Pos::new(board.width(), first.y),
        1 => Pos::new(first.x, usize::MAX),
        2 => Pos::new(usize::MAX, board.height() + 3),
        3 => Pos::new(first.x, board.height() + 2),
        _ if board.is_passable(first) => first,
        _ => second,
    }
}

pub fn some_positions(board: &Board, most: usize, rng: &mut Rng) -> Vec<Pos> {
    (0..rng.below(most + 1))
        .map(|_| any_pos(board, rng))
        .collect()
}

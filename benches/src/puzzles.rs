//! `explore` against the peer, both given the same closure, and `explore_totals` against a
//! hand-written Dijkstra.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use gridwalk::Direction::{East, South};
use gridwalk::{Board, Direction, Pos, explore, explore_totals};
use pathfinding::prelude::{bfs, dijkstra};

use crate::heap;
use crate::peer::{self, DOWN, Node};
use crate::support::{maps, rng::Rng};
use crate::timing::{milliseconds, print_head, print_row, race, timed, times};

pub fn print() {
    print_head(&["Puzzle", "time", "speed-up", "memory, of the peer's"]);
    let mut rng = Rng(6);

    let (open, digits) = (
        Board::from_fn(141, 141, |_| true),
        maps::noise(141, 141, &mut rng),
    );
    let (open, digits) = (&open, &digits);
    let runs = |pos: Pos, facing: Direction| {
        // Only the axis matters, so the state is east or south.
        let turned = if facing == East { South } else { East };
        [turned, turned.opposite()]
            .into_iter()
            .flat_map(move |along| {
                let cells = (1..=10).scan((pos, 0), move |(at, cost), length| {
                    *at = at.step(along);
                    *cost += u32::from(*open.contains(*at).then(|| &digits[at.y * 141 + at.x])?);
                    Some((length, (*at, turned, *cost)))
                });
                cells.filter(|run| run.0 >= 4).map(|run| run.1)
            })
    };
    measure(
        "141² digits, 4 to 10 cells between turns",
        open,
        East,
        runs,
        |pos, _| pos == Pos::new(140, 140),
    );

    let mut maze = maps::maze(141, 141, &mut rng);
    (0..1000).for_each(|_| maze.set(rng.pos(&maze), true));
    let turns = |pos: Pos, facing: Direction| {
        [
            (pos.step(facing), facing, 1),
            (pos, facing.turn_left(), 1000),
            (pos, facing.turn_right(), 1000),
        ]
    };
    measure(
        "141² maze with loops, a turn costs 1,000",
        &maze,
        East,
        turns,
        |pos, _| pos == Pos::new(140, 140),
    );

    let (open, rubble) = (
        Board::from_fn(200, 200, |_| true),
        maps::scattered(200, 200, 35, &mut rng),
    );
    let rubble = &rubble;
    let break_through = |pos: Pos, broken: u8| {
        let step = move |to: Direction| {
            (
                pos.step(to),
                broken + u8::from(!rubble.is_passable(pos.step(to))),
                1,
            )
        };
        Direction::FOUR
            .map(step)
            .into_iter()
            .filter(|step| step.1 <= 10)
    };
    measure(
        "200², 35% walls, 10 may be broken",
        &open,
        0,
        break_through,
        |pos, _| pos == Pos::new(199, 199),
    );

    let open = Board::from_fn(500, 500, |_| true);
    let hops = [
        (1, 2),
        (2, 1),
        (-1, 2),
        (-2, 1),
        (1, -2),
        (2, -1),
        (-1, -2),
        (-2, -1),
    ];
    let knight = |pos: Pos, ()| hops.map(|(dx, dy)| (pos.offset(dx, dy), (), 1));
    measure("A knight on 500²", &open, (), knight, |pos, ()| {
        pos == Pos::new(499, 499)
    });

    let scramble = |pos: Pos, state: u64| {
        Direction::FOUR.map(|to| {
            (
                pos.step(to),
                (state ^ state >> 29)
                    .wrapping_mul(0x2545_f491_4f6c_dd1d)
                    .wrapping_add(to as u64),
                1 + to as u32 % 2,
            )
        })
    };
    measure(
        "A `u64` that differs on every move",
        &open,
        1,
        scramble,
        |pos, _| pos == Pos::new(5, 5),
    );

    let remember = |pos: Pos, history: u32| {
        [
            (pos.step(East), 2 * history, 1),
            (pos.step(South), 2 * history + 1, 1),
        ]
    };
    measure(
        "The history of moves, a bit a step",
        &open,
        0,
        remember,
        |pos, _| pos == Pos::new(9, 9),
    );

    print_totals(&mut rng);
}

const SIDE: usize = 1000;

fn print_totals(rng: &mut Rng) {
    print_head(&[
        "1000², corner to corner",
        "time",
        "speed-up over a binary heap",
    ]);
    let mut close = Vec::from_iter(0..(SIDE * SIDE) as u32);
    for last in 1..close.len() {
        close.swap(last, rng.below(last + 1));
    }
    // The goal is the highest cell, so that both searches cover the map.
    let highest = close
        .iter()
        .position(|&height| height as usize == SIDE * SIDE - 1);
    close.swap(highest.unwrap(), SIDE * SIDE - 1);
    let spread = Vec::from_iter(close.iter().map(|height| height * 4000));

    let climb = |total: u32, height: u32| total.max(height);
    let wait = |total: u32, opens: u32| total.max(opens) + 1;
    measure_totals("The lowest pass, among a million heights", &close, climb);
    measure_totals(
        "Cells that open at a million times, 4,000 apart",
        &spread,
        wait,
    );
}

/// `arrive` gives the new total from the total so far and the number in the cell that is entered.
fn measure_totals(name: &str, numbers: &[u32], arrive: impl Fn(u32, u32) -> u32 + Copy) {
    let board = Board::from_fn(SIDE, SIDE, |_| true);
    let moves = |pos: Pos, (), total| {
        let around = Direction::FOUR.into_iter().map(move |to| pos.step(to));
        around
            .filter(|to| to.x < SIDE && to.y < SIDE)
            .map(move |to| (to, (), arrive(total, numbers[to.y * SIDE + to.x])))
    };
    let ours = || {
        explore_totals(&board, [(Pos::new(0, 0), (), numbers[0])], moves)
            .until(|pos, ()| pos == Pos::new(SIDE - 1, SIDE - 1))
            .unwrap()
            .cost()
            .round()
    };
    let theirs = || heap_dijkstra(numbers, arrive);
    let [their_time, our_time] = race([&mut || timed(theirs), &mut || timed(ours)]);
    print_row(name, [milliseconds(our_time), times(their_time / our_time)]);
}

/// What one would write for this map alone: an array of totals and a binary heap.
fn heap_dijkstra(numbers: &[u32], arrive: impl Fn(u32, u32) -> u32) -> u32 {
    let mut totals = vec![u32::MAX; SIDE * SIDE];
    totals[0] = numbers[0];
    let mut heap = BinaryHeap::from([Reverse((numbers[0], 0_u32))]);
    while let Some(Reverse((total, cell))) = heap.pop() {
        let cell = cell as usize;
        if cell == SIDE * SIDE - 1 {
            return total;
        }
        if total > totals[cell] {
            continue;
        }
        let mut relax = |to: usize| {
            let arrival = arrive(total, numbers[to]);
            if arrival < totals[to] {
                totals[to] = arrival;
                heap.push(Reverse((arrival, to as u32)));
            }
        };
        let (x, y) = (cell % SIDE, cell / SIDE);
        if x + 1 < SIDE {
            relax(cell + 1);
        }
        if y + 1 < SIDE {
            relax(cell + SIDE);
        }
        if x > 0 {
            relax(cell - 1);
        }
        if y > 0 {
            relax(cell - SIDE);
        }
    }
    unreachable!("the map has no walls")
}

/// Searches from (0, 0). If every move proves to cost 1, the peer takes the faster of `bfs` and `dijkstra`.
fn measure<S: Copy + Eq + Hash, I: IntoIterator<Item = (Pos, S, u32)>>(
    name: &str,
    board: &Board,
    state: S,
    moves: impl Fn(Pos, S) -> I + Copy,
    is_goal: impl Fn(Pos, S) -> bool + Copy,
) {
    let (start, width, height) = (Pos::new(0, 0), board.width(), board.height());
    let open = Vec::from_iter(
        (0..width * height).map(|cell| board.is_passable(Pos::new(cell % width, cell / width))),
    );
    let pos = |node: Node| Pos::new((node % DOWN) as usize - 1, (node / DOWN) as usize - 1);
    let successors = |&(at, state): &(Node, S)| {
        let legal = moves(pos(at), state)
            .into_iter()
            .filter(|(to, ..)| to.x < width && to.y < height && open[to.y * width + to.x]);
        legal.map(|(to, state, cost)| ((peer::node(to), state), cost))
    };
    let (first, is_last) = ((peer::node(start), state), |&(at, state): &(Node, S)| {
        is_goal(pos(at), state)
    });
    let by_dijkstra = || dijkstra(&first, successors, is_last).unwrap().1;
    let by_bfs = || {
        bfs(&first, |at| successors(at).map(|step| step.0), is_last)
            .unwrap()
            .len() as u32
            - 1
    };
    let bfs_serves = Cell::new(true);
    let watch = |step: &((Node, S), u32)| bfs_serves.set(bfs_serves.get() && step.1 == 1);
    dijkstra(&first, |at| successors(at).inspect(watch), is_last).unwrap();
    let second: &dyn Fn() -> u32 = if bfs_serves.get() {
        &by_bfs
    } else {
        &by_dijkstra
    };
    let ours = || {
        explore(board, [(start, state)], moves)
            .until(is_goal)
            .unwrap()
            .cost()
            .round()
    };
    let [first_time, second_time, our_time] = race([
        &mut || timed(by_dijkstra),
        &mut || timed(second),
        &mut || timed(ours),
    ]);
    let their_time = first_time.min(second_time);
    let theirs = if second_time < first_time {
        second
    } else {
        &by_dijkstra
    };
    let [their_peak, our_peak] =
        [theirs, &ours].map(|solve| heap::measure(|| assert!(solve() > 0)).peak);
    print_row(
        name,
        [
            milliseconds(our_time),
            times(their_time / our_time),
            times(our_peak as f64 / their_peak as f64),
        ],
    );
}

//! Crowds in play: what an edit, a guard, a chase, a budget or another board adds to a tick.

use gridwalk::{Board, Crowd, Pos, Rules, Searcher, Status};

use crate::crowds::{FOUR, OCTILE, random_trips, run};
use crate::support::ticks::{all_units, crowd_of, have_all, places};
use crate::support::{maps, rng::Rng};
use crate::timing::{print_head, print_row, race, timed, times};

const BUDGET: u64 = 25_000;

type Measure = fn(Rules) -> f64;

pub fn print() {
    print_head(&["Time taken", "over", "four-way", "octile"]);
    let rows: [(&str, &str, Measure); 10] = [
        (
            "A tick of 1,000 units after a niche is dug",
            "a plain tick",
            |rules| after_edit(rules, NICHE, true),
        ),
        (
            "The same after a wall is put where few walk",
            "a plain tick",
            |rules| after_edit(rules, CORNER, false),
        ),
        (
            "The same after a wall is put in their way",
            "a plain tick",
            |rules| after_edit(rules, FLOOR, false),
        ),
        (
            "The same after a door is opened",
            "finding all their paths",
            after_short_cut,
        ),
        (
            "200 ticks of 200 units at a guarded door",
            "those at an open one",
            at_a_guard,
        ),
        (
            "A tick of 60 chasers whose targets move",
            "one of a march",
            in_a_chase,
        ),
        (
            "A tick of 1,000 units on three boards",
            "one on one board",
            on_three_boards,
        ),
        (
            "The first tick of 500 units that are sent to 10,000 cells",
            "that for one cell",
            to_many_cells,
        ),
        (
            "The slowest tick of 100 units with one goal on 1024²",
            "a budget of 25,000",
            with_one_goal,
        ),
        (
            "The tick in which a unit joins a gathering of 10,000",
            "a budget of 25,000",
            joining,
        ),
    ];
    for (name, baseline, ratio) in rows {
        print_row(
            name,
            [baseline.into(), times(ratio(FOUR)), times(ratio(OCTILE))],
        );
    }
}

const NICHE: Pos = Pos::new(101, 100);
const CORNER: Pos = Pos::new(255, 255);
const FLOOR: Pos = Pos::new(120, 120);
const DOOR: Pos = Pos::new(128, 120);

fn patches(walls: &Board) -> Board {
    maps::with_costs(
        walls,
        &maps::patches(walls.width(), walls.height(), &mut Rng(37)),
    )
}

/// Rooms with a block of 3×3 in one, and trips across them.
fn rooms() -> (Board, Vec<(Pos, Pos)>) {
    let rng = &mut Rng(38);
    let mut board = patches(&maps::rooms(256, 16, rng));
    (0..9).for_each(|cell| board.set(Pos::new(100 + cell % 3, 100 + cell / 3), false));
    board.set(DOOR, false);
    let mut trips = random_trips(&board, 1000, rng);
    trips.retain(|&(start, goal)| {
        [start, goal]
            .iter()
            .all(|pos| ![FLOOR, CORNER].contains(pos))
    });
    (board, trips)
}

/// A crowd that has found its paths, and the searcher that it used.
fn set_off(boards: &[&Board], mut crowd: Crowd) -> (Crowd, Searcher) {
    let mut searcher = Searcher::new();
    (0..3).for_each(|_| _ = searcher.advance_on(boards, &mut crowd));
    (crowd, searcher)
}

/// The best time of so many ticks of a copy of a crowd, before each of which some `orders` are given. Every
/// repeat must move its units alike.
fn time_of(
    ticks: usize,
    boards: &[&Board],
    crowd: &Crowd,
    searcher: &mut Searcher,
    orders: impl Fn(usize, &mut Crowd),
) -> f64 {
    let [seconds] = race([&mut || {
        let mut crowd = crowd.clone();
        let (seconds, ()) = timed(|| {
            for tick in 0..ticks {
                orders(tick, &mut crowd);
                searcher.advance_on(boards, &mut crowd);
            }
        });
        (seconds, places(&crowd))
    }]);
    seconds
}

fn no_orders(_: usize, _: &mut Crowd) {}

/// The times of a plain tick and of one after an edit.
fn ticks_round_edit(rules: Rules, pos: Pos, opens: bool) -> [f64; 2] {
    let (board, trips) = rooms();
    let (crowd, mut searcher) = set_off(&[&board], crowd_of(rules, &trips));
    let mut edited = board.clone();
    edited.set(pos, opens);
    [board, edited].map(|board| time_of(1, &[&board], &crowd, &mut searcher, no_orders))
}

fn after_edit(rules: Rules, pos: Pos, opens: bool) -> f64 {
    let [plain, edited] = ticks_round_edit(rules, pos, opens);
    edited / plain
}

fn after_short_cut(rules: Rules) -> f64 {
    let (board, trips) = rooms();
    let planning = time_of(
        1,
        &[&board],
        &crowd_of(rules, &trips),
        &mut Searcher::new(),
        no_orders,
    );
    ticks_round_edit(rules, DOOR, true)[1] / planning
}

fn at_a_guard(rules: Rules) -> f64 {
    let board = Board::from_fn(120, 41, |Pos { x, y }| x != 40 || y == 20);
    let starts = (0..200).map(|number| Pos::new(10 + number % 10, 10 + number / 10));
    let open = crowd_of(
        rules,
        &Vec::from_iter(starts.map(|start| (start, start.offset(90, 0)))),
    );
    let mut guarded = open.clone();
    let guard = guarded.add(Pos::new(40, 20)).unwrap();
    guarded.hold(guard, true);
    let [open, guarded] = [open, guarded]
        .map(|crowd| time_of(200, &[&board], &crowd, &mut Searcher::new(), no_orders));
    guarded / open
}

fn in_a_chase(rules: Rules) -> f64 {
    let board = patches(&Board::from_fn(256, 256, |_| true));
    let trips =
        Vec::from_iter((0..60).map(|number| (Pos::new(0, 3 * number), Pos::new(200, 3 * number))));
    let (crowd, mut searcher) = set_off(&[&board], crowd_of(rules, &trips));
    let chasers = all_units(&crowd);
    let chase = time_of(60, &[&board], &crowd, &mut searcher, |tick, crowd| {
        for (&unit, (_, goal)) in chasers.iter().zip(&trips) {
            crowd.send(unit, goal.offset(0, tick as isize + 1));
        }
    });
    chase / time_of(60, &[&board], &crowd, &mut searcher, no_orders)
}

fn on_three_boards(rules: Rules) -> f64 {
    let (board, trips) = rooms();
    let boards = [&board, &board.clone(), &board.clone()];
    let [one, three] = [1, 3].map(|count| {
        let mut crowd = crowd_of(rules, &trips);
        for (number, unit) in all_units(&crowd).into_iter().enumerate() {
            crowd.set_board(unit, number % count);
        }
        let (crowd, mut searcher) = set_off(&boards[..count], crowd);
        time_of(50, &boards[..count], &crowd, &mut searcher, no_orders)
    });
    three / one
}

fn to_many_cells(rules: Rules) -> f64 {
    let board = patches(&Board::from_fn(256, 256, |_| true));
    let block = Vec::from_iter((0..10_000).map(|cell| Pos::new(200 + cell % 50, cell / 50)));
    let [one, many] = [&block[5000..5001], &block].map(|cells| {
        let mut crowd = Crowd::new(rules);
        for number in 0..500 {
            let unit = crowd
                .add(Pos::new(number % 5 * 10, number / 5 * 2))
                .unwrap();
            crowd.send_to_any(unit, cells);
        }
        run(&board, &mut crowd.clone());
        time_of(1, &[&board], &crowd, &mut Searcher::new(), no_orders)
    });
    many / one
}

/// The time that A* takes to spend the budget on a `board` of 1024².
fn time_of_budget(board: &Board) -> f64 {
    let mut searcher = Searcher::new();
    let [seconds] = race([&mut || {
        searcher.set_budget(Some(BUDGET));
        timed(|| searcher.distance(board, OCTILE, Pos::new(300, 300), Pos::new(1000, 1000)))
    }]);
    seconds
}

/// Each tick keeps its best time of three runs.
fn with_one_goal(rules: Rules) -> f64 {
    let board = patches(&Board::from_fn(1024, 1024, |_| true));
    let starts = (0..100).map(|number| Pos::new(number % 10, number / 10));
    let trips = Vec::from_iter(starts.map(|start| (start, Pos::new(1000, 1000))));
    let (mut searcher, mut best) = (Searcher::new(), Vec::new());
    searcher.field_to(&board, rules, &[trips[0].1]);
    for _ in 0..3 {
        let mut crowd = crowd_of(rules, &trips);
        for tick in 0.. {
            searcher.set_budget(Some(BUDGET));
            let (seconds, is_settled) = timed(|| searcher.advance(&board, &mut crowd));
            best.resize(best.len().max(tick + 1), f64::INFINITY);
            best[tick] = seconds.min(best[tick]);
            if is_settled {
                break;
            }
        }
        assert!(have_all(&crowd, Status::Arrived));
    }
    best.into_iter().fold(0.0, f64::max) / time_of_budget(&board)
}

fn joining(rules: Rules) -> f64 {
    let (board, goal) = (Board::from_fn(256, 256, |_| true), Pos::new(128, 128));
    let mut searcher = Searcher::new();
    let mut cells = Vec::from_iter(searcher.field_from(&board, rules, &[goal]).iter());
    cells.sort_by_key(|&(_, cost)| cost);
    let mut crowd = crowd_of(
        rules,
        &Vec::from_iter(cells[..10_000].iter().map(|&(pos, _)| (pos, goal))),
    );
    run(&board, &mut crowd);
    let tick = time_of(1, &[&board], &crowd, &mut searcher, |_, crowd| {
        let newcomer = crowd.add(Pos::new(0, 0)).unwrap();
        crowd.send(newcomer, goal);
    });
    tick / time_of_budget(&patches(&Board::from_fn(1024, 1024, |_| true)))
}

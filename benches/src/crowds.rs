//! Crowds: how well they arrive, and their time and memory beside textbook PIBT.

use gridwalk::{Board, Crowd, Moves, Pos, Rules, Searcher, Status};

use crate::heap;
use crate::passages::largest_region;
use crate::peer::Four;
use crate::pibt::Pibt;
use crate::support::reference::Spec;
use crate::support::ticks::{
    TickRules, crowd_of, have_all, mixed_and_slow_arrivals, places, with_paces,
};
use crate::support::{maps, rng::Rng};
use crate::timing::{milliseconds, print_head, print_row, race, rounded, summary, timed, times};
use crate::workload::load_maps;

/// The baseline finishes every run well before this.
const MOST_TICKS: usize = 5000;
pub const FOUR: Rules = Rules::new(Moves::Four);
pub const OCTILE: Rules = Rules::new(Moves::Eight).octile();

pub fn print() {
    print_published_runs();
    print_paces();
    print_large_runs();
    print_ticks();
}

/// Runs a crowd to its end, and gives the number of ticks.
pub fn run(board: &Board, crowd: &mut Crowd) -> usize {
    let mut searcher = Searcher::new();
    let ticks = 1 + std::iter::repeat_with(|| searcher.advance(board, crowd))
        .take_while(|is_settled| !is_settled)
        .count();
    assert!(have_all(crowd, Status::Arrived));
    ticks
}

/// Times a whole run, and gives where each unit ends.
fn timed_run(board: &Board, trips: &[(Pos, Pos)], pace: u32) -> (f64, Vec<Pos>) {
    timed(|| {
        let mut crowd = with_paces(crowd_of(FOUR, trips), |_| pace);
        run(board, &mut crowd);
        places(&crowd)
    })
}

/// Our time for a whole run, and our speed-up over the baseline. Both must bring every unit to its goal.
fn race_whole_run(board: &Board, trips: &[(Pos, Pos)]) -> [String; 2] {
    let [ours, theirs] = race([&mut || timed_run(board, trips, 0), &mut || {
        timed(|| Pibt::run(board, trips, MOST_TICKS).0)
    }]);
    [milliseconds(ours), times(theirs / ours)]
}

/// The sum of the units' steps if each were alone.
fn steps_alone(board: &Board, rules: Rules, trips: &[(Pos, Pos)]) -> f64 {
    let mut searcher = Searcher::new();
    let steps = |&(from, to): &(Pos, Pos)| searcher.path(board, rules, from, to).unwrap().steps();
    trips.iter().map(steps).sum::<usize>() as f64
}

fn print_published_runs() {
    print_head(&[
        "Map, units",
        "cost",
        "LaCAM*'s",
        "PIBT's",
        "time",
        "speed-up over PIBT",
        "cost: octile patches",
        "hexagons",
    ]);
    for (name, board, trips, published) in maps::crowd_runs() {
        let patches = maps::with_costs(
            &board,
            &maps::patches(board.width(), board.height(), &mut Rng(33)),
        );
        let octile = Spec {
            octile: true,
            ..Spec::plain(Moves::Eight)
        };
        let kinds = [
            (&board, Spec::plain(Moves::Four)),
            (&patches, octile),
            (&board, Spec::plain(Moves::HexRows)),
        ];
        let [cost, on_terrain, on_hexagons] = kinds.map(|(board, spec)| {
            let rules = spec.rules_without_costs();
            let mut crowd = crowd_of(rules, &trips);
            let arrivals = TickRules::new(spec).arrivals(&[&board.clone().into()], &mut crowd);
            assert!(have_all(&crowd, Status::Arrived));
            format!(
                "{:.2}",
                arrivals.iter().sum::<usize>() as f64 / steps_alone(board, rules, &trips)
            )
        });
        let rivals_cost =
            Pibt::run(&board, &trips, MOST_TICKS).1 as f64 / steps_alone(&board, FOUR, &trips);
        let [time, speed_up] = race_whole_run(&board, &trips);
        print_row(
            &format!("`{name}`, {}", trips.len()),
            [
                cost,
                format!("{published:.2}"),
                format!("{rivals_cost:.2}"),
                time,
                speed_up,
                on_terrain,
                on_hexagons,
            ],
        );
    }
}

fn print_paces() {
    print_head(&["Over those runs", "mean (greatest)"]);
    let (runs, mut rng) = (maps::crowd_runs(), Rng(36));
    if runs.is_empty() {
        return;
    }
    for (name, rules) in [("four-way", FOUR), ("octile", OCTILE)] {
        let ratios = Vec::from_iter(runs.iter().map(|(_, board, trips, _)| {
            let [mixed, slow] = mixed_and_slow_arrivals(board, rules, trips, &mut rng);
            mixed / slow
        }));
        let row =
            format!("Mean arrival with paces of 4, 8 and 12, over that with 12 for all: {name}");
        print_row(&row, [summary(&ratios, f64::max)]);
    }
    let ratios = Vec::from_iter(runs.iter().map(|(_, board, trips, _)| {
        let [slow, plain] = race([&mut || timed_run(board, trips, 12), &mut || {
            timed_run(board, trips, 0)
        }]);
        slow / plain
    }));
    print_row(
        "Time to compute a run with a pace of 12, over that with none",
        [summary(&ratios, f64::max)],
    );
}

/// The cells of the largest region, in a random order.
fn shuffled_cells(board: &Board, rng: &mut Rng) -> Vec<Pos> {
    let mut cells = largest_region::<Four>(board);
    (1..cells.len()).for_each(|at| cells.swap(at, rng.below(at + 1)));
    cells
}

pub fn random_trips(board: &Board, count: usize, rng: &mut Rng) -> Vec<(Pos, Pos)> {
    shuffled_cells(board, rng)
        .into_iter()
        .zip(shuffled_cells(board, rng))
        .take(count)
        .collect()
}

fn print_large_runs() {
    let board = load_maps()
        .into_iter()
        .map(|map| map.board)
        .max_by_key(Board::width)
        .unwrap();
    let title = format!("Four-way on {}²", board.width());
    print_head(&[
        &title,
        "ticks",
        "time",
        "speed-up over PIBT",
        "peak memory",
        "PIBT's",
        "errands in 1,000 ticks",
        "their time",
    ]);
    let mut rng = Rng(34);
    let cells = shuffled_cells(&board, &mut rng);
    for count in [1000, 10_000] {
        let trips = random_trips(&board, count, &mut rng);
        let (mut seconds, mut ticks) = (0.0, 0);
        let usage =
            heap::measure(|| (seconds, ticks) = timed(|| run(&board, &mut crowd_of(FOUR, &trips))));
        // With 10,000 units, the baseline's tables would take 16 GB.
        let [time, speed_up] = if count == 1000 {
            race_whole_run(&board, &trips)
        } else {
            [milliseconds(seconds), String::new()]
        };
        let (mut crowd, mut searcher, mut errands) = (crowd_of(FOUR, &trips), Searcher::new(), 0);
        let units = Vec::from_iter(crowd.iter().map(|(unit, _)| unit));
        let (lifelong, ()) = timed(|| {
            for _ in 0..1000 {
                searcher.advance(&board, &mut crowd);
                for &unit in &units {
                    if crowd.status(unit) == Some(Status::Arrived) {
                        errands += 1;
                        crowd.send(unit, rng.pick(&cells));
                    }
                }
            }
        });
        let megabytes = |usage: heap::Usage| rounded(usage.peak as f64 / 1e6) + " MB";
        let rivals =
            (count == 1000).then(|| heap::measure(|| _ = Pibt::run(&board, &trips, MOST_TICKS)));
        print_row(
            &format!("{count} units"),
            [
                ticks.to_string(),
                time,
                speed_up,
                megabytes(usage),
                rivals.map(megabytes).unwrap_or_default(),
                errands.to_string(),
                milliseconds(lifelong),
            ],
        );
    }
}

fn print_ticks() {
    print_head(&[
        "1,000 units on 256² of patches, over an octile `field_to`",
        "four-way",
        "octile",
    ]);
    let mut rng = Rng(35);
    let board = maps::with_costs(
        &Board::from_fn(256, 256, |_| true),
        &maps::patches(256, 256, &mut rng),
    );
    let trips = random_trips(&board, 1000, &mut rng);
    let [first, second] = &mut [Searcher::new(), Searcher::new()];
    let mut over_field = |crowd: &Crowd, ticks: usize| {
        let [field, tick] = race([
            &mut || timed(|| _ = first.field_to(&board, OCTILE, &[trips[0].1])),
            &mut || {
                let mut crowd = crowd.clone();
                timed(|| (0..ticks).for_each(|_| _ = second.advance(&board, &mut crowd)))
            },
        ]);
        times(tick / ticks as f64 / field)
    };
    let mut crowds = [FOUR, OCTILE].map(|rules| crowd_of(rules, &trips));
    for crowd in &mut crowds {
        Searcher::new().advance(&board, crowd);
    }
    print_row(
        "A tick, in the 50 after their paths are found",
        crowds.each_ref().map(|crowd| over_field(crowd, 50)),
    );
    for crowd in &mut crowds {
        run(&board, crowd);
    }
    print_row(
        "A tick at rest",
        crowds.each_ref().map(|crowd| over_field(crowd, 50)),
    );
    let to_one_cell = Vec::from_iter(trips[..500].iter().map(|&(start, _)| (start, trips[0].1)));
    let crowds = [FOUR, OCTILE].map(|rules| crowd_of(rules, &to_one_cell));
    print_row(
        "The first tick of 500 that are sent to one cell",
        crowds.each_ref().map(|crowd| over_field(crowd, 1)),
    );
    for mut crowd in crowds {
        run(&board, &mut crowd);
    }
}

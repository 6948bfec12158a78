//! Work that must fit a frame, each beside a whole field or a path of our own.

use gridwalk::{Board, Cause, FlowField, Moves, Pos, Rules, Searcher};

use crate::matrix::field_checksum;
use crate::support::{maps, rng::Rng};
use crate::timing::{print_head, print_row, race, summary, timed, times};
use crate::workload::{Map, Site, load_maps};

const OCTILE: Rules = Rules::new(Moves::Eight).octile();
const BUDGET: Option<u64> = Some(10_000);

pub fn print() {
    let maps = load_maps();
    print_head(&[
        "After a building is placed or removed",
        "`field_to` over `update`",
        "slowest `update`, in fields",
    ]);
    for (ground, has_terrain) in [("Walls", false), ("Patches", true)] {
        for (name, rules) in [("four-way", Moves::Four.into()), ("octile", OCTILE)] {
            let (gains, worst): (Vec<_>, Vec<_>) = maps
                .iter()
                .map(|map| buildings(map, has_terrain, rules))
                .unzip();
            print_row(
                &format!("{ground}, {name}"),
                [summary(&gains, f64::min), summary(&worst, f64::max)],
            );
        }
    }
    print_head(&["Octile", "ratio"]);
    print_budgets();
    print_row(
        "The slowest edit of a prepared 1024², in fields",
        [times(slowest_edit())],
    );
    print_nearest();
}

/// Keeps each step's best time over three runs of the same steps, so that the slowest is not noise.
fn best_of_three(mut run: impl FnMut() -> Vec<f64>) -> Vec<f64> {
    let [a, b, c] = [(); 3].map(|()| run());
    (0..a.len())
        .map(|step| a[step].min(b[step]).min(c[step]))
        .collect()
}

fn slowest(seconds: &[f64]) -> f64 {
    seconds.iter().copied().fold(0.0, f64::max)
}

fn field_time(board: &Board, rules: Rules, goal: Pos) -> f64 {
    let mut searcher = Searcher::new();
    race([&mut || timed(|| searcher.field_to(board, rules, &[goal]).iter().len())])[0]
}

fn check(flow: &FlowField, board: &Board, rules: Rules, goal: Pos) {
    let mut searcher = Searcher::new();
    assert_eq!(
        field_checksum(flow.iter()),
        field_checksum(searcher.field_to(board, rules, &[goal]).iter())
    );
}

/// The gain in total time over 200 edits, and the slowest update.
fn buildings(map: &Map, has_terrain: bool, rules: Rules) -> (f64, f64) {
    let board = if has_terrain {
        maps::with_costs(&map.board, &map.patches)
    } else {
        map.board.clone()
    };
    let (goal, mut searcher) = (map.pairs[0].0, Searcher::new());
    let mut fields = Vec::new();
    let updates = best_of_three(|| {
        let (mut board, mut rng, mut sites) = (board.clone(), Rng(25), Vec::new());
        let mut flow = searcher.flow_field(&board, rules, &[goal]);
        Vec::from_iter((0..200).map(|edit| {
            Site::random(&board, &mut sites, &[goal], &mut rng).build(&mut board);
            let (seconds, _) = timed(|| searcher.update(&board, &mut flow));
            if fields.len() == edit {
                let (seconds, field) = timed(|| searcher.field_to(&board, rules, &[goal]));
                assert_eq!(field_checksum(flow.iter()), field_checksum(field.iter()));
                fields.push(seconds);
            }
            seconds
        }))
    });
    let gain = fields.iter().sum::<f64>() / updates.iter().sum::<f64>();
    (gain, slowest(&updates) / field_time(&board, rules, goal))
}

fn print_budgets() {
    let open = Board::from_fn(1024, 1024, |_| true);
    let board = maps::with_costs(&open, &maps::patches(1024, 1024, &mut Rng(25)));
    let (start, goal) = (Pos::new(100, 200), Pos::new(700, 600));
    let (field, mut searcher) = (field_time(&board, OCTILE, goal), Searcher::new());
    let flow = &mut searcher.flow_field(&board, OCTILE, &[start]);
    let [idle] = race([&mut || timed(|| assert!(searcher.update(&board, flow)))]);
    print_row(
        "A field over an `update` with no edit, 1024²",
        [times(field / idle)],
    );

    let slices = best_of_three(|| {
        let mut flow = searcher.flow_field(&board, OCTILE, &[start]);
        flow.set_goals(&[goal]);
        let mut slices = Vec::new();
        let mut is_done = false;
        while !is_done {
            searcher.set_budget(BUDGET);
            slices.push(timed(|| is_done = searcher.update(&board, &mut flow)).0);
        }
        check(&flow, &board, OCTILE, goal);
        slices
    });
    print_row(
        "A field over the slowest `update` with a budget of 10,000, after new goals",
        [times(field / slowest(&slices))],
    );
    print_row(
        "All of those updates, in fields",
        [times(slices.iter().sum::<f64>() / field)],
    );

    let shut_out = OCTILE
        .costs(|_, to: Pos| (to.x.abs_diff(goal.x).max(to.y.abs_diff(goal.y)) != 20).then_some(1));
    let mut search = |budget, cause| {
        race([&mut || {
            searcher.set_budget(budget);
            timed(|| {
                assert_eq!(
                    searcher
                        .path(&board, shut_out, start, goal)
                        .unwrap_err()
                        .cause,
                    cause
                )
            })
        }])[0]
    };
    let ratio = search(None, Cause::NoPath) / search(BUDGET, Cause::OverBudget);
    print_row(
        "A hopeless search over the same with that budget",
        [times(ratio)],
    );
}

/// Lays a road from the middle, each cell of which shortens the way from most landmarks to most cells.
fn slowest_edit() -> f64 {
    let mut prepared =
        Board::from_costs(1024, 1024, |pos| Some(3 + u32::from(pos == Pos::new(0, 0))));
    prepared.prepare(OCTILE);
    let road = Vec::from_iter((512..1024).map(|x| Pos::new(x, 512)));
    let edits = best_of_three(|| {
        let mut board = prepared.clone();
        let edits = Vec::from_iter(
            road.iter()
                .map(|&pos| timed(|| board.set_cost(pos, Some(1))).0),
        );
        assert_eq!(
            Searcher::new().distance(&board, OCTILE, road[0], road[511]),
            Ok(511.into())
        );
        edits
    });
    slowest(&edits) / field_time(&prepared, OCTILE, road[0])
}

/// On ground that is nearly even, so that a path heads straight for its goal.
fn print_nearest() {
    let mut board = Board::from_costs(2048, 2048, |pos| {
        Some(1 + u32::from(pos == Pos::new(5, 2000)))
    });
    let building = Vec::from_iter((0..9).map(|cell| Pos::new(1800 + cell % 3, 1300 + cell / 3)));
    let sealed = [Pos::new(1500, 300), Pos::new(300, 1500)];
    for wall in [board.beside(&sealed, Moves::Eight), building.clone()].concat() {
        board.set(wall, false);
    }
    let (start, doorsteps) = (Pos::new(100, 100), board.beside(&building, Moves::Eight));
    let [first, second] = &mut [Searcher::new(), Searcher::new()];
    let end = first
        .nearest(&board, OCTILE, start, &doorsteps)
        .unwrap()
        .end();
    let [nearest, path] = race([
        &mut || {
            timed(|| {
                first
                    .nearest(&board, OCTILE, start, &doorsteps)
                    .unwrap()
                    .cost()
            })
        },
        &mut || timed(|| second.path(&board, OCTILE, start, end).unwrap().cost()),
    ]);
    print_row(
        "`nearest` to the cells beside a far building, in paths",
        [times(nearest / path)],
    );
    let [refusal] =
        race([&mut || timed(|| assert!(first.nearest(&board, OCTILE, start, &sealed).is_none()))]);
    print_row(
        "A field over `nearest` of two sealed goals",
        [times(field_time(&board, OCTILE, start) / refusal)],
    );
}

//! How long a point of the budget takes in each query, beside its time in A*.

use gridwalk::{Board, FlowField, Locks, Moves, Pos, Rules, Searcher};

use crate::support::{maps, rng::Rng};
use crate::timing::{print_head, print_row, race, rounded, timed, times};
use crate::workload::points;

const SIDE: usize = 1000;
const FOUR: Rules = Rules::new(Moves::Four);
const OCTILE: Rules = Rules::new(Moves::Eight).octile();
const START: Pos = Pos::new(10, 20);
const GOAL: Pos = Pos::new(980, 960);
/// About a millisecond.
const BUDGET: u64 = 30_000;

type Query<'a> = &'a mut dyn FnMut(&mut Searcher);

pub fn print() {
    let rng = &mut Rng(31);
    let open = Board::from_fn(SIDE, SIDE, |_| true);
    let patches = maps::with_costs(&open, &maps::patches(SIDE, SIDE, rng));
    let maze = maps::maze(SIDE, SIDE, rng);
    let [mut rubble, mut free, mut linked, mut prepared] = [
        maps::scattered(SIDE, SIDE, 20, rng),
        patches.clone(),
        patches.clone(),
        patches.clone(),
    ];
    for pos in [START, GOAL]
        .into_iter()
        .flat_map(|end| open.neighbours(end, Moves::Eight).chain([end]))
    {
        rubble.set(pos, true);
    }
    for _ in 0..100_000 {
        free.set_cost(rng.pos(&open), Some(0));
        linked.set_link(rng.pos(&open), rng.pos(&open), Some(3));
    }
    prepared.prepare(OCTILE);
    let specks = Board::from_costs(SIDE, SIDE, |_| {
        Some(if rng.below(200) == 0 { 5 } else { 1 })
    });
    let stops = [(); 8].map(|()| rng.open_pos(&maze));
    let mut locks = Locks::new();
    (0..)
        .zip(stops)
        .for_each(|(kind, pos)| locks.add_key(pos, kind));
    let toll = OCTILE.min_cost(1).costs(|_, to| patches.cost(to));

    print_head(&["A point of work, 1000²", "nanoseconds", "in times A*'s"]);
    let mut in_a_star = None;
    let mut row = |name: &str, budget: u64, query: Query<'_>| {
        let searcher = &mut Searcher::new();
        let [nanoseconds] = race([&mut || {
            let mut seconds = 0.0;
            let spent = points(searcher, budget, |searcher| {
                seconds = timed(|| query(searcher)).0
            });
            (1e9 * seconds / spent as f64, ())
        }]);
        print_row(
            name,
            [
                rounded(nanoseconds),
                times(nanoseconds / *in_a_star.get_or_insert(nanoseconds)),
            ],
        );
    };
    for (name, board, rules) in [
        ("`path`: A*, octile patches", &patches, OCTILE),
        ("`path`: prepared", &prepared, OCTILE),
        ("`path`: Dial, four-way patches", &patches, FOUR),
        ("`path`: Hadlock, open", &open, FOUR),
        ("`path`: Hadlock, rubble", &rubble, FOUR),
        ("`path`: Hadlock, maze", &maze, FOUR),
        ("`path`: jump points, open", &open, OCTILE),
        ("`path`: jump points, rubble", &rubble, OCTILE),
        ("`path`: jump points, dear specks", &specks, OCTILE),
        ("`path`: `straight`, open", &open, OCTILE.straight()),
        ("`path`: hexagons, rubble", &rubble, Moves::HexRows.into()),
        ("`path`: free cells", &free, OCTILE),
        ("`path`: 100,000 links, four-way", &linked, FOUR),
        ("`path`: 100,000 links, octile", &linked, OCTILE),
    ] {
        row(name, BUDGET, &mut |searcher| {
            _ = searcher.path(board, rules, START, GOAL)
        });
    }
    row("`path`: a closure", BUDGET, &mut |searcher| {
        _ = searcher.path(&open, toll, START, GOAL)
    });
    row("`nearest_where`", BUDGET, &mut |searcher| {
        _ = searcher.nearest_where(&patches, FOUR, START, |pos| pos == GOAL)
    });
    row("`approach`", BUDGET, &mut |searcher| {
        _ = searcher.approach(&open, OCTILE.limit(200), START, GOAL)
    });
    row("`tour`", BUDGET, &mut |searcher| {
        _ = searcher.tour(&maze, FOUR, START, &stops, None)
    });
    row("`collect_keys`", BUDGET, &mut |searcher| {
        _ = searcher.collect_keys(&maze, FOUR, &locks, START)
    });
    row("`field_to`: open", 1 << 40, &mut |searcher| {
        _ = searcher.field_to(&open, OCTILE, &[GOAL])
    });
    row("`field_to`: four-way patches", 1 << 40, &mut |searcher| {
        _ = searcher.field_to(&patches, FOUR, &[GOAL])
    });

    // These are the slowest frames of a search that goes on to its end.
    let slowest =
        |name: &str, frame: &dyn Fn(&mut Searcher, &mut FlowField) -> bool, flow: FlowField| {
            let (searcher, mut best) = (&mut Searcher::new(), Vec::<f64>::new());
            for _ in 0..3 {
                let mut flow = flow.clone();
                for number in 0.. {
                    searcher.set_budget(Some(BUDGET));
                    let (seconds, has_ended) = timed(|| frame(searcher, &mut flow));
                    best.resize(best.len().max(number + 1), f64::MAX);
                    best[number] = best[number].min(seconds);
                    if has_ended {
                        break;
                    }
                }
            }
            let nanoseconds = 1e9 * best.into_iter().fold(0.0, f64::max) / BUDGET as f64;
            print_row(
                name,
                [
                    rounded(nanoseconds),
                    times(nanoseconds / in_a_star.unwrap()),
                ],
            );
        };
    for (name, board, rules) in [
        ("open", &open, FOUR),
        ("octile patches", &patches, OCTILE),
        ("free cells", &free, OCTILE),
        ("100,000 links", &linked, OCTILE),
    ] {
        let mut flow = Searcher::new().flow_field(board, rules, &[START]);
        // The field's second table is taken into use beforehand, as it is in a running game.
        let mut searcher = Searcher::new();
        searcher.set_budget(Some(1 << 40));
        for goal in [Pos::new(500, 500), GOAL] {
            searcher.update(board, &mut flow);
            flow.set_goals(&[goal]);
        }
        slowest(
            &format!("`update`, a new goal: {name}"),
            &|searcher, flow| searcher.update(board, flow),
            flow.clone(),
        );
        if name == "octile patches" {
            slowest(
                "`path_in`",
                &|searcher, flow| searcher.path_in(board, flow, START).is_ok(),
                flow.clone(),
            );
            searcher.update(board, &mut flow);
            let mut edited = board.clone();
            (0..60).for_each(|x| edited.set(GOAL.offset(x - 50, -5), false));
            slowest(
                "`update`, a wall beside the goal",
                &|searcher, flow| searcher.update(&edited, flow),
                flow,
            );
        }
    }
}

//! Searches that go on over frames, each beside the same search in one go.

use gridwalk::{Board, Cause, Cost, FlowField, Moves, Pos, Rules, Searcher};

use crate::matrix::field_checksum;
use crate::support::maps;
use crate::timing::{apart, each, print_head, print_row, race, summary, timed};
use crate::workload::{Map, load_maps, points};

pub fn print() {
    print_head(&[
        "In slices of a tenth of a field",
        "a fill, in times a `field_to`",
        "`path_in`, in times a `path`",
        "a new `path`, over planning again",
    ]);
    let maps = load_maps();
    for ground in ["Patches", "Walls", "Prepared patches", "Prepared walls"] {
        for (name, rules) in [
            ("four-way", Moves::Four.into()),
            ("octile", Rules::new(Moves::Eight).octile()),
        ] {
            let measure = |map: &Map| {
                let mut board = match ground.ends_with("atches") {
                    true => maps::with_costs(&map.board, &map.patches),
                    false => map.board.clone(),
                };
                if ground.starts_with("Prepared") {
                    board.prepare(rules);
                }
                ratios(&board, rules, &map.pairs[..8])
            };
            let by_map = Vec::from_iter(maps.iter().map(measure));
            let cells = [f64::max, f64::max, f64::min].into_iter().enumerate();
            let cells = cells.map(|(column, worse)| {
                summary(
                    &Vec::from_iter(by_map.iter().map(|ratios| ratios[column])),
                    worse,
                )
            });
            print_row(&format!("{ground}, {name}"), cells);
        }
    }
}

fn ratios(board: &Board, rules: Rules, pairs: &[(Pos, Pos)]) -> [f64; 3] {
    let [whole, sliced] = &mut [Searcher::new(), Searcher::new()];
    let goal = pairs[0].1;
    let slice = Some(
        points(whole, 1 << 40, |searcher| {
            _ = searcher.field_to(board, rules, &[goal])
        }) / 10,
    );
    // One flow field serves throughout, as one searcher does. No goal is ever kept.
    let mut flow = FlowField::new(rules, &[]);
    let [field, fill] = race([
        &mut || {
            let (seconds, field) = timed(|| whole.field_to(board, rules, &[goal]));
            (seconds, field_checksum(field.iter()))
        },
        &mut || {
            flow.set_goals(&[pairs[0].0]);
            sliced.set_budget(None);
            sliced.update(board, &mut flow);
            flow.set_goals(&[goal]);
            let (seconds, ()) = timed(|| {
                loop {
                    sliced.set_budget(slice);
                    if sliced.update(board, &mut flow) {
                        break;
                    }
                }
            });
            (seconds, field_checksum(flow.iter()))
        },
    ]);
    let [path, resumed] = race([
        &mut || {
            each(pairs, |(from, to)| {
                whole.path(board, rules, from, to).unwrap().cost()
            })
        },
        &mut || {
            each(pairs, |(from, to)| {
                flow.set_goals(&[to]);
                loop {
                    sliced.set_budget(slice);
                    match sliced.path_in(board, &mut flow, from) {
                        Err(Cause::OverBudget) => {}
                        path => break path.unwrap().cost(),
                    }
                }
            })
        },
    ]);
    let [anew, again] = race([
        &mut || {
            apart(pairs.iter(), |&ends| {
                walk_robot(board, rules, ends, whole, None)
            })
        },
        &mut || {
            apart(pairs.iter(), |&ends| {
                walk_robot(board, rules, ends, sliced, Some(&mut flow))
            })
        },
    ]);
    [fill / field, resumed / path, anew / again]
}

/// Ten times, a robot walks five cells and finds the fourth ahead to be dear or, among walls alone,
/// to be shut. It plans again in the `flow` field if there is one. Only that is timed.
fn walk_robot(
    board: &Board,
    rules: Rules,
    (from, to): (Pos, Pos),
    searcher: &mut Searcher,
    mut flow: Option<&mut FlowField>,
) -> (f64, Vec<Option<Cost>>) {
    let mut board = board.clone();
    searcher.set_budget(None);
    // Both kinds of robot walk this way, so that they meet the same edits.
    let way = searcher.path(&board, rules, from, to).unwrap().clone();
    if let Some(flow) = &mut flow {
        flow.set_goals(&[to]);
        searcher.path_in(&board, flow, from).unwrap();
    }
    let ahead = way.positions()[..way.steps()]
        .chunks_exact(5)
        .skip(1)
        .take(10);
    apart(ahead, |cells| {
        match board.has_costs() {
            true => board.set_cost(cells[4], Some(50)),
            false => board.set(cells[4], false),
        }
        timed(|| match &mut flow {
            Some(flow) => searcher
                .path_in(&board, flow, cells[0])
                .ok()
                .map(|path| path.cost()),
            None => searcher
                .path(&board, rules, cells[0], to)
                .ok()
                .map(|path| path.cost()),
        })
    })
}

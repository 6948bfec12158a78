//! What one of our queries costs beside a simpler one of our own.

use gridwalk::{Board, Moves, Pos, Rules, Searcher};

use crate::support::maps;
use crate::timing::{each, print_head, print_row, race, summary, timed};
use crate::workload::{Map, load_maps};

type Measure = fn(&Board, Rules, &[(Pos, Pos)]) -> f64;

/// Each cell is the geometric mean over the maps, and then the worst map.
pub fn print() {
    let rows: [(&str, Measure); 4] = [
        (
            "`approach` a blocked cell, over `path`",
            |board, rules, pairs| approach(board, rules, pairs, 0),
        ),
        (
            "`approach` a sealed house, over `path`",
            |board, rules, pairs| approach(board, rules, pairs, 2),
        ),
        ("`owners` of 16 sources, over their field", owners),
        ("`prepare`, over a field", prepare),
    ];
    let maps = load_maps();
    print_head(&["Time taken, on patches", "four-way", "octile"]);
    for (name, measure) in rows {
        let cells = [Moves::Four.into(), Rules::new(Moves::Eight).octile()].map(|rules| {
            let on_map = |map: &Map| {
                measure(
                    &maps::with_costs(&map.board, &map.patches),
                    rules,
                    &map.pairs[..16],
                )
            };
            summary(&Vec::from_iter(maps.iter().map(on_map)), f64::max)
        });
        print_row(name, cells);
    }
}

/// Walls are built this far round each goal. With a radius, the goal itself stays open.
fn approach(board: &Board, rules: Rules, pairs: &[(Pos, Pos)], radius: isize) -> f64 {
    let (mut board, mut searcher, mut second) = (board.clone(), Searcher::new(), Searcher::new());
    for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy))) {
        for wall in pairs.iter().map(|pair| pair.1.offset(dx, dy)) {
            if dx.abs().max(dy.abs()) == radius && board.contains(wall) {
                board.set(wall, false);
            }
        }
    }
    let trip = |&(from, to): &(Pos, Pos)| {
        Some((
            from,
            to,
            searcher.approach(&board, rules, from, to).ok()?.end(),
        ))
    };
    // Where the new walls cut the map in two, the nearest cell can only be found by a whole field.
    let is_beside = |&(_, to, end): &(Pos, Pos, Pos)| to.manhattan(end) <= radius as usize + 1;
    let trips = Vec::from_iter(pairs.iter().filter_map(trip).filter(is_beside));
    let [path, approach] = race([
        &mut || {
            each(&trips, |(from, _, end)| {
                searcher.path(&board, rules, from, end).unwrap().cost()
            })
        },
        &mut || {
            each(&trips, |(from, to, _)| {
                second.approach(&board, rules, from, to).unwrap().cost()
            })
        },
    ]);
    if trips.is_empty() {
        1.0
    } else {
        approach / path
    }
}

/// Reading the owners of a new field of sixteen sources, over making it.
fn owners(board: &Board, rules: Rules, pairs: &[(Pos, Pos)]) -> f64 {
    let (sources, mut searcher, mut second) = (
        Vec::from_iter(pairs.iter().map(|pair| pair.0)),
        Searcher::new(),
        Searcher::new(),
    );
    let [field, owners] = race([
        &mut || timed(|| searcher.field_from(board, rules, &sources).iter().len()),
        &mut || {
            let field = second.field_from(board, rules, &sources);
            timed(|| {
                field
                    .owners()
                    .filter(|&(_, owner)| board.contains(owner))
                    .count()
            })
        },
    ]);
    owners / field
}

fn prepare(board: &Board, rules: Rules, pairs: &[(Pos, Pos)]) -> f64 {
    let (mut prepared, mut searcher) = (board.clone(), Searcher::new());
    let [fields, prepare] = race([
        &mut || {
            timed(|| {
                pairs[..4].iter().all(|pair| {
                    searcher
                        .field_from(board, rules, &[pair.0])
                        .get(pair.1)
                        .is_some()
                })
            })
        },
        &mut || {
            timed(|| {
                prepared.prepare(rules);
                prepared.is_passable(pairs[0].0)
            })
        },
    ]);
    4.0 * prepare / fields
}

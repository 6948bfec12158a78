//! What one of our queries costs beside a simpler one of our own.

use std::collections::VecDeque;

use gridwalk::{Board, Cost, Moves, Pos, Rules, Searcher};

use crate::matrix::{field_checksum, rules_of};
use crate::peer::{self, Eight, Four, Octile, OctileCutCorners, Squeeze, fixed};
use crate::support::{maps, rng::Rng};
use crate::timing::{apart, each, geometric_mean, print_head, print_row, race, timed};
use crate::workload::{Map, load_maps, random_edit};

type Measure = fn(&Board, Rules, &[(Pos, Pos)]) -> f64;

pub fn print() {
    let columns: [(&str, Measure); 5] = [
        ("`approach` a cell", |board, rules, pairs| {
            approach(board, rules, pairs, 0)
        }),
        ("`approach` a house", |board, rules, pairs| {
            approach(board, rules, pairs, 2)
        }),
        ("seeds", seeds),
        ("`owners`", owners),
        ("prepared path", prepared_path),
    ];
    let rows = [
        ("`Four`", rules_of::<Four>(), false),
        ("`Eight`", rules_of::<Eight>(), false),
        ("`EightSqueeze`", rules_of::<Squeeze>(), false),
        ("`Eight`, octile", rules_of::<Octile>(), false),
        (
            "`EightCutCorners`, octile",
            rules_of::<OctileCutCorners>(),
            false,
        ),
        ("Terrain: `Four`, patches", rules_of::<Four>(), true),
        ("Terrain: octile, patches", rules_of::<Octile>(), true),
    ];
    let maps = load_maps();
    print_head(&[&["Time taken"], &columns.map(|column| column.0)[..]].concat());
    for (name, rules, has_terrain) in rows {
        let board = |map: &Map| {
            if has_terrain {
                maps::with_costs(&map.board, &map.patches)
            } else {
                map.board.clone()
            }
        };
        print_row(
            name,
            columns.map(|(_, measure)| {
                summary(&maps, |map| measure(&board(map), rules, &map.pairs[..16]))
            }),
        );
    }
    print_head(&["Time taken", "over", "ratio"]);
    type Ratio = fn(&Map) -> f64;
    let lines: [(&str, &str, Ratio); 6] = [
        ("`prepare`: `Four`, patches", "a field", |map| {
            prepare(map, rules_of::<Four>())
        }),
        ("`prepare`: octile, patches", "a field", |map| {
            prepare(map, rules_of::<Octile>())
        }),
        (
            "A random edit of a prepared board",
            "a hundredth of `prepare`",
            edit,
        ),
        (
            "`path` where every cell costs 7",
            "`path` with no costs",
            flat_terrain,
        ),
        (
            "A field with a closure of 0 and 1",
            "a search with a deque",
            zero_one,
        ),
        ("`nearest` of one goal", "`path`", one_goal),
    ];
    for (name, over, measure) in lines {
        print_row(name, [over.to_owned(), summary(&maps, measure)]);
    }
}

/// The geometric mean over the maps, and then the worst map.
fn summary(maps: &[Map], measure: impl Fn(&Map) -> f64) -> String {
    let ratios = Vec::from_iter(maps.iter().map(measure));
    format!(
        "{:.2} ({:.2})",
        geometric_mean(&ratios),
        ratios.iter().copied().fold(0.0, f64::max)
    )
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

/// Sixteen sources with head starts of up to 99, over the same without.
fn seeds(board: &Board, rules: Rules, pairs: &[(Pos, Pos)]) -> f64 {
    let (mut rng, mut searcher, mut second) = (Rng(8), Searcher::new(), Searcher::new());
    let sources = Vec::from_iter(pairs.iter().map(|pair| pair.0));
    let seeds = Vec::from_iter(
        sources
            .iter()
            .map(|&pos| (pos, Cost::from(rng.below(100) as u32))),
    );
    let [plain, seeded] = race([
        &mut || timed(|| searcher.field_from(board, rules, &sources).iter().len()),
        &mut || timed(|| second.field_from_seeds(board, rules, &seeds).iter().len()),
    ]);
    seeded / plain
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

fn paths(
    searcher: &mut Searcher,
    board: &Board,
    rules: Rules,
    pairs: &[(Pos, Pos)],
) -> (f64, Vec<Cost>) {
    each(pairs, |(from, to)| {
        searcher.path(board, rules, from, to).unwrap().cost()
    })
}

fn prepared_path(board: &Board, rules: Rules, pairs: &[(Pos, Pos)]) -> f64 {
    let (mut prepared, mut searcher, mut second) =
        (board.clone(), Searcher::new(), Searcher::new());
    prepared.prepare(rules);
    let [plain, prepared] = race([
        &mut || paths(&mut searcher, board, rules, pairs),
        &mut || paths(&mut second, &prepared, rules, pairs),
    ]);
    prepared / plain
}

fn prepare(map: &Map, rules: Rules) -> f64 {
    let (board, pairs) = (&maps::with_costs(&map.board, &map.patches), &map.pairs);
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

fn edit(map: &Map) -> f64 {
    let (mut board, mut rng) = (maps::with_costs(&map.board, &map.patches), Rng(9));
    let (prepare, ()) = timed(|| board.prepare(rules_of::<Octile>()));
    let edits = Vec::from_iter((0..200).map(|_| random_edit(&board, &mut rng)));
    let (all_edits, _) = each(&edits, |(pos, cost)| board.set_cost(pos, cost));
    all_edits / 200.0 / (prepare / 100.0)
}

fn flat_terrain(Map { board, pairs, .. }: &Map) -> f64 {
    let (flat, mut searcher, mut second) = (
        maps::with_costs(board, &vec![7; board.width() * board.height()]),
        Searcher::new(),
        Searcher::new(),
    );
    let [plain, flat] = race([
        &mut || {
            each(pairs, |(from, to)| {
                7 * searcher
                    .path(board, Moves::Four, from, to)
                    .unwrap()
                    .cost()
                    .round()
            })
        },
        &mut || {
            each(pairs, |(from, to)| {
                second
                    .path(&flat, Moves::Four, from, to)
                    .unwrap()
                    .cost()
                    .round()
            })
        },
    ]);
    flat / plain
}

fn one_goal(Map { board, pairs, .. }: &Map) -> f64 {
    let (rules, mut searcher, mut second) =
        (rules_of::<Octile>(), Searcher::new(), Searcher::new());
    let [path, nearest] = race([
        &mut || paths(&mut searcher, board, rules, pairs),
        &mut || {
            each(pairs, |(from, to)| {
                second.nearest(board, rules, from, &[to]).unwrap().cost()
            })
        },
    ]);
    nearest / path
}

/// Four in nine cells are free.
fn zero_one(
    Map {
        board,
        pairs,
        noise,
        ..
    }: &Map,
) -> f64 {
    let (width, stride, mut searcher) = (board.width(), board.width() + 2, Searcher::new());
    let toll = |pos: Pos| u8::from(noise[pos.y * width + pos.x] > 4);
    let pos_of = |cell: usize| Pos::new(cell % stride, cell / stride).offset(-1, -1);
    // A wall is 2.
    let tolls = Vec::from_iter(
        (0..stride * (board.height() + 2))
            .map(pos_of)
            .map(|pos| if board.is_passable(pos) { toll(pos) } else { 2 }),
    );
    let by_hand = |from: Pos| {
        let (start, mut costs) = (
            (from.y + 1) * stride + from.x + 1,
            vec![u32::MAX; tolls.len()],
        );
        let mut queue = VecDeque::from([start]);
        costs[start] = 0;
        while let Some(cell) = queue.pop_front() {
            for next in [cell + 1, cell + stride, cell - 1, cell - stride] {
                let cost = costs[cell] + u32::from(tolls[next]);
                if tolls[next] < 2 && cost < costs[next] {
                    costs[next] = cost;
                    if tolls[next] == 0 {
                        queue.push_front(next)
                    } else {
                        queue.push_back(next)
                    }
                }
            }
        }
        costs
    };
    let rules = Rules::new(Moves::Four).costs(|_, to| Some(toll(to).into()));
    let [deque, ours] = race([
        &mut || {
            apart(pairs[..3].iter(), |pair| {
                let (seconds, costs) = timed(|| by_hand(pair.0));
                let reached = costs
                    .iter()
                    .enumerate()
                    .filter(|(_, cost)| **cost < u32::MAX);
                (
                    seconds,
                    peer::checksum(
                        reached.map(|(cell, &cost)| (peer::node(pos_of(cell)), fixed(cost.into()))),
                    ),
                )
            })
        },
        &mut || {
            apart(pairs[..3].iter(), |pair| {
                let (seconds, field) = timed(|| searcher.field_from(board, rules, &[pair.0]));
                (seconds, field_checksum(field))
            })
        },
    ]);
    ours / deque
}

//! Speed-ups over the `pathfinding` crate, map by map.

use gridwalk::{Board, Field, Moves, Pos, Regions, Rules, Searcher, bfs_distance};

use crate::Filter;
use crate::peer::{self, Peer};
use crate::support::{maps, rng::Rng};
use crate::textbook::Textbook;
use crate::timing::{each, print_head, print_row, race, timed, times};

struct Map {
    name: String,
    board: Board,
    /// Seeded random pairs that a path joins.
    pairs: Vec<(Pos, Pos)>,
    /// Evenly spaced rows of the map's scenario file or, without one, random pairs.
    scenarios: Vec<(Pos, Pos)>,
    /// Seeded costs of 1 to 9 for entering each cell, in reading order.
    tolls: Vec<u8>,
}

/// The names of some columns, and what measures them on a map.
type Part = (&'static [&'static str], fn(&Map) -> Vec<f64>);

const PARTS: [Part; 7] = [
    (&["bfs_distance", "distance", "path"], four_way),
    (&["field"], unit_field),
    (&["regions"], regions),
    (&["octile"], octile),
    (&["eight"], eight_way),
    (&["cost field"], cost_field),
    (&["cost distance"], cost_distance),
];

pub fn print(filter: &Filter) {
    let wanted =
        |(names, _): &&Part| filter.wants("ratios") || names.iter().any(|name| filter.wants(name));
    let parts: Vec<_> = PARTS.iter().filter(wanted).collect();
    if parts.is_empty() {
        return;
    }
    let names: Vec<_> = parts.iter().flat_map(|part| part.0).copied().collect();
    print_head(&[&["Map"], &names[..]].concat());
    let maps = load_maps();
    let mut means = vec![1.0; names.len()];
    for map in &maps {
        let ratios: Vec<_> = parts.iter().flat_map(|part| part.1(map)).collect();
        print_row(&map.name, ratios.iter().copied().map(times));
        means
            .iter_mut()
            .zip(ratios)
            .for_each(|(mean, ratio)| *mean *= ratio.powf(1.0 / maps.len() as f64));
    }
    print_row("**Geometric mean**", means.into_iter().map(times));
}

fn load_maps() -> Vec<Map> {
    let Some(folder) = maps::real_folder() else {
        let rng = &mut Rng(7);
        return vec![
            Map::new("10% walls", maps::scattered(512, 512, 10, rng)),
            Map::new("35% walls", maps::scattered(512, 512, 35, rng)),
            Map::new("small rooms", maps::rooms(512, 8, rng)),
            Map::new("large rooms", maps::rooms(512, 64, rng)),
            Map::new("maze", maps::maze(512, 512, rng)),
        ];
    };
    let paths = maps::files(&folder, "map");
    assert!(!paths.is_empty(), "{} has no .map file", folder.display());
    let load = |path: &std::path::PathBuf| {
        let mut map = Map::new(
            &path.file_stem().unwrap().to_string_lossy(),
            maps::read_map(path),
        );
        let scenarios = path.with_extension("map.scen");
        if scenarios.exists() {
            let mut rows = maps::read_scenarios(&scenarios);
            rows.retain(|row| row.length > 0.0);
            map.scenarios = (0..50)
                .map(|i| &rows[i * rows.len() / 50])
                .map(|row| (row.start, row.goal))
                .collect();
        }
        map
    };
    paths.iter().map(load).collect()
}

impl Map {
    fn new(name: &str, board: Board) -> Map {
        let (mut rng, regions) = (Rng(1), Regions::new(&board, Moves::Four));
        let random_pairs = std::iter::repeat_with(|| (rng.open_pos(&board), rng.open_pos(&board)));
        let pairs: Vec<_> = random_pairs
            .filter(|&(from, to)| regions.connected(from, to))
            .take(100)
            .collect();
        let tolls = (0..board.width() * board.height())
            .map(|_| 1 + rng.below(9) as u8)
            .collect();
        Map {
            name: name.to_owned(),
            board,
            scenarios: pairs[..50].to_vec(),
            pairs,
            tolls,
        }
    }

    fn with_tolls(&self) -> (Peer, Rules<impl Fn(Pos, Pos) -> Option<u32> + Copy>) {
        let (tolls, width) = (&self.tolls[..], self.board.width());
        let toll = move |pos: Pos| tolls[pos.y * width + pos.x];
        (
            Peer::with_tolls(&self.board, toll),
            Rules::new(Moves::Four).costs(move |_, to| Some(toll(to).into())),
        )
    }
}

fn four_way(Map { board, pairs, .. }: &Map) -> Vec<f64> {
    let (peer, mut first, mut second) = (Peer::new(board), Searcher::new(), Searcher::new());
    let [bfs, astar, ours @ ..] = race([
        &mut || each(pairs, |(from, to)| peer.bfs_four(from, to)),
        &mut || each(pairs, |(from, to)| peer.astar_four(from, to)),
        &mut || each(pairs, |(from, to)| bfs_distance(board, from, to).unwrap()),
        &mut || {
            each(pairs, |(from, to)| {
                first
                    .distance(board, Moves::Four, from, to)
                    .unwrap()
                    .round()
            })
        },
        &mut || {
            each(pairs, |(from, to)| {
                second.path(board, Moves::Four, from, to).unwrap().steps() as u32
            })
        },
    ]);
    ours.map(|ours| bfs.min(astar) / ours).to_vec()
}

fn eight_way(Map { board, pairs, .. }: &Map) -> Vec<f64> {
    let (peer, mut searcher, pairs) = (Peer::new(board), Searcher::new(), &pairs[..50]);
    let [bfs, astar, ours] = race([
        &mut || each(pairs, |(from, to)| peer.bfs_eight(from, to)),
        &mut || each(pairs, |(from, to)| peer.astar_eight(from, to)),
        &mut || {
            each(pairs, |(from, to)| {
                searcher
                    .distance(board, Moves::Eight, from, to)
                    .unwrap()
                    .round()
            })
        },
    ]);
    vec![bfs.min(astar) / ours]
}

fn octile(
    Map {
        board, scenarios, ..
    }: &Map,
) -> Vec<f64> {
    let (peer, mut searcher, rules) = (
        Peer::new(board),
        Searcher::new(),
        Rules::new(Moves::Eight).octile(),
    );
    let [astar, ours] = race([
        &mut || {
            each(scenarios, |(from, to)| {
                peer.astar_octile(from, to) as f64 / peer::STRAIGHT as f64
            })
        },
        &mut || {
            each(scenarios, |(from, to)| {
                searcher.distance(board, rules, from, to).unwrap().to_f64()
            })
        },
    ]);
    vec![astar / ours]
}

fn cost_distance(map: &Map) -> Vec<f64> {
    let ((peer, rules), mut searcher, pairs) =
        (map.with_tolls(), Searcher::new(), &map.pairs[..20]);
    let [astar, ours] = race([
        &mut || each(pairs, |(from, to)| peer.astar_four(from, to)),
        &mut || {
            each(pairs, |(from, to)| {
                searcher
                    .distance(&map.board, rules.min_cost(1), from, to)
                    .unwrap()
                    .round()
            })
        },
    ]);
    vec![astar / ours]
}

fn unit_field(map: &Map) -> Vec<f64> {
    fields(map, &Peer::new(&map.board), Rules::new(Moves::Four))
}

fn cost_field(map: &Map) -> Vec<f64> {
    let (peer, rules) = map.with_tolls();
    fields(map, &peer, rules)
}

/// Only making the fields is timed. Every cell of both then goes into a checksum.
fn fields(
    map: &Map,
    peer: &Peer,
    rules: Rules<impl Fn(Pos, Pos) -> Option<u32> + Copy>,
) -> Vec<f64> {
    let mut searcher = Searcher::new();
    let mix = |node: u32, cost: u32| (u128::from(node) * u128::from(cost)).pow(2);
    let of_field = |field: &Field| {
        field
            .iter()
            .map(|(pos, cost)| mix(peer::node(pos), cost.round()))
            .sum()
    };
    let over_sources = |run: &mut dyn FnMut(Pos) -> (f64, u128)| {
        let (seconds, checksums): (Vec<_>, Vec<_>) =
            map.pairs[..5].iter().map(|pair| run(pair.0)).unzip();
        (seconds.iter().sum(), checksums)
    };
    let [dijkstra, ours] = race([
        &mut || {
            over_sources(&mut |source| {
                let (seconds, field) = timed(|| peer.field(source));
                (
                    seconds,
                    field
                        .iter()
                        .map(|(&node, &(_, cost))| mix(node, cost))
                        .sum(),
                )
            })
        },
        &mut || {
            over_sources(&mut |source| {
                let (seconds, field) = timed(|| searcher.field_from(&map.board, rules, &[source]));
                (seconds, of_field(field))
            })
        },
    ]);
    vec![dijkstra / ours]
}

fn regions(Map { board, .. }: &Map) -> Vec<f64> {
    let textbook = Textbook::new(board);
    let sizes = |regions: Regions| {
        (0..regions.count())
            .map(|region| regions.size(region))
            .collect::<Vec<_>>()
    };
    let [flood_fill, ours] = race([&mut || timed(|| textbook.region_sizes()), &mut || {
        timed(|| sizes(Regions::new(board, Moves::Four)))
    }]);
    vec![flood_fill / ours]
}

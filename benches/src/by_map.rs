//! The queries that the matrix lacks, on maps of walls alone.

use gridwalk::{Moves, Path, Regions, Rules, Searcher, bfs_distance};

use crate::peer::{self, Four, Octile, Peer, fixed};
use crate::textbook::Textbook;
use crate::timing::{each, print_head, print_row, race, summary, timed};
use crate::workload::{Map, load_maps};

const OCTILE: Rules = Rules::new(Moves::Eight).octile();

pub fn print() {
    print_head(&["Walls alone", "speed-up"]);
    let maps = load_maps();
    let measure = |map| [&four_way(map)[..], &[regions(map)], &octile(map)].concat();
    let by_map = Vec::from_iter(maps.iter().map(measure));
    let names = [
        "`bfs_distance`",
        "`distance`, four-way",
        "`Regions::new`",
        "`distance`, octile",
        "A `straight` path, octile",
        "`distance`, octile, prepared",
        "The same, over unprepared",
    ];
    for (row, name) in names.into_iter().enumerate() {
        let ratios = Vec::from_iter(by_map.iter().map(|ratios| ratios[row]));
        print_row(name, [summary(&ratios, f64::min)]);
    }
    let saving = maps.iter().map(saving).sum::<f64>() / maps.len() as f64;
    println!(
        "\nThe line through its waypoints is {:.1}% shorter than its cost.",
        100.0 * saving
    );
}

fn four_way(Map { board, pairs, .. }: &Map) -> [f64; 2] {
    let (peer, mut first) = (Peer::new(board), Searcher::new());
    let [bfs, astar, ours @ ..] = race([
        &mut || {
            each(pairs, |(from, to)| {
                peer.bfs::<Four>(from, |at| at == peer::node(to))
            })
        },
        &mut || each(pairs, |(from, to)| peer.astar::<Four>(from, to).unwrap()),
        &mut || {
            each(pairs, |(from, to)| {
                fixed(bfs_distance(board, from, to).unwrap().into())
            })
        },
        &mut || {
            each(pairs, |(from, to)| {
                fixed(first.distance(board, Moves::Four, from, to).unwrap())
            })
        },
    ]);
    ours.map(|ours| bfs.min(astar) / ours)
}

fn octile(
    Map {
        board, scenarios, ..
    }: &Map,
) -> [f64; 4] {
    let (peer, [first, second, third]) = (Peer::new(board), &mut [(); 3].map(|()| Searcher::new()));
    let mut prepared = board.clone();
    prepared.prepare(OCTILE);
    let [astar, plain, straight, when_prepared] = race([
        &mut || {
            each(scenarios, |(from, to)| {
                peer.astar::<Octile>(from, to).unwrap()
            })
        },
        &mut || {
            each(scenarios, |(from, to)| {
                fixed(first.distance(board, OCTILE, from, to).unwrap())
            })
        },
        &mut || {
            each(scenarios, |(from, to)| {
                fixed(
                    second
                        .path(board, OCTILE.straight(), from, to)
                        .unwrap()
                        .cost(),
                )
            })
        },
        &mut || {
            each(scenarios, |(from, to)| {
                fixed(third.distance(&prepared, OCTILE, from, to).unwrap())
            })
        },
    ]);
    [
        astar / plain,
        astar / straight,
        astar / when_prepared,
        plain / when_prepared,
    ]
}

/// By what share the line through a straight path's waypoints is shorter than its cost, on average.
fn saving(
    Map {
        board, scenarios, ..
    }: &Map,
) -> f64 {
    let mut searcher = Searcher::new();
    let share = |path: &Path| {
        let lines = path.waypoints().zip(path.waypoints().skip(1));
        let length: f64 = lines
            .map(|(a, b)| (a.x.abs_diff(b.x) as f64).hypot(a.y.abs_diff(b.y) as f64))
            .sum();
        1.0 - length / path.cost().to_f64()
    };
    let shares = scenarios
        .iter()
        .map(|&(from, to)| share(searcher.path(board, OCTILE.straight(), from, to).unwrap()));
    shares.sum::<f64>() / scenarios.len() as f64
}

fn regions(Map { board, .. }: &Map) -> f64 {
    let textbook = Textbook::new(board);
    let sizes = |regions: Regions| {
        (0..regions.count())
            .map(|region| regions.size(region))
            .collect::<Vec<_>>()
    };
    let [flood_fill, ours] = race([&mut || timed(|| textbook.region_sizes()), &mut || {
        timed(|| sizes(Regions::new(board, Moves::Four)))
    }]);
    flood_fill / ours
}

//! The speed matrix: every kind of rule against every kind of query.

use gridwalk::{Board, Cost, Pos, Rules, Searcher};

use crate::Filter;
use crate::peer::{
    self, Eight, Four, HexColumns, HexRows, Length, Octile, OctileCutCorners, Peer, Rule, Squeeze,
    checksum, fixed,
};
use crate::support::{maps, rng::Rng};
use crate::timing::{Runner, apart, each, print_head, print_row, race, summary, timed};
use crate::workload::{Map, load_maps, random_edit};

const COLUMNS: [&str; 5] = ["path", "field", "sources", "nearest", "range"];

/// What the cells cost, and how we are told.
#[derive(Clone, Copy)]
enum Costs {
    None,
    Closure(fn(&Map) -> &[u8]),
    Terrain(fn(&Map) -> &[u8]),
    PreparedWalls,
    /// Patches, on a board that is prepared and then has this many edits.
    Prepared(usize),
}

type Measure = fn(&Map, Costs, &str) -> f64;

const NOISE: fn(&Map) -> &[u8] = |map| &map.noise;
const PATCHES: fn(&Map) -> &[u8] = |map| &map.patches;

#[rustfmt::skip]
const ROWS: [(&str, Measure, Costs); 20] = [
    ("`Four`", measure::<Four>, Costs::None),
    ("`Eight`", measure::<Eight>, Costs::None),
    ("`EightSqueeze`", measure::<Squeeze>, Costs::None),
    ("`Eight`, octile", measure::<Octile>, Costs::None),
    ("`EightCutCorners`, octile", measure::<OctileCutCorners>, Costs::None),
    ("`HexRows`", measure::<HexRows>, Costs::None),
    ("`HexColumns`", measure::<HexColumns>, Costs::None),
    ("Closure: `Four`, noise", measure::<Four>, Costs::Closure(NOISE)),
    ("Closure: octile, patches", measure::<Octile>, Costs::Closure(PATCHES)),
    ("Terrain: `Four`, noise", measure::<Four>, Costs::Terrain(NOISE)),
    ("Terrain: `Four`, patches", measure::<Four>, Costs::Terrain(PATCHES)),
    ("Terrain: octile, patches", measure::<Octile>, Costs::Terrain(PATCHES)),
    ("Terrain: `HexRows`, patches", measure::<HexRows>, Costs::Terrain(PATCHES)),
    ("Terrain: `HexColumns`, patches", measure::<HexColumns>, Costs::Terrain(PATCHES)),
    ("Prepared: `Four`, walls", measure::<Four>, Costs::PreparedWalls),
    ("Prepared: `Eight`, walls", measure::<Eight>, Costs::PreparedWalls),
    ("Prepared: octile, walls", measure::<Octile>, Costs::PreparedWalls),
    ("Prepared: `Four`, patches", measure::<Four>, Costs::Prepared(0)),
    ("Prepared: octile, patches", measure::<Octile>, Costs::Prepared(0)),
    ("Prepared: the same after 200 edits", measure::<Octile>, Costs::Prepared(200)),
];

/// Each cell is the geometric mean over the maps, and then the weakest map.
pub fn print(filter: &Filter) {
    let rows = filter.narrow(&ROWS, |row| row.0);
    let (columns, maps) = (filter.narrow(&COLUMNS, |column| column), load_maps());
    print_head(&[&["Rules"], &columns[..]].concat());
    for (name, measure, costs) in rows {
        let cell = |&column: &&str| {
            if matches!(costs, Costs::Prepared(_) | Costs::PreparedWalls) && column != "path" {
                return String::new();
            }
            let ratios = Vec::from_iter(maps.iter().map(|map| measure(map, costs, column)));
            summary(&ratios, f64::min)
        };
        print_row(name, columns.iter().map(cell));
    }
}

pub fn rules_of<R: Rule>() -> Rules {
    if R::IS_OCTILE {
        Rules::new(R::MOVES).octile()
    } else {
        Rules::new(R::MOVES)
    }
}

fn measure<R: Rule>(map: &Map, costs: Costs, column: &str) -> f64 {
    let (rules, width) = (rules_of::<R>(), map.board.width());
    let mut priced = match costs {
        Costs::None | Costs::PreparedWalls => map.board.clone(),
        Costs::Closure(tolls) | Costs::Terrain(tolls) => maps::with_costs(&map.board, tolls(map)),
        Costs::Prepared(_) => maps::with_costs(&map.board, &map.patches),
    };
    if let Costs::PreparedWalls = costs {
        priced.prepare(rules);
    }
    if let Costs::Prepared(edits) = costs {
        priced.prepare(rules);
        let mut rng = Rng(5);
        for _ in 0..edits {
            let (pos, cost) = random_edit(&priced, &mut rng);
            priced.set_cost(pos, cost);
        }
    }
    // An edit may have parted a pair.
    let regions = gridwalk::Regions::new(&priced, R::MOVES);
    let pairs = map
        .pairs
        .iter()
        .copied()
        .filter(|&(from, to)| regions.connected(from, to))
        .take(16)
        .collect();
    let contest = Contest {
        peer: Peer::new(&priced),
        pairs,
        has_costs: !matches!(costs, Costs::None | Costs::PreparedWalls),
    };
    match costs {
        Costs::Closure(tolls) => {
            let tolls = tolls(map);
            let rules = rules
                .costs(move |_, to| Some(tolls[to.y * width + to.x].into()))
                .min_cost(1);
            contest.run::<R>(column, &map.board, rules)
        }
        _ => contest.run::<R>(column, &priced, rules),
    }
}

struct Contest {
    peer: Peer,
    pairs: Vec<(Pos, Pos)>,
    has_costs: bool,
}

impl Contest {
    /// The peer's time over ours. Where `bfs` serves, the peer takes the faster of two searches.
    fn run<R: Rule>(
        &self,
        column: &str,
        board: &Board,
        rules: Rules<impl Fn(Pos, Pos) -> Option<u32> + Copy>,
    ) -> f64 {
        let (Contest { peer, pairs, .. }, mut searcher) = (self, Searcher::new());
        let (starts, goals): (Vec<Pos>, Vec<Pos>) = pairs.iter().copied().unzip();
        let bfs_serves = !self.has_costs && !R::IS_OCTILE;
        let best_of_two =
            |bfs: Runner<'_, Vec<u64>>, other: Runner<'_, Vec<u64>>, ours: Runner<'_, Vec<u64>>| {
                if bfs_serves {
                    let [bfs, other, ours] = race([&mut || bfs(), &mut || other(), &mut || ours()]);
                    bfs.min(other) / ours
                } else {
                    let [other, ours] = race([&mut || other(), &mut || ours()]);
                    other / ours
                }
            };
        match column {
            "path" => best_of_two(
                &mut || {
                    each(pairs, |(from, to)| {
                        peer.bfs::<R>(from, |at| at == peer::node(to))
                    })
                },
                &mut || each(pairs, |(from, to)| peer.astar::<R>(from, to).unwrap()),
                &mut || {
                    each(pairs, |(from, to)| {
                        fixed(searcher.path(board, rules, from, to).unwrap().cost())
                    })
                },
            ),
            "nearest" => {
                let is_goal = peer.goal_test(&goals);
                best_of_two(
                    &mut || each(&starts, |from| peer.bfs::<R>(from, &is_goal)),
                    &mut || each(&starts, |from| peer.dijkstra::<R>(from, &is_goal)),
                    &mut || {
                        each(&starts, |from| {
                            fixed(searcher.nearest(board, rules, from, &goals).unwrap().cost())
                        })
                    },
                )
            }
            "range" => {
                let limit = if self.has_costs { 60 } else { 20 };
                let [theirs, ours] = race([
                    &mut || each(&starts, |from| peer.range::<R>(from, limit)),
                    &mut || {
                        apart(starts.chunks(1), |from| {
                            our_field(&mut searcher, board, rules.limit(limit), from)
                        })
                    },
                ]);
                theirs / ours
            }
            _ => {
                let sources = if column == "field" {
                    starts[..3].chunks(1)
                } else {
                    starts.chunks(16)
                };
                let their_field = |sources| {
                    let (seconds, field) = timed(|| peer.field::<R>(sources));
                    (
                        seconds,
                        checksum(field.iter().map(|(&node, &(_, cost))| (node, cost.fixed()))),
                    )
                };
                let [theirs, ours] =
                    race([&mut || apart(sources.clone(), their_field), &mut || {
                        apart(sources.clone(), |sources| {
                            our_field(&mut searcher, board, rules, sources)
                        })
                    }]);
                theirs / ours
            }
        }
    }
}

/// Only making a field is timed. Every cell then goes into a checksum.
pub fn our_field(
    searcher: &mut Searcher,
    board: &Board,
    rules: Rules<impl Fn(Pos, Pos) -> Option<u32>>,
    sources: &[Pos],
) -> (f64, u64) {
    let (seconds, field) = timed(|| searcher.field_from(board, rules, sources));
    (seconds, field_checksum(field.iter()))
}

pub fn field_checksum(costs: impl Iterator<Item = (Pos, Cost)>) -> u64 {
    checksum(costs.map(|(pos, cost)| (peer::node(pos), fixed(cost))))
}

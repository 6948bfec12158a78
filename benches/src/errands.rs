//! Collecting keys in mazes, and tours.

use gridwalk::{Board, Locks, Moves, Pos, Searcher, bfs_path};
use pathfinding::prelude::{bfs, dijkstra};

use crate::peer::{self, Node, Peer};
use crate::support::{maps, rng::Rng};
use crate::timing::{each, milliseconds, print_head, print_row, race, timed, times};

const START: Pos = Pos::new(40, 40);
const SIDE: usize = 81;

struct Vault {
    board: Board,
    locks: Locks,
    /// The key and the door of each cell, as sets of kinds.
    items: Vec<(u32, u32)>,
    all_kinds: u32,
    /// The start, then each kind's key.
    places: Vec<Pos>,
}

fn cell(node: Node) -> usize {
    (node >> 16) as usize * (SIDE + 2) + (node & 0xffff) as usize
}

impl Vault {
    /// A maze in which the door of each kind stands on the way to the key of a later one.
    fn new(kinds: u32, rng: &mut Rng) -> Vault {
        let board = maps::maze(SIDE, SIDE, rng);
        let (mut locks, mut items) = (Locks::new(), vec![(0, 0); (SIDE + 2).pow(2)]);
        // No door may shut off an earlier key, or the maze could have no answer.
        let (mut needed, mut places) = (vec![START], vec![START]);
        let mut kind = 0;
        while kind < kinds {
            let key = rng.open_pos(&board);
            let mut way = bfs_path(&board, START, key).unwrap().positions().to_vec();
            way.retain(|pos| !needed.contains(pos));
            if way.len() < 2 {
                continue;
            }
            if kind > 0 {
                let (door, earlier) = (
                    way[rng.below(way.len() - 1)],
                    rng.below(kind as usize) as u32,
                );
                locks.add_door(door, earlier);
                items[cell(peer::node(door))].1 |= 1 << earlier;
            }
            locks.add_key(key, kind);
            items[cell(peer::node(key))].0 |= 1 << kind;
            needed.extend(way);
            places.push(key);
            kind += 1;
        }
        Vault {
            board,
            locks,
            items,
            places,
            all_kinds: (1 << kinds) - 1,
        }
    }

    /// The peer's search over cell and key set.
    fn bfs(&self, peer: &Peer) -> usize {
        let moves = |&(at, held): &(Node, u32)| {
            peer.four(at).filter_map(move |(next, _)| {
                let (key, door) = self.items[cell(next)];
                (door & !held == 0).then_some((next, held | key))
            })
        };
        bfs(&(peer::node(START), 0), moves, |&(_, held)| {
            held == self.all_kinds
        })
        .unwrap()
        .len()
            - 1
    }

    /// The peer's search over key and key set, which is right only for a maze with no loops.
    fn dijkstra(&self, peer: &Peer) -> usize {
        let way = |from: Pos, to: Pos| {
            let cells = bfs(
                &peer::node(from),
                |&at| peer.four(at).map(|(next, _)| next),
                |&at| at == peer::node(to),
            )
            .unwrap();
            let items = cells[..cells.len() - 1]
                .iter()
                .map(|&node| self.items[cell(node)]);
            (
                cells.len() - 1,
                items.fold(0, |needs, (key, door)| needs | key | door),
            )
        };
        let row = |&from: &Pos| self.places[1..].iter().map(|&to| way(from, to)).collect();
        let ways: Vec<Vec<_>> = self.places.iter().map(row).collect();
        let moves = |&(at, held): &(usize, u32)| {
            let open = ways[at]
                .iter()
                .enumerate()
                .filter(move |&(kind, way)| held >> kind & 1 == 0 && way.1 & !held == 0);
            open.map(move |(kind, way)| ((kind + 1, held | 1 << kind), way.0))
        };
        dijkstra(&(0, 0), moves, |&(_, held)| held == self.all_kinds)
            .unwrap()
            .1
    }
}

pub fn print() {
    print_head(&["Errand", "time", "measured against", "ratio"]);
    let (mut rng, mut searcher) = (Rng(4), Searcher::new());
    // With 26 kinds, the search over cells takes many minutes.
    let rivals = [
        (
            16,
            Vault::bfs as fn(&Vault, &Peer) -> usize,
            "`bfs` over cell and key set",
        ),
        (26, Vault::dijkstra, "`dijkstra` over key and key set"),
    ];
    for (kinds, rival, rival_name) in rivals {
        let vaults: Vec<_> = (0..5).map(|_| Vault::new(kinds, &mut rng)).collect();
        let mazes: Vec<_> = vaults
            .iter()
            .map(|vault| (vault, Peer::new(&vault.board)))
            .collect();
        let mazes: Vec<_> = mazes.iter().collect();
        let [theirs, ours] = race([
            &mut || each(&mazes, |(vault, peer)| rival(vault, peer)),
            &mut || {
                each(&mazes, |(vault, _)| {
                    searcher
                        .collect_keys(&vault.board, Moves::Four, &vault.locks, START)
                        .unwrap()
                        .steps()
                })
            },
        ]);
        let cells = [
            milliseconds(ours / 5.0),
            rival_name.into(),
            times(theirs / ours) + " as fast",
        ];
        print_row(&format!("`collect_keys`, {kinds} kinds, 81² maze"), cells);
    }
    crate::crowded::print_rows();
    for (name, board) in [
        ("rooms", maps::rooms(512, 32, &mut rng)),
        ("maze", maps::maze(512, 512, &mut rng)),
    ] {
        let places: Vec<_> = (0..17).map(|_| rng.open_pos(&board)).collect();
        let (from, stops, best) = (
            places[0],
            &places[1..],
            best_tour(&Peer::new(&board), &places),
        );
        let mut second = Searcher::new();
        let [fields, tour] = race([
            &mut || {
                timed(|| {
                    stops.iter().all(|&stop| {
                        second
                            .field_from(&board, Moves::Four, &[stop])
                            .get(from)
                            .is_some()
                    })
                })
            },
            &mut || {
                timed(|| {
                    searcher
                        .tour(&board, Moves::Four, from, stops, None)
                        .unwrap()
                        .cost()
                        == best
                })
            },
        ]);
        let cells = [
            milliseconds(tour),
            "its 16 fields".into(),
            times(tour / fields) + " the time",
        ];
        print_row(&format!("`tour`, 16 stops, 512² {name}"), cells);
    }
}

/// The peer's answer for a tour from the first of `places` through the rest.
fn best_tour(peer: &Peer, places: &[Pos]) -> u32 {
    let row = |&from: &Pos| {
        places
            .iter()
            .map(|&to| (peer.bfs::<peer::Four>(from, |at| at == peer::node(to)) >> 32) as u32)
            .collect()
    };
    let (steps, count): (Vec<Vec<_>>, _) = (places.iter().map(row).collect(), places.len());
    let moves = |&(at, seen): &(usize, u32)| {
        steps[at]
            .iter()
            .enumerate()
            .map(move |(next, &steps)| ((next, seen | 1 << next), steps))
    };
    dijkstra(&(0, 1), moves, |&(_, seen)| {
        seen.count_ones() as usize == count
    })
    .unwrap()
    .1
}

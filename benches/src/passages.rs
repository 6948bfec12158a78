//! The rows of the matrix for thin walls, stairs, links and seams, and for ground that is mostly even.

use std::collections::HashMap;

use gridwalk::{Board, Direction, Pos, Regions, Searcher, Wrap};
use pathfinding::num_traits::Zero;
use pathfinding::prelude::{astar, bfs, dijkstra, dijkstra_all};

use crate::matrix::{our_field, rules_of};
use crate::peer::{
    DOWN, Four, HexRows, Length, Node, Octile, Peer, Rule, checksum, distance, fixed, node,
};
use crate::support::{maps, rng::Rng};
use crate::timing::{each, print_head, print_row, race, summary, timed};
use crate::workload::{Map, load_maps};

const LINK_COST: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    None,
    FewThinWalls,
    ThinWalls,
    Floors,
    Wrapping,
    Links,
}

/// The map's board, with costs.
type Ground = fn(&Map) -> Board;
type Measure = fn(&Map, Ground, Kind) -> Option<[f64; 4]>;

const EVEN: Ground = |map| map.board.clone();
const PATCHES: Ground = |map| maps::with_costs(&map.board, &map.patches);
const SPECKS: Ground = |map| {
    let mut rng = Rng(40);
    let costs = map
        .patches
        .iter()
        .map(|_| if rng.below(1000) == 0 { 5 } else { 1 });
    maps::with_costs(&map.board, &Vec::from_iter(costs))
};
const BLOBS: Ground = |map| {
    let costs = map
        .patches
        .iter()
        .map(|&cost| if cost == 8 { 4 } else { 1 });
    maps::with_costs(&map.board, &Vec::from_iter(costs))
};

pub fn print() {
    let kinds = [
        ("Even, 36 thin walls", EVEN, Kind::FewThinWalls),
        ("Even, four floors", EVEN, Kind::Floors),
        ("Even, dear specks", SPECKS, Kind::None),
        ("Even, dear blobs", BLOBS, Kind::None),
        ("Thin walls", PATCHES, Kind::ThinWalls),
        ("Four floors", PATCHES, Kind::Floors),
        ("Wrapping", PATCHES, Kind::Wrapping),
        ("100,000 links", PATCHES, Kind::Links),
    ];
    let rules: [(&str, Measure); 3] = [
        ("`Four`", measure::<Four>),
        ("octile", measure::<Octile>),
        ("`HexRows`", measure::<HexRows>),
    ];
    let maps = load_maps();
    print_head(&[
        "Passages",
        "path",
        "prepared path",
        "field",
        "field's time over plain",
    ]);
    for (kind_name, ground, kind) in kinds {
        // On hexagons, even ground is searched as any other is.
        for (rule_name, measure) in &rules[..3 - usize::from(kind_name.starts_with("Even"))] {
            let by_map = Vec::from_iter(maps.iter().filter_map(|map| measure(map, ground, kind)));
            let cells = [0, 1, 2, 3].map(|column| {
                let ratios = Vec::from_iter(by_map.iter().map(|ratios| ratios[column]));
                summary(&ratios, if column == 3 { f64::max } else { f64::min })
            });
            print_row(&format!("{kind_name}: {rule_name}"), cells);
        }
    }
}

/// A board with passages, and the same without.
struct Level {
    plain: Board,
    board: Board,
    links: Vec<(Pos, Pos)>,
}

impl Level {
    fn new(floor: Board, kind: Kind, rng: &mut Rng) -> Level {
        let (width, height) = (floor.width(), floor.height());
        // Floors are copies of the map side by side, each with a column of wall after it.
        let floors = |pos: Pos| floor.cost(Pos::new(pos.x % (width + 1), pos.y));
        let plain = match kind {
            Kind::Floors => Board::from_costs(4 * (width + 1), height, floors),
            _ => floor.clone(),
        };
        let (mut board, mut links) = (plain.clone(), Vec::new());
        match kind {
            Kind::None => {}
            Kind::FewThinWalls => {
                for _ in 0..36 {
                    let pos = rng.open_pos(&board);
                    let next = pos.step(if pos.x > 0 {
                        Direction::West
                    } else {
                        Direction::East
                    });
                    board.set_wall_between(pos, next, true);
                }
            }
            Kind::ThinWalls => {
                for pos in (0..width * height).map(|cell| Pos::new(cell % width, cell / width)) {
                    let next = pos.step(rng.pick(&[Direction::East, Direction::South]));
                    if rng.percent(25) && board.contains(next) {
                        board.set_wall_between(pos, next, true);
                    }
                }
            }
            Kind::Floors => {
                let cells = largest_region::<Four>(&floor);
                for stairs in 0..12 {
                    let foot = rng
                        .pick(&cells)
                        .offset(stairs % 3 * (width as isize + 1), 0);
                    let top = foot.offset(width as isize + 1, 0);
                    links.extend([(foot, top), (top, foot)]);
                }
            }
            Kind::Wrapping => board.set_wrap(Wrap::X),
            Kind::Links => {
                for _ in 0..50_000 {
                    let [a, b] = [(); 2].map(|()| rng.open_pos(&board));
                    links.extend([(a, b), (b, a)]);
                }
            }
        }
        links
            .iter()
            .for_each(|&(from, to)| board.set_link(from, to, Some(LINK_COST)));
        Level {
            plain,
            board,
            links,
        }
    }
}

pub fn open_cells(board: &Board) -> impl Iterator<Item = Pos> {
    let cells = (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| Pos::new(x, y)));
    cells.filter(|&pos| board.is_passable(pos))
}

pub fn largest_region<R: Rule>(board: &Board) -> Vec<Pos> {
    let regions = Regions::new(board, R::MOVES);
    let largest = (0..regions.count()).max_by_key(|&region| regions.size(region));
    open_cells(board)
        .filter(|&pos| regions.get(pos) == largest)
        .collect()
}

/// The peer's map, with every cell's moves worked out beforehand.
struct Graph<R: Rule> {
    peer: Peer,
    /// By cell, a bit for each step, and above those where its other moves are in `far`.
    exits: Vec<u32>,
    far: Vec<Vec<(Node, R::Length)>>,
}

impl<R: Rule> Graph<R> {
    fn new(Level { board, links, .. }: &Level) -> Graph<R> {
        let mut linked = HashMap::<Pos, Vec<Pos>>::new();
        links
            .iter()
            .for_each(|&(from, to)| linked.entry(from).or_default().push(to));
        let mut unlinked = board.clone();
        links
            .iter()
            .for_each(|&(from, to)| unlinked.set_link(from, to, None));
        let peer = Peer::new(board);
        let mut exits = vec![0; (board.width() + 2) * (board.height() + 2)];
        let mut far = vec![Vec::new()];
        for pos in open_cells(board) {
            let exits = &mut exits[peer.index(node(pos))];
            let links = linked.get(&pos).into_iter().flatten();
            let mut others =
                Vec::from_iter(links.map(|&to| (node(to), R::Length::of(LINK_COST, false))));
            for next in unlinked.neighbours(pos, R::MOVES) {
                let step = R::Length::of(peer.toll(node(next)), next.x != pos.x && next.y != pos.y);
                match Direction::EIGHT.iter().position(|&to| pos.step(to) == next) {
                    Some(bit) => *exits |= 1 << bit,
                    None => others.push((node(next), step)),
                }
            }
            if !others.is_empty() {
                *exits |= (far.len() as u32) << 8;
                far.push(others);
            }
        }
        Graph { peer, exits, far }
    }

    #[inline]
    fn moves(&self, at: Node) -> impl Iterator<Item = (Node, R::Length)> + use<'_, R> {
        const ROW: i32 = DOWN as i32;
        const OFFSETS: &[i32; 8] = &[1, ROW, -1, -ROW, ROW + 1, ROW - 1, -ROW - 1, 1 - ROW];
        let exits = self.exits[self.peer.index(at)];
        let mut left = exits as u8;
        let steps = std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            let next = at.wrapping_add_signed(OFFSETS[bit]);
            Some((next, R::Length::of(self.peer.toll(next), bit >= 4)))
        });
        steps.chain(self.far[exits as usize >> 8].iter().copied())
    }

    fn astar(&self, from: Pos, to: Pos, estimate: impl Fn(Node) -> R::Length) -> u64 {
        let goal = node(to);
        astar(
            &node(from),
            |&at| self.moves(at),
            |&at| estimate(at),
            |&at| at == goal,
        )
        .unwrap()
        .1
        .fixed()
    }

    /// Dijkstra's search or, if every move costs 1, a breadth-first one.
    fn spread(&self, kind: Kind, from: Pos, to: Pos) -> u64 {
        if kind == Kind::FewThinWalls && !R::IS_OCTILE {
            let cells = bfs(
                &node(from),
                |&at| self.moves(at).map(|(next, _)| next),
                |&at| at == node(to),
            );
            return R::Length::of(cells.unwrap().len() as u32 - 1, false).fixed();
        }
        dijkstra(&node(from), |&at| self.moves(at), |&at| at == node(to))
            .unwrap()
            .1
            .fixed()
    }

    /// A* with the tightest estimate that an empty map with the same passages gives.
    fn aim(&self, level: &Level, kind: Kind, from: Pos, to: Pos) -> u64 {
        let (goal, width) = (node(to), level.board.width() as u32);
        match kind {
            Kind::None | Kind::FewThinWalls | Kind::ThinWalls => {
                self.astar(from, to, |at| distance::<R>(at, goal))
            }
            Kind::Wrapping => self.astar(from, to, |at| {
                let round = if at % DOWN < goal % DOWN {
                    distance::<R>(at + width, goal)
                } else {
                    distance::<R>(at, goal + width)
                };
                distance::<R>(at, goal).min(round)
            }),
            Kind::Floors => {
                let floor = |at: Node| ((at % DOWN - 1) / (width / 4)) as usize;
                // By floor, the goal and the stairs, each with the least that is left from there.
                let mut ways = [const { Vec::new() }; 4];
                ways[floor(goal)].push((goal, R::Length::zero()));
                let left = |ways: &[Vec<(Node, R::Length)>; 4], at| {
                    ways[floor(at)]
                        .iter()
                        .map(|&(way, rest)| distance::<R>(at, way) + rest)
                        .min()
                };
                let mut waiting =
                    Vec::from_iter(level.links.iter().map(|link| [link.0, link.1].map(node)));
                while let Some((rest, link)) = waiting
                    .iter()
                    .filter_map(|&link| Some((left(&ways, link[1])?, link)))
                    .min()
                {
                    waiting.retain(|&other| other != link);
                    let rest = rest + R::Length::of(LINK_COST, false);
                    if left(&ways, link[0]).is_none_or(|known| rest < known) {
                        ways[floor(link[0])].push((link[0], rest));
                    }
                }
                self.astar(from, to, |at| left(&ways, at).unwrap())
            }
            Kind::Links => self.spread(kind, from, to),
        }
    }
}

/// Gives `None` if thin walls have cut the map to pieces.
fn measure<R: Rule>(map: &Map, ground: Ground, kind: Kind) -> Option<[f64; 4]> {
    let (mut rng, rules) = (Rng(24), rules_of::<R>());
    let level = Level::new(ground(map), kind, &mut rng);
    let cells = largest_region::<R>(&level.board);
    if cells.len() < open_cells(&level.board).count() / 4 {
        return None;
    }
    let pairs = [(); 8].map(|()| (rng.pick(&cells), rng.pick(&cells)));
    let graph = Graph::<R>::new(&level);
    let mut prepared = level.board.clone();
    prepared.prepare(rules);
    let [first, second] = &mut [Searcher::new(), Searcher::new()];
    let paths = |searcher: &mut Searcher, board: &Board| {
        each(&pairs, |(from, to)| {
            fixed(searcher.path(board, rules, from, to).unwrap().cost())
        })
    };
    let [aimed, blind, ours, when_prepared] = race([
        &mut || each(&pairs, |(from, to)| graph.aim(&level, kind, from, to)),
        &mut || each(&pairs, |(from, to)| graph.spread(kind, from, to)),
        &mut || paths(first, &level.board),
        &mut || paths(second, &prepared),
    ]);
    let source = pairs[0].0;
    let [their_field, our_time] = race([
        &mut || {
            let (seconds, field) = timed(|| dijkstra_all(&node(source), |&at| graph.moves(at)));
            (
                seconds,
                checksum(field.iter().map(|(&node, &(_, cost))| (node, cost.fixed()))),
            )
        },
        &mut || our_field(first, &level.board, rules, &[source]),
    ]);
    // With no stairs, each floor needs a source of its own. Times are compared for each cell reached.
    let floor_width = map.board.width() + 1;
    let sources =
        (0..4).map(|floor| Pos::new(source.x % floor_width + floor * floor_width, source.y));
    let sources = Vec::from_iter(sources);
    let each_cell = |searcher: &mut Searcher, board: &Board, sources: &[Pos]| {
        let (seconds, field) = timed(|| searcher.field_from(board, rules, sources));
        (seconds / field.iter().len() as f64, ())
    };
    let [with, without] = race([
        &mut || each_cell(first, &level.board, &[source]),
        &mut || each_cell(second, &level.plain, &sources),
    ]);
    let their_paths = aimed.min(blind);
    Some([
        their_paths / ours,
        their_paths / when_prepared,
        their_field / our_time,
        with / without,
    ])
}

//! The frames of a strategy game: crowds on flow fields, a chase, buildings, and a few single paths.

use std::collections::HashMap;

use gridwalk::{Board, Cause, Moves, Pos, Rules, Searcher};
use pathfinding::prelude::{dijkstra_all, dijkstra_reach};

use crate::matrix::field_checksum;
use crate::peer::{self, Length, Node, Octile, Peer, checksum, distance, fixed};
use crate::support::{maps, rng::Rng};
use crate::timing::{milliseconds, print_head, print_row, timed, times};
use crate::workload::Site;

const SIDE: usize = 1024;
const OCTILE: Rules = Rules::new(Moves::Eight).octile();
const BASES: [Pos; 4] = [
    Pos::new(150, 200),
    Pos::new(850, 300),
    Pos::new(500, 850),
    Pos::new(400, 500),
];
const PLAYER: usize = 3;
/// The last base is a player, who takes a step every so many frames, and is chased from so far.
const FRAMES_PER_STEP: usize = 4;
const CHASE_LIMIT: u32 = 300;
const FRAMES: usize = 120;
const UNITS_PER_BASE: usize = 1000;
const BUDGET: u64 = 150_000;

struct Frame {
    /// There is one in every other frame.
    site: Option<Site>,
    paths: [(Pos, Pos); 4],
    player: Pos,
}

/// What a frame found: a checksum for each path and each field, unless it came too late.
type Answers = Vec<Option<u64>>;

pub fn print() {
    let mut rng = Rng(10);
    let walls = maps::scattered(SIDE, SIDE, 2, &mut rng);
    let mut board = maps::with_costs(&walls, &maps::patches(SIDE, SIDE, &mut rng));
    BASES.iter().for_each(|&base| board.set(base, true));
    let mut crowds =
        BASES.map(|_| Vec::from_iter((0..UNITS_PER_BASE).map(|_| rng.open_pos(&board))));
    for chaser in &mut crowds[PLAYER] {
        *chaser = BASES[PLAYER].offset(rng.below(121) as isize - 60, rng.below(121) as isize - 60);
    }
    let frames = script(board.clone(), &mut rng);

    let (their_times, expected): (Vec<f64>, Vec<Answers>) =
        play_on_peer(&board, &crowds, &frames).unzip();
    let mean = |seconds: &[f64]| seconds.iter().sum::<f64>() / seconds.len() as f64;
    let slowest = |seconds: &[f64]| seconds.iter().copied().fold(0.0, f64::max);
    print_head(&[
        "A frame",
        "mean",
        "slowest",
        "speed-up of the mean",
        "frames with a late answer",
        "latest, in frames",
    ]);
    let figures = |seconds: &[f64], late: usize, latest: usize| {
        let speed_up = times(mean(&their_times) / mean(seconds));
        let [mean, slowest] = [mean(seconds), slowest(seconds)].map(milliseconds);
        [
            mean,
            slowest,
            speed_up,
            format!("{late} of {FRAMES}"),
            latest.to_string(),
        ]
    };
    print_row("`pathfinding`", figures(&their_times, 0, 0));
    for (name, budget) in [
        ("All work done", None),
        ("A budget of 150,000", Some(BUDGET)),
    ] {
        let (seconds, answers): (Vec<f64>, Vec<Answers>) =
            play(&board, &crowds, &frames, budget).unzip();
        let pairs = answers.iter().flatten().zip(expected.iter().flatten());
        assert!(
            pairs
                .into_iter()
                .all(|(ours, theirs)| ours.is_none() || ours == theirs),
            "the answers differ"
        );
        let late = answers.iter().filter(|frame| frame.contains(&None)).count();
        let waits =
            (0..answers[0].len()).flat_map(|at| answers.split(move |frame| frame[at].is_some()));
        print_row(
            name,
            figures(&seconds, late, waits.map(<[_]>::len).max().unwrap()),
        );
    }
}

fn script(mut board: Board, rng: &mut Rng) -> Vec<Frame> {
    let mut standing = Vec::new();
    let mut player = BASES[PLAYER];
    let frame = |number: usize| {
        let site = number.is_multiple_of(2).then(|| {
            Site::random(
                &board,
                &mut standing,
                &[&BASES[..], &[player]].concat(),
                rng,
            )
        });
        site.iter().for_each(|site| site.build(&mut board));
        let errand = |rng: &mut Rng| {
            let from = rng.pos(&board);
            (
                from,
                from.offset(rng.below(129) as isize - 64, rng.below(129) as isize - 64),
            )
        };
        let is_free =
            |pos| board.is_passable(pos) && board.neighbours(pos, Moves::Four).count() == 4;
        let mut errands = std::iter::repeat_with(|| errand(rng))
            .filter(|&(from, to)| is_free(from) && is_free(to));
        let paths = [(); 4].map(|()| errands.next().unwrap());
        if number.is_multiple_of(FRAMES_PER_STEP) {
            player = board.neighbours(player, Moves::Four).next().unwrap();
        }
        Frame {
            site,
            paths,
            player,
        }
    };
    (0..FRAMES).map(frame).collect()
}

fn play(
    board: &Board,
    crowds: &[Vec<Pos>; 4],
    frames: &[Frame],
    budget: Option<u64>,
) -> impl Iterator<Item = (f64, Answers)> {
    let (mut board, mut crowds, mut searcher) = (board.clone(), crowds.clone(), Searcher::new());
    let rules = [OCTILE, OCTILE, OCTILE, OCTILE.limit(CHASE_LIMIT)];
    let mut flows: [_; 4] =
        std::array::from_fn(|base| searcher.flow_field(&board, rules[base], &[BASES[base]]));
    // Each of the four errands has a search of its own, which has seen the level while it loaded.
    let mut searches = [(); 4].map(|()| searcher.flow_field(&board, OCTILE, &[]));
    let mut waiting = [None; 4];
    frames.iter().enumerate().map(move |(number, frame)| {
        let mut is_current = [false; 4];
        let (seconds, paths) = timed(|| {
            frame.site.iter().for_each(|site| site.build(&mut board));
            flows[PLAYER].set_goals(&[frame.player]);
            searcher.set_budget(budget);
            // An errand that is late goes on, and its successor is dropped.
            let paths: [_; 4] = std::array::from_fn(|slot| {
                let (from, to) = *waiting[slot].get_or_insert(frame.paths[slot]);
                searches[slot].set_goals(&[to]);
                let path = searcher.path_in(&board, &mut searches[slot], from);
                waiting[slot].take_if(|_| path != Err(Cause::OverBudget));
                Some(fixed(path.ok()?.cost())).filter(|_| (from, to) == frame.paths[slot])
            });
            // The chase goes first. The other fields take turns to go next, so that none starves.
            for base in [PLAYER]
                .into_iter()
                .chain((number..number + 3).map(|turn| turn % 3))
            {
                is_current[base] = searcher.update(&board, &mut flows[base]);
                for unit in &mut crowds[base] {
                    *unit = flows[base].next_step(*unit).unwrap_or(*unit);
                }
            }
            paths
        });
        let fields =
            (0..4).map(|base| is_current[base].then(|| field_checksum(flows[base].iter())));
        (seconds, paths.into_iter().chain(fields).collect())
    })
}

/// The peer makes its fields anew after each edit or move of their goal, and keeps them otherwise.
fn play_on_peer(
    board: &Board,
    crowds: &[Vec<Pos>; 4],
    frames: &[Frame],
) -> impl Iterator<Item = (f64, Answers)> {
    let mut peer = Peer::new(board);
    let mut crowds = crowds
        .each_ref()
        .map(|crowd| Vec::from_iter(crowd.iter().copied().map(peer::node)));
    let mut fields = [(); 4].map(|()| HashMap::new());
    frames.iter().enumerate().map(move |(number, frame)| {
        let (seconds, paths) = timed(|| {
            if let Some(Site(cells)) = &frame.site {
                cells.iter().for_each(|&(pos, cost)| peer.set(pos, cost));
            }
            let backward = |&at: &Node| {
                let toll = peer.toll(at);
                let step = move |next| u64::of(toll, distance::<peer::Four>(at, next) == 2);
                peer.moves::<Octile>(at)
                    .map(move |(next, _)| (next, step(next)))
            };
            for base in (0..PLAYER).filter(|_| frame.site.is_some()) {
                fields[base] = dijkstra_all(&peer::node(BASES[base]), backward);
            }
            if frame.site.is_some() || number.is_multiple_of(FRAMES_PER_STEP) {
                let player = peer::node(frame.player);
                let reached = dijkstra_reach(&player, backward)
                    .take_while(|item| item.total_cost <= u64::of(CHASE_LIMIT, false));
                fields[PLAYER] = reached
                    .filter_map(|item| Some((item.node, (item.parent?, item.total_cost))))
                    .collect();
            }
            for (crowd, field) in crowds.iter_mut().zip(&fields) {
                crowd
                    .iter_mut()
                    .for_each(|unit| *unit = field.get(unit).map_or(*unit, |entry| entry.0));
            }
            frame.paths.map(|(from, to)| peer.astar::<Octile>(from, to))
        });
        let sum = |field: &HashMap<Node, (Node, u64)>| {
            Some(checksum(field.iter().map(|(&node, entry)| (node, entry.1))))
        };
        (
            seconds,
            paths.into_iter().chain(fields.iter().map(sum)).collect(),
        )
    })
}

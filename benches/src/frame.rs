//! The frames of a game: edits, paths among other units, walks up to buildings and a flow field.

use gridwalk::{Board, Direction, Grid, Moves, Pos, Rules, Searcher};
use pathfinding::prelude::{astar, dijkstra_all};

use crate::matrix::field_checksum;
use crate::peer::{self, Length, Node, Octile, Peer, checksum, distance, fixed};
use crate::support::{maps, rng::Rng};
use crate::timing::{milliseconds, print_head, print_row, timed, times};
use crate::workload::random_edit;

const SIDE: usize = 512;
const OCTILE: Rules = Rules::new(Moves::Eight).octile();

struct Frame {
    edits: [(Pos, Option<u32>); 2],
    paths: [(Pos, Pos); 8],
    /// A start, and the middle of a building of 3×3 cells.
    approaches: [(Pos, Pos); 4],
    flow_goal: Option<Pos>,
}

pub fn print() {
    let mut rng = Rng(10);
    let mut board = maps::with_costs(
        &maps::scattered(SIDE, SIDE, 2, &mut rng),
        &maps::patches(SIDE, SIDE, &mut rng),
    );
    // Buildings stand apart, each with open ground round it that no edit touches.
    let buildings = Vec::from_iter((0..64).map(|i| {
        Pos::new(
            i % 8 * 64 + 8 + rng.below(48),
            i / 8 * 64 + 8 + rng.below(48),
        )
    }));
    for (building, square) in buildings
        .iter()
        .flat_map(|&building| (0..49).map(move |square| (building, square)))
    {
        let (dx, dy) = (square % 7 - 3_isize, square / 7 - 3);
        board.set(building.offset(dx, dy), dx.abs().max(dy.abs()) > 1);
    }
    let mut occupied = Grid::from_fn(SIDE, SIDE, |_| false);
    (0..200).for_each(|_| occupied.set(rng.open_pos(&board), true));
    board.prepare(OCTILE);
    let (mut peer, mut searcher) = (Peer::new(&board), Searcher::new());

    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    for number in 0..200 {
        let frame = Frame::random(number, &board, &buildings, &occupied, &mut rng);
        let (their_time, expected) = frame.play_on_peer(&mut peer, &occupied);
        let (our_time, answers) = frame.play(&mut board, &mut searcher, &occupied);
        assert_eq!(answers, expected, "the answers differ");
        theirs.push(their_time);
        ours.push(our_time);
    }
    let mean = |frames: &[f64]| frames.iter().sum::<f64>() / frames.len() as f64;
    let slowest = |frames: &[f64]| frames.iter().copied().fold(0.0, f64::max);
    print_head(&["200 frames", "gridwalk", "`pathfinding`", "speed-up"]);
    for (name, summary) in [("mean", mean as fn(&[f64]) -> f64), ("slowest", slowest)] {
        print_row(
            name,
            [
                milliseconds(summary(&ours)),
                milliseconds(summary(&theirs)),
                times(summary(&theirs) / summary(&ours)),
            ],
        );
    }
}

impl Frame {
    fn random(
        number: usize,
        board: &Board,
        buildings: &[Pos],
        occupied: &Grid<bool>,
        rng: &mut Rng,
    ) -> Frame {
        let is_clear_of_buildings =
            |pos: Pos| buildings.iter().all(|building| building.manhattan(pos) > 6);
        let edits = [(); 2].map(|()| {
            std::iter::repeat_with(|| random_edit(board, rng))
                .find(|edit| is_clear_of_buildings(edit.0))
                .unwrap()
        });
        let is_free = |pos: &Pos| {
            !occupied[*pos]
                && edits.iter().all(|edit| edit.0 != *pos)
                && board.neighbours(*pos, Moves::Four).count() == 4
        };
        let free_pos = |rng: &mut Rng| {
            std::iter::repeat_with(|| rng.open_pos(board))
                .find(is_free)
                .unwrap()
        };
        let mut across = || {
            std::iter::repeat_with(|| (free_pos(rng), free_pos(rng)))
                .find(|(a, b)| a.manhattan(*b) >= SIDE / 2)
                .unwrap()
        };
        Frame {
            edits,
            paths: [(); 8].map(|()| across()),
            approaches: [(); 4].map(|()| (free_pos(rng), rng.pick(buildings))),
            flow_goal: number.is_multiple_of(10).then(|| free_pos(rng)),
        }
    }

    fn play(
        &self,
        board: &mut Board,
        searcher: &mut Searcher,
        occupied: &Grid<bool>,
    ) -> (f64, Vec<u64>) {
        let (seconds, (mut answers, field)) = timed(|| {
            self.edits
                .iter()
                .for_each(|&(pos, cost)| board.set_cost(pos, cost));
            let among_units = OCTILE.costs(|_, to| (!occupied[to]).then_some(1));
            let mut answers = Vec::from_iter(self.paths.map(|(from, to)| {
                fixed(searcher.path(board, among_units, from, to).unwrap().cost())
            }));
            answers.extend(self.approaches.map(|(from, to)| {
                fixed(searcher.approach(board, OCTILE, from, to).unwrap().cost())
            }));
            (
                answers,
                self.flow_goal
                    .map(|goal| searcher.field_to(board, OCTILE, &[goal])),
            )
        });
        answers.extend(field.map(field_checksum));
        (seconds, answers)
    }

    fn play_on_peer(&self, peer: &mut Peer, occupied: &Grid<bool>) -> (f64, Vec<u64>) {
        let units = Vec::from_iter(occupied.iter().filter(|cell| *cell.1).map(|cell| cell.0));
        let copy = peer.clone();
        let is_occupied = copy.goal_test(&units);
        let (seconds, (mut answers, field)) = timed(|| {
            self.edits
                .iter()
                .for_each(|&(pos, cost)| peer.set(pos, cost));
            let path = |(from, to): (Pos, Pos)| {
                let (goal, moves) = (peer::node(to), |&at: &Node| {
                    peer.moves::<Octile>(at).filter(|step| !is_occupied(step.0))
                });
                astar(
                    &peer::node(from),
                    moves,
                    |&at| distance::<Octile>(at, goal),
                    |&at| at == goal,
                )
                .unwrap()
                .1
            };
            // The peer is told which cells are nearest to a building.
            let approach = |(from, building): (Pos, Pos)| {
                let doors = Direction::FOUR.map(|side| peer::node(building.step(side).step(side)));
                let estimate = |&at: &Node| {
                    doors
                        .iter()
                        .map(|&door| distance::<Octile>(at, door))
                        .fold(u64::MAX, u64::min)
                };
                astar(
                    &peer::node(from),
                    |&at| peer.moves::<Octile>(at),
                    estimate,
                    |at| doors.contains(at),
                )
                .unwrap()
                .1
            };
            let backward = |&at: &Node| {
                let toll = peer.toll(at);
                peer.moves::<Octile>(at).map(move |(next, _)| {
                    (next, u64::of(toll, distance::<peer::Four>(at, next) == 2))
                })
            };
            let answers = [&self.paths.map(path)[..], &self.approaches.map(approach)].concat();
            (
                answers,
                self.flow_goal
                    .map(|goal| dijkstra_all(&peer::node(goal), backward)),
            )
        });
        answers.extend(
            field.map(|field| checksum(field.iter().map(|(&node, &(_, cost))| (node, cost)))),
        );
        (seconds, answers)
    }
}

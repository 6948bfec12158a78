//! `explore`, against the plain reference and against a `Searcher`.

mod totals;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::catch_unwind;

use gridwalk::{Board, Cause, Cost, Direction, ExploreError, Moves, Pos, Searcher, explore};

use crate::support::reference::{self, Total};
use crate::support::trials::any_pos;
use crate::support::{maps, rng::Rng};
use crate::{at, heap};

type Node = (Pos, u8);
type Move = (Pos, u8, u32);

/// A random table of moves, with free moves, cycles, ties, and moves onto walls and off the map.
struct Puzzle {
    board: Board,
    moves: BTreeMap<Node, Vec<Move>>,
    starts: Vec<Node>,
    goals: BTreeSet<Node>,
    limit: Option<u32>,
}

impl Puzzle {
    fn random(rng: &mut Rng) -> Puzzle {
        let board = maps::scattered(rng.pick(&[1, 3, 9, 20]), rng.pick(&[1, 4, 11]), 15, rng);
        let palettes: [&[u32]; 5] = [
            &[1],
            &[0, 0, 1],
            &[0, 1, 2, 3],
            &[1, 1000, 5000],
            &[0, 1, 1 << 31, u32::MAX],
        ];
        let (costs, states) = (rng.pick(&palettes), rng.pick(&[1, 2, 5]));
        let node = |rng: &mut Rng| (any_pos(&board, rng), rng.below(states) as u8);
        let mut moves = BTreeMap::new();
        for cell in 0..board.width() * board.height() {
            let pos = at(cell % board.width(), cell / board.width());
            for state in 0..states as u8 {
                let list = (0..rng.below(6)).map(|_| {
                    let (far, state) = node(rng);
                    let to = if rng.percent(10) {
                        far
                    } else {
                        pos.step(rng.pick(&Direction::EIGHT))
                    };
                    (to, state, rng.pick(costs))
                });
                moves.insert((pos, state), list.collect());
            }
        }
        Puzzle {
            starts: (0..rng.below(4)).map(|_| node(rng)).collect(),
            goals: (0..rng.below(5)).map(|_| node(rng)).collect(),
            limit: rng.percent(25).then(|| rng.below(9) as u32),
            board,
            moves,
        }
    }

    fn legal_moves(&self, from: Node) -> Vec<(Node, Total)> {
        let legal = self.moves[&from]
            .iter()
            .filter(|step| self.board.is_passable(step.0));
        legal
            .map(|&(pos, state, cost)| ((pos, state), cost.into()))
            .collect()
    }

    fn search(
        &self,
        starts: impl IntoIterator<Item = Node>,
        moves: impl Fn(Node) -> Vec<(Node, Total)>,
    ) -> BTreeMap<Node, Total> {
        let starts = starts
            .into_iter()
            .filter(|start| self.board.is_passable(start.0));
        let best = reference::dijkstra(
            starts.map(|start| (start, 0)),
            self.limit.unwrap_or(u32::MAX).into(),
            moves,
        );
        best.into_iter()
            .map(|(node, (total, _))| (node, total))
            .collect()
    }

    fn forward(&self) -> BTreeMap<Node, Total> {
        self.search(self.starts.clone(), |node| self.legal_moves(node))
    }

    fn backward(&self) -> BTreeMap<Node, Total> {
        let mut reversed = BTreeMap::<Node, Vec<_>>::new();
        for &from in self
            .moves
            .keys()
            .filter(|from| self.board.is_passable(from.0))
        {
            for (to, cost) in self.legal_moves(from) {
                reversed.entry(to).or_default().push((from, cost));
            }
        }
        self.search(self.goals.clone(), |node| {
            reversed.get(&node).cloned().unwrap_or_default()
        })
    }

    fn best(&self) -> Option<Total> {
        let costs = self.forward();
        self.goals
            .iter()
            .filter_map(|goal| costs.get(goal).copied())
            .min()
    }

    fn exploration(&self) -> gridwalk::Exploration<'_, u8, impl FnMut(Pos, u8) -> Vec<Move>> {
        let exploration = explore(&self.board, self.starts.clone(), |pos, state| {
            self.moves[&(pos, state)].clone()
        });
        match self.limit {
            Some(limit) => exploration.limit(limit),
            None => exploration,
        }
    }
}

fn puzzles(seed: u64) -> impl Iterator<Item = Puzzle> {
    let mut rng = Rng(seed);
    (0..1500).map(move |_| Puzzle::random(&mut rng))
}

#[test]
fn all_holds_every_cost() {
    for puzzle in puzzles(70) {
        let (reached, expected) = (puzzle.exploration().all().unwrap(), puzzle.forward());
        let found = reached
            .iter()
            .map(|(pos, state, cost)| ((pos, state), cost.round().into()));
        assert_eq!(found.clone().count(), expected.len());
        assert_eq!(BTreeMap::from_iter(found), expected);
        for &(pos, state) in puzzle.moves.keys().chain(&puzzle.goals) {
            assert_eq!(
                reached.get(pos, state).map(|cost| cost.round().into()),
                expected.get(&(pos, state)).copied()
            );
        }
    }
}

#[test]
fn until_gives_a_cheapest_walk_of_legal_moves() {
    let mut solved = 0;
    for puzzle in puzzles(71) {
        let walk = puzzle
            .exploration()
            .until(|pos, state| puzzle.goals.contains(&(pos, state)));
        assert_eq!(
            walk.as_ref().ok().map(|walk| walk.cost().round().into()),
            puzzle.best()
        );
        let Ok(walk) = walk else { continue };
        let nodes = Vec::from_iter(
            walk.positions()
                .iter()
                .copied()
                .zip(walk.states().iter().copied()),
        );
        assert!(
            puzzle.starts.contains(&nodes[0]) && puzzle.goals.contains(&nodes[nodes.len() - 1])
        );
        let cheapest_move = |pair: &[Node]| {
            let moves = puzzle.legal_moves(pair[0]).into_iter();
            moves
                .filter(|step| step.0 == pair[1])
                .map(|step| step.1)
                .min()
        };
        assert_eq!(
            nodes.windows(2).map(cheapest_move).sum::<Option<Total>>(),
            puzzle.best()
        );
        let totals = puzzle.forward();
        assert_eq!(walk.steps() + 1, walk.totals().len());
        for (node, total) in nodes.iter().zip(walk.totals()) {
            assert_eq!(totals[node], total.round().into());
        }
        solved += 1;
    }
    assert!(solved > 300, "{solved}");
}

#[test]
fn best_cells_are_where_the_costs_from_both_ends_add_up_to_the_best() {
    for puzzle in puzzles(72) {
        let (forward, backward) = (puzzle.forward(), puzzle.backward());
        let expected = puzzle.best().map(|best| {
            let on_best = forward
                .iter()
                .filter(|&(node, cost)| backward.get(node).is_some_and(|rest| cost + rest == best));
            Vec::from_iter(BTreeSet::from_iter(on_best.map(|(node, _)| node.0)))
        });
        assert_eq!(
            puzzle
                .exploration()
                .best_cells(|pos, state| puzzle.goals.contains(&(pos, state)))
                .ok(),
            expected
        );
    }
}

fn steps(pos: Pos, (): ()) -> [(Pos, (), u32); 4] {
    Direction::FOUR.map(|to| (pos.step(to), (), 1))
}

#[test]
fn the_four_plain_moves_give_the_field_of_a_searcher() {
    let (mut rng, mut searcher) = (Rng(73), Searcher::new());
    // The large maze needs more pages than the table starts with.
    for board in [
        maps::scattered(70, 33, 30, &mut rng),
        maps::maze(301, 301, &mut rng),
        maps::spiral(40),
    ] {
        let from = rng.open_pos(&board);
        let reached = explore(&board, [(from, ())], steps).all().unwrap();
        assert_eq!(
            BTreeMap::from_iter(reached.iter().map(|(pos, (), cost)| (pos, cost))),
            BTreeMap::from_iter(searcher.field_from(&board, Moves::Four, &[from]).iter())
        );
    }
}

#[test]
fn sparse_states_are_exact_and_small() {
    // The state is a hash of the walk so far, in which a few walks coincide.
    let moves = |pos: Pos, state: u64| {
        Direction::FOUR.map(|to| {
            (
                pos.step(to),
                (state * 5 + to as u64) % 60_013,
                1 + to as u32 % 2,
            )
        })
    };
    let (board, start) = (Board::from_fn(40, 40, |_| true), (at(20, 20), 1));
    let expected = reference::dijkstra([(start, 0)], 10, |(pos, state)| {
        moves(pos, state)
            .map(|(pos, state, cost)| ((pos, state), cost.into()))
            .to_vec()
    });
    let usage =
        heap::measure(|| {
            let reached = explore(&board, [start], moves).limit(10).all().unwrap();
            assert_eq!(reached.iter().count(), expected.len());
            assert!(expected.iter().all(
                |(&(pos, state), best)| reached.get(pos, state) == Some((best.0 as u32).into())
            ));
        });
    assert!(
        expected.len() > 20_000 && usage.peak < 120 * expected.len(),
        "{usage:?} for {}",
        expected.len()
    );
}

#[test]
fn states_that_begin_sparse_and_end_dense_are_exact() {
    // So many starts, each in its own state, that most are hashed singly before their pages exist.
    let board = Board::from_fn(8, 8, |_| true);
    let starts = (0..1000).map(|state| (at(state % 8, 0), state));
    let moves = |pos: Pos, state| Direction::FOUR.map(|to| (pos.step(to), state, 1));
    let reached = explore(&board, starts, moves).all().unwrap();
    assert_eq!(reached.iter().count(), 64 * 1000);
    for (pos, state, cost) in reached.iter() {
        assert_eq!(cost, (pos.x.abs_diff(state % 8) + pos.y) as u32);
        assert_eq!(reached.get(pos, state), Some(cost));
    }
}

#[test]
fn a_short_walk_takes_the_same_memory_on_any_map() {
    let [small, large] = [64, 4096].map(|side| {
        let (board, from) = (Board::from_fn(side, side, |_| true), at(32, 32));
        let walk =
            || explore(&board, [(from, ())], steps).until(|pos, ()| pos == from.offset(5, 5));
        heap::measure(|| assert_eq!(walk().unwrap().cost(), 10)).peak
    });
    assert_eq!(small, large);
}

#[test]
fn an_endless_space_ends_in_an_error_that_names_the_remedy() {
    let board = Board::from_fn(1, 1, |_| true);
    for cost in [0, 1] {
        let count_up = || {
            explore(&board, [(at(0, 0), 0_u64)], move |pos, count| {
                [(pos, count + 1, cost)]
            })
            .max_states(1000)
        };
        assert_eq!(
            count_up()
                .until(|_, count| count == 999)
                .map(|walk| walk.states().len()),
            Ok(1000)
        );
        let error = count_up().until(|_, count| count == 1000).unwrap_err();
        assert!(
            error == ExploreError::TooManyStates(1000)
                && error.to_string().contains("`max_states`")
        );
        assert_eq!(count_up().all().err(), Some(error));
        assert_eq!(count_up().best_cells(|_, _| false), Err(error));
    }
}

#[test]
fn a_failure_names_its_cause() {
    let grid = crate::map("...#.");
    let cause = |from, limit: Option<u32>, cost| {
        let exploration = explore(&grid, [(from, ())], |pos: Pos, ()| {
            [(pos.offset(1, 0), (), cost), (pos.offset(-1, 0), (), cost)]
        });
        let exploration = match limit {
            Some(limit) => exploration.limit(limit),
            None => exploration,
        };
        exploration.until(|pos, ()| pos.x == 4).unwrap_err()
    };
    let cases = [
        (at(0, 0), None, 1, Cause::NoPath),
        (at(0, 0), Some(9), 1, Cause::OverLimit),
        (at(0, 0), None, u32::MAX, Cause::OverLimit),
        (at(3, 0), None, 1, Cause::Blocked(at(3, 0))),
        (at(5, 0), None, 1, Cause::OffMap(at(5, 0))),
    ];
    for (from, limit, cost, expected) in cases {
        assert_eq!(
            cause(from, limit, cost),
            ExploreError::Unreachable(expected)
        );
    }
}

#[test]
fn a_closure_that_panics_breaks_nothing() {
    let board = Board::from_fn(30, 1, |_| true);
    let walk_to = |x| {
        let exploration = explore(&board, [(at(0, 0), ())], |pos, ()| {
            [(pos.offset(1, 0), (), [1; 20][pos.x])]
        });
        exploration
            .until(|pos, ()| pos.x == x)
            .map(|walk| walk.cost())
    };
    assert!(catch_unwind(|| walk_to(29)).is_err());
    assert_eq!(walk_to(20), Ok(Cost::from(20)));
}

#[test]
fn directions_agree_with_their_steps() {
    let centre = at(5, 5);
    let delta = |direction| {
        let Pos { x, y } = centre.step(direction);
        (x as isize - 5, y as isize - 5)
    };
    assert_eq!(
        Direction::FOUR.map(delta),
        [(1, 0), (0, 1), (-1, 0), (0, -1)]
    );
    assert_eq!(
        Direction::EIGHT.map(delta)[4..],
        [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    );
    for direction in Direction::EIGHT {
        let (dx, dy) = delta(direction);
        assert_eq!(
            [
                direction.turn_right(),
                direction.opposite(),
                direction.turn_left()
            ]
            .map(delta),
            [(-dy, dx), (-dx, -dy), (dy, -dx)]
        );
        assert_eq!(
            Direction::between(centre, centre.step(direction)),
            Some(direction)
        );
        assert_eq!(
            Direction::between(centre, centre.offset(2 * dx, 2 * dy)),
            None
        );
    }
    assert_eq!(Direction::between(centre, centre), None);
    for symbols in [">v<^", ">V<^", "RDLU", "rdlu", "ESWN", "eswn"] {
        assert!(
            symbols
                .chars()
                .map(Direction::from_char)
                .eq(Direction::FOUR.map(Some))
        );
    }
    assert_eq!(Direction::from_char('.'), None);
}

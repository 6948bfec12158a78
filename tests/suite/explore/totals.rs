//! `explore_totals`, against relaxing every move until nothing changes.

use std::collections::{BTreeMap, BTreeSet};

use gridwalk::{Board, Cause, ExploreError, Grid, Moves, Pos, TotalsExploration, explore_totals};

use super::{Move, Node, Puzzle};
use crate::at;
use crate::support::rng::Rng;

/// A random puzzle whose costs are read as heights, opening times or deadlines.
struct TotalsPuzzle {
    puzzle: Puzzle,
    starts: Vec<Move>,
    /// The total on arrival, from the total so far and the move's number.
    arrive: fn(u32, u32) -> Option<u32>,
}

impl TotalsPuzzle {
    fn random(rng: &mut Rng) -> TotalsPuzzle {
        let puzzle = Puzzle::random(rng);
        let starts = puzzle.starts.iter();
        let starts = starts
            .map(|&(pos, state)| (pos, state, rng.pick(&[0, 0, 2, 70_000])))
            .collect();
        let rules: [fn(u32, u32) -> Option<u32>; 4] = [
            |_, height| Some(height),
            |time, opens| time.max(opens).checked_add(1),
            |time, shuts| (time <= shuts).then(|| time + 1),
            |total, cost| total.checked_add(cost),
        ];
        TotalsPuzzle {
            puzzle,
            starts,
            arrive: rng.pick(&rules),
        }
    }

    fn moves(&self, from: Node, total: u32) -> Vec<Move> {
        let moves = self.puzzle.moves[&from].iter();
        moves
            .filter_map(|&(pos, state, number)| Some((pos, state, (self.arrive)(total, number)?)))
            .collect()
    }

    fn exploration(&self) -> TotalsExploration<'_, u8, impl FnMut(Pos, u8, u32) -> Vec<Move>> {
        let moves = |pos, state, total| self.moves((pos, state), total);
        let exploration = explore_totals(&self.puzzle.board, self.starts.clone(), moves);
        exploration.limit(self.puzzle.limit.unwrap_or(u32::MAX))
    }

    fn lowest_totals(&self) -> BTreeMap<Node, u32> {
        let mut lowest = BTreeMap::new();
        let mut offers = self.starts.clone();
        while !offers.is_empty() {
            for (pos, state, total) in std::mem::take(&mut offers) {
                if self.puzzle.board.is_passable(pos)
                    && total <= self.puzzle.limit.unwrap_or(u32::MAX)
                    && lowest.get(&(pos, state)).is_none_or(|&known| total < known)
                {
                    lowest.insert((pos, state), total);
                    for (to, state, arrival) in self.moves((pos, state), total) {
                        offers.push((to, state, arrival.max(total)));
                    }
                }
            }
        }
        lowest
    }

    /// The nodes that one move from `from` reaches at their lowest total.
    fn best_moves(&self, from: Node, lowest: &BTreeMap<Node, u32>) -> Vec<Node> {
        let so_far = lowest[&from];
        let moves = self.moves(from, so_far).into_iter();
        moves
            .filter(|&(pos, state, total)| lowest.get(&(pos, state)) == Some(&total.max(so_far)))
            .map(|(pos, state, _)| (pos, state))
            .collect()
    }

    fn best(&self, lowest: &BTreeMap<Node, u32>) -> Option<u32> {
        let goals = self.puzzle.goals.iter();
        goals.filter_map(|goal| lowest.get(goal).copied()).min()
    }

    fn is_goal(&self) -> impl Fn(Pos, u8) -> bool {
        |pos, state| self.puzzle.goals.contains(&(pos, state))
    }
}

fn puzzles(seed: u64) -> impl Iterator<Item = TotalsPuzzle> {
    let mut rng = Rng(seed);
    (0..1000).map(move |_| TotalsPuzzle::random(&mut rng))
}

#[test]
fn all_holds_every_lowest_total() {
    for puzzle in puzzles(74) {
        let reached = puzzle.exploration().all().unwrap();
        let found = reached
            .iter()
            .map(|(pos, state, total)| ((pos, state), total.round()));
        assert_eq!(BTreeMap::from_iter(found), puzzle.lowest_totals());
    }
}

#[test]
fn until_gives_a_walk_with_the_lowest_total_all_along() {
    let mut solved = 0;
    for puzzle in puzzles(75) {
        let lowest = puzzle.lowest_totals();
        let walk = puzzle.exploration().until(puzzle.is_goal()).ok();
        assert_eq!(
            walk.as_ref().map(|walk| walk.cost().round()),
            puzzle.best(&lowest)
        );
        let Some(walk) = walk else { continue };
        let node = |step: usize| (walk.positions()[step], walk.states()[step]);
        let (pos, state) = node(0);
        assert!(
            puzzle
                .starts
                .contains(&(pos, state, walk.totals()[0].round()))
        );
        assert!(puzzle.puzzle.goals.contains(&node(walk.steps())));
        for step in 1..=walk.steps() {
            assert!(
                puzzle
                    .best_moves(node(step - 1), &lowest)
                    .contains(&node(step))
            );
            assert_eq!(walk.totals()[step], lowest[&node(step)]);
        }
        solved += 1;
    }
    assert!(solved > 150, "{solved}");
}

#[test]
fn best_cells_lead_to_a_best_goal_without_falling_behind() {
    for puzzle in puzzles(76) {
        let lowest = puzzle.lowest_totals();
        let expected = puzzle.best(&lowest).map(|best| {
            let mut nodes = puzzle.puzzle.goals.clone();
            nodes.retain(|goal| lowest.get(goal) == Some(&best));
            let mut count = 0;
            while count < nodes.len() {
                count = nodes.len();
                for &from in lowest.keys() {
                    if puzzle
                        .best_moves(from, &lowest)
                        .iter()
                        .any(|to| nodes.contains(to))
                    {
                        nodes.insert(from);
                    }
                }
            }
            Vec::from_iter(BTreeSet::from_iter(nodes.iter().map(|node| node.0)))
        });
        assert_eq!(
            puzzle.exploration().best_cells(puzzle.is_goal()).ok(),
            expected
        );
    }
}

#[test]
fn a_climb_needs_one_state_for_each_cell() {
    let heights = &Grid::parse_with("191\n243", |symbol| symbol.to_digit(10)).unwrap();
    let climb = |max_states| {
        explore_totals(heights, [(at(0, 0), (), 1)], |pos, (), _| {
            heights
                .neighbours(pos, Moves::Four)
                .map(|to| (to, (), heights[to]))
        })
        .max_states(max_states)
        .until(|pos, ()| pos == at(2, 0))
    };
    assert_eq!(climb(6).unwrap().totals(), [1, 2, 4, 4, 4]);
    assert_eq!(climb(5), Err(ExploreError::TooManyStates(5)));
}

#[test]
fn a_start_over_the_limit_is_not_a_blocked_one() {
    let board = Board::from_fn(2, 1, |pos| pos.x == 1);
    let starts = [(at(0, 0), (), 0), (at(1, 0), (), 8)];
    let exploration = explore_totals(&board, starts, |_, (), _| None).limit(7);
    assert_eq!(
        exploration.until(|_, ()| true),
        Err(ExploreError::Unreachable(Cause::OverLimit))
    );
}

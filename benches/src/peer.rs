//! The `pathfinding` crate at its best: nodes of one `u32`, a padded array of
//! cells, successors that allocate nothing, integer costs and the tightest
//! admissible heuristic. Each kind of rule is compiled by itself.

use std::array;
use std::collections::HashMap;
use std::iter::Take;

use gridwalk::{Board, Cost, Moves, Pos};
use pathfinding::num_traits::Zero;
use pathfinding::prelude::{astar, bfs, dijkstra, dijkstra_all, dijkstra_reach};

/// `y << 16 | x`, both counted from 1 because of the padding.
pub type Node = u32;
pub const DOWN: u32 = 1 << 16;

const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (std::f64::consts::SQRT_2 * STRAIGHT as f64 + 0.5) as u64;

pub fn node(pos: Pos) -> Node {
    (pos.y as u32 + 1) * DOWN + pos.x as u32 + 1
}

/// One of our costs with 32 fraction bits, as [`Length::fixed`] gives the peer's.
pub fn fixed(cost: Cost) -> u64 {
    (cost.to_f64() * STRAIGHT as f64) as u64
}

/// The peer's cost type: `u32` where costs are whole, and `u64` where they are octile.
pub trait Length: Zero + Ord + Copy {
    fn of(toll: u32, is_diagonal: bool) -> Self;
    fn fixed(self) -> u64;
}

impl Length for u32 {
    fn of(toll: u32, _: bool) -> u32 {
        toll
    }
    fn fixed(self) -> u64 {
        u64::from(self) * STRAIGHT
    }
}

impl Length for u64 {
    fn of(toll: u32, is_diagonal: bool) -> u64 {
        u64::from(toll) * if is_diagonal { DIAGONAL } else { STRAIGHT }
    }
    fn fixed(self) -> u64 {
        self
    }
}

/// A kind of rule, as a type.
pub trait Rule {
    const MOVES: Moves;
    const IS_OCTILE: bool = size_of::<Self::Length>() == 8;
    type Length: Length;
}

macro_rules! rules {
    ($($name:ident: $moves:ident, $length:ty;)*) => {$(
        pub struct $name;
        impl Rule for $name {
            const MOVES: Moves = Moves::$moves;
            type Length = $length;
        }
    )*};
}
rules! {
    Four: Four, u32;
    Eight: Eight, u32;
    Squeeze: EightSqueeze, u32;
    Octile: Eight, u64;
    OctileCutCorners: EightCutCorners, u64;
    HexRows: HexRows, u32;
    HexColumns: HexColumns, u32;
}

type MoveList<R> = Take<array::IntoIter<(Node, <R as Rule>::Length), 8>>;

#[derive(Clone)]
pub struct Peer {
    /// What it costs to enter each cell. A wall is 0, and some cell costs 1.
    tolls: Vec<u8>,
    stride: usize,
}

impl Peer {
    pub fn new(board: &Board) -> Peer {
        let stride = board.width() + 2;
        let pos = |index: usize| Pos::new(index % stride, index / stride).offset(-1, -1);
        let tolls = (0..stride * (board.height() + 2))
            .map(|index| board.cost(pos(index)).unwrap_or(0) as u8);
        Peer {
            tolls: tolls.collect(),
            stride,
        }
    }

    pub fn index(&self, node: Node) -> usize {
        (node / DOWN) as usize * self.stride + (node % DOWN) as usize
    }

    pub fn toll(&self, node: Node) -> u32 {
        self.tolls[self.index(node)].into()
    }

    pub fn set(&mut self, pos: Pos, toll: Option<u32>) {
        let index = self.index(node(pos));
        self.tolls[index] = toll.unwrap_or(0) as u8;
    }

    /// Each neighbour, and what the move to it costs.
    #[inline]
    pub fn moves<R: Rule>(&self, at: Node) -> MoveList<R> {
        if matches!(R::MOVES, Moves::HexRows | Moves::HexColumns) {
            return self.hex_moves::<R>(at);
        }
        let sides = [at + 1, at + DOWN, at - 1, at - DOWN];
        let tolls = sides.map(|side| self.toll(side));
        let (mut found, mut count) = ([(0, R::Length::zero()); 8], 0);
        for (side, turned) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            found[count] = (sides[side], Length::of(tolls[side], false));
            count += usize::from(tolls[side] > 0);
            let fits = match R::MOVES {
                Moves::Four => continue,
                Moves::Eight => (tolls[side] > 0) & (tolls[turned] > 0),
                Moves::EightCutCorners => (tolls[side] > 0) | (tolls[turned] > 0),
                _ => true,
            };
            let corner = sides[side].wrapping_add(sides[turned]).wrapping_sub(at);
            found[count] = (corner, Length::of(self.toll(corner), true));
            count += usize::from(fits & (self.toll(corner) > 0));
        }
        found.into_iter().take(count)
    }

    /// The same for hexagons, each of which has six neighbours.
    #[inline]
    fn hex_moves<R: Rule>(&self, at: Node) -> MoveList<R> {
        // The padding makes the map's odd rows and columns even ones.
        let (along, across, is_shifted) = match R::MOVES {
            Moves::HexRows => (1, DOWN, at & DOWN == 0),
            _ => (DOWN, 1, at & 1 == 0),
        };
        let beside = if is_shifted { at + along } else { at - along };
        let around = [
            at + 1,
            at + DOWN,
            at - 1,
            at - DOWN,
            beside + across,
            beside - across,
        ];
        let mut found = [(0, R::Length::zero()); 8];
        let mut count = 0;
        for next in around {
            found[count] = (next, Length::of(self.toll(next), false));
            count += usize::from(self.toll(next) > 0);
        }
        found.into_iter().take(count)
    }

    pub fn four(&self, at: Node) -> impl Iterator<Item = (Node, u32)> + use<'_> {
        let around = [at + 1, at + DOWN, at - 1, at - DOWN].into_iter();
        around
            .map(|next| (next, self.toll(next)))
            .filter(|&(_, toll)| toll > 0)
    }

    /// The steps to the nearest goal.
    pub fn bfs<R: Rule>(&self, from: Pos, is_goal: impl Fn(Node) -> bool) -> u64 {
        let path = match R::MOVES {
            Moves::Four => bfs(
                &node(from),
                |&at| self.four(at).map(|(next, _)| next),
                |&at| is_goal(at),
            ),
            _ => bfs(
                &node(from),
                |&at| self.moves::<R>(at).map(|(next, _)| next),
                |&at| is_goal(at),
            ),
        };
        (path.unwrap().len() as u32 - 1).fixed()
    }

    pub fn astar<R: Rule>(&self, from: Pos, to: Pos) -> Option<u64> {
        let (start, goal) = (node(from), node(to));
        match R::MOVES {
            Moves::Four => astar(
                &start,
                |&at| self.four(at),
                |&at| distance::<Four>(at, goal),
                |&at| at == goal,
            )
            .map(|path| path.1.fixed()),
            _ => astar(
                &start,
                |&at| self.moves::<R>(at),
                |&at| distance::<R>(at, goal),
                |&at| at == goal,
            )
            .map(|path| path.1.fixed()),
        }
    }

    pub fn dijkstra<R: Rule>(&self, from: Pos, is_goal: impl Fn(Node) -> bool) -> u64 {
        match R::MOVES {
            Moves::Four => dijkstra(&node(from), |&at| self.four(at), |&at| is_goal(at))
                .unwrap()
                .1
                .fixed(),
            _ => dijkstra(&node(from), |&at| self.moves::<R>(at), |&at| is_goal(at))
                .unwrap()
                .1
                .fixed(),
        }
    }

    /// Each reachable node but the first source, with its parent and its cost.
    pub fn field<R: Rule>(&self, sources: &[Pos]) -> HashMap<Node, (Node, R::Length)> {
        let (first, others) = (
            node(sources[0]),
            Vec::from_iter(sources[1..].iter().map(|&pos| (node(pos), Zero::zero()))),
        );
        let free_moves = |at| if at == first { &others[..] } else { &[] }.iter().copied();
        let four = |at| {
            self.four(at)
                .map(|(next, toll)| (next, Length::of(toll, false)))
        };
        match (R::MOVES, others.is_empty()) {
            (Moves::Four, true) => dijkstra_all(&first, |&at| four(at)),
            (Moves::Four, false) => dijkstra_all(&first, |&at| four(at).chain(free_moves(at))),
            (_, true) => dijkstra_all(&first, |&at| self.moves::<R>(at)),
            (_, false) => dijkstra_all(&first, |&at| self.moves::<R>(at).chain(free_moves(at))),
        }
    }

    /// The checksum of the nodes within `limit`.
    pub fn range<R: Rule>(&self, from: Pos, limit: u32) -> u64 {
        let reached = dijkstra_reach(&node(from), |&at| self.moves::<R>(at));
        let within = reached.take_while(|item| item.total_cost <= Length::of(limit, false));
        checksum(within.map(|item| (item.node, item.total_cost.fixed())))
    }

    /// A test for these goals that takes one load.
    pub fn goal_test(&self, goals: &[Pos]) -> impl Fn(Node) -> bool + use<'_> {
        let mut is_goal = vec![false; self.tolls.len()];
        goals
            .iter()
            .for_each(|&goal| is_goal[self.index(node(goal))] = true);
        move |at| is_goal[self.index(at)]
    }
}

/// The distance on an empty map whose cells cost 1.
pub fn distance<R: Rule>(a: Node, b: Node) -> R::Length {
    let dx = (a % DOWN).abs_diff(b % DOWN);
    let dy = (a / DOWN).abs_diff(b / DOWN);
    // How far along its row or column a hexagon is, in half cells.
    let halves = |along: u32, across: u32| 2 * along + 1 - across % 2;
    let over_hexagons = |halves: u32, lines: u32| lines + halves.saturating_sub(lines) / 2;
    match R::MOVES {
        Moves::HexRows => {
            let [a, b] = [a, b].map(|node| halves(node % DOWN, node / DOWN));
            Length::of(over_hexagons(a.abs_diff(b), dy), false)
        }
        Moves::HexColumns => {
            let [a, b] = [a, b].map(|node| halves(node / DOWN, node % DOWN));
            Length::of(over_hexagons(a.abs_diff(b), dx), false)
        }
        Moves::Four => Length::of(dx + dy, false),
        _ => R::Length::of(dx.abs_diff(dy), false) + Length::of(dx.min(dy), true),
    }
}

/// Mixes every node with its cost, in any order. A node that costs 0 adds nothing.
pub fn checksum(costs: impl Iterator<Item = (Node, u64)>) -> u64 {
    let mix =
        |(node, cost): (Node, u64)| (cost ^ cost >> 31).wrapping_mul(u64::from(node).pow(2) | 1);
    costs.map(mix).fold(0, u64::wrapping_add)
}

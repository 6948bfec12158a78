//! The `pathfinding` crate at its best: nodes of one `u32`, a padded array of
//! cells, successors that allocate nothing, integer costs and the tightest
//! admissible heuristic.

use std::collections::HashMap;

use gridwalk::{Board, Pos};
use pathfinding::prelude::{astar, bfs, dijkstra_all};

/// `y << 16 | x`, both counted from 1 because of the padding.
pub type Node = u32;
const DOWN: u32 = 1 << 16;

/// The cost of a straight step in [`Peer::astar_octile`].
pub const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (std::f64::consts::SQRT_2 * STRAIGHT as f64 + 0.5) as u64;

pub fn node(pos: Pos) -> Node {
    (pos.y as u32 + 1) * DOWN + pos.x as u32 + 1
}

fn span(a: Node, b: Node) -> (u32, u32) {
    ((a % DOWN).abs_diff(b % DOWN), (a / DOWN).abs_diff(b / DOWN))
}

pub struct Peer {
    /// What it costs to enter each cell. A wall is 0.
    tolls: Vec<u8>,
    stride: usize,
}

impl Peer {
    pub fn new(board: &Board) -> Peer {
        Peer::with_tolls(board, |_| 1)
    }

    pub fn with_tolls(board: &Board, toll: impl Fn(Pos) -> u8) -> Peer {
        let stride = board.width() + 2;
        let tolls = (0..stride * (board.height() + 2)).map(|index| {
            let pos = Pos::new(
                (index % stride).wrapping_sub(1),
                (index / stride).wrapping_sub(1),
            );
            if board.is_passable(pos) { toll(pos) } else { 0 }
        });
        Peer {
            tolls: tolls.collect(),
            stride,
        }
    }

    fn toll(&self, node: Node) -> u32 {
        self.tolls[(node / DOWN) as usize * self.stride + (node % DOWN) as usize].into()
    }

    pub fn four(&self, at: Node) -> impl Iterator<Item = (Node, u32)> + use<'_> {
        let around = [at + 1, at + DOWN, at - 1, at - DOWN].into_iter();
        around
            .map(|next| (next, self.toll(next)))
            .filter(|&(_, toll)| toll > 0)
    }

    /// Each neighbour, and whether it is diagonal. No corner is cut.
    fn eight(&self, at: Node) -> impl Iterator<Item = (Node, bool)> + use<> {
        let sides = [at + 1, at + DOWN, at - 1, at - DOWN];
        let open = sides.map(|side| self.toll(side) > 0);
        let (mut found, mut count) = ([(0, false); 8], 0);
        for (side, turned) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let corner = sides[side] - at / 2 + sides[turned] - at.div_ceil(2);
            found[count] = (sides[side], false);
            count += usize::from(open[side]);
            found[count] = (corner, true);
            count += usize::from(open[side] & open[turned] & (self.toll(corner) > 0));
        }
        found.into_iter().take(count)
    }

    pub fn bfs_four(&self, from: Pos, to: Pos) -> u32 {
        let goal = node(to);
        let path = bfs(
            &node(from),
            |&at| self.four(at).map(|(next, _)| next),
            |&at| at == goal,
        );
        path.unwrap().len() as u32 - 1
    }

    pub fn astar_four(&self, from: Pos, to: Pos) -> u32 {
        let goal = node(to);
        let manhattan = |&at: &Node| span(at, goal).0 + span(at, goal).1;
        astar(
            &node(from),
            |&at| self.four(at),
            manhattan,
            |&at| at == goal,
        )
        .unwrap()
        .1
    }

    pub fn bfs_eight(&self, from: Pos, to: Pos) -> u32 {
        let goal = node(to);
        let path = bfs(
            &node(from),
            |&at| self.eight(at).map(|(next, _)| next),
            |&at| at == goal,
        );
        path.unwrap().len() as u32 - 1
    }

    pub fn astar_eight(&self, from: Pos, to: Pos) -> u32 {
        let goal = node(to);
        let steps = |&at: &Node| self.eight(at).map(|(next, _)| (next, 1));
        let chebyshev = |&at: &Node| span(at, goal).0.max(span(at, goal).1);
        astar(&node(from), steps, chebyshev, |&at| at == goal)
            .unwrap()
            .1
    }

    pub fn astar_octile(&self, from: Pos, to: Pos) -> u64 {
        let goal = node(to);
        let cost = |(next, diagonal)| (next, if diagonal { DIAGONAL } else { STRAIGHT });
        let octile = |&at: &Node| {
            let (dx, dy) = span(at, goal);
            u64::from(dx.abs_diff(dy)) * STRAIGHT + u64::from(dx.min(dy)) * DIAGONAL
        };
        astar(
            &node(from),
            |&at| self.eight(at).map(cost),
            octile,
            |&at| at == goal,
        )
        .unwrap()
        .1
    }

    /// Each reachable node but the source, with its parent and its cost.
    pub fn field(&self, source: Pos) -> HashMap<Node, (Node, u32)> {
        dijkstra_all(&node(source), |&at| self.four(at))
    }
}

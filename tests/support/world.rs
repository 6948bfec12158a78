//! A board, with its passages kept a second time as plain data for the reference to read.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Deref;

use gridwalk::{Board, Pos, Wrap};

use super::reference::around;
use super::rng::Rng;

#[derive(Clone)]
pub struct World {
    pub board: Board,
    pub forbidden: BTreeSet<(Pos, Pos)>,
    pub links: BTreeMap<(Pos, Pos), u32>,
    pub wrap: Wrap,
}

/// Which kinds of passage a random world has.
#[derive(Clone, Copy, Default)]
pub struct Kinds {
    pub walls: bool,
    pub ledges: bool,
    pub links: bool,
    pub seams: bool,
}

impl Kinds {
    pub fn random(rng: &mut Rng) -> Kinds {
        let [walls, ledges, links, seams] = [(); 4].map(|()| rng.percent(50));
        Kinds {
            walls,
            ledges,
            links,
            seams,
        }
    }
}

const WRAPS: [Wrap; 5] = [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both, Wrap::Both];
const LINK_COSTS: [u32; 10] = [0, 0, 1, 1, 1, 2, 3, 7, 300, 3_000_000_000];

impl World {
    /// Whether the columns wrap, and whether the rows do.
    pub fn wraps(&self) -> [bool; 2] {
        [
            matches!(self.wrap, Wrap::X | Wrap::Both) && self.width() > 2,
            matches!(self.wrap, Wrap::Y | Wrap::Both) && self.height() > 2,
        ]
    }

    /// A position brought back over the seams.
    pub fn wrapped(&self, pos: Pos) -> Pos {
        let [wraps_x, wraps_y] = self.wraps();
        let within = |at: usize, len: usize| (at as isize).rem_euclid(len as isize) as usize;
        Pos::new(
            if wraps_x {
                within(pos.x, self.width())
            } else {
                pos.x
            },
            if wraps_y {
                within(pos.y, self.height())
            } else {
                pos.y
            },
        )
    }

    /// Whether the step between two positions, which may be past a seam, is forbidden.
    pub fn is_forbidden(&self, from: Pos, to: Pos) -> bool {
        self.forbidden
            .contains(&(self.wrapped(from), self.wrapped(to)))
    }

    pub fn has_thin_wall(&self, a: Pos, b: Pos) -> bool {
        self.is_forbidden(a, b) && self.is_forbidden(b, a)
    }

    pub fn set_step(&mut self, from: Pos, to: Pos, is_allowed: bool) {
        self.board.set_step(from, to, is_allowed);
        if is_allowed {
            self.forbidden.remove(&(from, to));
        } else {
            self.forbidden.insert((from, to));
        }
    }

    pub fn set_link(&mut self, from: Pos, to: Pos, cost: Option<u32>) {
        self.board.set_link(from, to, cost);
        match cost.filter(|_| from != to) {
            Some(cost) => self.links.insert((from, to), cost),
            None => self.links.remove(&(from, to)),
        };
    }

    pub fn set_wrap(&mut self, wrap: Wrap) {
        self.board.set_wrap(wrap);
        self.wrap = wrap;
    }

    /// Adds a few passages of these `kinds`, or many.
    pub fn scatter(&mut self, kinds: Kinds, rng: &mut Rng) {
        if kinds.seams {
            self.set_wrap(rng.pick(&WRAPS[1..]));
        }
        let cells = self.width() * self.height();
        (0..1 + cells / rng.pick(&[2, 6, 30])).for_each(|_| self.add_fence(kinds, rng));
        (0..rng.pick(&[1, 3, 12, 12, cells.min(400)])).for_each(|_| self.add_link(kinds, rng));
    }

    /// Adds or removes a passage of these `kinds`.
    pub fn edit_passages(&mut self, kinds: Kinds, rng: &mut Rng) {
        match rng.below(40) {
            0 if kinds.seams => self.set_wrap(rng.pick(&WRAPS)),
            1..10 => self.add_fence(kinds, rng),
            10..20 => self.add_link(kinds, rng),
            20..30 => {
                let chosen = self
                    .links
                    .keys()
                    .nth(rng.below(self.links.len() + 1))
                    .copied();
                chosen
                    .into_iter()
                    .for_each(|(from, to)| self.set_link(from, to, None));
            }
            _ => {
                let chosen = self
                    .forbidden
                    .iter()
                    .nth(rng.below(self.forbidden.len() + 1))
                    .copied();
                let is_step =
                    |&(from, to): &(Pos, Pos)| around(from).any(|next| self.wrapped(next) == to);
                chosen
                    .filter(is_step)
                    .into_iter()
                    .for_each(|(from, to)| self.set_step(from, to, true));
            }
        }
    }

    fn add_fence(&mut self, kinds: Kinds, rng: &mut Rng) {
        let from = rng.pos(self);
        let directions = rng.pick(&[4, 4, 8]);
        let to = self.wrapped(around(from).nth(rng.below(directions)).unwrap());
        let is_wall = kinds.walls && (!kinds.ledges || rng.percent(50));
        if self.contains(to) && is_wall {
            self.board.set_wall_between(from, to, true);
            self.forbidden.extend([(from, to), (to, from)]);
        } else if self.contains(to) && kinds.ledges {
            self.set_step(from, to, false);
        }
    }

    fn add_link(&mut self, kinds: Kinds, rng: &mut Rng) {
        let from = rng.pos(self);
        let near = self.clamp(from.x as isize + 1, from.y as isize - rng.below(2) as isize);
        let to = if rng.percent(20) { near } else { rng.pos(self) };
        let cost = Some(rng.pick(&LINK_COSTS)).filter(|_| kinds.links);
        self.set_link(from, to, cost);
        if rng.percent(40) {
            self.set_link(to, from, cost);
        }
    }
}

impl From<Board> for World {
    fn from(board: Board) -> World {
        World {
            board,
            forbidden: BTreeSet::new(),
            links: BTreeMap::new(),
            wrap: Wrap::None,
        }
    }
}

impl Deref for World {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

impl AsRef<Board> for World {
    fn as_ref(&self) -> &Board {
        &self.board
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{:?}", self.board, self.wrap)?;
        self.forbidden
            .iter()
            .try_for_each(|(from, to)| write!(f, "{from}↛{to} "))?;
        self.links
            .iter()
            .try_for_each(|((from, to), cost)| write!(f, "{from}⇒{to}:{cost} "))
    }
}

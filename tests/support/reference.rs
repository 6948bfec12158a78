//! The plain searches that every answer is held against. They share no code with the crate.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridwalk::{Board, Cost, Moves, Path, Pos, Rules};

use super::lines::check_waypoints;
use super::rng::Rng;
use super::world::World;

/// The four-way steps from `from` to each cell that it reaches.
pub fn bfs(board: &Board, from: Pos) -> BTreeMap<Pos, u32> {
    let mut steps = BTreeMap::new();
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((pos, count)) = queue.pop_front() {
        if board.is_passable(pos) && !steps.contains_key(&pos) {
            steps.insert(pos, count);
            queue.extend(around(pos).take(4).map(|next| (next, count + 1)));
        }
    }
    steps
}

/// The four straight neighbours clockwise from east, then the diagonal ones from south-east.
pub fn around(pos: Pos) -> impl Iterator<Item = Pos> {
    let deltas = [
        (1, 0),
        (0, 1),
        (-1, 0),
        (0, -1),
        (1, 1),
        (-1, 1),
        (-1, -1),
        (1, -1),
    ];
    deltas
        .into_iter()
        .map(move |(dx, dy)| Pos::new(pos.x.wrapping_add_signed(dx), pos.y.wrapping_add_signed(dy)))
}

/// A cost with 32 fraction bits, wide enough never to overflow.
pub type Total = u128;
pub const ONE: Total = 1 << 32;

fn root_two() -> Total {
    (2_f64.sqrt() * ONE as f64).round() as Total
}

pub fn same(cost: Cost, total: Total) -> bool {
    cost.to_f64() == total as f64 / ONE as f64
}

/// The least total, and then the fewest steps, to each state that `starts` reach within `limit`.
pub fn dijkstra<S: Ord + Copy>(
    starts: impl IntoIterator<Item = (S, Total)>,
    limit: Total,
    moves: impl Fn(S) -> Vec<(S, Total)>,
) -> BTreeMap<S, (Total, usize)> {
    let mut queue: BTreeSet<_> = starts
        .into_iter()
        .map(|(start, total)| (total, 0, start))
        .collect();
    let mut best = BTreeMap::new();
    while let Some((total, steps, state)) = queue.pop_first() {
        if total <= limit && !best.contains_key(&state) {
            best.insert(state, (total, steps));
            queue.extend(
                moves(state)
                    .into_iter()
                    .map(|(next, cost)| (total + cost, steps + 1, next)),
            );
        }
    }
    best
}

pub const SQUARE_MOVES: [Moves; 4] = [
    Moves::Four,
    Moves::Eight,
    Moves::EightCutCorners,
    Moves::EightSqueeze,
];
pub const ALL_MOVES: [Moves; 6] = [
    Moves::Four,
    Moves::Eight,
    Moves::EightCutCorners,
    Moves::EightSqueeze,
    Moves::HexRows,
    Moves::HexColumns,
];

/// The steps between two hexagons, by their cube coordinates. Squares give `None`.
pub fn hex_distance(moves: Moves, a: Pos, b: Pos) -> Option<Total> {
    let cube = |along: usize, across: usize| {
        let (along, across) = (along as isize as i128, across as isize as i128);
        let slanted = along - across.div_euclid(2);
        [slanted, across, -slanted - across]
    };
    let [a, b] = match moves {
        Moves::HexRows => [a, b].map(|pos| cube(pos.x, pos.y)),
        Moves::HexColumns => [a, b].map(|pos| cube(pos.y, pos.x)),
        _ => return None,
    };
    (0..3).map(|axis| a[axis].abs_diff(b[axis])).max()
}

/// Rules as plain data.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub moves: Moves,
    pub octile: bool,
    pub straight: bool,
    /// Whether the board has costs, which are then a floor for the closure's.
    pub terrain: bool,
    /// A seed, and the costs that each move draws from with it.
    pub costs: Option<(u64, &'static [Option<u32>])>,
    pub min_cost: u32,
    pub limit: Option<u32>,
}

/// Evaluates `$body` with `$rules` bound to the crate's `Rules` for a `Spec`, whose type varies.
macro_rules! with_rules {
    ($spec:expr, |$rules:ident| $body:expr) => {{
        let spec = $spec;
        let $rules = spec.rules_without_costs();
        if spec.costs.is_some() {
            let $rules = $rules.costs(move |from, to| spec.toll(from, to));
            $body
        } else {
            $body
        }
    }};
}
pub(crate) use with_rules;

impl Spec {
    pub fn plain(moves: Moves) -> Spec {
        Spec {
            moves,
            octile: false,
            straight: false,
            terrain: false,
            costs: None,
            min_cost: 0,
            limit: None,
        }
    }

    pub fn random(rng: &mut Rng) -> Spec {
        const PALETTES: [&[Option<u32>]; 6] = [
            &[Some(1), Some(2), Some(3), Some(9)],
            &[Some(1), Some(1), Some(1), None],
            &[Some(0), Some(0), Some(1), Some(2), None],
            &[Some(0)],
            &[Some(1), Some(300), Some(511), Some(512), Some(70_000)],
            &[
                Some(0),
                Some(5),
                Some(1 << 29),
                Some(3_000_000_000),
                Some(u32::MAX),
            ],
        ];
        Spec {
            moves: rng.pick(&ALL_MOVES),
            octile: rng.percent(50),
            straight: rng.percent(25),
            terrain: false,
            costs: rng
                .percent(40)
                .then(|| (rng.below(1 << 30) as u64, rng.pick(&PALETTES))),
            min_cost: rng.pick(&[
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                1,
                1,
                1,
                1,
                1,
                1,
                2,
                2,
                1 << 29,
                1 << 30,
                1 << 31,
                u32::MAX,
            ]),
            limit: rng.percent(30).then(|| rng.below(40) as u32),
        }
    }

    pub fn rules_without_costs(self) -> Rules {
        let rules = Rules::new(self.moves).min_cost(self.min_cost);
        let rules = if self.octile { rules.octile() } else { rules };
        let rules = if self.straight {
            rules.straight()
        } else {
            rules
        };
        self.limit.map_or(rules, |limit| rules.limit(limit))
    }

    pub fn toll(self, from: Pos, to: Pos) -> Option<u32> {
        let Some((seed, palette)) = self.costs else {
            return Some(u32::from(!self.terrain));
        };
        // Half of all rules charge by the cell entered, which makes many more ties.
        let from = if seed.is_multiple_of(2) { to } else { from };
        Rng([from.x, from.y, to.x, to.y]
            .iter()
            .fold(seed, |seed, &part| seed * 199 + part as u64))
        .pick(palette)
    }

    pub fn budget(self) -> Total {
        Total::from(self.limit.unwrap_or(u32::MAX)) * ONE
    }

    /// The cost of the step to a neighbour, if it is legal. `to` may be past a seam. A cell that
    /// `is_shut` counts as a wall for the corner rule.
    pub fn step_past(
        self,
        board: &World,
        from: Pos,
        to: Pos,
        is_shut: impl Fn(Pos) -> bool,
    ) -> Option<Total> {
        let is_open = |pos| board.is_passable(board.wrapped(pos));
        if !(is_open(from) && is_open(to)) || board.is_forbidden(from, to) {
            return None;
        }
        let is_slanted = from.x != to.x && from.y != to.y;
        let unfenced = |side| !board.is_forbidden(from, side) && !board.is_forbidden(side, to);
        let walkable = |side| unfenced(side) && is_open(side) && !is_shut(board.wrapped(side));
        let sides = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        let crosses = |coordinate: fn(Pos) -> usize| {
            [from, to]
                .iter()
                .any(|&pos| coordinate(pos) != coordinate(board.wrapped(pos)))
        };
        let fits = match self.moves {
            _ if !is_slanted => true,
            Moves::Four => false,
            Moves::Eight => sides.into_iter().all(walkable),
            Moves::EightCutCorners => sides.into_iter().any(walkable),
            Moves::EightSqueeze => sides.into_iter().any(unfenced),
            Moves::HexRows if crosses(|pos| pos.y) && board.height() % 2 == 1 => false,
            Moves::HexColumns if crosses(|pos| pos.x) && board.width() % 2 == 1 => false,
            _ => hex_distance(self.moves, from, to) == Some(1),
        };
        let [from, to] = [from, to].map(|pos| board.wrapped(pos));
        let toll = self
            .toll(from, to)
            .filter(|_| fits)?
            .max(self.min_cost)
            .max(board.cost(to).filter(|_| self.terrain).unwrap_or(0));
        let is_long = is_slanted && self.octile && SQUARE_MOVES.contains(&self.moves);
        Some(Total::from(toll) * if is_long { root_two() } else { ONE })
    }

    /// The cost of the step between two cells, with no seam between them, if it is legal.
    pub fn step(self, board: &World, from: Pos, to: Pos) -> Option<Total> {
        let is_step =
            board.contains(from) && board.contains(to) && around(from).any(|next| next == to);
        is_step.then(|| self.step_past(board, from, to, |_| false))?
    }

    pub fn link(self, board: &World, from: Pos, to: Pos) -> Option<Total> {
        let own = *board
            .links
            .get(&(from, to))
            .filter(|_| board.is_passable(from) && board.is_passable(to))?;
        let asked = if self.costs.is_some() {
            self.toll(from, to)?
        } else {
            0
        };
        Some(Total::from(own.max(asked).max(self.min_cost)) * ONE)
    }

    /// The moves out of a cell or, `backward`, into it: steps in the order of [`around`], then links.
    pub fn moves(self, board: &World, pos: Pos, backward: bool) -> Vec<(Pos, Total)> {
        let ends = |other| if backward { (other, pos) } else { (pos, other) };
        let steps = around(pos).filter_map(|next| {
            let (from, to) = ends(next);
            Some((
                board.wrapped(next),
                self.step_past(board, from, to, |_| false)?,
            ))
        });
        let linked = board
            .links
            .keys()
            .map(|&(from, to)| if backward { (to, from) } else { (from, to) });
        let links = linked
            .filter(|link| link.0 == pos)
            .filter_map(|(_, other)| {
                let (from, to) = ends(other);
                Some((other, self.link(board, from, to)?))
            });
        steps.chain(links).collect()
    }

    /// The distance on an empty map without costs or links, the short way round.
    pub fn gap(self, board: &World, a: Pos, b: Pos) -> Total {
        let b = board.wrapped(b);
        let [width, height] = [board.width(), board.height()].map(|side| side as isize);
        let [turns_x, turns_y] = board
            .wraps()
            .map(|wraps| -isize::from(wraps)..=isize::from(wraps));
        let turns = turns_x.flat_map(|x| turns_y.clone().map(move |y| (x, y)));
        let gaps = turns.map(|(x, y)| match self.moves {
            Moves::HexRows if y != 0 && height % 2 == 1 => {
                over_misfit_seam(a, b.offset(x * width, 0), height, y)
            }
            Moves::HexColumns if x != 0 && width % 2 == 1 => {
                let [a, b] = [a, b.offset(0, y * height)].map(|pos| Pos::new(pos.y, pos.x));
                over_misfit_seam(a, b, width, x)
            }
            _ => self.flat_gap(a, b.offset(x * width, y * height)),
        });
        gaps.min().unwrap()
    }

    fn flat_gap(self, a: Pos, b: Pos) -> Total {
        if let Some(steps) = hex_distance(self.moves, a, b) {
            return steps * ONE;
        }
        let apart = |a: usize, b: usize| (a as isize).abs_diff(b as isize) as Total;
        let (dx, dy) = (apart(a.x, b.x), apart(a.y, b.y));
        match (self.moves, self.octile) {
            (Moves::Four, _) => (dx + dy) * ONE,
            (_, false) => dx.max(dy) * ONE,
            (_, true) => dx.abs_diff(dy) * ONE + dx.min(dy) * root_two(),
        }
    }

    pub fn field(
        self,
        board: &World,
        sources: &[Pos],
        backward: bool,
    ) -> BTreeMap<Pos, (Total, usize)> {
        self.seeded_field(
            board,
            &Vec::from_iter(sources.iter().map(|&source| (source, 0))),
            backward,
        )
    }

    pub fn seeded_field(
        self,
        board: &World,
        seeds: &[(Pos, Total)],
        backward: bool,
    ) -> BTreeMap<Pos, (Total, usize)> {
        let moves = |pos| self.moves(board, pos, backward);
        dijkstra(
            seeds
                .iter()
                .copied()
                .filter(|seed| board.is_passable(seed.0)),
            self.budget(),
            moves,
        )
    }

    /// Walks `path`, checking that each step is legal, and that it costs `expected` as it says.
    #[track_caller]
    pub fn replay(self, board: &World, path: &Path, expected: Total) {
        let stretches = Vec::from_iter(path.stretches());
        assert_eq!(stretches.concat(), path.positions());
        let mut directions = path.directions();
        let mut steps = Vec::new();
        for (number, cells) in stretches.iter().enumerate() {
            for pair in cells.windows(2) {
                assert_eq!(pair[0].step(directions.next().unwrap()), pair[1]);
                steps.push(self.step(board, pair[0], pair[1]));
            }
            if let Some(next) = stretches.get(number + 1) {
                let from = cells[cells.len() - 1];
                let beyond = from.step(directions.next().unwrap());
                let is_seam = beyond != next[0] && board.wrapped(beyond) == next[0];
                let over_seam = is_seam
                    .then(|| self.step_past(board, from, beyond, |_| false))
                    .flatten();
                steps.push(
                    over_seam
                        .into_iter()
                        .chain(self.link(board, from, next[0]))
                        .min(),
                );
            }
        }
        assert_eq!(
            steps.into_iter().sum::<Option<Total>>(),
            Some(expected),
            "{self:?} {path:?} on\n{board}"
        );
        assert!(same(path.cost(), expected), "{self:?} {path:?} on\n{board}");
        let mut joined = vec![path.start()];
        for leg in path.legs() {
            assert_eq!(joined.pop(), Some(leg[0]));
            joined.extend(leg);
        }
        assert_eq!(joined, path.positions());
        check_waypoints(self, board, path);
    }
}

/// The steps between two cells of `HexRows` by a straight step over the seam of a map with an odd
/// `height`, going down if `turn` is 1 and up if it is -1.
fn over_misfit_seam(a: Pos, b: Pos, height: isize, turn: isize) -> Total {
    let [leaves, enters] = if turn > 0 {
        [height - 1, 0]
    } else {
        [0, height - 1]
    };
    let [left, right] = [a.x as isize, b.x as isize];
    let via = |x: isize| {
        let distance = |end, y: isize| {
            hex_distance(Moves::HexRows, end, Pos::new(x as usize, y as usize)).unwrap()
        };
        (distance(a, leaves) + 1 + distance(b, enters)) * ONE
    };
    (left.min(right)..=left.max(right)).map(via).min().unwrap()
}

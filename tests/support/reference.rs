//! The plain searches that every answer is held against. They share no code with the crate.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridwalk::{Board, Cost, Moves, Path, Pos, Rules};

use super::rng::Rng;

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

    /// The cost of a move, if it is legal.
    pub fn step(self, board: &Board, from: Pos, to: Pos) -> Option<Total> {
        if !(board.is_passable(from)
            && board.is_passable(to)
            && around(from).any(|next| next == to))
        {
            return None;
        }
        let hexagons_apart = hex_distance(self.moves, from, to);
        if hexagons_apart.is_some_and(|steps| steps > 1) {
            return None;
        }
        let is_diagonal = from.x != to.x && from.y != to.y && hexagons_apart.is_none();
        let sides =
            [Pos::new(from.x, to.y), Pos::new(to.x, from.y)].map(|side| board.is_passable(side));
        let fits = match self.moves {
            Moves::Four => false,
            Moves::Eight => sides[0] && sides[1],
            Moves::EightCutCorners => sides[0] || sides[1],
            _ => true,
        };
        let toll = self
            .toll(from, to)
            .filter(|_| fits || !is_diagonal)?
            .max(self.min_cost)
            .max(board.cost(to).filter(|_| self.terrain).unwrap_or(0));
        Some(
            Total::from(toll)
                * if is_diagonal && self.octile {
                    root_two()
                } else {
                    ONE
                },
        )
    }

    /// The distance on an empty map without costs.
    pub fn gap(self, a: Pos, b: Pos) -> Total {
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
        board: &Board,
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
        board: &Board,
        seeds: &[(Pos, Total)],
        backward: bool,
    ) -> BTreeMap<Pos, (Total, usize)> {
        let step = |pos, next| {
            if backward {
                self.step(board, next, pos)
            } else {
                self.step(board, pos, next)
            }
        };
        let moves = |pos| {
            around(pos)
                .filter_map(|next| Some((next, step(pos, next)?)))
                .collect()
        };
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
    pub fn replay(self, board: &Board, path: &Path, expected: Total) {
        let steps = path
            .positions()
            .windows(2)
            .map(|pair| self.step(board, pair[0], pair[1]));
        assert_eq!(
            steps.sum::<Option<Total>>(),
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
        if matches!(self.moves, Moves::HexRows | Moves::HexColumns) {
            check_hex_waypoints(self.moves, path);
        } else if self.straight {
            check_waypoints(board, path);
            self.check_lines(board, path);
        }
    }

    /// Checks that the line between two waypoints crosses no cell that the walker may not enter
    /// from a cell of the line's own steps, for no more than the dearest of those.
    fn check_lines(self, board: &Board, path: &Path) {
        // A squeeze lets every neighbour be priced, and a diagonal counts as a straight step.
        let spec = Spec {
            moves: Moves::EightSqueeze,
            octile: false,
            ..self
        };
        let mut rest = path.positions();
        for end in path.waypoints().skip(1) {
            let cells = &rest[..=rest.iter().position(|&pos| pos == end).unwrap()];
            rest = &rest[cells.len() - 1..];
            let dearest = cells
                .windows(2)
                .map(|pair| spec.step(board, pair[0], pair[1]))
                .max()
                .flatten();
            for crossed in cells.iter().flat_map(|&pos| around(pos)) {
                let is_between =
                    |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
                if is_between(crossed.x, cells[0].x, end.x)
                    && is_between(crossed.y, cells[0].y, end.y)
                    && !cells.contains(&crossed)
                    && corner_sides(cells[0], end, crossed).contains(&1)
                    && corner_sides(cells[0], end, crossed).contains(&-1)
                {
                    let cheapest = cells
                        .iter()
                        .filter_map(|&pos| spec.step(board, pos, crossed))
                        .min();
                    assert!(
                        cheapest.is_some() && cheapest <= dearest,
                        "{crossed} in {path:?}, {self:?} on\n{board}"
                    );
                }
            }
        }
    }
}

/// Whether the segment between two centres touches no wall: every wall in its bounding box
/// must have all four corners strictly on one side of it.
pub fn is_clear(board: &Board, a: Pos, b: Pos) -> bool {
    let misses = |x, y| corner_sides(a, b, Pos::new(x, y)).iter().sum::<i64>().abs() == 4;
    let is_column_clear = |x| {
        (a.y.min(b.y)..=a.y.max(b.y)).all(|y| board.is_passable(Pos::new(x, y)) || misses(x, y))
    };
    board.is_passable(a)
        && board.is_passable(b)
        && (a.x.min(b.x)..=a.x.max(b.x)).all(is_column_clear)
}

/// On which side of the line from `a` to `b` each corner of a `cell` lies: -1, 0 or 1.
fn corner_sides(a: Pos, b: Pos, cell: Pos) -> [i64; 4] {
    let side = |(dx, dy)| cross(a, b, (2 * cell.x as i64 + dx, 2 * cell.y as i64 + dy)).signum();
    [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(side)
}

/// Twice the cross product of the segment and the way from `a` to a point, whose coordinates are doubled.
fn cross(a: Pos, b: Pos, (x, y): (i64, i64)) -> i64 {
    let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(|at| at as i64);
    (bx - ax) * (y - 2 * ay) - (by - ay) * (x - 2 * ax)
}

/// Checks that the waypoints are the ends of the legs, and the hexagons at which the path bends.
fn check_hex_waypoints(moves: Moves, path: &Path) {
    let mut expected = vec![path.start()];
    for leg in path.legs().filter(|leg| leg.len() > 1) {
        // Two hexagons in a straight line have only the one between them as a common neighbour.
        let bends = leg.windows(3).filter(|cells| {
            let touches = |pos: Pos, end: Pos| hex_distance(moves, pos, end) == Some(1);
            let [before, after] = [cells[0], cells[2]].map(|pos| pos.offset(2, 2));
            let common = around(before).filter(|&pos| touches(pos, before) && touches(pos, after));
            common.count() != 1
        });
        expected.extend(bends.map(|cells| cells[1]).chain([leg[leg.len() - 1]]));
    }
    assert_eq!(Vec::from_iter(path.waypoints()), expected, "{path:?}");
}

/// Checks that each waypoint sees the next, and that no cell between lies a whole cell off that line.
fn check_waypoints(board: &Board, path: &Path) {
    let (waypoints, mut rest) = (Vec::from_iter(path.waypoints()), path.positions());
    assert_eq!(waypoints[0], path.start());
    assert!(
        path.legs()
            .all(|leg| waypoints.contains(&leg[leg.len() - 1]))
    );
    for ends in waypoints.windows(2) {
        let (a, b) = (ends[0], ends[1]);
        let steps = rest.iter().position(|&pos| pos == b).unwrap();
        assert!(
            steps == 1 || is_clear(board, a, b),
            "{a} to {b} on\n{board}"
        );
        let length_squared = (a.x.abs_diff(b.x).pow(2) + a.y.abs_diff(b.y).pow(2)) as i64;
        let hugs = |pos: &Pos| {
            cross(a, b, (2 * pos.x as i64, 2 * pos.y as i64)).pow(2) < 4 * length_squared
        };
        assert!(rest[..steps].iter().all(hugs), "{path:?}");
        rest = &rest[steps..];
    }
    assert_eq!(rest.len(), 1);
}

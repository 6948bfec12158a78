//! Generated maps, and the real ones in `GRIDWALK_MAPS`.

use std::path::{Path, PathBuf};

use gridwalk::{Board, Pos, movingai};

use super::rng::Rng;

/// Makes a square map of a given side.
pub type Shape = fn(usize, &mut Rng) -> Board;

pub const SHAPES: [(&str, Shape); 5] = [
    ("open", |side, _| Board::from_fn(side, side, |_| true)),
    ("25% walls", |side, rng| scattered(side, side, 25, rng)),
    ("maze", |side, rng| maze(side, side, rng)),
    ("spiral", |side, _| spiral(side)),
    ("comb", |side, _| comb(side)),
];

pub fn scattered(width: usize, height: usize, wall_percent: usize, rng: &mut Rng) -> Board {
    Board::from_fn(width, height, |_| !rng.percent(wall_percent))
}

/// A maze of corridors one cell wide, with no loops, dug depth first from (0, 0).
pub fn maze(width: usize, height: usize, rng: &mut Rng) -> Board {
    let mut board = Board::from_fn(width, height, |pos| pos == Pos::new(0, 0));
    let mut trail = vec![Pos::new(0, 0)];
    let mut ways = Vec::new();
    while let Some(&Pos { x, y }) = trail.last() {
        let around = [
            (x + 2, y),
            (x.wrapping_sub(2), y),
            (x, y + 2),
            (x, y.wrapping_sub(2)),
        ];
        ways.clear();
        ways.extend(around.map(|(x, y)| Pos::new(x, y)));
        ways.retain(|&pos| board.contains(pos) && !board.is_passable(pos));
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let next = rng.pick(&ways);
        board.set(Pos::new((x + next.x) / 2, (y + next.y) / 2), true);
        board.set(next, true);
        trail.push(next);
    }
    board
}

/// One corridor that winds from (0, 0) to the middle.
pub fn spiral(side: usize) -> Board {
    Board::from_fn(side, side, |Pos { x, y }| {
        let ring = x.min(y).min(side - 1 - x).min(side - 1 - y);
        // Each ring is cut below its top left corner, and joined to the next there.
        (ring % 2 == 0) != (x == ring && y == ring + 1)
    })
}

/// Teeth one cell wide that hang from the top row.
pub fn comb(side: usize) -> Board {
    Board::from_fn(side, side, |Pos { x, y }| y == 0 || x % 2 == 0)
}

/// Square rooms, with a door at a random place in each wall.
pub fn rooms(side: usize, room: usize, rng: &mut Rng) -> Board {
    let mut board = Board::from_fn(side, side, |Pos { x, y }| x % room > 0 && y % room > 0);
    for wall in (room..side).step_by(room) {
        for along in (0..=side - room).step_by(room) {
            board.set(Pos::new(wall, along + 1 + rng.below(room - 1)), true);
            board.set(Pos::new(along + 1 + rng.below(room - 1), wall), true);
        }
    }
    board
}

/// A cost of 1 to 9 for each cell, at random, in reading order.
pub fn noise(width: usize, height: usize, rng: &mut Rng) -> Vec<u8> {
    (0..width * height)
        .map(|_| 1 + rng.below(9) as u8)
        .collect()
}

/// Smooth blobs some 50 cells across that cost 2, 3, 5 and 8, about half of the area at 2.
/// A winding road that costs 1 crosses them every 100 cells, in each direction.
pub fn patches(width: usize, height: usize, rng: &mut Rng) -> Vec<u8> {
    const BLOB: usize = 50;
    let mut fraction = || rng.below(1000) as f64 / 1000.0;
    let lattice: Vec<Vec<f64>> = (0..height / BLOB + 2)
        .map(|_| (0..width / BLOB + 2).map(|_| fraction()).collect())
        .collect();
    let blend = |a: f64, b: f64, at: usize| {
        let t = (at % BLOB) as f64 / BLOB as f64;
        a + (b - a) * t * t * (3.0 - 2.0 * t)
    };
    let cost = |cell: usize| {
        let (x, y) = (cell % width, cell / width);
        let [above, below] = [0, 1]
            .map(|row| &lattice[y / BLOB + row][x / BLOB..])
            .map(|row| blend(row[0], row[1], x));
        let level = blend(above, below, y);
        [2, 3, 5, 8][[0.5, 0.63, 0.77]
            .iter()
            .filter(|&&step| level > step)
            .count()]
    };
    let mut costs: Vec<u8> = (0..width * height).map(cost).collect();
    for (length, breadth, along_stride, across_stride) in
        [(width, height, 1, width), (height, width, width, 1)]
    {
        for middle in (50..breadth).step_by(100) {
            let phases = [fraction(), fraction()].map(|turn| turn * std::f64::consts::TAU);
            let place = |along: usize| {
                let bend = 25.0 * (along as f64 / 45.0 + phases[0]).sin()
                    + 7.0 * (along as f64 / 17.0 + phases[1]).sin();
                ((middle as f64 + bend) as usize).min(breadth - 1)
            };
            for along in 0..length {
                let (here, next) = (place(along), place(along + 1));
                (here.min(next)..=here.max(next))
                    .for_each(|across| costs[along * along_stride + across * across_stride] = 1);
            }
        }
    }
    costs
}

/// The walls of `board`, with these `costs` in reading order.
pub fn with_costs(board: &Board, costs: &[u8]) -> Board {
    Board::from_costs(board.width(), board.height(), |pos| {
        board
            .is_passable(pos)
            .then(|| costs[pos.y * board.width() + pos.x].into())
    })
}

pub fn real_folder() -> Option<PathBuf> {
    std::env::var_os("GRIDWALK_MAPS").map(PathBuf::from)
}

/// The files with this extension in `folder`, by name.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    paths
}

fn read<T>(path: &Path, parse: fn(&str) -> Result<T, gridwalk::ParseError>) -> T {
    let text =
        std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn read_map(path: &Path) -> Board {
    read(path, movingai::parse_map).board().clone()
}

pub fn read_scenarios(path: &Path) -> Vec<movingai::Scenario> {
    read(path, movingai::parse_scenarios)
}

/// A map's name, its board, each unit's start and goal, and the cost of LaCAM*'s first solution.
pub type CrowdRun = (&'static str, Board, Vec<(Pos, Pos)>, f64);

/// The runs of the benchmark for many units, from the folder `crowds` beside `GRIDWALK_MAPS`.
pub fn crowd_runs() -> Vec<CrowdRun> {
    let Some(folder) = real_folder().map(|folder| folder.with_file_name("crowds")) else {
        return Vec::new();
    };
    let runs = [
        ("warehouse-10-20-10-2-1", 200, 1.58),
        ("warehouse-10-20-10-2-1", 1000, 3.18),
        ("warehouse-20-40-10-2-2", 1000, 1.38),
        ("room-64-64-8", 300, 2.09),
        ("den312d", 300, 1.81),
        ("maze-32-32-2", 100, 1.71),
        ("maze-128-128-2", 300, 1.39),
        ("maze-128-128-1", 50, 1.41),
        ("random-64-64-20", 500, 1.64),
        ("ht_chantry", 500, 1.51),
        ("den520d", 1000, 1.35),
    ];
    Vec::from_iter(runs.map(|(name, units, published)| {
        let rows = read_scenarios(&folder.join(format!("{name}-random-1.scen")));
        let trips = rows[..units]
            .iter()
            .map(|row| (row.start, row.goal))
            .collect();
        (
            name,
            read_map(&folder.join(format!("{name}.map"))),
            trips,
            published,
        )
    }))
}

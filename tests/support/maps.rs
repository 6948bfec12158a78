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

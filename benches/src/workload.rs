//! The maps that are measured, and the pairs of cells on each.

use std::path::PathBuf;

use gridwalk::{Board, Moves, Pos, Regions, Searcher};

use crate::support::{maps, rng::Rng};

pub struct Map {
    pub board: Board,
    /// 100 seeded random pairs that a four-way path joins.
    pub pairs: Vec<(Pos, Pos)>,
    /// 50 evenly spaced rows of the map's scenario file or, without one, random pairs.
    pub scenarios: Vec<(Pos, Pos)>,
    /// Two kinds of terrain, in reading order.
    pub noise: Vec<u8>,
    pub patches: Vec<u8>,
}

/// The maps in `GRIDWALK_MAPS`, or else generated ones.
pub fn load_maps() -> Vec<Map> {
    let Some(folder) = maps::real_folder() else {
        let rng = &mut Rng(7);
        return vec![
            Map::new(maps::scattered(512, 512, 10, rng)),
            Map::new(maps::scattered(512, 512, 35, rng)),
            Map::new(maps::rooms(512, 8, rng)),
            Map::new(maps::rooms(512, 64, rng)),
            Map::new(maps::maze(512, 512, rng)),
        ];
    };
    let paths = maps::files(&folder, "map");
    assert!(!paths.is_empty(), "{} has no .map file", folder.display());
    let load = |path: &PathBuf| {
        let mut map = Map::new(maps::read_map(path));
        let scenarios = path.with_extension("map.scen");
        if scenarios.exists() {
            let mut rows = maps::read_scenarios(&scenarios);
            rows.retain(|row| row.length > 0.0);
            map.scenarios = (0..50)
                .map(|i| &rows[i * rows.len() / 50])
                .map(|row| (row.start, row.goal))
                .collect();
        }
        map
    };
    paths.iter().map(load).collect()
}

impl Map {
    pub fn new(board: Board) -> Map {
        let (mut rng, regions) = (Rng(1), Regions::new(&board, Moves::Four));
        let random_pairs = std::iter::repeat_with(|| (rng.open_pos(&board), rng.open_pos(&board)));
        let pairs: Vec<_> = random_pairs
            .filter(|&(from, to)| regions.connected(from, to))
            .take(100)
            .collect();
        Map {
            scenarios: pairs[..50].to_vec(),
            noise: maps::noise(board.width(), board.height(), &mut rng),
            patches: maps::patches(board.width(), board.height(), &mut rng),
            board,
            pairs,
        }
    }
}

/// The points of a `budget` that some `work` takes.
pub fn points(searcher: &mut Searcher, budget: u64, work: impl FnOnce(&mut Searcher)) -> u64 {
    searcher.set_budget(Some(budget));
    work(searcher);
    let spent = budget - searcher.budget().unwrap();
    searcher.set_budget(None);
    spent
}

/// A random edit: a wall, or a cell of any cost that the patches have.
pub fn random_edit(board: &Board, rng: &mut Rng) -> (Pos, Option<u32>) {
    (
        rng.pos(board),
        rng.pick(&[None, Some(1), Some(2), Some(3), Some(5), Some(8)]),
    )
}

/// A building of 3×3 cells to place or remove: each cell, with the cost that it is to have.
pub struct Site(pub Vec<(Pos, Option<u32>)>);

impl Site {
    /// Either a new building, clear of the `spared` cells, or the removal of one that is `standing`.
    pub fn random(board: &Board, standing: &mut Vec<Site>, spared: &[Pos], rng: &mut Rng) -> Site {
        if !standing.is_empty() && rng.percent(50) {
            return standing.swap_remove(rng.below(standing.len()));
        }
        let mut middles = std::iter::repeat_with(|| rng.open_pos(board));
        let middle = middles
            .find(|pos| spared.iter().all(|cell| cell.manhattan(*pos) > 4))
            .unwrap();
        let cells = (0..9).map(|cell| middle.offset(cell % 3 - 1, cell / 3 - 1));
        let cells = cells.filter(|&pos| board.is_passable(pos));
        standing.push(Site(
            cells.clone().map(|pos| (pos, board.cost(pos))).collect(),
        ));
        Site(cells.map(|pos| (pos, None)).collect())
    }

    pub fn build(&self, board: &mut Board) {
        self.0
            .iter()
            .for_each(|&(pos, cost)| board.set(pos, cost.is_some()));
    }
}

//! Giving a board its [landmarks](crate::board::Landmarks), by measuring with the engines.

use crate::board::{Board, Landmarks};
use crate::engine::{Engines, Walker};
use crate::geometry::Pos;
use crate::labels::Flow;
use crate::regions::Regions;
use crate::rules::{ONE, Rules};

/// On a larger map, the table would pass a gigabyte.
const MOST_CELLS: usize = 1 << 24;
/// What a call takes at its peak: the table, the arrays that fill it, and one search.
const PEAK_BYTES_PER_CELL: usize = 104;

impl Board {
    /// Spends time and memory once, so that many paths under these rules come faster.
    ///
    /// It never changes a cost, and stays exact through every edit with no further call. It may
    /// change which of several equally cheap paths you get: see [replays](crate::Searcher#replays).
    ///
    /// It serves `distance`, `path` and the queries built on them, for the same
    /// [`Moves`](crate::Moves) and the same choice of [`octile`](Rules::octile), with any closure or
    /// limit on top. Other rules are searched as if it had not been called. A second call replaces
    /// the first.
    ///
    /// - **Time.** It takes about as long as 40 fields, or 70 with octile moves.
    /// - **Memory.** The board keeps 64 bytes a cell, and needs about 40 more during the call. If
    ///   that is not to be had, the board is left unprepared.
    /// - **Edits.** A new wall or a dearer cell takes constant time. An opened or cheaper cell
    ///   takes time for the cells that it brings nearer to a landmark, which are mostly few. Once
    ///   such edits have taken two or three times as long as this call, the board is unprepared
    ///   again, and edits are quick. So call it again after laying a road, and now and then in a
    ///   long game.
    /// - **Where it does nothing.** A map of more than 2<sup>24</sup> cells is left unprepared. So is
    ///   one of squares that all cost the same, where paths are fast already, unless the rules
    ///   have a closure. The gain fades on paths that cost over four million.
    /// - **Closures.** On a board without costs, a search with one gains only with
    ///   [`min_cost(1)`](Rules::min_cost).
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let mut board = Board::from_costs(99, 99, |pos| Some(if pos.y == 50 { 1 } else { 4 }));
    /// board.prepare(Moves::Four);
    /// board.set_cost(Pos::new(7, 50), Some(2));
    /// let cost = Searcher::new().distance(&board, Moves::Four, Pos::new(0, 50), Pos::new(98, 50))?;
    /// assert_eq!(cost, 99);
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    pub fn prepare<F>(&mut self, rules: impl Into<Rules<F>>)
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.landmarks = None;
        self.landmarks = place_landmarks(&Walker::new(self, &rules.into())).map(Box::new);
    }
}

fn place_landmarks(requested: &Walker<'_>) -> Option<Landmarks> {
    let Walker {
        board,
        moves,
        is_octile,
        ..
    } = *requested;
    let index = board.cell_index();
    if requested.has_only_walls() || board.width() * board.height() > MOST_CELLS {
        return None;
    }
    // A search cannot report a failed allocation, so ask for all of the memory first.
    let mut trial = Vec::<u8>::new();
    trial
        .try_reserve_exact(PEAK_BYTES_PER_CELL * index.len())
        .ok()?;
    drop(std::hint::black_box(trial));

    // Without octile diagonals, weights follow from the board's own field, which is far quicker.
    let plain = Rules::new(moves);
    let by_cost = Walker::new(board, &plain);
    let ground = by_cost.ground();
    let price = |pos| ground.price(index.cell(pos));
    let weight_rules = plain
        .costs(|from, to| {
            Some(Landmarks::move_weight(
                price(from),
                price(to),
                from.x != to.x && from.y != to.y,
            ))
        })
        .min_cost(Landmarks::move_weight(
            by_cost.cheapest,
            by_cost.cheapest,
            false,
        ));
    let walker = if is_octile {
        Walker::new(board, &weight_rules)
    } else {
        by_cost
    };

    let mut engines = Engines::new();
    let measure = |landmarks: &[Pos], weights: &mut [u32]| {
        let seeds = Vec::from_iter(landmarks.iter().map(|&pos| walker.seed_at(pos)));
        let table = engines.field(&walker, &seeds, Flow::FromSources).table();
        for cell in table.cells() {
            let total = (table.cost_in(cell) / ONE) as u32;
            weights[cell] = if is_octile {
                total
            } else {
                Landmarks::path_weight(total, ground.price(cell))
            };
        }
    };
    let regions = Regions::new(board, moves);
    Some(Landmarks::place(
        board,
        moves,
        is_octile,
        |pos| regions.get(pos),
        measure,
    ))
}

//! Giving a board its [landmarks](crate::board::Landmarks), by measuring with the engines.

use crate::board::{Board, Landmarks, Travel};
use crate::engine::{Engines, Walker};
use crate::geometry::{Moves, Pos};
use crate::regions::Regions;
use crate::rules::{Cost, Rules};

/// On a larger map, the table would pass a gigabyte.
const MOST_CELLS: usize = 1 << 24;
/// What a call takes at its peak: the table, the arrays that fill it, and one search.
const PEAK_BYTES_PER_CELL: usize = 104;

/// A region gets no landmarks if the largest has more than this many times its cells. When an edit
/// joins it to a large one, it then takes that one's distances, and does not spoil them with its own.
const MOST_TIMES_SMALLER: usize = 32;

impl Board {
    /// Spends time and memory once, so that many paths under these rules come faster.
    ///
    /// It never changes a cost, and stays exact through every edit with no further call. It may
    /// change which of several equally cheap paths you get: see [replays](crate::Searcher#replays).
    ///
    /// It serves `distance`, `path` and the queries built on them, for the same
    /// [`Moves`] and the same choice of [`octile`](Rules::octile), with any closure or
    /// limit on top. Other rules are searched as if it had not been called. A second call replaces
    /// the first.
    ///
    /// - **Gain.** Paths come about twice as fast among walls alone, two to four times over terrain,
    ///   and in a maze more.
    /// - **Time.** It takes about as long as 40 fields, or 55 with octile moves.
    /// - **Memory.** The board keeps 64 bytes a cell, and needs about 40 more during the call. If
    ///   that is not to be had, the board is left unprepared.
    /// - **Edits.** A new wall or a dearer cell takes constant time. An edit that makes a short cut
    ///   takes about one field's time at most, and mostly far less. Short cuts make paths a
    ///   little slower. After many, the board is unprepared, as [`is_prepared`](Board::is_prepared) tells,
    ///   and you can call this again. That comes after about a hundred cells of new road, or a few
    ///   long short cuts, such as links across the map or gaps in a maze, and at once with a change of [wrapping](Board::set_wrap).
    /// - **Where it does nothing.** A map of more than 2<sup>24</sup> cells is left unprepared. So is
    ///   one for four-way moves where all cells cost the same, since those paths are faster without,
    ///   unless it has passages or the rules have a closure. The gain fades on paths that cost over four million.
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

    /// Whether the board has been [prepared](Board::prepare), and that still helps.
    ///
    /// It is false if `prepare` found nothing to gain, and once edits have made so many short cuts
    /// that it no longer pays. New walls can lessen the gain too, but that is not noticed.
    pub fn is_prepared(&self) -> bool {
        self.landmarks.is_some()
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
    // Hadlock's search is far faster than any that reads landmarks.
    let needs_none = requested.has_only_walls() && moves == Moves::Four;
    if needs_none || board.width() * board.height() > MOST_CELLS {
        return None;
    }
    // A search cannot report a failed allocation, so ask for all of the memory first.
    let mut trial = Vec::<u8>::new();
    trial
        .try_reserve_exact(PEAK_BYTES_PER_CELL * index.len())
        .ok()?;
    drop(std::hint::black_box(trial));

    // Only octile diagonals over uneven ground need a search in weights. Otherwise those follow
    // from the board's own field, which is far quicker.
    let plain = Rules {
        is_octile,
        ..Rules::new(moves)
    };
    let searches_weights = is_octile && !Walker::new(board, &plain).has_only_walls();
    let link_cost = |cost| {
        if searches_weights {
            Landmarks::link_weight(cost)
        } else {
            cost
        }
    };
    let two_way = (!board.is_plain()).then(|| board.two_way(link_cost));
    let measured = two_way.as_ref().unwrap_or(board);
    let by_cost = Walker::new(measured, &plain);
    let cheapest = by_cost.prices.cheapest;
    let price = |cell| by_cost.prices.of_cell(cell);
    let weight_rules = Rules::new(moves)
        .costs(|from: Pos, to: Pos| {
            let is_diagonal = from.x != to.x && from.y != to.y;
            Some(Landmarks::move_weight(
                price(index.cell(from)),
                price(index.cell(to)),
                is_diagonal,
            ))
        })
        .min_cost(Landmarks::move_weight(cheapest, cheapest, false));
    let walker = if searches_weights {
        Walker::new(measured, &weight_rules)
    } else {
        by_cost
    };

    let mut engines = Engines::new();
    let measure = |landmarks: &[Pos], weights: &mut [u32]| {
        let seeds = Vec::from_iter(landmarks.iter().map(|&pos| walker.seed(pos, Cost::ZERO)));
        let labels = engines.field(&walker, &seeds, Travel::Forward).labels();
        for cell in labels.cells() {
            let cost = Cost(labels.cost(cell));
            weights[cell] = match (searches_weights, is_octile) {
                (true, _) => cost.floor(),
                (false, true) => Landmarks::even_path_weight(cost.0),
                (false, false) => Landmarks::path_weight(cost.floor(), price(cell)),
            };
        }
    };
    let regions = Regions::new(measured, moves);
    let sizes = (0..regions.count()).map(|region| regions.size(region));
    let least_size = sizes.clone().fold(0, usize::max) / MOST_TIMES_SMALLER;
    let mut numbers = 0..;
    let numbers = Vec::from_iter(sizes.map(|size| (size >= least_size).then(|| numbers.next())?));
    let region_of = |pos| numbers[regions.get(pos)?];
    Some(Landmarks::place(
        board, moves, is_octile, region_of, measure,
    ))
}

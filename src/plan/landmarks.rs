//! Measuring the distances that a board's [landmarks](crate::board::Landmarks) keep.

use crate::board::{Landmarks, Travel};
use crate::engine::{Engines, Walker, gains_by_landmarks};
use crate::geometry::Pos;
use crate::regions::Regions;
use crate::rules::{Cost, Rules};

/// On a larger map, the table would pass a gigabyte.
const MOST_CELLS: usize = 1 << 24;
/// What a call takes at its peak: the table, the arrays that fill it, and one search.
const PEAK_BYTES_PER_CELL: usize = 104;

/// A region gets no landmarks if the largest has more than this many times its cells. When an edit
/// joins it to a large one, it then takes that one's distances, and does not spoil them with its own.
const MOST_TIMES_SMALLER: usize = 32;

/// The landmarks for a walker's board and moves, if they would help it and fit in memory.
pub fn place_landmarks(requested: &Walker<'_>) -> Option<Landmarks> {
    let Walker {
        board,
        moves,
        is_octile,
        ..
    } = *requested;
    let index = board.cell_index();
    if !gains_by_landmarks(requested) || board.width() * board.height() > MOST_CELLS {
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

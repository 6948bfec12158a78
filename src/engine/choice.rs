//! Which engine serves which question. The choice is made before the search, and is final.
//!
//! `distance`, `path`, `route` and `approach` ask for a path, and the `field_…` queries for a field.
//! `nearest`, `tour` and the puzzles of keys spread to targets, though the first two may try some
//! paths first.
//!
//! | Moves cost | A path | A field | A spread to targets |
//! |---|---|---|---|
//! | the same, four-way | jump point, or Hadlock among clutter | jump point, or Dial among clutter | Dial |
//! | the same, eight-way | jump point | jump point, or Dial among clutter | Dial |
//! | the same, octile | jump point | jump point | Dijkstra |
//! | the same, on hexagons | A* | Dial | Dial |
//! | by terrain that is mostly even, on squares | jump point, or among dense clutter as below | as below | as below |
//! | by terrain | A* if prepared or if most cells are about the cheapest, else Dial | Dial | Dial |
//! | by terrain, octile | A* | Dijkstra | Dijkstra |
//! | by a closure, or some are free | A* | Dijkstra | Dijkstra |
//!
//! In the first row, a brief Hadlock's search comes before jump points, and settles any path that is direct.
//!
//! A* is the Dijkstra engine with an estimate. That engine also stands in for Dial if the median
//! price is above 127 or the map is nearly all corridor. It takes any field in which a seed's cost is
//! not an integer, except in the third row. A board with passages counts as terrain. That is *mostly even* if few of
//! its cells are [rough](crate::board::Rough). On other terrain, where links blind the estimate, a path is a spread to targets.
//!
//! On a prepared board, jump point search and A* read its landmarks. A flow field is filled as a field
//! is if the budget allows. Otherwise, and for a repair, the Dijkstra engine [resumes](super::resume) in it.

use super::{Estimate, Pricing, Walker};
use crate::board::Travel;
use crate::geometry::{Moves, Pos};
use crate::labels::Offer;
use crate::rules::Cost;

/// Dial's queue has a bucket for every total. If the median price is above this, most are empty.
const MOST_MEDIAN_PRICE_FOR_DIAL: u32 = 127;
/// With fewer open cells than this to each corner of a wall, rays are too short to beat a
/// breadth-first search.
const CELLS_PER_CORNER: usize = 20;
/// With fewer than this, they are too short to beat even A*, unless there are landmarks.
const FEWEST_CELLS_PER_CORNER: usize = 6;
/// With fewer open cells than this to each rough one, stepping through all is quicker than jumping.
const CELLS_PER_ROUGH_CELL: usize = 12;
/// With more open cells than this to each fork, few cells wait at a time. Most of Dial's buckets are
/// then empty, and Dijkstra's search follows the corridors without its queue.
const CELLS_PER_FORK: usize = 64;

/// The engines that find a path.
#[allow(
    clippy::large_enum_variant,
    reason = "a box would allocate in every query"
)]
pub enum PathEngine<'a> {
    Hadlock,
    JumpPoint,
    AStar {
        estimate: Estimate<'a>,
        travel: Travel,
    },
    /// It spreads from the start until it meets a goal.
    Spreading(Spreader),
}

/// The engines that can spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spreader {
    JumpPoint,
    Dial,
    Dijkstra,
}

/// The engine for a cheapest path `from` one open cell to any of some others.
pub fn for_path<'a>(walker: &Walker<'a>, from: &'a Pos, goals: &'a [Pos]) -> PathEngine<'a> {
    if suits_jump_points(walker) {
        return PathEngine::JumpPoint;
    }
    if walker.has_only_walls() {
        return PathEngine::Hadlock;
    }
    let spreader = for_targets(walker);
    if spreader == Spreader::Dial && !has_good_estimate(walker) {
        return PathEngine::Spreading(spreader);
    }
    let index = walker.board.cell_index();
    // A closure must not be asked about moves that lie beyond the limit from the start.
    let travel = match (walker.landmarks, goals, walker.closure) {
        (Some(landmarks), &[goal], None) => {
            landmarks.better_travel(index.cell(*from), index.cell(goal))
        }
        _ => Travel::Forward,
    };
    let [origins, targets] = travel.as_walked(std::slice::from_ref(from), goals);
    match Estimate::new(walker, origins[0], targets, travel) {
        estimate if estimate.is_blind => PathEngine::Spreading(spreader),
        estimate => PathEngine::AStar { estimate, travel },
    }
}

/// Whether a path's search can skip most cells.
pub fn skips_cells(walker: &Walker<'_>) -> bool {
    walker.has_only_walls() || suits_jump_points(walker)
}

fn suits_jump_points(walker: &Walker<'_>) -> bool {
    let (board, is_prepared) = (walker.board, walker.landmarks.is_some());
    match walker.pricing {
        _ if walker.moves.is_hexagonal() => false,
        Pricing::Arbitrary => false,
        Pricing::Uniform if walker.moves != Moves::Four => true,
        Pricing::Uniform if is_prepared => gains_by_landmarks(walker),
        Pricing::Uniform => !is_cluttered(walker, CELLS_PER_CORNER),
        Pricing::Terrain => {
            (is_prepared || !is_cluttered(walker, FEWEST_CELLS_PER_CORNER))
                && board.rough().count <= board.census().open_cells / CELLS_PER_ROUGH_CELL
        }
    }
}

/// False where Hadlock's search is faster than any that reads landmarks: among scattered walls that a
/// four-way path seldom has to go round.
pub fn gains_by_landmarks(walker: &Walker<'_>) -> bool {
    let census = walker.board.census();
    let is_open = census.forks > census.open_cells / 2;
    !(walker.has_only_walls()
        && walker.moves == Moves::Four
        && is_cluttered(walker, FEWEST_CELLS_PER_CORNER)
        && is_open)
}

/// The engine for the costs from one cell, in order, until the caller has seen enough of its targets.
pub fn for_targets(walker: &Walker<'_>) -> Spreader {
    let suits_dial = walker.pricing != Pricing::Arbitrary
        && !walker.is_octile
        && walker.typical_price() <= MOST_MEDIAN_PRICE_FOR_DIAL
        && !is_corridor(walker);
    if suits_dial {
        Spreader::Dial
    } else {
        Spreader::Dijkstra
    }
}

/// The engine for the cost of every cell within the limit.
pub fn for_field(walker: &Walker<'_>, seeds: &[Offer]) -> Spreader {
    let has_fractional_seeds = seeds.iter().any(|seed| !Cost(seed.cost).is_whole());
    match (walker.has_only_walls(), for_targets(walker)) {
        (true, _) if walker.is_octile => Spreader::JumpPoint,
        _ if has_fractional_seeds => Spreader::Dijkstra,
        (true, Spreader::Dial) if is_cluttered(walker, CELLS_PER_CORNER) => Spreader::Dial,
        (true, _) => Spreader::JumpPoint,
        (false, spreader) => spreader,
    }
}

/// Whether a search for one goal mostly takes far less time than a spread that gets as far. With
/// a closure on a board without costs, nothing tells.
pub fn has_quick_paths(walker: &Walker<'_>) -> bool {
    let is_known = walker.closure.is_none() || walker.board.terrain().is_some();
    walker.landmarks.is_some() || is_known && has_good_estimate(walker) && !walker.board.has_links()
}

/// Whether A* would keep near its path. Without landmarks it must assume the cheapest ground all
/// the way, which says little if most cells cost twice as much.
fn has_good_estimate(walker: &Walker<'_>) -> bool {
    walker.landmarks.is_some() || walker.typical_price() / 2 < walker.prices.cheapest
}

fn is_corridor(walker: &Walker<'_>) -> bool {
    let census = walker.board.census();
    census.forks < census.open_cells / CELLS_PER_FORK
}

fn is_cluttered(walker: &Walker<'_>, cells_per_corner: usize) -> bool {
    let census = walker.board.census();
    census.open_cells / cells_per_corner < census.corners
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::rules::Rules;

    /// The engines for a path, a field, a field from fractional seeds, and a spread to targets.
    fn engines(board: &Board, rules: Rules<impl Fn(Pos, Pos) -> Option<u32>>) -> String {
        let walker = Walker::new(board, &rules);
        let path = match for_path(&walker, &Pos::new(1, 0), &[Pos::new(20, 0)]) {
            PathEngine::Hadlock => "Hadlock".into(),
            PathEngine::JumpPoint => "JumpPoint".into(),
            PathEngine::AStar { .. } => "A*".into(),
            PathEngine::Spreading(spreader) => format!("{spreader:?}"),
        };
        let [field, fractional] =
            [0, 1].map(|bits| for_field(&walker, &[walker.seed(Pos::new(1, 0), Cost(bits))]));
        format!("{path} {field:?} {fractional:?} {:?}", for_targets(&walker))
    }

    /// A board whose columns take these `costs` in turn.
    fn stripes(costs: &[u32]) -> Board {
        Board::from_costs(24, 24, |pos| Some(costs[pos.x % costs.len()]))
    }

    #[test]
    fn each_question_has_its_engine() {
        let [four, eight, hex] = [Moves::Four, Moves::Eight, Moves::HexRows].map(Rules::new);
        let octile = eight.octile();
        let open = Board::from_fn(24, 24, |_| true);
        let pillars = Board::from_fn(24, 24, |pos| pos.x % 3 + pos.y % 3 > 0);
        let rough = stripes(&[1, 5, 9]);
        let mut prepared = rough.clone();
        prepared.prepare(four);
        let mut door = open.clone();
        door.set_cost(Pos::new(9, 9), Some(5));
        let cases = [
            ("door", &door, four, "JumpPoint Dial Dijkstra Dial"),
            (
                "door",
                &door,
                octile,
                "JumpPoint Dijkstra Dijkstra Dijkstra",
            ),
            ("open", &open, four, "JumpPoint JumpPoint Dijkstra Dial"),
            ("open", &open, eight, "JumpPoint JumpPoint Dijkstra Dial"),
            (
                "open",
                &open,
                octile,
                "JumpPoint JumpPoint JumpPoint Dijkstra",
            ),
            ("open", &open, hex.octile(), "A* Dial Dijkstra Dial"),
            ("pillars", &pillars, four, "Hadlock Dial Dijkstra Dial"),
            (
                "pillars",
                &pillars,
                octile,
                "JumpPoint JumpPoint JumpPoint Dijkstra",
            ),
            (
                "all 7",
                &stripes(&[7]),
                four,
                "JumpPoint JumpPoint Dijkstra Dial",
            ),
            ("rough", &rough, eight, "Dial Dial Dijkstra Dial"),
            ("rough", &rough, octile, "A* Dijkstra Dijkstra Dijkstra"),
            ("prepared", &prepared, four, "A* Dial Dijkstra Dial"),
            (
                "mostly cheap",
                &stripes(&[1, 1, 9]),
                four,
                "A* Dial Dijkstra Dial",
            ),
            (
                "a few dear",
                &stripes(&[1, 5, 5, 9999]),
                four,
                "Dial Dial Dijkstra Dial",
            ),
            (
                "mostly dear",
                &stripes(&[1, 5000, 9999]),
                four,
                "A* Dijkstra Dijkstra Dijkstra",
            ),
            (
                "corridor",
                &Board::from_costs(99, 1, |pos| Some(1 + pos.x as u32)),
                four,
                "A* Dijkstra Dijkstra Dijkstra",
            ),
            (
                "some free",
                &stripes(&[0, 1]),
                four,
                "A* Dijkstra Dijkstra Dijkstra",
            ),
        ];
        for (name, board, rules, expected) in cases {
            assert_eq!(engines(board, rules), expected, "{name}, {rules:?}");
        }
        assert_eq!(
            engines(&open, four.costs(|_, _| Some(1))),
            "A* Dijkstra Dijkstra Dijkstra"
        );
    }
}

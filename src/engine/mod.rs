//! The four search engines: [`hadlock`], [`jump_point`], [`dial`] and [`dijkstra`], which is also A*.
//! Start with [`choice`], which says which one serves what.
//!
//! An engine is asked for one of two things: a cheapest path to a goal, or a [`spread`] of costs
//! outward from some seeds. [`Engines`] asks the chosen one, and other folders go through it,
//! except that `bfs_distance` and `bfs_path` call [`Hadlock`] directly on a plain board.
//!
//! No engine imports another. They share what lies below them:
//!
//! | Module | Job |
//! |---|---|
//! | [`walker`] | A board and some rules together: what each move costs. |
//! | [`graph`] | The same moves and costs, read one cell at a time. |
//! | [`spread`] | What a search outward is asked for. |
//! | [`resume`] | Searching in a table that the caller keeps, and pausing. |
//! | [`estimate`] | What is left to pay at least, for A*. |
//! | [`canonical`] | Which moves are needed where all cells cost the same. |
//! | [`pruning`] | Which moves are needed on terrain. |
//! | [`move_list`] | The moves out of a batch of cells. |
//! | [`meter`] | The count of work, by which a budget or the probe stops a search. |
//! | [`pocket`] | The probe for a start or a goal that is walled in. |

mod canonical;
mod choice;
mod dial;
mod dijkstra;
mod dispatch;
mod estimate;
mod graph;
mod hadlock;
mod jump_point;
mod meter;
mod move_list;
mod pocket;
mod pruning;
mod resume;
mod spread;
mod walker;

pub(crate) use choice::{gains_by_landmarks, has_quick_paths, skips_cells};
pub(crate) use dijkstra::Frontier;
pub(crate) use dispatch::Engines;
pub(crate) use estimate::Estimate;
pub(crate) use graph::Graph;
pub(crate) use hadlock::{Hadlock, Request};
pub(crate) use meter::{Budget, Meter, POINT, Stop};
pub(crate) use spread::{Coverage, Goals, Targets};
pub(crate) use walker::{Pricing, Walker};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::Cause;
    use crate::board::Board;
    use crate::geometry::{Moves, Pos};
    use crate::rules::{Cost, Rules};

    const SIDE: usize = 601;

    /// The points of work that a search across the board does with a `budget`, and its outcome.
    fn work(
        board: &Board,
        rules: Rules,
        is_field: bool,
        budget: Option<u64>,
    ) -> (u64, Result<(), Cause>) {
        let (walker, mut engines) = (Walker::new(board, &rules), Engines::new());
        let (from, to) = (
            Pos::new(0, 0),
            Pos::new(board.width() - 1, board.height() - 1),
        );
        engines.budget.left = budget;
        let outcome = match is_field {
            true => engines
                .spread(&walker, &[walker.seed(from, Cost::ZERO)], None)
                .map(drop),
            false => engines.path(&walker, from, to, None).map(drop),
        };
        (engines.budget.spent / POINT as u64, outcome)
    }

    #[test]
    fn every_engine_stops_soon_after_its_budget() {
        let (four, eight) = (Rules::new(Moves::Four), Rules::new(Moves::Eight));
        let open = Board::from_fn(SIDE, SIDE, |_| true);
        let gap = |y: usize| [SIDE - 1, 0][y / 8 % 2];
        let halls = Board::from_fn(SIDE, SIDE, |Pos { x, y }| y % 8 < 7 || x == gap(y));
        // Corridors one cell wide wind down side by side.
        let maze = Board::from_fn(SIDE, SIDE, |Pos { x, y }| {
            y % (SIDE - 1) == 0 || x % 4 < 3 && (y % 2 == 0 || x % 4 == [2, 0][y / 2 % 2])
        });
        let rough = Board::from_costs(SIDE, SIDE, |Pos { x, y }| Some(1 + (x * y % 9) as u32));
        let mut linked = rough.clone();
        for (x, y) in (0..20).flat_map(|x| (0..SIDE / 2).map(move |y| (x, y))) {
            linked.set_link(Pos::new(x % 3, x / 3), Pos::new(x + 9, y), Some(900));
        }
        let cases = [
            ("Hadlock", &halls, four, false),
            ("Hadlock, from both ends", &maze, four, false),
            (
                "jump points",
                &Board::from_fn(2000, 2000, |_| true),
                eight,
                false,
            ),
            ("a field of jump points", &open, eight, true),
            ("Dial", &rough, four, false),
            ("Dial, with links", &linked, four, true),
            ("A*", &rough, eight.octile(), false),
            ("Dijkstra, with links", &linked, eight.octile(), true),
        ];
        for (name, board, rules, is_field) in cases {
            let (needed, outcome) = work(board, rules, is_field, None);
            assert!(outcome.is_ok() && needed > 1000, "{name}: {needed}");
            for budget in [needed / 8, needed / 2] {
                let (done, outcome) = work(board, rules, is_field, Some(budget));
                assert_eq!(outcome, Err(Cause::OverBudget), "{name}");
                assert!(
                    done < budget + needed / 3,
                    "{name}: {done} for {budget} of {needed}"
                );
            }
        }
    }
}

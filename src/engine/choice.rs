//! The scratch of every engine, and the choice among them.
//!
//! | Rules | One goal | Every cell |
//! |---|---|---|
//! | Four-way, no costs | `detours`, or in a maze `meet` | `detours` for one source and no limit, or else `wave` |
//! | [`Moves::Eight`], no costs | `jump` | `wave`, or if octile `weighted` |
//! | Other moves, no costs | `weighted`, aimed | `wave`, or if octile `weighted` |
//! | Costs | `weighted`, aimed if `min_cost` allows | `weighted` |

use crate::answer::{Cause, Field, Flow, Path, check_ends};
use crate::engine::Verdict;
use crate::engine::dijkstra::Dijkstra;
use crate::engine::four_way::Detours;
use crate::engine::jump_point::JumpPoints;
use crate::engine::queue::Buckets;
use crate::engine::targets::{CellSet, Judge};
use crate::grid::direction::Direction;
use crate::grid::{Board, Moves, Pos};
use crate::rules::{Cost, Rules};

#[derive(Clone)]
pub(crate) struct Engines {
    pub detours: Detours,
    pub field: Field,
    /// The cells that [`Engines::spread`] asks its judge about.
    pub marks: CellSet,
    jump_points: JumpPoints,
    queue: Option<Buckets>,
}

impl Engines {
    pub fn new() -> Engines {
        Engines {
            detours: Detours::default(),
            field: Field::empty(),
            marks: CellSet::default(),
            jump_points: JumpPoints::default(),
            queue: None,
        }
    }

    /// The cost between two cells. A `path`, which must end at `from`, is extended to `to`.
    pub fn reach<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        from: Pos,
        to: Pos,
        path: Option<&mut Path>,
    ) -> Result<Cost, Cause>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        check_ends(board, from, to)?;
        let no_path = Cause::of_failure(rules, false);
        if from == to {
            return Ok(Cost::ZERO);
        }
        if rules.is_uniform() && rules.moves == Moves::Four {
            let limit = rules.budget().floor();
            let steps = match path {
                Some(path) => self.detours.path(board, from, to, limit, path),
                None => self.detours.distance(board, from, to, limit),
            };
            return steps.map(Cost::from).ok_or(no_path);
        }
        if !may_enter(board, rules, to) || self.is_sealed(board, rules.moves, from, to) {
            return Err(no_path);
        }
        let metric = rules.metric();
        if rules.is_uniform() && rules.moves == Moves::Eight {
            let queue = self.queue.get_or_insert_with(Buckets::new);
            let cost = self
                .jump_points
                .distance(queue, board, metric, from, to, rules.budget())
                .ok_or(no_path)?;
            if let Some(path) = path {
                path.extend_reversed(self.jump_points.retrace(board.cell_index(), to), cost);
            }
            return Ok(cost);
        }

        self.marks.replace(board, [to]);
        let cheapest = u64::from(rules.cheapest());
        let estimate = |pos| metric.between(pos, to).saturating_mul(cheapest);
        self.field.flow = Flow::FromSources;
        let overflowed = self.weighted(Some(&mut |_, _| Verdict::Stop)).spread(
            board,
            rules.borrowed(),
            &[from],
            estimate,
        );
        let cost = self
            .field
            .get(to)
            .ok_or(Cause::of_failure(rules, overflowed))?;
        if let Some(path) = path {
            self.field.trace(to, path);
        }
        Ok(cost)
    }

    /// Whether a quick look shows that walls part `to` from `from`. Both are open.
    pub fn is_sealed(&mut self, board: &Board, moves: Moves, from: Pos, to: Pos) -> bool {
        moves.connects_as_four() && self.detours.is_sealed(board, from, to)
    }

    /// Fills the field from `sources`, asking `judge` about each marked cell.
    /// Returns whether a total past the budget was dropped.
    pub fn spread<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        flow: Flow,
        sources: &[Pos],
        judge: Option<Judge<'_>>,
    ) -> bool
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        (self.field.moves, self.field.flow) = (rules.moves, flow);
        if !rules.counts_steps() {
            let search = self.weighted(judge);
            return match flow {
                Flow::FromSources => search.spread(board, rules.borrowed(), sources, |_| 0),
                Flow::ToGoals => search.spread(board, rules.reversed(), sources, |_| 0),
            };
        }
        if let ([source], None) = (sources, &judge)
            && rules.floods_words()
            && board.is_passable(*source)
            && self
                .detours
                .field(&mut self.field.labels, board, *source)
                .is_ok()
        {
            return false;
        }
        super::breadth_first::spread(
            &mut self.field.labels,
            board,
            rules.moves,
            sources,
            rules.budget().floor(),
            self.marks.watch(judge),
        );
        false
    }

    fn weighted<'judge>(&mut self, judge: Option<Judge<'judge>>) -> Dijkstra<'_, 'judge> {
        Dijkstra {
            labels: &mut self.field.labels,
            queue: self.queue.get_or_insert_with(Buckets::new),
            watch: self.marks.watch(judge),
        }
    }
}

/// False only if no move leads into the open cell `pos`. With a limit it does not
/// look, since `pos` may lie beyond it.
pub(crate) fn may_enter(
    board: &Board,
    rules: &Rules<impl Fn(Pos, Pos) -> Option<u32>>,
    pos: Pos,
) -> bool {
    let ways = rules
        .moves
        .allowed(board.neighbours()[board.cell_index().cell(pos)]);
    rules.has_limit()
        || Direction::each(ways).any(|way| rules.toll(way.walk(pos, 1), pos).is_some())
}

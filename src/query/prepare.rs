//! Choosing a board's [landmarks](crate::grid::layout::Landmarks), and filling their table.
//!
//! Each landmark is as far as it can be from those before it, which puts them round the rim
//! of the map, behind most starts and goals. Every region gets sixteen of its own. They share
//! one table, since no path joins two regions.

use super::sites::Sites;
use crate::answer::{Field, Flow};
use crate::engine::{Engines, Pricing, Seed, Tuning, Walker};
use crate::grid::layout::{FARTHEST, LANDMARKS, Landmarks, Row, WEIGHT_SCALE};
use crate::grid::{Board, Pos};
use crate::rules::{Cost, Rules};

/// The table is too large for the cache, so the entries of this many landmarks are written together.
const GATHERED: usize = 4;

impl Board {
    /// Spends time and memory once, so that many paths under these rules come faster.
    ///
    /// It changes speed alone, never a cost, and stays exact through every edit with no further
    /// call. It serves `distance`, `path` and the queries built on them, for the same
    /// [`Moves`](crate::Moves) and the same choice of [`octile`](Rules::octile), with any closure or
    /// limit on top. Other rules are searched as if it had not been called. A second call replaces
    /// the first.
    ///
    /// - **Time.** It takes about as long as 25 to 40 fields.
    /// - **Memory.** The board keeps 64 bytes a cell, and needs up to 50 more during the call.
    /// - **Edits.** A new wall or a dearer cell takes constant time. An opened or cheaper cell
    ///   takes time for the cells that it brings nearer to a landmark, which are mostly few.
    ///   After very many edits the speed-up fades, and another call restores it.
    /// - **Where it does nothing.** A map of more than 2<sup>24</sup> cells is left as it is. So is
    ///   one whose cells all cost the same, where paths are fast already, unless it is a maze or
    ///   the rules have a closure. The gain fades on paths that cost over four million.
    /// - **Where it may lose.** With four-way moves in a maze of wide corridors, paths can be up to a
    ///   third slower than without it.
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
        self.prepare_tuned(&rules.into(), Tuning::STANDARD);
    }

    pub(crate) fn prepare_tuned(
        &mut self,
        rules: &Rules<impl Fn(Pos, Pos) -> Option<u32>>,
        tuning: Tuning,
    ) {
        self.landmarks = None;
        self.landmarks = place_landmarks(&Walker::new(self, rules), tuning).map(Box::new);
    }
}

fn place_landmarks(asked: &Walker<'_>, tuning: Tuning) -> Option<Landmarks> {
    let (board, index) = (asked.board, asked.board.cell_index());
    let is_fast_already = asked.pricing == Pricing::Uniform;
    if board.width() * board.height() > tuning.most_prepared_cells
        || is_fast_already && !asked.is_among_clutter(&tuning)
    {
        return None;
    }
    let plain = Rules::new(asked.moves);
    let rules = if asked.is_octile {
        plain.octile()
    } else {
        plain
    };
    let (walker, mut engines) = (Walker::new(board, &rules), Engines::new(tuning));
    let mut sites = Sites::new(&walker);

    // The first landmarks are where each region begins, which is on its rim.
    let is_winding = walker.pricing == Pricing::Uniform
        && sites.is_winding(
            &walker,
            &tuning,
            engines.fill(&walker, &sites.seeds, Flow::FromSources),
        );
    if is_fast_already && !is_winding {
        return None;
    }

    let mut rows = vec![Row([0; LANDMARKS]); index.len()];
    let (scale, mut gathered) = (
        Scale::of(&walker),
        vec![[0; GATHERED]; board.census().open_cells],
    );
    for first in (0..LANDMARKS).step_by(GATHERED) {
        for landmark in 0..GATHERED {
            let field = scale.fill(&mut engines, &walker, &sites.seeds);
            for (cell, entries) in sites
                .cells
                .iter()
                .map(|cell| cell.number as usize)
                .zip(&mut gathered)
            {
                entries[landmark] = field
                    .cost_of(cell)
                    .map_or(FARTHEST, |cost| scale.entry(&walker, cell, cost));
            }
            sites.move_on(gathered.iter().map(|entries| entries[landmark] as u32));
        }
        for (cell, entries) in sites.cells.iter().zip(&gathered) {
            rows[cell.number as usize].0[first..first + GATHERED].copy_from_slice(entries);
        }
    }
    Some(Landmarks {
        moves: walker.moves,
        is_octile: walker.is_octile,
        is_winding,
        rows,
    })
}

/// How the costs of a field become weights. Where it can, it uses the board's own quick field.
#[derive(Clone, Copy)]
enum Scale {
    /// A path weighs twice its cost, less its last cell. Its first is the same for all paths.
    WholeCosts,
    /// A path's weight is in proportion to its cost, and a little less to allow for rounding.
    OctileSteps,
    /// The field is one of weights already.
    Weights,
}

impl Scale {
    fn of(walker: &Walker<'_>) -> Scale {
        match (walker.is_octile, walker.pricing) {
            (false, _) => Scale::WholeCosts,
            (true, Pricing::Uniform) => Scale::OctileSteps,
            (true, Pricing::Terrain | Pricing::Arbitrary) => Scale::Weights,
        }
    }

    fn fill<'a>(self, engines: &'a mut Engines, walker: &Walker<'_>, seeds: &[Seed]) -> &'a Field {
        let Scale::Weights = self else {
            return engines.fill(walker, seeds, Flow::FromSources);
        };
        let (index, costs) = (walker.board.cell_index(), walker.entry_costs());
        let weight = |from: Pos, to: Pos| {
            let ends = [from, to].map(|pos| costs.get(index.cell(pos)));
            Some(Landmarks::weight(ends, from.x != to.x && from.y != to.y) as u32)
        };
        let rules = Rules::new(walker.moves)
            .costs(weight)
            .min_cost(Landmarks::weight([walker.cheapest; 2], false) as u32);
        engines.fill(&Walker::new(walker.board, &rules), seeds, Flow::FromSources)
    }

    #[inline]
    fn entry(self, walker: &Walker<'_>, cell: usize, cost: Cost) -> i32 {
        let whole = i64::from(cost.floor());
        let weight = match self {
            Scale::WholeCosts => {
                WEIGHT_SCALE
                    * (2 * whole - i64::from(walker.entry_costs().get(cell).max(walker.cheapest)))
            }
            Scale::OctileSteps => {
                ((u128::from(cost.0) * (32 * WEIGHT_SCALE as u128 - 1)) >> 36) as i64
            }
            Scale::Weights => whole,
        };
        weight.clamp(0, FARTHEST.into()) as i32
    }
}

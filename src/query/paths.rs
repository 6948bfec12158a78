//! The queries whose answer is one path.

use super::Searcher;
use crate::answer::{Cause, Path, Unreachable, check_ends, check_start};
use crate::board::Board;
use crate::engine::{Graph, Walker};
use crate::geometry::Pos;
use crate::rules::{Cost, Rules};

impl Searcher {
    /// The cost of a cheapest path.
    ///
    /// # Errors
    ///
    /// If an end is off the map or blocked, no path within the limit joins them, or the
    /// [budget](Searcher::set_budget) runs out.
    pub fn distance<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        to: Pos,
    ) -> Result<Cost, Unreachable>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let rules = rules.into();
        let cost = self
            .engines
            .path(&Walker::new(map.as_ref(), &rules), from, to, None);
        cost.map_err(|cause| cause.on_leg(0, from, to))
    }

    /// A cheapest path. Of several, it is [the same one every time](Searcher#replays).
    ///
    /// With square cells, no closure, no passages, and one cost above 0 for all moves, diagonals
    /// too, it has the fewest diagonals. For one that looks natural on open ground, see
    /// [`Rules::straight`].
    ///
    /// # Errors
    ///
    /// If an end is off the map or blocked, no path within the limit joins them, or the
    /// [budget](Searcher::set_budget) runs out.
    pub fn path<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        to: Pos,
    ) -> Result<&Path, Unreachable>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.route(map, rules, from, &[to])
    }

    /// A cheapest path to `to` or, if that cannot be reached, to the cell nearest to it that can.
    ///
    /// This is click-to-move. Nearness is the moves' own distance on an empty map without costs or
    /// links, the short way round a seam. Of equally near cells, the cheapest to reach wins. With a
    /// limit, only cells within it count. `to` may be off the map, also past its left or top edge,
    /// where [`Pos::offset`] can put it.
    ///
    /// The nearest cell may lie behind a wall or a shut corner. To get to where the walker can
    /// touch a building or an enemy, ask for the [`nearest`](Searcher::nearest) of the cells
    /// [`beside`](Board::beside) it.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos, Searcher};
    ///
    /// let grid: Grid = "....\n.#.S\n....".parse()?;
    /// let mut searcher = Searcher::new();
    /// let path = searcher.approach(&grid, Moves::Four, Pos::new(3, 1), Pos::new(1, 1))?;
    /// assert_eq!(path.end(), Pos::new(2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if `from` is off the map or blocked, or the [budget](Searcher::set_budget) runs out.
    pub fn approach<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        to: Pos,
    ) -> Result<&Path, Unreachable>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let rules = rules.into();
        let walker = Walker::new(map.as_ref(), &rules);
        check_start(walker.board, from, &[to])?;
        self.begin(&walker, from);
        let failed = |cause: Cause| cause.on_leg(0, from, to);
        self.approach
            .plan(&mut self.engines, &walker, to, &mut self.path)
            .map_err(failed)?;
        self.path.end_leg();
        self.finish(&walker, false).map_err(failed)
    }

    /// A cheapest path to any of `goals`. Its end is the goal that won.
    ///
    /// Of goals that are equally near, the first in reading order wins.
    /// Goals that are blocked or off the map are skipped. Gives `None` if no goal can be reached,
    /// or the [budget](Searcher::set_budget) runs out. Only in the second case is the budget then 0.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos, Searcher};
    ///
    /// let grid = Grid::with_walls("$#@..$\n......", "#")?;
    /// let mut searcher = Searcher::new();
    /// let path = searcher.nearest(&grid, Moves::Four, Pos::new(2, 0), &grid.find_all('$'));
    /// assert_eq!(path.unwrap().end(), Pos::new(5, 0));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn nearest<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        goals: &[Pos],
    ) -> Option<&Path>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let rules = rules.into();
        let walker = Walker::new(map.as_ref(), &rules);
        self.nearest_by(&walker, from, |searcher| {
            searcher
                .nearest
                .plan(&mut searcher.engines, &walker, goals, &mut searcher.path)
        })
    }

    /// A cheapest path to any cell for which `is_goal` holds, `from` included.
    ///
    /// Of goals that are equally near, the first in reading order wins. `is_goal` is asked
    /// only about cells that the search has reached, and at most once about each. Gives `None`
    /// if no goal can be reached, or the [budget](Searcher::set_budget) runs out, as for
    /// [`nearest`](Searcher::nearest).
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos, Searcher};
    ///
    /// let grid = Grid::read("7.@#1\n.....", "#")?;
    /// let mut searcher = Searcher::new();
    /// let is_loot = |pos| grid[pos].symbol().is_ascii_digit();
    /// let path = searcher.nearest_where(&grid, Moves::Four, Pos::new(2, 0), is_loot);
    /// assert_eq!(grid[path.unwrap().end()], '7');
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn nearest_where<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> Option<&Path>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let rules = rules.into();
        let walker = Walker::new(map.as_ref(), &rules);
        self.nearest_by(&walker, from, |searcher| {
            searcher.nearest.plan_where(
                &mut searcher.engines,
                &walker,
                &mut is_goal,
                &mut searcher.path,
            )
        })
    }

    /// The path that a `search` for the nearest goal finds.
    fn nearest_by(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        search: impl FnOnce(&mut Searcher) -> Result<Cost, Cause>,
    ) -> Option<&Path> {
        self.begin(walker, from);
        match check_ends(walker.board, from, from).and_then(|()| search(self)) {
            Ok(_) => {
                self.path.end_leg();
                return self.finish(walker, false).ok();
            }
            Err(Cause::OverBudget) => {}
            // `None` has no cause, so only a search that ran out may leave the budget at 0.
            Err(_) => self.set_budget(self.budget().map(|left| left.max(1))),
        }
        None
    }
}

impl Board {
    /// What it costs to walk through `cells` under these rules. Gives `None` unless every cell is
    /// open, each is one legal move from the one before, and the total is within the limit.
    ///
    /// This tells whether a path that a unit is following is still good after an edit. Where a step
    /// and a link join the same two cells, it takes the cheaper. One open cell costs 0, and a list
    /// with no cells is no walk. It takes time in proportion to their number.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let mut board = Board::from_fn(4, 1, |_| true);
    /// let path = Searcher::new().path(&board, Moves::Four, Pos::new(0, 0), Pos::new(3, 0))?.clone();
    /// assert_eq!(board.walk_cost(Moves::Four, path.positions()), Some(3.into()));
    /// board.set(Pos::new(2, 0), false);
    /// assert_eq!(board.walk_cost(Moves::Four, path.positions()), None);
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    pub fn walk_cost<F>(&self, rules: impl Into<Rules<F>>, cells: &[Pos]) -> Option<Cost>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        Graph::new(&Walker::new(self, &rules.into())).walk_cost(cells)
    }
}

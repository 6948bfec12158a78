//! The two queries about walks through stops.

use super::Searcher;
use crate::answer::{Path, Unreachable, check_start};
use crate::board::Board;
use crate::engine::Walker;
use crate::geometry::Pos;
use crate::plan::{MAX_STOPS, PlanError, route};
use crate::rules::Rules;

impl Searcher {
    /// A cheapest walk from `from` through `stops`, in the order given. It has one leg for each.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let board = Board::from_fn(5, 1, |_| true);
    /// let mut searcher = Searcher::new();
    /// let walk = searcher.route(&board, Moves::Four, Pos::new(0, 0), &[Pos::new(4, 0), Pos::new(2, 0)])?;
    /// assert_eq!((walk.steps(), walk.legs().len()), (6, 2));
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Names the first leg that cannot be walked, or that takes the trip past its limit. If the
    /// budget runs out while the walk is being straightened, the whole trip is named as leg 0.
    pub fn route<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        stops: &[Pos],
    ) -> Result<&Path, Unreachable>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let rules = rules.into();
        let walker = Walker::new(map.as_ref(), &rules);
        check_start(walker.board, from, stops)?;
        self.begin(&walker, from);
        route(&mut self.engines, &walker, stops, &mut self.path)?;
        let end = self.path.end();
        self.finish(&walker, false)
            .map_err(|cause| cause.on_leg(0, from, end))
    }

    /// The most stops that a [`tour`](Searcher::tour) can take.
    pub const MAX_STOPS: usize = MAX_STOPS;

    /// A cheapest walk from `from` through all `stops` in any order, and then to `end`
    /// if there is one.
    ///
    /// Pass `Some(from)` for a round trip. Stops may repeat or lie under the start.
    /// The walk has a leg for each stop, in the order taken, and one for the end.
    ///
    /// It takes about one field's time for each stop, or less. Ordering `n` stops takes time
    /// 2<sup>n</sup>n², and 2<sup>n</sup>n words: 8 MB for 16 and 170 MB for 20.
    /// Past 16 stops, the searcher gives that memory back at once.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Picture, Pos, Searcher};
    ///
    /// let grid = Grid::with_walls("o.@...o.o", "#")?;
    /// let mut searcher = Searcher::new();
    /// let walk = searcher.tour(&grid, Moves::Four, Pos::new(2, 0), &grid.find_all('o'), None)?;
    /// assert_eq!(Picture::new(&grid).path(walk).to_string(), "1→S→→→2→E");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_STOPS`](Searcher::MAX_STOPS), or no walk takes
    /// them all. A stop that the start cannot reach is named with its index as the
    /// leg. Otherwise the error names the leg at which one order fails.
    pub fn tour<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        stops: &[Pos],
        end: Option<Pos>,
    ) -> Result<&Path, PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let rules = rules.into();
        let walker = Walker::new(map.as_ref(), &rules);
        self.begin(&walker, from);
        self.tour
            .plan(&mut self.engines, &walker, stops, end, &mut self.path)?;
        let end = self.path.end();
        Ok(self
            .finish(&walker, false)
            .map_err(|cause| cause.on_leg(0, from, end))?)
    }
}

use crate::answer::{Cause, Path, Unreachable, check_start};
use crate::engine::Walker;
use crate::grid::{Board, Pos};
use crate::query::Searcher;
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
    /// Names the first leg that cannot be walked, or that takes the trip past its limit.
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
        self.walk_route(&Walker::new(map.as_ref(), &rules.into()), from, stops)
    }

    pub(super) fn walk_route(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        stops: &[Pos],
    ) -> Result<&Path, Unreachable> {
        check_start(walker.board, from, stops)?;
        self.path.begin(from);
        for (leg, &to) in stops.iter().enumerate() {
            let (from, rest) = (self.path.end(), walker.after(self.path.cost()));
            let failed = |cause: Cause| cause.on_leg(leg, from, to);
            self.engines
                .reach(&rest, from, to, Some(&mut self.path))
                .map_err(failed)?;
            if self.path.cost() > walker.budget() {
                return Err(failed(Cause::OverLimit));
            }
            self.path.end_leg();
        }
        Ok(self.finish(walker))
    }
}

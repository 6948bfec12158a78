use std::fmt;

use crate::answer::{Field, Flow, Path, Unreachable, check_start};
use crate::engine::{Engines, Verdict};
use crate::errand::Errands;
use crate::grid::{Board, Pos};
use crate::rules::{Cost, Rules};

/// Answers queries on any map, reusing its memory from one to the next.
///
/// A searcher fits itself to each map, sees every edit, and gives the same answer
/// whatever it did before. It allocates only when a query needs more room than
/// any before it, and a query takes time for what it explores, not for the map's
/// area. (The first on a map may build one of its [`Board`]'s layouts.) Threads
/// can share one map, each with a searcher of its own.
///
/// A result borrows from the searcher until its next query. To hold two at once,
/// clone one or keep two searchers:
///
/// ```
/// use gridwalk::{Board, Moves, Pos, Searcher};
///
/// let board = Board::from_fn(9, 9, |_| true);
/// let (home, away) = (Pos::new(0, 0), Pos::new(8, 8));
///
/// let mut searcher = Searcher::new();
/// let straight = searcher.path(&board, Moves::Four, home, away)?.clone();
/// let diagonal = searcher.path(&board, Moves::Eight, home, away)?;
/// assert_eq!((straight.steps(), diagonal.steps()), (16, 8));
///
/// let mut second = Searcher::new();
/// let field = second.field_to(&board, Moves::Eight, &[away]);
/// assert_eq!(field.get(home), Some(diagonal.cost()));
/// # Ok::<(), gridwalk::Unreachable>(())
/// ```
#[derive(Clone)]
pub struct Searcher {
    pub(crate) engines: Engines,
    pub(crate) path: Path,
    pub(crate) errands: Errands,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Searcher {
        Searcher {
            engines: Engines::new(),
            path: Path::unstarted(),
            errands: Errands::default(),
        }
    }

    /// The cost of a cheapest path.
    ///
    /// # Errors
    ///
    /// If an end is off the map or blocked, or no path within the limit joins them.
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
        let cost = self
            .engines
            .reach(map.as_ref(), &rules.into(), from, to, None);
        cost.map_err(|cause| cause.on_leg(0, from, to))
    }

    /// A cheapest path. Of several, it is the same one every time.
    ///
    /// # Errors
    ///
    /// If an end is off the map or blocked, or no path within the limit joins them.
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
        self.path.begin(from);
        let cost = self
            .engines
            .reach(map.as_ref(), &rules.into(), from, to, Some(&mut self.path));
        cost.map_err(|cause| cause.on_leg(0, from, to))?;
        Ok(self.path.end_leg())
    }

    /// A cheapest path to `to` or, if that cannot be reached, to the cell nearest to it that can.
    ///
    /// This is click-to-move, and "walk up to that enemy". Nearness is the moves'
    /// own distance on an empty map without costs; of equally near cells, the
    /// cheapest to reach wins. With a limit, only cells within it count.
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
    /// Only if `from` is off the map or blocked.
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
        let (board, rules) = (map.as_ref(), rules.into());
        check_start(board, from, &[to])?;
        self.path.begin(from);
        if self
            .engines
            .reach(board, &rules, from, to, Some(&mut self.path))
            .is_err()
        {
            let closest = self.engines.closest(board, &rules, from, to);
            self.engines.field.trace(closest, &mut self.path);
        }
        Ok(self.path.end_leg())
    }

    /// A cheapest path to any of `goals`, in one search. Its end is the goal that won.
    ///
    /// Goals that are blocked or off the map are skipped. Gives `None` if no goal can be reached.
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
        let (board, mut winner) = (map.as_ref(), None);
        self.engines.marks.replace(board, goals.iter().copied());
        if self.engines.marks.is_empty() {
            return None;
        }
        let mut judge = |goal, _| {
            winner = Some(goal);
            Verdict::Stop
        };
        self.engines.spread(
            board,
            &rules.into(),
            Flow::FromSources,
            &[from],
            Some(&mut judge),
        );
        self.path.begin(from);
        self.engines.field.trace(winner?, &mut self.path);
        Some(self.path.end_leg())
    }

    /// The cost of reaching every cell from the nearest of `sources`.
    ///
    /// Sources that are blocked or off the map are skipped. With a
    /// [limit](Rules::limit), this is a unit's movement range:
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Rules, Searcher};
    ///
    /// let board = Board::from_fn(100, 100, |_| true);
    /// let mut searcher = Searcher::new();
    /// let range = searcher.field_from(&board, Rules::new(Moves::Four).limit(2), &[Pos::new(50, 50)]);
    /// assert_eq!(range.iter().len(), 13);
    /// ```
    pub fn field_from<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        sources: &[Pos],
    ) -> &Field
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.engines.spread(
            map.as_ref(),
            &rules.into(),
            Flow::FromSources,
            sources,
            None,
        );
        &self.engines.field
    }

    /// The cost from every cell to the nearest of `goals`: one search that steers any
    /// number of walkers.
    ///
    /// Goals that are blocked or off the map are skipped. The costs differ from
    /// those of [`field_from`](Searcher::field_from) only if a move and its reverse can
    /// cost differently, as when the cost is that of the cell entered.
    pub fn field_to<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        goals: &[Pos],
    ) -> &Field
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.engines
            .spread(map.as_ref(), &rules.into(), Flow::ToGoals, goals, None);
        &self.engines.field
    }
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

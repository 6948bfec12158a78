use std::fmt;

use crate::answer::{Cause, Path};
use crate::crowd::TickScratch;
use crate::engine::{Engines, Walker};
use crate::geometry::Pos;
use crate::labels::Offer;
use crate::plan::{Approach, KeyPlanner, MayPass, Nearest, Straightener, Tour};

/// Answers queries on any map, reusing its memory from one to the next.
///
/// A searcher fits itself to each map, sees every edit, and gives the same answer
/// whatever it did before. It allocates only when a query needs more room than
/// any before it, and a query takes time for what it explores, not for the map's
/// area. (The first on a map may build one of its [`Board`](crate::Board)'s tables.) Threads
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
///
/// # Replays
///
/// Costs are the same everywhere and in every release. Of several equally cheap paths, two runs
/// give the same one, on any machine and whatever their searchers did before, if they have
///
/// - the same release of this crate,
/// - the same query, with its goals or stops in the same order, and the same rules,
/// - equal boards, with the same thin walls on any seam that is not joined, and
/// - either no call of [`prepare`](crate::Board::prepare), or the same call on equal boards and
///   the same edits since, in the same order. That call must not have run out of memory.
///
/// Equal boards may differ after the same edit, since `==` leaves out the cost that a wall will reopen
/// at, and the thin walls on a seam that is not joined. A [copy through the getters](crate::passages#reading-a-board-back)
/// keeps those too.
///
/// In a lockstep game, all players prepare at the same point, or none does. A field's next
/// steps have a documented order, and depend on neither the release nor `prepare`.
///
/// # Memory
///
/// | Bytes a cell | For |
/// |---|---|
/// | 12 to 17 | a field, and 3 more on a board with a cost above 255 |
/// | 4 more | [`Field::owners`](crate::Field::owners), with several sources |
/// | 9 more | a tie in a field's `next_step`, `path` or `owners`, where there are costs or seeds |
/// | 2 | the ticks of a [`Crowd`](crate::Crowd) |
///
/// A searcher that has used every kind of rule keeps about 40. The system commits only the part
/// that a search touches.
pub struct Searcher {
    pub(super) engines: Engines,
    pub(super) path: Path,
    pub(super) seeds: Vec<Offer>,
    pub(super) approach: Approach,
    pub(super) nearest: Nearest,
    pub(super) tour: Tour,
    pub(super) keys: KeyPlanner,
    pub(super) straightener: Straightener,
    pub(super) tick: TickScratch,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Searcher {
        Searcher {
            engines: Engines::new(),
            path: Path::unstarted(),
            seeds: Vec::new(),
            approach: Approach::default(),
            nearest: Nearest::default(),
            tour: Tour::default(),
            keys: KeyPlanner::default(),
            straightener: Straightener::default(),
            tick: TickScratch::default(),
        }
    }

    /// Bounds the work that the next queries may do between them. `None`, the default, is no bound.
    ///
    /// Work is counted, never timed, so a [replay](Searcher#replays) spends the same. A point of the budget is about
    /// the time that A* takes over one cell, and in most queries some 15 to 60 nanoseconds. Every query
    /// takes its work off the budget, so set it again at the start of each frame.
    ///
    /// A query that runs out stops soon after, and leaves the budget at 0. It gives
    /// [`Cause::OverBudget`], or `None` if it has no error, and never a walk that might not be the
    /// best. To ask again is to start again. A field always finishes, and is paid for with whatever
    /// is left. [`update`](Searcher::update), [`path_in`](Searcher::path_in) and
    /// [`advance`](Searcher::advance) can stop and go on later. See [fitting a frame](crate::frames).
    ///
    /// ```
    /// use gridwalk::{Board, Cause, Moves, Pos, Searcher};
    ///
    /// let board = Board::from_costs(500, 500, |pos| Some(1 + (pos.x * pos.y % 9) as u32));
    /// let mut searcher = Searcher::new();
    /// searcher.set_budget(Some(1000));
    /// assert!(searcher.path(&board, Moves::Four, Pos::new(0, 0), Pos::new(9, 9)).is_ok());
    /// let far = searcher.path(&board, Moves::Four, Pos::new(0, 0), Pos::new(499, 499));
    /// assert_eq!(far.unwrap_err().cause, Cause::OverBudget);
    /// assert_eq!(searcher.budget(), Some(0));
    /// ```
    pub fn set_budget(&mut self, budget: Option<u64>) {
        self.engines.budget.left = budget;
    }

    /// What is left of the [budget](Searcher::set_budget).
    pub fn budget(&self) -> Option<u64> {
        self.engines.budget.left
    }

    pub(super) fn begin(&mut self, walker: &Walker<'_>, from: Pos) {
        self.path.begin(from, walker.moves.tiling());
    }

    /// Straightens the path that a query has found, if the rules ask for that, and gives it. It
    /// fails only for lack of budget.
    pub(super) fn finish(&mut self, walker: &Walker<'_>, has_doors: bool) -> Result<&Path, Cause> {
        let may_pass = has_doors.then(|| self.keys.may_pass(&self.path));
        let may_pass = may_pass.as_ref().map(|may_pass| may_pass as MayPass<'_>);
        self.straightener
            .apply(&mut self.engines, walker, &mut self.path, may_pass)?;
        Ok(&self.path)
    }
}

/// A searcher holds nothing but scratch and its budget, so a clone is a new one with as much
/// left to spend, and costs nothing.
impl Clone for Searcher {
    fn clone(&self) -> Searcher {
        let mut clone = Searcher::new();
        clone.set_budget(self.budget());
        clone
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

use std::fmt;

use crate::answer::Path;
use crate::engine::{Engines, Walker};
use crate::labels::Seed;
use crate::plan::{Approach, KeyPlanner, Nearest, Straightener, Tour};

/// Answers queries on any map, reusing its memory from one to the next.
///
/// A searcher fits itself to each map, sees every edit, and gives the same answer
/// whatever it did before. It allocates only when a query needs more room than
/// any before it, and a query takes time for what it explores, not for the map's
/// area. (The first on a map may build one of its [`Board`](crate::Board)'s layouts.) Threads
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
/// - equal boards, and
/// - either no call of [`prepare`](crate::Board::prepare), or the same call on equal boards and
///   the same edits since, in the same order. That call must not have run out of memory.
///
/// So in a lockstep game, all players prepare at the same point, or none does. A field's next
/// steps have a documented order, and depend on neither the release nor `prepare`.
///
/// # Memory
///
/// | Bytes a cell | For |
/// |---|---|
/// | 12 to 16 | a field, and 3 more on a board with a cost above 255 |
/// | 4 more | [`Field::owners`](crate::Field::owners), with several sources |
/// | 9 more | a tie in a field's `next_step`, `path` or `owners`, where there are costs or seeds |
///
/// A searcher that has used every kind of rule keeps about 40. The system commits only the part
/// that a search touches.
pub struct Searcher {
    pub(super) engines: Engines,
    pub(super) path: Path,
    pub(super) seeds: Vec<Seed>,
    pub(super) approach: Approach,
    pub(super) nearest: Nearest,
    pub(super) tour: Tour,
    pub(super) keys: KeyPlanner,
    pub(super) straightener: Straightener,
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
        }
    }

    /// Straightens the path that a query has found, if the rules ask for that, and gives it.
    pub(super) fn finish(&mut self, walker: &Walker<'_>) -> &Path {
        self.straightener.apply(walker, &mut self.path, None);
        self.path.tiling = walker.moves.tiling();
        &self.path
    }
}

/// A searcher holds nothing but scratch, so a clone is a new one, and costs nothing.
impl Clone for Searcher {
    fn clone(&self) -> Searcher {
        Searcher::new()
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

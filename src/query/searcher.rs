use std::fmt;

use crate::answer::Path;
use crate::engine::{Engines, GoalScratch, Seed, Straightener, Tuning, Walker};
use crate::plan::Errands;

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
/// # Memory
///
/// A field takes 9 to 16 bytes a cell, depending on the rules. [`Field::owners`](crate::Field::owners)
/// takes 4 more, and so does `next_step` with costs. A searcher that has used every kind of rule
/// keeps about 40. The system commits only the part that a search touches.
pub struct Searcher {
    pub(super) engines: Engines,
    pub(super) path: Path,
    pub(super) seeds: Vec<Seed>,
    pub(super) goals: GoalScratch,
    pub(super) straightener: Straightener,
    pub(super) errands: Errands,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Searcher {
        Searcher::tuned(Tuning::STANDARD)
    }

    pub(crate) fn tuned(tuning: Tuning) -> Searcher {
        Searcher {
            engines: Engines::new(tuning),
            path: Path::unstarted(),
            seeds: Vec::new(),
            goals: GoalScratch::default(),
            straightener: Straightener::default(),
            errands: Errands::default(),
        }
    }

    /// Straightens the path that a query has found, if the rules ask for that, and gives it.
    pub(super) fn finish(&mut self, walker: &Walker<'_>) -> &Path {
        self.straightener.apply(walker, &mut self.path, None);
        &self.path
    }
}

/// A searcher holds nothing but scratch, so a clone is a new one, and costs nothing.
impl Clone for Searcher {
    fn clone(&self) -> Searcher {
        Searcher::tuned(self.engines.tuning)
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

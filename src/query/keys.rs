//! The two queries about keys and doors.

use crate::answer::{Path, check_start};
use crate::board::Board;
use crate::engine::Walker;
use crate::geometry::Pos;
use crate::plan::{Locks, PlanError};
use crate::query::Searcher;
use crate::rules::Rules;

impl Searcher {
    /// A cheapest walk to any of `exits`, fetching whatever keys open a better way.
    ///
    /// A leg ends at each cell where the walk takes a new kind of key, and the last
    /// at the exit. It takes time exponential, at worst, in the kinds that have both a key and a
    /// door. With few keys and doors it is far quicker than a search over (cell, keys held),
    /// and with many it is that search.
    ///
    /// ```
    /// use gridwalk::{Grid, Locks, Moves, Pos, Searcher};
    ///
    /// let grid = Grid::with_walls("a.@.A>", "#")?;
    /// let mut locks = Locks::new();
    /// locks.add_key(Pos::new(0, 0), 1);
    /// locks.add_door(Pos::new(4, 0), 1);
    ///
    /// let mut searcher = Searcher::new();
    /// let walk = searcher.unlock(&grid, Moves::Four, &locks, Pos::new(2, 0), &grid.find_all('>'))?;
    /// assert_eq!(walk.steps(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start is unusable, no exit can be reached, or a limit of [`PlanError`] is passed.
    pub fn unlock<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        locks: &Locks,
        from: Pos,
        exits: &[Pos],
    ) -> Result<&Path, PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.plan(
            &Walker::new(map.as_ref(), &rules.into()),
            locks,
            from,
            Some(exits),
        )
    }

    /// A cheapest walk that takes a key of every kind that has one.
    ///
    /// A leg ends at each cell where the walk takes a new kind of key. It takes time
    /// exponential, at worst, in the kinds: see [`unlock`](Searcher::unlock).
    ///
    /// ```
    /// use gridwalk::{Grid, Locks, Moves, Pos, Searcher};
    ///
    /// let grid = Grid::with_walls("bA@..a", "#")?;
    /// let mut locks = Locks::new();
    /// for (pos, glyph) in grid.iter() {
    ///     match glyph.symbol() {
    ///         key @ 'a'..='z' => locks.add_key(pos, key.into()),
    ///         door @ 'A'..='Z' => locks.add_door(pos, door.to_ascii_lowercase().into()),
    ///         _ => {}
    ///     }
    /// }
    ///
    /// let mut searcher = Searcher::new();
    /// let walk = searcher.collect_keys(&grid, Moves::Four, &locks, Pos::new(2, 0))?;
    /// let order: String = walk.legs().map(|leg| grid[leg[leg.len() - 1]].symbol()).collect();
    /// assert_eq!((walk.steps(), order.as_str()), (8, "ab"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start is unusable, no walk takes every kind, or a limit of [`PlanError`] is passed.
    pub fn collect_keys<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        locks: &Locks,
        from: Pos,
    ) -> Result<&Path, PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.plan(&Walker::new(map.as_ref(), &rules.into()), locks, from, None)
    }

    fn plan(
        &mut self,
        walker: &Walker<'_>,
        locks: &Locks,
        from: Pos,
        exits: Option<&[Pos]>,
    ) -> Result<&Path, PlanError> {
        check_start(walker.board, from, exits.unwrap_or_default())?;
        if exits.is_some_and(<[Pos]>::is_empty) {
            return Err(PlanError::NoExitGiven);
        }
        self.begin(walker, from);
        self.keys
            .plan(&mut self.engines, walker, locks, exits, &mut self.path)?;
        self.finish(walker, true).map_err(match exits {
            Some(_) => PlanError::NoExit,
            None => PlanError::NoWalk,
        })
    }
}

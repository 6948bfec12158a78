//! The two queries about keys and doors.

use crate::answer::{Cause, Path, check_ends, check_start};
use crate::bits::ones;
use crate::errand::effort::Effort;
use crate::errand::keys::graph_search::Aim;
use crate::errand::{Errands, Locks, PlanError};
use crate::grid::{Board, Pos};
use crate::query::Searcher;
use crate::rules::Rules;

impl Searcher {
    /// A cheapest walk to any of `exits`, fetching whatever keys open a better way.
    ///
    /// A leg ends at each cell where the walk takes a new kind of key, and the last
    /// at the exit. It takes one search of the map for each key and door that can be
    /// reached, and then time exponential, at worst, in the kinds that have both.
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
        self.plan(map.as_ref(), &rules.into(), locks, from, Some(exits))
    }

    /// A cheapest walk that takes a key of every kind that has one.
    ///
    /// A leg ends at each cell where the walk takes a new kind of key. It takes one search
    /// of the map for each key and door, and then time exponential, at worst, in the kinds.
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
        self.plan(map.as_ref(), &rules.into(), locks, from, None)
    }

    fn plan<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        locks: &Locks,
        from: Pos,
        exits: Option<&[Pos]>,
    ) -> Result<&Path, PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let Searcher {
            engines,
            path,
            errands: Errands { graph, search, .. },
        } = self;
        let aim = if exits.is_some() {
            Aim::Exit
        } else {
            Aim::EveryKind
        };
        let mut effort = Effort::default();
        check_start(board, from, exits.unwrap_or_default())?;
        if exits.is_some_and(<[Pos]>::is_empty) {
            return Err(PlanError::NoExitGiven);
        }
        graph.reset(locks, from, exits)?;
        let found = graph.explore(engines, board, rules, &mut effort)?;

        // What no set of keys can reach is refused now, before every set is tried.
        let cause = Cause::of_failure(rules, graph.overflowed);
        let is_open_exit = |node: usize| graph.nodes[node].point.is_exit && graph.is_explored(node);
        match (aim, ones(graph.wanted & !found).next()) {
            (Aim::EveryKind, Some(index)) => {
                let kind = graph.kinds[index];
                let keys = locks
                    .keys
                    .iter()
                    .filter(|key| key.1 == kind)
                    .map(|key| key.0);
                let cause = all_unusable(board, keys).unwrap_or(cause);
                return Err(PlanError::NoKey { kind, cause });
            }
            (Aim::Exit, _) if !(0..graph.nodes.len()).any(is_open_exit) => {
                let exits = exits.into_iter().flatten().copied();
                return Err(PlanError::NoExit(
                    all_unusable(board, exits).unwrap_or(cause),
                ));
            }
            _ => {}
        }
        if !search.run(graph, aim, rules.budget(), &mut effort)? {
            let cause = Cause::of_failure(rules, graph.overflowed || search.overflowed);
            return Err(if aim == Aim::Exit {
                PlanError::NoExit(cause)
            } else {
                PlanError::NoWalk(cause)
            });
        }

        path.begin(from);
        for &node in search.walk.iter().rev() {
            graph.walk_to(node, engines, board, rules, path);
        }
        let mut held = 0;
        for steps in 0..=path.steps() {
            let fresh = graph.keys_at(path.positions()[steps]) & !held;
            if fresh != 0 || aim == Aim::Exit && steps == path.steps() {
                path.end_leg_after(steps);
            }
            held |= fresh;
        }
        Ok(path)
    }
}

/// What is wrong with the first of `goals`, if no walker can stand on any of them.
fn all_unusable(board: &Board, goals: impl Iterator<Item = Pos>) -> Option<Cause> {
    let faults = goals.map(|goal| check_ends(board, goal, goal).err());
    faults.reduce(|first, other| other.and(first))?
}

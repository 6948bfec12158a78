//! The queries whose answer is a field.

use super::Searcher;
use crate::answer::{Cause, Field, Path};
use crate::board::{Board, Travel};
use crate::engine::Walker;
use crate::flow::FlowField;
use crate::geometry::Pos;
use crate::rules::{Cost, Rules};

impl Searcher {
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
        let seeds = sources.iter().map(|&pos| (pos, Cost::ZERO));
        self.fill(
            &Walker::new(map.as_ref(), &rules.into()),
            seeds,
            Travel::Forward,
        )
    }

    /// The cost from every cell to the nearest of `goals`: one search that steers any
    /// number of walkers.
    ///
    /// Goals that are blocked or off the map are skipped. The costs differ from
    /// those of [`field_from`](Searcher::field_from) only if a move and its reverse can
    /// differ, as when the cost is that of the cell entered, or a step leads one way.
    pub fn field_to<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        goals: &[Pos],
    ) -> &Field
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let seeds = goals.iter().map(|&pos| (pos, Cost::ZERO));
        self.fill(
            &Walker::new(map.as_ref(), &rules.into()),
            seeds,
            Travel::Backward,
        )
    }

    /// As [`field_from`](Searcher::field_from), but each source starts with a cost of its own.
    ///
    /// A seed that another reaches more cheaply than its own cost is an ordinary cell. The
    /// limit counts a seed's cost too.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let board = Board::from_fn(7, 1, |_| true);
    /// let mut searcher = Searcher::new();
    /// let seeds = [(Pos::new(0, 0), 0.into()), (Pos::new(6, 0), 3.into())];
    /// let field = searcher.field_from_seeds(&board, Moves::Four, &seeds);
    /// let costs = (0..7).map(|x| field.get(Pos::new(x, 0)).unwrap().round());
    /// assert!(costs.eq([0, 1, 2, 3, 4, 4, 3]));
    /// ```
    pub fn field_from_seeds<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        seeds: &[(Pos, Cost)],
    ) -> &Field
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.fill(
            &Walker::new(map.as_ref(), &rules.into()),
            seeds.iter().copied(),
            Travel::Forward,
        )
    }

    /// As [`field_to`](Searcher::field_to), but arriving at each goal has a cost of its own.
    ///
    /// Give the less desirable goals a higher cost. The [recipe for fleeing](crate::recipes#fleeing)
    /// makes every cell a goal.
    pub fn field_to_seeds<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        seeds: &[(Pos, Cost)],
    ) -> &Field
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.fill(
            &Walker::new(map.as_ref(), &rules.into()),
            seeds.iter().copied(),
            Travel::Backward,
        )
    }

    /// As [`field_to`](Searcher::field_to), but a field that you keep, and
    /// [`update`](Searcher::update) as the map changes. See [`FlowField`] for an example.
    ///
    /// It could not watch what a closure has captured, so its rules can have only a plain function:
    /// `rules.costs(toll as fn(Pos, Pos) -> Option<u32>)`, whose answers must never change. Put
    /// whatever does change in the board.
    pub fn flow_field(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules>,
        goals: &[Pos],
    ) -> FlowField {
        let mut flow = FlowField::new(rules, goals);
        self.engines
            .with_budget(None, |engines| flow.update(engines, map.as_ref()));
        flow
    }

    /// Brings a flow field up to date with `map` and with its [goals](FlowField::set_goals).
    ///
    /// It gives `true` once the field matches them, which without a [budget](Searcher::set_budget)
    /// is always. If the budget runs out first, it gives `false`, and the next call goes on from
    /// there, with any edits made since. Any searcher will do, and any map, even of another size.
    ///
    /// It takes time for the cells whose costs change, and without a budget at most about two fields'
    /// time. A budget that covers a whole field with a little to spare is always enough.
    ///
    /// To find the edits, it compares the map with a copy, which is not taken off the budget. That
    /// takes up to a tenth of a millisecond for a million cells. After an edit of any link, it
    /// compares all links too, which takes 3 milliseconds for 100,000.
    ///
    /// The field is made anew after a change of [wrapping](Board::set_wrap), the map's first cost or its first above 255, or edits
    /// to more than one cell in 256.
    pub fn update(&mut self, map: &(impl AsRef<Board> + ?Sized), flow: &mut FlowField) -> bool {
        flow.update(&mut self.engines, map.as_ref())
    }

    /// A cheapest path `from` a cell to the nearest goal of a flow field, by a search that can stop
    /// and go on later.
    ///
    /// It brings the field just so far up to date that this walk is a cheapest one on `map`, and
    /// gives it as [`path`](Searcher::path) would, [straight](Rules::straight) if the rules say so.
    /// That serves two jobs:
    ///
    /// - **A path over several frames.** After [`Cause::OverBudget`], ask again. It goes on, whatever
    ///   was edited or asked in between, and from wherever the unit now stands.
    /// - **Planning again after an edit,** as D* Lite does. What the edit has not changed is kept, so
    ///   an edit near the unit takes far less time than a new path.
    ///
    /// On ground that is mostly even, it first tries the quicker search of `path`, and goes on in slices
    /// only if that runs out of budget.
    ///
    /// It always takes the latest [goals](FlowField::set_goals). Afterwards, the field's steps and costs
    /// are right along this path. Elsewhere they are as after an [`update`](Searcher::update) that
    /// has given `false`.
    ///
    /// ```
    /// use gridwalk::{Board, Cause, FlowField, Moves, Pos, Searcher};
    ///
    /// let board = Board::from_costs(200, 200, |pos| Some(1 + (pos.x * pos.y % 9) as u32));
    /// let mut search = FlowField::new(Moves::Four, &[Pos::new(199, 199)]);
    /// let mut searcher = Searcher::new();
    /// let mut frames = 0;
    /// let path = loop {
    ///     frames += 1;
    ///     searcher.set_budget(Some(5000));
    ///     match searcher.path_in(&board, &mut search, Pos::new(1, 1)) {
    ///         Err(Cause::OverBudget) => continue,
    ///         answer => break answer?,
    ///     }
    /// };
    /// assert!(frames > 1 && path.end() == Pos::new(199, 199));
    /// # Ok::<(), Cause>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `from` is off the map or blocked, no path within the limit leads to a goal, or the
    /// [budget](Searcher::set_budget) runs out. If no goal is open, the cause names the first in
    /// reading order.
    pub fn path_in(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        flow: &mut FlowField,
        from: Pos,
    ) -> Result<&Path, Cause> {
        let rules = flow.rules();
        let walker = Walker::new(map.as_ref(), &rules);
        self.begin(&walker, from);
        flow.find_path(
            &mut self.engines,
            &walker,
            &mut self.path,
            |engines, goals, path| self.nearest.plan(engines, &walker, goals, path),
        )?;
        self.engines.with_budget(None, |engines| {
            self.straightener
                .apply(engines, &walker, &mut self.path, None)
        })?;
        Ok(&self.path)
    }

    pub(super) fn fill(
        &mut self,
        walker: &Walker<'_>,
        seeds: impl Iterator<Item = (Pos, Cost)>,
        travel: Travel,
    ) -> &Field {
        let usable =
            seeds.filter(|&(pos, cost)| walker.board.is_passable(pos) && cost <= walker.max_cost());
        self.seeds.clear();
        self.seeds
            .extend(usable.map(|(pos, cost)| walker.seed(pos, cost)));
        self.engines.field(walker, &self.seeds, travel)
    }
}

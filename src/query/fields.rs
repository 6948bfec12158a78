//! The queries whose answer is a field.

use super::Searcher;
use crate::answer::Field;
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
        FlowField::new(&mut self.engines, map.as_ref(), rules.into(), goals)
    }

    /// Brings a flow field up to date with `map` and with its [goals](FlowField::set_goals).
    ///
    /// It gives `true` once the field matches them, which without a [budget](Searcher::set_budget)
    /// is always. If the budget runs out first, it gives `false`, and the next call goes on from
    /// there, with any edits made since. Any searcher will do, and any map, even of another size.
    ///
    /// It takes time for the cells whose costs change, and at most about two fields' time. To find
    /// the edits, it compares the map with a copy. That takes a few hundredths of a millisecond for a
    /// million cells, and is not taken off the budget.
    ///
    /// The field is made anew after a new seam, the map's first cost or its first above 255, or edits
    /// to more than one cell in 256.
    pub fn update(&mut self, map: &(impl AsRef<Board> + ?Sized), flow: &mut FlowField) -> bool {
        flow.update(&mut self.engines, map.as_ref())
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

//! Preparing a board for many paths.

use crate::board::Board;
use crate::engine::Walker;
use crate::geometry::Pos;
use crate::plan::place_landmarks;
use crate::rules::Rules;

impl Board {
    /// Spends time and memory once, so that many paths under these rules come faster.
    ///
    /// It never changes a cost, and stays exact through every edit with no further call. It may
    /// change which of several equally cheap paths you get: see [replays](crate::Searcher#replays).
    ///
    /// It serves `distance`, `path` and the queries built on them, for the same
    /// [`Moves`](crate::Moves) and the same choice of [`octile`](Rules::octile), with any closure or
    /// limit on top. Other rules are searched as if it had not been called. A second call replaces
    /// the first.
    ///
    /// - **Gain.** Paths come about twice as fast among walls alone, two to four times over terrain,
    ///   and in a maze or between floors more.
    /// - **Time.** It takes about as long as 45 fields, or 70 with octile moves.
    /// - **Memory.** The board keeps 64 bytes a cell, and needs about 40 more during the call. If
    ///   that is not to be had, the board is left unprepared.
    /// - **Edits.** A new wall or a dearer cell takes constant time. An edit that makes a short cut
    ///   takes about one field's time at most, and mostly far less. Short cuts make paths a
    ///   little slower. After many, the board is unprepared, as [`is_prepared`](Board::is_prepared) tells,
    ///   and you can call this again. That comes after about a hundred cells of new road, or a few
    ///   long short cuts, such as links across the map or gaps in a maze, and at once with a change of [wrapping](Board::set_wrap).
    /// - **Where it does nothing.** A map of more than 2<sup>24</sup> cells is left unprepared. So is
    ///   one for four-way moves among many scattered walls and nothing else, since those paths are faster
    ///   without. The gain fades on paths that cost over four million.
    /// - **Closures.** On a board without costs, a search with one gains only with
    ///   [`min_cost(1)`](Rules::min_cost).
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let mut board = Board::from_costs(99, 99, |pos| Some(if pos.y == 50 { 1 } else { 4 }));
    /// board.prepare(Moves::Four);
    /// board.set_cost(Pos::new(7, 50), Some(2));
    /// let cost = Searcher::new().distance(&board, Moves::Four, Pos::new(0, 50), Pos::new(98, 50))?;
    /// assert_eq!(cost, 99);
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    pub fn prepare<F>(&mut self, rules: impl Into<Rules<F>>)
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.landmarks = None;
        self.landmarks = place_landmarks(&Walker::new(self, &rules.into())).map(Box::new);
    }

    /// Whether the board has been [prepared](Board::prepare), and that still helps.
    ///
    /// It is false if `prepare` found nothing to gain, and once edits have made so many short cuts
    /// that it no longer pays. New walls can lessen the gain too, but that is not noticed.
    pub fn is_prepared(&self) -> bool {
        self.landmarks.is_some()
    }
}

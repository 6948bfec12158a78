//! Reading back what a board was given.

use super::Board;
use crate::geometry::{Direction, Pos, Wrap};

impl Board {
    /// Whether the board has costs, even if they are all 1. See [`set_cost`](Board::set_cost) for
    /// the difference that it makes.
    pub fn has_costs(&self) -> bool {
        self.terrain.is_some()
    }

    /// What it costs to enter `pos` or, on a wall, what it will cost once [`set`](Board::set) opens
    /// it. Gives `None` off the map.
    #[inline]
    pub fn cost_when_open(&self, pos: Pos) -> Option<u32> {
        let cell = self.contains(pos).then(|| self.cell_index().cell(pos))?;
        Some(
            self.terrain()
                .map_or(1, |terrain| terrain.costs().get(cell)),
        )
    }

    /// Whether two cells are neighbours, and the step `from` one `to` the other is not
    /// [forbidden](Board::set_step).
    ///
    /// They may be neighbours in any of the eight directions, and over a seam. Walls and corner
    /// rules do not count here. To learn whether a walker can make a move, ask
    /// [`walk_cost`](Board::walk_cost).
    ///
    /// ```
    /// use gridwalk::{Board, Pos};
    ///
    /// let (top, bottom) = (Pos::new(0, 0), Pos::new(0, 1));
    /// let mut board = Board::from_fn(1, 2, |_| true);
    /// board.set_step(bottom, top, false);
    /// assert!(board.allows_step(top, bottom) && !board.allows_step(bottom, top));
    /// assert!(board.forbidden_steps().eq([(bottom, top)]));
    /// assert!(!board.has_wall_between(top, bottom));
    /// ```
    pub fn allows_step(&self, from: Pos, to: Pos) -> bool {
        self.direction_of_step(from, to)
            .is_some_and(|direction| self.forbidden_from(from) & direction.bit() == 0)
    }

    /// Whether two cells are neighbours with a [thin wall](Board::set_wall_between) between them,
    /// which is so if both of their steps are forbidden.
    pub fn has_wall_between(&self, a: Pos, b: Pos) -> bool {
        self.direction_of_step(a, b)
            .is_some_and(|direction| self.has_thin_wall(a, direction))
    }

    /// Every forbidden step, as its start and its end. A thin wall is two, one each way.
    ///
    /// They come in the reading order of their starts, and then in the order of
    /// [`Direction::EIGHT`]. A step over a seam is listed only while that seam is joined.
    pub fn forbidden_steps(&self) -> impl Iterator<Item = (Pos, Pos)> + Clone {
        self.forbidden_by_cell()
            .flat_map(move |(from, directions)| {
                Direction::each(directions).map(move |to| (from, self.surface.step(from, to)))
            })
    }

    /// The cost of the [link](Board::set_link) `from` one cell `to` another, if there is one.
    /// Either end may be a wall.
    pub fn link(&self, from: Pos, to: Pos) -> Option<u32> {
        let index = self.cell_index();
        let [from, to] = [from, to].map(|pos| index.contains(pos).then(|| index.cell(pos)));
        self.all_links().get(from?, to?)
    }

    /// Every link, as its start, its end and its cost. They come in the reading order of their
    /// starts, and then of their ends.
    pub fn links(&self) -> impl Iterator<Item = (Pos, Pos, u32)> + Clone {
        let pos = |cell: u32| self.cell_index().pos(cell as usize);
        let links = self.all_links().iter();
        links.map(move |(&(from, to), &cost)| (pos(from), pos(to), cost))
    }

    /// What [`set_wrap`](Board::set_wrap) was last given, even if a side is too short to wrap.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The direction of the step between two positions, if they are neighbours on the map.
    #[inline]
    pub(crate) fn direction_of_step(&self, from: Pos, to: Pos) -> Option<Direction> {
        (self.contains(from) && self.contains(to)).then(|| self.surface.direction(from, to))?
    }
}

//! What makes a board more than a plain rectangle: forbidden steps, links and seams.
//!
//! A thin wall is two forbidden steps, one each way.

use super::marks::{NEAR_FORBIDDEN, ON_SEAM, link_mark};
use super::{Board, Links, StepTables, Travel};
use crate::geometry::{Direction, Pos, STRAIGHT, Surface, Wrap};

/// A board keeps these once it has had a passage, so that no later edit takes time for its area.
#[derive(Clone)]
pub struct Passages {
    /// By cell, the directions in which it may not be left.
    pub forbidden: Vec<u8>,
    /// How many of those cross no edge of the map. The others matter only while there is a seam.
    inner_count: usize,
    /// How many cells have two or more straight steps forbidden, and so are no forks.
    pub narrowed_cells: usize,
    pub marks: Vec<u8>,
    pub links: Links,
    /// The steps into each cell, which differ from those out of it only where some are forbidden.
    pub steps_in: StepTables,
}

impl Passages {
    /// A copy without what can be built from it.
    pub fn snapshot(&self) -> Passages {
        Passages {
            forbidden: self.forbidden.clone(),
            marks: self.marks.clone(),
            links: self.links.clone(),
            steps_in: Default::default(),
            ..*self
        }
    }
}

impl Board {
    /// Puts a thin wall between two neighbours, or takes it away. It stops steps and sight both ways.
    ///
    /// The wall is the two [steps](Board::set_step) between them, so taking it away allows both.
    /// See [passages](crate::passages) for what it does to diagonals.
    ///
    /// ```
    /// use gridwalk::{Board, Pos, bfs_distance};
    ///
    /// let mut board = Board::from_fn(2, 2, |_| true);
    /// board.set_wall_between(Pos::new(0, 0), Pos::new(1, 0), true);
    /// assert_eq!(bfs_distance(&board, Pos::new(0, 0), Pos::new(1, 0)), Some(3));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`set_step`](Board::set_step) does.
    #[track_caller]
    pub fn set_wall_between(&mut self, a: Pos, b: Pos, is_wall: bool) {
        self.set_step(a, b, !is_wall);
        self.set_step(b, a, !is_wall);
    }

    /// Forbids or allows the step `from` a cell `to` its neighbour, and leaves the way back as it is.
    ///
    /// This makes a ledge, a conveyor or a turnstile. Light still passes. It takes constant
    /// time, unless the board is [prepared](Board::prepare).
    ///
    /// ```
    /// use gridwalk::{Board, Pos, bfs_distance};
    ///
    /// let (top, bottom) = (Pos::new(0, 0), Pos::new(0, 1));
    /// let mut board = Board::from_fn(1, 2, |_| true);
    /// board.set_step(bottom, top, false);
    /// assert_eq!(bfs_distance(&board, top, bottom), Some(1));
    /// assert_eq!(bfs_distance(&board, bottom, top), None);
    /// ```
    ///
    /// # Panics
    ///
    /// If a cell is off the map, or the two are not neighbours in one of the eight directions.
    /// They may be neighbours across a seam, once [`set_wrap`](Board::set_wrap) has made it.
    #[track_caller]
    pub fn set_step(&mut self, from: Pos, to: Pos, is_allowed: bool) {
        self.assert_contains(from);
        self.assert_contains(to);
        let Some(direction) = self.surface.direction(from, to) else {
            panic!("{from} and {to} are not neighbours; for a step over a seam, `set_wrap` first");
        };
        let step = if is_allowed { 0 } else { direction.bit() };
        self.set_forbidden(from, self.forbidden_from(from) & !direction.bit() | step);
    }

    /// Adds a move `from` one cell `to` any other, such as stairs or a portal, or with `None`
    /// removes it. It leads one way, so for stairs set both.
    ///
    /// It can be taken while both cells are open, and costs just what it says: no terrain, and
    /// no √2. A closure and [`min_cost`](crate::Rules::min_cost) can raise that, as they can terrain.
    /// Setting a pair again replaces its link, and a link from a cell to itself is ignored.
    /// It takes about constant time, unless the board is [prepared](Board::prepare).
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let mut board = Board::from_fn(9, 1, |_| true);
    /// board.set_link(Pos::new(0, 0), Pos::new(8, 0), Some(1));
    /// let mut searcher = Searcher::new();
    /// let path = searcher.path(&board, Moves::Four, Pos::new(1, 0), Pos::new(7, 0))?;
    /// assert_eq!((path.cost().round(), path.stretches().count()), (3, 2));
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a cell is off the map.
    #[track_caller]
    pub fn set_link(&mut self, from: Pos, to: Pos, cost: Option<u32>) {
        self.assert_contains(from);
        self.assert_contains(to);
        let old = self.link(from, to);
        if from == to || cost == old {
            return;
        }
        let index = self.cell_index();
        self.passages_mut().links.set(index, from, to, cost);
        for (travel, end) in [(Travel::Forward, from), (Travel::Backward, to)] {
            let has_any = self
                .all_links()
                .at(index.cell(end), travel)
                .next()
                .is_some();
            self.set_mark(index.cell(end), link_mark(travel), has_any);
        }
        if cost.is_some_and(|cost| old.is_none_or(|old| cost < old)) {
            self.repair_landmarks(&[from, to]);
        }
    }

    /// Joins opposite edges of the map, so that a step off one comes back in at the other.
    ///
    /// A step over such a *seam* is like any other. A side shorter than 3 does not wrap. For
    /// hexagons, see [passages](crate::passages#a-world-that-wraps).
    ///
    /// It takes time for the cells of the edges. After a change, the board is
    /// [unprepared](Board::prepare), and the next search builds its tables again. Thin walls on a seam are kept for when it is joined again.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos, Wrap, bfs_distance};
    ///
    /// let mut board = Grid::read("S.#.E", "#")?.board().clone();
    /// board.set_wrap(Wrap::X);
    /// assert_eq!(bfs_distance(&board, Pos::new(0, 0), Pos::new(4, 0)), Some(1));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn set_wrap(&mut self, wrap: Wrap) {
        self.wrap = wrap;
        let surface = Surface::new(self.width(), self.height(), wrap);
        if surface == self.surface {
            return;
        }
        self.surface = surface;
        self.landmarks = None;
        self.steps_out = Default::default();
        self.passages_mut().steps_in = Default::default();
        for pos in surface.rim() {
            let cell = self.cell_index().cell(pos);
            self.set_mark(cell, ON_SEAM, surface.is_on_seam(pos));
        }
    }

    /// Replaces the set of directions in which a cell of the map may not be left.
    pub(crate) fn set_forbidden(&mut self, pos: Pos, forbidden: u8) {
        let old = self.forbidden_from(pos);
        if forbidden == old {
            return;
        }
        let index = self.cell_index();
        let inner = Direction::select(!0, |direction| index.contains(pos.step(direction)));
        let narrows = |forbidden: u8| usize::from((forbidden & STRAIGHT).count_ones() >= 2);
        let passages = self.passages_mut();
        passages.forbidden[index.cell(pos)] = forbidden;
        passages.inner_count += (forbidden & inner).count_ones() as usize;
        passages.inner_count -= (old & inner).count_ones() as usize;
        passages.narrowed_cells = passages.narrowed_cells + narrows(forbidden) - narrows(old);
        // The marks reach over every edge, so that they hold whichever seams are joined later.
        let torus = Surface::new(index.width, index.height, Wrap::Both);
        let around = |pos| torus.around(pos).filter(|&pos| index.contains(pos));
        for near in around(pos) {
            let is_near = forbidden != 0 || around(near).any(|pos| self.forbidden_from(pos) != 0);
            self.set_mark(index.cell(near), NEAR_FORBIDDEN, is_near);
        }
        self.update_steps_around(pos);
        if old & !forbidden != 0 {
            self.repair_landmarks(&[pos]);
        }
    }

    pub(super) fn passages_mut(&mut self) -> &mut Passages {
        let cells = self.cell_index().len();
        self.passages.get_or_insert_with(|| {
            Box::new(Passages {
                forbidden: vec![0; cells],
                inner_count: 0,
                narrowed_cells: 0,
                marks: vec![0; cells],
                links: Links::new(),
                steps_in: Default::default(),
            })
        })
    }

    /// Whether the board has no passages.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.passages.is_none()
            || !(self.has_forbidden_steps() || self.surface.has_seams() || self.has_links())
    }

    /// How many steps that cross no seam are forbidden.
    #[inline]
    pub(crate) fn forbidden_step_count(&self) -> usize {
        self.passages
            .as_ref()
            .map_or(0, |passages| passages.inner_count)
    }

    #[inline]
    pub(crate) fn has_forbidden_steps(&self) -> bool {
        self.forbidden_step_count() > 0
    }

    /// The directions in which a cell of the map may not be left.
    #[inline]
    pub(crate) fn forbidden_from(&self, pos: Pos) -> u8 {
        self.passages.as_ref().map_or(0, |passages| {
            passages.forbidden[self.cell_index().cell(pos)]
        })
    }

    /// The same by cell number. It is empty if the board has never had a passage.
    #[inline]
    pub(crate) fn all_forbidden(&self) -> &[u8] {
        self.passages
            .as_ref()
            .map_or(&[], |passages| &passages.forbidden)
    }

    /// Whether a thin wall stands between a cell of the map and its neighbour on the map.
    #[inline]
    pub(crate) fn has_thin_wall(&self, pos: Pos, direction: Direction) -> bool {
        self.forbidden_from(pos) & direction.bit() != 0
            && self.forbidden_from(self.surface.step(pos, direction)) & direction.opposite().bit()
                != 0
    }

    /// The cells with forbidden steps to other cells, each with those directions, in reading order.
    pub(crate) fn forbidden_by_cell(&self) -> impl Iterator<Item = (Pos, u8)> + Clone {
        self.marked_cells(NEAR_FORBIDDEN).filter_map(|cell| {
            let pos = self.cell_index().pos(cell);
            let leads_to_cell = |to| self.contains(self.surface.step(pos, to));
            let in_use = Direction::select(self.forbidden_from(pos), leads_to_cell);
            (in_use != 0).then_some((pos, in_use))
        })
    }

    /// Their ends may be walls.
    #[inline]
    pub(crate) fn all_links(&self) -> &Links {
        static NONE: Links = Links::new();
        self.passages
            .as_ref()
            .map_or(&NONE, |passages| &passages.links)
    }

    #[inline]
    pub(crate) fn has_links(&self) -> bool {
        !self.all_links().by_rate.is_empty()
    }
}

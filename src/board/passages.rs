//! What makes a board more than a plain rectangle: fences, links and seams.
//!
//! A *fence* is one step that is forbidden. A thin wall is two, one each way.

use super::links::Links;
use super::{Board, Move, StepTables, Travel};
use crate::geometry::{Direction, Pos, Surface, Wrap};

/// The bits of a cell's marks: it lies on a seam, or has links out of it or into it.
pub const ON_SEAM: u8 = 0b100;
pub const fn link_bit(travel: Travel) -> u8 {
    1 << travel as usize
}

/// A board keeps these once it has had a passage, so that no later edit takes time for its area.
#[derive(Clone)]
pub struct Passages {
    /// By cell, the directions in which it may not be left.
    pub fences: Vec<u8>,
    /// How many fences cross no edge of the map. The others matter only while there is a seam.
    inner_fences: usize,
    pub marks: Vec<u8>,
    pub links: Links,
    /// The steps into each cell, which differ from those out of it only where there are fences.
    pub steps_in: StepTables,
}

impl Passages {
    /// A copy without what can be built from it.
    pub fn snapshot(&self) -> Passages {
        Passages {
            fences: self.fences.clone(),
            marks: self.marks.clone(),
            links: self.links.clone(),
            steps_in: Default::default(),
            ..*self
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Hash)]
pub struct Link {
    pub from: Pos,
    pub to: Pos,
    pub cost: u32,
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
        let fence = if is_allowed { 0 } else { direction.bit() };
        self.set_fences(from, self.fences(from) & !direction.bit() | fence);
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
        let old = self.link_cost(from, to);
        if from == to || cost == old {
            return;
        }
        let ends = [from, to].map(|pos| self.cell_index().cell(pos) as u32);
        let passages = self.passages_mut();
        passages.links.set(ends[0], ends[1], cost);
        for (travel, end) in [Travel::Forward, Travel::Backward].into_iter().zip(ends) {
            let has_any = passages.links.at(end as usize, travel).next().is_some();
            set_bit(&mut passages.marks[end as usize], link_bit(travel), has_any);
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
    /// It takes time for the cells of the edges, and a change leaves the board
    /// [unprepared](Board::prepare). Thin walls on a seam are kept for when it is joined again.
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
        self.set_surface(Surface::new(self.width(), self.height(), wrap));
    }

    pub(super) fn set_surface(&mut self, surface: Surface) {
        if surface == self.surface {
            return;
        }
        self.surface = surface;
        self.landmarks = None;
        let index = self.cell_index();
        let marks = &mut self.passages_mut().marks;
        for pos in surface.rim() {
            set_bit(
                &mut marks[index.cell(pos)],
                ON_SEAM,
                surface.is_on_seam(pos),
            );
        }
    }

    /// Replaces the set of directions in which a cell of the map may not be left.
    pub(crate) fn set_fences(&mut self, pos: Pos, fences: u8) {
        let old = self.fences(pos);
        if fences == old {
            return;
        }
        let cell = self.cell_index().cell(pos);
        let inner = Direction::select(!0, |direction| self.contains(pos.step(direction)));
        let passages = self.passages_mut();
        passages.fences[cell] = fences;
        passages.inner_fences += (fences & inner).count_ones() as usize;
        passages.inner_fences -= (old & inner).count_ones() as usize;
        self.update_steps_around(pos);
        if old & !fences != 0 {
            self.repair_landmarks(&[pos]);
        }
    }

    pub(super) fn passages_mut(&mut self) -> &mut Passages {
        let cells = self.cell_index().len();
        self.passages.get_or_insert_with(|| {
            Box::new(Passages {
                fences: vec![0; cells],
                inner_fences: 0,
                marks: vec![0; cells],
                links: Default::default(),
                steps_in: Default::default(),
            })
        })
    }

    /// Whether the board has no passages.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.passages.is_none()
            || !(self.has_fences() || self.surface.has_seams() || self.link_count() > 0)
    }

    /// Whether any step that crosses no seam is forbidden.
    #[inline]
    pub(crate) fn has_fences(&self) -> bool {
        self.passages
            .as_ref()
            .is_some_and(|passages| passages.inner_fences > 0)
    }

    /// The directions in which a cell of the map may not be left.
    #[inline]
    pub(crate) fn fences(&self, pos: Pos) -> u8 {
        self.passages
            .as_ref()
            .map_or(0, |passages| passages.fences[self.cell_index().cell(pos)])
    }

    /// The same by cell number. It is empty if the board has never had a passage.
    #[inline]
    pub(crate) fn all_fences(&self) -> &[u8] {
        self.passages
            .as_ref()
            .map_or(&[], |passages| &passages.fences)
    }

    /// Whether a thin wall stands between a cell of the map and its neighbour on the map.
    #[inline]
    pub(crate) fn has_thin_wall(&self, pos: Pos, direction: Direction) -> bool {
        self.fences(pos) & direction.bit() != 0
            && self.fences(self.surface.step(pos, direction)) & direction.opposite().bit() != 0
    }

    /// The cells with fences toward other cells, each with those fences, in reading order.
    pub(crate) fn fenced_cells(&self) -> impl Iterator<Item = (Pos, u8)> {
        let fences = self
            .passages
            .iter()
            .flat_map(|passages| passages.fences.iter().enumerate());
        fences
            .filter(|&(_, &fences)| fences != 0)
            .filter_map(|(cell, &fences)| {
                let pos = self.cell_index().pos(cell);
                let in_use =
                    Direction::select(fences, |to| self.contains(self.surface.step(pos, to)));
                (in_use != 0).then_some((pos, in_use))
            })
    }

    #[inline]
    pub(crate) fn link_count(&self) -> usize {
        self.passages
            .as_ref()
            .map_or(0, |passages| passages.links.costs.len())
    }

    /// Every link, in the reading order of its start and then its end. Either may be a wall.
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        let index = self.cell_index();
        let links = self
            .passages
            .iter()
            .flat_map(|passages| &passages.links.costs);
        links.map(move |(&(from, to), &cost)| Link {
            from: index.pos(from as usize),
            to: index.pos(to as usize),
            cost,
        })
    }

    /// The links out of a cell or, backward, into it, in reading order. Their other ends may be walls.
    #[inline]
    pub(crate) fn links_at(&self, cell: usize, travel: Travel) -> impl Iterator<Item = Move> {
        self.passages
            .iter()
            .flat_map(move |passages| passages.links.at(cell, travel))
    }

    pub(crate) fn link_cost(&self, from: Pos, to: Pos) -> Option<u32> {
        let [from, to] = [from, to].map(|pos| self.cell_index().cell(pos) as u32);
        self.passages
            .as_ref()?
            .links
            .costs
            .get(&(from, to))
            .copied()
    }

    #[inline]
    pub(super) fn is_end_of_link(&self, cell: usize) -> bool {
        self.passages
            .as_ref()
            .is_some_and(|passages| passages.marks[cell] & !ON_SEAM != 0)
    }
}

fn set_bit(marks: &mut u8, bit: u8, is_set: bool) {
    *marks = *marks & !bit | if is_set { bit } else { 0 };
}

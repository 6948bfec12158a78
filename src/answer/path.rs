use crate::board::{Move, Travel, Way};
use crate::geometry::{CellIndex, Direction, Pos, Tiling};
use crate::rules::Cost;

/// A walk from cell to cell, with its cost. It is a snapshot: editing the map does not change it.
///
/// ```
/// use gridwalk::{Grid, Pos, bfs_path};
///
/// let grid: Grid = "..\n#.".parse()?;
/// let path = bfs_path(&grid, Pos::new(0, 0), Pos::new(1, 1)).unwrap();
/// assert_eq!(path.positions(), [Pos::new(0, 0), Pos::new(1, 0), Pos::new(1, 1)]);
/// assert_eq!(path.steps(), 2);
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    positions: Vec<Pos>,
    cost: Cost,
    /// The number of steps taken when each leg ends.
    leg_ends: Vec<usize>,
    /// The same for each line of a straightened path. Any other path lists none.
    line_ends: Vec<usize>,
    /// The moves that are links, each by the number of moves before it.
    links: Vec<usize>,
    /// The shape of its cells, which decides where it bends and how it is drawn.
    pub(crate) tiling: Tiling,
}

/// As much of a move as a path keeps.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub to: Pos,
    pub is_link: bool,
}

impl Hop {
    #[inline]
    pub fn of(Move { to, way }: Move, index: CellIndex) -> Hop {
        Hop {
            to: index.pos(to),
            is_link: matches!(way, Way::Link { .. }),
        }
    }
}

impl Path {
    /// Every cell of the walk, both ends included. It is never empty.
    pub fn positions(&self) -> &[Pos] {
        &self.positions
    }

    /// Where the walk begins.
    pub fn start(&self) -> Pos {
        self.positions[0]
    }

    /// Where the walk ends.
    pub fn end(&self) -> Pos {
        self.positions[self.steps()]
    }

    /// The number of moves, which is one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.positions.len() - 1
    }

    /// What the walk costs under the rules that it was found with.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The walk in parts, each ending at a stop or key, in the order walked.
    ///
    /// Each leg includes both its ends, so it begins with the cell that the one
    /// before ends with. A stop that takes no step has a leg of one cell. A plain
    /// path is one leg, and a route with no stops has none.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = &[Pos]> + ExactSizeIterator + Clone {
        self.leg_ends.iter().enumerate().map(|(leg, &end)| {
            let start = leg.checked_sub(1).map_or(0, |before| self.leg_ends[before]);
            &self.positions[start..=end]
        })
    }

    /// The walk in parts that can each be drawn as one line: it is cut at every
    /// [link](crate::Board::set_link) and every [seam](crate::Board::set_wrap).
    ///
    /// Every cell is in just one part. A path that takes neither is one stretch.
    ///
    /// ```
    /// use gridwalk::{Board, Pos, Wrap, bfs_path};
    ///
    /// let mut board = Board::from_fn(9, 1, |_| true);
    /// board.set_wrap(Wrap::X);
    /// let path = bfs_path(&board, Pos::new(1, 0), Pos::new(8, 0)).unwrap();
    /// assert!(path.stretches().eq([&[Pos::new(1, 0), Pos::new(0, 0)][..], &[Pos::new(8, 0)]]));
    /// ```
    pub fn stretches(&self) -> impl Iterator<Item = &[Pos]> + Clone {
        let ends =
            (0..=self.steps()).filter(|&step| step == self.steps() || self.jumps_after(step));
        let mut start = 0;
        ends.map(move |end| &self.positions[std::mem::replace(&mut start, end + 1)..=end])
    }

    /// The direction of each move, in the order walked. Over a seam it is the way that was walked, and
    /// for a link it is where the far end lies. On [hexagons](crate::recipes#hexagons), it is
    /// the step in the stored grid, not on the screen.
    ///
    /// ```
    /// use gridwalk::{Direction, Grid, Pos, bfs_path};
    ///
    /// let path = bfs_path(&Grid::read("..\n#.", "#")?, Pos::new(0, 0), Pos::new(1, 1)).unwrap();
    /// assert!(path.directions().eq([Direction::East, Direction::South]));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn directions(
        &self,
    ) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator + Clone {
        (0..self.steps()).map(|step| {
            let [from, to] = [self.positions[step], self.positions[step + 1]];
            // A step that seems long has gone the other way, over a seam.
            let is_seam = |a: usize, b: usize| a.abs_diff(b) > 1 && !self.is_link(step);
            let ends = |a, b| if is_seam(a, b) { [b, a] } else { [a, b] };
            let ([x, next_x], [y, next_y]) = (ends(from.x, to.x), ends(from.y, to.y));
            Direction::toward(Pos::new(x, y), Pos::new(next_x, next_y))
        })
    }

    /// The cells to steer a unit by: both ends, each leg's end, where the path bends, and the cells
    /// on both sides of each cut between [`stretches`](Path::stretches).
    ///
    /// With [`Rules::straight`](crate::Rules::straight), the path runs in lines at any angle,
    /// and these are their ends. Without it, every change of direction is a bend.
    pub fn waypoints(&self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        let heading = |step: usize| {
            let [from, to] = [step, step + 1].map(|step| self.tiling.halves(self.positions[step]));
            [to.x.cmp(&from.x), to.y.cmp(&from.y)]
        };
        let is_bend = move |step: usize| {
            step == self.steps()
                || heading(step - 1) != heading(step)
                || self.leg_ends.binary_search(&step).is_ok()
                || self.jumps_after(step - 1)
                || self.jumps_after(step)
        };
        let unlisted = if self.line_ends.is_empty() {
            self.steps()
        } else {
            0
        };
        let bends = (1..unlisted + 1)
            .filter(move |&step| is_bend(step))
            .chain(self.line_ends.iter().copied());
        std::iter::once(0)
            .chain(bends)
            .map(|step| self.positions[step])
    }

    /// Whether the move after so many `steps` is a link.
    #[inline]
    pub(crate) fn is_link(&self, steps: usize) -> bool {
        self.links.binary_search(&steps).is_ok()
    }

    /// Whether the move after so many `steps` is a link, or crosses a seam.
    #[inline]
    pub(crate) fn jumps_after(&self, steps: usize) -> bool {
        let (dx, dy) = self.positions[steps].span(self.positions[steps + 1]);
        dx.max(dy) > 1 || self.is_link(steps)
    }

    /// Storage for a path, which must [`begin`](Path::begin) before anyone sees it.
    pub(crate) const fn unstarted() -> Path {
        Path {
            positions: Vec::new(),
            cost: Cost::ZERO,
            leg_ends: Vec::new(),
            line_ends: Vec::new(),
            links: Vec::new(),
            tiling: Tiling::Squares,
        }
    }

    pub(crate) fn new(start: Pos, tiling: Tiling) -> Path {
        let mut path = Path::unstarted();
        path.begin(start, tiling);
        path
    }

    pub(crate) fn begin(&mut self, start: Pos, tiling: Tiling) {
        self.positions.clear();
        self.positions.push(start);
        self.leg_ends.clear();
        self.line_ends.clear();
        self.links.clear();
        self.cost = Cost::ZERO;
        self.tiling = tiling;
    }

    /// Goes on by the `hops` that lead from the `last` cell of a search back to where it began.
    /// Whichever of the two is walked first takes the place of the present end.
    pub(crate) fn extend_by_hops(
        &mut self,
        last: Pos,
        hops: impl Iterator<Item = Hop>,
        travel: Travel,
    ) {
        let joint = self.steps();
        let earlier_links = self.links.len();
        self.positions[joint] = last;
        for Hop { to, is_link } in hops {
            if is_link {
                self.links.push(self.steps());
            }
            self.positions.push(to);
        }
        if travel == Travel::Forward {
            let steps = self.steps();
            self.positions[joint..].reverse();
            let links = &mut self.links[earlier_links..];
            links.reverse();
            links
                .iter_mut()
                .for_each(|link| *link = joint + steps - 1 - *link);
        }
    }

    /// Goes on by `cells`, the first of which is the present end.
    pub(crate) fn extend(&mut self, cells: impl Iterator<Item = Pos>) {
        self.positions.pop();
        self.positions.extend(cells);
    }

    /// Goes on by `cells` in reverse, the last of which is the present end.
    pub(crate) fn extend_reversed(&mut self, cells: impl Iterator<Item = Pos>) {
        let joint = self.steps();
        self.extend(cells);
        self.positions[joint..].reverse();
    }

    /// Goes on by the `cells` of a line or a link, from the present end to a waypoint.
    pub(crate) fn extend_to_waypoint(&mut self, cells: impl Iterator<Item = Pos>, is_link: bool) {
        self.links
            .extend(is_link.then_some(self.positions.len() - 1));
        self.extend(cells);
        self.line_ends.push(self.steps());
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Path) {
        self.positions.clone_from(&other.positions);
        self.leg_ends.clone_from(&other.leg_ends);
        self.line_ends.clone_from(&other.line_ends);
        self.links.clone_from(&other.links);
        self.cost = other.cost;
    }

    /// Adds to the cost. The caller must check the total against its limit.
    pub(crate) fn pay(&mut self, cost: Cost) {
        self.cost.0 = self.cost.0.saturating_add(cost.0);
    }

    pub(crate) fn end_leg(&mut self) {
        self.end_leg_after(self.steps());
    }

    pub(crate) fn end_leg_after(&mut self, steps: usize) {
        self.leg_ends.push(steps);
    }
}

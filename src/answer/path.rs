use crate::geometry::{Direction, Pos, Tiling};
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
    /// The shape of its cells, which decides where it bends and how it is drawn.
    pub(crate) tiling: Tiling,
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

    /// The direction of each move, in the order walked. On [hexagons](crate::recipes#hexagons), it is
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
        self.positions
            .windows(2)
            .map(|pair| Direction::toward(pair[0], pair[1]))
    }

    /// The cells to steer a unit by: both ends, each leg's end, and where the path bends.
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

    /// Storage for a path, which must [`begin`](Path::begin) before anyone sees it.
    pub(crate) const fn unstarted() -> Path {
        Path {
            positions: Vec::new(),
            cost: Cost::ZERO,
            leg_ends: Vec::new(),
            line_ends: Vec::new(),
            tiling: Tiling::Squares,
        }
    }

    pub(crate) fn begin(&mut self, start: Pos) {
        self.positions.clear();
        self.positions.push(start);
        self.leg_ends.clear();
        self.line_ends.clear();
        self.cost = Cost::ZERO;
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

    /// Goes on by the `steps` of a line, whose end is a waypoint.
    pub(crate) fn extend_by_line(&mut self, steps: impl Iterator<Item = Direction>) {
        let mut pos = self.end();
        self.positions.extend(steps.map(|direction| {
            pos = pos.step(direction);
            pos
        }));
        self.line_ends.push(self.steps());
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Path) {
        self.positions.clone_from(&other.positions);
        self.leg_ends.clone_from(&other.leg_ends);
        self.line_ends.clone_from(&other.line_ends);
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

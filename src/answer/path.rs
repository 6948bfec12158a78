use crate::grid::Pos;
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
    /// path is one leg, and a trip with no stops has none.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = &[Pos]> + ExactSizeIterator + Clone {
        self.leg_ends.iter().enumerate().map(|(leg, &end)| {
            let start = leg.checked_sub(1).map_or(0, |before| self.leg_ends[before]);
            &self.positions[start..=end]
        })
    }

    /// Storage for a path, which must [`begin`](Path::begin) before anyone sees it.
    pub(crate) const fn unstarted() -> Path {
        Path {
            positions: Vec::new(),
            cost: Cost::ZERO,
            leg_ends: Vec::new(),
        }
    }

    pub(crate) fn begin(&mut self, start: Pos) {
        self.positions.clear();
        self.positions.push(start);
        self.leg_ends.clear();
        self.cost = Cost::ZERO;
    }

    /// Goes on by `cells`, the first of which is the present end.
    pub(crate) fn extend(&mut self, cells: impl Iterator<Item = Pos>, cost: Cost) {
        self.positions.pop();
        self.positions.extend(cells);
        self.cost.0 = self.cost.0.saturating_add(cost.0);
    }

    /// Goes on by `cells` in reverse, the last of which is the present end.
    pub(crate) fn extend_reversed(&mut self, cells: impl Iterator<Item = Pos>, cost: Cost) {
        let joint = self.steps();
        self.extend(cells, cost);
        self.positions[joint..].reverse();
    }

    pub(crate) fn end_leg(&mut self) -> &Path {
        self.end_leg_after(self.steps());
        self
    }

    pub(crate) fn end_leg_after(&mut self, steps: usize) {
        self.leg_ends.push(steps);
    }
}

//! The [`Board`], its edits, and the private forms in which it keeps its cells. Those that are
//! arrays go by the numbers of [`CellIndex`].
//!
//! | Form | Who reads it | What an edit does to it |
//! |---|---|---|
//! | [`Blocks`] | Hadlock's search, regions and sight | Flips one bit. |
//! | [`Terrain`] | Dial's and Dijkstra's searches | Changes one cost, and the counts of costs. |
//! | [`Passages`] | The table of moves, and sight | Flips one bit or changes one link, and the [`marks`] round it. |
//! | [`MoveTable`] | Every search that goes cell by cell | Works out nine cells' [`steps`] again. |
//! | [`ScanLines`] | Jump point search | Flips one bit in each of the four strings. |
//! | [`Rough`] | Jump point search on uneven ground, and the choice of it | Looks at nine cells again. |
//! | [`Census`] | The choice of an engine | Counts one block again. |
//! | [`Landmarks`] | A* and jump point search on a prepared board | Lowers the distances that a short cut has made too long. |
//!
//! The first three are the map itself. The next four are built from them when they are first
//! needed, and the last by `prepare`.
//!
//! A board with no passages is *plain*. Only there may a search reason from walls alone.

mod blocks;
mod census;
mod changes;
mod clear;
mod cost_array;
mod edit;
mod landmarks;
mod large_unit;
mod links;
mod marks;
mod move_table;
mod passages;
mod readback;
mod rough;
mod scan_lines;
mod steps;
mod surroundings;
mod terrain;

pub(crate) use blocks::{BlockNumbering, Blocks, LEFT_COLUMN, RIGHT_COLUMN, transpose};
pub(crate) use census::Census;
pub(crate) use changes::{Edit, Mismatch};
pub(crate) use cost_array::{CellCosts, CostArray};
pub(crate) use landmarks::{LandmarkEstimate, Landmarks};
pub(crate) use links::{Link, Links};
pub(crate) use marks::NEAR_FORBIDDEN;
pub(crate) use move_table::{Move, MoveTable, Travel, Way};
use passages::Passages;
pub(crate) use rough::Rough;
pub(crate) use scan_lines::{ScanLines, Window};
pub(crate) use terrain::Terrain;

use std::collections::TryReserveError;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::geometry::{CellIndex, Moves, Pos, Surface, Wrap};

/// All that a search needs to know of a map: which cells are open, what they cost, and any
/// [passages](crate::passages): thin walls, one-way steps, links and joined edges.
///
/// Every [`Grid`](crate::Grid) holds one without costs, which takes a bit a cell. For
/// terrain, make one with [`Grid::board_with`](crate::Grid::board_with) or
/// [`from_costs`](Board::from_costs). If your tiles live in storage of your own, keep a
/// `Board` beside it, and call [`set`](Board::set) or [`set_cost`](Board::set_cost) when
/// one changes.
///
/// A board also keeps tables that speed searches up: a byte a cell for each kind of [`Moves`] in
/// use, and up to two bytes besides. The first search that needs one builds it, and edits
/// keep it up to date.
///
/// ```
/// use gridwalk::{Board, Pos, bfs_distance};
///
/// let mut board = Board::from_fn(3, 2, |_| true);
/// board.set(Pos::new(1, 0), false);
/// assert_eq!(bfs_distance(&board, Pos::new(0, 0), Pos::new(2, 0)), Some(4));
/// ```
#[derive(Clone)]
pub struct Board {
    surface: Surface,
    wrap: Wrap,
    blocks: Blocks,
    terrain: Option<Box<Terrain>>,
    passages: Option<Box<Passages>>,
    census: OnceLock<Census>,
    steps_out: StepTables,
    scan_lines: OnceLock<Box<ScanLines>>,
    rough: OnceLock<Box<Rough>>,
    pub(crate) landmarks: Option<Box<Landmarks>>,
}

/// For each kind of [`Moves`] in use, the [`steps`] of every cell.
type StepTables = [OnceLock<Vec<u8>>; Moves::ALL.len()];

impl Board {
    /// The greatest width or height of a map: 2<sup>20</sup>.
    pub const MAX_SIDE: usize = 1 << 20;
    /// The greatest number of cells in a map: 2<sup>30</sup>.
    pub const MAX_CELLS: usize = 1 << 30;

    /// A board that is open where `is_passable` says so, asked in reading order.
    ///
    /// # Panics
    ///
    /// If the size is past [`MAX_SIDE`](Board::MAX_SIDE) or [`MAX_CELLS`](Board::MAX_CELLS).
    #[track_caller]
    pub fn from_fn(width: usize, height: usize, mut is_passable: impl FnMut(Pos) -> bool) -> Board {
        assert_within_limits(width, height);
        let mut blocks = Blocks::new(width, height);
        let mut tiles = Vec::with_capacity(width * height.min(8));
        for band in (0..height.div_ceil(8)).filter(|_| width > 0) {
            tiles.clear();
            for y in (8 * band..height).take(8) {
                tiles.extend((0..width).map(|x| is_passable(Pos::new(x, y))));
            }
            blocks.fill_band(band, width, &tiles, |&is_open| is_open);
        }
        Board::from_blocks(width, height, blocks)
    }

    /// A board with terrain: `cost_at` says what it costs to enter each cell, and `None` is
    /// a wall. It is asked in reading order.
    ///
    /// Every query of a [`Searcher`](crate::Searcher) pays these costs, times √2 for an
    /// [octile](crate::Rules::octile) diagonal. A walk does not pay for the cell that it starts
    /// on. Any `u32` is valid, 0 included. Costs take a byte a cell, or four once any is
    /// above 255.
    ///
    /// ```
    /// use gridwalk::{Board, Moves, Pos, Searcher};
    ///
    /// let swamp = Board::from_costs(3, 2, |pos| Some(if pos == Pos::new(1, 0) { 9 } else { 1 }));
    /// let cost = Searcher::new().distance(&swamp, Moves::Four, Pos::new(0, 0), Pos::new(2, 0))?;
    /// assert_eq!(cost, 4);
    /// # Ok::<(), gridwalk::Unreachable>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the size is past [`MAX_SIDE`](Board::MAX_SIDE) or [`MAX_CELLS`](Board::MAX_CELLS).
    #[track_caller]
    pub fn from_costs(
        width: usize,
        height: usize,
        mut cost_at: impl FnMut(Pos) -> Option<u32>,
    ) -> Board {
        assert_within_limits(width, height);
        let index = CellIndex { width, height };
        let mut terrain = Terrain::new(index, 0);
        let mut board = Board::from_fn(width, height, |pos| {
            cost_at(pos)
                .inspect(|&cost| terrain.open(index.cell(pos), cost))
                .is_some()
        });
        board.terrain = Some(Box::new(terrain));
        board
    }

    /// The board of `tiles`, which are whole rows of a `width` that is not 0.
    pub(crate) fn from_tiles<T>(
        width: usize,
        tiles: &[T],
        is_open: impl Fn(&T) -> bool + Copy,
    ) -> Result<Board, TryReserveError> {
        let height = tiles.len() / width;
        let mut blocks = Blocks::try_new(width, height)?;
        for (band, tiles) in tiles.chunks(8 * width).enumerate() {
            blocks.fill_band(band, width, tiles, is_open);
        }
        Ok(Board::from_blocks(width, height, blocks))
    }

    fn from_blocks(width: usize, height: usize, blocks: Blocks) -> Board {
        Board {
            surface: Surface::new(width, height, Wrap::None),
            wrap: Wrap::None,
            blocks,
            terrain: None,
            passages: None,
            census: OnceLock::new(),
            steps_out: Default::default(),
            scan_lines: OnceLock::new(),
            rough: OnceLock::new(),
            landmarks: None,
        }
    }

    /// A copy of the map, without the forms that can be built from it.
    pub(crate) fn snapshot(&self) -> Board {
        Board {
            surface: self.surface,
            wrap: self.wrap,
            terrain: self.terrain().map(|terrain| Box::new(terrain.snapshot())),
            passages: self
                .passages
                .as_ref()
                .map(|passages| Box::new(passages.snapshot())),
            ..Board::from_blocks(self.width(), self.height(), self.blocks.clone())
        }
    }

    /// The same with the table of these `moves`, so that reading a step from it builds nothing.
    pub(crate) fn snapshot_for(&self, moves: Moves) -> Board {
        let mut copy = self.snapshot();
        copy.steps_out[moves as usize] = self.step_table(moves, Travel::Forward).to_vec().into();
        copy
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.surface.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.surface.height
    }

    /// Whether `pos` is on the map.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.cell_index().contains(pos)
    }

    /// Whether `pos` is open. Off the map is a wall.
    #[inline]
    pub fn is_passable(&self, pos: Pos) -> bool {
        self.contains(pos) && self.blocks.get(pos)
    }

    /// What it costs to enter `pos`: `None` on a wall or off the map, and 1 on a board
    /// without costs.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        self.cost_when_open(pos).filter(|_| self.blocks.get(pos))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn assert_contains(&self, pos: Pos) {
        assert!(
            self.contains(pos),
            "{pos} is off the {}×{} map",
            self.surface.width,
            self.surface.height
        );
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    #[inline]
    pub(crate) fn cell_index(&self) -> CellIndex {
        CellIndex {
            width: self.surface.width,
            height: self.surface.height,
        }
    }

    #[inline]
    pub(crate) fn surface(&self) -> Surface {
        self.surface
    }

    pub(crate) fn scan_lines(&self) -> &ScanLines {
        self.scan_lines
            .get_or_init(|| Box::new(ScanLines::new(&self.blocks, self.cell_index())))
    }

    #[inline]
    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    #[inline]
    pub(crate) fn census(&self) -> Census {
        let census = *self.census.get_or_init(|| Census::of(&self.blocks));
        let narrowed = self
            .passages
            .as_ref()
            .map_or(0, |passages| passages.narrowed_cells);
        Census {
            forks: census.forks.saturating_sub(narrowed),
            ..census
        }
    }

    /// Writes every cell, with line ends between the rows.
    pub(crate) fn write_rows(
        &self,
        f: &mut fmt::Formatter<'_>,
        mut write_cell: impl FnMut(&mut fmt::Formatter<'_>, Pos) -> fmt::Result,
    ) -> fmt::Result {
        for y in 0..self.surface.height {
            if y > 0 {
                f.write_str("\n")?;
            }
            (0..self.surface.width).try_for_each(|x| write_cell(f, Pos::new(x, y)))?;
        }
        Ok(())
    }
}

pub(crate) fn within_limits(width: usize, height: usize) -> bool {
    width.max(height) <= Board::MAX_SIDE && width.saturating_mul(height) <= Board::MAX_CELLS
}

#[track_caller]
pub(crate) fn assert_within_limits(width: usize, height: usize) {
    assert!(
        within_limits(width, height),
        "{width}×{height}: the map is too large: the limits are {} cells a side and {} in all",
        Board::MAX_SIDE,
        Board::MAX_CELLS
    );
}

impl AsRef<Board> for Board {
    #[inline]
    fn as_ref(&self) -> &Board {
        self
    }
}

/// Boards are equal if they have the same walls and passages, and either the same costs or none.
///
/// That leaves out what no cost or path depends on yet: the cost that a wall will
/// [reopen at](Board::cost_when_open), thin walls on a seam that is not joined, and a
/// [wrap](Board::wrap) of a side that is too short. So equal boards may differ after the same edit.
/// Being [prepared](Board::prepare) makes no difference either.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        let same_cost = |pos| self.cost(pos) == other.cost(pos);
        (self.surface, &self.blocks) == (other.surface, &other.blocks)
            && self.terrain.is_some() == other.terrain.is_some()
            && (self.terrain.is_none() || self.cell_index().positions().all(same_cost))
            && self.forbidden_steps().eq(other.forbidden_steps())
            && self.links().eq(other.links())
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.surface, &self.blocks).hash(state);
        self.forbidden_steps().for_each(|step| step.hash(state));
        self.links().for_each(|link| link.hash(state));
    }
}

/// Rows of `.` and `#`, with no line end after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_rows(f, |f, pos| {
            f.write_str(if self.is_passable(pos) { "." } else { "#" })
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("width", &self.surface.width)
            .field("height", &self.surface.height)
            .field("has_costs", &self.has_costs())
            .field("forbidden_steps", &self.forbidden_steps().count())
            .field("links", &self.all_links().by_rate.len())
            .field("wrap", &self.wrap)
            .field("is_prepared", &self.landmarks.is_some())
            .finish_non_exhaustive()
    }
}

use std::collections::TryReserveError;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::layout::{Blocks, CellIndex, ScanLines, neighbours};
use super::{Pos, Tile};

/// Which cells of a map are open: all that a search needs to know, one bit a cell.
///
/// Every [`Grid`](super::Grid) holds one. If your tiles live in storage of your
/// own, keep a `Board` beside it and call [`set`](Board::set) when one changes.
///
/// Some searches read the cells in other layouts, of up to a byte and a half a
/// cell. The first such search builds them, and `set` keeps them in step.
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
    width: usize,
    height: usize,
    blocks: Blocks,
    neighbours: OnceLock<Vec<u8>>,
    lanes: OnceLock<Box<ScanLines>>,
}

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
            blocks.fill_band(band, width, &tiles);
        }
        Board::from_blocks(width, height, blocks)
    }

    /// The board of `tiles`, which are whole rows of a `width` that is not 0.
    pub(crate) fn from_tiles(width: usize, tiles: &[impl Tile]) -> Result<Board, TryReserveError> {
        let height = tiles.len() / width;
        let mut blocks = Blocks::try_new(width, height)?;
        for (band, tiles) in tiles.chunks(8 * width).enumerate() {
            blocks.fill_band(band, width, tiles);
        }
        Ok(Board::from_blocks(width, height, blocks))
    }

    fn from_blocks(width: usize, height: usize, blocks: Blocks) -> Board {
        Board {
            width,
            height,
            blocks,
            neighbours: OnceLock::new(),
            lanes: OnceLock::new(),
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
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

    /// Opens or blocks a cell, in constant time. The next search sees it.
    ///
    /// # Panics
    ///
    /// If `pos` is off the map.
    #[track_caller]
    pub fn set(&mut self, pos: Pos, passable: bool) {
        self.assert_contains(pos);
        self.blocks.set(pos, passable);
        let frame = self.cell_index();
        if let Some(sets) = self.neighbours.get_mut() {
            neighbours::set(sets, frame, pos, passable);
        }
        if let Some(lanes) = self.lanes.get_mut() {
            lanes.set(pos, passable);
        }
    }

    /// The board for a unit of `width` by `height` cells: open wherever its top left cell fits.
    ///
    /// Search it with the positions of that cell. It is a snapshot, made in time
    /// linear in the area. A side of 0 counts as 1.
    ///
    /// ```
    /// let grid: gridwalk::Grid = "...#\n....\n#...".parse()?;
    /// assert_eq!(grid.board().for_unit(2, 2).to_string(), "..##\n#..#\n####");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    #[must_use]
    pub fn for_unit(&self, width: usize, height: usize) -> Board {
        let mut blocks = Blocks::new(self.width, self.height);
        // For each column, how many rows from here down are open for the unit's width.
        let mut depths = vec![0; self.width];
        for y in (0..self.height).rev() {
            let mut run = 0;
            for (x, depth) in depths.iter_mut().enumerate().rev() {
                let pos = Pos::new(x, y);
                run = if self.blocks.get(pos) { run + 1 } else { 0 };
                *depth = if run >= width.max(1) { *depth + 1 } else { 0 };
                blocks.set(pos, *depth >= height.max(1));
            }
        }
        Board::from_blocks(self.width, self.height, blocks)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn assert_contains(&self, pos: Pos) {
        assert!(
            self.contains(pos),
            "{pos} is off the {}×{} map",
            self.width,
            self.height
        );
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    #[inline]
    pub(crate) fn cell_index(&self) -> CellIndex {
        CellIndex {
            width: self.width,
            height: self.height,
        }
    }

    /// The directions in which each cell has an open neighbour, by [`CellIndex`] number.
    #[inline]
    pub(crate) fn neighbours(&self) -> &[u8] {
        self.neighbours
            .get_or_init(|| neighbours::build(&self.blocks, self.cell_index()))
    }

    pub(crate) fn scan_lines(&self) -> &ScanLines {
        self.lanes
            .get_or_init(|| Box::new(ScanLines::new(&self.blocks, self.cell_index())))
    }
}

pub(crate) fn within_limits(width: usize, height: usize) -> bool {
    width.max(height) <= Board::MAX_SIDE && width.saturating_mul(height) <= Board::MAX_CELLS
}

#[track_caller]
pub(super) fn assert_within_limits(width: usize, height: usize) {
    assert!(
        within_limits(width, height),
        "{width}×{height}: {}",
        super::ParseCause::TooLarge
    );
}

impl AsRef<Board> for Board {
    #[inline]
    fn as_ref(&self) -> &Board {
        self
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        (self.width, self.height, &self.blocks) == (other.width, other.height, &other.blocks)
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width, self.height, &self.blocks).hash(state);
    }
}

/// Rows of `.` and `#`, with no line end after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write_rows(f, self, |f, pos| {
            f.write_str(if self.is_passable(pos) { "." } else { "#" })
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}

//! Maps: a [`Grid`] of tiles, and the [`Board`] of bits that searches read.
//!
//! | You have | Make a map with |
//! |---|---|
//! | Text of `.`, `#` or `*`, `S`, `X` and `E` | `text.parse::<Grid>()` |
//! | Text in any alphabet | [`Grid::read`] |
//! | Text in which a space is a tile | [`Grid::with_walls`] |
//! | A table of numbers or words, or a nested list such as `[[0,1],[0,0]]` | [`Grid::parse_words`] |
//! | Text, and a tile type of your own | [`Grid::parse_with`] |
//! | Rows of tiles, such as a `Vec<Vec<T>>` | [`Grid::from_rows`] |
//! | A function from position to tile | [`Grid::from_fn`] |
//! | A grid, and a cost for each kind of tile | [`Grid::board_with`] |
//! | Storage of your own | [`Board::from_fn`], [`Board::from_costs`] |
//!
//! The parsers take LF, CRLF or CR line ends, and ignore a byte order mark and
//! empty lines around the map. An empty line inside it is an error, since it
//! may be where the map ends and something else begins.
//!
//! Each reads one of three forms, and refuses anything else with a line, a column and a cause.
//!
//! # Maps of characters
//!
//! A line is a row, and a character is a tile. In [`Grid::read`] and `parse::<Grid>()`, blanks
//! round a row are ignored. So are blanks between tiles, if there are as many between every two
//! tiles of every row: `S . #` is three tiles, but `10 20` and `#S E#` are errors.
//!
//! Quotes, commas, bars and brackets are tiles like any other. But `read` and
//! [`with_walls`](Grid::with_walls) refuse a whole text in one of these shapes, unless `walls`
//! names its punctuation. To read such a text as tiles anyway, use [`Grid::parse_with`].
//!
//! | Refused | Example |
//! |---|---|
//! | Single characters or numbers, split by commas, semicolons or bars, or in `with_walls` by tabs | `S,.,#` |
//! | The same with empty cells, if every row has as many separators | `S,,#` |
//! | Every row is a string in quotes | `"S.#",` or `['S.#']` |
//! | A [list](#lists) | `[[0,1],[0,0]]` |
//!
//! # Tables
//!
//! In [`Grid::parse_words`], a line is a row, and a word is a tile. A table has one separator:
//! semicolons if any stand between its words, or else commas, or else blanks and tabs.
//! Blanks beside a separator, separators at the end of a row, and quotes round a word are ignored.
//!
//! If every row has as many tabs between its words, it may come from a spreadsheet. Then only
//! tabs split it.
//!
//! A word needs double quotes if it holds a blank, a separator or an unmatched bracket, so
//! `1,5;2,5` and `0 1; 0 0` are errors. So are a table drawn with bars, and an empty field. With
//! tabs, that includes a row that has more tabs before it than another has.
//!
//! # Lists
//!
//! `parse_words` also reads rows in any of `[]`, `{}` and `()`. Only brackets end a row. Words
//! are split by commas throughout, or by blanks throughout.
//!
//! The map is the one bracket that begins with a row, and it must hold only rows. Code that
//! stands round it is ignored. So is a name that touches a row's bracket, such as `vec!`, and a
//! comment outside the rows that starts with `//`, `#` or `--`.
//!
//! ```
//! use gridwalk::Grid;
//!
//! // A tile of `true` is open, so here 0 is floor and any other number is a wall.
//! let read = |text| Grid::parse_words(text, |word| Some(word.parse::<u8>().ok()? == 0));
//! let table = read("0 1\n0 0")?;
//! assert_eq!(table.board().to_string(), ".#\n..");
//! assert_eq!(read("grid = [[0,1],[0,0]], k = 1")?, table);
//! assert_eq!(read("int grid[2][2] = {{0, 1}, {0, 0}}; // a maze")?, table);
//! assert_eq!(read("vec![vec![0, 1], vec![0, 0]]")?, table);
//! assert_eq!(read("[0, 1]\n[0, 0]")?, table);
//! # Ok::<(), gridwalk::ParseError>(())
//! ```
//!
//! Rows with no bracket round them all must stand on one line, or each on its own. A single pair
//! of brackets is one row, unless it holds several lines or strings such as `"S.#"`, which is an error.
//!
//! It is also an error if the text holds two lists of rows or an unmatched bracket, or if the list
//! is nested more deeply, is shortened with `...`, or has a row straight after its end. So is code that would
//! change the list, such as `* 3` or `.T`, and anything beside it that could itself be the map: several
//! strings, or three or more numbers. Read a level file in JSON with `serde_json`, and pass its rows to
//! [`Grid::from_rows`].
//!
//! # Emoji and accents
//!
//! Except in `parse_words`, a tile is one `char`. The variation selectors that come with pasted
//! emoji are ignored. Anything else that takes several `char`s to draw one symbol is an error
//! with its line and column: a combining accent, a keycap, a skin tone, a flag, or emoji that
//! are joined. So is a zero-width space. (The vowel signs of scripts such as Thai or Hebrew are
//! not recognised, and are tiles.)
//!
//! To use such symbols as tiles, put blanks between them and call [`Grid::parse_words`],
//! which passes each word on exactly as it is written.

mod error;
mod list;
pub(crate) mod parse;
mod questions;
pub(crate) mod rows;
mod table;
mod tile;
mod words;

use std::fmt;
use std::ops::Index;

pub use crate::board::Board;
use crate::board::assert_within_limits;
pub use crate::geometry::{Direction, Moves, Pos};
pub use error::{ParseCause, ParseError};
pub use tile::{Cell, Glyph, Tile};

/// A rectangle of tiles, with a [`Board`] kept in step with them.
///
/// ```
/// use gridwalk::{Cell, Grid, Pos};
///
/// let mut grid: Grid = "S.*\n..E".parse()?;
/// assert_eq!(grid.find(Cell::End), Some(Pos::new(2, 1)));
///
/// grid.set(Pos::new(2, 0), Cell::Floor);
/// assert_eq!(grid.to_string(), "S..\n..E");
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = Cell> {
    tiles: Vec<T>,
    board: Board,
}

impl<T: Tile> Grid<T> {
    /// A grid of the tiles that `tile_at` gives, asked in reading order.
    ///
    /// # Panics
    ///
    /// If the size is past [`Board::MAX_SIDE`] or [`Board::MAX_CELLS`].
    #[track_caller]
    pub fn from_fn(width: usize, height: usize, mut tile_at: impl FnMut(Pos) -> T) -> Grid<T> {
        assert_within_limits(width, height);
        let mut tiles = Vec::with_capacity(width * height);
        let board = Board::from_fn(width, height, |pos| {
            let tile = tile_at(pos);
            let passable = tile.is_passable();
            tiles.push(tile);
            passable
        });
        Grid { tiles, board }
    }

    /// A grid of these rows, from the top down.
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let heights = Grid::from_rows(vec![vec![1, 2, 3], vec![4, 5, 6]])?;
    /// assert_eq!(heights[Pos::new(2, 0)], 3);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no tiles, the rows differ in length, or the size is past the limits of a
    /// [`Board`]. The error's line is the row and its column is the tile, both counted from 1.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Grid<T>, ParseError> {
        let mut grid = rows::Rows::new(None);
        for (number, row) in (1..).zip(rows) {
            let tiles = row.into_iter();
            grid.begin_row(number, tiles.size_hint().0)?;
            let mut column = 1;
            for tile in tiles {
                grid.push(tile).map_err(|cause| cause.at(number, column))?;
                column += 1;
            }
            grid.end_row().map_err(|cause| cause.at(number, column))?;
        }
        grid.finish()
    }

    /// The grid of `tiles` in reading order. They must fill their rows, and `width` must not be 0.
    pub(crate) fn from_tiles(width: usize, tiles: Vec<T>) -> Result<Grid<T>, ParseCause> {
        let board = Board::from_tiles(width, &tiles, T::is_passable)
            .map_err(|_| ParseCause::OutOfMemory)?;
        Ok(Grid { tiles, board })
    }

    /// Replaces a tile, in constant time. The next search sees it.
    ///
    /// # Panics
    ///
    /// If `pos` is off the map.
    #[track_caller]
    pub fn set(&mut self, pos: Pos, tile: T) {
        self.board.set(pos, tile.is_passable());
        let index = self.index_of(pos);
        self.tiles[index] = tile;
    }
}

impl<T> Grid<T> {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.board.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.board.height()
    }

    /// Which cells are open.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// A board with terrain: `cost_of` says what it costs to enter each kind of tile, and
    /// `None` is a wall. See [`Board::from_costs`].
    ///
    /// Make one for each kind of unit. It does not follow later edits of the grid.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos, Searcher};
    ///
    /// let risks = Grid::parse_with("191\n111", |symbol| symbol.to_digit(10))?;
    /// let board = risks.board_with(|&risk| Some(risk));
    /// let cost = Searcher::new().distance(&board, Moves::Four, Pos::new(0, 0), Pos::new(2, 0))?;
    /// assert_eq!(cost, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn board_with(&self, mut cost_of: impl FnMut(&T) -> Option<u32>) -> Board {
        Board::from_costs(self.width(), self.height(), |pos| cost_of(&self[pos]))
    }

    /// The tile at `pos`, or `None` off the map.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.board
            .contains(pos)
            .then(|| &self.tiles[self.index_of(pos)])
    }

    /// Every tile with its position, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Pos, &T)> + ExactSizeIterator + Clone {
        self.tiles
            .iter()
            .enumerate()
            .map(|(index, tile)| (self.pos_of(index), tile))
    }

    /// The first position, in reading order, whose tile equals `wanted`.
    pub fn find<Q>(&self, wanted: Q) -> Option<Pos>
    where
        T: PartialEq<Q>,
    {
        self.positions_where(|tile| *tile == wanted).next()
    }

    /// Every position whose tile equals `wanted`, in reading order.
    pub fn find_all<Q>(&self, wanted: Q) -> Vec<Pos>
    where
        T: PartialEq<Q>,
    {
        self.positions_where(|tile| *tile == wanted).collect()
    }

    pub(crate) fn positions_where(
        &self,
        wanted: impl Fn(&T) -> bool + Copy,
    ) -> impl Iterator<Item = Pos> {
        const CHUNK: usize = 128;
        // Unlike `any`, a fold has no early exit, so it compiles to vector code. Skipping the
        // chunks with no match that way makes `find` about eight times as fast.
        let chunks = self.tiles.chunks(CHUNK).enumerate();
        chunks
            .filter(move |(_, tiles)| tiles.iter().fold(false, |any, tile| any | wanted(tile)))
            .flat_map(|(chunk, tiles)| (chunk * CHUNK..).zip(tiles))
            .filter(move |(_, tile)| wanted(tile))
            .map(|(index, _)| self.pos_of(index))
    }

    fn index_of(&self, pos: Pos) -> usize {
        pos.y * self.width() + pos.x
    }

    fn pos_of(&self, index: usize) -> Pos {
        Pos::new(index % self.width(), index / self.width())
    }
}

/// Panics off the map, as a slice does; [`Grid::get`] does not.
impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        self.board.assert_contains(pos);
        &self.tiles[self.index_of(pos)]
    }
}

impl<T> AsRef<Board> for Grid<T> {
    fn as_ref(&self) -> &Board {
        &self.board
    }
}

/// The rows as text, with no line end after the last.
///
/// Tiles of one character, such as [`Cell`] and [`Glyph`], stand side by side, and parse back to
/// the same grid. Longer ones, such as `10`, stand in columns that [`Grid::parse_words`] reads.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = f.precision();
        let text = |tile: &T| match precision {
            Some(precision) => format!("{tile:.precision$}"),
            None => tile.to_string(),
        };
        let lengths = self.tiles.iter().map(|tile| text(tile).chars().count());
        let longest = lengths.fold(1, usize::max);
        let needs_no_gaps = longest == 1 || f.width().is_some_and(|width| width > longest);
        self.board.write_rows(f, |f, pos| {
            if needs_no_gaps {
                return self[pos].fmt(f);
            }
            let mut word = text(&self[pos]);
            if word.contains(words::is_separator) {
                word = format!("\"{word}\"");
            }
            write!(f, "{}{word:>longest$}", if pos.x > 0 { " " } else { "" })
        })
    }
}

//! Exact, fast shortest paths on grids. From a text maze to an answer:
//!
//! ```
//! use gridwalk::{Grid, bfs_distance};
//!
//! let maze = Grid::with_walls("S.#.\n..#E\n....", "#")?;
//! let (start, end) = (maze.find('S').unwrap(), maze.find('E').unwrap());
//! assert_eq!(bfs_distance(&maze, start, end), Some(6));
//! # Ok::<(), gridwalk::ParseError>(())
//! ```
//!
//! For anything more, state the [`Rules`] and ask a [`Searcher`]. The crate picks
//! the algorithm. There is no heuristic to supply and nothing to precompute, and
//! every answer is a shortest one, the same on every run.
//!
//! ```
//! use gridwalk::{Grid, Moves, Picture, Rules, Searcher};
//!
//! let map = Grid::with_walls("@.~~.\n..~~>\n.....", "#")?;
//! let wading = |_from, to| Some(if map[to] == '~' { 5 } else { 1 });
//! let rules = Rules::new(Moves::Eight).octile().costs(wading);
//!
//! let mut searcher = Searcher::new();
//! let path = searcher.path(&map, rules, map.find('@').unwrap(), map.find('>').unwrap())?;
//! assert_eq!(path.cost().to_string(), "5.243");
//! assert_eq!(Picture::with_tiles(&map).path(path).to_string(), "S.~~.\n.↘~~E\n..→↗.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # I want to…
//!
//! | I want to… | Call |
//! |---|---|
//! | read a map from text | [`Grid::with_walls`], [`Grid::parse_with`], or `text.parse::<Grid>()` |
//! | search storage of my own | [`Board::from_fn`], then [`Board::set`] as it changes |
//! | count the steps, or get a path, in one call | [`bfs_distance`], [`bfs_path`] |
//! | ask often, or learn why there is no path | [`Searcher::distance`], [`Searcher::path`] |
//! | move diagonally | [`Moves`], [`Rules::octile`] |
//! | pay for terrain, or keep out of some cells | [`Rules::costs`], [`Rules::min_cost`] |
//! | walk toward a click, or up to an enemy | [`Searcher::approach`] |
//! | reach the nearest of many goals | [`Searcher::nearest`] |
//! | steer many monsters at once | [`Searcher::field_to`], [`Field::next_step`] |
//! | show a unit's movement range | [`Searcher::field_from`] with [`Rules::limit`] |
//! | know which cells are connected | [`Regions`] |
//! | move a unit larger than one cell | [`Board::for_unit`] |
//! | visit stops in a given order, or in the best | [`Searcher::route`], [`Searcher::tour`] |
//! | solve a puzzle of keys and doors | [`Searcher::unlock`], [`Searcher::collect_keys`] |
//! | see the result, as text or SVG | [`Picture`] |
//! | load the Moving AI benchmarks | [`movingai`] |
//! | solve the judge problem of S, X and E | [`key_delivery`] |
//!
//! # Conventions
//!
//! - **Coordinates.** A [`Pos`] is a column `x` and a row `y`, from (0, 0) at the
//!   top left. Only error messages about text count lines and columns from 1.
//! - **Maps.** A search takes `&Grid` or `&Board`; pass an `Arc<Grid>` as `&*arc`.
//!   Off the map is a wall. An edit is seen by the very next query.
//! - **Ends.** An open cell is 0 from itself. A wall cannot be reached, even from itself.
//! - **Corners.** [`Moves::Eight`] cuts none: a diagonal needs both side cells
//!   open. [`Moves`] has two laxer rules.
//! - **Limits.** A map has at most 2<sup>20</sup> cells a side and 2<sup>30</sup> in all,
//!   and a walk costs at most `u32::MAX`. A tour takes up to 20 stops, and a
//!   puzzle up to 32 kinds of key: see [`PlanError`].
//! - **Memory.** On a square map, [`bfs_distance`] needs under a byte a cell. A
//!   [`Searcher`] keeps 9 bytes a cell for fields, and up to 22 once it has used every
//!   kind of rule. The system commits only the part that a search touches.
//!
//! # What it is not for
//!
//! Graphs that are not square grids (hexagons, three dimensions, portals, maps
//! that wrap round), any-angle paths, walkers that plan around each other, and
//! costs that depend on the walk so far, such as a penalty for turning. For those,
//! use a general search such as the `pathfinding` crate's.

#![forbid(unsafe_code)]

mod answer;
mod bits;
mod engine;
mod errand;
mod explore;
pub mod grid;
mod hash;
pub mod key_delivery;
pub mod movingai;
mod picture;
mod query;
mod regions;
mod rules;
mod scratch;

pub use answer::{Cause, Field, Path, Unreachable};
pub use errand::{Locks, PlanError};
pub use explore::{Exploration, ExploreError, Reached, Walk, explore};
#[doc(inline)]
pub use grid::{Board, Cell, Direction, Glyph, Grid, Moves, ParseCause, ParseError, Pos, Tile};
pub use picture::Picture;
pub use query::{Searcher, bfs_distance, bfs_path};
pub use regions::Regions;
pub use rules::{Cost, Rules};

// The unit tests share the integration tests' reference, which names the crate.
#[cfg(test)]
extern crate self as gridwalk;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

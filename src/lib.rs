//! Exact, fast shortest paths on grids. From a text maze to an answer:
//!
//! ```
//! use gridwalk::{Grid, bfs_distance};
//!
//! let maze = Grid::read("S.#.\n..#E\n....", "#")?;
//! let (start, end) = (maze.find('S').unwrap(), maze.find('E').unwrap());
//! assert_eq!(bfs_distance(&maze, start, end), Some(6));
//! # Ok::<(), gridwalk::ParseError>(())
//! ```
//!
//! For anything more, put the terrain in a [`Board`], state the [`Rules`] and ask a
//! [`Searcher`]. The crate picks the algorithm. There is no heuristic to supply, and
//! every answer is a shortest one, the same on every run.
//!
//! ```
//! use gridwalk::{Grid, Moves, Picture, Rules, Searcher};
//!
//! let map = Grid::read("@.~~#\n..~~>\n.....", "#")?;
//! let board = map.board_with(|tile| match tile.symbol() { '#' => None, '~' => Some(5), _ => Some(1) });
//! let rules = Rules::new(Moves::Eight).octile();
//! let mut searcher = Searcher::new();
//! let path = searcher.path(&board, rules, map.find('@').unwrap(), map.find('>').unwrap())?;
//! assert_eq!(path.cost().to_string(), "5.243");
//! assert_eq!(Picture::with_tiles(&map).path(path).to_string(), "S.~~#\n.↘~~E\n..→↗.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # I want to…
//!
//! | I want to… | Call |
//! |---|---|
//! | read a map, digits, or a table of numbers | [`Grid::read`], [`Grid::parse_with`], [`Grid::parse_words`] |
//! | search storage of my own | [`Board::from_fn`], then [`Board::set`] as it changes |
//! | count the steps, or get a path, in one call | [`bfs_distance`], [`bfs_path`] |
//! | ask often, or learn why there is no path | [`Searcher::distance`], [`Searcher::path`] |
//! | move diagonally | [`Moves`], [`Rules::octile`] |
//! | move over hexagons | [`Moves::HexRows`], [`Moves::HexColumns`], and the [recipe](recipes#hexagons) |
//! | pay for terrain | [`Grid::board_with`], [`Board::from_costs`], [`Board::set_cost`] |
//! | find many paths over the same terrain | [`Board::prepare`] |
//! | keep out of some cells, or pay by direction | [`Rules::costs`] |
//! | have fences, or walls between cells | [`Board::set_wall_between`], and [`passages`] |
//! | have ledges or other one-way steps | [`Board::set_step`] |
//! | have floors, stairs or portals | [`Board::set_link`], and the [recipe](passages#floors) |
//! | have a world that wraps | [`Board::set_wrap`] |
//! | pay for turns, keep state, or leap | [`explore`](explore()) |
//! | wait for cells to open, or find the lowest highest step | [`explore_totals`] |
//! | find every cell on any best path | [`Exploration::best_cells`] |
//! | walk in straight lines | [`Rules::straight`], [`Path::waypoints`], [`Board::is_clear`] |
//! | know what a player or a monster sees | [`Board::sight`], then [`Sight::visible_from`] or [`Sight::can_see`] |
//! | know which cells a shot crosses | [`Sight::line`] |
//! | walk toward a click | [`Searcher::approach`] |
//! | walk up to an enemy or a building | [`Board::beside`], then [`Searcher::nearest`] |
//! | reach the nearest of many goals | [`Searcher::nearest`], [`Searcher::nearest_where`] |
//! | steer many monsters at once | [`Searcher::field_to`], [`Field::next_step`] |
//! | keep steering them as the map changes | [`Searcher::flow_field`], [`Searcher::update`] |
//! | stay within a frame's time | [`Searcher::set_budget`], and [`frames`] |
//! | spend a few points a turn on a far goal | the [recipe](frames#a-few-points-a-turn) |
//! | show a unit's movement range | [`Searcher::field_from`] with [`Rules::limit`], and [zones of control](recipes#zones-of-control) |
//! | flee, divide territory, walk among other units, or search a raster | [`recipes`] |
//! | know which cells are connected | [`Regions`] |
//! | move a unit larger than one cell | [`Board::for_unit`] |
//! | visit stops in a given order, or in the best | [`Searcher::route`], [`Searcher::tour`] |
//! | solve a puzzle of keys and doors | [`Searcher::unlock`], [`Searcher::collect_keys`] |
//! | see the result, as text or SVG | [`Picture`] |
//! | load the Moving AI benchmarks | [`movingai`] |
//! | solve the judge problem of S, X and E | [`key_delivery`] |
//! | upgrade from an earlier release | [`changelog`] |
//!
//! # Conventions
//!
//! - **Coordinates.** A [`Pos`] is a column `x` and a row `y`, from (0, 0) at the
//!   top left. Only error messages about text count lines and columns from 1.
//! - **Maps.** A search takes `&Grid` or `&Board`; pass an `Arc<Grid>` as `&*arc`.
//!   Off the map is a wall. An edit is seen by the very next query.
//! - **Ends.** An open cell is 0 from itself. A wall cannot be reached, even from itself.
//! - **Corners.** [`Moves::Eight`] cuts none: a diagonal needs both side cells open.
//!   What puzzles mean by "eight directions" is [`Moves::EightSqueeze`].
//! - **Memory.** On a square map, [`bfs_distance`] needs under a byte a cell. For a
//!   [`Searcher`], see [its page](Searcher#memory).
//! - **Debug builds** are over ten times slower. To optimise this crate alone, put
//!   `opt-level = 3` under `[profile.dev.package.gridwalk]` in your `Cargo.toml`.
//!
//! # Limits
//!
//! A map has at most 2<sup>20</sup> cells a side and 2<sup>30</sup> in all, and a walk costs at
//! most `u32::MAX`. A tour takes up to 20 stops, and a puzzle up to 32 kinds of key: see
//! [`PlanError`]. [`explore`](explore()) reaches up to 2<sup>26</sup> states unless told otherwise.
//! Past a limit you get an error, never a guess. A field leaves out the cells that cost too much,
//! and says that it has [`overflowed`](Field::overflowed).
//!
//! # What it is not for
//!
//! The [`pathfinding`](https://docs.rs/pathfinding) crate searches any graph, and is the
//! better choice wherever this table says no.
//!
//! | | gridwalk | `pathfinding` |
//! |---|---|---|
//! | Paths, fields and ranges on a grid | many times faster, with no heuristic to write | yes |
//! | Moves and state of your own | [`explore`](explore()) | yes |
//! | Parsers, pictures, field of view, tours, keys and doors | yes | write your own |
//! | Graphs that are not grids, and maps without bounds | no | yes |
//! | A heuristic of your own, for a vast space of states | no | yes |
//! | States that are not `Copy`, and totals past `u32::MAX` | no | yes |
//! | The k shortest paths, flows and matchings | no | yes |
//!
//! Neither finds true any-angle paths, nor the best joint plan for walkers that must avoid each
//! other. [`explore`](explore()) can plan them one at a time.

#![forbid(unsafe_code)]

mod answer;
mod bits;
mod board;
mod crowd;
mod engine;
mod explore;
mod flow;
mod geometry;
pub mod grid;
mod hash;
pub mod key_delivery;
mod labels;
pub mod movingai;
mod picture;
mod plan;
mod query;
mod queue;
mod regions;
mod rules;
mod scratch;
mod sight;

// The pages of the manual.
#[doc = include_str!("changelog.md")]
pub mod changelog {}
#[doc = include_str!("crowds.md")]
pub mod crowds {}
#[doc = include_str!("frames.md")]
pub mod frames {}
#[doc = include_str!("passages.md")]
pub mod passages {}
#[doc = include_str!("recipes.md")]
pub mod recipes {}

pub use answer::{Cause, Field, Path, Unreachable};
pub use crowd::{Crowd, Status, Unit};
pub use explore::{
    Exploration, ExploreError, Reached, TotalsExploration, Walk, explore, explore_totals,
};
pub use flow::FlowField;
pub use geometry::Wrap;
#[doc(inline)]
pub use grid::{Board, Cell, Direction, Glyph, Grid, Moves, ParseCause, ParseError, Pos, Tile};
pub use picture::Picture;
pub use plan::{Locks, PlanError};
pub use query::{Searcher, bfs_distance, bfs_path};
pub use regions::Regions;
pub use rules::{Cost, Rules};
pub use sight::Sight;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

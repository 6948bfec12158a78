//! Exact, fast shortest paths on grids. From a text maze to an answer:
//!
//! ```
//! use gridwalk::{Grid, bfs_distance};
//!
//! let maze = Grid::read("S.#.\n..#E\n....", "#")?; // "#" lists the wall characters.
//! let (start, end) = (maze.find('S').unwrap(), maze.find('E').unwrap());
//! assert_eq!(bfs_distance(&maze, start, end), Some(6)); // Steps up, down, left or right.
//! # Ok::<(), gridwalk::ParseError>(())
//! ```
//!
//! A [`Grid`] holds a *tile*, such as a character, for each cell. A [`Board`] holds only what a search
//! needs: which cells are walls, which are *open*, and what those cost to enter. For anything more than the
//! above, state the [`Rules`] of walking, and ask a [`Searcher`] about either. The crate picks the algorithm.
//! Every answer is a shortest path, which means one of least total cost, and is the same on every run.
//!
//! ```
//! use gridwalk::{Grid, Moves, Picture, Rules, Searcher};
//!
//! let map = Grid::read("S.~~#\n..~~E\n.....", "#")?;
//! // `None` is a wall, and `Some(n)` costs n to enter.
//! let board = map.board_with(|tile| match tile.symbol() { '#' => None, '~' => Some(5), _ => Some(1) });
//! let rules = Rules::new(Moves::Eight).octile(); // "Octile": a diagonal step is √2 long.
//! let mut searcher = Searcher::new();
//! let path = searcher.path(&board, rules, map.find('S').unwrap(), map.find('E').unwrap())?;
//! assert_eq!(path.cost().to_string(), "5.243");
//! assert_eq!(Picture::with_tiles(&map).path(path).to_string(), "S.~~#\n.↘~~E\n..→↗.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # I want to…
//!
//! ## Make a map
//!
//! | I want to… | Call |
//! |---|---|
//! | read a map, digits, or a table of numbers | [`Grid::read`], [`Grid::parse_with`], [`Grid::parse_words`] |
//! | use a map that is kept in my own data structure | [`Board::from_fn`], then [`Board::set`] as it changes |
//! | have *terrain*: cells that cost more to enter than others | [`Grid::board_with`], [`Board::from_costs`], [`Board::set_cost`] |
//! | have *thin walls*, which stand between two cells | [`Board::set_wall_between`], and [`passages`] |
//! | have one-way steps, such as a drop that cannot be climbed | [`Board::set_step`] |
//! | have several floors, with stairs or portals | [`Board::set_link`], and the [example](passages#floors) |
//! | have a world whose opposite edges are joined | [`Board::set_wrap`] |
//! | save a board, or copy it | the [example](passages#reading-a-board-back) |
//! | load the Moving AI maps, on which pathfinding is commonly timed | [`movingai`] |
//!
//! ## Say how to walk
//!
//! | I want to… | Call |
//! |---|---|
//! | move diagonally | [`Moves`], [`Rules::octile`] |
//! | move over hexagons | [`Moves::HexRows`], [`Moves::HexColumns`], and the [recipe](recipes#hexagons) |
//! | keep out of some cells, or let a step's cost depend on its direction | [`Rules::costs`] |
//! | walk in straight lines | [`Rules::straight`], [`Path::waypoints`], [`Board::is_clear`] |
//! | move a *unit*, such as a character or a vehicle, that is larger than one cell | [`Board::for_unit`] |
//!
//! ## Find a path
//!
//! | I want to… | Call |
//! |---|---|
//! | count the steps, or get a path, in one call | [`bfs_distance`], [`bfs_path`] |
//! | ask often, or learn why there is no path | [`Searcher::distance`], [`Searcher::path`] |
//! | speed up many paths over the same map | [`Board::prepare`] |
//! | get as near as I can to a cell that may be out of reach | [`Searcher::approach`] |
//! | walk up to an enemy or a building | [`Board::beside`], then [`Searcher::nearest`] |
//! | reach the nearest of many goals | [`Searcher::nearest`], [`Searcher::nearest_where`] |
//! | visit stops in a given order, or in the cheapest | [`Searcher::route`], [`Searcher::tour`] |
//! | learn whether a path is still good after an edit | [`Board::walk_cost`] |
//!
//! ## Run a game
//!
//! | I want to… | Call |
//! |---|---|
//! | move many units that must not share a cell | [`Crowd`], and [`crowds`] |
//! | give them speeds, and draw them between cells | [`Crowd::set_pace`], [`Crowd::motion`] |
//! | have them surround a building, or find a free bed | [`Crowd::send_to_any`] |
//! | mix kinds of unit, or open a gate for one side | [`Crowd::set_board`], [`Searcher::advance_on`] |
//! | send many units to one goal by a *field*: a table of the cost from every cell | [`Searcher::field_to`], [`Field::next_step`] |
//! | keep such a table up to date as the map or the goal changes (a *flow field*) | [`Searcher::flow_field`], [`Searcher::update`] |
//! | stay within a frame's time, by a *budget* of work | [`Searcher::set_budget`], and [`frames`] |
//! | spread a long search over frames, or plan again after an edit | [`Searcher::path_in`] |
//! | show the cells that a unit can reach in one turn | [`Searcher::field_from`] with [`Rules::limit`] |
//! | walk toward a far goal, a limited distance in each turn | the [example](frames#a-few-points-a-turn) |
//! | know what a player or a monster sees | [`Board::sight`], then [`Sight::visible_from`] or [`Sight::can_see`] |
//! | know which cells a shot crosses | [`Sight::line`] |
//! | flee, divide territory, or stop beside enemies | [`recipes`] |
//!
//! ## Solve a puzzle
//!
//! | I want to… | Call |
//! |---|---|
//! | leap as a knight does, pay for changing direction, or keep other state as I walk | [`explore`](explore()) |
//! | wait for cells to open, or find the path whose highest cell is lowest | [`explore_totals`] |
//! | find every cell on any best path | [`Exploration::best_cells`] |
//! | fetch keys to open doors | [`Searcher::unlock`], [`Searcher::collect_keys`] |
//! | solve the contest problem of walking from S to the key X, then to E | [`key_delivery`] |
//! | know which cells are connected | [`Regions`] |
//!
//! To see any result as text or SVG, make a [`Picture`]. To upgrade from an earlier release, read the
//! [`changelog`].
//!
//! # Conventions
//!
//! - **Coordinates.** A [`Pos`] is a column `x` and a row `y`, from (0, 0) at the
//!   top left. Only error messages about text count lines and columns from 1.
//! - **Maps.** Off the map is a wall. An edit is seen by the very next query. Pass an `Arc<Grid>` as `&*arc`.
//! - **Start and goal.** The distance from an open cell to itself is 0. A wall cannot be reached, even from itself.
//! - **Corners.** [`Moves::Eight`] never clips a wall's corner: both cells beside a diagonal step must be open.
//!   What puzzles mean by "eight directions" is [`Moves::EightSqueeze`], which may pass between two walls.
//! - **Memory.** On a map about as wide as it is tall, [`bfs_distance`] needs under a byte a cell. For a
//!   [`Searcher`], see [its page](Searcher#memory).
//! - **Debug builds** are over ten times slower. To optimise this crate alone, put
//!   `opt-level = 3` under `[profile.dev.package.gridwalk]` in your `Cargo.toml`.
//!
//! # Limits
//!
//! A map has at most 2<sup>20</sup> cells a side and 2<sup>30</sup> in all, and a walk costs at
//! most `u32::MAX`. The best order is found for up to 20 stops, and a puzzle has up to 32 kinds of key: see
//! [`PlanError`]. [`explore`](explore()) reaches up to 2<sup>26</sup> states unless told otherwise.
//! Past any of these you get an error, never a guess. There are two exceptions. A call that makes a map from a
//! width and a height, such as [`Board::from_fn`], panics if they are too great. And a field leaves out the cells
//! that cost too much, and says that it has [`overflowed`](Field::overflowed).
//!
//! # What it is not for
//!
//! The [`pathfinding`](https://docs.rs/pathfinding) crate searches any graph, and is the
//! better choice wherever this table says no.
//!
//! | | gridwalk | `pathfinding` |
//! |---|---|---|
//! | Paths and fields on a grid | many times faster, with no heuristic (a guess at the cost left) to write | yes |
//! | Moves and state of your own | [`explore`](explore()) | yes |
//! | Parsers, pictures, sight, crowds, keys and doors | yes | write your own |
//! | Graphs that are not grids, and maps without bounds | no | yes |
//! | A heuristic of your own, where there are too many states to visit them all | no | yes |
//! | States that are not `Copy`, and totals past `u32::MAX` | no | yes |
//! | Other graph algorithms, such as second-best paths or maximum flow | no | yes |
//!
//! Neither crate finds shortest paths that leave the grid's directions. Neither finds the best moves for
//! many units together, though a [`Crowd`] finds good ones.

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
pub use crowd::{Crowd, Motion, Status, Unit};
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

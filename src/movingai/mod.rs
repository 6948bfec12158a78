//! Readers for the `.map` and `.scen` files of the Moving AI benchmarks.
//!
//! The formats are those of N. Sturtevant, "Benchmarks for Grid-Based
//! Pathfinding", IEEE TCIAIG 4(2), 2012. Both readers take any line ends, letter
//! case and blanks, and ignore a byte order mark and empty lines.
//!
//! ```
//! use gridwalk::{bfs_distance, movingai};
//!
//! let map = movingai::parse_map("type octile\nheight 2\nwidth 3\nmap\n.T.\n...")?;
//! let scenarios = movingai::parse_scenarios("version 1\n1 tiny.map 3 2 0 0 2 0 4")?;
//! assert_eq!(bfs_distance(&map, scenarios[0].start, scenarios[0].goal), Some(4));
//! # Ok::<(), gridwalk::ParseError>(())
//! ```

mod map;
mod scenario;
mod words;

pub use map::{Terrain, parse_map};
pub use scenario::{Scenario, parse_scenarios};

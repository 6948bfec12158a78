//! Connected areas, by joining runs of open cells.
//!
//! Nothing is done or stored for a single cell. Runs that touch from one row to
//! the next are found a word at a time and merged with union-find, and a cell
//! finds its run by counting the runs that begin before it. A thin wall also ends a run,
//! and the few cells that passages touch are joined to their neighbours one by one.

mod runs;

use std::fmt;

use crate::board::Board;
use crate::geometry::{Moves, Pos};
use crate::regions::runs::Runs;

/// The connected areas of a map, numbered from 0 in reading order of their first cells.
///
/// [Passages](crate::passages) count, but not their direction: a ledge or a link joins its two cells
/// even if it leads only one way. So cells of different regions never have a path between them, but
/// with one-way moves, cells of one region may lack one too.
///
/// It is a snapshot: make a new one after editing the map. That takes time linear
/// in the map's area at worst, and every question then takes constant time.
///
/// ```
/// use gridwalk::{Grid, Moves, Pos, Regions};
///
/// let grid: Grid = "..#.\n..#.".parse()?;
/// let regions = Regions::new(&grid, Moves::Four);
/// assert_eq!((regions.count(), regions.size(0), regions.size(1)), (2, 4, 2));
/// assert!(!regions.connected(Pos::new(0, 0), Pos::new(3, 0)));
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Regions {
    runs: Runs,
    region_of_run: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// Finds the areas that `moves` connect.
    pub fn new(map: &(impl AsRef<Board> + ?Sized), moves: Moves) -> Regions {
        Regions::of_board(map.as_ref(), moves)
    }

    fn of_board(board: &Board, moves: Moves) -> Regions {
        let runs = Runs::new(board);
        // Each run points at an earlier one of its region, or at itself.
        let mut links: Vec<u32> = (0..runs.count).collect();
        runs.each_touching(moves, |a, b| join(&mut links, a, b));
        runs.each_joined_by_passages(board, moves, |a, b| join(&mut links, a, b));
        let mut sizes = Vec::new();
        for (run, length) in runs.lengths().enumerate() {
            let earlier = links[run] as usize;
            if earlier == run {
                links[run] = sizes.len() as u32;
                sizes.push(length);
            } else {
                links[run] = links[earlier];
                sizes[links[run] as usize] += length;
            }
        }
        Regions {
            runs,
            region_of_run: links,
            sizes,
        }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The region of `pos`, or `None` for a wall or off the map.
    pub fn get(&self, pos: Pos) -> Option<usize> {
        self.runs
            .get(pos)
            .map(|run| self.region_of_run[run as usize] as usize)
    }

    /// The number of cells in a region.
    ///
    /// # Panics
    ///
    /// If `region` is not less than [`count`](Regions::count).
    #[track_caller]
    pub fn size(&self, region: usize) -> usize {
        self.sizes[region] as usize
    }

    /// Whether `a` and `b` are in one region. A wall is connected to nothing, not even itself.
    pub fn connected(&self, a: Pos, b: Pos) -> bool {
        self.get(a)
            .is_some_and(|region| self.get(b) == Some(region))
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions")
            .field("sizes", &self.sizes)
            .finish_non_exhaustive()
    }
}

fn join(links: &mut [u32], a: u32, b: u32) {
    let [a, b] = [a, b].map(|mut run| {
        while links[run as usize] != run {
            links[run as usize] = links[links[run as usize] as usize];
            run = links[run as usize];
        }
        run
    });
    links[a.max(b) as usize] = a.min(b);
}

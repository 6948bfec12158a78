//! One call from a map to an answer.

use crate::answer::{Path, check_ends};
use crate::board::Board;
use crate::engine::{Engines, Hadlock, Meter, Request, Walker};
use crate::geometry::{Pos, Tiling};

/// The fewest steps up, down, left or right from one cell to another.
///
/// Gives `None` if there is no path, or if either end is a wall or off the map.
/// An open cell is 0 steps from itself. It counts steps, and ignores a board's costs. It obeys
/// [passages](crate::passages), and a link counts as one step.
///
/// Takes time linear in the map's area at worst. Unless the map is tiny, is only a
/// few cells wide or has passages, it needs under one byte a cell.
///
/// ```
/// use gridwalk::{Grid, Pos, bfs_distance};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// assert_eq!(bfs_distance(&grid, Pos::new(0, 0), Pos::new(2, 0)), Some(4));
/// assert_eq!(bfs_distance(&grid, Pos::new(0, 0), Pos::new(1, 0)), None);
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
pub fn bfs_distance(map: &(impl AsRef<Board> + ?Sized), from: Pos, to: Pos) -> Option<u32> {
    fewest_steps(map.as_ref(), from, to, None)
}

/// A path with the fewest steps up, down, left or right from one cell to another.
///
/// Gives `None` just when [`bfs_distance`] does. For other rules, for the cause
/// of a failure, or to reuse memory, see [`Searcher::path`](crate::Searcher::path).
pub fn bfs_path(map: &(impl AsRef<Board> + ?Sized), from: Pos, to: Pos) -> Option<Path> {
    let mut path = Path::new(from, Tiling::Squares);
    fewest_steps(map.as_ref(), from, to, Some(&mut path))?;
    path.end_leg();
    Some(path)
}

fn fewest_steps(board: &Board, from: Pos, to: Pos, mut path: Option<&mut Path>) -> Option<u32> {
    check_ends(board, from, to).ok()?;
    if from == to || !board.is_plain() {
        let cost = Engines::new().path(&Walker::counting_steps(board), from, to, path);
        return Some(cost.ok()?.round());
    }
    // This spares a small map the setting up of the other engines.
    let cells = path.as_deref_mut();
    let request = Request {
        board,
        from,
        goals: &[to],
        most_steps: u32::MAX,
    };
    let steps = Hadlock::default().path(request, cells, &mut Meter::endless())?;
    path.into_iter().for_each(|path| path.pay(steps.into()));
    Some(steps)
}

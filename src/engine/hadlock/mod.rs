//! Hadlock's algorithm, for four-way paths where every step costs the same.
//!
//! Every step either nears the goal or leaves it. So a path's length is the Manhattan distance
//! plus twice its number of steps away, its *level*:
//!
//! ```text
//! S 0 0 # 1 E      Each cell shows its level. The way round the wall takes one
//! 1 1 1 1 1 1      step away from E, so it has 5 + 2 × 1 steps.
//! ```
//!
//! **Why it is exact.** The search is breadth-first in the level, so it reaches the goal at the
//! lowest one, which is the shortest path.
//!
//! **Time and memory.** Within a level, steps toward the goal are free, so a level is a flood fill.
//! [`levels`] does that on words of 64 cells, and needs under half a byte a cell. In a maze of narrow
//! corridors the words are nearly empty, and it hands over to a plain breadth-first search,
//! [`bidirectional`].

mod bidirectional;
mod block_flood;
mod levels;

use super::Meter;
use crate::answer::Path;
use crate::board::{Blocks, Board};
use crate::geometry::{Direction, Pos};
use crate::scratch::with_len;
use bidirectional::Bidirectional;
use levels::{Levels, Patience};

/// The engine's scratch.
#[derive(Default)]
pub struct Hadlock {
    levels: Levels,
    bidirectional: Bidirectional,
    /// A bit for each cell seen, which flips from level to level. That is enough to retrace a path.
    trail: Vec<u64>,
}

/// What is asked of each method.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub board: &'a Board,
    pub from: Pos,
    /// These are open and are not `from`. `x + y` is even for all of them, or odd for all.
    pub goals: &'a [Pos],
    pub most_steps: u32,
}

#[derive(Clone, Copy)]
enum End {
    Start,
    Goals,
}

/// A method has stopped before it knew the answer, since another will find it sooner.
#[derive(Debug, PartialEq)]
pub struct GaveUp;

/// The fewest steps, if there is a path and the meter has not stopped the search.
type Attempt = Result<Option<u32>, GaveUp>;

/// These hold a room of 24×24 cells wherever it lies.
const LEAST_BLOCKS: usize = 16;

/// So few blocks that searching them costs a sliver of a flood of the map.
fn few_blocks(blocks: &Blocks) -> usize {
    /// A map of up to this many blocks is flooded too quickly for a limit to save anything.
    const SMALL_MAP: usize = 128;
    const SHARE: usize = 256;
    match blocks.words.len() {
        all @ ..=SMALL_MAP => all,
        all => (all / SHARE).max(LEAST_BLOCKS),
    }
}

impl Hadlock {
    /// The fewest steps to any of the goals, if that is not too many. It extends `path`
    /// by the cells, but does not pay for them.
    pub fn path(
        &mut self,
        request: Request<'_>,
        mut path: Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Option<u32> {
        // A short search from each end settles near pairs and sealed ends. It also settles maps,
        // such as a comb, that are far easier from one end than from the other.
        let briefly = Patience::Blocks(few_blocks(request.board.blocks()));
        self.by_levels(request, End::Goals, briefly, &mut path, meter)
            .or_else(|GaveUp| self.by_levels(request, End::Start, briefly, &mut path, meter))
            .or_else(|GaveUp| {
                self.by_levels(request, End::Goals, Patience::UntilNarrow, &mut path, meter)
            })
            .or_else(|GaveUp| self.search_maze(request, &mut path, meter))
            .or_else(|GaveUp| {
                self.by_levels(request, End::Goals, Patience::Endless, &mut path, meter)
            })
            .ok()?
    }

    /// The same, if a search of a few more blocks than lie on a straight way is enough to tell. Over open
    /// ground, or to a near goal, no other search is as quick.
    pub fn path_if_direct(
        &mut self,
        request: Request<'_>,
        mut path: Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Attempt {
        let steps = request
            .goals
            .iter()
            .map(|&goal| request.from.manhattan(goal))
            .min();
        let briefly = Patience::Blocks(LEAST_BLOCKS + steps.unwrap_or(0) / 8);
        self.by_levels(request, End::Goals, briefly, &mut path, meter)
    }

    /// Searches level by level, beginning at one `end`.
    fn by_levels(
        &mut self,
        request: Request<'_>,
        end: End,
        patience: Patience,
        path: &mut Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Attempt {
        // The search can begin at several cells, but heads for only one.
        let (starts, target) = match (end, request.goals) {
            (End::Goals, goals) => (goals, request.from),
            (End::Start, &[goal]) => (&[request.from][..], goal),
            (End::Start, _) => return Err(GaveUp),
        };
        let blocks = request.board.blocks();
        let trail = path
            .is_some()
            .then(|| with_len(&mut self.trail, blocks.words.len()));
        let steps = self
            .levels
            .search(request, starts, target, patience, trail, meter)?;
        if let (Some(path), Some(steps)) = (path, steps) {
            let cells = self.retrace(request.board, target, steps);
            match end {
                End::Goals => path.extend(cells),
                End::Start => path.extend_reversed(cells),
            }
        }
        Ok(steps)
    }

    fn search_maze(
        &mut self,
        request: Request<'_>,
        path: &mut Option<&mut Path>,
        meter: &mut Meter<'_>,
    ) -> Attempt {
        let blocks = request.board.blocks();
        let trail = with_len(
            &mut self.trail,
            blocks.words.len() * usize::from(path.is_some()),
        );
        self.levels.lend_copies(blocks, |copies| {
            self.bidirectional
                .search(request, copies, trail, path, meter)
        })
    }

    /// The cells from the `end` of a search back to where it began.
    fn retrace(&self, board: &Board, end: Pos, steps: u32) -> impl Iterator<Item = Pos> {
        let blocks = board.blocks();
        let parity = |pos| blocks.read(&self.trail, pos);
        let mut pos = end;
        let mut direction = Direction::East;
        let earlier_cells = (0..steps).map(move |_| {
            // The level stays on a step toward the end and rises on any other, so its parity
            // tells a neighbour one step earlier from one a step later.
            let is_earlier = |next: Pos| {
                board.contains(next)
                    && blocks.read(self.levels.seen(), next)
                    && (parity(next) == parity(pos)) == (next.manhattan(end) > pos.manhattan(end))
            };
            while !is_earlier(pos.step(direction)) {
                direction = direction.turn_right();
            }
            pos = pos.step(direction);
            pos
        });
        std::iter::once(end).chain(earlier_cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three corridors one cell wide wind down the map side by side. From row `hall` on, it is open.
    fn corridors(side: usize, hall: usize) -> Board {
        Board::from_fn(side, side, |Pos { x, y }| {
            let turn = if y % 4 == 1 { 2 } else { 0 };
            y == 0 || y >= hall || x % 4 < 3 && (y % 2 == 0 || x % 4 == turn)
        })
    }

    fn request<'a>(board: &'a Board, goals: &'a [Pos]) -> Request<'a> {
        Request {
            board,
            from: Pos::new(0, 0),
            goals,
            most_steps: u32::MAX,
        }
    }

    #[test]
    fn a_comb_is_settled_from_its_easy_end() {
        let comb = Board::from_fn(8001, 801, |Pos { x, y }| y == 0 || x % 2 == 0);
        let request = Request {
            from: Pos::new(800, 800),
            ..request(&comb, &[Pos { x: 0, y: 0 }])
        };
        let briefly = Patience::Blocks(few_blocks(comb.blocks()));
        let mut hadlock = Hadlock::default();
        assert_eq!(
            hadlock.by_levels(
                request,
                End::Goals,
                briefly,
                &mut None,
                &mut Meter::endless()
            ),
            Err(GaveUp)
        );
        assert_eq!(
            hadlock.by_levels(
                request,
                End::Start,
                briefly,
                &mut None,
                &mut Meter::endless()
            ),
            Ok(Some(1600))
        );
    }

    #[test]
    fn a_maze_search_gives_up_on_open_ground() {
        let goals = [Pos::new(198, 198)];
        let mut hadlock = Hadlock::default();
        let maze = corridors(200, 200);
        let expected = hadlock.by_levels(
            request(&maze, &goals),
            End::Goals,
            Patience::Endless,
            &mut None,
            &mut Meter::endless(),
        );
        assert!(matches!(expected, Ok(Some(steps)) if steps > 500));
        assert_eq!(
            hadlock.search_maze(request(&maze, &goals), &mut None, &mut Meter::endless()),
            expected
        );
        assert_eq!(
            hadlock.search_maze(
                request(&corridors(200, 0), &goals),
                &mut None,
                &mut Meter::endless()
            ),
            Err(GaveUp)
        );
    }
}

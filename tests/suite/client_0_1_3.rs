//! A client of what 0.1.3 added. It is never edited to suit a change: if it stops compiling or
//! passing, so has somebody's program.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridwalk::{
    Board, Cause, Cost, Direction, FlowField, Grid, Moves, ParseError, Path, Picture, Pos, Regions,
    Rules, Searcher, Sight, Unreachable, Wrap, bfs_distance,
};

const ORIGIN: Pos = Pos::new(0, 0);
const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both];

const _: fn() = || {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn value<T: Copy + Default + Eq + Hash>() {}
    fn copied<T: Copy>() {}
    plain::<FlowField>();
    plain::<Sight<'static>>();
    plain::<Wrap>();
    value::<Wrap>();
    copied::<Sight<'static>>();
};

#[test]
fn passages() -> Result<(), Unreachable> {
    let (east, far) = (Pos::new(1, 0), Pos::new(4, 2));
    let mut board = Board::from_fn(5, 3, |_| true);
    let steps = WRAPS.map(|wrap| {
        let mut wrapped = board.clone();
        wrapped.set_wrap(wrap);
        bfs_distance(&wrapped, ORIGIN, far)
    });
    assert_eq!(steps, [6, 3, 5, 2].map(Some));

    board.set_wall_between(ORIGIN, east, true);
    assert_eq!(bfs_distance(&board, ORIGIN, east), Some(3));
    board.set_step(ORIGIN, east, true);
    assert_eq!(bfs_distance(&board, ORIGIN, east), Some(1));
    assert_eq!(bfs_distance(&board, east, ORIGIN), Some(3));

    board.set_link(east, far, Some(2_u32));
    let mut searcher = Searcher::new();
    let path = searcher.path(&board, Moves::Four, ORIGIN, far)?;
    let stretches: Vec<&[Pos]> = path.stretches().collect();
    assert_eq!(stretches, [&[ORIGIN, east][..], &[far]]);
    assert_eq!(
        (path.cost(), path.directions().next()),
        (3.into(), Some(Direction::East))
    );
    assert_eq!(board.neighbours(east, Moves::Four).last(), Some(far));
    assert_eq!(Regions::new(&board, Moves::Four).count(), 1);

    board.set_link(east, far, None);
    board.set_wall_between(ORIGIN, east, false);
    assert_eq!(board, Board::from_fn(5, 3, |_| true));
    Ok(())
}

#[test]
fn flow_fields() -> Result<(), ParseError> {
    let mut grid: Grid = "E..\n...".parse()?;
    let corner = Pos::new(2, 0);
    let mut searcher = Searcher::new();
    let mut flow: FlowField =
        searcher.flow_field(&grid, Rules::new(Moves::Four).limit(9), &[ORIGIN]);
    grid.set(Pos::new(1, 0), gridwalk::Cell::Wall);
    let is_current: bool = searcher.update(&grid, &mut flow);

    let cost: Option<Cost> = flow.get(corner);
    let path: Option<Path> = flow.path(corner);
    assert_eq!((is_current, cost), (true, Some(4.into())));
    assert_eq!(path.map(|path| path.end()), Some(ORIGIN));
    assert_eq!(flow.next_step(corner), Some(Pos::new(2, 1)));
    assert_eq!(Picture::new(&grid).flow(&flow).to_string(), "0#4\n123");

    flow.set_goals(&[corner]);
    assert!(searcher.update(grid.board(), &mut flow));
    let cells: Vec<(Pos, Cost)> = flow.iter().collect();
    assert_eq!((cells.len(), cells[0]), (5, (ORIGIN, 4.into())));
    Ok(())
}

#[test]
fn budgets() {
    let mut board = Board::from_costs(99, 99, |pos| Some(1 + (pos.x * pos.y % 7) as u32));
    assert!(!board.is_prepared());
    board.prepare(Moves::Four);
    assert!(board.is_prepared());

    let mut searcher = Searcher::new();
    assert_eq!(searcher.budget(), None);
    searcher.set_budget(Some(1_u64));
    let found = searcher.distance(&board, Moves::Four, ORIGIN, Pos::new(98, 98));
    assert_eq!(found.map_err(|error| error.cause), Err(Cause::OverBudget));
    assert_eq!(searcher.budget(), Some(0));
}

#[test]
fn sight() -> Result<(), Box<dyn Error>> {
    let grid = Grid::read("@#\n#M", "#")?;
    let monster = Pos::new(1, 1);
    let sight: Sight<'_> = grid.sight(Moves::EightSqueeze);
    let line: Option<Vec<Pos>> = sight.line(ORIGIN, monster);
    assert_eq!(line, Some(vec![ORIGIN, monster]));
    assert!(!grid.board().sight(Moves::Eight).can_see(ORIGIN, monster));

    let seen: Vec<Pos> = grid.sight(Moves::HexRows).visible_from(ORIGIN, 1_usize);
    let picture = Picture::with_tiles(&grid).moves(Moves::HexRows).view(&seen);
    assert_eq!(picture.to_string(), "@ #\n #  ");
    Ok(())
}

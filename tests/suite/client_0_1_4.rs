//! A client of what 0.1.4 added. It is never edited to suit a change: if it stops compiling or
//! passing, so has somebody's program.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridwalk::{
    Board, Cause, Cost, Crowd, FlowField, Grid, Moves, Path, Picture, Pos, Rules, Searcher, Status,
    Unit, Wrap,
};

const ORIGIN: Pos = Pos::new(0, 0);

const _: fn() = || {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn value<T: Copy + Eq + Hash>() {}
    fn ordered<T: Ord>() {}
    plain::<(Crowd, Unit, Status)>();
    value::<(Unit, Status)>();
    ordered::<Unit>();
};

#[test]
fn reading_a_board_back() {
    let (east, far) = (Pos::new(1, 0), Pos::new(4, 2));
    let mut board = Board::from_costs(5, 3, |_| Some(2));
    board.set_wall_between(ORIGIN, east, true);
    board.set_link(ORIGIN, far, Some(7));
    board.set_wrap(Wrap::Y);
    board.set(Pos::new(2, 2), false);

    assert!(board.has_costs() && board.has_wall_between(east, ORIGIN));
    assert!(!board.allows_step(ORIGIN, east));
    assert_eq!((board.link(ORIGIN, far), board.wrap()), (Some(7), Wrap::Y));
    assert_eq!(board.cost_when_open(Pos::new(2, 2)), Some(2));
    assert_eq!(board.forbidden_steps().count(), 2);
    assert!(board.links().eq([(ORIGIN, far, 7)]));
    let walk: Option<Cost> = board.walk_cost(Moves::Four, &[ORIGIN, far, Pos::new(4, 0)]);
    assert_eq!(walk, Some(Cost::from(9)));
}

#[test]
fn a_path_over_frames() {
    let board = Board::from_costs(40, 40, |pos| Some(1 + pos.y as u32 % 2));
    let mut flow = FlowField::new(Rules::new(Moves::Four), &[Pos::new(39, 0)]);
    let mut searcher = Searcher::new();
    let path: Path = loop {
        searcher.set_budget(Some(20));
        match searcher.path_in(&board, &mut flow, ORIGIN) {
            Err(Cause::OverBudget) => {}
            answer => break answer.unwrap().clone(),
        }
    };
    assert_eq!(path.cost(), 39);
}

#[test]
fn a_crowd() -> Result<(), Box<dyn Error>> {
    let map = Grid::read("A....B\n####.#", "#")?;
    let (east, niche) = (Pos::new(5, 0), Pos::new(4, 1));
    let mut crowd = Crowd::new(Moves::Four);
    let [a, b, guard]: [Unit; 3] = [ORIGIN, east, niche].map(|pos| crowd.add(pos).unwrap());
    assert_eq!(crowd.add(ORIGIN), None);
    crowd.send(a, east);
    crowd.send(b, ORIGIN);
    crowd.hold(guard, true);
    crowd.set_swaps(true);

    let mut searcher = Searcher::new();
    while !searcher.advance(&map, &mut crowd) {}
    assert!(crowd.iter().eq([(a, east), (b, ORIGIN), (guard, niche)]));
    crowd.remove(guard);
    assert_eq!(
        (crowd.position(guard), crowd.unit_at(east)),
        (None, Some(a))
    );
    let has_arrived = match crowd.status(a).ok_or("removed")? {
        Status::Arrived => true,
        Status::Walking | Status::NoPath | Status::Stuck => false,
    };
    assert!(has_arrived);
    assert_eq!(
        Picture::new(&map).crowd(&crowd).to_string(),
        "@....@\n####.#"
    );
    Ok(())
}

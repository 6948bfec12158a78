//! A client of what 0.1.2 added. It is never edited to suit a change: if it stops compiling or
//! passing, so has somebody's program.

use std::error::Error;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridwalk::{
    Board, Cost, Direction, ExploreError, Grid, Moves, ParseError, Picture, Pos, Reached, Regions,
    Rules, Searcher, TotalsExploration, Walk, explore_totals,
};

const ORIGIN: Pos = Pos::new(0, 0);
const HEXAGONS: [Rules; 2] = [Rules::new(Moves::HexRows), Rules::new(Moves::HexColumns)];
const ARROW: char = Direction::NorthEast.to_char();

const _: fn() = || {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    type Steps = fn(Pos, u8, u32) -> [(Pos, u8, u32); 1];
    plain::<TotalsExploration<'static, u8, Steps>>();
};

#[test]
fn maps_from_rows_and_lists() -> Result<(), ParseError> {
    let rows: Grid<bool> = Grid::from_rows(vec![vec![true, false], vec![true, true]])?;
    let list = Grid::parse_words("[[0, 1], [0, 0]]", |word| Some(word == "0"))?;
    assert_eq!(rows, list);
    assert!(rows.contains(Pos::new(1, 1)) && !rows.contains(Pos::new(2, 0)));
    assert!(Grid::from_rows([vec![true], vec![]]).is_err());
    assert_eq!(ARROW, '↗');
    Ok(())
}

#[test]
fn sight_and_touch() -> Result<(), ParseError> {
    let grid = Grid::read("@#.\n.M.", "#")?;
    let board: &Board = grid.board();
    let monster = Pos::new(1, 1);

    let seen: Vec<Pos> = board.visible_from(ORIGIN, 1_usize);
    assert_eq!((seen[0], seen.len()), (ORIGIN, 3));
    assert_eq!(grid.visible_from(ORIGIN, 1), seen);
    assert!(board.can_see(ORIGIN, monster) && !grid.can_see(ORIGIN, Pos::new(2, 0)));

    let beside: Vec<Pos> = board.beside(&[monster], Moves::Eight);
    assert_eq!(beside, [Pos::new(0, 1), Pos::new(2, 1)]);
    assert_eq!(grid.beside(&[monster], Moves::Eight), beside);
    Ok(())
}

#[test]
fn hexagons() -> Result<(), Box<dyn Error>> {
    let board = Board::from_fn(3, 3, |_| true);
    let mut searcher = Searcher::new();
    let costs =
        HEXAGONS.map(|rules| searcher.distance(&board, rules.octile(), ORIGIN, Pos::new(1, 2)));
    assert_eq!(costs, [Ok(2.into()), Ok(3.into())]);
    assert_eq!(board.neighbours(Pos::new(1, 1), Moves::HexRows).count(), 6);
    assert_eq!(Regions::new(&board, Moves::HexColumns).count(), 1);

    let path = searcher.path(&board, Moves::HexRows, ORIGIN, Pos::new(1, 2))?;
    assert!(
        path.directions()
            .eq([Direction::South, Direction::SouthEast])
    );
    assert_eq!(
        Picture::new(&board).path(path).to_string(),
        "S . .\n ↘ . .\n. E ."
    );
    Ok(())
}

#[test]
fn totals() -> Result<(), ExploreError> {
    let board = Board::from_fn(3, 1, |_| true);
    let opens = [0, 5, 2];
    let east = |pos: Pos, (), total: u32| {
        let opening = opens.get(pos.x + 1);
        opening.map(|&time| (pos.offset(1, 0), (), total.max(time) + 1))
    };
    let search = explore_totals(&board, [(ORIGIN, (), 1)], east)
        .limit(9)
        .max_states(9);

    let walk: Walk<()> = search.clone().until(|pos, ()| pos.x == 2)?;
    let totals: &[Cost] = walk.totals();
    assert_eq!((walk.steps(), totals), (2, &[1, 6, 7].map(Cost::from)[..]));
    assert_eq!(totals[2].checked_sub(totals[0]), Some(6.into()));
    assert_eq!(totals[0].checked_sub(totals[2]), None);
    assert_eq!(
        search.clone().best_cells(|pos, ()| pos.x == 2)?,
        walk.positions()
    );
    let reached: Reached<()> = search.all()?;
    assert_eq!(reached.get(Pos::new(1, 0), ()), Some(6.into()));
    Ok(())
}

#[test]
fn a_field_that_overflows() {
    let board = Board::from_costs(3, 1, |_| Some(u32::MAX));
    let overflowed: bool = Searcher::new()
        .field_to(&board, Moves::Four, &[ORIGIN])
        .overflowed();
    assert!(overflowed);
}

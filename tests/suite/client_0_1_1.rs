//! A client of what 0.1.1 added. It is never edited to suit a change: if it stops compiling or
//! passing, so has somebody's program.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridwalk::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use gridwalk::{
    Board, Cause, Cost, Direction, Exploration, ExploreError, Field, Glyph, Grid, Moves,
    ParseError, Path, Picture, Pos, Reached, Rules, Searcher, Walk, explore, movingai,
};

const ORIGIN: Pos = Pos::new(0, 0);
const STRAIGHT: Rules = Rules::new(Moves::Eight).octile().straight();
const BEHIND: Pos = ORIGIN
    .offset(3, 3)
    .step(East.turn_left().turn_right().opposite());
const GAP: usize = ORIGIN.manhattan(BEHIND);
const ARROW: Option<Direction> = Direction::from_char('>');

const _: fn() = || {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn value<T: Eq + Hash>() {}
    fn ordered<T: Copy + Ord>() {}
    fn error<T: Copy + Error>() {}
    type Steps = fn(Pos, u8) -> [(Pos, u8, u32); 1];
    plain::<(
        Direction,
        Walk<u8>,
        Reached<u8>,
        ExploreError,
        Exploration<'static, u8, Steps>,
    )>();
    value::<(Direction, Walk<u8>, ExploreError)>();
    ordered::<Direction>();
    error::<ExploreError>();
};

#[test]
fn positions_and_directions() {
    assert_eq!((BEHIND, GAP, ARROW), (Pos::new(2, 3), 5, Some(East)));
    let four: [Direction; 4] = Direction::FOUR;
    let eight: [Direction; 8] = Direction::EIGHT;
    assert_eq!(four, [East, South, West, North]);
    let is_diagonal = |direction| match direction {
        East | South | West | North => false,
        SouthEast | SouthWest | NorthWest | NorthEast => true,
    };
    assert_eq!(eight.into_iter().position(is_diagonal), Some(4));
    assert_eq!(Direction::between(ORIGIN, Pos::new(1, 1)), Some(SouthEast));
}

#[test]
fn parsers_and_surroundings() -> Result<(), ParseError> {
    let grid: Grid<Glyph> = Grid::read(" . #\n . .", "#")?;
    let table = Grid::parse_words("12,7", |word| word.parse::<u32>().ok())?;
    assert_eq!(table[ORIGIN], 12);
    let board: &Board = grid.board();
    assert!(
        grid.neighbours(ORIGIN, Moves::Eight)
            .eq(board.neighbours(ORIGIN, Moves::Four).clone())
    );
    assert!(grid.is_passable(ORIGIN));
    let edges: [Vec<Pos>; 2] = [grid.edge(), board.edge()];
    assert_eq!(edges.map(|edge| edge.len()), [3, 3]);
    assert_eq!([grid.clamp(-1, -1), board.clamp(-1, 0)], [ORIGIN; 2]);
    assert!(grid.is_clear(ORIGIN, Pos::new(0, 1)) && !board.is_clear(ORIGIN, Pos::new(1, 1)));

    let map = movingai::parse_map("type octile\nheight 1\nwidth 1\nmap\n.")?;
    let scaled: Option<Board> =
        movingai::parse_scenarios("version 1\n0 a 2 2 0 0 1 1 1.41")?[0].board(&map);
    assert_eq!(scaled.map(|board| board.width()), Some(2));
    Ok(())
}

#[test]
fn terrain() -> Result<(), Box<dyn Error>> {
    let mut board = Board::from_costs(3, 1, |pos| Some(pos.x as u32));
    let digits = Grid::parse_with("012", |symbol| symbol.to_digit(10))?;
    assert_eq!(digits.board_with(|&digit| Some(digit)), board);
    let with_closure = Rules::new(Moves::Four).costs(|_, _| Some(1));
    board.prepare(STRAIGHT);
    board.prepare(Moves::Four);
    board.set_cost(Pos::new(1, 0), Some(5));
    assert_eq!(board.cost(Pos::new(1, 0)), Some(5_u32));
    board.prepare(with_closure);

    let mut total =
        Searcher::new().distance(&board, with_closure, ORIGIN, Pos::new(2, 0))? + 1.into();
    total += 2.into();
    assert_eq!([total, total].into_iter().sum::<Cost>(), 20);
    assert_eq!([total].iter().sum::<Cost>(), 10);
    Ok(())
}

#[test]
fn games() -> Result<(), Box<dyn Error>> {
    let (board, mut searcher, end) = (
        Board::from_fn(4, 1, |_| true),
        Searcher::new(),
        Pos::new(3, 0),
    );
    let path: &Path = searcher.path(&board, STRAIGHT, ORIGIN, end)?;
    let waypoints: Vec<Pos> = path.waypoints().collect();
    assert!(path.directions().eq([East; 3]));
    assert_eq!(Picture::new(&board).line(&waypoints).to_string(), "S..E");

    let mut asked = 0;
    let found: Option<&Path> = searcher.nearest_where(&board, Moves::Four, ORIGIN, |pos| {
        asked += 1;
        pos.x == 3
    });
    assert_eq!((found.map(Path::end), asked), (Some(end), 4));

    assert_eq!(
        searcher
            .field_from_seeds(&board, Moves::Four, &[])
            .iter()
            .len(),
        0
    );
    let field: &Field =
        searcher.field_to_seeds(&board, Moves::Four, &[(ORIGIN, 0.into()), (end, 2.into())]);
    assert_eq!(field.owners().len(), 4);
    assert!(
        field
            .owners()
            .filter(|&(_, owner)| owner == end)
            .eq([(end, end)])
    );
    Ok(())
}

#[test]
fn exploring() -> Result<(), ExploreError> {
    let (board, end) = (Board::from_fn(2, 2, |_| true), Pos::new(1, 1));
    let turning = explore(&board, [(ORIGIN, East)], |pos, facing| {
        [
            (pos.step(facing), facing, 1),
            (pos, facing.turn_right(), 1000),
        ]
    });
    let walk: Walk<Direction> = turning
        .clone()
        .limit(Cost::MAX)
        .until(|pos, _| pos == end)?;
    let (cost, positions, states): (Cost, &[Pos], &[Direction]) =
        (walk.cost(), walk.positions(), walk.states());
    assert_eq!((cost, positions.len(), states[3]), (1002.into(), 4, South));
    let cells: Vec<Pos> = turning.clone().best_cells(|pos, _| pos == end)?;
    assert_eq!(cells, [ORIGIN, Pos::new(1, 0), end]);

    let reached: Reached<Direction> = turning.clone().limit(1).all()?;
    assert_eq!(reached.get(ORIGIN, East), Some(Cost::ZERO));
    assert_eq!(
        reached
            .iter()
            .map(|(_, _, cost): (Pos, Direction, Cost)| cost)
            .max(),
        Some(1.into())
    );
    assert_eq!(
        turning.clone().max_states(2).all().err(),
        Some(ExploreError::TooManyStates(2))
    );
    assert_eq!(
        turning.until(|_, _| false),
        Err(ExploreError::Unreachable(Cause::NoPath))
    );
    Ok(())
}

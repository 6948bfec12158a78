//! A client of release 0.1.0, which names every public item and trait impl of that release.
//!
//! Never edit this file to suit a change: if it stops compiling, so does somebody's program.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use gridwalk::key_delivery::{self, MarkerError, ReadCause, ReadError, Stops};
use gridwalk::movingai::{self, Scenario, Terrain};
use gridwalk::{
    Board, Cause, Cell, Cost, Field, Glyph, Grid, Locks, Moves, ParseCause, ParseError, Path,
    Picture, PlanError, Pos, Regions, Rules, Searcher, Tile, Unreachable, bfs_distance, bfs_path,
    grid,
};

type Outcome = Result<(), Box<dyn Error>>;

const ORIGIN: Pos = Pos::new(0, 0);
const OCTILE: Rules = Rules::new(Moves::Eight).octile().min_cost(1);
const NO_LOCKS: Locks = Locks::new();
const TREE: Glyph = Glyph::new('T', false);
const CONSTANTS: (char, u32, f64) = (TREE.symbol(), Cost::MAX.round(), Cost::ZERO.to_f64());

macro_rules! implement {
    ([$($bounds:tt)*] for $($type:ty),*) => {
        const _: fn() = || {
            fn check<T: $($bounds)*>() {}
            $(check::<$type>();)*
        };
    };
}

implement!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe] for
    Board, Cause, Cell, Cost, Field, Glyph, Grid, Grid<Glyph>, Locks, Moves, ParseCause, ParseError,
    Path, Picture<'_>, PlanError, Pos, Regions, Rules, Searcher, Unreachable, MarkerError, Stops,
    Scenario, Terrain);
implement!([Copy + Eq + Hash] for
    Cause, Cell, Cost, Glyph, Moves, PlanError, Pos, Unreachable, Stops, Terrain);
implement!([Eq + Hash] for Board, Grid, Path);
implement!([Eq] for ParseCause, ParseError, MarkerError);
implement!([Copy] for Rules, MarkerError);
implement!([PartialEq] for Scenario);
implement!([Ord] for Cell, Cost, Glyph, Pos, Terrain);
implement!([Default] for Cell, Cost, Locks, Moves, Pos, Rules, Searcher);
implement!([Display] for Board, Cell, Cost, Glyph, Grid, Picture<'_>, Pos, Terrain);
implement!([Error + Send + Sync + Unpin + 'static] for
    Cause, ParseCause, ParseError, PlanError, Unreachable, MarkerError, ReadCause, ReadError);
implement!([Tile] for bool, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize,
    Cell, Glyph, Terrain);
implement!([PartialEq<char>] for Cell, Glyph);
implement!([From<u32> + PartialEq<u32> + PartialOrd<u32>] for Cost);
implement!([From<Unreachable>] for PlanError);
implement!([From<ParseCause>] for ReadCause);
implement!([From<Moves>] for Rules<fn(Pos, Pos) -> Option<u32>>);
implement!([AsRef<Board>] for Board, Grid, Grid<String>);
implement!([std::ops::Index<Pos, Output = Cell> + std::str::FromStr<Err = ParseError>] for Grid);

struct Lava(bool);

impl grid::Tile for Lava {
    fn is_passable(&self) -> bool {
        !self.0
    }
}

#[test]
fn maps() -> Outcome {
    let mut grid: grid::Grid<grid::Cell> = "S.*\n.XE".parse()?;
    grid.set(grid::Pos { x: 1, y: 0 }, Cell::Floor);
    assert_eq!((grid.width(), grid.height()), (3, 2));
    assert_eq!(
        (grid.get(ORIGIN), grid[ORIGIN]),
        (Some(&Cell::Start), Cell::Start)
    );
    assert_eq!(
        grid.iter().clone().next_back(),
        Some((Pos::new(2, 1), &Cell::End))
    );
    assert_eq!((grid.iter().len(), grid.find('s')), (6, Some(ORIGIN)));
    assert_eq!(grid.find_all(Cell::Key), vec![Pos::new(1, 1)]);
    assert_eq!(grid.as_ref().width(), grid.board().width());
    match grid[ORIGIN] {
        Cell::Start => {}
        Cell::Floor | Cell::Wall | Cell::Key | Cell::End => panic!("not the start"),
    }

    let glyphs: Grid<grid::Glyph> = Grid::with_walls("T.", "T")?;
    assert!(glyphs[ORIGIN] == TREE && TREE == 'T' && !TREE.is_passable());
    assert_eq!(CONSTANTS, ('T', u32::MAX, 0.0));
    assert_eq!(
        Grid::parse_with("12", |symbol| symbol.to_digit(10))?.to_string(),
        "12"
    );
    assert_eq!(
        Grid::from_fn(2, 1, |pos| Lava(pos.x == 1))
            .board()
            .to_string(),
        ".#"
    );

    let mut board = grid::Board::from_fn(3, 1, |pos| pos.x < 3);
    board.set(ORIGIN, false);
    assert!(board.contains(ORIGIN) && !board.is_passable(ORIGIN));
    assert_eq!(
        (board.height(), board.for_unit(2, 1).to_string()),
        (1, "#.#".into())
    );
    assert_eq!(
        (Board::MAX_SIDE, Board::MAX_CELLS),
        (1_usize << 20, 1_usize << 30)
    );

    let regions = Regions::new(&board, Moves::EightSqueeze);
    assert_eq!(
        (regions.count(), regions.size(0), regions.get(ORIGIN)),
        (1, 2, None)
    );
    assert!(regions.connected(Pos::new(1, 0), Pos::new(2, 0)));
    Ok(())
}

#[test]
fn parse_errors() {
    let error: grid::ParseError = "?".parse::<Grid>().unwrap_err();
    let ParseError {
        line,
        column,
        cause,
        ..
    } = error;
    assert_eq!((line, column), (1_usize, 1_usize));
    let causes: [grid::ParseCause; 9] = [
        ParseCause::UnknownCharacter('?'),
        ParseCause::Empty,
        ParseCause::ShortRow {
            expected: 2_usize,
            found: 1_usize,
        },
        ParseCause::LongRow { expected: 2_usize },
        ParseCause::EmptyLine,
        ParseCause::MissingRows {
            expected: 2_usize,
            found: 1_usize,
        },
        ParseCause::Unexpected {
            expected: "a row",
            found: String::new(),
        },
        ParseCause::TooLarge,
        ParseCause::OutOfMemory,
    ];
    assert_eq!(cause, causes[0]);
}

#[test]
fn rules_and_costs() -> Outcome {
    type Boxed = Rules<Box<dyn Fn(Pos, Pos) -> Option<u32>>>;
    fn on_foot(tolls: &Grid<u32>) -> Rules<impl Fn(Pos, Pos) -> Option<u32>> {
        Rules::new(Moves::EightCutCorners).costs(|_, to| Some(tolls[to]))
    }
    let (map, end) = (Grid::from_fn(3, 1, |_| 2), Pos::new(2, 0));
    let mut searcher = Searcher::default();
    let boxed: Boxed = Rules::default().costs(Box::new(|_, _| Some(3)));
    assert_eq!(searcher.distance(&map, Rules::default(), ORIGIN, end)?, 2);
    assert_eq!(
        searcher.distance(&map, OCTILE.limit(Cost::MAX), ORIGIN, end),
        Ok(2.into())
    );
    assert_eq!(
        searcher.distance(&map, on_foot(&map), ORIGIN, end),
        Ok(4.into())
    );
    assert_eq!(searcher.distance(&map, &boxed, ORIGIN, end)?.round(), 6);
    assert!(
        searcher
            .distance(&map, Rules::from(&boxed).limit(5), ORIGIN, end)
            .is_err()
    );

    let cost = Cost::from(4);
    assert!(cost > 3 && cost == 4 && cost < Cost::MAX);
    assert_eq!(cost.checked_add(4.into()), Some(8.into()));
    assert_eq!(cost.checked_sub(4.into()), Some(Default::default()));
    assert_eq!(format!("{cost} {cost:.1} {ORIGIN}"), "4 4.0 (0, 0)");
    assert_eq!(Moves::EightSqueeze as u8 + Moves::default() as u8, 3);
    Ok(())
}

#[test]
fn queries() -> Outcome {
    let (shared, end) = (Arc::new(Board::from_fn(3, 1, |_| true)), Pos::new(2, 0));
    let (map, mut searcher): (&dyn AsRef<Board>, _) = (&*shared, Searcher::new().clone());
    let steps: Option<u32> = bfs_distance(map, ORIGIN, end);
    let path: Path = bfs_path(map, ORIGIN, end).unwrap();
    assert_eq!(
        (steps, path.steps(), path.cost()),
        (Some(2), 2_usize, 2.into())
    );
    assert_eq!(
        (path.start(), path.end(), path.legs().len()),
        (ORIGIN, end, 1)
    );
    assert_eq!(path.legs().clone().next_back(), Some(path.positions()));

    assert_eq!(searcher.path(map, Moves::Four, ORIGIN, end)?, &path);
    assert_eq!(
        searcher.approach(map, OCTILE, ORIGIN, Pos::new(9, 0))?,
        &path
    );
    assert_eq!(
        searcher.nearest(map, Moves::Four, ORIGIN, &[end]),
        Some(&path)
    );
    assert_eq!(searcher.nearest(map, Moves::Four, ORIGIN, &[]), None);
    assert_eq!(searcher.route(map, Moves::Four, ORIGIN, &[end])?, &path);
    assert_eq!(
        searcher.tour(map, Moves::Four, ORIGIN, &[], Some(end))?,
        &path
    );
    assert_eq!(
        searcher
            .field_from(map, Moves::Four, &[])
            .iter()
            .clone()
            .len(),
        0
    );
    let by_pointer = searcher.distance::<fn(Pos, Pos) -> Option<u32>>(map, OCTILE, end, end);
    assert_eq!(by_pointer, Ok(Cost::ZERO));

    let goals: Vec<Pos> = path.positions()[2..].to_vec();
    let field: Field = searcher.field_to(map, Moves::Four, &goals).clone();
    assert_eq!(
        (field.get(ORIGIN), field.path(ORIGIN)),
        (Some(2.into()), Some(path.clone()))
    );
    assert_eq!(field.next_step(ORIGIN), Some(Pos::new(1, 0)));
    assert_eq!(field.iter().max(), Some((end, Cost::ZERO)));

    assert_eq!(
        Picture::new(map).field(&field).path(&path).to_string(),
        "S→E"
    );
    let tiles = Grid::from_fn(1, 1, |_| 7);
    assert!(Picture::with_tiles(&tiles).svg().contains(">7<"));

    let outlives_the_field = field.next_steps(ORIGIN).clone();
    drop(field);
    assert!(outlives_the_field.eq([Pos::new(1, 0)]));
    Ok(())
}

#[test]
fn errands_and_their_errors() -> Outcome {
    let (map, end) = (Board::from_fn(3, 1, |_| true), Pos::new(2, 0));
    let (mut searcher, mut locks) = (Searcher::new(), NO_LOCKS);
    locks.add_key(Pos::new(1, 0), 'a'.into());
    locks.add_door(end, 97);
    assert_eq!(
        searcher
            .unlock(&map, Moves::Four, &locks, ORIGIN, &[end])?
            .steps(),
        2
    );
    assert_eq!(
        searcher
            .collect_keys(&map, Moves::Four, &locks, ORIGIN)?
            .steps(),
        1
    );
    assert_eq!(
        (Searcher::MAX_STOPS, Locks::MAX_KINDS),
        (20_usize, 32_usize)
    );

    let outside = Pos::new(3, 0);
    let error = searcher
        .path(&map, Moves::Four, ORIGIN, outside)
        .unwrap_err();
    let Unreachable {
        leg,
        from,
        to,
        cause,
        ..
    } = error;
    assert_eq!(
        (leg, from, to, cause),
        (0_usize, ORIGIN, outside, Cause::OffMap(outside))
    );
    let errors = [
        PlanError::NoExitGiven,
        PlanError::Unreachable(error),
        PlanError::NoExit(Cause::Blocked(end)),
        PlanError::NoKey {
            kind: 1_u32,
            cause: Cause::NoPath,
        },
        PlanError::NoWalk(Cause::OverLimit),
        PlanError::TooManyStops(21_usize),
        PlanError::TooManyKinds(33_usize),
        PlanError::TooManyStates,
        PlanError::TooMuchWork,
    ];
    assert_eq!(
        searcher.unlock(&map, Moves::Four, &locks, ORIGIN, &[]),
        Err(errors[0])
    );
    Ok(())
}

#[test]
fn the_judge_problem() -> Outcome {
    let mut cases = key_delivery::cases("1 3 SXE 1 2 SS".as_bytes());
    let grid: Grid = cases.next().unwrap()?;
    let Stops { start, key, end } = Stops::locate(&grid)?;
    assert_eq!(
        key_delivery::distance(&grid, Stops { start, key, end }),
        Ok(2_u32)
    );

    let ReadError {
        case,
        line,
        column,
        cause,
        ..
    } = cases.next().unwrap().unwrap_err();
    assert_eq!((case, line, column), (2_usize, 1_usize, 14_usize));
    let causes = [
        ReadCause::RepeatedMarker {
            marker: Cell::Start,
            line: 1_usize,
            column: 13_usize,
        },
        ReadCause::Parse(ParseCause::Empty),
        ReadCause::RowForHeader,
        ReadCause::NotUtf8,
        ReadCause::Io(std::io::ErrorKind::Other.into()),
    ];
    assert_eq!(cause.to_string(), causes[0].to_string());
    assert_eq!(
        Stops::locate(&"S".parse()?),
        Err(MarkerError::Missing(Cell::Key))
    );
    let repeated = MarkerError::Repeated {
        marker: Cell::Start,
        first: start,
        second: key,
    };
    assert_eq!(Stops::locate(&"SS".parse()?), Err(repeated));
    Ok(())
}

#[test]
fn moving_ai_files() -> Outcome {
    let map: Grid<Terrain> = movingai::parse_map("type octile\nheight 1\nwidth 5\nmap\n.@TSW")?;
    let tiles = [
        Terrain::Ground,
        Terrain::OutOfBounds,
        Terrain::Trees,
        Terrain::Swamp,
        Terrain::Water,
    ];
    assert!(map.iter().map(|(_, &tile)| tile).eq(tiles));
    assert_eq!(map.board().to_string(), ".##.#");

    let rows: Vec<Scenario> = movingai::parse_scenarios("version 1\n7 a.map 5 1 0 0 3 0 0")?;
    let Scenario {
        bucket,
        map_name,
        map_width,
        map_height,
        start,
        goal,
        length,
        ..
    } = rows[0].clone();
    assert_eq!(
        (bucket, map_name, length),
        (7_u32, String::from("a.map"), 0_f64)
    );
    assert_eq!(
        (map_width, map_height, start, goal),
        (5_usize, 1_usize, ORIGIN, Pos::new(3, 0))
    );
    Ok(())
}

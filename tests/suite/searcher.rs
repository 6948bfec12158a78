//! What a searcher promises about memory and threads.

use std::error::Error;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use gridwalk::key_delivery::{MarkerError, ReadError};
use gridwalk::{
    Board, Cost, Field, Glyph, Grid, Locks, Moves, ParseError, Path, Picture, PlanError, Regions,
    Rules, Searcher, Unreachable,
};

use crate::at;
use crate::heap;
use crate::support::reference::{Spec, with_rules};
use crate::support::{maps, rng::Rng};

/// Asks every kind of query on every board, and sums the answers.
fn ask_everything(searcher: &mut Searcher, boards: &[Board], locks: &Locks) -> usize {
    let (mut rng, mut sum) = (Rng(40), 0);
    for board in boards.iter().cycle().take(150) {
        let (spec, [from, to, stop]) = (
            Spec::random(&mut rng),
            [(); 3].map(|()| rng.open_pos(board)),
        );
        with_rules!(spec, |rules| {
            sum += searcher
                .distance(board, rules, from, to)
                .map_or(0, |cost| cost.round() as usize);
            sum += searcher.path(board, rules, from, to).map_or(0, Path::steps);
            sum += searcher
                .approach(board, rules, from, rng.pos(board))
                .map_or(0, Path::steps);
            sum += searcher
                .nearest(board, rules, from, &[to, stop])
                .map_or(0, Path::steps);
            sum += searcher
                .field_from(board, rules, &[from, to])
                .iter()
                .count();
            sum += searcher
                .field_to(board, rules, &[to])
                .next_steps(from)
                .count();
            sum += searcher
                .nearest_where(board, rules, from, |pos| pos.x == to.x)
                .map_or(0, |path| path.waypoints().count());
            let seeds = [(to, 0.into()), (stop, 9.into())];
            sum += searcher
                .field_from_seeds(board, rules, &seeds)
                .owners()
                .filter(|owned| owned.1 == to)
                .count();
            sum += searcher
                .field_to_seeds(board, rules, &seeds)
                .next_step(from)
                .map_or(0, |pos| pos.x);
            sum += searcher
                .route(board, rules, from, &[stop, to])
                .map_or(0, Path::steps);
            sum += searcher
                .tour(board, rules, from, &[stop, to], None)
                .map_or(0, Path::steps);
            sum += searcher
                .unlock(board, rules, locks, from, &[to])
                .map_or(0, Path::steps);
            sum += searcher
                .collect_keys(board, rules, locks, from)
                .map_or(0, Path::steps);
        });
    }
    sum
}

#[test]
fn a_warm_searcher_allocates_nothing() {
    let (mut rng, mut locks, mut searcher) = (Rng(41), Locks::new(), Searcher::new());
    let scattered = maps::scattered(150, 90, 20, &mut rng);
    let terrain = maps::with_costs(&scattered, &maps::noise(150, 90, &mut rng));
    let mut prepared = terrain.clone();
    prepared.prepare(Moves::Four);
    let boards = [
        scattered,
        terrain,
        prepared,
        maps::maze(201, 201, &mut rng),
        maps::comb(9),
    ];
    locks.add_key(at(2, 2), 0);
    locks.add_door(at(4, 0), 0);
    let mut first = 0;
    assert!(
        heap::measure(|| first = ask_everything(&mut searcher, &boards, &locks)).allocations > 0
    );
    let warm = heap::measure(|| assert_eq!(ask_everything(&mut searcher, &boards, &locks), first));
    assert_eq!(warm.allocations, 0);
}

#[test]
fn a_clone_takes_memory_for_what_it_holds() {
    let (board, mut searcher) = (Board::from_fn(1000, 1000, |_| true), Searcher::new());
    for rules in [Rules::new(Moves::Four), Rules::new(Moves::Eight).octile()] {
        searcher.field_from(&board, rules, &[at(0, 0)]);
        assert_eq!(heap::measure(|| drop(searcher.clone())).peak, 0);
        let range = searcher.field_from(&board, rules.limit(3), &[at(500, 500)]);
        let usage = heap::measure(|| assert!(range.clone().iter().eq(range.iter())));
        assert!(usage.peak < 1500, "{usage:?}");
    }
}

#[test]
fn a_searcher_keeps_the_bytes_a_cell_that_its_page_says() {
    const SIDE: usize = 1000;
    let bytes_a_cell =
        |work: &mut dyn FnMut()| (heap::measure(work).peak + SIDE * SIDE / 2) / (SIDE * SIDE);
    let plain = Board::from_fn(SIDE, SIDE, |_| true);
    let terrain = maps::with_costs(&plain, &maps::noise(SIDE, SIDE, &mut Rng(42)));
    let four = Rules::new(Moves::Four);
    let octile = Rules::new(Moves::Eight).octile();
    let goals = [at(0, 0), at(9, 300)];
    let cases = [
        (&plain, four, 0),
        (&plain, octile, 0),
        (&terrain, four, 9),
        (&terrain, octile, 9),
    ];
    for (board, rules, for_ties) in cases {
        // The board's own layouts are built by the first search, and are not the searcher's.
        Searcher::new().field_to(board, rules.limit(1), &goals);
        Searcher::new()
            .path(board, rules, at(0, 0), at(1, 1))
            .unwrap();
        let mut searcher = Searcher::new();
        let field = bytes_a_cell(&mut || _ = searcher.field_to(board, rules, &goals));
        assert!((12..=16).contains(&field), "{field} for {rules:?}");

        let field = searcher.field_to(board, rules, &goals);
        let mut follow_all = || (1..SIDE).for_each(|x| _ = field.next_step(at(x, x)).unwrap());
        assert_eq!(bytes_a_cell(&mut follow_all), for_ties, "{rules:?}");
        assert_eq!(bytes_a_cell(&mut || _ = field.owners().last()), 4);
    }

    let mut used = Searcher::new();
    let all = bytes_a_cell(&mut || {
        for (board, rules, _) in cases {
            used.field_to(board, rules, &goals).owners().last();
            used.path(board, rules, at(0, 0), at(900, 900)).unwrap();
        }
    });
    assert!(all <= 36, "{all}");
}

#[test]
fn a_panic_in_a_test_of_goals_leaves_the_searcher_sound() {
    let board = Board::from_costs(30, 30, |pos| Some(1 + pos.x as u32 % 2 * 8));
    let mut searcher = Searcher::new();
    let faulty =
        || _ = searcher.nearest_where(&board, Moves::Four, at(0, 0), |pos| [false; 20][pos.x]);
    assert!(catch_unwind(AssertUnwindSafe(faulty)).is_err());
    let field = searcher.field_from(&board, Moves::Four, &[at(29, 29)]);
    assert_eq!(field.iter().len(), 900);
}

#[test]
fn no_search_asks_about_a_move_beyond_its_limit() {
    let (board, centre) = (Board::from_fn(200, 200, |_| true), at(100, 100));
    let rules = Rules::new(Moves::Four).limit(5).costs(|from, _| {
        let is_near = from.x.abs_diff(100) + from.y.abs_diff(100) <= 5;
        assert!(is_near, "asked about {from}");
        Some(1)
    });
    let mut searcher = Searcher::new();
    assert_eq!(
        searcher.field_from(&board, &rules, &[centre]).iter().len(),
        61
    );
    assert!(searcher.distance(&board, &rules, centre, at(0, 0)).is_err());
    assert_eq!(
        searcher
            .approach(&board, &rules, centre, at(0, 0))
            .map(Path::steps),
        Ok(5)
    );
}

#[test]
fn a_panic_in_a_cost_closure_leaves_the_searcher_sound() {
    let (board, mut searcher) = (Board::from_fn(30, 30, |_| true), Searcher::new());
    let faulty = Rules::new(Moves::Four).costs(|_, to| Some([1; 20][to.x]));
    assert!(
        catch_unwind(AssertUnwindSafe(|| searcher
            .field_from(&board, faulty, &[at(0, 0)])
            .iter()
            .len()))
        .is_err()
    );
    let rules = Rules::new(Moves::Four).costs(|_, _| Some(2));
    assert_eq!(
        searcher.distance(&board, rules, at(29, 29), at(0, 0)),
        Ok(116.into())
    );
}

#[test]
fn threads_share_a_map() {
    let grid = Arc::new(Grid::from_fn(300, 300, |_| true));
    let threads = [100, 200, 299].map(|x| {
        let grid = Arc::clone(&grid);
        std::thread::spawn(move || {
            Searcher::new().distance(&*grid, Moves::Eight, at(0, 0), at(x, 50))
        })
    });
    assert_eq!(
        threads.map(|thread| thread.join().unwrap().unwrap().round()),
        [100, 200, 299]
    );
}

/// Fails to compile if a public type loses a trait that users rely on.
const _: fn() = || {
    fn shareable<T: Send + Sync + Clone + Debug>() {}
    fn error<T: Send + Sync + Error + 'static>() {}
    shareable::<(
        Board,
        Grid,
        Grid<Glyph>,
        Searcher,
        Rules,
        Cost,
        Path,
        Field,
        Regions,
        Locks,
        Picture<'_>,
    )>();
    (
        error::<ParseError>(),
        error::<Unreachable>(),
        error::<PlanError>(),
        error::<MarkerError>(),
        error::<ReadError>(),
    )
        .0
};

#[test]
fn a_long_tour_gives_its_table_back() {
    let board = Board::from_fn(18, 2, |_| true);
    let stops = Vec::from_iter((1..18).map(|x| at(x, 0)));
    let mut searcher = Searcher::new();
    let usage = heap::measure(|| {
        let walk = searcher.tour(&board, Moves::Four, at(0, 0), &stops, None);
        assert_eq!(walk.unwrap().steps(), 17);
    });
    assert!(usage.peak > 16 << 20 && usage.held < 1 << 20, "{usage:?}");
}

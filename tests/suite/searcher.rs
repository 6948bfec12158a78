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
    let (plain, goals) = (Board::from_fn(400, 400, |_| true), [at(0, 0), at(9, 300)]);
    let terrain = maps::with_costs(&plain, &maps::noise(400, 400, &mut Rng(42)));
    let (four, octile) = (Rules::new(Moves::Four), Rules::new(Moves::Eight).octile());
    let cases = [
        (&plain, four),
        (&plain, octile),
        (&terrain, four),
        (&terrain, octile),
    ];
    let mut used = Searcher::new();
    let all = heap::measure(|| {
        for (board, rules) in cases {
            assert_eq!(
                used.field_to(board, rules, &goals).owners().count(),
                160_000
            );
        }
    });
    assert!(all.peak < 42 * 160_000, "{all:?}");
    for (board, rules) in cases {
        let usage = heap::measure(|| {
            assert_eq!(
                Searcher::new().field_to(board, rules, &goals).iter().len(),
                160_000
            )
        });
        assert!(usage.peak < 16 * 160_000, "{usage:?}");
    }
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

//! Boards that are large and even enough for a path's search to jump over most of them.

use gridwalk::{Board, Cause, Direction, FlowField, Moves, Rules, Searcher, Wrap};

use crate::at;
use crate::flow::{edit, units};
use crate::support::reference::{SQUARE_MOVES, Spec};
use crate::support::trials::cases;
use crate::support::world::{Kinds, World};
use crate::support::{checks, maps, rng::Rng};

/// The cost of most cells, and those of the rest.
const PALETTES: [(u32, &[u32]); 5] = [
    (1, &[1]),
    (1, &[2, 5]),
    (3, &[1, 4, 300]),
    (1, &[1 << 29, u32::MAX]),
    (90_000_000, &[1, 3_000_000_000]),
];

fn random_world(kinds: Kinds, rng: &mut Rng) -> World {
    let (width, height) = rng.pick(&[(36, 36), (70, 20), (14, 90), (130, 9)]);
    let (ground, others) = rng.pick(&PALETTES);
    let walls = maps::scattered(width, height, rng.pick(&[0, 1, 4]), rng);
    let mut world = World::from(Board::from_costs(width, height, |pos| {
        walls.is_passable(pos).then_some(ground)
    }));
    for _ in 0..rng.below(7) {
        let (corner, cost) = (rng.pos(&world), rng.percent(50).then(|| rng.pick(others)));
        let (across, down) = rng.pick(&[(1, 1), (1, 1), (3, 4), (9, 1), (1, 9)]);
        for (x, y) in (0..across * down).map(|cell| (cell % across, cell / across)) {
            let pos = world.clamp(corner.x as isize + x, corner.y as isize + y);
            world.board.set_cost(pos, cost);
        }
    }
    (0..rng.below(8)).for_each(|_| world.edit_passages(kinds, rng));
    if kinds.seams && rng.percent(50) {
        world.set_wrap(if width > height { Wrap::X } else { Wrap::Y });
    }
    world
}

#[test]
fn every_kind_of_path_is_exact_while_edits_roughen_the_ground() {
    let (rng, searcher) = (&mut Rng(400), &mut Searcher::new());
    for _ in 0..cases(60) {
        let kinds = Kinds::random(rng);
        let mut world = random_world(kinds, rng);
        let (moves, octile) = (rng.pick(&SQUARE_MOVES), rng.percent(50));
        if rng.percent(30) {
            world.board.prepare(
                Spec {
                    octile,
                    ..Spec::plain(moves)
                }
                .rules_without_costs(),
            );
        }
        for round in 0..4 {
            let spec = Spec {
                moves,
                octile,
                terrain: true,
                costs: None,
                ..Spec::random(rng)
            };
            checks::paths(searcher, &world, spec, rng);
            checks::nearest(searcher, &world, spec, rng);
            // Free cells are left out, since they take a board off jump points at once.
            (0..round * round).for_each(|_| {
                edit(
                    &mut world,
                    Spec {
                        terrain: false,
                        ..spec
                    },
                    kinds,
                    rng,
                )
            });
            for _ in 0..round {
                let pos = rng.pos(&world);
                world.board.set_cost(pos, Some(2));
            }
        }
    }
}

#[test]
fn a_few_passages_and_dear_cells_leave_a_path_quick() {
    let plain = maps::rooms(400, 50, &mut Rng(401));
    let edits: [fn(&mut Board); 4] = [
        |board| board.set_wall_between(at(70, 70), at(71, 70), true),
        |board| board.set_link(at(20, 380), at(370, 330), Some(1)),
        |board| board.set_cost(at(120, 130), Some(5)),
        |board| board.set_wrap(Wrap::X),
    ];
    for rules in [Rules::new(Moves::Four), Rules::new(Moves::Eight).octile()] {
        for edit in edits {
            let mut board = plain.clone();
            edit(&mut board);
            let work = units(|searcher| {
                assert!(searcher.path(&board, rules, at(5, 5), at(390, 390)).is_ok())
            });
            assert!(work < 400 * 400 / 10, "{work}, {rules:?}");
        }
    }
}

#[test]
fn path_in_tries_the_quick_search_and_then_goes_on_in_slices() {
    let mut board = maps::rooms(400, 50, &mut Rng(402));
    let (rules, start, goal) = (Rules::new(Moves::Eight).octile(), at(5, 5), at(390, 390));
    let expected = Searcher::new()
        .distance(&board, rules, start, goal)
        .unwrap();
    let as_one_path = units(|searcher| _ = searcher.path(&board, rules, start, goal));
    let mut flow = FlowField::new(rules, &[goal]);
    for _ in 0..2 {
        let work = units(|searcher| {
            let path = searcher.path_in(&board, &mut flow, start).unwrap().clone();
            assert_eq!(path.cost(), expected);
            assert_eq!(flow.path(start).map(|walk| walk.cost()), Some(expected));
        });
        assert!(work < 2 * as_one_path, "{work} and {as_one_path}");
        board.set(at(395, 5), false);
    }
    let (mut flow, mut searcher) = (FlowField::new(rules, &[goal]), Searcher::new());
    let found = (0..2000).find_map(|_| {
        searcher.set_budget(Some(as_one_path / 4));
        let cost = searcher
            .path_in(&board, &mut flow, start)
            .map(|path| path.cost());
        (cost != Err(Cause::OverBudget)).then_some(cost)
    });
    assert_eq!(found, Some(Ok(expected)));
}

#[test]
fn four_way_paths_are_exact_among_long_walls() {
    let (rng, searcher) = (&mut Rng(403), &mut Searcher::new());
    for round in 0..cases(12) {
        let mut world = World::from(maps::rooms(100, rng.pick(&[20, 33]), rng));
        if round % 2 == 1 {
            world.board.prepare(Moves::Four);
            assert!(world.board.is_prepared());
        }
        checks::paths(searcher, &world, Spec::plain(Moves::Four), rng);
        checks::nearest(searcher, &world, Spec::plain(Moves::Four), rng);
    }
}

#[test]
fn paths_are_exact_within_a_thicket_of_forbidden_steps() {
    let (rng, searcher) = (&mut Rng(404), &mut Searcher::new());
    for _ in 0..cases(40) {
        let mut world = World::from(Board::from_fn(30, 30, |_| true));
        let thicket = Vec::from_iter((0..25).map(|cell| at(12 + cell % 5, 12 + cell / 5)));
        for _ in 0..16 {
            let pos = rng.pick(&thicket);
            world.set_step(pos, pos.step(rng.pick(&Direction::FOUR)), false);
        }
        let (spec, from) = (Spec::plain(rng.pick(&SQUARE_MOVES)), rng.pick(&thicket));
        let expected = spec.field(&world, &[from], false);
        for to in thicket {
            match searcher.path(&world, spec.moves, from, to) {
                Ok(path) => spec.replay(&world, path, expected[&to].0),
                Err(_) => assert!(!expected.contains_key(&to)),
            }
        }
    }
}

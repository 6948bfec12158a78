//! Tiny cases of thin walls, one-way steps, links and seams. The random trials cover the rest.

use std::hash::{BuildHasher, RandomState};

use gridwalk::{
    Board, Direction, Moves, Picture, Pos, Regions, Rules, Searcher, Wrap, bfs_distance,
};

use crate::support::reference::{Spec, around, same, with_rules};
use crate::support::trials::{any_pos, cases, trials};
use crate::support::{maps, rng::Rng, world::World};
use crate::{at, heap, map};

fn open(width: usize, height: usize) -> Board {
    Board::from_fn(width, height, |_| true)
}

fn cost(board: &Board, moves: Moves, from: Pos, to: Pos) -> Option<u32> {
    Some(
        Searcher::new()
            .distance(board, moves, from, to)
            .ok()?
            .round(),
    )
}

#[test]
fn no_diagonal_leaks_through_thin_walls() {
    let eight_way = [Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze];
    let mut board = open(2, 2);
    board.set_wall_between(at(0, 0), at(1, 0), true);
    assert_eq!(bfs_distance(&board, at(1, 0), at(0, 0)), Some(3));
    assert_eq!(
        eight_way.map(|moves| cost(&board, moves, at(0, 0), at(1, 1))),
        [Some(2), Some(1), Some(1)]
    );
    board.set_wall_between(at(0, 1), at(1, 1), true);
    for moves in eight_way {
        assert_eq!(cost(&board, moves, at(0, 0), at(1, 1)), None);
        assert_eq!(Regions::new(&board, moves).count(), 2);
    }
}

#[test]
fn a_ledge_leads_one_way() {
    let mut board = open(3, 1);
    board.set_step(at(2, 0), at(1, 0), false);
    assert_eq!(cost(&board, Moves::Four, at(0, 0), at(2, 0)), Some(2));
    assert_eq!(cost(&board, Moves::Four, at(2, 0), at(0, 0)), None);
    let mut searcher = Searcher::new();
    assert_eq!(
        searcher
            .field_to(&board, Moves::Four, &[at(0, 0)])
            .get(at(2, 0)),
        None
    );
    assert_eq!(
        searcher
            .field_from(&board, Moves::Four, &[at(0, 0)])
            .get(at(2, 0)),
        Some(2.into())
    );
}

#[test]
fn a_portal_behind_the_walker_is_taken_unless_a_closure_bars_it() {
    let mut board = open(9, 1);
    board.set_link(at(0, 0), at(8, 0), Some(1));
    assert_eq!(cost(&board, Moves::Four, at(1, 0), at(7, 0)), Some(3));
    assert_eq!(cost(&board, Moves::Four, at(7, 0), at(1, 0)), Some(6));
    let barred = Rules::new(Moves::Four).costs(|from, _| (from != at(0, 0)).then_some(1));
    assert_eq!(
        Searcher::new().distance(&board, barred, at(1, 0), at(7, 0)),
        Ok(6.into())
    );
}

#[test]
fn stairs_lead_into_a_sealed_room() {
    let mut board = map("S#.#E").board().clone();
    board.set_link(at(0, 0), at(2, 0), Some(5));
    board.set_link(at(2, 0), at(4, 0), Some(0));
    assert_eq!(cost(&board, Moves::Four, at(0, 0), at(4, 0)), Some(5));
    assert_eq!(bfs_distance(&board, at(0, 0), at(4, 0)), Some(2));
    assert_eq!(Regions::new(&board, Moves::Four).count(), 1);
    board.set(at(2, 0), false);
    assert_eq!(cost(&board, Moves::Four, at(0, 0), at(4, 0)), None);
}

#[test]
fn a_step_over_a_seam_is_like_any_other() {
    let wrapped = |rows| {
        let mut board = map(rows).board().clone();
        board.set_wrap(Wrap::X);
        board
    };
    let (row, mut searcher) = (wrapped("S.#.E"), Searcher::new());
    let path = searcher
        .path(&row, Moves::Four, at(0, 0), at(4, 0))
        .unwrap();
    assert!(path.directions().eq([Direction::West]));
    assert_eq!(Regions::new(&row, Moves::Four).count(), 1);
    assert!(
        row.neighbours(at(0, 0), Moves::Four)
            .eq([at(1, 0), at(4, 0)])
    );
    let corner = wrapped("S.#/..E");
    assert_eq!(cost(&corner, Moves::Eight, at(0, 0), at(2, 1)), Some(2));
    assert_eq!(
        cost(&corner, Moves::EightCutCorners, at(0, 0), at(2, 1)),
        Some(1)
    );
    assert_eq!(
        cost(
            &wrapped("....../......"),
            Moves::HexRows,
            at(5, 1),
            at(0, 0)
        ),
        Some(1)
    );
}

#[test]
fn a_prepared_board_sees_a_new_link() {
    let mut board = Board::from_costs(40, 40, |pos| Some(3 + u32::from(pos == at(20, 20))));
    board.prepare(Moves::Four);
    board.set_link(at(0, 0), at(39, 39), Some(1));
    assert_eq!(cost(&board, Moves::Four, at(1, 0), at(38, 39)), Some(7));
}

#[test]
fn a_board_is_plain_again_once_its_last_passage_is_gone() {
    let plain = maps::scattered(300, 300, 10, &mut Rng(240));
    let edits: [fn(&mut Board, bool); 4] = [
        |board, is_on| board.set_wall_between(at(1, 1), at(2, 2), is_on),
        |board, is_on| board.set_step(at(1, 1), at(1, 2), !is_on),
        |board, is_on| board.set_link(at(1, 1), at(9, 9), is_on.then_some(3)),
        |board, is_on| board.set_wrap(if is_on { Wrap::Y } else { Wrap::None }),
    ];
    let hasher = RandomState::new();
    for edit in edits {
        let mut board = plain.clone();
        edit(&mut board, true);
        assert!(board != plain && hasher.hash_one(&board) != hasher.hash_one(&plain));
        edit(&mut board, false);
        assert!(board == plain && hasher.hash_one(&board) == hasher.hash_one(&plain));
        // Only the search for plain boards needs so little memory.
        let ends = [Rng(1).open_pos(&board), Rng(2).open_pos(&board)];
        let usage = heap::measure(|| assert!(bfs_distance(&board, ends[0], ends[1]).is_some()));
        assert!(usage.peak < 300 * 300, "{usage:?}");
    }
}

#[test]
#[should_panic(expected = "are not neighbours")]
fn a_thin_wall_needs_neighbours() {
    open(3, 3).set_wall_between(at(0, 0), at(2, 0), true);
}

#[test]
fn a_picture_shows_passages_and_cuts_a_path_at_them() {
    let mut board = map("..#..#...").board().clone();
    board.set_wrap(Wrap::X);
    board.set_link(at(6, 0), at(4, 0), Some(1));
    board.set_wall_between(at(2, 0), at(3, 0), true);
    board.set_step(at(7, 0), at(8, 0), false);
    let mut searcher = Searcher::new();
    let path = searcher
        .path(&board, Moves::Four, at(1, 0), at(3, 0))
        .unwrap();
    let on_a_grid = Picture::new(&map("..#..#...")).path(path).to_string();
    assert_eq!(on_a_grid, "←S#E←#»←←");
    let wider = Picture::new(&board).tiles(&map("SE")).to_string();
    assert_eq!(wider, "SE#..#...");
    for picture in [
        Picture::new(&board).path(path),
        Picture::new(&board).line(path.positions()),
    ] {
        assert_eq!(picture.to_string(), "←S#E←#»←←");
        let path = "M1 0l-1 0l-0.5 0M8.5 0l-0.5 0l-2 0M4 0l-1 0";
        for data in [
            path,
            "M2.5 -0.5 2.5 0.5 ",
            "M7.6 0.2 7.4 0 7.6 -0.2 ",
            "M6 0L4 0",
        ] {
            assert!(
                picture.svg().contains(&format!("d=\"{data}\"")),
                "{}",
                picture.svg()
            );
        }
    }
}

#[test]
fn the_getters_agree_with_the_reference() {
    trials(290, 1600, &[1, 2, 3, 6, 11], |_, world, spec, rng| {
        let is_step = |from: Pos, to: Pos| {
            world.contains(from)
                && world.contains(to)
                && around(from).any(|next| world.wrapped(next) == to)
        };
        let forbidden = world.forbidden.iter().copied();
        let mut listed = Vec::from_iter(world.forbidden_steps());
        assert!(listed.is_sorted_by_key(|step| step.0));
        listed.sort();
        assert!(forbidden.filter(|&(from, to)| is_step(from, to)).eq(listed));
        let links = world.links.iter();
        assert!(
            world
                .board
                .links()
                .eq(links.map(|(&(from, to), &cost)| (from, to, cost)))
        );
        assert_eq!(
            (world.board.wrap(), world.has_costs()),
            (world.wrap, spec.terrain)
        );
        for _ in 0..20 {
            let from = any_pos(world, rng);
            let near = world.wrapped(around(from).nth(rng.below(8)).unwrap());
            for to in [near, any_pos(world, rng)] {
                let is_allowed = is_step(from, to) && !world.is_forbidden(from, to);
                assert_eq!(world.allows_step(from, to), is_allowed);
                let is_wall = is_step(from, to) && world.has_thin_wall(from, to);
                assert_eq!(world.has_wall_between(from, to), is_wall);
                assert_eq!(world.link(from, to), world.links.get(&(from, to)).copied());
            }
            let mut opened = world.board.clone();
            if world.contains(from) {
                opened.set(from, true);
            }
            assert_eq!(world.cost_when_open(from), opened.cost(from));
        }
    });
}

#[test]
fn a_walk_costs_what_the_reference_says() {
    let mut legal = 0;
    trials(291, 3000, &[1, 2, 3, 6, 11], |_, world, spec, rng| {
        let mut cells = vec![any_pos(world, rng)];
        let mut total = world.is_passable(cells[0]).then_some(0);
        for _ in 0..rng.below(7) {
            let from = cells[cells.len() - 1];
            let moves = spec.moves(world, from, false);
            let to = match rng.below(20) {
                0 => any_pos(world, rng),
                1 | 2 => world.wrapped(around(from).nth(rng.below(8)).unwrap()),
                _ => moves
                    .get(rng.below(moves.len().max(1)))
                    .map_or(from, |next| next.0),
            };
            let cheaper = moves
                .iter()
                .filter(|next| next.0 == to)
                .map(|next| next.1)
                .min();
            total = total.zip(cheaper).map(|(total, cost)| total + cost);
            cells.push(to);
        }
        let found = with_rules!(spec, |rules| world.walk_cost(rules, &cells));
        match (found, total.filter(|&total| total <= spec.budget())) {
            (Some(cost), Some(total)) if same(cost, total) => legal += usize::from(cells.len() > 2),
            (None, None) => {}
            wrong => panic!("{wrong:?} for {cells:?}, {spec:?} on\n{world}"),
        }
    });
    assert!(legal > cases(200), "{legal}");
    assert_eq!(open(2, 2).walk_cost(Moves::Four, &[]), None);
}

#[test]
fn reading_a_step_from_a_flow_field_builds_nothing() {
    let (mut board, mut searcher) = (open(50, 50), Searcher::new());
    let mut flow = searcher.flow_field(&board, Moves::Eight, &[at(0, 0)]);
    for side in [50, 60] {
        let usage = heap::measure(|| assert_eq!(flow.next_step(at(9, 9)), Some(at(8, 8))));
        assert_eq!(usage.allocations, 0);
        board = open(side, 70);
        board.set_wall_between(at(30, 30), at(30, 31), true);
        searcher.update(&board, &mut flow);
    }
}

#[test]
fn links_that_are_no_short_cuts_leave_the_search_narrow() {
    // The first kind is as dear as the walk. The second is so only where diagonals are cheap.
    for (moves, end) in [(Moves::Four, [3, 0]), (Moves::Eight, [3, 3])] {
        let mut board = open(400, 400);
        (0..390).for_each(|y| board.set_link(at(0, y), at(end[0], y + end[1]), Some(5)));
        let asked = std::cell::Cell::new(0);
        let counting = Rules::new(moves).min_cost(1).costs(|_, _| {
            asked.set(asked.get() + 1);
            Some(1)
        });
        let cost = Searcher::new().distance(&board, counting, at(100, 200), at(300, 200));
        assert_eq!(cost, Ok(200.into()));
        assert!(asked.get() < 5000, "{asked:?}");
    }
}

#[test]
fn a_board_tells_what_it_has() {
    let mut board = Board::from_costs(3, 2, |_| Some(2));
    board.set_wall_between(at(0, 0), at(1, 0), true);
    board.set_link(at(0, 0), at(2, 1), Some(1));
    board.set_wrap(Wrap::Y);
    board.prepare(Moves::Four);
    assert_eq!(
        format!("{board:?}"),
        "Board { width: 3, height: 2, has_costs: true, forbidden_steps: 2, links: 1, wrap: Y, is_prepared: true, .. }"
    );
}

/// The random trials mostly have so many forbidden steps that no move is pruned.
#[test]
fn a_few_forbidden_steps_on_even_ground_hide_no_way() {
    let (mut rng, mut searcher) = (Rng(61), Searcher::new());
    for _ in 0..cases(200) {
        let mut world = World::from(maps::scattered(20, 20, 3, &mut rng));
        for _ in 0..20 {
            let from = rng.pos(&world);
            let to = from.step(rng.pick(&Direction::EIGHT));
            if world.contains(to) {
                world.set_step(from, to, false);
            }
        }
        let spec = Spec {
            octile: true,
            ..Spec::plain(rng.pick(&[Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze]))
        };
        let source = rng.open_pos(&world);
        let field = searcher.field_from(&world, spec.rules_without_costs(), &[source]);
        for (pos, (total, _)) in spec.field(&world, &[source], false) {
            assert!(field.get(pos).is_some_and(|cost| same(cost, total)));
        }
    }
}

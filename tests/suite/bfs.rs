//! The one-call searches.

use gridwalk::{Board, Moves, Rules, Searcher, bfs_distance, bfs_path};

use crate::heap;
use crate::support::{maps, rng::Rng};
use crate::{at, support::reference};

fn check_from_random_starts(board: &Board, rng: &mut Rng) {
    for _ in 0..2 {
        let from = rng.pos(board);
        let steps = reference::bfs(board, from);
        for _ in 0..25 {
            let to = rng.pos(board);
            let expected = steps.get(&to).copied();
            assert_eq!(
                bfs_distance(board, from, to),
                expected,
                "{from} to {to} on\n{board}"
            );
            let path = bfs_path(board, from, to);
            assert_eq!(
                path.as_ref().map(|path| (path.start(), path.end())),
                expected.map(|_| (from, to))
            );
            if let Some((path, steps)) = path.zip(expected) {
                reference::Spec::plain(Moves::Four).replay(
                    &board.clone().into(),
                    &path,
                    u128::from(steps) << 32,
                );
            }
        }
    }
}

#[test]
fn agrees_with_the_reference_at_word_edges() {
    let mut rng = Rng(1);
    let sides = [1, 2, 7, 8, 9, 63, 64, 65, 128, 129];
    for (width, height) in sides
        .into_iter()
        .flat_map(|width| sides.map(|height| (width, height)))
    {
        for wall_percent in [0, 10, 30, 40] {
            check_from_random_starts(
                &maps::scattered(width, height, wall_percent, &mut rng),
                &mut rng,
            );
        }
        check_from_random_starts(&maps::maze(width, height, &mut rng), &mut rng);
    }
}

#[test]
fn agrees_with_the_reference_on_awkward_shapes() {
    let mut rng = Rng(2);
    for side in [17, 64, 141] {
        for board in [
            maps::spiral(side),
            maps::comb(side),
            maps::rooms(side, 8, &mut rng),
        ] {
            check_from_random_starts(&board, &mut rng);
        }
    }
}

#[test]
fn agrees_with_the_reference_on_large_mazes_with_loops() {
    // These are large enough for the search from both ends to take over.
    let mut rng = Rng(7);
    for loops in [0, 40, 400] {
        let mut maze = maps::maze(301, 301, &mut rng);
        (0..loops).for_each(|_| maze.set(rng.pos(&maze), true));
        check_from_random_starts(&maze, &mut rng);
    }
}

#[test]
fn leaves_a_maze_for_open_ground() {
    // The search changes to single cells in the maze, and back to words when its front grows wide.
    let mut rng = Rng(6);
    let maze = maps::maze(99, 200, &mut rng);
    let board = Board::from_fn(300, 200, |pos| {
        maze.is_passable(pos) || pos.x > 99 || pos == at(99, 0)
    });
    let (steps, mut searcher) = (reference::bfs(&board, at(0, 198)), Searcher::new());
    for to in (0..40).map(|_| at(100 + rng.below(200), rng.below(200))) {
        for (from, end) in [(at(0, 198), to), (to, at(0, 198))] {
            let path = searcher.path(&board, Moves::Four, from, end).unwrap();
            assert_eq!((path.start(), path.end()), (from, end));
            reference::Spec::plain(Moves::Four).replay(
                &board.clone().into(),
                path,
                reference::ONE * u128::from(steps[&to]),
            );
        }
        for limit in [steps[&to], steps[&to] - 1] {
            let found =
                searcher.distance(&board, Rules::new(Moves::Four).limit(limit), at(0, 198), to);
            assert_eq!(found.ok(), (limit == steps[&to]).then_some(limit.into()));
        }
    }
}

#[test]
fn walks_the_longest_row_and_column() {
    let last = Board::MAX_SIDE - 1;
    for far in [at(last, 0), at(0, last)] {
        let board = Board::from_fn(far.x + 1, far.y + 1, |_| true);
        assert_eq!(bfs_distance(&board, at(0, 0), far), Some(last as u32));
        assert_eq!(bfs_distance(&board, far, at(0, 0)), Some(last as u32));
    }
}

#[test]
fn needs_under_a_byte_a_cell_with_its_board() {
    let mut rng = Rng(3);
    for side in [128, 129, 137, 500] {
        let boards = [
            maps::scattered(side, side, 25, &mut rng),
            maps::maze(side, side, &mut rng),
            maps::comb(side),
        ];
        for board in boards.iter().cycle().take(30) {
            let (from, to) = (rng.open_pos(board), rng.open_pos(board));
            let usage = heap::measure(|| {
                bfs_distance(&board.clone(), from, to);
            });
            assert!(
                (1..side * side).contains(&usage.peak),
                "{usage:?} at side {side}"
            );
        }
    }
}

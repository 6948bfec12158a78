//! `visible_from` and `can_see`, against each other and against plain geometry.

use gridwalk::{Board, Grid, Moves, Picture, Pos, Wrap};

use crate::support::lines::{TINY, centre};
use crate::support::reference::{ALL_MOVES, SQUARE_MOVES, around, hex_distance};
use crate::support::world::{Kinds, World};
use crate::support::{maps, rng::Rng};
use crate::{at, map};

fn sorted_view(board: &Board, pos: Pos, radius: usize) -> Vec<Pos> {
    let mut seen = board.visible_from(pos, radius);
    seen.sort();
    seen
}

/// Whether a ray from the centre of `viewer` gets to `target`. The rays tried pass just to
/// either side of its centre or, if it is a wall, of every point where a shadow could end.
fn is_lit(board: &Board, viewer: Pos, target: Pos) -> bool {
    let dx = target.x as f64 - viewer.x as f64;
    let dy = target.y as f64 - viewer.y as f64;
    // Taking `ahead` along x and then along y covers both quarters that share a diagonal.
    let is_lit_along = |ahead: f64, across: f64, cell: &dyn Fn(isize, isize) -> Pos| {
        let depth = ahead.abs() as isize;
        let mut slopes = vec![across / ahead.abs()];
        if !board.is_passable(target) {
            for row in 1..=depth {
                slopes.extend((-row..row).map(|column| (column as f64 + 0.5) / row as f64));
            }
        }
        let mut rays = slopes.iter().flat_map(|slope| [slope - 1e-6, slope + 1e-6]);
        across.abs() <= ahead.abs()
            && rays.any(|slope| {
                let cell_in = |row: isize| {
                    cell(
                        row * ahead.signum() as isize,
                        (slope * row as f64).round() as isize,
                    )
                };
                cell_in(depth) == target && (1..depth).all(|row| board.is_passable(cell_in(row)))
            })
    };
    viewer == target
        || is_lit_along(dx, dy, &|ahead, across| viewer.offset(ahead, across))
        || is_lit_along(dy, dx, &|ahead, across| viewer.offset(across, ahead))
}

#[test]
fn a_view_holds_each_lit_cell_once_and_agrees_with_can_see() {
    let mut rng = Rng(19);
    for _ in 0..1500 {
        let wall_percent = rng.pick(&[0, 5, 15, 30, 60]);
        let board = maps::scattered(1 + rng.below(18), 1 + rng.below(18), wall_percent, &mut rng);
        let viewer = rng.pos(&board);
        let radius = rng.pick(&[0, 1, 2, 5, 9, 30]);
        let mut lit = Vec::new();
        for (pos, _) in Grid::from_fn(board.width(), board.height(), |_| true).iter() {
            let is_lit = is_lit(&board, viewer, pos);
            let can_see = board.can_see(viewer, pos);
            assert_eq!(can_see, board.can_see(pos, viewer));
            let is_partly_lit_wall = is_lit && !board.is_passable(pos);
            assert!(
                can_see == is_lit || is_partly_lit_wall,
                "{viewer} to {pos}\n{board}"
            );
            let distance_squared =
                viewer.x.abs_diff(pos.x).pow(2) + viewer.y.abs_diff(pos.y).pow(2);
            if is_lit && distance_squared <= radius * radius {
                lit.push(pos);
            }
        }
        assert_eq!(board.visible_from(viewer, radius)[0], viewer);
        assert_eq!(
            sorted_view(&board, viewer, radius),
            lit,
            "from {viewer}\n{board}"
        );
    }
}

/// The rings of hexagons, or of squares, from one cell to another.
fn rings(moves: Moves, a: Pos, b: Pos) -> usize {
    let apart = |a: usize, b: usize| (a as isize).abs_diff(b as isize);
    hex_distance(moves, a, b).map_or(apart(a.x, b.x).max(apart(a.y, b.y)), |steps| steps as usize)
}

/// Where `b` lies from `a` the shorter way round, or both ways if they are equal.
fn images(world: &World, moves: Moves, a: Pos, b: Pos) -> Vec<Pos> {
    let sides = [world.width(), world.height()];
    let misfits = [Moves::HexColumns, Moves::HexRows];
    let wraps = [0, 1].map(|axis| {
        world.wraps()[axis] && (moves != misfits[axis] || sides[axis].is_multiple_of(2))
    });
    let turns = |axis: usize| -isize::from(wraps[axis])..=isize::from(wraps[axis]);
    let all = turns(0).flat_map(|x| {
        turns(1).map(move |y| b.offset(x * sides[0] as isize, y * sides[1] as isize))
    });
    let length = |end: Pos| {
        let [[ax, ay], [x, y]] = [a, end].map(|pos| centre(moves, pos));
        (x - ax).hypot(y - ay)
    };
    let least = all.clone().map(length).fold(f64::MAX, f64::min);
    all.filter(|&end| length(end) < least + TINY).collect()
}

/// The nearest cell of each ring to a segment that is pushed a hair to one `side`.
fn plain_line(moves: Moves, a: Pos, b: Pos, side: f64) -> Vec<Pos> {
    let [[ax, ay], [bx, by]] = [a, b].map(|pos| centre(moves, pos));
    let steps = rings(moves, a, b);
    let mut cells = vec![a];
    for step in 1..=steps {
        let share = step as f64 / steps as f64;
        let x = ax + share * (bx - ax) + side * (by - ay);
        let y = ay + share * (by - ay) - side * (bx - ax);
        let gap = |&pos: &Pos| (centre(moves, pos)[0] - x).hypot(centre(moves, pos)[1] - y);
        let ring = around(cells[step - 1]).filter(|&pos| rings(moves, a, pos) == step);
        cells.push(ring.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap());
    }
    cells
}

/// The lines that light can follow, by the rule in the docs.
fn lit_lines(world: &World, moves: Moves, a: Pos, b: Pos) -> Vec<Vec<Pos>> {
    let is_open = |&pos: &Pos| world.is_passable(world.wrapped(pos));
    let can_step = |pair: &[Pos]| {
        let (from, to) = (pair[0], pair[1]);
        let is_detour = |side: &Pos| {
            (moves == Moves::EightSqueeze || is_open(side))
                && !world.has_thin_wall(from, *side)
                && !world.has_thin_wall(*side, to)
        };
        let has_sides = from.x != to.x && from.y != to.y && hex_distance(moves, from, to).is_none();
        !world.has_thin_wall(from, to)
            && (!has_sides
                || [Pos::new(from.x, to.y), Pos::new(to.x, from.y)]
                    .iter()
                    .any(is_detour))
    };
    let ends = images(world, moves, a, b).into_iter();
    ends.flat_map(|end| [-1e-6, 1e-6].map(|side| plain_line(moves, a, end, side)))
        .filter(|cells| {
            cells.windows(3).all(|three| is_open(&three[1])) && cells.windows(2).all(can_step)
        })
        .map(|cells| Vec::from_iter(cells.into_iter().map(|pos| world.wrapped(pos))))
        .collect()
}

#[test]
fn sight_keeps_to_its_rule_for_every_kind_of_move_and_passage() {
    let mut rng = Rng(26);
    for _ in 0..2500 {
        let wall_percent = rng.pick(&[0, 5, 15, 30]);
        let mut world = World::from(maps::scattered(
            1 + rng.below(14),
            1 + rng.below(14),
            wall_percent,
            &mut rng,
        ));
        world.scatter(Kinds::random(&mut rng), &mut rng);
        let (moves, viewer, radius) = (
            rng.pick(&ALL_MOVES),
            rng.pos(&world),
            rng.pick(&[0, 1, 2, 5, 30, 30]),
        );
        let sight = world.sight(moves);
        let seen = sight.visible_from(viewer, radius);
        assert_eq!(seen[0], viewer);
        for (pos, _) in Grid::from_fn(world.width(), world.height(), |_| true).iter() {
            let case = || format!("{moves:?}, {viewer} to {pos} within {radius} on\n{world}");
            let lines = lit_lines(&world, moves, viewer, pos);
            assert_eq!(sight.can_see(viewer, pos), !lines.is_empty(), "{}", case());
            let line = sight.line(viewer, pos);
            assert!(
                line.as_ref()
                    .map_or(lines.is_empty(), |line| lines.contains(line)),
                "{}",
                case()
            );
            assert_eq!(
                sight.line(pos, viewer),
                line.map(|line| line.into_iter().rev().collect())
            );

            let image = images(&world, moves, viewer, pos)[0];
            let [[x, y], [far_x, far_y]] = [viewer, image].map(|pos| centre(moves, pos));
            let distance = hex_distance(moves, viewer, image)
                .map_or((far_x - x).hypot(far_y - y), |steps| steps as f64);
            let is_in_range = distance < radius as f64 + TINY;
            let least = usize::from(is_in_range && !lines.is_empty());
            let most = if world.is_passable(pos) {
                least
            } else {
                is_in_range.into()
            };
            let count = seen.iter().filter(|&&seen| seen == pos).count();
            assert!((least..=most).contains(&count), "{count} times: {}", case());
        }
    }
}

#[test]
fn light_is_shut_out_by_what_shuts_out_the_walker() {
    let sees = |rows, moves, to| map(rows).sight(moves).can_see(at(0, 0), to);
    let through_a_gap = [
        Moves::Four,
        Moves::Eight,
        Moves::EightCutCorners,
        Moves::EightSqueeze,
    ];
    assert_eq!(
        through_a_gap.map(|moves| sees("S#/#E", moves, at(1, 1))),
        [false, false, false, true]
    );
    assert!(!sees("S./#./.E", Moves::HexRows, at(1, 2)));
}

#[test]
fn a_thin_wall_hides_even_a_wall_and_a_ledge_does_not() {
    let mut board = map("S.#").board().clone();
    board.set_step(at(1, 0), at(2, 0), false);
    assert!(board.can_see(at(0, 0), at(2, 0)) && board.visible_from(at(0, 0), 9).len() == 3);
    board.set_step(at(2, 0), at(1, 0), false);
    assert!(!board.can_see(at(0, 0), at(2, 0)) && board.visible_from(at(0, 0), 9).len() == 2);
}

#[test]
fn sight_goes_over_a_seam() {
    let mut board = map("S.#.E").board().clone();
    board.set_wrap(Wrap::X);
    assert_eq!(
        sorted_view(&board, at(0, 0), 1),
        [at(0, 0), at(1, 0), at(4, 0)]
    );
}

#[test]
fn a_view_is_drawn_with_its_walls_lit() {
    let grid = map("S.#..");
    let picture = Picture::new(&grid).view(&grid.visible_from(at(4, 0), 9));
    assert_eq!(picture.to_string(), "  #..");
    assert!(
        picture
            .svg()
            .contains(r##"<path stroke="#000" d="m0 0h2"/>"##)
    );
}

#[test]
fn the_walls_and_corners_of_a_room_are_lit() {
    let room = map("#########/#...S...#/#########");
    for moves in SQUARE_MOVES {
        assert_eq!(room.sight(moves).visible_from(at(4, 1), 8).len(), 27);
    }
    let hexagons = map("###/#S#/###")
        .sight(Moves::HexRows)
        .visible_from(at(1, 1), 8);
    assert_eq!(hexagons.len(), 7);
}

#[test]
fn a_monster_round_a_corner_is_seen_both_ways() {
    let grid = map("S#/.E");
    assert!(grid.can_see(at(0, 0), at(1, 1)) && grid.can_see(at(1, 1), at(0, 0)));
    assert!(!grid.is_clear(at(0, 0), at(1, 1)));
}

#[test]
fn a_wall_hides_the_wall_behind_it() {
    let grid = map("S.##.");
    assert_eq!(
        sorted_view(grid.board(), at(0, 0), 8),
        [at(0, 0), at(1, 0), at(2, 0)]
    );
    assert!(grid.can_see(at(0, 0), at(2, 0)) && !grid.can_see(at(0, 0), at(3, 0)));
}

#[test]
fn nothing_is_seen_from_off_the_map() {
    let grid = map("../..");
    for outside in [at(2, 0), at(0, usize::MAX)] {
        assert_eq!(grid.visible_from(outside, 8), []);
        assert!(!grid.can_see(outside, at(1, 0)) && !grid.can_see(at(1, 0), outside));
    }
}

#[test]
fn the_longest_corridor_is_seen_to_its_end() {
    let corridor = Board::from_fn(Board::MAX_SIDE, 2, |_| true);
    assert_eq!(
        corridor.visible_from(at(0, 0), usize::MAX).len(),
        2 * Board::MAX_SIDE
    );
    assert!(corridor.can_see(at(0, 0), at(Board::MAX_SIDE - 1, 1)));
}

//! Each function asks one kind of query at random, and holds its answer against the reference.

use std::collections::{BTreeMap, BTreeSet};

use gridwalk::{Board, Cause, Cost, Field, Moves, Path, Pos, Rules, Searcher};

use super::reference::{self, ONE, Spec, Total, same, with_rules};
use super::rng::Rng;
use super::trials::{any_pos, some_positions};
use super::world::World;

pub fn paths(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let from = any_pos(board, rng);
    let expected = spec.field(board, &[from], false);
    for _ in 0..8 {
        let to = any_pos(board, rng);
        let fresh = with_rules!(spec, |rules| searcher
            .clone()
            .path(board, rules, from, to)
            .cloned());
        let distance = with_rules!(spec, |rules| searcher.distance(board, rules, from, to));
        let path = with_rules!(spec, |rules| searcher.path(board, rules, from, to));
        assert_eq!(distance, path.map(Path::cost), "{spec:?} on\n{board}");
        assert_eq!(path.cloned(), fresh);
        match (path, expected.get(&to)) {
            (Ok(path), Some(&(total, _))) => {
                assert_eq!((path.start(), path.end(), path.legs().len()), (from, to, 1));
                spec.replay(board, path, total);
            }
            (Err(error), None) => cause(board, spec, from, to, error.cause),
            (path, total) => panic!("{from} to {to}: {path:?} for {total:?}, {spec:?} on\n{board}"),
        }
    }
}

fn cause(board: &World, spec: Spec, from: Pos, to: Pos, cause: Cause) {
    let moves = |pos| spec.moves(board, pos, false);
    let expected = match [from, to].into_iter().find(|&pos| !board.is_passable(pos)) {
        Some(pos) if pos.x < board.width() && pos.y < board.height() => Cause::Blocked(pos),
        Some(pos) => Cause::OffMap(pos),
        None if spec.limit.is_some() => Cause::OverLimit,
        None => {
            let unlimited = reference::dijkstra([(from, 0)], Total::MAX, moves);
            // Totals that overflow may end a search before it knows that there is no path at all.
            let is_huge = |(&pos, &(total, _)): (&Pos, &(Total, usize))| {
                total + moves(pos).iter().map(|step| step.1).sum::<Total>() > ONE << 28
            };
            let may_overflow = spec.min_cost > 2 || unlimited.iter().any(is_huge);
            if unlimited.contains_key(&to) || cause == Cause::OverLimit && may_overflow {
                Cause::OverLimit
            } else {
                Cause::NoPath
            }
        }
    };
    assert_eq!(cause, expected, "{from} to {to}, {spec:?} on\n{board}");
}

pub fn approach(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let from = any_pos(board, rng);
    let reachable = spec.field(board, &[from], false);
    let outside = rng
        .pos(board)
        .offset(rng.below(9) as isize - 6, rng.below(9) as isize - 6);
    for to in [any_pos(board, rng), outside, rng.pos(board), rng.pos(board)] {
        let best = reachable
            .iter()
            .map(|(&pos, &(total, _))| (spec.gap(board, pos, to), total))
            .min();
        let path = with_rules!(spec, |rules| searcher.approach(board, rules, from, to));
        assert_eq!(
            path.map(|path| (path.start(), spec.gap(board, path.end(), to)))
                .ok(),
            best.map(|(gap, _)| (from, gap)),
            "{from} to {to}, {spec:?} on\n{board}"
        );
        if let (Ok(path), Some((_, total))) = (path, best) {
            spec.replay(board, path, total);
        }
    }
}

pub fn nearest(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let most = rng.pick(&[2, 5, 20]);
    let (from, goals) = (any_pos(board, rng), some_positions(board, most, rng));
    let reachable = spec.field(board, &[from], false);
    let best = goals
        .iter()
        .filter_map(|goal| Some((reachable.get(goal)?.0, *goal)))
        .min();
    let mut asked = BTreeSet::new();
    let is_goal = |pos| {
        assert!(
            asked.insert(pos) && reachable.contains_key(&pos),
            "asked about {pos}"
        );
        goals.contains(&pos)
    };
    let by_test = with_rules!(spec, |rules| searcher
        .nearest_where(board, rules, from, is_goal))
    .cloned();
    let by_list = with_rules!(spec, |rules| searcher.nearest(board, rules, from, &goals));
    for path in [by_test.as_ref(), by_list] {
        assert_eq!(
            path.map(|path| (path.start(), path.end())),
            best.map(|(_, goal)| (from, goal)),
            "{goals:?}, {spec:?} on\n{board}"
        );
        if let (Some(path), Some((total, _))) = (path, best) {
            spec.replay(board, path, total);
        }
    }
}

pub fn fields(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let most = rng.pick(&[1, 1, 3, 12]);
    let sources = some_positions(board, most, rng);
    let seeds = Vec::from_iter(sources.iter().map(|&source| (source, 0)));
    let from = with_rules!(spec, |rules| searcher.field_from(board, rules, &sources)).clone();
    let to = with_rules!(spec, |rules| searcher.field_to(board, rules, &sources));
    field(&from, board, spec, &seeds, false, rng);
    field(to, board, spec, &seeds, true, rng);
}

pub fn seeded_fields(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let square = Board::from_fn(2, 2, |_| true);
    let root_two = searcher
        .distance(
            &square,
            Rules::new(Moves::Eight).octile(),
            Pos::new(0, 0),
            Pos::new(1, 1),
        )
        .unwrap();
    let head_starts = [
        0.into(),
        1.into(),
        2.into(),
        7.into(),
        30.into(),
        root_two,
        5000.into(),
        (u32::MAX - 3).into(),
        Cost::MAX,
    ];
    let head_starts = &head_starts[..rng.pick(&[5, 5, 6, 9])];
    let seeds = Vec::from_iter(
        some_positions(board, 8, rng)
            .into_iter()
            .map(|pos| (pos, rng.pick(head_starts))),
    );
    let totals = Vec::from_iter(
        seeds
            .iter()
            .map(|&(pos, cost)| (pos, (cost.to_f64() * ONE as f64) as Total)),
    );
    let to = with_rules!(spec, |rules| searcher.field_to_seeds(board, rules, &seeds)).clone();
    let from = with_rules!(spec, |rules| searcher
        .field_from_seeds(board, rules, &seeds));
    field(from, board, spec, &totals, false, rng);
    field(&to, board, spec, &totals, true, rng);
}

pub fn field(
    field: &Field,
    board: &World,
    spec: Spec,
    seeds: &[(Pos, Total)],
    backward: bool,
    rng: &mut Rng,
) {
    let expected = spec.seeded_field(board, seeds, backward);
    assert_eq!(
        field.iter().len(),
        expected.len(),
        "{seeds:?}, {spec:?} on\n{board}"
    );
    let is_left_out = |(next, _): &(Pos, Total)| !expected.contains_key(next);
    let has_lost_cells = expected
        .keys()
        .any(|&pos| spec.moves(board, pos, backward).iter().any(is_left_out));
    assert_eq!(
        field.overflowed(),
        has_lost_cells && spec.limit.is_none(),
        "{seeds:?}, {spec:?} on\n{board}"
    );
    let owners = BTreeMap::from_iter(field.owners());
    assert!(
        owners.keys().eq(expected.keys())
            && field
                .owners()
                .map(|owned| owned.0)
                .eq(field.iter().map(|cell| cell.0))
    );
    for (pos, cost) in field.iter() {
        let (total, steps) = expected[&pos];
        assert!(
            same(cost, total) && field.get(pos) == Some(cost),
            "{pos}, {seeds:?}, {spec:?} on\n{board}"
        );
        let is_next = |&(next, step): &(Pos, Total)| {
            steps > 0
                && expected
                    .get(&next)
                    .is_some_and(|&there| there.0 + step == total && there < (total, steps))
        };
        let mut next_steps = Vec::new();
        for (next, _) in spec
            .moves(board, pos, !backward)
            .into_iter()
            .filter(is_next)
        {
            next_steps.extend((!next_steps.contains(&next)).then_some(next));
        }
        let first_with_fewest_steps = next_steps
            .iter()
            .copied()
            .min_by_key(|next| expected[next].1);
        assert_eq!(
            (Vec::from_iter(field.next_steps(pos)), field.next_step(pos)),
            (next_steps, first_with_fewest_steps),
            "{pos}, {seeds:?}, {spec:?} on\n{board}"
        );
        assert_eq!(
            owners[&pos],
            field.next_step(pos).map_or(pos, |next| owners[&next])
        );
    }
    for pos in some_positions(board, 8, rng) {
        let Some(&(total, steps)) = expected.get(&pos) else {
            assert_eq!(
                (field.get(pos), field.next_step(pos), field.path(pos)),
                (None, None, None)
            );
            continue;
        };
        let path = field.path(pos).unwrap();
        let (near, far) = if backward {
            (path.start(), path.end())
        } else {
            (path.end(), path.start())
        };
        assert!(near == pos && far == owners[&pos] && path.steps() == steps);
        Spec {
            straight: false,
            ..spec
        }
        .replay(board, &path, total - expected[&far].0);
    }
}

pub fn leg_ends(path: &Path) -> Vec<Pos> {
    path.legs().map(|leg| leg[leg.len() - 1]).collect()
}

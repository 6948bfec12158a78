//! Holds each tick of a crowd against the rules, and runs crowds to their ends.

use std::collections::{BTreeMap, BTreeSet};

use gridwalk::{Board, Crowd, Motion, Pos, Searcher, Status, Unit};

use super::reference::{ONE, SQUARE_MOVES, Spec, Total, around, dijkstra};
use super::rng::Rng;
use super::world::World;

type Motions = BTreeMap<Unit, Motion>;

/// What a tick must obey, besides the boards and each unit's own settings.
#[derive(Clone, Copy)]
pub struct TickRules {
    pub spec: Spec,
    pub may_swap: bool,
}

fn motions(crowd: &Crowd) -> Motions {
    let motion = |(unit, _)| (unit, crowd.motion(unit).unwrap());
    crowd.iter().map(motion).collect()
}

fn ticks_left(motion: &Motion) -> u32 {
    motion.duration - motion.elapsed
}

/// The world that a unit walks on, if it has one that fits.
fn world_of<'a>(worlds: &[&'a World], crowd: &Crowd, unit: Unit) -> Option<&'a World> {
    let size = |world: &World| (world.width(), world.height());
    let world = worlds.get(crowd.board(unit)?).copied();
    world.filter(|world| size(world) == size(worlds[0]))
}

impl TickRules {
    pub fn new(spec: Spec) -> TickRules {
        TickRules {
            spec,
            may_swap: false,
        }
    }

    fn spec_on(&self, world: &World) -> Spec {
        Spec {
            terrain: world.has_costs(),
            ..self.spec
        }
    }

    /// Makes a tick, checks it, and gives what `advance` did.
    pub fn advance(&self, searcher: &mut Searcher, world: &World, crowd: &mut Crowd) -> bool {
        self.advance_on(searcher, &[world], crowd)
    }

    pub fn advance_on(
        &self,
        searcher: &mut Searcher,
        worlds: &[&World],
        crowd: &mut Crowd,
    ) -> bool {
        let before = motions(crowd);
        let boards = Vec::<&Board>::from_iter(worlds.iter().map(|world| &world.board));
        let is_settled = searcher.advance_on(&boards, crowd);
        let after = motions(crowd);
        assert!(before.keys().eq(after.keys()) && crowd.len() == after.len());
        let mut is_busy = false;
        for (unit, pos) in crowd.iter() {
            let (status, is_moving) = (crowd.status(unit).unwrap(), ticks_left(&after[&unit]) > 0);
            assert_eq!((crowd.unit_at(pos), after[&unit].to), (Some(unit), pos));
            let is_open = world_of(worlds, crowd, unit).is_some_and(|world| world.is_passable(pos));
            assert!(is_open || status == Status::NoPath);
            assert!(!is_moving || status != Status::Arrived);
            is_busy |= !crowd.is_held(unit) && (is_moving || status == Status::Walking);
        }
        assert_eq!(is_settled, !is_busy);
        // The moves that this tick was a part of.
        let mut active = after;
        active.retain(|unit, motion| *motion != before[unit] || ticks_left(motion) > 0);
        self.check_moves(worlds, crowd, &before, &active);
        if !self.may_swap {
            self.check_apart(worlds, crowd, &active);
        }
        is_settled
    }

    fn check_moves(&self, worlds: &[&World], crowd: &Crowd, before: &Motions, active: &Motions) {
        let leaving = BTreeMap::from_iter(active.values().map(|out| (out.from, ticks_left(out))));
        for (&unit, motion) in active {
            let (old, state) = (before[&unit], || format!("{motion:?}, {:?}", self.spec));
            if ticks_left(&old) > 0 {
                let same_move = (old.from, old.to, old.elapsed + 1, old.duration);
                assert_eq!(
                    (motion.from, motion.to, motion.elapsed, motion.duration),
                    same_move
                );
                continue;
            }
            assert!(
                (motion.from, motion.elapsed) == (old.to, 1) && !crowd.is_held(unit),
                "{}",
                state()
            );
            let world = world_of(worlds, crowd, unit).unwrap();
            let moves = self
                .spec_on(world)
                .moves(world, motion.from, false)
                .into_iter();
            let cost = moves
                .filter(|next| next.0 == motion.to)
                .map(|next| next.1)
                .min();
            let cost = cost.unwrap_or_else(|| panic!("{} on\n{world}", state()));
            let exact = cost.min(u64::MAX.into()) * Total::from(crowd.pace(unit).unwrap());
            let leader = leaving.get(&motion.to).map_or(1, |left| left + 1);
            let [least, most] = [exact / ONE, exact.div_ceil(ONE)]
                .map(|ticks| u32::try_from(ticks).unwrap_or(u32::MAX).max(leader));
            assert!((least..=most).contains(&motion.duration), "{}", state());
        }
    }

    /// Checks that no two pass through each other, or are drawn nearer than a third of a cell.
    fn check_apart(&self, worlds: &[&World], crowd: &Crowd, active: &Motions) {
        let moves = BTreeSet::from_iter(active.values().map(|motion| (motion.from, motion.to)));
        let is_square = SQUARE_MOVES.contains(&self.spec.moves);
        for (
            &unit,
            &Motion {
                from, to, duration, ..
            },
        ) in active
        {
            let wrapped =
                |pos| world_of(worlds, crowd, unit).map_or(pos, |world| world.wrapped(pos));
            let is_diagonal = is_square && around(from).skip(4).any(|next| wrapped(next) == to);
            let [a, b] = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
            let crosses = is_diagonal
                && worlds.iter().all(|world| world.wrap == worlds[0].wrap)
                && (moves.contains(&(a, b)) || moves.contains(&(b, a)));
            assert!(
                !crosses && !moves.contains(&(to, from)),
                "{from} to {to}, {:?}",
                self.spec
            );
            let near = around(from)
                .chain(around(to))
                .filter(|_| is_square && duration > 1);
            for other in near
                .filter_map(|pos| crowd.unit_at(pos))
                .filter(|&other| other != unit)
            {
                for part in [0.25, 0.5, 0.75, 1.0] {
                    let [here, there] =
                        [unit, other].map(|unit| drawn_at(crowd, active, unit, part));
                    let gap = here
                        .zip(there)
                        .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]));
                    assert!(
                        gap.is_none_or(|gap| gap >= 1.0 / 3.0),
                        "{here:?} and {there:?}"
                    );
                }
            }
        }
    }

    /// Checks that each unit's status and route are true. This takes some searches for each.
    pub fn check_reports(&self, worlds: &[&World], crowd: &Crowd) {
        for (unit, pos) in crowd.iter() {
            let (goals, route) = (crowd.goals(unit), Vec::from_iter(crowd.route(unit)));
            let Some(world) = world_of(worlds, crowd, unit) else {
                continue;
            };
            let spec = self.spec_on(world);
            let state = || format!("{unit:?} to {goals:?} in {crowd:?}, {spec:?} on\n{world}");
            let is_legal = |ends: &[Pos]| {
                spec.moves(world, ends[0], false)
                    .iter()
                    .any(|next| next.0 == ends[1])
            };
            assert!(
                route.first().is_none_or(|&first| first == pos),
                "{}",
                state()
            );
            assert!(route.windows(2).all(is_legal), "{route:?}: {}", state());
            match crowd.status(unit).unwrap() {
                Status::NoPath => {
                    let field = spec.field(world, &[pos], false);
                    assert!(
                        route.is_empty() && goals.iter().all(|goal| !field.contains_key(goal)),
                        "{}",
                        state()
                    );
                }
                // A limit, or the greatest cost, may keep a unit from a nearer cell.
                Status::Arrived
                    if !goals.contains(&pos) && spec.limit.is_none() && spec.min_cost < 9 =>
                {
                    assert!(self.is_in_gathering(worlds, crowd, unit), "{}", state());
                }
                _ => {}
            }
        }
    }

    /// Whether a chain of cells leads from a goal to a unit, none of which is left free for it. Each unit that
    /// is still on its way may have a claim on one.
    fn is_in_gathering(&self, worlds: &[&World], crowd: &Crowd, unit: Unit) -> bool {
        let (world, pos) = (
            world_of(worlds, crowd, unit).unwrap(),
            crowd.position(unit).unwrap(),
        );
        let spec = self.spec_on(world);
        let has_status = |unit, status| crowd.status(unit) == Some(status);
        let is_fixed = |other| crowd.is_held(other) || has_status(other, Status::NoPath);
        let mut walled = world.clone();
        for (_, pos) in crowd
            .iter()
            .filter(|&(other, pos)| other != unit && is_fixed(other) && world.contains(pos))
        {
            walled.board.set(pos, false);
        }
        let count_steps = |world: &World, pos| {
            Vec::from_iter(
                spec.moves(world, pos, false)
                    .into_iter()
                    .map(|next| (next.0, 1)),
            )
        };
        // A cell may be struck off if held units keep any of the gathering from it.
        let fellows = crowd.iter().filter(|&(other, _)| {
            crowd.goals(other) == crowd.goals(unit)
                && crowd.board(other) == crowd.board(unit)
                && !has_status(other, Status::NoPath)
        });
        let reaches = Vec::from_iter(fellows.map(|(_, start)| {
            let mut walled = walled.clone();
            walled.board.set(start, true);
            dijkstra([(start, 0)], Total::MAX, |pos| count_steps(&walled, pos))
        }));
        let is_free = |pos| {
            Total::from(
                crowd.unit_at(pos).is_none()
                    && reaches.iter().all(|reach| reach.contains_key(&pos)),
            )
        };
        let goals = crowd
            .goals(unit)
            .iter()
            .filter(|&&goal| world.is_passable(goal));
        // A cell is of no use once the chain has taken a move that cannot be taken back.
        let starts = goals.map(|&goal| ((goal, true), is_free(goal)));
        let chains = dijkstra(starts, Total::MAX, |(pos, is_of_use)| {
            Vec::from_iter(count_steps(world, pos).into_iter().map(|(next, _)| {
                let is_of_use = is_of_use && count_steps(world, next).contains(&(pos, 1));
                ((next, is_of_use), is_free(next) * Total::from(is_of_use))
            }))
        });
        let on_way = crowd.iter().filter(|&(other, _)| {
            has_status(other, Status::Walking) || has_status(other, Status::Stuck)
        });
        let claims = on_way.count() as Total;
        chains
            .iter()
            .any(|(end, chain)| end.0 == pos && chain.0 <= claims)
    }

    /// Runs until `advance` gives `true`, and gives the tick in which each unit last moved.
    pub fn arrivals(&self, worlds: &[&World], crowd: &mut Crowd) -> Vec<usize> {
        let mut searcher = Searcher::new();
        let mut last_moves = vec![0; crowd.len()];
        for tick in 1..200_000 {
            let before = motions(crowd);
            let is_settled = self.advance_on(&mut searcher, worlds, crowd);
            for ((unit, old), last_move) in before.into_iter().zip(&mut last_moves) {
                if crowd.motion(unit) != Some(old) {
                    *last_move = tick;
                }
            }
            if is_settled {
                return last_moves;
            }
        }
        panic!(
            "the run never ends: {crowd:?}, {:?} on\n{}",
            self.spec, worlds[0]
        );
    }

    /// The same for one board, but gives only the tick of the last move of all.
    pub fn run(&self, world: &World, crowd: &mut Crowd) -> usize {
        self.arrivals(&[world], crowd)
            .into_iter()
            .fold(0, usize::max)
    }
}

/// Where a unit is drawn when a `part` of the last tick had passed, unless it jumps over a link or a seam.
fn drawn_at(crowd: &Crowd, active: &Motions, unit: Unit, part: f64) -> Option<[f64; 2]> {
    let Motion {
        from,
        to,
        elapsed,
        duration,
        ..
    } = crowd.motion(unit)?;
    let is_active = active.contains_key(&unit);
    let done = if is_active {
        (f64::from(elapsed) - 1.0 + part) / f64::from(duration)
    } else {
        1.0
    };
    let blend = |from: usize, to: usize| from as f64 + (to as f64 - from as f64) * done;
    (!is_active || around(from).any(|next| next == to))
        .then(|| [blend(from.x, to.x), blend(from.y, to.y)])
}

/// A crowd with a unit for each start and its goal.
pub fn crowd_of(rules: gridwalk::Rules, trips: &[(Pos, Pos)]) -> Crowd {
    let mut crowd = Crowd::new(rules);
    for &(start, goal) in trips {
        let unit = crowd.add(start).unwrap();
        crowd.send(unit, goal);
    }
    crowd
}

pub fn all_units(crowd: &Crowd) -> Vec<Unit> {
    crowd.iter().map(|(unit, _)| unit).collect()
}

pub fn have_all(crowd: &Crowd, status: Status) -> bool {
    crowd
        .iter()
        .all(|(unit, _)| crowd.status(unit) == Some(status))
}

/// The mean tick of arrival with paces of 4, 8 and 12 at random, and then with 12 for all.
pub fn mixed_and_slow_arrivals(
    board: &Board,
    rules: gridwalk::Rules,
    trips: &[(Pos, Pos)],
    rng: &mut Rng,
) -> [f64; 2] {
    [&[4, 8, 12][..], &[12]].map(|paces| {
        mean_arrival(
            board,
            with_paces(crowd_of(rules, trips), |_| rng.pick(paces)),
        )
    })
}

/// Runs a crowd until all have arrived, and gives the mean of the ticks in which each did so for good.
fn mean_arrival(board: &Board, mut crowd: Crowd) -> f64 {
    let (mut searcher, units) = (Searcher::new(), all_units(&crowd));
    let mut last_moves = vec![0; units.len()];
    for tick in 1.. {
        let is_settled = searcher.advance(board, &mut crowd);
        for (&unit, last_move) in units.iter().zip(&mut last_moves) {
            if crowd.status(unit) != Some(Status::Arrived) {
                *last_move = tick + 1;
            }
        }
        if is_settled {
            break;
        }
    }
    assert!(have_all(&crowd, Status::Arrived));
    last_moves.iter().sum::<usize>() as f64 / units.len() as f64
}

pub fn with_paces(mut crowd: Crowd, mut pace_of: impl FnMut(usize) -> u32) -> Crowd {
    for (number, unit) in all_units(&crowd).into_iter().enumerate() {
        crowd.set_pace(unit, pace_of(number));
    }
    crowd
}

pub fn places(crowd: &Crowd) -> Vec<Pos> {
    crowd.iter().map(|(_, pos)| pos).collect()
}

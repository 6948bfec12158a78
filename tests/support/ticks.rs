//! Holds each tick of a crowd against the rules, and runs crowds to their ends.

use std::collections::{BTreeMap, BTreeSet};

use gridwalk::{Crowd, Pos, Searcher, Status, Unit};

use super::reference::{SQUARE_MOVES, Spec, around};
use super::world::World;

pub type Places = BTreeMap<Unit, Pos>;

/// What a tick must obey, besides the board.
pub struct TickRules {
    pub spec: Spec,
    pub may_swap: bool,
    pub held: BTreeSet<Unit>,
}

impl TickRules {
    pub fn new(spec: Spec) -> TickRules {
        TickRules {
            spec,
            may_swap: false,
            held: BTreeSet::new(),
        }
    }

    /// Makes a tick, checks it, and gives what `advance` did.
    pub fn advance(&self, searcher: &mut Searcher, world: &World, crowd: &mut Crowd) -> bool {
        let before = Places::from_iter(crowd.iter());
        let is_settled = searcher.advance(world, crowd);
        self.check(world, &before, &Places::from_iter(crowd.iter()));
        let is_walking = |(unit, _): (Unit, Pos)| {
            !self.held.contains(&unit) && crowd.status(unit) == Some(Status::Walking)
        };
        assert_eq!(is_settled, !crowd.iter().any(is_walking));
        for (unit, pos) in crowd.iter() {
            assert_eq!(
                (crowd.unit_at(pos), crowd.position(unit)),
                (Some(unit), Some(pos))
            );
            assert!(world.is_passable(pos) || crowd.status(unit) == Some(Status::NoPath));
        }
        is_settled
    }

    pub fn check(&self, world: &World, before: &Places, after: &Places) {
        let spec = self.spec;
        assert!(before.keys().eq(after.keys()));
        assert_eq!(
            BTreeSet::from_iter(after.values()).len(),
            after.len(),
            "two on one cell"
        );
        let moved = before
            .iter()
            .zip(after.values())
            .filter(|((_, from), to)| from != to);
        let moves = BTreeSet::from_iter(moved.clone().map(|((_, &from), &to)| (from, to)));
        for ((unit, &from), &to) in moved {
            let is_legal = spec
                .moves(world, from, false)
                .iter()
                .any(|next| next.0 == to);
            assert!(
                is_legal && !self.held.contains(unit),
                "{from} to {to}, {spec:?} on\n{world}"
            );
            let is_diagonal = SQUARE_MOVES.contains(&spec.moves)
                && around(from).skip(4).any(|next| world.wrapped(next) == to);
            let crosses =
                is_diagonal && moves.contains(&(Pos::new(from.x, to.y), Pos::new(to.x, from.y)));
            let crosses_back =
                is_diagonal && moves.contains(&(Pos::new(to.x, from.y), Pos::new(from.x, to.y)));
            let passes_through = crosses || crosses_back || moves.contains(&(to, from));
            assert!(
                self.may_swap || !passes_through,
                "{from} to {to}, {spec:?} on\n{world}"
            );
        }
    }

    /// Runs until `advance` gives `true`, and gives the sum of the ticks in which each unit last moved.
    pub fn run(&self, world: &World, crowd: &mut Crowd) -> usize {
        let mut searcher = Searcher::new();
        let mut last_moves = BTreeMap::new();
        for tick in 1..50_000 {
            let before = Vec::from_iter(crowd.iter());
            let is_settled = self.advance(&mut searcher, world, crowd);
            let moved = crowd
                .iter()
                .zip(before)
                .filter(|(now, before)| now != before);
            last_moves.extend(moved.map(|((unit, _), _)| (unit, tick)));
            if is_settled {
                return last_moves.values().sum();
            }
        }
        panic!("the run never ends: {crowd:?}, {:?} on\n{world}", self.spec);
    }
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

pub fn have_all(crowd: &Crowd, status: Status) -> bool {
    crowd
        .iter()
        .all(|(unit, _)| crowd.status(unit) == Some(status))
}

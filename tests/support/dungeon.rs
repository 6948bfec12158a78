//! Random keys and doors, against a plain search over cell and key set.

use gridwalk::{Locks, Path, Pos, Searcher};

use super::checks::leg_ends;
use super::reference::{Spec, Total, around, dijkstra, with_rules};
use super::rng::Rng;
use super::trials::{any_pos, some_positions};
use super::world::World;

struct Dungeon {
    keys: Vec<(Pos, u32)>,
    doors: Vec<(Pos, u32)>,
}

fn kinds_at(items: &[(Pos, u32)], pos: Pos) -> u32 {
    items
        .iter()
        .filter(|item| item.0 == pos)
        .fold(0, |kinds, item| kinds | 1 << item.1)
}

impl Dungeon {
    fn random(board: &World, rng: &mut Rng) -> Dungeon {
        let [keys, doors] = [6, 10].map(|most| {
            some_positions(board, most, rng)
                .into_iter()
                .map(|pos| (pos, rng.below(4) as u32))
                .collect()
        });
        Dungeon { keys, doors }
    }

    fn locks(&self) -> Locks {
        let mut locks = Locks::new();
        self.keys
            .iter()
            .for_each(|&(pos, kind)| locks.add_key(pos, !kind));
        self.doors
            .iter()
            .for_each(|&(pos, kind)| locks.add_door(pos, !kind));
        locks
    }

    /// The moves out of a cell, where a locked door is a wall.
    fn moves(
        &self,
        board: &World,
        spec: Spec,
        pos: Pos,
        held: u32,
    ) -> impl Iterator<Item = (Pos, Total)> {
        let is_locked = move |cell| kinds_at(&self.doors, cell) & !held != 0;
        let steps = around(pos).filter_map(move |next| {
            Some((
                board.wrapped(next),
                spec.step_past(board, pos, next, is_locked)?,
            ))
        });
        let linked = board.links.keys().filter(move |link| link.0 == pos);
        let links = linked.filter_map(move |&(_, to)| Some((to, spec.link(board, pos, to)?)));
        steps
            .chain(links)
            .filter(move |&(next, _)| !is_locked(next))
    }

    fn best(
        &self,
        board: &World,
        spec: Spec,
        from: Pos,
        is_done: impl Fn(Pos, u32) -> bool,
    ) -> Option<Total> {
        let moves = |(pos, held): (Pos, u32)| {
            let open = self.moves(board, spec, pos, held);
            Vec::from_iter(
                open.map(|(next, cost)| ((next, held | kinds_at(&self.keys, next)), cost)),
            )
        };
        let start = board
            .is_passable(from)
            .then(|| ((from, kinds_at(&self.keys, from)), 0));
        let states = dijkstra(start, spec.budget(), moves);
        states
            .iter()
            .filter(|(state, _)| is_done(state.0, state.1))
            .map(|(_, best)| best.0)
            .min()
    }

    /// Checks that `walk` has the key for every door. Gives where it takes new kinds, and all that it holds.
    fn replay(&self, board: &World, spec: Spec, walk: &Path) -> (Vec<Pos>, u32) {
        let (mut taken, mut held) = (Vec::new(), 0);
        for (steps, &pos) in walk.positions().iter().enumerate() {
            assert!(
                steps == 0
                    || self
                        .moves(board, spec, walk.positions()[steps - 1], held)
                        .any(|next| next.0 == pos),
                "{walk:?} passes a locked door"
            );
            taken.extend((kinds_at(&self.keys, pos) & !held != 0).then_some(pos));
            held |= kinds_at(&self.keys, pos);
        }
        (taken, held)
    }
}

pub fn unlock(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let (dungeon, from, exits) = (
        Dungeon::random(board, rng),
        any_pos(board, rng),
        some_positions(board, 3, rng),
    );
    let best = dungeon.best(board, spec, from, |pos, _| exits.contains(&pos));
    let walk = with_rules!(spec, |rules| searcher.unlock(
        board,
        rules,
        &dungeon.locks(),
        from,
        &exits
    ));
    assert_eq!(
        walk.is_ok(),
        best.is_some(),
        "{walk:?}, {spec:?} on\n{board}"
    );
    if let (Ok(walk), Some(total)) = (walk, best) {
        spec.replay(board, walk, total);
        let (mut ends, _) = dungeon.replay(board, spec, walk);
        ends.push(walk.end());
        ends.dedup();
        assert!(walk.start() == from && exits.contains(&walk.end()) && leg_ends(walk) == ends);
    }
}

pub fn collect_keys(searcher: &mut Searcher, board: &World, spec: Spec, rng: &mut Rng) {
    let (dungeon, from) = (Dungeon::random(board, rng), any_pos(board, rng));
    let all = dungeon.keys.iter().fold(0, |all, key| all | 1 << key.1);
    let best = dungeon.best(board, spec, from, |_, held| held == all);
    let walk = with_rules!(spec, |rules| searcher.collect_keys(
        board,
        rules,
        &dungeon.locks(),
        from
    ));
    assert_eq!(
        walk.is_ok(),
        best.is_some(),
        "{walk:?}, {spec:?} on\n{board}"
    );
    if let (Ok(walk), Some(total)) = (walk, best) {
        spec.replay(board, walk, total);
        assert_eq!(
            (walk.start(), dungeon.replay(board, spec, walk)),
            (from, (leg_ends(walk), all))
        );
    }
}

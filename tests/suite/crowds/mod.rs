//! Crowds: every tick is safe, every report is true, and units arrive soon.

mod gathering;
mod held;
mod making_way;
mod orders;
mod random;
mod time;
mod work;

use std::collections::{BTreeSet, HashSet};

use gridwalk::{Board, Crowd, Moves, Picture, Pos, Rules, Searcher, Status, Unit};

use crate::flow::{TOLLS, edit, patches, rules_of, units};
use crate::support::reference::{ALL_MOVES, Spec};
use crate::support::ticks::{TickRules, all_units, crowd_of, have_all, places};
use crate::support::trials::{any_pos, cases, trials};
use crate::support::world::{Kinds, World};
use crate::support::{maps, rng::Rng};
use crate::{at, map};

const FOUR: Rules = Rules::new(Moves::Four);
const OCTILE: Rules = Rules::new(Moves::Eight).octile();

fn four_way() -> TickRules {
    TickRules::new(Spec::plain(Moves::Four))
}

fn octile() -> TickRules {
    TickRules::new(Spec {
        octile: true,
        ..Spec::plain(Moves::Eight)
    })
}

fn world(rows: &str) -> World {
    map(rows).board().clone().into()
}

fn open(width: usize, height: usize) -> World {
    Board::from_fn(width, height, |_| true).into()
}

fn with_plain_function(spec: Spec) -> Spec {
    Spec {
        costs: spec.costs.and(TOLLS),
        ..spec
    }
}

/// Adds a unit that is held.
fn guard(crowd: &mut Crowd, pos: Pos) -> Unit {
    let unit = crowd.add(pos).unwrap();
    crowd.hold(unit, true);
    unit
}

fn has_arrived(crowd: &Crowd, unit: Unit) -> bool {
    crowd.status(unit) == Some(Status::Arrived)
}

fn hold_arrivals(crowd: &mut Crowd) {
    for unit in all_units(crowd) {
        crowd.hold(unit, has_arrived(crowd, unit));
    }
}

/// Makes ticks until all have arrived, at most so many, and calls `between` before each.
fn arrives_within(
    ticks: usize,
    board: &mut Board,
    crowd: &mut Crowd,
    mut between: impl FnMut(usize, &mut Board, &mut Crowd, &mut Searcher),
) -> bool {
    let mut searcher = Searcher::new();
    (0..ticks).any(|tick| {
        between(tick, board, crowd, &mut searcher);
        searcher.advance(board, crowd);
        have_all(crowd, Status::Arrived)
    })
}

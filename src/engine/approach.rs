//! Getting as near as possible to a cell that cannot be reached.

use crate::answer::Flow;
use crate::engine::choice::may_enter;
use crate::engine::{Engines, Verdict};
use crate::grid::{Board, Pos};
use crate::rules::Rules;

/// How far around the target to look for cells that would end the search early.
const MAX_RADIUS: usize = 32;

impl Engines {
    /// The cell nearest to `target` that the open cell `from` reaches, and of
    /// equals the cheapest. The field is left holding the way to it.
    pub(crate) fn closest<F>(
        &mut self,
        board: &Board,
        rules: &Rules<F>,
        from: Pos,
        target: Pos,
    ) -> Pos
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        let gap = |pos| rules.metric().between_any(pos, target);
        let centre = Pos::new(
            target.x.min(board.width() - 1),
            target.y.min(board.height() - 1),
        );
        let is_sealed =
            board.is_passable(centre) && self.is_sealed(board, rules.moves, from, centre);
        let may_reach = |pos| {
            let in_pocket = || is_sealed && self.detours.has_seen(board, pos);
            pos == from || board.is_passable(pos) && !in_pocket() && may_enter(board, rules, pos)
        };

        // No reachable cell is nearer than `least`, so the first to match it ends the search.
        let (mut least, mut radius) = (gap(from), 0);
        while let Some(ring_least) = ring(board, centre, radius)
            .map(gap)
            .min()
            .filter(|&gap| gap <= least)
        {
            if radius > MAX_RADIUS {
                least = ring_least;
                break;
            }
            least = ring(board, centre, radius)
                .filter(|&pos| may_reach(pos))
                .map(gap)
                .fold(least, u128::min);
            radius += 1;
        }
        let looked_at = (0..radius).flat_map(|radius| ring(board, centre, radius));
        self.marks.replace(
            board,
            looked_at.chain([from]).filter(|&pos| gap(pos) == least),
        );
        self.spread(
            board,
            rules,
            Flow::FromSources,
            &[from],
            Some(&mut |_, _| Verdict::Stop),
        );

        let nearest = self
            .field
            .iter()
            .min_by_key(|&(pos, cost)| (gap(pos), cost));
        nearest.map_or(from, |(pos, _)| pos)
    }
}

/// The cells of the map on the square that lies `radius` cells around `centre`.
fn ring(board: &Board, centre: Pos, radius: usize) -> impl Iterator<Item = Pos> {
    let (left, top, side) = (
        centre.x.wrapping_sub(radius),
        centre.y.wrapping_sub(radius),
        2 * radius,
    );
    let square = (0..=side).flat_map(move |dy| {
        let step = if dy == 0 || dy == side { 1 } else { side };
        (0..=side)
            .step_by(step)
            .map(move |dx| Pos::new(left.wrapping_add(dx), top.wrapping_add(dy)))
    });
    square.filter(|&pos| board.contains(pos))
}

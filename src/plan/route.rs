//! A walk through stops in a given order.

use crate::answer::{Cause, Path, Unreachable, check_start};
use crate::engine::{Engines, Walker};
use crate::geometry::Pos;

/// Makes `path` a cheapest walk from `from` through `stops`, with a leg for each.
pub fn route(
    engines: &mut Engines,
    walker: &Walker<'_>,
    from: Pos,
    stops: &[Pos],
    path: &mut Path,
) -> Result<(), Unreachable> {
    check_start(walker.board, from, stops)?;
    path.begin(from);
    for (leg, &to) in stops.iter().enumerate() {
        let from = path.end();
        let failed = |cause: Cause| cause.on_leg(leg, from, to);
        engines
            .path(&walker.after(path.cost()), from, to, Some(path))
            .map_err(failed)?;
        if path.cost() > walker.max_cost() {
            return Err(failed(Cause::OverLimit));
        }
        path.end_leg();
    }
    Ok(())
}

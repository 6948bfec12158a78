//! A walk through stops in a given order.

use crate::answer::{Cause, Path, Unreachable};
use crate::engine::{Engines, Walker};
use crate::geometry::Pos;

/// Extends `path`, which is an open cell alone, by a cheapest walk through `stops`, with a leg for each.
pub fn route(
    engines: &mut Engines,
    walker: &Walker<'_>,
    stops: &[Pos],
    path: &mut Path,
) -> Result<(), Unreachable> {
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

//! Breadth-first search a cell at a time, for rules whose moves all cost the same.
//!
//! It serves where words and rays do not pay: on cluttered maps, and when cells must be
//! reported one by one. The list of reached cells is its queue.

use super::{Toucher, plant, report};
use crate::answer::{CostTable, Encoding};
use crate::engine::question::Outcome;
use crate::engine::{GaveUp, Seed, Targets, Tuning, Walker};

/// Labels every cell within the limit. The seeds all cost 0. It gives up if a cost
/// might be too great for a narrow label.
pub fn spread(
    table: &mut CostTable,
    walker: &Walker<'_>,
    tuning: &Tuning,
    seeds: &[Seed],
    mut targets: Option<&mut Targets<'_>>,
) -> Result<Outcome, GaveUp> {
    if !walker.fits_narrow_labels(tuning) {
        return Err(GaveUp);
    }
    let (index, toucher) = (
        walker.board.cell_index(),
        Toucher::new(table, walker, Encoding::Steps),
    );
    let (step, limit) = (walker.cheapest, walker.budget().floor());
    for &seed in seeds {
        plant(table, seed);
    }
    let (mut first, mut cost) = (0, 0);
    while first < table.count {
        let (earlier, fresh) = table.reached.split_at_mut(table.count);
        if let Some(targets) = &mut targets {
            match report(
                targets,
                index,
                &mut table.narrow,
                &mut earlier[first..],
                cost,
            ) {
                Some(dead_ends) => first += dead_ends,
                None => return Ok(Outcome::default()),
            }
        }
        if limit - cost < step {
            break;
        }
        cost += step;
        let count = toucher.touch(&mut table.touched, &earlier[first..], fresh);
        fresh[..count]
            .iter()
            .for_each(|&cell| table.narrow[cell as usize] = cost + 1);
        table.count += count;
        first = earlier.len();
    }
    Ok(Outcome {
        field_is_whole: true,
        ..Outcome::default()
    })
}

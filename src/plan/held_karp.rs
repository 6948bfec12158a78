//! The best order of stops, by Held and Karp's method: for each set of stops and
//! each last one among them, the cheapest walk that has visited just those.

use crate::bits::ones;
use crate::engine::UNREACHED;
use crate::scratch::fitted;

/// The most stops that a tour can take.
pub const MAX_STOPS: usize = 20;
/// The stops, then the end if there is one.
pub const PLACES: usize = MAX_STOPS + 1;

/// The costs from the start, and from each stop, to each place.
pub struct Distances {
    pub from_start: [u64; PLACES],
    pub between: [[u64; PLACES]; PLACES],
}

impl Distances {
    /// The indices of the first `count` stops, in their cheapest order. If no order
    /// works, in some order.
    pub fn best_order(&self, count: usize, best: &mut Vec<u64>) -> [usize; PLACES] {
        let all = (1_u32 << count) - 1;
        let best = fitted(best, count << count);
        let slot = |set: u32, last: usize| set as usize * count + last;
        for first in 0..count {
            best[slot(1 << first, first)] = self.from_start[first];
        }
        for set in 1..all {
            let mut onward = [UNREACHED; PLACES];
            for last in ones(set) {
                let (so_far, row) = (best[slot(set, last)], &self.between[last]);
                for next in ones(all ^ set) {
                    onward[next] = onward[next].min(so_far.saturating_add(row[next]));
                }
            }
            for next in ones(all ^ set) {
                best[slot(set | 1 << next, next)] = onward[next];
            }
        }

        let (mut order, mut set, mut next) = ([0; PLACES], all, count);
        while let Some(last) = ones(set)
            .min_by_key(|&last| best[slot(set, last)].saturating_add(self.between[last][next]))
        {
            (set, next) = (set ^ 1 << last, last);
            order[set.count_ones() as usize] = last;
        }
        order
    }
}

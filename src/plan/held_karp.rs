//! The best order of stops, by Held and Karp's method: for each set of stops and
//! each last one among them, the cheapest walk that has visited just those.

use crate::bits::ones;
use crate::labels::UNREACHED;
use crate::scratch::with_len;

/// The most stops that a tour can take.
pub const MAX_STOPS: usize = 20;
/// The stops, then the end if there is one.
pub const MAX_PLACES: usize = MAX_STOPS + 1;

/// The costs from the start, and from each stop, to each place.
pub struct Distances {
    pub from_start: [u64; MAX_PLACES],
    pub between: [[u64; MAX_PLACES]; MAX_PLACES],
}

impl Distances {
    /// The indices of the first `count` stops, in their cheapest order. If no order
    /// works, in some order.
    pub fn best_order(&self, count: usize, best: &mut Vec<u64>) -> [usize; MAX_PLACES] {
        let all = (1_u32 << count) - 1;
        let best = with_len(best, count << count);
        let slot = |set: u32, last: usize| set as usize * count + last;
        for first in 0..count {
            best[slot(1 << first, first)] = self.from_start[first];
        }
        for set in 1..all {
            let mut onward = [UNREACHED; MAX_PLACES];
            for last in ones(set) {
                let so_far = best[slot(set, last)];
                let row = &self.between[last];
                for next in ones(all ^ set) {
                    onward[next] = onward[next].min(so_far.saturating_add(row[next]));
                }
            }
            for next in ones(all ^ set) {
                best[slot(set | 1 << next, next)] = onward[next];
            }
        }

        let mut order = [0; MAX_PLACES];
        let mut set = all;
        let mut next = count;
        while let Some(last) = ones(set)
            .min_by_key(|&last| best[slot(set, last)].saturating_add(self.between[last][next]))
        {
            set ^= 1 << last;
            next = last;
            order[set.count_ones() as usize] = last;
        }
        order
    }
}

//! How wide the buckets of Dijkstra's queue are.
//!
//! They start about as wide as one move. That is too narrow where costs are widely spread,
//! since most buckets are then empty. It is too wide where cells keep improving each other within
//! one, as they do by free moves, or in A* on dear ground that differs by little. Neither can be
//! known of a closure beforehand. So, as in Brown's calendar queue, the search now and then
//! looks at how it is doing, and changes the width to suit.

/// A review comes after this many expansions, plus half as many as there were cells at the last
/// one. So sorting the queue anew takes a small share of the time.
const LEAST_BETWEEN_REVIEWS: usize = 128;
/// Buckets are widened to hold about this many cells.
const CELLS_PER_BUCKET: u64 = 32;

#[derive(Clone, Copy, Default)]
pub struct BucketWidth {
    /// The width is 2 to this power.
    bits: u32,
    expanded_since_review: usize,
    cells_at_review: usize,
    key_at_review: Option<u64>,
}

impl BucketWidth {
    pub fn new(about: u64) -> BucketWidth {
        BucketWidth {
            bits: about.ilog2(),
            expanded_since_review: 0,
            cells_at_review: 0,
            key_at_review: None,
        }
    }

    pub fn bucket(&self, key: u64) -> u64 {
        key >> self.bits
    }

    pub fn lowest_key(&self, bucket: u64) -> u64 {
        bucket << self.bits
    }

    pub fn count_expanded(&mut self, cells: usize) {
        self.expanded_since_review += cells;
    }

    /// Takes note that the search has got to this `key`, and has reached so many `cells`. Says
    /// whether the width has changed.
    pub fn review(&mut self, key: u64, cells: usize) -> bool {
        let earlier_key = *self.key_at_review.get_or_insert(key);
        let expanded = self.expanded_since_review;
        if expanded < LEAST_BETWEEN_REVIEWS + self.cells_at_review / 2 {
            return false;
        }
        let old_bits = self.bits;
        let repeats_too_often = 2 * expanded > 3 * (cells - self.cells_at_review);
        let ample_width =
            (key.saturating_sub(earlier_key) / expanded as u64).saturating_mul(CELLS_PER_BUCKET);
        *self = BucketWidth {
            bits: if repeats_too_often {
                old_bits.saturating_sub(3)
            } else {
                old_bits.max(ample_width.max(1).ilog2())
            },
            expanded_since_review: 0,
            cells_at_review: cells,
            key_at_review: Some(key),
        };
        self.bits != old_bits
    }
}

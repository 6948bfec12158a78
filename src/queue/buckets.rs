//! A priority queue for searches whose costs never fall: Dial's buckets, backed by a radix heap.
//!
//! A ring has a slot for each of the next few buckets, so most pushes take constant time. An item
//! beyond the ring waits in one of 64 levels, chosen by the highest bit in which its bucket
//! differs from the current one. With a ring of 4 slots, and 9 (`01001`) as the current bucket:
//!
//! ```text
//! ring       [ 12 | 9 | 10 | 11 ]
//! level 2    13 to 15    011xx
//! level 4    16 to 31    1xxxx
//! ```
//!
//! A lower level holds lower buckets, so the lowest item is in the ring or in the first level
//! that has any. When the current bucket moves on, only one level goes out of date: that of the
//! highest bit that changed. Its items are pushed again, and each lands in the ring or in a lower
//! level. So an item moves at most once for each bit of its bucket, and usually far less often.

use std::collections::TryReserveError;

use crate::bits::ones;
use crate::scratch;

/// A short ring stays in the cache, and is quick to look through.
const USUAL_RING: usize = 16;
const OUT_OF_MEMORY: &str = "out of memory for the search's queue";

#[derive(Clone)]
pub struct Buckets<T> {
    /// No item is in a lower bucket than this.
    current: u64,
    /// Bucket `n` is at slot `n & mask`. Slots past the mask are empty, and keep their memory.
    slots: Vec<Vec<T>>,
    mask: usize,
    levels: Vec<Level<T>>,
    /// A bit for each level that holds items.
    filled_levels: u64,
}

#[derive(Clone)]
struct Level<T> {
    /// Each item with its bucket.
    items: Vec<(u64, T)>,
    /// The lowest of those buckets, if there are any.
    lowest: u64,
}

impl<T> Default for Buckets<T> {
    fn default() -> Buckets<T> {
        Buckets {
            current: 0,
            slots: Vec::new(),
            mask: 0,
            levels: Vec::new(),
            filled_levels: 0,
        }
    }
}

impl<T: Copy> Buckets<T> {
    /// Empties the queue, for items from bucket `first` on. This comes before any other use.
    pub fn reset(&mut self, first: u64) {
        self.reset_with_ring(first, USUAL_RING);
    }

    /// The same for a search that is known to need a ring of so many slots, a power of two.
    pub fn reset_with_ring(&mut self, first: u64, slots: usize) {
        self.slots
            .iter_mut()
            .take(self.mask + 1)
            .for_each(Vec::clear);
        ones(self.filled_levels).for_each(|level| self.levels[level].items.clear());
        self.filled_levels = 0;
        self.slots
            .resize_with(slots.max(self.slots.len()), Vec::new);
        self.mask = slots - 1;
        self.current = first;
    }

    /// The bucket that [`Buckets::lowest`] gave last.
    #[inline]
    pub fn current(&self) -> u64 {
        self.current
    }

    /// Adds an item to the current bucket or a higher one.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, item: T) {
        self.try_push(bucket, item).expect(OUT_OF_MEMORY);
    }

    /// The same, for a search that may run out of memory. After an error, reset the queue.
    #[inline(always)]
    pub fn try_push(&mut self, bucket: u64, item: T) -> Result<(), TryReserveError> {
        debug_assert!(bucket >= self.current, "a cost fell");
        if bucket - self.current > self.mask as u64 {
            return self.push_beyond_ring(bucket, item);
        }
        scratch::try_push(&mut self.slots[bucket as usize & self.mask], item)
    }

    /// Pushes many items, each with its bucket, in a loop that keeps the ring in registers. They
    /// come by reference, since the compiler would rebuild a value on the stack, which is slow.
    #[inline(always)]
    pub fn push_all<'a>(&mut self, mut items: impl Iterator<Item = (u64, &'a T)>)
    where
        T: 'a,
    {
        loop {
            let mask = self.mask;
            let current = self.current;
            let slots = &mut self.slots[..mask + 1];
            let (bucket, item) = loop {
                let Some((bucket, item)) = items.next() else {
                    return;
                };
                if bucket.wrapping_sub(current) > mask as u64 {
                    break (bucket, item);
                }
                slots[bucket as usize & mask].push(*item);
            };
            self.push_beyond_ring(bucket, *item).expect(OUT_OF_MEMORY);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.filled_levels == 0 && self.slots.iter().all(Vec::is_empty)
    }

    /// Moves every item to the end of `list`.
    pub fn drain_into(&mut self, list: &mut Vec<T>) {
        self.slots
            .iter_mut()
            .take(self.mask + 1)
            .for_each(|slot| list.append(slot));
        for level in ones(std::mem::take(&mut self.filled_levels)) {
            list.extend(self.levels[level].items.drain(..).map(|(_, item)| item));
        }
    }

    /// The items of the current bucket. A push to that bucket goes to the end.
    #[inline]
    pub fn items(&mut self) -> &mut Vec<T> {
        &mut self.slots[self.current as usize & self.mask]
    }

    /// Makes the lowest bucket that has items the current one, and gives its number.
    #[inline]
    pub fn lowest(&mut self) -> Option<u64> {
        self.try_lowest().expect(OUT_OF_MEMORY)
    }

    /// The same, for a search that may run out of memory. After an error, reset the queue.
    #[inline]
    pub fn try_lowest(&mut self) -> Result<Option<u64>, TryReserveError> {
        if self.items().is_empty() {
            let Some(next) = self.peek() else {
                return Ok(None);
            };
            let level = (self.current ^ next).ilog2() as usize;
            self.current = next;
            if self.filled_levels >> level & 1 == 1 {
                self.redistribute(level)?;
            }
        }
        Ok(Some(self.current))
    }

    /// The number of the lowest bucket that has items. The current bucket stays as it is.
    #[inline]
    pub fn peek(&self) -> Option<u64> {
        let slot = self.current as usize & self.mask;
        let is_filled = |ahead: &usize| !self.slots[(slot + ahead) & self.mask].is_empty();
        let in_ring = (0..self.mask + 1)
            .find(is_filled)
            .map(|ahead| self.current + ahead as u64);
        let Some(level) = ones(self.filled_levels).next() else {
            return in_ring;
        };
        Some(self.levels[level].lowest.min(in_ring.unwrap_or(u64::MAX)))
    }

    #[inline(never)]
    fn push_beyond_ring(&mut self, bucket: u64, item: T) -> Result<(), TryReserveError> {
        let bit = (bucket ^ self.current).ilog2() as usize;
        while self.levels.len() <= bit {
            let items = Vec::new();
            scratch::try_push(&mut self.levels, Level { items, lowest: 0 })?;
        }
        let level = &mut self.levels[bit];
        if level.items.is_empty() || bucket < level.lowest {
            level.lowest = bucket;
        }
        self.filled_levels |= 1 << bit;
        scratch::try_push(&mut level.items, (bucket, item))
    }

    /// Pushes a level's items again. None comes back to it, and it keeps its memory.
    #[inline(never)]
    fn redistribute(&mut self, level: usize) -> Result<(), TryReserveError> {
        let mut items = std::mem::take(&mut self.levels[level].items);
        self.filled_levels &= !(1 << level);
        for (bucket, item) in items.drain(..) {
            self.try_push(bucket, item)?;
        }
        self.levels[level].items = items;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::*;

    #[test]
    fn items_come_out_in_order_whatever_their_spread() {
        let mut queue = Buckets::default();
        let mut state = 1_u64;
        for spread_bits in [1, 4, 5, 7, 12, 13, 3, 50] {
            let mut plain = BinaryHeap::new();
            let mut last = 1000;
            queue.reset(last);
            for _ in 0..5000 {
                state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                if (state >> 20) % 9 < 5 {
                    let bucket = last + (state >> (64 - spread_bits));
                    queue.push(bucket, bucket);
                    plain.push(Reverse(bucket));
                } else {
                    let expected = plain.pop().map(|bucket| bucket.0);
                    assert_eq!(queue.peek(), expected);
                    assert_eq!(queue.lowest(), expected);
                    assert_eq!(queue.items().pop(), expected);
                    last = expected.unwrap_or(last);
                }
            }
        }
    }
}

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
//!
//! The ring starts small, where it stays in the cache, and grows only if many items just miss it.

use std::collections::TryReserveError;

use crate::bits::ones;
use crate::scratch;

const FIRST_RING: usize = 16;
const LARGEST_RING: usize = 4096;
/// Scanning a ring of up to this many slots is quicker than marking one at every push.
const SHORT_RING: usize = 64;
/// A level with fewer items than this is no reason to grow the ring.
const FEW_ITEMS: usize = 16;
const OUT_OF_MEMORY: &str = "out of memory for the search's queue";

pub struct Buckets<T> {
    /// No item is in a lower bucket than this.
    current: u64,
    /// Bucket `n` is at slot `n & mask`. Slots past the mask are empty, and keep their memory.
    slots: Vec<Vec<T>>,
    mask: usize,
    /// A bit for each slot that may hold items. A short ring does without, and is scanned.
    filled_slots: Vec<u64>,
    levels: Vec<Level<T>>,
    /// A bit for each level that holds items.
    filled_levels: u64,
}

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
            filled_slots: Vec::new(),
            levels: Vec::new(),
            filled_levels: 0,
        }
    }
}

impl<T: Copy> Buckets<T> {
    /// Empties the queue, for items from bucket `first` on. This comes before any other use.
    pub fn reset(&mut self, first: u64) {
        self.reset_with_ring(first, FIRST_RING);
    }

    /// The same for a search that is known to need a ring of so many slots, a power of two.
    pub fn reset_with_ring(&mut self, first: u64, slots: usize) {
        if self.mask < SHORT_RING {
            self.slots
                .iter_mut()
                .take(self.mask + 1)
                .for_each(Vec::clear);
        } else {
            for (word, &bits) in self.filled_slots.iter().enumerate() {
                ones(bits).for_each(|bit| self.slots[64 * word + bit].clear());
            }
            self.filled_slots.fill(0);
        }
        ones(self.filled_levels).for_each(|level| self.levels[level].items.clear());
        self.filled_levels = 0;
        self.resize_ring(slots).expect(OUT_OF_MEMORY);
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
        let slot = bucket as usize & self.mask;
        scratch::try_push(&mut self.slots[slot], item)?;
        self.mark_filled(slot);
        Ok(())
    }

    /// Pushes many items, each with its bucket, in a loop that keeps a short ring in registers.
    #[inline(always)]
    pub fn push_all(&mut self, mut items: impl Iterator<Item = (u64, T)>) {
        loop {
            let mask = self.mask;
            let current = self.current;
            let slots = &mut self.slots[..mask + 1];
            let unmarked_slots = if mask < SHORT_RING { mask + 1 } else { 0 };
            let (bucket, item) = loop {
                let Some((bucket, item)) = items.next() else {
                    return;
                };
                if bucket.wrapping_sub(current) >= unmarked_slots as u64 {
                    break (bucket, item);
                }
                slots[bucket as usize & mask].push(item);
            };
            self.push(bucket, item);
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
    pub fn peek(&mut self) -> Option<u64> {
        let in_ring = self
            .slots_to_next_item()
            .map(|ahead| self.current + ahead as u64);
        let Some(level) = ones(self.filled_levels).next() else {
            return in_ring;
        };
        Some(self.levels[level].lowest.min(in_ring.unwrap_or(u64::MAX)))
    }

    /// How far round the ring the first slot with items is, counting from the current one.
    #[inline]
    fn slots_to_next_item(&mut self) -> Option<usize> {
        let slot = self.current as usize & self.mask;
        if self.mask < SHORT_RING {
            return (0..self.mask + 1)
                .find(|ahead| !self.slots[(slot + ahead) & self.mask].is_empty());
        }
        // Items are only ever taken from the current slot, so no other mark can be out of date.
        if self.slots[slot].is_empty() {
            self.filled_slots[slot / 64] &= !(1 << (slot % 64));
        }
        let rest_of_word = self.filled_slots[slot / 64] >> (slot % 64);
        if rest_of_word != 0 {
            return Some(rest_of_word.trailing_zeros() as usize);
        }
        let last_word = self.mask / 64;
        let mut words = (1..last_word + 2).map(|ahead| (slot / 64 + ahead) & last_word);
        let word = words.find(|&word| self.filled_slots[word] != 0)?;
        let next = 64 * word + self.filled_slots[word].trailing_zeros() as usize;
        Some(next.wrapping_sub(slot) & self.mask)
    }

    #[inline]
    fn mark_filled(&mut self, slot: usize) {
        if self.mask >= SHORT_RING {
            self.filled_slots[slot / 64] |= 1 << (slot % 64);
        }
    }

    #[inline(never)]
    fn push_beyond_ring(&mut self, bucket: u64, item: T) -> Result<(), TryReserveError> {
        let bit = (bucket ^ self.current).ilog2() as usize;
        while self.levels.len() <= bit {
            let items = Vec::new();
            scratch::try_push(&mut self.levels, Level { items, lowest: 0 })?;
        }
        let level = &mut self.levels[bit];
        let ahead = bucket - self.current;
        if ahead < LARGEST_RING as u64 && level.items.len() >= FEW_ITEMS {
            self.grow_ring((ahead as usize + 1).next_power_of_two())?;
            return self.try_push(bucket, item);
        }
        let is_first = level.items.is_empty();
        level.lowest = if is_first {
            bucket
        } else {
            level.lowest.min(bucket)
        };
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

    /// Moves items rather than their vectors, so that a slot needs the same memory each
    /// time that a query is repeated.
    #[cold]
    fn grow_ring(&mut self, len: usize) -> Result<(), TryReserveError> {
        let old_mask = self.mask;
        self.resize_ring(len)?;
        self.filled_slots.fill(0);
        for ahead in 0..=old_mask {
            let bucket = (self.current as usize).wrapping_add(ahead);
            let slot = bucket & self.mask;
            if let Ok([old, new]) = self.slots.get_disjoint_mut([bucket & old_mask, slot]) {
                new.try_reserve(old.len())?;
                new.append(old);
            }
            if !self.slots[slot].is_empty() {
                self.mark_filled(slot);
            }
        }
        Ok(())
    }

    fn resize_ring(&mut self, len: usize) -> Result<(), TryReserveError> {
        if self.slots.len() < len {
            self.slots.try_reserve(len - self.slots.len())?;
            self.filled_slots.try_reserve(len.div_ceil(64))?;
            self.slots.resize_with(len, Vec::new);
            self.filled_slots.resize(len.div_ceil(64), 0);
        }
        self.mask = len - 1;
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

//! Dial's bucket queue, for searches whose costs never fall.
//!
//! A ring holds one bucket for each of the next few costs, so a push takes constant time.
//! Items beyond the ring wait in a binary heap. The ring starts small, where it stays in
//! the cache, and grows only if many items miss it, so neither time nor memory follows
//! the size of the costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const FIRST_RING: usize = 16;
const LARGEST_RING: usize = 4096;
/// Scanning a ring of up to this many slots is quicker than marking one at every push.
const SHORT_RING: usize = 64;
/// A heap this small is about as quick as the ring.
const SMALL_HEAP: usize = 16;

pub struct Buckets<T> {
    /// Bucket `n` is at slot `n & mask`. Slots past the mask are empty, and keep their memory.
    slots: Vec<Vec<T>>,
    mask: usize,
    /// No item is in a lower bucket than this.
    current: u64,
    /// A bit for each slot that may hold items. A short ring does without, and is scanned.
    filled: Vec<u64>,
    far: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Ord> Default for Buckets<T> {
    fn default() -> Buckets<T> {
        Buckets {
            slots: Vec::new(),
            mask: 0,
            current: 0,
            filled: Vec::new(),
            far: BinaryHeap::new(),
        }
    }
}

impl<T: Copy + Ord> Buckets<T> {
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
            for (word, &bits) in self.filled.iter().enumerate() {
                crate::bits::ones(bits).for_each(|bit| self.slots[64 * word + bit].clear());
            }
            self.filled.fill(0);
        }
        self.far.clear();
        self.resize(slots);
        self.current = first;
    }

    /// The bucket that [`Buckets::lowest`] gave last.
    #[inline]
    pub fn current(&self) -> u64 {
        self.current
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, item: T) {
        debug_assert!(bucket >= self.current, "a cost fell");
        if bucket - self.current > self.mask as u64 {
            return self.push_far(bucket, item);
        }
        let slot = bucket as usize & self.mask;
        self.slots[slot].push(item);
        if self.mask >= SHORT_RING {
            self.filled[slot / 64] |= 1 << (slot % 64);
        }
    }

    /// Pushes many items, each with its bucket, in a loop that keeps the ring in registers.
    #[inline(always)]
    pub fn push_all(&mut self, mut items: impl Iterator<Item = (u64, T)>) {
        loop {
            let (slots, mask, current) =
                (&mut self.slots[..self.mask + 1], self.mask, self.current);
            let reach = if mask < SHORT_RING {
                mask as u64 + 1
            } else {
                0
            };
            let (bucket, item) = loop {
                match items.next() {
                    None => return,
                    Some((bucket, item)) if bucket.wrapping_sub(current) < reach => {
                        slots[bucket as usize & mask].push(item)
                    }
                    Some(other) => break other,
                }
            };
            self.push(bucket, item);
        }
    }

    /// The items of the current bucket, in the order in which they came.
    #[inline(always)]
    pub fn items(&mut self) -> &mut Vec<T> {
        &mut self.slots[self.current as usize & self.mask]
    }

    /// Makes the lowest bucket that has items the current one, and gives its number.
    #[inline(always)]
    pub fn lowest(&mut self) -> Option<u64> {
        if self.items().is_empty() {
            self.advance()
        } else {
            Some(self.current)
        }
    }

    /// The number of the lowest bucket that has items. The current bucket stays as it is.
    #[inline]
    pub fn peek(&mut self) -> Option<u64> {
        let slot = self.current as usize & self.mask;
        let near = self
            .next_filled(slot)
            .map(|next| self.current + (next.wrapping_sub(slot) & self.mask) as u64);
        match self.far.peek() {
            None => near,
            Some(&Reverse((far, _))) => Some(near.map_or(far, |near| near.min(far))),
        }
    }

    #[inline]
    fn advance(&mut self) -> Option<u64> {
        self.current = self.peek()?;
        while let Some(&Reverse((bucket, item))) =
            self.far.peek().filter(|far| far.0.0 == self.current)
        {
            self.far.pop();
            self.push(bucket, item);
        }
        debug_assert!(
            !self.items().is_empty(),
            "an empty slot was marked as filled"
        );
        Some(self.current)
    }

    /// The first filled slot from `slot` on, going round the ring.
    #[inline]
    fn next_filled(&mut self, slot: usize) -> Option<usize> {
        if self.mask < SHORT_RING {
            return (slot..slot + self.mask + 1)
                .map(|slot| slot & self.mask)
                .find(|&slot| !self.slots[slot].is_empty());
        }
        self.filled[slot / 64] &= !(u64::from(self.slots[slot].is_empty()) << (slot % 64));
        let rest = self.filled[slot / 64] >> (slot % 64);
        if rest != 0 {
            return Some(slot + rest.trailing_zeros() as usize);
        }
        let last_word = self.mask / 64;
        let mut words = (1..=last_word + 1).map(|ahead| (slot / 64 + ahead) & last_word);
        let word = words.find(|&word| self.filled[word] != 0)?;
        Some(64 * word + self.filled[word].trailing_zeros() as usize)
    }

    #[inline(never)]
    fn push_far(&mut self, bucket: u64, item: T) {
        let ahead = bucket - self.current;
        if self.far.len() < SMALL_HEAP || ahead >= LARGEST_RING as u64 {
            return self.far.push(Reverse((bucket, item)));
        }
        self.grow((ahead as usize + 1).next_power_of_two());
        self.push(bucket, item);
    }

    /// Moves items rather than their vectors, so that a slot needs the same memory each
    /// time that a query is repeated.
    #[cold]
    fn grow(&mut self, len: usize) {
        let old_mask = self.mask;
        self.resize(len);
        self.filled.fill(0);
        for bucket in (0..=old_mask).map(|ahead| (self.current as usize).wrapping_add(ahead)) {
            let (old, new) = (bucket & old_mask, bucket & self.mask);
            if let Ok([old, new]) = self.slots.get_disjoint_mut([old, new]) {
                debug_assert!(new.is_empty(), "two buckets share a slot");
                new.append(old);
            }
            self.filled[new / 64] |=
                u64::from(len > SHORT_RING && !self.slots[new].is_empty()) << (new % 64);
        }
    }

    fn resize(&mut self, len: usize) {
        if self.slots.len() < len {
            self.slots.resize_with(len, Vec::new);
            self.filled.resize(len.div_ceil(64), 0);
        }
        self.mask = len - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_out_in_order_whatever_their_spread() {
        let (mut queue, mut state) = (Buckets::default(), 1_u64);
        for spread_bits in [1, 4, 5, 7, 12, 13, 3, 50] {
            let (mut plain, mut last) = (BinaryHeap::new(), 1000);
            queue.reset(last);
            for _ in 0..5000 {
                state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                if (state >> 20) % 9 < 5 {
                    let bucket = last + (state >> (64 - spread_bits));
                    queue.push(bucket, bucket);
                    plain.push(Reverse(bucket));
                } else {
                    let expected = plain.pop().map(|bucket| bucket.0);
                    assert_eq!((queue.lowest(), queue.items().pop()), (expected, expected));
                    last = expected.unwrap_or(last);
                }
            }
        }
    }
}

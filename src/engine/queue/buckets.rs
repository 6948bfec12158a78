//! A priority queue for keys that never fall below the last one taken.
//!
//! Most keys are only a little above the last, so they go into a ring of narrow
//! buckets in constant time. The rest go into a binary heap, so memory does not
//! grow with the size of the costs.
//!
//! A step raises a key by nothing or by at least 2 − √2, which is more than a
//! bucket spans. So a bucket needs sorting only once, when its turn comes, and
//! not at all if keys are whole numbers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

/// A bucket spans an eighth of a cost of 1.
const BUCKET_BITS: u32 = 29;
const BUCKETS: usize = 64 * 64;
const NONE: u32 = u32::MAX;

/// An entry, and the next in its chain.
#[derive(Clone, Copy)]
struct Link {
    key: u64,
    cell: u32,
    next: u32,
}

#[derive(Clone)]
pub struct Buckets {
    /// The bucket of the last key taken, not yet wrapped round the ring.
    current: u64,
    /// Each bucket is a chain in `links`, so that all share one allocation.
    heads: Box<[u32; BUCKETS]>,
    links: Vec<Link>,
    free: u32,
    filled: Bitmap,
    /// Key, tie-break and cell.
    heap: BinaryHeap<Reverse<(u64, u32, u32)>>,
    has_fractions: bool,
    sorting: Vec<(u64, u32)>,
}

impl Buckets {
    pub fn new() -> Buckets {
        Buckets {
            current: 0,
            heads: Box::new([NONE; BUCKETS]),
            links: Vec::new(),
            free: NONE,
            filled: Bitmap {
                words: [0; 64],
                summary: 0,
            },
            heap: BinaryHeap::new(),
            has_fractions: false,
            sorting: Vec::new(),
        }
    }

    /// Empties the queue. Unless it `has_fractions`, every key must be a whole cost.
    pub fn reset(&mut self, has_fractions: bool) {
        while let Some(slot) = self.filled.next_from(0) {
            self.filled.remove(slot);
            self.heads[slot] = NONE;
        }
        self.links.clear();
        self.heap.clear();
        (self.current, self.free, self.has_fractions) = (0, NONE, has_fractions);
    }

    /// Of equal keys, the newest tends to come first, which keeps A* on course.
    #[inline(always)]
    pub fn push(&mut self, key: u64, cell: usize) {
        let bucket = key >> BUCKET_BITS;
        if bucket - self.current >= BUCKETS as u64 {
            return self.push_behind(key, 0, cell);
        }
        let slot = bucket as usize % BUCKETS;
        let link = Link {
            key,
            cell: cell as u32,
            next: self.heads[slot],
        };
        self.heads[slot] = match self.links.get_mut(self.free as usize) {
            Some(unused) => mem::replace(&mut self.free, mem::replace(unused, link).next),
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
        self.filled.insert(slot);
    }

    /// Queues a cell behind those in buckets that have the same key, and then by `tie_break`.
    pub fn push_behind(&mut self, key: u64, tie_break: u32, cell: usize) {
        self.heap.push(Reverse((key, tie_break, cell as u32)));
    }

    /// The least key, and its cell.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, usize)> {
        if self.heads[self.current as usize % BUCKETS] == NONE {
            self.advance();
        }
        let near = self
            .links
            .get(self.heads[self.current as usize % BUCKETS] as usize);
        match near.map(|link| link.key) {
            Some(key) if self.heap.peek().is_none_or(|far| key <= far.0.0) => {
                Some((key, self.pop_tied(key)?))
            }
            _ => self
                .heap
                .pop()
                .map(|Reverse((key, _, cell))| (key, cell as usize)),
        }
    }

    /// Another cell with the last `key` taken, if a bucket has one.
    #[inline(always)]
    pub fn pop_tied(&mut self, key: u64) -> Option<usize> {
        let head = &mut self.heads[self.current as usize % BUCKETS];
        let link = self
            .links
            .get_mut(*head as usize)
            .filter(|link| link.key == key)?;
        (*head, link.next, self.free) = (link.next, self.free, *head);
        Some(link.cell as usize)
    }

    /// Moves on to the bucket of the least key, in the ring or in the heap.
    fn advance(&mut self) {
        let slot = self.current as usize % BUCKETS;
        self.filled.remove(slot);
        let near = self
            .filled
            .next_from(slot)
            .map(|next| self.current + (next.wrapping_sub(slot) % BUCKETS) as u64);
        let far = self.heap.peek().map(|far| far.0.0 >> BUCKET_BITS);
        self.current = near.into_iter().chain(far).min().unwrap_or(self.current);
        if self.has_fractions {
            self.sort(self.current as usize % BUCKETS);
        }
    }

    fn sort(&mut self, slot: usize) {
        self.sorting.clear();
        let mut index = self.heads[slot];
        while let Some(link) = self.links.get(index as usize) {
            self.sorting.push((link.key, index));
            index = link.next;
        }
        self.sorting.sort_unstable_by_key(|&(key, _)| key);
        for &(_, earlier) in self.sorting.iter().rev() {
            self.links[earlier as usize].next = mem::replace(&mut index, earlier);
        }
        self.heads[slot] = index;
    }
}

/// A set of bucket slots. Bit `i` of `summary` says that word `i` is not 0.
#[derive(Clone)]
struct Bitmap {
    words: [u64; 64],
    summary: u64,
}

impl Bitmap {
    #[inline]
    fn insert(&mut self, slot: usize) {
        self.words[slot / 64] |= 1 << (slot % 64);
        self.summary |= 1 << (slot / 64);
    }

    fn remove(&mut self, slot: usize) {
        self.words[slot / 64] &= !(1 << (slot % 64));
        self.summary &= !(u64::from(self.words[slot / 64] == 0) << (slot / 64));
    }

    /// The first member at or after `slot`, going round.
    fn next_from(&self, slot: usize) -> Option<usize> {
        let rest = self.words[slot / 64] >> (slot % 64);
        if rest != 0 {
            return Some(slot + rest.trailing_zeros() as usize);
        }
        let after = slot / 64 + 1;
        let word = (after + self.summary.rotate_right(after as u32).trailing_zeros() as usize) % 64;
        (self.summary != 0).then(|| word * 64 + self.words[word].trailing_zeros() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_come_out_in_order_whatever_their_spread() {
        let (mut queue, mut state) = (Buckets::new(), 1_u64);
        for spread_bits in [1, 30, 33, 40, 41, 42, 50] {
            let (mut plain, mut last) = (BinaryHeap::new(), 0);
            queue.reset(true);
            for _ in 0..5000 {
                state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                if (state >> 20) % 9 < 5 {
                    let rise = state >> (64 - spread_bits);
                    let key = last + if rise >> BUCKET_BITS == 0 { 0 } else { rise };
                    queue.push(key, 0);
                    plain.push(Reverse(key));
                } else {
                    let expected = plain.pop().map(|key| key.0);
                    assert_eq!(queue.pop().map(|(key, _)| key), expected);
                    last = expected.unwrap_or(last);
                }
            }
        }
    }
}

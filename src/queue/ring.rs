//! A double-ended queue of indices in a ring buffer.

/// The slots are a power of two, so wrapping round is a mask. They grow on
/// demand, because a full-size ring would be most of a small search's time.
///
/// Pushes do not check for room: one [`reserve`](Ring::reserve) covers several.
#[derive(Default)]
pub struct Ring {
    slots: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Ring {
    #[inline]
    pub fn len(&self) -> usize {
        self.tail.wrapping_sub(self.head)
    }

    #[inline]
    pub fn reserve(&mut self, pushes: usize) {
        if self.len() + pushes > self.slots.len() {
            // By value, so that a ring in a local variable can stay in registers.
            *self = std::mem::take(self).grown(pushes);
        }
    }

    #[inline]
    pub fn push_front(&mut self, index: u32) {
        debug_assert!(self.len() < self.slots.len(), "no room was reserved");
        self.head = self.head.wrapping_sub(1);
        *self.slot(self.head) = index;
    }

    #[inline]
    pub fn push_back(&mut self, index: u32) {
        self.push_back_if(index, true);
    }

    /// Has no branch, and so needs room even if it does not push.
    #[inline]
    pub fn push_back_if(&mut self, index: u32, is_wanted: bool) {
        debug_assert!(self.len() < self.slots.len(), "no room was reserved");
        *self.slot(self.tail) = index;
        self.tail = self.tail.wrapping_add(is_wanted.into());
    }

    #[inline]
    pub fn pop_front(&mut self) -> Option<u32> {
        (self.head != self.tail).then(|| {
            let index = *self.slot(self.head);
            self.head = self.head.wrapping_add(1);
            index
        })
    }

    #[inline]
    fn slot(&mut self, position: usize) -> &mut u32 {
        let mask = self.slots.len() - 1;
        &mut self.slots[position & mask]
    }

    #[cold]
    fn grown(mut self, pushes: usize) -> Ring {
        let len = self.len();
        let head = self.head & self.slots.len().saturating_sub(1);
        self.slots.rotate_left(head);
        self.slots
            .resize((len + pushes).next_power_of_two().max(64), 0);
        Ring {
            slots: self.slots,
            head: 0,
            tail: len,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_without_growing() {
        let mut ring = Ring::default();
        ring.reserve(11);
        (0..10).for_each(|index| ring.push_back(index));
        for index in 10..1000 {
            ring.reserve(1);
            ring.push_back(index);
            assert_eq!(ring.pop_front(), Some(index - 10));
        }
        assert_eq!(ring.slots.len(), 64);
    }

    #[test]
    fn keeps_its_order_when_it_grows_while_wrapped() {
        let mut ring = Ring::default();
        let mut plain = Vec::new();
        for index in 0..2000 {
            ring.reserve(1);
            match index % 5 {
                0 | 3 => {
                    ring.push_front(index);
                    plain.insert(0, index);
                }
                4 => assert_eq!(ring.pop_front(), Some(plain.remove(0))),
                _ => {
                    ring.push_back(index);
                    plain.push(index);
                }
            }
        }
        assert_eq!(ring.len(), plain.len());
        assert_eq!(
            std::iter::from_fn(|| ring.pop_front()).collect::<Vec<_>>(),
            plain
        );
    }
}

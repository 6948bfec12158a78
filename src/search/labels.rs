//! What the cell-by-cell engines know about each cell.

use crate::grid::frame::Frame;

/// The cost of a cell that has not been reached.
pub const UNREACHED: u64 = u64::MAX;

/// Dense arrays by [`Frame`] number, and the list of cells that they speak of.
///
/// Zero means "not reached" throughout. Fresh arrays then need no filling, so
/// the system commits only the pages that a search touches, and cleaning up
/// after a search takes time proportional to what it reached.
#[derive(Default)]
pub struct Labels {
    pub frame: Frame,
    /// The first `count` are the cells reached, in order.
    reached: Vec<u32>,
    count: usize,
    /// Whether the last search used `slots`, or else `seen` and `steps`.
    is_priced: bool,
    slots: Vec<Slot>,
    seen: Vec<u8>,
    steps: Vec<u32>,
}

/// A cell's state in a search that has costs.
#[derive(Clone, Copy)]
pub struct Label {
    pub cost: u64,
    /// The fewest steps at that cost or, in jump point search, the parent cell.
    pub link: u32,
    /// The directions that it is cheapest from or, in jump point search, its rays.
    pub ways: u8,
    /// In jump point search, the rays already followed.
    pub followed: u8,
}

/// A [`Label`] with its cost inverted. `vec!` gets zeroed memory for a tuple, but would fill a struct.
type Slot = (u64, u32, u8, u8);

#[inline]
fn unpack((inverted_cost, link, ways, followed): Slot) -> Label {
    Label {
        cost: !inverted_cost,
        link,
        ways,
        followed,
    }
}

impl Labels {
    /// Starts a search that counts steps.
    #[inline]
    pub fn start_counted(&mut self, frame: Frame) -> Counted<'_> {
        self.reset(frame, false);
        let len = frame.len();
        Counted {
            reached: &mut self.reached[..len],
            count: &mut self.count,
            seen: &mut self.seen[..len],
            steps: &mut self.steps[..len],
        }
    }

    /// Starts a search that has costs.
    #[inline]
    pub fn start_priced(&mut self, frame: Frame) -> Priced<'_> {
        self.reset(frame, true);
        Priced {
            reached: &mut self.reached,
            count: &mut self.count,
            slots: &mut self.slots,
        }
    }

    /// Forgets the last search, and makes room for the next.
    fn reset(&mut self, frame: Frame, is_priced: bool) {
        let (reached, area) = (&self.reached[..self.count], self.frame.len());
        if self.is_priced {
            clear(&mut self.slots, reached, area);
        } else {
            clear(&mut self.seen, reached, area);
        }
        fit(&mut self.reached, frame);
        if is_priced {
            fit(&mut self.slots, frame);
        } else {
            fit(&mut self.seen, frame);
            fit(&mut self.steps, frame);
        }
        (self.frame, self.count, self.is_priced) = (frame, 0, is_priced);
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.reached[..self.count].iter().map(|&cell| cell as usize)
    }

    pub fn is_priced(&self) -> bool {
        self.is_priced
    }

    /// After a search that counts steps, a label's `ways` are empty.
    #[inline]
    pub fn get(&self, cell: usize) -> Label {
        if self.is_priced {
            return unpack(self.slots[cell]);
        }
        let steps = self.steps[cell];
        let cost = if self.seen[cell] == 0 {
            UNREACHED
        } else {
            u64::from(steps) * super::cost::ONE
        };
        Label {
            cost,
            link: steps,
            ways: 0,
            followed: 0,
        }
    }
}

fn fit<T: Copy + Default>(array: &mut Vec<T>, frame: Frame) {
    if array.len() < frame.len() {
        *array = vec![T::default(); frame.len()];
    }
}

fn clear<T: Copy + Default>(array: &mut [T], reached: &[u32], area: usize) {
    // Filling a cache line costs about as much as one scattered write.
    if reached.len() > area * size_of::<T>() / 64 {
        array[..area].fill(T::default());
    } else {
        reached
            .iter()
            .for_each(|&cell| array[cell as usize] = T::default());
    }
}

/// Copies only what was reached, so a small field on a large map is cheap to keep.
impl Clone for Labels {
    fn clone(&self) -> Labels {
        let mut copy = Labels::default();
        copy.reset(self.frame, self.is_priced);
        copy.count = self.count;
        copy.reached[..self.count].copy_from_slice(&self.reached[..self.count]);
        for cell in self.cells() {
            if self.is_priced {
                copy.slots[cell] = self.slots[cell];
            } else {
                (copy.seen[cell], copy.steps[cell]) = (self.seen[cell], self.steps[cell]);
            }
        }
        copy
    }
}

/// [`Labels`] during a search that counts steps. `steps` holds only where `seen` is not 0.
pub struct Counted<'a> {
    pub reached: &'a mut [u32],
    pub count: &'a mut usize,
    pub seen: &'a mut [u8],
    pub steps: &'a mut [u32],
}

impl Counted<'_> {
    /// Lists a cell, unless it has been seen, with a `mark` that is not 0.
    pub fn reach(&mut self, cell: usize, mark: u8) {
        if self.seen[cell] == 0 {
            self.seen[cell] = mark;
            self.reached[*self.count] = cell as u32;
            *self.count += 1;
        }
    }
}

/// [`Labels`] during a search that has costs.
pub struct Priced<'a> {
    reached: &'a mut [u32],
    count: &'a mut usize,
    slots: &'a mut [Slot],
}

impl Priced<'_> {
    #[inline]
    pub fn get(&self, cell: usize) -> Label {
        unpack(self.slots[cell])
    }

    #[inline]
    pub fn set(&mut self, cell: usize, label: Label) {
        if self.get(cell).cost == UNREACHED {
            self.reached[*self.count] = cell as u32;
            *self.count += 1;
        }
        self.slots[cell] = (!label.cost, label.link, label.ways, label.followed);
    }
}

impl Label {
    #[inline]
    pub fn new(cost: u64, link: u32, ways: u8) -> Label {
        Label {
            cost,
            link,
            ways,
            followed: 0,
        }
    }
}

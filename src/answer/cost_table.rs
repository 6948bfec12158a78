//! What the cell-by-cell engines know about each cell.

use crate::grid::layout::CellIndex;
use crate::rules::ONE;

/// The cost of a cell that has not been reached.
pub const UNREACHED: u64 = u64::MAX;

/// What a search adds up, which decides the arrays that it uses.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CostKind {
    #[default]
    Steps,
    WholeCosts,
    FractionalCosts,
}

/// Dense arrays by [`CellIndex`] number, and the list of cells that they speak of.
///
/// These searches wait on memory, so each array is as narrow as it can be. Zero
/// means "not reached", so fresh arrays need no filling, and cleaning up after a
/// search takes time proportional to what it reached.
#[derive(Default)]
pub struct CostTable {
    pub frame: CellIndex,
    pub tally: CostKind,
    /// The first `count` are the cells reached, in order.
    pub reached: Vec<u32>,
    pub count: usize,
    /// Not 0 for a cell that was reached. With costs, it is the label's `ways`.
    pub marks: Vec<u8>,
    pub steps: Vec<u32>,
    /// The whole part of each cost, inverted.
    wholes: Vec<u32>,
    fractions: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Label {
    pub cost: u64,
    /// The fewest steps at that cost.
    pub steps: u32,
    /// With costs, the directions that it is cheapest from, or all for a source.
    pub ways: u8,
}

impl CostTable {
    /// Forgets the last search, and makes room for the next.
    pub fn reset(&mut self, frame: CellIndex, tally: CostKind) {
        let (reached, area) = (&self.reached[..self.count], self.frame.len());
        clear(&mut self.marks, reached, area);
        if self.tally != CostKind::Steps {
            clear(&mut self.wholes, reached, area);
        }
        frame.fit(&mut self.reached);
        frame.fit(&mut self.marks);
        frame.fit(&mut self.steps);
        if tally != CostKind::Steps {
            frame.fit(&mut self.wholes);
        }
        if tally == CostKind::FractionalCosts {
            frame.fit(&mut self.fractions);
        }
        (self.frame, self.tally, self.count) = (frame, tally, 0);
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.reached[..self.count].iter().map(|&cell| cell as usize)
    }

    /// Gives a cell a `mark` that is not 0, and lists it unless it had one.
    #[inline(always)]
    pub fn mark(&mut self, cell: usize, mark: u8) {
        if std::mem::replace(&mut self.marks[cell], mark) == 0 {
            self.reached[self.count] = cell as u32;
            self.count += 1;
        }
    }

    #[inline(always)]
    pub fn cost(&self, cell: usize) -> u64 {
        if self.marks[cell] == 0 {
            UNREACHED
        } else {
            self.reached_cost(cell)
        }
    }

    #[inline(always)]
    pub fn reached_cost(&self, cell: usize) -> u64 {
        match self.tally {
            CostKind::Steps => u64::from(self.steps[cell]) * ONE,
            CostKind::WholeCosts => u64::from(!self.wholes[cell]) * ONE,
            CostKind::FractionalCosts => {
                u64::from(!self.wholes[cell]) * ONE + u64::from(self.fractions[cell])
            }
        }
    }

    /// The whole part of each cell's cost, as a function. It is the greatest for a cell
    /// not reached.
    #[inline(always)]
    pub fn whole_costs(&self) -> impl Fn(usize) -> u32 {
        let wholes = &self.wholes[..];
        |cell| !wholes[cell]
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> Label {
        Label {
            cost: self.cost(cell),
            steps: self.steps[cell],
            ways: self.marks[cell],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, label: Label) {
        self.mark(cell, label.ways);
        self.steps[cell] = label.steps;
        if self.tally != CostKind::Steps {
            self.wholes[cell] = !((label.cost / ONE) as u32);
        }
        if self.tally == CostKind::FractionalCosts {
            self.fractions[cell] = label.cost as u32;
        }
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
impl Clone for CostTable {
    fn clone(&self) -> CostTable {
        let mut copy = CostTable::default();
        copy.reset(self.frame, self.tally);
        self.cells().for_each(|cell| copy.set(cell, self.get(cell)));
        copy
    }
}

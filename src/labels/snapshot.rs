//! A finished table that needs no board any more: each cell's cost, and its parents.
//!
//! It is mostly the search's own table, with a copy of the [ground](super::ground) under it. A
//! clone of one that covers little of its map is [packed](Packed) instead.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use super::{FarParent, FarParents, Ground, GroundCopy, Labels, Offer, Parents};
use crate::geometry::{CellIndex, CellSet};
use crate::hash::QuickHash;

/// Where an array that goes with a snapshot keeps a cell.
#[derive(Clone, Copy, Debug)]
pub struct Slot(usize);

impl<T> Index<Slot> for [T] {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &T {
        &self[slot.0]
    }
}

impl<T> IndexMut<Slot> for [T] {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self[slot.0]
    }
}

#[derive(Default)]
pub struct Snapshot {
    labels: Labels,
    ground: GroundCopy,
    /// The seeds that kept their own cost. They have no parents.
    sources: CellSet,
    /// If there is one, it stands in for all of the above.
    packed: Option<Packed>,
}

/// The cells reached, side by side.
#[derive(Clone)]
struct Packed {
    index: CellIndex,
    cells: Vec<u32>,
    slots: HashMap<u32, u32, QuickHash>,
    /// By slot, each cell's cost and its near parents.
    costs: Vec<u64>,
    near: Vec<u8>,
    far: FarParents,
}

impl Packed {
    /// Every cell that was not reached has the slot after the last. This is kept out of the loops
    /// that go through a snapshot, which seldom need it.
    #[inline(never)]
    fn slot(&self, cell: usize) -> usize {
        self.slots
            .get(&(cell as u32))
            .map_or(self.cells.len(), |&slot| slot as usize)
    }
}

impl Snapshot {
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    pub fn return_labels(&mut self) -> Labels {
        std::mem::take(&mut self.labels)
    }

    pub fn replace(&mut self, labels: Labels, ground: Ground<'_>, seeds: &[Offer]) {
        self.labels = labels;
        self.ground.replace(ground, &self.labels);
        self.sources.reset(self.labels.index());
        for seed in seeds {
            if self.labels.get(seed.cell) == Some(seed.cost) {
                self.sources.insert(seed.cell);
            }
        }
        self.labels.far.retain(|cell| !self.sources.contains(cell));
    }

    #[inline]
    pub fn index(&self) -> CellIndex {
        self.packed
            .as_ref()
            .map_or(self.labels.index(), |packed| packed.index)
    }

    /// The cells reached.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let cells = self
            .packed
            .as_ref()
            .map_or(self.labels.reached(), |packed| &packed.cells);
        cells.iter().map(|&cell| cell as usize)
    }

    /// The source, if it is known that there is just one.
    pub fn only_source(&self) -> Option<usize> {
        match *self.sources.members() {
            [source] => Some(source as usize),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn slot(&self, cell: usize) -> Slot {
        Slot(
            self.packed
                .as_ref()
                .map_or(cell, |packed| packed.slot(cell)),
        )
    }

    /// How long an array must be to have an entry for every slot.
    pub fn slot_count(&self) -> usize {
        self.packed
            .as_ref()
            .map_or(self.index().len(), |packed| packed.cells.len() + 1)
    }

    /// The cost of a cell, if it was reached.
    #[inline]
    pub fn get(&self, cell: usize) -> Option<u64> {
        match &self.packed {
            None => self.labels.get(cell),
            Some(packed) => packed.costs.get(packed.slot(cell)).copied(),
        }
    }

    #[inline]
    pub fn far_parents(&self) -> &[FarParent] {
        self.far().all()
    }

    #[inline(always)]
    fn far(&self) -> &FarParents {
        self.packed
            .as_ref()
            .map_or(&self.labels.far, |packed| &packed.far)
    }

    /// The parents of a reached cell.
    #[inline(always)]
    pub fn parents(&self, cell: usize) -> Parents<'_> {
        self.parents_with(self.near_parents(cell), cell)
    }

    /// Some of them, of which the first is the first of all.
    #[inline(always)]
    pub fn first_parents(&self, cell: usize) -> Parents<'_> {
        if self.packed.is_some() || self.sources.contains(cell) {
            return self.parents_with(self.near_parents_seldom(cell), cell);
        }
        self.parents_with(
            self.ground.get().first_near_parents(&self.labels, cell),
            cell,
        )
    }

    /// The parents of a reached cell, if its `near` ones are known.
    #[inline(always)]
    pub fn parents_with(&self, near: u8, cell: usize) -> Parents<'_> {
        Parents {
            index: self.index(),
            cell,
            near,
            far: self.far().of(cell),
        }
    }

    #[inline(always)]
    fn near_parents(&self, cell: usize) -> u8 {
        if self.packed.is_some() || self.sources.contains(cell) {
            return self.near_parents_seldom(cell);
        }
        self.ground.get().near_parents(&self.labels, cell)
    }

    /// The near parents of a source, or of a cell that is packed.
    #[inline]
    fn near_parents_seldom(&self, cell: usize) -> u8 {
        self.packed
            .as_ref()
            .map_or(0, |packed| packed.near[packed.slot(cell)])
    }

    /// Writes the near parents of every cell, by slot.
    #[inline(never)]
    pub fn list_near_parents(&self, parents: &mut [u8]) {
        if self.packed.is_some() || !self.labels.is_dense() {
            return self
                .cells()
                .for_each(|cell| parents[self.slot(cell)] = self.near_parents(cell));
        }
        // It is quicker to read the arrays from end to end.
        let ground = self.ground.get();
        for cell in self.index().first_to_last() {
            if self.labels.get(cell).is_some() {
                parents[cell] = ground.near_parents(&self.labels, cell);
            }
        }
        self.sources
            .members()
            .iter()
            .for_each(|&source| parents[source as usize] = 0);
    }
}

/// It takes time and memory for the cells reached, not for the map.
impl Clone for Snapshot {
    fn clone(&self) -> Snapshot {
        let mut copy = Snapshot::default();
        if self.packed.is_some() {
            copy.packed.clone_from(&self.packed);
        } else if self.labels.is_dense() {
            copy.labels = self.labels.copy();
            copy.ground.replace(self.ground.get(), &self.labels);
            copy.sources = self.sources.copy(self.index());
        } else {
            copy.packed = Some(Packed {
                index: self.index(),
                cells: self.labels.reached().to_vec(),
                slots: self.labels.reached().iter().copied().zip(0..).collect(),
                costs: self.cells().map(|cell| self.labels.cost(cell)).collect(),
                near: self.cells().map(|cell| self.near_parents(cell)).collect(),
                far: self.labels.far.clone(),
            });
        }
        copy
    }
}

//! Where the next landmark of each region goes: as far as it can be from those before it.

use crate::answer::Field;
use crate::engine::{Seed, Tuning, Walker};
use crate::regions::Regions;
use crate::rules::Cost;

/// The place of one landmark in each region.
pub struct Sites {
    pub seeds: Vec<Seed>,
    /// Every open cell, in reading order.
    pub cells: Vec<OpenCell>,
}

pub struct OpenCell {
    pub number: u32,
    region: u32,
    /// How far it is from the nearest landmark so far.
    nearest: u32,
}

impl Sites {
    /// Begins at the first cell of each region.
    pub fn new(walker: &Walker<'_>) -> Sites {
        let (board, index) = (walker.board, walker.board.cell_index());
        let regions = Regions::new(board, walker.moves);
        let (mut seeds, mut cells) = (
            Vec::new(),
            Vec::<OpenCell>::with_capacity(board.census().open_cells),
        );
        for pos in index.positions().filter(|&pos| board.is_passable(pos)) {
            let number = index.cell(pos) as u32;
            let left = cells.last().filter(|left| left.number + 1 == number);
            let region =
                left.map_or_else(|| regions.get(pos).unwrap_or(0) as u32, |left| left.region);
            cells.push(OpenCell {
                number,
                region,
                nearest: u32::MAX,
            });
            seeds.extend((region as usize == seeds.len()).then(|| Seed::at(walker, pos)));
        }
        Sites { seeds, cells }
    }

    /// Takes note of the `distances` of the open cells from the present sites, and moves those to
    /// the cells that are farthest from all so far.
    pub fn move_on(&mut self, distances: impl Iterator<Item = u32>) {
        let mut farthest = vec![0; self.seeds.len()];
        for (cell, distance) in self.cells.iter_mut().zip(distances) {
            let region = cell.region as usize;
            cell.nearest = cell.nearest.min(distance);
            if cell.nearest > farthest[region] {
                (farthest[region], self.seeds[region].cell) = (cell.nearest, cell.number as usize);
            }
        }
    }

    /// Whether the paths from the sites, in their `field`, are far longer than straight lines.
    pub fn is_winding(&self, walker: &Walker<'_>, tuning: &Tuning, field: &Field) -> bool {
        let (index, mut walked, mut straight) = (walker.board.cell_index(), 0, 0);
        // A sample of the cells is enough.
        for open in self.cells.iter().step_by(7) {
            let (cell, site) = (open.number as usize, self.seeds[open.region as usize].cell);
            walked += u128::from(field.cost_of(cell).unwrap_or(Cost::MAX).0);
            straight += u128::from(
                walker
                    .metric()
                    .across(index.pos(cell).span(index.pos(site))),
            ) * u128::from(walker.cheapest);
        }
        walked >= straight * u128::from(tuning.winding_factor)
    }
}

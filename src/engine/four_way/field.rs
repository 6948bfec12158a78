//! A whole field by the [detour search](super::detours), turned inside out: steps away from
//! the source are free, and steps back toward it are the detours. A cell's distance is then
//! its Manhattan distance plus twice its level.

use super::Detours;
use super::bounds::Bounds;
use crate::answer::{CostTable, Encoding};
use crate::bits::ones;
use crate::engine::question::Outcome;
use crate::engine::{GaveUp, Tuning, Walker};
use crate::grid::Pos;
use crate::grid::layout::{LEFT_COLUMN, full_rows};

impl Detours {
    /// Labels every cell that a `source` reaches. It gives up where passages are too narrow
    /// for words to pay, or if a cost might be too great for a narrow label.
    pub fn field(
        &mut self,
        table: &mut CostTable,
        walker: &Walker<'_>,
        tuning: &Tuning,
        source: usize,
    ) -> Result<Outcome, GaveUp> {
        if !walker.fits_narrow_labels(tuning) {
            return Err(GaveUp);
        }
        let (index, blocks) = (walker.board.cell_index(), walker.board.blocks());
        table.reset(index, walker.moves, Encoding::Steps);
        table.sources.insert(source);
        let source = index.pos(source);
        let offsets = std::array::from_fn(|bit| bit / 8 * index.stride() + bit % 8);
        let mut writer = Writer {
            table,
            offsets,
            source,
            step: walker.cheapest,
        };
        let bounds =
            Bounds::steps(u32::MAX).unless_narrower_than(tuning.narrow_for_field, blocks, tuning);
        let write = |block, flood, detour| writer.write(blocks.corner(block), flood, detour);
        self.levels
            .run::<true>(blocks, (&[source], source), bounds, write)
            .steps?;
        Ok(Outcome {
            field_is_whole: true,
            ..Outcome::default()
        })
    }
}

struct Writer<'a> {
    table: &'a mut CostTable,
    /// For each bit of a block, its cell's number less that of the block's corner.
    offsets: [usize; 64],
    source: Pos,
    /// What a step costs.
    step: u32,
}

impl Writer<'_> {
    /// Labels the `flood` of the block at `corner`, whose cells lie `detour` steps beyond
    /// their Manhattan distance.
    #[inline(never)]
    fn write(&mut self, corner: Pos, flood: u64, detour: u32) {
        let (first, step, mut count) = (self.table.index.cell(corner), self.step, self.table.count);
        let (labels, reached) = (&mut self.table.narrow[..], &mut self.table.reached[..]);
        let (left, top) = (
            corner.x as i32 - self.source.x as i32,
            corner.y as i32 - self.source.y as i32,
        );
        // Columns that the flood lacks may overflow, and are not used.
        let across: [u32; 8] =
            std::array::from_fn(|x| (detour + (left + x as i32).unsigned_abs()).wrapping_mul(step));
        let down = |bit: usize| (top + bit as i32 / 8).unsigned_abs() * step + 1;
        // A whole row of eight compiles to vector code.
        let full_rows = full_rows(flood);
        for bit in ones(full_rows & LEFT_COLUMN) {
            let (cell, down) = (first + self.offsets[bit], down(bit));
            labels[cell..cell + 8].copy_from_slice(&across.map(|across| across + down));
            reached[count..count + 8]
                .copy_from_slice(&std::array::from_fn::<_, 8, _>(|x| (cell + x) as u32));
            count += 8;
        }
        for bit in ones(flood & !full_rows) {
            let cell = first + self.offsets[bit];
            labels[cell] = across[bit % 8] + down(bit);
            reached[count] = cell as u32;
            count += 1;
        }
        self.table.count = count;
    }
}

//! When the [level loop](super::level_loop) stops short.

use crate::engine::Tuning;
use crate::grid::layout::Blocks;

#[derive(Clone, Copy)]
pub struct Bounds {
    /// A longer path counts as none.
    pub steps: u32,
    /// The search gives up on entering more blocks than this.
    pub blocks: usize,
    /// After this many floods, and each time that number doubles, it gives up
    /// unless it has seen `cells_per_flood` cells for each.
    pub patience: usize,
    pub cells_per_flood: usize,
}

impl Bounds {
    /// Bounds at which a search never gives up.
    pub fn steps(steps: u32) -> Bounds {
        Bounds {
            steps,
            blocks: usize::MAX,
            patience: usize::MAX,
            cells_per_flood: 0,
        }
    }

    /// Also gives up after a small share of the map, unless the whole map is small.
    pub fn probing(self, blocks: &Blocks, tuning: &Tuning) -> Bounds {
        match blocks.words.len() {
            all if all <= tuning.small_map_blocks => self,
            all => Bounds {
                blocks: (all / tuning.probe_share).max(tuning.least_probe_blocks),
                ..self
            },
        }
    }

    /// Also gives up on a long search whose floods fill fewer cells than this, on average.
    pub fn unless_narrower_than(
        self,
        cells_per_flood: usize,
        blocks: &Blocks,
        tuning: &Tuning,
    ) -> Bounds {
        let patience = (blocks.words.len() / tuning.patience_share).max(tuning.least_patience);
        Bounds {
            patience,
            cells_per_flood,
            ..self
        }
    }
}

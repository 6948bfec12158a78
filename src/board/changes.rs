//! Finding a board's edits by comparing it with an earlier copy, so that it needs no log of them.

use super::{Board, Link};
use crate::geometry::Pos;

/// Arrays are compared this many items at a time, which the processor does very quickly.
const CHUNK: usize = 512;

/// Past one edit for this many cells, copying the board is quicker than following its edits.
const CELLS_PER_EDIT: usize = 256;
const LEAST_EDITS: usize = 64;

/// A cell that has changed, in itself or in its moves out.
#[derive(Clone, Copy)]
pub struct Edit {
    pub pos: Pos,
    /// Whether some move has become possible or cheaper.
    pub may_shorten: bool,
    /// Whether some move has become impossible or dearer.
    pub may_lengthen: bool,
}

impl Edit {
    /// The edit that opens a cell or, if not, shuts it.
    pub fn of_cell(pos: Pos, opens: bool) -> Edit {
        Edit {
            pos,
            may_shorten: opens,
            may_lengthen: !opens,
        }
    }
}

/// Why a copy cannot catch up with a board by edits.
pub enum Mismatch {
    /// They differ in their size, their seams, or the form in which they keep costs or passages.
    OtherForm,
    TooManyEdits,
}

impl Board {
    /// Edits this copy to match a `newer` board, and gives the edits. A cell may have several. After
    /// an error, the copy is still the old map.
    pub(crate) fn catch_up(&mut self, newer: &Board) -> Result<Vec<Edit>, Mismatch> {
        let most = LEAST_EDITS + self.cell_index().len() / CELLS_PER_EDIT;
        let cost_width = |board: &Board| board.terrain().map(|terrain| terrain.costs().width());
        if self.surface != newer.surface
            || cost_width(self) != cost_width(newer)
            || self.passages.is_some() && newer.passages.is_none()
        {
            return Err(Mismatch::OtherForm);
        }
        if newer.passages.is_some() {
            self.passages_mut();
        }
        let cells = Vec::from_iter(self.changed_cells(newer).take(most + 1));
        let changed_links = self.all_links().differences(newer.all_links());
        let links = Vec::from_iter(changed_links.take(most + 1));
        if cells.len() + links.len() > most {
            return Err(Mismatch::TooManyEdits);
        }
        let is_lower = |new: Option<u32>, old: Option<u32>| {
            new.is_some_and(|new| old.is_none_or(|old| new < old))
        };
        let mut edits = Vec::new();
        for pos in cells {
            let is_better = |new: &Board, old: &Board| {
                old.forbidden_from(pos) & !new.forbidden_from(pos) != 0
                    || is_lower(new.cost(pos), old.cost(pos))
            };
            edits.push(Edit {
                pos,
                may_shorten: is_better(newer, self),
                may_lengthen: is_better(self, newer),
            });
            // A wall keeps a cost too, which must match for the next comparison.
            if newer.terrain.is_some() {
                self.set_cost(pos, newer.cost_when_open(pos));
            }
            self.set(pos, newer.is_passable(pos));
            self.set_forbidden(pos, newer.forbidden_from(pos));
        }
        for Link { from, to, .. } in links {
            let [from, to] = [from, to].map(|cell| self.cell_index().pos(cell as usize));
            let (new, old) = (newer.link(from, to), self.link(from, to));
            edits.push(Edit {
                pos: from,
                may_shorten: is_lower(new, old),
                may_lengthen: is_lower(old, new),
            });
            self.set_link(from, to, newer.link(from, to));
        }
        if let Some(passages) = &mut self.passages {
            passages.links.stamp.clone_from(&newer.all_links().stamp);
        }
        Ok(edits)
    }

    fn changed_cells<'a>(&'a self, newer: &'a Board) -> impl Iterator<Item = Pos> {
        let [old_words, new_words] = [self, newer].map(|board| &board.blocks.words);
        let walls = differences(old_words, new_words).flat_map(move |block| {
            let flipped = crate::bits::ones(old_words[block] ^ new_words[block]);
            flipped.map(move |bit| self.blocks.numbering().pos((64 * block + bit) as u32))
        });
        let costs = self
            .terrain()
            .zip(newer.terrain())
            .into_iter()
            .flat_map(|(old, new)| {
                let bytes = differences(old.costs().bytes(), new.costs().bytes());
                bytes.map(|byte| byte / old.costs().width())
            });
        let passages = self.passages.iter().zip(&newer.passages);
        let forbidden = passages.flat_map(|(old, new)| differences(&old.forbidden, &new.forbidden));
        walls.chain(
            costs
                .chain(forbidden)
                .map(|cell| self.cell_index().pos(cell)),
        )
    }
}

/// The indices at which two arrays of one length differ.
fn differences<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> impl Iterator<Item = usize> {
    let chunks = old.chunks(CHUNK).zip(new.chunks(CHUNK)).enumerate();
    chunks
        .filter(|(_, (old, new))| old != new)
        .flat_map(|(chunk, (old, _))| (CHUNK * chunk..).take(old.len()))
        .filter(|&at| old[at] != new[at])
}

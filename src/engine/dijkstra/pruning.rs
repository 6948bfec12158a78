//! Leaving out the moves that a cell's parent makes as cheaply without it.
//!
//! Here `P` is the parent of the cell `●`, and the arrows are the moves that remain:
//!
//! ```text
//!    on any terrain         where the cells cost the same
//!
//! · ↑ ↗     ↖ ↑ ↗              · · ·     · ↑ ↗
//! P ● →     · ● →              P ● →     · ● →
//! · ↓ ↘     P · ↘              · · ·     P · ·
//! ```
//!
//! On any terrain, a straight step from the parent is cheaper than two moves through the cell.
//! Among cells that cost the same, the [canonical ordering](crate::engine::canonical) applies,
//! with all other cells counted as walls. This is the pruning of Carlson and others, "Optimal
//! Pathfinding on Weighted Grid Maps" (AAAI 2023), without their jumps.
//!
//! **Why it is exact.** A move is dropped only if another way to the same cell is cheaper, or is as
//! cheap and ends in a straight step where this move is diagonal. So of the cheapest ways into a
//! cell, one is never dropped. That holds while no move is free. The other way lies among the cell's
//! neighbours, so a cell near a forbidden step makes all its moves.

use crate::board::NEAR_FORBIDDEN;
use crate::engine::Walker;
use crate::engine::canonical::rays;
use crate::geometry::{Direction, Moves};

/// The arrival of a seed or a far move, which has no parent beside it and so makes every move.
pub const FROM_NOWHERE: usize = 8;

/// The moves to keep, by the arrival and by the exits that lead to cells of the same cost.
type Table = [[u8; 256]; 9];

#[derive(Clone, Copy)]
pub struct Pruning<'a> {
    table: &'static Table,
    exits: &'a [u8],
    alike: &'a [u8],
    /// This is empty unless some step is forbidden.
    marks: &'a [u8],
}

impl<'a> Pruning<'a> {
    pub fn new(walker: &Walker<'a>, exits: &'a [u8]) -> Pruning<'a> {
        let terrain = walker.terrain.filter(|_| walker.moves.is_eight_way());
        Pruning {
            table: match walker.moves {
                Moves::Eight => &const { tabulate(Moves::Eight) },
                Moves::EightCutCorners => &const { tabulate(Moves::EightCutCorners) },
                Moves::EightSqueeze => &const { tabulate(Moves::EightSqueeze) },
                // This drops only the parent and the cells a straight step from it, which is
                // right for hexagons too.
                Moves::Four | Moves::HexRows | Moves::HexColumns => {
                    &const { tabulate(Moves::Four) }
                }
            },
            exits,
            alike: terrain.map_or(exits, |terrain| terrain.alike_neighbours()),
            marks: match walker.board.has_forbidden_steps() {
                true => walker.board.marks(),
                false => &[],
            },
        }
    }

    /// Cuts the arrays to a length that the caller knows, so that one bounds check serves all.
    pub fn for_cells(self, len: usize) -> Self {
        Pruning {
            exits: &self.exits[..len],
            alike: &self.alike[..len],
            ..self
        }
    }

    /// The directions of the moves to make from a cell that was entered by this `arrival`.
    #[inline(always)]
    pub fn moves(&self, cell: usize, arrival: usize) -> u8 {
        let exits = self.exits[cell];
        let is_near_forbidden = self
            .marks
            .get(cell)
            .is_some_and(|marks| marks & NEAR_FORBIDDEN != 0);
        let arrival = if is_near_forbidden {
            FROM_NOWHERE
        } else {
            arrival
        };
        exits & self.table[arrival][usize::from(exits & self.alike[cell])]
    }
}

const fn tabulate(moves: Moves) -> Table {
    let mut table = [[!0; 256]; 9];
    let mut entry = 0;
    while entry < 8 * 256 {
        table[entry / 256][entry % 256] = !dropped(moves, Direction::new(entry / 256), entry as u8);
        entry += 1;
    }
    table
}

const fn dropped(moves: Moves, arrival: Direction, alike: u8) -> u8 {
    let back = arrival.opposite();
    let [left, right] = match back.is_diagonal() {
        true => back.sides(),
        false => [
            back.turn_left().diagonal_to_right(),
            back.diagonal_to_right(),
        ],
    };
    let beside_parent = back.bit() | left.bit() | right.bit();
    let even_ground = moves.allowed(alike);
    if moves.is_eight_way() && even_ground & back.bit() != 0 {
        beside_parent | even_ground & !rays(moves, arrival, alike)
    } else {
        beside_parent
    }
}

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
//! Pathfinding on Weighted Grid Maps" (AAAI 2023). Hexagons have
//! [rules of the same kind](dropped_among_hexagons).
//!
//! **Why it is exact.** A move is dropped only if another way to the same cell is cheaper, or is as
//! cheap and ends in a straight step where this move is diagonal (with four-way moves, in a horizontal
//! step where this is vertical). So of the cheapest ways into a
//! cell, one is never dropped. That holds while no move is free. The other way lies among the cell's
//! neighbours, so a cell near a forbidden step is *exempt* from these rules.

use crate::board::{Board, NEAR_FORBIDDEN, Terrain};
use crate::engine::Walker;
use crate::engine::canonical::rays;
use crate::geometry::{Direction, Moves, Pos, STRAIGHT};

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
    /// With more forbidden steps, so many cells are exempt that a search is quicker without pruning.
    pub fn pays_on(board: &Board) -> bool {
        const CELLS_PER_FORBIDDEN_STEP: usize = 16;
        board.forbidden_step_count() <= board.cell_index().len() / CELLS_PER_FORBIDDEN_STEP
    }

    /// Four-way moves are pruned more if `exits` has the diagonals too. If not, they need no `terrain`.
    pub fn new(walker: &Walker<'a>, exits: &'a [u8], terrain: Option<&'a Terrain>) -> Pruning<'a> {
        Pruning {
            table: match walker.moves {
                Moves::Eight => &const { tabulate(Moves::Eight) },
                Moves::EightCutCorners => &const { tabulate(Moves::EightCutCorners) },
                Moves::EightSqueeze => &const { tabulate(Moves::EightSqueeze) },
                Moves::Four => &const { tabulate(Moves::Four) },
                Moves::HexRows => &const { tabulate(Moves::HexRows) },
                Moves::HexColumns => &const { tabulate(Moves::HexColumns) },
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

    pub fn has_exempt_cells(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Whether a cell is near a forbidden step.
    #[inline(always)]
    pub fn is_exempt(&self, cell: usize) -> bool {
        self.marks
            .get(cell)
            .is_some_and(|marks| marks & NEAR_FORBIDDEN != 0)
    }

    /// The directions of the moves to make from a cell that was entered by this `arrival`.
    #[inline(always)]
    pub fn moves(&self, cell: usize, arrival: usize) -> u8 {
        let exits = self.exits[cell];
        exits & self.table[arrival][usize::from(exits & self.alike[cell])]
    }

    /// The same for an exempt square, whose `parent` lies one step `back`. It drops only the moves to the
    /// parent, and to the cells that the parent really has a straight step to.
    #[inline]
    pub fn moves_when_exempt(&self, cell: usize, back: Direction, parent: usize) -> u8 {
        let [left, right] = beside(back);
        let steps = match back.is_diagonal() {
            true => [right.opposite(), left.opposite()],
            false => [back.turn_left(), back.turn_right()],
        };
        let [to_left, to_right] = steps.map(|step| u8::from(self.exits[parent] & step.bit() != 0));
        self.exits[cell] & !(back.bit() | (left.bit() * to_left) | (right.bit() * to_right))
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

/// The directions half a right angle anticlockwise of one, and clockwise.
const fn beside(direction: Direction) -> [Direction; 2] {
    match direction.is_diagonal() {
        true => direction.sides(),
        false => [
            direction.turn_left().diagonal_to_right(),
            direction.diagonal_to_right(),
        ],
    }
}

const fn dropped(moves: Moves, arrival: Direction, alike: u8) -> u8 {
    let back = arrival.opposite();
    let [left, right] = beside(back);
    let beside_parent = back.bit() | left.bit() | right.bit();
    let even_ground = moves.allowed(alike);
    if moves.is_hexagonal() {
        beside_parent | dropped_among_hexagons(moves, back, alike)
    } else if even_ground & back.bit() != 0 {
        beside_parent | even_ground & !rays(moves, arrival, alike)
    } else {
        beside_parent
    }
}

/// The two hexagons that touch the parent are cheaper from there. And of two steps that bend, either
/// may come first, so every other direction goes on straight while its side is even ground.
const fn dropped_among_hexagons(moves: Moves, back: Direction, alike: u8) -> u8 {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    // A diagonal exit tells whether the cell is a shifted one. Its neighbours then go clockwise.
    let is_shifted = alike & !STRAIGHT & moves.exits(Pos::new(1, 1), !0) != 0;
    let ring = match (moves, is_shifted) {
        _ if alike & !STRAIGHT == 0 => return 0,
        (Moves::HexRows, true) => [East, SouthEast, South, West, North, NorthEast],
        (Moves::HexRows, false) => [East, South, SouthWest, West, NorthWest, North],
        (_, true) => [East, SouthEast, South, SouthWest, West, North],
        (_, false) => [NorthEast, East, South, West, NorthWest, North],
    };
    let mut at = 0;
    while at < 5 && ring[at].bit() != back.bit() {
        at += 1;
    }
    let [left, right] = [ring[(at + 1) % 6].bit(), ring[(at + 5) % 6].bit()];
    let goes_straight = at % 2 == 0;
    let ahead_left = ring[(at + 2) % 6].bit() * (goes_straight && alike & left != 0) as u8;
    let ahead_right = ring[(at + 4) % 6].bit() * (goes_straight && alike & right != 0) as u8;
    left | right | ahead_left | ahead_right
}

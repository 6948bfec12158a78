//! The canonical ordering of Sturtevant and Rabin ("Canonical Orderings on Grids", 2016).
//!
//! Where all cells cost the same, many paths are equally short. It is enough to look at the one
//! that takes its diagonals as early as it can. That one runs in straight lines, or *rays*.
//!
//! A ray goes on in its own direction, and a diagonal one also sends a ray along each of
//! its two sides. Those are its *natural* rays. Any other neighbour is reached as cheaply
//! without this cell, unless a wall is in the way. The ray to it is then *forced*:
//!
//! ```text
//! no corners cut     corners cut, or squeezed through
//!
//!    # ↑ ↗             . # ↗          ↖ . .
//!    → · .             → · .          # · .
//!    . . .             . . .          ↗ . .
//! ```
//!
//! With four-way moves, a vertical ray plays the part of a diagonal one.

use crate::geometry::{Direction, Moves};

/// The rays that leave a cell, from the direction that it was `entered` in and its `open` neighbours.
pub const fn rays(moves: Moves, entered: Direction, open: u8) -> u8 {
    (natural(moves, entered) | forced(moves, entered, open)) & moves.allowed(open)
}

/// [`rays`] for every direction and neighbourhood. A cell's exits will do for its open
/// neighbours, except that four-way rays need the exits of eight-way moves.
pub type RayTable = [[u8; 256]; 8];

pub fn ray_table(moves: Moves) -> &'static RayTable {
    const fn tabulate(moves: Moves) -> RayTable {
        let mut table = [[0; 256]; 8];
        let mut entry = 0;
        while entry < 8 * 256 {
            table[entry / 256][entry % 256] = rays(moves, Direction::new(entry / 256), entry as u8);
            entry += 1;
        }
        table
    }
    match moves {
        Moves::Four => &const { tabulate(Moves::Four) },
        Moves::Eight => &const { tabulate(Moves::Eight) },
        Moves::EightCutCorners => &const { tabulate(Moves::EightCutCorners) },
        Moves::EightSqueeze => &const { tabulate(Moves::EightSqueeze) },
        Moves::HexRows | Moves::HexColumns => unreachable!("rays are for squares"),
    }
}

/// The two rays that a ray sends out from each of its cells, if it sends any.
#[inline(always)]
pub const fn branches(moves: Moves, ray: Direction) -> Option<[Direction; 2]> {
    match (moves, ray) {
        (Moves::Four, Direction::South | Direction::North) => {
            Some([Direction::East, Direction::West])
        }
        _ if ray.is_diagonal() => Some(ray.sides()),
        _ => None,
    }
}

#[inline(always)]
pub const fn natural(moves: Moves, entered: Direction) -> u8 {
    match branches(moves, entered) {
        Some([first, second]) => entered.bit() | first.bit() | second.bit(),
        None => entered.bit(),
    }
}

/// The forced rays. This is all that the corner rules differ in.
const fn forced(moves: Moves, entered: Direction, open: u8) -> u8 {
    /// `rays`, if the neighbour in this direction is a wall.
    const fn behind_wall(open: u8, direction: Direction, rays: u8) -> u8 {
        if open & direction.bit() == 0 { rays } else { 0 }
    }
    let left = entered.turn_left();
    let right = entered.turn_right();
    let cuts_corners = matches!(moves, Moves::EightCutCorners | Moves::EightSqueeze);
    if entered.is_diagonal() {
        let [left_side, right_side] = entered.sides();
        let rays = behind_wall(open, right_side.opposite(), left.bit())
            | behind_wall(open, left_side.opposite(), right.bit());
        return if cuts_corners { rays } else { 0 };
    }
    let ahead_left = left.diagonal_to_right();
    let ahead_right = entered.diagonal_to_right();
    if cuts_corners {
        behind_wall(open, left, ahead_left.bit()) | behind_wall(open, right, ahead_right.bit())
    } else {
        behind_wall(open, ahead_right.opposite(), left.bit() | ahead_left.bit())
            | behind_wall(open, ahead_left.opposite(), right.bit() | ahead_right.bit())
    }
}

use std::fmt;

/// What a [`Grid`](super::Grid) is made of: anything that is open or a wall.
///
/// `true` is open and `false` a wall. Every integer is open, so that a grid of
/// heights or tolls needs no wrapper. A search of the grid itself counts steps: to pay
/// the tolls, search its [`board_with`](super::Grid::board_with).
pub trait Tile {
    /// Whether a walker may stand here.
    fn is_passable(&self) -> bool;
}

impl Tile for bool {
    #[inline]
    fn is_passable(&self) -> bool {
        *self
    }
}

macro_rules! always_passable {
    ($($integer:ty)*) => {$(
        impl Tile for $integer {
            #[inline]
            fn is_passable(&self) -> bool {
                true
            }
        }
    )*};
}
always_passable!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The default tile, with markers for a start, a key and an end.
///
/// Its letters are read in either case. Every cell but a wall is passable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    /// `.`
    #[default]
    Floor,
    /// `*`, also read from `#`
    Wall,
    /// `S`
    Start,
    /// `X`
    Key,
    /// `E`
    End,
}

impl Cell {
    pub(crate) fn from_symbol(symbol: char) -> Option<Cell> {
        match symbol {
            '.' => Some(Cell::Floor),
            '*' | '#' => Some(Cell::Wall),
            'S' | 's' => Some(Cell::Start),
            'X' | 'x' => Some(Cell::Key),
            'E' | 'e' => Some(Cell::End),
            _ => None,
        }
    }
}

impl Tile for Cell {
    #[inline]
    fn is_passable(&self) -> bool {
        *self != Cell::Wall
    }
}

/// A cell equals each character that is read as it, so `grid.find('S')` works.
impl PartialEq<char> for Cell {
    #[inline]
    fn eq(&self, symbol: &char) -> bool {
        Cell::from_symbol(*symbol) == Some(*self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cell::Floor => ".",
            Cell::Wall => "*",
            Cell::Start => "S",
            Cell::Key => "X",
            Cell::End => "E",
        })
    }
}

/// A tile that keeps its character, as made by [`Grid::read`](super::Grid::read).
///
/// ```
/// use gridwalk::{Glyph, Tile};
///
/// let tree = Glyph::new('T', false);
/// assert!(tree == 'T' && !tree.is_passable());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph {
    symbol: char,
    passable: bool,
}

impl Glyph {
    /// A tile shown as `symbol`.
    pub const fn new(symbol: char, passable: bool) -> Glyph {
        Glyph { symbol, passable }
    }

    /// The character that shows this tile.
    pub const fn symbol(&self) -> char {
        self.symbol
    }
}

impl Tile for Glyph {
    #[inline]
    fn is_passable(&self) -> bool {
        self.passable
    }
}

impl PartialEq<char> for Glyph {
    #[inline]
    fn eq(&self, symbol: &char) -> bool {
        self.symbol == *symbol
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol.fmt(f)
    }
}

//! What can be seen from where. [`Sight`] says which steps light can take, and follows one line.
//! [`view`] follows all the lines from a cell at once.

mod view;

use crate::board::Board;
use crate::geometry::{Direction, Line, Moves, Pos, Surface};

/// What can be seen on a board, by light that agrees with some [`Moves`]. It comes from [`Board::sight`].
///
/// ```
/// use gridwalk::{Grid, Moves, Pos};
///
/// let grid = Grid::read("@#.\n..M", "#")?;
/// let (player, monster) = (grid.find('@').unwrap(), grid.find('M').unwrap());
/// let sight = grid.sight(Moves::Eight);
/// assert!(sight.can_see(player, monster));
/// assert!(sight.visible_from(player, 5).contains(&monster));
/// assert_eq!(sight.line(player, monster), Some(vec![player, Pos::new(1, 1), monster]));
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
///
/// # The rule
///
/// The *line* between two cells takes the nearest cell in each row, column or ring of hexagons
/// between them. Exact ties go all one way or all the other. The two see each other if, for either
/// way, the cells between are open and light can take each step. So sight is always the same both ways.
///
/// - A [thin wall](Board::set_wall_between) stops light. A step that is forbidden only one way does not.
/// - A diagonal step of squares passes between two side cells. Light needs a way through one of
///   them that has no thin wall, and that cell must be open unless the moves are `EightSqueeze`. So two
///   walls that touch at a corner shut out light just when they shut out the walker.
/// - Light ignores links and costs.
/// - Round a [seam](Board::set_wrap) it goes the shorter way as the crow flies, or either if they are equal.
///   It does not cross one at which hexagons [do not fit](crate::passages#a-world-that-wraps).
///
/// For windows, smoke, cones and a square radius, see the [recipes](crate::recipes#windows-and-chasms).
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a> {
    board: &'a Board,
    moves: Moves,
}

impl Board {
    /// Field of view and lines of fire, for a game with these `moves`.
    pub fn sight(&self, moves: Moves) -> Sight<'_> {
        Sight { board: self, moves }
    }

    /// Field of view on squares, where light passes between walls that touch at a corner.
    ///
    /// This is [`Sight::visible_from`] for `EightSqueeze`. For hexagons, or to shut such gaps,
    /// use [`sight`](Board::sight).
    ///
    /// ```
    /// use gridwalk::{Grid, Pos};
    ///
    /// let grid = Grid::read("@.##.", "#")?;
    /// let seen = grid.visible_from(Pos::new(0, 0), 8);
    /// assert_eq!(seen, [Pos::new(0, 0), Pos::new(1, 0), Pos::new(2, 0)]);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn visible_from(&self, pos: Pos, radius: usize) -> Vec<Pos> {
        self.sight(Moves::EightSqueeze).visible_from(pos, radius)
    }

    /// Whether two squares can see each other, where light passes between walls that touch at a corner.
    ///
    /// This is [`Sight::can_see`] for `EightSqueeze`. For hexagons, or to shut such gaps,
    /// use [`sight`](Board::sight). Light grazes corners, where a walker would bump into them:
    ///
    /// | | `can_see` | [`is_clear`](Board::is_clear) |
    /// |---|---|---|
    /// | Is for | looking and shooting | walking in a straight line |
    /// | Past a wall's corner | true | false |
    /// | To or from a wall | true, if nothing is between | false |
    ///
    /// ```
    /// use gridwalk::Grid;
    ///
    /// let grid = Grid::read("@#\n.M", "#")?;
    /// let (player, monster) = (grid.find('@').unwrap(), grid.find('M').unwrap());
    /// assert!(grid.can_see(player, monster));
    /// assert!(!grid.is_clear(player, monster));
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn can_see(&self, a: Pos, b: Pos) -> bool {
        self.sight(Moves::EightSqueeze).can_see(a, b)
    }
}

impl Sight<'_> {
    /// Field of view: the cells within a `radius` that can be seen from `pos`.
    ///
    /// On hexagons the radius counts steps. On squares it is dx² + dy² ≤ `radius`², which is not
    /// libtcod's, so a game that is ported from it may see a different rim. `usize::MAX` means no limit.
    ///
    /// An open cell is in view exactly when [`can_see`](Sight::can_see) says so. A wall is in view
    /// if light reaches any part of it, so a room's walls and corners show. Each cell comes once, in
    /// the same order on every run. The first is `pos`, even if it is a wall such as smoke. From off
    /// the map, nothing is visible.
    ///
    /// This is symmetric shadowcasting. Its time grows with the area in view, not with the map.
    pub fn visible_from(&self, pos: Pos, radius: usize) -> Vec<Pos> {
        view::cast(*self, pos, radius)
    }

    /// Whether two cells can see each other, at any range. They may be walls, but must be on the
    /// map. It takes time in proportion to their distance.
    pub fn can_see(&self, a: Pos, b: Pos) -> bool {
        self.lit_line(a, b).is_some()
    }

    /// The cells that a shot from `a` to `b` passes, both included, if they [see](Sight::can_see)
    /// each other. From `b` to `a`, it is the same line reversed.
    pub fn line(&self, a: Pos, b: Pos) -> Option<Vec<Pos>> {
        let surface = self.surface();
        let mut cells = Vec::from_iter(self.lit_line(a, b)?.map(|pos| surface.wrapped(pos)));
        if b < a {
            cells.reverse();
        }
        Some(cells)
    }

    /// A line that light can follow, from whichever of two cells is first in reading order. Past
    /// a seam, its cells are off the map.
    fn lit_line(&self, a: Pos, b: Pos) -> Option<impl Iterator<Item = Pos> + use<>> {
        let (from, to) = (a.min(b), a.max(b));
        if !(self.board.contains(from) && self.board.contains(to)) {
            return None;
        }
        // Light takes diagonals even where the walker has none.
        let moves = if self.moves == Moves::Four {
            Moves::Eight
        } else {
            self.moves
        };
        let surface = self.surface();
        surface
            .nearest_images(moves.tiling(), from, to)
            .find_map(|end| {
                let line = Line::new(moves, from, end);
                line.ties().map(|tie| line.cells(tie)).find(|cells| {
                    let mut last = from;
                    cells.clone().skip(1).all(|pos| {
                        let back = Direction::toward(pos, std::mem::replace(&mut last, pos));
                        let here = surface.wrapped(pos);
                        (pos == end || self.board.is_passable(here))
                            && self.passes(here, back, self.moves == Moves::EightSqueeze)
                    })
                })
            })
    }

    /// Whether light can take the step from a cell of the map to its neighbour on the map.
    #[inline(always)]
    fn passes(&self, pos: Pos, direction: Direction, may_squeeze: bool) -> bool {
        let board = self.board;
        let has_detour = |first, second| {
            let side = board.surface().step(pos, first);
            (may_squeeze || board.is_passable(side))
                && !board.has_thin_wall(pos, first)
                && !board.has_thin_wall(side, second)
        };
        let [left, right] = direction.sides();
        !board.has_thin_wall(pos, direction)
            && (!direction.is_diagonal()
                || self.moves.is_hexagonal()
                || has_detour(left, right)
                || has_detour(right, left))
    }

    fn surface(&self) -> Surface {
        self.board.surface().fitted_to(self.moves.tiling())
    }
}

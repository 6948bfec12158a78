//! Small questions about a map's cells.

use super::{Board, Travel};
use crate::geometry::{Direction, Moves, Pos};

impl Board {
    /// The open cells that one move from `pos` can reach, once each: by straight steps, then by
    /// diagonal ones, and then by [links](Board::set_link), in reading order.
    ///
    /// `pos` itself may be a wall, though no link is then taken. Off the map, there are none.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos};
    ///
    /// let grid = Grid::read(".#\n..", "#")?;
    /// assert!(grid.neighbours(Pos::new(0, 0), Moves::Eight).eq([Pos::new(0, 1)]));
    /// assert_eq!(grid.neighbours(Pos::new(0, 0), Moves::EightSqueeze).count(), 2);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    #[inline]
    pub fn neighbours(&self, pos: Pos, moves: Moves) -> impl Iterator<Item = Pos> + Clone + use<> {
        let has_marks = |pos| self.has_mark(self.cell_index().cell(pos), !0);
        let (steps, listed) = match self.contains(pos) {
            true if has_marks(pos) => (0, self.list_neighbours(pos, moves)),
            true => {
                let is_open = |direction| self.is_passable(pos.step(direction));
                let open = Direction::select(moves.directions(), is_open);
                (moves.exits(pos, open), Vec::new())
            }
            false => (0, Vec::new()),
        };
        Direction::each(steps)
            .map(move |direction| pos.step(direction))
            .chain(listed)
    }

    /// The neighbours of a cell that passages touch.
    #[inline(never)]
    fn list_neighbours(&self, pos: Pos, moves: Moves) -> Vec<Pos> {
        let index = self.cell_index();
        let steps = self.by_steps(pos, moves, Travel::Forward);
        let links = self.all_links().at(index.cell(pos), Travel::Forward);
        let linked = links.map(|link| index.pos(link.to)).filter(|&end| {
            self.is_passable(pos) && self.is_passable(end) && !steps.clone().any(|to| to == end)
        });
        steps.clone().chain(linked).collect()
    }

    #[inline]
    fn by_steps(
        &self,
        pos: Pos,
        moves: Moves,
        travel: Travel,
    ) -> impl Iterator<Item = Pos> + Clone + use<> {
        let steps = if self.contains(pos) {
            self.steps(pos, moves, travel)
        } else {
            0
        };
        let surface = self.surface;
        Direction::each(steps).map(move |direction| surface.step(pos, direction))
    }

    /// Where to stand to touch something: the open cells, other than `cells`, from which one
    /// step would enter one of `cells` if they were open. Links do not count.
    ///
    /// Pass them to [`nearest`](crate::Searcher::nearest) to walk up to a building, or to
    /// [`send_to_any`](crate::Crowd::send_to_any) to have a crowd surround it. For a large unit, see
    /// [the recipe](crate::recipes#walking-up-to-something-with-a-large-unit).
    ///
    /// They come once each, in reading order. A diagonal counts only if `moves` allows it past
    /// the corner, and cells off the map are ignored. The time is that of sorting `cells` and
    /// their neighbours, whatever the size of the map.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Pos};
    ///
    /// let grid = Grid::read("BB.\n#..", "B#")?;
    /// let doorsteps = grid.beside(&grid.find_all('B'), Moves::Four);
    /// assert_eq!(doorsteps, [Pos::new(2, 0), Pos::new(1, 1)]);
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn beside(&self, cells: &[Pos], moves: Moves) -> Vec<Pos> {
        let mut inside = cells.to_vec();
        inside.sort_unstable();
        // A diagonal that one of `cells` blocks does not matter: it starts a straight step away
        // from that cell.
        let mut around: Vec<Pos> = inside
            .iter()
            .flat_map(|&pos| self.by_steps(pos, moves, Travel::Backward))
            .filter(|pos| inside.binary_search(pos).is_err())
            .collect();
        around.sort_unstable();
        around.dedup();
        around
    }

    /// The open cells on the border of the map, once each, in reading order. Seams make no
    /// difference.
    pub fn edge(&self) -> Vec<Pos> {
        self.surface
            .rim()
            .filter(|&pos| self.is_passable(pos))
            .collect()
    }

    /// The cell of the map that is nearest to a point, such as a click, that may lie outside it.
    ///
    /// The cell may be a wall. A map with no cells gives (0, 0).
    ///
    /// ```
    /// use gridwalk::{Board, Pos};
    ///
    /// assert_eq!(Board::from_fn(4, 3, |_| true).clamp(9, -1), Pos::new(3, 0));
    /// ```
    pub fn clamp(&self, x: isize, y: isize) -> Pos {
        let within = |at: isize, len: usize| (at.max(0) as usize).min(len.saturating_sub(1));
        Pos::new(within(x, self.width()), within(y, self.height()))
    }
}

//! Maps, paths and fields, drawn as text or as SVG.

mod canvas;
mod layers;
mod passages;
mod shape;
mod svg;
mod text;

use std::collections::HashSet;
use std::fmt;

use crate::answer::{Field, Path};
use crate::board::Board;
use crate::crowd::{Crowd, Status};
use crate::flow::FlowField;
use crate::geometry::{Direction, Moves, Pos, Surface, Tiling, Wrap};
use crate::grid::Grid;
use crate::rules::Cost;

/// A map with a path and a field drawn over it. `Display` gives text for a
/// terminal, and [`svg`](Picture::svg) a self-contained image.
///
/// | In text | Means |
/// |---|---|
/// | `S`, `E` | the path's start and end |
/// | `1` to `9`, then `+` | its stops, in order |
/// | arrows | its other cells, each pointing at the next |
/// | `»` | a cell that it leaves by a link |
/// | `o`, `@`, `?`, `!` | a unit of a [crowd](Picture::crowd) that is walking, has arrived, has no path, or is stuck |
/// | `0` to `9` | off the path, the last digit of a cell's rounded cost in the field |
/// | a blank | off the path, a cell that is out of [view](Picture::view) |
/// | `.`, `#`, or the tile | any other cell |
///
/// Only the SVG shows [passages](crate::passages).
///
/// ```
/// use gridwalk::{Grid, Picture, Pos, bfs_path};
///
/// let grid: Grid = ".#..\n...#".parse()?;
/// let path = bfs_path(&grid, Pos::new(0, 0), Pos::new(3, 0)).unwrap();
/// let picture = Picture::new(&grid).path(&path);
/// assert_eq!(picture.to_string(), "S#→E\n→→↑#");
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), gridwalk::ParseError>(())
/// ```
///
/// # Hexagons
///
/// If the path, the field or the crowd has [hexagonal moves](crate::Moves#hexagons), the map is
/// drawn as hexagons. With neither, say so with [`moves`](Picture::moves). In text, each row of
/// `HexColumns` takes two lines.
///
/// ```
/// use gridwalk::{Grid, Moves, Picture, Pos, Searcher};
///
/// let grid: Grid = ".#..\n..#.\n....".parse()?;
/// let mut searcher = Searcher::new();
/// let path = searcher.path(&grid, Moves::HexRows, Pos::new(0, 0), Pos::new(3, 0))?;
/// let rows = [
///     "S # → E",
///     " → ↗ # .",
///     ". . . .",
/// ];
/// assert_eq!(Picture::new(&grid).path(path).to_string(), rows.join("\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Picture<'a> {
    board: &'a Board,
    tiles: Option<Tiles>,
    path: Option<&'a Path>,
    line: Vec<Pos>,
    field: Option<AnyField<'a>>,
    crowd: Option<&'a Crowd>,
    view: Option<HashSet<Pos>>,
    moves: Option<Moves>,
}

#[derive(Clone, Copy)]
enum AnyField<'a> {
    Field(&'a Field),
    Flow(&'a FlowField),
}

/// How a walk gets from one of its cells to the next.
#[derive(Clone, Copy)]
enum Crossing {
    Straight,
    Seam(Direction),
    Link,
}

/// The text of every tile, in reading order.
#[derive(Clone)]
struct Tiles {
    text: String,
    /// Where each tile's text begins, and where the last one ends.
    offsets: Vec<usize>,
}

impl<'a> Picture<'a> {
    /// A picture of a map's walls and open cells.
    pub fn new(map: &'a (impl AsRef<Board> + ?Sized)) -> Picture<'a> {
        Picture {
            board: map.as_ref(),
            tiles: None,
            path: None,
            line: Vec::new(),
            field: None,
            crowd: None,
            view: None,
            moves: None,
        }
    }

    /// A picture of a grid with its [`tiles`](Picture::tiles).
    ///
    /// A grid has no costs or passages. To show those too, use `Picture::new(&board).tiles(&grid)`.
    pub fn with_tiles(grid: &'a Grid<impl fmt::Display>) -> Picture<'a> {
        Picture::new(grid).tiles(grid)
    }

    /// Shows each cell as the `grid`'s tile there displays itself.
    ///
    /// A tile is only ever text: markup is escaped, and control characters become `�`.
    ///
    /// ```
    /// use gridwalk::{Grid, Picture, Wrap};
    ///
    /// let map = Grid::read("~.^", "^")?;
    /// let mut world = map.board().clone();
    /// world.set_wrap(Wrap::X);
    /// assert_eq!(Picture::new(&world).tiles(&map).to_string(), "~.^");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn tiles(mut self, grid: &Grid<impl fmt::Display>) -> Picture<'a> {
        let is_unprintable =
            |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
        let mut tiles = Tiles {
            text: String::new(),
            offsets: vec![0],
        };
        for pos in self.positions() {
            let tile = grid
                .get(pos)
                .map_or_else(|| self.tile(pos).to_owned(), ToString::to_string);
            tiles.text += &tile.replace(is_unprintable, "\u{fffd}");
            tiles.offsets.push(tiles.text.len());
        }
        self.tiles = Some(tiles);
        self
    }

    /// Draws `path`, with its ends and stops, in place of any earlier one.
    pub fn path(self, path: &'a Path) -> Picture<'a> {
        Picture {
            path: Some(path),
            ..self
        }
    }

    /// Draws a line through `cells`, which need not be neighbours, in place of any earlier one.
    ///
    /// This shows a [`Walk`](crate::Walk), or a path's [`waypoints`](Path::waypoints). Text marks only the
    /// cells given: alone as a path's are, and over a path as `o`. Those off the map are left out.
    ///
    /// ```
    /// use gridwalk::{Board, Picture, Pos};
    ///
    /// let board = Board::from_fn(5, 2, |_| true);
    /// let hops = [Pos::new(0, 0), Pos::new(2, 1), Pos::new(4, 0)];
    /// assert_eq!(Picture::new(&board).line(&hops).to_string(), "S...E\n..↗..");
    /// ```
    pub fn line(self, cells: &[Pos]) -> Picture<'a> {
        let mut line: Vec<Pos> = cells
            .iter()
            .copied()
            .filter(|&pos| self.board.contains(pos))
            .collect();
        line.dedup();
        Picture { line, ..self }
    }

    /// Draws `field`, in place of any earlier one.
    pub fn field(mut self, field: &'a Field) -> Picture<'a> {
        self.field = Some(AnyField::Field(field));
        self
    }

    /// Draws a flow field as [`field`](Picture::field) does, in place of any earlier field.
    pub fn flow(mut self, flow: &'a FlowField) -> Picture<'a> {
        self.field = Some(AnyField::Flow(flow));
        self
    }

    /// Draws the units of a crowd over all else, in place of any earlier one. In text, a unit is `o`
    /// if it is walking, `@` if it has arrived, `?` with no path and `!` if stuck. The SVG has those on discs.
    ///
    /// ```
    /// use gridwalk::{Crowd, Grid, Moves, Picture, Pos, Searcher};
    ///
    /// let grid = Grid::read("....#.", "#")?;
    /// let mut crowd = Crowd::new(Moves::Four);
    /// for (from, to) in [(0, 2), (3, 3), (5, 0)] {
    ///     let unit = crowd.add(Pos::new(from, 0)).unwrap();
    ///     crowd.send(unit, Pos::new(to, 0));
    /// }
    /// Searcher::new().advance(&grid, &mut crowd);
    /// assert_eq!(Picture::new(&grid).crowd(&crowd).to_string(), ".o.@#?");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn crowd(mut self, crowd: &'a Crowd) -> Picture<'a> {
        self.crowd = Some(crowd);
        self
    }

    /// Draws a [field of view](crate::Sight::visible_from), in place of any earlier one. The cells
    /// that are not among those `seen` are blank in text, and dark in the SVG.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Picture, Pos};
    ///
    /// let grid = Grid::read("@.#.\n....", "#")?;
    /// let seen = grid.sight(Moves::HexRows).visible_from(Pos::new(0, 0), 2);
    /// let picture = Picture::with_tiles(&grid).moves(Moves::HexRows).view(&seen);
    /// assert_eq!(picture.to_string(), "@ . #  \n . .    ");
    /// # Ok::<(), gridwalk::ParseError>(())
    /// ```
    pub fn view(mut self, seen: &[Pos]) -> Picture<'a> {
        self.view = Some(seen.iter().copied().collect());
        self
    }

    /// Draws the cells in the shape that these `moves` give them, whatever the path and the field say.
    pub fn moves(mut self, moves: Moves) -> Picture<'a> {
        self.moves = Some(moves);
        self
    }

    /// The picture as an SVG document, with the field as a heat map from light (near) to dark.
    /// On a board with costs, dearer cells are shaded browner. A thin wall is a dark line, a one-way step
    /// is a chevron that points the way that is allowed, and a link is a dashed arrow.
    ///
    /// Its size follows the number of runs of like cells: some tens of kilobytes
    /// for a 512×512 game map, and under a megabyte for a maze. Hexagons take up to
    /// 100 bytes each. Tiles other than plain floor and wall are lettered,
    /// unless there are more than 10,000 of them.
    pub fn svg(&self) -> String {
        svg::Svg(self).to_string()
    }

    fn tiling(&self) -> Tiling {
        let of_field = self.field.map(|field| match field {
            AnyField::Field(field) => field.tiling(),
            AnyField::Flow(flow) => flow.tiling(),
        });
        let of_path = self.path.map(|path| path.tiling);
        self.moves
            .map(Moves::tiling)
            .or(of_path)
            .or(of_field)
            .or(self.crowd.map(Crowd::tiling))
            .unwrap_or_default()
    }

    fn cost(&self, pos: Pos) -> Option<Cost> {
        match self.field? {
            AnyField::Field(field) => field.get(pos),
            AnyField::Flow(flow) => flow.get(pos),
        }
    }

    fn is_hidden(&self, pos: Pos) -> bool {
        self.view.as_ref().is_some_and(|seen| !seen.contains(&pos))
    }

    /// How each move of a `path` is made or, with none, each move of the line.
    fn crossings(&self, path: Option<&Path>) -> Vec<Crossing> {
        // A path may be drawn on a grid, which does not know the seams of the board that it crossed.
        let surface = match path {
            Some(_) => Surface::new(self.board.width(), self.board.height(), Wrap::Both),
            None => self.board.surface(),
        };
        let crossing = |(step, ends): (usize, &[Pos])| {
            let (from, to) = (ends[0], ends[1]);
            let is_far = Direction::between(from, to).is_none();
            let seam = surface.direction(from, to).filter(|_| is_far);
            let is_link = match path {
                Some(path) => path.is_link(step),
                None => is_far && seam.is_none() && self.board.link(from, to).is_some(),
            };
            match seam {
                _ if is_link => Crossing::Link,
                Some(direction) => Crossing::Seam(direction),
                None => Crossing::Straight,
            }
        };
        let cells = path.map_or(&self.line[..], Path::positions);
        cells.windows(2).enumerate().map(crossing).collect()
    }

    fn tile(&self, pos: Pos) -> &str {
        let index = pos.y * self.board.width() + pos.x;
        match &self.tiles {
            Some(Tiles { text, offsets }) => &text[offsets[index]..offsets[index + 1]],
            None if self.board.is_passable(pos) => ".",
            None => "#",
        }
    }

    fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        self.board.cell_index().positions()
    }

    /// Each unit on the map, with its status and the sign for that.
    fn units(&self) -> impl Iterator<Item = (Pos, Status, char)> {
        let units = self
            .crowd
            .into_iter()
            .flat_map(|crowd| crowd.iter().map(|(unit, pos)| (pos, crowd.status(unit))));
        units
            .filter(|&(pos, _)| self.board.contains(pos) && !self.is_hidden(pos))
            .filter_map(|(pos, status)| {
                let sign = match status? {
                    Status::Walking => 'o',
                    Status::Arrived => '@',
                    Status::NoPath => '?',
                    Status::Stuck => '!',
                };
                Some((pos, status?, sign))
            })
    }

    /// The path's stops and ends with their names. Where they coincide, the later one shows.
    fn badges(&self) -> Vec<(Pos, String)> {
        let Some(path) = self.path else {
            let ends = [(self.line.last(), "E"), (self.line.first(), "S")].into_iter();
            return ends
                .filter_map(|(pos, name)| Some((*pos?, name.to_owned())))
                .collect();
        };
        let stops = path
            .legs()
            .filter_map(<[Pos]>::last)
            .zip(1..)
            .map(|(&stop, number)| (stop, format!("{number}")));
        let ends = [(path.end(), "E".to_owned()), (path.start(), "S".to_owned())];
        stops
            .take(path.legs().len().saturating_sub(1))
            .chain(ends)
            .filter(|&(pos, _)| self.board.contains(pos))
            .collect()
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture(\n{self}\n)")
    }
}

//! The passages of an SVG picture: thin walls, one-way steps and links.

use std::fmt::{self, Formatter, Write};

use super::Picture;
use super::canvas::{Point, centre};
use super::layers::WALL;
use super::shape::Shape;
use crate::geometry::{Direction, Moves, Tiling};

const ONE_WAY_COLOUR: &str = "#0e7490";
const LINK_COLOUR: &str = "#a21caf";

impl Picture<'_> {
    pub(super) fn draw_passages(&self, f: &mut Formatter<'_>, scale: f64) -> fmt::Result {
        let (board, tiling) = (self.board, self.tiling());
        let [mut walls, mut chevrons, mut shafts, mut heads] = [(); 4].map(|()| Shape::default());
        for (pos, forbidden) in board.forbidden_by_cell() {
            let steps = match tiling {
                Tiling::Squares => forbidden,
                Tiling::HexRows => Moves::HexRows.exits(pos, forbidden),
                Tiling::HexColumns => Moves::HexColumns.exits(pos, forbidden),
            };
            for direction in Direction::each(steps) {
                let next = pos.step(direction);
                let [here, there] = [pos, next].map(|pos| centre(tiling, pos));
                let border = here.toward(there, 0.5);
                let half_side = match tiling {
                    Tiling::Squares if direction.is_diagonal() => 0.25,
                    Tiling::Squares => 0.5,
                    _ => 0.29,
                };
                if !board.has_thin_wall(pos, direction) {
                    add_mark(
                        &mut chevrons,
                        there,
                        border,
                        &[[-0.1, -0.2], [0.1, 0.0], [-0.1, 0.2]],
                        1.0,
                    )?;
                } else if pos < next || !board.contains(next) {
                    add_mark(
                        &mut walls,
                        here,
                        border,
                        &[[0.0, -1.0], [0.0, 1.0]],
                        half_side,
                    )?;
                }
            }
        }
        for (from, to, _) in board.links() {
            let [start, end] = [from, to].map(|pos| centre(tiling, pos));
            // Stairs lead both ways, and two dashed lines would fill each other's gaps.
            if from < to || board.link(to, from).is_none() {
                write!(
                    shafts.data(),
                    "M{} {}L{} {}",
                    start.x,
                    start.y,
                    end.x,
                    end.y
                )?;
            }
            add_mark(
                &mut heads,
                start,
                end,
                &[[-0.6, -0.15], [-0.3, 0.0], [-0.6, 0.15]],
                scale,
            )?;
        }
        let pen = |colour: &str, width: f64| {
            format!(
                r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round""#
            )
        };
        walls.write(f, &pen(WALL, 0.16))?;
        chevrons.write(f, &pen(ONE_WAY_COLOUR, 0.1))?;
        let link_pen = pen(LINK_COLOUR, scale / 16.0);
        shafts.write(
            f,
            &format!(r#"{link_pen} stroke-dasharray="{}""#, scale / 4.0),
        )?;
        heads.write(f, &link_pen)
    }
}

/// Adds a line through some `corners`, in units of `size`. Each is so far ahead of `origin` and so
/// far to its side, for one who comes `from` another point.
fn add_mark(
    shape: &mut Shape,
    from: Point,
    origin: Point,
    corners: &[[f64; 2]],
    size: f64,
) -> fmt::Result {
    let length = (origin.x - from.x).hypot(origin.y - from.y);
    let [dx, dy] = [origin.x - from.x, origin.y - from.y].map(|part| part * size / length);
    let data = shape.data();
    data.push('M');
    for [ahead, aside] in corners {
        let [x, y] = [
            origin.x + ahead * dx - aside * dy,
            origin.y + ahead * dy + aside * dx,
        ];
        write!(
            data,
            "{} {} ",
            (x * 100.0).round() / 100.0,
            (y * 100.0).round() / 100.0
        )?;
    }
    Ok(())
}

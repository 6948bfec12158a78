//! A picture as an SVG document: its [cells](super::layers), then its [passages](super::passages), lines,
//! letters and badges.

use std::fmt::{self, Formatter, Write};

use super::canvas::{Badge, Canvas, Point, centre};
use super::shape::Shape;
use super::{Crossing, Picture};
use crate::answer::Path;
use crate::crowd::Status;
use crate::geometry::Pos;

const PATH_COLOUR: &str = "#f0692e";
/// The colour of a line that is drawn over a path.
const LINE_COLOUR: &str = "#1d4ed8";
const MOST_LETTERED: usize = 10_000;

pub struct Svg<'a>(pub &'a Picture<'a>);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Svg(picture) = self;
        let canvas = Canvas::new(picture);
        let lettered = picture.lettered_cells();
        write_opening_tag(f, &canvas, picture.pixels_per_cell(&lettered))?;
        picture.paint_cells(f)?;
        picture.draw_passages(f, canvas.scale)?;
        picture.draw_lines(f, canvas.scale)?;
        for pos in lettered {
            let is_open = picture.board.is_passable(pos);
            let fill = if is_open { "" } else { r##" fill="#ccc""## };
            write_text(f, picture.tile(pos), centre(picture.tiling(), pos), fill)?;
        }
        for badge in &canvas.badges {
            write_badge(f, badge)?;
        }
        for (pos, status, sign) in picture.units() {
            let colour = match status {
                Status::Walking => "#2563eb",
                Status::Arrived => "#15803d",
                Status::NoPath | Status::Stuck => "#b91c1c",
            };
            let unit = Badge {
                centre: centre(picture.tiling(), pos),
                diameter: 1.0,
                colour,
                name: sign.into(),
            };
            write_badge(f, &unit)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Picture<'_> {
    /// The cells whose tiles are not plain floor or wall, unless there are too many.
    fn lettered_cells(&self) -> Vec<Pos> {
        let is_lettered = |&pos: &Pos| match self.tile(pos).trim() {
            _ if self.is_hidden(pos) => false,
            "" => false,
            "." => !self.board.is_passable(pos),
            "#" | "*" | "@" => self.board.is_passable(pos),
            _ => true,
        };
        let lettered = Vec::from_iter(self.positions().filter(is_lettered).take(MOST_LETTERED + 1));
        if lettered.len() > MOST_LETTERED {
            Vec::new()
        } else {
            lettered
        }
    }

    /// Enough to read the longest of the `lettered` tiles, if the image stays small.
    fn pixels_per_cell(&self, lettered: &[Pos]) -> f64 {
        let widths = lettered.iter().map(|&pos| columns(self.tile(pos)));
        let enough = 9 * widths.fold(3, usize::max) + 1;
        let longer_side = self.board.width().max(self.board.height()).max(1);
        (1024 / longer_side).clamp(1, enough) as f64
    }

    fn draw_lines(&self, f: &mut Formatter<'_>, scale: f64) -> fmt::Result {
        write_polylines(f, &self.polylines(self.path), PATH_COLOUR, scale / 5.0)?;
        if self.path.is_none() {
            return Ok(());
        }
        write_polylines(f, &self.polylines(None), LINE_COLOUR, scale / 10.0)?;
        let radius = scale / 5.0;
        for Point { x, y } in self.line.iter().map(|&pos| centre(self.tiling(), pos)) {
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{LINE_COLOUR}"/>"#
            )?;
        }
        Ok(())
    }

    /// The parts of a `path` or, with none, of the line. One ends at a link, or halfway over a seam.
    fn polylines(&self, path: Option<&Path>) -> Vec<Vec<Point>> {
        let centre = |pos| centre(self.tiling(), pos);
        let border = |pos: Pos, direction| centre(pos).toward(centre(pos.step(direction)), 0.5);
        let cells = path.map_or(&self.line[..], Path::positions);
        let mut polylines = Vec::new();
        let mut points = Vec::from_iter(cells.first().copied().map(centre));
        for (step, crossing) in cells.windows(2).zip(self.crossings(path)) {
            match crossing {
                Crossing::Straight => {}
                Crossing::Link => polylines.push(std::mem::take(&mut points)),
                Crossing::Seam(direction) => {
                    points.push(border(step[0], direction));
                    polylines.push(std::mem::take(&mut points));
                    points.push(border(step[1], direction.opposite()));
                }
            }
            points.push(centre(step[1]));
        }
        polylines.push(points);
        polylines
    }
}

fn write_opening_tag(f: &mut Formatter<'_>, canvas: &Canvas, pixels_per_cell: f64) -> fmt::Result {
    let Point { x: left, y: top } = canvas.top_left;
    let width = canvas.bottom_right.x - left;
    let height = canvas.bottom_right.y - top;
    writeln!(
        f,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"{left} {top} {width} {height}\" \
         font-family=\"monospace\" font-size=\".7\" text-anchor=\"middle\">",
        (width * pixels_per_cell).ceil(),
        (height * pixels_per_cell).ceil(),
    )
}

fn write_badge(f: &mut Formatter<'_>, badge: &Badge) -> fmt::Result {
    let Point { x, y } = badge.centre;
    write!(
        f,
        r#"<g transform="translate({x} {y}) scale({})">"#,
        badge.diameter
    )?;
    writeln!(f, r#"<circle r=".48" fill="{}"/>"#, badge.colour)?;
    write_text(f, &badge.name, Point::default(), r##" fill="#fff""##)?;
    writeln!(f, "</g>")
}

/// Writes `text` in the middle of a cell, small enough to stay within it.
fn write_text(f: &mut Formatter<'_>, text: &str, centre: Point, attributes: &str) -> fmt::Result {
    let Point { x, y } = centre;
    if columns(text) <= 2 {
        write!(f, r#"<text x="{x}" y="{}""#, y + 0.25)?;
    } else {
        let size = 1.4 / columns(text) as f64;
        let baseline = y + 0.35 * size;
        write!(
            f,
            r#"<text x="{x}" y="{baseline:.3}" font-size="{size:.3}""#
        )?;
    }
    let escaped = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    writeln!(f, "{attributes}>{escaped}</text>")
}

fn write_polylines(
    f: &mut Formatter<'_>,
    polylines: &[Vec<Point>],
    colour: &str,
    width: f64,
) -> fmt::Result {
    let step = |ends: &[Point]| [ends[1].x - ends[0].x, ends[1].y - ends[0].y];
    let mut shape = Shape::default();
    for points in polylines {
        let steps = Vec::from_iter(points.windows(2));
        for (number, straight) in steps.chunk_by(|a, b| step(a) == step(b)).enumerate() {
            let data = shape.data();
            if number == 0 || data.is_empty() {
                let Point { x, y } = straight[0][0];
                write!(data, "M{x} {y}")?;
            }
            let [dx, dy] = step(straight[0]).map(|step| step * straight.len() as f64);
            write!(data, "l{dx} {dy}")?;
        }
    }
    let attributes =
        format!(r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round""#);
    shape.write(f, &attributes)
}

/// How many letters of a fixed-width font a text is as wide as. Symbols and East Asian
/// letters take two.
fn columns(text: &str) -> usize {
    let widths = text
        .chars()
        .map(|symbol| if symbol < '\u{1100}' { 1 } else { 2 });
    widths.sum()
}

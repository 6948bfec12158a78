//! A picture as an SVG document.

use std::fmt::{self, Formatter, Write};

use super::Picture;
use super::canvas::{Badge, Canvas, columns};
use crate::answer::Field;
use crate::grid::Pos;

const HEAT: [&str; 12] = [
    "#fff7c2", "#f1f3b5", "#dcedb2", "#c2e5b5", "#a5dbbb", "#88d0c1", "#6fc3c6", "#5cb3c8",
    "#53a1c6", "#548ec0", "#5c7ab5", "#6567a6",
];
const EARTH: [&str; 6] = [
    "#e6d6b0", "#d2b880", "#b89658", "#987238", "#745022", "#4f3212",
];
const MAX_LETTERED: usize = 10_000;

pub struct Svg<'a>(pub &'a Picture<'a>);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (
            Picture {
                board,
                path,
                line,
                field,
                ..
            },
            canvas,
        ) = (self.0, Canvas::new(self.0));
        let Canvas {
            left,
            top,
            width,
            height,
            scale,
            ..
        } = canvas;
        let lettered = self.lettered_cells();
        let longest = lettered
            .iter()
            .map(|&pos| columns(self.0.tile(pos)))
            .fold(3, usize::max);
        let pixels =
            (1024 / board.width().max(board.height()).max(1)).clamp(1, 9 * longest + 1) as f64;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"{left} {top} {width} {height}\" \
             font-family=\"monospace\" font-size=\".7\" text-anchor=\"middle\">",
            (width * pixels).ceil(),
            (height * pixels).ceil(),
        )?;
        writeln!(
            f,
            r##"<rect x="-.5" y="-.5" width="{}" height="{}" fill="#f7f5f0"/>"##,
            board.width(),
            board.height()
        )?;
        writeln!(
            f,
            r#"<g transform="translate(-.5)" fill="none" shape-rendering="crispEdges">"#
        )?;
        field.map_or(Ok(()), |field| self.heat_map(f, field))?;
        self.terrain(f)?;
        self.runs(
            f,
            &["#30343f"],
            |pos| (!board.is_passable(pos)).then_some(0),
            |_| false,
        )?;
        writeln!(f, "</g>")?;
        match path {
            None => polyline(f, line, "#f0692e", scale / 5.0)?,
            Some(path) => {
                polyline(f, path.positions(), "#f0692e", scale / 5.0)?;
                polyline(f, line, "#1d4ed8", scale / 10.0)?;
                line.iter().try_for_each(|Pos { x, y }| {
                    writeln!(
                        f,
                        r##"<circle cx="{x}" cy="{y}" r="{}" fill="#1d4ed8"/>"##,
                        scale / 5.0
                    )
                })?;
            }
        }
        for pos in lettered {
            let fill = if board.is_passable(pos) {
                ""
            } else {
                r##" fill="#ccc""##
            };
            text(f, self.0.tile(pos), (pos.x as f64, pos.y as f64), fill)?;
        }
        for Badge {
            name,
            colour,
            x,
            y,
            diameter,
        } in &canvas.badges
        {
            writeln!(
                f,
                r#"<g transform="translate({x} {y}) scale({diameter})"><circle r=".48" fill="{colour}"/>"#
            )?;
            text(f, name, (0.0, 0.0), r##" fill="#fff""##)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    /// Shades each cell by the rank of its cost, so that one very dear cell does not wash out the rest.
    fn terrain(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let board = self.0.board;
        let costs: Vec<u32> = board
            .terrain()
            .into_iter()
            .flat_map(|terrain| terrain.distinct_costs())
            .collect();
        if costs.len() < 2 {
            return Ok(());
        }
        let shade = |pos| {
            let rank = costs.binary_search(&board.cost(pos)?).ok()?;
            (rank * EARTH.len())
                .div_ceil(costs.len() - 1)
                .checked_sub(1)
        };
        writeln!(
            f,
            r#"<g opacity="{}">"#,
            if self.0.field.is_some() { 0.3 } else { 0.6 }
        )?;
        self.runs(f, &EARTH, shade, |pos| !board.is_passable(pos))?;
        writeln!(f, "</g>")
    }

    fn heat_map(&self, f: &mut Formatter<'_>, field: &Field) -> fmt::Result {
        let dearest = field
            .iter()
            .map(|(_, cost)| cost.to_f64())
            .fold(1.0, f64::max);
        let band = |pos| {
            Some((field.get(pos)?.to_f64() / dearest * (HEAT.len() - 1) as f64).round() as usize)
        };
        // Walls are drawn later, so a run may pass under them.
        self.runs(f, &HEAT, band, |pos| !self.0.board.is_passable(pos))
    }

    /// Paints each row as strokes, one for each run of cells of one colour.
    fn runs(
        &self,
        f: &mut Formatter<'_>,
        colours: &[&str],
        colour_of: impl Fn(Pos) -> Option<usize>,
        is_hidden: impl Fn(Pos) -> bool,
    ) -> fmt::Result {
        let width = self.0.board.width();
        let mut strokes = vec![(String::new(), Pos::new(0, 0)); colours.len()];
        for y in 0..self.0.board.height() {
            let mut start = Pos::new(0, y);
            while start.x < width {
                let colour = colour_of(start);
                let differs = |pos: &Pos| colour_of(*pos) != colour && !is_hidden(*pos);
                let end = (start.x + 1..width)
                    .map(|x| Pos::new(x, y))
                    .find(differs)
                    .unwrap_or(Pos::new(width, y));
                if let Some((data, pen)) = colour.map(|colour| &mut strokes[colour]) {
                    let (dx, dy) = delta(*pen, start);
                    write!(data, "m{dx} {dy}h{}", end.x - start.x)?;
                    *pen = end;
                }
                start = end;
            }
        }
        let mut painted = colours
            .iter()
            .zip(strokes)
            .filter(|(_, (data, _))| !data.is_empty());
        painted.try_for_each(|(colour, (data, _))| {
            writeln!(f, r#"<path stroke="{colour}" d="{data}"/>"#)
        })
    }

    /// The cells whose tiles are not plain floor or wall, unless there are too many.
    fn lettered_cells(&self) -> Vec<Pos> {
        let Svg(picture) = self;
        let is_plain = |pos| match picture.tile(pos).trim() {
            "" => true,
            "." => picture.board.is_passable(pos),
            "#" | "*" | "@" => !picture.board.is_passable(pos),
            _ => false,
        };
        let lettered: Vec<_> = picture
            .positions()
            .filter(|&pos| !is_plain(pos))
            .take(MAX_LETTERED + 1)
            .collect();
        if lettered.len() > MAX_LETTERED {
            Vec::new()
        } else {
            lettered
        }
    }
}

/// Writes `content` in the middle of a cell, small enough to stay within it.
fn text(f: &mut Formatter<'_>, content: &str, (x, y): (f64, f64), attributes: &str) -> fmt::Result {
    let escaped = content
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    match columns(content) {
        ..=2 => writeln!(
            f,
            r#"<text x="{x}" y="{}"{attributes}>{escaped}</text>"#,
            y + 0.25
        ),
        columns => {
            let size = 1.4 / columns as f64;
            writeln!(
                f,
                r#"<text x="{x}" y="{:.3}" font-size="{size:.3}"{attributes}>{escaped}</text>"#,
                y + 0.35 * size
            )
        }
    }
}

fn polyline(f: &mut Formatter<'_>, cells: &[Pos], colour: &str, width: f64) -> fmt::Result {
    let Some(Pos { x, y }) = cells.first() else {
        return Ok(());
    };
    write!(
        f,
        r#"<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" d="M{x} {y}"#
    )?;
    let steps: Vec<_> = cells
        .windows(2)
        .map(|step| delta(step[0], step[1]))
        .collect();
    for straight in steps.chunk_by(|a, b| a == b) {
        let ((dx, dy), length) = (straight[0], straight.len() as isize);
        write!(f, "l{} {}", dx * length, dy * length)?;
    }
    writeln!(f, "\"/>")
}

fn delta(from: Pos, to: Pos) -> (isize, isize) {
    (
        to.x as isize - from.x as isize,
        to.y as isize - from.y as isize,
    )
}

//! One unit is one cell, and whole numbers are the centres of cells.

use std::fmt::{self, Formatter, Write};

use super::Picture;
use crate::answer::{Field, Path};
use crate::grid::Pos;

const HEAT: [&str; 12] = [
    "#fff7c2", "#f1f3b5", "#dcedb2", "#c2e5b5", "#a5dbbb", "#88d0c1", "#6fc3c6", "#5cb3c8",
    "#53a1c6", "#548ec0", "#5c7ab5", "#6567a6",
];
const MAX_LETTERED: usize = 10_000;

pub struct Svg<'a>(pub &'a Picture<'a>);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Picture {
            board, path, field, ..
        } = *self.0;
        let (width, height) = (board.width(), board.height());
        let pixels = (1024 / width.max(height).max(1)).clamp(1, 28);
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"-.5 -.5 {width} {height}\" \
             font-family=\"monospace\" font-size=\".7\" text-anchor=\"middle\">",
            width * pixels,
            height * pixels,
        )?;
        writeln!(
            f,
            r##"<rect x="-.5" y="-.5" width="{width}" height="{height}" fill="#f7f5f0"/>"##
        )?;
        writeln!(
            f,
            r#"<g transform="translate(-.5)" fill="none" shape-rendering="crispEdges">"#
        )?;
        field.map_or(Ok(()), |field| self.heat_map(f, field))?;
        self.runs(
            f,
            &["#30343f"],
            |pos| (!board.is_passable(pos)).then_some(0),
            |_| false,
        )?;
        writeln!(f, "</g>")?;
        // On a large map, marks outgrow their cells so that they can be seen.
        let scale = (width.max(height) as f64 / 50.0).ceil();
        path.map_or(Ok(()), |path| line(f, path, scale))?;
        self.letters(f)?;
        self.landmarks(f, scale)?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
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

    fn letters(&self, f: &mut Formatter<'_>) -> fmt::Result {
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
            return Ok(());
        }
        lettered.into_iter().try_for_each(|pos| {
            let text = picture
                .tile(pos)
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            let fill = if picture.board.is_passable(pos) {
                ""
            } else {
                r##" fill="#ccc""##
            };
            writeln!(
                f,
                r#"<text x="{}" y="{}.25"{fill}>{text}</text>"#,
                pos.x, pos.y
            )
        })
    }

    fn landmarks(&self, f: &mut Formatter<'_>, scale: f64) -> fmt::Result {
        self.0.landmarks().into_iter().try_for_each(|(Pos { x, y }, name)| {
            // A stop's number sits at its corner, and leaves the key's letter in view.
            let (colour, place) = match &*name {
                "S" => ("#1b7f3b", ""),
                "E" => ("#b3261e", ""),
                _ => ("#5b3fa8", " translate(.45 -.45) scale(.7)"),
            };
            write!(f, r#"<g transform="translate({x} {y}) scale({scale}){place}">"#)?;
            writeln!(f, r##"<circle r=".48" fill="{colour}"/><text y=".25" fill="#fff">{name}</text></g>"##)
        })
    }
}

fn line(f: &mut Formatter<'_>, path: &Path, scale: f64) -> fmt::Result {
    let (Pos { x, y }, width) = (path.start(), scale / 5.0);
    write!(
        f,
        r##"<path fill="none" stroke="#f0692e" stroke-width="{width}" stroke-linejoin="round" d="M{x} {y}"##
    )?;
    let steps: Vec<_> = path
        .positions()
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

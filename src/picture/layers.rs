//! The cells of an SVG picture, painted in layers: floor, heat map, terrain, walls and darkness.

use std::fmt::{self, Formatter, Write};

use super::Picture;
use super::canvas::centre;
use super::shape::Shape;
use crate::geometry::{Pos, Tiling};

const FLOOR: &str = "#f7f5f0";
pub const WALL: &str = "#30343f";
const DARK: &str = "#000";
const HEX_OUTLINE: &str = "#c9c5ba";
const HEAT: [&str; 12] = [
    "#fff7c2", "#f1f3b5", "#dcedb2", "#c2e5b5", "#a5dbbb", "#88d0c1", "#6fc3c6", "#5cb3c8",
    "#53a1c6", "#548ec0", "#5c7ab5", "#6567a6",
];
const EARTH: [&str; 6] = [
    "#e6d6b0", "#d2b880", "#b89658", "#987238", "#745022", "#4f3212",
];
/// Hexagons are drawn in this many parts of a cell, so that every corner is a whole number.
const HEX_PARTS: f64 = 48.0;

impl Picture<'_> {
    pub(super) fn paint_cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.tiling() == Tiling::Squares {
            let width = self.board.width();
            let height = self.board.height();
            writeln!(
                f,
                r#"<rect x="-.5" y="-.5" width="{width}" height="{height}" fill="{FLOOR}"/>"#
            )?;
            writeln!(
                f,
                r#"<g transform="translate(-.5)" fill="none" shape-rendering="crispEdges">"#
            )?;
        } else {
            let scale = 1.0 / HEX_PARTS;
            writeln!(
                f,
                r#"<g transform="scale({scale})" stroke="{HEX_OUTLINE}" stroke-width="2">"#
            )?;
            self.paint(f, &[FLOOR], |_| Some(0))?;
        }
        if self.field.is_some() {
            self.paint_heat_map(f)?;
        }
        self.paint_terrain(f)?;
        self.paint(f, &[WALL], |pos| {
            (!self.board.is_passable(pos)).then_some(0)
        })?;
        if self.view.is_some() {
            writeln!(f, r#"<g opacity=".55">"#)?;
            self.paint(f, &[DARK], |pos| self.is_hidden(pos).then_some(0))?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</g>")
    }

    fn paint_heat_map(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let costs = self
            .positions()
            .filter_map(|pos| Some(self.cost(pos)?.to_f64()));
        let dearest = costs.fold(1.0, f64::max);
        self.paint(f, &HEAT, |pos| {
            let share = self.cost(pos)?.to_f64() / dearest;
            Some((share * (HEAT.len() - 1) as f64).round() as usize)
        })
    }

    /// Shades each cell by the rank of its cost, so that one very dear cell does not wash out the rest.
    fn paint_terrain(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let terrain = self.board.terrain().into_iter();
        let costs = Vec::from_iter(terrain.flat_map(|terrain| terrain.distinct_costs()));
        if costs.len() < 2 {
            return Ok(());
        }
        let opacity = if self.field.is_some() { 0.3 } else { 0.6 };
        writeln!(f, r#"<g opacity="{opacity}">"#)?;
        self.paint(f, &EARTH, |pos| {
            let rank = costs.binary_search(&self.board.cost(pos)?).ok()?;
            (rank * EARTH.len())
                .div_ceil(costs.len() - 1)
                .checked_sub(1)
        })?;
        writeln!(f, "</g>")
    }

    /// Paints one layer. `colour_of` gives a cell's index among the `colours`, if it has one.
    fn paint(
        &self,
        f: &mut Formatter<'_>,
        colours: &[&str],
        colour_of: impl Fn(Pos) -> Option<usize>,
    ) -> fmt::Result {
        let mut shapes = vec![Shape::default(); colours.len()];
        let attribute = if self.tiling() == Tiling::Squares {
            // Only the darkness outside a view is painted over the walls.
            let is_under_walls = colours != [DARK];
            self.add_runs(&mut shapes, is_under_walls, colour_of)?;
            "stroke"
        } else {
            self.add_hexagons(&mut shapes, colour_of)?;
            "fill"
        };
        for (colour, shape) in colours.iter().zip(shapes) {
            shape.write(f, &format!(r#"{attribute}="{colour}""#))?;
        }
        Ok(())
    }

    /// Adds to each colour's shape a stroke for every run of its cells along a row. A layer that
    /// walls will cover may run on under them.
    fn add_runs(
        &self,
        shapes: &mut [Shape],
        is_under_walls: bool,
        colour_of: impl Fn(Pos) -> Option<usize>,
    ) -> fmt::Result {
        let width = self.board.width();
        let mut pens = vec![Pos::new(0, 0); shapes.len()];
        for y in 0..self.board.height() {
            let mut start = Pos::new(0, y);
            while start.x < width {
                let colour = colour_of(start);
                let is_covered =
                    |pos| colour.is_some() && is_under_walls && !self.board.is_passable(pos);
                let ends_run = |&pos: &Pos| colour_of(pos) != colour && !is_covered(pos);
                let mut rest = (start.x + 1..width).map(|x| Pos::new(x, y));
                let end = rest.find(ends_run).unwrap_or(Pos::new(width, y));
                if let Some(colour) = colour {
                    let data = shapes[colour].data();
                    let pen = std::mem::replace(&mut pens[colour], end);
                    let pen = if data.is_empty() { Pos::new(0, 0) } else { pen };
                    let dx = start.x as isize - pen.x as isize;
                    write!(data, "m{dx} {}h{}", y - pen.y, end.x - start.x)?;
                }
                start = end;
            }
        }
        Ok(())
    }

    /// Adds to each colour's shape the outline of each of its cells.
    fn add_hexagons(
        &self,
        shapes: &mut [Shape],
        colour_of: impl Fn(Pos) -> Option<usize>,
    ) -> fmt::Result {
        let tiling = self.tiling();
        let outline = match tiling {
            Tiling::HexRows => "m0-28 24 14v28l-24 14-24-14v-28z",
            _ => "m-28 0 14 24h28l14-24-14-24h-28z",
        };
        for pos in self.positions() {
            if let Some(colour) = colour_of(pos) {
                let centre = centre(tiling, pos);
                let [x, y] = [centre.x, centre.y].map(|cells| cells * HEX_PARTS);
                write!(shapes[colour].data(), "M{x} {y}{outline}")?;
            }
        }
        Ok(())
    }
}

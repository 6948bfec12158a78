//! Draws the battle as an SVG in which the units move.

use std::collections::BTreeMap;

use gridwalk::{Glyph, Grid, Motion, Pos, Unit};

const PIXELS_PER_CELL: usize = 20;
const TICKS_PER_SECOND: f64 = 30.0;
/// The last frame is shown for so many ticks, before the film begins again.
const PAUSE: u32 = 60;

#[derive(Default)]
pub struct Film(BTreeMap<Unit, Track>);

struct Track {
    symbol: char,
    ticks: u32,
    /// Where the unit is at some ticks. Between two of those, it slides at an even speed.
    stops: Vec<(u32, Pos)>,
}

impl Film {
    /// Takes note of a unit's `motion`. Call this for each unit after every tick.
    pub fn record(&mut self, unit: Unit, symbol: char, motion: Motion) {
        let track = self.0.entry(unit).or_insert(Track {
            symbol,
            ticks: 0,
            stops: vec![(0, motion.from)],
        });
        let (last_tick, last_pos) = track.stops[track.stops.len() - 1];
        if motion.to != last_pos {
            if last_tick < track.ticks {
                track.stops.push((track.ticks, motion.from));
            }
            track.stops.push((track.ticks + motion.duration, motion.to));
        }
        track.ticks += 1;
    }

    pub fn svg(&self, map: &Grid<Glyph>) -> String {
        let (width, height) = (map.width(), map.height());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-.5 -.5 {width} {height}\" width=\"{}\">\n\
             <path fill=\"#e9e6cf\" d=\"M-.5-.5h{width}v{height}H-.5z\"/>\n",
            PIXELS_PER_CELL * width
        );
        for (symbol, colour) in [
            ('~', "#a3bd9a"),
            ('#', "#55565c"),
            ('M', "#9a6a3c"),
            ('=', "#a9c4ee"),
        ] {
            let square = |pos: Pos| format!("M{} {}m-.5-.5h1v1h-1z", pos.x, pos.y);
            let squares = String::from_iter(map.find_all(symbol).into_iter().map(square));
            svg += &format!("<path fill=\"{colour}\" d=\"{squares}\"/>\n");
        }
        svg.extend(self.0.values().map(Track::svg));
        svg + "</svg>\n"
    }
}

impl Track {
    fn svg(&self) -> String {
        let colour = match self.symbol {
            'k' => "#e08a1e",
            'p' => "#b5302f",
            _ => "#2f62b5",
        };
        let end = (self.ticks + PAUSE, self.stops[self.stops.len() - 1].1);
        let stops = self.stops.iter().chain([&end]);
        let places = Vec::from_iter(stops.clone().map(|(_, pos)| format!("{} {}", pos.x, pos.y)));
        let times = Vec::from_iter(
            stops.map(|&(tick, _)| format!("{:.4}", f64::from(tick) / f64::from(end.0))),
        );
        format!(
            "<circle r=\".36\" fill=\"{colour}\" transform=\"translate({})\"><animateTransform \
             attributeName=\"transform\" type=\"translate\" dur=\"{:.1}s\" repeatCount=\"indefinite\" \
             values=\"{}\" keyTimes=\"{}\"/></circle>\n",
            places[0],
            f64::from(end.0) / TICKS_PER_SECOND,
            places.join(";"),
            times.join(";")
        )
    }
}

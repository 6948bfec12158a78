//! Every integration test, in one binary so that it links once.

#[path = "../support/heap.rs"]
mod heap;
#[path = "../support/mod.rs"]
mod support;

mod process;

mod beside;
mod bfs;
mod budget;
mod client_0_1_0;
mod client_0_1_1;
mod client_0_1_2;
mod client_0_1_3;
mod client_0_1_4;
mod client_0_1_5;
mod crowds;
mod damaged;
mod even_ground;
mod examples;
mod explore;
mod flow;
mod grid;
mod hexagons;
mod judge;
mod key_delivery;
mod layout;
mod locks;
mod movingai;
#[cfg(target_os = "linux")]
mod out_of_memory;
mod passages;
mod picture;
mod pitfalls;
mod prepare;
mod queries;
mod real_maps;
mod searcher;
mod sight;
mod straight;
mod tables;
mod terrain;
mod tours;

use gridwalk::{Grid, Pos};

fn at(x: usize, y: usize) -> Pos {
    Pos::new(x, y)
}

/// A grid written on one line, with `/` between its rows.
fn map(rows: &str) -> Grid {
    rows.replace('/', "\n").parse().unwrap()
}

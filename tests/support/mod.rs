//! What the tests and the benchmarks share. Each uses a part.
#![allow(dead_code)]

pub mod checks;
pub mod dungeon;
pub mod lines;
pub mod maps;
pub mod reference;
pub mod rng;
pub mod ticks;
pub mod trials;
pub mod world;

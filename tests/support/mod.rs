//! What the tests and the benchmarks share. Each uses a part.
#![allow(dead_code)]

pub mod heap;
pub mod maps;
pub mod rng;

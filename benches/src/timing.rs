//! Timing on a noisy machine: rivals take turns, and each keeps its best time.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 3;
const TURN: Duration = Duration::from_millis(50);

/// Something to time, which gives the seconds that it took and its answers.
pub type Runner<'a, A> = &'a mut dyn FnMut() -> (f64, A);

pub fn timed<A>(work: impl FnOnce() -> A) -> (f64, A) {
    let start = Instant::now();
    let answer = black_box(work());
    (start.elapsed().as_secs_f64(), answer)
}

/// Times `answer` over all `queries`.
pub fn each<Q: Copy, A>(queries: &[Q], mut answer: impl FnMut(Q) -> A) -> (f64, Vec<A>) {
    timed(|| {
        queries
            .iter()
            .map(|&query| answer(black_box(query)))
            .collect()
    })
}

/// Sums the times of `queries` that each time themselves.
pub fn apart<Q, A>(
    queries: impl Iterator<Item = Q>,
    answer: impl FnMut(Q) -> (f64, A),
) -> (f64, Vec<A>) {
    let (seconds, answers): (Vec<f64>, Vec<A>) = queries.map(answer).unzip();
    (seconds.iter().sum(), answers)
}

/// The best time of each runner. All must give the same answers every time.
pub fn race<A: PartialEq, const N: usize>(mut runners: [Runner<'_, A>; N]) -> [f64; N] {
    let (mut best, mut expected) = ([f64::INFINITY; N], None);
    for _ in 0..ROUNDS {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            // A quick runner repeats, so that it is not timed only on caches that its rival has just emptied.
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let (seconds, answers) = runner();
                *best = best.min(seconds);
                match &expected {
                    Some(expected) => assert!(answers == *expected, "the answers differ"),
                    None => expected = Some(answers),
                }
            }
        }
    }
    best
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// A figure rounded to two digits, since no more are the same from run to run.
pub fn rounded(figure: f64) -> String {
    let last_place = figure.log10().floor() - 1.0;
    let unit = 10_f64.powf(last_place);
    format!(
        "{:.*}",
        (-last_place).max(0.0) as usize,
        (figure / unit).round() * unit
    )
}

pub fn milliseconds(seconds: f64) -> String {
    rounded(seconds * 1e3) + " ms"
}

pub fn times(ratio: f64) -> String {
    rounded(ratio) + "×"
}

/// The geometric mean of some `ratios`, and then the one that `worse` picks out.
pub fn summary(ratios: &[f64], worse: fn(f64, f64) -> f64) -> String {
    let worst = ratios.iter().copied().fold(ratios[0], worse);
    format!("{} ({})", times(geometric_mean(ratios)), times(worst))
}

/// Prints the head of a Markdown table.
pub fn print_head(columns: &[&str]) {
    println!(
        "\n| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}

pub fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
}

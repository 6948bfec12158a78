//! Searches that never end, each in a process with little memory.

use std::process::Command;

use gridwalk::{Board, Direction, ExploreError, Pos, explore};

use crate::at;

/// Small, so that it fills quickly.
const KIBIBYTES: usize = 256 * 1024;
const IS_CHILD: &str = "GRIDWALK_TEST_HAS_LITTLE_MEMORY";

/// Runs the calling test again under `ulimit`, where `search` must give `TooManyStates`.
fn assert_runs_out(search: impl FnOnce(&Board) -> Option<ExploreError>) {
    if std::env::var_os(IS_CHILD).is_some() {
        let error = search(&Board::from_fn(5, 5, |_| true));
        assert!(matches!(error, Some(ExploreError::TooManyStates(held)) if held < 1 << 26));
        return;
    }
    let output = Command::new("sh")
        .arg("-c")
        .arg(format!(
            "ulimit -v {KIBIBYTES} && exec \"$0\" --exact \"$1\""
        ))
        .arg(std::env::current_exe().unwrap())
        .arg(std::thread::current().name().unwrap())
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{output:?}");
}

#[test]
fn a_step_counter_fills_the_table() {
    let count = |pos: Pos, steps: u64| Direction::FOUR.map(|to| (pos.step(to), steps + 1, 1));
    assert_runs_out(|board| explore(board, [(at(0, 0), 0)], count).all().err());
}

#[test]
fn ever_cheaper_moves_fill_the_queue() {
    let cheaper = |_, ()| (0..u32::MAX).rev().map(|cost| (at(1, 0), (), cost));
    assert_runs_out(|board| explore(board, [(at(0, 0), ())], cheaper).all().err());
}

#[test]
fn equal_moves_fill_the_ties() {
    let equal = |_, ()| std::iter::repeat((at(1, 0), (), 1));
    assert_runs_out(|board| {
        explore(board, [(at(0, 0), ())], equal)
            .best_cells(|_, ()| false)
            .err()
    });
}

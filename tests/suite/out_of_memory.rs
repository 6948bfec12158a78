//! Work that does not fit, each piece in a process with little memory.

use std::process::Command;

use gridwalk::{Board, Direction, ExploreError, Moves, Pos, Searcher, explore};

use crate::at;

/// Small, so that it fills quickly.
const KIBIBYTES: usize = 256 * 1024;
const IS_CHILD: &str = "GRIDWALK_TEST_HAS_LITTLE_MEMORY";

/// Runs the calling test again under `ulimit`, and calls `check` there.
fn with_little_memory(check: impl FnOnce()) {
    if std::env::var_os(IS_CHILD).is_some() {
        return check();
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

fn assert_runs_out(search: impl FnOnce(&Board) -> Option<ExploreError>) {
    with_little_memory(|| {
        let error = search(&Board::from_fn(5, 5, |_| true));
        assert!(matches!(error, Some(ExploreError::TooManyStates(held)) if held < 1 << 26));
        assert!(!error.unwrap().to_string().contains("raise"));
    });
}

#[test]
fn prepare_does_without_tables_that_do_not_fit() {
    with_little_memory(|| {
        let mut board = Board::from_costs(2100, 2100, |pos| Some(1 + pos.x as u32 % 2));
        board.prepare(Moves::Four);
        let cost = Searcher::new().distance(&board, Moves::Four, at(0, 0), at(4, 0));
        assert_eq!(cost, Ok(6.into()));
    });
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

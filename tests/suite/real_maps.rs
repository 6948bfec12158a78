//! Published answers on the Moving AI maps: `GRIDWALK_MAPS=folder cargo test -- --ignored`.

use std::path::PathBuf;

use gridwalk::movingai::Scenario;
use gridwalk::{Board, Cause, Moves, Rules, Searcher, bfs_distance};

use crate::support::maps;

/// The files with this extension in the folder, and in the one beside it named `…-forms`.
fn files(extension: &str) -> Vec<PathBuf> {
    let folder =
        maps::real_folder().expect("set GRIDWALK_MAPS to a folder of .map and .scen files");
    let folder = folder.canonicalize().expect("GRIDWALK_MAPS names a folder");
    let forms = folder.with_file_name(format!("{}-forms", folder.file_name().unwrap().display()));
    [folder, forms]
        .iter()
        .filter(|folder| folder.is_dir())
        .flat_map(|folder| maps::files(folder, extension))
        .collect()
}

fn find(extension: &str, name: &str) -> PathBuf {
    let found = files(extension)
        .into_iter()
        .find(|path| path.ends_with(name));
    found.unwrap_or_else(|| panic!("{name} is not in GRIDWALK_MAPS"))
}

fn load(map: &str, scenarios: &str) -> (Board, Vec<Scenario>) {
    (
        maps::read_map(&find("map", map)),
        maps::read_scenarios(&find("scen", scenarios)),
    )
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn a_narrow_maze_has_its_published_lengths_four_way() {
    let (board, scenarios) = load("maze512-1-0.map", "maze512-1-0.map.scen");
    assert_eq!(scenarios.len(), 11_960);
    let mut searcher = Searcher::new();
    for row in scenarios {
        let cost = searcher.distance(&board, Moves::Four, row.start, row.goal);
        assert_eq!(cost.map(|cost| cost.to_f64()), Ok(row.length));
        assert_eq!(
            bfs_distance(&board, row.start, row.goal).map(f64::from),
            Some(row.length)
        );
    }
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn the_warehouse_has_its_published_four_way_sum() {
    let (board, scenarios) = load(
        "warehouse-10-20-10-2-1.map",
        "warehouse-10-20-10-2-1-random-1.scen",
    );
    let lengths = scenarios[..500]
        .iter()
        .map(|row| bfs_distance(&board, row.start, row.goal));
    assert_eq!(lengths.sum::<Option<u32>>(), Some(40_358));
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn swamp_is_open_and_water_is_not() {
    let path = find("map", "battleground.map");
    let text = std::fs::read_to_string(&path).unwrap();
    let rows: Vec<_> = text.lines().skip(4).collect();
    let expected = rows
        .join("\n")
        .replace('S', ".")
        .replace(['W', 'T', '@'], "#");
    assert!(maps::read_map(&path).to_string() == expected);
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn an_unscaled_map_scales_to_the_published_one() {
    let (scaled, scenarios) = load("AR0011SR.map", "AR0011SR.map.scen");
    let text = std::fs::read_to_string(
        find("map", "battleground.map").with_file_name("original/AR0011SR.map"),
    )
    .unwrap();
    let original = gridwalk::movingai::parse_map(&text).unwrap();
    assert!(original.width() < scaled.width() && scenarios[0].board(&original) == Some(scaled));
}

/// Checks every `step`th scenario of every file, and counts those that have no path.
fn check_octile(step: usize) -> usize {
    let (mut searcher, rules, mut unreachable) =
        (Searcher::new(), Rules::new(Moves::Eight).octile(), 0);
    let scenario_files = files("scen");
    assert!(!scenario_files.is_empty());
    for file in scenario_files {
        let scenarios = maps::read_scenarios(&file);
        let board = maps::read_map(&find(
            "map",
            scenarios[0].map_name.rsplit('/').next().unwrap(),
        ));
        for row in scenarios.iter().skip(4 % step).step_by(step) {
            match searcher.distance(&board, rules, row.start, row.goal) {
                Ok(cost) => assert!(
                    (cost.to_f64() - row.length).abs() <= (row.length * 1e-5).max(0.0051),
                    "{cost} for {row:?}"
                ),
                Err(error) => {
                    assert_eq!((error.cause, row.length), (Cause::NoPath, 0.0), "{row:?}");
                    unreachable += 1;
                }
            }
        }
    }
    unreachable
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn a_sample_of_scenarios_has_its_published_octile_lengths() {
    // The sample begins at rmtst01's first unreachable pair.
    assert_eq!(check_octile(20), 1);
}

#[test]
#[ignore = "needs GRIDWALK_MAPS"]
fn every_scenario_has_its_published_octile_length() {
    assert_eq!(check_octile(1), 2);
}

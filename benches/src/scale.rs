//! Time and memory as maps grow, on shapes kind and unkind.

use gridwalk::key_delivery::{self, Stops};
use gridwalk::{Board, Moves, Pos, Searcher, bfs_distance};

use crate::heap;
use crate::support::{maps, rng::Rng};
use crate::textbook::Textbook;
use crate::timing::{each, print_head, print_row, race, timed, times};

pub fn print() {
    print_head(&[
        "Map",
        "bfs_distance, ns a cell",
        "over the textbook",
        "Searcher, over the textbook",
        "bytes a cell",
    ]);
    for (name, make) in maps::SHAPES {
        for side in [500, 1600, 16_384] {
            measure(&format!("{name}, {side}²"), &make(side, &mut Rng(3)));
        }
    }
    measure("1,000,000 × 1", &Board::from_fn(1_000_000, 1, |_| true));
    measure("1 × 1,000,000", &Board::from_fn(1, 1_000_000, |_| true));

    print_head(&["Judge cases of 2×3", "ns a case", "bytes in all"]);
    for count in [100_000, 1_000_000] {
        let input = "2 3\nS*E\n.X.\n".repeat(count);
        let solve = || {
            let grids = key_delivery::cases(input.as_bytes()).flatten();
            let answers =
                grids.map(|grid| key_delivery::distance(&grid, Stops::locate(&grid).unwrap()));
            assert_eq!(answers.filter(|&steps| steps == Ok(4)).count(), count);
        };
        let [time] = race([&mut || timed(solve)]);
        print_row(
            &count.to_string(),
            [
                format!("{:.0}", time * 1e9 / count as f64),
                heap::measure(solve).peak.to_string(),
            ],
        );
    }
}

/// Walks from the first corner to the last and to the middle, and back from both.
fn measure(name: &str, board: &Board) {
    let (width, height) = (board.width(), board.height());
    let regions = gridwalk::Regions::new(board, Moves::Four);
    let largest = (0..regions.count()).max_by_key(|&region| regions.size(region));
    let pos_of = |cell: usize| Pos::new(cell % width, cell / width);
    let in_largest = |pos: &Pos| regions.get(*pos) == largest;
    let first_from = |cell| (cell..width * height).map(pos_of).find(in_largest).unwrap();
    let (first, middle) = (first_from(0), first_from(height / 2 * width + width / 2));
    let last = (0..width * height)
        .rev()
        .map(pos_of)
        .find(in_largest)
        .unwrap();
    drop(regions);

    let pairs = [
        (first, last),
        (last, first),
        (first, middle),
        (middle, first),
    ];
    let (textbook, mut searcher) = (Textbook::new(board), Searcher::new());
    let [textbook, one_call, reused] = race([
        &mut || each(&pairs, |(from, to)| textbook.distance(from, to)),
        &mut || each(&pairs, |(from, to)| bfs_distance(board, from, to)),
        &mut || {
            each(&pairs, |(from, to)| {
                searcher
                    .distance(board, Moves::Four, from, to)
                    .ok()
                    .map(|cost| cost.round())
            })
        },
    ]);
    let usage = heap::measure(|| {
        assert!(
            pairs
                .iter()
                .all(|&(from, to)| bfs_distance(board, from, to).is_some())
        )
    });
    let cells = (width * height) as f64;
    let each_cell = format!("{:.3}", one_call * 1e9 / 4.0 / cells);
    print_row(
        name,
        [
            each_cell,
            times(textbook / one_call),
            times(textbook / reused),
            format!("{:.2}", usage.peak as f64 / cells),
        ],
    );
}

//! Small maps, on which the cost of starting a search shows.

use gridwalk::bfs_distance;

use crate::support::{maps, rng::Rng};
use crate::textbook::Textbook;
use crate::timing::{each, print_head, print_row, race, times};

/// One-call `bfs_distance` against the textbook search.
pub fn print() {
    print_head(&["Over the textbook", "10²", "20²", "50²", "140²"]);
    for (name, make) in maps::SHAPES {
        print_row(
            name,
            [10, 20, 50, 140].map(|side| {
                // Many maps and pairs, so that the processor cannot learn them by heart.
                let mut rng = Rng(2);
                let boards: Vec<_> = (0..20).map(|_| make(side, &mut rng)).collect();
                let textbooks: Vec<_> = boards.iter().map(Textbook::new).collect();
                let query = |i: usize| {
                    (
                        i % 20,
                        rng.open_pos(&boards[i % 20]),
                        rng.open_pos(&boards[i % 20]),
                    )
                };
                let queries: Vec<_> = (0..100_000 / side).map(query).collect();
                let [textbook, ours] = race([
                    &mut || {
                        each(&queries, |(map, from, to)| {
                            textbooks[map].distance(from, to)
                        })
                    },
                    &mut || {
                        each(&queries, |(map, from, to)| {
                            bfs_distance(&boards[map], from, to)
                        })
                    },
                ]);
                times(textbook / ours)
            }),
        );
    }
}

//! The two legs, and the case reader.

use std::io::{self, BufReader, Read};

use gridwalk::key_delivery::{MarkerError, ReadCause, Stops, cases, distance};
use gridwalk::{Cause, Cell, Grid, ParseCause};

use crate::heap;
use crate::support::rng::Rng;
use crate::{at, map};

#[test]
fn a_failure_names_its_leg_and_cause() {
    let deliver = |rows| {
        let grid = map(rows);
        distance(&grid, Stops::locate(&grid).unwrap()).map_err(|error| (error.leg, error.cause))
    };
    assert_eq!(deliver("S.E.X"), Ok(6));
    assert_eq!(deliver("S#XE"), Err((0, Cause::NoPath)));
    assert_eq!(deliver("SX#E"), Err((1, Cause::NoPath)));

    let stops = Stops {
        start: at(0, 0),
        key: at(1, 0),
        end: at(2, 0),
    };
    let message = distance(&map("..#"), stops).unwrap_err().to_string();
    assert_eq!(
        message,
        "cannot get from (1, 0) to (2, 0) on leg 1: (2, 0) is blocked"
    );
    assert_eq!(
        distance(&map(".."), stops).unwrap_err().cause,
        Cause::OffMap(at(2, 0))
    );
}

#[test]
fn a_repeated_marker_outranks_a_missing_one() {
    assert_eq!(
        Stops::locate(&map("S.E")),
        Err(MarkerError::Missing(Cell::Key))
    );
    let repeated = MarkerError::Repeated {
        marker: Cell::End,
        first: at(0, 0),
        second: at(1, 1),
    };
    assert_eq!(Stops::locate(&map("E./.E")), Err(repeated));
}

#[test]
fn random_layouts_read_back_through_any_buffer_size() {
    let mut rng = Rng(5);
    let gaps = [" ", "\t", "\n", "\r\n", "\r", " \n\n ", "\u{a0}"];
    for _ in 0..300 {
        let (mut text, mut grids) = (rng.pick(&["", "\u{feff}"]).to_owned(), Vec::new());
        for _ in 0..rng.below(4) {
            let mut grid = Grid::from_fn(1 + rng.below(80), 1 + rng.below(5), |_| {
                rng.pick(&[Cell::Floor, Cell::Wall])
            });
            for marker in [Cell::Start, Cell::Key, Cell::End] {
                grid.set(rng.pos(grid.board()), marker);
            }
            text += &format!("{}{}{}", grid.height(), rng.pick(&gaps), grid.width());
            for (pos, cell) in grid.iter() {
                let gap = if pos.x == 0 {
                    rng.pick(&gaps)
                } else if rng.percent(2) {
                    " "
                } else {
                    ""
                };
                text += &format!("{gap}{cell}");
            }
            text += rng.pick(&gaps);
            grids.push(grid);
        }
        let input = BufReader::with_capacity(1 + rng.below(100), text.as_bytes());
        assert_eq!(
            cases(input).collect::<Result<Vec<_>, _>>().unwrap(),
            grids,
            "{text:?}"
        );
    }
}

#[test]
fn memory_follows_the_bytes_read_not_the_header() {
    let usage = heap::measure(|| {
        let error = cases("32768 32768\n...".as_bytes())
            .next()
            .unwrap()
            .unwrap_err();
        assert!(matches!(
            error.cause,
            ReadCause::Parse(ParseCause::ShortRow { found: 3, .. })
        ));
    });
    assert!(usage.peak < 10_000, "{usage:?}");

    let many = "1 3 SXE ".repeat(10_000);
    let usage = heap::measure(|| assert_eq!(cases(many.as_bytes()).flatten().count(), 10_000));
    assert!(usage.peak < 1_000, "{usage:?}");
}

#[test]
fn endless_input_is_refused_at_its_first_fault() {
    let faults = [
        ("2 5\n", b'.', ParseCause::LongRow { expected: 5 }),
        ("", b'9', ParseCause::TooLarge),
    ];
    for (start, filler, expected) in faults {
        let mut reader = cases(BufReader::new(start.as_bytes().chain(io::repeat(filler))));
        let error = reader.next().unwrap().unwrap_err();
        assert!(
            matches!(&error.cause, ReadCause::Parse(cause) if *cause == expected),
            "{error}"
        );
        assert!(reader.next().is_none());
    }
}

#[test]
fn an_interrupted_read_is_retried_and_a_failed_one_reported() {
    struct Failing(Vec<io::ErrorKind>);
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(self.0.remove(0).into())
        }
    }
    let input = Failing(vec![io::ErrorKind::Interrupted, io::ErrorKind::TimedOut]);
    let error = cases(BufReader::new(input)).next().unwrap().unwrap_err();
    assert_eq!(
        error.to_string(),
        "case 1, line 1, column 1: cannot read the input: timed out"
    );
}

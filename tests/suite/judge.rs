//! The judge example, run as a process.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use crate::process::{example, run};

const SAMPLE: &str = include_str!("../../examples/judge.in");

fn judge(input: impl AsRef<[u8]>) -> (i32, String, String) {
    run(&mut example("judge"), input.as_ref())
}

#[test]
fn every_form_of_the_sample_gives_its_answers() {
    let forms = [
        SAMPLE.to_owned(),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.trim_end().to_owned(),
        format!("\n{}", SAMPLE.replace('\n', "\n\n \n")),
        SAMPLE.replace('\n', " \t\n  "),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace('.', " . "),
        SAMPLE.to_lowercase(),
        SAMPLE.replace('*', "#"),
        SAMPLE.replace(' ', "\n"),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace('\n', "\u{a0}").replace('X', " X "),
    ];
    for input in forms {
        assert_eq!(
            judge(&input),
            (0, "6\nDBZ Cheat Us\n".into(), "".into()),
            "{input:?}"
        );
    }
}

#[test]
fn empty_input_prints_nothing() {
    for input in ["", "\u{feff} \r\n\n"] {
        assert_eq!(judge(input), (0, "".into(), "".into()));
    }
}

#[test]
fn a_fault_follows_the_answers_so_far_with_one_message() {
    let faults: [(&[u8], &str); 19] = [
        (
            b"2 3\nSX\nE..",
            "line 4, column 3: the row is too short: it has 2 of 3",
        ),
        (b"1 3\nSXE.", "line 4, column 4: the row is too long"),
        (b"2 3\r\nSX E.\r\n", "line 4, column 5: the row is too long"),
        (b"1 3\rS?E", "line 4, column 2: unknown character '?'"),
        (
            "1 3\nSéE".as_bytes(),
            "line 4, column 2: unknown character 'é'",
        ),
        (
            b"0 3",
            "line 3, column 1: expected a header of two positive numbers, found 0",
        ),
        (
            b"3 0",
            "line 3, column 3: expected a header of two positive numbers, found 0",
        ),
        (
            b"-1 3",
            "line 3, column 1: expected a header of two positive numbers, found '-'",
        ),
        (
            b"1,3",
            "line 3, column 2: expected a header of two positive numbers, found ','",
        ),
        (
            b"3\nSXE",
            "line 4, column 1: expected a header of two positive numbers, found 'S'",
        ),
        (
            b"3",
            "line 3, column 2: expected a header of two positive numbers, found one; the input ends early",
        ),
        (
            b"2 3\nSXE\n",
            "line 5, column 1: the input ends early, after 1 of 2 rows",
        ),
        (
            b"2 3\nSXE\n1 3",
            "line 5, column 1: expected a row, found a number",
        ),
        (
            b"2 2\n.S\n s.",
            "line 5, column 2: the marker S is repeated; the first is at line 4, column 2",
        ),
        (
            b"...\n",
            "line 3, column 1: found a row where a header should be; the case before may have too many rows",
        ),
        (b"1 3\nS\xe9E", "line 4, column 2: the text is not UTF-8"),
        (b"\xff\xfe1\0", "line 3, column 1: the text is not UTF-8"),
        (
            b"99999999999999999999999 1",
            "line 3, column 1: the map is too large",
        ),
        (b"32768 32769", "line 3, column 7: the map is too large"),
    ];
    for (fault, message) in faults {
        let (code, output, errors) = judge([b"1 5\nS.E.X\n", fault].concat());
        assert_eq!(
            (code, &*output, errors.lines().count()),
            (1, "6\n", 1),
            "{message}"
        );
        assert!(
            errors.starts_with(&format!("error: case 2, {message}")),
            "{errors}"
        );
    }
}

#[test]
fn a_missing_marker_warns_and_goes_on() {
    let warning = "warning: case 1: the marker X is missing\n";
    assert_eq!(
        judge("1 2\nSE\n1 3\nSXE"),
        (0, "DBZ Cheat Us\n2\n".into(), warning.into())
    );
}

#[test]
fn answers_and_messages_keep_their_order_when_the_input_is_a_file() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join("judge.in"), "1 2 SE 1 3 SXE 1 1 ?").unwrap();
    let log = File::create(folder.join("judge.log")).unwrap();
    let status = example("judge")
        .stdin(File::open(folder.join("judge.in")).unwrap())
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .status();
    assert_eq!(status.unwrap().code(), Some(1));
    let log = std::fs::read_to_string(folder.join("judge.log")).unwrap();
    let first_words = log.lines().filter_map(|line| line.split(' ').next());
    assert!(first_words.eq(["DBZ", "warning:", "2", "error:"]), "{log}");
}

#[test]
fn each_answer_shows_as_its_case_ends_and_a_closed_pipe_is_quiet() {
    let mut child = example("judge").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (case, answer) in [("1 3\nSXE\n", "2"), ("1 3\rXSE\r", "3")] {
        input.write_all(case.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(answers);
    while input.write_all(SAMPLE.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_allocation_is_an_error() {
    let script =
        r#"ulimit -v 65536; { echo 30000 30000; yes "$(printf %30000s | tr ' ' .)" 2>&-; } | "$0""#;
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script])
        .arg(example("judge").get_program())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.ends_with(b"not enough memory for the map\n"));
}

//! The key delivery problem as a judge poses it:
//! `cargo run --example judge < examples/judge.in`

use std::cell::RefCell;
use std::error::Error;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Stdout, Write};
use std::process::ExitCode;

use gridwalk::key_delivery::{self, Stops};

const NO_WAY: &str = "DBZ Cheat Us";

/// Answers are saved up, which is much faster when cases are tiny.
type Output = RefCell<BufWriter<Stdout>>;

/// Standard input that shows the answers so far before it reads on, since a terminal or a pipe
/// may wait for them before it sends the next case.
struct Input<'a>(&'a Output);

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A failed flush keeps its bytes, so a later write or flush reports it.
        let _ = self.0.borrow_mut().flush();
        io::stdin().read(buffer)
    }
}

fn judge() -> Result<(), Box<dyn Error>> {
    let output = &RefCell::new(BufWriter::new(io::stdout()));
    let input = BufReader::with_capacity(1 << 16, Input(output));
    for (case, grid) in (1_u64..).zip(key_delivery::cases(input)) {
        let grid = grid?;
        let mut output = output.borrow_mut();
        match Stops::locate(&grid) {
            Ok(stops) => match key_delivery::distance(&grid, stops) {
                Ok(steps) => writeln!(output, "{steps}")?,
                Err(_) => writeln!(output, "{NO_WAY}")?,
            },
            Err(missing) => {
                writeln!(output, "{NO_WAY}")?;
                output.flush()?;
                let _ = writeln!(io::stderr(), "warning: case {case}: {missing}");
            }
        }
    }
    Ok(output.borrow_mut().flush()?)
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match judge() {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

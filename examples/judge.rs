//! The key delivery problem as a judge poses it:
//! `cargo run --example judge < examples/judge.in`

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use gridwalk::key_delivery::{self, Stops};

const NO_WAY: &str = "DBZ Cheat Us";

fn judge() -> Result<(), Box<dyn Error>> {
    // A terminal or a pipe may wait for each answer before it sends the next case. A file
    // never does, so its answers can be saved up, which is much faster when cases are tiny.
    let is_file = std::fs::metadata("/dev/stdin").is_ok_and(|input| input.is_file());
    let mut output = BufWriter::with_capacity(if is_file { 8192 } else { 0 }, io::stdout().lock());

    for (case, grid) in (1_u64..).zip(key_delivery::cases(io::stdin().lock())) {
        let grid = grid?;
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
    Ok(output.flush()?)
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

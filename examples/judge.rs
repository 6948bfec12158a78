//! The key delivery problem as a judge poses it:
//! `cargo run --example judge < examples/judge.in`

use std::cell::RefCell;
use std::error::Error;
use std::io::{self, BufReader, BufWriter, Read, Stdout, Write};
use std::process::ExitCode;

use gridwalk::key_delivery::{self, Stops};

/// Standard input that shows the answers so far before it waits for more.
struct Input<'a>(&'a RefCell<BufWriter<Stdout>>);

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A failed flush keeps its bytes, so a later write or flush reports it.
        let _ = self.0.borrow_mut().flush();
        io::stdin().read(buffer)
    }
}

fn judge(output: &RefCell<BufWriter<Stdout>>) -> Result<(), Box<dyn Error>> {
    let input = BufReader::with_capacity(1 << 16, Input(output));
    for (case, grid) in (1_u64..).zip(key_delivery::cases(input)) {
        let (grid, mut output) = (grid?, output.borrow_mut());
        let stops = Stops::locate(&grid);
        match stops.map(|stops| key_delivery::distance(&grid, stops)) {
            Ok(Ok(steps)) => writeln!(output, "{steps}")?,
            _ => writeln!(output, "DBZ Cheat Us")?,
        }
        if let Err(missing) = stops {
            output.flush()?;
            let _ = writeln!(io::stderr(), "warning: case {case}: {missing}");
        }
    }
    Ok(output.borrow_mut().flush()?)
}

fn main() -> ExitCode {
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    // Dropping the buffer prints the answers so far, ahead of any message.
    let outcome = judge(&RefCell::new(BufWriter::new(io::stdout())));
    match outcome {
        Err(error) if !error.downcast_ref().is_some_and(closed_pipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

//! Running the examples as a user does.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The command for an example, freshly built, with all three streams piped.
pub fn example(name: &str) -> Command {
    static BUILT: LazyLock<String> = LazyLock::new(|| {
        // In the tests' own profile, the library is built already.
        let build = [
            "build",
            "--examples",
            "--profile=test",
            "--message-format=json",
        ];
        let output = Command::new(env!("CARGO")).args(build).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    });
    let paths = BUILT
        .split("\"executable\":\"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    let path = paths
        .map(std::path::Path::new)
        .find(|path| path.file_stem().unwrap() == name);
    let mut command = Command::new(path.unwrap());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit code, standard output and standard error.
pub fn run(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its input need not read the rest.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

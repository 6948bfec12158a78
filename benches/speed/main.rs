//! Prints the tables of `benches/README.md`. Every answer that is timed is also checked.
//!
//! `cargo bench --bench speed -- octile small` runs only the parts whose names contain those words.

#[path = "../../tests/support/mod.rs"]
mod support;

mod errands;
mod peer;
mod ratios;
mod scale;
mod small;
mod textbook;
mod timing;

/// The words on the command line.
struct Filter(Vec<String>);

impl Filter {
    fn wants(&self, part: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|word| part.contains(word))
    }
}

fn main() {
    // `cargo test --all-targets` runs this too, but without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let filter = Filter(
        std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-'))
            .collect(),
    );
    ratios::print(&filter);
    let tables: [(&str, fn()); 4] = [
        ("errands", errands::print),
        ("small", small::print_small_maps),
        ("locality", small::print_locality),
        ("sealed", small::print_sealed_goal),
    ];
    tables
        .iter()
        .filter(|(name, _)| filter.wants(name))
        .for_each(|(_, print)| print());
    // This one takes minutes and gigabytes, so it must be asked for.
    if filter.0.iter().any(|word| word == "scale") {
        scale::print();
    }
}

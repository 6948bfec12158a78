//! The folders of the source import one way.

use std::path::Path;

/// Each may import only from those before it.
const ORDER: [&str; 22] = [
    "bits",
    "hash",
    "scratch",
    "queue",
    "geometry",
    "board",
    "sight",
    "grid",
    "rules",
    "labels",
    "answer",
    "engine",
    "flow",
    "regions",
    "explore",
    "plan",
    "crowd",
    "picture",
    "query",
    "key_delivery",
    "movingai",
    "lib",
];

/// The lines of every Rust file at or under `path`, without their comments.
fn code_lines(path: &Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| code_lines(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            let text = std::fs::read_to_string(path).unwrap();
            text.lines()
                .filter_map(|line| Some(line.split("//").next()?.to_owned()))
                .collect()
        }
        Err(_) => Vec::new(),
    }
}

#[test]
fn no_engine_imports_another() {
    let engines = ["hadlock", "jump_point", "dial", "dijkstra"];
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine"));
    for engine in engines {
        let code = code_lines(&folder.join(engine)).concat();
        assert!(!code.is_empty(), "{engine} has moved");
        for other in engines.into_iter().chain(["choice", "dispatch"]) {
            assert!(
                !code.contains(&format!("::{other}")),
                "{engine} imports {other}"
            );
        }
    }
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let rank = ORDER
            .iter()
            .position(|&name| path.file_stem().unwrap() == name);
        for line in code_lines(&path) {
            let allowed = &ORDER[..=rank.unwrap()];
            for import in line.split("crate::").skip(1) {
                assert!(
                    allowed.iter().any(|name| import.starts_with(name)),
                    "{}: {line}",
                    path.display()
                );
            }
            assert!(
                !line.starts_with("impl Searcher") || path.ends_with("query"),
                "{}",
                path.display()
            );
        }
    }
}

//! Each folder of `src` imports only what its row in `docs/architecture.md` allows.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const TOP: &str = env!("CARGO_MANIFEST_DIR");

/// The rows of the table whose last column is "May import".
fn table() -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(Path::new(TOP).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.contains("| May import |")).skip(2);
    let names = |cell: &str| -> BTreeSet<String> { cell.split('`').skip(1).step_by(2).map(str::to_owned).collect() };
    let row = |line: &str| {
        let cells: Vec<_> = line.trim_matches('|').split('|').collect();
        (names(cells[0]).pop_first().unwrap(), names(cells[cells.len() - 1]))
    };
    rows.take_while(|line| line.starts_with('|')).map(row).collect()
}

/// The top-level modules named in `code`, a file that stands `depth` modules below the crate.
fn imports(code: &str, depth: usize) -> BTreeSet<String> {
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    // Inside a test module `super` is one step nearer, and only `crate` reaches the top.
    let outside_tests = code.split("#[cfg(test)]").next().unwrap();
    let climb = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(outside_tests.split(&climb).skip(1));
    paths.flat_map(first_segments).collect()
}

/// `a` from `a::b`, and `a` and `c` from `{a::{b, d}, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    if !path.starts_with('{') {
        return vec![word(path)];
    }
    let (mut depth, mut found) = (0, Vec::new());
    for (at, character) in path.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => found.push(word(&path[at + 1..])),
            _ => {}
        }
    }
    found
}

#[test]
fn every_way_of_importing_is_seen() {
    let code = "use crate::{a::{b, c}, d};\n// crate::e\nfn f() { crate::g::h(); super::super::i::j(); super::k() }";
    assert_eq!(Vec::from_iter(imports(code, 2)), ["a", "d", "g", "i"]);
}

#[test]
fn folders_import_only_what_their_rows_allow() {
    let (table, src) = (table(), Path::new(TOP).join("src"));
    let (mut modules, mut faults) = (BTreeSet::new(), Vec::new());
    for entry in walkdir::WalkDir::new(&src).into_iter().flatten() {
        let path = entry.path().strip_prefix(&src).unwrap();
        if path.extension().is_none_or(|end| end != "rs") || [Path::new("lib.rs"), Path::new("main.rs")].contains(&path)
        {
            continue;
        }
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs").to_owned();
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let allowed =
            |name: &String| [&module, "memo", "language"].contains(&name.as_str()) || table[&module].contains(name);
        let used = imports(&fs::read_to_string(entry.path()).unwrap(), depth);
        let forbidden = used.iter().filter(|name| table.contains_key(*name) && !allowed(name));
        faults.extend(forbidden.map(|name| format!("{} imports {name}", path.display())));
        modules.insert(module);
    }
    assert_eq!(modules, table.into_keys().collect(), "the table has one row for each module");
    assert_eq!(faults, [] as [String; 0]);
}

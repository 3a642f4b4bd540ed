//! The engine's folders import one way, and neither its files nor the importers' go round in a circle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each may use only those after it.
const LAYERS: [&str; 8] = ["door", "view", "turn", "tools", "library", "memory", "next", "ground"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// `a::{b, c}` as `a::b a::c`.
fn without_groups(code: &str) -> String {
    let Some((before, rest)) = code.rsplit_once("::{") else { return code.to_owned() };
    let (items, after) = rest.split_once('}').unwrap();
    let (before, path) = before.rsplit_once(char::is_whitespace).unwrap();
    let paths: Vec<String> = items
        .split([',', ' ', '\n'])
        .filter(|item| !item.is_empty())
        .map(|item| format!("{path}::{item}"))
        .collect();
    without_groups(&format!("{before} {}{after}", paths.join(" ")))
}

/// The files that each names by a path from `crate` or `super`. A folder's `mod.rs` stands for the folder.
fn imports(root: &Path) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let mut imports = BTreeMap::new();
    for file in
        files_in(root).into_iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs"))
    {
        let text = std::fs::read_to_string(&file).unwrap();
        let code = without_groups(text.split("#[cfg(test)]").next().unwrap());
        let mut named = Vec::new();
        for path in code.split(|character: char| !character.is_alphanumeric() && !"_:".contains(character)) {
            let mut place = match path.split("::").next() {
                Some("crate") => root.to_owned(),
                Some("super") if file.ends_with("mod.rs") => file.ancestors().nth(2).unwrap().to_owned(),
                Some("super") => file.parent().unwrap().to_owned(),
                _ => continue,
            };
            for name in path.split("::").skip(1).filter(|name| !name.is_empty()) {
                if place.join(name).is_dir() || place.join(name).with_extension("rs").exists() {
                    place.push(name);
                }
            }
            // `pub(crate)` and `pub(super)` name nothing.
            if path.contains("::") {
                named.push(if place.is_dir() { place.join("mod.rs") } else { place.with_extension("rs") });
            }
        }
        // A `mod.rs` that hands on its children's items leads to them.
        if file.ends_with("mod.rs") {
            let handed_on = code.lines().filter_map(|line| line.split_once("use ")?.1.split("::").next());
            named.extend(handed_on.map(|child| file.with_file_name(child).with_extension("rs")));
        }
        imports.insert(file, named);
    }
    imports
}

fn sources_of(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(package).join("src")
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let root = sources_of("engine");
    let depth = |file: &Path| {
        LAYERS.iter().position(|layer| file.starts_with(root.join(layer))).unwrap_or(LAYERS.len())
    };
    for (file, named) in imports(&root) {
        for used in named {
            assert!(depth(&used) >= depth(&file), "{} uses {}", file.display(), used.display());
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for package in ["engine", "interchange"] {
        let mut left = imports(&sources_of(package));
        while let Some(free) =
            left.iter().find(|(_, named)| !named.iter().any(|used| left.contains_key(used)))
        {
            left.remove(&free.0.clone());
        }
        assert!(left.is_empty(), "these lie on a circle, or lead to one: {:#?}", left.keys());
    }
}

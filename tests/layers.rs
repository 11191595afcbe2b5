//! Holds the source to the order of layers that docs/architecture.md gives.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "text",
    "error",
    "fumen",
    "engine",
    "term",
    "sound",
    "script",
    "play",
    "bot",
    "net",
    "store",
    "session",
    "ui",
    "cli",
    "internals",
];
const SCRIPT_LAYERS: &[&str] = &[
    "find",
    "sandbox",
    "definition",
    "drawing",
    "game",
    "theme",
    "scene",
    "review",
];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The Rust files of a module, but for its tests.
fn files_of(module: &Path) -> Vec<PathBuf> {
    let name = module.file_stem().unwrap().to_string_lossy();
    if ["tests", "testing", "reference"].contains(&&*name) {
        return Vec::new();
    }
    if !module.is_dir() {
        let is_rust = module.extension().is_none_or(|extension| extension == "rs");
        return Vec::from_iter(is_rust.then(|| module.with_extension("rs")));
    }
    let entries = fs::read_dir(module).unwrap();
    entries
        .flat_map(|entry| files_of(&entry.unwrap().path()))
        .collect()
}

/// Each file of a module whose code mentions one of these.
fn mentions(module: &str, names: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for file in files_of(&source(module)) {
        let text = fs::read_to_string(&file).unwrap();
        let before_tests = text.split("mod tests {").next().unwrap();
        for line in before_tests
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            if names.iter().any(|name| line.contains(name)) {
                found.push(format!("{}: {}", file.display(), line.trim()));
            }
        }
    }
    found
}

fn assert_in_order(parent: &str, layers: &[&str]) {
    let prefix = parent.replace('/', "::");
    for (place, layer) in layers.iter().enumerate() {
        let later: Vec<String> = layers[place + 1..]
            .iter()
            .map(|later| format!("crate::{prefix}{later}"))
            .collect();
        assert_eq!(mentions(&format!("{parent}{layer}"), &later), [""; 0]);
    }
}

#[test]
fn each_folder_uses_only_those_before_it() {
    assert_in_order("", LAYERS);
    assert_in_order("script/", SCRIPT_LAYERS);
}

#[test]
fn only_script_touches_lua_and_only_play_the_state_behind_the_view() {
    for layer in LAYERS.iter().filter(|&&layer| layer != "script") {
        assert_eq!(mentions(layer, &["mlua".into()]), [""; 0]);
        if *layer != "play" {
            assert_eq!(mentions(layer, &["GameState".into()]), [""; 0]);
        }
    }
}

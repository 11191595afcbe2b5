//! Finding and reading the files that releases made. A name begins with its release's folder.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::home::{Home, in_project};

pub const RELEASES: [&str; 2] = ["v1", "v1.1"];

pub fn recorded(name: &str) -> PathBuf {
    Path::new(&in_project("tests/compatibility")).join(name)
}

/// The values in a file of JSON lines. There is at least one.
pub fn read_lines(name: &str) -> Vec<Value> {
    let values = parse_lines(&fs::read_to_string(recorded(name)).unwrap());
    assert!(!values.is_empty(), "{name} is empty");
    values
}

pub fn read_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(recorded(name)).unwrap()).unwrap()
}

pub fn parse_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

pub fn items<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().unwrap()
}

/// A scratch home that starts out as a copy of a recorded folder.
pub fn home_with(folder: &str) -> Home {
    let home = Home::new();
    copy(&recorded(folder), &home.path(""));
    home
}

/// The players' scripts, with settings, records and memory.
pub fn lived_in_home(release: &str) -> Home {
    let home = home_with(&format!("{release}/players"));
    copy(&recorded(release).join("stored"), &home.path(""));
    home
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let source = entry.unwrap().path();
        let target = to.join(source.file_name().unwrap());
        if source.is_dir() {
            copy(&source, &target);
        } else {
            fs::write(target, fs::read(source).unwrap()).unwrap();
        }
    }
}

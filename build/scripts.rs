//! Embeds every built-in script, so that the binary plays with no other file present.
//! `main` has it write `built_in.rs`, which the crate includes.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn embed(out: &Path) -> io::Result<()> {
    let mut files = Vec::new();
    for folder in ["modes", "scripts", "themes"] {
        println!("cargo::rerun-if-changed={folder}");
        collect(Path::new(folder), &mut files)?;
    }
    let mut names: Vec<String> = files
        .iter()
        .map(|file| file.to_string_lossy().replace('\\', "/"))
        .collect();
    names.sort();
    let entries: String = names.iter().map(|name| entry(name)).collect();
    fs::write(out.join("built_in.rs"), format!("&[\n{entries}]"))
}

fn entry(name: &str) -> String {
    let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?})");
    format!("({name:?}, include_str!({path})),\n")
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_hidden = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(['.', '#']));
        if path.is_dir() {
            collect(&path, files)?;
        } else if !is_hidden && path.extension().is_some_and(|extension| extension == "lua") {
            files.push(path);
        }
    }
    Ok(())
}

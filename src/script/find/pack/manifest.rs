//! `pack.toml`, and what a pack may be called. `Pack` calls [`name_in`] when it is opened.
//!
//! Only `name` is read. Any other key is the author's, such as `version` or `about`.

use std::ops::RangeInclusive;

use super::contents::Files;
use crate::error::{Error, Result};
use crate::script::find::kind::tidy_id;
use crate::text;

pub const MANIFEST: &str = "pack.toml";
const LONGEST_NAME: usize = 40;
/// macOS writes an accent as a character of its own, after its letter.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

pub fn is_manifest(path: &str) -> bool {
    path.eq_ignore_ascii_case(MANIFEST)
}

pub fn missing() -> Error {
    Error::new(format!(
        "it is not a pack, since it has no {MANIFEST} at its top"
    ))
}

pub fn name_in(files: &Files) -> Result<String> {
    let manifest = files.iter().find(|(path, _)| is_manifest(path));
    let (_, bytes) = manifest.ok_or_else(missing)?;
    read_name(&text::decode(bytes)).map_err(|error| error.within(MANIFEST))
}

fn read_name(text: &str) -> Result<String> {
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = text.get(..start).unwrap_or(text).split('\n').count();
        Error::new(format!("line {line}: {}", error.message()))
    })?;
    match table.get("name").and_then(toml::Value::as_str) {
        Some(name) => pack_name(name),
        None => Err(Error::new(
            "it needs a name in quotes, above any [section], as in name = \"my-pack\"",
        )),
    }
}

/// The tidy form of a name, which is also that of the pack's folder on any computer.
pub fn pack_name(written: &str) -> Result<String> {
    let name = tidy_id(written);
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || matches!(character, '-' | '_')
            || ACCENTS.contains(&character)
    };
    let is_short = name.chars().count() <= LONGEST_NAME;
    if !(name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && is_short) {
        return Err(Error::new(format!(
            "'{written:.60}' cannot be a pack's name: \
             use up to {LONGEST_NAME} letters, digits, spaces, - and _"
        )));
    }
    if is_device_on_windows(&name) {
        return Err(Error::new(format!(
            "'{written}' cannot be a pack's name: Windows keeps it for a device"
        )));
    }
    Ok(name)
}

/// No file can have such a name there, whatever its extension.
pub fn is_device_on_windows(name: &str) -> bool {
    let name = name.to_lowercase();
    let port = name.strip_suffix(|last: char| last.is_numeric());
    matches!(&*name, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

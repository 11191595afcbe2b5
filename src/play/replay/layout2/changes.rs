//! A reload in layout 2: what differs from the scripts before it.
//!
//! Somebody who writes a mode saves it hundreds of times in one game, a few letters at a time. A
//! tape makes [`StoredChanges`] of each reload, and `apply`s them in turn when it is read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::error::Result;
use crate::play::replay::{damaged, too_large};
use crate::script::{Bundle, Source};

/// The memory that all the reloads of one replay may take once they are read, in bytes.
const MAX_RELOADED_SIZE: usize = 256 << 20;
/// What a bundle takes for each script, besides its key and its text.
const SCRIPT_OVERHEAD: usize = 64;

/// A small file could otherwise fill the memory. Writing counts just as reading does, so that
/// whatever is written can be read.
#[derive(Default)]
pub struct ReloadedSize(usize);

impl ReloadedSize {
    /// Has room for no script.
    pub fn full() -> Self {
        Self(MAX_RELOADED_SIZE)
    }

    fn add(&mut self, changes: &StoredChanges, after: &Bundle) -> Result<()> {
        for (key, source) in after.iter() {
            self.0 += SCRIPT_OVERHEAD + key.len();
            if changes.changed.contains_key(key) {
                self.0 += source.name.len() + source.text.len();
            }
        }
        if self.0 > MAX_RELOADED_SIZE {
            return Err(too_large());
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredChanges {
    /// By key.
    #[serde(default, skip_serializing_if = "is_default")]
    changed: BTreeMap<String, StoredEdit>,
    #[serde(default, skip_serializing_if = "is_default")]
    removed: Vec<String>,
}

impl StoredChanges {
    pub fn between(before: &Bundle, after: &Bundle, size: &mut ReloadedSize) -> Result<Self> {
        let mut changed = BTreeMap::new();
        for (key, source) in after.iter() {
            if before.get(key) != Some(source) {
                changed.insert(key.into(), StoredEdit::of(text_in(before, key), source));
            }
        }
        let gone = before.iter().filter(|(key, _)| after.get(key).is_none());
        let removed = gone.map(|(key, _)| key.into()).collect();
        let changes = Self { changed, removed };
        size.add(&changes, after)?;
        Ok(changes)
    }

    pub fn apply(&self, before: &Bundle, size: &mut ReloadedSize) -> Result<Bundle> {
        let mut after = before.clone();
        for key in &self.removed {
            after.remove(key);
        }
        for (key, edit) in &self.changed {
            after.insert(key.clone(), edit.apply(text_in(before, key))?);
        }
        size.add(self, &after).map_err(|_| damaged())?;
        Ok(after)
    }
}

fn text_in<'a>(bundle: &'a Bundle, key: &str) -> &'a str {
    bundle.get(key).map_or("", |source| &source.text)
}

/// A script as so many bytes from the start of its old text, new text, and so many from the end.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredEdit {
    name: String,
    head: usize,
    text: String,
    tail: usize,
}

impl StoredEdit {
    fn of(old: &str, new: &Source) -> Self {
        let head = bytes_alike(old.chars(), new.text.chars());
        let rest = &new.text[head..];
        let tail = bytes_alike(old[head..].chars().rev(), rest.chars().rev());
        Self {
            name: new.name.clone(),
            head,
            text: rest[..rest.len() - tail].into(),
            tail,
        }
    }

    fn apply(&self, old: &str) -> Result<Source> {
        let (head, rest) = old.split_at_checked(self.head).ok_or_else(damaged)?;
        let tail_start = rest.len().checked_sub(self.tail).ok_or_else(damaged)?;
        let tail = rest.get(tail_start..).ok_or_else(damaged)?;
        Ok(Source {
            name: self.name.clone(),
            text: [head, &self.text, tail].concat(),
        })
    }
}

/// Up to the first character that differs.
fn bytes_alike(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    let alike = one.zip(other).take_while(|(one, other)| one == other);
    alike.map(|(character, _)| character.len_utf8()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle(scripts: &[(&str, &str)]) -> Bundle {
        let source = |text: &str| Source {
            name: "name".into(),
            text: text.into(),
        };
        let named = |&(key, text): &(&str, &str)| (key.into(), source(text));
        scripts.iter().map(named).collect()
    }

    #[test]
    fn any_change_comes_back_as_it_was() {
        let bundles = [
            bundle(&[]),
            bundle(&[("a", "aaaa"), ("b", "")]),
            bundle(&[("a", "aa")]),
            bundle(&[("a", "aéa"), ("c", "new")]),
            bundle(&[("a", "aèa"), ("b", "ü")]),
        ];
        let size = &mut ReloadedSize::default();
        for before in &bundles {
            for after in &bundles {
                let changes = StoredChanges::between(before, after, size).unwrap();
                assert_eq!(&changes.apply(before, size).unwrap(), after);
            }
        }
    }

    #[test]
    fn an_edit_that_does_not_fit_the_old_text_is_damage() {
        for (head, tail) in [(5, 0), (0, 5), (3, 3), (2, 0), (0, 2)] {
            let edit = StoredEdit {
                name: String::new(),
                head,
                text: String::new(),
                tail,
            };
            assert_eq!(edit.apply("aéa"), Err(damaged()), "{head} {tail}");
        }
    }

    #[test]
    fn writing_and_reading_stop_at_the_same_size() {
        let before = bundle(&[("a", "old")]);
        let after = bundle(&[("a", "new")]);
        let size = &mut ReloadedSize::default();
        let changes = StoredChanges::between(&before, &after, size).unwrap();
        for (excess, fits) in [(0, true), (1, false)] {
            let nearly_full = || ReloadedSize(MAX_RELOADED_SIZE - size.0 + excess);
            let written = StoredChanges::between(&before, &after, &mut nearly_full());
            assert_eq!(written.is_ok(), fits);
            assert_eq!(changes.apply(&before, &mut nearly_full()).is_ok(), fits);
        }
    }
}

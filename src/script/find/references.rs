//! Which other scripts a script refers to, going by its text.
//!
//! A hook may call `require` long after a game's bundle is fixed, so a bundle asks
//! [`required`] beforehand. A catalog passes each built-in script through
//! [`keep_to_built_ins`].

use std::collections::BTreeSet;

use super::built_in::{BUILT_IN_MARK, is_of_first_release};
use super::catalog::Catalog;
use super::kind::{Kind, library_key};

const QUOTES: [char; 2] = ['"', '\''];
/// Ends a name that asks for the names of all the libraries in a folder.
pub const ALL_IN_FOLDER: &str = ".*";

/// A library or picture that a script may `require`.
#[derive(Debug, PartialEq, Eq)]
pub enum Required {
    Key(String),
    /// The name is worked out at run time, and its key begins like this.
    Starting(String),
}

impl Required {
    fn starting(name: &str) -> Self {
        Self::Starting(library_key(name).trim_end_matches(".lua").into())
    }
}

pub fn required(text: &str) -> Vec<Required> {
    let mut found = Vec::new();
    let code = (text.lines()).filter(|line| line.contains("require") && !is_comment(line));
    for rest in code.flat_map(|line| line.split("require").skip(1)) {
        // The comma is that of `pcall(require, "name")`.
        if !rest.trim_start().starts_with(['(', ',', '"', '\'', '[']) {
            continue;
        }
        let argument = rest.trim_start_matches([' ', '(', ',']);
        let quoted = argument.strip_prefix(QUOTES);
        found.push(match quoted.and_then(|quoted| quoted.split_once(QUOTES)) {
            Some((name, after)) if after.trim_start().starts_with("..") => Required::starting(name),
            Some((name, _)) if name.ends_with(ALL_IN_FOLDER) => {
                Required::starting(name.trim_end_matches('*'))
            }
            Some((name, _)) => Required::Key(library_key(name)),
            None => Required::starting(""),
        });
    }
    found
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("--")
}

/// Marks each name in a built-in script that a player's file would otherwise take from it.
///
/// Among 1.0's scripts, a player's file replaces a built-in one for all the others, as it always
/// has. But nobody wrote such a file with a newer script in mind, so a newer script gets built-in
/// ones all the way down, and a newer library is the built-in one for every built-in script.
/// The mark is in the text so that a bundle plays the same wherever it goes.
pub fn keep_to_built_ins(text: &mut String, key: &str, catalog: &Catalog) {
    // A key with the mark counts as newer, which carries this all the way down.
    let is_newer = !is_of_first_release(key);
    for reference in references_in_built_in(text, key).iter().rev() {
        let must_be_built_in = is_newer || !is_of_first_release(&reference.key);
        if must_be_built_in && leads_to_players_file(&reference.key, catalog) {
            text.insert_str(reference.end, BUILT_IN_MARK);
        }
    }
}

fn leads_to_players_file(key: &str, catalog: &Catalog) -> bool {
    // Scripts may refer to each other in a circle.
    let mut seen = BTreeSet::new();
    let mut to_visit = vec![key.to_owned()];
    while let Some(key) = to_visit.pop() {
        if seen.insert(key.clone())
            && let Some(source) = catalog.built_ins.source(&key)
        {
            if catalog.players_file(&key).is_some() {
                return true;
            }
            let onward = references_in_built_in(&source.text, &key);
            to_visit.extend(onward.into_iter().map(|next| next.key));
        }
    }
    false
}

pub struct Reference {
    pub key: String,
    /// Where in the text the name ends.
    end: usize,
}

/// Built-in scripts write these in one way only, which a test holds them to.
pub fn references_in_built_in(text: &str, key: &str) -> Vec<Reference> {
    let mut found = quoted_after(text, "require(\"", library_key);
    let extendable = [Kind::Mode, Kind::Rules, Kind::Theme];
    if let Some(kind) = extendable
        .into_iter()
        .find(|kind| kind.id_in(key).is_some())
    {
        found.extend(quoted_after(text, "extends = \"", |id| kind.key(id)));
    }
    found.sort_by_key(|reference| reference.end);
    found
}

fn quoted_after(text: &str, opening: &str, key_for: impl Fn(&str) -> String) -> Vec<Reference> {
    let mut found = Vec::new();
    for (at, _) in text.match_indices(opening) {
        let start = at + opening.len();
        let line_so_far = text[..at].rsplit('\n').next().unwrap_or_default();
        if !is_comment(line_so_far)
            && let Some((name, _)) = text[start..].split_once('"')
        {
            found.push(Reference {
                key: key_for(name),
                end: start + name.len(),
            });
        }
    }
    found
}

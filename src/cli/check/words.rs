//! Whether the words that a theme replaces are ever shown. `examine` asks for the [`warnings`].
//!
//! What is shown comes from the catalog's scripts and from the program. `words.txt` lists the
//! program's, and `UPDATE_DOCS=1 cargo test words` writes it from the source.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::script::options::Domain;
use crate::script::{Catalog, Info, Kind, Source, Warning, strings_in};
use crate::text;

const PROGRAM_WORDS: &str = include_str!("words.txt");
/// A longer text is a sentence, which is not listed and so not judged.
const LONGEST_JUDGED: usize = 30;
/// The kinds of script that put words on the screen.
const SPEAKING_KINDS: [Kind; 5] = [
    Kind::Mode,
    Kind::Rules,
    Kind::Library,
    Kind::Scene,
    Kind::Theme,
];

/// For those of `replaced` that are written in this theme's own file.
pub fn warnings(
    replaced: &BTreeSet<String>,
    theme: &Source,
    catalog: &Catalog,
) -> Result<Vec<Warning>> {
    if replaced.is_empty() {
        return Ok(Vec::new());
    }
    let vocabulary = Vocabulary::of(catalog);
    let warning = |word: &String| {
        let message = vocabulary.complaint(word)?;
        let index = theme.text.lines().position(|line| line.contains(word));
        let line = index.map(|index| index as u32 + 1);
        Some(Warning { line, message })
    };
    let own = strings_in(theme)?;
    Ok(replaced.intersection(&own).filter_map(warning).collect())
}

#[derive(Default)]
struct Vocabulary {
    /// What is shown as it is.
    texts: BTreeSet<String>,
    /// The single words that others are put together from, in lower case.
    parts: BTreeSet<String>,
}

impl Vocabulary {
    fn of(catalog: &Catalog) -> Self {
        let mut vocabulary = Self::default();
        for text in PROGRAM_WORDS.lines() {
            vocabulary.add(text, !text.contains('{'));
        }
        for kind in SPEAKING_KINDS {
            for id in catalog.ids(kind) {
                vocabulary.add_script(catalog, kind, id);
            }
        }
        vocabulary
    }

    /// A script that does not load shows nothing.
    fn add_script(&mut self, catalog: &Catalog, kind: Kind, id: &str) {
        if kind == Kind::Theme {
            let theme = crate::script::Theme::load(catalog, id);
            return self.texts.extend(theme.map(|theme| theme.look.name));
        }
        let source = catalog.read(&kind.key(id)).ok().flatten();
        let strings = source.and_then(|source| strings_in(&source).ok());
        for text in strings.unwrap_or_default() {
            // Most of the others are keys and ids.
            self.add(&text, text.starts_with(char::is_uppercase));
        }
        if let Some(Ok(info)) = kind.is_chosen().then(|| Info::load(catalog, kind, id)) {
            self.add_declared(info);
        }
    }

    fn add_declared(&mut self, info: Info) {
        for option in info.options {
            self.texts.insert(option.label);
            if let Domain::List(choices) = option.domain {
                self.texts.extend(choices.iter().map(ToString::to_string));
            }
        }
        let columns = info.records.iter().flat_map(|ranking| &ranking.columns);
        self.texts.extend(columns.map(|column| column.label()));
        self.texts
            .extend(info.menu.group.as_deref().map(text::label));
    }

    fn add(&mut self, text: &str, is_whole: bool) {
        self.parts.extend(parts_of(text));
        if is_whole {
            self.texts.insert(text.trim().into());
        }
    }

    fn complaint(&self, word: &str) -> Option<String> {
        if self.texts.contains(word) || word.chars().count() > LONGEST_JUDGED {
            return None;
        }
        let texts: Vec<&str> = self.texts.iter().map(String::as_str).collect();
        let near = text::nearest(word, &texts);
        // As "Combo 3" and "T-spin" are.
        let is_put_together = parts_of(word).all(|part| self.parts.contains(&part));
        let has_variable = word.split([' ', '-']).any(is_variable);
        match near {
            _ if is_put_together && (has_variable || near.is_none()) => None,
            Some(near) => Some(format!(
                "words: nothing says '{word}'; did you mean '{near}'?"
            )),
            None => Some(format!("words: nothing says '{word}'")),
        }
    }
}

/// A number, or a piece's letter.
fn is_variable(part: &str) -> bool {
    part.len() == 1 || part.starts_with(|first: char| first.is_ascii_digit())
}

fn parts_of(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split(|character: char| !character.is_alphanumeric());
    let fixed = parts.filter(|part| !part.is_empty() && !is_variable(part));
    fixed.map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::cli::check::entries_of;
    use crate::script::Theme;

    /// The short strings in the Rust files under `path`, but for their tests.
    fn literals(path: &Path) -> BTreeSet<String> {
        let name = path.file_stem().unwrap();
        if name == "tests" || name == "testing" {
            return BTreeSet::new();
        }
        if path.is_dir() {
            let inside = entries_of(path).unwrap();
            return inside.iter().flat_map(|path| literals(path)).collect();
        }
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        let text = is_rust.then(|| fs::read_to_string(path).unwrap());
        let before_tests = text.as_deref().unwrap_or("").split("mod tests {").next();
        let lines = before_tests.unwrap().lines().map(str::trim_start);
        let code = lines.filter(|line| !line.starts_with("//") && !line.starts_with('#'));
        let quoted = code.flat_map(|line| line.split('"').skip(1).step_by(2));
        let is_short = |text: &&str| text.chars().count() <= LONGEST_JUDGED;
        let is_words = |text: &&str| parts_of(text).next().is_some() && !text.contains('\\');
        let words = quoted.filter(is_short).filter(is_words);
        words.map(|text| text.trim().into()).collect()
    }

    #[test]
    fn the_list_has_all_of_the_programs_words() {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut words = literals(&source.join("ui"));
        for elsewhere in ["store", "session", "script/theme"] {
            let labels = literals(&source.join(elsewhere)).into_iter();
            words.extend(labels.filter(|text| text.starts_with(char::is_uppercase)));
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            let list: String = words.iter().map(|word| format!("{word}\n")).collect();
            return fs::write(source.join("cli/check/words.txt"), list).unwrap();
        }
        words.retain(|word| !PROGRAM_WORDS.lines().any(|listed| listed == word));
        assert!(
            words.is_empty(),
            "run `UPDATE_DOCS=1 cargo test words` to add {words:?}"
        );
    }

    #[test]
    fn words_that_are_shown_get_no_warning() {
        let catalog = Catalog::built_in();
        let vocabulary = Vocabulary::of(&catalog);
        let mut shown = Vec::new();
        for id in catalog.ids(Kind::Theme) {
            shown.extend(Theme::load(&catalog, id).unwrap().look.words.into_keys());
        }
        let others = "Marathon,Modern,Neon,Height,Faults,Combo 3,Chain 2,T-spin,Mini T-spin,Quad";
        for word in shown.iter().map(String::as_str).chain(others.split(',')) {
            assert_eq!(vocabulary.complaint(word), None);
        }
    }

    #[test]
    fn a_slip_in_words_gets_the_nearest() {
        let vocabulary = Vocabulary::of(&Catalog::built_in());
        for (slip, near) in [
            ("Scroe", "Score"),
            ("score", "Score"),
            ("Game Over", "Game over"),
            ("Maraton", "Marathon"),
            ("Line", "Lines"),
        ] {
            let expected = format!("words: nothing says '{slip}'; did you mean '{near}'?");
            assert_eq!(vocabulary.complaint(slip), Some(expected));
        }
        assert!(vocabulary.complaint("Zeppelin").is_some());
    }
}

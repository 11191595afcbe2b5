//! A whole screen as a picture in text, to compare with one that is kept in a file.
//!
//! A picture has the characters, then the same grid with a letter for each style, and then what the
//! letters mean. `UPDATE_PICTURES=1 cargo test` rewrites the files. This uses nothing else of the
//! crate, so that the tests in `tests/binary` can hold a real terminal to the same pictures.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// How a cell looks. Colours are palette numbers, `#rrggbb` or `terminal`.
pub struct Appearance {
    pub ink: String,
    pub paper: String,
    pub is_bold: bool,
    pub is_reversed: bool,
}

#[derive(Default)]
pub struct Snapshot {
    text: String,
    style_letters: String,
    /// Described, in the order in which they first appear.
    styles: Vec<String>,
}

impl Snapshot {
    /// Adds the next cell of a row. The second column of a wide character has no text.
    pub fn push(&mut self, text: &str, appearance: &Appearance) {
        let style = describe(text, appearance);
        if !self.styles.contains(&style) {
            self.styles.push(style.clone());
        }
        let index = self.styles.iter().position(|known| *known == style);
        self.style_letters.push(letter_of_style(index.unwrap()));
        self.text.push_str(text);
    }

    pub fn end_row(&mut self) {
        // The bar keeps editors from trimming the spaces.
        self.text.push_str("|\n");
        self.style_letters.push_str("|\n");
    }

    /// Writes over text that differs from run to run, such as a date, with as many `#`.
    pub fn masking(mut self, text: &str) -> Self {
        assert!(self.text.contains(text), "no {text:?} in\n{}", self.text);
        self.text = self.text.replace(text, &"#".repeat(text.chars().count()));
        self
    }

    pub fn picture(&self) -> String {
        let mut picture = format!("{}\n{}\n", self.text, self.style_letters);
        for (index, style) in self.styles.iter().enumerate() {
            writeln!(picture, "{} {style}", letter_of_style(index)).unwrap();
        }
        picture
    }

    #[track_caller]
    pub fn assert_is(&self, name: &str) {
        let actual = self.picture();
        if is_updating() {
            fs::create_dir_all(file_of(name).parent().unwrap()).unwrap();
            fs::write(file_of(name), &actual).unwrap();
        }
        let expected = stored_picture(name);
        let same_lines = expected
            .lines()
            .zip(actual.lines())
            .take_while(|(a, b)| a == b);
        assert!(
            expected == actual,
            "the screen differs from {} at line {}; UPDATE_PICTURES=1 accepts it\n\
             expected:\n{expected}\nfound:\n{actual}",
            file_of(name).display(),
            same_lines.count() + 1,
        );
    }
}

pub fn is_updating() -> bool {
    env::var_os("UPDATE_PICTURES").is_some()
}

/// Empty if there is none yet.
pub fn stored_picture(name: &str) -> String {
    let picture = fs::read_to_string(file_of(name)).unwrap_or_default();
    picture.replace("\r\n", "\n")
}

fn file_of(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui/tests/pictures");
    folder.join(format!("{name}.txt"))
}

/// Of a plain space only the paper can be seen.
fn describe(text: &str, appearance: &Appearance) -> String {
    let Appearance { ink, paper, .. } = appearance;
    if text == " " && !appearance.is_reversed {
        return format!("blank on {paper}");
    }
    let bold = if appearance.is_bold { ", bold" } else { "" };
    let reversed = if appearance.is_reversed {
        ", reversed"
    } else {
        ""
    };
    format!("{ink} on {paper}{bold}{reversed}")
}

fn letter_of_style(index: usize) -> char {
    let letters = ['.'].into_iter().chain('a'..='z').chain('A'..='Z');
    letters.chain('À'..).nth(index).unwrap()
}

//! A key and what it does, as in `[Esc] Back`: alone, or as a row at the foot of a screen.

use std::borrow::Cow;

use crate::script::Role;
use crate::term::Rect;
use crate::text;
use crate::ui::painter::Painter;

pub const BACK: Hint = Hint::new("Esc", "Back");
pub const EXIT: Hint = Hint::new("Ctrl+C", "Exit");

/// The columns between two hints in a row.
const GAP: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub key: Cow<'static, str>,
    pub label: Cow<'static, str>,
}

impl Hint {
    pub const fn new(key: &'static str, label: &'static str) -> Self {
        Self {
            key: Cow::Borrowed(key),
            label: Cow::Borrowed(label),
        }
    }

    /// How wide the keys and the labels are, of hints that stand one below the other.
    pub fn column_widths(hints: &[Self], painter: &Painter) -> (i32, i32) {
        let keys = hints.iter().map(|hint| text::width(&hint.key));
        let labels = hints.iter().map(|hint| painter.width(&hint.label));
        (keys.max().unwrap_or(0), labels.max().unwrap_or(0))
    }

    /// For a key or a label that is known only while the program runs.
    pub fn owned(key: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            key: Cow::Owned(key.into()),
            label: Cow::Owned(label.into()),
        }
    }
}

impl Painter<'_> {
    /// `role` is the label's. Returns the column after it.
    pub fn hint(&mut self, x: i32, y: i32, hint: &Hint, role: Role) -> i32 {
        let x = self.text(x, y, "[", Role::Accent);
        let x = self.bold(x, y, &hint.key, Role::Key);
        let x = self.text(x, y, "] ", Role::Accent);
        self.text(x, y, &hint.label, role)
    }

    pub fn hint_width(&self, hint: &Hint) -> i32 {
        text::width("[] ") + text::width(&hint.key) + self.width(&hint.label)
    }

    /// A centred row of as many hints as fit.
    pub fn hints(&mut self, within: Rect, y: i32, mut hints: &[Hint]) {
        while self.row_width(hints) > within.width && hints.len() > 1 {
            hints = &hints[..hints.len() - 1];
        }
        let row = within.centred(self.row_width(hints), 0);
        self.clear(Rect::new(row.x - 1, y, row.width + 2, 1));
        let mut x = row.x;
        for hint in hints {
            x = self.hint(x, y, hint, Role::Label) + GAP;
        }
    }

    fn row_width(&self, hints: &[Hint]) -> i32 {
        let widths = hints.iter().map(|hint| self.hint_width(hint) + GAP);
        widths.sum::<i32>() - GAP
    }
}

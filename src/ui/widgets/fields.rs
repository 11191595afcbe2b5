//! The rows of a form, and the keys that change them.
//!
//! The screen keeps the values. It draws each as a [`Field`] or a [`TextField`], and changes the
//! chosen one with [`sideways`] and [`cycled`], or with [`type_into`] and [`paste_into`].

use crate::engine::Stroke;
use crate::script::Role;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::painter::Painter;

/// The usual width of a row.
pub const FORM_WIDTH: i32 = 44;
/// The room for a value between its arrows, the arrows included.
const VALUE_WIDTH: i32 = 22;
/// Where typed text begins in its row.
const TEXT_COLUMN: i32 = 16;

/// A label, and a value that the arrows change.
pub struct Field<'a> {
    pub label: &'a str,
    pub value: &'a str,
    pub is_chosen: bool,
}

impl Field<'_> {
    pub fn draw(&self, painter: &mut Painter, row: Rect) {
        let slot = Rect {
            x: row.right() - VALUE_WIDTH - 1,
            width: VALUE_WIDTH,
            ..row
        };
        if self.is_chosen {
            painter.text(row.x + 2, row.y, self.label, Role::Text);
            painter.centred(slot, row.y, self.value, Role::Key);
            painter.text(slot.x, row.y, "◂", Role::Accent);
            painter.text_right(slot.right(), row.y, "▸", Role::Accent);
            painter.select(row);
        } else {
            painter.text(row.x + 2, row.y, self.label, Role::Label);
            painter.centred(slot, row.y, self.value, Role::Text);
        }
    }
}

/// A label, and text that is typed. Of long text the end is shown.
pub struct TextField<'a> {
    pub label: &'a str,
    pub value: &'a str,
    /// Shown while there is no text.
    pub placeholder: &'a str,
    pub is_chosen: bool,
}

impl TextField<'_> {
    pub fn draw(&self, painter: &mut Painter, row: Rect) {
        let label_role = if self.is_chosen {
            Role::Text
        } else {
            Role::Label
        };
        painter.text(row.x + 2, row.y, self.label, label_role);

        let room = (row.width - TEXT_COLUMN - 2).max(0) as usize;
        let hidden = self.value.chars().count().saturating_sub(room);
        let shown: String = self.value.chars().skip(hidden).collect();
        let mut x = painter.verbatim(row.x + TEXT_COLUMN, row.y, &shown, Role::Key);
        if self.is_chosen {
            x = painter.text(x, row.y, "_", Role::Accent);
        }
        if self.value.is_empty() {
            painter.text(x, row.y, self.placeholder, Role::Faint);
        }
        if self.is_chosen {
            painter.select(row);
        }
    }
}

/// -1 for the left arrow and 1 for the right.
pub fn sideways(code: KeyCode) -> Option<i64> {
    match code {
        KeyCode::Left => Some(-1),
        KeyCode::Right => Some(1),
        _ => None,
    }
}

/// An index so many steps on, going round at the ends.
pub fn cycled(index: usize, steps: i64, count: usize) -> usize {
    (index as i64 + steps).rem_euclid(count.max(1) as i64) as usize
}

/// Applies a key to text that is being typed, and that may have `limit` characters.
pub fn type_into(text: &mut String, key: &Keystroke, limit: usize) {
    if key.stroke == Stroke::Release {
        return;
    }
    if key.key.code == KeyCode::Backspace {
        text.pop();
    } else if key.key.code == KeyCode::Delete {
        text.clear();
    } else if let Some(character) = key.text
        && text.chars().count() < limit
    {
        text.push_str(&text::printable(&character.to_string(), 1));
    }
}

/// Of several lines only the first is taken.
pub fn paste_into(text: &mut String, pasted: &str, limit: usize) {
    let mut lines = pasted.split(['\r', '\n']).map(str::trim);
    let line = lines.find(|line| !line.is_empty()).unwrap_or_default();
    for character in line.chars().take(limit) {
        type_into(text, &Keystroke::typing(character), limit);
    }
}

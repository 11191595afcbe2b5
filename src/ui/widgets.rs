//! The pieces that screens are made of.

use std::ops::Range;

use super::skin::Skin;
use crate::engine::Stroke;
use crate::script::Role;
use crate::term::{Canvas, CanvasCell, Depth, KeyCode, Keystroke, Rect, Style};
use crate::text;

/// A key and what it does, as in `[Esc] Back`.
pub type Hint<'a> = (&'a str, &'a str);

pub const BACK: Hint = ("Esc", "Back");
pub const EXIT: Hint = ("Ctrl+C", "Exit");

/// A canvas with a theme.
pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub skin: &'a Skin,
}

impl Painter<'_> {
    pub fn area(&self) -> Rect {
        self.canvas.area()
    }

    /// In the theme's words. Returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, role: Role) -> i32 {
        self.canvas
            .text(x, y, self.skin.word(text), self.skin.style(role))
    }

    pub fn width(&self, text: &str) -> i32 {
        text::width(self.skin.word(text))
    }

    /// Ending just before `right`.
    pub fn text_right(&mut self, right: i32, y: i32, text: &str, role: Role) {
        self.text(right - self.width(text), y, text, role);
    }

    pub fn centred(&mut self, within: Rect, y: i32, text: &str, role: Role) {
        self.text(within.centred(self.width(text), 0).x, y, text, role);
    }

    pub fn heading(&mut self, within: Rect, y: i32, text: &str, role: Role) {
        let x = within.centred(self.width(text), 0).x;
        self.canvas
            .text(x, y, self.skin.word(text), self.skin.style(role).bold());
    }

    /// Centred lines, as many as fit. Returns the row after them.
    pub fn paragraph(&mut self, within: Rect, text: &str, role: Role) -> i32 {
        let lines = text::wrap(self.skin.word(text), within.width);
        (within.y..within.bottom())
            .zip(&lines)
            .for_each(|(y, line)| self.centred(within, y, line, role));
        (within.y + lines.len() as i32).min(within.bottom())
    }

    pub fn hint(&mut self, x: i32, y: i32, (key, label): Hint, role: Role) -> i32 {
        let x = self.text(x, y, "[", Role::Accent);
        let x = self
            .canvas
            .text(x, y, key, self.skin.style(Role::Key).bold());
        let x = self.text(x, y, "] ", Role::Accent);
        self.text(x, y, label, role)
    }

    pub fn hint_width(&self, (key, label): Hint) -> i32 {
        text::width(key) + 3 + self.width(label)
    }

    /// A centred row of as many hints as fit.
    pub fn hints(&mut self, within: Rect, y: i32, mut hints: &[Hint]) {
        let width = |hints: &[Hint]| {
            hints
                .iter()
                .map(|&hint| self.hint_width(hint) + 2)
                .sum::<i32>()
                - 2
        };
        while width(hints) > within.width && hints.len() > 1 {
            hints = &hints[..hints.len() - 1];
        }
        let Rect {
            x: start, width, ..
        } = within.centred(width(hints), 0);
        self.canvas
            .fill(Rect::new(start - 1, y, width + 2, 1), self.skin.blank());
        hints
            .iter()
            .fold(start, |x, &hint| self.hint(x, y, hint, Role::Label) + 2);
    }

    /// Marks a row that has been drawn as the chosen one.
    pub fn select(&mut self, x: i32, y: i32, width: i32) {
        let area = self.area();
        let (paper, has_color) = (
            self.skin.color(Role::Selected),
            self.skin.depth != Depth::None,
        );
        self.text(x, y, "▸", Role::Accent);
        for x in (x.max(0)..(x + width).min(area.width)).filter(|_| (0..area.height).contains(&y)) {
            let CanvasCell { character, style } = self.canvas.row(y)[x as usize];
            self.canvas.set(
                x,
                y,
                CanvasCell::new(
                    character,
                    Style {
                        paper,
                        bold: style.bold || !has_color,
                        ..style
                    },
                ),
            );
        }
    }

    /// The theme's frame, on the edge of `area`.
    pub fn frame(&mut self, area: Rect, is_large: bool, role: Role) {
        let (parts, style) = (
            self.skin.look().frames[usize::from(is_large)],
            self.skin.style(role),
        );
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let mut put =
            |x, y, part: usize| self.canvas.set(x, y, CanvasCell::new(parts[part], style));
        (area.x..right).for_each(|x| {
            [(area.y, 1), (bottom, 6)]
                .into_iter()
                .for_each(|(y, part)| put(x, y, part))
        });
        (area.y..bottom).for_each(|y| {
            [(area.x, 3), (right, 4)]
                .into_iter()
                .for_each(|(x, part)| put(x, y, part))
        });
        for (x, y, part) in [
            (area.x, area.y, 0),
            (right, area.y, 2),
            (area.x, bottom, 5),
            (right, bottom, 7),
        ] {
            put(x, y, part);
        }
    }

    /// A title and a footer, around a body that is returned.
    pub fn page(&mut self, title: &str, hints: &[Hint]) -> Rect {
        let area = self.area();
        let page = area.centred(
            area.width.min(76),
            area.height.min(if area.height >= 36 { 32 } else { 24 }),
        );
        self.canvas.fill(page, self.skin.blank());
        self.heading(page, page.y + 1, title, Role::Accent);
        self.rule(page, page.y + 2);
        self.hints(area, page.bottom() - 1, hints);
        Rect::new(page.x, page.y + 3, page.width, page.height - 5)
    }

    pub fn rule(&mut self, within: Rect, y: i32) {
        self.canvas.fill(
            Rect {
                y,
                height: 1,
                ..within
            },
            CanvasCell::new('─', self.skin.style(Role::Faint)),
        );
    }

    /// A framed box in the middle of `within`: a title, lines of text, and hints one below the other.
    pub fn dialog(
        &mut self,
        within: Rect,
        (title, role): (&str, Role),
        lines: &[String],
        hints: &[Hint],
    ) {
        let widths = lines
            .iter()
            .map(|line| self.width(line))
            .chain([self.width(title)]);
        let hint_width = hints
            .iter()
            .map(|&hint| self.hint_width(hint))
            .max()
            .unwrap_or(0);
        // Even, to sit squarely in a well.
        let width = (widths.max().unwrap_or(0).max(hint_width) + 1) & !1;
        let rows = |count: usize| if count == 0 { 0 } else { count as i32 + 1 };
        let inner = within.centred(width, 1 + rows(lines.len()) + rows(hints.len()));
        self.canvas.fill(inner.grown(2, 1), self.skin.blank());
        self.frame(inner.grown(2, 1), false, Role::Faint);
        self.heading(inner, inner.y, title, role);
        (inner.y + 2..)
            .zip(lines)
            .for_each(|(y, line)| self.centred(inner, y, line, Role::Text));
        for (y, &hint) in (inner.bottom() - hints.len() as i32..).zip(hints) {
            self.hint(inner.centred(hint_width, 0).x, y, hint, Role::Label);
        }
    }

    /// A row of a form: a label, and a value that the arrows change.
    pub fn field(&mut self, row: Rect, label: &str, value: &str, is_chosen: bool) {
        self.text(
            row.x + 2,
            row.y,
            label,
            if is_chosen { Role::Text } else { Role::Label },
        );
        let slot = Rect {
            x: row.right() - 23,
            width: 22,
            ..row
        };
        self.centred(
            slot,
            row.y,
            value,
            if is_chosen { Role::Key } else { Role::Text },
        );
        if is_chosen {
            self.text(slot.x, row.y, "◂", Role::Accent);
            self.text_right(slot.right(), row.y, "▸", Role::Accent);
            self.select(row.x, row.y, row.width);
        }
    }

    /// A row of a form that takes text, of which the end is shown.
    pub fn text_field(
        &mut self,
        row: Rect,
        label: &str,
        value: &str,
        placeholder: &str,
        is_chosen: bool,
    ) {
        self.text(
            row.x + 2,
            row.y,
            label,
            if is_chosen { Role::Text } else { Role::Label },
        );
        let hidden = value
            .chars()
            .count()
            .saturating_sub((row.width - 18).max(0) as usize);
        let x = self.canvas.text(
            row.x + 16,
            row.y,
            &value.chars().skip(hidden).collect::<String>(),
            self.skin.style(Role::Key),
        );
        let x = if is_chosen {
            self.text(x, row.y, "_", Role::Accent)
        } else {
            x
        };
        self.text(
            x,
            row.y,
            if value.is_empty() { placeholder } else { "" },
            Role::Faint,
        );
        if is_chosen {
            self.select(row.x, row.y, row.width);
        }
    }

    /// Arrows beside a list that goes on beyond what is shown.
    pub fn scroll_marks(&mut self, list: Rect, shown: &Range<usize>, count: usize) {
        if shown.start > 0 {
            self.text(list.right(), list.y, "↑", Role::Label);
        }
        if shown.end < count {
            self.text(list.right(), list.bottom() - 1, "↓", Role::Label);
        }
    }
}

/// The chosen row of a list that scrolls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub index: usize,
    top: usize,
}

impl Cursor {
    pub fn at(index: usize) -> Self {
        Self { index, top: 0 }
    }

    /// Moves, if the key is one that moves through lists.
    pub fn key(&mut self, code: KeyCode, count: usize) {
        let last = count.saturating_sub(1);
        self.index = match code {
            KeyCode::Up => self.index.checked_sub(1).unwrap_or(last),
            KeyCode::Down | KeyCode::Tab if self.index < last => self.index + 1,
            KeyCode::Down | KeyCode::Tab | KeyCode::Home => 0,
            KeyCode::PageUp => self.index.saturating_sub(10),
            KeyCode::PageDown => self.index + 10,
            KeyCode::End => last,
            _ => self.index,
        }
        .min(last);
    }

    /// The rows to show, with the chosen one among them.
    pub fn visible(&mut self, count: usize, rows: i32) -> Range<usize> {
        let rows = rows.max(1) as usize;
        self.index = self.index.min(count.saturating_sub(1));
        self.top = self
            .top
            .clamp((self.index + 1).saturating_sub(rows), self.index)
            .min(count.saturating_sub(rows));
        self.top..count.min(self.top + rows)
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

/// Applies a key to text that is being typed.
pub fn type_into(text: &mut String, key: &Keystroke, limit: usize) {
    match (key.key.code, key.text) {
        _ if key.stroke == Stroke::Release => {}
        (KeyCode::Backspace, _) => drop(text.pop()),
        (KeyCode::Delete, _) => text.clear(),
        (_, Some(character)) if text.chars().count() < limit => {
            text.push_str(&text::printable(&character.to_string(), 1))
        }
        _ => {}
    }
}

//! A framed box over a screen: a title, lines of text, and hints one below the other.
//!
//! A [`Dialog`] is plain data. Whatever asks or tells something builds one, and the screen draws it
//! last, as a layer over the rest. A [`Reply`] is what a key says to a question.

use super::Hint;
use crate::script::Role;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::{FrameSize, Painter};

/// A few words, and the role whose colour they take.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub text: String,
    pub role: Role,
}

impl Caption {
    pub fn new(text: impl Into<String>, role: Role) -> Self {
        Self {
            text: text.into(),
            role,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
}

impl Reply {
    pub fn of(key: &Keystroke, cx: &Context) -> Option<Self> {
        match key.key.code {
            KeyCode::Char('y') | KeyCode::Enter => Self::yes_unless_held(cx),
            KeyCode::Char('n') | KeyCode::Esc => Some(Self::No),
            _ => None,
        }
    }

    /// For the latest key, which may be the very one that raised the question.
    pub fn yes_unless_held(cx: &Context) -> Option<Self> {
        (!cx.keyboard.recurs()).then_some(Self::Yes)
    }
}

pub struct Dialog {
    title: Caption,
    lines: Vec<String>,
    hints: Vec<Hint>,
}

impl From<Caption> for Dialog {
    fn from(title: Caption) -> Self {
        Self {
            title,
            lines: Vec::new(),
            hints: Vec::new(),
        }
    }
}

impl Dialog {
    pub fn new(title: impl Into<String>, role: Role) -> Self {
        Caption::new(title, role).into()
    }

    pub fn yes_or_no(question: &str) -> Self {
        Self::new(question, Role::Accent).hints([Hint::new("Y", "Yes"), Hint::new("N", "No")])
    }

    pub fn line(self, line: impl Into<String>) -> Self {
        self.lines([line.into()])
    }

    pub fn lines(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines);
        self
    }

    pub fn hints(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.hints.extend(hints);
        self
    }

    /// In the middle of `within`.
    pub fn draw(&self, painter: &mut Painter, within: Rect) {
        let line_widths = self.lines.iter().map(|line| painter.width(line));
        let text_width = line_widths.fold(painter.width(&self.title.text), i32::max);
        let hint_widths = self.hints.iter().map(|hint| painter.hint_width(hint));
        let hint_width = hint_widths.max().unwrap_or(0);
        // Even, to sit squarely in a well.
        let width = (text_width.max(hint_width) + 1) / 2 * 2;
        let height = 1 + with_gap_above(self.lines.len()) + with_gap_above(self.hints.len());
        let inner = within.centred(width, height);

        painter.clear(inner.grown(2, 1));
        painter.frame(inner.grown(2, 1), FrameSize::Small, Role::Faint);
        painter.heading(inner, inner.y, &self.title.text, self.title.role);
        for (y, line) in (inner.y + 2..).zip(&self.lines) {
            painter.centred(inner, y, line, Role::Text);
        }
        let x = inner.centred(hint_width, 0).x;
        let top = inner.bottom() - self.hints.len() as i32;
        for (y, hint) in (top..).zip(&self.hints) {
            painter.hint(x, y, hint, Role::Label);
        }
    }
}

fn with_gap_above(rows: usize) -> i32 {
    if rows == 0 { 0 } else { rows as i32 + 1 }
}

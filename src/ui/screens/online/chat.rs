//! What has been said in the room, and the line that is being typed.

use std::collections::{BTreeSet, VecDeque};
use std::mem;
use std::time::{Duration, Instant};

use crate::net::{Driver, MAX_REMARK, Remark, Request};
use crate::script::Role;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::geometry::band;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::widgets::{Hint, paste_into, type_into};

pub const TALK: Hint = Hint::new("T", "Talk");
pub const TYPING_HINTS: [Hint; 2] = [Hint::new("Enter", "Send"), Hint::new("Esc", "Cancel")];
const LINES_KEPT: usize = 50;
/// Over the boards, a remark shows for this long, in a box of this size at most.
const SHOWN_FOR: Duration = Duration::from_secs(8);
const BOX_WIDTH: i32 = 60;
const BOX_LINES: usize = 3;

struct Line {
    /// `None` for what the room itself says.
    name: Option<String>,
    text: String,
    at: Instant,
}

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<Line>,
    /// It outlasts the typing, which a round may cut short.
    draft: String,
    is_typing: bool,
    muted: BTreeSet<String>,
    pub is_all_muted: bool,
}

impl Chat {
    pub fn hear(&mut self, Remark { name, text }: Remark, at: Instant) {
        self.add(Line {
            name: Some(name),
            text,
            at,
        });
    }

    pub fn note(&mut self, text: String, at: Instant) {
        self.add(Line {
            name: None,
            text,
            at,
        });
    }

    fn add(&mut self, line: Line) {
        if self.lines.len() == LINES_KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn is_muted(&self, name: &str) -> bool {
        self.muted.contains(name)
    }

    pub fn toggle_mute(&mut self, name: &str) {
        if !self.muted.remove(name) {
            self.muted.insert(name.into());
        }
    }

    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub fn set_typing(&mut self, is_typing: bool, driver: &mut Driver, now: Instant) {
        if mem::replace(&mut self.is_typing, is_typing) != is_typing {
            driver.request(Request::Typing(is_typing), now);
        }
    }

    /// While typing.
    pub fn key(&mut self, key: &Keystroke, driver: &mut Driver, now: Instant) {
        match key.key.code {
            KeyCode::Enter => driver.request(Request::Say(mem::take(&mut self.draft)), now),
            KeyCode::Esc => self.draft.clear(),
            _ => return type_into(&mut self.draft, key, MAX_REMARK),
        }
        self.set_typing(false, driver, now);
    }

    pub fn paste(&mut self, text: &str) {
        paste_into(&mut self.draft, text, MAX_REMARK);
    }

    fn audible(&self) -> impl Iterator<Item = &Line> {
        let is_muted = |name: &String| self.is_all_muted || self.is_muted(name);
        self.lines
            .iter()
            .filter(move |line| !line.name.as_ref().is_some_and(is_muted))
    }

    /// The latest lines, with the one that is being typed at the foot.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let rows = rows_of(self.audible(), area.width);
        self.draw_rows(painter, area, &rows);
    }

    /// Only what is new, and nothing if there is nothing.
    pub fn draw_over_boards(&self, painter: &mut Painter, typist: Option<&str>, now: Instant) {
        let screen = painter.area();
        let width = BOX_WIDTH.min(screen.width - 2);
        let is_new = |line: &&Line| line.name.is_some() && now - line.at < SHOWN_FOR;
        let mut rows = rows_of(self.audible().filter(is_new), width);
        rows.extend(typist.map(|name| Row {
            lead: String::new(),
            text: format!("{name} is typing…"),
            role: Role::Label,
        }));
        let height = rows.len().min(BOX_LINES) as i32 + i32::from(self.is_typing);
        if height > 0 {
            let area = Rect {
                y: 2,
                ..screen.centred(width, height)
            };
            painter.clear(area.grown(1, 1));
            painter.frame(area.grown(1, 1), FrameSize::Small, Role::Faint);
            self.draw_rows(painter, area, &rows);
        }
    }

    fn draw_rows(&self, painter: &mut Painter, area: Rect, rows: &[Row]) {
        let room = (area.height - i32::from(self.is_typing)).max(0) as usize;
        let shown = &rows[rows.len().saturating_sub(room)..];
        for (y, row) in (area.y..).zip(shown) {
            let x = painter.bold(area.x, y, &row.lead, Role::Accent);
            painter.verbatim(x, y, &row.text, row.role);
        }
        if self.is_typing {
            self.draw_draft(painter, band(area, area.bottom() - 1, 1));
        }
    }

    fn draw_draft(&self, painter: &mut Painter, row: Rect) {
        let x = painter.text(row.x + 2, row.y, "Say", Role::Label) + 1;
        let mut shown = self.draft.chars();
        while text::width(shown.as_str()) >= row.right() - x && shown.next().is_some() {}
        let x = painter.verbatim(x, row.y, shown.as_str(), Role::Key);
        painter.text(x, row.y, "_", Role::Accent);
        painter.select(row);
    }
}

struct Row {
    /// The name, or in a line's later rows as many spaces, so that none can pose as another's.
    lead: String,
    text: String,
    role: Role,
}

fn rows_of<'a>(lines: impl Iterator<Item = &'a Line>, width: i32) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in lines {
        let (mut lead, role) = match &line.name {
            Some(name) => (format!("{name}: "), Role::Text),
            None => (String::new(), Role::Label),
        };
        let indent = text::width(&lead);
        for text in text::wrap(&line.text, width - indent) {
            let lead = mem::replace(&mut lead, " ".repeat(indent as usize));
            rows.push(Row { lead, text, role });
        }
    }
    rows
}

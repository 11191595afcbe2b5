//! Browsing the records.

use super::viewer::Viewer;
use crate::play::Replay;
use crate::script::Role;
use crate::store::{Leaderboard, Records, Span, today};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::leaderboard;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Cursor, Painter, cycled, sideways};

#[derive(Default)]
pub struct Scores {
    boards: Vec<Leaderboard>,
    board: usize,
    /// Set while today's list is shown.
    day: Option<String>,
    cursor: Cursor,
}

impl Scores {
    fn span(&self) -> Span<'_> {
        self.day.as_deref().map_or(Span::AllTime, Span::Day)
    }
}

impl Screen for Scores {
    fn enter(&mut self, cx: &mut Context) {
        self.boards = cx.home.load::<Records>().boards;
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let top = self
            .boards
            .get(self.board)
            .map(|board| board.top(self.span()))
            .unwrap_or_default();
        match (
            key.key.code,
            sideways(key.key.code),
            top.get(self.cursor.index),
        ) {
            (KeyCode::Esc, ..) => return Next::Back,
            (KeyCode::Enter, _, Some(record)) => {
                return Next::or_warn(
                    Replay::open(record.replay_path(&cx.home.paths))
                        .and_then(Viewer::new)
                        .map(Next::push),
                    cx,
                );
            }
            (KeyCode::Tab | KeyCode::Char('t'), ..) => {
                (self.day, self.cursor) = (self.day.is_none().then(today), Cursor::default())
            }
            (_, Some(steps), _) => {
                (self.board, self.cursor) = (
                    cycled(self.board, steps, self.boards.len()),
                    Cursor::default(),
                )
            }
            (code, ..) => self.cursor.key(code, top.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let other = (
            "Tab",
            if self.day.is_some() {
                "All time"
            } else {
                "Today"
            },
        );
        let body = painter.page(
            "Leaderboards",
            &[("← →", "Board"), other, ("Enter", "Watch"), BACK],
        );
        let Some(board) = self.boards.get(self.board) else {
            return painter.centred(
                body,
                body.y + 4,
                "No records yet. Go and set one!",
                Role::Label,
            );
        };
        let top = body.y + i32::from(body.height > 16);
        painter.heading(body, top, &format!("◂ {} ▸", board.title), Role::Key);
        painter.text_right(
            body.right(),
            top,
            &format!("{}/{}", self.board + 1, self.boards.len()),
            Role::Faint,
        );
        let table = Rect {
            y: top + 2,
            ..body.centred(leaderboard::width(board, true).min(body.width), 0)
        };
        leaderboard::draw(painter, table, board, self.span(), Some(self.cursor.index));
    }
}

//! Browsing the records.

use super::viewer::ViewerScreen;
use crate::play::Replay;
use crate::script::Role;
use crate::store::{Leaderboard, Records, Span, today};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::leaderboard;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Hint, Selection, cycled, sideways};

#[derive(Default)]
pub struct ScoresScreen {
    boards: Vec<Leaderboard>,
    board: usize,
    /// Set while today's list is shown.
    day: Option<String>,
    selection: Selection,
}

impl ScoresScreen {
    fn span(&self) -> Span<'_> {
        self.day.as_deref().map_or(Span::AllTime, Span::Day)
    }
}

impl Screen for ScoresScreen {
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
            top.get(self.selection.index),
        ) {
            (KeyCode::Esc, ..) => return Next::Back,
            (KeyCode::Enter, _, Some(record)) => {
                return Next::or_warn(
                    Replay::open(record.replay_path(&cx.home.paths))
                        .and_then(ViewerScreen::new)
                        .map(Next::push),
                    cx,
                );
            }
            (KeyCode::Tab | KeyCode::Char('t'), ..) => {
                (self.day, self.selection) = (self.day.is_none().then(today), Selection::default())
            }
            (_, Some(steps), _) => {
                (self.board, self.selection) = (
                    cycled(self.board, steps, self.boards.len()),
                    Selection::default(),
                )
            }
            (code, ..) => self.selection.key(code, top.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let other = Hint::new(
            "Tab",
            if self.day.is_some() {
                "All time"
            } else {
                "Today"
            },
        );
        let body = painter.page(
            "Leaderboards",
            &[
                Hint::new("← →", "Board"),
                other,
                Hint::new("Enter", "Watch"),
                BACK,
            ],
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
        leaderboard::draw(
            painter,
            table,
            board,
            self.span(),
            Some(self.selection.index),
        );
    }
}

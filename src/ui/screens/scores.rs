//! Browsing the leaderboards, one at a time, and watching their games. The menu opens it.

use std::convert::identity;

use super::viewer::ViewerScreen;
use crate::error::Result;
use crate::play::Replay;
use crate::script::Role;
use crate::store::{Leaderboard, Record, Records, Span, today};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::leaderboard;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Hint, Selection, cycled};

/// In a page's body of this height or more, an empty line comes before the board's title.
const ROOMY_BODY_HEIGHT: i32 = 17;

#[derive(Default)]
pub struct ScoresScreen {
    boards: Vec<Leaderboard>,
    /// Which of them is shown.
    board: usize,
    /// Set while today's list is shown.
    day: Option<String>,
    selection: Selection,
}

impl ScoresScreen {
    fn span(&self) -> Span<'_> {
        self.day.as_deref().map_or(Span::AllTime, Span::Day)
    }

    fn shown_records(&self) -> Vec<&Record> {
        match self.boards.get(self.board) {
            Some(board) => board.top(self.span()),
            None => Vec::new(),
        }
    }

    fn watch(&self, cx: &Context) -> Result<Next> {
        let Some(&record) = self.shown_records().get(self.selection.index) else {
            return Ok(Next::Stay);
        };
        let replay = Replay::open(record.replay_path(&cx.home.paths))?;
        Ok(Next::push(ViewerScreen::loading(replay, 0, identity)?))
    }

    fn switch_span(&mut self) {
        self.day = if self.day.is_none() {
            Some(today())
        } else {
            None
        };
        self.selection = Selection::default();
    }

    fn switch_board(&mut self, steps: i64) {
        self.board = cycled(self.board, steps, self.boards.len());
        self.selection = Selection::default();
    }

    fn draw_board(&self, painter: &mut Painter, body: Rect, board: &Leaderboard) {
        let top = body.y + i32::from(body.height >= ROOMY_BODY_HEIGHT);
        let position = format!("{}/{}", self.board + 1, self.boards.len());
        painter.heading(body, top, &format!("◂ {} ▸", board.title), Role::Key);
        painter.text_right(body.right(), top, &position, Role::Faint);

        let width = leaderboard::width_with_dates(board).min(body.width);
        let table = Rect {
            y: top + 2,
            ..body.centred(width, 0)
        };
        leaderboard::draw(painter, table, board, self.span());
        if self.selection.index < self.shown_records().len() {
            painter.select(leaderboard::row_of(table, self.selection.index));
        }
    }
}

impl Screen for ScoresScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.boards = cx.home.load::<Records>().named_by(&cx.home.catalog).boards;
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter => return Next::or_warn(self.watch(cx), cx),
            KeyCode::Tab | KeyCode::Char('t') => self.switch_span(),
            KeyCode::Left => self.switch_board(-1),
            KeyCode::Right => self.switch_board(1),
            code => self.selection.key(code, self.shown_records().len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let other_span = if self.day.is_some() {
            "All time"
        } else {
            "Today"
        };
        let hints = [
            Hint::new("← →", "Board"),
            Hint::new("Tab", other_span),
            Hint::new("Enter", "Watch"),
            BACK,
        ];
        let body = painter.page("Leaderboards", &hints);
        match self.boards.get(self.board) {
            Some(board) => self.draw_board(painter, body, board),
            None => painter.centred(
                body,
                body.y + 4,
                "No records yet. Go and set one!",
                Role::Label,
            ),
        }
    }
}

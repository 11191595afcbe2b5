//! The latest games.

use std::path::{Path, PathBuf};

use super::viewer::ViewerScreen;
use crate::play::Replay;
use crate::script::Role;
use crate::store::ReplayFolder;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint, Selection};

#[derive(Default)]
pub struct ReplaysScreen {
    /// Each file, with a line about it.
    files: Vec<(PathBuf, String)>,
    selection: Selection,
}

fn describe(path: &Path) -> String {
    let when = ReplayFolder::local_time_of(path).unwrap_or_default();
    let Ok(replay) = Replay::open(path) else {
        return format!("{when}  cannot be read");
    };
    let (mode, rules, time) = (
        text::label(replay.mode()),
        text::label(replay.rules()),
        text::clock(replay.seats[0].frames),
    );
    format!("{when}  {mode:18.18} {rules:9.9} {time:>7}")
}

impl Screen for ReplaysScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.files = ReplayFolder::recent(&cx.home.paths)
            .files()
            .into_iter()
            .map(|path| (path.clone(), describe(&path)))
            .collect();
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match (key.key.code, self.files.get(self.selection.index)) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, Some((path, _))) => {
                let viewer = ReplayFolder::open(path).and_then(ViewerScreen::rewinding);
                self.enter(cx);
                return Next::or_warn(viewer.map(Next::push), cx);
            }
            (code, _) => self.selection.key(code, self.files.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page("Replays", &[Hint::new("Enter", "Watch"), BACK, EXIT]);
        let list = body.centred(58, body.height - 2);
        let shown = self.selection.visible(self.files.len(), list.height);
        for (y, index) in (list.y..).zip(shown.clone()) {
            painter.text(list.x + 2, y, &self.files[index].1, Role::Text);
            if index == self.selection.index {
                painter.select(Rect::new(list.x, y, list.width, 1));
            }
        }
        painter.scroll_marks(list, &shown, self.files.len());
        match self
            .files
            .get(self.selection.index)
            .and_then(|(path, _)| path.file_name())
        {
            Some(name) => painter.centred(
                body,
                body.bottom(),
                &format!("replays/{}", name.display()),
                Role::Faint,
            ),
            None => painter.paragraph(
                Rect {
                    y: body.y + 4,
                    ..body
                },
                "Games that you finish are kept here.",
                Role::Label,
            ),
        }
    }
}

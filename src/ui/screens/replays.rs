//! The latest games, to pick one to watch. The menu opens it.

use std::path::{Path, PathBuf};

use super::viewer::ViewerScreen;
use crate::play::Replay;
use crate::script::Role;
use crate::store::ReplayFolder;
use crate::term::{KeyCode, Keystroke};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint, Selection};

const REPLAY_LIST_WIDTH: i32 = 58;

struct ListedReplay {
    path: PathBuf,
    description: String,
}

#[derive(Default)]
pub struct ReplaysScreen {
    /// Newest first.
    replays: Vec<ListedReplay>,
    selection: Selection,
}

fn describe(path: &Path) -> String {
    let when = ReplayFolder::local_time_of(path).unwrap_or_default();
    let Ok(replay) = Replay::open(path) else {
        return format!("{when}  cannot be read");
    };
    let mode = text::label(replay.mode());
    let rules = text::label(replay.rules());
    // A replay does not say whose it is, and the viewer puts the first seat in front.
    let time = text::clock(replay.seats[0].frames);
    format!("{when}  {mode:18.18} {rules:9.9} {time:>7}")
}

impl ReplaysScreen {
    fn chosen(&self) -> Option<&Path> {
        Some(&self.replays.get(self.selection.index)?.path)
    }

    fn list_files(&mut self, cx: &Context) {
        self.replays.clear();
        for path in ReplayFolder::recent(&cx.home.paths).files() {
            let description = describe(&path);
            self.replays.push(ListedReplay { path, description });
        }
    }

    fn watch(&mut self, cx: &mut Context) -> Next {
        let Some(path) = self.chosen() else {
            return Next::Stay;
        };
        let viewer = ReplayFolder::open(path).and_then(ViewerScreen::rewinding);
        // A damaged file has just been set aside.
        self.list_files(cx);
        Next::or_warn(viewer.map(Next::push), cx)
    }
}

impl Screen for ReplaysScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.list_files(cx);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter => return self.watch(cx),
            code => self.selection.key(code, self.replays.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page("Replays", &[Hint::new("Enter", "Watch"), BACK, EXIT]);
        let list = body.centred(REPLAY_LIST_WIDTH, body.height - 2);
        let replays = &self.replays;
        self.selection
            .draw_list(painter, list, replays.len(), |painter, row, index| {
                painter.text(row.x + 2, row.y, &replays[index].description, Role::Text);
            });
        if let Some(name) = self.chosen().and_then(Path::file_name) {
            let file = format!("replays/{}", name.display());
            painter.centred(body, body.bottom(), &file, Role::Faint);
        } else {
            let advice = "Games that you finish are kept here.";
            painter.paragraph(band(body, body.y + 4, body.height), advice, Role::Label);
        }
    }
}

//! The latest games and those that the player has named, to pick one to watch. The menu opens it.

use std::path::Path;

use super::replay_list::ReplayList;
use super::viewer::ViewerScreen;
use crate::error::Result;
use crate::play::Replay;
use crate::store::ReplayFolder;
use crate::term::{KeyCode, Keystroke};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint};

#[derive(Default)]
pub struct ReplaysScreen {
    list: ReplayList,
}

fn watch(path: &Path) -> Result<Next> {
    let replay = Replay::open(path).map_err(|error| ReplayFolder::refuse(path, error))?;
    let path = path.to_owned();
    let refuse = move |error| ReplayFolder::refuse(&path, error);
    ViewerScreen::loading(replay, 0, refuse).map(Next::push)
}

impl Screen for ReplaysScreen {
    fn enter(&mut self, cx: &mut Context) {
        let folder = ReplayFolder::recent(&cx.home.paths);
        self.list
            .refill([folder.files(), folder.named_files()].concat(), cx);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match (key.key.code, self.list.chosen()) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, Some(path)) => {
                // A damaged file has been set aside.
                let next = watch(path).inspect_err(|_| self.enter(cx));
                return Next::or_warn(next, cx);
            }
            (code, _) => self.list.key(code),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page("Replays", &[Hint::new("Enter", "Watch"), BACK, EXIT]);
        let advice = "Games that you finish are kept here.";
        self.list.draw(painter, body, advice);
    }
}

//! Every game that was left, to go on with one or to delete it. The menu opens it.

use std::path::PathBuf;

use super::loading::LoadingScreen;
use super::play::PlayScreen;
use super::replay_list::ReplayList;
use crate::error::Result;
use crate::session::{SavedGame, Session};
use crate::store::{ReplayFolder, SaveFile};
use crate::term::{KeyCode, Keystroke};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Dialog, Hint};

const SAVED_GAMES_HINTS: [Hint; 3] = [
    Hint::new("Enter", "Continue"),
    Hint::new("Del", "Delete"),
    BACK,
];

#[derive(Default)]
pub struct SavedGamesScreen {
    list: ReplayList,
    /// While the player is asked whether to delete it.
    doomed: Option<PathBuf>,
}

/// The game comes up paused.
pub fn continue_game(saved: Result<SavedGame>, cx: &mut Context) -> Next {
    let loading = saved.map(|SavedGame { file, playback }| {
        LoadingScreen::new("Opening your game", playback, |playback, cx| {
            let session = Session::resume(SavedGame { file, playback }, &mut cx.home)?;
            Ok(PlayScreen::continuing(session, cx))
        })
    });
    Next::or_warn(loading.map(Next::push), cx)
}

impl SavedGamesScreen {
    fn answer(&mut self, doomed: PathBuf, key: &Keystroke, cx: &mut Context) {
        match key.key.code {
            KeyCode::Char('y') => {
                let delete = |paths: &_, _: &mut _| SaveFile::claim(doomed, paths)?.delete();
                cx.home.attempt(delete);
                self.enter(cx);
            }
            KeyCode::Char('n') | KeyCode::Esc => {}
            _ => self.doomed = Some(doomed),
        }
    }
}

impl Screen for SavedGamesScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.list
            .refill(ReplayFolder::saved(&cx.home.paths).files(), cx);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        if let Some(doomed) = self.doomed.take() {
            self.answer(doomed, key, cx);
            return Next::Stay;
        }
        match (key.key.code, self.list.chosen()) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, Some(path)) => {
                // A damaged file has been set aside.
                let saved = SavedGame::open(path, &cx.home.paths).inspect_err(|_| self.enter(cx));
                return continue_game(saved, cx);
            }
            (KeyCode::Delete | KeyCode::Backspace, path) => self.doomed = path.map(PathBuf::from),
            (code, _) => self.list.key(code),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page("Saved games", &SAVED_GAMES_HINTS);
        let advice = "A game that you leave waits for you here.";
        self.list.draw(painter, body, advice);
        if self.doomed.is_some() {
            Dialog::yes_or_no("Delete this game?").draw(painter, body);
        }
    }
}

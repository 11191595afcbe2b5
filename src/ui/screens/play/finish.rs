//! Which screen follows this one: after a game that has ended, its results, with congratulations
//! first for a record; after a script's error and its fix, the same game a frame earlier.

use super::{PlayScreen, PlayState};
use crate::session::{Reload, Session};
use crate::ui::context::Context;
use crate::ui::screen::Screen;
use crate::ui::screens::congratulations::CongratulationsScreen;
use crate::ui::screens::loading::LoadingScreen;
use crate::ui::screens::results::{ResultsScreen, compare_with_best};

pub fn conclude(mut session: Session, cx: &mut Context) -> Box<dyn Screen> {
    let Some(conclusion) = session.conclude(&mut cx.home) else {
        return Box::new(ResultsScreen::new(session, None));
    };
    let results = ResultsScreen::new(session, compare_with_best(&conclusion));
    match &conclusion.placed_on {
        Some(board) => Box::new(CongratulationsScreen::new(
            board,
            conclusion.record,
            results,
            cx,
        )),
        None => Box::new(results),
    }
}

pub fn mend(failed: PlayScreen, cx: &mut Context) -> Option<Box<dyn Screen>> {
    let PlayScreen {
        mut session,
        shows_debug,
        ..
    } = failed;
    // The player may not wait for it.
    session.autosave(&mut cx.home);
    let way_back = cx.home.attempt(|_, _| session.way_back())?;
    let go_on = move |way_back, cx: &mut Context| {
        let state = if session.go_back(way_back, &cx.home) == Reload::Done {
            cx.tell("Reloaded");
            PlayState::counting_from(1, cx)
        } else {
            PlayState::Paused
        };
        Ok(PlayScreen {
            shows_debug,
            ..PlayScreen::in_state(state, session, cx)
        })
    };
    let loading = LoadingScreen::new("Going back a frame", way_back, go_on);
    Some(Box::new(loading))
}

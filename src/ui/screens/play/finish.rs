//! Which screen follows this one: after a game that has ended, its results, with congratulations
//! first for a record; after Retry, a new try; after a script's error and its fix, the same game a
//! frame earlier.

use super::{PlayScreen, PlayState};
use crate::error::{Error, Result};
use crate::play::{Game, Playback};
use crate::session::{Conclusion, Reload, Session};
use crate::ui::context::Context;
use crate::ui::screen::Screen;
use crate::ui::screens::congratulations::CongratulationsScreen;
use crate::ui::screens::loading::LoadingScreen;
use crate::ui::screens::results::{ResultsScreen, compare_with_best};

pub const TOO_LATE: &str = "Go back to where the game is still on, and take over there";

pub fn conclude(mut session: Session, cx: &mut Context) -> Option<Box<dyn Screen>> {
    let conclusion = session.conclude(&mut cx.home);
    let has_results = !session.game().mode().has_no_results;
    has_results.then(|| results_of(session, conclusion, cx))
}

fn results_of(
    session: Session,
    conclusion: Option<Conclusion>,
    cx: &mut Context,
) -> Box<dyn Screen> {
    let Some(conclusion) = conclusion.filter(|_| !session.is_shared()) else {
        return Box::new(ResultsScreen::new(session, None));
    };
    let is_quick = session.game().mode().has_quick_retry;
    let results = ResultsScreen::new(session, compare_with_best(&conclusion));
    match conclusion.placed_on {
        Some(board) if is_quick => Box::new(results.with_place(board, conclusion.record)),
        Some(board) => Box::new(CongratulationsScreen::new(
            &board,
            conclusion.record,
            Some(results),
            cx,
        )),
        None => Box::new(results),
    }
}

/// For a player who has not waited for the results.
pub fn conclude_in_passing(session: &mut Session, cx: &mut Context) {
    let conclusion = session
        .conclude(&mut cx.home)
        .filter(|_| session.unranked().is_none());
    if let Some(comparison) = conclusion.as_ref().and_then(compare_with_best) {
        cx.tell(&comparison.text);
    }
}

/// A new game of the same kind, or the moment at which this one was taken over.
pub fn try_again(
    session: &mut Session,
    shows_debug: bool,
    cx: &mut Context,
) -> Result<Box<dyn Screen>> {
    if let Some((playback, position)) = session.way_to_origin().transpose()? {
        return Ok(Box::new(take_over(playback, position)));
    }
    let again = PlayScreen::again(session.again(&mut cx.home)?, cx);
    Ok(Box::new(PlayScreen {
        shows_debug,
        ..again
    }))
}

/// `playback` is at its start.
pub fn take_over(playback: Playback, position: u32) -> LoadingScreen {
    let play_on = |playback: Playback, cx: &mut Context| {
        if !playback.played.games.iter().all(Game::is_running) {
            return Err(Error::new(TOO_LATE));
        }
        Ok(PlayScreen::new(
            Session::take_over(playback, &mut cx.home),
            cx,
        ))
    };
    LoadingScreen::new("Taking over", playback, play_on).stopping_at(position)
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

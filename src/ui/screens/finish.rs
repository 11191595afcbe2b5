//! What happens between the end of a game and its results: storing the replay and any record.

use super::congratulations::Congratulations;
use super::results::{Comparison, Results};
use super::session::Session;
use crate::script::{Outcome, Ranking};
use crate::store::{Board, Memory, Record, Records, ReplayFolder, Span};
use crate::ui::context::Context;
use crate::ui::screen::Next;

/// The record is stored at once under the last initials, so that leaving at the prompt loses nothing.
pub fn conclude(mut session: Session, cx: &mut Context) -> Next {
    let replay = session.replay();
    cx.attempt(|paths, _| ReplayFolder::recent(paths).add(&replay));
    session.close(cx);
    let Some(ranking) = ranking(&session) else {
        return Next::replace(Results::new(session, None));
    };
    let game = session.game();
    let record = Record::of(game, &ranking, &cx.load::<Memory>().initials);
    let records: Records = cx.load();
    let best = records
        .board(&game.setup().mode, &game.setup().rules)
        .and_then(|board| board.top(Span::AllTime).first().copied());
    let comparison = best.map(|best| Comparison::new(&ranking, &record, best));
    let is_earned = session.unranked().is_none() && game.engine().stats.pieces > 0;
    let submit = |cx: &mut Context| {
        cx.attempt(|paths, warnings| {
            Records::submit(paths, Board::of(game, &ranking), &record, &replay, warnings)
        })
    };
    let board = is_earned
        .then(|| submit(cx))
        .flatten()
        .filter(|board| board.place(&record, Span::Day(&record.date)).is_some());
    let results = Results::new(session, comparison);
    match board {
        Some(board) => Next::replace(Congratulations::new(&board, record, results, cx)),
        None => Next::replace(results),
    }
}

/// The mode's ranking, if it applies to how this game ended.
fn ranking(session: &Session) -> Option<Ranking> {
    let has_won = session.played.outcome_for(0) == Outcome::Won;
    session
        .game()
        .mode()
        .records
        .clone()
        .filter(|ranking| has_won || !ranking.wins_only)
}

//! Which screen follows a game that has ended.

use super::congratulations::CongratulationsScreen;
use super::results::{Comparison, ResultsScreen};
use crate::session::{Conclusion, Session};
use crate::ui::context::Context;
use crate::ui::screen::Next;

pub fn conclude(mut session: Session, cx: &mut Context) -> Next {
    let Some(Conclusion {
        ranking,
        record,
        best,
        placed_on,
    }) = session.conclude(&mut cx.home)
    else {
        return Next::replace(ResultsScreen::new(session, None));
    };
    let comparison = best.map(|best| Comparison::new(&ranking, &record, &best));
    let results = ResultsScreen::new(session, comparison);
    match placed_on {
        Some(board) => Next::replace(CongratulationsScreen::new(&board, record, results, cx)),
        None => Next::replace(results),
    }
}
